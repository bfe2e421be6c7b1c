//! Plays one move from one state, and plays it again if an accident or chance has had a say.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use wirework_vm::Fault;

use super::actor::{Actor, Snapshot, Stop, Turn};
use super::answers::Answers;
use super::story::{Footprint, LEVEL, Move, MoveId, REGION, SiteId, gather};
use super::view::{Facts, View};
use super::walks::Went;

/// What a move is played for.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    /// All that can come of it.
    All,
    /// One state that is known to come of it.
    State(&'a Facts),
    /// The best items and stats.
    Wealth,
}

/// Why a move may lead to more than was found.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// What would have followed a fault or a hang.
    Mishap,
    Battle,
    Menus,
    /// A step has failed for this reason.
    Refused(String),
    Waylaid,
    Roll(SiteId),
    Clock(SiteId),
}

/// A fault, or the cause of a hang, and the way to it.
pub struct Mishap {
    pub fault: Option<Box<Fault>>,
    pub cause: String,
    pub action: MoveId,
    pub turn: Turn,
}

impl Mishap {
    /// The same for those that are one bug: faults at one node, and hangs after one move.
    pub fn key(&self) -> String {
        self.fault.as_ref().map_or_else(|| format!("{:?}", self.action), |fault| fault.at.to_string())
    }
}

#[derive(Default)]
pub struct Tried {
    /// One for each state that has come of it, and for each way of leaving the game.
    pub ends: Vec<Arc<Snapshot>>,
    /// Those of accidents, which another state with the same footprint may not have.
    pub strays: Vec<Arc<Snapshot>>,
    pub doubts: Vec<Doubt>,
    /// Whether it has been played to its end with no accident.
    pub is_clean: bool,
    /// Whether what it is aimed at is not there.
    pub is_void: bool,
}

/// How often a move is tried while it goes wrong, while it changes only what does not matter, and while it rolls dice.
const MOST_TRIES: usize = 6;
const MOST_REPEATS: usize = 8;
const MOST_ROLLS: usize = 64;
/// How long it waits before it tries again, in seconds: for one in the way to move, and for a clock.
const PAUSE: f64 = 0.7;
const LONG_PAUSE: f64 = 60.0;

impl Tried {
    pub fn doubt(&mut self, doubt: Doubt) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    pub fn all_ends(&self) -> impl Iterator<Item = &Arc<Snapshot>> {
        self.ends.iter().chain(&self.strays)
    }

    /// The end in a state.
    pub fn end_in(&self, facts: &Facts) -> Option<Arc<Snapshot>> {
        self.all_ends().find(|end| !end.turn.has_left && end.view.facts == *facts).cloned()
    }

    fn add(&mut self, end: Arc<Snapshot>, is_stray: bool, aim: Aim<'_>) {
        let ends = if is_stray { &mut self.strays } else { &mut self.ends };
        let is_same = |other: &&mut Arc<Snapshot>| match (other.turn.has_left, end.turn.has_left) {
            (true, true) => other.turn.ran == end.turn.ran || !(other.turn.has_finished || end.turn.has_finished),
            (false, false) => other.view.facts == end.view.facts,
            _ => false,
        };
        match ends.iter_mut().find(is_same) {
            Some(other) if matches!(aim, Aim::Wealth) && end.view.wealth > other.view.wealth => *other = end,
            Some(_) => {}
            None => ends.push(end),
        }
    }
}

