//! What hosts and nodes can ask of a running game, and do to it, without running any graph.

use std::sync::Arc;

use wirework_graph::{
    Name, Type,
    model::{Expr, GraphId, LevelId, PlacementId, PortId, PortKind, PrefabId, Schema},
    nearest,
};

use crate::{
    Call, Creation, Failure, Host, Object, Outcome, Output, Text, Ticket, Value,
    program::{Exit, Program},
    state::{Args, Event, InstanceId, Notice, Origin, Route, State},
};

/// A program and its state. A [`Vm`](crate::Vm) and a node's [`Context`](crate::Context) both have its methods.
pub struct Machine {
    pub(crate) program: Arc<Program>,
    pub(crate) state: State,
}

/// Why the VM did not do what its host asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(crate) String);

/// Time, objects and their tags.
impl Machine {
    /// What the project declares.
    #[doc(hidden)]
    pub fn schema(&self) -> &Arc<Schema> {
        &self.program.schema
    }

    /// The tick that is running, or that ran last.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// A time in ticks: to the nearest one, but at least one.
    pub fn ticks(&self, seconds: f64) -> u64 {
        self.program.ticks(seconds)
    }

    /// The level that the player is in.
    #[doc(hidden)]
    pub fn level(&self) -> Option<LevelId> {
        self.state.level
    }

    /// Every object that has not been freed, in order of creation.
    pub fn objects(&self) -> Vec<Object> {
        self.state.objects.sorted()
    }

    /// Whether an object has been created and not despawned.
    #[inline]
    pub fn exists(&self, object: Object) -> bool {
        self.state.objects.living(object).is_some()
    }

    /// The same handle, with its [`slot`](Object::slot) if it had none.
    #[inline]
    pub fn refresh(&self, object: Object) -> Object {
        self.state.objects.refresh(object)
    }

    /// A placement's object, or none if its level has not been created.
    #[doc(hidden)]
    pub fn placed(&self, placement: PlacementId) -> Object {
        self.state.placed[placement.index()]
    }

    /// The placement that an object is.
    #[doc(hidden)]
    pub fn placement_of(&self, object: Object) -> Option<PlacementId> {
        if let Origin::Placement(placement) = self.state.objects.get(object)?.origin { Some(placement) } else { None }
    }

    /// The prefab that an object was made from.
    #[doc(hidden)]
    pub fn prefab_of(&self, object: Object) -> Option<PrefabId> {
        self.state.objects.get(object)?.origin.prefab(self.schema())
    }

    /// An object's level, unless it belongs to the whole game.
    #[doc(hidden)]
    pub fn level_of(&self, object: Object) -> Option<LevelId> {
        self.state.objects.get(object)?.level()
    }

    /// The graphs of an object's behaviours.
    #[doc(hidden)]
    pub fn graphs_of(&self, object: Object) -> impl Iterator<Item = GraphId> {
        self.behaviours(object).map(|instance| instance.graph)
    }

    /// An object's name. Unless it has been set, that is its placement's id, or the name of its prefab or graph.
    pub fn name(&self, object: Object) -> &str {
        self.state.objects.name(self.schema(), object)
    }

    /// Renames an object.
    pub fn set_name(&mut self, object: Object, name: Text) {
        if let Some(extra) = self.state.objects.extra_mut(object) {
            extra.name = Some(name);
        }
    }

    /// An object's tags.
    pub fn tags(&self, object: Object) -> Vec<Text> {
        self.state.objects.tags(self.schema(), object)
    }

    /// Whether an object exists and has this tag.
    pub fn has_tag(&self, object: Object, tag: &str) -> bool {
        self.state.objects.has_tag(object, tag)
    }

    /// The objects with this tag, in order of creation.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Object> + use<'_> {
        self.state.objects.tagged(tag)
    }

    /// Gives an object a tag, or takes it away.
    pub fn set_tag(&mut self, object: Object, tag: Text, present: bool) {
        if self.has_tag(object, &tag) != present {
            let mut tags = self.state.objects.tags(self.schema(), object);
            tags.retain(|other| *other != tag);
            tags.extend(present.then_some(tag));
            self.state.objects.set_tags(&self.program.schema, object, tags);
        }
    }

    /// The object that an object's events bubble to.
    pub fn parent(&self, object: Object) -> Object {
        self.state.objects.extra(object).map_or(Object::NONE, |extra| extra.parent)
    }

    /// Sets an object's parent, unless that would make it its own ancestor.
    pub fn set_parent(&mut self, object: Object, parent: Object) -> Result<(), Refusal> {
        let ancestors =
            std::iter::successors(Some(parent), |each| Some(self.parent(*each))).take_while(|each| !each.is_none());
        if ancestors.take(self.state.objects.len() + 1).any(|ancestor| ancestor == object) {
            return Err(Refusal(format!("{object} would be its own ancestor")));
        }
        if let Some(extra) = self.state.objects.extra_mut(object) {
            extra.parent = parent;
        }
        Ok(())
    }

    /// The host's own id for an object.
    pub fn host_id(&self, object: Object) -> Option<u64> {
        self.state.objects.extra(object)?.host_id
    }

    /// Has an object carry the host's own id for it. Saves keep it.
    pub fn set_host_id(&mut self, object: Object, id: u64) {
        if let Some(extra) = self.state.objects.extra_mut(object) {
            extra.host_id = Some(id);
        }
    }

    pub(crate) fn behaviours(&self, object: Object) -> impl Iterator<Item = InstanceId> {
        let parts = self.state.objects.get(object).into_iter().flat_map(|entity| entity.parts.iter().copied());
        parts.filter(|part| self.state.instance(*part).owner().is_none())
    }
}

