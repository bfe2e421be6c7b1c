//! Builds the schema: types, variables, ports, functions and states.

mod looks;
mod rules;

use std::sync::Arc;

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::{Documents, Found, Report, levels, literal, problem, table, unknown};
use crate::{
    Code, Diagnostic, Name, Place, Type,
    document::{self, Document, Fields, Sorted, Variable},
    expr::is_name,
    model::{
        Declared, EnumType, Function, GraphId, Interface, Named, Page, Port, PortId, PortKind, Schema, State, StateId,
        StructType,
    },
    signature::{Catalog, Kind, Role},
};

/// How deeply types, and states, may nest.
const MAX_DEPTH: usize = 32;
/// The most parameters or fields in one list.
const MAX_FIELDS: usize = 250;

pub(super) fn schema(documents: &Documents, catalog: &Catalog) -> (Schema, Vec<Diagnostic>) {
    let (file, mut report) = (Place::file(document::Project::SUFFIX), Report::default());
    let project = &mut documents.project.clone();
    add_host_types(&mut project.enums, &catalog.types.enums, &file.at("enums"), &mut report);
    add_host_types(&mut project.structs, &catalog.types.structs, &file.at("structs"), &mut report);
    let schema = Schema { project: project.clone(), host_types: catalog.types.clone(), ..Schema::default() };
    let mut declarer = Declarer { schema, report };
    for name in &documents.files {
        declarer.schema.files.add(name.clone(), ());
    }
    for name in project.all_actions().keys() {
        declarer.report.ok(valid_name(name), || file.at("actions").at(name));
        declarer.schema.actions.add(name.clone(), ());
    }
    declarer.types(project, &file);
    // A literal anywhere can name a placement, and a placement's own values need the graphs.
    levels::name_placements(&mut declarer.schema, documents);
    declarer.project(documents, &file);
    for (file, graph) in &documents.graphs {
        declarer.graph(file, graph);
    }
    declarer.host_ports(catalog);
    let Declarer { mut schema, mut report } = declarer;
    rules::check(documents, &mut report);
    looks::check(documents, &mut report);
    levels::declare(&mut schema, documents, &mut report);
    (schema, report.0)
}

/// A project may declare one of them too, for tools that lack the host's nodes, but only as the host does.
fn add_host_types<T: Clone + PartialEq>(
    own: &mut Sorted<Name, T>,
    hosts: &Sorted<Name, T>,
    section: &Place,
    report: &mut Report,
) {
    for (name, declared) in hosts.iter() {
        if own.insert(name.clone(), declared.clone()).is_some_and(|own| own != *declared) {
            let clash = problem(Code::BadName, format!("the program declares `{name}` in Rust, and differently"));
            report.add(section.at(name), clash.with_help("remove this one, or rename it"));
        }
    }
}

/// A document's name: its path without the suffix.
pub(super) fn name_of<D: Document>(file: &Name) -> Name {
    file.strip_suffix(D::SUFFIX).unwrap_or(file).into()
}

pub(super) fn valid_name(name: &str) -> Found<()> {
    if is_name(name) {
        return Ok(());
    }
    let help = "a name has letters, digits and `_`, starts with no digit, and is not a keyword";
    Err(problem(Code::BadName, format!("`{name}` cannot be a name")).with_help(help))
}

struct Declarer {
    schema: Schema,
    report: Report,
}

impl Declarer {
    fn name(&mut self, name: &Name, section: &Place) -> Place {
        let place = section.at(name);
        self.report.ok(valid_name(name), || place.clone());
        place
    }

    fn types(&mut self, project: &document::Project, file: &Place) {
        for (name, variants) in project.enums.iter() {
            let place = self.name(name, &file.at("enums"));
            let mut seen = std::collections::BTreeSet::new();
            for (index, variant) in variants.iter().enumerate() {
                self.report.ok(valid_name(variant), || place.at(index));
                if !seen.insert(variant) {
                    self.report.add(place.at(index), problem(Code::BadName, format!("`{variant}` is listed twice")));
                }
            }
            if variants.is_empty() {
                self.report.add(place, problem(Code::BadValue, "an enum needs at least one variant"));
            } else if project.structs.contains_key(name) {
                self.report.add(place, problem(Code::BadName, format!("a struct is called `{name}` too")));
            }
            self.schema.enums.add(name.clone(), Arc::new(EnumType { name: name.clone(), variants: variants.clone() }));
        }
        for (name, fields) in project.structs.iter() {
            let place = self.name(name, &file.at("structs"));
            let fields = self.fields(fields, &place);
            self.schema.structs.add(name.clone(), Arc::new(StructType { name: name.clone(), fields }));
        }
        self.struct_nesting(&file.at("structs"));
    }

