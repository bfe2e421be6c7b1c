//! A running game: a VM and its world, kept in step.

use std::collections::BTreeSet;

use wirework_graph::document::{Document, Level};
use wirework_graph::{Name, nearest};
use wirework_render::Image;
use wirework_vm::{Action, Halt, Object, Refusal, Save, SaveError, Vec2, Vm};
use wirework_world::{World, WorldImage, outside::Ending};

use crate::keys::Bindings;
use crate::painter::Painter;
use crate::tick::Phase;
use crate::{Build, Slots};

/// One playing of a project.
pub struct Game {
    /// Its graphs' state.
    pub vm: Vm<World>,
    /// All the rest, which the VM's methods want as their host.
    pub world: World,
    pub(crate) build: Build,
    /// What it began with, and begins with again if it restarts.
    pub(crate) start: Start,
    pub(crate) slots: Slots,
    pub(crate) notes: Vec<String>,
    pub(crate) keys: BTreeSet<Name>,
    pub(crate) phase: Phase,
    /// Made when a key is first pressed.
    bindings: Option<Bindings>,
    /// Made when it is first needed, since most tests never draw.
    painter: Option<Box<Painter>>,
}

/// What a game begins with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// The project's own graphs, and its first level if it has one.
    #[default]
    Project,
    /// The project's own graphs, and this level.
    Level(Name),
    /// The same, with the player's feet at this pixel of the level, if there is a player.
    #[doc(hidden)]
    At(Name, (i32, i32)),
    /// One object with this graph, and nothing else.
    Graph(Name),
    /// No object at all, for a game whose input makes them.
    #[doc(hidden)]
    Empty,
}

/// Why a game did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The VM would not.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A tick did not reach its end.
    #[error(transparent)]
    Halted(#[from] Halt),
    /// A save could not be made or read.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The project has no such action. The second name is a near one that it has.
    #[error("there is no action `{0}`{hint}", hint = .1.as_ref().map_or(String::new(), |near| format!(" (did you mean `{near}`?)")))]
    NoAction(Name, Option<Name>),
}

impl Start {
    /// What running one of a project's files means: its graph alone, its level, or else the whole project.
    #[doc(hidden)]
    pub fn of_file(build: &Build, file: &str) -> Self {
        let schema = build.schema();
        let graph = schema.graphs.iter().find(|(.., graph)| graph.file == *file).map(|(_, name, _)| name.clone());
        let level = || file.strip_suffix(Level::SUFFIX).map(|name| Self::Level(name.into()));
        graph.map(Self::Graph).or_else(level).unwrap_or_default()
    }
}

impl Game {
    /// A game with no objects, before tick 0.
    pub fn new(build: &Build, seed: u64) -> Self {
        let (vm, world) = (Vm::new(&build.compiled, seed), World::new(build.setting.clone()));
        let (start, slots, notes, keys, phase) = Default::default();
        Self { vm, world, build: build.clone(), start, slots, notes, keys, phase, bindings: None, painter: None }
    }

    /// A game with no objects that has all of this one's that no save holds: its build, backend, start, slots and keys.
    #[doc(hidden)]
    pub fn sibling(&self, seed: u64) -> Self {
        let mut sibling = Self { start: self.start.clone(), keys: self.keys.clone(), ..Self::new(&self.build, seed) };
        sibling.set_slots(self.slots.clone());
        sibling.vm.set_backend(self.vm.backend());
        sibling
    }

    /// What it runs.
    #[doc(hidden)]
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// Creates the first objects, whose start handlers run in the next tick. Gives the object of a [`Start::Graph`].
    pub fn start(&mut self, start: &Start) -> Result<Object, Refusal> {
        self.start = if *start == Start::Empty { Start::Project } else { start.clone() };
        match start {
            Start::Empty => Ok(Object::NONE),
            Start::Project => self.vm.start(&mut self.world, None).map(|()| Object::NONE),
            Start::Level(level) => self.vm.start(&mut self.world, Some(level)).map(|()| Object::NONE),
            Start::At(level, (x, y)) => {
                self.vm.start(&mut self.world, Some(level))?;
                self.world.set_position(&self.vm, self.vm.player(), Vec2::new((*x).into(), (*y).into()))?;
                Ok(Object::NONE)
            }
            Start::Graph(graph) => self.vm.spawn_graph(&mut self.world, graph),
        }
    }

