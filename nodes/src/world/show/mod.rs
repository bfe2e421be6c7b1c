//! Nodes for looks, effects, dialogue and widgets.

mod sprite;

use wirework_vm::Library;
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    sprite::register(library);
}
