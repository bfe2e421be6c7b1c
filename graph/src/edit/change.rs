//! What every edit comes down to: new contents for one entry of a graph.

use std::mem;

use super::Direction;
use crate::{
    Name, NodeId,
    document::{Comment, Fields, Function, Graph, Node, Sorted, State, Variable},
};

/// An entry, and contents for it. Swapping it with the graph applies it, and swapping again undoes that, so no edit
/// needs an inverse of its own.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Node(NodeId, Option<Node>),
    Position(NodeId, Option<(i32, i32)>),
    Note(String),
    Variable(Name, Option<Variable>),
    Port(Direction, Name, Option<Fields>),
    Function(Name, Option<Function>),
    State(Name, Option<State>),
    StatePosition(Name, Option<(i32, i32)>),
    Comment(Name, Option<Comment>),
    Reroute(Name, Option<Vec<(i32, i32)>>),
    Folded(NodeId, bool),
}

/// Which entry a change is to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(mem::Discriminant<Change>, Option<Direction>, Name);

impl Change {
    pub fn swap(&mut self, graph: &mut Graph) {
        match self {
            Self::Node(id, node) => swap_entry(&mut graph.nodes, id, node),
            Self::Position(id, position) => swap_entry(&mut graph.layout, id, position),
            Self::Note(note) => mem::swap(&mut graph.note, note),
            Self::Variable(name, variable) => swap_entry(&mut graph.variables, name, variable),
            Self::Port(Direction::Input, name, params) => swap_entry(&mut graph.inputs, name, params),
            Self::Port(Direction::Output, name, params) => swap_entry(&mut graph.outputs, name, params),
            Self::Function(name, function) => swap_entry(&mut graph.functions, name, function),
            Self::State(name, state) => swap_entry(&mut graph.states, name, state),
            Self::StatePosition(name, position) => swap_entry(&mut graph.state_layout, name, position),
            Self::Comment(id, comment) => swap_entry(&mut graph.comments, id, comment),
            Self::Reroute(wire, points) => swap_entry(&mut graph.reroutes, wire, points),
            Self::Folded(id, is_folded) => {
                *is_folded = if *is_folded { !graph.folded.insert(id.clone()) } else { graph.folded.remove(id) };
            }
        }
    }

    /// The changes that remove what only decorates something that this one removes.
    pub fn orphans(&self, graph: &Graph) -> Vec<Self> {
        match self {
            Self::Node(id, node) => {
                let before = graph.nodes.get(id).filter(|_| !graph.reroutes.is_empty());
                let rerouted = before.into_iter().flat_map(|before| before.wire_names(id));
                let stays = |wire: &Name| node.iter().flat_map(|node| node.wire_names(id)).any(|kept| kept == *wire);
                let lost = rerouted.filter(|wire| graph.reroutes.contains_key(wire) && !stays(wire));
                let unfolded = node.is_none().then(|| Self::Folded(id.clone(), false));
                lost.map(|wire| Self::Reroute(wire, None)).chain(unfolded).collect()
            }
            Self::State(name, None) => vec![Self::StatePosition(name.clone(), None)],
            _ => Vec::new(),
        }
    }

    /// Whether the graph's entry already has these contents.
    pub fn is_in(&self, graph: &Graph) -> bool {
        match self {
            Self::Node(id, node) => graph.nodes.get(id) == node.as_ref(),
            Self::Position(id, position) => graph.layout.get(id) == position.as_ref(),
            Self::Note(note) => graph.note == *note,
            Self::Variable(name, variable) => graph.variables.get(name) == variable.as_ref(),
            Self::Port(Direction::Input, name, params) => graph.inputs.get(name) == params.as_ref(),
            Self::Port(Direction::Output, name, params) => graph.outputs.get(name) == params.as_ref(),
            Self::Function(name, function) => graph.functions.get(name) == function.as_ref(),
            Self::State(name, state) => graph.states.get(name) == state.as_ref(),
            Self::StatePosition(name, position) => graph.state_layout.get(name) == position.as_ref(),
            Self::Comment(id, comment) => graph.comments.get(id) == comment.as_ref(),
            Self::Reroute(wire, points) => graph.reroutes.get(wire) == points.as_ref(),
            Self::Folded(id, is_folded) => graph.folded.contains(id) == *is_folded,
        }
    }

    pub fn key(&self) -> Key {
        let (direction, name) = match self {
            Self::Node(id, _) | Self::Position(id, _) | Self::Folded(id, _) => (None, id.as_str().into()),
            Self::Note(_) => (None, Name::default()),
            Self::Port(direction, name, _) => (Some(*direction), name.clone()),
            Self::Variable(name, _)
            | Self::Function(name, _)
            | Self::State(name, _)
            | Self::StatePosition(name, _)
            | Self::Comment(name, _)
            | Self::Reroute(name, _) => (None, name.clone()),
        };
        Key(mem::discriminant(self), direction, name)
    }
}

pub(super) fn swap_entry<K: Ord + Clone, V>(map: &mut Sorted<K, V>, key: &K, contents: &mut Option<V>) {
    *contents = match contents.take() {
        Some(value) => map.insert(key.clone(), value),
        None => map.remove(key),
    };
}
