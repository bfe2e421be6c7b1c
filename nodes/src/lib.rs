//! Wirework's standard nodes.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod core;

pub use self::core::core;
