//! Writes a unit's IR as bytecode.

use wirework_graph::model::NodeIndex;

use super::{
    allocate::Slots,
    ir::{BlockId, Cell, Exit, Inst, Ir, Reg, Stop, Word},
};
use crate::{
    bytecode::{HeapAt, Instr, Operand, Slot},
    program::{Call, Entry, Kept, Loc, Point, Program, Service, Site, Unit},
    value::{Field, Kind},
};

/// Appends the unit to the program, and gives the entry of each of its starts.
pub(super) fn unit(ir: Ir, slots: &Slots, program: &mut Program) -> Vec<Entry> {
    let Ir { unit, graph, blocks, starts, points, .. } = ir;
    program.heap_extent = program.heap_extent.max(slots.unit.heap_extent);
    let first = program.code.len();
    let mut emitter = Emitter { program, slots, graph, node: NodeIndex::default() };
    let mut addresses = Vec::with_capacity(blocks.len());
    for (index, block) in blocks.into_iter().enumerate() {
        addresses.push(emitter.program.code.len() as u32);
        for (inst, node) in block.code {
            emitter.node = node;
            emitter.inst(inst);
        }
        emitter.node = block.node;
        emitter.exit(block.exit, BlockId::new(index + 1));
    }
    for target in program.code[first..].iter_mut().filter_map(Instr::target_mut) {
        *target = addresses[*target as usize];
    }
    program.units[unit.index()] = Unit { code: (first as u32, program.code.len() as u32), ..slots.unit };
    let entry = |block: BlockId| Entry { pc: addresses[block.index()], unit };
    for stop in points {
        let (id, entry, broken) = (stop.id, entry(stop.block), stop.broken.map_or(0, |block| entry(block).pc));
        let result_layout = crate::value::Layout::of(&program.schema, &stop.point.results).0;
        program.points[id.index()] = Point { entry, broken, result_layout, ..point(stop, slots) };
    }
    starts.into_iter().map(entry).collect()
}

/// Makes one instruction of `x < low or x > high`. The second stays, since something else may jump to it.
pub(super) fn fuse_range_tests(code: &mut [Instr]) {
    let narrow = |bits: u64| Some(f64::from_bits(bits) as f32).filter(|bound| f64::from(*bound).to_bits() == bits);
    for at in 1..code.len() {
        if let [Instr::IfLessK { a, target: outside, k: low }, Instr::IfNotGreaterK { a: same, target, k: high }] =
            code[at - 1..=at]
            && (a, outside as usize) == (same, at + 1)
            && let Some((low, high)) = narrow(low).zip(narrow(high))
        {
            code[at - 1] = Instr::IfWithin { a, target, low, high };
        }
    }
}

/// Points each call at its callee, now that every unit has an address.
pub(super) fn link(program: &mut Program, entries: &[u32]) {
    for instr in &mut program.code {
        if let Instr::Call { entry, call, .. } | Instr::Evaluate { entry, call, .. } = instr {
            *entry = entries[program.calls[*call as usize].callee.index()];
        }
    }
}

fn point(stop: Stop, slots: &Slots) -> Point {
    fn keep(list: &mut Vec<Slot>, slot: Slot) -> usize {
        list.push(slot);
        list.len() - 1
    }
    let (mut words, mut heap) = (Vec::new(), Vec::new());
    let value = |(kept, loc, flag): (Kept, Loc<Reg>, Option<Reg>)| {
        let list = if kept.field.kind == Kind::Heap { &mut heap } else { &mut words };
        let field = Field { at: list.len() as u32, ..kept.field };
        list.extend(loc.regs().map(|reg| slots.of(reg)));
        Kept { field, flag: flag.map(|flag| keep(&mut words, slots.of(flag))), ..kept }
    };
    let values = stop.values.into_iter().map(value).collect();
    let continuation = stop.continuation.map(|reg| keep(&mut words, slots.of(reg)));
    let outer = stop.outer.iter().map(|(node, reg)| (*node, keep(&mut words, slots.of(*reg)))).collect();
    Point { words: words.into(), heap: heap.into(), values, continuation, outer, ..stop.point }
}

