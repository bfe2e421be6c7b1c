//! The project that is being edited: its documents, their histories, and what the checker makes of them.

use std::{borrow::Cow, collections::BTreeMap, fs, path::Path};

use wirework_game::{Files, Source, write_atomically};
use wirework_graph::{
    Code, Diagnostic, Documents, Name, Place,
    document::{Document, Graph},
    edit::{History, Version},
    model::Checked,
    signature::Catalog,
    text::{File, Original},
};

use crate::sheet::Sheet;

pub struct Project {
    source: Source,
    catalog: Catalog,
    /// The one copy of each document, as it is now.
    documents: Documents,
    /// The graphs that have been shown.
    open: BTreeMap<Name, Open>,
    /// Why some files could not be read.
    unread: Vec<Diagnostic>,
    checked: Checked,
    revision: u64,
}

/// Why a save stopped. The files that it had not reached are as they were, and still count as unsaved.
pub enum SaveError {
    /// The project is built into the program.
    NoFolder,
    /// Another program has changed this file since it was read.
    ChangedOnDisk(Name),
    Failed(Diagnostic),
}

struct Open {
    original: Original<Graph>,
    history: History,
    /// What the file last held as far as the editor knows, and the graph's version then. A new graph has no file.
    saved: Option<(Vec<u8>, Version)>,
}

