//! The panel of tests: running cases, what came of them, and their coverage.

mod job;
mod list;
mod marks;
mod report;
mod toolbar;

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, Ui};
use wirework_graph::{Name, document::Step};
use wirework_harness::{Case, Failure, Verdict, coverage::Coverage};

pub use self::{
    job::{Job, News, Work},
    marks::overlay,
    report::failure_buttons,
    toolbar::Action,
};
use crate::{command::Commands, dock::Halves, project::Project, theme, thumbnails::Thumbnails};

/// A case's file and name.
pub type CaseKey = (Name, Name);

#[derive(Default)]
pub struct Testing {
    pub job: Option<Job>,
    /// The cases that the job has yet to tell of.
    pub waiting: BTreeSet<CaseKey>,
    pub selected: Option<CaseKey>,
    /// Whether runs count what they reach.
    pub measures: bool,
    /// That of the last such run.
    pub coverage: Option<Measured>,
    /// What there is to say of the last job, apart from its results.
    pub notes: Vec<String>,
    /// Whether the form is to bring the step that has failed into sight.
    pub seeks_step: bool,
    /// Whether the list is to do so for the selected case.
    seeks_case: bool,
    results: BTreeMap<CaseKey, Ran>,
    filter: String,
}

/// What can be asked of one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Shows its steps, at the one that has failed.
    Show,
    Run,
    /// Runs it, and stores its screenshots and traces.
    Bless,
    Debug,
}

pub struct Measured {
    pub coverage: Coverage,
    /// How many cases it is of, and of which revision of the project.
    pub cases: usize,
    pub revision: u64,
}

struct Ran {
    verdict: Verdict,
    /// The steps as they were then, and the project's revision.
    steps: Vec<Step>,
    revision: u64,
}

impl Testing {
    pub fn note(&mut self, case: Case, verdict: Verdict, revision: u64) {
        let key = (case.file, case.name);
        self.waiting.remove(&key);
        let shows_another = self.selected.as_ref().is_some_and(|other| *other != key && self.failure(other).is_some());
        if verdict.failure.is_some() && !shows_another {
            self.select(key.clone());
        }
        self.results.insert(key, Ran { verdict, steps: case.steps, revision });
    }

    /// Also brings it into sight.
    pub fn select(&mut self, key: CaseKey) {
        (self.selected, self.seeks_case) = (Some(key), true);
    }

    pub fn failure(&self, key: &CaseKey) -> Option<&Failure> {
        self.results.get(key)?.verdict.failure.as_deref()
    }

    /// The index of the step that a case has failed at, unless the steps before that one have changed since.
    pub fn failed_step(&self, key: &CaseKey, steps: &[Step]) -> Option<usize> {
        let index: usize = self.failure(key)?.diagnostic.place.keys.get(2)?.parse().ok()?;
        (steps.get(..index)? == self.results.get(key)?.steps.get(..index)?).then_some(index)
    }

    /// A symbol for how a case last went, its colour, and the same in a word. It fades when the project changes.
    pub fn mark(&self, project: &Project, key: &CaseKey) -> (&'static str, Color32, &'static str) {
        let Some(ran) = self.results.get(key).filter(|_| !self.waiting.contains(key)) else {
            return if self.waiting.contains(key) {
                ("⏳", theme::weak(), "waiting")
            } else {
                ("○", theme::weak(), "not run")
            };
        };
        let strength = if ran.revision == project.checked_in() { 1.0 } else { 0.55 };
        match ran.verdict.failure {
            None => ("✔", theme::running().gamma_multiply(strength), "passed"),
            Some(_) => ("✖", theme::error().gamma_multiply(strength), "failed"),
        }
    }

    /// `can` says whether an action is offered now.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        can: &[Action],
        thumbnails: &mut Thumbnails,
        commands: &mut Commands,
    ) {
        ui.horizontal_wrapped(|ui| self.toolbar(ui, project, can, commands));
        let halves = Halves::new(ui, 0.45 * ui.available_width());
        halves.first(ui, |ui| self.list(ui, project, commands));
        halves.second(ui, |ui| self.report(ui, project, thumbnails, commands));
    }
}

/// Every case of the project, by file and then by name.
pub fn keys(project: &Project) -> impl Iterator<Item = CaseKey> {
    let files = project.sources().tests.iter();
    files.flat_map(|(file, tests)| tests.cases.keys().map(|name| (file.clone(), name.clone())))
}

pub fn steps<'a>(project: &'a Project, (file, name): &CaseKey) -> Option<&'a Vec<Step>> {
    project.sources().tests.get(file)?.cases.get(name)
}