    /// A struct that could hold itself would let values nest without limit.
    fn struct_nesting(&mut self, section: &Place) {
        fn inner(ty: &Type) -> Option<&Name> {
            match ty {
                Type::Struct(name) => Some(name),
                Type::List(item) | Type::Map(_, item) => inner(item),
                _ => None,
            }
        }
        let structs = &self.schema.structs;
        let mut holds = DiGraph::<(), ()>::new();
        let nodes: Vec<_> = structs.ids().map(|_| holds.add_node(())).collect();
        for (outer, _, declared) in structs.iter() {
            for held in declared.fields.values().filter_map(inner).filter_map(|name| structs.exact(name)) {
                holds.add_edge(nodes[outer], nodes[held], ());
            }
        }
        let mut depths = vec![0; nodes.len()];
        for group in kosaraju_scc(&holds) {
            let first = group[0];
            let depth = 1 + holds.neighbors(first).map(|held| depths[held.index()]).max().unwrap_or(0);
            depths[first.index()] = depth;
            let name = structs.name(first.index());
            if group.len() > 1 || holds.contains_edge(first, first) {
                self.report.add(section.at(name), problem(Code::Cycle, format!("the struct `{name}` holds itself")));
            } else if depth == MAX_DEPTH + 1 {
                self.report
                    .add(section.at(name), problem(Code::Limit, format!("structs nest more than {MAX_DEPTH} deep")));
            }
        }
    }

    fn known_type(&self, ty: &Type, depth: usize) -> Found<()> {
        let project = &self.schema.project;
        match ty {
            _ if depth > MAX_DEPTH => Err(problem(Code::Limit, format!("this type nests more than {MAX_DEPTH} deep"))),
            Type::Enum(name) if !project.enums.contains_key(name) => {
                Err(unknown("enum", name, project.enums.keys().map(Name::as_str)))
            }
            Type::Struct(name) if !project.structs.contains_key(name) => {
                Err(unknown("struct", name, project.structs.keys().map(Name::as_str)))
            }
            Type::List(item) => self.known_type(item, depth + 1),
            Type::Map(key, _) if !key.is_key() => Err(problem(Code::Type, format!("a map's keys cannot be {key}"))
                .with_help("keys can be Bool, Int, Text, Vec2, Color, Object or an enum")),
            Type::Map(key, value) => self.known_type(key, depth + 1).and(self.known_type(value, depth + 1)),
            _ => Ok(()),
        }
    }

    fn ty(&mut self, ty: &Type, place: &Place) -> Type {
        self.report.ok(self.known_type(ty, 1), || place.clone()).map_or(Type::UNKNOWN, |()| ty.clone())
    }

    fn fields(&mut self, fields: &Fields, place: &Place) -> Fields {
        if fields.len() > MAX_FIELDS {
            self.report.add(place.clone(), problem(Code::Limit, format!("there are more than {MAX_FIELDS} of these")));
        }
        let field = |(name, ty): (&Name, &Type)| {
            let place = self.name(name, place);
            (name.clone(), self.ty(ty, &place))
        };
        fields.iter().take(MAX_FIELDS).map(field).collect()
    }

    fn variables(&mut self, variables: &Sorted<Name, Variable>, section: &Place) -> Named<usize, Declared> {
        let mut declared = Named::default();
        for (name, variable) in variables.iter() {
            let place = self.name(name, section);
            let ty = self.ty(&variable.ty, &place.at("type"));
            let value = (variable.value.as_ref())
                .and_then(|value| self.report.ok(literal(&self.schema, value, &ty), || place.at("value")))
                .unwrap_or_else(|| literal::default(ty));
            declared.add(name.clone(), Declared { value, exposed: variable.exposed });
        }
        declared
    }

    fn port(&mut self, key: String, name: &Name, kind: PortKind, params: &Fields, section: &Place) -> PortId {
        let place = self.name(name, section);
        if params.contains_key("sender") {
            self.report.add(place.at("sender"), problem(Code::BadName, "every event already has a `sender`"));
        }
        let params = self.fields(params, &place);
        self.schema.ports.add(key.into(), Port { name: name.clone(), kind, params })
    }

    fn project(&mut self, documents: &Documents, file: &Place) {
        let project = &documents.project;
        if !(1..=1000).contains(&project.tick_rate()) {
            self.report.add(file.at("tick_rate"), problem(Code::BadValue, "the tick rate must be from 1 to 1000"));
        }
        if !<[u32; 2]>::from(project.screen()).iter().all(|side| (1..=4096).contains(side)) {
            self.report.add(file.at("screen"), problem(Code::BadValue, "each side must be from 1 to 4096 pixels"));
        }
        self.schema.globals = self.variables(&project.globals, &file.at("globals"));
        for (_, name, constant) in self.variables(&project.constants, &file.at("constants")).iter() {
            self.schema.constants.add(format!("const.{name}").into(), constant.clone());
        }
        for (name, table) in project.tables.iter() {
            let place = self.name(name, &file.at("tables"));
            let value = table::rows(&self.schema, documents, table, &place, &mut self.report);
            self.schema.constants.add(format!("table.{name}").into(), Declared { value, exposed: false });
        }
        for (name, params) in project.events.iter() {
            self.port(format!("event {name}"), name, PortKind::Event, params, &file.at("events"));
        }
    }

