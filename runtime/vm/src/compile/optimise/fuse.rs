//! Joins neighbouring instructions that pass a value to each other and to nothing else.

use wirework_graph::model::NodeIndex;

use super::counts;
use crate::{
    compile::ir::{Cell, Inst, Ir, Reg, Word},
    opcodes::Binary,
};

/// Turns `t = …; r = t` into `r = …`.
pub(super) fn write_directly(ir: &mut Ir) {
    replace(ir, written_directly);
}

pub(super) fn fuse(ir: &mut Ir) {
    replace(ir, |code, passing| written_directly(code, passing).or_else(|| fused(code, passing)));
}

fn written_directly(code: &Code, passing: Passing<'_>) -> Option<(usize, Inst)> {
    match code {
        [.., (first, _), (Inst::Move { to, from: Word::Slot(passed) }, _)]
            if first.result() == Some(*passed) && passing(*passed) =>
        {
            let mut direct = first.clone();
            direct.set_result(*to);
            Some((2, direct))
        }
        _ => None,
    }
}

type Code = [(Inst, NodeIndex)];
/// Whether a register is written once and read once.
type Passing<'a> = &'a dyn Fn(Reg) -> bool;

fn replace(ir: &mut Ir, rule: impl Fn(&Code, Passing<'_>) -> Option<(usize, Inst)>) {
    let counts = counts(ir);
    let Ir { blocks, regs, .. } = ir;
    let passing = |reg: Reg| counts[reg.index()] == (1, 1) && regs[reg.index()].pin.is_none();
    for block in blocks {
        let (code, mut kept) = (&mut block.code, 0);
        for next in 0..code.len() {
            if kept != next {
                code.swap(kept, next);
            }
            kept += 1;
            while let Some((taken, replacement)) = rule(&code[..kept], &passing) {
                // It keeps the node of the first of them, which is the one that could fault.
                code[kept - taken].0 = replacement;
                kept -= taken - 1;
            }
        }
        code.truncate(kept);
    }
}

/// One instruction that can stand for the last few, and how many those are.
fn fused(code: &Code, passing: Passing<'_>) -> Option<(usize, Inst)> {
    let other =
        |a: Word, b: Word, one: Reg| if a == Word::Slot(one) { Some(b) } else { (b == Word::Slot(one)).then_some(a) };
    match *code {
        [
            ..,
            (Inst::Binary { op: Binary::MultiplyFloat, to: product, a: x, b: y }, _),
            (Inst::Binary { op: Binary::AddFloat, to, a, b }, _),
        ] if passing(product) => {
            let (b_factor, c) = if x.reg().is_some() { (x, y) } else { (y, x) };
            Some((2, Inst::AddProduct { to, a: other(a, b, product)?, b: b_factor, c }))
        }
        [
            ..,
            (Inst::Load { to: old, cell: read @ Cell::Variable(cell) }, _),
            (Inst::Binary { op, to: new, a, b }, _),
            (Inst::Store { cell: written, from }, _),
        ] if read == written && from == Word::Slot(new) && passing(old) && passing(new) => {
            let by = match (op, b) {
                (Binary::AddInt, _) => other(a, b, old)?,
                (Binary::SubtractInt, Word::Constant(k)) if a == Word::Slot(old) => Word::Constant(k.wrapping_neg()),
                _ => return None,
            };
            Some((3, Inst::Increase { cell, by }))
        }
        _ => None,
    }
}
