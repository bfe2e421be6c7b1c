//! Runs cases against one build of a project.

use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;
use wirework_game::{Build, Project};
use wirework_graph::Diagnostic;
use wirework_vm::Options;

use crate::{Case, Failure, play::play};

/// How cases are run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// How the project is compiled.
    pub options: Options,
    /// Whether a twin of each game is saved and loaded afresh after every tick, and must stay the same as the original.
    pub reload_every_tick: bool,
}

/// A compiled project, ready to run any number of cases at once.
pub struct Runner<'a> {
    project: &'a Project,
    settings: Settings,
    build: Build,
    screenshots: Option<PathBuf>,
    /// Cases run on the code that players get. Since a game is deterministic, one that fails can be run again with probes.
    probed: OnceLock<Option<Build>>,
}

impl<'a> Runner<'a> {
    /// Compiles a project, or gives its errors.
    pub fn new(project: &'a Project, settings: Settings) -> Result<Self, Vec<Diagnostic>> {
        let build = project.compile(settings.options)?;
        Ok(Self { project, settings, build, screenshots: None, probed: OnceLock::new() })
    }

    /// Has it save the frames of `Screenshot` steps, and the last frame of each case that fails, in a folder.
    pub fn save_screenshots(&mut self, folder: PathBuf) {
        self.screenshots = Some(folder);
    }

    /// Runs one case in a new game.
    pub fn run(&self, case: &Case) -> Result<(), Box<Failure>> {
        let play = |build| play(case, build, self.settings.reload_every_tick, self.screenshots.as_deref());
        play(&self.build).map_err(|mut failure| {
            let probed = || self.project.compile(Options { probes: true, ..self.settings.options }).ok();
            if let Some(Err(again)) = self.probed.get_or_init(probed).as_ref().map(play) {
                failure.trace = again.trace;
            }
            failure
        })
    }

    /// Runs cases on all processors, and gives their outcomes in the same order.
    pub fn run_all(&self, cases: &[Case]) -> Vec<Result<(), Box<Failure>>> {
        cases.par_iter().map(|case| self.run(case)).collect()
    }
}
