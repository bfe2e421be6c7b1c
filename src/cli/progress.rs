//! One line on a terminal that says how far long work has got.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// It shows nothing for work that is quick, or where standard error is not a terminal.
pub struct Meter {
    due: Option<Instant>,
    is_shown: bool,
}

const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

impl Meter {
    pub fn new() -> Self {
        let can_redraw = io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb");
        Self { due: can_redraw.then(|| Instant::now() + DELAY), is_shown: false }
    }

    pub fn show(&mut self, line: impl FnOnce() -> String) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            (self.due, self.is_shown) = (Some(Instant::now() + REDRAW), true);
            draw(&line());
        }
    }

    /// Takes the line away, so that something else can be written.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            draw("");
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Replaces the line that the cursor is on, without wrapping.
fn draw(line: &str) {
    // Work goes on with standard error closed.
    let _ = write!(io::stderr(), "\r\x1b[2K\x1b[?7l{line}\x1b[?7h");
}
