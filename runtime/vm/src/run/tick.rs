//! The phases of a tick. Each keeps its place in the state, so calling it again after a pause goes on from there.

use wirework_graph::model::GraphId;

use super::{Runner, Stop};
use crate::{
    Halt,
    program::{Entry, HandlerId, Program},
    state::{AHEAD, Cursor, FlowId, InstanceId, Phase, State, Strand},
    value::Layout,
};

/// Whether a tick handler's flow runs in a batch.
pub(super) enum RowStart {
    Runs,
    /// An earlier handler has despawned its object.
    Dead,
    /// The batch ends.
    OverBudget,
}

impl Runner<'_> {
    /// Phases 1 to 4.
    pub fn begin_tick(&mut self) -> Result<(), Halt> {
        if self.machine.state.work.phase == Phase::Between {
            self.machine.state.advance();
        }
        while self.machine.state.work.phase == Phase::Timers {
            self.drain()?;
            if self.machine.state.work.timers.len() % AHEAD == AHEAD - 1 {
                self.machine.state.warm_timers();
            }
            match self.machine.state.work.timers.pop() {
                Some(flow) => self.wake(flow)?,
                None => self.machine.state.work.phase = Phase::Ticking(0, 0),
            }
        }
        while let Phase::Ticking(position, row) = self.machine.state.work.phase {
            self.drain()?;
            self.machine.state.work.phase = match self.program.tick_order.get(position) {
                Some(graph) => self
                    .tick_next(*graph, row)?
                    .map_or(Phase::Ticking(position + 1, 0), |row| Phase::Ticking(position, row)),
                None => Phase::Delivering,
            };
        }
        self.settle()
    }

    /// Delivers events and resumes `wait_until`s until neither has work.
    pub fn settle(&mut self) -> Result<(), Halt> {
        loop {
            self.drain()?;
            let state = &mut self.machine.state;
            match state.work.phase {
                Phase::Testing(resumed) => match state.next_in_pass() {
                    Some(flow) => self.retest(flow)?,
                    None if resumed || state.settle_scopes(self.program) => state.work.phase = Phase::Delivering,
                    None => {
                        state.work.phase = Phase::Settled;
                        // A condition that names a level's object for the first time creates that level.
                        if state.queue.starts.is_empty() {
                            return Ok(());
                        }
                    }
                },
                _ => {
                    state.work.phase = Phase::Delivering;
                    self.deliver_all()?;
                    self.machine.state.begin_pass();
                    self.machine.state.work.phase = Phase::Testing(false);
                }
            }
        }
    }

    /// Runs the tick handlers of a graph's next instances, and gives the row after them if it has one.
    fn tick_next(&mut self, graph: GraphId, row: u32) -> Result<Option<u32>, Halt> {
        let (code, table) = (&self.program[graph], &self.machine.state.tables[graph.index()]);
        let Some(skipped) = table.ticking[row as usize..].iter().position(|ticks| *ticks) else { return Ok(None) };
        if let Some(batch) = code.batch.filter(|_| row == 0 && !table.has_switched_off) {
            return self.run_batch(graph, batch).map(|()| None);
        }
        let row = row + skipped as u32;
        self.begin_own(InstanceId { graph, row }, &code.tick);
        Ok(Some(row + 1))
    }

    fn run_batch(&mut self, graph: GraphId, batch: Entry) -> Result<(), Halt> {
        let (program, instance) = (self.program, InstanceId { graph, row: u32::MAX });
        self.machine.state.work.strand = Strand { instance, handler: program[graph].tick[0], ..Strand::default() };
        let mut cursor = self.cursor(batch);
        let above = Layout { words: program[batch.unit].frame.words, heap: program[batch.unit].heap_extent };
        self.stack.reserve(program, above);
        loop {
            let stop = self.execute(&mut cursor);
            if matches!(stop, Stop::Fault(_) | Stop::Exhausted) {
                self.report(&stop, &cursor);
                self.clear_frames(&cursor);
                (cursor.pc, cursor.base, cursor.heap_base) = (self.stack.recover, 0, 0);
                self.machine.state.work.strand.depth = 0;
            }
            self.account(&mut cursor)?;
            if matches!(stop, Stop::End) {
                self.clear_frames(&cursor);
                return self.within_budget();
            }
            let strand = self.machine.state.work.strand;
            self.stack.floor = above;
            let drained = self.drain();
            (self.stack.floor, self.machine.state.work.strand) = (Layout::default(), strand);
            drained?;
        }
    }

    /// Starts a tick handler's flow in a batch, which goes on at `recover` if that faults.
    #[inline(always)]
    pub(super) fn begin_row(&mut self, handler: HandlerId, recover: u32, cursor: &mut Cursor) -> RowStart {
        let (program, state) = (self.program, &mut self.machine.state);
        state.work.spent += u64::from(cursor.counted - cursor.fuel);
        (cursor.fuel, cursor.counted) = (program.limits.steps, program.limits.steps);
        let strand = &mut state.work.strand;
        (strand.handler, strand.origin, self.stack.recover) = (handler, 0, recover);
        if state.work.spent > program.budget() {
            RowStart::OverBudget
        } else if state.instance(state.work.strand.instance).is_alive() {
            RowStart::Runs
        } else {
            RowStart::Dead
        }
    }

    /// Tests a parked flow's condition in a copy of its frame. If it holds, that copy goes on as the flow.
    fn retest(&mut self, id: FlowId) -> Result<(), Halt> {
        let state = &mut self.machine.state;
        (state.work.strand, state.work.testing) = (state.flows[id].strand, Some(id));
        if state.observer.is_some() {
            state.observe_resuming(self.program, id);
        }
        let mut cursor = self.cursor(Entry::default());
        self.stack.unpark(self.program, &self.machine.state.flows[id], &mut cursor);
        let stop = self.execute(&mut cursor);
        let work = &mut self.machine.state.work;
        if matches!(stop, Stop::End) && work.testing.take().is_some() {
            // A test that fails must leave no mark on the flow, since it may as well have been skipped.
            work.spent += u64::from(cursor.counted - cursor.fuel);
            self.clear_frames(&cursor);
            return self.within_budget();
        }
        work.phase = Phase::Testing(true);
        self.run_on(stop, cursor)
    }
}

