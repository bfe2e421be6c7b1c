//! A game as a person meets it: played by keys or from a recording, reloaded, and with something to say.

use wirework_graph::Diagnostic;
use wirework_vm::{Fault, Halt, Options, Output, Text};

use crate::{Game, GameError, Project, Recorder, Replay};

/// Drives a [`Game`] for the command line, the window and the editor alike.
pub struct Playthrough {
    /// The game.
    pub game: Game,
    input: Input,
    messages: Vec<Message>,
    has_stopped: bool,
}

/// Where a playthrough's input comes from.
pub enum Input {
    /// From keys.
    Keys,
    /// From keys, and it is written down.
    Recorded(Recorder),
    /// From a recording. Keys do nothing, and the playthrough ends with it, or at the first tick that differs.
    Replayed(Replay),
}

/// Something that a playthrough has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A line from `debug.log`, and its tick.
    Log(u64, Text),
    /// A flow has faulted.
    Fault(Box<Fault>),
    /// The world's or the player's events were refused.
    Refused(String),
    /// A recording cannot be written or followed.
    Recording(Diagnostic),
    /// Something in the game no longer fits the project that has been reloaded.
    Lost(String),
}

impl Playthrough {
    /// Takes over a game that has been started or loaded.
    pub fn new(game: Game, input: Input) -> Self {
        Self { game, input, messages: Vec::new(), has_stopped: false }
    }

    /// Whether no more ticks will run.
    pub fn is_over(&self) -> bool {
        self.has_stopped || matches!(&self.input, Input::Replayed(replay) if replay.is_over())
    }

    /// A key went down or up.
    pub fn key(&mut self, key: &str, down: bool) {
        if matches!(self.input, Input::Replayed(_)) {
            return;
        }
        match (self.game.set_key(key, down), &mut self.input) {
            (Ok(actions), Input::Recorded(recorder)) => {
                actions.iter().for_each(|name| recorder.note_action(name, down))
            }
            (Ok(_), _) => {}
            (Err(error), _) => self.messages.push(Message::Refused(error.to_string())),
        }
    }

    /// Runs one tick, unless it is over.
    pub fn tick(&mut self) {
        if !self.is_over()
            && let Err(problem) = self.try_tick()
        {
            self.messages.push(Message::Recording(problem));
            self.has_stopped = true;
        }
    }

    /// Goes on with a new version of the project. If that has errors, they are given and the old one goes on.
    pub fn reload(&mut self, project: &Project) -> Result<(), Vec<Diagnostic>> {
        match self.game.reload(&project.compile(Options::default())?) {
            Ok(notes) => self.messages.extend(notes.into_iter().map(Message::Lost)),
            Err(refusal) => self.messages.push(Message::Refused(format!("the game cannot be reloaded: {refusal}"))),
        }
        Ok(())
    }

    /// Takes what it has had to say since the last call.
    pub fn take_messages(&mut self) -> impl Iterator<Item = Message> {
        self.messages.drain(..)
    }

    fn try_tick(&mut self) -> Result<(), Diagnostic> {
        if let Input::Replayed(replay) = &self.input {
            replay.feed(&mut self.game)?;
        }
        let outcome = self.game.tick();
        self.messages.extend(self.game.vm.take_output().filter_map(|output| match output {
            Output::Log { tick, text } => Some(Message::Log(tick, text)),
            Output::Fault(fault) => Some(Message::Fault(fault)),
            _ => None,
        }));
        self.has_stopped = matches!(outcome, Err(GameError::Halted(_)));
        self.messages.extend(outcome.err().map(|error| match error {
            GameError::Halted(Halt::Stopped(fault)) => Message::Fault(fault),
            other => Message::Refused(format!("on tick {}: {other}", self.game.vm.tick())),
        }));
        match &mut self.input {
            Input::Keys => Ok(()),
            Input::Recorded(recorder) => recorder.note_tick(&self.game),
            Input::Replayed(replay) => replay.compare(&self.game),
        }
    }
}
