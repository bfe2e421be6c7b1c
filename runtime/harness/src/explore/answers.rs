//! Tries every way through the choices, menus and battles that a move has opened.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wirework_graph::document::Step;
use wirework_vm::Object;
use wirework_world::rules::Side;

use super::actor::{Actor, Snapshot, Stop};
use super::attempt::{Aim, Doubt, Tried};
use super::stage::{digest, digest_all};
use super::story::TICKING;
use super::view::View;

/// How many menus one move may lead to before the story has changed.
const MOST_MENUS: usize = 300;
/// How much a foe's health counts against the allies', in each try at a battle, and how many turns each may look at.
const TACTICS: [f64; 3] = [2.0, 0.8, 8.0];
const MOST_TURNS: usize = 100;

pub struct Answers<'a, 'b> {
    actor: &'b mut Actor<'a>,
    before: &'b View,
    aim: Aim<'b>,
    tried: &'b mut Tried,
    /// Where the move has ended.
    ends: Vec<Arc<Snapshot>>,
    queue: VecDeque<Arc<Snapshot>>,
    /// The best snapshot at each menu, by [`key`](Self::key), and the menus that lead to each.
    menus: FxHashMap<u64, (Arc<Snapshot>, Vec<u64>)>,
    /// The menus that have an option which leads out of them all.
    ways_out: Vec<u64>,
    battles: FxHashSet<u64>,
}

impl<'a, 'b> Answers<'a, 'b> {
    /// Goes on from where the actor is. Gives each state in which the player is free again, or the story has changed.
    pub fn find(
        actor: &'b mut Actor<'a>,
        before: &'b View,
        aim: Aim<'b>,
        tried: &'b mut Tried,
        first: Arc<Snapshot>,
    ) -> Vec<Arc<Snapshot>> {
        let (ends, queue, menus, ways_out, battles) = Default::default();
        let mut answers = Self { actor, before, aim, tried, ends, queue, menus, ways_out, battles };
        answers.consider(first, None);
        let mut count = 0;
        while let Some(menu) = answers.queue.pop_front().filter(|_| !answers.is_done()) {
            count += 1;
            if count > MOST_MENUS {
                answers.tried.doubt(Doubt::Menus);
                answers.ends.extend(answers.queue.drain(..).chain([menu]));
                return answers.ends;
            }
            answers.actor.resume(&menu);
            let key = answers.key(&menu);
            for option in answers.options(&menu) {
                match answers.choose(&menu, option) {
                    Some(next) => answers.consider(next, Some(key)),
                    None => answers.ways_out.push(key),
                }
            }
        }
        if !answers.is_done() {
            answers.add_trap();
        }
        answers.ends
    }

    fn is_done(&self) -> bool {
        let is_wanted = |end: &Arc<Snapshot>| match self.aim {
            Aim::State(facts) if end.view.facts == *facts => true,
            // What has stopped the player by accident is only to be got rid of.
            _ => end.turn.has_strayed && !end.turn.has_left && end.view.facts == self.before.facts,
        };
        self.ends.iter().any(is_wanted) || self.actor.stage.is_late()
    }

    /// The actor is at this snapshot.
    fn consider(&mut self, next: Arc<Snapshot>, from: Option<u64>) {
        if !next.turn.has_left && self.is_fighting(&next) {
            self.ways_out.extend(from);
            if self.battles.insert(self.key(&next)) {
                self.fight(&next);
            }
        } else if next.turn.has_left || next.view.is_free() || self.has_changed(&next) {
            self.ways_out.extend(from);
            self.ends.push(next);
        } else {
            let (key, is_new) = (self.key(&next), !self.menus.contains_key(&self.key(&next)));
            let (best, before) = self.menus.entry(key).or_insert_with(|| (next.clone(), Vec::new()));
            before.extend(from);
            if is_new || (matches!(self.aim, Aim::Wealth) && next.view.wealth > best.view.wealth) {
                *best = next.clone();
                self.queue.push_back(next);
            }
        }
    }

    /// A menu that the player can never get out of is a state of its own.
    fn add_trap(&mut self) {
        while let Some(key) = self.ways_out.pop() {
            self.ways_out.extend(self.menus.remove(&key).into_iter().flat_map(|(_, before)| before));
        }
        let traps = self.menus.iter().map(|(key, (menu, _))| ((menu.turn.steps.len(), *key), menu));
        self.ends.extend(traps.min_by_key(|(order, _)| *order).map(|(_, menu)| menu.clone()));
    }

    fn has_changed(&self, now: &Snapshot) -> bool {
        let mut facts = now.view.facts.iter().zip(&self.before.facts).zip(&self.actor.stage.lasting);
        facts.any(|((now, before), lasts)| *lasts && now != before)
    }

    fn is_fighting(&self, now: &Snapshot) -> bool {
        let (game, cast) = (self.actor.game(), &self.actor.stage.story.cast);
        let mut screens = game.vm.screens().iter().filter_map(|screen| now.view.cast.get(&screen.object));
        let has_battle = game.world.battle(Object::NONE).is_some() || screens.any(|screen| cast[screen.owner].fights);
        has_battle && !now.view.is_free() && now.turn.has_won.is_none()
    }

    /// Tells one menu from another. The actor is at this snapshot.
    fn key(&self, menu: &Snapshot) -> u64 {
        let entries = self.actor.player.shown_menu().into_iter().flat_map(|menu| &menu.entries);
        digest_all(
            entries.map(|entry| digest((&*entry.source, entry.is_enabled))).chain(menu.view.facts.iter().copied()),
        )
    }

