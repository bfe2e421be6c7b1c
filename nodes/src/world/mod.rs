//! The standard nodes that act on the tile world.

mod input;
mod outside;
mod rules;
mod show;
mod space;
mod story;

use wirework_vm::{Input, Library};
use wirework_world::World;

/// The [`core`](crate::core()) nodes, and all those of the tile world.
pub fn standard() -> Library<World> {
    let mut library = crate::core();
    input::register(&mut library);
    outside::register(&mut library);
    rules::register(&mut library);
    show::register(&mut library);
    space::register(&mut library);
    story::register(&mut library);
    library
}

/// The default of a pin that is usually the player.
fn player() -> Input {
    Input::Expr(PLAYER.into())
}

const PLAYER: &str = "player";
