//! The instructions that one entry reaches, up to a size that compiles in a few milliseconds.

use wirework_graph::model::{GraphId, PortId};

use super::{
    context::Exit,
    slots::Slots,
    step::{Effects, instr_at},
};
use crate::{
    Ordered,
    bytecode::{Instr, Slot},
    program::{Program, Unit},
    run::WINDOW,
};

pub(super) struct Region {
    pub graph: GraphId,
    pub unit: Unit,
    /// By instruction, the entry first.
    pub steps: Ordered<u32, Step>,
    /// The words of the frame that they use. A [`Slots`] has a bit for each.
    pub slots: indexmap::IndexSet<Slot, rustc_hash::FxBuildHasher>,
}

pub(super) struct Step {
    pub instr: Instr,
    pub effects: Effects,
}

const MAX_STEPS: usize = 400;
/// Passing through machine code on the way to the interpreter costs about as much as interpreting this many instructions.
const MIN_STEPS: usize = 10;

impl Region {
    /// None if it would use a word outside its row or the globals, which the interpreter would notice.
    pub fn at(program: &Program, entry: u32) -> Option<Self> {
        let whole = Self::explore(program, entry, &[])?;
        // Entered in the middle, loops inside one another would become one. So it ends where an outer loop goes round.
        let passes: Vec<_> = whole.passes().filter(|pc| *pc <= entry).collect();
        let outer: Vec<_> = passes.iter().copied().filter(|pc| *pc != entry).collect();
        let region =
            if passes.contains(&entry) && !outer.is_empty() { Self::explore(program, entry, &outer)? } else { whole };
        let (row, globals) = (program[region.graph].variables.layout.words.min(WINDOW), program.globals.words.len());
        let fits = region.compiled().all(|instr| match instr {
            Instr::LoadGlobal { cell, .. } | Instr::StoreGlobal { cell, .. } => (cell as usize) < globals.min(WINDOW),
            _ => words_of_row(instr).is_none_or(|words| words <= row),
        });
        fits.then_some(region)
    }

    /// Goes no further than the instructions in `bounds`.
    fn explore(program: &Program, entry: u32, bounds: &[u32]) -> Option<Self> {
        let unit = *program.units.iter().find(|unit| (unit.code.0..unit.code.1).contains(&entry))?;
        let (graph, _) = program.origins[entry as usize];
        let mut region = Self { graph, unit, steps: Ordered::default(), slots: Default::default() };
        let is_direct = program.ports.iter().any(|port| port.direct.is_some_and(|direct| direct.entry.pc == entry));
        // Breadth first, so that what is cut off is furthest from the entry.
        let mut pending = std::collections::VecDeque::from([entry]);
        while let Some(pc) = pending.pop_front() {
            if region.steps.contains_key(&pc) {
                continue;
            }
            let (mut effects, known) = (Effects::of(program, pc), region.slots.len());
            region.slots.extend(effects.slots());
            let is_full = region.slots.len() > Slots::MAX || region.steps.len() + effects.next.len() > MAX_STEPS;
            if is_direct && last_emit(program, pc).is_some() {
                region.slots.truncate(known);
                effects = Effects::leaving(Exit::Interpret);
            } else if is_full || bounds.contains(&pc) {
                region.slots.truncate(known);
                effects = Effects::leaving(if pc == entry { Exit::Interpret } else { Exit::Land });
            }
            pending.extend(&effects.next);
            region.steps.insert(pc, Step { instr: instr_at(program, pc), effects });
        }
        Some(region)
    }

    /// Whether machine code would be faster.
    pub fn is_worth_compiling(&self) -> bool {
        let is_left_to_a_burst = |step: &Step| matches!(step.instr, Instr::Sleep { .. } | Instr::Emit { .. });
        let is_interpreted = |step: &Step| step.effects.exit == Some(Exit::Interpret) && !is_left_to_a_burst(step);
        let goes_round = self.passes().any(|pc| self.steps.get_index_of(&pc) == Some(0));
        self.compiled().count() > MIN_STEPS || goes_round || !self.steps.values().any(is_interpreted)
    }

    /// Whether it counts, and calls nothing but to find or drop lists, which is then rare beside its passes.
    pub fn is_tight_loop(&self) -> bool {
        let calls = |instr| {
            matches!(instr, Instr::Call { .. } | Instr::Evaluate { .. } | Instr::Native { .. } | Instr::Service { .. })
                || matches!(instr, Instr::Emit { .. } | Instr::Post { .. } | Instr::This { .. } | Instr::NextRow { .. })
        };
        self.passes().next().is_some() && !self.compiled().any(calls)
    }

    /// The entries that are hot because it is: the functions that it calls, and where it has been cut off.
    pub fn leads_to(&self) -> impl Iterator<Item = u32> {
        self.steps.iter().filter_map(|(pc, step)| match (step.effects.exit, step.instr) {
            (Some(Exit::Land), _) => Some(*pc),
            (None, Instr::Call { entry, .. } | Instr::Evaluate { entry, .. }) => Some(entry),
            _ => None,
        })
    }

    /// Where its counting loops start their next passes.
    fn passes(&self) -> impl Iterator<Item = u32> {
        self.compiled().filter_map(|instr| match instr {
            Instr::Count { target, .. } | Instr::NextRow { target, .. } => Some(target),
            _ => None,
        })
    }

    pub fn uses_row(&self) -> bool {
        self.compiled().any(|instr| words_of_row(instr).is_some())
    }

    /// The instructions that it does not leave to the interpreter.
    pub fn compiled(&self) -> impl Iterator<Item = Instr> {
        self.steps.values().filter(|step| step.effects.exit.is_none()).map(|step| step.instr)
    }
}

/// The operand and the port of an emit that ends its branch. A burst makes it for less than a callback would.
pub(super) fn last_emit(program: &Program, pc: u32) -> Option<(Slot, PortId)> {
    let [Instr::Emit { a, port, .. }, Instr::End, ..] = program.code[pc as usize..] else { return None };
    Some((a, PortId::new(port as usize)))
}

/// How many words the running instance's row must have, if an instruction uses that.
fn words_of_row(instr: Instr) -> Option<usize> {
    match instr {
        Instr::Load { cell, .. } | Instr::Store { cell, .. } => Some(cell as usize + 1),
        Instr::Increase { cell, .. } | Instr::IncreaseK { cell, .. } => Some(cell as usize + 1),
        Instr::NextRow { width, .. } => Some(width.into()),
        _ => None,
    }
}
