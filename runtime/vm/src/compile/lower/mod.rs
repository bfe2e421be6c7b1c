//! Lowers checked nodes to IR. Each node is lowered once in its unit, however many wires reach it.

mod batch;
mod expr;
mod flow;
mod inline;
mod loops;
mod places;
mod points;
mod probes;
mod steps;
mod units;

pub(super) use inline::{Templates, templates};
pub(super) use probes::{Gauges, gauges};
pub(super) use units::graph;
use wirework_graph::{
    Type,
    model::{Body, Expr, FunctionId, GraphId, Leaf, NodeIndex, Schema},
};

use super::{
    Compiler, Inputs,
    ir::{BlockId, Cell, Exit, Inst, Ir, Pin, Reg, Word},
    plan::{Context, Plan},
};
use crate::{
    Ordered, Value,
    bytecode::HeapAt,
    opcodes::{Binary, Test},
    program::{PointId, Program, Service, UnitId, ValueId},
    value::{Field, Kind, Layout},
};

type Loc = crate::program::Loc<Reg>;

/// Builds one unit.
struct Lowerer<'a> {
    inputs: &'a Inputs<'a>,
    schema: &'a Schema,
    body: &'a Body,
    plan: &'a Plan,
    templates: &'a Templates,
    program: &'a mut Program,
    graph: GraphId,
    ir: Ir,
    block: BlockId,
    /// The node that instructions are mapped back to.
    node: NodeIndex,
    scope: Scope,
    pins: Ordered<(Pin, bool), Reg>,
    /// The `item` of each per-item expression that is being lowered.
    items: Vec<Loc>,
    /// Lists that a node's per-item pins go through, which it has evaluated already.
    lists: Vec<(*const Expr, Loc)>,
    /// Inside a shared value: its leaves, and the number of the evaluation that it is part of.
    shared: Option<(Ordered<Leaf, Loc>, Word)>,
    /// In a batch, which contexts the handler that is being lowered can be in. Others can lead to waits.
    possible: Box<dyn Fn(&Context) -> bool + 'a>,
    too_deep: bool,
}

/// The registers and blocks of one copy of some nodes.
struct Scope {
    ending: Ending,
    continuation: Reg,
    /// The continuation that each loop, sequence or fan of wires will restore.
    saved: Ordered<(NodeIndex, Option<usize>), Reg>,
    values: Ordered<ValueId, (Loc, Option<Reg>)>,
    blocks: Ordered<Spot, BlockId>,
    /// How many of those have been lowered.
    lowered: usize,
    contexts: Ordered<Context, PointId>,
}

/// What happens when a branch ends with no context.
#[derive(Clone, Copy)]
enum Ending {
    Flow,
    Function(FunctionId),
    /// In a batch, the next handler or row.
    Jump(BlockId),
}

/// A place in a graph that has a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    In(NodeIndex, usize),
    Out(NodeIndex, usize),
    After(Context),
    /// A loop's `done`, before its continuation is restored.
    Done(NodeIndex),
    /// The start of a tween's pass, with its easing.
    Tween(NodeIndex, usize),
    Ending,
}

impl Scope {
    fn new(ir: &mut Ir, ending: Ending) -> Self {
        let (saved, values, blocks, contexts) = Default::default();
        Self { ending, continuation: ir.add_reg(None, None), saved, values, blocks, lowered: 0, contexts }
    }
}

impl<'a> Lowerer<'a> {
    fn new(compiler: &'a mut Compiler<'_>, graph: GraphId, unit: UnitId, ending: Ending) -> Self {
        let (inputs, mut ir) = (compiler.inputs, Ir::new(unit, graph));
        Self {
            inputs,
            schema: inputs.schema,
            body: &inputs.checked.bodies[graph.index()],
            plan: inputs.plan(graph),
            templates: &compiler.templates,
            program: &mut compiler.program,
            graph,
            scope: Scope::new(&mut ir, ending),
            ir,
            block: BlockId::default(),
            node: NodeIndex::default(),
            pins: Ordered::default(),
            items: Vec::new(),
            lists: Vec::new(),
            shared: None,
            possible: Box::new(|_| true),
            too_deep: false,
        }
    }

    fn emit(&mut self, inst: Inst) {
        self.ir.blocks[self.block.index()].code.push((inst, self.node));
    }

    fn finish(&mut self, exit: Exit) {
        let block = &mut self.ir.blocks[self.block.index()];
        (block.exit, block.node) = (exit, self.node);
    }

    /// Ends this block, and goes on writing in `next`.
    fn finish_then(&mut self, exit: Exit, next: BlockId) {
        self.finish(exit);
        self.block = next;
    }

    fn blocks<const N: usize>(&mut self) -> [BlockId; N] {
        std::array::from_fn(|_| self.ir.add_block())
    }

    /// Goes to `yes` if the test holds, and otherwise goes on in a new block.
    fn leave_if(&mut self, test: Test, a: Word, b: Word, yes: BlockId) {
        let [no] = self.blocks();
        self.finish_then(Exit::Branch { test, a, b, yes, no }, no);
    }

    fn service(&mut self, service: Service, ins: Vec<Loc>, outs: Vec<Loc>) {
        self.emit(Inst::Service { service, ins, outs, keeps: Vec::new() });
    }

