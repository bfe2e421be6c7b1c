//! Wirework's documents, types, expressions, checks and edits.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod diagnostic;
pub mod document;
pub mod edit;
mod name;
#[cfg(test)]
mod strategies;
pub mod text;
mod types;

pub use diagnostic::{Code, Diagnostic, Place, Position, Severity, nearest};
pub use name::{Name, NodeId, Source, Target};
pub use types::Type;
