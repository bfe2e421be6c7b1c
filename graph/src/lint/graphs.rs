//! Graphs that have events, and that nothing runs.

use super::Project;
use crate::{
    Code, Diagnostic,
    document::Input,
    model::GraphId,
    signature::{Domain, Pin, Role},
};

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    let schema = project.schema;
    // With no first level, a host or the command line says what runs.
    if schema.start.is_none() {
        return;
    }
    let behaviours = schema.prefabs.values().flat_map(|prefab| &prefab.behaviours).map(|attached| attached.graph);
    let of_levels = schema.levels.values().filter_map(|level| level.graph);
    let mut is_run = vec![false; schema.graphs.len()];
    behaviours.chain(of_levels).chain(schema.game_graphs.iter().copied()).for_each(|id| is_run[id.index()] = true);

    let has_events = project.bodies().filter(|(_, body)| body.nodes.iter().any(|node| !node.handlers.is_empty()));
    let mut idle = Vec::from_iter(has_events.map(|(graph, _)| graph).filter(|graph| !is_run[graph.index()]));
    if !idle.is_empty() {
        named_by_nodes(project).for_each(|graph| is_run[graph.index()] = true);
    }
    idle.retain(|graph| !is_run[graph.index()] && !project.may_use(schema.graphs.short_name(*graph)));
    found.extend(idle.into_iter().map(|graph| {
        Diagnostic::new(Code::UnusedGraph, project.file(graph), "nothing runs this graph")
            .with_help("make it a prefab's behaviour or a level's graph, or begin it as a quest or open it as a screen")
    }));
}

/// The graphs that nodes place, begin or open.
fn named_by_nodes<'a>(project: &'a Project<'a>) -> impl Iterator<Item = GraphId> + 'a {
    let takes_graph = |pin: &&Pin| pin.role == Role::Setting(Domain::Graph) || pin.domain == Some(Domain::Graph);
    let nodes = project.sources.documents.graphs.values().flat_map(|graph| graph.nodes.values());
    nodes.flat_map(move |node| {
        let pins = project.sources.catalog.get(&node.is).into_iter().flat_map(|signature| &signature.inputs);
        pins.filter(takes_graph).filter_map(|pin| match node.with.get(&pin.name).or(pin.default.as_ref())? {
            Input::Name(name) => project.schema.graphs.find(name),
            Input::Text(name) => project.schema.graphs.find(name),
            _ => None,
        })
    })
}
