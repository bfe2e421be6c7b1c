//! Runs a program on a state.
//!
//! `tick` has the phases, `deliver` hands out events, `strands` starts, resumes and ends branches, and `interpret`
//! runs their instructions, with `services`, `natives` and `parking` for the large ones. `tier` runs the hot ones as
//! machine code.

mod deliver;
mod easing;
mod evaluate;
mod faults;
mod interpret;
mod natives;
mod parking;
mod places;
mod presence;
mod probes;
mod services;
mod strands;
mod tick;
#[cfg(feature = "native")]
mod tier;

pub use easing::ease;
pub(crate) use evaluate::Evaluation;
pub(crate) use natives::Caller;
pub(crate) use services::Bounded;
#[cfg(feature = "native")]
pub(crate) use tier::MachineCode;

use crate::{
    Call, Failure, Machine, Value,
    bytecode::Slot,
    program::Program,
    state::{Args, Cursor},
    value::{Cells, Layout},
};

/// A VM while one of its calls runs.
pub(crate) struct Runner<'a> {
    pub program: &'a Program,
    pub machine: &'a mut Machine,
    pub stack: &'a mut Stack,
    pub host: &'a mut dyn Bridge,
    /// None if the interpreter runs alone.
    #[cfg(feature = "native")]
    pub tier: Option<tier::Tier<'a>>,
}

/// The host and its nodes, with their type hidden, so that the VM is compiled once for all hosts.
pub(crate) trait Bridge {
    fn call(&mut self, function: usize, machine: &mut Machine, call: &mut Call, caller: Caller) -> Result<(), Failure>;
    /// Tells the host what it has not heard yet.
    fn notify(&mut self, machine: &mut Machine);
}

/// The frames of the branch that is running. Nothing here outlives a wait.
pub(crate) struct Stack {
    /// Always has a whole [`Window`] beyond the running frame's start.
    words: Vec<u64>,
    heap: Vec<Value>,
    returns: Vec<Return>,
    /// Where a branch's first frame starts. A batch that is waiting for its turn lies below.
    floor: Layout,
    /// Where a batch goes on if the handler that it is running faults.
    recover: u32,
    call: Option<Box<Call>>,
    /// The parameters of an event that is being sent, or the results that a frame is about to be resumed with.
    args: Args,
    text: String,
    #[cfg(feature = "native")]
    left: tier::Left,
    /// The words of the stack that an expression last called a function on, which a `present` may do on every tick.
    spare: Vec<u64>,
}

/// All the words that a slot can name, so that no access to a frame needs a bounds check.
type Window = [u64; 1 << u16::BITS];

const WINDOW: usize = size_of::<Window>() / size_of::<u64>();

/// A caller that is still on the stack.
#[derive(Clone, Copy)]
struct Return {
    pc: u32,
    base: u32,
    heap_base: u32,
    call: u32,
    depth: u32,
}

/// Why the interpreter has stopped.
enum Stop {
    /// The branch has ended.
    End,
    Parked,
    /// A function whose caller is parked has ended, with this many heap results. With `true` it ends all its branches.
    Returned(u16, bool),
    Verdict(bool),
    /// A batch has work to do before it goes on.
    Yield,
    Paused,
    Fault(Box<Failure>),
    /// The flow has passed the step limit.
    Exhausted,
}

impl From<Failure> for Stop {
    #[cold]
    fn from(failure: Failure) -> Self {
        Self::Fault(Box::new(failure))
    }
}

impl Default for Stack {
    fn default() -> Self {
        Self::over(Vec::new())
    }
}

impl Stack {
    /// An empty stack, on the words of an earlier one if there are any.
    fn over(words: Vec<u64>) -> Self {
        let (heap, returns, floor, call, args, text, spare) = Default::default();
        Self {
            words: if words.is_empty() { vec![0; WINDOW + 1024] } else { words },
            heap,
            returns,
            floor,
            recover: 0,
            call,
            args,
            text,
            #[cfg(feature = "native")]
            left: Default::default(),
            spare,
        }
    }

    #[inline]
    fn frame(&mut self, at: &Cursor) -> Cells<'_> {
        Cells { words: &mut self.words[at.base as usize..], heap: &mut self.heap[at.heap_base as usize..] }
    }

    /// Notes that the call before the cursor has begun, from this depth, and moves the cursor to its frame.
    #[inline(always)]
    fn push_call(&mut self, cursor: &mut Cursor, (words, heap): (Slot, Slot), call: u32, depth: u32) {
        let Cursor { pc, base, heap_base, .. } = *cursor;
        self.returns.push(Return { pc, base, heap_base, call, depth });
        (cursor.base, cursor.heap_base) = (base + u32::from(words), heap_base + u32::from(heap));
    }

    #[inline(always)]
    fn take(&mut self, heap_base: u32, to: Slot, from: Slot) {
        let heap = &mut self.heap[heap_base as usize..];
        heap[usize::from(to)] = std::mem::take(&mut heap[usize::from(from)]);
    }

    #[inline(always)]
    fn empty(&mut self, heap_base: u32, slots: std::ops::Range<Slot>) {
        if !slots.is_empty() {
            self.heap[heap_base as usize..][slots.start.into()..slots.end.into()].fill(Value::default());
        }
    }

    /// Makes room for a frame of any unit that starts here.
    pub fn reserve(&mut self, program: &Program, at: Layout) {
        if self.words.len() < at.words + WINDOW {
            self.words.resize(2 * at.words + WINDOW, 0);
        }
        if self.heap.len() < at.heap + program.heap_extent {
            self.heap.resize(2 * at.heap + program.heap_extent, Value::default());
        }
    }
}