impl State {
    /// Deals with the screens and cutscenes that have ended, and says whether that has made work.
    fn settle_scopes(&mut self, program: &Program) -> bool {
        self.observe_rest();
        self.finish_screens(program) || self.close_abandoned_screens(program) || self.cue_scene()
    }

    /// Moves the clocks on, and finds what is due.
    fn advance(&mut self) {
        let step = u64::from(std::mem::replace(&mut self.begun, true));
        self.tick += step;
        let work = &mut self.work;
        (work.phase, work.spent, work.probes) = (Phase::Timers, 0, 0);
        work.steps.clear();
        work.addressee = Default::default();
        let (mut with_timers, mut with_letters) = (0, 0);
        for (id, clock) in self.clocks.running() {
            clock.now += step;
            if clock.timers.take(clock.now, &mut work.timers) {
                with_timers += 1;
                work.timers_clock = (with_timers == 1).then_some(id);
            }
            with_letters += usize::from(clock.letters.take(clock.now, &mut work.letters));
        }
        if with_timers > 1 {
            work.timers.sort_unstable_by_key(|id| self.flows.get(*id).map(|flow| flow.began));
        }
        if with_letters > 1 {
            work.letters.sort_unstable_by_key(|id| self.letters.get(*id).map(|letter| letter.sequence));
        }
        work.timers.reverse();
        for id in work.letters.drain(..) {
            // An alarm stays a letter until it is delivered, so that it can still be cancelled.
            let letter = match self.letters.get(id).map(|letter| letter.event) {
                Some(event @ crate::state::Event { route: crate::state::Route::Alarm(..), .. }) => {
                    self.queue.push(0, event, &[slotmap::Key::data(&id).as_ffi()], &[]);
                    continue;
                }
                _ => self.letters.remove(id),
            };
            letter.into_iter().for_each(|letter| {
                self.queue.push(letter.priority, letter.event, &letter.args.words, &letter.args.heap)
            });
        }
    }
}
