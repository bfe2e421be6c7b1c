//! The things that have names, and that references and renames are about.

use std::fmt;

use crate::{
    Name, Place,
    document::{Document, Level, Project},
    edit::Direction,
    model::{FunctionId, GraphId, LevelId, PortId, PortKind, PrefabId, Schema},
};

/// Something that a project declares. `graph` and `level` are the paths of files, with their suffixes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Symbol {
    /// A graph's variable.
    Variable { graph: Name, name: Name },
    /// A graph's port.
    Port { graph: Name, direction: Direction, name: Name },
    /// A parameter of a graph's port.
    PortParameter { graph: Name, direction: Direction, port: Name, name: Name },
    /// A graph's function.
    Function { graph: Name, name: Name },
    /// A function's parameter.
    FunctionParameter { graph: Name, function: Name, name: Name },
    /// A function's result.
    FunctionResult { graph: Name, function: Name, name: Name },
    /// A function's local.
    Local { graph: Name, function: Name, name: Name },
    /// A graph's state.
    State { graph: Name, name: Name },
    /// A global.
    Global(Name),
    /// A constant.
    Constant(Name),
    /// A data table.
    Table(Name),
    /// A project event.
    Event(Name),
    /// A parameter of a project event.
    EventParameter { event: Name, name: Name },
    /// An enum.
    Enum(Name),
    /// A variant of the enum `of`.
    Variant { of: Name, name: Name },
    /// A struct.
    Struct(Name),
    /// A field of the struct `of`.
    Field { of: Name, name: Name },
    /// An input action.
    Action(Name),
    /// An item.
    Item(Name),
    /// A stat.
    Stat(Name),
    /// An object in a level.
    Placement { level: Name, name: Name },
}

/// What a name is a name in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Variable(GraphId),
    /// A port or event, whose only name is its own.
    Port(PortId),
    PortParameter(PortId),
    Function(GraphId),
    FunctionParameter(FunctionId),
    FunctionResult(FunctionId),
    Local(FunctionId),
    State(GraphId),
    Global,
    Constant,
    Table,
    Enum,
    Variant(usize),
    Struct,
    Field(usize),
    Action,
    Item,
    Stat,
    Placement(LevelId),
    /// A whole file, whose only name is its own.
    GraphFile(GraphId),
    PrefabFile(PrefabId),
    LevelFile(LevelId),
    /// No symbol, but a value: `node` for a node's outputs, and `node.pin` for a pin of its expressions.
    Node(GraphId),
}

/// A name, and what it is a name in.
pub(super) type Slot = (Owner, Name);

/// All that a project declares.
pub fn symbols(schema: &Schema) -> Vec<Symbol> {
    declared(schema).into_iter().map(|(symbol, _)| symbol).collect()
}

macro_rules! name_of {
    ($symbol:expr) => {{
        use Symbol::*;
        match $symbol {
            Variable { name, .. } | Port { name, .. } | PortParameter { name, .. } | Function { name, .. } => name,
            FunctionParameter { name, .. } | FunctionResult { name, .. } | Local { name, .. } => name,
            State { name, .. } | EventParameter { name, .. } | Variant { name, .. } | Field { name, .. } => name,
            Placement { name, .. } | Global(name) | Constant(name) | Table(name) | Event(name) => name,
            Enum(name) | Struct(name) | Action(name) | Item(name) | Stat(name) => name,
        }
    }};
}

impl Symbol {
    /// Its own name, without those of what it is in.
    pub fn name(&self) -> &Name {
        name_of!(self)
    }

    /// What it is once it has been renamed.
    pub fn named(&self, name: &str) -> Self {
        let mut symbol = self.clone();
        *name_of!(&mut symbol) = name.into();
        symbol
    }

    /// What kind of thing it is, such as "input port".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Variable { .. } => "variable",
            Self::Port { direction: Direction::Input, .. } => "input port",
            Self::Port { direction: Direction::Output, .. } => "output port",
            Self::PortParameter { .. } | Self::FunctionParameter { .. } | Self::EventParameter { .. } => "parameter",
            Self::Function { .. } => "function",
            Self::FunctionResult { .. } => "result",
            Self::Local { .. } => "local",
            Self::State { .. } => "state",
            Self::Global(_) => "global",
            Self::Constant(_) => "constant",
            Self::Table(_) => "table",
            Self::Event(_) => "event",
            Self::Enum(_) => "enum",
            Self::Variant { .. } => "variant",
            Self::Struct(_) => "struct",
            Self::Field { .. } => "field",
            Self::Action(_) => "input action",
            Self::Item(_) => "item",
            Self::Stat(_) => "stat",
            Self::Placement { .. } => "placed object",
        }
    }

    /// The file that declares it.
    pub(super) fn file(&self) -> Place {
        Place::file(match self {
            Self::Variable { graph, .. } | Self::Port { graph, .. } | Self::PortParameter { graph, .. } => graph,
            Self::Function { graph, .. } | Self::FunctionParameter { graph, .. } | Self::State { graph, .. } => graph,
            Self::FunctionResult { graph, .. } | Self::Local { graph, .. } => graph,
            Self::Placement { level, .. } => level,
            _ => Project::SUFFIX,
        })
    }

    pub(super) fn resolve(&self, schema: &Schema) -> Option<Slot> {
        declared(schema).into_iter().find(|(symbol, _)| symbol == self).map(|(_, owner)| (owner, self.name().clone()))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", self.noun(), self.name())
    }
}

