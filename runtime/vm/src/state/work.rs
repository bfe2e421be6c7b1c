//! Where a tick has got to. All of it is here and none on the native stack, so that a tick can pause and go on.

use std::{collections::VecDeque, ops::Range};

use super::{Args, ClockId, Event, FlowId, InstanceId, LetterId, Strand};
use crate::{
    Object, Ordered, Screen, Value,
    program::{HandlerId, UnitId},
};

#[derive(Clone, Default)]
pub(crate) struct Work {
    pub phase: Phase,
    /// The branch that is running.
    pub strand: Strand,
    /// The last instance that an event went straight to in this tick, and its object. It saves a look-up.
    pub addressee: (InstanceId, Object),
    /// The parked flow whose condition is being tested.
    pub testing: Option<FlowId>,
    /// The frame of the timer that has woken the running branch, for as long as nothing has looked at flows since. If
    /// the branch only sleeps again, that frame is used again in place.
    pub woken: Option<FlowId>,
    /// Whether the code that runs only gives a value, for a `when` or for the host, and so cannot pause.
    pub is_asking: bool,
    pub paused: Option<Cursor>,
    /// What runs as soon as the running branch has ended or waits, last first.
    pub ready: Vec<Task>,
    /// What follows when all of those have.
    pub later: VecDeque<Later>,
    pub delivery: Delivery,
    /// The timers that are due, last first.
    pub timers: Vec<FlowId>,
    /// The clock of all of those, if they have one, until any object changes clock. It saves a look-up.
    pub timers_clock: Option<ClockId>,
    pub letters: Vec<LetterId>,
    /// Instances that tick from the next tick.
    pub started: Vec<InstanceId>,
    /// Graphs whose tables are more than half freed.
    pub crowded: Vec<wirework_graph::model::GraphId>,
    /// Objects that exist, but have no instances yet.
    pub unfinished: VecDeque<Object>,
    /// Screens that have closed and have yet to hear of it, each with what its opener gets.
    pub closed: Vec<(Screen, Vec<Value>)>,
    /// Whether a level has been entered since `present` conditions were evaluated.
    pub has_entered: bool,
    /// The steps that each event's flow has taken in this tick, by its origin.
    pub steps: Ordered<u32, u32>,
    pub last_origin: u32,
    /// The steps of the whole tick, and its deliveries.
    pub spent: u64,
    /// How many events handlers hold back.
    pub held: usize,
    /// How many probes this tick has passed, and the one at which it pauses.
    pub probes: u64,
    pub pause_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Between,
    Timers,
    /// With the next position in the tick order, and that graph's next row.
    Ticking(usize, u32),
    Delivering,
    /// With whether this pass over the conditions has resumed any.
    Testing(bool),
    Settled,
}

/// Where a branch is in the code and on the stack.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub pc: u32,
    /// The start of the frame among the words, and among the heap values.
    pub base: u32,
    pub heap_base: u32,
    /// The steps that its flow has left in this tick.
    pub fuel: u32,
    /// What `fuel` was when the tick's count last heard of it.
    pub counted: u32,
    /// The unit of its outermost frame that is not parked.
    pub unit: UnitId,
}

#[derive(Clone)]
pub(crate) enum Task {
    Resume(FlowId),
    Start(Start),
}

/// A handler to start, outside any delivery.
#[derive(Clone)]
pub(crate) struct Start {
    pub instance: InstanceId,
    pub handler: HandlerId,
    pub sender: Object,
    pub args: Args,
    /// The event's flow whose step count it shares, or 0.
    pub origin: u32,
}

#[derive(Clone)]
pub(crate) enum Later {
    /// Cancels an instance's flows: all, or those in these states.
    Cancel(InstanceId, Option<Range<usize>>),
    Start(Start),
}

/// The event that is being handed out. A start or a tick is one too.
#[derive(Clone, Default)]
pub(crate) struct Delivery {
    pub active: bool,
    pub event: Event,
    pub args: Args,
    pub recipients: VecDeque<InstanceId>,
    /// The recipient whose handlers have passed their conditions, and those that have yet to start.
    pub instance: InstanceId,
    pub handlers: VecDeque<HandlerId>,
    /// Whether that recipient is starting, and enters its first states after those.
    pub starting: bool,
    /// The flows that were waiting for it, last first.
    pub waiters: Vec<FlowId>,
    pub consumed: bool,
}

impl Work {
    /// The running branch's origin. It gets one when its flow may run again in this tick.
    pub fn origin(&mut self) -> u32 {
        if self.strand.origin == 0 {
            self.last_origin = self.last_origin.checked_add(1).unwrap_or(1);
            self.strand.origin = self.last_origin;
        }
        self.strand.origin
    }

    #[inline]
    pub fn has_tasks(&self) -> bool {
        !self.ready.is_empty() || !self.later.is_empty()
    }
}
