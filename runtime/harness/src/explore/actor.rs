//! Plays test steps in a game that can be wound back, and notes what they set off.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wirework_game::{Checkpoint, Game};
use wirework_graph::document::Step;
use wirework_vm::{Fault, Object, Traced};

use super::attempt::Mishap;
use super::stage::Stage;
use super::story::{FINISHED, Footprint, MoveId, OPENER, REGION, SiteId, TICKING, Target};
use super::view::View;
use crate::play::Player;
use crate::session::Session;

/// A game between two ticks, and how it came about.
pub struct Snapshot {
    checkpoint: Checkpoint,
    pub view: View,
    pub turn: Turn,
}

/// What has happened since the start of the last move.
#[derive(Clone, Default)]
pub struct Turn {
    earlier: Option<Arc<Trail>>,
    pub steps: Vec<Step>,
    pub ran: BTreeSet<SiteId>,
    /// Whether something has stopped the player that is no part of the move.
    pub has_strayed: bool,
    /// Whether the game has been restarted, loaded or quit.
    pub has_left: bool,
    /// These two outlast the move.
    pub has_finished: bool,
    pub has_won: Option<bool>,
}

struct Trail {
    earlier: Option<Arc<Trail>>,
    steps: Vec<Step>,
}

/// Why steps have ended early.
pub enum Stop {
    Fault(Box<Fault>),
    /// The player does not get the controls back, or the game has stopped.
    Hang(String),
    /// A step has failed for this reason.
    Refused(String),
}

pub struct Actor<'a> {
    pub stage: &'a Stage<'a>,
    pub player: Player,
    pub turn: Turn,
    /// Every site that has run.
    pub reached: FxHashSet<SiteId>,
    pub mishaps: Vec<Mishap>,
    /// Whether it tries to lose the next battle too, though nothing in the story follows from that.
    pub seeks_defeat: bool,
    /// The move that it is playing, the same as [`Stage::opener`] gives it, and its footprint.
    pub action: MoveId,
    pub opener: MoveId,
    pub footprint: Option<Arc<Footprint>>,
    /// The objects of the last view, some of which may have gone since.
    pub cast: FxHashMap<Object, Target>,
}

/// In seconds: how long the effects of a move may take to be part of it, and how often it looks meanwhile.
const SETTLING: f64 = 2.5;
const GLANCE: f64 = 0.25;
/// A change that is undone after longer than this leaves the player time to act.
const WINDOW: f64 = 1.0;
/// How long a screen may keep the player waiting, and how many times dialogue may begin again by itself.
const LONGEST_SCREEN: f64 = 600.0;
const MOST_SCENES: usize = 500;

impl Turn {
    /// All the steps from the start of the game.
    pub fn all_steps(&self) -> Vec<Step> {
        let chunks: Vec<_> = std::iter::successors(self.earlier.as_deref(), |trail| trail.earlier.as_deref()).collect();
        chunks.iter().rev().flat_map(|trail| &trail.steps).chain(&self.steps).cloned().collect()
    }

    fn next(&self) -> Self {
        let earlier = Some(Arc::new(Trail { earlier: self.earlier.clone(), steps: self.steps.clone() }));
        Self { earlier, has_finished: self.has_finished, has_won: self.has_won, ..Self::default() }
    }
}

impl Drop for Trail {
    /// A long trail would otherwise overflow the stack.
    fn drop(&mut self) {
        let mut earlier = self.earlier.take();
        while let Some(mut trail) = earlier.and_then(Arc::into_inner) {
            earlier = trail.earlier.take();
        }
    }
}

impl<'a> Actor<'a> {
    /// One whose game has not started.
    pub fn new(stage: &'a Stage<'a>) -> Self {
        let player = new_player(stage);
        let (turn, reached, mishaps, seeks_defeat, footprint, cast) = Default::default();
        let (action, opener) = (MoveId::START, MoveId::START);
        Self { stage, player, turn, reached, mishaps, seeks_defeat, action, opener, footprint, cast }
    }

    /// The game before it has started, in which every slot is 0.
    pub fn origin(&self) -> Option<Arc<Snapshot>> {
        let view = View { facts: vec![0; self.stage.story.slots.len()], ..View::default() };
        Some(Arc::new(Snapshot { checkpoint: self.game().checkpoint().ok()?, view, turn: Turn::default() }))
    }

