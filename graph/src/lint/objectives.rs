//! Objectives that nothing completes.
//!
//! A variable that is only ever given literals can hold nothing else, and no one has an item that nothing gives. A
//! condition is worked out over those values, and is reported if it is false for all of them.

use std::{cell::OnceCell, cmp::Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Project, expressions, variables::Variable};
use crate::{
    Code, Diagnostic, Name, Type,
    model::{Body, Constant, Expr, ExprKind, GraphId, Native, NodeIndex, Op, Page, Root, Scope},
    signature::Domain,
};

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    let facts = OnceCell::new();
    for (graph, body) in project.bodies() {
        let stages = body.nodes.iter().filter(|node| matches!(node.op, Op::Scope(Scope::Stage { .. })));
        let awaited = FxHashSet::from_iter(stages.flat_map(|stage| stage.then.first()).flatten().map(|wire| wire.node));
        let counted = OnceCell::new();
        for (index, node) in body.iter() {
            let (args, is) = match &node.op {
                Op::Native(native) => (&native.args[..], project.type_of(node)),
                Op::WaitUntil(condition) if awaited.contains(&index) => (std::slice::from_ref(condition), "until"),
                _ => continue,
            };
            let judge =
                || Judge { project, facts: facts.get_or_init(|| Facts::new(project)), graph, body, causes: Vec::new() };
            let cause = match (is, args) {
                ("quest.objective", [_, condition, ..]) | ("until", [condition]) => {
                    judge().never(|judge| judge.values(condition, 0))
                }
                ("quest.collect", [_, have, need, ..]) => {
                    judge().never(|judge| judge.compare(have, need, Ordering::is_ge, 0))
                }
                ("quest.count", [_, need, ..]) if need.as_int().is_none_or(|need| need > 0) => {
                    let is_fed = counted.get_or_init(|| counters(body)).contains(&index);
                    (!is_fed).then(|| "no wire leads to its `add`".into())
                }
                _ => None,
            };
            let has_error =
                || body.diagnostics.iter().any(|it| it.is_error() && it.place.node().as_ref() == Some(&node.id));
            if let Some(cause) = cause.filter(|_| !has_error()) {
                let message = format!("nothing completes this objective: {cause}");
                found.push(Diagnostic::new(Code::StuckObjective, project.place(graph, node), message));
            }
        }
    }
}

/// The nodes whose second flow input has a wire.
fn counters(body: &Body) -> FxHashSet<NodeIndex> {
    let wires = body.nodes.iter().flat_map(|node| node.then.iter().flatten());
    wires.filter(|wire| wire.input == 1).map(|wire| wire.node).collect()
}

/// All that an expression can give, if that is known.
type Values = Option<Vec<Constant>>;

/// What the whole project can bring about.
#[derive(Default)]
struct Facts {
    /// What variables are given, beside the values that they are declared with.
    given: FxHashMap<Variable, Values>,
    /// The items that are given by name, or that prefabs carry.
    items: FxHashSet<Name>,
    /// Whether an item is given whose name is worked out.
    gives_any_item: bool,
    /// The texts that such a name could be made of.
    texts: FxHashSet<Name>,
    /// The tags of the items that catalogues list. An empty one lists all.
    catalogues: FxHashSet<Name>,
}

impl Facts {
    fn new(project: &Project<'_>) -> Self {
        let (schema, mut facts) = (project.schema, Self::default());
        let of_prefabs = schema.prefabs.values().flat_map(|prefab| &prefab.behaviours);
        for attached in of_prefabs.chain(schema.placements.values().flat_map(|placed| &placed.behaviours)) {
            for (index, value) in &attached.variables {
                facts.give(Variable::Graph(attached.graph, *index), Some(value));
                facts.note_texts(project, value);
            }
        }
        let locals = schema.functions.values().flat_map(|function| function.locals.values());
        let own = schema.graphs.values().flat_map(|graph| graph.variables.values()).chain(locals);
        own.chain(schema.globals.values())
            .chain(schema.constants.values())
            .for_each(|it| facts.note_texts(project, &it.value));
        facts.items.extend(schema.prefabs.values().flat_map(|prefab| prefab.document.items.keys().cloned()));
        for (graph, body) in project.bodies() {
            expressions(body).for_each(|expr| facts.note_texts(project, expr));
            for node in &body.nodes {
                if let Some(place) = node.op.place()
                    && let Some(variable) = Variable::of(place.root, Some((graph, node.page)))
                {
                    let whole = if let Op::Set(_, value) = &node.op { Some(&**value) } else { None };
                    facts.give(variable, whole.filter(|_| place.path.is_empty()));
                }
                match &node.op {
                    Op::Open { graph, variables, .. } | Op::Place { graph, variables, .. } => {
                        variables
                            .iter()
                            .for_each(|(index, value)| facts.give(Variable::Graph(*graph, *index), Some(value)));
                    }
                    Op::Spawn { variables, .. } => {
                        variables
                            .iter()
                            .for_each(|(graph, index, value)| facts.give(Variable::Graph(*graph, *index), Some(value)));
                    }
                    Op::Native(native) => facts.note_gifts(project, native),
                    _ => {}
                }
            }
        }
        facts
    }

