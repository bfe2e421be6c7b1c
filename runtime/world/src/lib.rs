//! Wirework's tile world: plain data and rules.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! The [`World`] is the VM's host. It gives a body to each object that has a place in it, and keeps nothing for the rest.

mod bodies;
mod body;
mod image;
mod input;
pub mod map;
mod movement;
mod spatial;
mod triggers;
mod world;

pub use body::{Body, Look, Picture};
pub use image::WorldImage;
pub use input::{PRESSED, RELEASED};
pub use triggers::{ENTER, EXIT};
pub use world::{Setting, World};
