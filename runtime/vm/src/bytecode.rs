//! The interpreter's instructions.
//!
//! Operands are slots of the running frame. `to` is the slot that is written, and `target` is an index into the code.

use crate::opcodes::{Binary, Test, Unary, with_opcodes};

/// A word's or heap value's index in its frame.
pub(crate) type Slot = u16;

/// Where a heap value is. `R` names a frame's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HeapAt<R = Slot> {
    Frame(R),
    Variable(u32),
    Global(u32),
    Constant(u32),
}

/// A word in a slot, or one that is known already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand<R = Slot> {
    Slot(R),
    Constant(u64),
}

/// An instruction from the opcode table, taken apart. The slot that is written comes first, and a branch's target last.
#[cfg(feature = "native")]
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Unary(Unary, Slot, Slot),
    Binary(Binary, Slot, Slot, Operand),
    Branch(Test, Slot, Operand, u32),
}

macro_rules! instructions {
    (
        { $($own:tt)* }
        unary { $($unary:ident ($_f:ty) -> $_t:ty = $_u:expr;)* }
        binary { $($binary:ident $binary_k:ident ($_ty:ty) commutes: $_c:literal = $_b:expr;)* }
        dividing { $($dividing:ident $dividing_k:ident = $_d:expr;)* }
        tests { $($test:ident $jump:ident $jump_k:ident ($_of:ty) not: $_not:ident, swap: $_swap:ident = $_h:expr;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(u8)]
        pub(crate) enum Instr {
            $($own)*
            $($unary { to: Slot, a: Slot },)*
            $($binary { to: Slot, a: Slot, b: Slot }, $binary_k { to: Slot, a: Slot, k: u64 },)*
            $($dividing { to: Slot, a: Slot, b: Slot }, $dividing_k { to: Slot, a: Slot, k: u64 },)*
            $(
                $test { to: Slot, a: Slot, b: Slot },
                $jump { a: Slot, b: Slot, target: u32 },
                $jump_k { a: Slot, target: u32, k: u64 },
            )*
        }

        impl Instr {
            pub fn unary(op: Unary, to: Slot, a: Slot) -> Self {
                match op {
                    $(Unary::$unary => Self::$unary { to, a },)*
                }
            }

            pub fn binary(op: Binary, to: Slot, a: Slot, b: Slot) -> Self {
                match op {
                    $(Binary::$binary => Self::$binary { to, a, b },)*
                    $(Binary::$dividing => Self::$dividing { to, a, b },)*
                    $(Binary::Test(Test::$test) => Self::$test { to, a, b },)*
                }
            }

            /// The instruction that takes its second operand as a constant, if there is one.
            pub fn binary_constant(op: Binary, to: Slot, a: Slot, k: u64) -> Option<Self> {
                match op {
                    $(Binary::$binary => Some(Self::$binary_k { to, a, k }),)*
                    $(Binary::$dividing => Some(Self::$dividing_k { to, a, k }),)*
                    Binary::Test(_) => None,
                }
            }

            pub fn jump_if(test: Test, a: Slot, b: Operand, target: u32) -> Self {
                match (test, b) {
                    $(
                        (Test::$test, Operand::Slot(b)) => Self::$jump { a, b, target },
                        (Test::$test, Operand::Constant(k)) => Self::$jump_k { a, target, k },
                    )*
                }
            }

            /// What it does, if it is made from a row of the opcode table.
            #[cfg(feature = "native")]
            pub fn operation(self) -> Option<Operation> {
                use Operand::{Constant, Slot};
                Some(match self {
                    $(Self::$unary { to, a } => Operation::Unary(Unary::$unary, to, a),)*
                    $(
                        Self::$binary { to, a, b } => Operation::Binary(Binary::$binary, to, a, Slot(b)),
                        Self::$binary_k { to, a, k } => Operation::Binary(Binary::$binary, to, a, Constant(k)),
                    )*
                    $(
                        Self::$dividing { to, a, b } => Operation::Binary(Binary::$dividing, to, a, Slot(b)),
                        Self::$dividing_k { to, a, k } => Operation::Binary(Binary::$dividing, to, a, Constant(k)),
                    )*
                    $(
                        Self::$test { to, a, b } => Operation::Binary(Binary::Test(Test::$test), to, a, Slot(b)),
                        Self::$jump { a, b, target } => Operation::Branch(Test::$test, a, Slot(b), target),
                        Self::$jump_k { a, target, k } => Operation::Branch(Test::$test, a, Constant(k), target),
                    )*
                    _ => return None,
                })
            }

            /// The place in this unit that it can jump to.
            pub fn target_mut(&mut self) -> Option<&mut u32> {
                match self {
                    $(Self::$jump { target, .. } | Self::$jump_k { target, .. } => Some(target),)*
                    Self::Jump { target } | Self::Count { target, .. } | Self::NextRow { target, .. } => Some(target),
                    Self::BeginRow { target, .. } => Some(target),
                    _ => None,
                }
            }
        }
    };
}

with_opcodes!(instructions! {
    /// Copies a word.
    Move { to: Slot, a: Slot },
    /// Sets a word.
    Constant { to: Slot, k: u64 },
    /// `a + b * c` on Floats, rounded after each operation.
    AddProduct { to: Slot, a: Slot, b: Slot, c: Slot },
    /// `a + b * k` on Floats, rounded after each operation.
    AddProductK { to: Slot, a: Slot, b: Slot, k: u64 },
    /// Reads a word of this instance's row.
    Load { to: Slot, cell: u32 },
    /// Writes a word of this instance's row.
    Store { a: Slot, cell: u32 },
    /// Adds an Int to a word of this instance's row.
    Increase { a: Slot, cell: u32 },
    /// Adds a constant Int to a word of this instance's row.
    IncreaseK { cell: u32, k: u64 },
    /// Reads a global word.
    LoadGlobal { to: Slot, cell: u32 },
    /// Writes a global word.
    StoreGlobal { a: Slot, cell: u32 },
    /// Gives the object that this instance is on.
    This { to: Slot },
    /// Moves a heap value between slots of the frame.
    Take { to: Slot, a: Slot },
    /// Empties a heap slot, so that a stale reference forces no copy.
    Drop { a: Slot },
    /// Gives the number of items in a list or map.
    Length { to: Slot, of: HeapAt },
    /// Reads an item of a packed list. Faults on a bad index.
    Item { to: Slot, index: Slot, list: HeapAt },
    /// Writes an item of a packed list. Faults on a bad index.
    SetItem { a: Slot, index: Slot, list: HeapAt },
    /// As `SetItem`, with a small constant.
    SetItemK { k: u16, index: Slot, list: HeapAt },
    /// Goes to `target`.
    Jump { target: u32 },
    /// Stands for the first of two tests of a Float: goes to `target` unless it is below `low` or above `high`, and
    /// otherwise skips the second.
    IfWithin { a: Slot, target: u32, low: f32, high: f32 },
    /// Goes to the continuation in slot `a`, or to the next instruction if there is none. It is one of the program's
    /// `contexts[first..end]`.
    Continue { a: Slot, first: u32, end: u32 },
    /// Unless that would pass `last`, adds `step` to `index`, counts a pass, and goes to `target`.
    Count { index: Slot, last: Slot, step: Slot, target: u32 },
    /// Counts one step of the flow. Faults past the limit.
    Charge,
    /// Counts a call whose code has been copied here. Faults past the limit of steps, or of calls inside one another.
    ChargeCall,
    /// Counts a step, and calls the unit at `entry`, whose frame starts `words` and `heap` slots into this one.
    Call { words: Slot, heap: Slot, entry: u32, call: u32 },
    /// As `Call`, for a shared pure value: it is not a step, and has no depth.
    Evaluate { words: Slot, heap: Slot, entry: u32, call: u32 },
    /// Ends the call, with its results at the start of the frame. Empties heap slots `keep..heap`.
    Return { keep: Slot, heap: Slot },
    /// As `Return`, but the call goes on while another of its branches does.
    Finish { keep: Slot, heap: Slot },
    /// Ends this branch of the flow.
    End,
    /// Ends a handler's `when` with this Bool.
    Verdict { a: Slot },
    /// Emits on a plain output port, whose parameter, if it has one, is in slot `a`. The site does it in full.
    Emit { a: Slot, port: u32, site: u32 },
    /// Sends the word in slot `a` to the object in slot `to`. The site does it in full.
    Post { to: Slot, a: Slot, port: u32, site: u32 },
    /// Calls a node's Rust function.
    Native { site: u32 },
    /// Waits for this many seconds.
    Sleep { seconds: Slot, point: u32 },
    /// Does anything else. See [`Service`](crate::program::Service).
    Service { site: u32 },
    /// Stores the first `width` slots to this row, then goes to `target` with those of the next ticking row, if any.
    NextRow { width: Slot, target: u32 },
    /// Starts a tick handler's flow in a batch. If it faults or leaves work, the batch goes on at `target`.
    BeginRow { handler: u32, target: u32 },
});

const _: () = assert!(size_of::<Instr>() == 16);
