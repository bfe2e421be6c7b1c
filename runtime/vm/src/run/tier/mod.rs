//! The native tier: the instructions that run most become machine code.
//!
//! Machine code has only each instruction's usual case. For any other, such as a fault, a limit or a wait, it puts the
//! frame as the interpreter would have it, and the interpreter runs that instruction. So those rules are written once,
//! and nothing but speed tells the two apart.
//!
//! An **entry** is an instruction where a flow starts or goes on, or where a pass, a call or a return lands. Once one is
//! hot, `region` finds what it reaches, `slots` decides what stays in registers, and `translate` writes the code.

mod bursts;
mod context;
mod memory;
mod region;
mod slots;
mod step;
mod symbols;
mod translate;

use std::sync::{
    LazyLock, Mutex,
    atomic::{AtomicUsize, Ordering},
};

pub(super) use context::Left;
use wirework_graph::model::PortId;

use self::{
    context::Exit,
    memory::{Code, Memory},
    region::Region,
};
use super::{Runner, Stop};
use crate::{
    Backend,
    program::{Direct, PointId, Program},
    state::Cursor,
};

/// One program's machine code.
#[derive(Default)]
pub(crate) struct MachineCode {
    /// For each instruction: how often it has been entered, or [`REFUSED`], or above that its code's address.
    entries: Box<[AtomicUsize]>,
    /// None until something is hot.
    memory: Mutex<Option<Memory>>,
}

/// One VM's use of that.
#[derive(Clone, Copy)]
pub(crate) struct Tier<'a> {
    code: &'a MachineCode,
    is_eager: bool,
}

/// An entry is hot after one to two times this many visits, which have then cost about as much as compiling will.
const HOT: usize = 1500;
/// Stands for an entry that is left to the interpreter. No code has so low an address.
const REFUSED: usize = 2 * HOT + 1;

impl MachineCode {
    /// For a program with this many instructions. The default is for one that is never to have any.
    pub fn new(size: usize) -> Self {
        let entries = (0..if size < Exit::MAX_PC { size } else { 0 }).map(|_| AtomicUsize::new(0)).collect();
        Self { entries, memory: Mutex::default() }
    }

    pub fn tier(&self, backend: Backend) -> Option<Tier<'_>> {
        let tier = Tier { code: self, is_eager: backend == Backend::Eager };
        (backend != Backend::Vm && !self.entries.is_empty()).then_some(tier)
    }

    /// Whether Cranelift knows this processor, and the system lets a program make code.
    pub fn is_available() -> bool {
        static WORKS: LazyLock<bool> = LazyLock::new(|| Memory::new().is_some());
        *WORKS
    }

    /// The bytes of code that it holds.
    pub fn size(&self) -> usize {
        self.memory.lock().ok().and_then(|memory| memory.as_ref().map(Memory::size)).unwrap_or(0)
    }
}

impl<'a> Tier<'a> {
    /// Counts a visit to an entry, and gives its code if it has any.
    #[inline(always)]
    fn visit(self, program: &Program, pc: u32) -> Option<Code<'a>> {
        let is_settled = self.code.entries[pc as usize].load(Ordering::Relaxed) >= REFUSED;
        if is_settled { Code::of(self.code, pc) } else { self.warm(program, pc) }
    }

    #[inline(never)]
    fn warm(self, program: &Program, pc: u32) -> Option<Code<'a>> {
        let entry = &self.code.entries[pc as usize];
        let visits = entry.load(Ordering::Relaxed);
        // Handlers that run on every tick would otherwise all be compiled in the same one.
        let enough = if self.is_eager { 0 } else { HOT + (pc as usize).wrapping_mul(7919) % HOT };
        if visits < enough {
            // If another thread has come between, this visit is not counted.
            _ = entry.compare_exchange(visits, visits + 1, Ordering::Relaxed, Ordering::Relaxed);
        } else if visits < REFUSED {
            self.compile(program, pc);
        }
        Code::of(self.code, pc)
    }

    #[cold]
    fn compile(self, program: &Program, pc: u32) {
        let (entry, Ok(mut memory)) = (&self.code.entries[pc as usize], self.code.memory.lock()) else { return };
        if entry.load(Ordering::Relaxed) >= REFUSED {
            return;
        }
        let region = Region::at(program, pc).filter(|region| self.is_eager || region.is_worth_compiling());
        let address = region.and_then(|region| {
            for entry in region.leads_to() {
                self.code.entries[entry as usize].fetch_max(2 * HOT, Ordering::Relaxed);
            }
            *memory = memory.take().or_else(Memory::new);
            let go_between = memory.as_ref()?.go_between;
            memory.as_mut()?.add(|builder| translate::region(builder, program, &region, &self.code.entries, go_between))
        });
        entry.store(address.unwrap_or(REFUSED), Ordering::Release);
    }
}

impl Runner<'_> {
    /// Runs machine code wherever there is some, and the interpreter in between.
    #[inline(always)]
    pub(super) fn execute_tiered(&mut self, tier: Tier<'_>, cursor: &mut Cursor) -> Stop {
        let program = self.program;
        let exit = match tier.visit(program, cursor.pc) {
            Some(code) => self.enter(code, cursor),
            None => match self.interpret_until_hot(tier, cursor) {
                Some(stop) => return stop,
                None => Exit::Land,
            },
        };
        if exit == Exit::End { Stop::End } else { self.take_turns(tier, exit, cursor) }
    }

    /// The same for a direct event's flow. It may go on to the next events for that port, while their flows just end.
    #[inline(always)]
    pub(super) fn execute_deliveries(
        &mut self,
        tier: Tier<'_>,
        port: PortId,
        direct: &Direct,
        cursor: &mut Cursor,
    ) -> Stop {
        let Some(code) = Code::of(tier.code, cursor.pc) else { return self.execute_tiered(tier, cursor) };
        let exit = self.enter_for_deliveries(code, port, direct, cursor);
        if exit == Exit::End { Stop::End } else { self.take_turns(tier, exit, cursor) }
    }

    /// The same for a timer's flow that has no origin. It may go on to the next timers, while their flows just sleep again.
    #[inline(always)]
    pub(super) fn execute_timers(&mut self, tier: Tier<'_>, point: PointId, cursor: &mut Cursor) -> Stop {
        let Some(code) = Code::of(tier.code, cursor.pc) else { return self.execute_tiered(tier, cursor) };
        let exit = self.enter_for_timers(code, point, cursor);
        if exit == Exit::End { Stop::End } else { self.take_turns(tier, exit, cursor) }
    }

    #[inline(always)]
    fn interpret_until_hot(&mut self, tier: Tier<'_>, cursor: &mut Cursor) -> Option<Stop> {
        let program = self.program;
        self.interpret(cursor, move |pc| tier.visit(program, pc).is_some())
    }

    #[inline(never)]
    fn take_turns(&mut self, tier: Tier<'_>, mut exit: Exit, cursor: &mut Cursor) -> Stop {
        let program = self.program;
        loop {
            exit = match exit {
                Exit::End => return Stop::End,
                Exit::Stop => return self.stack.left.take_stop(),
                Exit::Land => tier.visit(program, cursor.pc).map_or(Exit::Interpret, |code| self.enter(code, cursor)),
                Exit::Return | Exit::Interpret => match self.interpret_until_hot(tier, cursor) {
                    Some(stop) => return stop,
                    None => Exit::Land,
                },
            };
        }
    }
}
