//! Which registers are still needed at the start of each block. Pinned registers are left out.

use super::{
    MAX_LIVE, TooLarge,
    ir::{BlockId, Ir, Reg},
};

pub(super) struct Liveness {
    /// In order of register.
    pub live_in: Vec<Vec<Reg>>,
}

/// A set of registers that can be emptied at no cost.
pub(super) struct Marks {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Liveness {
    /// Walks back from each register's uses, so that the work is the size of the answer.
    pub fn new(ir: &Ir) -> Result<Self, TooLarge> {
        let (mut exposed, mut written) = (Vec::new(), Vec::new());
        let mut edges = Vec::new();
        let mut defined = Marks::new(ir.regs.len());
        for (index, block) in ir.blocks.iter().enumerate() {
            let id = BlockId::new(index);
            defined.clear();
            let mut note_use = |reg: Reg, defined: &Marks| {
                if ir.pin(reg).is_none() && !defined.has(reg.index()) {
                    exposed.push((reg, id));
                }
            };
            for (inst, _) in &block.code {
                inst.each_use(|reg| note_use(reg, &defined));
                inst.each_def(|reg| written.extend(defined.add(reg.index()).then_some((reg, id))));
            }
            block.exit.each_use(|reg| note_use(reg, &defined));
            edges.extend(block.exit.successors().iter().map(|next| (*next, id)));
        }
        exposed.sort_unstable();
        written.sort_unstable();
        edges.sort_unstable();
        let first_edge: Vec<_> =
            (0..=ir.blocks.len()).map(|block| edges.partition_point(|(to, _)| to.index() < block)).collect();

        let mut live_in = vec![Vec::new(); ir.blocks.len()];
        let (mut killed, mut pending, mut total) = (Marks::new(ir.blocks.len()), Vec::new(), 0);
        for uses in exposed.chunk_by(|a, b| a.0 == b.0) {
            let reg = uses[0].0;
            killed.clear();
            for (_, block) in written[written.partition_point(|(other, _)| *other < reg)..]
                .iter()
                .take_while(|(other, _)| *other == reg)
            {
                killed.add(block.index());
            }
            pending.extend(uses.iter().map(|(_, block)| block.index()));
            while let Some(block) = pending.pop() {
                let live: &mut Vec<_> = &mut live_in[block];
                if live.last() != Some(&reg) {
                    live.push(reg);
                    total += 1;
                    let before = edges[first_edge[block]..first_edge[block + 1]].iter().map(|(_, from)| from.index());
                    pending.extend(before.filter(|before| !killed.has(*before)));
                }
            }
            if total > MAX_LIVE {
                return Err(TooLarge);
            }
        }
        Ok(Self { live_in })
    }

    /// The registers that are needed after a block's exit. One may come more than once.
    pub fn live_out<'a>(&'a self, ir: &Ir, block: usize) -> impl Iterator<Item = Reg> + use<'a> {
        ir.blocks[block].exit.successors().into_iter().flat_map(|next| self.live_in[next.index()].iter().copied())
    }
}

impl Marks {
    pub fn new(size: usize) -> Self {
        Self { stamps: vec![0; size], stamp: 1 }
    }

    pub fn clear(&mut self) {
        self.stamp += 1;
    }

    pub fn has(&self, index: usize) -> bool {
        self.stamps[index] == self.stamp
    }

    /// Whether it was new.
    pub fn add(&mut self, index: usize) -> bool {
        std::mem::replace(&mut self.stamps[index], self.stamp) != self.stamp
    }

    pub fn remove(&mut self, index: usize) {
        self.stamps[index] = 0;
    }
}
