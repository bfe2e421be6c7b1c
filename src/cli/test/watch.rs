//! `wirework test --watch`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use wirework_game::Watch;
use wirework_harness::Suite;
use wirework_vm::Library;
use wirework_world::World;

use super::{Arguments, run_once};
use crate::cli::{Failed, terminal};

/// Runs until it is interrupted. A failure, or an error in the project, only waits for the next change.
pub fn run(arguments: &Arguments, library: &Arc<Library<World>>) -> Result<(), Failed> {
    const SOON: Duration = Duration::from_millis(25);
    let Arguments { screenshots, junit, coverage, .. } = arguments;
    let own =
        [screenshots, junit, &coverage.lcov, &coverage.html].into_iter().flatten().filter_map(|path| canonical(path));
    let (wake, woken) = mpsc::channel();
    // It begins before the first run, so that no change is missed.
    let watch = Watch::ignoring(&Suite::find(&arguments.path)?.source, own.collect(), move || _ = wake.send(()))?;
    let mut watch = watch.ok_or(Failed)?;
    loop {
        if io::stdout().is_terminal() {
            terminal::print("\x1b[2J\x1b[H")?;
        }
        _ = run_once(arguments, library.clone());
        terminal::say("watching for changes; Ctrl+C stops");
        while watch.changed().is_none() {
            if watch.is_waiting() { std::thread::sleep(SOON) } else { woken.recv().map_err(|_| Failed)? }
        }
    }
}

/// The canonical form of a path that need not exist yet.
fn canonical(path: &Path) -> Option<PathBuf> {
    let whole = std::path::absolute(path).ok()?;
    whole.ancestors().find_map(|part| Some(part.canonicalize().ok()?.join(whole.strip_prefix(part).ok()?)))
}
