//! Keeps track of what has caused what, while a debugger or coverage looks on. Nothing here changes the game.

use slotmap::SecondaryMap;
use smallvec::SmallVec;
use wirework_graph::model::{GraphId, NodeIndex, Op, StateId, Trigger};

use super::{FlowId, InstanceId, Phase, Stage, State, Wait, Watch};
use crate::{Cause, Link, Moment, Object, Ordered, Role, Ticket, TraceEntry, Traced, Variable, program::Program};

#[derive(Clone, Default)]
pub(crate) struct Observer {
    /// How many ticks have ended.
    pub ticks: u64,
    pub clock: Option<fn() -> u64>,
    /// What that showed when it was last read.
    time: u64,
    pub entries: Vec<TraceEntry>,
    /// How often instances have come to be in each innermost state.
    pub entered: Ordered<(GraphId, StateId), u64>,
    pub running: Option<Lineage>,
    pub parked: SecondaryMap<FlowId, Lineage>,
    /// Whether the handler that starts next was held back, so that the event being delivered is not its own.
    pub was_held: bool,
    /// The last number that a flow or an event has been given.
    serial: u64,
    /// By [`Event::cause`](super::Event::cause).
    sent: Ordered<u32, Cause>,
    /// The last write of each variable that a condition reads, and each instance's last change of state.
    writes: Ordered<Watch, Cause>,
    spawns: Ordered<Object, Cause>,
    /// How many entries those three may have before the stale ones are dropped.
    sweep_at: usize,
}

/// Where a branch has come from.
#[derive(Clone, Default)]
pub(crate) struct Lineage {
    /// The same for all that one event has started.
    pub flow: u64,
    pub cause: Cause,
    /// The step that it is at, for each depth of calls.
    steps: SmallVec<[(Moment, GraphId, NodeIndex); 2]>,
    /// Its latest step, and the one before. Before its first comes the step that caused it.
    latest: Option<Moment>,
    pub previous: Option<Moment>,
    parked_at: Moment,
    /// What has led to its ticket being handed back, if a node did that.
    waker: Option<Cause>,
}

impl Observer {
    /// What goes on to a state that has been loaded. Its flows have no known past.
    pub fn carried_over(&mut self) -> Box<Self> {
        let (entries, entered) = (std::mem::take(&mut self.entries), std::mem::take(&mut self.entered));
        Box::new(Self {
            ticks: self.ticks,
            clock: self.clock,
            serial: self.serial,
            entries,
            entered,
            ..Self::default()
        })
    }

    /// The time since the last lap. Each branch begins with one, so that no node is charged for what came before it.
    pub fn lap(&mut self) -> u64 {
        let now = self.clock.map_or(0, |clock| clock());
        now.saturating_sub(std::mem::replace(&mut self.time, now))
    }

    fn new_lineage(&mut self, cause: Cause) -> Lineage {
        self.serial += 1;
        let latest = cause.links().next().map(|link| link.moment);
        Lineage { flow: self.serial, cause, latest, ..Lineage::default() }
    }
}

impl State {
    pub fn moment(&self) -> Moment {
        let tick = self.observer.as_ref().map_or(self.tick, |observer| observer.ticks);
        Moment { tick, step: if self.work.phase == Phase::Between { 0 } else { self.work.probes } }
    }

    /// Notes what has happened at a node of an instance.
    pub fn trace(&mut self, program: &Program, id: InstanceId, (graph, node): (GraphId, NodeIndex), what: Traced) {
        const RECENT: usize = 256;
        let (tick, moment, object) = (self.tick, self.moment(), self.instance(id).object);
        if matches!(what, Traced::Ran | Traced::Ignored) {
            if self.outbox.trace.len() == RECENT {
                self.outbox.trace.pop_front();
            }
            self.outbox.trace.push_back((tick, object, graph, node, what == Traced::Ran));
        }
        let Some(observer) = &mut self.observer else { return };
        let running = observer.running.as_ref().filter(|_| what == Traced::Ran);
        let cause = running.map(|running| running.cause.clone()).unwrap_or_default();
        let (spent, at) = (observer.lap(), program.location(graph, node));
        observer.entries.push(TraceEntry { tick, moment, spent, object, at, what, cause });
    }

    /// The same for the step that the running branch is at.
    pub fn trace_here(&mut self, program: &Program, what: Traced) {
        if let Some((_, graph, node)) = self.running_step() {
            self.trace(program, self.work.strand.instance, (graph, node), what);
        }
    }

