//! Optimisations of a batch: the unit that runs a graph's tick handlers over all its instances.

use super::counts;
use crate::{
    compile::ir::{Cell, Exit, Inst, Ir, Pin, Word},
    program::Service,
};

/// The most words that are worth copying for each instance.
const MAX_WIDTH: u32 = 16;

/// Whether every read and write of this graph's variables, and every write of anything else, is a plain instruction.
fn is_closed(ir: &Ir) -> bool {
    let reads_rows =
        |inst: &Inst| matches!(inst, Inst::Service { service: Service::Other { graph, .. }, .. } if *graph == ir.graph);
    ir.is_batch() && !ir.insts().any(|inst| inst.writes_cells() || reads_rows(inst))
}

/// Keeps the row's first words in the frame's window, where instructions use them directly.
pub(super) fn keep_row_in_frame(ir: &mut Ir) {
    let cell = |inst: &Inst| match *inst {
        Inst::Load { cell: Cell::Variable(cell), .. } | Inst::Store { cell: Cell::Variable(cell), .. } => Some(cell),
        _ => None,
    };
    let Some(width) = ir.insts().filter_map(cell).map(|cell| cell + 1).filter(|width| *width <= MAX_WIDTH).max() else {
        return;
    };
    // Copying costs about as much for four words as one load or store does.
    if !is_closed(ir) || ir.insts().filter_map(cell).count() * 4 < width as usize {
        return;
    }
    let window: Vec<_> = (0..width).map(|cell| ir.add_reg(None, Some(Pin::Window(cell)))).collect();
    for block in &mut ir.blocks {
        for (inst, _) in &mut block.code {
            match (cell(inst).and_then(|cell| window.get(cell as usize)), &*inst) {
                (Some(word), &Inst::Load { to, .. }) => *inst = Inst::Move { to, from: Word::Slot(*word) },
                (Some(word), &Inst::Store { from, .. }) => *inst = Inst::Move { to: *word, from },
                _ => {}
            }
        }
        if let Exit::NextRow { width: copied, .. } = &mut block.exit {
            *copied = width;
        }
    }
}

/// Computes once, before the first row, what is the same for all rows.
pub(super) fn hoist(ir: &mut Ir) {
    if !is_closed(ir) {
        return;
    }
    let counts = counts(ir);
    let stored: Vec<_> =
        ir.insts().filter_map(|inst| if let Inst::Store { cell, .. } = inst { Some(*cell) } else { None }).collect();
    // A new object could be the one that is read.
    let creates = ir
        .insts()
        .any(|inst| matches!(inst, Inst::Service { service: Service::Spawn(..) | Service::Placement(_), .. }));
    let mut same = vec![false; ir.regs.len()];
    let mut hoisted = Vec::new();
    let Ir { blocks, regs, starts, .. } = ir;
    for block in blocks.iter_mut() {
        let moved = block.code.extract_if(.., |(inst, _)| {
            let mut movable = match inst {
                Inst::Load { cell: cell @ Cell::Global(_), .. } => !creates && !stored.contains(cell),
                Inst::Unary { .. } | Inst::Binary { .. } => inst.is_pure(),
                Inst::Service { service: Service::Other { .. }, .. } => !creates,
                _ => false,
            };
            inst.each_use(|reg| movable &= same[reg.index()]);
            inst.each_def(|reg| {
                movable &=
                    counts[reg.index()].0 == 1 && regs[reg.index()].pin.is_none() && regs[reg.index()].heap.is_none()
            });
            if movable {
                inst.each_def(|reg| (same[reg.index()], regs[reg.index()].pin) = (true, Some(Pin::Own)));
            }
            movable
        });
        hoisted.extend(moved);
    }
    blocks[starts[0].index()].code.extend(hoisted);
}
