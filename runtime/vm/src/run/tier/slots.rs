//! Decides, at each step of a region, which of the frame's words are in registers, and in which kind.

use std::ops::{BitAnd, BitOr, Sub};

use smallvec::SmallVec;

use super::{region::Region, step::Needs, symbols::Class};
use crate::{
    bytecode::{Instr, Slot},
    program::Program,
};

/// Some of a region's words.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Slots(u128);

/// What is known of the words before a step, or after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Words {
    /// Those whose registers may be newer than the frame.
    pub dirty: Slots,
    /// Those that are in registers, because they will be used or put back.
    pub live: Slots,
    /// Those that are in registers for Floats.
    pub floats: Slots,
}

/// What one step does with the words.
#[derive(Default)]
pub(super) struct Usage {
    pub before: Words,
    pub after: Words,
    /// What its callback or callee reads from the frame, and what that may write there.
    pub passed: Slots,
    pub received: Slots,
    reads: Slots,
    writes: Slots,
    replaced: Slots,
    /// What must reach the frame, if it is dirty, when the interpreter takes over here.
    needed: Slots,
    /// The source and the destination of a move.
    moved: Option<(Slots, Slots)>,
    next: SmallVec<[usize; 2]>,
}

impl Slots {
    pub const MAX: usize = u128::BITS as usize;

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// Their positions among the region's.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..Self::MAX - self.0.leading_zeros() as usize).filter(move |index| self.has(*index))
    }

    fn of(region: &Region, slots: impl IntoIterator<Item = Slot>) -> Self {
        let indices = slots.into_iter().filter_map(|slot| region.slots.get_index_of(&slot));
        Self(indices.fold(0, |bits, index| bits | 1 << index))
    }

    /// Whether that has added any.
    fn add(&mut self, more: Self) -> bool {
        std::mem::replace(self, *self | more) != *self
    }
}

/// For each of a region's steps in turn.
pub(super) fn usages(program: &Program, region: &Region) -> Vec<Usage> {
    let mut usages: Vec<_> = (0..region.steps.len()).map(|step| Usage::new(program, region, step)).collect();
    let steps = || 0..region.steps.len();
    settle(steps, |step| {
        let usage = &mut usages[step];
        let dirty = (usage.before.dirty - usage.passed - usage.received) | usage.writes;
        usage.after.dirty = dirty;
        usage.next.clone().into_iter().fold(false, |changed, next| usages[next].before.dirty.add(dirty) | changed)
    });
    settle(
        || steps().rev(),
        |step| {
            let live = usages[step].next.iter().fold(Slots(0), |live, next| live | usages[*next].before.live);
            let usage = &mut usages[step];
            usage.after.live = live;
            usage.before.live.add(usage.reads | (live - usage.replaced) | (usage.before.dirty & usage.needed))
        },
    );
    // A word is in a register for Floats wherever it flows from or to an operation on them.
    settle(|| steps().chain(steps().rev()), |step| spread_floats(&mut usages, step));
    usages
}

/// Visits the steps until none has changed anything.
fn settle<I: Iterator<Item = usize>>(order: impl Fn() -> I, mut visit: impl FnMut(usize) -> bool) {
    while order().fold(false, |changed, step| visit(step) | changed) {}
}

fn spread_floats(usages: &mut [Usage], step: usize) -> bool {
    let Usage { before, after, replaced, moved, next, .. } = &mut usages[step];
    let through = (before.floats | after.floats) & (after.live - *replaced);
    let mut changed = before.floats.add(through) | after.floats.add(through);
    if let Some((from, to)) = moved.filter(|(from, to)| (before.floats & *from) | (after.floats & *to) != Slots(0)) {
        changed |= before.floats.add(from) | after.floats.add(to);
    }
    for next in next.clone() {
        let shared = (usages[step].after.floats | usages[next].before.floats) & usages[next].before.live;
        changed |= usages[step].after.floats.add(shared) | usages[next].before.floats.add(shared);
    }
    changed
}

impl Usage {
    fn new(program: &Program, region: &Region, step: usize) -> Self {
        let (instr, effects) = (region.steps[step].instr, &region.steps[step].effects);
        let those =
            |wanted: &dyn Fn(Slot) -> bool| Slots::of(region, region.slots.iter().copied().filter(|s| wanted(*s)));
        let [(reads, float_reads), (writes, float_writes)] = [&effects.reads[..], &effects.writes].map(|typed| {
            let floats = typed.iter().filter(|(_, class)| *class == Class::Float).map(|(slot, _)| *slot);
            (Slots::of(region, typed.iter().map(|(slot, _)| *slot)), Slots::of(region, floats))
        });
        let pinned = those(&|slot| slot < region.unit.pinned);
        let (passed, received) = match instr {
            Instr::Call { words, .. } | Instr::Evaluate { words, .. } if effects.exit.is_none() => {
                (those(&|slot| slot >= words), those(&|slot| slot >= words))
            }
            _ => {
                let [ins, outs] =
                    [&effects.ins[..], &effects.outs].map(|slots| Slots::of(region, slots.iter().copied()));
                // A callback that faults may not have written its results.
                (ins | (outs & pinned), outs)
            }
        };
        let kept = Slots::of(region, effects.parks.iter().flat_map(|point| program[*point].words.iter().copied()));
        let others = match effects.needs {
            Needs::Nothing => Slots(0),
            Needs::Pinned => pinned,
            Needs::All => those(&|_| true),
        };
        Self {
            before: Words { floats: float_reads, ..Words::default() },
            after: Words { floats: float_writes, ..Words::default() },
            passed,
            received,
            reads,
            writes,
            replaced: if effects.may_keep { Slots(0) } else { writes | received },
            needed: passed | kept | others,
            moved: matches!(instr, Instr::Move { .. }).then_some((reads, writes)),
            next: effects.next.iter().filter_map(|pc| region.steps.get_index_of(pc)).collect(),
        }
    }
}

impl BitOr for Slots {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Slots {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Slots {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
