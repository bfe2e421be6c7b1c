//! The kinds of step, and the list that one is picked from.

use egui::{Button, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::document::{Input, Step};

use crate::widgets;

pub(super) struct Kind {
    pub name: &'static str,
    pub help: &'static str,
    /// A step of this kind, about some text.
    new: fn(String) -> Step,
}

macro_rules! kinds {
    ($($name:ident $(($($field:expr),*))? about $text:pat => $help:literal,)*) => {
        const KINDS: &[Kind] = &[$(Kind { name: stringify!($name), help: $help, new: |$text| Step::$name$(($($field),*))? },)*];

        impl Kind {
            pub fn of(step: &Step) -> &'static Self {
                match step {
                    $(Step::$name { .. } => {
                        &Kind { name: stringify!($name), help: $help, new: |$text| Step::$name$(($($field),*))? }
                    })*
                }
            }
        }
    };
}

kinds! {
    Start about _ => "Starts the project as a player would",
    Level(name.into()) about name => "Enters a level",
    Graph(name.into(), Default::default()) about name => "Makes an object that has only this graph",
    Spawn(name.into(), Default::default()) about name => "Makes an object from a prefab",
    Seed(0) about _ => "Sets the random seed, as the first step",
    Let("before".into(), value) about value => "Names a value as it is now",
    Set(path, Input::Expr(String::new())) about path => "Writes a variable, a global or a position",
    Fake(object, Default::default()) about object => "Stops an object's graphs, to stand in for it",
    Emit(port, Default::default()) about port => "Has an object emit, and runs a tick",
    Send(port, Default::default()) about port => "Sends an event to an object, and runs a tick",
    Queue(port, Default::default()) about port => "Sends an event to an object, with no tick",
    Broadcast(port.into(), Default::default()) about port => "Sends an event to every listener",
    Press(action.into()) about action => "Holds an action for one tick",
    Hold(action.into()) about action => "Holds an action from the next tick",
    Release(action.into()) about action => "Lets an action go",
    Point(0, 0) about _ => "Moves the pointer to a pixel of the screen",
    Click(0, 0) about _ => "Clicks a pixel of the screen",
    Read about _ => "Reads dialogue, and waits out cutscenes",
    Choose(option) about option => "Reads on to a choice or menu, and chooses",
    WalkTo(place) about place => "Walks the player to an object or a position",
    Talk(object) about object => "Walks up to an object, and interacts",
    Wait(1.0) about _ => "Runs some seconds",
    Ticks(1) about _ => "Runs some ticks",
    Until(condition, None) about condition => "Runs until a condition holds",
    RepeatUntil(condition, Vec::new(), None) about condition => "Repeats steps until a condition holds",
    Screenshot(name) about name => "Saves the frame, if the run keeps screenshots",
    Expect(condition) about condition => "Fails unless a condition holds",
    Emitted(port, Default::default()) about port => "Fails unless an output port has emitted",
    NotEmitted(port) about port => "Fails if an output port has emitted",
    Received(port, Default::default()) about port => "Fails unless an event has come to an object",
    NotReceived(port) about port => "Fails if an event has come to an object",
    Logged(line) about line => "Fails unless the log has this line",
    NotLogged(text) about text => "Fails if the log has this text",
    Log(Vec::new()) about _ => "Fails unless the log is exactly these lines",
    Said(text) about text => "Fails unless dialogue has had this text",
    NotSaid(text) about text => "Fails if dialogue has had this text",
    Shown(text) about text => "Fails unless this text is on screen",
    NotShown(text) about text => "Fails if this text is on screen",
    Heard(sound.into()) about sound => "Fails unless this sound has played",
    NotHeard(sound.into()) about sound => "Fails if this sound has played",
    Music(track.into()) about track => "Fails unless this track is playing",
    MatchScreenshot(name) about name => "Fails unless the frame is the stored one",
    MatchTrace(name, Vec::new()) about name => "Fails unless nodes have run as in the stored trace",
    Fault(text) about text => "Fails unless the step before caused this fault",
}

impl Kind {
    pub fn step(&self) -> Step {
        (self.new)(String::new())
    }

    /// A step of this kind, about the same thing as another if that makes sense.
    pub fn in_place_of(&self, old: &Step) -> Step {
        let (sort, text) = subject(old).unwrap_or_default();
        (self.new)(if subject(&self.step()).is_some_and(|(own, _)| own == sort) { text.into() } else { String::new() })
    }
}

/// What sort of thing a step is about, and its text.
fn subject(step: &Step) -> Option<(&'static str, &str)> {
    use Step::*;
    Some(match step {
        Send(port, _) | Queue(port, _) | Received(port, _) | NotReceived(port) => ("input", port),
        Emit(port, _) | Emitted(port, _) | NotEmitted(port) => ("output", port),
        Screenshot(name) | MatchScreenshot(name) | MatchTrace(name, _) => ("file", name),
        Press(action) | Hold(action) | Release(action) => ("action", action),
        WalkTo(place) | Talk(place) | Fake(place, _) => ("place", place),
        Until(condition, _) | RepeatUntil(condition, ..) | Expect(condition) => ("condition", condition),
        Logged(text) | NotLogged(text) | Said(text) | NotSaid(text) | Shown(text) | NotShown(text) => ("text", text),
        Heard(sound) | NotHeard(sound) | Music(sound) => ("sound", sound),
        _ => return None,
    })
}

/// A list that opens below `button`. What is typed narrows it by name and help, and Enter takes the first.
pub(super) fn picker(button: &Response) -> Option<&'static Kind> {
    let pick = |ui: &mut Ui| {
        let (typed, entered) = widgets::prompt(ui, button.id.with("filter"), "Filter", button.clicked());
        let typed = typed.trim().to_lowercase();
        let rank = |kind: &Kind| {
            let (name, help) = (kind.name.to_lowercase(), kind.help.to_lowercase());
            [name == typed, name.starts_with(&typed), name.contains(&typed), help.contains(&typed)]
                .iter()
                .position(|is| *is)
        };
        let mut kinds = Vec::from_iter(KINDS.iter().filter(|kind| rank(kind).is_some()));
        kinds.sort_by_key(|kind| rank(kind));
        let mut picked = kinds.first().copied().filter(|_| entered && !typed.is_empty());
        if kinds.is_empty() {
            ui.weak("No step is like that.");
        }
        ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
            for kind in kinds {
                let row = Button::new(kind.name).right_text(RichText::new(kind.help).small().weak());
                let row = ui.add(row.min_size(vec2(380.0, 0.0)).wrap_mode(egui::TextWrapMode::Extend));
                if widgets::named(row, WidgetType::Button, || format!("{} step", kind.name)).clicked() {
                    picked = Some(kind);
                }
            }
        });
        picked.inspect(|_| ui.close())
    };
    Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(380.0).show(pick)?.inner
}
