//! Wirework's node editor.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
