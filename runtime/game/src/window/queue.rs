//! Carries presses from a window's events to the game's ticks.

use std::collections::{BTreeSet, VecDeque};

use wirework_graph::Name;

/// Key changes that wait for a tick. A key changes at most once for each tick, so every press is seen held.
#[derive(Clone, Debug, Default)]
pub(super) struct KeyQueue {
    /// What will be held when all that waits has been delivered.
    held: BTreeSet<Name>,
    waiting: VecDeque<(Name, bool)>,
}

impl KeyQueue {
    /// Notes that a key went down or up. A repeat of its present state is dropped.
    pub fn push(&mut self, key: &str, down: bool) {
        if if down { self.held.insert(key.into()) } else { self.held.remove(key) } {
            self.waiting.push_back((key.into(), down));
        }
    }

    /// Lets go of every key. A window that loses the focus hears of no more releases.
    pub fn release_all(&mut self) {
        self.waiting.extend(std::mem::take(&mut self.held).into_iter().map(|key| (key, false)));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Hands over the changes for the next tick, in the order that they happened.
    pub fn deliver(&mut self, mut change: impl FnMut(&str, bool)) {
        let repeats = |index: &usize| self.waiting.range(..index).any(|(key, _)| *key == self.waiting[*index].0);
        let count = (0..self.waiting.len()).find(repeats).unwrap_or(self.waiting.len());
        self.waiting.drain(..count).for_each(|(key, down)| change(&key, down));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick(queue: &mut KeyQueue) -> String {
        let mut changes = String::new();
        queue.deliver(|key, down| changes += &format!("{}{key}", if down { '+' } else { '-' }));
        changes
    }

    #[test]
    fn taps_within_one_tick_are_each_held_for_a_tick() {
        let mut queue = KeyQueue::default();
        for (key, down) in [("A", true), ("B", true), ("A", false), ("A", true), ("A", false)] {
            queue.push(key, down);
        }
        assert_eq!([(); 5].map(|()| tick(&mut queue)), ["+A+B", "-A", "+A", "-A", ""]);
    }

    #[test]
    fn repeats_are_dropped_and_losing_the_focus_releases_keys() {
        let mut queue = KeyQueue::default();
        for (key, down) in [("B", true), ("B", true), ("C", false), ("A", true)] {
            queue.push(key, down);
        }
        queue.release_all();
        queue.push("A", false);
        assert_eq!([(); 3].map(|()| tick(&mut queue)), ["+B+A", "-A-B", ""]);
    }
}
