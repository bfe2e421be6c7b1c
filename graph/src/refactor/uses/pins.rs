//! Uses in the names of pins, where a node takes those from a port, function, struct or graph.

use super::Walker;
use crate::{
    Type,
    document::{Input, Node},
    model::{FunctionId, GraphId, PortId},
    refactor::symbol::{Owner, Slot},
    signature::{Control, Kind, Shape},
};

/// What a node's pins are named after.
#[derive(Default)]
pub(super) struct Subject {
    /// What its parameters are names in.
    args: Option<Owner>,
    /// What its data outputs are names in.
    outputs: Option<Owner>,
    /// What its flow outputs are names in.
    cases: Option<Owner>,
    /// The graphs whose exposed variables are its parameters.
    exposed: Vec<GraphId>,
    /// The graphs whose ports are its flow pins.
    ports: Vec<GraphId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    In,
    Out,
}

const SHARED_PIN: &str = "this pin stands for the ports of several graphs, which would no longer have one name";

impl Walker<'_> {
    pub(super) fn subject(&self, here: GraphId, node: &Node, shape: &Shape) -> Subject {
        use Control as C;
        let schema = self.schema;
        let setting = |pin: &str| match node.with.get(pin) {
            Some(Input::Name(name) | Input::Ref(name)) => name.as_str(),
            _ => "",
        };
        let value = shape.inputs.iter().find(|input| input.name == *"value").map(|input| &input.ty);
        let parameters = || self.port(here, node, setting("port")).map(Owner::PortParameter);
        let graphs = |pin| Vec::from_iter(schema.graphs.find(setting(pin)));
        let (own, mut subject) = (self.function_of(here, node), Subject::default());
        match self.sources.catalog.get(&node.is).map(|signature| signature.kind) {
            Some(Kind::Control(C::Input | C::Any | C::WaitEvent)) => subject.outputs = parameters(),
            Some(Kind::Sender | Kind::Control(C::Emit | C::Send | C::Broadcast | C::Bubble)) => {
                subject.args = parameters();
            }
            Some(Kind::Control(C::Entry)) => subject.outputs = own.map(Owner::FunctionParameter),
            Some(Kind::Control(C::Return)) => subject.args = own.map(Owner::FunctionResult),
            Some(Kind::Control(C::Call)) => {
                let function = schema.function(Some(here), setting("function"));
                subject.args = function.map(Owner::FunctionParameter);
                subject.outputs = function.map(Owner::FunctionResult);
            }
            Some(Kind::Control(C::Make)) => subject.args = schema.structs.exact(setting("struct")).map(Owner::Field),
            Some(Kind::Control(C::Split)) if let Some(Type::Struct(of)) = value => {
                subject.outputs = schema.structs.exact(of).map(Owner::Field);
            }
            Some(Kind::Control(C::Switch)) if let Some(Type::Enum(of)) = value => {
                subject.cases = schema.enums.exact(of).map(Owner::Variant);
            }
            Some(Kind::Control(C::Spawn)) => subject.exposed = self.behaviours(setting("prefab")),
            Some(Kind::Control(C::Place)) => (subject.exposed, subject.ports) = (graphs("graph"), graphs("graph")),
            Some(Kind::Control(C::Open)) => (subject.exposed, subject.ports) = (graphs("screen"), graphs("screen")),
            Some(Kind::Control(C::Ports)) => {
                subject.ports = schema.placement(setting("object")).map(|it| self.graphs_of(it)).unwrap_or_default();
            }
            _ => {}
        }
        subject
    }

    /// The port or event that a node's `port` setting names.
    pub(super) fn port(&self, here: GraphId, node: &Node, name: &str) -> Option<PortId> {
        let (input, output) = (self.schema.input(Some(here), name), self.schema.output(Some(here), name));
        match node.is.as_str() {
            "event.emit" | "event.any" => output,
            "flow.wait_event" if node.with.contains_key("from") => output.or(input),
            "flow.wait_event" => input.or(output),
            _ => input,
        }
    }

    pub(super) fn function_of(&self, here: GraphId, node: &Node) -> Option<FunctionId> {
        self.schema.graphs[here].functions.get(node.page.as_ref()?).copied()
    }

    /// Marks a parameter's or data output's name, and says what it stands for.
    pub(super) fn data_pin(&mut self, subject: &Subject, side: Side, pin: &str) -> Option<Slot> {
        if let Some(owner) = if side == Side::In { subject.args } else { subject.outputs } {
            return self.read(owner, pin, 0)?.slot;
        }
        let is_exposed = |&(graph, index): &(GraphId, usize)| self.schema.graphs[graph].variables[index].exposed;
        let variable = |graph: &GraphId| self.schema.variable(Some(*graph), pin).filter(|(of, _)| of == graph);
        if let Some((graph, index)) = subject.exposed.iter().filter_map(variable).find(is_exposed)
            && side == Side::In
        {
            let name = self.schema.graphs[graph].variables.name(index);
            self.mark_graph_of(pin, 0);
            self.mark_whole(Owner::Variable(graph), name, pin);
            return Some((Owner::Variable(graph), name.clone()));
        }
        let (port, name) = pin.rsplit_once('.')?;
        let ports = self.flow_pin(subject, side, port);
        let mut owners = ports.iter().map(|port| Owner::PortParameter(*port));
        let owner = owners.clone().find(|owner| self.is_target(*owner, name)).or(owners.next())?;
        if ports.len() > 1 && self.is_target(owner, name) {
            self.spans.obstacle = Some(SHARED_PIN);
        }
        self.read(owner, name, port.len() + 1)?.slot
    }

    /// Marks a flow pin's name, and gives the ports that it stands for.
    pub(super) fn flow_pin(&mut self, subject: &Subject, side: Side, pin: &str) -> Vec<PortId> {
        let schema = self.schema;
        if let Some(owner) = subject.cases.filter(|_| side == Side::Out && pin != "default") {
            self.mark(owner, pin, 0);
        }
        let (graph, name) = pin.rsplit_once('.').map_or((None, pin), |(graph, name)| (Some(graph), name));
        let graphs =
            subject.ports.iter().filter(|id| graph.is_none_or(|graph| schema.graphs.find(graph) == Some(**id)));
        let all =
            |id: &GraphId| if side == Side::In { &schema.graphs[*id].inputs } else { &schema.graphs[*id].outputs };
        let mut ports: Vec<_> = graphs.filter_map(|id| all(id).get(name).copied()).collect();
        let params = ports.first().map(|first| &schema.ports[*first].params);
        ports.retain(|port| Some(&schema.ports[*port].params) == params);
        for port in &ports {
            self.mark_graph_of(pin, 0);
            self.mark_whole(Owner::Port(*port), name, pin);
            if ports.len() > 1 && self.is_target(Owner::Port(*port), name) {
                self.spans.obstacle = Some(SHARED_PIN);
            }
        }
        ports
    }

    /// Whether the target is one of the ports that are a node's flow inputs.
    pub(super) fn shows_target(&self, subject: &Subject) -> bool {
        let mut inputs = subject.ports.iter().flat_map(|graph| self.schema.graphs[*graph].inputs.values());
        inputs.any(|port| self.target.0 == Owner::Port(*port))
    }

    /// A pin is `graph.name` only while another graph has the name, so a new name replaces all of it.
    fn mark_whole(&mut self, owner: Owner, name: &str, pin: &str) {
        if self.is_target(owner, name) {
            self.spans.uses.push(0..pin.len());
        }
    }
}
