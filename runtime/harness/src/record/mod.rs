//! Turns playing into a test.
//!
//! The input is played again, and `follow` tells it as a person would: whom the player talked to, what was chosen, and
//! what came of it. Those steps take their own time and their own routes, so `mend` plays them, and gives them back the
//! pauses that they turn out to need. If they still end otherwise, the test holds each key for as long as the player did.

mod facts;
mod follow;
mod mend;

use std::collections::BTreeSet;

use wirework_game::{Control, Project, Start};
use wirework_graph::Name;
use wirework_graph::document::Step;
use wirework_vm::Options;

use crate::debug::Launch;
use crate::expect::listed;
use crate::{Failure, Stopper};

/// How a game began, and what its player has done since.
#[derive(Clone, Debug)]
pub struct Tape {
    start: Start,
    seed: u64,
    /// By tick.
    input: Vec<(u64, Control)>,
    held: BTreeSet<Name>,
}

/// A test that has been made from a [`Tape`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recorded {
    /// Its steps, which pass unless the game has faulted.
    pub steps: Vec<Step>,
    /// What its author should know, a sentence each.
    pub notes: Vec<String>,
}

impl Tape {
    /// The tape of a game that is launched so, unless a test plays it.
    pub fn new(launch: &Launch) -> Option<Self> {
        let ticks = launch.replay.iter().flat_map(|replay| replay.ticks()).zip(0..);
        let input = ticks.flat_map(|((input, _), tick)| input.iter().map(move |control| (tick, control.clone())));
        let seed = launch.replay.as_ref().map_or(launch.seed, |replay| replay.seed());
        let tape = Self { start: launch.start.clone(), seed, input: input.collect(), held: BTreeSet::new() };
        (launch.start != Start::Empty).then_some(tape)
    }

    /// Adds input for a tick, which is no earlier than that of the last.
    pub fn add(&mut self, tick: u64, control: Control) {
        if let Control::Key(key, down) = &control {
            _ = if *down { self.held.insert(key.clone()) } else { self.held.remove(key) };
        }
        // The pointer can move many times in a tick.
        self.input.pop_if(|(own, last)| {
            *own == tick && matches!((&*last, &control), (Control::Pointer(..), Control::Pointer(..)))
        });
        self.input.push((tick, control));
    }

    /// Forgets this tick and those after it. The player takes over there, with the keys that are down now.
    pub fn cut(&mut self, tick: u64) {
        self.input.retain(|(own, _)| *own < tick);
        let keys = self.held.iter().map(|key| Control::Key(key.clone(), true));
        self.input.extend([Control::ReleaseAll].into_iter().chain(keys).map(|control| (tick, control)));
    }

    /// A test of its first `ticks` ticks. `hash` is the state's after those, if that is known.
    ///
    /// It plays the game several times over, so it can take seconds.
    pub fn record(
        &self,
        project: &Project,
        (ticks, hash): (u64, Option<u64>),
        stopper: &Stopper,
    ) -> Result<Recorded, Box<Failure>> {
        let compile = |probes| {
            project.compile(Options { probes, ..Options::default() }).map_err(|mut errors| errors.swap_remove(0))
        };
        let story = follow::follow(self, ticks, (&compile(true)?, &project.documents().graphs), stopper)?;
        let mut notes = Vec::new();
        if let Some(fault) = &story.fault {
            notes.push(format!("It ends at the first fault, and fails until that is mended: {}.", fault.cause));
        } else if hash.is_some_and(|hash| Some(hash) != story.hash) {
            notes.push("The game was changed while it was played, and the test follows only the keys.".into());
        }
        let trial = mend::Trial { build: &compile(false)?, seed: self.seed, fault: story.fault.as_ref(), stopper };
        let steps = story.beats.and_then(|beats| trial.mend(beats)).unwrap_or_else(|| {
            notes
                .push("What happened depends on timing, so the steps hold each key for as long as it was held.".into());
            trial.tidy(story.exact)
        });
        let lacking = story.emitted.iter().filter(|path| !steps.contains(&follow::emitted(path)));
        if story.fault.is_none() && lacking.clone().next().is_some() {
            let paths = listed(lacking.map(|path| format!("`{path}`")), "").join(", ");
            notes.push(format!("These ports emitted too, and the steps do not expect that: {paths}."));
        }
        Ok(Recorded { steps: trial.seeded(steps), notes })
    }
}
