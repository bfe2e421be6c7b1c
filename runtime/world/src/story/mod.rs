//! Quests, teleports and skipping.

use serde::{Deserialize, Serialize};

use crate::{Setting, World, part::Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Story {}

impl World {
    /// Whether a cutscene is being skipped. Its ticks run unseen and unheard, lines are dismissed, and choices stop it.
    pub fn is_skipping(&self) -> bool {
        false
    }

    /// How dark a teleport makes the frame, from 0 to 255.
    pub fn teleport_shade(&self) -> u8 {
        0
    }
}

impl Part for Story {
    type Image = Self;

    fn image(world: &World) -> Self {
        world.story.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }
}
