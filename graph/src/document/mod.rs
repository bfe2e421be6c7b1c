//! What an author writes, as plain data: one type for each kind of file.
//!
//! A document holds whatever was written, right or wrong. Only the checker says what it means, so a broken graph
//! still opens and saves.

mod body;
mod graph;
mod level;
mod look;
mod maps;
mod prefab;
mod project;
mod rules;
mod test;
mod ui;

pub use body::*;
pub use graph::{Comment, Function, Graph, Input, Node, State, Variable, wire_name};
pub use level::*;
pub use look::*;
pub use maps::{Fields, Sorted};
pub use prefab::{Behaviour, Leaving, Prefab};
pub use project::*;
pub use rules::*;
pub use test::*;
pub use ui::*;

/// The file format that this version reads and writes.
pub const FORMAT: u32 = 1;

/// The contents of one kind of RON file.
pub trait Document: Clone + PartialEq + serde::Serialize + serde::de::DeserializeOwned {
    /// The name that the file opens with, such as `Graph`.
    const NAME: &'static str;
    /// How such a file's name ends, such as `.graph.ron`.
    const SUFFIX: &'static str;
}

/// A document's `format` field. It is [`FORMAT`] in every document that has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Format(pub u32);

impl Default for Format {
    fn default() -> Self {
        Self(FORMAT)
    }
}

/// For `skip_serializing_if`: a field at its default is not written.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
