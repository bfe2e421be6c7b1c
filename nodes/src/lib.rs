//! Wirework's standard nodes.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod core;
#[cfg(feature = "world")]
mod world;

pub use self::core::core;
#[cfg(feature = "world")]
pub use self::world::standard;
