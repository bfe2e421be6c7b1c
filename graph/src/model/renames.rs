//! Finds what a name in a save means now. A name that still exists means what it says; any other may have been renamed.

use super::{Named, Schema};
use crate::{Id, document::Sorted};

/// What a name was renamed to, however many times, and first the name itself.
pub fn renames<'a, N: Ord + std::borrow::Borrow<str>>(
    renamed: &'a Sorted<N, N>,
    name: &'a str,
) -> impl Iterator<Item = &'a str> {
    std::iter::successors(Some(name), |name| renamed.get(*name).map(N::borrow)).take(renamed.len() + 1)
}

impl Schema {
    /// One of its graphs, prefabs or levels. A file that has only moved to another folder is found by its last part.
    pub fn renamed_file<I: Id, T>(&self, files: &Named<I, T>, name: &str) -> Option<I> {
        let (renamed, stem) = (&self.project.renamed, name.rsplit('/').next().unwrap_or(name));
        renames(renamed, name)
            .find_map(|name| files.exact(name))
            .or_else(|| renames(renamed, name).skip(1).chain(renames(renamed, stem)).find_map(|name| files.find(name)))
    }
}
