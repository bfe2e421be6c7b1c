//! Goes through the states, those with something new in them first.

mod errand;
mod focus;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::errand::Errand;
use super::actor::{Actor, Snapshot};
use super::atlas::{Atlas, Code, Leg, StateId, Status};
use super::attempt::{Doubt, Mishap};
use super::report::{Limit, Progress};
use super::stage::{Stage, digest, digest_all};
use super::story::{LEVEL, MoveId, PROMPT, REGION, Slot};

pub struct Search<'a> {
    pub stage: &'a Stage<'a>,
    pub atlas: Atlas,
    /// A game that has not started, unless none can be made.
    pub origin: Option<Arc<Snapshot>>,
    /// By site, the first state and move that have run it.
    pub reached: Vec<Option<(StateId, MoveId)>>,
    /// The first with each key, and the state that was being played to or from.
    pub mishaps: BTreeMap<String, (StateId, Mishap)>,
    pub doubts: BTreeSet<(Doubt, MoveId)>,
    /// The slots that have taken too many values.
    pub overflowing: BTreeSet<usize>,
    pub limit: Option<Limit>,
    /// How many moves have been made, whether played or reused.
    pub moves: u64,
    explored: usize,
    queue: BinaryHeap<Reverse<(Rank, StateId)>>,
    /// The pairs of values that states have had.
    pairs: FxHashSet<u64>,
    /// The states that were the first with some value.
    landmarks: Vec<StateId>,
    /// By [`Self::menu_key`].
    menus: FxHashMap<u64, Menu>,
    /// By [`Self::move_key`], or for what an accident has led to, by [`own_key`].
    outcomes: FxHashMap<u64, Outcome>,
    snapshots: FxHashMap<StateId, Arc<Snapshot>>,
    /// Those, oldest first, with about how many bytes they take.
    kept: (VecDeque<StateId>, usize),
    /// By move, how often the player has been built up for its battle in vain.
    defeats: FxHashMap<MoveId, u32>,
}

/// The moves that a state offers.
struct Menu {
    moves: Arc<[MoveId]>,
    is_doubtful: bool,
}

#[derive(Default)]
struct Outcome {
    /// For each state that can come of it, the slots that change and their new values.
    changes: Vec<Vec<(usize, Code)>>,
    finishes: bool,
    leaves: bool,
    doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It is the first with some value, or with that beside some level or some quest's progress.
    Landmark,
    Fresh,
    Other,
}

/// How many states are played from at once. It does not depend on the processors, so that the report does not.
const BATCH: usize = 12;
/// How many states are looked at before those that wait for a real game get it.
const SWEEP: usize = 4096;
/// A variable, an item or a stat is followed through so many values.
pub const MOST_VALUES: Code = 200;
/// About how many bytes a snapshot takes, and how many more for each object.
const SNAPSHOT_BYTES: (usize, usize) = (48 << 10, 700);

