//! A flow-graph visual scripting engine for 2D tile games.

#[cfg(feature = "game")]
pub mod cli;

pub use wirework_graph::{
    Code, Diagnostic, Documents, Name, NodeId, Place, Severity, Type, check, document, model::Checked,
    signature::Migration, text,
};
pub use wirework_nodes as nodes;
pub use wirework_vm::*;