    fn give(&mut self, variable: Variable, value: Option<&Expr>) {
        const MOST: usize = 32;
        match (self.given.entry(variable).or_insert(Some(Vec::new())), value.and_then(constant)) {
            (Some(values), Some(value)) if values.contains(&value) => {}
            (Some(values), Some(value)) if values.len() < MOST => values.push(value),
            (values, _) => *values = None,
        }
    }

    /// Any step with a pin for an item may give it, but for those that are known not to.
    fn note_gifts(&mut self, project: &Project<'_>, native: &Native) {
        let signature = &project.sources.catalog[native.id];
        for (pin, arg) in signature.inputs.iter().skip(usize::from(native.place.is_some())).zip(&native.args) {
            let only_takes =
                matches!((&*signature.id, &*pin.name), ("item.take" | "item.transfer" | "item.sell", "item"));
            match &arg.kind {
                _ if pin.domain != Some(Domain::Item) || only_takes => {}
                ExprKind::Constant(Constant::Text(item)) => _ = self.items.insert(item.clone()),
                _ => self.gives_any_item = true,
            }
        }
    }

    /// A name that is only asked about is on its way to nothing else.
    fn note_texts(&mut self, project: &Project<'_>, expr: &Expr) {
        match expr.kind {
            ExprKind::Constant(Constant::Text(ref text)) => _ = self.texts.insert(text.clone()),
            ExprKind::Node { id, .. } => {
                match (&*project.sources.catalog[id].id, expr.args.first().and_then(|arg| constant(arg))) {
                    ("item.has_item" | "item.item_count", Some(_)) => return,
                    ("item.catalogue", Some(Constant::Text(tag))) => _ = self.catalogues.insert(tag),
                    ("item.catalogue", _) => _ = self.catalogues.insert(Name::default()),
                    _ => {}
                }
            }
            _ => {}
        }
        expr.args.iter().for_each(|arg| self.note_texts(project, arg));
    }

    fn can_give(&self, project: &Project<'_>, item: &Name) -> bool {
        let tags = || project.schema.project.items.get(item).into_iter().flat_map(|item| &item.tags);
        let is_listed = || self.catalogues.contains("") || tags().any(|tag| self.catalogues.contains(tag));
        let is_spelt = || self.texts.iter().any(|text| text.len() > 1 && item.contains(text.as_str()) || text == item);
        self.items.contains(item)
            || project.doubtful.contains(item.as_str())
            || self.gives_any_item && (is_listed() || is_spelt())
    }
}

/// Works out one objective's condition.
struct Judge<'a> {
    project: &'a Project<'a>,
    facts: &'a Facts,
    graph: GraphId,
    body: &'a Body,
    /// What has narrowed its values.
    causes: Vec<String>,
}

