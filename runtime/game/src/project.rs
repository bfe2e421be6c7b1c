//! A project that has been read and checked, and the same once it is compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wirework_graph::document::{self, Document};
use wirework_graph::model::{Checked, LevelId, Schema};
use wirework_graph::text::{self, Colour};
use wirework_graph::{Code, Diagnostic, Documents, Name};
use wirework_vm::{Compiled, Library, Options};
use wirework_world::{Setting, World};

use crate::assets::{Assets, maps::neighbours};
use crate::source::Read;
use crate::{Source, keys};

/// All of a project that could be read, and all that is wrong with it.
pub struct Project {
    source: Source,
    library: Arc<Library<World>>,
    documents: Documents,
    checked: Checked,
    assets: Arc<Assets>,
    diagnostics: Vec<Diagnostic>,
    /// The text that each graph was read from, so that a reload parses only those that differ.
    texts: BTreeMap<Name, String>,
    /// What stands in for the `language` of `project.ron`.
    language: Option<Name>,
}

/// Which of a project's files may have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changed {
    /// Only RON files.
    Documents,
    /// Maps, images and sounds too.
    Anything,
}

/// A project that is ready to run. It is cheap to clone, and to make a [`Game`](crate::Game) from.
#[derive(Clone)]
pub struct Build {
    pub(crate) compiled: Compiled<World>,
    pub(crate) setting: Arc<Setting>,
    pub(crate) assets: Arc<Assets>,
    schema: Arc<Schema>,
}

impl Project {
    /// Reads and checks a project's documents, maps and images. What is wrong becomes its diagnostics.
    pub fn load(source: Source, library: Arc<Library<World>>) -> Self {
        let mut project = Self::from_documents(source, Documents::default(), library);
        project.reload(Changed::Anything);
        project
    }

    /// Has new games begin in a language, whatever `project.ron` says. One that the project lacks is an error of it.
    pub fn set_language(&mut self, language: &str) {
        self.language = Some(language.into());
        self.reload(Changed::Documents);
    }

    /// Decodes every sound, and gives an error for each that is damaged. Loading has looked only at their headers.
    #[cfg(feature = "window")]
    pub fn undecodable_sounds(&self) -> impl Iterator<Item = Diagnostic> {
        crate::speaker::undecodable(&self.assets.sounds)
    }

    /// Reads its files again. Only graphs whose text differs are parsed, and checked unless a declaration has changed.
    pub fn reload(&mut self, changed: Changed) {
        let graphs = &mut self.documents.graphs;
        let mut kept = BTreeSet::new();
        let Read { documents, unread, texts } = self.source.read_again(&mut |file, text| {
            let graph = graphs.remove(file).filter(|_| self.texts.get(file).is_some_and(|before| before == text))?;
            kept.insert(file.clone());
            Some(graph)
        });
        if changed == Changed::Anything {
            self.assets = Arc::default();
        }
        (self.documents, self.texts) = (documents, texts);
        self.check(unread, &|file| !kept.contains(file));
        text::locate_all(&mut self.diagnostics, |file| self.source.text(file).ok());
    }

    /// The same for documents that may differ from their files, so that diagnostics have keys but no lines.
    pub fn from_documents(source: Source, documents: Documents, library: Arc<Library<World>>) -> Self {
        let checked = wirework_graph::check(&Documents::default(), library.catalog());
        let (assets, diagnostics, texts, language) = Default::default();
        let mut project = Self { source, library, documents, checked, assets, diagnostics, texts, language };
        project.check(Vec::new(), &|_| true);
        project
    }

    /// Gives it other documents. Graphs that are the same are not checked again, nor are maps and images read again.
    pub fn revise(&mut self, documents: Documents) {
        let before = std::mem::replace(&mut self.documents, documents).graphs;
        let same = self.documents.graphs.iter().filter(|(file, graph)| before.get(*file) == Some(graph));
        let same: BTreeSet<Name> = same.map(|(file, _)| file.clone()).collect();
        self.texts.clear();
        self.check(Vec::new(), &|file| !same.contains(file));
    }

