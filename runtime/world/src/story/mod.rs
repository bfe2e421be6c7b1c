//! Where the story has got to: teleports, quests, and the skipping of cutscenes.

mod journal;
mod quests;
mod travel;

pub use quests::{CHANGED, Goal, QuestStatus};
use serde::{Deserialize, Serialize};
pub use travel::{ENTERED, LEFT};
use wirework_vm::{Machine, Object, Refusal, Ticket};

use self::{quests::Quests, travel::Travel};
use crate::{Setting, World, part::Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Story {
    travel: Travel,
    quests: Quests,
    /// The cutscene that is being skipped.
    skipped: Option<u64>,
}

#[doc(hidden)]
impl World {
    /// Whether a cutscene is being skipped. Its ticks run unseen and unheard, and its lines are dismissed.
    pub fn is_skipping(&self) -> bool {
        self.story.skipped.is_some()
    }

    /// Begins to skip the cutscene that is playing, and says whether there is one that can be skipped.
    pub(crate) fn skip(&mut self, machine: &Machine) -> bool {
        self.story.skipped = self.skippable(machine);
        self.is_skipping()
    }

    /// Stops skipping when the cutscene has ended, or needs the player. It is the last thing that a tick does.
    pub fn end_tick(&mut self, machine: &Machine) {
        if self.is_skipping() && (self.story.skipped != self.skippable(machine) || self.is_asking(machine)) {
            self.story.skipped = None;
        }
    }

    fn skippable(&self, machine: &Machine) -> Option<u64> {
        machine.skippable_cutscene().filter(|_| !machine.is_paused())
    }
}

impl Part for Story {
    type Image = Self;

    fn despawned(world: &mut World, object: Object) {
        world.story.quests.despawned(object);
    }

    fn cancelled(world: &mut World, ticket: Ticket) {
        world.story.travel.cancel(ticket);
        world.story.quests.cancel(ticket);
    }

    fn step(world: &mut World, machine: &mut Machine) -> Result<(), Refusal> {
        world.step_travel(machine)
    }

    fn image(world: &World) -> Self {
        world.story.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }

    fn finish_restoring(world: &mut World, machine: &Machine, _: &Self, notes: &mut Vec<String>) {
        world.story.travel.follow_renames(machine.schema());
        world.story.quests.follow_renames(machine.schema(), notes);
    }
}
