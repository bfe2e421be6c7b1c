//! Runs a program on a state.
//!
//! `tick` has the phases, `deliver` hands out events, `strands` starts, resumes and ends branches, and `interpret`
//! runs their instructions, with `services`, `natives` and `parking` for the large ones.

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

pub use easing::ease;
pub(crate) use evaluate::Evaluation;
pub(crate) use services::Bounded;

use crate::{
    Call, Failure, Machine, Value,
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
}

/// The host and its nodes, with their type hidden, so that the VM is compiled once for all hosts.
pub(crate) trait Bridge {
    fn call(
        &mut self,
        function: usize,
        machine: &mut Machine,
        call: &mut Call,
        place: natives::Caller,
    ) -> Result<(), Failure>;
    /// Tells the host what it has not heard yet.
    fn notify(&mut self, machine: &mut Machine);
}

pub(crate) use natives::Caller;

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
        let (heap, returns, floor, call, args, text) = Default::default();
        Self { words: vec![0; WINDOW + 1024], heap, returns, floor, recover: 0, call, args, text }
    }
}

impl Stack {
    #[inline]
    fn frame(&mut self, at: &Cursor) -> Cells<'_> {
        Cells { words: &mut self.words[at.base as usize..], heap: &mut self.heap[at.heap_base as usize..] }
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