impl<'a> Search<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        let origin = Actor::new(stage).origin();
        let (mishaps, doubts, overflowing, pairs, landmarks, menus, outcomes, kept, defeats) = Default::default();
        Self {
            stage,
            atlas: Atlas::new(stage.story.slots.len()),
            reached: vec![None; stage.story.sites.len()],
            snapshots: origin.iter().map(|origin| (StateId::ORIGIN, origin.clone())).collect(),
            queue: [Reverse((Rank::Landmark, StateId::ORIGIN))].into(),
            limit: None,
            moves: 0,
            explored: 0,
            origin,
            mishaps,
            doubts,
            overflowing,
            pairs,
            landmarks,
            menus,
            outcomes,
            kept,
            defeats,
        }
    }

    pub fn run(&mut self, progress: &mut dyn FnMut(&Progress)) {
        let mut focus = focus::Focus::default();
        self.sweep(&mut focus, progress);
        // What these lacked may have been played from another state since.
        while self.limit.is_none() {
            let unplayed: Vec<_> =
                self.atlas.ids().filter(|state| self.atlas[*state].status == Status::Unplayed).collect();
            if unplayed.into_iter().filter(|state| self.expand(*state).is_ok()).count() == 0 {
                break;
            }
            self.sweep(&mut focus, progress);
        }
        self.stage.extend_time();
        self.tour();
    }

    fn sweep(&mut self, focus: &mut focus::Focus, progress: &mut dyn FnMut(&Progress)) {
        while !self.queue.is_empty() && self.has_room() {
            let mut turn = Vec::new();
            while let Some(Reverse(entry)) = self.queue.pop() {
                turn.push(entry);
                // What a landmark leads to comes before the rest.
                let is_last = self.queue.peek().is_none_or(|Reverse((rank, _))| *rank != entry.0);
                if turn.len() >= SWEEP || is_last {
                    break;
                }
            }
            let states: Vec<_> = turn.iter().map(|(_, state)| *state).collect();
            self.advance(&states);
            self.queue
                .extend(turn.into_iter().filter(|(_, state)| self.atlas[*state].status == Status::Open).map(Reverse));
            self.focus(focus);
            progress(&self.progress());
        }
    }

    pub fn progress(&self) -> Progress {
        let endings = self.stage.story.endings.iter().filter(|ending| !ending.is_aside);
        let reached =
            endings.clone().filter(|ending| ending.sites.iter().any(|site| self.reached[site.index()].is_some()));
        Progress {
            elapsed: self.stage.began.elapsed(),
            states: self.atlas.len() - 1,
            explored: self.explored.saturating_sub(1),
            played: self.stage.played(),
            endings: (reached.count(), endings.count()),
            faults: self.mishaps.len(),
            memory: self.bytes(),
        }
    }

    fn bytes(&self) -> usize {
        self.atlas.bytes() + self.kept.1 + self.outcomes.len() * 256 + self.pairs.len() * 16
    }

    /// Snapshots can be played again, so they give way to states.
    fn has_room(&mut self) -> bool {
        let memory = self.stage.settings.memory;
        while self.bytes() > memory || self.kept.1 > memory / 2 {
            let Some(snapshot) = self.kept.0.pop_front().and_then(|state| self.snapshots.remove(&state)) else { break };
            self.kept.1 -= snapshot_bytes(&snapshot);
        }
        self.limit = self.stage.is_late().then_some(Limit::Time).or((self.bytes() > memory).then_some(Limit::Memory));
        self.limit.is_none()
    }

    /// Explores those of some states that need no real game, and plays for a batch of the others.
    fn advance(&mut self, states: &[StateId]) {
        let (mut errands, mut claimed) = (Vec::new(), FxHashSet::default());
        for &state in states {
            if errands.len() >= BATCH {
                break;
            } else if self.atlas[state].status == Status::Open
                && let Err(mut lacking) = self.expand(state)
            {
                lacking.retain(|(key, _)| claimed.insert(*key));
                errands.extend((!lacking.is_empty()).then_some(Errand { state, lacking }));
            }
        }
        let results: Vec<_> = errands.par_iter().map(|errand| self.play(errand)).collect();
        if !self.stage.is_late() {
            errands.iter().zip(results).for_each(|(errand, result)| self.take_in(errand, result));
        }
    }

    /// Adds a state's legs, or else gives the keys of what must be played first: each with its move, or the menu's.
    fn expand(&mut self, state: StateId) -> Result<(), Vec<(u64, Option<MoveId>)>> {
        let key = self.menu_key(state);
        let Menu { moves, is_doubtful } = self.menus.get(&key).ok_or_else(|| vec![(key, None)])?;
        let (moves, mut is_doubtful) = (moves.clone(), *is_doubtful);
        let known = |action: &MoveId| {
            let key = self.move_key(state, *action);
            [key, own_key(state, *action)]
                .into_iter()
                .find(|key| self.outcomes.contains_key(key))
                .ok_or((key, Some(*action)))
        };
        let keys: Vec<_> = moves.iter().map(known).collect();
        let lacking: Vec<_> = keys.iter().filter_map(|key| key.err()).collect();
        if !lacking.is_empty() {
            return Err(lacking);
        }
        let (mut legs, outcomes) = (Vec::new(), std::mem::take(&mut self.outcomes));
        for (&action, outcome) in moves.iter().zip(keys.iter().flatten().map(|key| &outcomes[key])) {
            legs.extend(outcome.changes.iter().map(|changes| Leg { action, to: self.arrive(state, action, changes) }));
            let own = &mut self.atlas[state];
            own.finale = own.finale.or(outcome.finishes.then_some(action));
            own.can_leave |= outcome.leaves;
            own.has_mishap |= outcome.doubts.contains(&Doubt::Mishap);
            is_doubtful |= !outcome.doubts.is_empty();
        }
        (self.outcomes, self.atlas[state].is_doubtful) = (outcomes, is_doubtful);
        (self.moves, self.explored) = (self.moves + moves.len() as u64, self.explored + 1);
        self.atlas.set_legs(state, &legs);
        Ok(())
    }

    /// The state that some changes lead to. A new one joins the queue.
    fn arrive(&mut self, from: StateId, action: MoveId, changes: &[(usize, Code)]) -> StateId {
        let mut codes = self.atlas.codes(from).to_vec();
        changes.iter().for_each(|(slot, code)| codes[*slot] = *code);
        let (state, is_new) = self.atlas.add(&codes, (from, action));
        if !is_new {
            return state;
        }
        let slots = &self.stage.story.slots;
        let is_endless = |(slot, code): &&(usize, Code)| {
            *code == Code::MAX || (*code >= MOST_VALUES && !Slot::FIXED.contains(&slots[*slot]))
        };
        if let Some((slot, _)) = changes.iter().find(is_endless) {
            self.overflowing.insert(*slot);
            self.atlas[state].status = Status::Cut;
            return state;
        }
        let mut rank = Rank::Other;
        for change in changes.iter().filter(|(slot, _)| self.stage.lasting[*slot]) {
            // The hundredth value of a counter is no news.
            if self.pairs.insert(digest(change)) && change.1 < 16 {
                rank = Rank::Landmark;
            }
            let contexts = (0..slots.len()).filter(|at| {
                matches!(slots[*at], Slot::Level | Slot::Quest(_)) || (change.0 == LEVEL && self.stage.lasting[*at])
            });
            for context in contexts {
                rank = if self.pairs.insert(digest((change, context, codes[context]))) {
                    rank.min(Rank::Fresh)
                } else {
                    rank
                };
            }
        }
        // A menu is only left, so it is as new as the state that has opened it.
        rank = if self.atlas.is_free(from) { rank } else { rank.min(Rank::Fresh) };
        self.landmarks.extend((rank == Rank::Landmark).then_some(state));
        self.queue.push(Reverse((rank, state)));
        state
    }

    /// A digest of all that decides which moves a state offers.
    fn menu_key(&self, state: StateId) -> u64 {
        let (codes, level) = (self.atlas.codes(state), self.atlas.fact(state, LEVEL) as usize);
        if state == StateId::ORIGIN || codes[PROMPT] != 0 {
            return (state == StateId::ORIGIN).into();
        } else if self.stage.settings.plays_all {
            return digest(state);
        }
        digest_all([LEVEL, REGION].iter().chain(&self.stage.surroundings[level]).map(|slot| codes[*slot].into()))
    }

    /// A digest of a move, and of all in a state that it can depend on.
    fn move_key(&self, state: StateId, action: MoveId) -> u64 {
        let (codes, footprint) =
            (self.atlas.codes(state), self.stage.footprint(|slot| self.atlas.fact(state, slot), action));
        let facts = footprint.slots.iter().map(|slot| (*slot as u64) << Code::BITS | u64::from(codes[*slot]));
        digest_all([digest(action)].into_iter().chain(facts))
    }

    fn keep(&mut self, state: StateId, snapshot: &Arc<Snapshot>) {
        if let std::collections::hash_map::Entry::Vacant(place) = self.snapshots.entry(state) {
            place.insert(snapshot.clone());
            self.kept.0.push_back(state);
            self.kept.1 += snapshot_bytes(snapshot);
        }
    }
}

fn own_key(state: StateId, action: MoveId) -> u64 {
    digest((state, action))
}

fn snapshot_bytes(snapshot: &Snapshot) -> usize {
    SNAPSHOT_BYTES.0 + SNAPSHOT_BYTES.1 * snapshot.view.cast.len()
}
