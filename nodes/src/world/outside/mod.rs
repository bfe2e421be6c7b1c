//! Nodes for sounds and save slots.

use wirework_vm::Library;
use wirework_world::World;

pub(super) fn register(_library: &mut Library<World>) {}
