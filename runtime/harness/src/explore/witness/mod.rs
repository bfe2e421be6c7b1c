//! Plays each finding anew by the shortest way, and makes a test of that which fails while the bug is there.

mod claims;
mod locks;

use std::sync::Arc;

use wirework_game::Build;
use wirework_graph::document::Step;
use wirework_graph::model::{Constant, ExprKind, Op};

use super::actor::{Actor, Snapshot};
use super::atlas::{StateId, Ways};
use super::attempt::{Aim, Mishap};
use super::report::{Finding, Kind};
use super::search::Search;
use super::story::Ending;
use crate::play::Player;
use crate::session::Session;

pub struct Witness<'a> {
    search: &'a Search<'a>,
    /// The shortest from the origin.
    ways: &'a Ways,
    /// What `wirework test` runs.
    plain: &'a Build,
    actor: Actor<'a>,
}

/// Where steps fail, and how.
#[derive(PartialEq)]
struct Failing {
    step: Step,
    message: String,
}

impl<'a> Witness<'a> {
    pub fn new(search: &'a Search<'a>, ways: &'a Ways, plain: &'a Build) -> Self {
        Self { search, ways, plain, actor: Actor::new(search.stage) }
    }

    pub fn mishap(&mut self, state: StateId, found: &Mishap) -> Finding {
        let action = found.action;
        self.actor.mishaps.clear();
        self.arrive(state).into_iter().for_each(|at| drop(self.actor.attempt(&at, action, Aim::All)));
        let again = std::mem::take(&mut self.actor.mishaps);
        let mishap = again.iter().find(|other| other.key() == found.key()).unwrap_or(found);
        let mut finding = match &mishap.fault {
            Some(fault) => {
                let kind = if fault.cause.starts_with("an assertion failed") { Kind::Assertion } else { Kind::Fault };
                let file = fault.at.file.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default();
                let mut finding =
                    Finding::new(kind, &format!("{file} {}", fault.at.node), format!("{}: {}", fault.at, fault.cause));
                finding.notes.push(format!("on `{}`", fault.object_name));
                finding.notes.extend(fault.trail.last().map(|event| format!("started by {event}")));
                finding
            }
            None => {
                let after = self.search.stage.story.describe_move(action);
                let mut finding =
                    Finding::new(Kind::Hang, &after, format!("the player never gets the controls back after {after}"));
                finding.notes.push(mishap.cause.clone());
                finding
            }
        };
        let steps = mishap.turn.all_steps();
        self.prove(&mut finding, steps.len() - 1, steps);
        finding
    }

    pub fn unreached(&mut self, ending: &Ending) -> Finding {
        let (search, story) = (self.search, self.search.stage.story);
        let what = if ending.is_aside { "the end of a side quest" } else { "an ending" };
        let mut finding = Finding::new(
            Kind::Ending,
            &ending.name,
            format!("{what} is never reached: {}", story.describe(ending.sites[0])),
        );
        let blame = search.blame(&ending.sites);
        // Of those that it hangs on, the one that the search came to last is the furthest that the player gets.
        let guard = blame
            .guards
            .iter()
            .copied()
            .max_by_key(|site| search.reached[site.index()].map(|(state, _)| self.ways.to(state).len()));
        finding.notes.extend(guard.map(|site| format!("the nearest that play came to it is {}", story.describe(site))));
        finding.notes.extend(blame.unmade.first().map(|(_, site)| format!("{} never ran", story.describe(*site))));
        let near = guard.and_then(|site| {
            let (state, action) = search.reached[site.index()]?;
            let at = self.arrive(state)?;
            let tried = self.actor.strive(&at, action, Aim::All);
            let ends = tried.all_ends().filter(|end| end.turn.ran.contains(&site));
            ends.min_by_key(|end| (!end.turn.has_finished, end.turn.has_left)).cloned()
        });
        let Some(near) = near.or_else(|| self.ways.order.get(1).and_then(|first| self.arrive(*first))) else {
            return finding;
        };
        let line = story.downstream([ending.sites[0]]).into_iter().find_map(|site| match &story.node(site)?.op {
            Op::Native(say) if story[site].is_any(&["dialogue.say"]) => match &say.args.first()?.kind {
                ExprKind::Constant(Constant::Text(text)) => text.lines().next().map(str::to_owned),
                _ => None,
            },
            _ => None,
        });
        let checks = [
            ending.quest.map(|quest| Step::Expect(claims::has_succeeded(story, quest))),
            line.map(Step::Said),
            Some(self.goal()),
        ];
        let steps = near.turn.all_steps();
        // Where another ending has been shown instead, the last of these holds.
        for check in checks
            .into_iter()
            .flatten()
            .chain(claims::condition(story, search.stage.project, ending.sites[0]).map(Step::Expect))
        {
            if finding.steps.is_empty() {
                self.prove(&mut finding, steps.len(), [steps.clone(), vec![check]].concat());
            }
        }
        finding
    }

    fn arrive(&mut self, state: StateId) -> Option<Arc<Snapshot>> {
        let (atlas, origin) = (&self.search.atlas, self.search.origin.as_ref()?);
        let shortest = Some(self.ways.to(state)).filter(|legs| !legs.is_empty() || state == StateId::ORIGIN);
        let arrived = shortest.and_then(|legs| self.actor.arrive(atlas, origin, &legs));
        arrived.or_else(|| self.actor.arrive(atlas, origin, &atlas.lineage(state, |_| false).1))
    }

    /// A step that fails unless the story has ended.
    fn goal(&self) -> Step {
        Step::Expect(claims::has_ended(self.search.stage.story))
    }

    /// Gives a finding the steps up to the first that fails, if that is not one of the first `sound`.
    fn prove(&self, finding: &mut Finding, sound: usize, steps: Vec<Step>) {
        let Some((at, failing)) = self.replay(&steps).filter(|(at, _)| *at >= sound) else { return };
        let (steps, mut tidy) = (&steps[..=at], Vec::new());
        for step in steps {
            // `Choose` reads and waits by itself.
            while matches!((tidy.last(), step), (Some(Step::Read | Step::Ticks(_)), Step::Choose(_))) {
                tidy.pop();
            }
            tidy.push(step.clone());
        }
        let is_same = self.replay(&tidy).is_some_and(|(at, again)| at + 1 == tidy.len() && again == failing);
        let seed = Some(self.search.stage.settings.seed).filter(|seed| *seed != 0).map(Step::Seed);
        finding.steps = seed.into_iter().chain(if is_same { tidy } else { steps.to_vec() }).collect();
        finding.failure = failing.message;
    }

    /// Plays steps in a new game, as a test does.
    fn replay(&self, steps: &[Step]) -> Option<(usize, Failing)> {
        let mut player = Player::new(Session::new(self.plain, self.search.stage.settings.seed, false));
        steps.iter().enumerate().find_map(|(at, step)| {
            let failure = player.play_alone(step).err().map(|failure| failure.diagnostic.message);
            let fault = player.session.faults.front().map(|fault| format!("a flow faulted at {}", fault.at));
            Some((at, Failing { step: step.clone(), message: fault.or(failure)? }))
        })
    }
}