    /// The running branch's handler has started it.
    pub fn observe_start(&mut self, program: &Program) {
        let (strand, moment) = (self.work.strand, self.moment());
        let (handler, instance) = (&program[strand.handler], self.instance(strand.instance));
        let (object, state) = (instance.object, program[handler.graph].variables.fields.len() as u32);
        let state = Watch::Variable(object, instance.part, state);
        let Some(observer) = &mut self.observer else { return };
        observer.lap();
        let cause = match handler.trigger {
            _ if std::mem::take(&mut observer.was_held) => None,
            Trigger::Tick => None,
            Trigger::Start => observer.spawns.get(&object),
            Trigger::Enter | Trigger::Exit => observer.writes.get(&state),
            _ => observer.sent.get(&self.work.delivery.event.cause),
        };
        let mut lineage = observer.new_lineage(cause.cloned().unwrap_or_default());
        let (moment, at) = (Moment { step: moment.step + 1, ..moment }, program.location(handler.graph, handler.node));
        // A node's alarm is no event of the author's, and a node that repeats would fill the chain with them.
        lineage.cause = match handler.trigger {
            Trigger::Alarm => lineage.cause.before(&at),
            _ => lineage.cause,
        }
        .then(Link { moment, object, at, role: Role::Started });
        observer.running = Some(lineage);
    }

    /// The running branch has come to a node.
    pub fn observe_step(&mut self, (graph, node): (GraphId, NodeIndex)) {
        let (step, depth) = ((self.moment(), graph, node), self.work.strand.depth as usize);
        let Some(running) = self.observer.as_mut().and_then(|observer| observer.running.as_mut()) else { return };
        running.steps.resize(depth + 1, step);
        (running.steps[depth], running.previous) = (step, running.latest.replace(step.0));
    }

    #[cold]
    pub fn observe_parking(&mut self, program: &Program, id: FlowId) {
        let (parked_at, flow, Some(observer)) = (self.moment(), &self.flows[id], &mut self.observer) else { return };
        let (Some(mut lineage), true) = (observer.running.clone(), flow.wait.is_leaf()) else {
            observer.parked.remove(id);
            return;
        };
        let point = &program[flow.point];
        // Each firing of a node that watches is a flow of its own.
        if matches!(program.node(point.graph, point.node).op, Op::WhenTrue(_) | Op::OnChange(_)) {
            lineage = observer.new_lineage(Cause::default());
        }
        observer.parked.insert(id, Lineage { parked_at, ..lineage });
        if flow.wait != Wait::Turn {
            self.trace(program, flow.strand.instance, (point.graph, point.node), Traced::Waits);
        }
    }

    /// A parked leaf is about to run, or to test its condition.
    #[cold]
    pub fn observe_resuming(&mut self, program: &Program, id: FlowId) {
        let Some(observer) = &mut self.observer else { return };
        observer.lap();
        let known = observer.parked.get(id).cloned();
        let lineage = known.unwrap_or_else(|| observer.new_lineage(Cause::default()));
        observer.running = Some(lineage);
        if let Wait::Event(..) = self.flows[id].wait {
            let sent = observer.sent.get(&self.work.delivery.event.cause).cloned();
            self.observe_waking(program, id, Some(sent.unwrap_or_default()));
        } else if let Some(cause) = observer.running.as_mut().and_then(|running| running.waker.take()) {
            self.observe_waking(program, id, Some(cause).filter(|cause| cause.links().next().is_some()));
        }
    }

    /// A ticket has been handed back. If a node has done that, its flow is why the waiting one wakes.
    pub fn observe_handing_back(&mut self, program: &Program, ticket: Ticket) {
        let Some(running) = self.observer.as_ref().and_then(|observer| observer.running.as_ref()) else { return };
        // With no step, a node that waits has found by its own alarm that it is done.
        let cause =
            if running.steps.is_empty() { Some(Cause::default()) } else { self.running_cause(program, Role::Sent) };
        let flow = self.tickets.get(&ticket).zip(self.observer.as_mut());
        flow.and_then(|(flow, observer)| observer.parked.get_mut(*flow))
            .into_iter()
            .for_each(|parked| parked.waker.clone_from(&cause));
    }

    /// A parked leaf's condition holds. The cause is the latest write of what it reads, if that has come since it parked.
    pub fn observe_holding(&mut self, program: &Program, id: FlowId) {
        let (Some(observer), flow) = (&self.observer, &self.flows[id]) else { return };
        let began = observer.running.as_ref().map(|running| running.parked_at);
        let moment = |cause: &&Cause| cause.links().next().map(|link| link.moment);
        let writes = self.watches_of(flow.strand.instance, &program[flow.point].reads);
        let latest = writes.filter_map(|watch| observer.writes.get(&watch)).max_by_key(moment);
        self.observe_waking(program, id, latest.filter(|write| moment(write) >= began).cloned());
    }