    /// Runs one tick, unless it has quit. The first is tick 0, in which the world stands still.
    ///
    /// If a graph has asked for a load or a restart, the state is another's when this returns.
    pub fn tick(&mut self) -> Result<(), GameError> {
        if self.has_quit() && self.vm.is_between_ticks() {
            return Ok(());
        }
        let simulated = self.simulate();
        if self.vm.is_between_ticks() { simulated.and(self.serve_requests()) } else { simulated }
    }

    /// Whether a graph has ended it.
    pub fn has_quit(&self) -> bool {
        self.world.ending() == Some(Ending::Quit)
    }

    /// Takes what it has had to say about slots: why one could not be written or loaded, and what a load has lost.
    pub fn take_notes(&mut self) -> impl Iterator<Item = String> {
        self.notes.drain(..)
    }

    /// Presses or releases an action, for the next tick.
    pub fn set_action(&mut self, name: &str, down: bool) -> Result<(), GameError> {
        let actions = &self.build.schema().actions;
        let unknown = || GameError::NoAction(name.into(), nearest(name, actions.names()).map(Name::from));
        let action = Action(actions.exact(name).ok_or_else(unknown)?);
        Ok(self.world.set_held(&mut self.vm, action, down)?)
    }

    /// Presses or releases a key, and gives the actions that have changed with it. An action is held while any of its keys is.
    #[doc(hidden)]
    pub fn set_key(&mut self, key: &str, down: bool) -> Result<Vec<Name>, GameError> {
        _ = if down { self.keys.insert(key.into()) } else { self.keys.remove(key) };
        let (schema, mut changed) = (self.build.schema(), Vec::new());
        for (action, keys) in self.bindings.get_or_insert_with(|| Bindings::of(&schema.project)).actions(key) {
            if keys.iter().any(|key| self.keys.contains(key)) == down && self.world.is_held(action) != down {
                self.world.set_held(&mut self.vm, action, down)?;
                changed.push(schema.actions.name(action.0).clone());
            }
        }
        Ok(changed)
    }

    /// Draws the current level into a frame of any size, around the object that the level's camera follows.
    pub fn draw(&mut self, frame: &mut Image) {
        self.painter.get_or_insert_default().draw(&self.build.assets, &self.vm, &self.world, frame);
    }

    /// The same, in a new frame of the project's size.
    pub fn screenshot(&mut self) -> Image {
        let mut frame = Image::new(self.build.schema().project.screen());
        self.draw(&mut frame);
        frame
    }
}

/// Saving and reloading, all between ticks.
impl Game {
    /// The whole state, as the bytes of a save.
    pub fn save(&self) -> Result<Vec<u8>, GameError> {
        Ok(self.image()?.encode()?)
    }

    /// Replaces the whole state with a save's, and lists what in it no longer fits the project.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Vec<String>, SaveError> {
        Ok(self.restore(&Save::decode(bytes)?))
    }

    /// A hash of the whole state, which is the same on every platform and after a load.
    pub fn hash(&self) -> Result<u64, Refusal> {
        Ok(self.image()?.hash())
    }

    /// Goes on with a new version of the project, keeping variables and waiting flows. Lists what no longer fits.
    pub fn reload(&mut self, build: &Build) -> Result<Vec<String>, Refusal> {
        let image = self.world.image();
        let mut world = World::before_restoring(build.setting.clone(), &image);
        world.show_slots(self.world.slots().iter().cloned());
        self.world.ending().into_iter().for_each(|ending| world.end(ending));
        let mut notes = self.vm.reload(&mut world, &build.compiled)?;
        notes.extend(world.finish_restoring(&self.vm, &image));
        (self.world, self.build) = (world, build.clone());
        self.forget_build();
        Ok(notes)
    }

    /// Drops what it has made from a build that is no longer its own.
    pub(crate) fn forget_build(&mut self) {
        (self.bindings, self.painter) = (None, None);
    }

    pub(crate) fn restore(&mut self, save: &Save<WorldImage>) -> Vec<String> {
        self.world = World::before_restoring(self.build.setting.clone(), &save.host);
        self.phase = Phase::default();
        self.show_slots();
        let mut notes = self.vm.restore(&mut self.world, &save.vm);
        notes.extend(self.world.finish_restoring(&self.vm, &save.host));
        notes.extend(self.world.answer_after_loading(&mut self.vm).err().map(|refusal| refusal.to_string()));
        notes
    }

    fn image(&self) -> Result<Save<WorldImage>, Refusal> {
        Ok(Save { vm: self.vm.image()?, host: self.world.image() })
    }
}
