//! `wirework edit`.

use std::path::{Path, PathBuf};

use wirework_editor::Editor;
use wirework_game::Files;
use wirework_graph::document::{Document, Project};
use wirework_graph::signature::Catalog;
use wirework_graph::{Code, Diagnostic, Name, Place};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a graph file.
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Diagnostic> {
    let editor = open(&arguments.path, Catalog::new())?;
    wirework_editor::run(editor).map_err(|error| problem(&arguments.path, error.to_string()))
}

/// A file opens in the project that it is part of, or else alone.
fn open(path: &Path, catalog: Catalog) -> Result<Editor, Diagnostic> {
    let whole = path.canonicalize().map_err(|error| problem(path, format!("it cannot be opened: {error}")))?;
    let is_project = |folder: &&Path| folder.join(Project::SUFFIX).is_file();
    let within = |folder: &Path| {
        let parts = whole.iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
        Name::from(parts.collect::<Vec<_>>().join("/"))
    };
    match (whole.ancestors().find(is_project), whole.parent()) {
        (Some(folder), _) => {
            let mut editor = Editor::project(Files::Folder(folder.into()), catalog);
            if whole.is_file() {
                editor.show_file(within(folder));
            }
            Ok(editor)
        }
        (None, Some(folder)) if whole.is_file() => {
            Ok(Editor::lone_graph(Files::Folder(folder.into()), within(folder), catalog))
        }
        (None, _) => Err(problem(path, format!("the folder has no {}", Project::SUFFIX))
            .with_help("name a project's folder, or a graph file")),
    }
}

fn problem(path: &Path, message: String) -> Diagnostic {
    Diagnostic::new(Code::File, Place::file(path.to_string_lossy().as_ref()), message)
}