impl Judge<'_> {
    /// Why the condition cannot hold, if it cannot.
    fn never(mut self, condition: impl FnOnce(&mut Self) -> Values) -> Option<String> {
        if condition(&mut self)?.contains(&Constant::Bool(true)) {
            return None;
        }
        self.causes.dedup();
        Some(if self.causes.is_empty() { "its condition is always false".into() } else { self.causes.join(", and ") })
    }

    fn values(&mut self, expr: &Expr, depth: usize) -> Values {
        /// Shared values can nest without end, and be used many times over.
        const DEEPEST: usize = 2;
        let (id, args) = match expr.kind {
            ExprKind::Read(root) => return self.variable(root, self.body[expr.node].page),
            ExprKind::Shared(index) if depth < DEEPEST => return self.values(&self.body.shared[index].expr, depth + 1),
            ExprKind::Widen => return self.values(expr.args.first()?, depth),
            ExprKind::ProjectConstant(index) => {
                return Some(vec![constant(&self.project.schema.constants[index].value)?]);
            }
            ExprKind::Node { id, .. } => (self.project.sources.catalog[id].id.as_str(), &expr.args[..]),
            _ => return Some(vec![constant(expr)?]),
        };
        match (id, args) {
            ("logic.not", [value]) => {
                let flip = |value| Constant::Bool(value == Constant::Bool(false));
                Some(self.values(value, depth)?.into_iter().map(flip).collect())
            }
            ("logic.and", [a, b]) => {
                (self.is_false(a, depth) || self.is_false(b, depth)).then(|| vec![Constant::Bool(false)])
            }
            ("logic.or", [a, b]) => {
                (self.is_false(a, depth) && self.is_false(b, depth)).then(|| vec![Constant::Bool(false)])
            }
            ("compare.equal", [a, b]) => self.compare(a, b, Ordering::is_eq, depth),
            ("compare.not_equal", [a, b]) => self.compare(a, b, Ordering::is_ne, depth),
            ("compare.less", [a, b]) => self.compare(a, b, Ordering::is_lt, depth),
            ("compare.at_most", [a, b]) => self.compare(a, b, Ordering::is_le, depth),
            ("compare.greater", [a, b]) => self.compare(a, b, Ordering::is_gt, depth),
            ("compare.at_least", [a, b]) => self.compare(a, b, Ordering::is_ge, depth),
            ("item.item_count", [item, ..]) => self.lacks(item).then(|| vec![Constant::Int(0)]),
            ("item.has_item", [item, count, ..]) if count.as_int()? > 0 => {
                self.lacks(item).then(|| vec![Constant::Bool(false)])
            }
            ("quest.has_succeeded", [quest]) => self.never_ends(quest, "quest.succeed"),
            ("quest.has_failed", [quest]) => self.never_ends(quest, "quest.fail"),
            _ => None,
        }
    }

    /// A part that can hold leaves no cause behind.
    fn is_false(&mut self, expr: &Expr, depth: usize) -> bool {
        let before = self.causes.len();
        let is_false = self.values(expr, depth).is_some_and(|values| !values.contains(&Constant::Bool(true)));
        self.causes.truncate(if is_false { self.causes.len() } else { before });
        is_false
    }

    fn compare(&mut self, a: &Expr, b: &Expr, holds: fn(Ordering) -> bool, depth: usize) -> Values {
        let (left, right, mut outcomes) = (self.values(a, depth)?, self.values(b, depth)?, Vec::new());
        for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            let outcome = Constant::Bool(holds(match (a, b) {
                (Constant::Bool(a), Constant::Bool(b)) => a.cmp(b),
                (Constant::Int(a), Constant::Int(b)) => a.cmp(b),
                (Constant::Text(a), Constant::Text(b)) => a.cmp(b),
                (Constant::Variant(a), Constant::Variant(b)) => a.cmp(b),
                _ => number(a)?.partial_cmp(&number(b)?)?,
            }));
            outcomes.extend((!outcomes.contains(&outcome)).then_some(outcome));
        }
        Some(outcomes)
    }

    fn variable(&mut self, root: Root, page: Page) -> Values {
        let (schema, variable) = (self.project.schema, Variable::of(root, Some((self.graph, page)))?);
        let (prefix, table, index) = match variable {
            Variable::Global(index) => ("global.", &schema.globals, index),
            Variable::Graph(graph, index) => ("", &schema.graphs[graph].variables, index),
            Variable::Local(function, index) => ("", &schema.functions[function].locals, index),
        };
        let (name, declared) = (table.name(index), &table[index]);
        let mut values = self.facts.given.get(&variable).cloned().unwrap_or(Some(Vec::new()))?;
        let fate = if values.is_empty() { "changes" } else { "gives the right value to" };
        values.push(constant(&declared.value).filter(|_| !self.project.doubtful.contains(name.as_str()))?);
        // The other object may be gone.
        values.extend(default(declared.ty()).filter(|_| matches!(root, Root::Other(..))));
        self.causes.push(format!("nothing {fate} `{prefix}{name}`"));
        Some(values)
    }

    fn lacks(&mut self, item: &Expr) -> bool {
        let Some(Constant::Text(item)) = constant(item) else { return false };
        let lacks = !self.facts.can_give(self.project, &item);
        self.causes.extend(lacks.then(|| format!("nothing gives the item `{item}`")));
        lacks
    }

    /// A function can end the quest that calls it, whichever graph it is in.
    fn never_ends(&mut self, quest: &Expr, ending: &str) -> Values {
        let quest = self.project.schema.graphs.ids().nth(usize::try_from(quest.as_int()?).ok()?)?;
        let ends = |(graph, body): (GraphId, &Body)| {
            let mut endings = body.nodes.iter().filter(|node| self.project.type_of(node) == ending);
            let places = |node: &crate::model::Node| matches!(node.op, Op::Place { .. });
            endings.any(|node| graph == quest || matches!(node.page, Page::Function(_)))
                || graph == quest && body.nodes.iter().any(places)
        };
        if self.project.bodies().any(ends) {
            return None;
        }
        self.causes.push(format!("`{}` has no `{ending}`", self.project.schema.graphs.short_name(quest)));
        Some(vec![Constant::Bool(false)])
    }
}

fn constant(expr: &Expr) -> Option<Constant> {
    match &expr.kind {
        ExprKind::Constant(constant) => Some(constant.clone()),
        ExprKind::Default => default(&expr.ty),
        _ => None,
    }
}

fn default(ty: &Type) -> Option<Constant> {
    Some(match ty {
        Type::Bool => Constant::Bool(false),
        Type::Int => Constant::Int(0),
        Type::Float => Constant::Float(0.0),
        Type::Text => Constant::Text(Name::default()),
        Type::Enum(_) => Constant::Variant(0),
        _ => return None,
    })
}

fn number(constant: &Constant) -> Option<f64> {
    match *constant {
        Constant::Int(number) => Some(number as f64),
        Constant::Float(number) => Some(number),
        _ => None,
    }
}
