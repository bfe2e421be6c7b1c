//! A running game: a VM and its world, kept in step.

use std::collections::BTreeSet;

use wirework_graph::{Name, nearest};
use wirework_render::Image;
use wirework_vm::{Action, Halt, Object, Refusal, Save, SaveError, Vm};
use wirework_world::{World, WorldImage};

use crate::Build;
use crate::painter::Painter;

/// One playing of a project.
pub struct Game {
    /// Its graphs' state.
    pub vm: Vm<World>,
    /// All the rest, which the VM's methods want as their host.
    pub world: World,
    pub(crate) build: Build,
    keys: BTreeSet<Name>,
    /// Made when it is first needed, since most tests never draw.
    painter: Option<Box<Painter>>,
}

/// What a game begins with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// The project's own graphs, and its first level if it has one.
    #[default]
    Project,
    /// The project's own graphs, and this level.
    Level(Name),
    /// One object with this graph, and nothing else.
    Graph(Name),
}

/// Why a game did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    pub fn of_file(build: &Build, file: &str) -> Self {
        let schema = build.schema();
        let graph = schema.graphs.iter().find(|(.., graph)| graph.file == *file).map(|(_, name, _)| name.clone());
        let level = || file.strip_suffix(".level.ron").map(|name| Self::Level(name.into()));
        graph.map(Self::Graph).or_else(level).unwrap_or_default()
    }
}

impl Game {
    /// A game with no objects, before tick 0.
    pub fn new(build: &Build, seed: u64) -> Self {
        let (vm, world) = (Vm::new(&build.compiled, seed), World::new(build.setting.clone()));
        Self { vm, world, build: build.clone(), keys: BTreeSet::new(), painter: None }
    }

    /// What it runs.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// Creates the first objects, whose start handlers run in the next tick. Gives the object of a [`Start::Graph`].
    pub fn start(&mut self, start: &Start) -> Result<Object, Refusal> {
        match start {
            Start::Project => self.vm.start(&mut self.world, None).map(|()| Object::NONE),
            Start::Level(level) => self.vm.start(&mut self.world, Some(level)).map(|()| Object::NONE),
            Start::Graph(graph) => self.vm.spawn_graph(&mut self.world, graph),
        }
    }

    /// Runs one tick. The first is tick 0, in which the world stands still.
    pub fn tick(&mut self) -> Result<(), GameError> {
        self.simulate()
    }

    /// Presses or releases an action, for the next tick.
    pub fn set_action(&mut self, name: &str, down: bool) -> Result<(), GameError> {
        let actions = &self.build.schema().actions;
        let unknown = || GameError::NoAction(name.into(), nearest(name, actions.names()).map(Name::from));
        let action = Action(actions.exact(name).ok_or_else(unknown)?);
        Ok(self.world.set_held(&mut self.vm, action, down)?)
    }

    /// Presses or releases a key, and gives the actions that have changed with it. An action is held while any of its keys is.
    pub fn set_key(&mut self, key: &str, down: bool) -> Result<Vec<Name>, GameError> {
        _ = if down { self.keys.insert(key.into()) } else { self.keys.remove(key) };
        let (schema, mut changed) = (self.build.schema(), Vec::new());
        for (action, (name, keys)) in (0..).map(Action).zip(schema.project.all_actions().iter()) {
            let is_its_key = keys.iter().any(|own| own == key);
            if is_its_key
                && keys.iter().any(|key| self.keys.contains(key)) == down
                && self.world.is_held(action) != down
            {
                self.world.set_held(&mut self.vm, action, down)?;
                changed.push(name.clone());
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
        let save = Save::<WorldImage>::decode(bytes)?;
        self.world = World::before_restoring(self.build.setting.clone(), &save.host);
        let mut notes = self.vm.restore(&mut self.world, &save.vm);
        notes.extend(self.world.finish_restoring(&self.vm, &save.host));
        Ok(notes)
    }

    /// A hash of the whole state, which is the same on every platform and after a load.
    pub fn hash(&self) -> Result<u64, Refusal> {
        Ok(self.image()?.hash())
    }

    /// Goes on with a new version of the project, keeping variables and waiting flows. Lists what no longer fits.
    pub fn reload(&mut self, build: &Build) -> Result<Vec<String>, Refusal> {
        let image = self.world.image();
        let mut world = World::before_restoring(build.setting.clone(), &image);
        let mut notes = self.vm.reload(&mut world, &build.compiled)?;
        notes.extend(world.finish_restoring(&self.vm, &image));
        (self.world, self.build, self.painter) = (world, build.clone(), None);
        Ok(notes)
    }

    fn image(&self) -> Result<Save<WorldImage>, Refusal> {
        Ok(Save { vm: self.vm.image()?, host: self.world.image() })
    }
}
