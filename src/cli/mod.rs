//! The command line. Each command has a module with its arguments and a `run`.

#[cfg(feature = "editor")]
mod edit;
mod render;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use wirework_graph::Diagnostic;
use wirework_graph::text::harmless;

/// Runs the command in the program's arguments.
///
/// The status is 0 for success, 1 for an error in what was given, and 2 for wrong usage.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        #[cfg(feature = "editor")]
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&error);
            ExitCode::FAILURE
        }
    }
}

/// Flow-graph visual scripting for 2D tile games.
#[derive(Parser)]
#[command(name = "wirework", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Open a project or a graph in the editor.
    #[cfg(feature = "editor")]
    Edit(edit::Arguments),
    /// Draw a whole Tiled map as a PNG image.
    Render(render::Arguments),
}

fn tell(diagnostic: &Diagnostic) {
    // With standard error closed, the status is all that can be said.
    let _ = writeln!(io::stderr(), "{}", harmless(&diagnostic.to_string()));
}
