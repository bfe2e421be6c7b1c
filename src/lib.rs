//! A flow-graph visual scripting engine for 2D tile games.
//!
//! With default features off this is the graph engine alone. A [`Library`] holds node types, [`Scripts`] compiles graphs
//! against it, and a [`Vm`] runs them on a [`Host`] of your own.
//!
//! ```
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `native` (default) | Machine code for graphs that run often |
//! | `game` | Tile worlds, the modules `game` and `testing`, and the commands of `cli` that need no window |
//! | `window` | `wirework play` and `wirework export` |
//! | `editor` (default) | The editor |
//! | `gamepad` | Gamepads. On Linux it needs udev's headers. |
//!
//! What this documentation shows is the supported interface, and later releases keep it working. Hidden items and the
//! `wirework-*` crates may change in any release.

#[cfg(feature = "game")]
pub mod cli;
#[cfg(feature = "game")]
pub mod game;
mod scripts;
#[cfg(feature = "game")]
pub mod testing;

pub use scripts::{LoadError, Scripts};
pub use wirework_graph::{Diagnostic, Name, NodeId, Place, Position, Type};
pub use wirework_vm::{
    Backend, Color, Compiled, Context, Creation, Data, Failure, Fault, Halt, Host, Library, List, Location, Machine,
    Map, Names, Next, NodeType, Object, Outcome, Output, Param, Refusal, Save, SaveError, Snapshot, StateImage, Struct,
    T, Target, Text, Ticket, U, Value, Variant, Vec2, Via, Vm, Waiting, names, node, outputs, types,
};
#[cfg(feature = "game")]
pub use wirework_world::World;

/// The standard node types.
pub mod nodes {
    pub use wirework_nodes::core;
    #[cfg(feature = "game")]
    pub use wirework_nodes::standard;
}
