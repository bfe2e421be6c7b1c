//! Decides some states ahead of the others, where there are too many to explore them all.
//!
//! A soft-lock is only known when all that follows it has been explored. That is a small part of the whole, but a search
//! that goes evenly through the whole would finish it last.

use rustc_hash::FxHashSet;

use super::Search;
use crate::explore::atlas::{StateId, Status};

#[derive(Default)]
pub struct Focus {
    /// How many states there were when it last had a turn.
    states: usize,
    /// The landmarks whose future has been explored in full.
    closed: FxHashSet<StateId>,
}

/// It has its first turn at so many states, and another whenever they have doubled.
const FIRST_TURN: usize = 4096;
/// How many of the newest states it explores at a time.
const STRIDE: usize = 64;

impl Search<'_> {
    /// Follows each landmark that is not known to lead to an ending, newest states first, until it is or all is seen.
    pub(super) fn focus(&mut self, focus: &mut Focus) {
        if self.atlas.len() < FIRST_TURN.max(2 * focus.states) || !self.stage.story.can_finish() {
            return;
        }
        let (quota, mut spent) = (self.atlas.len(), 0);
        let mut is_good = self.atlas.reversed().reaching(|state| self.atlas.finishes(state));
        let undecided = |state: &&StateId| !is_good[state.index()] && !focus.closed.contains(state);
        let landmarks: Vec<_> = self.landmarks.iter().filter(undecided).copied().collect();
        // The last have the least ahead of them.
        for (left, landmark) in landmarks.iter().copied().enumerate().rev() {
            let share = (quota.saturating_sub(spent) / (left + 1)).max(quota / 4);
            let (mut seen, mut stack, before) = (FxHashSet::from_iter([landmark]), vec![landmark], self.atlas.len());
            let mut open = Vec::new();
            let leads_on = loop {
                let Some(state) = stack.pop() else {
                    if open.is_empty() || self.atlas.len() - before > share || !self.has_room() {
                        break false;
                    }
                    stack = open.split_off(open.len().saturating_sub(STRIDE));
                    self.advance(&stack);
                    continue;
                };
                if is_good.get(state.index()) == Some(&true) || self.atlas.finishes(state) {
                    break true;
                } else if self.atlas[state].status == Status::Open {
                    open.push(state);
                }
                stack.extend(self.atlas.legs(state).iter().map(|leg| leg.to).filter(|next| seen.insert(*next)));
            };
            is_good[landmark.index()] = leads_on;
            focus.closed.extend((!leads_on && open.is_empty()).then_some(landmark));
            spent += self.atlas.len() - before;
            if spent > 2 * quota {
                break;
            }
        }
        focus.states = self.atlas.len();
    }
}
