//! A flow-graph visual scripting engine for 2D tile games.
