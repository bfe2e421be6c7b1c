//! The reports of coverage, and the least that a run must reach.

use std::path::PathBuf;
use std::str::FromStr;

use wirework_game::Project;
use wirework_harness::coverage::{Coverage, Measure};

use super::write;
use crate::cli::{Failed, terminal};

#[derive(clap::Args)]
#[group(id = "reports")]
#[command(next_help_heading = "Coverage")]
pub struct Arguments {
    /// Show which nodes, wires, branches and states the cases have reached. Each flag below does so too.
    #[arg(long)]
    coverage: bool,
    /// Fail if less than this percentage of nodes is reached. `wires=90`, `branches=80` and `states=100` set the others.
    #[arg(long, value_name = "PERCENT", value_delimiter = ',')]
    min_coverage: Vec<Minimum>,
    /// Write coverage as LCOV, against the lines of the graphs' files.
    #[arg(long, value_name = "FILE")]
    pub lcov: Option<PathBuf>,
    /// Write coverage as one page of HTML, with each graph drawn.
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Clone, Copy)]
struct Minimum(Measure, f64);

impl Arguments {
    pub fn is_wanted(&self) -> bool {
        self.coverage || !self.min_coverage.is_empty() || self.lcov.is_some() || self.html.is_some()
    }

    pub fn report(&self, project: &Project, coverage: &Coverage) -> Result<(), Failed> {
        terminal::print(&format!("\n{}", coverage.summary()))?;
        let mut outcome = write(self.lcov.as_ref(), || coverage.lcov(project));
        outcome = write(self.html.as_ref(), || coverage.html(project)).and(outcome);
        for &Minimum(measure, least) in &self.min_coverage {
            let share = coverage.share(measure);
            if share.percent() < least {
                terminal::say(format_args!(
                    "error: the tests cover {share} of {}, and must cover {least}%",
                    measure.name()
                ));
                outcome = Err(Failed);
            }
        }
        outcome
    }
}

impl FromStr for Minimum {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, percent) = text.split_once('=').unwrap_or((Measure::Nodes.name(), text));
        let measure = Measure::ALL.into_iter().find(|measure| measure.name() == name);
        let percent = percent.trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
        Ok(Self(
            measure.ok_or("what is counted is `nodes`, `wires`, `branches` or `states`")?,
            percent.ok_or("a percentage is a number from 0 to 100")?,
        ))
    }
}
