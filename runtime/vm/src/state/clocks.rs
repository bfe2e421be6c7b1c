//! Clocks, and what falls due on them. Nothing here costs anything on a tick when it is not due.

use super::{FlowId, LetterId};
use crate::Ordered;

#[derive(Clone, Default)]
pub(crate) struct Clock {
    pub now: u64,
    pub running: bool,
    pub timers: Calendar<FlowId>,
    pub letters: Calendar<LetterId>,
}

/// Keys in buckets by tick, each bucket in the order added. A key stays here when its entry is cancelled.
#[derive(Clone, Default)]
pub(crate) struct Calendar<K> {
    buckets: Ordered<u64, Vec<K>>,
    /// Emptied buckets, so that a steady game allocates none.
    spare: Vec<Vec<K>>,
}

impl<K> Calendar<K> {
    #[inline]
    pub fn add(&mut self, due: u64, key: K) {
        self.buckets.entry(due).or_insert_with(|| self.spare.pop().unwrap_or_default()).push(key);
    }

    /// Moves what is due at `now` to the end of `due`, and says whether there was any.
    pub fn take(&mut self, now: u64, due: &mut Vec<K>) -> bool {
        let Some(mut bucket) = self.buckets.swap_remove(&now) else { return false };
        due.append(&mut bucket);
        self.spare.push(bucket);
        true
    }
}
