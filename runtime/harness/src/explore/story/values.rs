//! Which texts and objects an expression can come to, whatever the order in which flows run.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wirework_graph::model::{
    Constant, Expr, ExprKind, FunctionId, GraphId, Loop, NodeIndex, Op, PortId, PortKind, Root,
};
use wirework_graph::signature::{Catalog, NodeTypeId};
use wirework_graph::{Name, Type};

use super::{OwnerId, Story};

/// Who evaluates an expression, and in which graph it is written.
pub type Context = (OwnerId, GraphId);

/// All that is ever assigned, by where it goes.
pub struct Sources<'a> {
    pub catalog: &'a Catalog,
    assigned: FxHashMap<Cell, Vec<(Context, Arc<Expr>)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Global(usize),
    /// Of one owner, or of any.
    Variable(Option<OwnerId>, GraphId, usize),
    /// The locals of a graph's functions.
    Local(Context),
    Parameter(OwnerId, FunctionId, usize),
    Result(OwnerId, FunctionId, usize),
    Port(PortId, usize),
}

#[derive(Debug, Default)]
pub struct Values {
    pub texts: BTreeSet<Name>,
    pub owners: BTreeSet<OwnerId>,
    /// Whether some of the texts come from a list of items, and not from the author's hand.
    pub is_listed: bool,
    /// Whether it can be anything else.
    pub is_open: bool,
}

impl<'a> Sources<'a> {
    pub fn new(story: &Story, catalog: &'a Catalog) -> Self {
        let mut assigned = FxHashMap::<_, Vec<_>>::default();
        for id in story.site_ids().filter(|id| story[*id].inlet == 0) {
            let (Some(node), owner, graph) = (story.node(id), story[id].owner, story[id].graph) else { continue };
            let mut assign =
                |cell, value: &Arc<Expr>| assigned.entry(cell).or_default().push(((owner, graph), value.clone()));
            let cell = |root| match root {
                Root::Variable(index) => Cell::Variable(Some(owner), graph, index),
                Root::Local(_) => Cell::Local((owner, graph)),
                Root::Global(index) => Cell::Global(index),
                Root::Other(graph, index) => Cell::Variable(None, graph, index),
            };
            let mut sent = Vec::new();
            match &node.op {
                Op::Set(place, value) => assign(cell(place.root), value),
                Op::Native(native) => {
                    native
                        .place
                        .iter()
                        .for_each(|place| native.args.iter().for_each(|arg| assign(cell(place.root), arg)));
                }
                Op::Open { graph, variables, .. } | Op::Place { graph, variables, .. } => {
                    variables.iter().for_each(|(index, value)| assign(Cell::Variable(None, *graph, *index), value));
                }
                Op::Spawn { prefab, variables, .. } => variables.iter().for_each(|(graph, index, value)| {
                    assign(Cell::Variable(Some(story.cast.spawned(*prefab)), *graph, *index), value);
                }),
                Op::Call(function, args) => {
                    args.iter().enumerate().for_each(|(at, arg)| assign(Cell::Parameter(owner, *function, at), arg));
                }
                Op::Return(results) => {
                    if let wirework_graph::model::Page::Function(function) = node.page {
                        results.iter().enumerate().for_each(|(at, arg)| assign(Cell::Result(owner, function, at), arg));
                    }
                }
                Op::Emit(port, args) => sent.push((*port, args)),
                Op::Send(send) => sent.push((send.port, &send.args)),
                Op::Ports(inputs) => sent.extend(inputs.iter().flatten().map(|send| (send.port, &send.args))),
                _ => {}
            }
            if let Op::Place { inputs, .. } = &node.op {
                sent.extend(inputs.iter().map(|(port, args)| (*port, args)));
            }
            for (port, args) in sent {
                args.iter().enumerate().for_each(|(at, arg)| assign(Cell::Port(port, at), arg));
            }
            for expr in node.exprs() {
                story.walk_expr(graph, expr, &mut |part| {
                    if let ExprKind::Call(function, _) = part.kind {
                        (part.args.iter().enumerate())
                            .for_each(|(at, arg)| assign(Cell::Parameter(owner, function, at), arg));
                    }
                });
            }
        }
        Self { catalog, assigned }
    }

