//! What each `wait_until` depends on, so that only writes to those things wake it.

use std::collections::BTreeSet;

use wirework_graph::{
    model::{Checked, Expr, ExprKind, FunctionId, GraphId, Leaf, NodeIndex, Op, Page, Root},
    signature::Catalog,
};

use crate::{Ordered, program::Reads};

/// What each condition that flows wait on reads, by its graph and node.
pub(super) struct Dependencies(pub Ordered<(GraphId, NodeIndex), Reads>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Callee {
    Function(FunctionId),
    Shared(GraphId, usize),
}

impl Dependencies {
    pub fn new(checked: &Checked, catalog: &Catalog) -> Self {
        let mut function_exprs = vec![Vec::new(); checked.schema.functions.len()];
        for node in checked.bodies.iter().flat_map(|body| &body.nodes) {
            if let Page::Function(function) = node.page {
                function_exprs[function.index()].extend(node.exprs());
            }
        }
        let mut all = Ordered::default();
        for (graph, body) in checked.schema.graphs.ids().zip(&checked.bodies) {
            for (index, node) in body.iter() {
                let (Op::WaitUntil(expr) | Op::WhenTrue(expr) | Op::OnChange(expr)) = &node.op else { continue };
                let mut walk =
                    Walk { checked, catalog, reads: Reads::default(), seen: BTreeSet::new(), pending: Vec::new() };
                // Another branch can change a local, and another flow the latest output of a step.
                walk.reads.polls = body.leaves(expr).iter().any(|leaf| match *leaf {
                    Leaf::Output(source, pin) => body[source].read_early[pin],
                    Leaf::Local(_) => true,
                });
                walk.expr(graph, expr);
                while let Some(callee) = walk.pending.pop() {
                    match callee {
                        Callee::Shared(graph, shared) => {
                            walk.expr(graph, &checked.bodies[graph.index()].shared[shared].expr)
                        }
                        Callee::Function(function) => (function_exprs[function.index()].iter())
                            .for_each(|expr| walk.expr(checked.schema.functions[function].graph, expr)),
                    }
                }
                all.insert((graph, index), walk.finish());
            }
        }
        Self(all)
    }
}

struct Walk<'a> {
    checked: &'a Checked,
    catalog: &'a Catalog,
    reads: Reads,
    seen: BTreeSet<Callee>,
    pending: Vec<Callee>,
}

impl Walk<'_> {
    fn expr(&mut self, graph: GraphId, expr: &Expr) {
        expr.walk(&mut |part| match part.kind {
            ExprKind::Read(Root::Variable(variable)) => self.reads.variables.push(variable),
            ExprKind::InState(_) => self.reads.variables.push(self.checked.schema.graphs[graph].variables.len()),
            ExprKind::Read(Root::Global(global)) => self.reads.globals.push(global),
            ExprKind::Read(Root::Other(other, _)) => self.reads.graphs.push(other),
            ExprKind::Node { id, .. } => self.reads.polls |= self.catalog[id].uses_context,
            ExprKind::Call(function, _) => self.follow(Callee::Function(function)),
            ExprKind::Shared(shared) => self.follow(Callee::Shared(graph, shared)),
            _ => {}
        });
    }

    fn follow(&mut self, callee: Callee) {
        if self.seen.insert(callee) {
            self.pending.push(callee);
        }
    }

    fn finish(self) -> Reads {
        fn once<T: Ord>(all: Vec<T>) -> Vec<T> {
            BTreeSet::from_iter(all).into_iter().collect()
        }
        let Reads { variables, globals, graphs, polls } = self.reads;
        if polls {
            return Reads { polls, ..Reads::default() };
        }
        Reads { variables: once(variables), globals: once(globals), graphs: once(graphs), polls }
    }
}
