//! Checks that need several graphs' nodes at once: placed graphs, and functions called from other graphs.

use std::sync::Arc;

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::node_place;
use crate::{
    Code, Diagnostic, Place,
    model::{Body, Expr, ExprKind, FunctionId, GraphId, Node, Op, Page, Root, Schema},
    signature::Catalog,
};

/// The most graphs that can be placed in one graph, counting those placed in them.
const MAX_PARTS: usize = 1000;

/// Gives [`Checked::bound_functions`](crate::model::Checked::bound_functions).
pub(super) fn check(
    schema: &Schema,
    catalog: &Catalog,
    bodies: &[Arc<Body>],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<bool> {
    placed_graphs(schema, bodies, diagnostics);
    if schema.functions.is_empty() { Vec::new() } else { shared_functions(schema, catalog, bodies, diagnostics) }
}

fn placed_graphs(schema: &Schema, bodies: &[Arc<Body>], diagnostics: &mut Vec<Diagnostic>) {
    let mut places = DiGraph::<GraphId, &Node>::new();
    let vertices: Vec<_> = schema.graphs.ids().map(|graph| places.add_node(graph)).collect();
    for (outer, body) in vertices.iter().zip(bodies) {
        for node in &body.nodes {
            if let Op::Place { graph, .. } = node.op {
                places.add_edge(*outer, vertices[graph.index()], node);
            }
        }
    }
    let mut parts = vec![0; vertices.len()];
    for group in kosaraju_scc(&places) {
        let (vertex, graph) = (group[0], places[group[0]]);
        let name = schema.graphs.short_name(graph);
        let count: usize = places.neighbors(vertex).map(|inner| 1 + parts[inner.index()]).sum();
        if let Some(edge) = group.iter().find_map(|inner| places.find_edge(vertex, *inner)) {
            let message = format!("placing this graph here makes `{name}` contain itself");
            diagnostics.push(Diagnostic::new(Code::Cycle, node_place(schema, graph, places[edge]), message));
        } else if count > MAX_PARTS {
            let message = format!("more than {MAX_PARTS} graphs are placed in `{name}`, counting those inside them");
            diagnostics.push(Diagnostic::new(Code::Limit, Place::file(schema.graphs[graph].file.clone()), message));
        } else {
            parts[vertex.index()] = count;
        }
    }
}

/// By function: whether it is one of `functions`, or calls one through any number of others.
pub(super) fn with_callers(mut functions: Vec<FunctionId>, callers: &[Vec<FunctionId>]) -> Vec<bool> {
    let mut is_reached = vec![false; callers.len()];
    while let Some(function) = functions.pop() {
        if !std::mem::replace(&mut is_reached[function.index()], true) {
            functions.extend(&callers[function.index()]);
        }
    }
    is_reached
}

/// What some code needs.
#[derive(Clone, Default)]
struct Needs {
    /// The variables, ports, states or node memory of its own graph's instance.
    instance: bool,
    functions: Vec<FunctionId>,
}

impl Needs {
    fn add(&mut self, expr: &Expr, shared: &[Self]) {
        expr.walk(&mut |part| match part.kind {
            ExprKind::Read(Root::Variable(_)) | ExprKind::InState(_) => self.instance = true,
            ExprKind::Call(function, _) => self.functions.push(function),
            ExprKind::Shared(index) => {
                self.instance |= shared[index].instance;
                self.functions.extend(&shared[index].functions);
            }
            _ => {}
        });
        self.functions.sort_unstable();
        self.functions.dedup();
    }
}

/// A function that another graph calls runs on the caller's instance, so it cannot use its own graph's.
fn shared_functions(
    schema: &Schema,
    catalog: &Catalog,
    bodies: &[Arc<Body>],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<bool> {
    let mut callers = vec![Vec::new(); schema.functions.len()];
    let (mut bound, mut foreign_calls) = (Vec::new(), Vec::new());
    for (graph, body) in schema.graphs.ids().zip(bodies) {
        let mut shared = Vec::new();
        for value in &body.shared {
            let mut needs = Needs::default();
            needs.add(&value.expr, &shared);
            shared.push(needs);
        }
        for node in &body.nodes {
            let mut needs = Needs::default();
            node.exprs().for_each(|expr| needs.add(expr, &shared));
            needs.instance |= node.op.place().is_some_and(|place| matches!(place.root, Root::Variable(_)));
            match &node.op {
                Op::Emit(..) | Op::Go(_) => needs.instance = true,
                Op::Native(native) => needs.instance |= catalog[native.id].memory > 0,
                Op::Call(function, _) => needs.functions.push(*function),
                _ => {}
            }
            let caller = if let Page::Function(function) = node.page { Some(function) } else { None };
            bound.extend(caller.filter(|_| needs.instance));
            for callee in needs.functions {
                if schema.functions[callee].graph == graph {
                    callers[callee.index()].extend(caller);
                } else {
                    foreign_calls.push((graph, node, callee));
                }
            }
        }
    }
    let is_bound = with_callers(bound, &callers);
    for (graph, node, callee) in foreign_calls.into_iter().filter(|(.., callee)| is_bound[callee.index()]) {
        let name = schema.functions.name(callee);
        let message =
            format!("`{name}` uses its own graph's variables, ports or states, so only that graph can call it");
        let error = Diagnostic::new(Code::Misplaced, node_place(schema, graph, node), message);
        diagnostics.push(error.with_help("pass what it needs as parameters, or send to a port"));
    }
    is_bound
}
