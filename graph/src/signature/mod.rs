//! Node types as the checker and the editor see them: pins, settings and help, but no code.

mod control;
mod shape;
mod synonyms;
mod titles;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use control::Control;
pub use shape::{Shape, ShapeInput, ShapeOutput};
pub use synonyms::synonyms;

use crate::{
    Name, Type,
    document::{Fields, Input, Node, Sorted},
};

/// Every node type that a project can use.
#[derive(Clone, Debug)]
pub struct Catalog {
    signatures: IndexMap<Name, Signature, FxBuildHasher>,
    /// Pure node types by the last part of their id, which is how expressions usually call them.
    functions: FxHashMap<Name, Vec<NodeTypeId>>,
    /// The types that every project has, as if it had declared them.
    pub types: HostTypes,
}

/// Enums and structs that are declared in Rust.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostTypes {
    /// Each enum's variants.
    pub enums: Sorted<Name, Vec<Name>>,
    /// Each struct's fields.
    pub structs: Sorted<Name, Fields>,
}

impl HostTypes {
    /// Adds those of another, in place of any with their names.
    pub fn extend(&mut self, other: &Self) {
        self.enums.extend(other.enums.iter().map(|(name, variants)| (name.clone(), variants.clone())));
        self.structs.extend(other.structs.iter().map(|(name, fields)| (name.clone(), fields.clone())));
    }

    /// Whether it has an enum or a struct of this name.
    pub fn has(&self, name: &str) -> bool {
        self.enums.contains_key(name) || self.structs.contains_key(name)
    }
}

crate::id! {
    /// A node type's index in its [`Catalog`].
    NodeTypeId
}

/// One node type.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its permanent id, such as `flow.branch`.
    pub id: Name,
    /// What it does. The first sentence stands alone.
    pub help: String,
    /// How it takes part in a flow.
    pub kind: Kind,
    /// Its flow inputs.
    pub flow_in: FlowPins,
    /// Its flow outputs.
    pub flow_out: FlowPins,
    /// Its settings and data inputs.
    pub inputs: Vec<Pin>,
    /// Its data outputs.
    pub outputs: Vec<Name>,
    /// The types of its inputs and outputs. The first overload that fits is used.
    pub overloads: Vec<Overload>,
    /// Whether it uses its host or the VM, beyond its pins. A `wait_until` that reads such a node polls.
    pub uses_context: bool,
    /// Whether it can leave a flow output untaken, as a gate does.
    pub chooses: bool,
    /// Whether it can set an alarm, which starts a new flow at the node.
    pub has_alarm: bool,
    /// Whether it can fault.
    pub can_fault: bool,
    /// How many Ints each placement of it remembers in each instance.
    pub memory: usize,
    /// One migration for each version after the first.
    pub migrations: Vec<Migration>,
    /// The host's types that its pins use.
    pub types: HostTypes,
}

/// How a node type takes part in a flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Part of the language, lowered by the compiler.
    Control(Control),
    /// Has no effect and no flow pins.
    Pure,
    /// Acts, then says which flow output is next.
    Step,
    /// A step that can hold its flow until the host resumes it.
    Wait,
    /// Starts a flow when the host raises it.
    Event,
    /// Sends a port or event to each object that its function gives.
    Sender,
}

/// A node type's flow inputs or outputs.
#[derive(Clone, Debug, Default)]
pub struct FlowPins {
    /// Whether it has pins `1`, `2` and so on, as many as are wired. They come before the named ones.
    pub numbered: bool,
    /// The named pins.
    pub named: Vec<Name>,
}

/// A setting or data input of a node type.
#[derive(Clone, Debug)]
pub struct Pin {
    /// Its key in `with`.
    pub name: Name,
    /// What it takes.
    pub role: Role,
    /// What it holds when it is left out, if not its type's default.
    pub default: Option<Input>,
    /// For a Text data input: what it names. A literal must then be one of those names.
    pub domain: Option<Domain>,
}

/// What a pin takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// A literal, a wire or an expression.
    Data,
    /// A literal only.
    Literal,
    /// An expression that is evaluated for each `item` of the list in the node's first pin.
    PerItem,
    /// A `Name` from a fixed set.
    Setting(Domain),
}

