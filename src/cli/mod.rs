//! The command line. Each command has a module with its arguments and a `run`.

mod check;
mod completions;
mod diff;
#[cfg(feature = "editor")]
mod edit;
mod explore;
#[cfg(feature = "window")]
mod export;
#[cfg(feature = "window")]
mod exported;
mod fmt;
mod git;
#[cfg(feature = "window")]
mod live;
mod merge;
mod new;
mod nodes;
#[cfg(feature = "window")]
mod play;
mod progress;
mod render;
mod run;
mod shared;
mod terminal;
mod test;
mod texts;

use std::process::ExitCode;
use std::sync::Arc;

use clap::builder::Styles;
use clap::{CommandFactory, Parser, Subcommand};
use wirework_graph::Diagnostic;
use wirework_vm::Library;
use wirework_world::World;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub use self::edit::editor;
use self::terminal::tell;

/// Runs the command in the program's arguments, with these node types.
///
/// In a folder that `wirework export` has written, it plays that game instead.
///
/// The status is 0 for success, 1 for an error in the project, a failed test or a fault, and 2 for wrong usage.
///
/// ```no_run
/// use wirework::node;
///
/// node! {
///     /// Twice a number.
///     fn double(number: i64) -> i64 {
///         number.wrapping_mul(2)
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     let mut library = wirework::nodes::standard();
///     library.add("mine.double", double());
///     wirework::cli::main(library)
/// }
/// ```
pub fn main(library: Library<World>) -> ExitCode {
    let library = Arc::new(library);
    let status = |outcome: Result<(), Failed>| outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    #[cfg(feature = "window")]
    if let Some(project) = exported::project() {
        return status(exported::run(&project, library));
    }
    status(match Arguments::parse().command {
        Some(command) => run(command, library),
        #[cfg(feature = "editor")]
        None => edit::resume(library),
        #[cfg(not(feature = "editor"))]
        None => Err(Failed),
    })
}

fn run(command: Command, library: Arc<Library<World>>) -> Result<(), Failed> {
    match command {
        Command::New(arguments) => new::run(&arguments),
        #[cfg(feature = "editor")]
        Command::Edit(arguments) => edit::run(&arguments, library),
        #[cfg(feature = "window")]
        Command::Play(arguments) => play::run(&arguments, library),
        Command::Run(arguments) => run::run(&arguments, library),
        Command::Test(arguments) => test::run(&arguments, library),
        Command::Explore(arguments) => explore::run(&arguments, library),
        Command::Nodes(arguments) => nodes::run(&arguments, library.catalog()),
        Command::Check(arguments) => check::run(&arguments, library),
        Command::Texts(arguments) => texts::run(&arguments),
        Command::Fmt(arguments) => fmt::run(&arguments, library),
        Command::Diff(arguments) => diff::run(&arguments, library.catalog()),
        Command::Merge(arguments) => merge::run(&arguments, library.catalog()),
        Command::Render(arguments) => render::run(&arguments, library),
        #[cfg(feature = "window")]
        Command::Export(arguments) => export::run(&arguments, library),
        Command::Completions(arguments) => completions::run(&arguments, Arguments::command()),
    }
}