    fn graph(&mut self, file: &Name, graph: &document::Graph) {
        let (id, full_name) = (GraphId::new(self.schema.graphs.len()), name_of::<document::Graph>(file));
        let place = Place::file(file.clone());
        let mut interface = Interface {
            file: file.clone(),
            order: graph.order,
            variables: self.variables(&graph.variables, &place.at("variables")),
            renamed: graph.renamed.clone(),
            redirects: graph.redirects.clone(),
            ..Interface::default()
        };
        for (name, params) in graph.inputs.iter() {
            let port =
                self.port(format!("input {full_name}.{name}"), name, PortKind::Input(id), params, &place.at("inputs"));
            interface.inputs.add(name.clone(), port);
        }
        for (name, params) in graph.outputs.iter() {
            let key = format!("output {full_name}.{name}");
            let port = self.port(key, name, PortKind::Output(id), params, &place.at("outputs"));
            interface.outputs.add(name.clone(), port);
        }
        for (name, function) in graph.functions.iter() {
            let place = self.name(name, &place.at("functions"));
            if graph.states.contains_key(name) {
                self.report.add(place.clone(), problem(Code::BadName, format!("a state is called `{name}` too")));
            }
            let function = Function {
                graph: id,
                name: name.clone(),
                params: self.fields(&function.params, &place.at("params")),
                results: self.fields(&function.results, &place.at("results")),
                locals: self.variables(&function.locals, &place.at("locals")),
                pure: function.pure,
            };
            let function = self.schema.functions.add(format!("{full_name}.{name}").into(), function);
            interface.functions.add(name.clone(), function);
        }
        self.states(graph, &mut interface, &place.at("states"));
        self.schema.graphs.add(full_name, interface);
    }

    fn states(&mut self, graph: &document::Graph, interface: &mut Interface, section: &Place) {
        let mut children = Children::new();
        for (name, state) in graph.states.iter() {
            let place = self.name(name, section);
            let parent = state.parent.as_ref().filter(|parent| {
                let known = graph.states.contains_key(*parent);
                if !known {
                    self.report.add(place.at("in"), unknown("state", parent, graph.states.keys().map(Name::as_str)));
                }
                known
            });
            children.entry(parent).or_default().push((name, state.initial));
        }
        interface.initial = self.nested_states(&children, None, 0, &mut interface.states, section);
        for name in graph.states.keys() {
            if interface.states.exact(name).is_none() {
                let message = format!("`{name}` is nested in itself, or more than {MAX_DEPTH} deep");
                self.report.add(section.at(name), problem(Code::Cycle, message));
                let id = StateId::new(interface.states.len());
                interface
                    .states
                    .add(name.clone(), State { parent: None, span: id.index()..id.index() + 1, innermost: id });
            }
        }
    }

    /// Numbers the states in `parent`, and gives the innermost one that entering it leads to.
    fn nested_states(
        &mut self,
        children: &Children<'_>,
        parent: Option<(&Name, StateId)>,
        depth: usize,
        states: &mut Named<StateId, State>,
        section: &Place,
    ) -> Option<StateId> {
        let here = children.get(&parent.map(|(name, _)| name)).filter(|_| depth < MAX_DEPTH)?;
        let mut entered = Vec::new();
        for &(name, initial) in here {
            let id = StateId::new(states.len());
            states.add(name.clone(), State { parent: parent.map(|(_, id)| id), span: 0..0, innermost: id });
            states[id].innermost =
                self.nested_states(children, Some((name, id)), depth + 1, states, section).unwrap_or(id);
            states[id].span = id.index()..states.len();
            entered.extend(initial.then_some(states[id].innermost));
        }
        if entered.len() != 1 {
            let message = format!("exactly one of the states beside `{}` must be `initial`", here[0].0);
            self.report.add(section.at(here[0].0), problem(Code::BadValue, message));
        }
        entered.first().copied()
    }

    fn host_ports(&mut self, catalog: &Catalog) {
        for signature in catalog.iter().filter(|signature| signature.kind == Kind::Event) {
            let types = signature.overloads[0].outputs.iter().cloned();
            let params: Fields = signature.outputs.iter().cloned().zip(types).collect();
            let names = match signature.event_setting().map(|pin| &pin.role) {
                Some(Role::Setting(domain)) => (self.schema.choices(domain, None, Page::Main).iter())
                    .map(|choice| format!("{}:{choice}", signature.id).into())
                    .collect(),
                _ => vec![signature.id.clone()],
            };
            for name in names {
                let key = format!("host {name}").into();
                self.schema.ports.add(key, Port { name, kind: PortKind::Host, params: params.clone() });
            }
        }
    }
}

/// Each state's name and whether it is initial, by its parent.
type Children<'a> = std::collections::BTreeMap<Option<&'a Name>, Vec<(&'a Name, bool)>>;