/// A set of names that a setting or a data input chooses from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// These words.
    Words(Vec<Name>),
    /// A variable, or a part of one such as `bag.items[i]`.
    Variable,
    /// Another graph's exposed variable, as `graph.variable`.
    Exposed,
    /// One of this graph's input ports, or a project event.
    Input,
    /// One of this graph's output ports.
    Output,
    /// An input port, as `port` or `graph.port`, or a project event.
    AnyInput,
    /// An output port, as `graph.port`.
    AnyOutput,
    /// Any port or project event.
    AnyPort,
    /// A function, as `function` or `graph.function`.
    Function,
    /// One of this graph's states.
    State,
    /// A graph.
    Graph,
    /// A prefab.
    Prefab,
    /// A level.
    Level,
    /// A placed object, as `level/id`.
    Placement,
    /// One of the project's structs.
    Struct,
    /// One of the project's input actions.
    Action,
    /// A file of the project whose name ends in this.
    File(&'static str),
    /// One of the project's items.
    Item,
    /// A tag that any item has.
    ItemTag,
    /// A property that any item has.
    ItemProperty,
    /// One of the project's stats, or a standard one.
    Stat,
    /// A WAV or Ogg Vorbis file of the project.
    Sound,
    /// A PNG file of the project.
    Png,
}

/// One set of types for a node type's pins. [`Type::Any`] stands for a type that is inferred.
#[derive(Clone, Debug, Default)]
pub struct Overload {
    /// A type for each of [`Signature::inputs`].
    pub inputs: Vec<Type>,
    /// A type for each of [`Signature::outputs`].
    pub outputs: Vec<Type>,
}

/// Brings a node from one version of its type to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Migration {
    /// Old and new names of pins and settings. Their wires and values follow.
    pub renamed: &'static [(&'static str, &'static str)],
    /// Any other change, made after the renaming.
    pub change: Option<fn(&mut Node)>,
}

impl Catalog {
    /// The control nodes alone.
    pub fn new() -> Self {
        let (signatures, functions, types) = Default::default();
        let mut catalog = Self { signatures, functions, types };
        for signature in control::signatures() {
            catalog.add(signature);
        }
        catalog
    }

    /// Adds a node type, or replaces the one with its id.
    pub fn add(&mut self, signature: Signature) -> NodeTypeId {
        self.types.extend(&signature.types);
        let short = signature.short_name().into();
        let (index, _) = self.signatures.insert_full(signature.id.clone(), signature);
        let id = NodeTypeId::new(index);
        let callable = self[id].kind == Kind::Pure;
        let named_alike = self.functions.entry(short).or_default();
        named_alike.retain(|other| *other != id);
        named_alike.extend(callable.then_some(id));
        id
    }

    /// The node type with this id.
    pub fn find(&self, id: &str) -> Option<NodeTypeId> {
        self.signatures.get_index_of(id).map(NodeTypeId::new)
    }

    /// The signature of the node type with this id.
    pub fn get(&self, id: &str) -> Option<&Signature> {
        self.signatures.get(id)
    }

    /// Every node type, in the order added.
    pub fn iter(&self) -> impl Iterator<Item = &Signature> {
        self.signatures.values()
    }

    /// The pure node types that an expression can call by this name.
    pub(crate) fn functions(&self, name: &str) -> Vec<NodeTypeId> {
        match self.find(name) {
            Some(id) if self[id].kind == Kind::Pure => vec![id],
            _ => self.functions.get(name).cloned().unwrap_or_default(),
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new()
    }
}

impl std::ops::Index<NodeTypeId> for Catalog {
    type Output = Signature;

