//! What machine code can see of a running game, and the functions that it calls back.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    ptr,
};

use wirework_graph::model::PortId;

use super::memory::Code;
use crate::{
    Object, Value,
    bytecode::Instr,
    program::HandlerId,
    run::{Runner, Stop, WINDOW},
    state::Cursor,
};

/// Machine code reads the fields up to `answer` by their offsets.
pub(super) struct Context<'a, 'r> {
    /// The running instance's graph.
    pub graph: u64,
    /// Its row's words. Before a batch's first row these are the frame's, which are as many as any row can have.
    pub row: *mut u64,
    /// Where the state keeps that row's index.
    pub row_index: *mut u32,
    /// The words of all its graph's rows, whether each row ticks, and how many there are.
    pub table: *mut u64,
    pub ticking: *const bool,
    pub rows: u64,
    pub globals: *mut u64,
    /// The last places where a frame's words and heap slots can start.
    pub last_frame: *mut u64,
    pub last_heap_base: u64,
    /// What [`items`] has found.
    pub items: *mut u64,
    /// The result of a callback that was made through the go-between.
    pub answer: u64,
    /// Whether the code has served anything, or is inside a call. If not, it can have left no work and no heap values.
    pub has_done_more: bool,
    pub runner: &'a mut Runner<'r>,
    /// As it was when machine code was entered.
    cursor: &'a mut Cursor,
}

/// What a region's code takes in registers.
#[derive(Clone, Copy)]
pub(super) struct Arguments {
    /// The frame's words, and the start of its heap slots.
    pub frame: *mut u64,
    pub heap_base: u64,
    /// The steps that the flow has left.
    pub fuel: u64,
    /// How many calls may be inside one another.
    pub nesting: u64,
}

/// What machine code leaves for its caller, besides its [`Exit`].
#[derive(Default)]
pub(in crate::run) struct Left {
    /// Why a callback has stopped the branch, or its panic.
    stop: Option<Result<Stop, Box<dyn Any + Send>>>,
    /// The calls that it was inside, innermost first.
    calls: Vec<u32>,
}

/// Why machine code has returned. That is in the top three bits of its result, above an instruction and the steps left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    /// Its call is over. This alone leaves the result positive.
    Return = 0,
    /// The interpreter must run the instruction.
    Interpret = 4,
    /// The region goes no further, so the instruction is an entry.
    Land = 5,
    /// A callback has stopped the branch before the instruction.
    Stop = 6,
    /// The branch has ended before the instruction.
    End = 7,
}

/// The most calls that machine code makes inside one another before the interpreter takes over their frames.
const NESTING: u32 = 48;

impl Exit {
    pub const MAX_PC: usize = 1 << 29;
    /// The bits of a result that hold the instruction.
    pub const PC: u64 = (Self::MAX_PC as u64 - 1) << 32;

    /// The result, but for the steps left.
    pub fn at(self, pc: u32) -> u64 {
        (self as u64) << 61 | u64::from(pc) << 32
    }

    #[inline(always)]
    pub fn unpack(result: u64) -> (Self, u32, u32) {
        const BY_NUMBER: [Exit; 4] = [Exit::Interpret, Exit::Land, Exit::Stop, Exit::End];
        let exit = (result >> 61).checked_sub(Self::Interpret as u64).map_or(Self::Return, |at| BY_NUMBER[at as usize]);
        (exit, ((result & Self::PC) >> 32) as u32, result as u32)
    }
}

