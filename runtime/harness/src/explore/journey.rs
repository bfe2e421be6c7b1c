//! Plays a real game to a state that the search knows, and builds the player up for battles on the way.

use std::sync::Arc;

use super::actor::{Actor, Snapshot};
use super::atlas::{Atlas, Leg, StateId};
use super::attempt::{Aim, Doubt, Tried};
use super::story::{LEVEL, MoveId, REGION};
use super::view::Facts;

/// How often it goes round a region for supplies, and tries a move that has ended in another state than it should.
const ROUNDS: usize = 4;
const TRIES: u32 = 3;

impl Actor<'_> {
    /// Plays some legs from a snapshot, and gives where each has ended, as far as it gets.
    pub fn travel(&mut self, atlas: &Atlas, from: &Arc<Snapshot>, legs: &[Leg]) -> Vec<(StateId, Arc<Snapshot>)> {
        let mut at = from.clone();
        let arrivals = legs.iter().map_while(|leg| {
            at = self.follow(&at, leg.action, &atlas.facts(leg.to))?;
            Some((leg.to, at.clone()))
        });
        arrivals.collect()
    }

    /// The same from the start of the game, gathering supplies in each region. Gives only the last snapshot.
    pub fn travel_well(&mut self, atlas: &Atlas, origin: &Arc<Snapshot>, legs: &[Leg]) -> Option<Arc<Snapshot>> {
        let mut at = origin.clone();
        for leg in legs {
            let facts = atlas.facts(leg.to);
            if [LEVEL, REGION].iter().any(|slot| facts[*slot] != at.view.facts[*slot]) {
                at = self.provision(at);
            }
            at = self.follow(&at, leg.action, &facts)?;
        }
        Some(self.provision(at))
    }

    /// The end of some legs from the start, by the plain way if that gets there.
    pub fn arrive(&mut self, atlas: &Atlas, origin: &Arc<Snapshot>, legs: &[Leg]) -> Option<Arc<Snapshot>> {
        let mut arrivals = self.travel(atlas, origin, legs);
        match arrivals.len() == legs.len() {
            true => Some(arrivals.pop().map_or_else(|| origin.clone(), |(_, snapshot)| snapshot)),
            false => self.travel_well(atlas, origin, legs),
        }
    }

    /// Plays a move, and once more with better supplies if a battle was lost.
    pub fn strive(&mut self, from: &Arc<Snapshot>, action: MoveId, aim: Aim<'_>) -> Tried {
        let tried = self.attempt(from, action, aim);
        if !tried.doubts.contains(&Doubt::Battle) {
            return tried;
        }
        let stronger = self.provision(from.clone());
        if Arc::ptr_eq(&stronger, from) { tried } else { self.attempt(&stronger, action, aim) }
    }

    /// Plays a move so that it ends in a state.
    pub fn follow(&mut self, from: &Arc<Snapshot>, action: MoveId, facts: &Facts) -> Option<Arc<Snapshot>> {
        let mut from = from.clone();
        for tries in 1..=TRIES {
            let tried = self.strive(&from, action, Aim::State(facts));
            if let Some(end) = tried.end_in(facts) {
                return Some(end);
            } else if tried.is_void
                || tried.doubts.contains(&Doubt::Battle)
                || !from.view.is_free()
                || action == MoveId::START
            {
                return None;
            }
            // Those who wander will be elsewhere a little later.
            self.begin(&from);
            let later = self.wait(0.9 * f64::from(tries)).and_then(|()| self.snapshot()).ok()?;
            from = Some(later).filter(|later| later.view.facts == from.view.facts)?;
        }
        None
    }

    /// Makes the moves of a region that leave the story as it is and the player better off: chests, shops, rests, fights.
    fn provision(&mut self, mut at: Arc<Snapshot>) -> Arc<Snapshot> {
        for _ in 0..ROUNDS {
            let wealth = at.view.wealth;
            self.resume(&at);
            for action in self.moves(&at.view).0.into_iter().filter(|action| action.index() > MoveId::WAIT.index()) {
                if self.stage.footprint(|slot| at.view.facts[slot], action).supplies {
                    let end = self.attempt(&at, action, Aim::Wealth);
                    let same = end.all_ends().filter(|end| !end.turn.has_left && end.view.facts == at.view.facts);
                    let best = same.filter(|end| end.view.wealth > at.view.wealth).max_by_key(|end| end.view.wealth);
                    at = best.cloned().unwrap_or(at);
                }
            }
            if at.view.wealth == wealth {
                break;
            }
        }
        at
    }
}
