//! Starts, resumes and ends branches.

use slotmap::Key;

use super::{Runner, Stop};
use crate::{
    Halt, Object, Value,
    program::{Entry, HandlerId, Label, PointId, Program, ValueId},
    state::{Args, Cursor, Flow, FlowId, InstanceId, Later, Strand, Task, Wait},
    value::Layout,
};

impl Runner<'_> {
    /// Runs everything that the last branch or delivery has left to do.
    #[inline(always)]
    pub(super) fn drain(&mut self) -> Result<(), Halt> {
        let work = &self.machine.state.work;
        if work.has_tasks() || work.delivery.active || work.paused.is_some() { self.drain_slowly() } else { Ok(()) }
    }

    fn drain_slowly(&mut self) -> Result<(), Halt> {
        if let Some(cursor) = self.machine.state.work.paused.take() {
            self.run(cursor)?;
        }
        loop {
            let state = &mut self.machine.state;
            match state.work.ready.pop().map(Ok).or_else(|| state.work.later.pop_front().map(Err)) {
                Some(Ok(Task::Resume(flow))) => self.resume(flow, None)?,
                Some(Ok(Task::Start(start))) => {
                    // It was held back, and its state may have been left just now.
                    if self.listens(start.instance, start.handler) {
                        self.machine.state.observer.iter_mut().for_each(|observer| observer.was_held = true);
                        self.start(start.instance, start.handler, start.origin, &start.args, start.sender)?;
                    }
                }
                Some(Err(Later::Start(start))) => {
                    if state.instance(start.instance).is_alive() && !self.is_switched_off(start.instance, start.handler)
                    {
                        self.start(start.instance, start.handler, start.origin, &start.args, start.sender)?;
                    }
                }
                Some(Err(Later::Cancel(instance, states))) => {
                    state.cancel_flows(self.program, instance, states.as_ref())
                }
                None if state.work.delivery.active => self.go_on_delivering()?,
                None => return Ok(()),
            }
        }
    }

    /// A cursor at an entry, for the running strand.
    #[inline(always)]
    pub(super) fn cursor(&self, entry: Entry) -> Cursor {
        let (work, Layout { words, heap }) = (&self.machine.state.work, self.stack.floor);
        let taken = if work.strand.origin == 0 { 0 } else { work.steps.get(&work.strand.origin).copied().unwrap_or(0) };
        let fuel = self.program.limits.steps - taken;
        Cursor { pc: entry.pc, base: words as u32, heap_base: heap as u32, fuel, counted: fuel, unit: entry.unit }
    }

    /// Makes a new flow the running strand, with an event's parameters and sender in its frame.
    #[inline(always)]
    pub(super) fn prepare(
        &mut self,
        strand: Strand,
        entry: Entry,
        words: &[u64],
        heap: &[Value],
        sender: Object,
    ) -> Cursor {
        self.machine.state.work.strand = strand;
        let cursor = self.cursor(entry);
        let frame = self.stack.frame(&cursor);
        words.iter().zip(frame.words.iter_mut()).for_each(|(word, slot)| *slot = *word);
        frame.words[words.len()] = sender.0;
        if !heap.is_empty() {
            frame.heap[..heap.len()].clone_from_slice(heap);
        }
        cursor
    }

    pub(super) fn start(
        &mut self,
        instance: InstanceId,
        handler: HandlerId,
        origin: u32,
        args: &Args,
        sender: Object,
    ) -> Result<(), Halt> {
        let strand = Strand { instance, handler, origin, ..Strand::default() };
        let cursor = self.prepare(strand, self.program[handler].entry, &args.words, &args.heap, sender);
        self.run(cursor)
    }

    /// Runs a parked leaf, if it is still there. `results` is what its wait gives.
    #[inline(always)]
    pub(super) fn resume(&mut self, id: FlowId, results: Option<&Args>) -> Result<(), Halt> {
        let Some(flow) = self.machine.state.flows.get(id) else { return Ok(()) };
        self.machine.state.work.strand = flow.strand;
        let mut cursor = self.cursor(Entry::default());
        self.stack.unpark(self.program, flow, &mut cursor);
        if self.machine.state.observer.is_some() {
            self.machine.state.observe_resuming(self.program, id);
        }
        self.machine.state.remove(id);
        if let Some(results) = results {
            self.give_results(results, &cursor);
        }
        self.run(cursor)
    }

    /// The same for a timer that is due.
    #[inline(always)]
    pub(super) fn wake(&mut self, id: FlowId) -> Result<(), Halt> {
        let state = &mut self.machine.state;
        let Some(flow) = state.flows.get(id) else { return Ok(()) };
        // Its frame would share the values that it keeps on the heap, and force copies of them.
        if flow.heap.is_some() || state.observer.is_some() {
            return self.resume(id, None);
        }
        (state.work.strand, state.work.woken) = (flow.strand, Some(id));
        let mut cursor = self.cursor(Entry::default());
        self.stack.unpark(self.program, &self.machine.state.flows[id], &mut cursor);
        #[cfg(feature = "native")]
        let stop = match (self.tier, &self.machine.state.flows[id]) {
            (Some(tier), flow) if flow.strand.origin == 0 => self.execute_timers(tier, flow.point, &mut cursor),
            _ => self.execute(&mut cursor),
        };
        #[cfg(not(feature = "native"))]
        let stop = self.execute(&mut cursor);
        self.machine.state.remove_woken();
        self.wind_up(stop, cursor)
    }

    fn give_results(&mut self, results: &Args, cursor: &Cursor) {
        let (size, frame) = (self.program[cursor.unit].frame, self.stack.frame(cursor));
        frame.words[size.words..][..results.words.len()].copy_from_slice(&results.words);
        frame.heap[size.heap..][..results.heap.len()].clone_from_slice(&results.heap);
    }

    /// Runs the strand, and after it each frame that was waiting only for its end.
    #[inline(always)]
    pub(super) fn run(&mut self, mut cursor: Cursor) -> Result<(), Halt> {
        let stop = self.execute(&mut cursor);
        self.wind_up(stop, cursor)
    }

    #[inline(always)]
    fn wind_up(&mut self, stop: Stop, mut cursor: Cursor) -> Result<(), Halt> {
        match stop {
            Stop::End if self.machine.state.work.strand.parent.is_null() => self.machine.state.flow_ended(self.program),
            Stop::Parked => {}
            stop => return self.run_on(stop, cursor),
        }
        self.clear_frames(&cursor);
        self.account(&mut cursor)
    }

    pub(super) fn run_on(&mut self, mut stop: Stop, mut cursor: Cursor) -> Result<(), Halt> {
        loop {
            let mut results = std::mem::take(&mut self.stack.args);
            results.clear();
            let next = match stop {
                Stop::Paused => {
                    self.machine.state.work.paused = Some(cursor);
                    return Err(Halt::Paused);
                }
                Stop::Parked | Stop::Yield | Stop::Verdict(_) => None,
                Stop::End => self.end_branch(&mut results),
                Stop::Returned(heap, ends_call) => self.end_call(&cursor, heap, ends_call, &mut results),
                Stop::Fault(_) | Stop::Exhausted => {
                    self.fault(&stop, &cursor);
                    None
                }
            };
            self.clear_frames(&cursor);
            if let Some(id) = next {
                let state = &mut self.machine.state;
                state.work.strand = Strand { origin: state.work.strand.origin, ..state.flows[id].strand };
                self.stack.unpark(self.program, &state.flows[id], &mut cursor);
                state.remove(id);
                self.give_results(&results, &cursor);
            }
            results.clear();
            self.stack.args = results;
            if next.is_none() {
                return self.account(&mut cursor);
            }
            stop = self.execute(&mut cursor);
        }
    }

    /// Lets go of the heap values in the strand's frames.
    #[inline(always)]
    pub(super) fn clear_frames(&mut self, cursor: &Cursor) {
        let floor = self.stack.floor;
        let innermost =
            self.stack.returns.last().map_or(cursor.unit, |back| self.program.calls[back.call as usize].callee);
        self.stack.returns.clear();
        let extent = cursor.heap_base as usize - floor.heap + self.program[innermost].heap_extent;
        if extent > 0 {
            self.stack.heap[floor.heap..][..extent].fill(Value::default());
        }
    }

    /// Adds the steps that the strand has taken to its flow's count, and to the tick's.
    #[inline(always)]
    pub(super) fn account(&mut self, cursor: &mut Cursor) -> Result<(), Halt> {
        let work = &mut self.machine.state.work;
        if cursor.fuel == cursor.counted {
            return Ok(());
        }
        work.spent += u64::from(std::mem::replace(&mut cursor.counted, cursor.fuel) - cursor.fuel);
        if work.strand.origin != 0 {
            work.steps.insert(work.strand.origin, self.program.limits.steps - cursor.fuel);
        }
        self.within_budget()
    }

    /// The running branch has ended. Gives the frame that was waiting for no other.
    fn end_branch(&mut self, results: &mut Args) -> Option<FlowId> {
        let (program, state) = (self.program, &mut self.machine.state);
        let parent = state.work.strand.parent;
        let Some(flow) = state.flows.get(parent) else {
            state.flow_ended(program);
            return None;
        };
        if !flow.first_child.is_null() {
            return None;
        }
        match program[flow.point].label {
            Label::Root => {
                state.cancel(parent);
                state.flow_ended(program);
                None
            }
            // Nothing follows a flow that is on its own, or a cutscene whose caller has been cancelled.
            Label::Side | Label::Branch(_) if flow.point == PointId::SIDE || flow.strand.parent.is_null() => {
                state.cancel(parent);
                None
            }
            Label::Branch(number) => {
                let race = flow.strand.parent;
                let produced = state.flows[parent].heap.take();
                state.flows[parent].wait = Wait::Children;
                state.cancel_children(race);
                for pair in produced.iter().flat_map(|produced| produced.chunks_exact(2)) {
                    state.publish(program, race, ValueId::new(pair[0].word() as usize), &pair[1]);
                }
                results.clear();
                results.words.push(number.cast_unsigned());
                Some(race)
            }
            _ => Some(parent),
        }
    }

    /// A function whose caller is parked has reached a return, or the end of one branch.
    fn end_call(&mut self, cursor: &Cursor, heap: u16, ends_call: bool, results: &mut Args) -> Option<FlowId> {
        let (program, state) = (self.program, &mut self.machine.state);
        let is_call = |id: &FlowId| program[state.flows[*id].point].label == Label::Call;
        let (parent, call) =
            (state.work.strand.parent, state.flows.of_one_flow(state.work.strand.parent).find(is_call));
        match call.filter(|call| ends_call || *call == parent) {
            Some(call) => {
                let (layout, frame) = (program[state.flows[call].point].result_layout, self.stack.frame(cursor));
                results.words.extend_from_slice(&frame.words[..layout.words]);
                results.heap.extend_from_slice(&frame.heap[..usize::from(heap)]);
                state.abandon_scene(call);
                state.work.strand.parent = call;
                if ends_call {
                    state.cancel_children(call);
                }
            }
            // A flow that was detached from its call returns to nobody.
            None if ends_call => state.cancel_running_flow(),
            None => {}
        }
        self.end_branch(results)
    }
}

impl super::Stack {
    /// Points the cursor at a parked frame's code, and puts its values back in their slots.
    #[inline(always)]
    pub(super) fn unpark(&mut self, program: &Program, flow: &Flow, cursor: &mut Cursor) {
        let (point, floor) = (&program[flow.point], self.floor);
        let pc = if flow.wait == Wait::Broken { point.broken } else { point.entry.pc };
        *cursor =
            Cursor { pc, base: floor.words as u32, heap_base: floor.heap as u32, unit: point.entry.unit, ..*cursor };
        let frame = self.frame(cursor);
        point.words.iter().zip(&flow.words).for_each(|(slot, word)| frame.words[usize::from(*slot)] = *word);
        point.heap.iter().zip(flow.heap()).for_each(|(slot, value)| frame.heap[usize::from(*slot)] = value.clone());
    }
}
