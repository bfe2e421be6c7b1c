//! The phases of one tick.

use wirework_vm::Refusal;

use crate::{Game, GameError};

/// How far a tick has got. One that has paused goes on from there.
#[derive(Clone, Debug, Default)]
pub(crate) enum Phase {
    #[default]
    Graphs,
    /// The world has stepped. Each of these holds the first event of its that the VM had no room for.
    Settling(Result<(), Refusal>),
    /// The level has changed.
    Ending(Result<(), Refusal>),
}

impl Game {
    /// Runs graphs and the world for one tick, or for the rest of one that has paused.
    pub(crate) fn simulate(&mut self) -> Result<(), GameError> {
        loop {
            self.phase = match self.phase.clone() {
                Phase::Graphs => {
                    self.vm.begin_tick(&mut self.world)?;
                    Phase::Settling(if self.vm.tick() == 0 { Ok(()) } else { self.world.step(&mut self.vm) })
                }
                Phase::Settling(outcome) => {
                    self.vm.settle(&mut self.world)?;
                    Phase::Ending(outcome.and(self.world.change_level(&mut self.vm)))
                }
                Phase::Ending(outcome) => {
                    self.vm.end_tick(&mut self.world)?;
                    self.world.end_tick(&self.vm);
                    self.phase = Phase::Graphs;
                    return Ok(outcome?);
                }
            };
        }
    }
}
