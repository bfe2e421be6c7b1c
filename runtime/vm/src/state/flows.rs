//! Parked flows. Each is a tree of frames: a leaf waits for something, and any other frame waits for its children.

use std::ops::{Index, IndexMut, Range};

use slotmap::{Key, KeyData, SlotMap};
use smallvec::SmallVec;
use wirework_graph::model::{Busy, PortId, PortKind, Trigger};

use super::{InstanceId, Notice, Start, State, Task};
use crate::{
    Object, Ticket, Value,
    program::{HandlerId, PointId, Program},
    value::Cells,
};

slotmap::new_key_type! {
    pub(crate) struct FlowId;
}

#[derive(Clone, Default)]
pub(crate) struct Flows {
    frames: SlotMap<FlowId, Flow>,
    /// How many of them are leaves.
    pub leaves: usize,
    /// The buffers of frames that are gone, so that a steady game allocates none.
    spare_words: Vec<SmallVec<[u64; 2]>>,
    #[expect(clippy::vec_box, reason = "frames hold these boxes, which keep a frame with no heap values small")]
    spare_heaps: Vec<Box<Vec<Value>>>,
}

/// Whose a branch is, and what it reports to when it ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strand {
    pub instance: InstanceId,
    pub handler: HandlerId,
    /// Null for the outermost.
    pub parent: FlowId,
    /// Shared by all that one event started, which share a step count. A flow that has only ever slept has 0.
    pub origin: u32,
    /// How many calls it is inside.
    pub depth: u32,
    pub detached: bool,
    /// Whether it is in a cutscene, and so on the game's clock.
    pub in_scene: bool,
}

/// One parked frame.
#[derive(Clone)]
pub(crate) struct Flow {
    pub strand: Strand,
    pub point: PointId,
    pub wait: Wait,
    pub began: u64,
    /// What its point keeps.
    pub words: SmallVec<[u64; 2]>,
    /// For a race's branch, each output that it has produced: its id as an Int, and then its value.
    #[expect(clippy::box_collection, reason = "most frames have no heap values, and this keeps them small")]
    pub heap: Option<Box<Vec<Value>>>,
    pub first_child: FlowId,
    pub next: FlowId,
    previous: FlowId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    Children,
    /// A loop whose pass has been cancelled.
    Broken,
    /// The body of a cutscene that is in the queue.
    Scene,
    Turn,
    /// For the cutscenes before its own.
    Cue,
    /// Until its clock shows this.
    Timer(u64),
    Until {
        suspected: bool,
    },
    /// For this port, of this object or any.
    Event(PortId, Object),
    Ticket(Ticket),
}

impl Flows {
    #[inline]
    pub fn get(&self, id: FlowId) -> Option<&Flow> {
        self.frames.get(id)
    }

    pub fn get_mut(&mut self, id: FlowId) -> Option<&mut Flow> {
        self.frames.get_mut(id)
    }

    #[inline]
    pub fn contains(&self, id: FlowId) -> bool {
        self.frames.contains_key(id)
    }

    /// About where a frame is, from where one that exists is. It reads no other frame, and is only a hint for the cache.
    #[cfg(feature = "native")]
    #[inline(always)]
    pub fn address(&self, id: FlowId, known: FlowId) -> *const Flow {
        let slot = |id: FlowId| (id.data().as_ffi() as u32) as isize;
        // Each slot holds a frame and its version.
        std::ptr::from_ref(&self[known]).cast::<(Flow, u32)>().wrapping_offset(slot(id) - slot(known)).cast()
    }

    /// Every frame, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (FlowId, &Flow)> {
        self.frames.iter()
    }

    /// A frame and those above it.
    pub fn ancestors(&self, from: FlowId) -> impl Iterator<Item = FlowId> {
        std::iter::successors(Some(from), |id| Some(self.get(*id)?.strand.parent)).take_while(|id| !id.is_null())
    }

    /// The same, but for a flow that is on its own in a quest stage only as far as its own outermost frame.
    pub fn of_one_flow(&self, from: FlowId) -> impl Iterator<Item = FlowId> {
        let above = |id: &FlowId| Some(self.get(*id).filter(|flow| flow.point != PointId::SIDE)?.strand.parent);
        std::iter::successors(Some(from), above).take_while(|id| !id.is_null())
    }

    /// The frame after `at`, parents before children, among those under `top` or with a null `top` in the instance.
    pub fn after(&self, at: FlowId, top: FlowId, descend: bool) -> Option<FlowId> {
        let child = Some(self[at].first_child).filter(|child| descend && !child.is_null());
        child.or_else(|| {
            self.ancestors(at).take_while(|id| *id != top).map(|id| self[id].next).find(|next| !next.is_null())
        })
    }

    /// Every frame of an instance, given the first of its outermost ones. Parents come before their children.
    pub fn of_instance(&self, first: FlowId) -> impl Iterator<Item = FlowId> {
        std::iter::successors(Some(first).filter(|first| self.contains(*first)), |id| {
            self.after(*id, FlowId::null(), true)
        })
    }

    /// A frame that is in no tree yet, holding these.
    #[inline(always)]
    pub fn frame(
        &mut self,
        strand: Strand,
        point: PointId,
        words: impl ExactSizeIterator<Item = u64>,
        heap: impl ExactSizeIterator<Item = Value>,
    ) -> Flow {
        let mut kept = if words.len() > 2 { self.spare_words.pop().unwrap_or_default() } else { SmallVec::new() };
        words.for_each(|word| kept.push(word));
        let heap = (heap.len() > 0).then(|| {
            let mut kept = self.spare_heaps.pop().unwrap_or_default();
            kept.extend(heap);
            kept
        });
        let none = FlowId::null();
        Flow {
            strand,
            point,
            wait: Wait::Children,
            began: 0,
            words: kept,
            heap,
            first_child: none,
            next: none,
            previous: none,
        }
    }

    fn recycle(&mut self, id: FlowId) {
        let flow = &mut self.frames[id];
        flow.words.clear();
        self.spare_words.extend(Some(std::mem::take(&mut flow.words)).filter(SmallVec::spilled));
        if let Some(mut heap) = flow.heap.take() {
            heap.clear();
            self.spare_heaps.push(heap);
        }
    }
}

