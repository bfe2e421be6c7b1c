//! `wirework check`.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use wirework_game::{Build, Project, Source};
use wirework_graph::document::{Document, Graph, Tests};
use wirework_graph::{Code, Diagnostic, Name, refactor::Sources, text};
use wirework_harness::Suite;
use wirework_vm::{Library, Options};
use wirework_world::World;

use super::{Failed, git, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a graph file. A file in a project stands for all of it.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Load this save too, and fail if anything in it no longer fits the project. May be repeated.
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,
    /// How to list the errors and warnings.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail if there is any warning too.
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Each with its line of source, on standard error.
    #[default]
    Text,
    /// One object on standard output.
    Json,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let source = match Source::find(&arguments.path) {
        Err(problem) if arguments.format == Format::Json => return terminal::print(&json(&[problem])).and(Err(Failed)),
        found => found?.0,
    };
    let mut project = Project::load(source, library);
    let (build, mut diagnostics) = thoroughly(&mut project);
    if project.source().lone.is_none() {
        // A folder that cannot be listed is among the project's diagnostics already.
        diagnostics.extend(Suite::of(project.source().clone()).into_iter().flat_map(|suite| suite.unread));
    }
    diagnostics.extend(lint(&project));
    text::locate_all(&mut diagnostics, |file| project.source().text(file).ok());

    let lost = build.map(|build| losses(&build, &arguments.save)).unwrap_or_default();
    let warnings = diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()).count();
    let errors = diagnostics.len() - warnings + lost.len();
    if arguments.format == Format::Json {
        diagnostics.iter_mut().for_each(|it| it.place.file = project.source().shown(&it.place.file));
        terminal::print(&json(&[diagnostics, lost].concat()))?;
    } else {
        terminal::report(&project, &diagnostics);
        lost.iter().for_each(terminal::tell);
        git::remind(&project.source().files);
        let count = |count: usize, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        terminal::say(format_args!("{}, {}", count(errors, "error"), count(warnings, "warning")));
    }
    if errors == 0 && (warnings == 0 || !arguments.deny_warnings) { Ok(()) } else { Err(Failed) }
}

/// Compiles a project, and decodes what playing would leave until it is needed. Gives all that this finds wrong.
pub fn thoroughly(project: &mut Project) -> (Option<Build>, Vec<Diagnostic>) {
    project.check_art();
    let mut diagnostics = project.diagnostics().to_vec();
    let build = project.compile(Options::default());
    if !diagnostics.iter().any(Diagnostic::is_error) {
        // Only the compiler finds a graph too large.
        diagnostics.extend(build.as_ref().err().into_iter().flatten().cloned());
    }
    #[cfg(feature = "window")]
    diagnostics.extend(project.undecodable_sounds());
    (build.ok(), diagnostics)
}

/// There are none while a document cannot be read, since that may use anything.
fn lint(project: &Project) -> Vec<Diagnostic> {
    let (source, documents) = (project.source(), project.documents());
    let is_unread = |it: &Diagnostic| {
        let file = &it.place.file;
        matches!(it.code, Code::Syntax | Code::Version | Code::File | Code::Limit)
            && file.ends_with(".ron")
            && !(documents.graphs.contains_key(file)
                || documents.prefabs.contains_key(file)
                || documents.levels.contains_key(file))
            && (it.place.keys.is_empty() || it.code == Code::Syntax)
    };
    if project.diagnostics().iter().any(is_unread) {
        return Vec::new();
    }
    let beside = source.lone.as_ref().map(|graph| Name::from(graph.replace(Graph::SUFFIX, Tests::SUFFIX)));
    let files = documents.files.iter().cloned().chain(beside).filter(|file| file.ends_with(Tests::SUFFIX));
    let tests =
        files.filter_map(|file| Some((file.clone(), text::read(&file, &source.text(&file).ok()?).ok()?))).collect();
    let sources =
        Sources { documents, tests: &tests, checked: project.checked(), catalog: project.library().catalog() };
    wirework_game::lint(&source.files, sources)
}

fn json(diagnostics: &[Diagnostic]) -> String {
    let entry = |Diagnostic { code, message, help, place, .. }: &Diagnostic| {
        json!({
            "severity": code.severity().to_string(),
            "code": code.as_str(),
            "message": message,
            "help": help,
            "file": place.file,
            "line": place.position.map(|at| at.line),
            "column": place.position.map(|at| at.column),
            "node": place.node(),
            "pin": place.pin(),
        })
    };
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let entries = Vec::from_iter(diagnostics.iter().map(entry));
    let text =
        format!("{:#}\n", json!({ "diagnostics": entries, "errors": errors, "warnings": diagnostics.len() - errors }));
    // JSON lets some characters stand as they are that would steer a terminal.
    let is_harmless =
        |letter: char| letter == '\n' || text::harmless(letter.encode_utf8(&mut [0; 4])).starts_with(letter);
    text.chars().map(|it| if is_harmless(it) { it.to_string() } else { format!("\\u{:04x}", u32::from(it)) }).collect()
}

fn losses(build: &Build, saves: &[PathBuf]) -> Vec<Diagnostic> {
    let of_save = |path: &PathBuf| match shared::load(build, path) {
        Ok((_, notes)) => notes.iter().map(|note| shared::problem(Code::Save, path, note)).collect(),
        Err(problem) => vec![problem],
    };
    saves.iter().flat_map(of_save).collect()
}