impl Left {
    pub(super) fn take_stop(&mut self) -> Stop {
        self.stop.take().expect("a callback says why it stops").unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl Runner<'_> {
    /// Runs a region, and leaves the cursor and the stack as the interpreter would have had them where it stops.
    #[inline(always)]
    pub(super) fn enter(&mut self, code: Code<'_>, cursor: &mut Cursor) -> Exit {
        let mut context = Context::new(self, cursor);
        let arguments = context.arguments();
        let result = code.call(&mut context, arguments);
        self.come_back(result, cursor)
    }

    #[inline(always)]
    pub(super) fn come_back(&mut self, result: u64, cursor: &mut Cursor) -> Exit {
        let (exit, pc, fuel) = Exit::unpack(result);
        if !self.stack.left.calls.is_empty() {
            self.take_over_calls(cursor);
        }
        (cursor.pc, cursor.fuel) = (pc, fuel);
        exit
    }

    #[cold]
    fn take_over_calls(&mut self, cursor: &mut Cursor) {
        while let Some(pc) = self.stack.left.calls.pop() {
            let instr @ (Instr::Call { words, heap, call, .. } | Instr::Evaluate { words, heap, call, .. }) =
                self.program.code[pc as usize]
            else {
                unreachable!("only calls are noted")
            };
            let depth = &mut self.machine.state.work.strand.depth;
            cursor.pc = pc + 1;
            self.stack.push_call(cursor, (words, heap), call, *depth);
            *depth += u32::from(matches!(instr, Instr::Call { .. }));
        }
    }
}

impl<'a, 'r> Context<'a, 'r> {
    #[inline(always)]
    pub fn new(runner: &'a mut Runner<'r>, cursor: &'a mut Cursor) -> Self {
        let (stack, work, none) = (&mut *runner.stack, &mut runner.machine.state.work, ptr::null_mut());
        let last_base = stack.words.len() - WINDOW;
        assert!(cursor.base as usize <= last_base, "the stack has a whole window beyond each frame's start");
        let mut context = Self {
            graph: work.strand.instance.graph.index() as u64,
            row: none,
            row_index: &raw mut work.strand.instance.row,
            table: none,
            ticking: ptr::null(),
            rows: 0,
            globals: none,
            last_frame: stack.words.as_mut_ptr().wrapping_add(last_base),
            last_heap_base: stack.heap.len().saturating_sub(runner.program.heap_extent) as u64,
            items: none,
            answer: 0,
            has_done_more: false,
            runner,
            cursor,
        };
        context.find_rows();
        context
    }

    #[inline(always)]
    pub fn arguments(&mut self) -> Arguments {
        let depth = self.runner.machine.state.work.strand.depth;
        let nesting = self.runner.program.limits.call_depth.saturating_sub(depth).min(NESTING);
        let Cursor { heap_base, fuel, .. } = *self.cursor;
        Arguments { frame: self.frame(), heap_base: heap_base.into(), fuel: fuel.into(), nesting: nesting.into() }
    }

    #[inline(always)]
    fn frame(&mut self) -> *mut u64 {
        self.runner.stack.words.as_mut_ptr().wrapping_add(self.cursor.base as usize)
    }

    #[inline(always)]
    fn find_rows(&mut self) {
        let (frame, state) = (self.frame(), &mut self.runner.machine.state);
        let (table, row) = (&mut state.tables[self.graph as usize], state.work.strand.instance.row as usize);
        (self.table, self.ticking, self.rows) =
            (table.words.as_mut_ptr(), table.ticking.as_ptr(), table.ticking.len() as u64);
        self.row = if row < table.ticking.len() { self.table.wrapping_add(row * table.stride.words) } else { frame };
        self.globals = state.global_words.as_mut_ptr();
    }

