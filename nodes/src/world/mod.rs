//! The standard nodes that act on the tile world.

mod input;
mod movement;
mod sprite;
mod trigger;

use wirework_vm::Library;
use wirework_world::World;

/// The [`core`](crate::core()) nodes, and those for input, movement, sprites and triggers.
pub fn standard() -> Library<World> {
    let mut library = crate::core();
    input::register(&mut library);
    movement::register(&mut library);
    sprite::register(&mut library);
    trigger::register(&mut library);
    library
}
