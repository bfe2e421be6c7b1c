//! Simplifies the graph of blocks.

use crate::compile::ir::{Block, BlockId, Exit, Ir};

/// Skips empty blocks, joins straight runs, removes what cannot be reached, and puts each block before its successors.
pub(in crate::compile) fn tidy_blocks(ir: &mut Ir) {
    skip_empty(ir);
    reorder(ir);
    let (ways, mut joined) = (ir.ways_in(), false);
    for index in 0..ir.blocks.len() {
        while let Exit::Jump(next) = ir.blocks[index].exit
            && ways[next.index()] == 1
            && next.index() != index
        {
            let Block { code, exit, node } = std::mem::take(&mut ir.blocks[next.index()]);
            let block = &mut ir.blocks[index];
            block.code.extend(code);
            joined = true;
            (block.exit, block.node) = (exit, node);
        }
    }
    if joined {
        reorder(ir);
    }
}

/// Replaces a jump to a block that only exits with that exit.
pub(super) fn copy_short_exits(ir: &mut Ir) {
    for index in 0..ir.blocks.len() {
        let Exit::Jump(next) = ir.blocks[index].exit else { continue };
        let Block { code, exit, node } = &ir.blocks[next.index()];
        if code.is_empty()
            && matches!(exit, Exit::End | Exit::Return { .. } | Exit::NextRow { .. } | Exit::Count { .. })
        {
            (ir.blocks[index].exit, ir.blocks[index].node) = (exit.clone(), *node);
        }
    }
    reorder(ir);
}

fn retarget(ir: &mut Ir, new: &[BlockId], starts_too: bool) {
    let exits = ir.blocks.iter_mut().flat_map(|block| block.exit.successors_mut());
    let points = ir.points.iter_mut().flat_map(|stop| stop.broken.iter_mut().chain([&mut stop.block]));
    let starts = ir.starts.iter_mut().filter(|_| starts_too);
    exits.chain(points).chain(starts).for_each(|block| *block = new[block.index()]);
}

fn skip_empty(ir: &mut Ir) {
    let mut new: Vec<_> = (0..ir.blocks.len()).map(BlockId::new).collect();
    let (mut seen, mut chain) = (vec![false; new.len()], Vec::new());
    for mut at in 0..new.len() {
        while !std::mem::replace(&mut seen[at], true)
            && let Block { code, exit: Exit::Jump(next), .. } = &ir.blocks[at]
            && code.is_empty()
        {
            chain.push(at);
            at = next.index();
        }
        chain.drain(..).for_each(|skipped| new[skipped] = new[at]);
    }
    // A start stays where it is, since defaults are put there.
    retarget(ir, &new, false);
}

/// Reverse postorder, in which an exit's first successor comes straight after it where it can.
fn reorder(ir: &mut Ir) {
    let mut seen = vec![false; ir.blocks.len()];
    let mut order = Vec::with_capacity(seen.len());
    let mut stack = Vec::new();
    for root in ir.roots() {
        let first = order.len();
        stack.push((root, false));
        while let Some((block, finished)) = stack.pop() {
            if finished {
                order.push(block);
            } else if !std::mem::replace(&mut seen[block.index()], true) {
                stack.push((block, true));
                stack.extend(ir.blocks[block.index()].exit.successors().into_iter().map(|next| (next, false)));
            }
        }
        order[first..].reverse();
    }
    if order.len() == seen.len() && order.is_sorted() {
        return;
    }
    let mut new = vec![BlockId::default(); seen.len()];
    order.iter().enumerate().for_each(|(position, block)| new[block.index()] = BlockId::new(position));
    ir.points.retain(|stop| seen[stop.block.index()]);
    ir.blocks = order.iter().map(|block| std::mem::take(&mut ir.blocks[block.index()])).collect();
    retarget(ir, &new, true);
}
