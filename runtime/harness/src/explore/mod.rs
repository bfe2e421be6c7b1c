//! Plays a project in all the ways that a player could, to find faults, endings that cannot be reached, and soft-locks.
//!
//! The `story` says what states are compared by, and which parts of a state each move can depend on. The `search` goes
//! through the states. It has an `actor` play a move in the real game the first time that those parts have some values,
//! and reuses the outcome wherever they have them again. The `verdict` reads the graph of states, and each finding is
//! played anew from the start, as a `witness`.

mod actor;
mod answers;
mod atlas;
mod attempt;
mod blame;
mod journey;
mod report;
mod search;
mod stage;
mod story;
mod verdict;
mod view;
mod walks;
mod witness;

use std::time::{Duration, Instant};

pub use report::{EndingReport, Finding, Kind, Limit, Progress, Report};
use wirework_game::Project;
use wirework_graph::Diagnostic;
use wirework_vm::Options;

use self::{search::Search, stage::Stage, story::Story};

/// What to look for, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// How long the search may take. Writing the tests of its findings comes after that.
    pub time: Duration,
    /// About how many bytes its states and snapshots may take.
    pub memory: usize,
    /// The seed of the game's random numbers.
    pub seed: u64,
    /// The graph of the main quest, if it is not the one that would be taken for it.
    pub quest: Option<String>,
    /// The nodes that the story ends at, as `graph/node`, if they are not the ones that would be taken for its endings.
    pub endings: Vec<String>,
    /// Whether every move is played in every state, and no outcome is reused.
    pub plays_all: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: 2 << 30,
            seed: 0,
            quest: None,
            endings: Vec::new(),
            plays_all: false,
        }
    }
}

/// Explores a project on all processors, and tells of its progress as it goes. It fails if the project has errors, or
/// lacks what the settings name.
///
/// Unless its time runs out, the same project and settings give the same report.
pub fn explore(
    project: &Project,
    settings: &Settings,
    mut progress: impl FnMut(&Progress),
) -> Result<Report, Vec<Diagnostic>> {
    let began = Instant::now();
    let (plain, probed) = (Options::default(), Options { probes: true, ..Options::default() });
    let (plain, probed) = (project.compile(plain)?, project.compile(probed)?);
    let story = Story::new(project, settings).map_err(|error| vec![error])?;
    let stage = Stage::new(project, &story, probed, settings, began);
    let mut search = Search::new(&stage);
    search.run(&mut progress);
    Ok(report::make(&search, &plain))
}
