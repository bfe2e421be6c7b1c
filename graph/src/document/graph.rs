//! `*.graph.ron`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Document, Fields, Format, Sorted, is_default};
use crate::{Name, NodeId, Source, Target, Type, text::write_value};

/// Nodes and wires, with the variables, ports, functions and states that they use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Graph {
    /// The file format.
    pub format: Format,
    /// What the graph is for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Graphs with a lower order tick first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    /// What each instance remembers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variables: Sorted<Name, Variable>,
    /// The ports that it listens on, with their parameters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inputs: Sorted<Name, Fields>,
    /// The ports that it emits on, with their parameters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outputs: Sorted<Name, Fields>,
    /// Its functions. Their nodes name them in `in`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub functions: Sorted<Name, Function>,
    /// Its states. Their nodes name them in `in`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Sorted<Name, State>,
    /// Every node, including those in functions and states.
    pub nodes: Sorted<NodeId, Node>,
    /// Each node's top left corner on the canvas. Nodes without one are laid out automatically.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Sorted<NodeId, (i32, i32)>,
    /// Each state's top left corner on its parent's page. States without one are laid out automatically.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state_layout: Sorted<Name, (i32, i32)>,
    /// Frames that are drawn behind nodes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub comments: Sorted<Name, Comment>,
    /// The points that wires are led through, by [`wire_name`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub reroutes: Sorted<Name, Vec<(i32, i32)>>,
    /// Steps that show as the rows of a list, wherever they follow one another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub folded: BTreeSet<NodeId>,
    /// Old names of variables, ports, parameters, functions and states, and their new ones, for older saves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub renamed: Sorted<Name, Name>,
    /// Removed nodes, and the nodes where saved flows that waited in them go on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redirects: Sorted<NodeId, NodeId>,
}

impl Document for Graph {
    const NAME: &'static str = "Graph";
    const SUFFIX: &'static str = ".graph.ron";
}

/// A variable of a graph or function, or a project's global or constant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// Its type.
    #[serde(rename = "type")]
    pub ty: Type,
    /// The literal that it starts as, if not its type's default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Input>,
    /// Whether prefabs, placements and other objects can see it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exposed: bool,
    /// What it is for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

/// A function's declaration. Its body starts at its `function.entry` node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Function {
    /// What a call passes.
    #[serde(skip_serializing_if = "is_default")]
    pub params: Fields,
    /// What a call gets back.
    #[serde(skip_serializing_if = "is_default")]
    pub results: Fields,
    /// Variables of each call.
    #[serde(skip_serializing_if = "is_default")]
    pub locals: Sorted<Name, Variable>,
    /// A pure function changes nothing but its locals. Calls to it have no flow pins, and work in expressions.
    #[serde(skip_serializing_if = "is_default")]
    pub pure: bool,
    /// What it does.
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
}

/// One state of a graph's state machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    /// The state that this one is nested in.
    #[serde(rename = "in", skip_serializing_if = "is_default")]
    pub parent: Option<Name>,
    /// Whether entering its parent, or starting the instance, enters it.
    #[serde(skip_serializing_if = "is_default")]
    pub initial: bool,
    /// What it stands for.
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
}

/// A titled frame on the canvas. It has no effect on the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    /// Its title.
    pub text: String,
    /// The function or state that it is in.
    #[serde(rename = "in", default, skip_serializing_if = "is_default")]
    pub page: Option<Name>,
    /// Its top left corner.
    pub at: (i32, i32),
    /// Its width and height.
    pub size: (i32, i32),
}

/// What [`Graph::reroutes`] calls a wire, such as `start.out > wait` or `roll.value > hurt.amount`.
pub fn wire_name(from: &Source, to: &Target) -> Name {
    format!("{from} > {to}").into()
}

/// One node, with the flow wires that leave it and the data wires that reach it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The id of its type, such as `flow.branch`.
    pub is: Name,
    /// The version of its type that it was written for, if not 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Option<u32>,
    /// The function or state that it is in. Wires join only nodes that are in the same one.
    #[serde(rename = "in", default, skip_serializing_if = "is_default")]
    pub page: Option<Name>,
    /// Its type's own settings and inputs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Sorted<Name, Input>,
    /// Inputs that the author named: a port's or function's parameters, and the pins of its expressions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub args: Sorted<Name, Input>,
    /// Each flow output's wires, in the order that they run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Sorted<Name, Vec<Target>>,
    /// A comment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

