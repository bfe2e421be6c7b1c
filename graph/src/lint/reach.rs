//! Nodes that no flow reaches or reads, states that nothing enters, and functions that nothing calls.

use super::{Project, expressions};
use crate::{
    Code, Diagnostic, Id,
    document::{Graph, Input},
    model::{Body, ExprKind, GraphId, NodeIndex, Op, StateId, Trigger},
};

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    for (graph, body) in project.bodies() {
        // A wire that is wrong was probably meant for one of the nodes that nothing reaches.
        let is_miswired = |error: &Diagnostic| matches!(error.code, Code::BrokenWire | Code::UnknownPin | Code::Limit);
        let written = project.sources.documents.graphs.get(&project.schema.graphs[graph].file);
        if let Some(written) = written.filter(|_| !body.diagnostics.iter().any(is_miswired)) {
            nodes(project, graph, written, body, found);
        }
        states(project, graph, body, found);
        functions(project, graph, body, found);
    }
}

/// Each stretch of nodes is reported once, at its start.
fn nodes(project: &Project<'_>, graph: GraphId, written: &Graph, body: &Body, found: &mut Vec<Diagnostic>) {
    let errors = body.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let mut starts = Vec::from_iter(errors.filter_map(|error| body.find(&error.place.node()?)));
    let starts_flows = |node: &crate::model::Node| {
        !node.passes_through() || node.redirected_to || node.handlers.iter().any(|it| it.trigger != Trigger::Alarm)
    };
    starts.extend(body.iter().filter(|(_, node)| starts_flows(node)).map(|(index, _)| index));
    starts.extend(&body.entries);

    // The model has no data wires, and lacks the flow wires of a node whose type is not known.
    let documents = Vec::from_iter(written.nodes.values());
    let onwards = |index: NodeIndex, next: &mut Vec<NodeIndex>| {
        let (node, Some(written)) = (&body[index], documents.get(index.index())) else { return };
        let wires = node.then.iter().flatten().filter(|wire| !body[wire.node].is_break(wire.input));
        next.extend(wires.map(|wire| wire.node));
        if !body.diagnostics.is_empty() {
            next.extend(written.then.values().flatten().filter_map(|target| body.find(&target.node)));
        }
        let sources = written.with.values().chain(written.args.values()).filter_map(|input| match input {
            Input::Wire(source) => body.find(&source.node),
            _ => None,
        });
        next.extend(sources.filter(|source| body[*source].shape.is_pure()));
    };
    let mut is_seen = vec![false; body.nodes.len()];
    let spread = |mut pending: Vec<NodeIndex>, is_seen: &mut [bool]| {
        let mut count = 0;
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_seen[index.index()], true) {
                count += 1;
                onwards(index, &mut pending);
            }
        }
        count
    };
    spread(starts, &mut is_seen);

    let mut left = Vec::from_iter(body.iter().map(|(index, _)| index).filter(|index| !is_seen[index.index()]));
    let mut followers = Vec::new();
    left.iter().for_each(|index| onwards(*index, &mut followers));
    followers.sort_unstable();
    left.sort_by_key(|index| (followers.binary_search(index).is_ok(), body[*index].shape.is_pure()));
    for first in left {
        let (count, is_pure) = (spread(vec![first], &mut is_seen), body[first].shape.is_pure());
        let (message, help) = match count {
            0 => continue,
            _ if is_pure => ("nothing reads this node's value".into(), "wire it to an input, or delete it"),
            1 => ("no event leads to this node".into(), "wire a flow to it, or delete it"),
            _ => (format!("no event leads to these {count} nodes"), "wire a flow to the first, or delete them"),
        };
        found.push(Diagnostic::new(Code::Unreachable, project.place(graph, &body[first]), message).with_help(help));
    }
}

fn states(project: &Project<'_>, graph: GraphId, body: &Body, found: &mut Vec<Diagnostic>) {
    let interface = &project.schema.graphs[graph];
    let targets = body.nodes.iter().filter_map(|node| if let Op::Go(state) = node.op { Some(state) } else { None });
    let mut is_entered = vec![false; interface.states.len()];
    for innermost in targets.map(|target| interface.states[target].innermost).chain(interface.initial) {
        let outwards = std::iter::successors(Some(innermost), |state| interface.states[*state].parent);
        outwards.take_while(|state| !std::mem::replace(&mut is_entered[state.index()], true)).for_each(drop);
    }
    let is_entered = |state: StateId| is_entered[state.index()];
    for (id, name, state) in interface.states.iter().filter(|_| !body.diagnostics.iter().any(Diagnostic::is_error)) {
        if !is_entered(id) && state.parent.is_none_or(is_entered) {
            let place = project.file(graph).at("states").at(name);
            let warning = Diagnostic::new(Code::Unreachable, place, format!("nothing enters the state `{name}`"));
            found.push(warning.with_help("lead to it with a `state.go`, or make it the initial one"));
        }
    }
}

/// One that other graphs could call may be part of a library, so only those that use their own graph are reported.
fn functions(project: &Project<'_>, graph: GraphId, body: &Body, found: &mut Vec<Diagnostic>) {
    let is_bound = &project.sources.checked.bound_functions;
    let declared = project.schema.graphs[graph].functions.values().copied();
    let mut idle: std::collections::BTreeSet<_> = declared.filter(|function| is_bound[function.to_index()]).collect();
    for node in &body.nodes {
        if let Op::Call(function, _) = node.op {
            idle.remove(&function);
        }
    }
    if !idle.is_empty() {
        expressions(body).for_each(|expr| {
            expr.walk(&mut |part| {
                if let ExprKind::Call(function, _) = part.kind {
                    idle.remove(&function);
                }
            });
        });
    }
    for name in idle.into_iter().map(|id| &project.schema.functions[id].name).filter(|name| !project.may_use(name)) {
        let place = project.file(graph).at("functions").at(name);
        found.push(Diagnostic::new(Code::Unreachable, place, format!("nothing calls the function `{name}`")));
    }
}