    pub fn of(&self, story: &Story, context: Context, expr: &Expr) -> Values {
        let mut finder = Finder { sources: self, story, seen: FxHashSet::default(), found: Values::default() };
        finder.add(context, expr);
        finder.found
    }

    /// The input of this name among those that a node type is given.
    pub fn pin<'e>(&self, id: NodeTypeId, args: &'e [Arc<Expr>], name: &str) -> Option<&'e Arc<Expr>> {
        args.get(self.catalog[id].inputs.iter().position(|pin| pin.name == *name)?)
    }
}

impl Values {
    /// The owners that it can be. One that is open can be any.
    pub fn all_owners(&self, story: &Story) -> Vec<OwnerId> {
        if self.is_open { story.cast.embodied().collect() } else { self.owners.iter().copied().collect() }
    }

    /// The positions of those of some names that it can be.
    pub fn among<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<usize> {
        names.enumerate().filter(|(_, name)| self.is_open || self.texts.contains(*name)).map(|(at, _)| at).collect()
    }
}

impl Story {
    /// Visits an expression and all inside it, shared values too.
    pub(super) fn walk_expr(&self, graph: GraphId, expr: &Expr, visit: &mut dyn FnMut(&Expr)) {
        let (mut shared, mut next) = (Vec::new(), 0);
        let mut part = Some(expr);
        while let Some(whole) = part {
            whole.walk(&mut |inner| match inner.kind {
                ExprKind::Shared(index) if !shared.contains(&index) => shared.push(index),
                _ => visit(inner),
            });
            part = shared.get(next).map(|index| &*self.bodies[graph.index()].shared[*index].expr);
            next += 1;
        }
    }
}

struct Finder<'a> {
    sources: &'a Sources<'a>,
    story: &'a Story,
    seen: FxHashSet<(OwnerId, *const Expr)>,
    found: Values,
}

