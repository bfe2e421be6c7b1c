//! What is wrong with a project, and where.

use std::fmt;

use crate::{Name, NodeId};

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its kind, which also decides its severity.
    #[doc(hidden)]
    pub code: Code,
    /// The cause, as a phrase with no full stop.
    pub message: String,
    /// What to do about it, such as the near name for a typo.
    pub help: Option<String>,
    /// Where it is.
    pub place: Place,
}

/// A place in a project.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Place {
    /// The file's path in the project, with forward slashes.
    pub file: Name,
    /// The fields, keys and list indices that lead to the entry: `["nodes", "hurt", "with", "value"]`.
    #[doc(hidden)]
    pub keys: Vec<Name>,
    /// Where that is in the text. The checker sees no text, so its caller fills this in from `keys`.
    pub position: Option<Position>,
}

/// A line and a column of characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the fields are described above")]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Whether a diagnostic stops the project from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Nothing runs until it is mended.
    Error,
    /// Probably a mistake.
    Warning,
}

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $name:ident = $severity:ident $text:literal,)*) => {
        /// The kinds of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])+ $name,)*
        }

        impl Code {
            /// The stable name that reports show.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }

            /// Whether it stops the project from running.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$name => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    /// A file is missing or cannot be read.
    File = Error "file",
    /// A file is not a valid document of its kind.
    Syntax = Error "syntax",
    /// A file or node is from a newer version.
    Version = Error "version",
    /// An image or map cannot be used.
    Asset = Error "asset",
    /// A game does not go as it did when it was recorded.
    Replay = Error "replay",
    /// Something in a save no longer fits the project.
    Save = Error "save",
    /// No node type has that id.
    UnknownNode = Error "unknown-node",
    /// The node has no such pin or setting.
    UnknownPin = Error "unknown-pin",
    /// No variable, port, graph or the like has that name.
    UnknownName = Error "unknown-name",
    /// A name cannot be used, or is used twice.
    BadName = Error "bad-name",
    /// A setting or value is missing, or is not one that is allowed.
    BadValue = Error "bad-value",
    /// A wire's other end does not exist, or cannot be reached from here.
    BrokenWire = Error "broken-wire",
    /// An expression is malformed.
    Expression = Error "expression",
    /// A value is not of the type that is wanted.
    Type = Error "type",
    /// Something depends on itself.
    Cycle = Error "cycle",
    /// A path leads from a loop's body, a race's branch or a sequence's step back into that node.
    Reentry = Error "reentry",
    /// The node cannot be used here.
    Misplaced = Error "misplaced",
    /// Something is larger or deeper than the engine allows.
    Limit = Error "limit",
    /// A step of a test did not do or find what it says.
    Test = Error "test",
    /// A path is in another letter case than its file.
    PathCase = Warning "path-case",
    /// An image that is only decoration is missing, and is left out.
    MissingArt = Warning "missing-art",
    /// A step's output is read where that step may not have run.
    MayNotHaveRun = Warning "may-not-have-run",
    /// A ring of wires has no wait and no exit.
    EndlessRing = Warning "endless-ring",
    /// A flow waits after it has left its scope, so the wait cannot end.
    LeftScope = Warning "left-scope",
    /// A cutscene waits for another, which queues behind it.
    Deadlock = Warning "deadlock",
    /// A translation does not fit its source text.
    Translation = Warning "translation",
    /// No flow reaches a node or a state, nothing reads a pure node, or nothing calls a function.
    Unreachable = Warning "unreachable",
    /// A graph has events, and nothing runs it.
    UnusedGraph = Warning "unused-graph",
    /// Nothing reads a variable.
    UnusedVariable = Warning "unused-variable",
    /// An event is sent, and nothing hears it.
    UnheardEvent = Warning "unheard-event",
    /// An event is heard, and nothing sends it.
    UnsentEvent = Warning "unsent-event",
    /// Nothing completes an objective.
    StuckObjective = Warning "stuck-objective",
    /// A text names an image or a sound that the project lacks.
    MissingAsset = Warning "missing-asset",
    /// An expression reads a row that its table lacks.
    MissingRow = Warning "missing-row",
    /// A language lacks some of the project's texts.
    MissingTranslation = Warning "missing-translation",
    /// The project allows a warning that there is not.
    UnknownWarning = Warning "unknown-warning",
}

impl Code {
    /// The warnings that a project can allow, since its host may do what its graphs leave undone.
    pub const ALLOWABLE: [Self; 9] = [
        Self::Unreachable,
        Self::UnusedGraph,
        Self::UnusedVariable,
        Self::UnheardEvent,
        Self::UnsentEvent,
        Self::StuckObjective,
        Self::MissingAsset,
        Self::MissingRow,
        Self::MissingTranslation,
    ];
}

impl Diagnostic {
    /// A diagnostic with no help.
    #[doc(hidden)]
    pub fn new(code: Code, place: Place, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None, place }
    }

    /// Adds advice.
    #[doc(hidden)]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the known name that is nearest to `typed`, if one is near.
    #[doc(hidden)]
    pub fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(typed, known) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Whether it stops the project from running.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

impl Place {
    /// A line and column of a file, if those are known.
    #[doc(hidden)]
    pub fn in_file(file: impl Into<Name>, position: Option<Position>) -> Self {
        Self { position, ..Self::file(file) }
    }

    /// A whole file.
    #[doc(hidden)]
    pub fn file(file: impl Into<Name>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    /// The entry `key` of this one.
    #[doc(hidden)]
    pub fn at(&self, key: impl fmt::Display) -> Self {
        let mut inner = self.clone();
        inner.keys.push(key.to_string().into());
        inner
    }

    /// The node that the place is in.
    pub fn node(&self) -> Option<NodeId> {
        match &self.keys[..] {
            [section, node, ..] if section == "nodes" => Some(node.as_str().into()),
            _ => None,
        }
    }

    /// The pin or setting that the place is in.
    pub fn pin(&self) -> Option<&Name> {
        self.keys.get(3).filter(|_| self.node().is_some())
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.fmt(f)?;
        if let Some(Position { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        if let Some(node) = self.node() {
            write!(f, ": node `{node}`")?;
        }
        self.pin().map_or(Ok(()), |pin| write!(f, ", pin `{pin}`"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}: {}", self.code.severity(), self.code.as_str(), self.place, self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Diagnostic {}

/// The known name that `typed` is most likely a typo for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Bounds the work for each error in a huge graph, or with a huge name.
    const MOST_NAMES: usize = 2000;
    const LONGEST: usize = 100;
    if typed.len() > LONGEST {
        return None;
    }
    let lower = typed.to_lowercase();
    let allowed = (lower.chars().count() / 3).max(1);
    known
        .into_iter()
        .take(MOST_NAMES)
        .filter(|name| *name != typed && name.len().abs_diff(typed.len()) <= 2 * allowed)
        .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}