struct Emitter<'a> {
    program: &'a mut Program,
    slots: &'a Slots,
    graph: wirework_graph::model::GraphId,
    node: NodeIndex,
}

impl Emitter<'_> {
    fn push(&mut self, instr: Instr) {
        self.program.code.push(instr);
        self.program.origins.push((self.graph, self.node));
    }

    fn operand(&self, word: Word) -> Operand {
        match word {
            Word::Slot(reg) => Operand::Slot(self.slots.of(reg)),
            Word::Constant(k) => Operand::Constant(k),
        }
    }

    fn slot(&self, word: Word) -> Slot {
        self.slots.of(word.reg().expect("legalising puts this operand in a register"))
    }

    fn heap(&self, at: HeapAt<Reg>) -> HeapAt {
        match at {
            HeapAt::Frame(reg) => HeapAt::Frame(self.slots.of(reg)),
            HeapAt::Variable(index) => HeapAt::Variable(index),
            HeapAt::Global(index) => HeapAt::Global(index),
            HeapAt::Constant(index) => HeapAt::Constant(index),
        }
    }

    fn locs(&self, locs: &[Loc<Reg>]) -> Box<[Loc]> {
        let loc = |loc: &Loc<Reg>| match *loc {
            Loc::Word(kind, word) => Loc::Word(kind, self.operand(word)),
            Loc::Pair(x, y) => Loc::Pair(self.operand(x), self.operand(y)),
            Loc::Heap(at) => Loc::Heap(self.heap(at)),
        };
        locs.iter().map(loc).collect()
    }

    fn inst(&mut self, inst: Inst) {
        let to = inst.result().map_or(0, |reg| self.slots.of(reg));
        let instr = match inst {
            Inst::Move { from, .. } => match self.operand(from) {
                Operand::Slot(a) if a == to => return,
                Operand::Slot(a) => Instr::Move { to, a },
                Operand::Constant(k) => Instr::Constant { to, k },
            },
            Inst::Unary { op, a, .. } => Instr::unary(op, to, self.slot(a)),
            Inst::Binary { op, a, b: Word::Constant(k), .. } => {
                Instr::binary_constant(op, to, self.slot(a), k).expect("legalising puts a test's operands in registers")
            }
            Inst::Binary { op, a, b, .. } => Instr::binary(op, to, self.slot(a), self.slot(b)),
            Inst::AddProduct { a, b, c: Word::Constant(k), .. } => {
                Instr::AddProductK { to, a: self.slot(a), b: self.slot(b), k }
            }
            Inst::AddProduct { a, b, c, .. } => {
                Instr::AddProduct { to, a: self.slot(a), b: self.slot(b), c: self.slot(c) }
            }
            Inst::Load { cell: Cell::Variable(cell), .. } => Instr::Load { to, cell },
            Inst::Load { cell: Cell::Global(cell), .. } => Instr::LoadGlobal { to, cell },
            Inst::Store { cell: Cell::Variable(cell), from } => Instr::Store { a: self.slot(from), cell },
            Inst::Store { cell: Cell::Global(cell), from } => Instr::StoreGlobal { a: self.slot(from), cell },
            Inst::Increase { cell, by: Word::Constant(k) } => Instr::IncreaseK { cell, k },
            Inst::Increase { cell, by } => Instr::Increase { a: self.slot(by), cell },
            Inst::This { .. } => Instr::This { to },
            Inst::Take { to, from } => Instr::Take { to: self.slots.of(to), a: self.slots.of(from) },
            Inst::Drop(reg) => Instr::Drop { a: self.slots.of(reg) },
            Inst::Length { of, .. } => Instr::Length { to, of: self.heap(of) },
            Inst::Item { list, index, .. } => Instr::Item { to, index: self.slot(index), list: self.heap(list) },
            Inst::SetItem { list, index, from: Word::Constant(k) } => {
                Instr::SetItemK { k: k as u16, index: self.slot(index), list: self.heap(list) }
            }
            Inst::SetItem { list, index, from } => {
                Instr::SetItem { a: self.slot(from), index: self.slot(index), list: self.heap(list) }
            }
            Inst::Charge => Instr::Charge,
            Inst::ChargeCall => Instr::ChargeCall,
            Inst::Call { callee, counted, point, .. } => {
                let (words, heap) = (self.slots.unit.frame.words as Slot, self.slots.unit.frame.heap as Slot);
                let call = self.program.calls.len() as u32;
                self.program.calls.push(Call { callee, point });
                if counted {
                    Instr::Call { words, heap, entry: 0, call }
                } else {
                    Instr::Evaluate { words, heap, entry: 0, call }
                }
            }
            Inst::Service { service, ins, outs, .. } => {
                let site = self.program.sites.len() as u32;
                let instr = match (&service, ins.first().map(|first| first.regs().next())) {
                    (Service::Emit(port), a @ (None | Some(Some(_)))) if self.program[*port].is_plain => Instr::Emit {
                        a: a.flatten().map_or(0, |reg| self.slots.of(reg)),
                        port: port.index() as u32,
                        site,
                    },
                    (Service::Post(port), _) => {
                        let [to, a] = [0, 1].map(|index| ins[index].regs().next().map_or(0, |reg| self.slots.of(reg)));
                        Instr::Post { to, a, port: port.index() as u32, site }
                    }
                    (Service::Native(_), _) => Instr::Native { site },
                    _ => Instr::Service { site },
                };
                self.program.sites.push(Site { service, ins: self.locs(&ins), outs: self.locs(&outs) });
                instr
            }
        };
        self.push(instr);
    }

    /// Targets are block numbers until the whole unit has been written.
    fn exit(&mut self, exit: Exit, following: BlockId) {
        let number = |block: BlockId| block.index() as u32;
        let (instr, then) = match exit {
            Exit::Jump(next) => (None, Some(next)),
            Exit::Branch { test, a, b, yes, no } => {
                let (test, taken, otherwise) =
                    if yes == following { (test.negated(), no, yes) } else { (test, yes, no) };
                (Some(Instr::jump_if(test, self.slot(a), self.operand(b), number(taken))), Some(otherwise))
            }
            Exit::Continue { on, contexts, otherwise } => {
                let first = self.program.contexts.len() as u32;
                self.program.contexts.extend(contexts.iter().map(|(point, _)| point));
                self.push(Instr::Continue { a: self.slots.of(on), first, end: self.program.contexts.len() as u32 });
                (otherwise.is_none().then_some(Instr::End), otherwise)
            }
            Exit::Count { index, last, step, again, done } => {
                let [index, last, step] = [index, last, step].map(|reg| self.slots.of(reg));
                (Some(Instr::Count { index, last, step, target: number(again) }), Some(done))
            }
            Exit::Sleep { seconds, point, .. } => {
                (Some(Instr::Sleep { seconds: self.slot(seconds), point: point.index() as u32 }), None)
            }
            Exit::Return { heap_results, waits_for_branches } => {
                let (keep, heap) = (heap_results as Slot, self.slots.unit.heap_extent as Slot);
                (
                    Some(if waits_for_branches { Instr::Finish { keep, heap } } else { Instr::Return { keep, heap } }),
                    None,
                )
            }
            Exit::Verdict(word) => (Some(Instr::Verdict { a: self.slot(word) }), None),
            Exit::NextRow { width, again, done } => {
                (Some(Instr::NextRow { width: width as Slot, target: number(again) }), Some(done))
            }
            Exit::BeginRow { handler, body, next } => {
                (Some(Instr::BeginRow { handler: handler.index() as u32, target: number(next) }), Some(body))
            }
            Exit::End | Exit::Unreachable => (Some(Instr::End), None),
        };
        instr.into_iter().for_each(|instr| self.push(instr));
        if let Some(next) = then.filter(|next| *next != following) {
            self.push(Instr::Jump { target: number(next) });
        }
    }
}
