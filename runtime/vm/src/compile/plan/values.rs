//! The values that belong to flows, and where each is still needed. This decides what a parked flow keeps.

use petgraph::Direction;
use wirework_graph::{
    Name, Type,
    model::{Body, Expr, FunctionId, Leaf, Loop, NodeIndex, Op, Page, Paths, Schema, Vertex},
};

use crate::{
    Ordered,
    compile::{MAX_LIVE, TooLarge, groups::Groups, liveness::Marks},
    program::ValueId,
};

/// A value that a flow holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::compile) enum Held {
    Output(NodeIndex, usize),
    Local(FunctionId, usize),
    /// A loop's or watcher's own.
    Inner(NodeIndex, &'static str),
}

pub(in crate::compile) struct Values {
    /// Each value's type, and whether a join needs it from its branches.
    held: Ordered<Held, (Type, bool)>,
    /// By vertex.
    live: Groups<ValueId>,
}

impl Held {
    pub fn of(leaf: Leaf, page: Page) -> Self {
        match (leaf, page) {
            (Leaf::Output(node, pin), _) => Self::Output(node, pin),
            (Leaf::Local(local), Page::Function(function)) => Self::Local(function, local),
            (Leaf::Local(_), _) => unreachable!("the checker finds locals only in functions"),
        }
    }

    pub fn ty(self, schema: &Schema, body: &Body) -> Type {
        match self {
            Self::Output(node, pin) => body[node].shape.outputs[pin].ty.clone(),
            Self::Local(function, local) => schema.functions[function].locals[local].ty().clone(),
            Self::Inner(node, name) => {
                inner(&body[node].op).into_iter().find(|(each, _)| *each == name).map_or(Type::Int, |(_, ty)| ty)
            }
        }
    }

    /// What saves call it.
    pub fn name(self, schema: &Schema, body: &Body) -> Name {
        match self {
            Self::Output(node, pin) => format!("{}.{}", body[node].id, body[node].shape.outputs[pin].name).into(),
            Self::Local(function, local) => schema.functions[function].locals.name(local).clone(),
            Self::Inner(node, name) => format!("{}.#{name}", body[node].id).into(),
        }
    }
}

fn inner(op: &Op) -> Vec<(&'static str, Type)> {
    match op {
        Op::Loop(Loop::For { .. }) => vec![("last", Type::Int), ("step", Type::Int)],
        Op::Loop(Loop::Each(items)) => vec![("items", items.ty.clone())],
        Op::Loop(Loop::Tween { from, .. }) => {
            vec![("from", from.ty.clone()), ("to", from.ty.clone()), ("tick", Type::Int), ("ticks", Type::Int)]
        }
        Op::OnChange(value) => vec![("last", value.ty.clone())],
        _ => Vec::new(),
    }
}

/// What a node keeps for itself: its inner values, and the output that it counts with.
fn own(body: &Body, node: NodeIndex) -> impl Iterator<Item = Held> {
    let counts = matches!(body[node].op, Op::Loop(Loop::For { .. } | Loop::Each(_)));
    let index = counts.then(|| Held::Output(node, body[node].shape.outputs.len() - 1));
    inner(&body[node].op).into_iter().map(move |(name, _)| Held::Inner(node, name)).chain(index)
}

