//! Wirework's compiler and virtual machine.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
