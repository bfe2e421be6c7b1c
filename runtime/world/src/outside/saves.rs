//! Graphs' requests to save, load, restart and quit, and what they can see of save slots.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use wirework_vm::{Action, Failure, Machine, Next, Refusal, Text, Ticket, names};

use crate::World;

/// What a flow has asked to be done with a slot at the end of the tick. It waits for the answer with the ticket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Write the game to it, with this label.
    Save(Ticket, Text, Text),
    /// Replace the game with what it holds.
    Load(Ticket, Text),
    /// Empty it.
    Delete(Ticket, Text),
}

/// How a game is to end once this tick has. If both are asked for, it quits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// It begins again, with this seed.
    Restart(u64),
    /// It stops.
    Quit,
}

/// What a slot says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// A summary for the player.
    pub label: Text,
    /// It is higher in a slot that was written later.
    pub number: u64,
}

names! {
    /// How a flow that asked for a save goes on.
    pub enum Saved {
        /// In the game that was saved.
        Saved = "saved",
        /// In a game that was loaded from that save.
        Loaded = "loaded",
        /// With the slot as it was.
        Failed = "failed",
    }

    /// How a flow that asked for a load goes on, if it does.
    pub enum NotLoaded {
        /// The slot is empty or damaged.
        Failed = "failed",
    }

    /// How a flow that asked for a slot to be emptied goes on.
    pub enum Deleted {
        /// The slot is empty.
        Deleted = "deleted",
        /// It could not be emptied.
        Failed = "failed",
    }
}

/// Refuses text that cannot name a slot.
pub fn slot_name(slot: Text) -> Result<Text, Failure> {
    const LONGEST: usize = 64;
    match slot.len() {
        1..=LONGEST => Ok(slot),
        length => Err(format!("a slot's name has 1 to {LONGEST} bytes, and this has {length}").into()),
    }
}

/// What graphs use.
#[doc(hidden)]
impl World {
    /// Notes a request for the end of the tick.
    pub fn request(&mut self, request: Request) -> Result<(), Failure> {
        // Each may write the whole game to a disk.
        const MOST: usize = 16;
        let requests = &mut self.outside.kept.requests;
        if requests.len() >= MOST {
            return Err(format!("one tick can save, load and delete at most {MOST} times").into());
        }
        requests.push(request);
        Ok(())
    }

    /// Has the game end with this tick.
    pub fn end(&mut self, ending: Ending) {
        self.outside.ending = self.outside.ending.max(Some(ending));
    }

    /// The slots that hold a save, newest first.
    pub fn slots(&self) -> &[(Text, Stamp)] {
        &self.outside.slots
    }
}

/// What the program around the world uses, between ticks.
#[doc(hidden)]
impl World {
    /// Says which slots hold a save.
    pub fn show_slots(&mut self, slots: impl Iterator<Item = (Text, Stamp)>) {
        self.outside.slots = slots.collect();
        self.outside.slots.sort_by_key(|(_, stamp)| Reverse(stamp.number));
    }

    /// The requests that have had no answer, in the order that they were made.
    pub fn requests(&self) -> &[Request] {
        &self.outside.kept.requests
    }

    /// How a graph has asked the game to end.
    pub fn ending(&self) -> Option<Ending> {
        self.outside.ending
    }

    /// What its image says of itself, if that is a slot's.
    pub fn stamp(&self) -> Option<&Stamp> {
        self.outside.kept.stamp.as_ref()
    }

    /// Makes its image a slot's, until the requests are answered.
    pub fn set_stamp(&mut self, stamp: Stamp) {
        self.outside.kept.stamp = Some(stamp);
    }

    /// Lets the flows that made requests go on in the next tick. `succeeded` has an entry for each.
    pub fn answer_requests(&mut self, machine: &mut Machine, succeeded: &[bool]) -> Result<(), Refusal> {
        self.answer_as(machine, Saved::Saved, succeeded.iter().copied())
    }

    /// The same in a game that has just been loaded from the slot that they asked for.
    pub fn answer_after_loading(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        self.answer_as(machine, Saved::Loaded, std::iter::repeat(true))
    }

    /// Takes over what belongs to the player and not to a game, from the world that a load or restart has replaced.
    ///
    /// An action that is held now but was not then counts from its next press. Otherwise the press that chose to load
    /// would act again in the loaded game.
    pub fn succeed(&mut self, machine: &mut Machine, before: &Self) -> Result<(), Refusal> {
        for (volume, chosen) in self.outside.kept.volumes.iter_mut().zip(before.outside.kept.volumes) {
            *volume = chosen.or(*volume);
        }
        self.outside.effects.clone_from(&before.outside.effects);
        self.set_pointer(before.pointer());
        let mut let_go = (0..self.setting.actions.len()).map(Action).filter(|action| !before.is_held(*action));
        let_go.try_for_each(|action| self.set_held(machine, action, false))
    }

    fn answer_as(
        &mut self,
        machine: &mut Machine,
        saved: Saved,
        succeeded: impl Iterator<Item = bool>,
    ) -> Result<(), Refusal> {
        self.outside.kept.stamp = None;
        self.outside.kept.requests.drain(..).zip(succeeded).try_for_each(|answer| match answer {
            (Request::Save(ticket, ..), true) => machine.resume(ticket, Next(Some(saved), ())),
            (Request::Save(ticket, ..), false) => machine.resume(ticket, Next(Some(Saved::Failed), ())),
            (Request::Load(ticket, _), _) => machine.resume(ticket, Next(Some(NotLoaded::Failed), ())),
            (Request::Delete(ticket, _), true) => machine.resume(ticket, Next(Some(Deleted::Deleted), ())),
            (Request::Delete(ticket, _), false) => machine.resume(ticket, Next(Some(Deleted::Failed), ())),
        })
    }
}
