//! Plays a case's steps in turn.

use std::path::PathBuf;

use wirework_game::{Change, Control, Game, Start};
use wirework_graph::document::{Step, Values};
use wirework_graph::expr::Syntax;
use wirework_graph::{Name, Type, expr};
use wirework_vm::{Object, Value};

use crate::Case;
use crate::failure::{Failure, Outcome, failure};
use crate::fake::Awaited;
use crate::scope::{Scope, parse, short_name};
use crate::session::Session;
use crate::snapshot::Shelf;

/// How long a step waits for something to happen unless it says, in seconds.
pub(crate) const PATIENCE: f64 = 10.0;
/// How often `RepeatUntil` goes round unless it says.
const PASSES: u32 = 100;
/// A longer wait, in seconds, is taken for a mistake.
const LONGEST_WAIT: f64 = 86_400.0;

pub(crate) struct Player {
    pub session: Session,
    pub scope: Scope,
    /// Where screenshots go.
    pub screenshots: Option<PathBuf>,
    /// Where the stored ones are, and the stored traces.
    pub snapshots: Option<Shelf>,
    /// The `Fake` steps whose objects are yet to come.
    pub fakes: Vec<Awaited>,
    /// Which of the case's steps is under way.
    pub index: usize,
    has_started: bool,
    /// Whether the next step is a `Fault`, so that a fault does not end this one.
    expects_fault: bool,
    /// The conditions of the `RepeatUntil` steps that are under way, outermost first.
    goals: Vec<Syntax>,
    /// Which of those has come to hold. The steps inside it then end as if they had failed.
    reached: Option<usize>,
}

impl Player {
    pub fn new(session: Session) -> Self {
        let (scope, screenshots, snapshots, fakes, goals, reached) = Default::default();
        let (index, has_started, expects_fault) = Default::default();
        Self { session, scope, screenshots, snapshots, fakes, index, has_started, expects_fault, goals, reached }
    }

    /// Plays a whole case. Its game has been made with its seed.
    pub fn play(&mut self, case: &Case) -> Outcome {
        if case.all_steps().any(|step| matches!(step, Step::Received(..) | Step::NotReceived(_))) {
            self.session.watch_deliveries();
        }
        let steps = (case.seed().is_some().into()..case.steps.len()).try_for_each(|index| {
            self.index = index;
            self.step_of(&case.steps, index)
        });
        steps.and_then(|()| self.no_missing_fake()).map_err(|mut failure| {
            failure.diagnostic.place = case.place(self.index);
            self.explain(failure, &case.title())
        })
    }

    /// Plays a step whose faults are left for the caller to account for.
    pub fn play_alone(&mut self, step: &Step) -> Outcome {
        self.expects_fault = true;
        self.step(step)
    }

    /// Adds to a failure how things stood.
    pub fn explain(&mut self, mut failure: Box<Failure>, title: &str) -> Box<Failure> {
        failure.found.extend(self.describe_screen(title));
        let vm = &self.session.game.vm;
        (failure.tick, failure.trace) = (vm.has_begun().then(|| vm.tick()), self.session.trace());
        failure
    }

    /// Holds an action for one tick.
    pub fn press(&mut self, action: &str) -> Outcome {
        self.hold(action, true)?;
        let ran = self.run(1);
        ran.and(self.hold(action, false))
    }

    pub fn hold(&mut self, action: &str, down: bool) -> Outcome {
        self.session.control(Control::Action(action.into(), down))
    }

    pub fn run(&mut self, ticks: u64) -> Outcome {
        for _ in 0..ticks {
            self.catch_fakes()?;
            self.session.tick()?;
            self.no_stray_fault()?;
            let goals = std::mem::take(&mut self.goals);
            self.reached = goals.iter().position(|goal| self.holds(goal) == Ok(true));
            self.goals = goals;
            if self.reached.is_some() {
                return Err(failure("the step was broken off", []));
            }
        }
        Ok(())
    }

    fn step_of(&mut self, steps: &[Step], index: usize) -> Outcome {
        self.expects_fault = matches!(steps.get(index + 1), Some(Step::Fault(_)));
        self.step(&steps[index]).and_then(|()| self.no_stray_fault())
    }

