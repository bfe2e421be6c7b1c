//! Runs one region for many flows in a row, with no return to the scheduler in between.
//!
//! A burst goes on only while each flow does what would leave the scheduler nothing to do.

use wirework_graph::model::PortId;

use super::{
    context::{Context, Exit},
    memory::{Code, prefetch},
    region::last_emit,
};
use crate::{
    bytecode::Instr,
    program::{Direct, PointId},
    run::Runner,
    state::{Cursor, Flow, State, Strand},
};

/// How many flows ahead a burst asks for the memory that says whose they are. It asks for their rows half as far ahead.
const LEAD: usize = 12;

impl Runner<'_> {
    /// Runs a direct event's flow, and then each next one on that port, until one does more than emit and end.
    #[inline(never)]
    pub(super) fn enter_for_deliveries(
        &mut self,
        code: Code<'_>,
        port: PortId,
        direct: &Direct,
        cursor: &mut Cursor,
    ) -> Exit {
        let (program, start) = (self.program, *cursor);
        let (budget, stride) = (program.budget(), program[direct.graph].variables.layout.words);
        let mut context = Context::new(self, cursor);
        let (arguments, direct) = (context.arguments(), *direct);
        let just_ended = Exit::End.at(0) | arguments.fuel;
        // The last result that was of an emit, with its operand and port.
        let mut emit = (just_ended, 0, port);
        let result = loop {
            let mut result = code.call(&mut context, arguments);
            if context.has_done_more {
                break result;
            }
            let Runner { machine, stack, .. } = &mut *context.runner;
            let state = &mut machine.state;
            if result & !Exit::PC != just_ended {
                if result != emit.0 {
                    let (Exit::Interpret, pc, fuel) = Exit::unpack(result) else { break result };
                    let Some((a, port)) = last_emit(program, pc).filter(|_| fuel == start.fuel) else { break result };
                    emit = (result, usize::from(a), port);
                }
                if !state.emit_plainly(program, emit.2, stack.words[emit.1]) {
                    break result;
                }
                result = (result & Exit::PC) + (2 << 32) + just_ended;
            }
            let Some(words) = state.take_direct(port, &direct, budget) else { break result };
            prefetch(state.mailbox_ahead(LEAD));
            let row = state.work.strand.instance.row as usize;
            context.go_to_row(row, stride);
            context.runner.stack.words[..2].copy_from_slice(&words);
        };
        self.come_back(result, cursor)
    }

    /// Runs a timer's flow, and then each next one that is due at that point, until one does more than sleep again.
    #[inline(never)]
    pub(super) fn enter_for_timers(&mut self, code: Code<'_>, point: PointId, cursor: &mut Cursor) -> Exit {
        let (program, start, first) = (self.program, *cursor, self.machine.state.work.strand);
        let (budget, stride) = (program.budget(), program[first.instance.graph].variables.layout.words);
        let kept = &program[point].words[..];
        let mut context = Context::new(self, cursor);
        let arguments = context.arguments();
        // The last result that was of a sleep, with its operand and point. No region gives the first.
        let mut sleep = (u64::MAX, 0, (point, &program[point]));
        let result = loop {
            let result = code.call(&mut context, arguments);
            if result != sleep.0 {
                let (Exit::Interpret, pc, _) = Exit::unpack(result) else { break result };
                let Instr::Sleep { seconds, point } = program.code[pc as usize] else { break result };
                let point = PointId::new(point as usize);
                sleep = (result, usize::from(seconds), (point, &program[point]));
            }
            let (fuel, seconds, again) = (result as u32, sleep.1, sleep.2);
            let Runner { machine, stack, .. } = &mut *context.runner;
            let (state, frame) = (&mut machine.state, &mut stack.words[start.base as usize..]);
            let spent = state.work.spent + u64::from(start.fuel - fuel);
            if context.has_done_more || spent > budget {
                break result;
            }
            let Some(&next) = state.work.timers.last() else { break result };
            let ticks = program.ticks(f64::from_bits(frame[seconds]));
            if !state.flows.get(next).is_some_and(|flow| is_alike(flow, point, &first))
                || !state.sleep_in_place(again, ticks, frame)
            {
                break result;
            }
            state.work.timers.pop();
            let flow = &state.flows[next];
            kept.iter().zip(&flow.words).for_each(|(slot, word)| frame[usize::from(*slot)] = *word);
            (state.work.strand, state.work.woken, state.work.spent) = (flow.strand, Some(next), spent);
            let row = state.work.strand.instance.row as usize;
            ask_for_timers(state, next, context.table, stride);
            context.go_to_row(row, stride);
        };
        self.come_back(result, cursor)
    }
}

/// Whether a flow can start with the same arguments as the first of a burst. One with an origin has its own step count.
#[inline(always)]
fn is_alike(flow: &Flow, point: PointId, first: &Strand) -> bool {
    let Strand { instance, origin, depth, .. } = flow.strand;
    (flow.point, instance.graph, origin, depth) == (point, first.instance.graph, 0, first.depth) && flow.heap.is_none()
}

#[inline(always)]
fn ask_for_timers(state: &State, known: crate::state::FlowId, table: *mut u64, stride: usize) {
    let Some(ahead) = state.work.timers.last_chunk::<LEAD>() else { return };
    let far = state.flows.address(ahead[0], known).cast::<u8>();
    [0, size_of::<Flow>() / 2, size_of::<Flow>()].into_iter().for_each(|part| prefetch(far.wrapping_add(part)));
    if let Some(near) = state.flows.get(ahead[LEAD / 2]) {
        prefetch(table.wrapping_add(near.strand.instance.row as usize * stride));
    }
}

impl Context<'_, '_> {
    /// Points it at another row of the same graph.
    #[inline(always)]
    fn go_to_row(&mut self, row: usize, stride: usize) {
        assert!((row as u64) < self.rows, "an instance has a row that exists");
        self.row = self.table.wrapping_add(row * stride);
    }
}
