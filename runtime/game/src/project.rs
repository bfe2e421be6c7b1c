//! A project that has been read and checked, and the same once it is compiled.

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_graph::document::{self, Document};
use wirework_graph::model::{Checked, Schema};
use wirework_graph::text::{self, Colour};
use wirework_graph::{Code, Diagnostic, Documents, Name};
use wirework_vm::{Compiled, Library, Options};
use wirework_world::{Setting, World};

use crate::assets::Assets;
use crate::{Source, keys};

/// All of a project that could be read, and all that is wrong with it.
pub struct Project {
    source: Source,
    library: Arc<Library<World>>,
    documents: Documents,
    checked: Checked,
    assets: Arc<Assets>,
    diagnostics: Vec<Diagnostic>,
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
        let (documents, unread) = source.read();
        let mut project = Self::check(source, documents, unread, library, Assets::default());
        project.locate();
        project
    }

    /// The same for documents that may differ from their files, so that diagnostics have keys but no lines.
    pub fn from_documents(source: Source, documents: Documents, library: Arc<Library<World>>) -> Self {
        Self::check(source, documents, Vec::new(), library, Assets::default())
    }

    /// The same project with other documents. Maps and images that it has loaded are not read again.
    pub fn revised(&self, documents: Documents) -> Self {
        Self::check(self.source.clone(), documents, Vec::new(), self.library.clone(), Assets::clone(&self.assets))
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

    /// Every error and warning, by file and line.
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
        let setting = Setting::new(schema.clone(), |path| Some(assets.maps.get(path)?.map.clone()));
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

    fn check(
        source: Source,
        documents: Documents,
        unread: Vec<Diagnostic>,
        library: Arc<Library<World>>,
        loaded: Assets,
    ) -> Self {
        let checked = wirework_graph::check(&documents, library.catalog());
        let is_own_fault =
            |diagnostic: &&Diagnostic| !unread.iter().any(|cause| follows_from(diagnostic, cause, &documents));
        let mut diagnostics: Vec<_> = checked.diagnostics.iter().filter(is_own_fault).cloned().collect();
        diagnostics.extend(unread);
        diagnostics.extend(keys::check(&documents.project));
        let assets = loaded.load(&source.files, &documents, &mut diagnostics).into();
        Self { source, library, documents, checked, assets, diagnostics }
    }

    fn locate(&mut self) {
        self.diagnostics.sort_by(|a, b| a.place.file.cmp(&b.place.file));
        for of_one_file in self.diagnostics.chunk_by_mut(|a, b| a.place.file == b.place.file) {
            let file = &of_one_file[0].place.file;
            if let Some(text) = file.ends_with(".ron").then(|| self.source.text(file).ok()).flatten() {
                text::locate(&text, of_one_file);
            }
            of_one_file.sort_by_key(|diagnostic| diagnostic.place.position);
        }
    }
}

impl Build {
    /// What the project declares.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }
}

/// Whether a diagnostic only says that something is missing which a file that could not be read may well declare.
fn follows_from(diagnostic: &Diagnostic, unread: &Diagnostic, documents: &Documents) -> bool {
    let file: &Name = &unread.place.file;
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
