//! What commands say. Logs and results go to standard output and all else to standard error, and neither may panic.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use wirework_game::{Message, Project};
use wirework_graph::Diagnostic;
use wirework_graph::text::{Colour, harmless};

use super::Failed;

/// Writes lines to standard error.
pub fn say(text: impl Display) {
    let lines: String = text.to_string().lines().map(|line| format!("{}\n", harmless(line))).collect();
    write_error(&lines);
}

/// Writes a diagnostic on one line.
pub fn tell(diagnostic: &Diagnostic) {
    say(harmless(&diagnostic.to_string()));
}

/// Writes diagnostics about a project, each with its line of source.
pub fn report(project: &Project, diagnostics: &[Diagnostic]) {
    write_error(&project.report(diagnostics, colour(&io::stderr())));
}

/// Writes a command's result to standard output.
pub fn print(text: &str) -> Result<(), Failed> {
    let mut printer = Printer::new();
    printer.write(|out| out.write_all(text.as_bytes()).and_then(|()| out.flush()));
    printer.outcome()
}

/// Whether what goes to a stream should have colours.
pub fn colour(stream: &impl IsTerminal) -> Colour {
    let has_colour = stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if has_colour { Colour::On } else { Colour::Off }
}

/// Prints what a game says, and remembers whether any of it was a failure.
pub struct Printer {
    out: BufWriter<Stdout>,
    is_terminal: bool,
    is_closed: bool,
    has_failed: bool,
}

impl Printer {
    pub fn new() -> Self {
        let out = io::stdout();
        Self { is_terminal: out.is_terminal(), out: BufWriter::new(out), is_closed: false, has_failed: false }
    }

    /// Whether nothing reads the log any more.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn print(&mut self, messages: impl Iterator<Item = Message>) {
        for message in messages {
            if !matches!(message, Message::Log(..)) {
                self.write(Write::flush);
            }
            self.has_failed |= matches!(message, Message::Fault(_) | Message::Refused(_) | Message::Recording(_));
            match message {
                Message::Log(tick, text) => {
                    let text = if self.is_terminal { harmless(&text) } else { text.as_ref().into() };
                    self.write(|out| writeln!(out, "{tick} {text}"));
                }
                Message::Fault(fault) => say(fault),
                Message::Refused(cause) => say(format_args!("error: {cause}")),
                Message::Recording(problem) => tell(&problem),
                Message::Note(note) => say(format_args!("note: {note}")),
            }
        }
        self.write(Write::flush);
    }

    pub fn outcome(&self) -> Result<(), Failed> {
        if self.has_failed { Err(Failed) } else { Ok(()) }
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if let Some(Err(error)) = (!self.is_closed).then(|| write(&mut self.out)) {
            self.is_closed = true;
            // A reader that has seen enough, as `head` has, is no failure.
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.has_failed = true;
                say(format_args!("error: the output cannot be written: {error}"));
            }
        }
    }
}

fn write_error(text: &str) {
    // With standard error closed, the status is all that can be said.
    let _ = io::stderr().write_all(text.as_bytes());
}
