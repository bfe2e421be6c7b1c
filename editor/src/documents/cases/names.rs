//! The ports and variables that a step could name, with their types. A test finds its objects only as it runs, so this
//! is for offering names and fields, and whatever is typed stays.

use wirework_graph::{
    Name, Type,
    document::{Fields, Step},
    edit::Direction,
    model::{Attached, GraphId, PortId, PortKind, Schema},
};

/// The graphs of the object that the case has made last.
#[derive(Default)]
pub(super) struct Subject(Vec<GraphId>);

impl Subject {
    /// The object that a name most likely means.
    pub fn named(schema: &Schema, name: &str) -> Self {
        let placed = schema.placements.values().find(|placed| placed.id == *name).map(|placed| &placed.behaviours);
        let behaviours = placed.or_else(|| Some(&schema.prefabs.get(name)?.behaviours));
        Self(behaviours.map_or_else(|| Vec::from_iter(schema.graphs.find(name)), |all| graphs(all)))
    }

    pub fn follow(&mut self, schema: &Schema, step: &Step) {
        match step {
            Step::Graph(name, _) => self.0 = Vec::from_iter(schema.graphs.find(name)),
            Step::Spawn(name, _) => {
                self.0 = schema.prefabs.get(name).map(|it| graphs(&it.behaviours)).unwrap_or_default()
            }
            _ => {}
        }
    }

    /// Its own variables.
    pub fn variables(&self, schema: &Schema) -> Fields {
        Fields(variables(schema, &self.0).collect())
    }

    /// What `Set` could write.
    pub fn writable(&self, schema: &Schema) -> Fields {
        let globals = schema.project.globals.iter().map(|(name, it)| (format!("global.{name}").into(), it.ty.clone()));
        let members = self.objects(schema).flat_map(|(prefix, graphs)| {
            let position = (!prefix.is_empty()).then(|| ("position".into(), Type::Vec2));
            let all = variables(schema, &graphs).chain(position);
            Vec::from_iter(all.map(|(name, ty)| (format!("{prefix}{name}").into(), ty)))
        });
        Fields(members.chain(globals).collect())
    }

    /// The ports that a step could name, and for inputs the project's events.
    pub fn ports(&self, schema: &Schema, direction: Direction) -> Vec<(Name, PortId)> {
        let mut all = Vec::new();
        for (prefix, graphs) in self.objects(schema) {
            for graph in graphs.iter().map(|graph| &schema.graphs[*graph]) {
                let ports = if direction == Direction::Input { &graph.inputs } else { &graph.outputs };
                all.extend(ports.iter().map(|(_, name, port)| (format!("{prefix}{name}").into(), *port)));
            }
        }
        let events =
            schema.ports.iter().filter(|(.., port)| port.kind == PortKind::Event && direction == Direction::Input);
        all.extend(events.map(|(id, _, port)| (port.name.clone(), id)));
        all
    }

    /// The parameters of the port that a path most likely means.
    pub fn parameters(&self, schema: &Schema, direction: Direction, path: &str) -> Fields {
        let own = |graph: &GraphId| match direction {
            Direction::Input => schema.input(Some(*graph), path),
            Direction::Output => schema.output(Some(*graph), path),
        };
        let alike = || {
            let is_side = |kind| {
                matches!(kind, PortKind::Output(_)) == (direction == Direction::Output) && kind != PortKind::Host
            };
            let ports = schema.ports.values().filter(|port| is_side(port.kind) && *port.name == *last(path));
            only(ports.map(|port| &port.params))
        };
        let port = self.0.iter().find_map(own).map(|port| &schema.ports[port].params);
        port.or_else(alike).cloned().unwrap_or_default()
    }

    /// The type of the variable that a path most likely means.
    pub fn type_of(&self, schema: &Schema, path: &str) -> Type {
        let of = |graph: GraphId| schema.graphs[graph].variables.get(last(path)).map(|variable| variable.ty());
        let found = match path.split_once('.') {
            Some(("global", name)) => schema.project.globals.get(name).map(|global| &global.ty),
            _ if last(path) == "position" => Some(&Type::Vec2),
            Some(_) => only(schema.graphs.ids().filter_map(of)),
            None => self.0.iter().copied().find_map(of),
        };
        found.cloned().unwrap_or(Type::UNKNOWN)
    }

    /// Itself and each placement, with what goes before the name of a member.
    fn objects(&self, schema: &Schema) -> impl Iterator<Item = (String, Vec<GraphId>)> {
        let placed = schema.placements.values().map(|placed| (format!("{}.", placed.id), graphs(&placed.behaviours)));
        std::iter::once((String::new(), self.0.clone())).chain(placed)
    }
}

fn graphs(behaviours: &[Attached]) -> Vec<GraphId> {
    behaviours.iter().map(|behaviour| behaviour.graph).collect()
}

fn variables(schema: &Schema, graphs: &[GraphId]) -> impl Iterator<Item = (Name, Type)> {
    let all = graphs.iter().flat_map(|graph| schema.graphs[*graph].variables.iter());
    all.map(|(_, name, variable)| (name.clone(), variable.ty().clone()))
}

fn last(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// What all of them are, if they agree.
fn only<T: PartialEq>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|first| all.all(|other| other == *first))
}
