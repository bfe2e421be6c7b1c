//! Why a case failed.

use wirework_game::{GameError, Project};
use wirework_graph::text::{Colour, harmless};
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_vm::Refusal;

/// The first step of a case that did not do or find what it says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The step's place, and what is wrong.
    pub diagnostic: Diagnostic,
    /// What was found in place of what was expected, a line each.
    pub found: Vec<String>,
    /// The last tick that ran, if any did.
    pub tick: Option<u64>,
    /// The last nodes that ran, oldest first.
    pub trace: Vec<String>,
    /// The seed of its game.
    pub seed: u64,
    /// The stored screenshot or trace that is missing or differs, by its path in the project.
    pub snapshot: Option<Name>,
}

impl Failure {
    /// All of it as a terminal shows it, with the step's line of source.
    pub fn report(&self, project: &Project, colour: Colour) -> String {
        let head = project.report(std::slice::from_ref(&self.diagnostic), colour);
        self.details().iter().fold(head.trim_end().to_owned() + "\n", |report, line| report + "  " + line + "\n")
    }

    /// All but its diagnostic, as lines that are safe to show.
    pub fn details(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.found.iter().flat_map(|found| found.split('\n')).map(shortened).collect();
        lines.extend(self.tick.map(|tick| format!("the game was at tick {tick}")));
        lines.extend((!self.trace.is_empty()).then(|| "the last nodes that ran:".into()));
        lines.extend(self.trace.iter().map(|entry| format!("  {entry}")));
        lines.iter().map(|line| harmless(line).into_owned()).collect()
    }
}

/// The outcome of a step. Whoever runs it adds the place, tick and trace to a failure.
pub(crate) type Outcome<T = ()> = Result<T, Box<Failure>>;

pub(crate) fn failure(message: impl Into<String>, found: impl IntoIterator<Item = String>) -> Box<Failure> {
    let diagnostic = Diagnostic::new(Code::Test, Place::default(), message);
    Box::new(Failure {
        diagnostic,
        found: found.into_iter().collect(),
        tick: None,
        trace: Vec::new(),
        seed: 0,
        snapshot: None,
    })
}

/// A value can be megabytes long.
fn shortened(line: &str) -> String {
    const LONGEST: usize = 1000;
    line.char_indices().nth(LONGEST).map_or_else(|| line.into(), |(end, _)| format!("{}…", &line[..end]))
}

impl From<Diagnostic> for Box<Failure> {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(Failure { diagnostic, ..*failure("", []) })
    }
}

impl From<Refusal> for Box<Failure> {
    fn from(refusal: Refusal) -> Self {
        failure(refusal.to_string(), [])
    }
}

impl From<GameError> for Box<Failure> {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Halted(halt) => failure("the game has stopped", [halt.to_string()]),
            other => failure(other.to_string(), []),
        }
    }
}
