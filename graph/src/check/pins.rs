//! Finds which pins a node has, from its type and its settings. No wire is followed yet.

use std::collections::BTreeSet;

use super::{Found, problem, typing::Typer};
use crate::{
    Code, Name, Type,
    document::{Input, Node},
    model::{FunctionId, GraphId, Page, PlacementId, PortId, PortKind, PrefabId, Schema, StateId},
    signature::{Control, Domain, FlowPins, Kind, Role, Shape, ShapeOutput, Signature},
};

/// What a node's settings refer to.
#[derive(Clone, Default)]
pub(super) enum Subject {
    #[default]
    None,
    Port(PortId),
    Link(PortId, PortId),
    Function(FunctionId),
    State(StateId),
    Struct(Name),
    Prefab(PrefabId),
    Placement(PlacementId, PortPins),
    Graph(GraphId, PortPins),
}

/// The ports behind each flow pin of a node that shows ports. Ports of one name and shape share a pin.
#[derive(Clone, Default)]
pub struct PortPins {
    /// Each flow input, with at least one port.
    pub inputs: Vec<(Name, Vec<PortId>)>,
    /// Each flow output, likewise.
    pub outputs: Vec<(Name, Vec<PortId>)>,
}

/// A parameter in a node's `args`.
pub(super) struct Param {
    pub name: Name,
    pub ty: Type,
    /// The exposed variable that it sets. It is left alone if the parameter is not given.
    pub variable: Option<(GraphId, usize)>,
}

/// The pins that every node of a type has.
pub(super) fn fixed(signature: &Signature, node: &Node, wired_inputs: &BTreeSet<&Name>) -> Shape {
    let outputs = signature.outputs.iter().zip(&signature.overloads[0].outputs);
    Shape {
        node_type: None,
        flow_in: flow_pins(&signature.flow_in, wired_inputs.iter().copied()),
        flow_out: flow_pins(&signature.flow_out, node.then.keys()),
        inputs: Vec::new(),
        outputs: outputs.map(|(name, ty)| ShapeOutput { name: name.clone(), ty: ty.clone() }).collect(),
    }
}

/// The number of a numbered pin.
pub(super) fn number(pin: &str) -> Option<i64> {
    pin.parse::<u32>().ok().filter(|_| !pin.starts_with(['0', '+'])).map(i64::from)
}

fn flow_pins<'a>(pins: &FlowPins, used: impl Iterator<Item = &'a Name>) -> Vec<Name> {
    if !pins.numbered {
        return pins.named.clone();
    }
    let mut numbers: BTreeSet<_> = used.filter_map(|pin| number(pin)).chain([1]).collect();
    numbers.insert(numbers.last().map_or(1, |last| last + 1));
    numbers.iter().map(|number| number.to_string().into()).chain(pins.named.iter().cloned()).collect()
}

/// The name that a setting holds.
pub(super) fn setting_name<'a>(node: &'a Node, signature: &'a Signature, pin: &str) -> Found<&'a str> {
    let default = || signature.inputs.iter().find(|input| input.name == *pin)?.default.as_ref();
    match node.with.get(pin).or_else(default) {
        Some(Input::Name(name)) => Ok(name),
        Some(Input::Ref(name)) if pin == "object" => Ok(name),
        Some(_) => Err(problem(Code::BadValue, format!("`{pin}` is a setting, so it must be a Name(\"…\")"))),
        None => Err(problem(Code::BadValue, format!("`{pin}` is not set"))),
    }
}

