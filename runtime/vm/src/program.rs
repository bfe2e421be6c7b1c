//! A compiled project: immutable, disposable, and mapped back to its nodes.

mod sites;

use std::{ops::Range, sync::Arc};

use wirework_graph::{
    Name, Type,
    document::{Limits, Sorted},
    model::{Body, Busy, Expr, GraphId, Node, NodeIndex, PlacementId, PortId, Schema, StateId, Trigger},
    signature::NodeTypeId,
};

pub(crate) use self::sites::{Exit, Loc, Native, Place, Probe, Recipients, Service, Site};
use crate::{
    Ordered, Value,
    bytecode::{Instr, Slot},
    value::{Field, Layout},
};

wirework_graph::id! {
    /// A place where a flow can go on.
    PointId,
    /// One handler of one graph.
    HandlerId,
    /// A piece of code with one frame: a function, or nodes that flow wires join.
    UnitId,
    /// A step's output, a local or a loop's counter, within its graph.
    ValueId
}

/// Everything that runs. It holds no state.
pub(crate) struct Program {
    pub schema: Arc<Schema>,
    pub limits: Limits,
    pub tick_rate: f64,
    pub bodies: Vec<Arc<Body>>,
    pub graphs: Vec<GraphCode>,
    pub ports: Vec<PortCode>,
    pub handlers: Vec<Handler>,
    pub globals: Variables,
    /// Graphs with tick handlers, in the order that they tick.
    pub tick_order: Vec<GraphId>,
    /// The placements that have `present` conditions.
    pub conditional: Vec<(PlacementId, Arc<Expr>)>,
    pub code: Vec<Instr>,
    /// The node of each instruction.
    pub origins: Vec<(GraphId, NodeIndex)>,
    pub units: Vec<Unit>,
    pub points: Vec<Point>,
    /// The points that each `Continue` can go to.
    pub contexts: Vec<PointId>,
    pub calls: Vec<Call>,
    pub sites: Vec<Site>,
    pub constants: Vec<Value>,
    /// Where the project's constants and tables are among those.
    pub project_constants: Ordered<usize, u32>,
    /// The global word that numbers the evaluations of shared values.
    pub evaluations: Option<u32>,
    /// The old and new names of pins, for each node type that has migrations.
    pub renamed_pins: Ordered<NodeTypeId, Sorted<Name, Name>>,
    /// Where each function starts.
    pub function_entries: Vec<u32>,
    /// The most heap slots that any unit uses.
    pub heap_extent: usize,
    /// Whether each function needs an instance of its own graph.
    pub bound_functions: Vec<bool>,
    pub probes: bool,
    /// This grows as it runs, and changes nothing that it does.
    #[cfg(feature = "native")]
    pub machine_code: crate::run::MachineCode,
}

