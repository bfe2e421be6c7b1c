//! Finding what names a file, and renaming the file along with all of those.

use std::collections::BTreeSet;

use wirework_graph::{
    Diagnostic, Name, Place,
    refactor::{self, Hit, RefactorError, Revision},
};

use super::{Contents, Kind, Project};
use crate::paths;

impl Project {
    /// Where a file is named.
    pub fn uses_of(&self, file: &Name) -> Vec<Hit> {
        let tables = self.documents().project.tables.iter().filter(|(_, table)| table.file == *file);
        let settings = Place::file(Kind::Project.suffix()).at("tables");
        let tables = tables.map(|(name, _)| Hit { place: settings.at(name), text: file.to_string() });
        tables.chain(refactor::file_references(&self.sources(), file)).collect()
    }

    /// Takes a revision's documents. Gives what it has left for the author to look at.
    pub fn revise(&mut self, revision: Revision) -> Vec<Hit> {
        fn files<D: Into<Contents>>(
            all: impl IntoIterator<Item = (Name, D)>,
        ) -> impl Iterator<Item = (Name, Contents)> {
            all.into_iter().map(|(file, document)| (file, document.into()))
        }
        let Revision { project, graphs, prefabs, levels, tables, tests, unchanged, doubts } = revision;
        let project = files(project.map(|project| (Kind::Project.suffix().into(), project)));
        let all = project.chain(files(graphs)).chain(files(prefabs)).chain(files(levels)).chain(files(tables));
        all.chain(files(tests)).for_each(|(file, contents)| self.put(&file, contents));
        [unchanged, doubts].concat()
    }

    /// Moves a document and respells whatever names it, as one step. Gives what may name it and has been left.
    ///
    /// It is refused if that would leave a new error, or change what a test means.
    pub fn rename_file(&mut self, from: &Name, to: &Name) -> Result<Vec<Hit>, RefactorError> {
        self.end_gesture();
        self.check();
        let moved = |file: &Name| if file == from { to.clone() } else { file.clone() };
        let key = |error: &Diagnostic| (error.code, moved(&error.place.file), error.place.node());
        let (known, tested) = (BTreeSet::from_iter(self.problems().map(key)), self.steps_naming(from));
        let mut left = self.revise(refactor::respell_file(&self.sources(), from, to)?);
        left.iter_mut().for_each(|hit| hit.place.file = moved(&hit.place.file));
        self.duplicate(from, to);
        self.follow_in_settings(from, to);
        let removed = self.remove(from);
        self.check();
        let broken = self.problems().find(|found| found.is_error() && !known.contains(&key(found))).cloned();
        let broken = removed.err().or(broken).map(|error| (error.place, error.message));
        let hidden = || {
            let place = tested.symmetric_difference(&self.steps_naming(to)).next()?.clone();
            Some((place, format!("`{}` means something else here", paths::stem(to))))
        };
        let refusal = broken.or_else(hidden).map(|(place, reason)| RefactorError::Place { place, reason });
        if refusal.is_some() {
            self.cancel_gesture();
        }
        self.end_gesture();
        refusal.map_or(Ok(left), Err)
    }

    /// Nothing checks tests before they run.
    fn steps_naming(&self, file: &Name) -> BTreeSet<Place> {
        let places = self.uses_of(file).into_iter().map(|hit| hit.place);
        let steps = places.filter(|place| Kind::of(&place.file) == Some(Kind::Tests));
        steps.map(|place| place.keys.iter().take(3).fold(Place::file(place.file), |step, key| step.at(key))).collect()
    }

    /// Tables name their files whole, and older saves need the old name.
    fn follow_in_settings(&mut self, from: &Name, to: &Name) {
        let mut settings = self.documents().project.clone();
        settings.tables.values_mut().filter(|table| table.file == *from).for_each(|table| table.file = to.clone());
        if let Some(kind @ (Kind::Graph | Kind::Prefab | Kind::Level)) = self.kind(from)
            && self.disk.get(from).is_some_and(|known| known.hash.is_some())
            && paths::stem(from) != paths::stem(to)
        {
            let [from, to] = [from, to].map(|path| path.strip_suffix(kind.suffix()).unwrap_or(path).into());
            settings.renamed.insert(from, to);
        }
        if crate::form::differs(&settings, &self.documents().project) {
            self.put(&Kind::Project.suffix().into(), settings.into());
        }
    }
}
