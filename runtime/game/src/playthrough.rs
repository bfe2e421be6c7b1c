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
    /// Something no longer fits the project after a load or a reload, or a slot or a sound could not be used.
    Note(String),
}

#[doc(hidden)]
impl Game {
    /// Takes all that it has had to say, and then what went wrong with the tick that had this outcome.
    pub fn take_messages(&mut self, outcome: Result<(), GameError>) -> impl Iterator<Item = Message> {
        let failure = outcome.err().and_then(|error| match error {
            GameError::Halted(Halt::Paused) => None,
            GameError::Halted(Halt::Stopped(fault)) => Some(Message::Fault(fault)),
            other => Some(Message::Refused(format!("on tick {}: {other}", self.vm.tick()))),
        });
        let output = self.vm.take_output().filter_map(|output| match output {
            Output::Log { tick, text, .. } => Some(Message::Log(tick, text)),
            Output::Fault(fault) => Some(Message::Fault(fault)),
            _ => None,
        });
        output.chain(self.notes.drain(..).map(Message::Note)).chain(failure)
    }
}

impl Playthrough {
    /// Takes over a game that has been started or loaded. A replay gives it the slots that the recorded game had.
    pub fn new(mut game: Game, mut input: Input) -> Self {
        match &mut input {
            Input::Keys => {}
            Input::Recorded(recorder) => recorder.note_slots(game.slots()),
            Input::Replayed(replay) => game.set_slots(replay.slots()),
        }
        Self { game, input, messages: Vec::new(), has_stopped: false }
    }

    /// Whether no more ticks will run.
    pub fn is_over(&self) -> bool {
        self.has_stopped || self.game.has_quit() || matches!(&self.input, Input::Replayed(replay) if replay.is_over())
    }

    /// Whether it is recorded or replayed, so that nothing but input may change the game.
    pub fn is_exact(&self) -> bool {
        !matches!(self.input, Input::Keys)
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

    /// The mouse points at this pixel of the frame.
    pub fn point(&mut self, pointer: (i32, i32)) {
        match &mut self.input {
            Input::Replayed(_) => return,
            Input::Recorded(recorder) if pointer != self.game.world.pointer() => recorder.note_pointer(pointer),
            _ => {}
        }
        self.game.world.set_pointer(pointer);
    }

    /// Runs the ticks of one frame: one, and more while a cutscene is being skipped, so that they are not seen.
    pub fn tick(&mut self) {
        // A cutscene that never ends must not freeze the window.
        const MOST_UNSEEN: u32 = 3600;
        self.step();
        for _ in 0..MOST_UNSEEN {
            if self.is_over() || !self.game.world.is_skipping() {
                break;
            }
            self.step();
        }
    }

    /// Runs exactly one tick, unless it is over.
    pub fn step(&mut self) {
        if !self.is_over()
            && let Err(problem) = self.try_tick()
        {
            self.messages.push(Message::Recording(problem));
            self.has_stopped = true;
        }
    }

    /// Makes heard what has happened since the last call. Once it is over, the music ends.
    #[cfg(feature = "window")]
    pub fn sound(&mut self, speaker: &mut crate::Speaker) {
        if self.is_over() {
            speaker.hush();
        }
        self.messages.extend(speaker.follow(&mut self.game).into_iter().map(Message::Note));
    }

    /// Goes on with a new version of the project. If that has errors, they are given and the old one goes on.
    pub fn reload(&mut self, project: &Project) -> Result<(), Vec<Diagnostic>> {
        match self.game.reload(&project.compile(Options::default())?) {
            Ok(notes) => self.messages.extend(notes.into_iter().map(Message::Note)),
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
        self.has_stopped = matches!(outcome, Err(GameError::Halted(_)));
        self.messages.extend(self.game.take_messages(outcome));
        match &mut self.input {
            Input::Keys => Ok(()),
            Input::Recorded(recorder) => recorder.note_tick(&self.game),
            Input::Replayed(replay) => replay.compare(&self.game),
        }
    }
}