impl Index<FlowId> for Flows {
    type Output = Flow;

    #[inline]
    fn index(&self, id: FlowId) -> &Flow {
        &self.frames[id]
    }
}

impl IndexMut<FlowId> for Flows {
    #[inline]
    fn index_mut(&mut self, id: FlowId) -> &mut Flow {
        &mut self.frames[id]
    }
}

impl Flow {
    pub fn heap(&self) -> &[Value] {
        self.heap.as_ref().map_or(&[], |heap| heap)
    }

    pub fn cells(&mut self) -> Cells<'_> {
        Cells { words: &mut self.words, heap: self.heap.as_mut().map_or(&mut [], |heap| heap) }
    }
}

impl Wait {
    #[inline]
    pub fn is_leaf(self) -> bool {
        !matches!(self, Self::Children | Self::Broken | Self::Scene)
    }
}

impl State {
    /// Puts a frame in its tree, and tells whatever it waits for.
    #[inline(always)]
    pub fn attach(&mut self, program: &Program, mut flow: Flow, wait: Wait) -> FlowId {
        let (strand @ Strand { instance, parent, handler, detached, .. }, point) = (flow.strand, flow.point);
        self.sequence += 1;
        self.flows.leaves += usize::from(wait.is_leaf());
        let next = *self.first_under(parent, instance);
        (flow.wait, flow.began, flow.next) = (wait, self.sequence, next);
        let id = self.flows.frames.insert(flow);
        if self.observer.is_some() {
            self.observe_parking(program, id);
        }
        *self.first_under(parent, instance) = id;
        if !next.is_null() {
            self.flows[next].previous = id;
        }
        if parent.is_null()
            && !detached
            && let Some(word) = program[handler].busy_word
        {
            self.row(instance).words[word as usize] = id.data().as_ffi();
        }
        match wait {
            Wait::Timer(due) => {
                let clock = self.clock_of(&strand);
                self.clocks[clock].timers.add(due, id);
            }
            Wait::Children | Wait::Broken => {}
            _ => self.register(program, id, point, wait),
        }
        id
    }

    fn register(&mut self, program: &Program, id: FlowId, point: PointId, wait: Wait) {
        match wait {
            Wait::Turn => self.work.ready.push(Task::Resume(id)),
            Wait::Until { .. } => self.watch(id, &program[point].reads),
            Wait::Ticket(ticket) => _ = self.tickets.insert(ticket, id),
            Wait::Event(port, object) => {
                let is_output = matches!(program.schema.ports[port].kind, PortKind::Output(_));
                self.awaiting.add((port, object), id, |flow| self.flows.contains(flow));
                // A broadcast finds every flow that waits for an input.
                if !is_output {
                    self.awaiting.add((port, Object::NONE), id, |flow| self.flows.contains(flow));
                }
            }
            _ => {}
        }
    }

    /// Takes a frame that has no children out of its tree.
    #[inline(always)]
    pub fn remove(&mut self, id: FlowId) {
        self.unlink(id);
        let flow = &self.flows.frames[id];
        self.flows.leaves -= usize::from(flow.wait.is_leaf());
        if flow.words.spilled() || flow.heap.is_some() {
            self.flows.recycle(id);
        }
        self.flows.frames.remove(id);
    }

    /// Removes the [`woken`](super::Work::woken) frame, if there is one.
    #[inline(always)]
    pub fn remove_woken(&mut self) {
        if let Some(id) = self.work.woken.take() {
            self.remove_apart(id);
        }
    }

    #[inline(never)]
    fn remove_apart(&mut self, id: FlowId) {
        self.remove(id);
    }

    /// Makes a frame that is in no tree the first under its strand's parent.
    pub(super) fn link_frame(&mut self, id: FlowId) {
        let Strand { parent, instance, .. } = self.flows[id].strand;
        let next = std::mem::replace(self.first_under(parent, instance), id);
        (self.flows[id].previous, self.flows[id].next) = (FlowId::null(), next);
        self.flows.get_mut(next).into_iter().for_each(|next| next.previous = id);
    }

