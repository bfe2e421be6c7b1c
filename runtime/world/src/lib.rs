//! Wirework's tile world: plain data and rules.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! The [`World`] is the VM's host. It gives a body to each object that has a place in it, and keeps nothing for the rest.

mod input;
pub mod map;
mod names;
pub mod outside;
mod part;
pub mod rules;
pub mod show;
pub mod space;
pub mod story;
mod world;

pub use input::{Button, PRESSED, RELEASED};
pub use show::{Look, Picture, Style};
pub use space::{Body, Places};
pub use world::{Setting, World, WorldImage};
