//! The project that is being edited: its documents, their one history, and what the checker makes of them.

mod contents;
mod disk;
mod history;
mod moving;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use wirework_game::{AssetCheck, Changed, Files, Source};
use wirework_graph::{
    Code, Diagnostic, Documents, Name, Place,
    edit::{Edit, EditError},
    model::{Checked, Schema},
    refactor::Sources,
    signature::Catalog,
};

pub use self::{
    contents::{Contents, Kind},
    disk::{Draft, SaveError, Unsaved, copy},
};
use self::{
    disk::OnDisk,
    history::History,
    store::{Mark, Store},
};
use crate::sheet::Sheet;

/// After any change, [`check`](Self::check) must be called before it is read again.
pub struct Project {
    source: Source,
    catalog: Catalog,
    store: Store,
    history: History,
    disk: BTreeMap<Name, OnDisk>,
    /// Why the folder could not be read.
    unlisted: Option<Diagnostic>,
    checked: Checked,
    assets: AssetCheck,
    asset_problems: Vec<Diagnostic>,
    /// The revision that those were found in.
    assets_checked: Option<u64>,
    revision: u64,
    /// The revision that was last checked. Moving things on a canvas needs no check.
    checked_in: u64,
    assets_revision: u64,
    problems_revision: u64,
}

impl Project {
    pub fn load(source: Source, catalog: Catalog) -> Self {
        let mut store = Store::default();
        store.lone.clone_from(&source.lone);
        let mut project = Self {
            checked: wirework_graph::check(&store.documents, &catalog),
            source,
            catalog,
            store,
            history: History::default(),
            disk: BTreeMap::new(),
            unlisted: None,
            assets: AssetCheck::default(),
            asset_problems: Vec::new(),
            assets_checked: None,
            revision: 0,
            checked_in: 0,
            assets_revision: 0,
            problems_revision: 0,
        };
        project.reload(Changed::Documents);
        project.check_assets();
        project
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
        &self.store.documents
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn sources(&self) -> Sources<'_> {
        Sources {
            documents: self.documents(),
            tests: &self.store.tests,
            checked: &self.checked,
            catalog: &self.catalog,
        }
    }

    pub fn schema(&self) -> &Schema {
        &self.checked.schema
    }

    /// The game's title, or else its folder's name.
    pub fn name(&self) -> String {
        let folder = match self.files() {
            _ if self.is_lone_graph() => return "No project".into(),
            Files::Folder(folder) => std::path::absolute(folder).ok(),
            _ => None,
        };
        match (self.documents().project.name.as_str(), folder.as_ref().and_then(|folder| folder.file_name())) {
            ("", Some(folder)) => folder.to_string_lossy().into_owned(),
            ("", None) => "Untitled".into(),
            (name, _) => wirework_graph::text::harmless(name).chars().take(60).collect(),
        }
    }

    /// The file of the first level's own graph, or else of any graph.
    pub fn main_graph(&self) -> Option<&Name> {
        let schema = self.schema();
        let of_level = schema.start.and_then(|level| schema.levels[level].graph);
        let any = || self.store.marks.keys().find(|file| self.kind(file) == Some(Kind::Graph) && self.has(file));
        of_level.map(|graph| &schema.graphs[graph].file).or_else(any)
    }

    pub fn kind(&self, file: &str) -> Option<Kind> {
        self.store.kind(file)
    }

    /// The path of each file, in no order. One may come twice.
    pub fn paths(&self) -> impl Iterator<Item = &Name> {
        self.store.marks.keys().filter(|file| self.store.exists(file)).chain(&self.documents().files)
    }

    pub fn has(&self, file: &str) -> bool {
        self.store.exists(file) || self.documents().files.contains(file)
    }

    /// Why a document's file does not parse.
    pub fn flaw(&self, file: &str) -> Option<&Diagnostic> {
        self.store.marks.get(file)?.flaw.as_ref()
    }

    /// A file's bytes, with any unsaved changes.
    pub fn bytes(&self, file: &str) -> Option<Vec<u8>> {
        self.store.bytes(file).or_else(|| Some(self.files().read(file).ok()?.into_owned()))
    }

