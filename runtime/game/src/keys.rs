//! Names keys, and carries their presses from a window's events to the game's ticks.

use std::collections::{BTreeSet, VecDeque};

use wirework_graph::document::{Document, Project};
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_vm::Action;

/// Key changes that wait for a tick. A key changes at most once for each tick, so every press is seen held.
#[derive(Clone, Debug, Default)]
pub struct KeyQueue {
    /// What will be held when all that waits has been delivered.
    held: BTreeSet<Name>,
    waiting: VecDeque<(Name, bool)>,
}

impl KeyQueue {
    /// Notes that a key went down or up. A repeat of its present state is dropped.
    pub fn push(&mut self, key: &str, down: bool) {
        if if down { self.held.insert(key.into()) } else { self.held.remove(key) } {
            self.waiting.push_back((key.into(), down));
        }
    }

    /// Lets go of every key. A window that loses the focus hears of no more releases.
    pub fn release_all(&mut self) {
        self.waiting.extend(std::mem::take(&mut self.held).into_iter().map(|key| (key, false)));
    }

    /// Hands over the changes for the next tick, in the order that they happened.
    pub fn deliver(&mut self, mut change: impl FnMut(&str, bool)) {
        let repeats = |index: &usize| self.waiting.range(..index).any(|(key, _)| *key == self.waiting[*index].0);
        let count = (0..self.waiting.len()).find(repeats).unwrap_or(self.waiting.len());
        self.waiting.drain(..count).for_each(|(key, down)| change(&key, down));
    }
}

/// Each action's keys, in the order of a project's actions.
pub(crate) struct Bindings(Vec<Vec<Name>>);

impl Bindings {
    pub fn of(project: &Project) -> Self {
        Self(project.all_actions().0.into_values().collect())
    }

    /// The actions that a key presses, each with all of its keys.
    pub fn actions<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (Action, &'a [Name])> {
        (0..)
            .map(Action)
            .zip(self.0.iter().map(Vec::as_slice))
            .filter(move |(_, keys)| keys.iter().any(|own| own == key))
    }
}

/// Refuses a name that no keyboard, mouse or gamepad has. The error has no place.
pub fn check_key(key: &str) -> Result<(), Diagnostic> {
    let numbered =
        |stem: &'static str, numbers: std::ops::Range<u8>| numbers.map(move |number| format!("{stem}{number}"));
    let known: Vec<_> = (('A'..='Z').map(|letter| format!("Key{letter}")))
        .chain(
            [("Digit", 0..10), ("Numpad", 0..10), ("F", 1..25)].into_iter().flat_map(|(stem, of)| numbered(stem, of)),
        )
        .chain([NAMED, MOUSE, GAMEPAD].into_iter().flat_map(str::split_whitespace).map(String::from))
        .collect();
    if known.iter().any(|name| name == key) {
        return Ok(());
    }
    let error = Diagnostic::new(Code::UnknownName, Place::default(), format!("there is no key `{key}`"));
    let error = error.with_help("keys have names such as `KeyW`, `ArrowUp`, `Space`, `MouseLeft` and `PadSouth`");
    Err(error.suggesting(key, known.iter().map(String::as_str)))
}

/// An error for each such key of a project's actions.
pub(crate) fn check(project: &Project) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (action, keys) in project.actions.iter() {
        for (index, key) in keys.iter().enumerate() {
            let place = || Place::file(Project::SUFFIX).at("actions").at(action).at(index);
            errors.extend(check_key(key).err().map(|error| Diagnostic { place: place(), ..error }));
        }
    }
    errors
}

const MOUSE: &str = "MouseLeft MouseRight MouseMiddle MouseBack MouseForward WheelUp WheelDown";

const GAMEPAD: &str = "PadSouth PadEast PadWest PadNorth PadUp PadDown PadLeft PadRight PadStart PadSelect \
    PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger PadLeftStick PadRightStick \
    LeftStickUp LeftStickDown LeftStickLeft LeftStickRight RightStickUp RightStickDown RightStickLeft RightStickRight";

const NAMED: &str = "ArrowDown ArrowLeft ArrowRight ArrowUp Space Enter Escape Tab Backspace Delete Insert Home End PageUp \
    PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock Pause Backquote Backslash BracketLeft \
    BracketRight Comma Equal Minus Period Quote Semicolon Slash NumpadAdd NumpadDecimal NumpadDivide NumpadEnter \
    NumpadMultiply NumpadSubtract";

#[cfg(test)]
mod tests {
    use super::*;

    fn tick(queue: &mut KeyQueue) -> String {
        let mut changes = String::new();
        queue.deliver(|key, down| changes += &format!("{}{key}", if down { '+' } else { '-' }));
        changes
    }

    #[test]
    fn taps_within_one_tick_are_each_held_for_a_tick() {
        let mut queue = KeyQueue::default();
        for (key, down) in [("A", true), ("B", true), ("A", false), ("A", true), ("A", false)] {
            queue.push(key, down);
        }
        assert_eq!([(); 5].map(|()| tick(&mut queue)), ["+A+B", "-A", "+A", "-A", ""]);
    }

    #[test]
    fn repeats_are_dropped_and_losing_the_focus_releases_keys() {
        let mut queue = KeyQueue::default();
        for (key, down) in [("B", true), ("B", true), ("C", false), ("A", true)] {
            queue.push(key, down);
        }
        queue.release_all();
        queue.push("A", false);
        assert_eq!([(); 3].map(|()| tick(&mut queue)), ["+B+A", "-A-B", ""]);
    }
}
