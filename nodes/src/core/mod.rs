//! The standard nodes that work with any host.
//!
//! An expression calls a pure node by the last part of its id, and takes the first of that name whose types fit. So the
//! order of registration decides which error a call that fits none reports.

mod color;
mod debug;
mod flow;
mod list;
mod map;
mod math;
mod object;
mod random;
mod screen;
mod search;
mod size;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod time;
mod vec2;

use wirework_vm::{Host, Library};

/// The language's own nodes, and the standard ones that need no world.
pub fn core<H: Host>() -> Library<H> {
    let mut library = Library::new();
    debug::register(&mut library);
    flow::register(&mut library);
    time::register(&mut library);
    random::register(&mut library);
    math::register(&mut library);
    vec2::register(&mut library);
    color::register(&mut library);
    list::register(&mut library);
    search::register(&mut library);
    map::register(&mut library);
    text::register(&mut library);
    object::register(&mut library);
    screen::register(&mut library);
    library
}
