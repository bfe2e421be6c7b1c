//! Moves a game through time: playing, stepping and seeking.

use std::time::{Duration, Instant};

use wirework_game::{GameError, Message};
use wirework_vm::{Halt, Moment, Object, Position};

use super::Debugger;

/// How far a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// To the flow's next node, even in a function that it calls.
    Into,
    /// To its next node that is not in such a function.
    Over,
    /// To its next node after the function that it is in.
    Out,
    /// To the end of the tick.
    Tick,
}

/// Why a game stands still.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It was paused, or has come to where a step or a seek was to take it.
    Asked,
    /// It has come to a breakpoint.
    Breakpoint,
    /// A breakpoint's condition could not be evaluated, for this reason.
    Condition(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Playing,
    Stopped(Stop),
    /// Plays on until the next node of this flow that is inside fewer than so many calls, or else until it has ended.
    Following(u64, u32),
    /// Plays on until the next node of this object, or with none of any.
    Awaiting(Object),
    /// Plays on until the end of the tick.
    Finishing,
    /// Runs as fast as it can, past every breakpoint.
    Seeking(Moment),
}

/// How long a call may run before it returns with its work unfinished.
const SLICE: Duration = Duration::from_millis(50);

impl Debugger {
    /// Why it stands still, if it does.
    pub fn stop(&self) -> Option<&Stop> {
        if let Mode::Stopped(stop) = &self.mode { Some(stop) } else { None }
    }

    /// Whether it is on its way to a moment. [`run`](Self::run) should then be called with no wait.
    pub fn is_seeking(&self) -> bool {
        matches!(self.mode, Mode::Seeking(_))
    }

    /// Whether a step is under way.
    pub fn is_stepping(&self) -> bool {
        matches!(self.mode, Mode::Following(..) | Mode::Awaiting(_) | Mode::Finishing)
    }

    /// Stops it where it is.
    pub fn pause(&mut self) {
        self.mode = Mode::Stopped(Stop::Asked);
    }

    /// Has it play on, with the project as it is now. It follows its history for as long as that lasts.
    pub fn resume(&mut self) {
        self.catch_up();
        self.mode = Mode::Playing;
    }

    /// Takes a step. If that leads past this tick, as over a wait, it goes on with each [`run`](Self::run).
    ///
    /// Between ticks, it goes to the next node of `object`, or with none of any.
    pub fn step(&mut self, step: Step, object: Object) {
        let position = self.game.vm.position().and_then(|position| Some((position.flow?, position.depth)));
        self.mode = match (step, position) {
            (Step::Tick, _) => Mode::Finishing,
            _ if self.is_blind() => Mode::Finishing,
            (_, None) => Mode::Awaiting(object),
            (Step::Into, Some((flow, _))) => Mode::Following(flow, u32::MAX),
            (Step::Over, Some((flow, depth))) => Mode::Following(flow, depth.saturating_add(1)),
            (Step::Out, Some((flow, depth))) => Mode::Following(flow, depth),
        };
        self.run();
    }

    /// Goes back to the flow's node before this one, or from its first to the node that caused it.
    ///
    /// With no such node, it goes to the last that ran on `object`, or with none on any.
    pub fn step_back(&mut self, object: Object) {
        let now = self.now();
        let own = self.game.vm.position().and_then(|position| position.previous).filter(|previous| *previous < now);
        let before = own.or_else(|| self.sights.step_before(object, now));
        self.seek(before.unwrap_or_else(|| self.start_before()));
    }

    /// The start of the tick that is under way, or else of the one before.
    pub fn start_before(&self) -> Moment {
        Moment { tick: self.next_tick().saturating_sub(1), step: 0 }
    }

    /// Goes to a moment of its history, and stops there. A long way may take several calls of [`run`](Self::run).
    pub fn seek(&mut self, moment: Moment) {
        let (first, last) = self.span();
        let moment = moment.clamp(Moment { tick: first, step: 0 }, Moment { tick: last, step: 0 });
        if moment < self.now() || self.history.keyframe(moment.tick).tick > self.now().tick {
            self.restore(moment.tick);
        }
        self.mode = Mode::Seeking(moment);
        self.run();
    }

    /// Runs the rest of a tick, and more while a cutscene is skipped or it seeks, unless it has stopped or stops.
    pub fn run(&mut self) {
        let started = Instant::now();
        while self.stop().is_none() {
            if self.is_over() || matches!(self.mode, Mode::Seeking(moment) if self.now() >= moment) {
                return self.pause();
            }
            let position = self.advance();
            if let Some(stop) = self.reason_to_stop(position.as_ref()) {
                self.mode = Mode::Stopped(stop);
            }
            let is_due = position.is_some() || self.is_seeking() || self.game.world.is_skipping();
            if !is_due || started.elapsed() > SLICE {
                return;
            }
        }
    }

