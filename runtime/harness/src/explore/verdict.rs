//! Finds the soft-locks among the states.

use rustc_hash::FxHashSet;

use super::atlas::{Atlas, Leg, StateId, Status, Ways};
use super::stage::{Stage, digest_all};
use super::story::REGION;

/// A move after which the story can no longer end.
pub struct Lock {
    /// The state before it. For the origin, the story can never end.
    pub from: StateId,
    pub leg: Leg,
    /// Whether nothing was left out that could lead on.
    pub is_certain: bool,
}

pub struct Verdict {
    /// The nearest of each kind, certain ones first.
    pub locks: Vec<Lock>,
    /// How many states are soft-locked for certain, and how many were not decided.
    pub locked: usize,
    pub undecided: usize,
}

/// So many kinds are looked into.
const MOST_LOCKS: usize = 24;

pub fn judge(stage: &Stage<'_>, atlas: &Atlas, ways: &Ways) -> Verdict {
    if !stage.story.can_finish() {
        return Verdict { locks: Vec::new(), locked: 0, undecided: 0 };
    }
    let reversed = atlas.reversed();
    let is_good = reversed.reaching(|state| atlas.finishes(state));
    let is_open = reversed.reaching(|state| atlas[state].status != Status::Explored || atlas[state].has_mishap);
    let is_doubtful = reversed.reaching(|state| atlas[state].is_doubtful || !stage.story.blind_spots.is_empty());
    // A screen from which the player can only load or start again is a game that is over.
    let (goes_on, can_leave) =
        (reversed.reaching(|state| atlas.is_free(state)), reversed.reaching(|state| atlas[state].can_leave));
    let is_over = |at: usize| !goes_on[at] && can_leave[at];
    let is_stuck = |state: StateId| !is_good[state.index()] && !is_open[state.index()];
    let is_locked = |state: StateId| is_stuck(state) && !is_doubtful[state.index()];
    let (mut locks, mut kinds) = (Vec::new(), FxHashSet::default());
    for &from in &ways.order {
        for &leg in atlas.legs(from) {
            let is_certain = is_locked(leg.to);
            let is_entry = if is_certain { !is_locked(from) } else { is_stuck(leg.to) && !is_stuck(from) };
            if from == StateId::ORIGIN && is_stuck(from) {
                locks.push(Lock { from, leg, is_certain: is_locked(from) });
            } else if is_entry && !is_over(leg.to.index()) && !is_stuck(StateId::ORIGIN) {
                let changed = (0..stage.lasting.len()).filter(|at| {
                    stage.lasting[*at] && *at != REGION && atlas.codes(from)[*at] != atlas.codes(leg.to)[*at]
                });
                let opener = stage.opener(|slot| atlas.fact(from, slot), leg.action);
                if kinds.insert((opener, is_certain, digest_all(changed.map(|at| at as u64)))) {
                    locks.push(Lock { from, leg, is_certain });
                }
            }
        }
    }
    locks.sort_by_key(|lock| !lock.is_certain);
    locks.truncate(MOST_LOCKS);
    let counted = || atlas.ids().skip(1).filter(|state| !is_good[state.index()] && !is_over(state.index()));
    let locked = counted().filter(|state| is_locked(*state)).count();
    Verdict { locks, locked, undecided: counted().count() - locked }
}