    fn observe_waking(&mut self, program: &Program, id: FlowId, cause: Option<Cause>) {
        let (point, moment) = (&program[self.flows[id].point], self.moment());
        let (object, at) =
            (self.instance(self.flows[id].strand.instance).object, program.location(point.graph, point.node));
        let Some(running) = self.observer.as_mut().and_then(|observer| observer.running.as_mut()) else { return };
        let link = Link { moment: Moment { step: moment.step + 1, ..moment }, object, at, role: Role::Woke };
        running.cause = cause.as_ref().unwrap_or(&running.cause).then(link);
    }

    /// The number for an event that the running branch sends.
    #[cold]
    pub fn observe_sending(&mut self, program: &Program) -> u32 {
        let Some((cause, observer)) = self.running_cause(program, Role::Sent).zip(self.observer.as_mut()) else {
            return 0;
        };
        observer.serial += 1;
        let number = (observer.serial as u32).max(1);
        observer.sent.insert(number, cause);
        number
    }

    #[cold]
    pub fn observe_spawning(&mut self, program: &Program, object: Object) {
        if let Some((cause, observer)) = self.running_cause(program, Role::Spawned).zip(self.observer.as_mut()) {
            observer.spawns.insert(object, cause);
        }
    }

    /// A variable of an instance, or else a global, has been written. One past an instance's last is its state.
    #[cold]
    pub fn observe_write(&mut self, program: &Program, of: Option<InstanceId>, index: usize) {
        let schema = &program.schema;
        let (variable, watches, is_awaited) = match of {
            None => {
                let name = schema.globals.name(index).clone();
                (Variable::Global(name), [Watch::Global(index as u32); 2], program.globals.watched[index])
            }
            Some(id) => {
                let (instance, graph) = (self.instance(id), schema.graphs.name(id.graph).clone());
                let (variables, own) =
                    (&schema.graphs[id.graph].variables, Watch::Variable(instance.object, instance.part, index as u32));
                if index == variables.len() {
                    (Variable::State(instance.object, graph), [own; 2], true)
                } else {
                    let variable = Variable::Of(instance.object, graph, variables.name(index).clone());
                    (variable, [own, Watch::Graph(id.graph)], program[id.graph].variables.watched[index])
                }
            }
        };
        if let (Some(id), Variable::State(..)) = (of, &variable) {
            self.observe_entering(program, id);
        }
        self.trace_here(program, Traced::Wrote(variable));
        let cause = is_awaited.then(|| self.running_cause(program, Role::Wrote).unwrap_or_default());
        if let Some((cause, observer)) = cause.zip(self.observer.as_mut()) {
            observer.writes.extend(watches.map(|watch| (watch, cause.clone())));
        }
    }

    /// An instance has started, or changed state. Until it has started, it only chooses the state to enter first.
    pub fn observe_entering(&mut self, program: &Program, id: InstanceId) {
        if self.observer.is_some()
            && self.instance(id).stage == Stage::Started
            && let Some((state, observer)) = self.current_state(program, id).zip(self.observer.as_mut())
        {
            *observer.entered.entry((id.graph, state)).or_default() += 1;
        }
    }

    /// No branch is running, so what happens next has no node for its cause.
    pub fn observe_rest(&mut self) {
        if let Some(observer) = self.observer.as_mut().filter(|_| self.work.paused.is_none()) {
            observer.running = None;
            observer.lap();
        }
    }

    pub fn observe_end_of_tick(&mut self) {
        let Some(observer) = &mut self.observer else { return };
        observer.ticks += 1;
        let size = |observer: &Observer| observer.sent.len() + observer.writes.len() + observer.spawns.len();
        if size(observer) <= observer.sweep_at {
            return;
        }
        let waiting = self.letters.values().map(|letter| letter.event).chain(self.queue.events());
        observer.sent =
            waiting.filter_map(|event| Some((event.cause, observer.sent.get(&event.cause)?.clone()))).collect();
        observer
            .writes
            .retain(|watch, _| !matches!(watch, Watch::Variable(object, ..) if self.objects.get(*object).is_none()));
        observer.spawns.retain(|object, _| self.queue.starts.iter().any(|(new, _)| new == object));
        observer.sweep_at = 2 * size(observer) + 32;
    }

    fn running_step(&self) -> Option<(Moment, GraphId, NodeIndex)> {
        self.observer.as_ref()?.running.as_ref()?.steps.get(self.work.strand.depth as usize).copied()
    }

    /// What has led to the running branch, and then the step that it is at.
    fn running_cause(&self, program: &Program, role: Role) -> Option<Cause> {
        let ((moment, graph, node), running) = (self.running_step()?, self.observer.as_ref()?.running.as_ref()?);
        let object = self.instance(self.work.strand.instance).object;
        Some(running.cause.then(Link { moment, object, at: program.location(graph, node), role }))
    }
}
