//! `*.test.ron`.

use serde::{Deserialize, Serialize};

use super::{Document, Format, Input, Sorted, is_default};
use crate::Name;

/// Cases that play a project with no window, each in a game of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tests {
    /// The file format.
    pub format: Format,
    /// What the cases are about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Each case's steps, by its name.
    pub cases: Sorted<Name, Vec<Step>>,
}

impl Document for Tests {
    const NAME: &'static str = "Tests";
    const SUFFIX: &'static str = ".test.ron";
}

/// Variables or parameters by name. Each is a literal or an `Expr`.
pub type Values = Sorted<Name, Input>;

/// One step of a case. A port is written `object.port`, or `port` for the object that the case made last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// Sets the game's seed, which is otherwise the run's. It must come first.
    Seed(u64),
    /// Starts the project as a player would, and runs a tick.
    Start,
    /// Enters a level, and runs a tick. The first also starts the project's own graphs.
    Level(Name),
    /// Makes an object that has only this graph, sets these variables, and runs a tick.
    Graph(Name, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Makes an object from a prefab, sets these variables or its `position`, and runs a tick.
    Spawn(Name, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Gives a name to an expression's value as it is now.
    Let(Name, String),
    /// Writes `variable`, `object.variable`, `object.position` or `global.name`.
    Set(String, Input),
    /// Stops the graphs of this expression's object, and sets these variables. If there is no such object yet, it does
    /// so as soon as there is.
    Fake(String, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Has an object emit on an output port, and runs a tick.
    Emit(String, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Sends an input port or project event to an object, and runs a tick.
    Send(String, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Sends it without running a tick, so that several can arrive in the next one.
    Queue(String, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Sends an input port or project event to every listener, and runs a tick.
    Broadcast(Name, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Holds an action down for one tick, and runs that tick.
    Press(Name),
    /// Holds an action down from the next tick.
    Hold(Name),
    /// Lets an action go from the next tick.
    Release(Name),
    /// Moves the pointer to a pixel of the frame.
    Point(i32, i32),
    /// Moves the pointer there, and presses `click`.
    Click(i32, i32),
    /// Presses `confirm` through dialogue, and waits out cutscenes and fades, until a menu shows or the player is free.
    Read,
    /// Reads on to the next choice or menu, moves its cursor to the option with this text, and presses `confirm`.
    Choose(String),
    /// Holds the direction actions until the player is at this expression's object or position, or loses the controls.
    WalkTo(String),
    /// Walks up to this expression's object, faces it, and presses `confirm`.
    Talk(String),
    /// Runs some seconds, rounded as `flow.wait` does.
    Wait(f64),
    /// Runs some ticks.
    Ticks(u32),
    /// Runs ticks until a condition holds, and fails after some seconds: 10 if none are given.
    Until(String, #[serde(default, skip_serializing_if = "is_default")] Option<f64>),
    /// Repeats steps, and breaks them off as soon as a condition holds. It fails after some passes: 100 if none are given.
    RepeatUntil(String, Vec<Step>, #[serde(default, skip_serializing_if = "is_default")] Option<u32>),
    /// Draws the frame, and saves it under this name if the run has a folder for screenshots.
    Screenshot(String),
    /// Fails unless a condition holds.
    Expect(String),
    /// Fails unless an output port has emitted with these parameters. Each emit meets only one such step.
    Emitted(String, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Fails if an output port has emitted, apart from emits that have met an `Emitted`.
    NotEmitted(String),
    /// Fails unless an input port or project event has come to an object with these parameters, and uses it up.
    Received(String, #[serde(default, skip_serializing_if = "is_default")] Values),
    /// Fails if one has come that is not used up.
    NotReceived(String),
    /// Fails unless the unread log has this line, and reads up to it.
    Logged(String),
    /// Fails if a line of the unread log contains this text.
    NotLogged(String),
    /// Fails unless the unread log is exactly these lines, and reads them.
    Log(Vec<String>),
    /// Fails unless a line of dialogue, as `speaker: text`, has contained this text. It uses up the lines up to that one.
    Said(String),
    /// Fails if a line that is not used up contains this text.
    NotSaid(String),
    /// Fails unless a text on screen contains this.
    Shown(String),
    /// Fails if a text on screen contains this.
    NotShown(String),
    /// Fails unless this sound has played since the last such step for it.
    Heard(Name),
    /// Fails if this sound has played since the last `Heard` for it.
    NotHeard(Name),
    /// Fails unless this track is playing, or for an empty path, none.
    Music(Name),
    /// Fails unless the frame is `snapshots/NAME.png`, beside the test file.
    MatchScreenshot(String),
    /// Fails unless what nodes have done since the last such step is `snapshots/NAME.trace`: the nodes of these graphs,
    /// or of all.
    MatchTrace(String, #[serde(default, skip_serializing_if = "is_default")] Vec<Name>),
    /// Fails unless the step before caused a fault whose report contains this text. Any other fault fails the case.
    Fault(String),
}
