//! Cases that are written in Rust.

use std::path::Path;
use std::sync::Arc;

use wirework_game::{Build, Game, Project, Source};
use wirework_graph::document::{Input, Step, Values};
use wirework_graph::text::{self, Colour, harmless};
use wirework_vm::{Data, Library, Options};
use wirework_world::World;

use crate::console::{event, explained};
use crate::failure::{Outcome, failure};
use crate::snapshot::{Shelf, Store};
use crate::{play::Player, scope::parse, session::Session, transcript::Transcript};

/// A project that has been compiled once, for any number of tests. Keep it in a `LazyLock`.
pub struct Fixture {
    build: Build,
    store: Arc<Store>,
}

/// One test's game. Each method is the step of a `*.test.ron` file that has its name, and panics if that fails.
///
/// Parameters and variables are written as in a call: `"door.hit(amount: 2)"`. A fault that [`fault`](Self::fault) does
/// not account for panics at the next step, or when the game is dropped.
pub struct TestGame {
    player: Player,
}

impl Fixture {
    /// The environment variable that has screenshots and traces replace the stored ones, if it is `1`.
    #[doc(hidden)]
    pub const BLESS: &str = "WIREWORK_BLESS";

    /// Reads a project, or a graph that is in none. Under `cargo test` a path starts from the package's folder.
    ///
    /// # Panics
    /// If the project has errors, with all of them.
    #[track_caller]
    pub fn open(path: impl AsRef<Path>, library: Library<World>) -> Self {
        let source = match Source::find(path.as_ref()) {
            Ok((source, _)) => source,
            Err(error) => panic!("{}", harmless(&error.to_string())),
        };
        let store = Store::new(source.clone(), Self::blesses());
        let project = Project::load(source, Arc::new(library));
        match project.compile(Options { probes: true, ..Options::default() }) {
            Ok(build) => Self { build, store },
            Err(errors) => panic!("the project has errors\n{}", project.report(&errors, Colour::Off)),
        }
    }

    /// Whether [`BLESS`](Self::BLESS) is set.
    #[doc(hidden)]
    pub fn blesses() -> bool {
        std::env::var_os(Self::BLESS).is_some_and(|value| value == "1")
    }

    /// A game with no objects, and the seed 0.
    pub fn game(&self) -> TestGame {
        self.game_with_seed(0)
    }

    /// The same with another seed.
    pub fn game_with_seed(&self, seed: u64) -> TestGame {
        let mut player = Player::new(Session::new(&self.build, seed, false));
        player.session.watch_deliveries();
        player.snapshots = Some(Shelf { store: self.store.clone(), file: Default::default() });
        TestGame { player }
    }
}

/// Methods for the steps that take one text, and for those that take a name with values.
macro_rules! steps {
    ($($(#[$doc:meta])* $method:ident($text:ident) => $step:ident $(with $values:ident)?,)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $method(&mut self, $text: &str) -> &mut Self {
            $(let ($text, $values) = self.unwrap(call($text));)?
            self.step(Step::$step($text.into() $(, $values)?))
        }
    )*};
}

impl TestGame {
    steps! {
        /// Enters a level, and runs a tick.
        level(name) => Level,
        /// Makes an object that has only this graph, as in `"health(hp: 3)"`, and runs a tick.
        graph(name) => Graph with values,
        /// Makes an object from a prefab, as in `"slime(position: vec2(8, 8))"`, and runs a tick.
        spawn(name) => Spawn with values,
        /// Sends an event to an object, and runs a tick.
        send(port) => Send with values,
        /// Sends an event to every listener, and runs a tick.
        broadcast(port) => Broadcast with values,
        /// Has an object emit, and runs a tick.
        emit(port) => Emit with values,
        /// Holds an action for one tick.
        press(action) => Press,
        /// Holds an action from the next tick.
        hold(action) => Hold,
        /// Lets an action go.
        release(action) => Release,
        /// Reads on to the next choice or menu, and takes this option.
        choose(option) => Choose,
        /// Walks the player to an object or a position.
        walk_to(place) => WalkTo,
        /// Walks up to an object, and interacts with it.
        talk(object) => Talk,
        /// Expects a condition to hold.
        expect(condition) => Expect,
        /// Expects an output port to have emitted, with the parameters that are given.
        emitted(port) => Emitted with values,
        /// Expects an output port not to have emitted.
        not_emitted(port) => NotEmitted,
        /// Expects an event to have come to an object, with the parameters that are given.
        received(port) => Received with values,
        /// Expects an event not to have come to an object.
        not_received(port) => NotReceived,
        /// Expects a whole line in the log.
        logged(line) => Logged,
        /// Expects a line of dialogue with this text.
        said(text) => Said,
        /// Expects this text on screen.
        shown(text) => Shown,
        /// Expects the step before to have caused a fault whose report has this text.
        fault(text) => Fault,
        /// Expects the frame to be the project's `snapshots/NAME.png`.
        match_screenshot(name) => MatchScreenshot,
    }

