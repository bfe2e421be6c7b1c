//! A flow-graph visual scripting engine for 2D tile games.

#[cfg(feature = "game")]
pub mod cli;
#[cfg(feature = "game")]
pub mod testing;

#[cfg(feature = "editor")]
pub use wirework_editor::Editor;
#[cfg(feature = "game")]
pub use wirework_game as game;
pub use wirework_graph::{
    Code, Diagnostic, Documents, Name, NodeId, Place, Severity, Type, check, document, model::Checked, picture,
    signature::Migration, text,
};
#[cfg(feature = "game")]
pub use wirework_harness as harness;
pub use wirework_nodes as nodes;
#[cfg(feature = "game")]
pub use wirework_render as render;
pub use wirework_vm::*;
#[cfg(feature = "game")]
pub use wirework_world::{self as world, World};