/// Variables.
impl Machine {
    /// An object's variable, exposed or not, as `variable` or `graph.variable`.
    pub fn variable(&self, object: Object, name: &str) -> Result<Value, Refusal> {
        let (instance, variable) = self.find_variable(object, name)?;
        Ok(self.state.variable(&self.program, instance, variable))
    }

    /// The type of such a variable.
    #[doc(hidden)]
    pub fn variable_type(&self, object: Object, name: &str) -> Result<&Type, Refusal> {
        let (instance, variable) = self.find_variable(object, name)?;
        Ok(self.schema().graphs[instance.graph].variables[variable].ty())
    }

    /// Writes such a variable.
    pub fn set_variable(&mut self, object: Object, name: &str, value: impl Into<Value>) -> Result<(), Refusal> {
        let (instance, variable) = self.find_variable(object, name)?;
        let value = fitted(name, value.into(), self.variable_type(object, name)?)?;
        self.state.set_variable(&self.program, instance, variable, value);
        Ok(())
    }

    /// One of the project's globals.
    pub fn global(&self, name: &str) -> Result<Value, Refusal> {
        Ok(self.state.global(&self.program, self.find_global(name)?))
    }

    /// Writes one of the project's globals.
    pub fn set_global(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Refusal> {
        let global = self.find_global(name)?;
        let value = fitted(name, value.into(), self.schema().globals[global].ty())?;
        self.state.globals().set(self.program.globals.fields[global], value);
        self.state.touch_global(&self.program, global);
        Ok(())
    }

    /// The value of a literal from [`wirework_graph::literal`]. A placement that has not been created is none.
    #[doc(hidden)]
    pub fn literal(&self, literal: &Expr) -> Value {
        self.state.known_literal(&self.program, literal)
    }

    /// The name of the innermost state that an object's behaviour of this graph is in.
    #[doc(hidden)]
    pub fn state_of(&self, object: Object, graph: GraphId) -> Option<&Name> {
        let state = self.state.current_state(&self.program, self.state.behaviour(object, graph)?)?;
        Some(self.schema().graphs[graph].states.name(state))
    }

    fn find_global(&self, name: &str) -> Result<usize, Refusal> {
        self.schema()
            .globals
            .exact(name)
            .ok_or_else(|| unknown("the project has no global", name, self.schema().globals.names()))
    }

    fn find_variable(&self, object: Object, name: &str) -> Result<(InstanceId, usize), Refusal> {
        let schema = self.schema();
        let own = |instance: InstanceId| {
            schema.variable(Some(instance.graph), name).filter(|(graph, _)| *graph == instance.graph)
        };
        self.behaviours(object).find_map(|instance| Some((instance, own(instance)?.1))).ok_or_else(|| {
            let known = self.graphs_of(object).flat_map(|graph| schema.graphs[graph].variables.names());
            unknown(&format!("`{}` {object} has no variable", self.name(object)), name, known)
        })
    }
}

/// Events. What is sent between ticks is delivered in the next one.
impl Machine {
    /// The input port or project event that a name means for an object: `port`, `graph.port` or `event`.
    #[doc(hidden)]
    pub fn input(&self, object: Object, name: &str) -> Result<PortId, Refusal> {
        let schema = self.schema();
        let found = self.graphs_of(object).map(Some).chain([None]).find_map(|graph| schema.input(graph, name));
        found.ok_or_else(|| {
            let known = self.graphs_of(object).flat_map(|graph| schema.graphs[graph].inputs.names());
            unknown(
                "there is no input port or event",
                name,
                known.chain(schema.project.events.keys().map(Name::as_str)),
            )
        })
    }

    /// Sends an input port or project event to an object. Parameters that are left out have their defaults.
    pub fn send(&mut self, target: Object, port: &str, args: &[(&str, Value)]) -> Result<(), Refusal> {
        let port = self.input(target, port)?;
        self.raise_port(Some(target), port, self.by_name(port, args)?)
    }

    /// Sends an input port or project event to every object that listens.
    pub fn broadcast(&mut self, port: &str, args: &[(&str, Value)]) -> Result<(), Refusal> {
        let port = self.input(Object::NONE, port)?;
        self.raise_port(None, port, self.by_name(port, args)?)
    }