    fn step(&mut self, step: &Step) -> Outcome {
        match step {
            Step::Seed(_) => Err(failure("`Seed` must be a case's first step", [])),
            Step::Start => self.start(&Start::Project),
            Step::Level(level) => self.start(&Start::Level(level.clone())),
            Step::Graph(graph, values) => self.make(Change::Graph(graph.clone()), values),
            Step::Spawn(prefab, values) => self.make(Change::Spawn(prefab.clone()), values),
            Step::Let(name, value) => self.name(name, value),
            Step::Set(path, value) => self.change(|scope, game| scope.set(game, path, value)),
            Step::Fake(object, values) => self.fake(object, values),
            Step::Emit(path, args) => self.emit(path, args).and_then(|()| self.run(1)),
            Step::Send(path, args) => self.send(path, args).and_then(|()| self.run(1)),
            Step::Queue(path, args) => self.send(path, args),
            Step::Broadcast(port, args) => {
                self.change(|scope, game| scope.broadcast(game, port, args))?;
                self.run(1)
            }
            Step::Press(action) => self.press(action),
            Step::Hold(action) => self.hold(action, true),
            Step::Release(action) => self.hold(action, false),
            Step::Point(x, y) => self.session.control(Control::Pointer(*x, *y)),
            Step::Click(x, y) => self.session.control(Control::Pointer(*x, *y)).and_then(|()| self.press("click")),
            Step::Read => self.read(),
            Step::Choose(option) => self.choose(option),
            Step::WalkTo(place) => self.walk_to(place),
            Step::Talk(object) => self.talk(object),
            Step::Wait(seconds) => self.run(self.ticks(*seconds)?),
            Step::Ticks(ticks) => self.run((*ticks).into()),
            Step::Until(condition, seconds) => self.until(condition, seconds.unwrap_or(PATIENCE)),
            Step::RepeatUntil(condition, steps, passes) => self.repeat(condition, steps, passes.unwrap_or(PASSES)),
            Step::Screenshot(name) => self.screenshot(name).map(drop),
            Step::Expect(condition) => self.expect(condition),
            Step::Emitted(path, args) => self.emitted(path, args),
            Step::NotEmitted(path) => self.not_emitted(path),
            Step::Received(path, args) => self.received(path, args),
            Step::NotReceived(path) => self.not_received(path),
            Step::Logged(line) => self.logged(line),
            Step::NotLogged(part) => self.not_logged(part),
            Step::Log(lines) => self.whole_log(lines),
            Step::Said(part) | Step::Shown(part) if part.is_empty() => {
                Err(failure("this step has no text to look for", []))
            }
            Step::Said(part) => self.said(part),
            Step::NotSaid(part) => self.not_said(part),
            Step::Shown(part) => self.shown(part, true),
            Step::NotShown(part) => self.shown(part, false),
            Step::Heard(sound) => self.heard(sound, true),
            Step::NotHeard(sound) => self.heard(sound, false),
            Step::Music(track) => self.music(track),
            Step::MatchScreenshot(name) => self.match_screenshot(name),
            Step::MatchTrace(name, graphs) => self.match_trace(name, graphs),
            Step::Fault(part) => self.fault(part),
        }
    }

    fn start(&mut self, start: &Start) -> Outcome {
        match (std::mem::replace(&mut self.has_started, true), start) {
            (false, _) => self.session.change(Change::Start(start.clone()))?,
            (true, Start::Level(level)) => self.session.change(Change::Enter(level.clone()))?,
            (true, _) => return Err(failure("the project has already started", [])),
        };
        self.run(1)
    }

    fn make(&mut self, making: Change, values: &Values) -> Outcome {
        let object = self.session.change(making)?;
        self.set_all(object, values)?;
        let vm = &self.session.game.vm;
        self.scope.named.insert(short_name(vm, object).into(), (Type::Object, object.into()));
        self.scope.subject = object;
        self.scope.remember(vm, object);
        self.run(1)
    }

    fn name(&mut self, name: &Name, value: &str) -> Outcome {
        let game = &mut self.session.game;
        if !expr::is_name(name) || game.vm.variable_type(self.scope.subject, name).is_ok() {
            return Err(failure(format!("`{name}` is a variable already, or is not a name"), []));
        }
        let value = self.scope.evaluate(game, &parse(value)?)?;
        if let Value::Object(object) = value.1 {
            self.scope.remember(&game.vm, object);
        }
        self.scope.named.insert(name.clone(), value);
        Ok(())
    }

    pub fn set_all(&mut self, object: Object, values: &Values) -> Outcome {
        values
            .iter()
            .try_for_each(|(name, value)| self.change(|scope, game| scope.set_member(game, object, name, value)))
    }

    fn change(&mut self, make: impl FnOnce(&Scope, &mut Game) -> Outcome<Change>) -> Outcome {
        let change = make(&self.scope, &mut self.session.game)?;
        self.session.change(change).map(drop)
    }

    fn send(&mut self, path: &str, args: &Values) -> Outcome {
        self.change(|scope, game| scope.send(game, path, args))
    }

    fn until(&mut self, condition: &str, seconds: f64) -> Outcome {
        let syntax = parse(condition)?;
        for _ in 0..self.ticks(seconds)? {
            // It may name an object that is yet to be spawned, so a mistake in it shows only when the time is up.
            if self.holds(&syntax) == Ok(true) {
                return Ok(());
            }
            self.run(1)?;
        }
        self.expect(condition).map_err(|mut failure| {
            failure.found.push(format!("it was given {seconds} s"));
            failure
        })
    }

    fn repeat(&mut self, condition: &str, steps: &[Step], passes: u32) -> Outcome {
        let (goal, depth) = (parse(condition)?, self.goals.len());
        self.goals.push(goal.clone());
        let mut outcome = Ok(());
        for (pass, index) in (1..=passes).flat_map(|pass| (0..steps.len()).map(move |index| (pass, index))) {
            if outcome.is_err() || self.holds(&goal) == Ok(true) {
                break;
            }
            outcome = self.step_of(steps, index).map_err(|mut failure| {
                failure.found.push(format!("it was step {} of pass {pass}, until `{condition}`", index + 1));
                // A mistake in the condition would be the true cause.
                failure.found.extend(self.holds(&goal).err().map(|mistake| mistake.diagnostic.message));
                failure
            });
        }
        self.goals.pop();
        if self.reached.take_if(|reached| *reached == depth).is_some() {
            return Ok(());
        }
        outcome?;
        self.expect(condition).map_err(|mut failure| {
            failure.found.push(format!("it was given {passes} passes"));
            failure
        })
    }

    fn no_stray_fault(&self) -> Outcome {
        match self.session.faults.front() {
            Some(fault) if !self.expects_fault => Err(failure("a flow faulted", [fault.to_string()])),
            _ => Ok(()),
        }
    }

    fn ticks(&self, seconds: f64) -> Outcome<u64> {
        if !(0.0..=LONGEST_WAIT).contains(&seconds) {
            return Err(failure(format!("a wait lasts from 0 to {LONGEST_WAIT} seconds, not {seconds}"), []));
        }
        Ok(self.session.game.vm.ticks(seconds))
    }
}
