//! The panel of tests: running cases, what came of them, and their coverage.

mod job;
mod list;
mod marks;
mod report;

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Color32, Key, KeyboardShortcut, Modifiers, RichText, Ui, UiBuilder, WidgetType};
use wirework_graph::{Name, document::Step};
use wirework_harness::{Case, Failure, Verdict, coverage::Coverage};

pub use self::{
    job::{Job, News, Work},
    marks::overlay,
    report::failure_buttons,
};
use crate::{
    command::{Command, Commands},
    project::Project,
    theme,
    thumbnails::Thumbnails,
    widgets,
};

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
    /// The rows of the list that showed in the last frame.
    in_sight: std::ops::Range<usize>,
    results: BTreeMap<CaseKey, Ran>,
    filter: String,
}

/// What menus and buttons can ask of the tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    RunAll,
    RunFailed,
    Stop,
    ToggleCoverage,
    /// Starts a game that is meant to become a test.
    Record,
    /// Makes a test of the game that is being played, up to the present moment.
    Keep,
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
        if verdict.failure.is_some() && self.selected.as_ref().and_then(|key| self.failure(key)).is_none() {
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
        let whole = ui.available_rect_before_wrap();
        let (first, second) = match whole.width() < 1.2 * whole.height() {
            true => whole.split_top_bottom_at_fraction(0.5),
            false => whole.split_left_right_at_fraction(0.45),
        };
        let far = if first.top() == second.top() { second.left_bottom() } else { second.right_top() };
        ui.painter().line_segment([second.left_top(), far], (1.0, theme::raised()));
        let gap = (second.min - first.min).normalized() * 8.0;
        let mut part = |salt: &str, rect: egui::Rect, show: &mut dyn FnMut(&mut Ui)| {
            ui.scope_builder(UiBuilder::new().id_salt(salt).max_rect(rect), |ui| {
                ui.shrink_clip_rect(rect.expand(2.0));
                show(ui);
            });
        };
        part("cases", egui::Rect { max: first.max - gap, ..first }, &mut |ui| self.list(ui, project, commands));
        let rest = egui::Rect { min: second.min + gap, ..second };
        part("report", rest, &mut |ui| self.report(ui, project, thumbnails, commands));
    }

    fn toolbar(&self, ui: &mut Ui, project: &Project, can: &[Action], commands: &mut Commands) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let first = if self.job.is_some() { (Action::Stop, "⏹ Stop") } else { (Action::RunAll, "▶ Run all") };
        let last = if can.contains(&Action::Keep) {
            (Action::Keep, "Keep as a test…")
        } else {
            (Action::Record, "⏺ Record")
        };
        for (action, text) in [first, (Action::RunFailed, "Run failed"), (Action::ToggleCoverage, "Coverage"), last] {
            let is_lit = action == Action::Keep || action == Action::ToggleCoverage && self.measures;
            let button = ui.add_enabled(can.contains(&action), Button::new(text).selected(is_lit));
            let keys = action.shortcut().map(|keys| format!(" ({})", ui.ctx().format_shortcut(&keys)));
            let button = widgets::named(button, WidgetType::Button, || action.label().into());
            if button.on_hover_text(format!("{}{}", action.label(), keys.unwrap_or_default())).clicked() {
                commands.push(Command::Act(crate::action::Action::Tests(action)));
            }
        }
        ui.add_space(6.0);
        let (passed, failed) = self.counts(project);
        if failed > 0 {
            let button = Button::new(RichText::new(format!("{failed} failed")).color(theme::error()));
            if ui.add(button.frame_when_inactive(false)).on_hover_text("Go to the next failure").clicked() {
                let all = Vec::from_iter(keys(project).filter(|key| self.failure(key).is_some()));
                let next = all.iter().find(|key| Some(*key) > self.selected.as_ref()).or(all.first());
                commands.push(Command::Cases(Request::Show, Vec::from_iter(next.cloned())));
            }
        }
        for (count, word, colour) in
            [(passed, "passed", theme::running()), (self.waiting.len(), "to go", theme::weak())]
        {
            if count > 0 {
                ui.label(RichText::new(format!("{count} {word}")).color(colour));
                ui.add_space(4.0);
            }
        }
    }

    /// How many of the cases that there still are have passed, and how many have failed.
    fn counts(&self, project: &Project) -> (usize, usize) {
        let results =
            self.results.iter().filter(|(key, _)| steps(project, key).is_some() && !self.waiting.contains(key));
        results.fold((0, 0), |(passed, failed), (_, ran)| match ran.verdict.failure {
            None => (passed + 1, failed),
            Some(_) => (passed, failed + 1),
        })
    }
}

impl Action {
    pub const ALL: [Self; 6] =
        [Self::RunAll, Self::RunFailed, Self::Stop, Self::ToggleCoverage, Self::Record, Self::Keep];

    pub fn label(self) -> &'static str {
        match self {
            Self::RunAll => "Run all tests",
            Self::RunFailed => "Run the failed tests",
            Self::Stop => "Stop the tests",
            Self::ToggleCoverage => "Show or hide coverage",
            Self::Record => "Record a test",
            Self::Keep => "Keep this play as a test…",
        }
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        match self {
            Self::RunAll => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::T)),
            Self::RunFailed => Some(KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::T)),
            _ => None,
        }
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
