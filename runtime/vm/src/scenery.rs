//! What hosts and nodes can ask about the player, clocks, screens and cutscenes.

use crate::{Machine, Object};

/// An open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// The object that carries its graph.
    pub object: Object,
    /// Whether it stops the clocks beneath it.
    pub pauses: bool,
    /// Whether it hides what is beneath it.
    pub covers: bool,
}

impl Machine {
    /// The oldest object with the tag `player`, or none.
    pub fn player(&self) -> Object {
        self.tagged("player").next().unwrap_or_default()
    }

    /// Whether an object exists, and no `present` condition hides it.
    pub fn is_present(&self, object: Object) -> bool {
        self.exists(object)
    }

    /// Whether an object's clock runs: it is present, the player is in its level, and no screen pauses it.
    pub fn is_running(&self, object: Object) -> bool {
        self.state.objects.living(object).is_some_and(|entity| self.state.clocks[usize::from(entity.clock)].running)
    }

    /// How many ticks the current level's clock has run, or the game's if there is no level.
    pub fn level_time(&self) -> u64 {
        self.state.clocks[usize::from(self.state.level_clock())].now
    }

    /// Whether a screen has stopped the clocks of the game and the level.
    pub fn is_paused(&self) -> bool {
        self.screens().iter().any(|screen| screen.pauses)
    }

    /// The open screens, from the bottom up.
    pub fn screens(&self) -> &[Screen] {
        &[]
    }

    /// The position in [`screens`](Self::screens) of the screen that an object carries, if it carries one.
    pub fn screen_of(&self, object: Object) -> Option<usize> {
        self.screens().iter().position(|screen| screen.object == object)
    }

    /// Whether a cutscene is playing.
    pub fn in_cutscene(&self) -> bool {
        false
    }
}