/// What a setting or data input holds. All but `Wire` and `Expr` are literals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// `Bool(true)`
    Bool(bool),
    /// `Int(3)`
    Int(i64),
    /// `Float(0.5)`
    Float(f64),
    /// `Text("{hp} left")`. On a node it interpolates expressions.
    Text(String),
    /// `Vec2(16.0, 8.0)`
    Vec2(f64, f64),
    /// `Color(255, 128, 0, 255)`, with straight alpha.
    Color(u8, u8, u8, u8),
    /// `Ref("castle/gate")`, a placed object.
    Ref(Name),
    /// `List([Int(1), Int(2)])`
    List(Vec<Input>),
    /// `Map([(Text("key"), Int(1))])`
    Map(Vec<(Input, Input)>),
    /// `Struct({"price": Int(5)})`, of the struct type that is wanted there.
    Struct(Sorted<Name, Input>),
    /// `Name("hp")`: a setting's choice, or a variant of the enum that is wanted there.
    Name(Name),
    /// `Wire("roll.value")`
    Wire(Source),
    /// `Expr("hp - damage")`
    Expr(String),
}

impl Node {
    /// The [`wire_name`] of each wire that it holds, given its own id.
    pub fn wire_names<'a>(&'a self, id: &'a NodeId) -> impl Iterator<Item = Name> + 'a {
        let flow = self.then.iter().flat_map(move |(output, targets)| {
            targets.iter().map(move |target| wire_name(&Source { node: id.clone(), pin: output.clone() }, target))
        });
        flow.chain(self.with.iter().chain(self.args.iter()).filter_map(move |(pin, input)| match input {
            Input::Wire(source) => Some(wire_name(source, &Target { node: id.clone(), input: Some(pin.clone()) })),
            _ => None,
        }))
    }

    /// Keeps the flow wires for which `keeps` says so, given their outputs. An output that loses its last wire goes too,
    /// so that connecting and disconnecting leaves no trace in the file.
    pub(crate) fn retain_flow_wires(&mut self, mut keeps: impl FnMut(&Name, &mut Target) -> bool) {
        self.then.retain(|output, wires| {
            let was_empty = wires.is_empty();
            wires.retain_mut(|target| keeps(output, target));
            was_empty || !wires.is_empty()
        });
    }
}

impl Input {
    /// What an input of this type is when it is left out, if a literal can say that.
    pub fn default_of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::Bool => Self::Bool(false),
            Type::Int => Self::Int(0),
            Type::Float => Self::Float(0.0),
            Type::Text => Self::Text(String::new()),
            Type::Vec2 => Self::Vec2(0.0, 0.0),
            Type::Color => Self::Color(0, 0, 0, 0),
            Type::List(_) => Self::List(Vec::new()),
            Type::Map(..) => Self::Map(Vec::new()),
            Type::Struct(_) => Self::Struct(Sorted::default()),
            Type::Object | Type::Enum(_) | Type::Any(_) => return None,
        })
    }

    /// As an author types it into a field: `3`, not `Int(3)`. `ty` is unknown where any type may be typed.
    pub fn shown(&self, ty: &Type) -> String {
        match self {
            Self::Bool(value) => value.to_string(),
            Self::Int(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::Vec2(x, y) => format!("{x}, {y}"),
            Self::Color(red, green, blue, alpha) => format!("#{red:02X}{green:02X}{blue:02X}{alpha:02X}"),
            Self::Text(text) if *ty == Type::Text => text.clone(),
            Self::Text(text) => write_value(text),
            Self::Name(name) if matches!(ty, Type::Enum(_)) => name.to_string(),
            Self::Ref(name) if *ty == Type::Object => name.to_string(),
            Self::Expr(expression) => expression.clone(),
            _ => write_value(self),
        }
    }
}

impl From<bool> for Input {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Input {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<f64> for Input {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
