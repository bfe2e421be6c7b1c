//! Turns the running branch into parked frames, and passes values between the frames of one call.

use slotmap::Key;
use wirework_graph::model::{Op, Scope};

use super::{Runner, Stop};
use crate::{
    Failure, Value,
    program::{Label, PointId, Program, ValueId},
    state::{Cursor, FlowId, Later, State, Strand, Task, Wait, past_limit},
};

impl Runner<'_> {
    /// Parks the frame at `at`, under the strand's parent.
    #[inline(always)]
    fn park_frame(&mut self, point: PointId, at: &Cursor, wait: Wait) -> FlowId {
        let (state, kept, frame) = (&mut self.machine.state, &self.program[point], self.stack.frame(at));
        let words = kept.words.iter().map(|slot| frame.words[usize::from(*slot)]);
        let heap = kept.heap.iter().map(|slot| frame.heap[usize::from(*slot)].clone());
        let flow = state.flows.frame(state.work.strand, point, words, heap);
        state.attach(self.program, flow, wait)
    }

    /// Parks a frame that waits for the running branch, among others.
    fn park_join(&mut self, point: PointId, at: &Cursor) {
        self.machine.state.work.origin();
        self.machine.state.work.strand.parent = self.park_frame(point, at, Wait::Children);
    }

    /// Parks the callers that are still on the stack.
    fn park_callers(&mut self, cursor: &mut Cursor) {
        let depth = self.machine.state.work.strand.depth;
        for index in 0..self.stack.returns.len() {
            let back = self.stack.returns[index];
            let call = &self.program.calls[back.call as usize];
            self.machine.state.work.strand.depth = back.depth;
            let point = call.point.expect("a call of a function that can park has a point");
            self.park_join(point, &Cursor { base: back.base, heap_base: back.heap_base, ..*cursor });
            cursor.unit = call.callee;
        }
        self.stack.returns.clear();
        self.machine.state.work.strand.depth = depth;
    }

    #[inline(always)]
    fn has_room(&self, leaves: usize) -> Result<(), Failure> {
        let limit = self.program.limits.flows;
        if self.machine.state.flows.leaves + leaves <= limit as usize {
            Ok(())
        } else {
            Err(past_limit("flows", limit, "flows are waiting"))
        }
    }

    /// Parks a copy of the running frame as a leaf.
    #[inline(always)]
    pub(super) fn park(&mut self, point: PointId, wait: Wait, cursor: &mut Cursor) -> Result<(), Failure> {
        self.has_room(1)?;
        if !self.stack.returns.is_empty() {
            self.park_callers(cursor);
        }
        if !matches!(wait, Wait::Timer(_)) {
            self.machine.state.work.origin();
        }
        self.park_frame(point, cursor, wait);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn sleep(&mut self, point: PointId, ticks: u64, cursor: &mut Cursor) -> Stop {
        let frame = &self.stack.words[cursor.base as usize..];
        if self.stack.returns.is_empty()
            && self.machine.state.sleep_in_place((point, &self.program[point]), ticks, frame)
        {
            return Stop::Parked;
        }
        self.machine.state.remove_woken();
        let state = &self.machine.state;
        let now = state.clocks[state.clock_of(&state.work.strand)].now;
        self.park(point, Wait::Timer(now + ticks), cursor).map_or_else(Stop::from, |()| Stop::Parked)
    }

    /// Makes sure that a frame waits for the running branch: its context's, or else any.
    pub(super) fn join(&mut self, context: PointId, cursor: &mut Cursor) {
        self.park_callers(cursor);
        if context != PointId::ROOT || self.machine.state.work.strand.parent.is_null() {
            self.park_join(context, cursor);
        }
    }

    pub(super) fn detach(&mut self, rest: PointId, cursor: &mut Cursor) -> Result<(), Failure> {
        self.park(rest, Wait::Turn, cursor)?;
        let (program, state) = (self.program, &mut self.machine.state);
        let (stage, strand) = (state.running_stage(program), state.work.strand);
        let in_scene = stage.is_some_and(|stage| state.flows[stage].strand.in_scene);
        state.work.strand = Strand { parent: stage.unwrap_or_default(), detached: true, in_scene, ..strand };
        if stage.is_some() {
            self.park_join(PointId::SIDE, cursor);
        } else if strand.in_scene {
            // The cutscene may have outlived the scope that this flow goes back to.
            let (instance, within) = (strand.instance, program[strand.handler].state);
            let left = within.filter(|within| !state.is_in(program, instance, *within));
            let states = left.map(|left| program.schema.graphs[instance.graph].states[left].span.clone());
            let is_alive = state.instance(instance).is_alive();
            if !is_alive || states.is_some() {
                state.work.later.push_back(Later::Cancel(instance, states.filter(|_| is_alive)));
            }
        }
        Ok(())
    }

    pub(super) fn race(
        &mut self,
        done: PointId,
        branches: &[(PointId, PointId)],
        cursor: &mut Cursor,
    ) -> Result<(), Failure> {
        self.has_room(branches.len())?;
        self.park_callers(cursor);
        self.park_join(done, cursor);
        let (outer, point) = (self.machine.state.work.strand, &self.program[done]);
        let op = &self.program.node(point.graph, point.node).op;
        let begins_scene = matches!(op, Op::Scope(Scope::Cutscene { .. })) && !outer.in_scene;
        for &(end, start) in branches.iter().rev() {
            let (detached, in_scene) = (outer.detached || end == PointId::SIDE, outer.in_scene || begins_scene);
            self.machine.state.work.strand = Strand { detached, in_scene, ..outer };
            self.park_join(end, cursor);
            let state = &mut self.machine.state;
            if let Op::Scope(Scope::InputLock) = op {
                state.hold_lock(state.work.strand.parent);
            }
            let wait = if begins_scene { state.queue_scene(state.work.strand.parent) } else { Wait::Turn };
            self.park_frame(start, cursor, wait);
        }
        Ok(())
    }

    /// Breaks the pass that the running branch is in, or else every pass of that loop in this call or instance.
    pub(super) fn break_loop(&mut self, pass: PointId) {
        let (program, state) = (self.program, &mut self.machine.state);
        let strand = state.work.strand;
        let is_call = |state: &State, id: FlowId| program[state.flows[id].point].label == Label::Call;
        let mut in_call = state.flows.of_one_flow(strand.parent).take_while(|id| !is_call(state, *id));
        if let Some(own) = in_call.find(|id| state.flows[*id].point == pass) {
            drop(in_call);
            state.abandon_scene(own);
            state.cancel_children(own);
            (state.flows[own].wait, state.work.strand.parent) = (Wait::Broken, own);
            return;
        }
        drop(in_call);
        let top = if strand.depth == 0 { FlowId::null() } else { state.top_of_call(program) };
        let mut found = Vec::new();
        state.each_in_call(program, top, |state, id| {
            if state.flows[id].point == pass && state.flows[id].wait == Wait::Children {
                found.push((state.earliest_wait(id), id));
            }
        });
        found.sort_unstable();
        for (_, id) in found.into_iter().rev() {
            state.cancel_children(id);
            state.flows[id].wait = Wait::Broken;
            state.work.ready.push(Task::Resume(id));
        }
        // A branch that is on its own in a stage can break the loop that holds that stage.
        if !state.flows.contains(strand.parent) {
            state.work.strand.parent = FlowId::null();
        }
    }
}

