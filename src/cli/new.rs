//! `wirework new`, and the projects that are built into the program.

use std::path::{Path, PathBuf};

use wirework_game::Files;
use wirework_graph::{Code, Diagnostic};

use super::{Failed, git, shared, terminal};

/// A project of the `examples` folder.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Template {
    /// One small level with a lever, a door and a chest.
    #[default]
    Door,
    /// Lantern: a whole small RPG, with quests, battles, a shop and menus.
    Rpg,
    /// Fireflies: a real-time game with projectiles, waves and a score.
    Action,
}

impl Template {
    pub fn files(self) -> &'static [(&'static str, &'static [u8])] {
        match self {
            Self::Door => include!(concat!(env!("OUT_DIR"), "/door.rs")),
            Self::Rpg => include!(concat!(env!("OUT_DIR"), "/lantern.rs")),
            Self::Action => include!(concat!(env!("OUT_DIR"), "/fireflies.rs")),
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is empty, or does not exist yet.
    folder: PathBuf,
    /// What to start from.
    #[arg(long, short, value_enum, default_value_t)]
    template: Template,
    /// Make no git repository, and leave alone the configuration of one that the folder is in.
    #[arg(long)]
    no_git: bool,
}

const WORKFLOW: &str = include_str!("workflow.yml");
const IGNORED: &str =
    "# What a failed test leaves beside a stored screenshot or trace.\n*.new.png\n*.diff.png\n*.new.trace\n";

pub fn run(Arguments { folder, template, no_git }: &Arguments) -> Result<(), Failed> {
    // Hidden entries such as `.git` do not count, and no file of a template can be one of them.
    if folder.is_dir() && !Files::Folder(folder.clone()).list()?.is_empty() {
        return Err(shared::problem(Code::File, folder, "the folder is not empty")
            .with_help("name a new folder")
            .into());
    }
    for (file, bytes) in template.files() {
        shared::write(&folder.join(file), bytes)?;
    }
    let workflow = WORKFLOW.replace("{version}", env!("CARGO_PKG_VERSION"));
    for (file, text) in [(".github/workflows/test.yml", &*workflow), (".gitignore", IGNORED)] {
        let path = folder.join(file);
        if path.symlink_metadata().is_err() {
            shared::write(&path, text)?;
        }
    }
    git::write_attributes(folder)?;
    if !no_git && let Err(problem) = set_up_git(folder) {
        terminal::say(format_args!("note: {}; `wirework merge --install` sets up merging later", problem.message));
    }
    terminal::say(format_args!(
        "made a project in {0}: try `wirework edit {0}` or `wirework play {0}`",
        folder.display()
    ));
    Ok(())
}

fn set_up_git(folder: &Path) -> Result<(), Diagnostic> {
    if !git::is_in_repository(folder) {
        git::run(folder, &["init", "--quiet"])?;
    }
    git::configure(folder)
}
