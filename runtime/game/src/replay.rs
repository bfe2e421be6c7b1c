//! Recordings: a game's seed, each tick's input, and the hash of its state after each tick.
//!
//! The file is text with a line for each tick, so it can be read, compared, and used however its game came to an end.
//!
//! ```text
//! wirework-recording 1 seed 7
//! slot-1.save V1dSS1NBVkUB…
//! 0 5b0c1e07d2a4f9c3
//! 1 e41d8a6c03b7725f +right -up @160,90 !0
//! ```
//!
//! Graphs can see save slots, so those are input too: the lines before tick 0 hold them in Base64. `@` moves the pointer,
//! and `!n` says that the disk refused the tick's request `n` to write or empty a slot.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use wirework_graph::{Code, Diagnostic, Name, Place, Position};

use crate::{Control, Game, Slots};

/// Writes a recording as its game is played.
pub struct Recorder {
    file: Name,
    out: Box<dyn Write>,
    /// The lines of the slots, until they are written.
    slots: String,
    /// The next line's input.
    input: String,
    /// How many ticks it has. A game's own count goes back when it loads a slot.
    ticks: u64,
}

/// A recording that is being played back.
#[derive(Clone, Debug)]
pub struct Replay {
    file: Name,
    seed: u64,
    slots: Slots,
    /// The line of tick 0.
    first_line: usize,
    ticks: Vec<Tick>,
    next: usize,
}

impl Recorder {
    /// Begins the recording of a game that has not run tick 0. `file` is only for naming it in errors.
    pub fn new(file: Name, out: Box<dyn Write>, seed: u64) -> Result<Self, Diagnostic> {
        let mut recorder = Self { file, out, slots: String::new(), input: String::new(), ticks: 0 };
        recorder.write(&format!("{MARK} {VERSION} seed {seed}\n")).map(|()| recorder)
    }

    pub(crate) fn note_slots(&mut self, slots: &Slots) {
        self.slots = slots.files().map(|(file, bytes)| format!("{file} {}\n", BASE64_STANDARD.encode(bytes))).collect();
    }

    pub(crate) fn note_pointer(&mut self, (x, y): (i32, i32)) {
        self.input += &format!(" @{x},{y}");
    }

    pub(crate) fn note_action(&mut self, action: &str, down: bool) {
        self.input.extend([if down { " +" } else { " -" }, action]);
    }

    pub(crate) fn note_tick(&mut self, game: &Game) -> Result<(), Diagnostic> {
        self.input.extend(game.slots.refused.iter().map(|position| format!(" !{position}")));
        let (slots, input) = (std::mem::take(&mut self.slots), std::mem::take(&mut self.input));
        let line = format!("{slots}{} {:016x}{input}\n", self.ticks, hash(game));
        self.ticks += 1;
        self.write(&line)
    }

    fn write(&mut self, line: &str) -> Result<(), Diagnostic> {
        self.out.write_all(line.as_bytes()).map_err(|error: io::Error| {
            let message = format!("the recording cannot be written: {error}");
            Diagnostic::new(Code::File, Place::file(self.file.clone()), message)
        })
    }
}