/// Resolves the settings that decide a node's pins. An error comes with the name of its setting.
pub(super) fn subject(
    typer: Typer<'_>,
    signature: &Signature,
    node: &Node,
) -> Result<Subject, (Name, crate::Diagnostic)> {
    let (schema, here) = (typer.schema, typer.graph);
    let mut subject = match (signature.kind, typer.page) {
        (Kind::Control(Control::Entry | Control::Return), Page::Function(function)) => Subject::Function(function),
        (Kind::Event, _) => schema.host_port(&signature.id).map_or(Subject::None, Subject::Port),
        (Kind::Control(_) | Kind::Sender, _) => Subject::None,
        _ => return Ok(Subject::None),
    };
    for pin in &signature.inputs {
        let Role::Setting(domain) = &pin.role else { continue };
        let of_event = signature.is_event_setting(pin);
        if !of_event && !domain.decides_pins(signature.kind) {
            continue;
        }
        let name = setting_name(node, signature, &pin.name).map_err(|error| (pin.name.clone(), error))?;
        let own = |port: &PortId| !matches!(schema.ports[*port].kind, PortKind::Input(of) | PortKind::Output(of) if Some(of) != here);
        let found = match domain {
            _ if of_event => schema.host_port(&format!("{}:{name}", signature.id)).map(Subject::Port),
            Domain::Input => schema.input(here, name).filter(own).map(Subject::Port),
            Domain::Output => schema.output(here, name).filter(own).map(Subject::Port),
            Domain::AnyInput => schema.input(here, name).map(|input| match subject {
                Subject::Port(output) => Subject::Link(output, input),
                _ => Subject::Port(input),
            }),
            Domain::AnyOutput => schema.output(here, name).map(Subject::Port),
            Domain::AnyPort => {
                let (input, output) = (schema.input(here, name), schema.output(here, name));
                if node.with.contains_key("from") { output.or(input) } else { input.or(output) }.map(Subject::Port)
            }
            Domain::Function => schema.function(here, name).map(Subject::Function),
            Domain::State => here.and_then(|graph| schema.graphs[graph].states.exact(name)).map(Subject::State),
            Domain::Struct => schema.structs.exact(name).map(|_| Subject::Struct(name.into())),
            Domain::Prefab => schema.prefabs.find(name).map(Subject::Prefab),
            Domain::Graph => schema.graphs.find(name).map(|graph| Subject::Graph(graph, port_pins(schema, [graph]))),
            _ => schema.placement(name).map(|id| {
                let graphs = schema.placements[id].behaviours.iter().map(|behaviour| behaviour.graph);
                Subject::Placement(id, port_pins(schema, graphs))
            }),
        };
        subject = found.ok_or_else(|| (pin.name.clone(), typer.unknown_choice(domain, name)))?;
    }
    Ok(subject)
}

impl Domain {
    pub(super) fn decides_pins(&self, kind: Kind) -> bool {
        match self {
            Self::Words(_) | Self::Variable | Self::Exposed => false,
            _ => matches!(kind, Kind::Control(_)) || (kind == Kind::Sender && *self == Self::AnyInput),
        }
    }
}

/// The pins of a node that shows the ports of an object with these graphs.
pub fn port_pins(schema: &Schema, graphs: impl IntoIterator<Item = GraphId>) -> PortPins {
    let mut pins = PortPins::default();
    for graph in graphs {
        let interface = &schema.graphs[graph];
        for (pins, ports) in [(&mut pins.inputs, &interface.inputs), (&mut pins.outputs, &interface.outputs)] {
            for (_, name, &port) in ports.iter() {
                match pins.iter_mut().find(|(pin, _)| pin == name) {
                    Some((_, alike)) if schema.ports[alike[0]].params == schema.ports[port].params => alike.push(port),
                    Some(_) => pins.push((schema.port_name(port).into(), vec![port])),
                    None => pins.push((name.clone(), vec![port])),
                }
            }
        }
    }
    pins
}

