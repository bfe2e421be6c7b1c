//! Which nodes a flow must have passed to be where it is.

use petgraph::{
    graph::NodeIndex as Index,
    visit::{DfsPostOrder, Walker},
};

use crate::model::{Body, NodeIndex, Op, Paths, Vertex};

pub(super) struct Dominance {
    paths: Paths,
    /// For each vertex that a flow can reach.
    facts: Vec<Option<Facts>>,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    postorder: usize,
    /// The vertices that this one dominates are numbered `start..start + size`.
    start: usize,
    size: usize,
    /// The innermost sequence step that cannot end without passing this vertex.
    step: Option<(NodeIndex, usize)>,
}

impl Dominance {
    /// `chooses` says whether a node that is a Rust function can leave its output untaken.
    pub fn new(body: &Body, entries: &[NodeIndex], chooses: impl Fn(NodeIndex) -> bool) -> Self {
        let mut paths = Paths::new(body, true);
        for (index, node) in body.iter() {
            for handler in &node.handlers {
                paths.join(Vertex::Root, handler.output.map_or(Vertex::In(index), |output| Vertex::Out(index, output)));
            }
        }
        entries.iter().for_each(|entry| paths.join(Vertex::Root, Vertex::Out(*entry, 0)));

        let (graph, root) = (&paths.graph, paths.index(Vertex::Root));
        let order: Vec<_> = DfsPostOrder::new(graph, root).iter(graph).collect();
        let dominators = immediate_dominators(&paths, &order);
        let mut facts = vec![Facts::default(); graph.node_count()];
        for (postorder, vertex) in order.iter().enumerate() {
            let own = &mut facts[vertex.index()];
            (own.postorder, own.size) = (postorder, own.size + 1);
            if let Some(parent) = dominators[postorder] {
                facts[parent.index()].size += facts[vertex.index()].size;
            }
        }
        let mut next_start = vec![1; facts.len()];
        for (&vertex, parent) in order.iter().zip(dominators).rev() {
            let Some(parent) = parent else { continue };
            let start = next_start[parent.index()];
            next_start[parent.index()] += facts[vertex.index()].size;
            next_start[vertex.index()] = start + 1;
            let always = match graph[vertex] {
                Vertex::Out(node, output) => match body[node].op {
                    Op::Branch(_) | Op::Switch { .. } => false,
                    Op::Loop(_) | Op::Scope(_) | Op::Detach => output + 1 == body[node].then.len(),
                    _ => !chooses(node),
                },
                _ => graph.neighbors_directed(vertex, petgraph::Incoming).any(|before| before == parent),
            };
            facts[vertex.index()].start = start;
            facts[vertex.index()].step = match graph[vertex] {
                Vertex::Out(node, output) if matches!(body[node].op, Op::Sequence) => Some((node, output)),
                _ => facts[parent.index()].step.filter(|_| always),
            };
        }
        Self { facts: facts.into_iter().map(|facts| (facts.size > 0).then_some(facts)).collect(), paths }
    }

    pub fn reaches(&self, vertex: Vertex) -> bool {
        self.facts(vertex).is_some()
    }

    /// Whether every path to `later` passes `earlier`.
    pub fn dominates(&self, earlier: Vertex, later: Vertex) -> bool {
        self.facts(earlier).zip(self.facts(later)).is_some_and(|(a, b)| (a.start..a.start + a.size).contains(&b.start))
    }

    /// Every ring has at least one wire for which this is true.
    pub fn closes_ring(&self, from: Vertex, to: Vertex) -> bool {
        self.facts(from).zip(self.facts(to)).is_some_and(|(from, to)| to.postorder >= from.postorder)
    }

    /// Whether a flow at `reader` has always produced this data output.
    pub fn has_passed(&self, body: &Body, source: NodeIndex, output: usize, reader: Vertex) -> bool {
        let node = &body[source];
        let handler =
            node.handlers.iter().find(|handler| handler.params.contains(&output) || handler.sender == Some(output));
        let produced = match (handler.and_then(|handler| handler.output), &node.op) {
            (Some(flow), _) => Vertex::Out(source, flow),
            (_, Op::None | Op::Scope(_)) => Vertex::Out(source, node.then.len().saturating_sub(1)),
            _ => Vertex::In(source),
        };
        if node.then.is_empty() || self.dominates(produced, reader) {
            return !node.then.is_empty();
        }
        let mut at = produced;
        while let Some((sequence, step)) = self.facts(at).and_then(|facts| facts.step) {
            if step + 1 < body[sequence].then.len() && self.dominates(Vertex::Out(sequence, step + 1), reader) {
                return true;
            }
            at = Vertex::In(sequence);
        }
        false
    }

    fn facts(&self, vertex: Vertex) -> Option<Facts> {
        self.facts[self.paths.index(vertex).index()]
    }
}

/// The nearest dominator of each vertex of a postorder, by Cooper, Harvey and Kennedy's method. The root has none.
///
/// `petgraph` has the same, but its hash maps made it a sixth of all checking.
fn immediate_dominators(paths: &Paths, order: &[Index]) -> Vec<Option<Index>> {
    const UNKNOWN: usize = usize::MAX;
    let (root, mut positions) = (order.len() - 1, vec![UNKNOWN; paths.graph.node_count()]);
    order.iter().enumerate().for_each(|(position, vertex)| positions[vertex.index()] = position);
    let mut nearest = vec![UNKNOWN; order.len()];
    nearest[root] = root;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for at in (0..root).rev() {
            let shared = |mut a: usize, mut b: usize| {
                while a != b {
                    (a, b) = (nearest[a.min(b)], a.max(b));
                }
                a
            };
            let before = paths.graph.neighbors_directed(order[at], petgraph::Incoming);
            let before = before.map(|vertex| positions[vertex.index()]);
            let found = before.filter(|at| nearest.get(*at).is_some_and(|known| *known != UNKNOWN)).reduce(shared);
            let found = found.unwrap_or(root);
            has_changed |= std::mem::replace(&mut nearest[at], found) != found;
        }
    }
    nearest[..root].iter().map(|position| Some(order[*position])).chain([None]).collect()
}
