//! Nodes for items, stats and battles.

mod battle;
mod item;
mod stat;

use wirework_vm::{Input, Library};
use wirework_world::World;

use super::{PLAYER, player};

pub(super) fn register(library: &mut Library<World>) {
    battle::register(library);
    item::register(library);
    stat::register(library);
}

fn this() -> Input {
    Input::Expr("self".into())
}