/// Adds the pins that a node's subject gives it, and returns its parameters.
pub(super) fn of_subject(schema: &Schema, kind: Kind, subject: &Subject, shape: &mut Shape) -> Vec<Param> {
    use Control::{Any, Call, Cancel, Entry, Input, Open, WaitEvent};
    let param = |(name, ty): (&Name, &Type)| Param { name: name.clone(), ty: ty.clone(), variable: None };
    let output = |(name, ty): (&Name, &Type)| ShapeOutput { name: name.clone(), ty: ty.clone() };
    match (subject, kind) {
        (Subject::Port(port), Kind::Control(Input | Any | WaitEvent)) => {
            shape.outputs.extend(schema.ports[*port].params.iter().map(output));
            shape.outputs.push(ShapeOutput { name: "sender".into(), ty: Type::Object });
            Vec::new()
        }
        (Subject::Port(_), Kind::Control(Cancel) | Kind::Event) => Vec::new(),
        (Subject::Port(port), _) => schema.ports[*port].params.iter().map(param).collect(),
        (Subject::Function(function), Kind::Control(Entry)) => {
            shape.outputs.extend(schema.functions[*function].params.iter().map(output));
            Vec::new()
        }
        (Subject::Function(function), Kind::Control(Call)) => {
            let function = &schema.functions[*function];
            if function.pure {
                (shape.flow_in, shape.flow_out) = (Vec::new(), Vec::new());
            }
            shape.outputs.extend(function.results.iter().map(output));
            function.params.iter().map(param).collect()
        }
        (Subject::Function(function), _) => schema.functions[*function].results.iter().map(param).collect(),
        (Subject::Struct(name), _) => {
            shape.outputs.push(ShapeOutput { name: "value".into(), ty: Type::Struct(name.clone()) });
            schema.structs.get(name).into_iter().flat_map(|structure| structure.fields.iter().map(param)).collect()
        }
        (Subject::Prefab(prefab), _) => {
            exposed(schema, schema.prefabs[*prefab].behaviours.iter().map(|behaviour| behaviour.graph))
        }
        (Subject::Placement(_, pins), _) => of_ports(schema, pins, shape, Vec::new()),
        (Subject::Graph(graph, pins), Kind::Control(Open)) => {
            let (flow_in, closed) = (shape.flow_in.clone(), shape.flow_out.clone());
            let results = PortPins { inputs: Vec::new(), outputs: pins.outputs.clone() };
            let params = of_ports(schema, &results, shape, exposed(schema, [*graph]));
            shape.flow_in = flow_in;
            shape.flow_out.extend(closed.into_iter().filter(|pin| schema.graphs[*graph].outputs.get(pin).is_none()));
            params
        }
        (Subject::Graph(graph, pins), _) => of_ports(schema, pins, shape, exposed(schema, [*graph])),
        (Subject::None | Subject::Link(..) | Subject::State(_), _) => Vec::new(),
    }
}

fn exposed(schema: &Schema, graphs: impl IntoIterator<Item = GraphId>) -> Vec<Param> {
    let mut params = Vec::<Param>::new();
    for graph in graphs {
        for (index, name, variable) in schema.graphs[graph].variables.iter().filter(|(.., variable)| variable.exposed) {
            let taken = params.iter().any(|param| param.name == *name);
            let name = if taken { format!("{}.{name}", schema.graphs.short_name(graph)).into() } else { name.clone() };
            params.push(Param { name, ty: variable.ty().clone(), variable: Some((graph, index)) });
        }
    }
    params
}

/// A port's parameter is the pin `port.parameter`.
fn of_ports(schema: &Schema, pins: &PortPins, shape: &mut Shape, mut params: Vec<Param>) -> Vec<Param> {
    let fields = |(pin, ports): &(Name, Vec<PortId>)| -> Vec<(Name, Type)> {
        schema.ports[ports[0]].params.iter().map(|(name, ty)| (format!("{pin}.{name}").into(), ty.clone())).collect()
    };
    shape.flow_in = pins.inputs.iter().map(|(name, _)| name.clone()).collect();
    shape.flow_out = pins.outputs.iter().map(|(name, _)| name.clone()).collect();
    shape.outputs.extend(pins.outputs.iter().flat_map(fields).map(|(name, ty)| ShapeOutput { name, ty }));
    params.extend(pins.inputs.iter().flat_map(fields).map(|(name, ty)| Param { name, ty, variable: None }));
    params
}