impl Values {
    pub fn new(schema: &Schema, body: &Body, paths: &Paths) -> Result<Self, TooLarge> {
        let mut readers = Ordered::<Held, Vec<Vertex>>::default();
        for (index, node) in body.iter() {
            for held in own(body, index) {
                readers.entry(held).or_default();
            }
            let changed = node.op.place().and_then(|place| match place.root {
                wirework_graph::model::Root::Local(local) => Some(Leaf::Local(local)),
                _ => None,
            });
            for leaf in node.op.exprs().flat_map(|expr| body.leaves(expr)).chain(changed) {
                readers.entry(Held::of(leaf, node.page)).or_default().push(Vertex::In(index));
            }
            for leaf in
                node.handlers.iter().filter_map(|handler| handler.when.as_ref()).flat_map(|when| body.leaves(when))
            {
                readers.entry(Held::of(leaf, node.page)).or_default();
            }
        }
        let (mut held, mut live, mut found) = (Ordered::default(), Vec::new(), Marks::new(paths.graph.node_count()));
        for (index, (value, mut pending)) in readers.into_iter().enumerate() {
            let id = ValueId::new(index);
            held.insert(value, (value.ty(schema, body), false));
            found.clear();
            while let Some(vertex) = pending.pop() {
                let here = paths.index(vertex).index();
                if !found.add(here) {
                    continue;
                }
                live.push((here as u32, id));
                let produced = matches!((vertex, value), (Vertex::Out(node, output), Held::Output(source, _))
                    if node == source && !(matches!(body[node].op, Op::Scope(_)) && body[node].joins(output)));
                if !produced {
                    let before = paths.graph.neighbors_directed(paths.index(vertex), Direction::Incoming);
                    pending.extend(before.map(|index| paths.graph[index]));
                }
            }
            if live.len() > MAX_LIVE {
                return Err(TooLarge);
            }
        }
        Ok(Self { held, live: Groups::new(paths.graph.node_count(), &live) })
    }

    /// The id of a value, if anything needs it.
    pub fn find(&self, held: Held) -> Option<ValueId> {
        self.held.get_index_of(&held).map(ValueId::new)
    }

    pub fn get(&self, id: ValueId) -> (Held, &Type) {
        let (held, (ty, _)) = self.held.get_index(id.index()).expect("ids come from this table");
        (*held, ty)
    }

    pub fn is_published(&self, id: ValueId) -> bool {
        self.held[id.index()].1
    }

    /// The values that a node keeps for itself.
    pub fn own(&self, body: &Body, node: NodeIndex) -> Vec<ValueId> {
        own(body, node).filter_map(|held| self.find(held)).collect()
    }

    /// The values that an expression on a node reads.
    pub fn read_by(&self, body: &Body, node: NodeIndex, expr: &Expr) -> Vec<ValueId> {
        body.leaves(expr).into_iter().filter_map(|leaf| self.find(Held::of(leaf, body[node].page))).collect()
    }

    pub(super) fn live(&self, paths: &Paths, vertex: Vertex) -> &[ValueId] {
        &self.live[paths.index(vertex).index()]
    }

    /// The step whose output this is, if a flow wire can lead to it.
    pub(super) fn step_of(&self, body: &Body, id: ValueId) -> Option<NodeIndex> {
        let Held::Output(node, _) = self.get(id).0 else { return None };
        (body[node].passes_through() && !body[node].shape.flow_in.is_empty()).then_some(node)
    }

    pub(super) fn needed_after(&self, body: &Body, paths: &Paths, node: NodeIndex, output: usize) -> Vec<ValueId> {
        let outputs = body[node].then.len();
        let (later, mut needed) = match &body[node].op {
            Op::Loop(Loop::While(condition)) => (0..outputs, self.read_by(body, node, condition)),
            Op::Loop(_) => (0..outputs, self.own(body, node)),
            Op::Scope(_) => (outputs - 1..outputs, Vec::new()),
            _ => (output + 1..outputs, Vec::new()),
        };
        needed.extend(later.flat_map(|output| self.live(paths, Vertex::Out(node, output))));
        needed.sort_unstable();
        needed.dedup();
        needed
    }

    /// Notes which outputs the frames parked at these joins must hear of.
    pub(super) fn note_joins(&mut self, body: &Body, paths: &Paths, mut joins: Vec<(NodeIndex, usize)>) {
        // A sequence needs the most after its first step.
        joins.dedup_by_key(|(node, _)| *node);
        for (node, output) in joins {
            for id in self.needed_after(body, paths, node, output) {
                // A loop gives its own outputs before the pass begins, but a tween does so within it.
                let within = matches!(body[node].op, Op::Loop(Loop::Tween { .. }));
                if matches!(self.get(id).0, Held::Output(source, _) if source != node || within) {
                    self.held[id.index()].1 = true;
                }
            }
        }
    }
}
