//! What the player is shown: looks, effects, dialogue and widgets.

mod look;

pub use look::{Look, Picture};
use serde::{Deserialize, Serialize};
use wirework_vm::{Machine, Refusal};

use crate::{Button, Setting, World, part::Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Show {}

/// What a project fixes about how things are shown.
#[derive(Debug, Default)]
pub struct Style {}

impl World {
    /// Whether a dialogue box or a menu of the top screen is waiting for the player. Graphs then hear no input.
    pub(crate) fn is_asking(&self, _machine: &Machine) -> bool {
        false
    }

    /// Gives a press to that dialogue box or menu.
    pub(crate) fn answer(&mut self, _machine: &mut Machine, _button: Button) -> Result<(), Refusal> {
        Ok(())
    }
}

impl Part for Show {
    type Image = Self;

    fn image(world: &World) -> Self {
        world.show.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }
}
