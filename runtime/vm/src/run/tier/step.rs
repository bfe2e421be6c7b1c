//! What one instruction does to the frame's words, and where it goes on.

use smallvec::SmallVec;

use super::{context::Exit, symbols::Class};
use crate::{
    bytecode::{Instr, Operand, Operation, Slot},
    opcodes::Test,
    program::{Loc, PointId, Program, Service},
};

/// An instruction as a region sees it.
#[derive(Default)]
pub(super) struct Effects {
    /// The words that machine code reads, and those that it writes.
    pub reads: SmallVec<[(Slot, Class); 3]>,
    pub writes: SmallVec<[(Slot, Class); 1]>,
    /// Whether what it writes may also stay as it was.
    pub may_keep: bool,
    /// The words that a callback reads from the frame, and those that it writes there.
    pub ins: SmallVec<[Slot; 4]>,
    pub outs: SmallVec<[Slot; 2]>,
    pub needs: Needs,
    /// A point whose words the interpreter may park after it.
    pub parks: Option<PointId>,
    /// The instructions that can follow, the next in line first.
    pub next: SmallVec<[u32; 2]>,
    /// How it leaves machine code, if it always does.
    pub exit: Option<Exit>,
}

/// Which other words must be in the frame if the interpreter takes over at an instruction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Needs {
    #[default]
    Nothing,
    /// Those that are read after a fault or a return.
    Pinned,
    All,
}

/// An instruction, unless it stands for two, and then the first of those.
pub(super) fn instr_at(program: &Program, pc: u32) -> Instr {
    match program.code[pc as usize] {
        Instr::IfWithin { a, low, .. } => {
            Instr::jump_if(Test::Less, a, Operand::Constant(f64::from(low).to_bits()), pc + 2)
        }
        instr => instr,
    }
}

/// The points that a `Continue` can go to, each with its instruction.
pub(super) fn contexts(program: &Program, first: u32, end: u32) -> impl Iterator<Item = (PointId, u32)> {
    program.contexts[first as usize..end as usize].iter().map(|point| (*point, program[*point].entry.pc))
}

impl Effects {
    /// Of an instruction that is not compiled, and may need anything.
    pub fn leaving(exit: Exit) -> Self {
        Self { needs: Needs::All, exit: Some(exit), ..Self::default() }
    }

    pub fn of(program: &Program, pc: u32) -> Self {
        use Class::{Any, Float, Int};
        let mut this = Self::default();
        this.next.push(pc + 1);
        let instr = instr_at(program, pc);
        match instr {
            Instr::Move { to, a } => this.computes([(to, Any)], [(a, Any)]),
            Instr::Constant { to, .. } | Instr::Load { to, .. } | Instr::LoadGlobal { to, .. } => {
                this.computes([(to, Any)], []);
            }
            Instr::This { to } | Instr::Length { to, .. } => this.computes([(to, Int)], []),
            Instr::AddProduct { to, a, b, c } => this.computes([(to, Float)], [a, b, c].map(|slot| (slot, Float))),
            Instr::AddProductK { to, a, b, .. } => this.computes([(to, Float)], [(a, Float), (b, Float)]),
            Instr::Store { a, .. } | Instr::StoreGlobal { a, .. } => this.computes([], [(a, Any)]),
            Instr::Increase { a, .. } => this.computes([], [(a, Int)]),
            Instr::IncreaseK { .. } | Instr::Take { .. } | Instr::Drop { .. } => {}
            Instr::Item { to, index, .. } => this.may_leave([(to, Any)], [(index, Int)]),
            Instr::SetItem { a, index, .. } => this.may_leave([], [(a, Any), (index, Int)]),
            Instr::SetItemK { index, .. } => this.may_leave([], [(index, Int)]),
            Instr::Charge | Instr::ChargeCall => this.may_leave([], []),
            Instr::Jump { target } => this.next[0] = target,
            Instr::Continue { a, first, end } => {
                this.may_leave([], [(a, Int)]);
                this.next.extend(contexts(program, first, end).map(|(_, pc)| pc));
            }
            Instr::Count { index, last, step, target } => {
                this.may_leave([(index, Int)], [index, last, step].map(|slot| (slot, Int)));
                this.may_keep = true;
                this.next.push(target);
            }
            Instr::NextRow { width, target } => {
                this.computes((0..width).map(|slot| (slot, Any)), (0..width).map(|slot| (slot, Any)));
                this.may_keep = true;
                this.next.push(target);
            }
            Instr::BeginRow { target, .. } => this.next.push(target),
            Instr::Call { call, .. } | Instr::Evaluate { call, .. } => {
                (this.needs, this.parks) = (Needs::Pinned, program.calls[call as usize].point);
            }
            Instr::Return { .. } | Instr::Finish { .. } => this = Self::ending(Exit::Return, Needs::Pinned, None),
            Instr::End => this = Self::ending(Exit::End, Needs::Nothing, None),
            Instr::Verdict { a } => this = Self::ending(Exit::Interpret, Needs::Nothing, Some(a)),
            Instr::Sleep { seconds, point } => {
                this = Self::ending(Exit::Interpret, Needs::Pinned, Some(seconds));
                this.parks = Some(PointId::new(point as usize));
            }
            Instr::Emit { a, .. } => this.may_leave([], [(a, Any)]),
            Instr::Post { to, a, .. } => this.may_leave([], [(to, Int), (a, Any)]),
            Instr::Native { site } | Instr::Service { site } => {
                let site = &program.sites[site as usize];
                if needs_the_stack(&site.service) {
                    return Self::leaving(Exit::Interpret);
                }
                (this.ins, this.outs, this.needs) =
                    (words(&site.ins).collect(), words(&site.outs).collect(), Needs::Pinned);
            }
            _ => match instr.operation() {
                Some(operation) => this.operates(operation),
                None => return Self::leaving(Exit::Interpret),
            },
        }
        this
    }

