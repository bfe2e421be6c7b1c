//! `wirework edit`, and `wirework` alone.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use wirework_editor::Editor;
use wirework_game::{Files, Source, write_atomically};
use wirework_graph::document::{Document, Project};
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, new::Template, preview, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a graph file. A file opens in the project that it is part of, or else alone.
    #[arg(default_value = ".")]
    path: PathBuf,
}

/// The editor on a project, with these node types and a Play button. [`Editor::show`] draws it in any egui window.
pub fn editor(source: Source, library: Arc<Library<World>>) -> Editor {
    Editor::new(source, library.catalog().clone()).with_launcher(preview::launcher(library))
}

pub(super) fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let (source, file) = Source::find(&arguments.path)?;
    let mut editor = editor(source, library);
    file.into_iter().for_each(|file| editor.show_file(file));
    show(editor)
}

/// Opens the last project if it is still there, and otherwise the example.
pub(super) fn resume(library: Arc<Library<World>>) -> Result<(), Failed> {
    let last = memo().and_then(|memo| fs::read_to_string(memo).ok()).map(PathBuf::from);
    let last = last.filter(|folder| folder.is_absolute() && folder.join(Project::SUFFIX).is_file());
    show(editor(Source::project(last.map_or(Files::Embedded(Template::Rpg.files()), Files::Folder)), library))
}

fn show(mut editor: Editor) -> Result<(), Failed> {
    wirework_editor::run(&mut editor).map_err(|error| {
        terminal::say(format_args!("error: {error}"));
        Failed
    })?;
    remember(editor.source());
    Ok(())
}

/// It is only a convenience, so a home folder that cannot be written is no error.
fn remember(source: &Source) -> Option<()> {
    let Source { files: Files::Folder(folder), lone: None } = source else { return None };
    write_atomically(&memo()?, folder.canonicalize().ok()?.to_str()?.as_bytes()).ok()
}

/// The file that holds the last project's path.
fn memo() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "wirework")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).join("last-project"))
}
