//! Looks into a running game, between ticks or in the middle of one. Looking changes nothing.

use wirework_graph::{
    Name,
    model::{GraphId, PortId, StateId},
};

use crate::{
    Location, Machine, Moment, Object, Text, TraceEntry, Traced, Value,
    state::{Args, Event, Route, Wait},
};

/// The node that a paused tick is about to run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The object that it runs on.
    pub object: Object,
    /// The node.
    pub at: Location,
    /// A number that all that one event has started shares, if the VM is observed.
    pub flow: Option<u64>,
    /// How many calls it is inside.
    pub depth: u32,
    /// The flow's step before this one, or for its first the step that caused it.
    pub previous: Option<Moment>,
}

/// A flow that waits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waiter {
    /// The object that it runs on.
    pub object: Object,
    /// The node that it waits at.
    pub at: Location,
    /// As [`Position::flow`].
    pub flow: Option<u64>,
    /// What for.
    pub awaited: Awaited,
    /// Whether its clock is stopped.
    pub is_stopped: bool,
}

/// What a flow waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Awaited {
    /// This many more ticks.
    Ticks(u64),
    /// Its node's condition.
    Condition,
    /// This port or event.
    Event(Text),
    /// The host, which has its ticket.
    Host,
    /// The branches before it, in this tick.
    Turn,
    /// The cutscenes before its own.
    Cutscene,
}

/// An event that has been sent and not yet heard.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pending {
    /// Its port or event, or the node whose alarm it is.
    pub name: Text,
    /// Its parameters.
    pub args: Vec<(Name, Value)>,
    /// Who sent it, or none.
    pub sender: Object,
    /// Who gets it, or none for every listener.
    pub target: Object,
    /// In how many ticks it is due, or none if a busy handler holds it back.
    pub ticks: Option<u64>,
}

/// One of an object's instances of a graph.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Behaviour {
    /// Its graph.
    pub graph: GraphId,
    /// Whether it is placed in another of the object's graphs.
    pub is_placed: bool,
    /// The innermost state that it is in.
    pub state: Option<Name>,
    /// Its variables, in the order that the graph declares them.
    pub variables: Vec<Value>,
}

#[doc(hidden)]
impl Machine {
    /// The last few hundred nodes that ran or ignored their event, oldest first, if the program has probes.
    pub fn trace(&self) -> impl DoubleEndedIterator<Item = TraceEntry> {
        self.state.outbox.trace.iter().map(|&(tick, object, graph, node, ran)| {
            let (at, what) = (self.program.location(graph, node), if ran { Traced::Ran } else { Traced::Ignored });
            TraceEntry { tick, moment: Moment::default(), spent: 0, object, at, what, cause: Default::default() }
        })
    }

    /// Takes all that has happened since the last call, if the VM is [observed](crate::Vm::observe).
    pub fn take_observed(&mut self) -> impl Iterator<Item = TraceEntry> {
        self.state.observer.iter_mut().flat_map(|observer| observer.entries.drain(..))
    }

    /// Takes how often instances have come to be in each innermost state since the last call, if the VM is observed.
    pub fn take_entered(&mut self) -> impl Iterator<Item = ((GraphId, StateId), u64)> {
        self.state.observer.iter_mut().flat_map(|observer| observer.entered.drain(..))
    }

    /// Where the run has got to.
    pub fn moment(&self) -> Moment {
        self.state.moment()
    }

    /// The node at which the tick has paused, if it has.
    pub fn position(&self) -> Option<Position> {
        let (state, cursor) = (&self.state, self.state.work.paused?);
        let running = state.observer.as_ref().and_then(|observer| observer.running.as_ref());
        Some(Position {
            object: state.instance(state.work.strand.instance).object,
            at: self.program.location_before(cursor.pc),
            flow: running.map(|running| running.flow),
            depth: state.work.strand.depth,
            previous: running.and_then(|running| running.previous),
        })
    }

    /// How many flows are waiting.
    pub fn waiting_flows(&self) -> usize {
        self.state.flows.leaves
    }

    /// Those flows, in no useful order.
    pub fn waiters(&self) -> impl Iterator<Item = Waiter> {
        let (program, state) = (&*self.program, &self.state);
        state.flows.iter().filter_map(move |(id, flow)| {
            let (clock, point) = (&state.clocks[state.clock_of(&flow.strand)], &program[flow.point]);
            let awaited = match flow.wait {
                Wait::Children | Wait::Broken | Wait::Scene => return None,
                Wait::Turn => Awaited::Turn,
                Wait::Cue => Awaited::Cutscene,
                Wait::Timer(due) => Awaited::Ticks(due.saturating_sub(clock.now)),
                Wait::Until { .. } => Awaited::Condition,
                Wait::Event(port, _) => Awaited::Event(self.port_text(port)),
                Wait::Ticket(_) => Awaited::Host,
            };
            Some(Waiter {
                object: state.instance(flow.strand.instance).object,
                at: program.location(point.graph, point.node),
                flow: state.observer.as_ref().and_then(|observer| Some(observer.parked.get(id)?.flow)),
                awaited,
                is_stopped: !clock.running,
            })
        })
    }

    /// The first `most` of the events on their way: those that are due in their order, then the delayed, then the held.
    pub fn pending(&self, most: usize) -> Vec<Pending> {
        let (program, state) = (&*self.program, &self.state);
        let due = state.queue.with_args(program).map(|(event, args)| self.describe(event, &args, Some(0)));
        let left = |letter: &crate::state::Letter| letter.due.saturating_sub(state.clocks[letter.clock].now);
        let mut letters: Vec<_> = state.letters.values().collect();
        letters.sort_unstable_by_key(|letter| (left(letter), letter.sequence));
        let delayed = letters.into_iter().map(|letter| self.describe(letter.event, &letter.args, Some(left(letter))));
        let held = state.held.iter().flat_map(|(&(target, _, handler), events)| {
            let port = program[handler].trigger.port();
            events.iter().map(move |(sender, args)| {
                let route = if port.is_some() { Route::Object } else { Route::Alarm(0, handler) };
                self.describe(Event::new(target, *sender, port.unwrap_or_default(), route), args, None)
            })
        });
        due.chain(delayed).chain(held).take(most).collect()
    }

    /// An object's instances, including the graphs that are placed in others.
    pub fn instances(&self, object: Object) -> Vec<Behaviour> {
        let (program, state) = (&*self.program, &self.state);
        let parts = state.objects.get(object).into_iter().flat_map(|entity| entity.parts.iter().copied());
        let behaviour = |id: crate::state::InstanceId| {
            let graph = &program.schema.graphs[id.graph];
            Behaviour {
                graph: id.graph,
                is_placed: state.instance(id).owner().is_some(),
                state: state.current_state(program, id).map(|current| graph.states.name(current).clone()),
                variables: (0..graph.variables.len()).map(|variable| state.variable(program, id, variable)).collect(),
            }
        };
        parts.map(behaviour).collect()
    }

    fn describe(&self, event: Event, args: &Args, ticks: Option<u64>) -> Pending {
        let program = &*self.program;
        let (name, args) = match event.route {
            Route::Alarm(_, handler) => {
                (program.node(program[handler].graph, program[handler].node).id.as_str().into(), Vec::new())
            }
            _ => {
                let names = program.schema.ports[event.port].params.keys().cloned();
                (self.port_text(event.port), names.zip(args.values(program, event.port)).collect())
            }
        };
        Pending { name, args, sender: event.sender, target: event.target, ticks }
    }

    fn port_text(&self, port: PortId) -> Text {
        self.schema().port_name(port).to_string().into()
    }
}
