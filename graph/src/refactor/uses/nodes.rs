//! Uses in graphs: their declarations, and their nodes' settings, inputs and wires.

use std::collections::BTreeMap;

use super::{
    Walker, Wanted,
    expression::Scope,
    pins::{Side, Subject},
};
use crate::{
    Name, NodeId, Place, Target, Type,
    document::{Graph, Input, Node},
    migrate,
    model::{Body, GraphId},
    refactor::{
        Hit,
        symbol::{Owner, Slot},
    },
    signature::{Domain, Pin, Role, Shape},
    text::write_value,
};

/// A graph whose nodes are being read.
struct Context<'a> {
    id: GraphId,
    graph: &'a Graph,
    body: &'a Body,
    subjects: BTreeMap<&'a NodeId, Subject>,
}

/// The nodes that give out what they are given, so that a carrier is followed through them.
const RELAYS: [&str; 5] = ["var.get", "object.get", "var.formula", "var.capture", "flow.for_each"];

impl Walker<'_> {
    pub(super) fn graphs(&mut self) {
        let (sources, no_shape) = (self.sources, Shape::default());
        for (id, _, interface) in self.schema.graphs.iter() {
            let Some(written) = sources.documents.graphs.get(&interface.file) else { continue };
            // The checker's pins are those of the newest version of each node.
            let (graph, body) = (&*migrate(written, sources.catalog), &*sources.checked.bodies[id.index()]);
            let shape = |node: &NodeId| body.shape(node).unwrap_or(&no_shape);
            let subjects = graph.nodes.iter().map(|(node, it)| (node, self.subject(id, it, shape(node)))).collect();
            let (context, file) = (Context { id, graph, body, subjects }, Place::file(interface.file.clone()));
            let mut copy = graph.clone();
            self.declarations(id, &mut copy, &file);
            for (node, document) in copy.nodes.iter_mut() {
                self.node(&context, node, document, shape(node), &file.at("nodes").at(node));
            }
            if !is_same(&copy, graph) {
                follow_reroutes(graph, &mut copy);
                self.found.revision.graphs.insert(interface.file.clone(), copy);
            }
        }
    }

    fn declarations(&mut self, id: GraphId, graph: &mut Graph, file: &Place) {
        let interface = &self.schema.graphs[id];
        self.variables(Owner::Variable(id), &mut graph.variables, &file.at("variables"));
        let sides =
            [("inputs", &mut graph.inputs, &interface.inputs), ("outputs", &mut graph.outputs, &interface.outputs)];
        for (section, ports, ids) in sides {
            self.entries(ports, &file.at(section), |walker, name, params, place| {
                let Some(&port) = ids.get(name) else { return };
                walker.mark(Owner::Port(port), name, 0);
                walker.fields(Owner::PortParameter(port), params, place);
            });
        }
        self.entries(&mut graph.functions, &file.at("functions"), |walker, name, function, place| {
            let Some(&own) = interface.functions.get(name) else { return };
            walker.mark(Owner::Function(id), name, 0);
            walker.fields(Owner::FunctionParameter(own), &mut function.params, &place.at("params"));
            walker.fields(Owner::FunctionResult(own), &mut function.results, &place.at("results"));
            walker.variables(Owner::Local(own), &mut function.locals, &place.at("locals"));
        });
        self.entries(&mut graph.states, &file.at("states"), |walker, name, state, place| {
            walker.mark(Owner::State(id), name, 0);
            state.parent.iter_mut().for_each(|parent| walker.word(Owner::State(id), parent, &place.at("in")));
        });
        // What only decorates a function or state is no use of it, but follows it.
        for page in graph.comments.values_mut().filter_map(|comment| comment.page.as_mut()) {
            if self.is_target(Owner::Function(id), page) || self.is_target(Owner::State(id), page) {
                *page = self.new.into();
            }
        }
        let follow =
            |(name, at): (Name, _)| (if self.is_target(Owner::State(id), &name) { self.new.into() } else { name }, at);
        graph.state_layout = std::mem::take(&mut graph.state_layout.0).into_iter().map(follow).collect();
    }

    fn node(&mut self, context: &Context<'_>, id: &NodeId, node: &mut Node, shape: &Shape, place: &Place) {
        let (written, subject) = (&context.graph.nodes[id], &context.subjects[id]);
        let function = self.function_of(context.id, written);
        let page = if function.is_some() { Owner::Function(context.id) } else { Owner::State(context.id) };
        // Being in a function or state is no use of it, so it is not listed.
        if node.page.as_ref().is_some_and(|name| self.is_target(page, name)) {
            node.page = Some(self.new.into());
        }
        let input = |name: &str, in_args| shape.inputs.iter().find(|it| it.name == *name && it.in_args == in_args);
        let ty = |name: &str, in_args| input(name, in_args).map_or(Type::UNKNOWN, |input| input.ty.clone());
        let is_pin = |name: &&Name| input(name, true).is_none_or(|input| input.inferred);
        let pins: Vec<_> = written.args.keys().filter(is_pin).map(|name| (name.clone(), ty(name, true))).collect();
        let scope = Scope { graph: Some(context.id), function, node: Some(id), pins: &pins, ..Scope::default() };

        let declared = self.sources.catalog.get(&node.is).map_or(&[][..], |signature| &signature.inputs);
        let item = match declared.first().map(|first| ty(&first.name, false)) {
            Some(Type::List(item)) => Type::clone(&item),
            _ => Type::UNKNOWN,
        };
        // Whether what it is given ends up as a name: by way of its output, or of the variable that it writes.
        let mut relays = RELAYS.contains(&node.is.as_str()) && self.carries(Owner::Node(context.id), id);
        for pin in declared {
            let Some(old) = node.with.get(&pin.name).or(pin.default.as_ref()).cloned() else { continue };
            let (mut value, place) = (old.clone(), place.at("with").at(&pin.name));
            let ty = ty(&pin.name, false);
            let wanted = Wanted { ty: &ty, is_name: relays || self.takes_name(pin.domain.as_ref()) };
            match &pin.role {
                Role::Setting(_) => relays |= self.setting(pin, written, &mut value, scope, relays, &place),
                Role::Literal => self.literal(&mut value, wanted, &place),
                Role::Data | Role::PerItem => {
                    let item = Some(&item).filter(|_| pin.role == Role::PerItem);
                    let slot = self.input(context, &mut value, Scope { item, ..scope }, wanted, &place);
                    if self.is_taken_twice(slot.as_ref(), pin.domain.as_ref()) {
                        self.found.doubts.push(Hit { place, text: write_value(&old) });
                    }
                }
            }
            if !is_same(&value, &old) {
                node.with.insert(pin.name.clone(), value);
            }
        }
        for (name, value) in node.with.iter_mut().filter(|(name, _)| !declared.iter().any(|pin| pin.name == **name)) {
            let wanted = Wanted { ty: &Type::UNKNOWN, is_name: false };
            self.input(context, value, scope, wanted, &place.at("with").at(name));
        }
        self.entries(&mut node.args, &place.at("args"), |walker, name, value, place| {
            let slot = walker.data_pin(subject, Side::In, name);
            let unhidden = slot.is_none().then_some(name);
            let (owner, slot) = slot.unwrap_or_else(|| (Owner::Node(context.id), format!("{id}.{name}").into()));
            let wanted = Wanted { ty: &ty(name, true), is_name: walker.carries(owner, &slot) };
            walker.input(context, value, Scope { unhidden, ..scope }, wanted, place);
        });
        self.entries(&mut node.then, &place.at("then"), |walker, output, targets, place| {
            walker.flow_pin(subject, Side::Out, output);
            if written.is == *"flow.switch" && ty("value", false) == Type::Text {
                walker.mark_text(output, 0, false);
            }
            targets.iter_mut().for_each(|target| walker.target(context, target, place));
        });
    }

    /// It says whether the setting names a carrier.
    fn setting(
        &mut self,
        pin: &Pin,
        node: &Node,
        value: &mut Input,
        scope: Scope<'_>,
        is_name: bool,
        place: &Place,
    ) -> bool {
        let (Input::Name(name) | Input::Ref(name), Role::Setting(domain), Some(here)) = (value, &pin.role, scope.graph)
        else {
            return false;
        };
        let schema = self.schema;
        let owner = match domain {
            Domain::Variable => {
                let root = name.split(['.', '[']).next().unwrap_or_default().trim().to_owned();
                let mut owners = scope.function.map(Owner::Local).into_iter().chain([Owner::Variable(here)]);
                let unhidden = owners.any(|owner| self.type_of(owner, &root).is_some()).then_some(root.as_str());
                let slot = self.source(name, Scope { unhidden, ..scope }, is_name, place).slot;
                return slot.is_some_and(|slot| self.carriers.contains(&slot));
            }
            Domain::Exposed => schema.variable(Some(here), name).map(|(graph, _)| Owner::Variable(graph)),
            _ if pin.name == *"port" => self.port(here, node, name).map(Owner::Port),
            Domain::Input | Domain::AnyInput => schema.input(Some(here), name).map(Owner::Port),
            Domain::Output | Domain::AnyOutput => schema.output(Some(here), name).map(Owner::Port),
            Domain::Function => schema.function(Some(here), name).map(|it| Owner::Function(schema.functions[it].graph)),
            Domain::State => Some(Owner::State(here)),
            _ => None,
        };
        let slot = owner.map(|owner| (owner, Name::from(name.rsplit('.').next().unwrap_or_default())));
        self.carriers.extend(slot.clone().filter(|_| is_name));
        self.edit(name, place, |walker, name| match owner {
            Some(owner) => walker.mark_path(owner, name, 0),
            None => walker.choice(domain, name, 0),
        });
        slot.is_some_and(|slot| self.carriers.contains(&slot))
    }

    /// It gives what the value is read from, if that is one thing.
    fn input(
        &mut self,
        context: &Context<'_>,
        input: &mut Input,
        scope: Scope<'_>,
        wanted: Wanted<'_>,
        place: &Place,
    ) -> Option<Slot> {
        match input {
            Input::Expr(text) => return self.source(text, scope, wanted.is_name, place).slot,
            Input::Text(text) => self.interpolated(text, scope, wanted.is_name, place),
            Input::List(items) if items.iter().any(|item| matches!(item, Input::Text(_))) => {
                let wanted = Wanted { ty: &Type::Text, ..wanted };
                for item in items {
                    self.input(context, item, scope, wanted, place);
                }
            }
            Input::Wire(source) => {
                let subject = context.subjects.get(&source.node)?;
                let mut slot = None;
                self.edit(&mut source.pin, place, |walker, pin| slot = walker.data_pin(subject, Side::Out, pin));
                let slot = slot.unwrap_or_else(|| (Owner::Node(context.id), source.node.as_str().into()));
                self.carriers.extend(wanted.is_name.then(|| slot.clone()));
                return Some(slot);
            }
            _ => self.literal(input, wanted, place),
        }
        None
    }

    fn target(&mut self, context: &Context<'_>, target: &mut Target, place: &Place) {
        if let (Some(subject), Some(input), Owner::GraphFile(_)) =
            (context.subjects.get(&target.node), &mut target.input, self.target.0)
        {
            return self.edit(input, place, |walker, input| drop(walker.flow_pin(subject, Side::In, input)));
        }
        let Some(subject) = context.subjects.get(&target.node).filter(|it| self.shows_target(it)) else { return };
        let inputs = context.body.shape(&target.node).map_or(&[][..], |shape| &shape.flow_in);
        let is_screen = context.graph.nodes[&target.node].is == *"screen.open";
        let Some(mut input) = target.input.as_ref().or(inputs.first()).filter(|_| !is_screen).cloned() else { return };
        self.edit(&mut input, place, |walker, input| drop(walker.flow_pin(subject, Side::In, input)));
        // Ports are in order of name, so a new name can change which input is the first.
        if target.input.is_some() || inputs.len() > 1 {
            target.input = Some(input);
        }
    }
}

/// Reroutes go by the names of their wires' pins, so they move to the wires' new names.
fn follow_reroutes(old: &Graph, new: &mut Graph) {
    for ((id, before), after) in old.nodes.iter().zip(new.nodes.values()).filter(|_| !old.reroutes.is_empty()) {
        let [before, after] = [before, after].map(|node| Vec::from_iter(node.wire_names(id)));
        let gone = before.iter().filter(|wire| !after.contains(wire));
        for (was, is) in gone.zip(after.iter().filter(|wire| !before.contains(wire))) {
            let points = new.reroutes.remove(was);
            new.reroutes.extend(points.map(|points| (is.clone(), points)));
        }
    }
}

/// Compares as a file would, where a NaN is itself.
pub(super) fn is_same<T: PartialEq + std::fmt::Debug>(a: &T, b: &T) -> bool {
    a == b || format!("{a:?}") == format!("{b:?}")
}
