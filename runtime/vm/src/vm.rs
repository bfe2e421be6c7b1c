//! The VM as its host drives it.

use std::{
    ops::{Deref, DerefMut},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use serde::Serialize;
use wirework_graph::model::{Expr, GraphId};

use crate::{
    Backend, Call, Compiled, Context, Failure, Fault, Host, Library, Location, Machine, Object, Refusal, Save,
    SaveError, StateImage, Value, Vec2, image,
    machine::unknown,
    program::Program,
    run::{Bridge, Caller, Evaluation, Runner, Stack},
    state::{ClockId, Later, Origin, Phase, State},
};

/// One running game. It borrows its host for each call, and has all of [`Machine`]'s methods.
pub struct Vm<H> {
    machine: Machine,
    library: Arc<Library<H>>,
    stack: Stack,
    backend: Backend,
}

/// A VM's whole state between two ticks, for going back to it in the same program.
#[derive(Clone)]
pub struct Snapshot(Arc<Program>, State);

/// Why a tick did not reach its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// It has reached the step of [`Vm::pause_at`]. The same call goes on from there.
    #[doc(hidden)]
    #[error("the tick is paused")]
    Paused,
    /// It has passed the whole tick's budget. No more ticks run.
    #[error(transparent)]
    Stopped(Box<Fault>),
}

/// Creating objects. Their start handlers run when the VM next settles.
impl<H: Host> Vm<H> {
    /// A game with no objects, before tick 0.
    pub fn new(compiled: &Compiled<H>, seed: u64) -> Self {
        let machine = Machine { program: compiled.program.clone(), state: State::new(&compiled.program, seed) };
        Self { machine, library: compiled.library.clone(), stack: Stack::default(), backend: Backend::default() }
    }

    /// What runs its graphs.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Chooses what runs its graphs from now on. Machine code is shared by all the VMs of one [`Compiled`].
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The node types that it was compiled with.
    #[doc(hidden)]
    pub fn library(&self) -> &Arc<Library<H>> {
        &self.library
    }

    /// Creates the project's player and the objects of its own graphs, and enters this level or else the project's
    /// first, if any.
    pub fn start(&mut self, host: &mut H, level: Option<&str>) -> Result<(), Refusal> {
        let Machine { program, state } = &mut self.machine;
        let levels = &program.schema.levels;
        let level =
            level.map(|name| levels.find(name).ok_or_else(|| unknown("there is no level", name, levels.names())));
        let level = level.transpose()?.or(program.schema.start);
        if let Some(prefab) = program.schema.player {
            let entry = level.and_then(|level| levels[level].entry);
            let (x, y) = entry.map(|entry| program.schema.placements[entry].at).unwrap_or_default();
            state.add_object(program, Origin::Player(prefab), ClockId::GAME, Vec2::new(x, y));
        }
        for graph in &program.schema.game_graphs {
            state.add_object(program, Origin::Game(*graph), ClockId::GAME, Vec2::default());
        }
        state.has_game_graphs = true;
        if let Some(level) = level {
            state.enter_level(program, level);
        }
        state.place_globals(program);
        state.finish_objects(program);
        self.machine.notify(host);
        Ok(())
    }

    /// Makes a level the current one, between ticks. Its objects are created unless they have been already.
    pub fn enter_level(&mut self, host: &mut H, level: &str) -> Result<(), Refusal> {
        let levels = &self.schema().levels;
        let level = levels.find(level).ok_or_else(|| unknown("there is no level", level, levels.names()))?;
        self.change_level(host, level);
        self.cancel_despawned(host);
        Ok(())
    }

    /// Creates an object from a prefab, in the current level.
    pub fn spawn(&mut self, host: &mut H, prefab: &str, position: Vec2) -> Result<Object, Refusal> {
        let prefabs = &self.schema().prefabs;
        let prefab = prefabs.find(prefab).ok_or_else(|| unknown("there is no prefab", prefab, prefabs.names()))?;
        self.create(host, Origin::Prefab(prefab), position)
    }

    /// Creates an object that has one graph and nothing else, in the current level.
    pub fn spawn_graph(&mut self, host: &mut H, graph: &str) -> Result<Object, Refusal> {
        let graphs = &self.schema().graphs;
        let graph = graphs.find(graph).ok_or_else(|| unknown("there is no graph", graph, graphs.names()))?;
        self.create(host, Origin::Graph(graph), Vec2::default())
    }

