//! Collapses a selection to a graph of its own, which is placed where the selection was.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Nodes, Outcome, Selection,
    flow::{Exit, Pin},
    grouped, node, spread,
    values::{Crossing, Cut, fields},
    wire,
};
use crate::{
    Name, NodeId, Target,
    document::{Graph, Input, Node},
    edit::Edit,
    expr::is_name,
    model::{Body, Busy, NodeIndex, Op, Root, Scope},
    refactor::{
        RefactorError,
        fragment::{add_nodes, only},
        names::{Ids, free_name},
        needs::Needs,
    },
    signature::Catalog,
};

/// Moves the selected nodes into a new graph, and places that where they were. The caller saves it under `name`, which
/// is a path without the suffix.
///
/// Wires that cross the selection's edge become ports and their parameters. Variables that only the selection uses
/// move with it, and those that nothing writes are copied, as are the functions that it calls.
///
/// Ports are queued events, so a flow that crosses one goes on in the same tick, but after the events that are queued
/// already. The placed graph rolls from a random stream of its own. Any other change of behaviour is refused.
pub fn collapse_to_graph(
    graph: &Graph,
    body: &Body,
    catalog: &Catalog,
    selection: &BTreeSet<NodeId>,
    name: &str,
    random: u64,
) -> Result<(Vec<Edit>, Graph), RefactorError> {
    let from = Selection::new(graph, body, catalog, selection)?;
    let stem = name.rsplit('/').next().unwrap_or(name);
    if !is_name(stem) || name.split('/').any(|folder| folder.is_empty() || folder.contains(['.', '\\', ':'])) {
        return Err(RefactorError::BadName(name.into()));
    }
    let Some(&any) = from.steps.first() else {
        return from.refuse(*from.nodes.first().ok_or(RefactorError::NothingSelected)?, NO_FLOW);
    };
    if let Some(page) = &from.page {
        return from.refuse(any, format!("is in `{page}`, and a placed graph's flows would not end with that"));
    }
    let (entries, exits) = (from.entries()?, from.ends()?.exits);
    require_independent(&from, &entries, &exits)?;
    let cut = from.cut(&entries, true)?;
    let mut ids = Ids::new(graph, random);
    let (mut inner, moved) = declarations(&from, &cut)?;
    let place = ids.fresh(stem);
    let mut placed = node("graph.place", None, [("graph", Input::Name(name.into()))]);

    let ports = add_inputs(&from, &cut, &entries, &mut inner, &mut ids)?;
    for port in ports.values() {
        let arguments = cut.params.iter().map(Crossing::argument);
        placed.args.extend(arguments.map(|(param, input)| (format!("{port}.{param}").into(), input)));
    }
    let given = results(&from, &cut, &exits)?;
    let mut edits = vec![cut.removal(&from)];
    for (row, (exit, results)) in exits.iter().zip(given).enumerate() {
        add_output(&from, exit, &results, from.beyond(row), &mut inner, &mut ids);
        placed.then.insert(exit.name.clone(), exit.targets.clone());
        for result in results {
            edits.extend(result.redirect(&from, wire(&place, format!("{}.{}", exit.name, result.name))));
        }
    }
    edits.insert(1, Edit::AddNode { id: place.clone(), node: placed, at: from.corner(0, 0) });
    edits.extend(from.lead_in(|entry| Target { node: place.clone(), input: ports.get(&entry).cloned() }));
    edits.extend(moved.into_iter().map(|name| Edit::SetVariable { name, variable: None }));
    Ok((edits, inner))
}

const NO_FLOW: &str = "is pure, as is all the selection, and a graph needs a flow; collapse it to a function";
const INSTEAD: &str = "collapse to a function instead";

/// A port ends one flow and starts another, so nothing may depend on their being one.
fn require_independent(from: &Selection<'_>, entries: &[Pin], exits: &[Exit]) -> Outcome {
    let before = grouped(from.all().flat_map(|node| from.following(node).map(move |next| (next, node))));
    let outside = |node: &NodeIndex| !from.steps.contains(node);
    let upstream = spread(entries.iter().map(|(node, _)| *node), |node| before(node).into_iter().filter(outside));
    let earlier: Nodes = upstream.iter().copied().filter(outside).collect();
    for (node, output) in from.outputs(&earlier) {
        let (wires, pin) = (&from.body[node].then[output], from.output_name((node, output)));
        let Some(first) = wires.iter().position(|wire| upstream.contains(&wire.node)) else { continue };
        if !from.is_last(node, output) || first + 1 < wires.len() {
            return from.refuse(node, format!("would go on before a placed graph had run from `{pin}`; {INSTEAD}"));
        }
    }
    let inside = from.steps.iter().filter(|_| !exits.is_empty());
    let is_busy = |node: &&NodeIndex| from.body[**node].handlers.iter().any(|it| it.busy != Busy::Parallel);
    if let Some(node) = earlier.iter().chain(inside).find(is_busy) {
        return from.refuse(*node, format!("has a `busy` setting, which does not reach through a port; {INSTEAD}"));
    }
    let later: Nodes = exits.iter().flat_map(|exit| &exit.onward).copied().collect();
    for &node in later.iter().chain(from.steps.iter().filter(|_| !entries.is_empty())) {
        if matches!(from.body[node].op, Op::Consume) {
            return from.refuse(node, "would no longer be in the flow of the event that it consumes");
        }
        let mut lost = from.reads(node).filter(|(source, _)| outside(&node) && earlier.contains(source));
        if let Some((source, _)) = lost.next() {
            let source = from.id(source);
            return from.refuse(node, format!("reads `{source}`, whose value does not pass through ports; {INSTEAD}"));
        }
    }
    Ok(())
}

