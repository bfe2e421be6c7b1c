//! `wirework explore`.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use wirework_game::{Files, Project, Source};
use wirework_graph::document::{Document, Tests};
use wirework_graph::text::{self, harmless};
use wirework_graph::{Code, Diagnostic};
use wirework_harness::explore::{Finding, Kind, Limit, Progress, Report, Settings, explore};
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, progress::Meter, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, or a folder in one.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Stop searching after so many seconds.
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Stop searching when the states take about so many megabytes.
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// The seed of all random numbers.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The main quest. The default is the one that is called main, or else the one that begins with the game.
    #[arg(long, value_name = "GRAPH")]
    quest: Option<String>,
    /// A node that the story ends at. It may be repeated, and stands in for the ending screens that would be found.
    #[arg(long, value_name = "GRAPH/NODE")]
    ending: Vec<String>,
    /// Write the findings' tests into this folder. The default is `tests/found` in the project.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play every move in every state, and reuse no outcome. It is far slower.
    #[arg(long)]
    play_all: bool,
    /// Fail if the search is not complete.
    #[arg(long)]
    deny_incomplete: bool,
}

/// So many of the things that were left out are listed.
const MOST_LEFT_OUT: usize = 12;

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let (source, _) = Source::find(&arguments.path)?;
    let (Files::Folder(root), None) = (&source.files, &source.lone) else {
        return Err(shared::problem(
            Code::File,
            &arguments.path,
            "only a project can be explored, and this is in none",
        )
        .into());
    };
    let folder = arguments.out.clone().unwrap_or_else(|| root.join("tests").join("found"));
    let project = Project::load(source, library);
    let mut settings = Settings::default();
    (settings.time, settings.memory) = (arguments.time, (arguments.memory as usize).saturating_mul(1 << 20));
    (settings.seed, settings.plays_all) = (arguments.seed, arguments.play_all);
    (settings.quest, settings.endings) = (arguments.quest.clone(), arguments.ending.clone());

    let mut meter = Meter::new();
    let report = explore(&project, &settings, |progress| meter.show(|| progress_line(progress, settings.time)));
    meter.clear();
    let report = report.map_err(|errors| {
        terminal::report(&project, &errors);
        Failed
    })?;

    let (mut lines, mut unwritten) = (endings(&report), Vec::new());
    for finding in &report.findings {
        lines.extend([String::new(), format!("{}: {}", finding.kind.label(), finding.title)]);
        lines.extend(finding.notes.iter().map(|note| format!("  {note}")));
        match finding.test().map(|test| write(&folder, finding, &test)) {
            Some(Ok(path)) => {
                lines.push(format!("  {} fails at step {}: {}", path.display(), finding.steps.len(), finding.failure));
            }
            Some(Err(error)) => unwritten.push(error),
            None => lines.push("  no test could be made of it".into()),
        }
    }
    lines.extend([String::new()].into_iter().chain(summary(&report)));
    terminal::print(&lines.iter().fold(String::new(), |all, line| all + &harmless(line) + "\n"))?;
    unwritten.iter().for_each(terminal::tell);
    let has_bugs = report.findings.iter().any(|finding| finding.kind != Kind::Suspect);
    let has_failed = has_bugs || !unwritten.is_empty() || (arguments.deny_incomplete && !report.is_complete());
    if has_failed { Err(Failed) } else { Ok(()) }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "it must be a number of seconds above 0".into())
}

fn progress_line(progress: &Progress, time: Duration) -> String {
    let Progress { elapsed, states, explored, endings: (reached, endings), faults, memory, .. } = progress;
    let (elapsed, time, memory) = (elapsed.as_secs(), time.as_secs(), memory >> 20);
    format!("{elapsed}/{time} s  {explored}/{states} states  {reached}/{endings} endings  {faults} faults  {memory} MB")
}

fn endings(report: &Report) -> Vec<String> {
    let mut lines = vec![match (&report.main_quest, report.has_goal) {
        (Some(quest), _) => format!("The main quest is `{quest}`."),
        (None, true) => "There is no main quest, so the story is over at any of its endings.".into(),
        (None, false) => {
            "There is no main quest and no ending, so no soft-lock is looked for. `--quest` and `--ending` name them."
                .into()
        }
    }];
    lines.extend(report.endings.iter().map(|ending| {
        let (status, what) = (
            if ending.is_reached { "reached" } else { "not reached" },
            if ending.is_aside { "side quest" } else { "ending" },
        );
        format!("{status:<12} {what:<11} {}", ending.name)
    }));
    lines
}

fn summary(report: &Report) -> Vec<String> {
    let Progress { states, played, elapsed, .. } = report.progress;
    let mut first = match report.limit {
        None if report.is_complete() => "The search was complete".to_owned(),
        None => "The search was not complete".into(),
        Some(Limit::Time) => "The search was not complete, since its time ran out".into(),
        Some(Limit::Memory) => "The search was not complete, since its memory ran out".into(),
    };
    _ = write!(
        first,
        ": {states} states and {} moves in {:.1} s, with {played} moves played.",
        report.moves,
        elapsed.as_secs_f64()
    );
    let merged =
        "It merged states that differ only in clocks, wandering, random numbers, or what the story does not ask about.";
    let mut lines = vec![first, merged.into()];
    lines.extend((!report.left_out.is_empty()).then(|| "It left out:".into()));
    lines.extend(report.left_out.iter().take(MOST_LEFT_OUT).map(|line| format!("  {line}")));
    let more = report.left_out.len().saturating_sub(MOST_LEFT_OUT);
    lines.extend((more > 0).then(|| format!("  and {more} more")));
    let bugs = report.findings.iter().filter(|finding| finding.kind != Kind::Suspect).count();
    let mut last = match bugs {
        0 => "No findings".to_owned(),
        1 => "1 finding".into(),
        _ => format!("{bugs} findings"),
    };
    _ = match (report.has_goal, report.locked, report.undecided) {
        (false, ..) => write!(last, "."),
        (true, 0, 0) => write!(last, ". No state is soft-locked."),
        (true, locked, 0) => write!(last, ". Soft-locked states: {locked}."),
        (true, locked, undecided) => write!(last, ". Soft-locked states: {locked}. Undecided: {undecided}."),
    };
    lines.push(last);
    lines
}

/// Writes a test, and replaces only one that an earlier search has written.
fn write(folder: &Path, finding: &Finding, test: &Tests) -> Result<PathBuf, Diagnostic> {
    let is_free =
        |path: &PathBuf| !path.exists() || std::fs::read_to_string(path).is_ok_and(|text| text.contains(Finding::MARK));
    let numbered = (2..).map(|number| format!("{}_{number}", finding.name));
    let mut paths = [finding.name.clone()].into_iter().chain(numbered).map(|name| folder.join(name + Tests::SUFFIX));
    let path = paths.find(is_free).unwrap_or_default();
    shared::write(&path, text::write(test))?;
    Ok(path.strip_prefix(".").map_or(path.clone(), Path::to_owned))
}
