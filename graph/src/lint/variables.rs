//! Variables that nothing reads.

use rustc_hash::FxHashSet;

use super::{Project, expressions};
use crate::{
    Code, Diagnostic, Place,
    document::{self, Document},
    model::{Declared, Expr, ExprKind, FunctionId, GraphId, Named, Op, Page, Root},
};

/// A variable, wherever it is named from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Graph(GraphId, usize),
    Local(FunctionId, usize),
    Global(usize),
}

impl Variable {
    /// What a root means on a page of a graph, or with no `here` in a condition that belongs to none.
    pub fn of(root: Root, here: Option<(GraphId, Page)>) -> Option<Self> {
        match (root, here) {
            (Root::Global(index), _) => Some(Self::Global(index)),
            (Root::Other(graph, index), _) | (Root::Variable(index), Some((graph, _))) => {
                Some(Self::Graph(graph, index))
            }
            (Root::Local(index), Some((_, Page::Function(function)))) => Some(Self::Local(function, index)),
            _ => None,
        }
    }
}

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    let (mut read, mut written) = (FxHashSet::default(), FxHashSet::default());
    let mut reads = |expr: &Expr, here: &dyn Fn(&Expr) -> Option<(GraphId, Page)>| {
        expr.walk(&mut |part| {
            if let ExprKind::Read(root) = part.kind {
                read.extend(Variable::of(root, here(part)));
            }
        });
    };
    project.conditions().for_each(|condition| reads(condition, &|_| None));
    for (graph, body) in project.bodies() {
        expressions(body).for_each(|expr| reads(expr, &|part| Some((graph, body[part.node].page))));
    }
    for (graph, node) in project.bodies().flat_map(|(graph, body)| body.nodes.iter().map(move |node| (graph, node))) {
        let changed = node.op.place().and_then(|place| Variable::of(place.root, Some((graph, node.page))));
        // Taking from a list tells of what it held.
        let tells = matches!(node.op, Op::Native(_)) && node.shape.outputs.len() + node.shape.flow_out.len() > 1;
        if tells { &mut read } else { &mut written }.extend(changed);
    }

    let mut report = |what: &str,
                      declared: &Named<usize, Declared>,
                      variable: &dyn Fn(usize) -> Variable,
                      at: Place| {
        for (index, name, Declared { exposed, .. }) in declared.iter() {
            let is_written = written.contains(&variable(index));
            // The host can read an exposed one.
            if !(read.contains(&variable(index)) || is_written && *exposed || project.may_use(name)) {
                let fate = if is_written { "is set, but never read" } else { "is never used" };
                found.push(Diagnostic::new(Code::UnusedVariable, at.at(name), format!("the {what} `{name}` {fate}")));
            }
        }
    };
    let schema = project.schema;
    report("global", &schema.globals, &Variable::Global, Place::file(document::Project::SUFFIX).at("globals"));
    for (id, _, graph) in schema.graphs.iter() {
        report("variable", &graph.variables, &|index| Variable::Graph(id, index), project.file(id).at("variables"));
    }
    for (id, _, function) in schema.functions.iter() {
        let place = project.file(function.graph).at("functions").at(&function.name).at("locals");
        report("local", &function.locals, &|index| Variable::Local(id, index), place);
    }
}