/// The variables of a graph or of the project, followed by the words that the compiler adds.
#[derive(Default)]
pub(crate) struct Variables {
    pub layout: Layout,
    pub fields: Vec<Field>,
    /// Whether a `wait_until` reads each. A graph has one more of these, for its state.
    pub watched: Vec<bool>,
    /// Whether any node changes each.
    pub written: Vec<bool>,
    /// A new row.
    pub words: Vec<u64>,
    pub heap: Vec<Value>,
    /// The variables whose defaults name a placed object, which a new row cannot hold in advance.
    pub placed: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct GraphCode {
    pub variables: Variables,
    /// The word that holds the index of the innermost current state.
    pub state: Option<u32>,
    /// Whether a `wait_until` reads its variables from other objects.
    pub watched_from_outside: bool,
    /// The latest value of each output that is read where its step may not have run.
    pub latest: Ordered<(NodeIndex, usize), Field>,
    /// The words of each node that has memory or an alarm.
    pub memory: Ordered<NodeIndex, Memory>,
    /// The graphs placed directly in this one.
    pub parts: Vec<Part>,
    /// One more than the number of graphs placed in it at any depth.
    pub size: u16,
    /// Its handlers, by order and then node id.
    pub handlers: Range<usize>,
    pub start: Vec<HandlerId>,
    pub tick: Vec<HandlerId>,
    /// The enter handlers and the exit handlers of each state.
    pub states: Vec<[Vec<HandlerId>; 2]>,
    /// The name and type of each output that branches hand to their joins.
    pub published: Ordered<ValueId, (Name, Type)>,
    pub fingerprint: std::sync::OnceLock<u64>,
    /// Whether a flow can be parked, or an alarm set, in one of its states.
    pub flows_in_states: bool,
    /// Code that runs all its tick handlers over all its instances.
    pub batch: Option<Entry>,
}

#[derive(Clone)]
pub(crate) struct Memory {
    pub words: Range<usize>,
    /// The word that holds the key of its pending alarm, and the handler that the alarm starts.
    pub alarm: Option<(u32, HandlerId)>,
}

/// A graph that is placed in another. Its instance is `offset` parts after its owner's on the same object.
pub(crate) struct Part {
    pub node: NodeIndex,
    pub graph: GraphId,
    pub offset: u16,
    pub variables: Vec<(usize, Arc<Expr>)>,
}

#[derive(Default)]
pub(crate) struct PortCode {
    pub layout: Layout,
    pub fields: Vec<Field>,
    /// Equal for ports whose parameters are the same.
    pub shape: usize,
    /// By graph.
    pub receivers: Vec<Receiver>,
    /// Whether an output has listeners besides links and the graph that places its own.
    pub overheard: bool,
    /// Whether a `flow.wait_event` names it.
    pub awaited: bool,
    /// For an output: whether it has one word of parameters at most, and only links can hear it.
    pub is_plain: bool,
    /// For any other port: its only handler, if it has one word at most and every delivery just starts that.
    pub direct: Option<Direct>,
    /// Whether an `event.cancel` names it.
    pub cancellable: bool,
}

/// One graph's handlers of one port.
pub(crate) struct Receiver {
    pub graph: GraphId,
    pub handlers: Vec<HandlerId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Direct {
    pub graph: GraphId,
    pub handler: HandlerId,
    pub entry: Entry,
    /// Whether the port has a parameter.
    pub has_word: bool,
}

pub(crate) struct Handler {
    pub graph: GraphId,
    pub node: NodeIndex,
    /// Its index among its node's handlers.
    pub index: usize,
    pub trigger: Trigger,
    pub busy: Busy,
    /// The word that holds the key of its flow, unless that never matters.
    pub busy_word: Option<u32>,
    /// The state that it listens in.
    pub state: Option<StateId>,
    /// For [`Trigger::Part`], that part's offset.
    pub part: u16,
    /// Takes the event's parameters, and then its sender, at the start of the frame.
    pub entry: Entry,
    pub guard: Option<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub pc: u32,
    pub unit: UnitId,
}

#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "native"), expect(dead_code, reason = "only the native tier reads `code` and `pinned`"))]
pub(crate) struct Unit {
    /// Its first instruction, and the one after its last.
    pub code: (u32, u32),
    /// How many of its first words are read from outside its code, or after a fault.
    pub pinned: Slot,
    /// Its own slots. Arguments and results of calls, and what a wait is resumed with, come right after them.
    pub frame: Layout,
    /// How many heap slots it uses, counting those.
    pub heap_extent: usize,
}

pub(crate) struct Call {
    pub callee: UnitId,
    /// Where the caller goes on, if the callee can wait.
    pub point: Option<PointId>,
}

/// A place where a flow goes on, and what it needs there.
#[derive(Default)]
pub(crate) struct Point {
    pub entry: Entry,
    pub graph: GraphId,
    pub node: NodeIndex,
    pub label: Label,
    /// Where a loop goes on after a `break`.
    pub broken: u32,
    /// The slots that a parked flow keeps, in the order that it keeps them.
    pub words: Box<[Slot]>,
    pub heap: Box<[Slot]>,
    /// What those hold, by value id.
    pub values: Box<[Kept]>,
    /// Which kept word holds the continuation.
    pub continuation: Option<usize>,
    /// Which kept word holds the continuation that each enclosing node will restore.
    pub outer: Box<[(NodeIndex, usize)]>,
    /// What a `wait_until` here depends on.
    pub reads: Reads,
    /// What a wait or call here is resumed with.
    pub results: Box<[Type]>,
    pub result_layout: Layout,
}

/// What a flow at a point is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum Label {
    /// Only its turn. No flow is here between ticks.
    #[default]
    Ready,
    /// The end of an event's flow.
    Root,
    Timer,
    /// A node's input, where flows from a node that was removed go on.
    Redirect,
    /// A condition. A node can have several.
    Until(u8),
    Event,
    Ticket,
    Call,
    /// The end of a loop's pass.
    Pass,
    /// The end of the sequence step with this number.
    Step(i64),
    /// The end of a race, or of another node that has a scope.
    Race,
    /// The end of the race branch with this number, or of such a node's body.
    Branch(i64),
    /// The start of a cutscene that waits for its turn.
    Cue,
    /// The end of a flow that is on its own, but in a quest stage.
    Side,
}

/// One value that a parked flow keeps.
#[derive(Clone)]
pub(crate) struct Kept {
    pub id: ValueId,
    /// `node.pin`, or a local's name.
    pub name: Name,
    pub ty: Type,
    /// Among the kept words or heap values.
    pub field: Field,
    /// The kept word that says whether the flow has produced it, if it may not have.
    pub flag: Option<usize>,
    /// Whether the flow needs it before this branch, pass or step ends, and not only afterwards.
    pub own: bool,
}

/// What a condition depends on.
#[derive(Clone, Default)]
pub(crate) struct Reads {
    pub variables: Vec<usize>,
    pub globals: Vec<usize>,
    /// Graphs whose exposed variables it reads.
    pub graphs: Vec<GraphId>,
    /// It also reads something whose changes cannot be seen.
    pub polls: bool,
}

impl PointId {
    /// Where a flow with parallel branches, and nothing else to do after them, waits for their end.
    pub const ROOT: Self = Self::new(0);
    /// The same for a flow that is on its own in a quest stage. Nothing that it does passes this frame.
    pub const SIDE: Self = Self::new(1);
}

impl Point {
    pub fn kept(&self, id: ValueId) -> Option<&Kept> {
        self.values.binary_search_by_key(&id, |kept| kept.id).ok().map(|index| &self.values[index])
    }
}

impl PortCode {
    pub fn is_small(&self) -> bool {
        self.layout.words <= 1 && self.layout.heap == 0
    }

