//! Wirework's compiler and virtual machine.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! Three things stay apart. Documents belong to `wirework-graph`. The `program` is compiled from them, immutable and
//! disposable. The `state` is plain data, and its symbolic `image` serves saves, hot reload and state hashes.

mod bytecode;
mod compile;
mod compiled;
mod fake;
mod host;
mod image;
mod inspect;
mod machine;
mod node;
mod opcodes;
mod program;
mod random;
mod run;
mod scenery;
mod state;
mod trace;
mod value;
mod vm;

pub use compiled::{Backend, Compiled, Options};
pub use host::{Creation, Fault, Host, Location, Output, Ticket};
pub use image::{Held, Holding, MAX_SAVE_BYTES, Save, SaveError, StateImage};
pub use inspect::{Awaited, Behaviour, Pending, Position, Waiter};
pub use machine::{Machine, Refusal};
pub use node::{
    Action, Alarm, Call, Context, Data, Failure, Function, Graph, HostEnum, HostStruct, Image, Library, Names, Next,
    NodeType, Numbered, Outcome, Param, PerItem, T, Target, U, Via, Waiting,
};
pub use random::Random;
pub use run::ease;
pub use scenery::{QuestStage, SCREEN_ENTERED, SCREEN_LEFT, Screen};
pub use trace::{Cause, Glimpse, Link, Moment, Role, TraceEntry, Traced, Variable};
pub use value::{Color, List, Map, Object, Struct, Text, Value, Variant, Vec2};
pub use vm::{Halt, Snapshot, Vm};
pub use wirework_graph::{
    Type,
    document::Input,
    signature::{HostTypes, Signature},
};

/// A hash map whose order depends only on what was done to it.
type Ordered<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
