//! Plays the steps of a recording, and mends them until they end as the player did.

use wirework_game::Build;
use wirework_graph::document::Step;
use wirework_vm::Fault;

use super::facts::Topic;
use crate::{Case, Stopper, play::Player, session::Session};

/// The pause that is tried before the player's own, in seconds.
const SHORT_PAUSE: f64 = 1.5;

/// One step, with what it may turn out to need before it.
#[derive(Clone)]
pub(super) struct Beat {
    pub step: Step,
    /// How long the player took over it, in seconds.
    pub pause: f64,
    /// The places that the player came to it through.
    pub route: Vec<String>,
    /// The fact that it expects.
    pub topic: Option<Topic>,
    /// Whether the test can do without it.
    pub is_optional: bool,
    pub padding: Padding,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Padding {
    None,
    /// A moment, for a gate to open or a flow to end.
    Short,
    /// The player's own route, which may have kept clear of something.
    Route,
    /// All of the player's time.
    Long,
}

pub(super) struct Trial<'a> {
    pub build: &'a Build,
    pub seed: u64,
    /// The fault that the steps must come to, if any.
    pub fault: Option<&'a Fault>,
    pub stopper: &'a Stopper,
}

impl Beat {
    pub fn new(step: Step) -> Self {
        Self { step, pause: 0.0, route: Vec::new(), topic: None, is_optional: false, padding: Padding::None }
    }

    pub fn optional(step: Step) -> Self {
        Self { is_optional: true, ..Self::new(step) }
    }

    fn steps(&self) -> Vec<Step> {
        let before = match (self.padding, &self.step) {
            (Padding::None, _) => Vec::new(),
            (_, Step::Expect(condition)) => {
                let seconds = (self.pause > crate::play::PATIENCE / 2.0).then(|| (2.0 * self.pause).ceil());
                return vec![Step::Until(condition.clone(), seconds)];
            }
            (Padding::Short, _) => vec![Step::Wait(self.pause.min(SHORT_PAUSE))],
            (Padding::Long, _) => vec![Step::Wait(self.pause)],
            (Padding::Route, _) => self.route.iter().cloned().map(Step::WalkTo).collect(),
        };
        before.into_iter().chain([self.step.clone()]).collect()
    }

    /// Whether this padding would make any difference.
    fn can_take(&self, padding: Padding) -> bool {
        let has_pause = self.pause > 0.0 || matches!(self.step, Step::Expect(_));
        let has_route = padding != Padding::Route || !self.route.is_empty();
        has_pause && has_route && self.padding < padding && Self { padding, ..self.clone() }.steps() != self.steps()
    }
}

impl Trial<'_> {
    /// Steps that pass, with no pause that they can do without.
    pub fn mend(&self, mut beats: Vec<Beat>) -> Option<Vec<Step>> {
        while let Some(failed) = self.failing_beat(&beats) {
            match self.cure(&beats, failed) {
                Some(cured) => beats = cured,
                None if beats[failed].is_optional && !self.stopper.has_stopped() => drop(beats.remove(failed)),
                None => return None,
            }
        }
        for at in 0..beats.len() {
            let padding = std::mem::replace(&mut beats[at].padding, Padding::None);
            if padding != Padding::None && self.failing_beat(&beats).is_some() {
                beats[at].padding = padding;
            }
        }
        Some(joined(beats.iter().flat_map(Beat::steps).collect()))
    }

    /// Exact steps in fewer words, if that changes nothing.
    pub fn tidy(&self, exact: Vec<Step>) -> Vec<Step> {
        let is_click = |step: Option<&Step>| matches!(step, Some(Step::Hold(action)) if action == "click");
        let mut plain = Vec::<Step>::new();
        for (at, step) in exact.iter().enumerate() {
            let is_clicked = || is_click(exact[at + 1..].iter().find(|next| !matches!(next, Step::Ticks(_))));
            match (step, plain.last_mut()) {
                (Step::Point(..), _) if !is_clicked() => {}
                (Step::Ticks(more), Some(Step::Ticks(ticks))) => *ticks += more,
                _ => plain.push(step.clone()),
            }
        }
        joined(if self.failing_step(&plain, self.seed).is_none() { plain } else { exact })
    }

    /// The same steps after a `Seed`, if they need that.
    pub fn seeded(&self, steps: Vec<Step>) -> Vec<Step> {
        let needs_it = self.seed != 0 && self.failing_step(&steps, 0).is_some();
        needs_it.then_some(Step::Seed(self.seed)).into_iter().chain(steps).collect()
    }

    /// The same beats with one padding that gets them past a failure, or else with several.
    fn cure(&self, beats: &[Beat], failed: usize) -> Option<Vec<Beat>> {
        /// How far back the cause of a failure is looked for.
        const REACH: usize = 8;
        let near = || (failed.saturating_sub(REACH)..=failed).rev();
        let padded = |all: Vec<usize>, padding| {
            let mut padded = beats.to_vec();
            let changed = Vec::from_iter(all.into_iter().filter(|at| beats[*at].can_take(padding)));
            changed.iter().for_each(|at| padded[*at].padding = padding);
            (!changed.is_empty()).then_some(padded)
        };
        let paddings = [Padding::Short, Padding::Route, Padding::Long].into_iter();
        let single = paddings.clone().flat_map(|padding| near().filter_map(move |at| padded(vec![at], padding)));
        let mut cures = single.chain(paddings.filter_map(|padding| padded(near().collect(), padding)));
        cures.find(|cured| self.failing_beat(cured).is_none_or(|next| next > failed))
    }

    fn failing_beat(&self, beats: &[Beat]) -> Option<usize> {
        let steps =
            beats.iter().enumerate().flat_map(|(at, beat)| beat.steps().into_iter().map(move |step| (at, step)));
        let (owners, steps): (Vec<_>, Vec<_>) = steps.unzip();
        self.failing_step(&steps, self.seed).map(|step| owners[step])
    }

    fn failing_step(&self, steps: &[Step], seed: u64) -> Option<usize> {
        let mut player = Player::new(Session::new(self.build, seed, false));
        player.session.onlookers.stopper = Some(self.stopper.clone());
        let outcome = player.play(&Case { file: Default::default(), name: Default::default(), steps: steps.into() });
        let ends_alike = match self.fault {
            Some(fault) => player.session.faults.front().is_some_and(|own| own.at == fault.at),
            None => outcome.is_ok(),
        };
        (!ends_alike).then_some(player.index)
    }
}

/// Expectations that follow one another become one, while that is short.
fn joined(steps: Vec<Step>) -> Vec<Step> {
    const LONGEST: usize = 80;
    let mut all = Vec::new();
    for step in steps {
        match (all.last_mut(), step) {
            (Some(Step::Expect(first)), Step::Expect(next)) if first.len() + next.len() < LONGEST => {
                *first = format!("{first} and {next}");
            }
            (_, step) => all.push(step),
        }
    }
    all
}
