//! Nodes for items, stats and battles.

use wirework_vm::Library;
use wirework_world::World;

pub(super) fn register(_library: &mut Library<World>) {}