    fn service_giving(&mut self, service: Service, ins: Vec<Loc>, ty: &Type) -> Loc {
        let result = self.temp(ty);
        self.service(service, ins, vec![result]);
        result
    }

    fn reg(&mut self) -> Reg {
        self.ir.add_reg(None, None)
    }

    fn set(&mut self, to: Reg, from: Word) {
        self.emit(Inst::Move { to, from });
    }

    fn binary(&mut self, op: Binary, a: Word, b: Word) -> Word {
        let to = self.reg();
        self.emit(Inst::Binary { op, to, a, b });
        Word::Slot(to)
    }

    fn load(&mut self, cell: Cell) -> Word {
        let to = self.reg();
        self.emit(Inst::Load { to, cell });
        Word::Slot(to)
    }

    fn kind(&self, ty: &Type) -> Kind {
        Kind::of(self.schema, ty)
    }

    /// New registers for a value of this type.
    fn temp(&mut self, ty: &Type) -> Loc {
        match self.kind(ty) {
            Kind::Heap => Loc::Heap(HeapAt::Frame(self.ir.add_reg(Some(ty.clone()), None))),
            Kind::Vec2 => Loc::Pair(Word::Slot(self.reg()), Word::Slot(self.reg())),
            kind => Loc::Word(kind, Word::Slot(self.reg())),
        }
    }

    /// The registers of a field in this frame's window, or with `Pin::Out` in a callee's.
    fn pinned(&mut self, pin: fn(u32) -> Pin, field: Field) -> Loc {
        let is_heap = field.kind == Kind::Heap;
        let mut reg = |at| {
            let new = || self.ir.add_reg(is_heap.then_some(Type::UNKNOWN), Some(pin(at)));
            *self.pins.entry((pin(at), is_heap)).or_insert_with(new)
        };
        match field.kind {
            Kind::Heap => Loc::Heap(HeapAt::Frame(reg(field.at))),
            Kind::Vec2 => Loc::Pair(Word::Slot(reg(field.at)), Word::Slot(reg(field.at + 1))),
            kind => Loc::Word(kind, Word::Slot(reg(field.at))),
        }
    }

    /// Moves values of these types out of pinned registers, which the next call or wait overwrites.
    fn receive<'t>(&mut self, pin: fn(u32) -> Pin, types: impl IntoIterator<Item = &'t Type>) -> Vec<Loc> {
        let mut layout = Layout::default();
        let mut one = |ty| {
            let (from, to) = (self.pinned(pin, layout.add(self.kind(ty))), self.temp(ty));
            match (to, from) {
                (Loc::Heap(HeapAt::Frame(to)), Loc::Heap(HeapAt::Frame(from))) => self.emit(Inst::Take { to, from }),
                _ => self.copy(to, from),
            }
            to
        };
        types.into_iter().map(&mut one).collect()
    }

    /// Puts values in pinned registers, and gives how many of them are heap values.
    fn pass(&mut self, pin: fn(u32) -> Pin, values: &[Loc]) -> usize {
        let mut layout = Layout::default();
        for value in values {
            let to = self.pinned(pin, layout.add(value.kind()));
            self.copy(to, *value);
        }
        layout.heap
    }

    /// `to` is registers, or a heap variable.
    fn copy(&mut self, to: Loc, from: Loc) {
        match (to, from) {
            (Loc::Word(_, Word::Slot(to)), Loc::Word(_, from)) => self.set(to, from),
            (Loc::Pair(Word::Slot(x), Word::Slot(y)), Loc::Pair(from_x, mut from_y)) => {
                if from_y == Word::Slot(x) {
                    from_y = Word::Slot(self.reg());
                    self.copy(Loc::Word(Kind::Float, from_y), Loc::Word(Kind::Float, Word::Slot(x)));
                }
                self.set(x, from_x);
                self.set(y, from_y);
            }
            _ => self.service(Service::Copy, vec![from], vec![to]),
        }
    }

    /// A copy that later writes to the original do not change.
    fn snapshot(&mut self, from: Loc, ty: &Type) -> Loc {
        let to = self.temp(ty);
        self.copy(to, from);
        to
    }

    fn constant(&mut self, value: Value, ty: &Type) -> Loc {
        match self.kind(ty) {
            Kind::Heap => {
                self.program.constants.push(value);
                Loc::Heap(HeapAt::Constant(self.program.constants.len() as u32 - 1))
            }
            Kind::Vec2 => Loc::Pair(Word::Constant(value.pair()[0]), Word::Constant(value.pair()[1])),
            kind => Loc::Word(kind, Word::Constant(value.word())),
        }
    }

    fn default(&mut self, ty: &Type) -> Loc {
        self.constant(Value::default_of(self.schema, ty), ty)
    }
}

impl Loc {
    fn kind(self) -> Kind {
        match self {
            Self::Word(kind, _) => kind,
            Self::Pair(..) => Kind::Vec2,
            Self::Heap(_) => Kind::Heap,
        }
    }

    fn word(self) -> Word {
        let Self::Word(_, word) = self else { unreachable!("the checker has given this a one-word type") };
        word
    }

    fn word_reg(self) -> Reg {
        self.word().reg().expect("values and temporaries are in registers")
    }

    fn heap(self) -> HeapAt<Reg> {
        let Self::Heap(at) = self else { unreachable!("the checker has given this a heap type") };
        at
    }
}

fn int(number: i64) -> Word {
    Word::Constant(number.cast_unsigned())
}