    #[inline]
    pub fn receiver(&self, graph: GraphId) -> Option<&Receiver> {
        match &self.receivers[..] {
            [only] => (only.graph == graph).then_some(only),
            all => all.binary_search_by_key(&graph, |receiver| receiver.graph).ok().map(|index| &all[index]),
        }
    }
}

impl Program {
    pub fn node(&self, graph: GraphId, node: NodeIndex) -> &Node {
        &self.bodies[graph.index()][node]
    }

    /// The most steps that a whole tick may take.
    #[inline]
    pub fn budget(&self) -> u64 {
        100 * u64::from(self.limits.steps)
    }

    /// A time in ticks, to the nearest one but at least one.
    #[inline]
    pub fn ticks(&self, seconds: f64) -> u64 {
        // Far beyond any game, and safe to add to a clock.
        const LONGEST: i64 = 1 << 53;
        ((seconds * self.tick_rate + 0.5) as i64).clamp(1, LONGEST).cast_unsigned()
    }
}

macro_rules! indexed {
    ($($id:ty => $table:ident: $entry:ty,)*) => {$(
        impl std::ops::Index<$id> for Program {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.index()]
            }
        }
    )*};
}

indexed! {
    GraphId => graphs: GraphCode,
    PortId => ports: PortCode,
    HandlerId => handlers: Handler,
    UnitId => units: Unit,
    PointId => points: Point,
}
