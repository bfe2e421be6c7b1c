//! Optimisations. None of them changes what a graph can observe, or what a parked flow keeps.

mod batch;
mod blocks;
mod fuse;
mod numbering;

pub(super) use blocks::tidy_blocks;

use super::{
    TooLarge,
    groups::Groups,
    ir::{Inst, Ir},
    liveness::{Liveness, Marks},
};

pub(super) fn optimise(ir: &mut Ir) -> Result<(), TooLarge> {
    batch::keep_row_in_frame(ir);
    remove_unneeded(ir);
    fuse::write_directly(ir);
    // The first round finds constants that a second can carry across joins. That pays only where code runs most.
    for _ in 0..if ir.is_batch() { 2 } else { 1 } {
        simplify(ir);
    }
    remove_dead(ir)?;
    batch::hoist(ir);
    tidy_blocks(ir);
    fuse::fuse(ir);
    blocks::copy_short_exits(ir);
    Ok(())
}

/// Folds and forwards, and removes what that leaves unneeded.
pub(super) fn simplify(ir: &mut Ir) {
    tidy_blocks(ir);
    numbering::number_values(ir);
    remove_unneeded(ir);
}

/// How often each register is written, and how often read.
fn counts(ir: &Ir) -> Vec<(u32, u32)> {
    let mut counts = vec![(0, 0); ir.regs.len()];
    for block in &ir.blocks {
        for (inst, _) in &block.code {
            inst.each_def(|reg| counts[reg.index()].0 += 1);
            inst.each_use(|reg| counts[reg.index()].1 += 1);
        }
        block.exit.each_use(|reg| counts[reg.index()].1 += 1);
        if let super::ir::Exit::Count { index, .. } = block.exit {
            counts[index.index()].0 += 1;
        }
    }
    ir.points.iter().flat_map(|stop| stop.regs()).for_each(|reg| counts[reg.index()].0 += 1);
    counts
}

/// Removes the writes to registers that nothing with an effect depends on, even through a loop.
fn remove_unneeded(ir: &mut Ir) {
    let removable = |inst: &Inst| inst.result().filter(|to| inst.is_pure() && ir.pin(*to).is_none());
    let (mut sources, mut pending) = (Vec::new(), Vec::new());
    for block in &ir.blocks {
        for (inst, _) in &block.code {
            match removable(inst) {
                Some(to) => inst.each_use(|from| sources.push((to.index() as u32, from))),
                None => inst.each_use(|reg| pending.push(reg)),
            }
        }
        block.exit.each_use(|reg| pending.push(reg));
    }
    let sources = Groups::new(ir.regs.len(), &sources);
    let mut needed: Vec<_> = ir.regs.iter().map(|reg| reg.pin.is_some()).collect();
    while let Some(reg) = pending.pop() {
        if !std::mem::replace(&mut needed[reg.index()], true) {
            pending.extend(&sources[reg.index()]);
        }
    }
    for block in &mut ir.blocks {
        block.code.retain(|(inst, _)| !inst.is_pure() || inst.result().is_none_or(|to| needed[to.index()]));
    }
}

/// Removes the writes that are overwritten before anything reads them.
fn remove_dead(ir: &mut Ir) -> Result<(), TooLarge> {
    let live = Liveness::new(ir)?;
    let (mut needed, mut dead) = (Marks::new(ir.regs.len()), Vec::new());
    for index in 0..ir.blocks.len() {
        needed.clear();
        live.live_out(ir, index).for_each(|reg| _ = needed.add(reg.index()));
        let Ir { blocks, regs, .. } = ir;
        let block = &mut blocks[index];
        block.exit.each_use(|reg| _ = needed.add(reg.index()));
        for (inst, _) in block.code.iter().rev() {
            let is_dead = inst.is_pure()
                && inst.result().is_some_and(|to| regs[to.index()].pin.is_none() && !needed.has(to.index()));
            dead.push(is_dead);
            if !is_dead {
                inst.each_def(|reg| needed.remove(reg.index()));
                inst.each_use(|reg| _ = needed.add(reg.index()));
            }
        }
        block.code.retain(|_| dead.pop() == Some(false));
    }
    Ok(())
}