    /// Takes an object out of the game, and cancels its flows.
    pub fn despawn(&mut self, host: &mut H, object: Object) {
        let Machine { program, state } = &mut self.machine;
        state.despawn(program, object);
        self.cancel_despawned(host);
    }

    /// Cancels the flows of despawned objects now, so that no save holds them. A paused tick does that as it goes on.
    fn cancel_despawned(&mut self, host: &mut H) {
        let Machine { program, state } = &mut self.machine;
        if state.work.paused.is_none() {
            for later in std::mem::take(&mut state.work.later) {
                match later {
                    Later::Cancel(instance, states) => state.cancel_flows(program, instance, states.as_ref()),
                    Later::Start(_) => state.work.later.push_back(later),
                }
            }
        }
        self.machine.notify(host);
    }

    fn create(&mut self, host: &mut H, origin: Origin, position: Vec2) -> Result<Object, Refusal> {
        let Machine { program, state } = &mut self.machine;
        let object = state.spawn(program, origin, ClockId::of(state.level), position)?;
        self.machine.notify(host);
        Ok(object)
    }
}

/// Running ticks. The first is tick 0.
impl<H: Host> Vm<H> {
    /// Runs a whole tick, for a host that has no work of its own in it.
    pub fn run_tick(&mut self, host: &mut H) -> Result<(), Halt> {
        self.begin_tick(host)?;
        self.end_tick(host)
    }

    /// Queues what was sent since the last tick, resumes the waits that are due, runs tick handlers, and settles.
    pub fn begin_tick(&mut self, host: &mut H) -> Result<(), Halt> {
        match &self.state.stopped {
            Some(fault) => Err(Halt::Stopped(fault.clone())),
            None => self.with_runner(host, |runner| runner.begin_tick()),
        }
    }

    /// Delivers events and resumes `wait_until`s until neither has work. Between ticks it does nothing.
    pub fn settle(&mut self, host: &mut H) -> Result<(), Halt> {
        // A tick goes on from the phase that it is in, which may be an earlier one if it has paused.
        if self.is_between_ticks() { Ok(()) } else { self.begin_tick(host) }
    }

    /// Settles what the host has sent since [`begin_tick`](Self::begin_tick), applies `present` conditions,
    /// and frees despawned objects.
    pub fn end_tick(&mut self, host: &mut H) -> Result<(), Halt> {
        self.settle(host)?;
        if !self.program.conditional.is_empty() {
            let library = self.library.clone();
            self.with_runner(host, |runner| runner.update_presence(library.code()));
        }
        self.machine.state.tidy();
        self.machine.state.work.phase = Phase::Between;
        self.machine.state.observe_end_of_tick();
        self.machine.notify(host);
        Ok(())
    }

    /// Whether no tick is under way, so that the state can be saved.
    pub fn is_between_ticks(&self) -> bool {
        self.state.work.phase == Phase::Between
    }

    /// Whether tick 0 has begun.
    pub fn has_begun(&self) -> bool {
        self.state.begun
    }

    /// Has it keep all that its probes see for [`Machine::take_observed`], with the cause of each flow.
    ///
    /// A profiler gives it a clock, which only stamps the entries.
    #[doc(hidden)]
    pub fn observe(&mut self, clock: Option<fn() -> u64>) {
        self.state.observer.get_or_insert_default().clock = clock;
    }

    /// The calls that a paused tick is inside, innermost first, and last the event node.
    #[doc(hidden)]
    pub fn call_stack(&self) -> Vec<Location> {
        self.state.work.paused.map(|_| self.stack.trail(&self.program, &self.state)).unwrap_or_default()
    }

    /// Has a tick pause, once, before the first node whose [step](crate::Moment::step) is at least this.
    #[doc(hidden)]
    pub fn pause_at(&mut self, step: Option<u64>) {
        self.state.work.pause_at = step;
    }

    /// The value of an expression from [`wirework_graph::check_expression`], on an object, given its pins.
    #[doc(hidden)]
    pub fn evaluate(
        &mut self,
        host: &mut H,
        object: Object,
        graph: Option<GraphId>,
        expr: &Expr,
        pins: &[Value],
    ) -> Result<Value, Refusal> {
        let library = self.library.clone();
        let first = || self.state.objects.get(object)?.parts.first().copied();
        let instance = graph.map_or_else(first, |graph| self.state.behaviour(object, graph));
        Ok(self.with_runner(host, |runner| {
            Evaluation { runner, code: library.code(), object, instance, pins, items: Vec::new() }.value(expr)
        })?)
    }

