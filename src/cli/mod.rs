//! The command line. Each command has a module with its arguments and a `run`.

mod check;
mod diff;
#[cfg(feature = "editor")]
mod edit;
mod explore;
mod fmt;
mod git;
#[cfg(feature = "window")]
mod live;
mod merge;
mod new;
mod nodes;
#[cfg(feature = "window")]
mod play;
mod render;
mod run;
mod shared;
mod terminal;
mod test;
mod texts;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};
use wirework_graph::Diagnostic;
use wirework_vm::Library;
use wirework_world::World;

#[cfg(feature = "editor")]
pub use self::edit::editor;
use self::terminal::tell;

/// Runs the command in the program's arguments, with these node types.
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
    let outcome = match Arguments::parse().command {
        Some(command) => run(command, library),
        #[cfg(feature = "editor")]
        None => edit::resume(library),
        #[cfg(not(feature = "editor"))]
        None => Err(Failed),
    };
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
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
    }
}

/// Flow-graph visual scripting for 2D tile games.
#[derive(Parser)]
#[command(name = "wirework", version, subcommand_required = cfg!(not(feature = "editor")))]
#[cfg_attr(
    feature = "editor",
    command(after_help = "With no command, the editor opens the last project or the example.")
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a project from a built-in template.
    New(new::Arguments),
    /// Open a project or a graph in the editor.
    #[cfg(feature = "editor")]
    Edit(edit::Arguments),
    /// Play a project in a window, and reload its files as they change.
    #[cfg(feature = "window")]
    Play(play::Arguments),
    /// Run a project or a graph with no window.
    Run(run::Arguments),
    /// Run a project's tests, with no window.
    Test(test::Arguments),
    /// Play a project in every way, to find faults, endings that cannot be reached, and soft-locks.
    Explore(explore::Arguments),
    /// List the node types, with their pins and help.
    Nodes(nodes::Arguments),
    /// List every error and warning of a project or a graph.
    Check(check::Arguments),
    /// Bring a project's table of translations up to date with its texts.
    Texts(texts::Arguments),
    /// Write a project's files as the editor would.
    Fmt(fmt::Arguments),
    /// Tell what has changed in graphs and levels, in terms of nodes, wires, objects and tiles.
    Diff(diff::Arguments),
    /// Merge two versions of a graph or a level, as git's merge driver.
    Merge(merge::Arguments),
    /// Draw a graph as an SVG picture, or a whole level or Tiled map as a PNG image.
    Render(render::Arguments),
}

/// A command has failed, and has said why.
struct Failed;

impl From<Diagnostic> for Failed {
    fn from(diagnostic: Diagnostic) -> Self {
        tell(&diagnostic);
        Self
    }
}