    #[inline(always)]
    pub(super) fn unlink(&mut self, id: FlowId) {
        let flow = &self.flows.frames[id];
        let (previous, next, Strand { parent, instance, .. }) = (flow.previous, flow.next, flow.strand);
        if previous.is_null() {
            *self.first_under(parent, instance) = next;
        } else {
            self.flows[previous].next = next;
        }
        if !next.is_null() {
            self.flows[next].previous = previous;
        }
    }

    #[inline(always)]
    fn first_under(&mut self, parent: FlowId, instance: InstanceId) -> &mut FlowId {
        if parent.is_null() { &mut self.instance_mut(instance).flows } else { &mut self.flows[parent].first_child }
    }

    /// Cancels everything under a frame but cutscenes. The host hears of each ticket, in the order that they were taken.
    pub fn cancel_children(&mut self, top: FlowId) {
        let (mut at, first_notice) = (top, self.outbox.notices.len());
        while at != top || !self.flows[top].first_child.is_null() {
            match self.flows[at].first_child {
                child if child.is_null() => at = self.discard(at),
                child if self.flows[child].wait == Wait::Scene => self.orphan_scene(child),
                child => at = child,
            }
        }
        self.sort_cancellations(first_notice);
    }

    /// Cancels a frame and everything under it.
    pub fn cancel(&mut self, id: FlowId) {
        self.cancel_children(id);
        self.discard(id);
    }

    /// Gives the frame's parent.
    fn discard(&mut self, id: FlowId) -> FlowId {
        if let Wait::Ticket(ticket) = self.flows[id].wait {
            self.tickets.swap_remove(&ticket);
            self.outbox.notices.push(Notice::Cancelled(ticket));
        }
        let parent = self.flows[id].strand.parent;
        self.remove(id);
        parent
    }

    /// The order of frames in a tree is not saved, so nothing may depend on it.
    fn sort_cancellations(&mut self, first: usize) {
        self.outbox.notices[first..]
            .sort_by_key(|notice| if let Notice::Cancelled(ticket) = notice { Some(*ticket) } else { None });
    }

    /// Cancels an instance's flows and alarms, and the events that it holds back: all, or those of these states.
    pub fn cancel_flows(&mut self, program: &Program, id: InstanceId, states: Option<&Range<usize>>) {
        let in_scope = |handler: HandlerId| {
            let handler = &program[handler];
            states.is_none_or(|states| {
                handler.trigger != Trigger::Exit && handler.state.is_some_and(|state| states.contains(&state.index()))
            })
        };
        let (mut next, first_notice) = (self.instance(id).flows, self.outbox.notices.len());
        while let Some(flow) = self.flows.get(next) {
            let root = std::mem::replace(&mut next, flow.next);
            if in_scope(flow.strand.handler) && flow.wait != Wait::Scene {
                self.cancel(root);
            }
        }
        self.sort_cancellations(first_notice);
        for (word, handler) in program[id.graph].memory.values().filter_map(|memory| memory.alarm) {
            if in_scope(handler) {
                self.cancel_alarm(id, word);
            }
        }
        if !self.held.is_empty() {
            for handler in program[id.graph].handlers.clone().map(HandlerId::new).filter(|handler| in_scope(*handler)) {
                self.work.held -= self.held.swap_remove(&self.listener(id, handler)).map_or(0, |events| events.len());
            }
        }
    }

    /// Cancels the alarm whose key is in this word of an instance, and gives the ticks that it had left.
    pub fn cancel_alarm(&mut self, id: InstanceId, word: u32) -> Option<u64> {
        let key = std::num::NonZero::new(std::mem::take(&mut self.row(id).words[word as usize]))?;
        let letter = self.letters.remove(KeyData::from_ffi(key.get()).into())?;
        Some(letter.due.saturating_sub(self.clocks[letter.clock].now))
    }

    /// The outermost frame of a handler's last flow, if that is parked and its `busy` setting cares.
    #[inline]
    pub fn busy_with(&self, program: &Program, id: InstanceId, handler: HandlerId) -> Option<FlowId> {
        let word = self.tables[id.graph.index()].word(id.row, program[handler].busy_word?);
        Some(KeyData::from_ffi(word).into()).filter(|flow| word != 0 && self.flows.contains(*flow))
    }

    /// The running flow is over, so the next event that its handler has held back starts now.
    #[inline]
    pub fn flow_ended(&mut self, program: &Program) {
        let Strand { instance, handler, detached, .. } = self.work.strand;
        if self.work.held > 0 && !detached && program[handler].busy == Busy::Queue {
            let listener = self.listener(instance, handler);
            if let Some((sender, args)) = self.held.get_mut(&listener).and_then(|events| events.pop_front()) {
                self.work.held -= 1;
                self.work.ready.push(Task::Start(Start { instance, handler, sender, args, origin: 0 }));
            }
        }
    }
}
