//! `wirework test`.

mod coverage;
mod select;
mod watch;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use wirework_game::Project;
use wirework_graph::text::{Colour, harmless};
use wirework_graph::{Diagnostic, Name};
use wirework_harness::{Case, Runner, Settings, Suite, Verdict, junit};
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, a folder in one, or a test file. `x.graph.ron` stands for `x.test.ron`.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run again whenever a file of the project changes.
    #[arg(long, conflicts_with = "list")]
    watch: bool,
    /// The seed of each case that does not set its own.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run each such case with this many seeds, counting up from that one.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Store the screenshots and traces that are missing or differ.
    #[arg(long, conflicts_with = "seeds")]
    bless: bool,
    /// Save after every tick, load into a fresh game, and fail if that ever differs from an unbroken one.
    #[arg(long)]
    reload_every_tick: bool,
    /// Save the frames of `Screenshot` steps, and the last frame of each case that fails, in this folder.
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// Write the results as JUnit's XML.
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    backend: shared::BackendFlag,
    #[command(flatten)]
    selection: select::Arguments,
    #[command(flatten)]
    coverage: coverage::Arguments,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    if arguments.watch { watch::run(arguments, &library) } else { run_once(arguments, library) }
}

fn run_once(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let Suite { source, cases, unread } = Suite::find(&arguments.path)?;
    let project = Project::load(source, library);
    terminal::report(&project, &unread);
    let Arguments { reload_every_tick, seed, seeds, bless, .. } = *arguments;
    let (coverage, backend) = (arguments.coverage.is_wanted(), arguments.backend.chosen());
    let settings = Settings { backend, reload_every_tick, seed, seeds, bless, coverage, ..Settings::default() };
    let mut runner = match Runner::new(&project, settings) {
        Ok(runner) => runner,
        Err(errors) => {
            terminal::report(&project, &errors);
            // The report of an earlier run must not pass for this one's.
            return write_junit(arguments, &project, &[], &[unread, errors].concat()).and(Err(Failed));
        }
    };
    arguments.screenshots.iter().for_each(|folder| runner.save_screenshots(folder.clone()));

    let cases = match arguments.selection.select(cases, &arguments.path) {
        Err(none) if unread.is_empty() => {
            terminal::tell(&none);
            return write_junit(arguments, &project, &[], &[none]).and(Err(Failed));
        }
        selected => selected.unwrap_or_default(),
    };
    if arguments.selection.list {
        terminal::print(&cases.iter().map(|case| format!("{}\n", harmless(&case.title()))).collect::<String>())?;
        return if unread.is_empty() { Ok(()) } else { Err(Failed) };
    }

    let verdicts = run_in_order(&runner, &cases)?;
    let results = Vec::from_iter(cases.into_iter().zip(verdicts));
    let failed = results.iter().filter(|(_, verdict)| verdict.failure.is_some()).count();
    terminal::print(&reports(&project, &results, &runner.blessed()))?;
    let is_covered = runner.coverage().map_or(Ok(()), |coverage| arguments.coverage.report(&project, &coverage));
    terminal::print(&format!("\n{} passed, {} failed\n", results.len() - failed, failed + unread.len()))?;
    write_junit(arguments, &project, &results, &unread)?;
    if failed == 0 && unread.is_empty() { is_covered } else { Err(Failed) }
}

/// Lists each case as soon as it and all before it have ended.
fn run_in_order(runner: &Runner<'_>, cases: &[Case]) -> Result<Vec<Verdict>, Failed> {
    let (sender, ended) = mpsc::channel();
    let (mut verdicts, mut listed, mut printed) = (vec![None; cases.len()], 0, Ok(()));
    let marks = match terminal::colour(&io::stdout()) {
        Colour::On => ["\x1b[32mok\x1b[0m  ", "\x1b[1;31mFAIL\x1b[0m"],
        Colour::Off => ["ok  ", "FAIL"],
    };
    std::thread::scope(|scope| {
        scope.spawn(move || runner.run_each(cases, |index, verdict| drop(sender.send((index, verdict)))));
        for (index, verdict) in ended {
            verdicts[index] = Some(verdict);
            while let Some(Some(Verdict { failure, .. })) = verdicts.get(listed) {
                if printed.is_ok() {
                    let mark = marks[usize::from(failure.is_some())];
                    printed = terminal::print(&format!("{mark} {}\n", harmless(&cases[listed].title())));
                }
                listed += 1;
            }
        }
    });
    printed.map(|()| verdicts.into_iter().flatten().collect())
}

/// The failures, and then the files that were blessed.
fn reports(project: &Project, results: &[(Case, Verdict)], blessed: &[Name]) -> String {
    let (mut text, colour) = (String::new(), terminal::colour(&io::stdout()));
    let failures = || results.iter().filter_map(|(case, verdict)| Some((case, verdict.failure.as_ref()?)));
    for (case, failure) in failures() {
        text += &format!("\n---- {}\n{}", harmless(&case.title()), failure.report(project, colour));
    }
    if failures().any(|(_, failure)| failure.snapshot.is_some()) {
        text += "\n`--bless` stores the screenshots and traces that were found\n";
    }
    text.extend((!blessed.is_empty()).then_some('\n'));
    text.extend(blessed.iter().map(|file| format!("blessed {}\n", harmless(&project.source().shown(file)))));
    text
}

fn write_junit(
    arguments: &Arguments,
    project: &Project,
    results: &[(Case, Verdict)],
    errors: &[Diagnostic],
) -> Result<(), Failed> {
    write(arguments.junit.as_ref(), || junit(project, results, errors))
}

/// Writes a report, if a flag has named a file for it.
fn write(path: Option<&PathBuf>, report: impl FnOnce() -> String) -> Result<(), Failed> {
    path.map_or(Ok(()), |path| Ok(shared::write(path, report())?))
}