impl Replay {
    /// Reads a recording's text. `file` is only for naming it in errors.
    pub fn read(file: Name, text: &str) -> Result<Self, Diagnostic> {
        let mut replay = Self::new(file, 0);
        let mut lines = text.lines().peekable();
        let seed = match lines.next().unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
            [MARK, VERSION, "seed", seed] => seed.parse().ok(),
            [MARK, VERSION, ..] => None,
            [MARK, version, ..] => {
                let message = format!("this recording has format {version}, and only format {VERSION} can be read");
                return Err(replay.problem(Code::Version, 1, message));
            }
            _ => return Err(replay.problem(Code::Syntax, 1, "this is not a Wirework recording".into())),
        };
        replay.seed =
            seed.ok_or_else(|| replay.problem(Code::Syntax, 1, "the seed is missing or not a number".into()))?;
        while let Some(line) = lines.next_if(|line| line.starts_with("slot-")) {
            let (file, bytes) = line.split_once(' ').unwrap_or((line, ""));
            (BASE64_STANDARD.decode(bytes).ok().and_then(|bytes| replay.slots.add_file(file, bytes)))
                .ok_or_else(|| replay.problem(Code::Syntax, replay.first_line, "this slot is damaged".into()))?;
            replay.first_line += 1;
        }
        for (number, line) in lines.enumerate() {
            let message = || format!("expected tick {number}, its hash, and any `+action` or `-action`");
            let tick = Tick::read(number, line)
                .ok_or_else(|| replay.problem(Code::Syntax, replay.first_line + number, message()))?;
            replay.ticks.push(tick);
        }
        if replay.ticks.is_empty() {
            return Err(replay.problem(Code::Syntax, 1, "the recording has no ticks".into()));
        }
        Ok(replay)
    }

    /// One with no ticks and no slots. `file` is only for naming it in errors.
    pub fn new(file: Name, seed: u64) -> Self {
        Self { file, seed, slots: Slots::default(), first_line: 2, ticks: Vec::new(), next: 0 }
    }

    /// Adds the tick that a game has just run with this input.
    pub fn add_tick(&mut self, input: Vec<Control>, game: &Game) {
        self.ticks.push(Tick { hash: hash(game), input });
    }

    /// The seed that its game must be made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The slots that its game began with.
    pub fn slots(&self) -> Slots {
        self.slots.clone()
    }

    /// Each tick's input, and the hash of the state after it.
    pub fn ticks(&self) -> impl Iterator<Item = (&[Control], u64)> {
        self.ticks.iter().map(|tick| (&tick.input[..], tick.hash))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.next >= self.ticks.len()
    }

    /// Gives the game the next tick's input.
    pub(crate) fn feed(&self, game: &mut Game) -> Result<(), Diagnostic> {
        let mut input = self.ticks.get(self.next).into_iter().flat_map(|tick| &tick.input);
        (input.try_for_each(|control| game.control(control)))
            .map_err(|error| self.problem(Code::UnknownName, self.first_line + self.next, error.to_string()))
    }

    /// Compares the game with the recording once that tick has run.
    pub(crate) fn compare(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let number = self.next;
        self.next += 1;
        if self.ticks.get(number).is_none_or(|tick| tick.hash == hash(game)) {
            return Ok(());
        }
        let differs =
            self.problem(Code::Replay, self.first_line + number, format!("the game first differs on tick {number}"));
        Err(differs.with_help("a recording fits only the version of the project that it was made with"))
    }

    fn problem(&self, code: Code, line: usize, message: String) -> Diagnostic {
        let position = Some(Position { line: line.try_into().unwrap_or(u32::MAX), column: 1 });
        Diagnostic::new(code, Place::in_file(self.file.clone(), position), message)
    }
}

const MARK: &str = "wirework-recording";
const VERSION: &str = "1";

#[derive(Clone, Debug)]
struct Tick {
    hash: u64,
    input: Vec<Control>,
}

impl Tick {
    fn read(number: usize, line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        words.next().filter(|word| word.parse() == Ok(number))?;
        let hash = u64::from_str_radix(words.next().filter(|word| word.len() == 16)?, 16).ok()?;
        let change = |word: &str| match word.split_at_checked(1)? {
            (sign @ ("+" | "-"), action) => Some(Control::Action(action.into(), sign == "+")),
            ("@", pixel) => {
                pixel.split_once(',').and_then(|(x, y)| Some(Control::Pointer(x.parse().ok()?, y.parse().ok()?)))
            }
            ("!", position) => position.parse().ok().map(Control::Refusal),
            _ => None,
        };
        Some(Self { hash, input: words.map(change).collect::<Option<_>>()? })
    }
}

/// A game that has stopped in the middle of a tick has no state to hash, but its input is worth keeping.
fn hash(game: &Game) -> u64 {
    game.hash().unwrap_or(0)
}
