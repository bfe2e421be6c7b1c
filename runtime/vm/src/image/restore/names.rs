//! Finds what an image's names mean now. A name that still exists means what it says; any other may have been renamed.

use wirework_graph::{
    Name,
    document::Sorted,
    model::{GraphId, LevelId, NodeIndex, PlacementId, PortId, PortKind, renames},
};

use super::Restorer;
use crate::{image::HandlerName, program::HandlerId};

impl<'a> Restorer<'a> {
    pub(super) fn graph(&self, name: &str) -> Option<GraphId> {
        self.program.schema.renamed_file(&self.program.schema.graphs, name)
    }

    pub(super) fn level(&self, name: &str) -> Option<LevelId> {
        self.program.schema.renamed_file(&self.program.schema.levels, name)
    }

    pub(super) fn placement(&self, name: &str) -> Option<PlacementId> {
        let (schema, (level, id)) = (&self.program.schema, name.rsplit_once('/')?);
        let renamed = &schema.project.renamed;
        schema.placements.exact(name).or_else(|| {
            let short = format!("{}/{id}", level.rsplit('/').next().unwrap_or(level));
            let moved = self.level(level).map(|level| format!("{}/{id}", schema.levels.short_name(level)));
            [Some(name), Some(&short), moved.as_deref()]
                .into_iter()
                .flatten()
                .flat_map(|name| renames(renamed, name))
                .find_map(|name| schema.placement(name))
        })
    }

    /// A port by its key. If it is gone, that is noted as the end of `what`.
    pub(super) fn port(&mut self, key: &str, what: &str) -> Option<PortId> {
        let found = self.find_port(key);
        if found.is_none() {
            self.note(format!("{what} was dropped, because the {key} is gone"));
        }
        found
    }

    fn find_port(&self, key: &str) -> Option<PortId> {
        let (schema, (kind, name)) = (&self.program.schema, key.split_once(' ')?);
        schema.ports.exact(key).or_else(|| match name.rsplit_once('.').filter(|_| kind != "host") {
            Some((graph, port)) => {
                let graph = &schema.graphs[self.graph(graph)?];
                let ports = if kind == "input" { &graph.inputs } else { &graph.outputs };
                renames(&graph.renamed, port).find_map(|port| ports.get(port)).copied()
            }
            None => {
                renames(&schema.project.renamed, name).find_map(|name| schema.ports.exact(&format!("{kind} {name}")))
            }
        })
    }

    /// Where the renames of a port's parameters are.
    pub(super) fn renames_of(&self, port: PortId) -> &'a Sorted<Name, Name> {
        let schema = &self.program.schema;
        match schema.ports[port].kind {
            PortKind::Input(graph) | PortKind::Output(graph) => &schema.graphs[graph].renamed,
            PortKind::Event | PortKind::Host => &schema.project.renamed,
        }
    }

    pub(super) fn node(&self, graph: GraphId, id: &str) -> Option<NodeIndex> {
        renames(&self.program.schema.graphs[graph].redirects, id)
            .find_map(|id| self.program.bodies[graph.index()].find(id))
    }

    pub(super) fn handler(&self, graph: GraphId, HandlerName(node, port): &HandlerName) -> Option<HandlerId> {
        let node = self.program.node(graph, self.node(graph, node)?).id.clone();
        let port = port
            .as_ref()
            .and_then(|port| self.find_port(port))
            .map(|port| self.program.schema.ports.name(port).clone());
        self.handlers.get(&(graph, HandlerName(node, port))).copied()
    }

    /// The first of the names that a flow's value may have now for which `find` gives something.
    pub(super) fn find_value<T>(&self, graph: GraphId, name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let renamed = &self.program.schema.graphs[graph].renamed;
        find(name).or_else(|| match name.split_once('.') {
            Some((node, pin)) => {
                let node = &self.program.node(graph, self.node(graph, node)?);
                let migrated = node.shape.node_type.and_then(|id| self.program.renamed_pins.get(&id));
                let pins =
                    renames(renamed, pin).chain(migrated.into_iter().flat_map(|migrated| renames(migrated, pin)));
                pins.into_iter().find_map(|pin| find(&format!("{}.{pin}", node.id)))
            }
            None => renames(renamed, name).find_map(&find),
        })
    }
}
