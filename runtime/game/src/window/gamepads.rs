//! Turns the buttons and sticks of any number of gamepads into keys.

use std::collections::BTreeSet;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::queue::KeyQueue;

/// All of the system's gamepads, including those that are plugged in later.
pub(super) struct Gamepads {
    system: Gilrs,
    held: Held,
}

impl Gamepads {
    /// Gives the cause if the system has no way to reach any.
    pub fn open() -> Result<Self, String> {
        let system = Gilrs::new().map_err(|error| format!("gamepads cannot be used: {error}"))?;
        Ok(Self { system, held: Held::default() })
    }

    /// Queues what has happened since the last call. A game that does not have the focus hears only of releases.
    pub fn poll(&mut self, keys: &mut KeyQueue, has_focus: bool) {
        while let Some(event) = self.system.next_event() {
            let pad = event.id.into();
            match event.event {
                EventType::ButtonPressed(button, _) if has_focus => self.held.button(keys, pad, button, true),
                EventType::ButtonReleased(button, _) => self.held.button(keys, pad, button, false),
                EventType::AxisChanged(axis, tilt, _) => {
                    self.held.tilt(keys, pad, axis, if has_focus { tilt } else { 0.0 })
                }
                EventType::Disconnected => self.held.unplug(keys, pad),
                _ => {}
            }
        }
    }
}

/// Each key that is down, with its gamepad.
#[derive(Default)]
struct Held(BTreeSet<(&'static str, usize)>);

/// How far a stick goes to press a key, and comes back to release it. The gap keeps a resting thumb from chattering.
const TILTS: (f32, f32) = (0.5, 0.35);

impl Held {
    fn button(&mut self, keys: &mut KeyQueue, pad: usize, button: Button, down: bool) {
        let key = match button {
            Button::South => "PadSouth",
            Button::East => "PadEast",
            Button::West => "PadWest",
            Button::North => "PadNorth",
            Button::DPadUp => "PadUp",
            Button::DPadDown => "PadDown",
            Button::DPadLeft => "PadLeft",
            Button::DPadRight => "PadRight",
            Button::Start => "PadStart",
            Button::Select => "PadSelect",
            Button::LeftTrigger => "PadLeftBumper",
            Button::RightTrigger => "PadRightBumper",
            Button::LeftTrigger2 => "PadLeftTrigger",
            Button::RightTrigger2 => "PadRightTrigger",
            Button::LeftThumb => "PadLeftStick",
            Button::RightThumb => "PadRightStick",
            _ => return,
        };
        self.set(keys, pad, key, down);
    }

    fn tilt(&mut self, keys: &mut KeyQueue, pad: usize, axis: Axis, tilt: f32) {
        let ends = match axis {
            Axis::LeftStickX => ["LeftStickLeft", "LeftStickRight"],
            Axis::LeftStickY => ["LeftStickDown", "LeftStickUp"],
            Axis::RightStickX => ["RightStickLeft", "RightStickRight"],
            Axis::RightStickY => ["RightStickDown", "RightStickUp"],
            _ => return,
        };
        for (key, tilt) in ends.into_iter().zip([-tilt, tilt]) {
            let needed = if self.0.contains(&(key, pad)) { TILTS.1 } else { TILTS.0 };
            self.set(keys, pad, key, tilt >= needed);
        }
    }

    fn unplug(&mut self, keys: &mut KeyQueue, pad: usize) {
        for (key, _) in self.0.clone() {
            self.set(keys, pad, key, false);
        }
    }

    fn set(&mut self, keys: &mut KeyQueue, pad: usize, key: &'static str, down: bool) {
        _ = if down { self.0.insert((key, pad)) } else { self.0.remove(&(key, pad)) };
        keys.push(key, self.0.iter().any(|(held, _)| *held == key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(act: impl FnOnce(&mut Held, &mut KeyQueue)) -> Vec<String> {
        let (mut keys, mut changes) = (KeyQueue::default(), Vec::new());
        act(&mut Held::default(), &mut keys);
        for _ in 0..9 {
            keys.deliver(|key, down| {
                crate::keys::check_key(key).unwrap();
                changes.push(format!("{}{key}", if down { '+' } else { '-' }));
            });
        }
        changes
    }

    #[test]
    fn a_stick_does_not_chatter() {
        let tilts = [0.4, 0.6, 0.45, 0.55, 0.3, 0.45, -1.0];
        let changes = changes(|held, keys| tilts.into_iter().for_each(|to| held.tilt(keys, 0, Axis::LeftStickY, to)));
        assert_eq!(changes, ["+LeftStickUp", "-LeftStickUp", "+LeftStickDown"]);
    }

    #[test]
    fn a_button_is_held_until_every_pad_lets_go_or_is_unplugged() {
        let changes = changes(|held, keys| {
            (0..2).for_each(|pad| held.button(keys, pad, Button::South, true));
            held.button(keys, 0, Button::South, false);
            held.button(keys, 0, Button::Start, true);
            held.unplug(keys, 1);
        });
        assert_eq!(changes, ["+PadSouth", "+PadStart", "-PadSouth"]);
    }
}
