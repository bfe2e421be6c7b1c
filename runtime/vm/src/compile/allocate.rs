//! Gives each register a slot, by linear scan. Words and heap values have slots of their own.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    TooLarge,
    ir::{Ir, Pin, Reg},
    liveness::Liveness,
};
use crate::{bytecode::Slot, program::Unit, value::Layout};

pub(super) struct Slots {
    pub unit: Unit,
    of: Vec<Slot>,
}

impl Slots {
    pub fn of(&self, reg: Reg) -> Slot {
        self.of[reg.index()]
    }
}

pub(super) fn allocate(ir: &Ir, live: &Liveness) -> Result<Slots, TooLarge> {
    let spans = spans(ir, live);
    let mut of = vec![0; ir.regs.len()];
    let (mut sizes, mut pinned) = ([(0, 0); 2], 0);
    for (is_heap, size) in [false, true].into_iter().zip(&mut sizes) {
        let regs = || ir.regs.iter().enumerate().filter(move |(_, reg)| reg.heap.is_some() == is_heap);
        let window = regs()
            .filter_map(|(_, reg)| if let Some(Pin::Window(at)) = reg.pin { Some(at as usize + 1) } else { None });
        let mut frame = window.max().unwrap_or(0);
        let mut order = Vec::new();
        for (index, reg) in regs() {
            match (reg.pin, spans[index]) {
                (Some(Pin::Window(at)), _) => of[index] = at as usize,
                (Some(Pin::Own), _) => (of[index], frame) = (frame, frame + 1),
                (None, Some((start, end))) => order.push((start, end, index)),
                _ => {}
            }
        }
        if !is_heap {
            pinned = frame;
        }
        order.sort_unstable();
        let (mut active, mut free) = (BinaryHeap::<Reverse<(usize, usize)>>::new(), Vec::new());
        for (start, end, index) in order {
            while let Some(&Reverse((_, slot))) = active.peek().filter(|Reverse((ended, _))| *ended < start) {
                free.push(slot);
                active.pop();
            }
            of[index] = free.pop().unwrap_or_else(|| {
                frame += 1;
                frame - 1
            });
            active.push(Reverse((end, of[index])));
        }
        *size = (frame, frame);
        for (index, reg) in regs() {
            if let Some(Pin::Out(at)) = reg.pin {
                of[index] = frame + at as usize;
                size.1 = size.1.max(of[index] + 1);
            }
        }
    }
    if sizes.iter().any(|(_, extent)| *extent > usize::from(Slot::MAX)) {
        return Err(TooLarge);
    }
    let frame = Layout { words: sizes[0].0, heap: sizes[1].0 };
    let unit = Unit { frame, heap_extent: sizes[1].1, pinned: pinned as Slot, ..Unit::default() };
    Ok(Slots { unit, of: of.into_iter().map(|slot| slot as Slot).collect() })
}

/// The first and last position at which each register matters. An instruction reads just before it writes.
fn spans(ir: &Ir, live: &Liveness) -> Vec<Option<(usize, usize)>> {
    let mut spans = vec![None; ir.regs.len()];
    let mut cover = |reg: Reg, at: usize| {
        let span: &mut (usize, usize) = spans[reg.index()].get_or_insert((at, at));
        *span = (span.0.min(at), span.1.max(at));
    };
    let (mut at, mut starts) = (0, Vec::with_capacity(ir.blocks.len()));
    for (index, block) in ir.blocks.iter().enumerate() {
        starts.push(at);
        live.live_in[index].iter().for_each(|reg| cover(*reg, at));
        for (inst, _) in &block.code {
            inst.each_use(|reg| cover(reg, at));
            inst.each_def(|reg| cover(reg, at + 1));
            at += 2;
        }
        block.exit.each_use(|reg| cover(reg, at));
        live.live_out(ir, index).for_each(|reg| cover(reg, at + 1));
        at += 2;
    }
    // Resuming writes all that a point keeps, needed or not.
    for stop in &ir.points {
        for block in stop.resumed_at() {
            stop.regs().for_each(|reg| cover(reg, starts[block.index()]));
        }
    }
    spans
}
