//! The program as a player has it: beside a game's files, it is that game and nothing else.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Parser;
use wirework_graph::document::{Document, Project};
use wirework_vm::Library;
use wirework_world::World;

use super::Failed;
use super::play::{self, Audience, Settings};

/// The folder beside the program that has the project's folder, and any files that paths lead to from there.
pub const DATA: &str = "game-data";
/// The project's folder lies in one of these for each `..` after the first that a path begins with.
pub const DEEPER: &str = "inside";

/// Plays the game.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    settings: Settings,
}

/// The project that this program was exported with, if it was.
pub fn project() -> Option<PathBuf> {
    let data = std::env::current_exe().ok()?.canonicalize().ok()?.with_file_name(DATA);
    let line = std::iter::successors(Some(data), |outer| Some(outer.join(DEEPER)));
    let line = Vec::from_iter(line.take(64).take_while(|folder| folder.is_dir()));
    // One that is not whole is reported as that.
    line.iter()
        .flat_map(|folder| folder.read_dir().into_iter().flatten().flatten())
        .map(|entry| entry.path())
        .find(|folder| folder.join(Project::SUFFIX).is_file())
        .or_else(|| line.into_iter().next())
}

pub fn run(project: &Path, library: Arc<Library<World>>) -> Result<(), Failed> {
    play::play(project, &Arguments::parse().settings, Audience::Player, library)
}
