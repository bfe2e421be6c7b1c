//! Wirework's documents, types, expressions, checks and edits.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod check;
mod diagnostic;
pub mod diff;
pub mod document;
mod documents;
pub mod edit;
pub mod expr;
pub mod geometry;
mod id;
mod lint;
pub mod merge;
pub mod model;
mod name;
pub mod paths;
pub mod picture;
pub mod refactor;
pub mod signature;
#[cfg(test)]
mod strategies;
pub mod text;
mod types;

pub use check::{MAX_NODES, PortPins, check, check_expression, literal, migrate, port_pins, recheck};
pub use diagnostic::{Code, Diagnostic, Place, Position, Severity, nearest};
pub use documents::Documents;
pub use id::Id;
pub use lint::lint;
pub use name::{Name, NodeId, Source, Target};
pub use types::Type;
