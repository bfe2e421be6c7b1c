//! A flow-graph visual scripting engine for 2D tile games.

#[cfg(feature = "game")]
pub mod cli;
