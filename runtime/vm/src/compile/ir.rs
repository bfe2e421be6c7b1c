//! The typed control-flow IR. Registers are unlimited, and may be written more than once.

use smallvec::{SmallVec, smallvec};
use wirework_graph::{
    Type,
    model::{GraphId, NodeIndex},
};

use crate::{
    bytecode::{HeapAt, Operand},
    opcodes::{Binary, Test, Unary},
    program::{HandlerId, Kept, Loc, Point, PointId, Probe, Service, UnitId},
};

wirework_graph::id! {
    /// A register of one unit.
    Reg,
    /// A block of one unit.
    BlockId
}

pub(super) type Word = Operand<Reg>;

/// One unit's code.
pub(super) struct Ir {
    pub unit: UnitId,
    pub graph: GraphId,
    pub regs: Vec<Register>,
    pub blocks: Vec<Block>,
    /// Where flows start. A register that is read before it is written has its default.
    pub starts: Vec<BlockId>,
    /// In a batch, where each of a row's flows starts and which registers are its own, until they have their defaults.
    pub rows: Vec<(BlockId, std::ops::Range<usize>)>,
    pub points: Vec<Stop>,
}

#[derive(Clone)]
pub(super) struct Register {
    /// Its type, if it holds a heap value and not a word.
    pub heap: Option<Type>,
    pub pin: Option<Pin>,
}

/// A register that has a slot to itself, and whose every write matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pin {
    /// At the start of the frame: a parameter, a result, or a word of the row in a batch.
    Window(u32),
    /// After the frame, in a callee's window.
    Out(u32),
    /// Anywhere, so that it survives a fault in a batch.
    Own,
}

/// A point, while its slots are still registers.
pub(super) struct Stop {
    pub id: PointId,
    pub point: Point,
    pub block: BlockId,
    pub broken: Option<BlockId>,
    /// Whether a parked flow can go on here. If not, only a `Continue` leads here.
    pub resumes: bool,
    /// Each value, with its registers and its flag.
    pub values: Vec<(Kept, Loc<Reg>, Option<Reg>)>,
    pub continuation: Option<Reg>,
    pub outer: Vec<(NodeIndex, Reg)>,
}

#[derive(Clone, Default)]
pub(super) struct Block {
    pub code: Vec<(Inst, NodeIndex)>,
    pub exit: Exit,
    /// The node of the exit.
    pub node: NodeIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Variable(u32),
    Global(u32),
}

/// See [`Instr`](crate::bytecode::Instr) for what these do. `keeps` are the registers that parking reads.
#[derive(Clone, Debug)]
pub(super) enum Inst {
    Move { to: Reg, from: Word },
    Unary { op: Unary, to: Reg, a: Word },
    Binary { op: Binary, to: Reg, a: Word, b: Word },
    AddProduct { to: Reg, a: Word, b: Word, c: Word },
    Load { to: Reg, cell: Cell },
    Store { cell: Cell, from: Word },
    Increase { cell: u32, by: Word },
    This { to: Reg },
    Take { to: Reg, from: Reg },
    Drop(Reg),
    Length { to: Reg, of: HeapAt<Reg> },
    Item { to: Reg, list: HeapAt<Reg>, index: Word },
    SetItem { list: HeapAt<Reg>, index: Word, from: Word },
    Charge,
    ChargeCall,
    Call { callee: UnitId, counted: bool, point: Option<PointId>, keeps: Vec<Reg> },
    Service { service: Service, ins: Vec<Loc<Reg>>, outs: Vec<Loc<Reg>>, keeps: Vec<Reg> },
}

#[derive(Clone, Debug, Default)]
pub(super) enum Exit {
    Jump(BlockId),
    Branch {
        test: Test,
        a: Word,
        b: Word,
        yes: BlockId,
        no: BlockId,
    },
    Continue {
        on: Reg,
        contexts: Vec<(PointId, BlockId)>,
        otherwise: Option<BlockId>,
    },
    Count {
        index: Reg,
        last: Reg,
        step: Reg,
        again: BlockId,
        done: BlockId,
    },
    Sleep {
        seconds: Word,
        point: PointId,
        keeps: Vec<Reg>,
    },
    Return {
        heap_results: usize,
        waits_for_branches: bool,
    },
    Verdict(Word),
    NextRow {
        width: u32,
        again: BlockId,
        done: BlockId,
    },
    BeginRow {
        handler: HandlerId,
        body: BlockId,
        next: BlockId,
    },
    #[default]
    End,
    /// The last instruction has parked the flow, or faulted.
    Unreachable,
}

impl Ir {
    pub fn new(unit: UnitId, graph: GraphId) -> Self {
        Self {
            unit,
            graph,
            regs: Vec::new(),
            blocks: Vec::new(),
            starts: Vec::new(),
            rows: Vec::new(),
            points: Vec::new(),
        }
    }