impl Project {
    pub fn load(source: Source, catalog: Catalog) -> Self {
        let (documents, unread) = source.read();
        let checked = wirework_graph::check(&documents, &catalog);
        Self { source, catalog, documents, open: BTreeMap::new(), unread, checked, revision: 0 }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn files(&self) -> &Files {
        &self.source.files
    }

    pub fn is_lone_graph(&self) -> bool {
        self.source.lone.is_some()
    }

    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// The file of the first level's own graph, or else of any graph.
    pub fn main_graph(&self) -> Option<&Name> {
        let schema = &self.checked.schema;
        let of_level = schema.start.and_then(|level| schema.levels[level].graph);
        of_level.map(|graph| &schema.graphs[graph].file).or(self.documents.graphs.keys().next())
    }

    /// The path of each document, whether or not it could be read, in order.
    pub fn paths(&self) -> Vec<Name> {
        let Documents { graphs, prefabs, levels, tables, .. } = &self.documents;
        let read = graphs.keys().chain(prefabs.keys()).chain(levels.keys()).chain(tables.keys());
        let unread = self.unread.iter().map(|problem| &problem.place.file);
        let mut paths: Vec<_> = read.chain(unread).cloned().collect();
        paths.extend(self.source.lone.is_none().then(|| wirework_graph::document::Project::SUFFIX.into()));
        paths.sort_by(|a, b| a.rsplit_once('/').unwrap_or(("", a)).cmp(&b.rsplit_once('/').unwrap_or(("", b))));
        paths.dedup();
        paths
    }

    /// Every error and warning, with the files that could not be read first.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.unread.iter().chain(&self.checked.diagnostics)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn history(&self, file: &str) -> Option<&History> {
        Some(&self.open.get(file)?.history)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Name> {
        self.open.iter().filter(|(_, open)| open.is_unsaved()).map(|(file, _)| file)
    }

    /// A page of a graph that is open.
    pub fn sheet<'a>(&'a self, file: &'a Name, page: Option<&'a Name>) -> Option<Sheet<'a>> {
        let graph = self.documents.graphs.get(file).filter(|_| self.open.contains_key(file))?;
        let Checked { diagnostics, schema, bodies, .. } = &self.checked;
        let id = schema.graphs.iter().find(|(.., interface)| interface.file == *file).map(|(id, ..)| id);
        let body = id.map(|id| &*bodies[id.index()]);
        Some(Sheet {
            file,
            page,
            graph,
            catalog: &self.catalog,
            schema,
            id,
            body,
            diagnostics,
            revision: self.revision,
        })
    }

    /// Gets a graph ready for editing. Its file is read again, so that the text and the document are sure to agree.
    pub fn open(&mut self, file: &Name) {
        if self.open.contains_key(file) || !self.documents.graphs.contains_key(file) {
            return;
        }
        match self.source.files.read(file).and_then(|bytes| Ok((File::<Graph>::read(file, &bytes)?, bytes))) {
            Ok((read, bytes)) => self.insert(file, read, Some((bytes.into_owned(), Version::default()))),
            Err(problem) => {
                self.documents.graphs.remove(file);
                self.unread.push(problem);
                self.check(None);
            }
        }
    }

    /// Adds an empty graph, whose file the next save makes.
    pub fn create(&mut self, file: &Name) {
        self.insert(file, File::new(Graph::default()), None);
    }

    /// Changes an open graph through its history. Call [`check`](Self::check) if it says that the graph changed.
    pub fn change(&mut self, file: &str, change: impl FnOnce(&mut History, &mut Graph)) -> bool {
        let (Some(open), Some(graph)) = (self.open.get_mut(file), self.documents.graphs.get_mut(file)) else {
            return false;
        };
        let before = open.history.version();
        change(&mut open.history, graph);
        open.history.version() != before
    }

    /// Checks the project again, after a change to one graph or else to anything.
    pub fn check(&mut self, changed: Option<&str>) {
        self.checked = match changed {
            Some(file) => wirework_graph::recheck(&self.documents, &self.catalog, &self.checked, &|any| any == file),
            None => wirework_graph::check(&self.documents, &self.catalog),
        };
        self.revision += 1;
    }

    /// Takes in what other programs have changed. A graph with unsaved changes stays as it is.
    pub fn reload(&mut self) {
        let (mut documents, mut unread) = self.source.read();
        self.open.retain(|file, open| open.is_unsaved() || open.matches_disk(&self.source.files, file));
        unread.retain(|problem| !self.open.contains_key(&problem.place.file));
        documents.graphs.extend(self.open.keys().filter_map(|file| self.documents.graphs.remove_entry(file)));
        (self.documents, self.unread) = (documents, unread);
        self.check(None);
    }

    /// Writes each graph that has unsaved changes. Only `overwrite` may have been changed by another program.
    pub fn save(&mut self, overwrite: Option<&Name>) -> Result<(), SaveError> {
        let Files::Folder(folder) = &self.source.files else { return Err(SaveError::NoFolder) };
        for (file, open) in self.open.iter_mut().filter(|(_, open)| open.is_unsaved()) {
            let (path, Some(graph)) = (folder.join(file.as_str()), self.documents.graphs.get(file)) else { continue };
            if overwrite != Some(file) && path.exists() && !open.matches_disk(&self.source.files, file) {
                return Err(SaveError::ChangedOnDisk(file.clone()));
            }
            open.history.end_gesture(graph);
            let bytes = open.original.bytes_for(graph);
            write_atomically(&path, &bytes).map_err(|error| SaveError::Failed(unwritable(file, &error)))?;
            open.saved = Some((bytes, open.history.version()));
        }
        Ok(())
    }

    /// Copies every file as last saved to a new or empty folder, which becomes the project's.
    pub fn move_to(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            let place = Place::file(folder.to_string_lossy().as_ref());
            return Err(Diagnostic::new(Code::File, place, "the folder is not empty").with_help("name a new folder"));
        }
        for file in self.source.files.list()? {
            let (path, bytes) = (folder.join(file.as_str()), self.source.files.read(&file)?);
            write_atomically(&path, &bytes).map_err(|error| unwritable(&path.to_string_lossy(), &error))?;
        }
        self.source.files = Files::Folder(folder.into());
        Ok(())
    }

    fn insert(&mut self, file: &Name, File { document, original }: File<Graph>, saved: Option<(Vec<u8>, Version)>) {
        // Older nodes are shown with their current pins, and are written that way with the graph's next change.
        let migrated = match wirework_graph::migrate(&document, &self.catalog) {
            Cow::Owned(migrated) => migrated,
            Cow::Borrowed(_) => document,
        };
        self.documents.graphs.insert(file.clone(), migrated);
        self.open.insert(file.clone(), Open { original, history: History::default(), saved });
        self.check(Some(file));
    }
}

impl Open {
    fn is_unsaved(&self) -> bool {
        self.saved.as_ref().is_none_or(|(_, version)| *version != self.history.version())
    }

    fn matches_disk(&self, files: &Files, file: &str) -> bool {
        self.saved.as_ref().is_some_and(|(bytes, _)| files.read(file).is_ok_and(|found| *found == **bytes))
    }
}

fn unwritable(file: &str, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(Code::File, Place::file(file), format!("the file cannot be written: {error}"))
}
