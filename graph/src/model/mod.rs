//! A project as the checker understood it: every name resolved and every value typed. The compiler's input.

mod expr;
mod lookup;
mod named;
mod paths;
mod renames;
mod schema;
mod step;

pub use expr::{Constant, Expr, ExprKind, Part, Place, Root};
pub use named::Named;
pub use paths::{Paths, Vertex};
pub use renames::renames;
pub use schema::{
    Attached, Declared, EnumType, Function, FunctionId, GraphId, Interface, Level, LevelId, Placement, PlacementId,
    Port, PortId, PortKind, Prefab, PrefabId, Schema, State, StateId, StructType,
};
pub use step::{Busy, Handler, Loop, Native, Op, Recipients, Scope, ScreenMode, Send, Trigger, Wire};

use std::sync::Arc;

use crate::{Diagnostic, Name, NodeId, signature::Shape};

/// The result of [`check`](crate::check).
#[derive(Clone, Debug)]
pub struct Checked {
    /// Every error and warning, by file. With any error, only the shapes of nodes can be relied on.
    pub diagnostics: Vec<Diagnostic>,
    /// What the project declares.
    pub schema: Arc<Schema>,
    /// The body of each of the schema's graphs.
    pub bodies: Vec<Arc<Body>>,
    /// For each function, whether it uses its own graph's instance, so that no other graph can call it.
    pub bound_functions: Vec<bool>,
}

/// A graph's nodes.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// In order of id.
    pub nodes: Vec<Node>,
    /// Pure values too large to copy into each reader. Each refers only to earlier ones.
    pub shared: Vec<Shared>,
    /// What each output of a pure node gives, and then each input that is no literal.
    pub values: Vec<PinValue>,
    /// The `function.entry` nodes.
    pub entries: Vec<NodeIndex>,
    /// What is wrong with this graph, taken alone.
    pub diagnostics: Vec<Diagnostic>,
}

/// The value of one pin. It is the very expression that is part of the steps that read it.
#[derive(Clone, Debug)]
pub struct PinValue {
    /// The pin's node.
    pub node: NodeIndex,
    /// The pin.
    pub pin: ValuePin,
    /// Its value.
    pub expr: Arc<Expr>,
}

/// One of a node's data pins.
#[derive(Clone, Debug)]
pub enum ValuePin {
    /// An input, with its section: `with` or `args`.
    Input(&'static str, Name),
    /// The output with this index.
    Output(usize),
}

/// A pure value that is computed in one place for all its readers.
#[derive(Clone, Debug)]
pub struct Shared {
    /// The value.
    pub expr: Arc<Expr>,
    /// The flow's values that it depends on.
    pub leaves: Vec<Leaf>,
}

/// A value that belongs to a flow, not to its instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Leaf {
    /// A data output of a step or event node.
    Output(NodeIndex, usize),
    /// A local of the function.
    Local(usize),
}

crate::id! {
    /// A node's index in its [`Body`].
    NodeIndex
}

/// One checked node.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Its permanent id.
    pub id: NodeId,
    /// Where it is.
    pub page: Page,
    /// Its pins.
    pub shape: Shape,
    /// What it does when a flow reaches it. Pure nodes do nothing: they are part of their readers' expressions.
    pub op: Op,
    /// The events that start a flow here.
    pub handlers: Vec<Handler>,
    /// The wires of each of the shape's flow outputs.
    pub then: Vec<Vec<Wire>>,
    /// For each data output, whether something reads it where this step may not have run.
    pub read_early: Vec<bool>,
    /// Whether a wire reaches this loop's `break` from anywhere but its own body.
    pub broken_from_outside: bool,
    /// Whether saved flows from a removed node go on here.
    pub redirected_to: bool,
}

/// The part of a graph that a node is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    /// In no function or state.
    #[default]
    Main,
    /// In a function.
    Function(FunctionId),
    /// In a state.
    State(StateId),
}

impl Checked {
    /// Whether anything stops the project from running.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The body of the graph with this full name.
    pub fn body(&self, graph: &str) -> Option<&Body> {
        Some(&self.bodies[self.schema.graphs.exact(graph)?.index()])
    }
}

impl Body {
    /// The index of the node with this id.
    pub fn find(&self, id: &str) -> Option<NodeIndex> {
        self.nodes.binary_search_by(|node| node.id.as_str().cmp(id)).ok().map(NodeIndex::new)
    }

    /// The pins of the node with this id.
    pub fn shape(&self, id: &str) -> Option<&Shape> {
        Some(&self[self.find(id)?].shape)
    }

    /// The flow's values that an expression reads, in order and each once.
    pub fn leaves(&self, expr: &Expr) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        expr.walk(&mut |part| match part.kind {
            ExprKind::Output(node, pin) => leaves.push(Leaf::Output(node, pin)),
            ExprKind::Read(Root::Local(local)) => leaves.push(Leaf::Local(local)),
            ExprKind::Shared(shared) => leaves.extend(&self.shared[shared].leaves),
            _ => {}
        });
        leaves.sort_unstable();
        leaves.dedup();
        leaves
    }

    /// Every node with its index.
    pub fn iter(&self) -> impl Iterator<Item = (NodeIndex, &Node)> {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeIndex::new(index), node))
    }
}

impl std::ops::Index<NodeIndex> for Body {
    type Output = Node;

    fn index(&self, node: NodeIndex) -> &Node {
        &self.nodes[node.index()]
    }
}
