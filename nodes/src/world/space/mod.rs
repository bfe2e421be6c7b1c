//! Nodes for places, movement, triggers and the camera.

mod movement;
mod trigger;

use wirework_vm::Library;
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    movement::register(library);
    trigger::register(library);
}
