//! The operations that instructions call on, with their operands.

use std::ops::Range;

use wirework_graph::{
    Name, Type,
    model::{GraphId, PlacementId, PortId, PrefabId, ScreenMode, StateId},
};

use super::{HandlerId, PointId, ValueId};
use crate::{
    bytecode::{HeapAt, Operand, Slot},
    opcodes::Test,
    value::Kind,
};

/// A typed value's location.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Loc<R = Slot> {
    Word(Kind, Operand<R>),
    Pair(Operand<R>, Operand<R>),
    Heap(HeapAt<R>),
}

/// One use of a service, with its operands and results.
pub(crate) struct Site {
    pub service: Service,
    pub ins: Box<[Loc]>,
    pub outs: Box<[Loc]>,
}

/// The operations that are too rare or too large to be instructions. Each says `operands -> results`.
#[derive(Clone, Debug)]
pub(crate) enum Service {
    /// `value -> copy`
    Copy,
    /// `parts… -> Text`
    Format,
    /// `parts… -> List, Map or struct`
    Build(Type),
    /// `struct -> field`
    Field(usize),
    /// `list or map, index or key -> item`
    Index,
    /// `map, position -> key, value`
    EntryAt,
    /// `a, b -> Bool`, for heap values.
    Compare(Test),
    /// `a, b -> Bool`. Unlike `!=`, it takes NaN to be the same as NaN.
    Differs,
    /// `list, item`: adds to the list in place.
    Push,
    /// `-> Object`, creating its level's objects if need be.
    Placement(PlacementId),
    /// `object -> value`
    Other {
        graph: GraphId,
        variable: usize,
    },
    /// `seconds -> Int`
    Ticks,
    /// `from, to, tick, ticks -> value`
    Blend {
        ease: usize,
    },
    /// Faults with this cause.
    Fault(&'static str),
    /// `place…, value -> place`
    Assign(Place),
    /// `place…, inputs… -> place, outputs…`, and for a step then `exit`: its flow output, or an [`Exit`].
    Native(Box<Native>),
    /// Notes a write of this variable, or of the state, for the `wait_until`s that read it.
    Touch(usize),
    /// Notes a write of this global.
    TouchGlobal(usize),
    /// `value`: hands a step's output to the joins that this branch is in.
    Publish(ValueId),
    /// `value`: hands a local to the other branches of this call.
    Share(ValueId),
    /// `parameters…`
    Emit(PortId),
    /// `recipient, delay, priority, parameters…`
    Send(PortId, Recipients),
    /// `recipient, parameter`: sends one word at most to one object, with no delay and the usual priority.
    Post(PortId),
    /// `value`: sets a variable of the graph that is placed at this offset.
    SetPart {
        offset: u16,
        variable: usize,
    },
    Consume,
    Cancel(PortId),
    /// `source, target`
    Link {
        connect: bool,
        output: PortId,
        input: PortId,
    },
    /// `position, values… -> Object`
    Spawn(PrefabId, Box<[(GraphId, usize)]>),
    Go(StateId),
    /// `value`, for a pin: notes what happens at this node.
    Probe(Probe),
    /// `continuation`: makes sure that a join waits for this branch.
    Join,
    /// Parks the rest of the flow at a point, to run when this branch has ended or waits.
    Fork(PointId),
    /// As `Fork`, and this branch becomes a flow of its own.
    Detach(PointId),
    /// `values…`: opens a screen with these variables, and parks until it has closed.
    Open {
        graph: GraphId,
        mode: ScreenMode,
        variables: Box<[usize]>,
        point: PointId,
    },
    /// Parks at `done`, and starts each branch of a node that has a scope: its end, and its start.
    Race {
        done: PointId,
        branches: Box<[(PointId, PointId)]>,
    },
    /// Cancels the passes that this point waits for.
    Break(PointId),
    /// Parks until the point's condition may have changed.
    Until(PointId),
    /// The condition that is being tested holds, so its flow is no longer parked.
    Retest,
    /// `from`: parks until this port's event.
    Await(PortId, PointId),
    /// Parks until the host resumes the ticket that a node has just taken.
    Hold(PointId),
    /// Runs the work that a handler in a batch has left, before the next one starts.
    Yield,
}

#[derive(Clone, Debug)]
pub(crate) enum Probe {
    /// Its handler has started a flow.
    Started,
    /// It is about to run. The tick may pause here.
    Ran,
    /// A flow leaves by this output.
    Took(usize),
    Read(Name),
    Gave(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Recipients {
    Object,
    Bubble,
    Each,
    All,
    /// The graph that is placed at this offset.
    Part(u16),
}

/// A variable and a path into it.
///
/// Its operands are the variable, or its object if `other` is given, and then each index. Its result is the variable,
/// if that is stored in words of this instance.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub other: Option<(GraphId, usize)>,
    /// Each field, or none for an index.
    pub path: Box<[Option<usize>]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Native {
    pub function: usize,
    pub place: Option<Place>,
    pub is_step: bool,
    /// Whether it can see or change the VM and its host.
    pub acts: bool,
    /// How many of its first outputs are not wanted.
    pub skip: usize,
    pub memory: Range<usize>,
    pub alarm: Option<(u32, HandlerId)>,
    /// The flow input that was taken, and how many numbered ones are wired.
    pub input: (usize, usize),
    /// How many numbered flow outputs are wired.
    pub outputs: usize,
}

/// A step's `exit`, where it takes no flow output.
pub(crate) enum Exit {
    End = -1,
    Wait = -2,
}