    pub fn game(&self) -> &Game {
        &self.player.session.game
    }

    /// Goes back to the middle of a move.
    pub fn resume(&mut self, snapshot: &Snapshot) {
        self.player.session.game.rewind(&snapshot.checkpoint);
        self.turn = snapshot.turn.clone();
        self.cast.clone_from(&snapshot.view.cast);
    }

    /// Goes back for a new move.
    pub fn begin(&mut self, snapshot: &Snapshot) {
        self.resume(snapshot);
        self.turn = snapshot.turn.next();
    }

    pub fn snapshot(&mut self) -> Result<Arc<Snapshot>, Stop> {
        let checkpoint = self.game().checkpoint().map_err(|refusal| Stop::Hang(refusal.to_string()))?;
        let mut view = View::of(self.stage, self.game());
        view.facts[REGION] = self.survey(&view).map_or(0, |survey| survey.region);
        view.facts[FINISHED] = self.turn.has_finished.into();
        if !view.is_free() {
            view.facts[OPENER] = if self.turn.has_strayed { MoveId::START } else { self.opener }.index() as u64 + 1;
        }
        self.cast.clone_from(&view.cast);
        Ok(Arc::new(Snapshot { checkpoint, view, turn: self.turn.clone() }))
    }

    pub fn step(&mut self, step: Step) -> Result<(), Stop> {
        let outcome = self.player.play_alone(&step);
        let is_reading = step == Step::Read;
        match (self.turn.steps.last_mut(), step) {
            (Some(Step::Ticks(ticks)), Step::Ticks(more)) => *ticks = ticks.saturating_add(more),
            (_, step) => self.turn.steps.push(step),
        }
        self.note_entries();
        let session = &mut self.player.session;
        let fault = session.faults.pop_front();
        _ = (session.faults.clear(), session.log.clear(), session.emits.clear(), session.said.clear());
        match (fault, outcome) {
            (Some(fault), _) => Err(Stop::Fault(fault.into())),
            (None, Ok(())) => Ok(()),
            (None, Err(_)) if self.turn.has_left => Ok(()),
            (None, Err(failure)) => {
                let cause =
                    failure.found.iter().fold(failure.diagnostic.message.clone(), |all, more| format!("{all}: {more}"));
                Err(if is_reading || !self.game().vm.is_between_ticks() {
                    Stop::Hang(cause)
                } else {
                    Stop::Refused(cause)
                })
            }
        }
    }

    /// A player starts only once, so this takes a new one.
    pub fn start(&mut self) -> Result<(), Stop> {
        self.player = new_player(self.stage);
        self.step(Step::Start)
    }

    pub fn wait(&mut self, seconds: f64) -> Result<(), Stop> {
        self.wait_ticks(self.game().vm.ticks(seconds))
    }

    pub fn wait_ticks(&mut self, ticks: u64) -> Result<(), Stop> {
        self.step(Step::Ticks(ticks.try_into().unwrap_or(u32::MAX)))
    }

    /// Whether the player can walk.
    pub fn is_free(&self) -> bool {
        self.game().world.hears_input(&self.game().vm, Object::NONE) && !self.turn.has_left
    }

    /// Reads and waits until the game needs the player. `before` is how things stood when the move began.
    pub fn settle(&mut self, before: &View) -> Result<Arc<Snapshot>, Stop> {
        for _ in 0..MOST_SCENES {
            if !self.turn.has_left {
                self.step(Step::Read)?;
            }
            if self.turn.has_left || self.player.shown_menu().is_some() {
                return self.snapshot();
            }
            let settled =
                if self.game().vm.screens().is_empty() { self.let_effects_end(before)? } else { self.watch_screen()? };
            if let Some(snapshot) = settled {
                return Ok(snapshot);
            }
        }
        Err(Stop::Refused("dialogue begins again and again by itself".into()))
    }

