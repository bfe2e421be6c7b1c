//! `wirework check`.

use std::path::PathBuf;
use std::sync::Arc;

use wirework_game::{Build, Project, Source};
use wirework_graph::{Code, Diagnostic};
use wirework_harness::Suite;
use wirework_vm::{Library, Options};
use wirework_world::World;

use super::{Failed, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a graph file. A file in a project stands for all of it.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Load this save too, and fail if anything in it no longer fits the project. May be repeated.
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let mut project = Project::load(Source::find(&arguments.path)?.0, library);
    project.check_art();
    let mut diagnostics = project.diagnostics().to_vec();
    let build = project.compile(Options::default());
    if !diagnostics.iter().any(Diagnostic::is_error) {
        // Only the compiler finds a graph too large.
        diagnostics.extend(build.as_ref().err().into_iter().flatten().cloned());
    }
    #[cfg(feature = "window")]
    diagnostics.extend(project.undecodable_sounds());
    if project.source().lone.is_none() {
        // A folder that cannot be listed is among the project's diagnostics already.
        diagnostics.extend(Suite::of(project.source().clone()).into_iter().flat_map(|suite| suite.unread));
    }
    terminal::report(&project, &diagnostics);

    let lost = build.map(|build| losses(&build, &arguments.save)).unwrap_or_default();
    lost.iter().for_each(terminal::tell);
    let warnings = diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()).count();
    let errors = diagnostics.len() - warnings + lost.len();
    let count = |count: usize, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    terminal::say(format_args!("{}, {}", count(errors, "error"), count(warnings, "warning")));
    if errors == 0 { Ok(()) } else { Err(Failed) }
}

fn losses(build: &Build, saves: &[PathBuf]) -> Vec<Diagnostic> {
    let of_save = |path: &PathBuf| match shared::load(build, path) {
        Ok((_, notes)) => notes.iter().map(|note| shared::problem(Code::Save, path, note)).collect(),
        Err(problem) => vec![problem],
    };
    saves.iter().flat_map(of_save).collect()
}
