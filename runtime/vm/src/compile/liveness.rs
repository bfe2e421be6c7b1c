//! Which registers are still needed at the start of each block. Pinned registers are left out.

use super::{
    MAX_LIVE, TooLarge,
    groups::Groups,
    ir::{Ir, Reg},
};

pub(super) struct Liveness {
    /// In order of register.
    pub live_in: Groups<Reg>,
}

/// A set of registers that can be emptied at no cost.
pub(super) struct Marks {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Liveness {
    /// Walks back from each register's uses, so that the work is the size of the answer.
    pub fn new(ir: &Ir) -> Result<Self, TooLarge> {
        let (mut exposed, mut written, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        let mut defined = Marks::new(ir.regs.len());
        for (block, id) in ir.blocks.iter().zip(0u32..) {
            defined.clear();
            let mut note_use = |reg: Reg, defined: &Marks| {
                if !defined.has(reg.index()) && ir.pin(reg).is_none() {
                    exposed.push((reg.index() as u32, id));
                }
            };
            for (inst, _) in &block.code {
                inst.each_use(|reg| note_use(reg, &defined));
                inst.each_def(|reg| {
                    if defined.add(reg.index()) {
                        written.push((reg.index() as u32, id));
                    }
                });
            }
            block.exit.each_use(|reg| note_use(reg, &defined));
            block.exit.successors().iter().for_each(|next| edges.push((next.index() as u32, id)));
        }
        let [exposed, written] = [exposed, written].map(|pairs| Groups::new(ir.regs.len(), &pairs));
        let before = Groups::new(ir.blocks.len(), &edges);

        let (mut killed, mut found) = (Marks::new(ir.blocks.len()), Marks::new(ir.blocks.len()));
        let (mut live, mut pending) = (Vec::new(), Vec::new());
        for reg in (0..ir.regs.len()).filter(|reg| !exposed[*reg].is_empty()) {
            killed.clear();
            found.clear();
            written[reg].iter().for_each(|block| _ = killed.add(*block as usize));
            pending.extend(&exposed[reg]);
            while let Some(block) = pending.pop() {
                if found.add(block as usize) {
                    live.push((block, Reg::new(reg)));
                    pending.extend(before[block as usize].iter().filter(|before| !killed.has(**before as usize)));
                }
            }
            if live.len() > MAX_LIVE {
                return Err(TooLarge);
            }
        }
        Ok(Self { live_in: Groups::new(ir.blocks.len(), &live) })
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
