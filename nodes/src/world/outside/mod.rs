//! Nodes for sounds and save slots.

mod saves;
mod sound;

use wirework_vm::Library;
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    saves::register(library);
    sound::register(library);
}
