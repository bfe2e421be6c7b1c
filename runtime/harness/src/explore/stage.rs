//! What all the games of one exploration share.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::{FxBuildHasher, FxHashMap};
use wirework_game::{Build, Project};
use wirework_graph::model::LevelId;
use wirework_vm::Random;
use wirework_world::space::{Reach, Scout};

use super::Settings;
use super::story::{Footprint, MoveId, OPENER, PROMPT, SiteId, Slot, Story, TICKING};

pub struct Stage<'a> {
    pub project: &'a Project,
    pub story: &'a Story,
    /// It has probes.
    pub build: Build,
    pub settings: &'a Settings,
    pub began: Instant,
    /// The positions of the slots that decide where the player can walk, and which moves there are: with no level, and
    /// then by level.
    pub grounds: Vec<Vec<usize>>,
    pub surroundings: Vec<Vec<usize>>,
    /// By position, whether a slot [lasts](Story::lasts).
    pub lasting: Vec<bool>,
    /// Each level, with the position of its [`Slot::Visited`].
    visits: Vec<(LevelId, usize)>,
    time: Mutex<Duration>,
    played: AtomicU64,
    /// By a digest of the move, the levels that have been visited, and the timers that it waits for.
    footprints: Mutex<FxHashMap<u64, Arc<Footprint>>>,
    /// By the value of [`TICKING`], the sites that it stands for.
    timers: Mutex<FxHashMap<u64, Vec<SiteId>>>,
    /// By a digest of all that is in the way.
    regions: Mutex<FxHashMap<u64, Vec<Arc<Reach>>>>,
}

/// How long the tests of the findings may take to make, beyond half the search's own time.
const GRACE: Duration = Duration::from_secs(30);
/// So many floods are kept.
const MOST_REGIONS: usize = 256;

impl<'a> Stage<'a> {
    pub fn new(project: &'a Project, story: &'a Story, build: Build, settings: &'a Settings, began: Instant) -> Self {
        let levels = || [None].into_iter().chain(story.schema.levels.ids().map(Some));
        let visits = story.schema.levels.ids().filter_map(|level| Some((level, story.position(Slot::Visited(level))?)));
        Self {
            project,
            story,
            build,
            settings,
            began,
            grounds: levels().map(|level| story.surroundings(level, false)).collect(),
            surroundings: levels().map(|level| story.surroundings(level, true)).collect(),
            lasting: story.slots.iter().map(|slot| story.lasts(*slot)).collect(),
            visits: visits.collect(),
            time: Mutex::new(settings.time),
            played: AtomicU64::new(0),
            footprints: Mutex::default(),
            timers: Mutex::default(),
            regions: Mutex::default(),
        }
    }

    pub fn is_late(&self) -> bool {
        self.began.elapsed() >= *locked(&self.time)
    }

    /// Allows for the work that follows the search.
    pub fn extend_time(&self) {
        *locked(&self.time) = self.began.elapsed().saturating_add(self.settings.time / 2).saturating_add(GRACE);
    }

    pub fn count_move(&self) {
        self.played.fetch_add(1, Ordering::Relaxed);
    }

    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    /// The move whose footprint holds for a move in a state. That of the start has everything.
    pub fn opener(&self, fact: impl Fn(usize) -> u64, action: MoveId) -> MoveId {
        match fact(OPENER).checked_sub(1) {
            _ if self.settings.plays_all => MoveId::START,
            Some(opener) if fact(PROMPT) != 0 => MoveId::new(opener as usize),
            _ => action,
        }
    }

    /// The footprint of a move in a state, which is given as the value at each position.
    pub fn footprint(&self, fact: impl Fn(usize) -> u64, action: MoveId) -> Arc<Footprint> {
        let opener = Some(self.opener(&fact, action)).filter(|opener| *opener != MoveId::START);
        let visited =
            || self.visits.iter().filter(|(_, at)| opener.is_some() && fact(*at) != 0).map(|(level, _)| *level);
        let timers = if opener == Some(MoveId::WAIT) { fact(TICKING) } else { 0 };
        let key = digest_all([digest(opener), timers].into_iter().chain(visited().map(digest)));
        let make = || {
            let timed = locked(&self.timers).get(&timers).cloned().unwrap_or_default();
            Arc::new(self.story.footprint(opener, &visited().collect::<Vec<_>>(), &timed))
        };
        locked(&self.footprints).entry(key).or_insert_with(make).clone()
    }

    /// The value of [`TICKING`] while some sites wait for time to pass.
    pub fn timers(&self, sites: &[SiteId]) -> u64 {
        let value = if sites.is_empty() { 0 } else { digest(sites) | 1 };
        locked(&self.timers).entry(value).or_insert_with(|| sites.to_vec());
        value
    }

    /// Where a scout can get to, in surroundings with this digest.
    pub fn region(&self, surroundings: u64, scout: &Scout<'_>) -> Arc<Reach> {
        let known = locked(&self.regions).get(&surroundings).cloned().unwrap_or_default();
        known.into_iter().find(|reach| scout.stands_in(reach)).unwrap_or_else(|| {
            let (reach, mut regions) = (Arc::new(scout.flood()), locked(&self.regions));
            if regions.len() >= MOST_REGIONS {
                regions.clear();
            }
            regions.entry(surroundings).or_default().extend(reach.corner().map(|_| reach.clone()));
            reach
        })
    }
}

/// A hash that is mixed well enough to stand for its value, and to be summed with others.
pub fn digest(value: impl Hash) -> u64 {
    Random(FxBuildHasher.hash_one(value)).bits()
}

pub fn digest_all(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |all, value| Random(all ^ value).bits())
}

/// No update of these can be left half done.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