impl State {
    /// Gives an output that a branch has produced to the joins above it, as far as its call or its race's branch.
    pub(super) fn publish(&mut self, program: &Program, mut at: FlowId, id: ValueId, value: &Value) {
        while let Some(flow) = self.flows.get_mut(at) {
            match program[flow.point].label {
                Label::Call | Label::Side => return,
                Label::Branch(_) => {
                    let (produced, key) = (flow.heap.get_or_insert_default(), Value::Int(id.index() as i64));
                    match produced.chunks_exact_mut(2).find(|pair| pair[0] == key) {
                        Some(pair) => pair[1] = value.clone(),
                        None => produced.extend([key, value.clone()]),
                    }
                    return;
                }
                _ => self.keep(program, at, id, value),
            }
            at = self.flows[at].strand.parent;
        }
    }

    /// Gives a local to every frame of the running call.
    pub(super) fn share(&mut self, program: &Program, id: ValueId, value: &Value) {
        let top = self.top_of_call(program);
        if !top.is_null() {
            if program[self.flows[top].point].label != Label::Call {
                self.keep(program, top, id, value);
            }
            self.each_in_call(program, top, |state, flow| state.keep(program, flow, id, value));
        }
    }

    fn keep(&mut self, program: &Program, at: FlowId, id: ValueId, value: &Value) {
        let flow = &mut self.flows[at];
        if let Some(kept) = program[flow.point].kept(id) {
            flow.cells().set(kept.field, value.clone());
            kept.flag.into_iter().for_each(|flag| flow.words[flag] = 1);
        }
    }

    /// The parked caller of the running branch, or else its outermost frame.
    fn top_of_call(&self, program: &Program) -> FlowId {
        let mut top = FlowId::null();
        for id in self.flows.of_one_flow(self.work.strand.parent) {
            top = id;
            if program[self.flows[id].point].label == Label::Call {
                break;
            }
        }
        top
    }

    /// Visits the frames under `top`, or with null all of the instance's, but none inside a further call.
    fn each_in_call(&mut self, program: &Program, top: FlowId, mut visit: impl FnMut(&mut Self, FlowId)) {
        let first = self.flows.get(top).map_or(self.instance(self.work.strand.instance).flows, |flow| flow.first_child);
        let mut next = Some(first).filter(|first| !first.is_null());
        while let Some(id) = next {
            visit(self, id);
            next = self.flows.after(id, top, program[self.flows[id].point].label != Label::Call);
        }
    }

    /// When the first of the waits under a frame began. Saves keep that order, and no other.
    fn earliest_wait(&self, top: FlowId) -> u64 {
        let under = std::iter::successors(Some(top), |id| self.flows.after(*id, top, true)).map(|id| &self.flows[id]);
        under.filter(|flow| flow.wait.is_leaf()).map(|flow| flow.began).min().unwrap_or(0)
    }

    /// Cancels every parked frame of the flow that the running branch is in.
    pub(super) fn cancel_running_flow(&mut self) {
        if let Some(root) = self.flows.of_one_flow(self.work.strand.parent).last() {
            self.abandon_scene(root);
            self.cancel(root);
        }
        self.work.strand.parent = FlowId::null();
    }
}