    /// Gives nothing if there is more to read.
    fn let_effects_end(&mut self, before: &View) -> Result<Option<Arc<Snapshot>>, Stop> {
        let first = self.snapshot()?;
        let is_far = first.view.timer.is_some_and(|ticks| ticks > self.game().vm.ticks(SETTLING));
        if first.view.facts[TICKING] == 0 || is_far {
            return Ok(Some(first));
        }
        let (mut last, mut is_undone) = (first.view.facts.clone(), false);
        for glances in 1..=(SETTLING / GLANCE) as u32 {
            self.wait(GLANCE)?;
            if !self.is_free() {
                return Ok(None);
            }
            let now = self.snapshot()?;
            let changes = (0..last.len()).filter(|at| self.stage.lasting[*at] && last[*at] != now.view.facts[*at]);
            is_undone |= changes.into_iter().any(|at| before.facts.get(at).is_some_and(|was| *was != last[at]));
            if is_undone && f64::from(glances) * GLANCE > WINDOW {
                break;
            } else if now.view.facts[TICKING] == 0 {
                return Ok(Some(now));
            }
            last.clone_from(&now.view.facts);
        }
        self.resume(&first);
        Ok(Some(first))
    }

    /// Waits on a screen that shows no menu. Gives nothing if there is more to read, or the screen has closed.
    fn watch_screen(&mut self) -> Result<Option<Arc<Snapshot>>, Stop> {
        let top = |actor: &Self| actor.game().vm.screens().last().map(|screen| screen.object);
        let (screen, story) = (top(self), self.stage.story);
        let owner = screen.and_then(|screen| story.cast.owner_of(&self.game().vm, screen));
        let hears = owner.is_some_and(|owner| story.actions_of(owner).next().is_some());
        let span = self.game().vm.ticks(SETTLING);
        for _ in 0..(LONGEST_SCREEN / SETTLING) as u32 {
            for _ in 0..span.div_ceil(4) {
                self.wait_ticks(4)?;
                if top(self) != screen || !self.player.has_controls() || self.turn.has_left {
                    return Ok(None);
                }
            }
            if hears || !View::of(self.stage, self.game()).is_screen_busy {
                break;
            }
        }
        self.snapshot().map(Some)
    }

    fn note_entries(&mut self) {
        let (story, vm) = (self.stage.story, &mut self.player.session.game.vm);
        let wanted = |what: &Traced| match what {
            Traced::Took(output) => *output == *"won" || *output == *"lost",
            other => *other == Traced::Ran,
        };
        let entries: Vec<_> = vm.take_observed().filter(|entry| wanted(&entry.what)).collect();
        let mut left_at = None;
        for (at, entry) in entries.iter().enumerate() {
            let is_repeat = |other: &wirework_vm::TraceEntry| other.at == entry.at && other.object == entry.object;
            if self.turn.has_left || left_at.is_some_and(|tick| entry.moment.tick > tick) {
                break;
            } else if entry.what == Traced::Ran && entries[at.saturating_sub(4)..at].iter().any(is_repeat) {
                // An objective that looks on every tick gives the same few entries over and over.
                continue;
            }
            let owner = self
                .cast
                .get(&entry.object)
                .map(|target| target.owner)
                .or_else(|| story.cast.owner_of(vm, entry.object));
            let Some(id) = story.site_of(owner, &entry.at) else { continue };
            let site = &story[id];
            match &entry.what {
                Traced::Took(output) if site.is_any(&["battle.next_turn"]) => {
                    self.turn.has_won = Some(*output == *"won")
                }
                Traced::Ran => {
                    self.turn.has_won = self.turn.has_won.filter(|_| !site.is_any(&["battle.begin"]));
                    self.turn.has_finished |= site.is.finishing;
                    let is_foreign = self.footprint.as_ref().is_some_and(|footprint| !footprint.has_site[id.index()]);
                    self.turn.has_strayed |= is_foreign && site.is_prompt() && owner.is_some();
                    self.turn.ran.insert(id);
                    self.reached.insert(id);
                }
                _ => {}
            }
            left_at = left_at.or(site.leaves_game().then_some(entry.moment.tick));
        }
        self.turn.has_left |= left_at.is_some();
    }
}

fn new_player(stage: &Stage<'_>) -> Player {
    let mut player = Player::new(Session::new(&stage.build, stage.settings.seed, false));
    player.session.game.vm.observe(None);
    player
}
