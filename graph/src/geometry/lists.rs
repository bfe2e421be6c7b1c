//! Straight runs of steps, and the lists that they fold into.
//!
//! The document says only which steps are folded. The lists follow from the wires, so no edit can leave one that
//! misstates the order.

use super::{Diagram, PinKey};
use crate::{
    NodeId,
    document::{Graph, Node},
    signature::{Catalog, Kind},
};

/// Folded steps that follow one another. The first one's position is the list's.
#[derive(Clone, Debug, Default)]
pub struct List {
    /// Indices in [`Diagram::nodes`], in the order that they run.
    pub rows: Vec<usize>,
    /// Its width and height.
    pub size: [f32; 2],
}

impl Diagram {
    /// The first row of a node's list, or else the node itself.
    pub fn leader(&self, node: usize) -> usize {
        self.nodes[node].row.map_or(node, |(list, _)| self.lists[list].rows[0])
    }

    /// The size of a node's list, or else of the node itself.
    pub fn extent(&self, node: usize) -> [f32; 2] {
        self.nodes[node].row.map_or(self.nodes[node].size, |(list, _)| self.lists[list].size)
    }

    /// The longest straight runs among some nodes, each in order. A ring is cut before its first node by id.
    pub fn runs(&self, is_member: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut is_left: Vec<_> = (0..self.nodes.len()).map(|at| self.nodes[at].is_straight && is_member(at)).collect();
        let mut members: Vec<_> = (0..self.nodes.len()).filter(|node| is_left[*node]).collect();
        let mut follows = vec![false; self.nodes.len()];
        members.iter().filter_map(|node| self.nodes[*node].next).for_each(|next| follows[next] = true);
        members.sort_by_key(|node| follows[*node]);
        let run_from = |first| {
            let onwards = std::iter::successors(Some(first), |node: &usize| self.nodes[*node].next);
            onwards.take_while(|node| std::mem::take(&mut is_left[*node])).collect::<Vec<_>>()
        };
        members.into_iter().map(run_from).filter(|run| !run.is_empty()).collect()
    }

    /// Puts each list's rows below its first.
    pub fn stack_lists(&mut self) {
        for list in &mut self.lists {
            let [x, y] = self.nodes[list.rows[0]].position;
            list.size = [0.0; 2];
            for row in &list.rows {
                let row = &mut self.nodes[*row];
                row.position = [x, y + list.size[1]];
                list.size = [row.size[0], list.size[1] + row.size[1]];
            }
        }
    }
}

/// Finds the straight steps, and makes lists of the folded ones.
pub(super) fn find(diagram: &mut Diagram, nodes: &[(&NodeId, &Node)], graph: &Graph, catalog: &Catalog) {
    for (shown, (_, node)) in diagram.nodes.iter_mut().zip(nodes) {
        let outputs = || shown.pins.iter().filter(|pin| matches!(pin.key, PinKey::FlowOut(_)));
        let mut targets = outputs().map(|pin| node.then.get(pin.key.name()).map_or(&[][..], Vec::as_slice));
        // A walk ends `arrived` or `blocked`, and is straight if both lead to the same place. A cutscene takes both.
        let takes_one = || shown.node_type.is_some_and(|id| !matches!(catalog[id].kind, Kind::Control(_)));
        shown.is_straight = shown.pins.iter().filter(|pin| matches!(pin.key, PinKey::FlowIn(_))).count() == 1
            && !shown.pins.iter().any(|pin| pin.stranded && pin.key.is_flow())
            && targets.next().is_some_and(|first| targets.all(|other| other == first))
            && (outputs().count() == 1 || takes_one());
    }

    let (mut leads_to, mut reached_from) =
        (vec![Only::None; diagram.nodes.len()], vec![Only::None; diagram.nodes.len()]);
    for wire in diagram.wires.iter().filter(|wire| diagram[wire.holder].key.is_flow()) {
        leads_to[wire.holder.node].add(wire.other.map(|other| other.node).filter(|_| wire.order == 0));
        wire.other.into_iter().for_each(|other| reached_from[other.node].add(Some(wire.holder.node)));
    }
    for (node, leads_to) in leads_to.into_iter().enumerate() {
        if let Only::One(next) = leads_to
            && next != node
            && reached_from[next] == Only::One(node)
            && diagram.nodes[node].is_straight
            && diagram.nodes[next].is_straight
        {
            diagram.nodes[node].next = Some(next);
        }
    }

    for rows in diagram.runs(|node| graph.folded.contains(&diagram.nodes[node].id)) {
        for (row, node) in rows.iter().enumerate() {
            diagram.nodes[*node].row = Some((diagram.lists.len(), row));
        }
        diagram.lists.push(List { rows, ..List::default() });
    }
}

/// The one node at the other end of some wires, if there is just one.
#[derive(Clone, Copy, PartialEq)]
enum Only {
    None,
    One(usize),
    Several,
}

impl Only {
    fn add(&mut self, node: Option<usize>) {
        *self = match node {
            Some(node) if *self == Self::None || *self == Self::One(node) => Self::One(node),
            _ => Self::Several,
        };
    }
}