/// The new graph with its variables and functions, and the variables that the old one no longer needs.
fn declarations(from: &Selection<'_>, cut: &Cut) -> Outcome<(Graph, Vec<Name>)> {
    let graph = from.graph;
    let stays = |node: &NodeIndex| !cut.inside.contains(node) || cut.shared.contains(node);
    let rest = Needs::direct(graph, from.all().filter(stays).map(|node| from.document(node)));
    let is_written = |name: &Name| {
        let root = graph.variables.keys().position(|other| other == name).map(Root::Variable);
        from.body.nodes.iter().any(|node| node.op.place().is_some_and(|place| Some(place.root) == root))
    };
    for &node in &cut.inside {
        if matches!(from.body[node].op, Op::Scope(Scope::Stage { .. })) {
            return from.refuse(node, format!("is a stage of this graph's quest; {INSTEAD}"));
        }
        let needs = Needs::all(graph, [from.document(node)]);
        if let Some(name) = needs.inputs.iter().chain(&needs.outputs).chain(&needs.states).next() {
            return from.refuse(node, format!("uses `{name}`, which belongs to this graph, so leave it out"));
        }
        let is_shared =
            |name: &&Name| graph.variables[*name].exposed || rest.variables.contains(*name) && is_written(name);
        if let Some(name) = needs.variables.iter().find(is_shared) {
            return from.refuse(node, format!("shares `{name}`, but a placed graph has its own variables; {INSTEAD}"));
        }
    }
    let needs = Needs::all(graph, cut.inside.iter().map(|node| from.document(*node)));
    let mut inner = Graph {
        order: graph.order,
        variables: only(&graph.variables, &needs.variables),
        functions: only(&graph.functions, &needs.functions),
        ..Graph::default()
    };
    let is_needed =
        |node: &NodeIndex| from.document(*node).page.as_ref().is_some_and(|it| needs.functions.contains(it));
    let bodies: Nodes = from.all().filter(is_needed).collect();
    if let Some(node) = bodies.iter().find(|node| from.signature(**node).is_some_and(|it| it.memory > 0)) {
        return from.refuse(*node, format!("has a memory, which a copy of its function would not share; {INSTEAD}"));
    }
    let own = bodies.iter().map(|node| (from.id(*node).clone(), from.id(*node).clone()));
    add_nodes(&mut inner, graph, &own.collect());
    Ok((inner, needs.variables.difference(&rest.variables).cloned().collect()))
}

/// Adds the selection's own nodes, and an input port for each way in. It gives the ports' names.
fn add_inputs(
    from: &Selection<'_>,
    cut: &Cut,
    entries: &[Pin],
    inner: &mut Graph,
    ids: &mut Ids<'_>,
) -> Outcome<BTreeMap<Pin, Name>> {
    let has_events = from.steps.iter().any(|node| !from.body[*node].handlers.is_empty());
    if let Some(param) = cut.params.first().filter(|_| entries.len() != 1 || has_events) {
        let reason = "is read by a selection that has several starts, so no one port could pass it; select it too";
        return from.refuse(param.output.0, reason);
    }
    let (mut ports, mut start) = (BTreeMap::new(), NodeId::default());
    for (row, &entry) in entries.iter().enumerate() {
        let target = from.target(entry);
        let wanted = if entries.len() == 1 { "run".into() } else { target.to_string() };
        let port = free_name(&wanted, |name| inner.inputs.contains_key(name));
        let mut first = node("event.input", None, [("port", Input::Name(port.clone()))]);
        first.then.insert("out".into(), vec![target]);
        start = ids.fresh(&first.is);
        add(inner, start.clone(), first, from.corner(-1, row as i32));
        inner.inputs.insert(port.clone(), fields(&cut.params));
        ports.insert(entry, port);
    }
    for (old, id, node) in cut.nodes(from, &start, ids) {
        add(inner, id, node, from.graph.layout.get(from.id(old)).copied());
    }
    Ok(ports)
}

/// The results that each exit passes. A pin belongs to one port, so only that port may lead to its readers.
fn results<'a>(from: &Selection<'_>, cut: &'a Cut, exits: &[Exit]) -> Outcome<Vec<Vec<&'a Crossing>>> {
    let (mut given, otherwise) = (vec![Vec::new(); exits.len()], from.reached_otherwise());
    for result in &cut.results {
        let ports: Vec<_> = (0..exits.len()).filter(|exit| result.is_read_by(from, &exits[*exit].onward)).collect();
        match ports[..] {
            [exit] if !result.is_read_by(from, &otherwise) => given[exit].push(result),
            _ => return from.refuse(result.output.0, format!("is read where no one port could pass it; {INSTEAD}")),
        }
    }
    Ok(given)
}

fn add_output(
    from: &Selection<'_>,
    exit: &Exit,
    results: &[&Crossing],
    at: Option<(i32, i32)>,
    inner: &mut Graph,
    ids: &mut Ids<'_>,
) {
    let mut last = node("event.emit", None, [("port", Input::Name(exit.name.clone()))]);
    last.args.extend(results.iter().map(|result| result.argument()));
    let id = ids.fresh(&last.is);
    for &pin in &exit.from {
        let Some(node) = inner.nodes.get_mut(from.id(pin.0)) else { continue };
        node.then.insert(from.output_name(pin).clone(), vec![id.as_str().into()]);
    }
    add(inner, id, last, at);
    inner.outputs.insert(exit.name.clone(), results.iter().map(|result| result.field()).collect());
}

fn add(graph: &mut Graph, id: NodeId, node: Node, at: Option<(i32, i32)>) {
    graph.layout.extend(at.map(|at| (id.clone(), at)));
    graph.nodes.insert(id, node);
}
