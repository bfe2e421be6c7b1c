//! A debugger that can go backwards in time.
//!
//! A game is decided by its input, so going back is restoring a checkpoint and running on with what it says muted.
//! `history` keeps those and the input, `run` moves through time, and `sights` folds the VM's trace into what each node
//! has last done. `edit` changes the game, `watch` evaluates in it, and `why` and `why_not` explain it.

mod edit;
mod history;
mod profile;
mod run;
mod sights;
mod watch;
mod why;
mod why_not;

use std::collections::BTreeSet;

use wirework_game::{Build, Control, Game, Message, Project, Replay, Start};
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_render::Image;
use wirework_vm::{Location, Moment, Object, Options};

use self::history::History;
pub use self::{
    history::MEMORY_CAP,
    profile::{Cost, Profile},
    run::{Step, Stop},
    sights::{Sight, Sights},
    why::Finding,
};

/// A game that can be stopped at any node, looked into, changed, and taken back to any moment.
pub struct Debugger {
    /// Where it stops while it plays or steps.
    pub breakpoints: Vec<Breakpoint>,
    game: Game,
    /// The project as it was last given, and its build. The game has an older one while it is in the past.
    project: Project,
    build: Build,
    options: Options,
    history: History,
    sights: Sights,
    profile: Profile,
    mode: run::Mode,
    /// The furthest moment that has been run. What the game says on its way there again has been said already.
    reached: Moment,
    said: Vec<Said>,
    player: Player,
    /// Whether a tick has passed its budget, so that no more can run.
    has_halted: bool,
}

/// How a debugger's game begins.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// With what.
    pub start: Start,
    /// The seed of its random numbers, unless it follows a recording.
    pub seed: u64,
    /// A recording, whose input is its future.
    pub replay: Option<Replay>,
    /// Whether to leave out probes. It then runs at full speed, and sees ticks but no nodes.
    pub is_blind: bool,
}

/// A node to stop before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    /// The node.
    pub at: Location,
    /// The only object to stop on, or none for any.
    pub object: Object,
    /// An expression that must hold, unless it is blank.
    pub condition: String,
    /// Whether it stops at all.
    pub is_on: bool,
}

/// Something that the game has said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    /// The step that said it.
    pub moment: Moment,
    /// What.
    pub message: Message,
}

/// What the person at the keys is doing. The game hears of it only at the end of its history.
#[derive(Default)]
struct Player {
    held: BTreeSet<Name>,
    pointer: Option<(i32, i32)>,
    /// For the next tick.
    changes: Vec<Control>,
    /// Whether the game may hold other keys than these, since it has been following its history.
    is_out_of_step: bool,
}

impl Breakpoint {
    /// One that always stops.
    pub fn new(at: Location) -> Self {
        Self { at, object: Object::NONE, condition: String::new(), is_on: true }
    }
}

impl Debugger {
    /// Begins a game, which is playing and has yet to run tick 0.
    pub fn new(mut project: Project, launch: &Launch) -> Result<Self, Vec<Diagnostic>> {
        project.revise(edit::without_looks(project.documents()));
        let options = Options { probes: !launch.is_blind, ..Options::default() };
        let build = project.compile(options)?;
        let refused =
            |cause: wirework_vm::Refusal| vec![Diagnostic::new(Code::Limit, Place::default(), cause.to_string())];
        let mut game = Game::new(&build, launch.replay.as_ref().map_or(launch.seed, Replay::seed));
        game.vm.observe(Some(profile::clock));
        let start =
            project.source().lone.as_ref().map_or_else(|| launch.start.clone(), |file| Start::of_file(&build, file));
        game.start(&start).map_err(refused)?;
        launch.replay.iter().for_each(|replay| game.set_slots(replay.slots()));
        let history = History::new(&game, launch.replay.as_ref()).map_err(refused)?;
        let (breakpoints, sights, profile, reached, said, player) = Default::default();
        let (mode, has_halted) = (run::Mode::Playing, false);
        Ok(Self {
            breakpoints,
            game,
            project,
            build,
            options,
            history,
            sights,
            profile,
            mode,
            reached,
            said,
            player,
            has_halted,
        })
    }

    /// The game, as it is at [`now`](Self::now).
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The project that it last heard of.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Whether it sees no nodes.
    pub fn is_blind(&self) -> bool {
        !self.options.probes
    }

    /// Where the game is in time.
    pub fn now(&self) -> Moment {
        self.game.vm.moment()
    }

    /// The first and the last tick that can be gone to the start of.
    pub fn span(&self) -> (u64, u64) {
        (self.history.first_tick(), self.history.length())
    }

    /// Whether the next tick's input comes from its history, and not from the keys.
    pub fn is_in_the_past(&self) -> bool {
        self.next_tick() < self.history.length()
    }

    /// Whether no more ticks can run from here.
    pub fn is_over(&self) -> bool {
        self.has_halted || (self.game.has_quit() && self.game.vm.is_between_ticks())
    }

    /// What each node has last done.
    pub fn sights(&self) -> &Sights {
        &self.sights
    }

    /// What each node has cost while the game has played.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Starts counting costs afresh.
    pub fn clear_profile(&mut self) {
        self.profile = Profile::default();
    }

    /// The last few thousand things that the game has said, each once, including those that are now in its future.
    pub fn said(&self) -> &[Said] {
        &self.said
    }

    /// A key went down or up.
    pub fn key(&mut self, key: &str, down: bool) {
        _ = if down { self.player.held.insert(key.into()) } else { self.player.held.remove(key) };
        self.player.changes.push(Control::Key(key.into(), down));
    }

    /// The mouse points at this pixel of the frame.
    pub fn point(&mut self, (x, y): (i32, i32)) {
        if self.player.pointer.replace((x, y)) != Some((x, y)) {
            self.player.changes.push(Control::Pointer(x, y));
        }
    }

    /// Draws the game.
    pub fn draw(&mut self, frame: &mut Image) {
        self.game.draw(frame);
    }

    /// Lends the game to a speaker, which takes the sounds that no earlier run of these ticks has made.
    pub fn listen(&mut self, speaker: impl FnOnce(&mut Game) -> Vec<String>) {
        let moment = self.now();
        speaker(&mut self.game).into_iter().for_each(|note| self.say(moment, Message::Note(note)));
    }

    /// The first tick that has not been given its input.
    fn next_tick(&self) -> u64 {
        self.now().tick + u64::from(!self.game.vm.is_between_ticks())
    }

    fn say(&mut self, moment: Moment, message: Message) {
        const MOST: usize = 4000;
        if self.said.len() == 2 * MOST {
            self.said.drain(..MOST);
        }
        let position = self.said.partition_point(|said| said.moment <= moment);
        self.said.insert(position, Said { moment, message });
    }
}

impl Player {
    /// The input of a tick that has not been run before.
    fn take_input(&mut self) -> Vec<Control> {
        if std::mem::take(&mut self.is_out_of_step) {
            let keys = self.held.iter().map(|key| Control::Key(key.clone(), true));
            let pointer = self.pointer.map(|(x, y)| Control::Pointer(x, y));
            self.changes = [Control::ReleaseAll].into_iter().chain(pointer).chain(keys).collect();
        }
        std::mem::take(&mut self.changes)
    }
}
