//! Moves selected nodes into a new function or graph, or says why that would change what they do.

mod flow;
mod function;
mod placed;
#[cfg(test)]
mod tests;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub use function::collapse_to_function;
pub use placed::collapse_to_graph;

use super::{RefactorError, no_node, refuse};
use crate::{
    Name, NodeId, Source,
    document::{Graph, Input, Node},
    edit::InputKey,
    model::{Body, Loop, NodeIndex, Op, Scope},
    signature::{Catalog, Kind, Signature},
};

type Nodes = BTreeSet<NodeIndex>;
type Outcome<T = ()> = Result<T, RefactorError>;

/// How far apart new nodes are put.
const GAP: (i32, i32) = (280, 140);

/// Selected nodes of one page, with the graph around them.
struct Selection<'a> {
    graph: &'a Graph,
    body: &'a Body,
    catalog: &'a Catalog,
    /// Each node as it is written.
    documents: Vec<&'a Node>,
    page: Option<Name>,
    nodes: Nodes,
    /// Those that are not pure.
    steps: Nodes,
}

impl<'a> Selection<'a> {
    fn new(graph: &'a Graph, body: &'a Body, catalog: &'a Catalog, ids: &BTreeSet<NodeId>) -> Outcome<Self> {
        if !graph.nodes.keys().eq(body.nodes.iter().map(|node| &node.id)) {
            return Err(RefactorError::Missing("check of the graph as it is now".into()));
        }
        let nodes = ids.iter().map(|id| body.find(id).ok_or_else(|| no_node(id))).collect::<Outcome<Nodes>>()?;
        let documents: Vec<_> = graph.nodes.values().collect();
        let page = documents[nodes.first().ok_or(RefactorError::NothingSelected)?.index()].page.clone();
        let mut selection = Self { graph, body, catalog, documents, page, nodes, steps: Nodes::new() };
        selection.steps = selection.nodes.iter().copied().filter(|node| !selection.is_pure(*node)).collect();
        if let Some(other) = selection.nodes.iter().find(|node| selection.document(**node).page != selection.page) {
            return selection.refuse(*other, "is not on the same page as the rest of the selection");
        }
        selection.require_sound(&selection.nodes)?;
        Ok(selection)
    }

    /// The checker's word on pins and wires holds only for nodes that have no errors, as must their neighbours.
    fn require_sound(&self, nodes: &Nodes) -> Outcome {
        let is_among = |id: &NodeId| self.body.find(id).is_some_and(|node| nodes.contains(&node));
        for error in self.body.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
            let Some(node) = error.place.node().and_then(|id| self.body.find(&id)) else { continue };
            let leads_in = self.document(node).then.values().flatten().any(|target| is_among(&target.node));
            if nodes.contains(&node) || leads_in || self.sources(node).any(|(_, source, _)| nodes.contains(&source)) {
                return self.refuse(node, format!("has an error to mend first: {}", error.message));
            }
        }
        let version = |node: NodeIndex| self.document(node).version.unwrap_or(1);
        match nodes.iter().find(|node| self.signature(**node).is_some_and(|it| it.version() != version(**node))) {
            Some(node) => self.refuse(*node, "was written for an older version of its type"),
            None => Ok(()),
        }
    }

    fn refuse<T>(&self, node: NodeIndex, reason: impl Into<String>) -> Outcome<T> {
        refuse(self.id(node), reason)
    }

    fn id(&self, node: NodeIndex) -> &'a NodeId {
        &self.body[node].id
    }

    fn document(&self, node: NodeIndex) -> &'a Node {
        self.documents[node.index()]
    }

    fn signature(&self, node: NodeIndex) -> Option<&'a Signature> {
        self.catalog.get(&self.document(node).is)
    }

    fn all(&self) -> impl Iterator<Item = NodeIndex> + use<> {
        (0..self.documents.len()).map(NodeIndex::new)
    }

    fn is_pure(&self, node: NodeIndex) -> bool {
        self.body[node].shape.is_pure() && matches!(self.body[node].op, Op::None)
    }

    /// A node's data wires: the input, and the node and output that it reads.
    fn sources(&self, node: NodeIndex) -> impl Iterator<Item = (InputKey, NodeIndex, &'a Source)> + use<'a> {
        let (document, body) = (self.document(node), self.body);
        let inputs = document.with.iter().map(|it| (false, it)).chain(document.args.iter().map(|it| (true, it)));
        inputs.filter_map(move |(in_args, (name, input))| match input {
            Input::Wire(source) => Some((InputKey { name: name.clone(), in_args }, body.find(&source.node)?, source)),
            _ => None,
        })
    }

    /// Whether time may pass while the selection runs. Any call is taken to wait.
    fn may_wait(&self) -> bool {
        self.steps.iter().any(|node| match self.body[*node].op {
            Op::Wait(_) | Op::WaitUntil(_) | Op::WaitEvent { .. } | Op::Open { .. } | Op::Call(..) => true,
            Op::Loop(Loop::Tween { .. }) | Op::Scope(Scope::Cutscene { .. }) => true,
            _ => self.signature(*node).is_some_and(|signature| signature.kind == Kind::Wait),
        })
    }

    /// The top left corner of the selection, moved by some gaps, if any of its nodes has a position.
    fn corner(&self, across: i32, down: i32) -> Option<(i32, i32)> {
        let (x, y) = self.positions().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        Some((x.saturating_add(across * GAP.0), y.saturating_add(down.saturating_mul(GAP.1))))
    }

    /// A place in a column to the right of the selection.
    fn beyond(&self, row: usize) -> Option<(i32, i32)> {
        let right = self.positions().map(|(x, _)| x).max()?;
        Some((right.saturating_add(GAP.0), self.corner(0, row as i32)?.1))
    }

    fn positions(&self) -> impl Iterator<Item = (i32, i32)> {
        self.nodes.iter().filter_map(|node| self.graph.layout.get(self.id(*node)).copied())
    }
}

/// Some nodes, and all that `next` leads to from them.
fn spread<I: IntoIterator<Item = NodeIndex>>(
    from: impl IntoIterator<Item = NodeIndex>,
    next: impl Fn(NodeIndex) -> I,
) -> Nodes {
    let (mut found, mut pending) = (Nodes::new(), Vec::from_iter(from));
    while let Some(node) = pending.pop() {
        if found.insert(node) {
            pending.extend(next(node));
        }
    }
    found
}

/// For each node, the nodes that `links` pairs it with.
fn grouped(links: impl Iterator<Item = (NodeIndex, NodeIndex)>) -> impl Fn(NodeIndex) -> Vec<NodeIndex> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    links.for_each(|(from, to)| groups.entry(from).or_default().push(to));
    move |node| groups.get(&node).cloned().unwrap_or_default()
}

fn node(is: &str, page: Option<&Name>, with: impl IntoIterator<Item = (&'static str, Input)>) -> Node {
    let with = with.into_iter().map(|(pin, input)| (pin.into(), input)).collect();
    Node { is: is.into(), page: page.cloned(), with, ..Node::default() }
}

fn wire(node: &NodeId, pin: impl Into<Name>) -> Input {
    Input::Wire(Source { node: node.clone(), pin: pin.into() })
}