fn declared(schema: &Schema) -> Vec<(Symbol, Owner)> {
    let mut all = Vec::new();
    let mut add = |owner, names: &mut dyn Iterator<Item = &Name>, symbol: &dyn Fn(Name) -> Symbol| {
        all.extend(names.map(|name| (symbol(name.clone()), owner)));
    };
    let file = |graph: GraphId| schema.graphs[graph].file.clone();
    for (id, _, graph) in schema.graphs.iter() {
        add(Owner::Variable(id), &mut names(&graph.variables), &|name| Symbol::Variable { graph: file(id), name });
        add(Owner::Function(id), &mut names(&graph.functions), &|name| Symbol::Function { graph: file(id), name });
        add(Owner::State(id), &mut names(&graph.states), &|name| Symbol::State { graph: file(id), name });
    }
    for (id, _, declared) in schema.functions.iter() {
        let (graph, function) = (|| file(declared.graph), || declared.name.clone());
        let parameter = |name| Symbol::FunctionParameter { graph: graph(), function: function(), name };
        let result = |name| Symbol::FunctionResult { graph: graph(), function: function(), name };
        let local = |name| Symbol::Local { graph: graph(), function: function(), name };
        add(Owner::FunctionParameter(id), &mut declared.params.keys(), &parameter);
        add(Owner::FunctionResult(id), &mut declared.results.keys(), &result);
        add(Owner::Local(id), &mut names(&declared.locals), &local);
    }
    for (id, _, declared) in schema.ports.iter() {
        let of = match declared.kind {
            PortKind::Input(graph) => Some((graph, Direction::Input)),
            PortKind::Output(graph) => Some((graph, Direction::Output)),
            PortKind::Event => None,
            PortKind::Host => continue,
        };
        add(Owner::Port(id), &mut [&declared.name].into_iter(), &|name| match of {
            Some((graph, direction)) => Symbol::Port { graph: file(graph), direction, name },
            None => Symbol::Event(name),
        });
        add(Owner::PortParameter(id), &mut declared.params.keys(), &|name| match (of, declared.name.clone()) {
            (Some((graph, direction)), port) => Symbol::PortParameter { graph: file(graph), direction, port, name },
            (None, event) => Symbol::EventParameter { event, name },
        });
    }
    let project = &schema.project;
    add(Owner::Global, &mut project.globals.keys(), &Symbol::Global);
    add(Owner::Constant, &mut project.constants.keys(), &Symbol::Constant);
    add(Owner::Table, &mut project.tables.keys(), &Symbol::Table);
    let is_own = |name: &&Name| !schema.host_types.has(name);
    add(Owner::Enum, &mut project.enums.keys().filter(is_own), &Symbol::Enum);
    add(Owner::Struct, &mut project.structs.keys().filter(is_own), &Symbol::Struct);
    add(Owner::Action, &mut names(&schema.actions), &Symbol::Action);
    add(Owner::Item, &mut project.items.keys(), &Symbol::Item);
    add(Owner::Stat, &mut Vec::from_iter(project.stat_names().map(Name::from)).iter(), &Symbol::Stat);
    for (id, of, declared) in schema.enums.iter().filter(|(_, of, _)| is_own(of)) {
        add(Owner::Variant(id), &mut declared.variants.iter(), &|name| Symbol::Variant { of: of.clone(), name });
    }
    for (id, of, declared) in schema.structs.iter().filter(|(_, of, _)| is_own(of)) {
        add(Owner::Field(id), &mut declared.fields.keys(), &|name| Symbol::Field { of: of.clone(), name });
    }
    for placement in schema.placements.values() {
        let level = || format!("{}{}", schema.levels.name(placement.level), Level::SUFFIX).into();
        let symbol = |name| Symbol::Placement { level: level(), name };
        add(Owner::Placement(placement.level), &mut [&placement.id].into_iter(), &symbol);
    }
    all
}

fn names<I: crate::Id, T>(named: &crate::model::Named<I, T>) -> impl Iterator<Item = &Name> {
    named.iter().map(|(_, name, _)| name)
}
