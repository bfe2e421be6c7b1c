//! A graph's instances: one row each, together in memory and in order of creation.

use wirework_graph::model::{GraphId, Schema};

use super::{ClockId, FlowId};
use crate::{
    Object, Value,
    program::Variables,
    value::{Cells, Field, Layout},
};

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub stride: Layout,
    pub words: Vec<u64>,
    pub heap: Vec<Value>,
    pub instances: Vec<Instance>,
    /// Whether each row's tick handlers run: it has started, is alive, and its clock runs.
    pub ticking: Vec<bool>,
    /// How many rows belong to objects that are gone.
    pub freed: usize,
    /// Whether any instance has had a tick handler switched off, which a batch cannot skip.
    pub has_switched_off: bool,
}

/// An instance's row. Rows move only at the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct InstanceId {
    pub graph: GraphId,
    pub row: u32,
}

#[derive(Clone)]
pub(crate) struct Instance {
    pub object: Object,
    /// Its own stream.
    pub random: crate::Random,
    /// The first of its flows' outermost frames.
    pub flows: FlowId,
    /// Its position among its object's parts.
    pub part: u16,
    /// How many parts before it its owner is, if it is a placed graph, or else 0.
    pub offset: u16,
    pub clock: ClockId,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Its start handlers have not finished.
    New,
    Started,
    Despawned,
    Freed,
}

impl InstanceId {
    /// Of no graph.
    pub const NONE: Self = Self { graph: GraphId::new(u32::MAX as usize), row: 0 };
}

impl Table {
    pub fn new(stride: Layout) -> Self {
        Self { stride, ..Self::default() }
    }

    pub fn push(&mut self, variables: &Variables, instance: Instance) -> u32 {
        self.words.extend_from_slice(&variables.words);
        self.heap.extend_from_slice(&variables.heap);
        self.instances.push(instance);
        self.ticking.push(false);
        self.instances.len() as u32 - 1
    }

    #[inline]
    pub fn row_mut(&mut self, row: u32) -> Cells<'_> {
        let (Layout { words, heap }, row) = (self.stride, row as usize);
        Cells { words: &mut self.words[row * words..][..words], heap: &mut self.heap[row * heap..][..heap] }
    }

    #[inline]
    pub fn word(&self, row: u32, cell: u32) -> u64 {
        self.words[row as usize * self.stride.words + cell as usize]
    }

    pub fn read(&self, schema: &Schema, row: u32, field: Field) -> Value {
        field.read(
            schema,
            &self.words[row as usize * self.stride.words..],
            &self.heap[row as usize * self.stride.heap..],
        )
    }

    /// Closes the gaps that freed rows have left, and gives the first row that has moved.
    pub fn compact(&mut self) -> usize {
        let first =
            self.instances.iter().position(|instance| instance.stage == Stage::Freed).unwrap_or(self.instances.len());
        let (Layout { words, heap }, mut kept) = (self.stride, first);
        for row in first..self.instances.len() {
            if self.instances[row].stage != Stage::Freed {
                self.words.copy_within(row * words..(row + 1) * words, kept * words);
                (0..heap).for_each(|cell| self.heap.swap(row * heap + cell, kept * heap + cell));
                self.instances.swap(row, kept);
                self.ticking.swap(row, kept);
                kept += 1;
            }
        }
        self.words.truncate(kept * words);
        self.heap.truncate(kept * heap);
        self.instances.truncate(kept);
        self.ticking.truncate(kept);
        self.freed = 0;
        first
    }
}

impl Instance {
    /// The part that it is placed in.
    #[inline]
    pub fn owner(&self) -> Option<u16> {
        (self.offset > 0).then(|| self.part - self.offset)
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.stage <= Stage::Started
    }
}
