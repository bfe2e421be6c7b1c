//! All that can follow a case's game without changing it.

use wirework_game::{Control, Game, GameError, Replay};
use wirework_vm::{Halt, TraceEntry, Traced};

use crate::Stopper;
use crate::coverage::Tally;
use crate::failure::{Outcome, failure};
use crate::transcript::Transcript;

/// The first three need a build with probes.
#[derive(Clone, Default)]
pub(crate) struct Onlookers {
    pub tally: Option<Tally>,
    pub transcript: Option<Transcript>,
    /// What nodes have given, which tells a recording whom the player has met.
    pub meetings: Option<Vec<TraceEntry>>,
    /// The ticks so far, for the debugger, and the input of the next.
    pub script: Option<(Replay, Vec<Control>)>,
    pub stopper: Option<Stopper>,
}

impl Onlookers {
    pub fn note(&mut self, control: Control) {
        if let Some((_, input)) = &mut self.script {
            input.push(control);
        }
    }

    /// Runs a tick.
    pub fn tick(&mut self, game: &mut Game) -> Outcome {
        if self.stopper.as_ref().is_some_and(Stopper::has_stopped) {
            return Err(failure("the run was stopped", []));
        }
        let is_observed = self.tally.is_some() || self.transcript.is_some() || self.meetings.is_some();
        let outcome = if is_observed { self.observe_tick(game) } else { game.tick() };
        if let Some((replay, input)) = &mut self.script {
            replay.add_tick(std::mem::take(input), game);
        }
        Ok(outcome?)
    }

    /// Counts the functions that the case's own expressions have called since the last tick.
    pub fn catch_up(&mut self, game: &mut Game) {
        game.vm.take_observed().for_each(|entry| self.tally.iter_mut().for_each(|tally| tally.note(&entry)));
    }

    fn observe_tick(&mut self, game: &mut Game) -> Result<(), GameError> {
        // A tick can run millions of nodes, whose entries must not pile up. A transcript needs the name of an object
        // that will be gone by the tick's end.
        let nodes = if self.transcript.is_some() { 1 } else { 4096 };
        game.vm.observe(None);
        self.catch_up(game);
        loop {
            game.vm.pause_at(Some(game.vm.moment().step + nodes));
            let outcome = game.tick();
            for entry in Vec::from_iter(game.vm.take_observed()) {
                self.tally.iter_mut().for_each(|tally| tally.note(&entry));
                self.transcript.iter_mut().for_each(|transcript| transcript.note(&game.vm, &entry));
                if let (Some(meetings), Traced::Gave(..)) = (&mut self.meetings, &entry.what) {
                    meetings.push(entry);
                }
            }
            if outcome != Err(GameError::Halted(Halt::Paused)) {
                game.vm.pause_at(None);
                self.tally.iter_mut().for_each(|tally| tally.note_states(game.vm.take_entered()));
                return outcome;
            }
        }
    }
}
