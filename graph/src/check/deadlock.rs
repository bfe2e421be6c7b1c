//! Warns of a cutscene that waits for something which only comes after another cutscene, since that queues behind it.

use std::sync::Arc;

use super::{
    node_place,
    scopes::{is_cutscene, visit},
};
use crate::{
    Code, Diagnostic,
    model::{Body, Expr, ExprKind, GraphId, Node, NodeIndex, Op, Page, PortId, Root, Schema},
};

/// What a flow can wait for.
#[derive(Clone, Copy, PartialEq)]
enum Signal {
    Port(PortId),
    Variable(Root),
}

/// A node that gives a signal.
struct Source {
    signal: Signal,
    graph: GraphId,
    node: NodeIndex,
    /// Whether it can run without a cutscene having begun first.
    is_free: bool,
}

pub(super) fn check(schema: &Schema, bodies: &[Arc<Body>], diagnostics: &mut Vec<Diagnostic>) {
    let mut all = None;
    for (graph, body) in schema.graphs.ids().zip(bodies) {
        for scene in body.nodes.iter().filter(|node| is_cutscene(node)) {
            let mut inside = vec![false; body.nodes.len()];
            let mut pending = outputs(scene, 0);
            while !pending.is_empty() {
                let mut later = Vec::new();
                visit(body, pending, &mut inside, |node| {
                    let detaches = matches!(node.op, Op::Detach);
                    later.extend(if detaches { outputs(node, 1) } else { Vec::new() });
                    !detaches
                });
                pending = later;
            }
            for (_, node) in body.iter().filter(|(index, _)| inside[index.index()]) {
                let culprit = match node.op {
                    Op::Open { graph: screen, .. } => {
                        bodies[screen.index()].nodes.iter().find(|node| is_cutscene(node)).map(|node| {
                            format!("the cutscene `{}` of the screen `{}`", node.id, schema.graphs.short_name(screen))
                        })
                    }
                    _ => awaited(graph, body, node).and_then(|signals| {
                        let all: &Vec<_> = all.get_or_insert_with(|| sources(schema, bodies));
                        let mut sources = all.iter().filter(|source| signals.contains(&source.signal));
                        let can_run =
                            |source: &Source| source.is_free || (source.graph == graph && inside[source.node.index()]);
                        let first = sources.clone().next().filter(|_| !sources.any(can_run))?;
                        let (id, name) = (&bodies[first.graph.index()][first.node].id, first.graph);
                        Some(format!(
                            "`{id}` in `{}`, which needs a cutscene of its own",
                            schema.graphs.short_name(name)
                        ))
                    }),
                };
                let Some(culprit) = culprit else { continue };
                let place = node_place(schema, graph, node);
                if diagnostics.iter().all(|old| old.code != Code::Deadlock || old.place != place) {
                    let message = format!("the cutscene `{}` waits here for {culprit}", scene.id);
                    let help = "cutscenes queue, so neither would end: wait after `done`, or do without the other one";
                    diagnostics.push(Diagnostic::new(Code::Deadlock, place, message).with_help(help));
                }
            }
        }
    }
}

/// All that could end a node's wait, if it waits and that is known.
fn awaited(graph: GraphId, body: &Body, node: &Node) -> Option<Vec<Signal>> {
    match &node.op {
        Op::WaitEvent { port, .. } => Some(vec![Signal::Port(*port)]),
        Op::WaitUntil(condition) => {
            let mut signals = Vec::new();
            reads_only_variables(graph, body, condition, &mut signals).then_some(signals)
        }
        _ => None,
    }
}

/// A pure node that is given an object, or nothing at all, may be asking the world.
fn reads_only_variables(graph: GraphId, body: &Body, condition: &Expr, signals: &mut Vec<Signal>) -> bool {
    let mut is_known = true;
    condition.walk(&mut |part| match part.kind {
        ExprKind::Read(root) => signals.push(variable(graph, root)),
        ExprKind::Node { .. } => {
            let mut has_read = false;
            part.walk(&mut |inner| has_read |= matches!(inner.kind, ExprKind::Read(_) | ExprKind::Shared(_)));
            is_known &= has_read && part.args.iter().all(|arg| arg.ty != crate::Type::Object);
        }
        ExprKind::Shared(index) => is_known &= body.shared[index].expr.is_literal(),
        ExprKind::Call(..) | ExprKind::InState(_) => is_known = false,
        _ => {}
    });
    is_known
}

fn sources(schema: &Schema, bodies: &[Arc<Body>]) -> Vec<Source> {
    let mut sources = Vec::new();
    for (graph, body) in schema.graphs.ids().zip(bodies) {
        let mut free = vec![false; body.nodes.len()];
        let firsts = body.nodes.iter().flat_map(|node| match node.op {
            Op::Detach => outputs(node, 0),
            _ if node.handlers.is_empty() => Vec::new(),
            _ => (0..node.then.len()).flat_map(|output| outputs(node, output)).collect(),
        });
        visit(body, firsts.collect(), &mut free, |node| !is_cutscene(node));
        for (index, node) in body.iter() {
            // Anything may call a function.
            let is_free = free[index.index()] || matches!(node.page, Page::Function(_));
            let mut add = |signal| sources.push(Source { signal, graph, node: index, is_free });
            node.op.place().into_iter().for_each(|place| add(variable(graph, place.root)));
            match &node.op {
                Op::Emit(port, _) => add(Signal::Port(*port)),
                Op::Send(send) => add(Signal::Port(send.port)),
                Op::Ports(inputs) => inputs.iter().flatten().for_each(|send| add(Signal::Port(send.port))),
                Op::Place { inputs, .. } => inputs.iter().for_each(|(port, _)| add(Signal::Port(*port))),
                Op::Link { input, .. } => {
                    sources.push(Source { signal: Signal::Port(*input), graph, node: index, is_free: true });
                }
                _ => {}
            }
        }
    }
    sources
}

/// A variable as any graph would name it.
fn variable(graph: GraphId, root: Root) -> Signal {
    Signal::Variable(if let Root::Variable(index) = root { Root::Other(graph, index) } else { root })
}

fn outputs(node: &Node, output: usize) -> Vec<NodeIndex> {
    node.then.get(output).into_iter().flatten().map(|wire| wire.node).collect()
}
