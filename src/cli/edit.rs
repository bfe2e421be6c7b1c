//! `wirework edit`, and `wirework` alone.

use std::path::PathBuf;
use std::sync::Arc;

use wirework_editor::{Editor, Home};
use wirework_game::{Files, Source, Start};
use wirework_graph::document::{Document, Level};
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, git, new::Template, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a graph file. A file opens in the project that it is part of, or else alone.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Open a recording in the debugger. With a level's path, it is of a game that began there.
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

/// The editor on a project, with these node types and a Play button. [`Editor::show`] draws it in any egui window.
///
/// It remembers nothing between runs.
pub fn editor(source: Source, library: Arc<Library<World>>) -> Editor {
    let templates = [
        (Template::Door, "The Door", "One small level with a lever, a door and a chest."),
        (Template::Rpg, "Lantern", "A whole small RPG, with quests, battles, a shop and menus."),
        (Template::Action, "Fireflies", "A real-time game with projectiles, waves and a score."),
    ];
    let templates =
        templates.map(|(template, name, about)| wirework_editor::Template { name, about, files: template.files() });
    Editor::new(source, library.catalog().clone()).with_library(library).with_templates(templates.into())
}

pub(super) fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let (source, file) = Source::find(&arguments.path)?;
    git::adopt(&source.files);
    let mut editor = editor(source, library).with_home(home());
    if let Some(recording) = &arguments.replay {
        let level = file.as_ref().and_then(|file| file.strip_suffix(Level::SUFFIX));
        editor.play_recording(recording, level.map(|level| Start::Level(level.into())).unwrap_or_default())?;
    }
    file.into_iter().for_each(|file| editor.show_file(file));
    show(editor)
}

/// Opens the last project if it is still there, and otherwise the example.
pub(super) fn resume(library: Arc<Library<World>>) -> Result<(), Failed> {
    /// The graph of the example that shows most of the language at a glance.
    const FIRST: &str = "graphs/objects/gate.graph.ron";
    let home = home();
    let last = home.last_project().map(|folder| Files::Folder(folder.into()));
    last.iter().for_each(git::adopt);
    let first = last.is_none().then_some(FIRST);
    let mut editor = editor(Source::project(last.unwrap_or(Files::Embedded(Template::Rpg.files()))), library);
    first.into_iter().for_each(|file| editor.show_file(file.into()));
    show(editor.with_home(home))
}

fn show(mut editor: Editor) -> Result<(), Failed> {
    wirework_editor::run(&mut editor).map_err(|error| {
        terminal::say(format_args!("error: {error}"));
        Failed
    })
}

/// A user with no home folder has an editor that remembers nothing.
fn home() -> Home {
    let folders = directories::ProjectDirs::from("", "", "wirework");
    folders
        .map(|folders| Home::open(folders.state_dir().unwrap_or(folders.data_local_dir()).into()))
        .unwrap_or_default()
}
