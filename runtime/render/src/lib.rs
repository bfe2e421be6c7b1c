//! Wirework's software framebuffer.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
