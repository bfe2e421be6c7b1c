//! Runs a Wirework project's tests with no window.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
