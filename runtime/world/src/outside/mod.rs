//! What graphs ask of the program around them: sounds and save slots.

use serde::{Deserialize, Serialize};

use crate::{Setting, World, part::Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outside {}

impl Part for Outside {
    type Image = Self;

    fn image(world: &World) -> Self {
        world.outside.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }
}
