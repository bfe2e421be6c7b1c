//! The phases of one tick.

use crate::{Game, GameError};

impl Game {
    /// Runs graphs and the world for one tick.
    pub(crate) fn simulate(&mut self) -> Result<(), GameError> {
        self.vm.begin_tick(&mut self.world)?;
        let stepped = if self.vm.tick() == 0 { Ok(()) } else { self.world.step(&mut self.vm) };
        self.vm.settle(&mut self.world)?;
        let changed = self.world.change_level(&mut self.vm);
        self.vm.end_tick(&mut self.world)?;
        self.world.end_tick(&self.vm);
        Ok(stepped.and(changed)?)
    }
}
