//! `wirework edit`.

use std::path::PathBuf;
use std::sync::Arc;

use wirework_editor::Editor;
use wirework_game::Source;
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, preview, terminal};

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

fn show(mut editor: Editor) -> Result<(), Failed> {
    wirework_editor::run(&mut editor).map_err(|error| {
        terminal::say(format_args!("error: {error}"));
        Failed
    })
}
