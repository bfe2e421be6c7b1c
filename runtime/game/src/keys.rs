//! The names of keys, and the actions that they press.

use wirework_graph::document::{Document, Project};
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_vm::Action;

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

/// The name of every key, mouse button and gamepad button.
pub fn key_names() -> Vec<String> {
    let numbered =
        |stem: &'static str, numbers: std::ops::Range<u8>| numbers.map(move |number| format!("{stem}{number}"));
    (('A'..='Z').map(|letter| format!("Key{letter}")))
        .chain(
            [("Digit", 0..10), ("Numpad", 0..10), ("F", 1..25)].into_iter().flat_map(|(stem, of)| numbered(stem, of)),
        )
        .chain([NAMED, MOUSE, GAMEPAD].into_iter().flat_map(str::split_whitespace).map(String::from))
        .collect()
}

/// Refuses a name that no keyboard, mouse or gamepad has. The error has no place.
pub(crate) fn check_key(key: &str) -> Result<(), Diagnostic> {
    let known = key_names();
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
            if let Err(mut error) = check_key(key) {
                error.place = place();
                errors.push(error);
            }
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
