//! Nodes for places, movement, triggers and the camera.

mod camera;

mod movement;
mod query;
mod tile;
mod trigger;
mod walk;

use wirework_vm::{Input, Library};
use wirework_world::World;

use super::player;

pub(super) fn register(library: &mut Library<World>) {
    movement::register(library);
    walk::register(library);
    query::register(library);
    trigger::register(library);
    tile::register(library);
    camera::register(library);
}

fn here() -> Input {
    Input::Expr("position(self)".into())
}