    /// Starts the nodes of an [event node type](crate::NodeType::event), with these outputs: on one object, or else
    /// on all.
    pub fn raise(&mut self, target: Option<Object>, node_type: &str, outputs: impl Outcome) -> Result<(), Refusal> {
        let port = self.schema().host_port(node_type).ok_or_else(|| {
            let ports = self.schema().ports.values().filter(|port| port.kind == PortKind::Host);
            unknown("there is no event node type", node_type, ports.map(|port| port.name.as_str()))
        })?;
        let mut call = Call::default();
        outputs.finish(&mut call)?;
        self.raise_port(target, port, call.results)
    }

    /// Whether any graph has a handler for a port.
    #[doc(hidden)]
    pub fn is_heard(&self, port: PortId) -> bool {
        !self.program[port].receivers.is_empty() || self.program[port].awaited
    }

    /// Sends any port but an output, with all its parameters in order: to one object, or else to every listener.
    ///
    /// [`Schema::host_port`] gives the port of an event node type.
    #[doc(hidden)]
    pub fn raise_port(
        &mut self,
        target: Option<Object>,
        port: PortId,
        args: impl IntoIterator<Item = Value>,
    ) -> Result<(), Refusal> {
        let (program, declared) = (&*self.program, &self.program.schema.ports[port]);
        let mut args = args.into_iter();
        let arg = |(name, ty): (&Name, _)| {
            fitted(name, args.next().ok_or_else(|| Refusal(format!("`{name}` is missing")))?, ty)
        };
        let values = declared.params.iter().map(arg).collect::<Result<smallvec::SmallVec<[_; 4]>, _>>()?;
        if matches!(declared.kind, PortKind::Output(_)) {
            return Err(Refusal(format!("`{}` is an output", declared.name)));
        } else if !self.is_heard(port) {
            return Ok(());
        }
        let route = if target.is_some() { Route::Object } else { Route::All };
        let (event, args) = (
            Event::new(target.unwrap_or_default(), Object::NONE, port, route),
            Args::from_values(program, port, values),
        );
        Ok(self.state.post(program, event, 0, &args.words, &args.heap)?)
    }

    /// Lets the flow that holds a ticket go on with this outcome, when the VM next settles.
    ///
    /// It does nothing if that flow has been cancelled. A choice of numbered outputs cannot be given this way.
    pub fn resume(&mut self, ticket: Ticket, outcome: impl Outcome) -> Result<(), Refusal> {
        let mut call = Call::default();
        call.reset();
        outcome.finish(&mut call)?;
        call.give(Value::Int(call.exit.map_or(Exit::End as i64, |exit| exit as i64)));
        self.state.observe_handing_back(&self.program, ticket);
        self.state.resumed.push_back((ticket, call.results));
        Ok(())
    }

    pub(crate) fn by_name(&self, port: PortId, args: &[(&str, Value)]) -> Result<Vec<Value>, Refusal> {
        let (schema, params) = (self.schema(), &self.schema().ports[port].params);
        if let Some((name, _)) = args.iter().find(|(name, _)| !params.contains_key(*name)) {
            return Err(unknown(
                &format!("`{}` has no parameter", schema.port_name(port)),
                name,
                params.keys().map(Name::as_str),
            ));
        }
        let given = |name: &Name| args.iter().find(|(given, _)| name == *given).map(|(_, value)| value.clone());
        Ok(params.iter().map(|(name, ty)| given(name).unwrap_or_else(|| Value::default_of(schema, ty))).collect())
    }
}

/// What leaves the VM.
impl Machine {
    /// Takes the logs, faults and emits since the last call.
    pub fn take_output(&mut self) -> impl Iterator<Item = Output> {
        self.state.outbox.output.drain(..)
    }

    /// Whether each emit on an output port is an [`Output`] too.
    pub fn report_emits(&mut self, on: bool) {
        self.state.outbox.reports_emits = on;
    }

    #[inline]
    pub(crate) fn notify(&mut self, host: &mut impl Host) {
        if self.state.outbox.notices.is_empty() {
            return;
        }
        for notice in self.state.outbox.notices.drain(..) {
            match notice {
                Notice::Created(creation) => {
                    let name = self.state.objects.name(&self.program.schema, creation.object);
                    host.created(&Creation { name, ..creation });
                }
                Notice::Despawned(object) => host.despawned(object),
                Notice::Freed(object) => host.freed(object),
                Notice::Moved(object, level) => host.moved(object, level),
                Notice::Presence(object, is_present) => host.presence(object, is_present),
                Notice::Cancelled(ticket) => host.cancelled(ticket),
            }
        }
    }
}

pub(crate) fn fitted(name: &str, value: Value, ty: &Type) -> Result<Value, Refusal> {
    value.clone().fit(ty).ok_or_else(|| Refusal(format!("`{name}` is {ty}, so it cannot be {value:#}")))
}

pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
    let help = nearest(name, known).map_or(String::new(), |near| format!(" (did you mean `{near}`?)"));
    Refusal(format!("{what} `{name}`{help}"))
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self(failure.0)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.0)
    }
}