    /// The steps of each thing that the player can do. The actor is at this snapshot.
    fn options(&self, at: &Snapshot) -> Vec<Vec<Step>> {
        let (story, vm, press) =
            (self.actor.stage.story, &self.actor.game().vm, |action: &str| Step::Press(action.into()));
        let mut options = Vec::new();
        if let Some(menu) = self.actor.player.shown_menu() {
            for (index, entry) in menu.entries.iter().enumerate().filter(|(_, entry)| entry.is_enabled) {
                // `Choose` takes the first of entries that read alike.
                let is_first = !menu.entries[..index]
                    .iter()
                    .any(|other| other.text == entry.source || other.source == entry.source);
                let columns = menu.columns.max(1);
                let (rows, across) = ((menu.index / columns, index / columns), (menu.index % columns, index % columns));
                let way = |(from, to): (usize, usize), less, more| {
                    vec![press(if to < from { less } else { more }); from.abs_diff(to)]
                };
                let by_keys =
                    || [way(rows, "up", "down"), way(across, "left", "right"), vec![press("confirm")]].concat();
                options.push(if is_first { vec![Step::Choose(entry.source.to_string())] } else { by_keys() });
            }
            options.extend(menu.can_cancel().then(|| vec![press("cancel")]));
        } else if let Some(screen) = vm.screens().last().and_then(|screen| at.view.cast.get(&screen.object)) {
            options.extend(story.actions_of(screen.owner).map(|action| vec![press(story.schema.actions.name(action))]));
        }
        if at.view.facts[TICKING] != 0 || at.view.is_screen_busy {
            let ticks = at.view.timer.unwrap_or(vm.ticks(30.0)).clamp(1, vm.ticks(3600.0));
            options.push(vec![Step::Ticks(ticks as u32)]);
        }
        options
    }

    /// Gives nothing if that went wrong.
    fn choose(&mut self, menu: &Snapshot, option: Vec<Step>) -> Option<Arc<Snapshot>> {
        self.actor.resume(menu);
        let chosen: Result<(), Stop> = option.into_iter().try_for_each(|step| self.actor.step(step));
        chosen
            .and_then(|()| self.actor.settle(self.before))
            .map_err(|stop| self.tried.doubt(self.actor.give_up(stop)))
            .ok()
    }

    /// Looks for a way to win, and for one to lose if the story goes on from that.
    fn fight(&mut self, first: &Arc<Snapshot>) {
        let has_won = TACTICS.iter().any(|weight| self.campaign(first, *weight, true));
        if !has_won && !self.is_done() && !first.turn.has_strayed {
            self.tried.doubt(Doubt::Battle);
        }
        let is_heeded = self.actor.stage.story.heeds_defeat() && !matches!(self.aim, Aim::Wealth);
        if (is_heeded || self.actor.seeks_defeat) && !first.turn.has_strayed && self.campaign(first, TACTICS[0], false)
        {
            self.actor.seeks_defeat = false;
        }
    }

    /// Plays the most promising turn first, and goes back when that leads nowhere.
    fn campaign(&mut self, first: &Arc<Snapshot>, weight: f64, to_win: bool) -> bool {
        let (mut stack, mut seen) = (vec![first.clone()], FxHashSet::default());
        for _ in 0..MOST_TURNS {
            let Some(menu) = stack.pop().filter(|_| !self.is_done()) else { break };
            self.actor.resume(&menu);
            let (mut turns, mut is_over) = (Vec::new(), false);
            for option in self.options(&menu) {
                let Some(next) = self.choose(&menu, option) else { continue };
                if next.turn.has_left || !self.is_fighting(&next) {
                    // A battle of the author's own making is won if something comes of it.
                    is_over |= next
                        .turn
                        .has_won
                        .map_or(!next.turn.has_left && self.is_own_victory(&next), |has_won| has_won == to_win);
                    self.consider(next, None);
                    continue;
                }
                let [allies, foes] = [Side::Allies, Side::Foes].map(|side| self.health(side));
                let privates = next.view.privates.values().copied().fold(next.view.globals, u64::wrapping_add);
                let progress =
                    if self.actor.game().world.battle(Object::NONE).is_some() { 0 } else { next.turn.steps.len() };
                if seen.insert(digest((self.key(&next), allies, foes, next.view.supplies, privates, progress))) {
                    let promise = allies as f64 - weight * foes as f64;
                    turns.push((if to_win { promise } else { -promise }, next));
                }
            }
            if is_over {
                return true;
            }
            turns.reverse();
            turns.sort_by(|(one, _), (other, _)| one.total_cmp(other));
            stack.extend(turns.into_iter().map(|(_, next)| next));
        }
        false
    }

    fn is_own_victory(&self, next: &Snapshot) -> bool {
        let story = self.actor.stage.story;
        !next.turn.ran.iter().any(|site| story[*site].is_any(&["battle.next_turn"]))
            && (self.has_changed(next) || next.view.wealth > self.before.wealth)
    }

    fn health(&self, side: Side) -> i64 {
        let (vm, world) = (&self.actor.game().vm, &self.actor.game().world);
        let health = world
            .battle(Object::NONE)
            .into_iter()
            .flat_map(|battle| battle.side(side).map(|fighter| world.stat(vm, fighter, battle.health()).unwrap_or(0)));
        health.fold(0, i64::saturating_add)
    }
}
