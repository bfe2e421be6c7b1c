//! Testing a project under `cargo test`.
//!
//! [`main`] makes each case of a project's `*.test.ron` files a test of its own. It goes in a test target that has
//! `harness = false`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     wirework::testing::main("game", wirework::nodes::standard())
//! }
//! ```
//!
//! A [`Fixture`] plays the same steps from an ordinary `#[test]`:
//!
//! ```
//! use wirework::testing::Fixture;
//!
//! let project = Fixture::open("examples/language", wirework::nodes::standard());
//! let mut game = project.game();
//! game.graph("health(hp: 3)").send("hit(amount: 2)").not_emitted("died");
//! assert_eq!(game.value::<i64>("hp"), 1);
//! game.send("hit(amount: 2)").emitted("died");
//! ```

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use wirework_game::Project;
use wirework_graph::text::{Colour, harmless};
pub use wirework_harness::{Fixture, TestGame};
use wirework_harness::{Runner, Settings, Suite};
use wirework_vm::Library;
use wirework_world::World;

/// Runs a project's cases as `cargo test` runs any tests, with its filters and flags.
///
/// `path` is as for `wirework test`, and starts from the package's folder. `WIREWORK_BLESS=1` stands for `--bless`.
pub fn main(path: impl AsRef<Path>, library: Library<World>) -> ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials(path, library)).exit_code()
}

/// The tests that [`main`] runs. They are named as `doors/gate::opens once`.
///
/// A file that cannot be read, a project with errors and a project with no cases are each a test that fails. The
/// project stays in memory until the program ends.
#[doc(hidden)]
pub fn trials(path: impl AsRef<Path>, library: Library<World>) -> Vec<Trial> {
    let failing = |name: &str, report: String| Trial::test(harmless(name), move || Err(report.into()));
    let Suite { source, cases, unread } = match Suite::find(path.as_ref()) {
        Ok(suite) => suite,
        Err(error) => return vec![failing("project", harmless(&error.to_string()).into())],
    };
    let project = &*Box::leak(Box::new(Project::load(source, Arc::new(library))));
    let report = |errors: &[_]| project.report(errors, Colour::Off);
    let mut trials = Vec::from_iter(unread.chunks(1).map(|error| failing(&error[0].place.file, report(error))));
    // Each case fails with a project's errors, so that no filter can hide them.
    let settings = Settings { bless: Fixture::blesses(), ..Settings::default() };
    let runner = Arc::new(Runner::new(project, settings).map_err(|errors| report(&errors)));
    trials.extend(cases.into_iter().map(|case| {
        let (runner, name) = (runner.clone(), format!("{}::{}", case.stem(), case.name));
        Trial::test(harmless(&name), move || {
            runner.as_ref().as_ref()?.run(&case).map_err(|failure| {
                let advice = failure.snapshot.as_ref().map(|_| format!("  `{}=1` blesses\n", Fixture::BLESS));
                (failure.report(project, Colour::Off) + &advice.unwrap_or_default()).into()
            })
        })
    }));
    if trials.is_empty() {
        trials.push(failing("project", format!("no `*.test.ron` file in {} has a case", path.as_ref().display())));
    }
    trials
}