    /// Decodes every image, which otherwise waits until it is about to be seen, and adds what that finds wrong.
    ///
    /// Loading has already found each image that is missing, cut short or changed since it was written.
    pub fn check_art(&mut self) {
        for problem in self.assets.maps.broken_images().chain(self.assets.looks.broken_images()) {
            if !self.diagnostics.contains(problem) {
                self.diagnostics.push(problem.clone());
            }
        }
    }

    /// Where it is.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The node types that it can use.
    pub fn library(&self) -> &Arc<Library<World>> {
        &self.library
    }

    /// The documents that could be read.
    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// What the checker made of them.
    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    /// Every error and warning. Those that loading has found are in order of file and line.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Compiles it, unless it has errors. Those are then given, without the warnings.
    pub fn compile(&self, options: Options) -> Result<Build, Vec<Diagnostic>> {
        let errors: Vec<_> = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let compiled = Compiled::new(&self.checked, self.library.clone(), options).map_err(|error| vec![error])?;
        let (schema, assets) = (self.checked.schema.clone(), self.assets.clone());
        let setting = Setting::new(schema.clone(), assets.maps.places(&schema), assets.looks.style());
        Ok(Build { compiled, setting: setting.into(), assets, schema })
    }

    /// Diagnostics about its files as a terminal shows them, each with its line of source.
    pub fn report(&self, diagnostics: &[Diagnostic], colour: Colour) -> String {
        let (mut shown, mut paths) = (diagnostics.to_vec(), BTreeMap::new());
        for file in shown.iter_mut().map(|diagnostic| &mut diagnostic.place.file) {
            let path = std::mem::replace(file, self.source.shown(file));
            paths.insert(file.clone(), path);
        }
        text::report(&shown, |file| self.source.text(paths.get(file)?).ok(), colour)
    }

    fn check(&mut self, unread: Vec<Diagnostic>, has_changed: &dyn Fn(&str) -> bool) {
        if self.language.is_some() {
            self.documents.project.ui.language.clone_from(&self.language);
        }
        let documents = &self.documents;
        self.checked = wirework_graph::recheck(documents, self.library.catalog(), &self.checked, has_changed);
        let without_map = documents.levels.iter().filter(|(_, level)| level.lacks_its_map()).map(|(file, _)| file);
        let unknown: Vec<_> = unread.iter().map(|cause| &cause.place.file).chain(without_map).collect();
        let is_own_fault = |found: &&Diagnostic| !unknown.iter().any(|file| follows_from(found, file, documents));
        let mut diagnostics: Vec<_> = self.checked.diagnostics.iter().filter(is_own_fault).cloned().collect();
        diagnostics.extend(unread);
        diagnostics.extend(keys::check(&documents.project));
        let mut assets = Assets::clone(&self.assets).load(&self.source.files, documents, &mut diagnostics);
        assets.maps.link(&self.checked.schema, |level| neighbours(&self.checked, level));
        (self.assets, self.diagnostics) = (assets.into(), diagnostics);
    }
}

#[doc(hidden)]
impl Build {
    /// What the project declares.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    /// Whether it is a clone of another.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.setting, &other.setting)
    }

    /// Whether a level's art has been decoded, so that drawing it would not have to wait.
    pub fn has_art_of(&self, level: LevelId) -> bool {
        self.assets.maps.is_decoded(&self.schema, level)
    }
}

/// Whether a diagnostic only says that something is missing which a file that could not be read may well declare.
fn follows_from(diagnostic: &Diagnostic, file: &Name, documents: &Documents) -> bool {
    let stem = file.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
    let mut quoted = diagnostic.message.split('`').skip(1).step_by(2);
    let names_it = quoted.any(|name| name.split(['/', '.']).any(|part| part == stem));
    // A placed object's pins come from its level, its prefab and that prefab's graphs.
    let shows_ports = |graph: &document::Graph| graph.nodes.values().any(|node| node.is == *"object.ports");

    match diagnostic.code {
        Code::UnknownName | Code::File => names_it || *file == *document::Project::SUFFIX,
        Code::UnknownPin | Code::BrokenWire => documents.graphs.get(&diagnostic.place.file).is_some_and(shows_ports),
        _ => false,
    }
}
