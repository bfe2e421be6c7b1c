//! Folds constants, forwards copies and stores, and reuses values, along each tree of blocks that have one way in.

use smallvec::SmallVec;

use super::counts;
use crate::{
    Ordered,
    compile::ir::{BlockId, Cell, Exit, Inst, Ir, Pin, Reg, Word},
    opcodes::{Binary, Unary},
};

pub(super) fn number_values(ir: &mut Ir) {
    let ways = ir.ways_in();
    let size = ir.regs.len();
    let outs = (0..size).map(Reg::new).filter(|reg| matches!(ir.pin(*reg), Some(Pin::Out(_)))).collect();
    let mut facts = Facts {
        everywhere: fixed_values(ir),
        outs,
        versions: vec![0; size + 1],
        copies: vec![None; size],
        values: Ordered::default(),
        undo: Vec::new(),
        clock: 0,
    };
    for root in (0..ir.blocks.len()).filter(|block| ways[*block] != 1) {
        let mut pending = vec![(BlockId::new(root), 0)];
        while let Some((id, mark)) = pending.pop() {
            facts.rewind(mark);
            let block = &mut ir.blocks[id.index()];
            let children: SmallVec<[_; 2]> =
                block.exit.successors().into_iter().filter(|next| ways[next.index()] == 1).collect();
            block.code.iter_mut().for_each(|(inst, _)| facts.inst(inst));
            facts.exit(&mut block.exit);
            // A new row changes every word of the window, and every cell.
            let mark = if matches!(block.exit, Exit::NextRow { .. }) { None } else { Some(facts.undo.len()) };
            match mark {
                Some(mark) => pending.extend(children.into_iter().map(|child| (child, mark))),
                None => pending.splice(0..0, children.into_iter().map(|child| (child, 0))).for_each(drop),
            }
        }
    }
}

/// Registers that are written once, with a constant or a parameter that nothing overwrites.
fn fixed_values(ir: &Ir) -> Vec<Option<Word>> {
    let mut counts = counts(ir);
    let is_batch = ir.is_batch();
    for block in ir.blocks.iter().filter(|block| matches!(block.exit, Exit::Return { .. })) {
        // Nothing is read after the last result has been written.
        if let Some(result) = block.code.last().and_then(|(inst, _)| inst.result()).filter(|to| ir.pin(*to).is_some()) {
            counts[result.index()].0 -= 1;
        }
    }
    let is_parameter =
        |reg: Reg| !is_batch && matches!(ir.pin(reg), Some(Pin::Window(_))) && counts[reg.index()].0 == 0;
    let mut fixed = vec![None; ir.regs.len()];
    for inst in ir.insts() {
        if let Inst::Move { to, from } = *inst
            && ir.pin(to).is_none()
            && counts[to.index()].0 == 1
            && from.reg().is_none_or(is_parameter)
        {
            fixed[to.index()] = Some(from);
        }
    }
    fixed
}

/// A word as it was at some moment: a register counts only until it is next written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Version(Word, u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Computation {
    Unary(Unary, Version),
    Binary(Binary, Version, Version),
    /// With the version of all cells.
    Load(Cell, u32),
}

enum Undo {
    Register(usize, u32, Option<Version>),
    Value(Computation, Option<Version>),
}

struct Facts {
    everywhere: Vec<Option<Word>>,
    outs: Vec<Reg>,
    /// Of each register, and last of all cells.
    versions: Vec<u32>,
    copies: Vec<Option<Version>>,
    values: Ordered<Computation, Version>,
    undo: Vec<Undo>,
    clock: u32,
}

impl Facts {
    fn rewind(&mut self, mark: usize) {
        for undo in self.undo.drain(mark..).rev() {
            match undo {
                Undo::Register(index, version, copy) => {
                    self.versions[index] = version;
                    self.copies.get_mut(index).into_iter().for_each(|slot| *slot = copy);
                }
                Undo::Value(computation, Some(old)) => _ = self.values.insert(computation, old),
                Undo::Value(computation, None) => _ = self.values.swap_remove(&computation),
            }
        }
    }

    fn now(&self, word: Word) -> Version {
        Version(word, word.reg().map_or(0, |reg| self.versions[reg.index()]))
    }

    fn still(&self, version: Version) -> Option<Word> {
        (self.now(version.0) == version).then_some(version.0)
    }

    fn resolve(&self, word: Word) -> Word {
        let Some(reg) = word.reg() else { return word };
        self.everywhere[reg.index()].or_else(|| self.still(self.copies[reg.index()]?)).unwrap_or(word)
    }

    fn overwrite(&mut self, index: usize, copy: Option<Version>) {
        self.clock += 1;
        let old = self.copies.get_mut(index).and_then(|slot| std::mem::replace(slot, copy));
        self.undo.push(Undo::Register(index, std::mem::replace(&mut self.versions[index], self.clock), old));
    }

    fn learn(&mut self, computation: Computation, word: Word) {
        let old = self.values.insert(computation, self.now(word));
        self.undo.push(Undo::Value(computation, old));
    }

    fn inst(&mut self, inst: &mut Inst) {
        inst.words_mut().into_iter().for_each(|word| *word = self.resolve(*word));
        let cells = self.copies.len();
        let (computation, folded) = match *inst {
            Inst::Unary { op, a: Word::Constant(a), .. } => (None, Some(Word::Constant(op.apply(a)))),
            Inst::Unary { op, a, .. } => (Some(Computation::Unary(op, self.now(a))), None),
            Inst::Binary { op, a: Word::Constant(a), b: Word::Constant(b), .. } => {
                (None, op.apply(a, b).map(Word::Constant))
            }
            Inst::Binary { op, a, b, .. } => (Some(Computation::Binary(op, self.now(a), self.now(b))), None),
            Inst::Load { cell, .. } => (Some(Computation::Load(cell, self.versions[cells])), None),
            Inst::Store { cell, from } => return self.learn(Computation::Load(cell, self.versions[cells]), from),
            _ => (None, None),
        };
        let known = folded.or_else(|| self.still(*self.values.get(&computation?)?));
        if let (Some(to), Some(from)) = (inst.result(), known) {
            *inst = Inst::Move { to, from };
        }
        match *inst {
            Inst::Move { to, from } => self.overwrite(to.index(), Some(self.now(from))),
            _ => {
                inst.each_def(|reg| self.overwrite(reg.index(), None));
                computation
                    .zip(inst.result())
                    .into_iter()
                    .for_each(|(computation, to)| self.learn(computation, Word::Slot(to)));
            }
        }
        if inst.writes_cells() {
            self.overwrite(cells, None);
        }
        if matches!(inst, Inst::Call { .. }) {
            (0..self.outs.len()).for_each(|out| self.overwrite(self.outs[out].index(), None));
        }
    }

    fn exit(&mut self, exit: &mut Exit) {
        exit.words_mut().into_iter().for_each(|word| *word = self.resolve(*word));
        match *exit {
            Exit::Branch { test, a: Word::Constant(a), b: Word::Constant(b), yes, no } => {
                *exit = Exit::Jump(if test.holds(a, b) { yes } else { no });
            }
            Exit::Count { index, .. } => self.overwrite(index.index(), None),
            _ => {}
        }
    }
}
