//! Loads the files that a project's documents name, each once.

pub(crate) mod looks;
pub(crate) mod maps;
pub(crate) mod sounds;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wirework_graph::{Code, Diagnostic, Documents, Name, Place};

use self::{looks::Looks, maps::Maps, sounds::Sounds};
use crate::Files;

/// Finds what the checker cannot see: what is wrong with the maps, images, sounds and keys that documents name.
#[derive(Default)]
pub struct AssetCheck(Assets);

impl AssetCheck {
    /// Every such error and warning. A file that has once been loaded is not read again.
    pub fn run(&mut self, files: &Files, documents: &Documents) -> Vec<Diagnostic> {
        let mut diagnostics = crate::keys::check(&documents.project);
        self.0 = std::mem::take(&mut self.0).load(files, documents, &mut diagnostics);
        diagnostics
    }
}

/// All that has been loaded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assets {
    pub maps: Maps,
    pub looks: Looks,
    pub sounds: Sounds,
}

impl Assets {
    /// Adds those that it does not have yet.
    pub fn load(mut self, files: &Files, documents: &Documents, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut loader = Loader { files, documents, diagnostics, tried: BTreeSet::new() };
        self.maps.load(&mut loader);
        self.looks.load(&mut loader);
        self.sounds.load(&mut loader);
        spelling::check(documents, diagnostics);
        self
    }
}

struct Loader<'a> {
    files: &'a Files,
    documents: &'a Documents,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The files that exist and could not be loaded.
    tried: BTreeSet<Name>,
}

impl Loader<'_> {
    /// Loads a file that is kept under no path.
    fn once<T>(
        &mut self,
        path: &Name,
        named_at: Place,
        load: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Option<Arc<T>> {
        let mut loaded = BTreeMap::new();
        self.add(&mut loaded, path, named_at, load);
        loaded.remove(path)
    }

    /// A missing file is an error of each place that names it, and a broken one is its own.
    fn add<T>(
        &mut self,
        loaded: &mut BTreeMap<Name, Arc<T>>,
        path: &Name,
        named_at: Place,
        load: impl FnOnce() -> Result<T, Diagnostic>,
    ) {
        if loaded.contains_key(path) || self.tried.contains(path) {
            return;
        }
        match load() {
            Ok(asset) => drop(loaded.insert(path.clone(), asset.into())),
            Err(error) if error.code == Code::File && error.place.file == *path => {
                let known = self.documents.files.iter().map(Name::as_str);
                let missing = Diagnostic::new(Code::File, named_at, format!("`{path}`: {}", error.message));
                self.diagnostics
                    .push(error.help.into_iter().fold(missing, Diagnostic::with_help).suggesting(path, known));
            }
            Err(error) => {
                self.tried.insert(path.clone());
                self.diagnostics.push(error);
            }
        }
    }
}
