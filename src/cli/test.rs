//! `wirework test`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use wirework_game::Project;
use wirework_graph::Code;
use wirework_graph::text::harmless;
use wirework_harness::{Runner, Settings, Suite};
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, a folder in one, or a test file. `x.graph.ron` stands for `x.test.ron`.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run only the cases whose file or name contains this.
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Save after every tick, load into a fresh game, and fail if that ever differs from an unbroken one.
    #[arg(long)]
    reload_every_tick: bool,
    /// Save the frames of `Screenshot` steps, and the last frame of each case that fails, in this folder.
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let Suite { source, mut cases, unread } = Suite::find(&arguments.path)?;
    let project = Project::load(source, library);
    terminal::report(&project, &unread);
    let settings = Settings { reload_every_tick: arguments.reload_every_tick, ..Settings::default() };
    let mut runner = Runner::new(&project, settings).map_err(|errors| {
        terminal::report(&project, &errors);
        Failed
    })?;
    if let Some(folder) = &arguments.screenshots {
        runner.save_screenshots(folder.clone());
    }

    cases.retain(|case| arguments.filter.as_ref().is_none_or(|filter| case.title().contains(filter)));
    if cases.is_empty() && unread.is_empty() {
        // A mistyped path or filter must not pass for success.
        let cause = match &arguments.filter {
            Some(filter) => format!("no test case's file or name contains `{filter}`"),
            None => "no `*.test.ron` file here has a case".into(),
        };
        return Err(shared::problem(Code::Test, &arguments.path, cause).into());
    }

    let (mut list, mut reports, mut failed) = (String::new(), String::new(), 0);
    for (case, outcome) in cases.iter().zip(runner.run_all(&cases)) {
        let title = harmless(&case.title()).into_owned();
        list += &format!("{} {title}\n", if outcome.is_ok() { "ok  " } else { "FAIL" });
        if let Err(failure) = outcome {
            reports += &format!("\n---- {title}\n{}", failure.report(&project, terminal::colour(&io::stdout())));
            failed += 1;
        }
    }
    let (passed, failed) = (cases.len() - failed, failed + unread.len());
    terminal::print(&format!("{list}{reports}\n{passed} passed, {failed} failed\n"))?;
    if failed == 0 { Ok(()) } else { Err(Failed) }
}
