//! Which nodes, wires, branches and states a project's tests have reached.
//!
//! A [`Runner`](crate::Runner) whose settings ask for it gives a [`Coverage`], which can be shown as a table, as LCOV
//! or as a page of HTML.

mod count;
mod html;
mod lcov;
mod summary;
mod tally;

use std::collections::BTreeMap;
use std::fmt;

use wirework_graph::{Name, NodeId, Source, Target};

pub(crate) use self::tally::Tally;

/// How often each part of each graph has been reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// By file.
    pub graphs: BTreeMap<Name, Hits>,
}

/// How often each part of one graph has been reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hits {
    /// A step has run, and a pure node has given a value.
    pub nodes: BTreeMap<NodeId, u64>,
    /// A flow has gone along a wire. Its target is as the file has it.
    pub flow_wires: BTreeMap<(Source, Target), u64>,
    /// Both ends of a data wire have been reached, the rarer one this often.
    pub data_wires: BTreeMap<(Source, Target), u64>,
    /// A node that chooses among its outputs has taken this one.
    pub branches: BTreeMap<Source, u64>,
    /// An instance has come to be in a state, or in one that is nested in it.
    pub states: BTreeMap<Name, u64>,
}

/// One of the things that are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is described by the fields of `Hits`")]
pub enum Measure {
    Nodes,
    Wires,
    Branches,
    States,
}

/// How many of some things have been reached. It shows as a percentage, rounded down so that only all is 100%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// Those that have been.
    pub covered: usize,
    /// All of them.
    pub total: usize,
}

impl Coverage {
    /// The share of the whole project.
    pub fn share(&self, measure: Measure) -> Share {
        Share::of(self.graphs.values().flat_map(|hits| hits.counts(measure)))
    }
}

impl Hits {
    /// The share of this graph.
    pub fn share(&self, measure: Measure) -> Share {
        Share::of(self.counts(measure))
    }

    /// Whether all of it has been reached.
    pub fn is_complete(&self) -> bool {
        Measure::ALL.into_iter().all(|measure| self.share(measure).is_complete())
    }

    /// The nodes that have not been reached.
    pub fn missed_nodes(&self) -> impl Iterator<Item = &NodeId> {
        self.nodes.iter().filter(|(_, hits)| **hits == 0).map(|(id, _)| id)
    }

    /// The branches that a node has never taken, although it has been reached.
    pub fn missed_branches<'a>(&'a self, node: &'a NodeId) -> impl Iterator<Item = &'a Name> {
        let own = self.branches_of(node).filter(|_| self.nodes.get(node).is_some_and(|hits| *hits > 0));
        own.filter(|(_, hits)| *hits == 0).map(|(output, _)| output)
    }

    /// The nodes, states and branches that are missed, in words.
    fn missed(&self) -> impl Iterator<Item = String> {
        let states = self.states.iter().filter(|(_, hits)| **hits == 0).map(|(state, _)| format!("state {state}"));
        let branches = self.nodes.keys().flat_map(|id| self.missed_branches(id).map(move |pin| format!("{id}.{pin}")));
        self.missed_nodes().map(ToString::to_string).chain(states).chain(branches)
    }

    fn branches_of<'a>(&'a self, node: &'a NodeId) -> impl Iterator<Item = (&'a Name, u64)> {
        let from_here = self.branches.range(Source { node: node.clone(), pin: Name::default() }..);
        from_here.take_while(move |(branch, _)| branch.node == *node).map(|(branch, hits)| (&branch.pin, *hits))
    }

    fn counts(&self, measure: Measure) -> Vec<u64> {
        match measure {
            Measure::Nodes => self.nodes.values().copied().collect(),
            Measure::Wires => self.flow_wires.values().chain(self.data_wires.values()).copied().collect(),
            Measure::Branches => self.branches.values().copied().collect(),
            Measure::States => self.states.values().copied().collect(),
        }
    }
}

impl Measure {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Nodes, Self::Wires, Self::Branches, Self::States];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodes => "nodes",
            Self::Wires => "wires",
            Self::Branches => "branches",
            Self::States => "states",
        }
    }
}

impl Share {
    /// From 0 to 100. All of nothing is 100.
    pub fn percent(self) -> f64 {
        if self.total == 0 { 100.0 } else { 100.0 * self.covered as f64 / self.total as f64 }
    }

    /// Whether nothing is left.
    pub fn is_complete(self) -> bool {
        self.covered == self.total
    }

    fn of(counts: impl IntoIterator<Item = u64>) -> Self {
        let add =
            |so_far: Self, hits| Self { covered: so_far.covered + usize::from(hits > 0), total: so_far.total + 1 };
        counts.into_iter().fold(Self::default(), add)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (1000 * self.covered).checked_div(self.total) {
            None => f.pad("-"),
            Some(1000) => f.pad("100%"),
            Some(thousandths) => f.pad(&format!("{}.{}%", thousandths / 10, thousandths % 10)),
        }
    }
}