    /// Starts the project as a player would, and runs a tick.
    #[track_caller]
    pub fn start(&mut self) -> &mut Self {
        self.step(Step::Start)
    }

    /// Stops an object's graphs, now or as soon as there is such an object.
    #[track_caller]
    pub fn fake(&mut self, object: &str) -> &mut Self {
        self.step(Step::Fake(object.into(), Values::default()))
    }

    /// Writes `variable`, `object.variable`, `object.position` or `global.name`.
    #[track_caller]
    pub fn set(&mut self, path: &str, value: impl Into<Input>) -> &mut Self {
        self.step(Step::Set(path.into(), value.into()))
    }

    /// Reads dialogue and waits out cutscenes.
    #[track_caller]
    pub fn read(&mut self) -> &mut Self {
        self.step(Step::Read)
    }

    /// Runs some seconds.
    #[track_caller]
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        self.step(Step::Wait(seconds))
    }

    /// Runs some ticks.
    #[track_caller]
    pub fn ticks(&mut self, ticks: u32) -> &mut Self {
        self.step(Step::Ticks(ticks))
    }

    /// Runs until a condition holds, for ten seconds at most.
    #[track_caller]
    pub fn until(&mut self, condition: &str) -> &mut Self {
        self.step(Step::Until(condition.into(), None))
    }

    /// Begins to keep what nodes do, for [`match_trace`](Self::match_trace).
    pub fn keep_trace(&mut self) -> &mut Self {
        self.player.session.onlookers.transcript = Some(Transcript::default());
        self
    }

    /// Expects what has been kept since the last such step to be the project's `snapshots/NAME.trace`.
    #[track_caller]
    pub fn match_trace(&mut self, name: &str) -> &mut Self {
        self.step(Step::MatchTrace(name.into(), Vec::new()))
    }

    /// Plays any steps, written as in a test file: `r#"Hold("right"), Wait(0.5)"#`.
    #[track_caller]
    pub fn steps(&mut self, steps: &str) -> &mut Self {
        let steps: Vec<Step> = self.unwrap(text::read_value("steps", &format!("[{steps}\n]")).map_err(Box::from));
        for step in steps {
            self.step(step);
        }
        self
    }

    /// Plays any step.
    #[track_caller]
    #[doc(hidden)]
    pub fn step(&mut self, step: Step) -> &mut Self {
        let before = if let Step::Fault(_) = step { Ok(()) } else { self.no_stray_fault() };
        let outcome = before.and_then(|()| self.player.play_alone(&step));
        self.unwrap(outcome);
        self
    }

    /// An expression's value, such as `game.value::<i64>("door.hp")`.
    #[track_caller]
    pub fn value<T: Data>(&mut self, expression: &str) -> T {
        let Player { scope, session, .. } = &mut self.player;
        let value =
            parse(expression).and_then(|syntax| scope.evaluate(&mut session.game, &syntax)).and_then(|(ty, value)| {
                value.fit(&T::ty()).ok_or_else(|| failure(format!("`{expression}` is {ty}, and not {}", T::ty()), []))
            });
        T::from_value(self.unwrap(value))
    }

    /// The game itself, with its VM and its world.
    pub fn inner(&mut self) -> &mut Game {
        &mut self.player.session.game
    }

    fn no_stray_fault(&mut self) -> Outcome {
        let fault = self.player.session.faults.pop_front();
        fault.map_or(Ok(()), |fault| Err(failure("a flow faulted in an earlier step", [fault.to_string()])))
    }

    #[track_caller]
    fn unwrap<T>(&mut self, outcome: Outcome<T>) -> T {
        let mut failure = match outcome {
            Ok(value) => return value,
            Err(failure) => self.player.explain(failure, ""),
        };
        failure.found.extend(self.player.session.faults.drain(..).map(|fault| fault.to_string()));
        failure.found.extend(failure.snapshot.as_ref().map(|_| format!("`{}=1` blesses", Fixture::BLESS)));
        let details: String = failure.details().iter().map(|line| format!("\n  {line}")).collect();
        panic!("{}{details}", harmless(&explained(*failure)))
    }
}

impl Drop for TestGame {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let outcome = self.no_stray_fault().and_then(|()| self.player.no_missing_fake());
            self.unwrap(outcome);
        }
    }
}

/// Splits `name` or `name(key: value, …)`. The name can be a path with slashes.
fn call(text: &str) -> Outcome<(&str, Values)> {
    let Some(open) = text.find('(') else { return Ok((text.trim(), Values::default())) };
    Ok((text[..open].trim(), event(&format!("it{}", &text[open..]))?.1))
}
