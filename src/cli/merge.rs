//! `wirework merge`.

use std::path::{Path, PathBuf};

use wirework_game::{Files, Source};
use wirework_graph::merge::{self, Side, Versions};
use wirework_graph::signature::Catalog;
use wirework_graph::text::harmless;

use super::{Failed, git, shared, terminal};

#[derive(clap::Args)]
#[command(override_usage = "wirework merge <BASE> <OURS> <THEIRS> [PATH]
       wirework merge --install [DIR]
       wirework merge --keep <SIDE> <FILE>...")]
pub struct Arguments {
    /// The common ancestor, our version, their version, and the file's path in the project: git's `%O %A %B %P`. The
    /// outcome replaces our version.
    #[arg(value_name = "FILE", required_unless_present = "install")]
    files: Vec<PathBuf>,
    /// Have git merge a project's files with this program. Each clone needs this once.
    #[arg(long, value_name = "DIR", num_args = 0..=1, default_missing_value = ".", conflicts_with_all = ["files", "keep"])]
    install: Option<PathBuf>,
    /// Decide all of some files' conflicts for one side. What was merged without conflict stays.
    #[arg(long, value_name = "SIDE", value_enum)]
    keep: Option<Keep>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Keep {
    Ours,
    Theirs,
}

pub fn run(arguments: &Arguments, catalog: &Catalog) -> Result<(), Failed> {
    match (&arguments.install, arguments.keep, &arguments.files[..]) {
        (Some(path), ..) => install(path),
        (_, Some(side), files) => files.iter().map(|file| keep(file, side)).fold(Ok(()), Result::and),
        (.., [base, ours, theirs]) => merge(Versions { base, ours, theirs }, ours, catalog),
        (.., [base, ours, theirs, path]) => merge(Versions { base, ours, theirs }, path, catalog),
        _ => {
            shared::wrong_usage("name the ancestor, our version and their version, as in `wirework merge %O %A %B %P`")
        }
    }
}

fn install(path: &Path) -> Result<(), Failed> {
    let Files::Folder(folder) = Source::find(path)?.0.files else { return Ok(()) };
    git::run(&folder, &["rev-parse", "--show-toplevel"])
        .map_err(|problem| problem.with_help("`git init` makes a repository"))?;
    git::configure(&folder)?;
    git::write_attributes(&folder)?;
    terminal::say("git now merges this project's graphs and levels with `wirework merge`");
    Ok(())
}

fn keep(file: &Path, side: Keep) -> Result<(), Failed> {
    let side = if matches!(side, Keep::Ours) { Side::Ours } else { Side::Theirs };
    let kept = merge::keep_side(&shared::name(file), &shared::read_version(file)?, side)?;
    Ok(shared::write(file, kept)?)
}

fn merge(files: Versions<&Path>, path: &Path, catalog: &Catalog) -> Result<(), Failed> {
    let [base, ours, theirs] = [files.base, files.ours, files.theirs].map(shared::read_version);
    let (base, ours, theirs, shown) = (base?, ours?, theirs?, shared::name(path));
    let (project, file) = shared::surroundings(path);
    let merged = merge::merge(&file, Versions { base: &base, ours: &ours, theirs: &theirs }, &project, catalog);
    let merged = merged.map_err(|mut problem| {
        problem.place.file = shown.clone();
        problem.with_help("our version is left as it was, and git still has theirs")
    })?;
    shared::write(files.ours, merged.bytes)?;

    let say = |label: &str, text: String| terminal::say(harmless(&format!("{label}: {shown}: {text}")));
    if let Some((which, cause)) = merged.unread {
        let line = cause.place.position.map(|at| format!(" at line {}", at.line)).unwrap_or_default();
        say("note", format!("merged line by line, since {which} cannot be read{line}: {}", cause.message));
    }
    merged.conflicts.iter().for_each(|conflict| say("conflict", conflict.to_string()));
    if merged.conflicts.is_empty() { Ok(()) } else { Err(Failed) }
}
