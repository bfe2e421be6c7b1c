//! All that changes as a game runs. It is plain data: no closure, future or native stack outlives a wait.

mod clocks;
mod flows;
mod levels;
mod lifetimes;
mod line;
mod machines;
mod objects;
mod observer;
mod queue;
mod scenes;
mod screens;
mod shortcuts;
mod tables;
mod warm;
mod watches;
mod work;

use std::collections::VecDeque;

pub(crate) use clocks::{ClockId, Clocks};
pub(crate) use flows::{Flow, FlowId, Flows, Strand, Wait};
pub(crate) use objects::{Entity, Link, Objects, Origin, Presence};
pub(crate) use queue::{Args, Event, Letter, LetterId, Queue, Route};
use slotmap::SlotMap;
pub(crate) use tables::{Instance, InstanceId, Stage, Table};
pub(crate) use warm::AHEAD;
pub(crate) use watches::{Lists, Watch, Watches};
use wirework_graph::model::{GraphId, LevelId, NodeIndex, PortId};
pub(crate) use work::{Cursor, Later, Phase, Start, Task, Work};

use crate::{
    Creation, Failure, Fault, Object, Ordered, Output, Screen, Ticket, Value,
    program::{HandlerId, Program},
    value::Cells,
};

#[derive(Clone, Default)]
pub(crate) struct State {
    /// The tick that is running, or that ran last.
    pub tick: u64,
    /// Whether tick 0 has begun.
    pub begun: bool,
    /// Whether the objects of the project's own graphs have been created.
    pub has_game_graphs: bool,
    pub seed: u64,
    pub objects: Objects,
    /// By graph.
    pub tables: Vec<Table>,
    pub global_words: Vec<u64>,
    pub global_heap: Vec<Value>,
    pub clocks: Clocks,
    /// From the bottom up.
    pub screens: Vec<Screen>,
    pub scenes: scenes::Scenes,
    pub level: Option<LevelId>,
    /// Whether each level's objects have been created.
    pub visited: Vec<bool>,
    /// Each placement's object, once it has been created. It stays here after it is gone.
    pub placed: Vec<Object>,
    pub flows: Flows,
    pub queue: Queue,
    /// Events that are delayed, or were sent between ticks.
    pub letters: SlotMap<LetterId, Letter>,
    /// Those of them that `event.cancel` can name, by sender and port.
    pub cancellable: Lists<(Object, PortId), LetterId>,
    pub watches: Watches,
    /// Flows that wait for a port: of one object, or under none for any.
    pub awaiting: Lists<(PortId, Object), FlowId>,
    pub tickets: Ordered<Ticket, FlowId>,
    pub last_ticket: u64,
    /// Tickets that the host has handed back, with their outputs and their exit.
    pub resumed: VecDeque<(Ticket, Vec<Value>)>,
    /// Events that handlers with `busy: queue` hold back, each with its sender.
    pub held: Ordered<Listener, VecDeque<(Object, Args)>>,
    /// Handlers that have passed the step limit.
    pub switched_off: Ordered<Listener, ()>,
    /// Orders waits and letters by when they began.
    pub sequence: u64,
    /// Why the game has stopped.
    pub stopped: Option<Box<Fault>>,
    pub work: Work,
    pub outbox: Outbox,
    pub observer: Option<Box<observer::Observer>>,
}

/// One handler of one instance: its object, its part, and the handler.
pub(crate) type Listener = (Object, u16, HandlerId);

/// What waits for the host to take it.
#[derive(Clone, Default)]
pub(crate) struct Outbox {
    pub output: Vec<Output>,
    pub notices: Vec<Notice>,
    pub reports_emits: bool,
    pub reports_deliveries: bool,
    /// The last few nodes that flows came to, each with its tick and whether it ran or ignored its event.
    pub trace: VecDeque<(u64, Object, GraphId, NodeIndex, bool)>,
}

/// A call of one of the [`Host`](crate::Host)'s methods.
#[derive(Clone)]
pub(crate) enum Notice {
    /// Its name is looked up when the host is told.
    Created(Creation<'static>),
    Despawned(Object),
    Freed(Object),
    Moved(Object, LevelId),
    Presence(Object, bool),
    Cancelled(Ticket),
}

impl State {
    /// A state with no objects, whose globals do not name placed objects yet.
    pub fn new(program: &Program, seed: u64) -> Self {
        let schema = &program.schema;
        Self {
            seed,
            tables: program.graphs.iter().map(|graph| Table::new(graph.variables.layout)).collect(),
            global_words: program.globals.words.clone(),
            global_heap: program.globals.heap.clone(),
            clocks: Clocks::new(schema.levels.len()),
            visited: vec![false; schema.levels.len()],
            placed: vec![Object::NONE; schema.placements.len()],
            ..Self::default()
        }
    }

    #[inline]
    pub fn instance(&self, id: InstanceId) -> &Instance {
        &self.tables[id.graph.index()].instances[id.row as usize]
    }

    #[inline]
    pub fn instance_mut(&mut self, id: InstanceId) -> &mut Instance {
        &mut self.tables[id.graph.index()].instances[id.row as usize]
    }

    #[inline]
    pub fn row(&mut self, id: InstanceId) -> Cells<'_> {
        self.tables[id.graph.index()].row_mut(id.row)
    }

    pub fn globals(&mut self) -> Cells<'_> {
        Cells { words: &mut self.global_words, heap: &mut self.global_heap }
    }

    pub fn global(&self, program: &Program, global: usize) -> Value {
        program.globals.fields[global].read(&program.schema, &self.global_words, &self.global_heap)
    }

    pub fn listener(&self, id: InstanceId, handler: HandlerId) -> Listener {
        (self.instance(id).object, self.instance(id).part, handler)
    }

    /// An object's behaviour of this graph, dead or alive. A graph that is placed in another is not one.
    #[inline]
    pub fn behaviour(&self, object: Object, graph: GraphId) -> Option<InstanceId> {
        let parts = &self.objects.get(object)?.parts;
        parts.iter().copied().find(|part| part.graph == graph && self.instance(*part).owner().is_none())
    }

    /// An object's instance at this position.
    pub fn part(&self, object: Object, part: u16) -> Option<InstanceId> {
        self.objects.get(object)?.parts.get(usize::from(part)).copied()
    }

    pub fn variable(&self, program: &Program, id: InstanceId, variable: usize) -> Value {
        self.tables[id.graph.index()].read(&program.schema, id.row, program[id.graph].variables.fields[variable])
    }

    /// The one way to write a variable from outside its own compiled code.
    pub fn set_variable(&mut self, program: &Program, id: InstanceId, variable: usize, value: Value) {
        self.row(id).set(program[id.graph].variables.fields[variable], value);
        self.touch(program, id, variable);
    }
}

/// The cause of a fault at one of the project's limits.
#[cold]
pub(crate) fn past_limit(setting: &str, limit: u32, what: &str) -> Failure {
    Failure(format!("more than {limit} {what} (the project's limit `{setting}`)"))
}
