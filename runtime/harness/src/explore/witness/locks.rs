//! The test of a soft-lock plays the move that causes it, and then tries what would have ended the story without that.

use std::sync::Arc;

use wirework_graph::document::Step;

use super::{Witness, claims};
use crate::explore::actor::Snapshot;
use crate::explore::atlas::{Leg, StateId};
use crate::explore::attempt::Aim;
use crate::explore::report::{Finding, Kind};
use crate::explore::story::{LEVEL, Move, MoveId, REGION, Slot};
use crate::explore::verdict::Lock;

impl Witness<'_> {
    /// Gives nothing unless a real game can be played into it.
    pub fn lock(&mut self, lock: &Lock) -> Option<Finding> {
        let kind = if lock.is_certain { Kind::SoftLock } else { Kind::Suspect };
        if lock.from == StateId::ORIGIN {
            return self.dead_end(kind);
        }
        let (atlas, story) = (&self.search.atlas, self.search.stage.story);
        let before = self.arrive(lock.from)?;
        let mut after = self.actor.follow(&before, lock.leg.action, &atlas.facts(lock.leg.to))?;
        let opener = self.search.stage.opener(|slot| before.view.facts[slot], lock.leg.action);
        let cause = story.describe_move(if lock.leg.action == MoveId::ANSWER && opener != MoveId::START {
            opener
        } else {
            lock.leg.action
        });
        let choice = last_choice(&after).map(|choice| format!(" and choosing {choice:?}")).unwrap_or_default();
        let verb = if lock.is_certain { "can no longer end" } else { "was not seen to end" };
        let mut finding = Finding::new(kind, &cause, format!("{} {verb} after {cause}{choice}", story.describe_goal()));
        let changes = self.changes(&before, &after, |_| true);
        finding
            .notes
            .extend((!changes.is_empty()).then(|| format!("that move makes it so that {}", changes.join(", "))));
        match atlas.way(lock.leg.to, |state| atlas.is_free(state)) {
            Some(legs) => after = self.actor.travel(atlas, &after, &legs).pop().map_or(after, |(_, free)| free),
            None => finding.notes.push("the player cannot get out of the choice or screen that is open".into()),
        }
        finding.notes.extend(self.objectives(&after));
        let sound = after.turn.all_steps().len();
        let onward = atlas.way(lock.from, |state| atlas.finishes(state)).filter(|_| after.view.is_free());
        if atlas.way(lock.from, |state| atlas.finishes(state)).is_none() {
            finding.notes.push("no ending was found without that move either, so the cause may lie before it".into());
        }
        let tried = onward.and_then(|legs| self.try_onward(before, after.clone(), lock.from, &legs));
        for steps in tried.into_iter().chain([[after.turn.all_steps(), vec![self.goal()]].concat()]) {
            if finding.steps.is_empty() {
                self.prove(&mut finding, sound, steps);
            }
        }
        Some(finding).filter(|finding| !finding.steps.is_empty())
    }

    /// Plays the same moves in a game that can end and in one that cannot, as far as the first that does less there.
    fn try_onward(
        &mut self,
        mut good: Arc<Snapshot>,
        mut bad: Arc<Snapshot>,
        from: StateId,
        legs: &[Leg],
    ) -> Option<Vec<Step>> {
        let (atlas, stage) = (&self.search.atlas, self.search.stage);
        for leg in legs {
            let next = self.actor.follow(&good, leg.action, &atlas.facts(leg.to))?;
            let (was, now) = (&good.view.facts, &next.view.facts);
            // Counts differ for many reasons, so only the getting of an item is compared.
            let lacks = |end: &Snapshot, at: usize| match stage.story.slots[at] {
                Slot::Item(_) => was[at] == 0 && now[at] != 0 && end.view.facts[at] == 0,
                Slot::Stat(_) | Slot::Visited(_) => false,
                _ => stage.lasting[at] && at != REGION && was[at] != now[at] && end.view.facts[at] != now[at],
            };
            let is_match = |end: &Snapshot| !end.turn.has_left && !(0..now.len()).any(|at| lacks(end, at));
            let is_moot = is_match(&bad) && (was[REGION] == now[REGION] || now[REGION] == bad.view.facts[REGION]);
            if !(is_moot || (leg.action == MoveId::ANSWER && bad.view.is_free())) {
                let tried = self.actor.strive(&bad, leg.action, Aim::All);
                let likeness = |end: &&Arc<Snapshot>| {
                    (!is_match(end), end.view.is_free() != next.view.is_free(), last_choice(end) != last_choice(&next))
                };
                let Some(end) = tried.all_ends().filter(|end| !end.turn.has_left).min_by_key(likeness) else {
                    return Some([bad.turn.all_steps(), self.blindly(&bad, leg.action), vec![self.goal()]].concat());
                };
                let claims = self.changes(&good, &next, |at| lacks(end, at));
                if !claims.is_empty() {
                    let claims = claims.into_iter().map(Step::Expect);
                    return Some(end.turn.all_steps().into_iter().chain(claims).chain([self.goal()]).collect());
                }
                bad = end.clone();
            }
            good = next;
        }
        let finale = atlas[legs.last().map_or(from, |leg| leg.to)].finale?;
        let tried = self.actor.strive(&good, finale, Aim::All);
        let choices = tried
            .all_ends()
            .find(|end| end.turn.has_finished)?
            .turn
            .steps
            .iter()
            .filter(|step| matches!(step, Step::Choose(_)));
        let steps =
            [bad.turn.all_steps(), self.blindly(&bad, finale), choices.take(1).cloned().collect(), vec![self.goal()]];
        Some(steps.concat())
    }

    /// The story can never end, so this plays as far as the main quest gets, and tries what should take it further.
    fn dead_end(&mut self, kind: Kind) -> Option<Finding> {
        let (search, atlas, story) = (self.search, &self.search.atlas, self.search.stage.story);
        let quest = story.main_quest.and_then(|quest| story.position(Slot::Quest(quest)));
        let progress = |state: StateId| quest.map_or(0, |quest| atlas.codes(state)[quest]);
        let mut seen = rustc_hash::FxHashSet::default();
        let firsts: Vec<_> = self
            .ways
            .order
            .iter()
            .skip(1)
            .filter(|state| seen.insert((progress(**state), atlas.is_free(**state))))
            .collect();
        let furthest = **firsts.last()?;
        let mut at = self.arrive(furthest)?;
        let verb = if kind == Kind::SoftLock { "can never end" } else { "was never seen to end" };
        let mut finding = Finding::new(kind, "from the start", format!("{} {verb}", story.describe_goal()));
        finding.notes.extend(self.objectives(&at));
        self.actor.resume(&at);
        let vm = &self.actor.game().vm;
        let (carrier, owner) = (
            story.main_quest.and_then(|quest| vm.carrier(quest)),
            story.main_quest.map(|quest| story.cast.bare(quest)),
        );
        let waiters = vm.waiters().filter(|waiter| Some(waiter.object) == carrier);
        let mut stuck: Vec<_> = waiters.filter_map(|waiter| story.site_of(owner, &waiter.at)).collect();
        stuck.sort_unstable();
        if stuck.is_empty() {
            stuck.extend(story.site_ids().filter(|site| story[*site].is.finishing));
        }
        let stage = story.main_quest.zip(carrier.and_then(|quest| vm.quest_stage(quest)));
        let check = stage.map_or_else(
            || self.goal(),
            |(quest, stage)| Step::Expect(format!("not {}", claims::in_stage(story, quest, stage.name))),
        );
        let mut further = Vec::new();
        if let Some(&(action, site)) = search.blame(&stuck).unmade.first() {
            finding.notes.push(format!("{} never ran", story.describe(site)));
            let level = story.moves[action.index()].target().and_then(|target| story.cast[target.owner].level);
            let is_there = |state: StateId| {
                progress(state) == progress(furthest)
                    && atlas.is_free(state)
                    && Some(atlas.fact(state, LEVEL)) == level.map(|level| level.index() as u64 + 1)
            };
            if let Some(there) =
                self.ways.order.iter().find(|state| is_there(**state)).and_then(|state| self.arrive(*state))
            {
                further = self.blindly(&there, action);
                at = there;
            }
        }
        let steps = at.turn.all_steps();
        self.prove(&mut finding, steps.len(), [steps, further, vec![check, self.goal()]].concat());
        Some(finding).filter(|finding| !finding.steps.is_empty())
    }

    /// The plain steps of a move, whether or not it can be made.
    fn blindly(&mut self, at: &Snapshot, action: MoveId) -> Vec<Step> {
        self.actor.resume(at);
        let story = self.search.stage.story;
        let action = story.moves[action.index()];
        let step = match (action, action.target().and_then(|target| self.actor.name(target))) {
            (Move::Talk(_), Some(name)) => Step::Talk(name),
            (Move::Press(action), _) => Step::Press(story.schema.actions.name(action).clone()),
            (_, Some(name)) => Step::WalkTo(name),
            _ => return Vec::new(),
        };
        vec![step, Step::Read]
    }

    /// The conditions that hold after a move and not before it, about the slots at some positions.
    fn changes(&mut self, before: &Snapshot, after: &Snapshot, is_wanted: impl Fn(usize) -> bool) -> Vec<String> {
        let story = self.search.stage.story;
        let slots =
            (0..story.slots.len()).filter(|at| before.view.facts[*at] != after.view.facts[*at] && is_wanted(*at));
        let slots: Vec<_> = slots.map(|at| story.slots[at]).collect();
        let [was, now] = [before, after].map(|snapshot| {
            self.actor.resume(snapshot);
            slots.iter().flat_map(|slot| claims::about(story, self.actor.game(), *slot)).collect::<Vec<_>>()
        });
        // What has only come into being with its level has not changed.
        let is_new =
            |(subject, claim): &(String, String)| was.iter().any(|(own, other)| own == subject && other != claim);
        now.into_iter().filter(is_new).map(|(_, claim)| claim).collect()
    }

    fn objectives(&mut self, at: &Snapshot) -> Option<String> {
        self.actor.resume(at);
        let open = self.actor.game().world.open_objectives(self.search.stage.story.main_quest?);
        let open: Vec<_> = open.map(|(goal, _)| format!("{:?}", &*goal.text)).collect();
        (!open.is_empty()).then(|| format!("it is left waiting for {}", open.join(" and ")))
    }
}

fn last_choice(end: &Snapshot) -> Option<&str> {
    end.turn
        .steps
        .iter()
        .rev()
        .find_map(|step| if let Step::Choose(choice) = step { Some(choice.as_str()) } else { None })
}