    pub fn add_reg(&mut self, heap: Option<Type>, pin: Option<Pin>) -> Reg {
        self.regs.push(Register { heap, pin });
        Reg::new(self.regs.len() - 1)
    }

    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId::new(self.blocks.len() - 1)
    }

    pub fn pin(&self, reg: Reg) -> Option<Pin> {
        self.regs[reg.index()].pin
    }

    /// The blocks at which flows start, and then those at which parked ones go on.
    pub fn roots(&self) -> impl Iterator<Item = BlockId> {
        self.starts.iter().copied().chain(self.points.iter().flat_map(Stop::resumed_at))
    }

    /// The blocks that can be entered with nothing known about any register.
    pub fn entries(&self) -> Vec<BlockId> {
        let after_faults = self
            .blocks
            .iter()
            .filter_map(|block| if let Exit::BeginRow { next, .. } = block.exit { Some(next) } else { None });
        self.roots().chain(after_faults).collect()
    }

    /// How many ways lead into each block. An entry counts as two.
    pub fn ways_in(&self) -> Vec<u32> {
        let mut ways = vec![0; self.blocks.len()];
        self.entries().iter().for_each(|entry| ways[entry.index()] += 2);
        for block in &self.blocks {
            let weight = if matches!(block.exit, Exit::Continue { .. }) { 2 } else { 1 };
            block.exit.successors().iter().for_each(|next| ways[next.index()] += weight);
        }
        ways
    }

    pub fn is_batch(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block.exit, Exit::NextRow { .. }))
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| block.code.iter().map(|(inst, _)| inst))
    }
}

impl Stop {
    /// The blocks at which a flow that is parked here can go on.
    pub fn resumed_at(&self) -> impl Iterator<Item = BlockId> {
        self.broken.into_iter().chain([self.block]).filter(|_| self.resumes)
    }

    pub fn regs(&self) -> impl Iterator<Item = Reg> {
        let values = self.values.iter().flat_map(|(_, loc, flag)| loc.regs().chain(*flag));
        values.chain(self.continuation).chain(self.outer.iter().map(|(_, reg)| *reg))
    }
}

impl Word {
    pub fn reg(self) -> Option<Reg> {
        if let Self::Slot(reg) = self { Some(reg) } else { None }
    }
}

impl HeapAt<Reg> {
    fn reg(self) -> Option<Reg> {
        if let Self::Frame(reg) = self { Some(reg) } else { None }
    }
}

impl Loc<Reg> {
    pub fn regs(&self) -> impl Iterator<Item = Reg> + use<> {
        match *self {
            Self::Word(_, word) => [word.reg(), None],
            Self::Pair(x, y) => [x.reg(), y.reg()],
            Self::Heap(at) => [at.reg(), None],
        }
        .into_iter()
        .flatten()
    }
}

impl Inst {
    /// The words that it reads, each of which can be replaced by an equal one.
    pub fn words_mut(&mut self) -> SmallVec<[&mut Word; 4]> {
        match self {
            Self::Move { from: a, .. } | Self::Unary { a, .. } | Self::Store { from: a, .. } => smallvec![a],
            Self::Increase { by: a, .. } | Self::Item { index: a, .. } => smallvec![a],
            Self::Binary { a, b, .. } | Self::SetItem { index: a, from: b, .. } => smallvec![a, b],
            Self::AddProduct { a, b, c, .. } => smallvec![a, b, c],
            Self::Service { ins, .. } => (ins.iter_mut())
                .flat_map(|loc| match loc {
                    Loc::Word(_, word) => [Some(word), None],
                    Loc::Pair(x, y) => [Some(x), Some(y)],
                    Loc::Heap(_) => [None, None],
                })
                .flatten()
                .collect(),
            _ => SmallVec::new(),
        }
    }

    pub fn each_use(&self, mut visit: impl FnMut(Reg)) {
        let regs = match self {
            Self::Move { from: a, .. } | Self::Unary { a, .. } | Self::Store { from: a, .. } => [a.reg(), None, None],
            Self::Increase { by, .. } => [by.reg(), None, None],
            Self::Binary { a, b, .. } => [a.reg(), b.reg(), None],
            Self::AddProduct { a, b, c, .. } => [a.reg(), b.reg(), c.reg()],
            Self::Take { from: reg, .. } | Self::Drop(reg) => [Some(*reg), None, None],
            Self::Length { of, .. } => [of.reg(), None, None],
            Self::Item { list, index, .. } => [list.reg(), index.reg(), None],
            Self::SetItem { list, index, from } => [list.reg(), index.reg(), from.reg()],
            Self::Load { .. } | Self::This { .. } | Self::Charge | Self::ChargeCall => return,
            Self::Call { keeps, .. } => return keeps.iter().copied().for_each(visit),
            Self::Service { ins, keeps, .. } => {
                return ins.iter().flat_map(Loc::regs).chain(keeps.iter().copied()).for_each(visit);
            }
        };
        regs.into_iter().flatten().for_each(&mut visit);
    }