impl Actor<'_> {
    pub fn attempt(&mut self, from: &Arc<Snapshot>, id: MoveId, aim: Aim<'_>) -> Tried {
        let (stage, before, action) = (self.stage, &from.view, self.stage.story.moves[id.index()]);
        let footprint = stage.footprint(|at| before.facts[at], id);
        (self.opener, self.footprint) = (stage.opener(|at| before.facts[at], id), Some(footprint.clone()));
        let (mut tried, mut base, mut pause) = (Tried::default(), from.clone(), None);
        let (mut tries, mut repeats, mut seen) = (0, 0, FxHashSet::from_iter([particulars(before, action)]));
        let (mut rolled, mut dead_ends) = (None, FxHashSet::default());
        self.action = id;
        self.begin(from);
        while !stage.is_late() {
            let (went, ends) = match self.play(&base, action, pause.take(), aim, &mut tried) {
                Ok((Went::Nowhere, _)) => {
                    tried.is_void = !tried.is_clean && tries == 0;
                    break;
                }
                Ok(played) => played,
                Err(Stop::Refused(_)) if tries + 1 < MOST_TRIES => {
                    (tries, pause) = (tries + 1, Some(PAUSE * (tries + 1) as f64));
                    self.again(from, &base);
                    continue;
                }
                Err(stop) => {
                    tried.is_clean |= !self.turn.has_strayed;
                    tried.doubt(self.give_up(stop));
                    break;
                }
            };
            if action == Move::Wait && self.is_idle(before) && ends.iter().any(|end| end.turn.has_strayed) {
                // Whoever has come up to the player is met by a move of their own.
                tried.is_clean = true;
                break;
            }
            let is_stray =
                |end: &Snapshot| went == Went::Waylaid || end.turn.has_strayed || strays(&footprint, before, end);
            let is_clean = went == Went::Made && (ends.is_empty() || ends.iter().any(|end| !is_stray(end)));
            let has_lost = |end: &Arc<Snapshot>| end.turn.has_won == Some(false) && self.has_fought(end);
            if is_clean && ends.iter().any(has_lost) && !ends.iter().any(|end| end.turn.has_won == Some(true)) {
                tried.doubt(Doubt::Battle);
            }
            let same = ends.iter().find(|end| !end.turn.has_left && end.view.facts == before.facts).cloned();
            let roll = ends.iter().find_map(|end| self.roll(&footprint, end));
            ends.iter().for_each(|end| tried.add(end.clone(), is_stray(end), aim));
            tried.is_clean |= is_clean;
            rolled = roll.or(rolled);
            dead_ends.extend(ends.iter().filter(|_| roll.is_some()).flat_map(|end| self.dead_ends(end)));
            let Some(same) = same.filter(|_| !matches!(aim, Aim::State(facts) if tried.end_in(facts).is_some())) else {
                break;
            };
            if is_clean {
                repeats += 1;
                pause = footprint.clock.filter(|_| repeats == 1 && action != Move::Wait).map(|_| LONG_PAUSE);
                let has_more = repeats < MOST_REPEATS && seen.insert(particulars(&same.view, action));
                if matches!(aim, Aim::Wealth)
                    || !(has_more || pause.is_some() || (roll.is_some() && repeats < MOST_ROLLS))
                {
                    break;
                }
            } else if tries + 1 < MOST_TRIES {
                tries += 1;
            } else {
                break;
            }
            base = same;
            self.again(from, &base);
        }
        rolled
            .filter(|site| !self.has_seen_all(*site, &dead_ends))
            .into_iter()
            .for_each(|site| tried.doubt(Doubt::Roll(site)));
        let timed = footprint.clock.filter(|site| self.reached.contains(site) && self.opener != MoveId::START);
        timed.into_iter().for_each(|site| tried.doubt(Doubt::Clock(site)));
        // One that is stopped by what changes the story in the same region can try again from there.
        let goes_on = |end: &Arc<Snapshot>| {
            let facts = &end.view.facts;
            !end.turn.has_left
                && *facts != before.facts
                && [LEVEL, REGION].iter().all(|at| facts[*at] == before.facts[*at])
        };
        let has_arrived =
            |end: &Arc<Snapshot>| stage.story.roots(action).iter().any(|root| end.turn.ran.contains(root));
        if !tried.is_clean && !tried.is_void && !tried.strays.iter().any(|end| goes_on(end) || has_arrived(end)) {
            tried.doubt(Doubt::Waylaid);
        }
        tried
    }

    /// Notes why steps have ended early.
    pub fn give_up(&mut self, stop: Stop) -> Doubt {
        let (cause, fault) = match stop {
            Stop::Refused(cause) => return Doubt::Refused(cause),
            Stop::Fault(fault) => (fault.cause.clone(), Some(fault)),
            Stop::Hang(cause) => (cause, None),
        };
        let mishap = Mishap { fault, cause, action: self.action, turn: self.turn.clone() };
        if !self.mishaps.iter().any(|other| other.key() == mishap.key()) {
            self.mishaps.push(mishap);
        }
        Doubt::Mishap
    }

    /// Goes back for another try, which is still part of the move that began at `from`.
    fn again(&mut self, from: &Arc<Snapshot>, base: &Arc<Snapshot>) {
        if Arc::ptr_eq(from, base) {
            self.begin(from);
        } else {
            self.resume(base);
            self.turn.has_strayed = false;
            self.turn.ran.clear();
        }
    }

    fn play(
        &mut self,
        base: &Arc<Snapshot>,
        action: Move,
        pause: Option<f64>,
        aim: Aim<'_>,
        tried: &mut Tried,
    ) -> Result<(Went, Vec<Arc<Snapshot>>), Stop> {
        let mut went = Went::Made;
        if let Some(seconds) = pause.filter(|_| base.view.is_free() && action != Move::Start) {
            self.wait(seconds)?;
            went = if self.is_free() { Went::Made } else { Went::Waylaid };
        }
        if went == Went::Made {
            went = self.make(base, action)?;
        }
        let first = match (&went, action) {
            (Went::Nowhere, _) => return Ok((went, Vec::new())),
            (_, Move::Answer) => self.snapshot()?,
            _ => self.settle(&base.view)?,
        };
        Ok((went, Answers::find(self, &base.view, aim, tried, first)))
    }

    fn has_fought(&self, end: &Snapshot) -> bool {
        end.turn.ran.iter().any(|site| self.stage.story[*site].is_any(&["battle.next_turn"]))
    }

    /// A roll outside a battle that has had a say in the story.
    fn roll(&self, footprint: &Footprint, end: &Snapshot) -> Option<SiteId> {
        let story = self.stage.story;
        let matters =
            |id: &&SiteId| story[**id].is_roll() && story[**id].is.needed && !story.cast[story[**id].owner].fights;
        end.turn.ran.iter().filter(|site| footprint.has_site[site.index()]).find(matters).copied()
    }

    /// The sites that have run and taken none of their wires.
    fn dead_ends(&self, end: &Snapshot) -> Vec<SiteId> {
        let goes_on = |site: &SiteId| self.stage.story[*site].wires().any(|next| end.turn.ran.contains(&next));
        end.turn.ran.iter().filter(|site| !goes_on(site)).copied().collect()
    }

    /// Whether a roll decides between ways, and each has been taken.
    fn has_seen_all(&self, roll: SiteId, dead_ends: &FxHashSet<SiteId>) -> bool {
        let story = self.stage.story;
        let is_fork = |site: SiteId| story[site].exits.len() > 1;
        let on_the_way = gather([roll], |site| story[site].wires().filter(move |_| !is_fork(site)));
        let mut forks = on_the_way.iter().filter(|site| is_fork(**site)).peekable();
        let is_taken = |fork: &SiteId, way: &[SiteId]| {
            way.first().map_or_else(|| dead_ends.contains(fork), |site| self.reached.contains(site))
        };
        forks.peek().is_some()
            && forks.all(|fork| story[*fork].exits.iter().all(|way| is_taken(fork, way)))
            && !on_the_way.iter().any(|site| story[*site].is.acting && !is_fork(*site))
    }
}

/// Whether a move has changed something outside its footprint.
fn strays(footprint: &Footprint, before: &View, end: &Snapshot) -> bool {
    let mut facts = end.view.facts.iter().zip(&before.facts).zip(&footprint.has_slot);
    !end.turn.has_left && facts.any(|((now, was), is_own)| now != was && !is_own)
}

/// What a move can change beside what matters: the globals, and what its object remembers.
fn particulars(view: &View, action: Move) -> (u64, Option<u64>) {
    (view.globals, action.target().and_then(|target| view.privates.get(&target.owner)).copied())
}
