//! The paths that flows can take, as a `petgraph` graph.

use petgraph::graph::{DiGraph, NodeIndex as Index};

use super::{Body, NodeIndex, Op};

/// A place on a flow's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vertex {
    /// Entering a node.
    In(NodeIndex),
    /// Leaving a node by a flow output.
    Out(NodeIndex, usize),
    /// Before any event.
    Root,
}

/// A graph's flow wires, apart from those into `break`, which end a path.
pub struct Paths {
    /// An edge for each wire, and from each node's input to its outputs.
    pub graph: DiGraph<Vertex, ()>,
    /// Each node's `In` vertex. Its `Out` vertices follow that.
    first: Vec<usize>,
}

impl Paths {
    /// The paths as they are drawn.
    pub fn plain(body: &Body) -> Self {
        Self::new(body, false)
    }

    /// With `chained`, each step of a sequence follows the one before it.
    pub(crate) fn new(body: &Body, chained: bool) -> Self {
        let usual = 3 * body.nodes.len();
        let mut paths =
            Self { graph: DiGraph::with_capacity(usual, usual), first: Vec::with_capacity(body.nodes.len()) };
        paths.graph.add_node(Vertex::Root);
        for (index, node) in body.iter() {
            paths.first.push(paths.graph.add_node(Vertex::In(index)).index());
            for output in 0..node.then.len() {
                paths.graph.add_node(Vertex::Out(index, output));
            }
        }
        for (index, node) in body.iter() {
            for (output, wires) in node.then.iter().enumerate() {
                let out = Vertex::Out(index, output);
                if chained && output > 0 && matches!(node.op, Op::Sequence) {
                    paths.join(Vertex::Out(index, output - 1), out);
                } else if node.passes_through() {
                    paths.join(Vertex::In(index), out);
                }
                for wire in wires.iter().filter(|wire| !body[wire.node].is_break(wire.input)) {
                    paths.join(out, Vertex::In(wire.node));
                }
            }
        }
        paths
    }

    /// A vertex's index in the graph.
    pub fn index(&self, vertex: Vertex) -> Index {
        Index::new(match vertex {
            Vertex::Root => 0,
            Vertex::In(node) => self.first[node.index()],
            Vertex::Out(node, output) => self.first[node.index()] + 1 + output,
        })
    }

    pub(crate) fn join(&mut self, from: Vertex, to: Vertex) {
        self.graph.add_edge(self.index(from), self.index(to), ());
    }
}
