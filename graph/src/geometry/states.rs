//! A state machine as states and transitions. Each page shows the states that are directly inside it.
//!
//! Transitions are not stored: each is a `state.go` node, and is named after the event whose flow reaches it.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::GRID;
use crate::{
    Name, NodeId,
    document::{Graph, Input, Node},
    signature::Catalog,
};

/// The width and height of a state's box.
pub const STATE_SIZE: [f32; 2] = [10.0 * GRID, 4.0 * GRID];

/// The states of one page, ready to draw.
#[derive(Clone, Debug, Default)]
pub struct StateDiagram {
    /// In order of name.
    pub states: Vec<StateBox>,
    /// At most one for each pair of ends.
    pub transitions: Vec<Transition>,
}

/// A state's box.
#[derive(Clone, Debug)]
pub struct StateBox {
    /// The state.
    pub name: Name,
    /// Its top left corner.
    pub position: [f32; 2],
    /// Whether it is entered first.
    pub is_initial: bool,
    /// How many nodes are in it.
    pub nodes: usize,
    /// How many states are directly inside it.
    pub children: usize,
}

/// The ways from one state to another.
#[derive(Clone, Debug)]
pub struct Transition {
    /// An index in [`StateDiagram::states`], unless it starts outside them all.
    pub from: Option<usize>,
    /// An index in [`StateDiagram::states`], unless it leads outside them all.
    pub to: Option<usize>,
    /// Each `state.go` node, with what sets it off.
    pub causes: Vec<(NodeId, String)>,
}

impl StateBox {
    /// What it holds, in words.
    pub fn summary(&self) -> String {
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let children = (self.children > 0).then(|| format!(", {}", count(self.children, "state")));
        count(self.nodes, "node") + &children.unwrap_or_default()
    }
}

impl StateDiagram {
    /// The states that are directly inside a state, or with no `page` those that are in none.
    ///
    /// Those with no position in the document are laid out above the origin, where automatic layout puts no nodes.
    pub fn new(graph: &Graph, page: Option<&Name>, catalog: &Catalog) -> Self {
        let inside = graph.states.iter().filter(|(_, state)| state.parent.as_ref() == page);
        let boxed = |(name, state): (&Name, &crate::document::State)| StateBox {
            name: name.clone(),
            position: [0.0; 2],
            is_initial: state.initial,
            nodes: 0,
            children: 0,
        };
        let mut machine = Self { states: inside.map(boxed).collect(), transitions: Vec::new() };
        if machine.states.is_empty() {
            return machine;
        }
        for node in graph.nodes.values() {
            machine.find(node.page.as_ref()).into_iter().for_each(|state| machine.states[state].nodes += 1);
        }
        for child in graph.states.values() {
            machine.find(child.parent.as_ref()).into_iter().for_each(|state| machine.states[state].children += 1);
        }
        machine.find_transitions(graph, catalog);
        machine.place(graph);
        machine
    }

    fn find(&self, name: Option<&Name>) -> Option<usize> {
        self.states.binary_search_by(|state| Some(&state.name).cmp(&name)).ok()
    }

    /// The box of a state, or of the one that it is nested in. The search is bounded, as parents may form a ring.
    fn around(&self, graph: &Graph, name: Option<&Name>) -> Option<usize> {
        let parents = std::iter::successors(name, |name| graph.states.get(*name)?.parent.as_ref());
        parents.take(graph.states.len()).find_map(|name| self.find(Some(name)))
    }

    fn find_transitions(&mut self, graph: &Graph, catalog: &Catalog) {
        let mut before = FxHashMap::default();
        for (id, node) in graph.nodes.iter() {
            node.then.values().flatten().for_each(|target| _ = before.entry(&target.node).or_insert(id));
        }
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for (id, node) in graph.nodes.iter().filter(|(_, node)| node.is == *"state.go") {
            let Some(Input::Name(target)) = node.with.get("state") else { continue };
            let (from, to) = (self.around(graph, node.page.as_ref()), self.around(graph, Some(target)));
            if from == to && self.find(Some(target)).is_none() {
                continue;
            }
            let mut seen = FxHashSet::default();
            let earlier = std::iter::successors(Some(id), |id| before.get(id).copied());
            let start = earlier.take_while(|id| seen.insert(*id)).last().and_then(|id| graph.nodes.get(id));
            let cause = cause(start.unwrap_or(node), catalog);
            let cause = if to.is_some() { cause } else { format!("{cause}: to {target}") };
            found.entry((from, to)).or_default().push((id.clone(), cause));
        }
        self.transitions = found.into_iter().map(|((from, to), causes)| Transition { from, to, causes }).collect();
    }

    /// Goes round a ring in the order that the states are reached, so that most transitions join neighbours.
    fn place(&mut self, graph: &Graph) {
        let count = self.states.len();
        let mut starts: Vec<_> = (0..count).collect();
        starts.sort_by_key(|state| !self.states[*state].is_initial);
        let (mut order, mut seen, mut queue) = (Vec::new(), vec![false; count], VecDeque::from(starts));
        while let Some(state) = queue.pop_front() {
            if !std::mem::replace(&mut seen[state], true) {
                order.push(state);
                let onwards = self.transitions.iter().filter(|transition| transition.from == Some(state));
                onwards.filter_map(|transition| transition.to).rev().for_each(|next| queue.push_front(next));
            }
        }
        let across = if count <= 2 { count } else { count.div_ceil(2) };
        let (step, rise) = (STATE_SIZE[0] + 14.0 * GRID, STATE_SIZE[1] + 8.0 * GRID);
        for (place, state) in order.into_iter().enumerate() {
            // Clockwise: along the upper row, and back along the lower.
            let (column, is_upper) = if place < across { (place, count > 2) } else { (2 * across - 1 - place, false) };
            let automatic = [column as f32 * step, if is_upper { -2.0 * rise } else { -rise }];
            let state = &mut self.states[state];
            state.position = graph.state_layout.get(&state.name).map_or(automatic, |&(x, y)| [x as f32, y as f32]);
        }
    }
}

/// What a transition is called, after the node that starts its flow.
fn cause(start: &Node, catalog: &Catalog) -> String {
    let Some(signature) = catalog.get(&start.is) else { return start.is.to_string() };
    let first = signature.inputs.first().filter(|pin| pin.name != *"busy" && pin.name != *"order");
    match first.and_then(|pin| start.with.get(&pin.name).or(pin.default.as_ref())) {
        Some(Input::Name(name)) if signature.category() == "event" => name.to_string(),
        Some(Input::Name(name)) => format!("{} {name}", signature.title()),
        Some(Input::Expr(text)) if start.is == *"event.when_true" => text.clone(),
        Some(Input::Expr(text)) => format!("{} {text}", signature.title()),
        Some(Input::Float(number)) => format!("{} {number}", signature.title()),
        Some(Input::Int(number)) => format!("{} {number}", signature.title()),
        _ => signature.title(),
    }
}