    fn at(&self, heap_base: u64) -> Cursor {
        Cursor { heap_base: heap_base as u32, ..*self.cursor }
    }
}

/// Runs a service or a node's function in a frame. Gives 0, unless that stops the branch.
pub(super) extern "C" fn serve(context: &mut Context<'_, '_>, frame: *mut u64, heap_base: u64, pc: u64) -> u64 {
    let base = (frame.addr() - context.runner.stack.words.as_ptr().addr()) / size_of::<u64>();
    let mut cursor = Cursor { pc: pc as u32 + 1, base: base as u32, ..context.at(heap_base) };
    context.has_done_more = true;
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let (program, runner) = (context.runner.program, &mut *context.runner);
        match program.code[pc as usize] {
            Instr::Native { site } => runner.native(&program.sites[site as usize], &cursor)?,
            Instr::Service { site } | Instr::Emit { site, .. } | Instr::Post { site, .. } => {
                runner.service(&program.sites[site as usize], &mut cursor)?;
            }
            _ => unreachable!("only these are served"),
        }
        assert!(ptr::eq(&*runner.machine.program, program), "a node has replaced the machine that runs it");
        context.find_rows();
        Ok(())
    }));
    context.runner.stack.left.stop = match outcome {
        Ok(Ok(())) => return 0,
        Ok(Err(stop)) => Some(Ok(stop)),
        Err(panic) => Some(Err(panic)),
    };
    1
}

/// Gives 0 if the emit must be served in full.
pub(super) extern "C" fn emit(context: &mut Context<'_, '_>, port: u64, word: u64) -> u64 {
    context.runner.machine.state.emit_plainly(context.runner.program, PortId::new(port as usize), word).into()
}

/// Gives 0 if the send must be served in full.
pub(super) extern "C" fn post(context: &mut Context<'_, '_>, port: u64, target: u64, word: u64) -> u64 {
    let Runner { program, machine, .. } = context.runner;
    machine.state.post_plainly(program, PortId::new(port as usize), Object(target), word).into()
}

pub(super) extern "C" fn this(context: &mut Context<'_, '_>) -> u64 {
    let state = &context.runner.machine.state;
    state.instance(state.work.strand.instance).object.0
}

/// Does what an instruction does to the frame's heap slots.
pub(super) extern "C" fn shift(context: &mut Context<'_, '_>, heap_base: u64, pc: u64) -> u64 {
    let (stack, heap_base) = (&mut context.runner.stack, heap_base as u32);
    match context.runner.program.code[pc as usize] {
        Instr::Take { to, a } => stack.take(heap_base, to, a),
        Instr::Drop { a } => stack.empty(heap_base, a..a + 1),
        Instr::Return { keep, heap } | Instr::Finish { keep, heap } => stack.empty(heap_base, keep..heap),
        _ => {}
    }
    0
}

/// Finds the packed items that an instruction reads or writes, and gives their number. For `Length` it gives that.
pub(super) extern "C" fn items(context: &mut Context<'_, '_>, heap_base: u64, pc: u64) -> u64 {
    let (cursor, runner) = (context.at(heap_base), &mut *context.runner);
    let items = match runner.program.code[pc as usize] {
        Instr::Length { of, .. } => return runner.heap(of, &cursor).size() as u64,
        Instr::Item { list, .. } => match runner.heap(list, &cursor) {
            Value::List(list) => ptr::from_ref(list.words()).cast_mut(),
            _ => return 0,
        },
        Instr::SetItem { list, .. } | Instr::SetItemK { list, .. } => match runner.heap_mut(list, &cursor) {
            Value::List(list) => ptr::from_mut(list.words_mut()),
            _ => return 0,
        },
        _ => return 0,
    };
    context.items = items.cast();
    items.len() as u64
}

/// Gives the `RowStart`, above the steps that are now left.
pub(super) extern "C" fn begin_row(context: &mut Context<'_, '_>, handler: u64, recover: u64, fuel: u64) -> u64 {
    context.cursor.fuel = fuel as u32;
    let start = context.runner.begin_row(HandlerId::new(handler as usize), recover as u32, context.cursor);
    (start as u64) << 32 | u64::from(context.cursor.fuel)
}

/// Notes a call that is not over, though its code has returned.
pub(super) extern "C" fn leave_call(context: &mut Context<'_, '_>, pc: u64) -> u64 {
    context.has_done_more = true;
    context.runner.stack.left.calls.push(pc as u32);
    0
}
