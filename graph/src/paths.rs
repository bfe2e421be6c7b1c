//! Paths as people write them.
//!
//! Windows and macOS ignore letter case, and macOS may store `é` as two characters. A project must mean the same
//! everywhere, so a path finds its file in any of those spellings.

use unicode_normalization::UnicodeNormalization;

use crate::{Code, Diagnostic, Documents, Name, Place, model::Schema};

/// What all spellings of a path have in common.
pub fn folded(path: &str) -> String {
    plain(path).to_lowercase()
}

/// Whether a path has this ending, in any letter case.
pub fn ends_in(path: &str, ending: &str) -> bool {
    let start = path.len().checked_sub(ending.len());
    start.is_some_and(|start| path.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
}

/// The one of these that is another spelling of a path, unless several are.
pub fn alike<T: AsRef<str>>(path: &str, others: impl IntoIterator<Item = T>) -> Option<T> {
    let wanted = folded(path);
    let mut found = others.into_iter().filter(|other| folded(other.as_ref()) == wanted);
    found.next().filter(|_| found.next().is_none())
}

/// With forward slashes, no empty or `.` parts, and accents composed.
fn plain(path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    Vec::from_iter(parts).join("/").nfc().collect()
}

impl Documents {
    /// The image, map, sound, table or other file that a path names.
    pub fn file_named(&self, path: &str) -> Option<&Name> {
        let exact = self.files.get(path).or_else(|| Some(self.tables.get_key_value(path)?.0));
        exact.or_else(|| alike(path, self.files.iter().chain(self.tables.keys())))
    }

    /// A warning, if a path differs from its file's in letter case.
    pub fn check_spelling(&self, path: &str, place: impl FnOnce() -> Place) -> Option<Diagnostic> {
        let file = self.file_named(path).filter(|file| **file != *path && plain(file) != plain(path))?;
        let warning =
            Diagnostic::new(Code::PathCase, place(), format!("`{path}` differs from its file in letter case"));
        Some(warning.with_help(format!("write `{file}`")))
    }
}

impl Schema {
    /// The file that a path names.
    pub fn file_named(&self, path: &str) -> Option<&Name> {
        let exact = self.files.exact(path).map(|file| self.files.name(file));
        exact.or_else(|| alike(path, self.files.iter().map(|(_, name, ())| name)))
    }
}
