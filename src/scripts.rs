//! Loading graphs for a host of one's own.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use wirework_graph::text::{self, Colour};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place, check, paths::ends_in};
use wirework_vm::{Compiled, Library, Options};

/// The files of a project, or just some graphs, ready to be compiled for any [`Host`](crate::Host).
///
/// A graph's name is its path without `.graph.ron`. `project.ron` may be left out. Tiled maps are not read.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    files: BTreeMap<Name, Result<Vec<u8>, Diagnostic>>,
}

/// All that keeps a project from running. It is shown as `wirework check` would show it, with lines of source.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    diagnostics: Vec<Diagnostic>,
    report: String,
}

impl Scripts {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every file in a folder and the folders inside it, but for hidden ones. [`compile`](Self::compile) reports those
    /// that could not be read.
    pub fn from_folder(folder: impl AsRef<Path>) -> Self {
        let (folder, mut files) = (folder.as_ref(), BTreeMap::new());
        let name = |path: &Path| match path.strip_prefix(folder) {
            Ok(inner) if !inner.as_os_str().is_empty() => Name::from(inner.to_string_lossy().replace('\\', "/")),
            _ => Name::from(&*path.to_string_lossy()),
        };
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown) {
            let (file, bytes) = match entry {
                Ok(entry) if entry.depth() == 0 && !entry.path().is_dir() => {
                    (name(folder), Err("it is not a folder".into()))
                }
                Ok(entry) if !entry.path().is_file() => continue,
                Ok(entry) => (name(entry.path()), read(entry.path())),
                Err(error) => {
                    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    (name(error.path().unwrap_or(folder)), Err(cause))
                }
            };
            let unread =
                |cause| Diagnostic::new(Code::File, Place::file(file.clone()), format!("cannot be read: {cause}"));
            files.insert(file.clone(), bytes.map_err(unread));
        }
        Self { files }
    }

    /// Adds a file such as `doors/gate.graph.ron`, or replaces the one with its path.
    #[must_use]
    pub fn with(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.replace('\\', "/").into(), Ok(contents.into()));
        self
    }

    /// Checks them against a library's node types, and compiles them. Warnings are left to `wirework check`.
    pub fn compile<H>(&self, library: Library<H>) -> Result<Compiled<H>, LoadError> {
        let (mut documents, mut errors) = (Documents::default(), Vec::new());
        for (path, bytes) in &self.files {
            let read = bytes.as_ref().map_err(Clone::clone);
            errors.extend(read.and_then(|_| documents.add(path.clone(), || self.text(path))).err());
        }
        for path in documents.csv_files() {
            errors.extend(self.text(&path).map(|csv| documents.csv.insert(path, csv)).err());
        }
        // What an unread file declares would be reported as missing everywhere else.
        if errors.is_empty() {
            let checked = check(&documents, library.catalog());
            errors.extend(checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned());
            if errors.is_empty() {
                let compiled = Compiled::new(&checked, Arc::new(library), Options::default());
                return compiled.map_err(|error| self.refusal(vec![error]));
            }
        }
        Err(self.refusal(errors))
    }

    fn text(&self, path: &str) -> Result<String, Diagnostic> {
        let missing = || Err(Diagnostic::new(Code::File, Place::file(path), "there is no such file"));
        self.files
            .get(path)
            .map_or_else(missing, |bytes| text::decode_file(path, bytes.as_ref().map_err(Clone::clone)?))
    }

    fn refusal(&self, mut errors: Vec<Diagnostic>) -> LoadError {
        text::locate_all(&mut errors, |file| self.text(file).ok());
        LoadError::new(text::report(&errors, |file| self.text(file).ok(), Colour::Off), errors)
    }
}

/// Of images and sounds only the names matter.
fn read(path: &Path) -> Result<Vec<u8>, String> {
    let name = path.to_string_lossy();
    if !name.ends_with(".ron") && !ends_in(&name, ".csv") {
        return Ok(Vec::new());
    } else if path.metadata().is_ok_and(|about| about.len() > text::MAX_BYTES as u64) {
        return Err(format!("it is over {} MiB", text::MAX_BYTES >> 20));
    }
    fs::read(path).map_err(|error| error.to_string())
}

impl LoadError {
    pub(crate) fn new(report: String, diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, report }
    }

    /// Each error, with its place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.report.trim_end())
    }
}

/// The report, since this is what `?` in `main` and `unwrap` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
