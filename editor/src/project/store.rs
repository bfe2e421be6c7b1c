//! The one copy of each document, as it is now.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    sync::Arc,
};

use wirework_graph::{
    Diagnostic, Documents, Name,
    document::{Graph, Tests},
};

use super::{Contents, Kind};

#[derive(Default)]
pub(super) struct Store {
    pub documents: Documents,
    pub tests: BTreeMap<Name, Tests>,
    /// Has an entry for each file that is a document, or ever was.
    pub marks: BTreeMap<Name, Mark>,
    /// The files that have changed since the project was last checked.
    pub stale: BTreeSet<Name>,
    /// Whether anything has moved on a canvas since then.
    pub has_moved: bool,
    /// The only file, if this is a graph in no project. Its name may end in anything.
    pub lone: Option<Name>,
    stamps_used: u64,
}

/// What is known of a file besides its document. The default is that of a file that does not exist.
#[derive(Clone, Default)]
pub(super) struct Mark {
    /// Names this state of the file. Each change gives a new one, and undo and redo bring earlier ones back.
    pub stamp: u64,
    /// The bytes that the document was read from, which a save patches.
    pub base: Option<Arc<[u8]>>,
    /// Whether the document has changed since then. Until it has, it saves as exactly those bytes.
    pub is_edited: bool,
    /// Why there is a file but no document.
    pub flaw: Option<Diagnostic>,
}

impl Store {
    pub fn kind(&self, file: &str) -> Option<Kind> {
        if self.lone.as_deref() == Some(file) { Some(Kind::Graph) } else { Kind::of(file) }
    }

    pub fn mark(&self, file: &str) -> Mark {
        self.marks.get(file).cloned().unwrap_or_default()
    }

    pub fn new_stamp(&mut self) -> u64 {
        self.stamps_used += 1;
        self.stamps_used
    }

    pub fn exists(&self, file: &str) -> bool {
        self.marks.get(file).is_some_and(|mark| mark.is_edited || mark.base.is_some() || mark.flaw.is_some())
    }

    pub fn graph_mut(&mut self, file: &str) -> Option<&mut Graph> {
        self.documents.graphs.get_mut(file)
    }

    /// A copy of a document.
    pub fn get(&self, file: &str) -> Option<Contents> {
        let Documents { project, graphs, prefabs, levels, tables, csv, .. } = &self.documents;
        match self.kind(file)? {
            Kind::Project => Some(project.clone().into()),
            Kind::Graph => graphs.get(file).cloned().map(Contents::from),
            Kind::Prefab => prefabs.get(file).cloned().map(Contents::from),
            Kind::Level => levels.get(file).cloned().map(Contents::from),
            Kind::Table => tables.get(file).cloned().map(Contents::from),
            Kind::Tests => self.tests.get(file).cloned().map(Contents::from),
            Kind::Csv => csv.get(file).cloned().map(Contents::Csv),
        }
    }

    /// What a save would write, unless it would leave no file.
    pub fn bytes(&self, file: &str) -> Option<Vec<u8>> {
        let Mark { base, is_edited, .. } = self.marks.get(file)?;
        if *is_edited { Some(self.get(file)?.bytes(base.as_deref())) } else { base.as_deref().map(Vec::from) }
    }

    pub fn swap_mark(&mut self, file: &Name, mark: &mut Mark) {
        mem::swap(self.marks.entry(file.clone()).or_default(), mark);
        self.stale.insert(file.clone());
    }

    /// The same, for a change that the checker need not see if it `only_moves` things on the canvas.
    pub fn swap_mark_of_edit(&mut self, file: &Name, mark: &mut Mark, only_moves: bool) {
        if only_moves {
            mem::swap(self.marks.entry(file.clone()).or_default(), mark);
            self.has_moved = true;
        } else {
            self.swap_mark(file, mark);
        }
    }

    pub fn swap(&mut self, file: &Name, contents: &mut Option<Contents>) {
        let Some(kind) = self.kind(file) else { return };
        let Documents { project, graphs, prefabs, levels, tables, csv, files } = &mut self.documents;
        let old = match kind {
            Kind::Project => Some(mem::take(project).into()),
            Kind::Graph => graphs.remove(file).map(Contents::from),
            Kind::Prefab => prefabs.remove(file).map(Contents::from),
            Kind::Level => levels.remove(file).map(Contents::from),
            Kind::Table => tables.remove(file).map(Contents::from),
            Kind::Tests => self.tests.remove(file).map(Contents::from),
            Kind::Csv => csv.remove(file).map(Contents::Csv),
        };
        // The checker counts these among the files that are not its own documents.
        files.remove(file);
        files.extend(matches!(contents, Some(Contents::Tests(_) | Contents::Csv(_))).then(|| file.clone()));
        let file = file.clone();
        match mem::replace(contents, old) {
            Some(Contents::Project(new)) => *project = *new,
            Some(Contents::Graph(new)) => drop(graphs.insert(file, *new)),
            Some(Contents::Prefab(new)) => drop(prefabs.insert(file, *new)),
            Some(Contents::Level(new)) => drop(levels.insert(file, *new)),
            Some(Contents::Table(new)) => drop(tables.insert(file, *new)),
            Some(Contents::Tests(new)) => drop(self.tests.insert(file, *new)),
            Some(Contents::Csv(new)) => drop(csv.insert(file, new)),
            None => {}
        }
    }
}
