//! Refactorings, as pure functions on documents.
//!
//! One that stays within a graph gives [`Edit`](crate::edit::Edit)s, and one that spans the project gives a
//! [`Revision`]. Either is one undo step. None changes its arguments, so a refusal leaves nothing half done.

mod collapse;
mod files;
mod fragment;
mod names;
mod needs;
mod promote;
mod rename;
mod search;
mod symbol;
#[cfg(test)]
pub(crate) mod testing;
mod uses;

use std::collections::BTreeMap;

pub use collapse::{collapse_to_function, collapse_to_graph};
pub use files::{file_references, respell_file};
pub use fragment::Fragment;
pub use promote::{promote, promote_output};
pub use rename::{Revision, references, rename};
pub use search::search;
pub use symbol::{Symbol, symbols};

use crate::{Documents, Name, NodeId, Place, document::Tests, model::Checked, signature::Catalog};

/// A whole project, as searching and renaming read it.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// Its documents.
    pub documents: &'a Documents,
    /// Its test files, by path.
    pub tests: &'a BTreeMap<Name, Tests>,
    /// What the checker made of exactly these documents.
    pub checked: &'a Checked,
    /// The node types that it was checked with.
    pub catalog: &'a Catalog,
}

/// Something that was found.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// Where it is.
    pub place: Place,
    /// What is written there, such as the whole expression.
    pub text: String,
}

/// Why a refactoring was refused. Its text is a phrase for the author.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RefactorError {
    /// No node is selected.
    #[error("nothing is selected")]
    NothingSelected,
    /// What was asked for is not in the project.
    #[error("there is no {0}")]
    Missing(String),
    /// The new name is not one that expressions can spell.
    #[error("`{0}` cannot be a name, which has letters, digits and `_`, starts with no digit, and is not a keyword")]
    BadName(String),
    /// The new name is in use.
    #[error("there is already {0}")]
    Taken(String),
    /// Behaviour could not be kept, because of one node.
    #[error("`{node}` {reason}")]
    Node {
        /// The node to look at.
        node: NodeId,
        /// What is in the way, as the rest of a sentence.
        reason: String,
    },
    /// Behaviour could not be kept, because of something in a file.
    #[error("{place}: {reason}")]
    Place {
        /// The place to look at.
        place: Place,
        /// What is in the way.
        reason: String,
    },
}

fn refuse<T>(node: &NodeId, reason: impl Into<String>) -> Result<T, RefactorError> {
    Err(RefactorError::Node { node: node.clone(), reason: reason.into() })
}

fn no_node(id: &NodeId) -> RefactorError {
    RefactorError::Missing(format!("node `{id}`"))
}
