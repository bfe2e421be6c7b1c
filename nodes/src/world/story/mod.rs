//! Nodes for levels and quests.

mod level;
mod quest;

use wirework_vm::Library;
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    level::register(library);
    quest::register(library);
}