    fn index(&self, id: NodeTypeId) -> &Signature {
        &self.signatures[id.index()]
    }
}

impl Signature {
    /// A node type with no pins.
    pub fn new(id: &str, kind: Kind, help: &str) -> Self {
        Self {
            id: id.into(),
            help: help.into(),
            kind,
            flow_in: FlowPins::default(),
            flow_out: FlowPins::default(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            overloads: vec![Overload::default()],
            uses_context: false,
            chooses: false,
            has_alarm: false,
            can_fault: false,
            memory: 0,
            migrations: Vec::new(),
            types: HostTypes::default(),
        }
    }

    /// Adds a setting or data input, of the same type in every overload.
    pub fn add_input(&mut self, name: &str, ty: Type, role: Role, default: Option<Input>) {
        self.inputs.push(Pin { name: name.into(), role, default, domain: None });
        self.overloads.iter_mut().for_each(|overload| overload.inputs.push(ty.clone()));
    }

    /// Adds a Text data input that holds one of a domain's names.
    pub fn add_named(&mut self, name: &str, domain: Domain, default: Option<Input>) {
        self.inputs.push(Pin { name: name.into(), role: Role::Data, default, domain: Some(domain) });
        self.overloads.iter_mut().for_each(|overload| overload.inputs.push(Type::Text));
    }

    /// Adds the setting `name`: the variable that a step changes in place. It must be the first pin.
    pub fn add_place(&mut self, ty: Type) {
        self.add_input("name", ty, Role::Setting(Domain::Variable), None);
    }

    /// Adds a setting with these choices. The first is its default.
    pub fn add_choice(&mut self, name: &str, words: &[&str]) {
        let domain = Domain::Words(words.iter().copied().map(Name::from).collect());
        self.add_input(name, Type::Int, Role::Setting(domain), words.first().map(|word| Input::Name((*word).into())));
    }

    /// Adds a data output, of the same type in every overload.
    pub fn add_output(&mut self, name: &str, ty: Type) {
        self.outputs.push(name.into());
        self.overloads.iter_mut().for_each(|overload| overload.outputs.push(ty.clone()));
    }

    /// The first part of its id, which groups it in the palette.
    pub fn category(&self) -> &str {
        self.id.split_once('.').map_or("", |(category, _)| category)
    }

    /// The last part of its id.
    pub fn short_name(&self) -> &str {
        self.id.rsplit('.').next().unwrap_or_default()
    }

    /// What the editor calls it: `flow.wait_until` is "Wait until".
    pub fn title(&self) -> String {
        if let Some(title) = titles::title(&self.id) {
            return title.into();
        }
        let mut letters = self.short_name().chars().map(|letter| if letter == '_' { ' ' } else { letter });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// The setting that says which of an event node type's ports a node hears, such as an input action.
    pub fn event_setting(&self) -> Option<&Pin> {
        self.inputs.first().filter(|pin| self.kind == Kind::Event && pin.name != *"busy")
    }

    pub(crate) fn is_event_setting(&self, pin: &Pin) -> bool {
        self.event_setting().is_some_and(|setting| setting.name == pin.name)
    }

    /// The version that new nodes of this type are written for.
    pub fn version(&self) -> u32 {
        self.migrations.len() as u32 + 1
    }
}

impl Domain {
    /// What messages call one of its names.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Words(_) => "choice",
            Self::Variable => "variable",
            Self::Exposed => "exposed variable",
            Self::Input | Self::AnyInput => "input port or event",
            Self::Output | Self::AnyOutput => "output port",
            Self::AnyPort => "port or event",
            Self::Function => "function",
            Self::State => "state",
            Self::Graph => "graph",
            Self::Prefab => "prefab",
            Self::Level => "level",
            Self::Placement => "placed object",
            Self::Struct => "struct",
            Self::Action => "input action",
            Self::File(_) => "file",
            Self::Item => "item",
            Self::ItemTag => "item tag",
            Self::ItemProperty => "item property",
            Self::Stat => "stat",
            Self::Sound => "sound",
            Self::Png => "PNG image",
        }
    }

    /// Whether empty text is a choice too, which means no sound or image, or any tag.
    pub fn allows_empty(&self) -> bool {
        matches!(self, Self::ItemTag | Self::Sound | Self::Png)
    }
}

impl FlowPins {
    /// These named pins.
    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { numbered: false, named: names.into_iter().map(Name::from).collect() }
    }
}
