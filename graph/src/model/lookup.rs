//! Resolves the names that authors write for ports, functions and placements, and lists what they could write.

use std::collections::BTreeSet;

use super::{FunctionId, GraphId, Interface, Page, PlacementId, PortId, PortKind, Schema};
use crate::{Name, document::is_sound, signature::Domain};

impl Schema {
    /// The input port or project event that `name` means inside the graph `here`.
    pub fn input(&self, here: Option<GraphId>, name: &str) -> Option<PortId> {
        let port = self.member(here, name, |graph, name| graph.inputs.get(name).copied());
        port.map(|(_, port)| port).or_else(|| self.ports.exact(&format!("event {name}")))
    }

    /// The output port that `name` means inside the graph `here`.
    pub fn output(&self, here: Option<GraphId>, name: &str) -> Option<PortId> {
        Some(self.member(here, name, |graph, name| graph.outputs.get(name).copied())?.1)
    }

    /// The port of an event node type: `id`, or `id:choice` if it has a setting.
    pub fn host_port(&self, name: &str) -> Option<PortId> {
        self.ports.exact(&format!("host {name}"))
    }

    /// The function that `name` means inside the graph `here`.
    pub fn function(&self, here: Option<GraphId>, name: &str) -> Option<FunctionId> {
        Some(self.member(here, name, |graph, name| graph.functions.get(name).copied())?.1)
    }

    /// The variable that `name` means inside the graph `here`, exposed or not.
    pub fn variable(&self, here: Option<GraphId>, name: &str) -> Option<(GraphId, usize)> {
        self.member(here, name, |graph, name| graph.variables.exact(name))
    }

    /// The placement `level/id`.
    pub fn placement(&self, name: &str) -> Option<PlacementId> {
        let (level, id) = name.rsplit_once('/')?;
        self.placed_in(self.levels.find(level)?, id)
    }

    /// What an author calls a port from outside its graph.
    pub fn port_name(&self, id: PortId) -> String {
        let port = &self.ports[id];
        match port.kind {
            PortKind::Input(graph) | PortKind::Output(graph) => self.qualified(None, graph, &port.name),
            PortKind::Event | PortKind::Host => port.name.to_string(),
        }
    }

    /// Every name that a setting can take, on a page of the graph `here`.
    pub fn choices(&self, domain: &Domain, here: Option<GraphId>, page: Page) -> Vec<Name> {
        fn all<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Name> {
            names.map(Name::from).collect()
        }
        fn distinct<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<Name> {
            names.collect::<BTreeSet<_>>().into_iter().cloned().collect()
        }
        let items = &self.project.items;
        let own = |graph| Some(graph) == here;
        let ports = |wanted: &dyn Fn(PortKind) -> bool| {
            let ports = self.ports.values().filter(|port| wanted(port.kind));
            let name = |port: &super::Port| match port.kind {
                PortKind::Input(graph) | PortKind::Output(graph) => self.qualified(here, graph, &port.name).into(),
                _ => port.name.clone(),
            };
            ports.map(name).collect()
        };
        let graph = here.map(|graph| &self.graphs[graph]);
        match domain {
            Domain::Words(words) => words.clone(),
            Domain::Variable => {
                let function = if let Page::Function(id) = page { Some(&self.functions[id]) } else { None };
                let locals = function.into_iter().flat_map(|function| function.locals.names());
                let mut names = all(locals.chain(graph.into_iter().flat_map(|graph| graph.variables.names())));
                names.extend(self.globals.names().map(|name| format!("global.{name}").into()));
                names
            }
            Domain::Exposed => (self.graphs.iter())
                .flat_map(|(id, _, graph)| {
                    let exposed = graph.variables.iter().filter(|(.., variable)| variable.exposed);
                    exposed.map(move |(_, name, _)| self.qualified(None, id, name).into())
                })
                .collect(),
            Domain::Input => ports(&|kind| kind == PortKind::Event || matches!(kind, PortKind::Input(of) if own(of))),
            Domain::Output => ports(&|kind| matches!(kind, PortKind::Output(of) if own(of))),
            Domain::AnyInput => ports(&|kind| matches!(kind, PortKind::Input(_) | PortKind::Event)),
            Domain::AnyOutput => ports(&|kind| matches!(kind, PortKind::Output(_))),
            Domain::AnyPort => ports(&|kind| kind != PortKind::Host),
            Domain::Function => self
                .functions
                .values()
                .map(|function| self.qualified(here, function.graph, &function.name).into())
                .collect(),
            Domain::State => all(graph.into_iter().flat_map(|graph| graph.states.names())),
            Domain::Graph => all(self.graphs.names()),
            Domain::Prefab => all(self.prefabs.names()),
            Domain::Level => all(self.levels.names()),
            Domain::Placement => (self.placements.values())
                .map(|placement| format!("{}/{}", self.levels.short_name(placement.level), placement.id).into())
                .collect(),
            Domain::Struct => all(self.structs.names()),
            Domain::Action => all(self.actions.names()),
            Domain::File(suffix) => self
                .files
                .iter()
                .map(|(_, name, ())| name.clone())
                .filter(|name| crate::paths::ends_in(name, suffix))
                .collect(),
            Domain::Png => self.choices(&Domain::File(".png"), None, Page::Main),
            Domain::Item => items.keys().cloned().collect(),
            Domain::ItemTag => distinct(items.values().flat_map(|item| &item.tags)),
            Domain::ItemProperty => distinct(items.values().flat_map(|item| item.properties.keys())),
            Domain::Stat => all(self.project.stat_names()),
            Domain::Sound => {
                self.files.iter().map(|(_, name, ())| name).filter(|name| is_sound(name)).cloned().collect()
            }
        }
    }

    fn qualified(&self, here: Option<GraphId>, graph: GraphId, name: &str) -> String {
        if here == Some(graph) { name.into() } else { format!("{}.{name}", self.graphs.short_name(graph)) }
    }

    /// Looks for `name` in `here`, or for `graph.name` in that graph.
    fn member<T>(
        &self,
        here: Option<GraphId>,
        name: &str,
        find: impl Fn(&Interface, &str) -> Option<T>,
    ) -> Option<(GraphId, T)> {
        let (graph, name) = match name.rsplit_once('.') {
            Some((graph, name)) => (self.graphs.find(graph)?, name),
            None => (here?, name),
        };
        Some((graph, find(&self.graphs[graph], name)?))
    }
}