/// Flow-graph visual scripting for 2D tile games.
#[derive(Parser)]
#[command(name = "wirework", version, subcommand_required = cfg!(not(feature = "editor")))]
#[cfg_attr(feature = "editor", command(after_help = examples(&[
    ("", "Open the editor on the last project, or the example"),
    ("new mygame", "Make a project"),
    ("edit mygame", "Open it in the editor"),
    ("test mygame", "Run its tests"),
    ("export mygame", "Make a folder to hand to players"),
])))]
#[cfg_attr(not(feature = "editor"), command(after_help = examples(&[
    ("new mygame", "Make a project"),
    ("test mygame", "Run its tests"),
])))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a project from a built-in template.
    #[command(after_help = examples(&[
        ("new mygame", "A lever, a door and a chest"),
        ("new mygame --template rpg", "A whole small RPG"),
    ]))]
    New(new::Arguments),
    /// Open a project or a graph in the editor.
    #[cfg(feature = "editor")]
    #[command(after_help = examples(&[
        ("edit mygame", "Open a project"),
        ("edit mygame --replay bug.replay", "Open a recording in the debugger"),
    ]))]
    Edit(edit::Arguments),
    /// Play a project in a window, and reload its files as they change.
    #[cfg(feature = "window")]
    #[command(after_help = examples(&[
        ("play levels/cave.level.ron", "Start in one level"),
        ("play --record bug.replay", "Keep a recording"),
    ]))]
    Play(play::Arguments),
    /// Run a project or a graph with no window.
    #[command(after_help = examples(&[
        ("run door.graph.ron --ticks 10", "Give a graph to one object, and print its log"),
        ("run --ticks 60 --screenshot first.png", "Draw the game after one second"),
    ]))]
    Run(run::Arguments),
    /// Run a project's tests, with no window.
    #[command(after_help = examples(&[
        ("test --filter door --watch", "Run some cases whenever a file changes"),
        ("test --min-coverage 90 --junit tests.xml", "For CI"),
    ]))]
    Test(test::Arguments),
    /// Play a project in every way, to find faults, endings that cannot be reached, and soft-locks.
    #[command(after_help = examples(&[("explore --time 300", "Search for five minutes at most")]))]
    Explore(explore::Arguments),
    /// List the node types, with their pins and help.
    #[command(after_help = examples(&[("nodes wait", "Those with `wait` in their id")]))]
    Nodes(nodes::Arguments),
    /// List every error and warning of a project or a graph.
    #[command(after_help = examples(&[
        ("check --deny-warnings", "For CI"),
        ("check --save old.save", "See what a player's save would lose"),
    ]))]
    Check(check::Arguments),
    /// Bring a project's table of translations up to date with its texts.
    #[command(after_help = examples(&[("texts --add fr", "Add a column for French")]))]
    Texts(texts::Arguments),
    /// Write a project's files as the editor would.
    #[command(after_help = examples(&[
        ("fmt --check", "For CI"),
        ("fmt door.graph.ron --arrange", "Also lay out its nodes"),
    ]))]
    Fmt(fmt::Arguments),
    /// Tell what has changed in graphs and levels, in terms of nodes, wires, objects and tiles.
    #[command(after_help = examples(&[
        ("diff", "What has changed since the last commit"),
        ("diff old.graph.ron new.graph.ron", "What differs between two files"),
    ]))]
    Diff(diff::Arguments),
    /// Merge two versions of a graph or a level, as git's merge driver.
    #[command(after_help = examples(&[("merge --install", "Have git use it in this clone")]))]
    Merge(merge::Arguments),
    /// Draw a graph as an SVG picture, or a whole level or Tiled map as a PNG image.
    #[command(after_help = examples(&[
        ("render door.graph.ron -o door.svg", "A graph"),
        ("render yard.level.ron -o yard.png", "A level"),
    ]))]
    Render(render::Arguments),
    /// Check a project, and write a folder that players can run.
    #[cfg(feature = "window")]
    #[command(after_help = examples(&[
        ("export mygame", "Write `mygame-export`"),
        ("export mygame -o dist --program small/wirework", "With another build of this program"),
    ]))]
    Export(export::Arguments),
    /// Write a script that completes these commands in a shell.
    #[command(after_help = examples(&[
        ("completions bash > ~/.local/share/bash-completion/completions/wirework", ""),
        ("completions fish > ~/.config/fish/completions/wirework.fish", ""),
    ]))]
    Completions(completions::Arguments),
}

/// The end of a command's help, from arguments and what they do.
fn examples(rows: &[(&str, &str)]) -> String {
    let (width, heading) = (rows.iter().map(|row| row.0.len()).max().unwrap_or(0), *Styles::default().get_header());
    let line =
        |(arguments, does): &(&str, &str)| format!("\n  wirework {arguments:width$}  {does}").trim_end().to_owned();
    format!("{heading}Examples:{heading:#}{}", rows.iter().map(line).collect::<String>())
}

/// A command has failed, and has said why.
struct Failed;

impl From<Diagnostic> for Failed {
    fn from(diagnostic: Diagnostic) -> Self {
        tell(&diagnostic);
        Self
    }
}
