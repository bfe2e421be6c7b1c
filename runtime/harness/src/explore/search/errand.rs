//! Plays the real game where the search does not know what comes next, and takes in what that shows.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Menu, Outcome, Search, own_key};
use crate::explore::actor::{Actor, Snapshot};
use crate::explore::atlas::{StateId, Status};
use crate::explore::attempt::{Aim, Doubt, Mishap, Tried};
use crate::explore::story::{MoveId, SiteId, Slot};

/// What to find out in one state: each key with its move, or with none for the moves that the state offers.
pub struct Errand {
    pub state: StateId,
    pub lacking: Vec<(u64, Option<MoveId>)>,
}

#[derive(Default)]
pub struct Found {
    /// The states on the way that had no snapshot. The last is the errand's own, if it was reached.
    arrivals: Vec<(StateId, Arc<Snapshot>)>,
    has_arrived: bool,
    mishaps: Vec<Mishap>,
    menu: Option<(u64, Menu)>,
    moves: Vec<(u64, MoveId, Tried, FxHashSet<SiteId>)>,
}

/// After the player has been built up for one battle so often in vain, that is given up.
const MOST_DEFEATS: u32 = 2;

impl Search<'_> {
    pub(super) fn play(&self, errand: &Errand) -> Found {
        let mut actor = Actor::new(self.stage);
        let found = self.run_errand(&mut actor, errand);
        Found { mishaps: actor.mishaps, ..found }
    }

    /// Plays to an ending, or as far as it gets, with all the supplies on the way and one lost battle. States are merged
    /// whatever their supplies, so this is where what only the rich, the strong or the beaten see can fault.
    pub(super) fn tour(&mut self) {
        let (mut actor, atlas) = (Actor::new(self.stage), &self.atlas);
        let ways = atlas.ways_from(StateId::ORIGIN, |_| false);
        let is_explored = |state: &&StateId| atlas[**state].status == Status::Explored;
        let mut explored = ways.order.iter().rev().filter(is_explored);
        let furthest = explored.clone().find(|state| atlas[**state].finale.is_some()).or_else(|| explored.next());
        let (Some(&state), Some(origin)) = (furthest, &self.origin) else { return };
        actor.seeks_defeat = true;
        let end = actor.travel_well(atlas, origin, &ways.to(state));
        end.zip(atlas[state].finale).into_iter().for_each(|(end, finale)| drop(actor.attempt(&end, finale, Aim::All)));
        self.note_mishaps(state, actor.mishaps);
    }

    fn note_mishaps(&mut self, state: StateId, mishaps: Vec<Mishap>) {
        for mishap in mishaps {
            self.mishaps.entry(mishap.key()).or_insert((state, mishap));
        }
    }

    fn run_errand(&self, actor: &mut Actor<'_>, errand: &Errand) -> Found {
        let mut found = Found::default();
        let (base, legs) = self.atlas.lineage(errand.state, |state| self.snapshots.contains_key(&state));
        let (Some(base), Some(origin)) = (self.snapshots.get(&base), &self.origin) else { return found };
        let from_the_start = |actor: &mut Actor<'_>| {
            actor.travel_well(&self.atlas, origin, &self.atlas.lineage(errand.state, |_| false).1)
        };
        found.arrivals = actor.travel(&self.atlas, base, &legs);
        if found.arrivals.len() < legs.len() {
            let Some(snapshot) = from_the_start(actor) else { return found };
            found.arrivals.push((errand.state, snapshot));
        }
        found.has_arrived = true;
        let at = found.arrivals.last().map_or(base, |(_, snapshot)| snapshot).clone();
        for &(key, action) in &errand.lacking {
            let Some(action) = action else {
                actor.resume(&at);
                let (moves, is_doubtful) =
                    if errand.state == StateId::ORIGIN { (vec![MoveId::START], false) } else { actor.moves(&at.view) };
                found.menu = Some((key, Menu { moves: moves.into(), is_doubtful }));
                continue;
            };
            actor.reached.clear();
            let may_train = self.defeats.get(&action).is_none_or(|defeats| *defeats < MOST_DEFEATS);
            let mut tried =
                if may_train { actor.strive(&at, action, Aim::All) } else { actor.attempt(&at, action, Aim::All) };
            if may_train && tried.doubts.contains(&Doubt::Battle) {
                let stronger = from_the_start(actor).filter(|stronger| stronger.view.wealth > at.view.wealth);
                tried = stronger.map_or(tried, |stronger| actor.attempt(&stronger, action, Aim::All));
            }
            found.moves.push((key, action, tried, std::mem::take(&mut actor.reached)));
        }
        found
    }

    pub(super) fn take_in(&mut self, &Errand { state, .. }: &Errand, found: Found) {
        found.arrivals.iter().for_each(|(state, snapshot)| self.keep(*state, snapshot));
        if !found.has_arrived {
            self.atlas[state].status = Status::Unplayed;
        }
        self.menus.extend(found.menu);
        self.note_mishaps(state, found.mishaps);
        for (key, action, mut tried, reached) in found.moves {
            let mut reached: Vec<_> = reached.into_iter().collect();
            reached.retain(|site| self.reached[site.index()].is_none());
            reached.into_iter().for_each(|site| self.reached[site.index()] = Some((state, action)));
            // What is missing and does not matter has been used up on the way here, as a foe has that was beaten.
            let target = self.stage.story.moves[action.index()].target();
            let matters = target.is_some_and(|target| self.stage.story.position(Slot::Body(target.owner)).is_some());
            if tried.is_void && matters && !target.is_some_and(|target| self.stage.story.cast[target.owner].wanders) {
                tried.doubt(Doubt::Refused("it was out of reach".into()));
            }
            let defeats = self.defeats.entry(action).or_default();
            *defeats = if tried.doubts.contains(&Doubt::Battle) { *defeats + 1 } else { 0 };
            self.doubts.extend(tried.doubts.iter().map(|doubt| (doubt.clone(), action)));
            let outcome = self.outcome(state, action, &tried);
            self.outcomes.insert(
                if tried.is_clean || (tried.is_void && !matters) { key } else { own_key(state, action) },
                outcome,
            );
        }
    }

    fn outcome(&mut self, state: StateId, action: MoveId, tried: &Tried) -> Outcome {
        let (mut outcome, before) =
            (Outcome { doubts: tried.doubts.clone(), ..Outcome::default() }, self.atlas.facts(state));
        for end in if tried.is_clean { &tried.ends } else { &tried.strays } {
            if end.turn.has_left {
                outcome.finishes |= end.turn.has_finished;
                outcome.leaves |= !end.turn.has_finished;
                continue;
            }
            let changed = end.view.facts.iter().enumerate().filter(|(slot, fact)| **fact != before[*slot]);
            let changes: Vec<_> = changed.map(|(slot, fact)| (slot, self.atlas.code(slot, *fact))).collect();
            if !changes.is_empty() {
                let next = self.arrive(state, action, &changes);
                self.keep(next, end);
                outcome.changes.push(changes);
            }
        }
        outcome
    }
}
