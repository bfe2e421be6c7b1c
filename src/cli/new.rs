//! `wirework new`, and the project that is built into the program.

use std::fs;
use std::path::PathBuf;

use wirework_game::Files;
use wirework_graph::Code;

use super::{Failed, shared, terminal};

macro_rules! embedded {
    ($($path:literal,)*) => {
        &[$(($path, include_bytes!(concat!("../../examples/door/", $path))),)*]
    };
}

/// The files of `examples/door`.
pub const EXAMPLE: &[(&str, &[u8])] = embedded![
    "art/chest.png",
    "art/door.png",
    "art/guard.png",
    "art/hero.png",
    "art/lever.png",
    "art/tiles.png",
    "graphs/chest.graph.ron",
    "graphs/door.graph.ron",
    "graphs/hero.graph.ron",
    "graphs/lever.graph.ron",
    "graphs/patrol.graph.ron",
    "graphs/walk_cycle.graph.ron",
    "graphs/yard.graph.ron",
    "graphs/zone.graph.ron",
    "levels/yard.level.ron",
    "maps/yard.tmx",
    "prefabs/chest.prefab.ron",
    "prefabs/door.prefab.ron",
    "prefabs/guard.prefab.ron",
    "prefabs/hero.prefab.ron",
    "prefabs/lever.prefab.ron",
    "prefabs/zone.prefab.ron",
    "project.ron",
    "tests/objects.test.ron",
    "tests/yard.test.ron",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is empty, or does not exist yet.
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments) -> Result<(), Failed> {
    // Hidden entries such as `.git` do not count, and no file of the example can be one of them.
    if folder.is_dir() && !Files::Folder(folder.clone()).list()?.is_empty() {
        return Err(shared::problem(Code::File, folder, "the folder is not empty")
            .with_help("name a new folder")
            .into());
    }
    for (file, bytes) in EXAMPLE {
        let path = folder.join(file);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map_err(|cause| shared::unwritable(&path, cause))?;
    }
    terminal::say(format_args!("made a project in {0}: try `wirework play {0}`", folder.display()));
    Ok(())
}
