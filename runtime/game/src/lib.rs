//! Runs a Wirework project as a game.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
