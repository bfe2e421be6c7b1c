//! What each node costs.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use rustc_hash::FxHashMap;
use wirework_vm::{Location, TraceEntry, Traced};

/// The time that nodes have taken, over some ticks. It includes that of their probes.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// How many ticks it covers.
    pub ticks: u64,
    costs: FxHashMap<Location, Cost>,
}

/// What one node has cost, on all objects together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Its own time, without that of the pure nodes that it reads or the functions that it calls.
    pub time: Duration,
    /// How often a flow has come to it.
    pub runs: u64,
}

/// Nanoseconds since it was first read.
pub(super) fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

impl Profile {
    /// Each node that has cost anything, in no useful order.
    pub fn costs(&self) -> impl Iterator<Item = (&Location, Cost)> {
        self.costs.iter().map(|(at, cost)| (at, *cost))
    }

    pub(super) fn note(&mut self, entry: &TraceEntry) {
        let taken = Duration::from_nanos(entry.spent);
        if !self.costs.contains_key(&entry.at) {
            self.costs.insert(entry.at.clone(), Cost::default());
        }
        let Some(cost) = self.costs.get_mut(&entry.at) else { return };
        // Every other entry follows some of its node's own work.
        if entry.what == Traced::Ran { cost.runs += 1 } else { cost.time += taken }
    }
}
