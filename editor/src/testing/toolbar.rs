//! What can be asked of the tests as a whole, and the row of buttons and counts above them.

use egui::{Button, Key, KeyboardShortcut, Modifiers, RichText, Ui, WidgetType};

use super::{Request, Testing, keys, steps};
use crate::{
    command::{Command, Commands},
    project::Project,
    theme, widgets,
};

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

impl Testing {
    pub(super) fn toolbar(&self, ui: &mut Ui, project: &Project, can: &[Action], commands: &mut Commands) {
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
            let keys = action.shortcut().map(|keys| format!(" ({})", widgets::shortcut(ui.ctx(), &keys)));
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
