//! The project's input actions. Which keys press them is no part of the simulation.

use wirework_vm::{Action, Machine, Refusal};

use crate::World;

/// The event node type that hears an action being pressed.
pub const PRESSED: &str = "input.pressed";
/// The event node type that hears an action being released.
pub const RELEASED: &str = "input.released";

impl World {
    /// Whether an action is held down.
    pub fn is_held(&self, Action(action): Action) -> bool {
        self.held.get(action) == Some(&true)
    }

    /// Presses or releases an action, between ticks. Graphs hear of a change in the next tick.
    pub fn set_held(&mut self, machine: &mut Machine, Action(action): Action, down: bool) -> Result<(), Refusal> {
        let Some(held) = self.held.get_mut(action).filter(|held| **held != down) else { return Ok(()) };
        *held = down;
        self.setting.action_ports[action][usize::from(down)].map_or(Ok(()), |port| machine.raise(None, port, []))
    }
}
