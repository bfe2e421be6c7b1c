//! The drop-down console of a development run: the log, and a line to type commands into.

mod command;
mod draw;
mod names;

use std::collections::VecDeque;

use wirework_game::{Message, Playthrough};

pub use self::command::command;
pub(crate) use self::command::{carry_out, changes_the_game, event, explained};

/// A console, open or shut.
pub struct Console {
    /// The keys that open and shut it.
    toggles: Vec<&'static str>,
    is_open: bool,
    lines: VecDeque<(Tone, String)>,
    /// How many of the newest lines are scrolled out of sight.
    scroll: usize,
    /// What is typed, on either side of the caret.
    before: String,
    after: String,
    history: Vec<String>,
    /// How far back in that the typed line is from, or 0.
    recalled: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tone {
    Log,
    Typed,
    Answer,
    Error,
}

const MOST_LINES: usize = 1000;
/// In bytes. A value can be megabytes long.
const LONGEST_LINE: usize = 2000;
/// The lines that `PageUp` scrolls by.
const PAGE: usize = 5;

impl Console {
    /// One that the backquote key and F12 open, unless the game's project has given them to actions.
    pub fn new(playthrough: &Playthrough) -> Self {
        let actions = &playthrough.game.build().schema().project.actions;
        let is_free = |key: &&str| !actions.values().flatten().any(|bound| bound == *key);
        let (lines, before, after, history) = Default::default();
        let toggles = ["Backquote", "F12"].into_iter().filter(is_free).collect();
        Self { toggles, is_open: false, lines, scroll: 0, before, after, history, recalled: 0 }
    }

    /// Whether it shows, and has the keyboard.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Adds something that the game has said.
    pub fn note(&mut self, message: &Message) {
        match message {
            Message::Log(tick, text) => self.add(Tone::Log, &format!("{tick} {text}")),
            Message::Fault(fault) => self.add(Tone::Error, &fault.to_string()),
            Message::Refused(cause) => self.add(Tone::Error, cause),
            Message::Recording(problem) => self.add(Tone::Error, &problem.to_string()),
            Message::Note(note) => self.add(Tone::Answer, note),
        }
    }

    /// Hears a key go down or repeat, with the text that it types, and says whether it has taken it from the game.
    pub fn press(&mut self, playthrough: &mut Playthrough, key: &str, text: &str) -> bool {
        match key {
            // On other layouts that key types what an expression needs, but never first.
            "Backquote" if self.is_open && !matches!(text, "`" | "") && !self.before.is_empty() => self.write(text),
            _ if self.toggles.contains(&key) => self.is_open = !self.is_open,
            _ if !self.is_open => return false,
            "Escape" => self.is_open = false,
            "Enter" | "NumpadEnter" => self.submit(playthrough),
            "Tab" => self.complete(playthrough),
            "Backspace" => drop(self.before.pop()),
            "Delete" => self.after = self.after.chars().skip(1).collect(),
            "ArrowLeft" => self.move_caret(self.before.floor_char_boundary(self.before.len().saturating_sub(1))),
            "ArrowRight" => self.move_caret(self.before.len() + self.after.ceil_char_boundary(1)),
            "Home" => self.move_caret(0),
            "End" => self.move_caret(self.before.len() + self.after.len()),
            "ArrowUp" => self.recall(self.recalled + 1),
            "ArrowDown" if self.recalled > 0 => self.recall(self.recalled - 1),
            "PageUp" | "WheelUp" => self.scroll = (self.scroll + PAGE).min(self.lines.len().saturating_sub(PAGE)),
            "PageDown" | "WheelDown" => self.scroll = self.scroll.saturating_sub(PAGE),
            _ => self.write(text),
        }
        true
    }

    /// Its lines, oldest first.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(_, line)| line.as_str())
    }

    fn write(&mut self, text: &str) {
        self.before.extend(text.chars().filter(|letter| !letter.is_control()));
    }

    /// Types as much as all the names that fit have in common, and lists them if that is nothing.
    fn complete(&mut self, playthrough: &Playthrough) {
        let line = self.before.clone();
        let (part, names) = names::completions(&playthrough.game.vm, &line);
        let Some((first, last)) = names.first().zip(names.last()) else { return };
        let shared = first.chars().zip(last.chars()).take_while(|(one, other)| one == other);
        self.before.extend(shared.map(|(letter, _)| letter).skip(part.chars().count()));
        if self.before == line && first != last {
            self.add(Tone::Answer, &Vec::from_iter(names).join(", "));
        }
    }

    fn move_caret(&mut self, byte: usize) {
        self.before += &self.after;
        self.after = self.before.split_off(byte);
    }

    fn recall(&mut self, back: usize) {
        if let Some(at) = self.history.len().checked_sub(back) {
            (self.before, self.after) = (self.history.get(at).cloned().unwrap_or_default(), String::new());
            self.recalled = back;
        }
    }

    fn submit(&mut self, playthrough: &mut Playthrough) {
        let line = std::mem::take(&mut self.before) + &std::mem::take(&mut self.after);
        (self.scroll, self.recalled) = (0, 0);
        if line.trim().is_empty() {
            return;
        }
        self.add(Tone::Typed, &format!("> {line}"));
        match command(playthrough, &line) {
            Ok(answer) => self.add(Tone::Answer, &answer),
            Err(problem) => self.add(Tone::Error, &problem),
        }
        if self.history.last() != Some(&line) {
            self.history.push(line);
        }
    }

    fn add(&mut self, tone: Tone, text: &str) {
        for line in text[..text.floor_char_boundary(LONGEST_LINE)].lines() {
            self.lines.push_back((tone, line.into()));
            // What someone has scrolled back to stays where it is.
            self.scroll += usize::from(self.scroll > 0);
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
        self.scroll = self.scroll.min(self.lines.len().saturating_sub(PAGE));
    }
}
