//! Plays a case's steps in turn.

use std::path::{Path, PathBuf};

use wirework_game::{Build, Game, Start};
use wirework_graph::document::{Step, Values};
use wirework_graph::expr::Syntax;
use wirework_graph::{Name, Type, expr};
use wirework_vm::{Object, Refusal, Value, Vec2};

use crate::Case;
use crate::change::Change;
use crate::failure::{Outcome, failure};
use crate::scope::{Scope, parse, short_name};
use crate::session::Session;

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
    has_started: bool,
    /// Whether the next step is a `Fault`, so that a fault does not end this one.
    expects_fault: bool,
    /// The conditions of the `RepeatUntil` steps that are under way, outermost first.
    goals: Vec<Syntax>,
    /// Which of those has come to hold. The steps inside it then end as if they had failed.
    reached: Option<usize>,
}

pub(crate) fn play(case: &Case, build: &Build, reloads: bool, screenshots: Option<&Path>) -> Outcome {
    let seed = if let [Step::Seed(seed), ..] = case.steps[..] { Some(seed) } else { None };
    let mut player = Player {
        session: Session::new(build, seed.unwrap_or(0), reloads),
        scope: Scope::default(),
        screenshots: screenshots.map(Path::to_owned),
        has_started: false,
        expects_fault: false,
        goals: Vec::new(),
        reached: None,
    };
    for index in seed.is_some().into()..case.steps.len() {
        player.step_of(&case.steps, index).map_err(|mut failure| {
            failure.found.extend(player.describe_screen(&case.title()));
            let vm = &player.session.game.vm;
            failure.diagnostic.place = case.place(index);
            (failure.tick, failure.trace) = (vm.has_begun().then(|| vm.tick()), player.session.trace());
            failure
        })?;
    }
    Ok(())
}

impl Player {
    /// Holds an action for one tick.
    pub fn press(&mut self, action: &str) -> Outcome {
        self.hold(action, true)?;
        let ran = self.run(1);
        ran.and(self.hold(action, false))
    }

    pub fn hold(&mut self, action: &str, down: bool) -> Outcome {
        self.session.act(|game| game.set_action(action, down))
    }

    pub fn run(&mut self, ticks: u64) -> Outcome {
        for _ in 0..ticks {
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
            Step::Graph(graph, values) => self.make(values, |game| game.vm.spawn_graph(&mut game.world, graph)),
            Step::Spawn(prefab, values) => {
                self.make(values, |game| game.vm.spawn(&mut game.world, prefab, Vec2::default()))
            }
            Step::Let(name, value) => self.name(name, value),
            Step::Set(path, value) => self.change(|scope, game| scope.set(game, path, value)),
            Step::Send(path, args) => self.send(path, args).and_then(|()| self.run(1)),
            Step::Queue(path, args) => self.send(path, args),
            Step::Broadcast(port, args) => {
                self.change(|scope, game| scope.broadcast(game, port, args))?;
                self.run(1)
            }
            Step::Press(action) => self.press(action),
            Step::Hold(action) => self.hold(action, true),
            Step::Release(action) => self.hold(action, false),
            Step::Point(x, y) => self.point((*x, *y)),
            Step::Click(x, y) => self.point((*x, *y)).and_then(|()| self.press("click")),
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
            Step::Logged(line) => self.logged(line),
            Step::NotLogged(part) => self.not_logged(part),
            Step::Log(lines) => self.whole_log(lines),
            Step::Said(part) => self.said(part),
            Step::NotSaid(part) => self.not_said(part),
            Step::Shown(part) => self.shown(part, true),
            Step::NotShown(part) => self.shown(part, false),
            Step::Heard(sound) => self.heard(sound, true),
            Step::NotHeard(sound) => self.heard(sound, false),
            Step::Music(track) => self.music(track),
            Step::Fault(part) => self.fault(part),
        }
    }

    fn start(&mut self, start: &Start) -> Outcome {
        match (std::mem::replace(&mut self.has_started, true), start) {
            (false, _) => self.session.act(|game| game.start(start).map(drop))?,
            (true, Start::Level(level)) => self.session.act(|game| game.vm.enter_level(&mut game.world, level))?,
            (true, _) => return Err(failure("the project has already started", [])),
        }
        self.run(1)
    }

    fn make(&mut self, values: &Values, make: impl Fn(&mut Game) -> Result<Object, Refusal>) -> Outcome {
        let object = self.session.act(make)?;
        values
            .iter()
            .try_for_each(|(name, value)| self.change(|scope, game| scope.set_member(game, object, name, value)))?;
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

    fn change<'a>(&mut self, make: impl FnOnce(&Scope, &mut Game) -> Outcome<Change<'a>>) -> Outcome {
        let change = make(&self.scope, &mut self.session.game)?;
        self.session.act(|game| change.apply(game))
    }

    fn send(&mut self, path: &str, args: &Values) -> Outcome {
        self.change(|scope, game| scope.send(game, path, args))
    }

    fn point(&mut self, pointer: (i32, i32)) -> Outcome {
        self.session.act(|game| -> Outcome {
            game.world.set_pointer(pointer);
            Ok(())
        })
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
