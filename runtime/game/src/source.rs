//! Finds a project, and reads its documents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use wirework_graph::document::{Document, Graph, Level, Project};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place, text};

use crate::{Files, tiled};

/// Where a project's documents are.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its files.
    pub files: Files,
    /// The only document, if this is one graph that is in no project.
    pub lone: Option<Name>,
}

/// What reading a project gave.
#[derive(Default)]
pub(crate) struct Read {
    pub documents: Documents,
    pub unread: Vec<Diagnostic>,
    /// The text of each graph.
    pub texts: BTreeMap<Name, String>,
}

/// Gives the graph that a file's text has already been parsed as, if it has.
type Known<'a> = &'a mut dyn FnMut(&Name, &str) -> Option<Graph>;

impl Source {
    /// A whole project.
    pub fn project(files: Files) -> Self {
        Self { files, lone: None }
    }

    /// The project that a folder or file is in, and that file's path in it. A file in no project is a lone graph.
    pub fn find(path: &Path) -> Result<(Self, Option<Name>), Diagnostic> {
        let refuse = |message: String| Diagnostic::new(Code::File, Place::file(&*path.to_string_lossy()), message);
        let whole = path.canonicalize().map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => refuse("there is no such file or folder".into()),
            _ => refuse(format!("it cannot be opened: {error}")),
        })?;
        let project = whole.ancestors().find(|folder| folder.join(Project::SUFFIX).exists());
        let Some(folder) = project.or(whole.parent().filter(|_| !whole.is_dir())) else {
            let help = "name a project's folder or a graph file, or make a project with `wirework new`";
            return Err(refuse(format!("the folder has no {}", Project::SUFFIX)).with_help(help));
        };
        let parts = whole.iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
        let file = (!whole.is_dir()).then(|| Name::from(parts.collect::<Vec<_>>().join("/")));
        let lone = file.clone().filter(|_| project.is_none());
        Ok((Self { files: Files::Folder(as_typed(path, folder)), lone }, file))
    }

    /// Every document that can be read, and why the others cannot. Levels come with their Tiled maps' objects.
    pub fn read(&self) -> (Documents, Vec<Diagnostic>) {
        let Read { documents, unread, .. } = self.read_again(&mut |_, _| None);
        (documents, unread)
    }

    pub(crate) fn read_again(&self, known: Known<'_>) -> Read {
        let Read { mut documents, mut unread, mut texts } = Read::default();
        unread.extend(self.finish_writing().err());
        let paths = self.lone.clone().map_or_else(|| self.files.list(), |lone| Ok(vec![lone]));
        let paths = paths.map_err(|problem| unread.push(problem)).unwrap_or_default();
        if self.lone.is_none() && unread.is_empty() {
            unread.extend(self.add(&mut documents, Project::SUFFIX.into()).err());
        }
        for path in paths.into_iter().filter(|path| self.lone.is_some() || path != Project::SUFFIX) {
            if !path.ends_with(Graph::SUFFIX) && self.lone.is_none() {
                unread.extend(self.add(&mut documents, path).err());
                continue;
            }
            let added = self.text(&path).and_then(|text| {
                let graph = known(&path, &text).map_or_else(|| text::read(&path, &text), Ok)?;
                documents.graphs.insert(path.clone(), graph);
                Ok(texts.insert(path, text))
            });
            unread.extend(added.err());
        }
        for path in documents.csv_files() {
            unread.extend(self.text(&path).map(|csv| documents.csv.insert(path, csv)).err());
        }
        Read { documents, unread, texts }
    }

    /// Gives the level at `path` the objects of its Tiled map. What is wrong with a map is reported with its tiles.
    pub fn import(&self, path: &str, level: &mut Level) {
        let name = path.strip_suffix(Level::SUFFIX).unwrap_or(path);
        level.imported = level.map.as_ref().and_then(|map| tiled::import(&self.files, map, name).ok());
    }

    /// A file's text.
    pub fn text(&self, path: &str) -> Result<String, Diagnostic> {
        text::decode_file(path, &self.files.read(path)?)
    }

    /// Finishes a save of several files that was stopped, so that what is read next is all of it.
    pub fn finish_writing(&self) -> Result<(), Diagnostic> {
        match &self.files {
            Files::Folder(folder) if self.lone.is_none() => crate::transaction::finish_writing(folder),
            _ => Ok(()),
        }
    }

    /// A file's path from the working folder, which is how a terminal should show it.
    pub fn shown(&self, path: &str) -> Name {
        match &self.files {
            Files::Folder(folder) if folder != Path::new(".") => folder.join(path).to_string_lossy().as_ref().into(),
            Files::Noted(noted) => Self::project(noted.0.clone()).shown(path),
            _ => path.into(),
        }
    }

    fn add(&self, documents: &mut Documents, path: Name) -> Result<(), Diagnostic> {
        documents.add(path.clone(), || self.text(&path))?;
        documents.levels.get_mut(&path).into_iter().for_each(|level| self.import(&path, level));
        Ok(())
    }
}

/// A folder, by the part of `typed` that names it if there is one.
fn as_typed(typed: &Path, folder: &Path) -> PathBuf {
    let parts = typed.ancestors().map(|part| if part.as_os_str().is_empty() { Path::new(".") } else { part });
    parts.into_iter().find(|part| part.canonicalize().is_ok_and(|whole| whole == folder)).unwrap_or(folder).into()
}
