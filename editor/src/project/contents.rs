//! One document of any kind, and the way between it and its file's bytes.

use wirework_graph::{
    Diagnostic,
    document::{Document, Graph, Level, Prefab, Project, Rows, Tests},
    paths::ends_in,
    text::{self, File},
};

macro_rules! kinds {
    ($($kind:ident($document:ty),)*) => {
        /// The kinds of file that the editor holds as documents.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($kind,)*
            Csv,
        }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Contents {
            $($kind(Box<$document>),)*
            Csv(String),
        }

        $(impl From<$document> for Contents {
            fn from(document: $document) -> Self {
                Self::$kind(document.into())
            }
        })*

        impl Kind {
            /// How such a file's name ends.
            pub fn suffix(self) -> &'static str {
                match self {
                    $(Self::$kind => <$document>::SUFFIX,)*
                    Self::Csv => ".csv",
                }
            }

            pub fn empty(self) -> Contents {
                match self {
                    $(Self::$kind => <$document>::default().into(),)*
                    Self::Csv => Contents::Csv(String::new()),
                }
            }

            pub(super) fn read(self, file: &str, bytes: &[u8]) -> Result<Contents, Diagnostic> {
                match self {
                    $(Self::$kind => text::read::<$document>(file, &text::decode(file, bytes)?).map(Contents::from),)*
                    Self::Csv => text::Sheet::decode(file, bytes).map(Contents::Csv),
                }
            }
        }

        impl Contents {
            /// The bytes of `base`, changed no more than they must be to read as this.
            pub(super) fn bytes(&self, base: Option<&[u8]>) -> Vec<u8> {
                match self {
                    $(Self::$kind(document) => patched(&**document, base),)*
                    Self::Csv(text) => csv_bytes(text, base),
                }
            }
        }
    };
}

kinds! {
    Project(Project),
    Graph(Graph),
    Prefab(Prefab),
    Level(Level),
    Table(Rows),
    Tests(Tests),
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        let others = [Self::Graph, Self::Prefab, Self::Level, Self::Table, Self::Tests];
        let other = || others.into_iter().find(|kind| path.ends_with(kind.suffix()));
        (path == Project::SUFFIX)
            .then_some(Self::Project)
            .or_else(other)
            .or_else(|| ends_in(path, ".csv").then_some(Self::Csv))
    }

    /// What an author calls one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Graph => "graph",
            Self::Prefab => "prefab",
            Self::Level => "level",
            Self::Table | Self::Csv => "table",
            Self::Tests => "test",
        }
    }
}

fn patched<D: Document>(document: &D, base: Option<&[u8]>) -> Vec<u8> {
    match base.and_then(|base| File::<D>::read("", base).ok()) {
        Some(file) => file.original.bytes_for(document),
        None => text::write(document).into_bytes(),
    }
}

/// UTF-8, with a byte-order mark if the file had one or was in another encoding, since spreadsheets then know the encoding.
fn csv_bytes(text: &str, base: Option<&[u8]>) -> Vec<u8> {
    let had_mark = base.is_some_and(|base| str::from_utf8(base).map_or(true, |old| old.starts_with('\u{FEFF}')));
    format!("{}{}", if had_mark { "\u{FEFF}" } else { "" }, text.trim_start_matches('\u{FEFF}')).into_bytes()
}
