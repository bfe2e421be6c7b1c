//! A whole project's documents.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Diagnostic, Name,
    document::{Document, Graph, Level, Prefab, Project, Rows},
    paths::ends_in,
    text,
};

/// All of a project's documents, each by the path of its file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Documents {
    /// `project.ron`. A lone graph has the default one.
    pub project: Project,
    /// `*.graph.ron`
    pub graphs: BTreeMap<Name, Graph>,
    /// `*.prefab.ron`
    pub prefabs: BTreeMap<Name, Prefab>,
    /// `*.level.ron`
    pub levels: BTreeMap<Name, Level>,
    /// `*.table.ron`
    pub tables: BTreeMap<Name, Rows>,
    /// The text of each CSV file that the project names as a table.
    pub csv: BTreeMap<Name, String>,
    /// Every other file, such as images and maps.
    pub files: BTreeSet<Name>,
}

impl Documents {
    /// Adds a file as the kind that its path says. Only a document is asked for its text.
    pub fn add(&mut self, path: Name, text: impl FnOnce() -> Result<String, Diagnostic>) -> Result<(), Diagnostic> {
        if path == *Project::SUFFIX {
            self.project = text::read(&path, &text()?)?;
        } else if path.ends_with(Graph::SUFFIX) {
            self.graphs.insert(path.clone(), text::read(&path, &text()?)?);
        } else if path.ends_with(Prefab::SUFFIX) {
            self.prefabs.insert(path.clone(), text::read(&path, &text()?)?);
        } else if path.ends_with(Level::SUFFIX) {
            self.levels.insert(path.clone(), text::read(&path, &text()?)?);
        } else if path.ends_with(Rows::SUFFIX) {
            self.tables.insert(path.clone(), text::read(&path, &text()?)?);
        } else {
            self.files.insert(path);
        }
        Ok(())
    }

    /// The files whose text belongs in [`csv`](Self::csv).
    pub fn csv_files(&self) -> Vec<Name> {
        let tables = self.project.tables.values().filter_map(|table| self.file_named(&table.file));
        tables.filter(|path| ends_in(path, ".csv")).cloned().collect()
    }
}
