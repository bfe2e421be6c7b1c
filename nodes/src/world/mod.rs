//! The standard nodes that act on the tile world.

mod input;
mod outside;
mod rules;
mod show;
mod space;
mod story;

use wirework_graph::model::LevelId;
use wirework_vm::{Context, Input, Library, Object};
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

/// An object's level, or the current one for an object of the whole game.
fn level_around(cx: &Context<'_, World>, object: Object) -> Option<LevelId> {
    cx.level_of(object).or(cx.level())
}

const PLAYER: &str = "player";
