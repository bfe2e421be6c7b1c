//! The parts of a file's path in a project, and the paths that new files may have.

use wirework_graph::Name;

use crate::project::{Kind, Project};

/// The folder with its last slash, and the file's name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// A file's name, without the ending that makes it a RON document.
pub fn stem(path: &str) -> &str {
    let name = split(path).1;
    let suffix = Kind::of(path).filter(|kind| !matches!(kind, Kind::Project | Kind::Csv)).map(Kind::suffix);
    suffix.and_then(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

/// The path that `typed` names, if that is free, inside the project, and one that every file system takes.
pub fn new_path(project: &Project, typed: &str, kind: Kind) -> Result<Name, String> {
    let stem = typed.strip_suffix(kind.suffix()).unwrap_or(typed);
    let path = format!("{stem}{}", kind.suffix());
    let is_plain = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    // A removed file is still on disk, where a name that differs only in case may mean the same file.
    let mut used = project.paths().chain(project.unsaved().filter(|file| **file != *path));
    if !stem.split('/').all(is_plain) {
        Err("Use letters, digits, _ and -, with / after a folder.".into())
    } else if stem.len() > 200 {
        Err("That name is too long.".into())
    } else if used.any(|file| file.to_lowercase() == path.to_lowercase()) {
        Err(format!("There is already a {} with that name.", kind.noun()))
    } else {
        Ok(path.into())
    }
}

/// `stem`, `stem2`, `stem3` and so on, from which to take the first that is free.
pub fn numbered(stem: &str) -> impl Iterator<Item = Name> {
    std::iter::once(stem.into()).chain((2_u64..).map(move |number| format!("{stem}{number}").into()))
}
