//! Wirework's tile world: plain data and rules.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

pub mod map;