impl Finder<'_> {
    fn add(&mut self, context @ (owner, graph): Context, expr: &Expr) {
        let (story, schema) = (self.story, &*self.story.schema);
        if !can_name(&expr.ty) || !self.seen.insert((owner, expr)) {
            return;
        }
        match &expr.kind {
            ExprKind::Constant(Constant::Text(text)) => drop(self.found.texts.insert(text.clone())),
            ExprKind::Placement(placement) => drop(self.found.owners.insert(story.cast.placed(*placement))),
            ExprKind::This => drop(self.found.owners.insert(owner)),
            ExprKind::Read(Root::Variable(index)) => self.add_variable(owner, graph, *index),
            ExprKind::Read(Root::Other(graph, index)) => {
                let owners = story.cast.ids().filter(|owner| story.cast[*owner].graphs.contains(graph));
                owners.for_each(|owner| self.add_variable(owner, *graph, *index));
            }
            ExprKind::Read(Root::Global(index)) => {
                self.add(context, &schema.globals[*index].value);
                self.add_cell(Cell::Global(*index));
            }
            ExprKind::Read(Root::Local(_)) => self.add_cell(Cell::Local(context)),
            ExprKind::ProjectConstant(index) => self.add(context, &schema.constants[*index].value),
            ExprKind::Shared(index) => self.add(context, &story.bodies[graph.index()].shared[*index].expr),
            ExprKind::Output(node, pin) => self.add_output(context, *node, *pin),
            ExprKind::Call(function, result) => self.add_cell(Cell::Result(owner, *function, *result)),
            ExprKind::Node { id, .. } => self.add_result(context, *id, &expr.args),
            ExprKind::Format => self.found.is_open = true,
            _ => expr.args.iter().for_each(|arg| self.add(context, arg)),
        }
    }

    fn add_variable(&mut self, owner: OwnerId, graph: GraphId, index: usize) {
        let story = self.story;
        let own = story.cast[owner].behaviours.iter().filter(|behaviour| behaviour.graph == graph);
        let given = own.flat_map(|behaviour| &behaviour.variables).rfind(|(variable, _)| *variable == index);
        self.add((owner, graph), given.map_or(&story.schema.graphs[graph].variables[index].value, |(_, value)| value));
        self.add_cell(Cell::Variable(Some(owner), graph, index));
        self.add_cell(Cell::Variable(None, graph, index));
    }

    fn add_cell(&mut self, cell: Cell) {
        self.sources.assigned.get(&cell).into_iter().flatten().for_each(|(context, value)| self.add(*context, value));
    }

    fn add_output(&mut self, context @ (owner, graph): Context, node: NodeIndex, pin: usize) {
        let story = self.story;
        let node = &story.bodies[graph.index()][node];
        let handler = node.handlers.iter().find(|handler| handler.params.contains(&pin));
        match (&node.op, node.page, handler.and_then(|handler| Some((handler.trigger.port()?, handler.params.start)))) {
            (.., Some((port, first))) if story.schema.ports[port].kind != PortKind::Host => {
                self.add_cell(Cell::Port(port, pin - first));
            }
            (.., Some((port, _))) if Some(port) == story.schema.host_port(wirework_world::space::INTERACT) => {
                self.found.owners.extend(story.cast.player);
            }
            (Op::Capture(value) | Op::OnChange(value) | Op::Loop(Loop::Each(value)), ..) => self.add(context, value),
            (Op::Call(function, _), ..) => self.add_cell(Cell::Result(owner, *function, pin)),
            (Op::Spawn { prefab, .. }, ..) => drop(self.found.owners.insert(story.cast.spawned(*prefab))),
            (Op::None, wirework_graph::model::Page::Function(function), _) => {
                self.add_cell(Cell::Parameter(owner, function, pin));
            }
            (Op::Native(native), ..) => match self.sources.catalog[native.id].id.as_str() {
                "ui.menu" | "random.pick" => native.args.iter().take(1).for_each(|list| self.add(context, list)),
                _ => self.found.is_open = true,
            },
            _ => self.found.is_open = true,
        }
    }

    fn add_result(&mut self, context: Context, id: NodeTypeId, args: &[Arc<Expr>]) {
        let (story, signature) = (self.story, &self.sources.catalog[id]);
        let tags = || self.sources.pin(id, args, "tag").map(|tag| tags_of(self.sources, story, context, tag));
        match signature.id.as_str() {
            "object.player" => self.found.owners.extend(story.cast.player),
            "item.catalogue" | "item.inventory" => {
                let tags = tags().unwrap_or_default();
                let items = story.schema.project.items.iter().filter(|(_, item)| {
                    !item.hidden && tags.iter().any(|tag| tag.is_empty() || item.tags.contains(tag))
                });
                self.found.texts.extend(items.map(|(id, _)| id.clone()));
                self.found.is_listed = true;
            }
            _ if matches!(signature.category(), "list" | "map" | "logic") => {
                args.iter().for_each(|arg| self.add(context, arg));
            }
            _ => match tags().filter(|_| matches!(signature.category(), "object" | "event")) {
                Some(tags) => self.found.owners.extend(tags.iter().flat_map(|tag| story.bearers(tag))),
                None => self.found.is_open = true,
            },
        }
    }
}

impl Story {
    /// The owners that have a tag, or can be given one.
    pub(super) fn bearers(&self, tag: &str) -> Vec<OwnerId> {
        let is_given = self.site_ids().filter(|site| self[*site].is_any(&["object.add_tag"])).any(|site| {
            let given = self.node(site).and_then(|node| node.op.exprs().last());
            given.is_none_or(|given| !matches!(&given.kind, ExprKind::Constant(Constant::Text(other)) if other != tag))
        });
        self.cast.tagged(if is_given { "" } else { tag }).collect()
    }
}

/// The tags that a pin can ask for. The empty one stands for all.
fn tags_of(sources: &Sources<'_>, story: &Story, context: Context, pin: &Expr) -> Vec<Name> {
    let is_simple = pin.is_literal()
        || matches!(pin.kind, ExprKind::Read(Root::Variable(index))
        if [Some(context.0), None].iter().all(|owner| !sources.assigned.contains_key(&Cell::Variable(*owner, context.1, index))));
    let tags = if is_simple { sources.of(story, context, pin).texts } else { BTreeSet::new() };
    if tags.is_empty() { vec![Name::default()] } else { tags.into_iter().collect() }
}

fn can_name(ty: &Type) -> bool {
    match ty {
        Type::List(item) => can_name(item),
        Type::Map(key, value) => can_name(key) || can_name(value),
        _ => matches!(ty, Type::Text | Type::Object | Type::Struct(_)),
    }
}