    /// Every word that a region must follow for it.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let typed = self.reads.iter().chain(&self.writes).map(|(slot, _)| slot);
        typed.chain(&self.ins).chain(&self.outs).copied()
    }

    fn ending(exit: Exit, needs: Needs, given: Option<Slot>) -> Self {
        Self { ins: given.into_iter().collect(), needs, exit: Some(exit), ..Self::default() }
    }

    fn operates(&mut self, operation: Operation) {
        let slot = |operand, class| if let Operand::Slot(slot) = operand { Some((slot, class)) } else { None };
        match operation {
            Operation::Unary(op, to, a) => self.computes([(to, op.classes().1)], [(a, op.classes().0)]),
            Operation::Binary(op, to, a, b) => {
                let (from, result) = op.classes();
                self.computes([(to, result)], [(a, from)].into_iter().chain(slot(b, from)));
                if op.divides() {
                    self.needs = Needs::Pinned;
                }
            }
            Operation::Branch(test, a, b, target) => {
                self.computes([], [(a, test.class())].into_iter().chain(slot(b, test.class())));
                self.next.push(target);
            }
        }
    }

    fn computes(
        &mut self,
        writes: impl IntoIterator<Item = (Slot, Class)>,
        reads: impl IntoIterator<Item = (Slot, Class)>,
    ) {
        self.writes.extend(writes);
        self.reads.extend(reads);
    }

    fn may_leave<const W: usize, const R: usize>(&mut self, writes: [(Slot, Class); W], reads: [(Slot, Class); R]) {
        self.computes(writes, reads);
        self.needs = Needs::Pinned;
    }
}

/// Whether a service parks, counts steps, or looks at the calls that are under way. Only the interpreter knows those.
fn needs_the_stack(service: &Service) -> bool {
    use Service as S;
    match service {
        S::Copy | S::Format | S::Build(_) | S::Field(_) | S::Index | S::EntryAt | S::Compare(_) | S::Differs => false,
        S::Push | S::Placement(_) | S::Other { .. } | S::Ticks | S::Blend { .. } | S::Assign(_) | S::Native(_) => false,
        S::Touch(_) | S::TouchGlobal(_) | S::Emit(_) | S::Send(..) | S::SetPart { .. } | S::Consume => false,
        S::Post(_) | S::Cancel(_) | S::Link { .. } | S::Spawn(..) | S::Go(_) | S::Yield => false,
        S::Fault(_) | S::Publish(_) | S::Share(_) | S::Probe(_) | S::Join | S::Fork(_) | S::Detach(_) => true,
        S::Open { .. } | S::Race { .. } | S::Break(_) | S::Until(_) | S::Retest | S::Await(..) | S::Hold(_) => true,
    }
}

fn words(locs: &[Loc]) -> impl Iterator<Item = Slot> {
    let operands = locs.iter().flat_map(|loc| match *loc {
        Loc::Word(_, word) => [Some(word), None],
        Loc::Pair(x, y) => [Some(x), Some(y)],
        Loc::Heap(_) => [None, None],
    });
    operands.filter_map(|word| if let Some(Operand::Slot(slot)) = word { Some(slot) } else { None })
}
