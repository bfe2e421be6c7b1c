//! The project's input actions, and who hears them. Which keys press them is no part of the simulation.

use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name,
    model::{PortId, Schema},
};
use wirework_vm::{Action, Machine, Object, Refusal};

use crate::{Setting, World, part::Part};

/// The event node type that hears an action being pressed.
pub const PRESSED: &str = "input.pressed";
/// The event node type that hears an action being released.
pub const RELEASED: &str = "input.released";

/// An action that every project has, and that the engine itself hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the action of its name")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Cancel,
    Skip,
    Click,
}

const BUTTONS: [(Button, &str); 8] = [
    (Button::Up, "up"),
    (Button::Down, "down"),
    (Button::Left, "left"),
    (Button::Right, "right"),
    (Button::Confirm, "confirm"),
    (Button::Cancel, "cancel"),
    (Button::Skip, "skip"),
    (Button::Click, "click"),
];

/// What one of a project's actions means.
#[derive(Debug)]
pub(crate) struct Meaning {
    /// The ports that tell of its release and its press.
    ports: [Option<PortId>; 2],
    button: Option<Button>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    /// By action.
    held: Vec<bool>,
    pointer: (i32, i32),
    /// Whether a dialogue or menu has taken a press for the coming tick. One key can press several actions, and the
    /// others must not reach what the first has uncovered.
    is_taken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputImage {
    held: Vec<Name>,
    pointer: (i32, i32),
    is_taken: bool,
}

impl Meaning {
    pub fn all(schema: &Schema) -> Vec<Self> {
        let meaning = |action| Self {
            ports: [RELEASED, PRESSED].map(|event| schema.host_port(&format!("{event}:{action}"))),
            button: BUTTONS.iter().find(|(_, name)| *name == action).map(|(button, _)| *button),
        };
        schema.actions.names().map(meaning).collect()
    }
}

#[doc(hidden)]
impl World {
    /// Whether an action is held down, whoever may hear of it.
    pub fn is_held(&self, Action(action): Action) -> bool {
        self.input.held.get(action) == Some(&true)
    }

    /// The same for a standard action.
    pub fn is_down(&self, button: Button) -> bool {
        self.setting.actions.iter().zip(&self.input.held).any(|(meaning, held)| *held && meaning.button == Some(button))
    }

    /// Whether input reaches an object's graphs. It goes to the top screen, or else to the level and the game unless
    /// they are locked. A dialogue or menu that waits for the player takes all of it.
    pub fn hears_input(&self, machine: &Machine, object: Object) -> bool {
        let is_on_top = match machine.screens().last() {
            Some(top) => top.object == object,
            None => !machine.is_input_locked() && (object.is_none() || machine.is_running(object)),
        };
        is_on_top && !self.is_travelling() && !self.is_asking(machine)
    }

    /// Where the mouse points, in pixels from the frame's top left corner.
    pub fn pointer(&self) -> (i32, i32) {
        self.input.pointer
    }

    /// Moves the pointer, between ticks.
    pub fn set_pointer(&mut self, pointer: (i32, i32)) {
        self.input.pointer = pointer;
    }

    /// Presses or releases an action, between ticks. Graphs hear of a change in the next tick.
    pub fn set_held(&mut self, machine: &mut Machine, Action(action): Action, down: bool) -> Result<(), Refusal> {
        let Some(meaning) = self.setting.actions.get(action).filter(|_| self.is_held(Action(action)) != down) else {
            return Ok(());
        };
        let (port, button) = (meaning.ports[usize::from(down)], meaning.button.filter(|_| down));
        self.input.held.resize(self.setting.actions.len(), false);
        self.input.held[action] = down;
        if !down {
            // Whoever heard the press must hear its end, whatever has opened since.
            return port.map_or(Ok(()), |port| machine.raise_port(None, port, []));
        } else if button == Some(Button::Skip) && self.skip(machine) {
            return Ok(());
        } else if self.is_asking(machine) {
            self.input.is_taken = true;
            return button.map_or(Ok(()), |button| self.answer(machine, button));
        } else if self.input.is_taken {
            return Ok(());
        }
        if let Some(port) = port {
            let mut hearers = machine.listeners(port);
            hearers.retain(|object| self.hears_input(machine, *object));
            hearers.into_iter().try_for_each(|object| machine.raise_port(Some(object), port, []))?;
        }
        let interacts = button == Some(Button::Confirm) && self.hears_input(machine, Object::NONE);
        if interacts { self.interact(machine) } else { Ok(()) }
    }
}

impl Part for Input {
    type Image = InputImage;

    fn step(world: &mut World, _: &mut Machine) -> Result<(), Refusal> {
        world.input.is_taken = false;
        Ok(())
    }

    fn image(world: &World) -> InputImage {
        let held = world.setting.schema.actions.iter().filter(|(action, ..)| world.is_held(Action(*action)));
        InputImage {
            held: held.map(|(_, name, ())| name.clone()).collect(),
            pointer: world.input.pointer,
            is_taken: world.input.is_taken,
        }
    }

    fn before_restoring(setting: &Setting, image: &InputImage) -> Self {
        let held = setting.schema.actions.iter().map(|(_, name, ())| image.held.contains(name)).collect();
        Self { held, pointer: image.pointer, is_taken: image.is_taken }
    }
}