    /// Every error and warning, with the files that could not be read first.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        // A CSV file matters only if something names it, and whatever does reports it.
        let documents = self.store.marks.iter().filter(|(file, _)| self.kind(file) != Some(Kind::Csv));
        let flaws = documents.filter_map(|(_, mark)| mark.flaw.as_ref());
        self.unlisted.iter().chain(flaws).chain(&self.checked.diagnostics).chain(&self.asset_problems)
    }

    /// Those that keep a game from starting, which a test file that cannot be read does not.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems().filter(|problem| problem.is_error() && Kind::of(&problem.place.file) != Some(Kind::Tests))
    }

    /// Changes whenever any document has.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The same, unless things have only moved on a canvas.
    pub fn checked_in(&self) -> u64 {
        self.checked_in
    }

    /// Changes whenever any image, map or sound may have.
    pub fn assets_revision(&self) -> u64 {
        self.assets_revision
    }

    /// Changes whenever the documents or their problems may have.
    pub fn problems_revision(&self) -> u64 {
        self.revision + self.problems_revision
    }

    pub fn is_unsaved(&self, file: &str) -> bool {
        let known = self.disk.get(file).copied().unwrap_or_default();
        let has_changed = self.store.marks.get(file).is_some_and(|mark| mark.stamp != known.stamp);
        has_changed && (known.hash.is_some() || self.store.exists(file))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Name> {
        self.store.marks.keys().filter(|file| self.is_unsaved(file))
    }

    pub fn has_unsaved(&self) -> bool {
        self.unsaved().next().is_some()
    }

    /// A page of a graph.
    pub fn sheet<'a>(&'a self, file: &'a Name, page: Option<&'a Name>) -> Option<Sheet<'a>> {
        let graph = self.documents().graphs.get(file)?;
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
            checked_in: self.checked_in,
        })
    }

    pub fn edit(&mut self, file: &Name, edit: Edit) -> Result<(), EditError> {
        self.history.edit(&mut self.store, file, edit)
    }

    /// Gives a file other contents, or makes it.
    pub fn put(&mut self, file: &Name, contents: Contents) {
        let mark = Mark { stamp: self.store.new_stamp(), is_edited: true, flaw: None, ..self.store.mark(file) };
        self.history.replace(&mut self.store, file, Some(contents), mark);
    }

    /// Removes a document. It is refused if it could not be brought back.
    pub fn remove(&mut self, file: &Name) -> Result<(), Diagnostic> {
        if self.kind(file).is_none_or(|kind| kind == Kind::Project) || self.store.bytes(file).is_none() {
            let message = "the editor removes only what it could bring back";
            return Err(Diagnostic::new(Code::File, Place::file(file.clone()), message));
        }
        let mark = Mark { stamp: self.store.new_stamp(), ..Mark::default() };
        self.history.replace(&mut self.store, file, None, mark);
        Ok(())
    }

    /// Copies a document, with its text and comments, to a path that has none.
    pub fn duplicate(&mut self, from: &Name, to: &Name) {
        let (contents, mark) = (self.store.get(from), Mark { stamp: self.store.new_stamp(), ..self.store.mark(from) });
        self.history.replace(&mut self.store, to, contents, mark);
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture(&mut self.store);
    }

    pub fn cancel_gesture(&mut self) {
        self.history.cancel_gesture(&mut self.store);
    }

    /// Gives the files that changed.
    pub fn undo(&mut self) -> Vec<Name> {
        self.history.undo(&mut self.store)
    }

    pub fn redo(&mut self) -> Vec<Name> {
        self.history.redo(&mut self.store)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Checks whatever has changed.
    pub fn check(&mut self) {
        let stale = std::mem::take(&mut self.store.stale);
        self.revision += u64::from(std::mem::take(&mut self.store.has_moved) || !stale.is_empty());
        if stale.is_empty() {
            return;
        }
        for file in &stale {
            self.store.documents.levels.get_mut(file).into_iter().for_each(|level| self.source.import(file, level));
        }
        let has_changed = |file: &str| stale.contains(file);
        self.checked = wirework_graph::recheck(&self.store.documents, &self.catalog, &self.checked, &has_changed);
        self.checked_in = self.revision;
    }

    /// Finds what is wrong with maps, images and sounds, and what is unused. It may read files and looks at every graph,
    /// so it waits for a gesture's end.
    ///
    /// Says whether that has changed.
    pub fn check_assets(&mut self) -> bool {
        if self.assets_checked.replace(self.checked_in) == Some(self.checked_in) {
            return false;
        }
        let mut found = self.assets.run(&self.source.files, &self.store.documents);
        // A document that cannot be read may use anything.
        if self.store.marks.iter().all(|(file, mark)| mark.flaw.is_none() || self.kind(file) == Some(Kind::Csv)) {
            found.extend(wirework_game::lint(&self.source.files, self.sources()));
        }
        let has_changed = found != self.asset_problems;
        self.asset_problems = found;
        self.problems_revision += u64::from(has_changed);
        has_changed
    }
}