    /// Goes back to the last keyframe before a tick, and makes that moment's edits.
    pub(super) fn restore(&mut self, tick: u64) {
        let keyframe = self.history.keyframe(tick);
        self.game.rewind(&keyframe.game);
        (self.sights, self.has_halted) = (keyframe.sights.clone(), false);
        self.game.world.take_effects().for_each(drop);
        self.repeat_edits();
    }

    /// Runs to the next node, which it gives, or else to the end of the tick.
    pub(super) fn advance(&mut self) -> Option<Position> {
        let (before, started) = (self.now(), Instant::now());
        let (is_new, is_heard) = (before >= self.reached, !self.is_seeking());
        if self.game.vm.is_between_ticks() {
            self.feed(before, is_new);
        }
        self.game.vm.pause_at(Some(0));
        let outcome = self.game.tick();
        self.has_halted = matches!(outcome, Err(GameError::Halted(Halt::Stopped(_))));
        for entry in self.game.vm.take_observed() {
            self.sights.note(&entry);
            if is_heard {
                self.profile.note(&entry);
            }
        }
        let messages: Vec<_> = self.game.take_messages(outcome).filter(|_| is_new).collect();
        messages.into_iter().for_each(|message| self.say(before, message));
        if !is_new || !is_heard {
            self.game.world.take_effects().for_each(drop);
        }
        // A tick that has passed its budget gets no further, and must not report that again.
        self.reached = self.reached.max(Moment { step: self.now().step + u64::from(self.has_halted), ..self.now() });
        if before.tick >= self.history.last_keyframe_tick() {
            self.history.spent += started.elapsed();
        }
        if self.game.vm.is_between_ticks() {
            self.profile.ticks += u64::from(is_heard);
            self.end_tick(before.tick, is_new);
        }
        if !self.has_halted {
            self.repeat_edits();
        }
        self.game.vm.position()
    }

    fn feed(&mut self, now: Moment, is_new: bool) {
        if self.is_in_the_past() {
            self.player.is_out_of_step |= is_new || !self.player.changes.is_empty();
            self.player.changes.clear();
        } else {
            self.history.add_tick(self.player.take_input());
        }
        let refusals: Vec<_> =
            self.history.input(now.tick).filter_map(|control| self.game.control(control).err()).collect();
        refusals.iter().filter(|_| is_new).for_each(|error| self.say(now, Message::Refused(error.to_string())));
    }

    fn end_tick(&mut self, tick: u64, is_new: bool) {
        /// Hashing a state takes longer than most ticks do, and sweeping looks at every object.
        const CHORES_EVERY: u64 = 64;
        let is_due = tick.is_multiple_of(CHORES_EVERY) || tick + 1 == self.history.hashes.len() as u64;
        let recorded = self.history.hashes.get(tick as usize).filter(|_| is_due && is_new);
        if recorded.is_some_and(|recorded| self.game.hash().is_ok_and(|own| own != *recorded)) {
            self.history.hashes.clear();
            let note =
                format!("by tick {tick} the game differs from the recording, which was made with another version");
            self.say(Moment { tick, step: 0 }, Message::Note(note));
        }
        if is_due {
            self.sights.sweep(&self.game.vm);
        }
        if tick >= self.history.last_keyframe_tick() {
            self.history.keep(&self.game, &self.sights);
        }
    }

    fn reason_to_stop(&mut self, position: Option<&Position>) -> Option<Stop> {
        if self.is_seeking() {
            return None;
        }
        let has_arrived = match (&self.mode, position) {
            (Mode::Following(flow, depth), Some(position)) if position.flow == Some(*flow) => position.depth < *depth,
            (Mode::Following(flow, _), _) => !self.game.vm.waiters().any(|waiter| waiter.flow == Some(*flow)),
            (Mode::Awaiting(object), Some(position)) => object.is_none() || position.object == *object,
            (Mode::Awaiting(object), None) => !object.is_none() && !self.game.vm.exists(*object),
            (Mode::Finishing, None) => true,
            _ => false,
        };
        position.and_then(|position| self.breaks(position)).or(has_arrived.then_some(Stop::Asked))
    }

    fn breaks(&mut self, position: &Position) -> Option<Stop> {
        let here = self.breakpoints.iter().filter(|breakpoint| {
            breakpoint.is_on
                && breakpoint.at == position.at
                && (breakpoint.object.is_none() || breakpoint.object == position.object)
        });
        let conditions: Vec<_> = here.map(|breakpoint| breakpoint.condition.clone()).collect();
        conditions.iter().find_map(|condition| match self.holds(condition, position.object) {
            Ok(holds) => holds.then_some(Stop::Breakpoint),
            Err(problem) => Some(Stop::Condition(problem)),
        })
    }
}
