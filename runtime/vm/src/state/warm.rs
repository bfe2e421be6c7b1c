//! Reads ahead what the next few events or timers will need.
//!
//! Each of them touches an object that is nowhere near the last. Read one after another, their cache misses add up;
//! read together in a short loop, they overlap. Nothing here changes any state.

use std::hint::black_box;

use super::{InstanceId, State};

/// How many are read at once.
pub(crate) const AHEAD: usize = 32;

impl State {
    #[inline(never)]
    pub fn warm_events(&self) {
        let mut instances = [InstanceId::NONE; AHEAD];
        for (instance, target) in instances.iter_mut().zip(self.queue.usual_targets()) {
            *instance = self.objects.peek(target);
        }
        black_box(instances.iter().fold(0, |sum, instance| sum ^ self.first_word(*instance)));
    }

    #[inline(never)]
    pub fn warm_timers(&self) {
        let (mut instances, mut sum) = ([InstanceId::NONE; AHEAD], 0);
        for (instance, flow) in
            instances.iter_mut().zip(self.work.timers.iter().rev().filter_map(|id| self.flows.get(*id)))
        {
            (*instance, sum) = (flow.strand.instance, sum ^ flow.began ^ flow.words.len() as u64);
        }
        black_box(instances.iter().fold(sum, |sum, instance| sum ^ self.first_word(*instance)));
    }

    #[inline(always)]
    fn first_word(&self, id: InstanceId) -> u64 {
        let table = self.tables.get(id.graph.index());
        table.and_then(|table| table.words.get(id.row as usize * table.stride.words)).copied().unwrap_or(0)
    }
}