    /// The registers that it writes. A call also writes the `Out` registers.
    pub fn each_def(&self, mut visit: impl FnMut(Reg)) {
        match self {
            Self::Service { outs, .. } => outs.iter().flat_map(Loc::regs).for_each(visit),
            Self::Take { to, .. } => visit(*to),
            _ => self.result().into_iter().for_each(visit),
        }
    }

    /// The one word that it writes, unless it is a service.
    pub fn result(&self) -> Option<Reg> {
        match self {
            Self::Move { to, .. } | Self::Unary { to, .. } | Self::Binary { to, .. } | Self::AddProduct { to, .. } => {
                Some(*to)
            }
            Self::Load { to, .. } | Self::This { to } | Self::Length { to, .. } | Self::Item { to, .. } => Some(*to),
            _ => None,
        }
    }

    pub fn set_result(&mut self, reg: Reg) {
        match self {
            Self::Move { to, .. } | Self::Unary { to, .. } | Self::Binary { to, .. } | Self::AddProduct { to, .. } => {
                *to = reg
            }
            Self::Load { to, .. } | Self::This { to } | Self::Length { to, .. } | Self::Item { to, .. } => *to = reg,
            _ => {}
        }
    }

    /// Whether it does nothing but give its result, and cannot fault.
    pub fn is_pure(&self) -> bool {
        match self {
            Self::Binary { op, b, .. } if op.divides() => matches!(b, Word::Constant(1..)),
            Self::Item { .. } => false,
            _ => self.result().is_some(),
        }
    }

    /// Whether it can change a variable or global that it does not name.
    pub fn writes_cells(&self) -> bool {
        match self {
            Self::Call { .. } => true,
            Self::Service { service, .. } => match service {
                Service::Assign(place) => place.other.is_some(),
                Service::Native(native) => {
                    native.acts || native.place.as_ref().is_some_and(|place| place.other.is_some())
                }
                _ => matches!(service, Service::Go(_) | Service::Yield | Service::Probe(Probe::Ran)),
            },
            _ => false,
        }
    }
}

impl Exit {
    pub fn successors(&self) -> SmallVec<[BlockId; 2]> {
        match self {
            Self::Jump(next) => smallvec![*next],
            Self::Branch { yes: a, no: b, .. } | Self::Count { again: b, done: a, .. } => smallvec![*a, *b],
            Self::NextRow { again: b, done: a, .. } | Self::BeginRow { body: a, next: b, .. } => smallvec![*a, *b],
            Self::Continue { contexts, otherwise, .. } => {
                otherwise.iter().copied().chain(contexts.iter().map(|(_, block)| *block)).collect()
            }
            _ => SmallVec::new(),
        }
    }

    pub fn successors_mut(&mut self) -> SmallVec<[&mut BlockId; 2]> {
        match self {
            Self::Jump(next) => smallvec![next],
            Self::Branch { yes: a, no: b, .. } | Self::Count { again: a, done: b, .. } => smallvec![a, b],
            Self::NextRow { again: a, done: b, .. } | Self::BeginRow { body: a, next: b, .. } => smallvec![a, b],
            Self::Continue { contexts, otherwise, .. } => {
                otherwise.iter_mut().chain(contexts.iter_mut().map(|(_, block)| block)).collect()
            }
            _ => SmallVec::new(),
        }
    }

    pub fn words_mut(&mut self) -> SmallVec<[&mut Word; 2]> {
        match self {
            Self::Branch { a, b, .. } => smallvec![a, b],
            Self::Sleep { seconds: a, .. } | Self::Verdict(a) => smallvec![a],
            _ => SmallVec::new(),
        }
    }

    pub fn each_use(&self, visit: impl FnMut(Reg)) {
        let (regs, keeps) = match self {
            Self::Branch { a, b, .. } => ([a.reg(), b.reg(), None], &[][..]),
            Self::Continue { on, .. } => ([Some(*on), None, None], &[][..]),
            Self::Count { index, last, step, .. } => ([*index, *last, *step].map(Some), &[][..]),
            Self::Sleep { seconds, keeps, .. } => ([seconds.reg(), None, None], &keeps[..]),
            Self::Verdict(word) => ([word.reg(), None, None], &[][..]),
            _ => return,
        };
        regs.into_iter().flatten().chain(keeps.iter().copied()).for_each(visit);
    }
}
