//! What objects own and are: items, stats and turns.

use serde::{Deserialize, Serialize};

use crate::{Setting, World, part::Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {}

impl Part for Rules {
    type Image = Self;

    fn image(world: &World) -> Self {
        world.rules.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }
}