    fn with_runner<R>(&mut self, host: &mut H, run: impl FnOnce(&mut Runner<'_>) -> R) -> R {
        let program = self.machine.program.clone();
        self.stack.reserve(&program, Default::default());
        self.machine.state.observer.iter_mut().for_each(|observer| _ = observer.lap());
        let mut bridge = Hosted { host, library: &self.library };
        let result = run(&mut Runner {
            program: &program,
            machine: &mut self.machine,
            stack: &mut self.stack,
            host: &mut bridge,
            #[cfg(feature = "native")]
            tier: program.machine_code.tier(self.backend),
        });
        self.machine.state.observe_rest();
        self.machine.notify(host);
        result
    }
}

/// Saving, reloading and rewinding, all between ticks.
impl<H: Host> Vm<H> {
    /// The whole state, by names alone.
    pub fn image(&self) -> Result<StateImage, Refusal> {
        self.between_ticks()?;
        if !image::fits(&self.state) {
            return Err(Refusal(format!("the game's lists and maps have more than {} items in all", image::MAX_ITEMS)));
        }
        Ok(image::capture(&self.program, &self.state))
    }

    /// The bytes of a save, which [`Save::decode`] reads. `host` is what else it should hold, or `()`.
    pub fn save(&self, host: impl Serialize) -> Result<Vec<u8>, SaveError> {
        Save { vm: self.image()?, host }.encode()
    }

    /// Replaces the whole state with an image, and lists what in it no longer fits the project.
    ///
    /// The host must already be as it was when the image was made. It then hears only of the differences: objects
    /// that the project has gained or lost since, and tickets whose flows are gone.
    pub fn restore(&mut self, host: &mut H, image: &StateImage) -> Vec<String> {
        let (mut state, notes) = image::restore(&self.program, image);
        state.outbox.reports_emits = self.state.outbox.reports_emits;
        state.outbox.reports_deliveries = self.state.outbox.reports_deliveries;
        state.outbox.output = std::mem::take(&mut self.state.outbox.output);
        state.observer = self.state.observer.as_mut().map(|observer| observer.carried_over());
        if !self.is_between_ticks() {
            self.stack = Stack::default();
        }
        self.state = state;
        self.machine.notify(host);
        notes
    }

    /// Goes on with a new version of the project, keeping variables and waiting flows. Lists what no longer fits.
    pub fn reload(&mut self, host: &mut H, compiled: &Compiled<H>) -> Result<Vec<String>, Refusal> {
        let image = self.image()?;
        (self.machine.program, self.library) = (compiled.program.clone(), compiled.library.clone());
        Ok(self.restore(host, &image))
    }

    /// A copy of the state, which is much cheaper than an image.
    pub fn snapshot(&self) -> Result<Snapshot, Refusal> {
        self.between_ticks().map(|()| Snapshot(self.program.clone(), self.state.clone()))
    }

    /// Goes back to a snapshot, and to the program that it was taken in. The host hears nothing.
    ///
    /// The VM keeps its node types, so that program must have been compiled with the same [`Library`].
    pub fn rewind(&mut self, snapshot: &Snapshot) {
        if !self.is_between_ticks() {
            self.stack = Stack::default();
        }
        self.machine = Machine { program: snapshot.0.clone(), state: snapshot.1.clone() };
    }

    fn between_ticks(&self) -> Result<(), Refusal> {
        if self.is_between_ticks() { Ok(()) } else { Err(Refusal("a tick is under way".into())) }
    }
}

impl<H> Deref for Vm<H> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.machine
    }
}

impl<H> DerefMut for Vm<H> {
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }
}

struct Hosted<'a, H> {
    host: &'a mut H,
    library: &'a Library<H>,
}

impl<H: Host> Bridge for Hosted<'_, H> {
    fn call(&mut self, function: usize, machine: &mut Machine, call: &mut Call, caller: Caller) -> Result<(), Failure> {
        machine.notify(self.host);
        let run = || self.library.function(function)(&mut Context { host: self.host, machine, caller }, call);
        catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
            let said = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
            Err(format!("the node's Rust function panicked: {}", said.unwrap_or("it gave no message")).into())
        })
    }

    fn notify(&mut self, machine: &mut Machine) {
        machine.notify(self.host);
    }
}
