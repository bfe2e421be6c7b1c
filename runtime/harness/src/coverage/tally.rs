//! Counts what the VM's probes see.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use wirework_graph::Name;
use wirework_graph::model::{GraphId, StateId};
use wirework_vm::{Location, TraceEntry, Traced};

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(super) ran: FxHashMap<Location, u64>,
    /// How often each node has given an output, which is all that is seen of a pure one.
    pub(super) gave: FxHashMap<Location, u64>,
    pub(super) took: FxHashMap<(Location, Name), u64>,
    /// By innermost state.
    pub(super) entered: FxHashMap<(GraphId, StateId), u64>,
}

impl Tally {
    pub fn note(&mut self, entry: &TraceEntry) {
        let count = match &entry.what {
            Traced::Ran => self.ran.entry(entry.at.clone()).or_default(),
            Traced::Gave(..) => self.gave.entry(entry.at.clone()).or_default(),
            Traced::Took(output) => self.took.entry((entry.at.clone(), output.clone())).or_default(),
            _ => return,
        };
        *count += 1;
    }

    pub fn note_states(&mut self, entered: impl Iterator<Item = ((GraphId, StateId), u64)>) {
        add(&mut self.entered, entered);
    }

    pub fn add(&mut self, other: Self) {
        add(&mut self.ran, other.ran);
        add(&mut self.gave, other.gave);
        add(&mut self.took, other.took);
        add(&mut self.entered, other.entered);
    }
}

fn add<K: Eq + Hash>(counts: &mut FxHashMap<K, u64>, more: impl IntoIterator<Item = (K, u64)>) {
    more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
}
