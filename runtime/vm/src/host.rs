//! What passes between the VM and the program that it is embedded in.

use std::fmt;

use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name, NodeId,
    model::{LevelId, PlacementId, PortId, PrefabId},
};

use crate::{Object, Text, Value, Vec2};

/// The world that graphs act on. The VM borrows it for each call, and hands it to nodes.
///
/// It hears of each change before the next node's function runs, and before the VM's call returns.
pub trait Host {
    /// An object now exists.
    fn created(&mut self, _creation: &Creation) {}
    /// An object takes no more part in the game, though it can be read until the tick ends.
    fn despawned(&mut self, _object: Object) {}
    /// An object is gone, and another may get its [`slot`](Object::slot).
    fn freed(&mut self, _object: Object) {}
    /// An object is now in another level.
    #[doc(hidden)]
    fn moved(&mut self, _object: Object, _level: LevelId) {}
    /// A placement's `present` condition has changed. While it is false, the object is hidden and intangible.
    fn presence(&mut self, _object: Object, _is_present: bool) {}
    /// The flow that waited for this ticket has been cancelled, so what it held must be released.
    fn cancelled(&mut self, _ticket: Ticket) {}
}

/// No world at all.
impl Host for () {}

/// A new object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Creation<'a> {
    /// Its handle.
    pub object: Object,
    /// Its placement's id, or else the name of its prefab or graph.
    pub name: &'a str,
    /// What it is made from, unless it only carries a graph.
    #[doc(hidden)]
    pub prefab: Option<PrefabId>,
    /// Its placement, if it was not spawned.
    #[doc(hidden)]
    pub placement: Option<PlacementId>,
    /// Its level, unless it belongs to the whole game.
    #[doc(hidden)]
    pub level: Option<LevelId>,
    /// Where it is.
    pub position: Vec2,
}

/// Stands for a flow that waits for its host. It stays valid across a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket(pub(crate) u64);

/// Something that has left the VM.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Output {
    /// A line from `debug.log`.
    #[non_exhaustive]
    Log {
        /// When.
        tick: u64,
        /// The line.
        text: Text,
    },
    /// A flow has faulted. The game goes on.
    Fault(Box<Fault>),
    /// A graph has emitted, while [`Machine::report_emits`](crate::Machine::report_emits) is on.
    #[non_exhaustive]
    Emitted {
        /// When.
        tick: u64,
        /// The object that the graph is on.
        object: Object,
        /// The output port.
        port: Name,
        #[doc(hidden)]
        id: PortId,
        /// Its parameters, in the order declared.
        args: Vec<Value>,
    },
    /// An event has come to an object, while [`Machine::report_deliveries`](crate::Machine::report_deliveries) is on.
    #[doc(hidden)]
    Received {
        /// When.
        tick: u64,
        /// The object.
        object: Object,
        /// The input port or project event.
        port: PortId,
        /// Its parameters, in the order declared.
        args: Vec<Value>,
    },
}

/// Why and where a flow was cancelled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Fault {
    /// When.
    pub tick: u64,
    /// What went wrong.
    pub cause: String,
    /// The node at which it did.
    pub at: Location,
    /// The calls that led there, innermost first, and last the event node.
    pub trail: Vec<Location>,
    /// The object that the flow ran on.
    pub object: Object,
    /// That object's name.
    pub object_name: String,
}

/// A node of a graph.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The graph's file.
    pub file: Name,
    /// The node.
    pub node: NodeId,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: node `{}`", self.file, self.node)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 12;
        let Self { tick, cause, at, object, object_name, trail } = self;
        write!(f, "fault on tick {tick}: {at}, on `{object_name}` {object}: {cause}")?;
        for (index, location) in trail.iter().enumerate() {
            match trail.len() - index {
                1 => write!(f, "\n  started by {location}")?,
                _ if index < SHOWN => write!(f, "\n  called from {location}")?,
                left if index == SHOWN => write!(f, "\n  and {} more calls", left - 1)?,
                _ => {}
            }
        }
        Ok(())
    }
}
