//! Copies of a whole game, and all that can reach one from outside, for going back and playing it again.

use std::collections::BTreeSet;

use wirework_graph::Name;
use wirework_vm::{Action, Refusal, Snapshot};
use wirework_world::World;

use crate::{Build, Change, Game, GameError, Slots, tick::Phase};

/// A game as it was between two ticks.
#[derive(Clone)]
pub struct Checkpoint {
    vm: Snapshot,
    world: World,
    build: Build,
    slots: Slots,
    keys: BTreeSet<Name>,
}

/// One piece of a tick's input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Control {
    /// A key went down or up.
    Key(Name, bool),
    /// An action was pressed or released.
    Action(Name, bool),
    /// The mouse points at this pixel of the frame.
    Pointer(i32, i32),
    /// Every key and action is let go.
    ReleaseAll,
    /// The disk refuses the tick's request, at this position, to write or empty a slot.
    Refusal(usize),
    /// A test reaches into the game.
    Change(Box<Change>),
}

#[doc(hidden)]
impl Game {
    /// A copy of its state, which is much cheaper than a save.
    pub fn checkpoint(&self) -> Result<Checkpoint, Refusal> {
        let (world, build, slots, keys) =
            (self.world.clone(), self.build.clone(), self.slots.clone(), self.keys.clone());
        Ok(Checkpoint { vm: self.vm.snapshot()?, world, build, slots, keys })
    }

    /// Goes back to a checkpoint, and to the build that it was taken in, even from the middle of a tick.
    pub fn rewind(&mut self, checkpoint: &Checkpoint) {
        let Checkpoint { world, build, slots, keys, .. } = checkpoint;
        self.vm.rewind(&checkpoint.vm);
        if !self.build.is(build) {
            self.forget_build();
        }
        (self.world, self.build, self.slots, self.keys) = (world.clone(), build.clone(), slots.clone(), keys.clone());
        self.phase = Phase::default();
    }

    /// Gives it input for the next tick.
    pub fn control(&mut self, control: &Control) -> Result<(), GameError> {
        match control {
            Control::Key(key, down) => drop(self.set_key(key, *down)?),
            Control::Action(action, down) => self.set_action(action, *down)?,
            Control::Pointer(x, y) => self.world.set_pointer((*x, *y)),
            Control::Refusal(position) => self.slots.doomed.push(*position),
            Control::Change(change) => drop(change.apply(self)?),
            Control::ReleaseAll => {
                self.keys.clear();
                for action in (0..self.build.schema().actions.len()).map(Action) {
                    if self.world.is_held(action) {
                        self.world.set_held(&mut self.vm, action, false)?;
                    }
                }
            }
        }
        Ok(())
    }
}
