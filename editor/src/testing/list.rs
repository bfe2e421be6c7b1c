//! The list of all cases, under their files.

use egui::{
    Align, Atom, AtomExt, Button, Layout, Rect, Response, RichText, ScrollArea, TextEdit, Ui, WidgetType,
    style::ScrollAnimation, vec2,
};
use wirework_graph::{Name, text::harmless};

use super::{CaseKey, Request, Testing};
use crate::{
    action::Action,
    command::{Command, Commands},
    project::{Kind, Project},
    theme, widgets,
};

const ROW: f32 = 21.0;

impl Testing {
    pub(super) fn list(&mut self, ui: &mut Ui, project: &Project, commands: &mut Commands) {
        let rows = self.rows(project);
        if rows.is_empty() && self.filter.is_empty() {
            ui.weak("The project has no tests. Record one as you play, or write its steps.");
            if ui.add_enabled(!project.is_lone_graph(), Button::new("New test…")).clicked() {
                commands.push(Command::Act(Action::New(Kind::Tests)));
            }
            return;
        }
        let field = TextEdit::singleline(&mut self.filter).hint_text("Filter").desired_width(f32::INFINITY);
        let field = widgets::named(ui.add(field), WidgetType::TextEdit, || "Filter the tests".into());
        if rows.is_empty() {
            ui.weak("No case is like that.");
        }
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.add_space(3.0);
        let is_selected = |(file, name): &(Name, Option<Name>)| {
            self.selected.as_ref().is_some_and(|key| (&key.0, Some(&key.1)) == (file, name.as_ref()))
        };
        let sought = rows.iter().position(is_selected).filter(|_| std::mem::take(&mut self.seeks_case));
        let mut area = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
        if field.changed() {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show_rows(ui, ROW, rows.len(), |ui, shown| {
            if let Some(row) = sought {
                let top = ui.max_rect().top() + (row as f32 - shown.start as f32) * ROW;
                let with_neighbours = Rect::from_x_y_ranges(ui.max_rect().x_range(), top - ROW / 2.0..=top + 1.5 * ROW);
                ui.scroll_to_rect_animation(with_neighbours, None, ScrollAnimation::none());
            }
            for (file, name) in &rows[shown] {
                let layout = Layout::right_to_left(Align::Center);
                ui.allocate_ui_with_layout(vec2((ui.available_width() - 8.0).max(0.0), ROW), layout, |ui| match name {
                    Some(name) => self.case(ui, project, (file.clone(), name.clone()), commands),
                    None => heading(ui, project, file, &rows, commands),
                });
            }
        });
    }

    /// Each file, and then those of its cases that the filter leaves, or whose failure shows. One that does not parse
    /// has none.
    fn rows(&self, project: &Project) -> Vec<(Name, Option<Name>)> {
        let (filter, mut rows) = (self.filter.trim().to_lowercase(), Vec::new());
        let fits = |text: &str| filter.is_empty() || text.to_lowercase().contains(&filter);
        let reported = self.selected.as_ref().filter(|key| self.failure(key).is_some());
        let unread = project.problems().map(|problem| &problem.place.file);
        let unread = unread.filter(|file| Kind::of(file) == Some(Kind::Tests) && project.flaw(file).is_some());
        rows.extend(unread.map(|file| (file.clone(), None)));
        for (file, tests) in project.sources().tests.iter().filter(|(file, _)| project.flaw(file).is_none()) {
            let is_reported = |name: &Name| reported.is_some_and(|key| (&key.0, &key.1) == (file, name));
            let mut names =
                tests.cases.keys().filter(|name| fits(title(file)) || fits(name) || is_reported(name)).peekable();
            rows.extend(names.peek().map(|_| (file.clone(), None)));
            rows.extend(names.map(|name| (file.clone(), Some(name.clone()))));
        }
        rows
    }

    fn case(&self, ui: &mut Ui, project: &Project, key: CaseKey, commands: &mut Commands) {
        let (symbol, colour, word) = self.mark(project, &key);
        let time = self.results.get(&key).map(|ran| format!("{} ms", ran.verdict.time.as_millis())).unwrap_or_default();
        let (mark, time) =
            (RichText::new(symbol).color(colour).atom_size(vec2(16.0, 14.0)), RichText::new(time).small().weak());
        let row = Button::selectable(
            self.selected.as_ref() == Some(&key),
            (mark, harmless(&key.1).as_ref().atom_shrink(true), Atom::grow(), time),
        );
        if run_button(ui, &key.1) {
            commands.push(Command::Cases(Request::Run, vec![key.clone()]));
        }
        if widgets::named(fill(ui, row, 8.0), WidgetType::Button, || format!("Test {}: {word}", key.1)).clicked() {
            commands.push(Command::Cases(Request::Show, vec![key]));
        }
    }
}

/// Gives a button the rest of its row, after an indent.
fn fill(ui: &mut Ui, button: Button<'_>, indent: f32) -> Response {
    let size = vec2((ui.available_width() - indent).max(0.0), ROW);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.add(button.truncate().min_size(size))
    })
    .inner
}

fn heading(ui: &mut Ui, project: &Project, file: &Name, rows: &[(Name, Option<Name>)], commands: &mut Commands) {
    let (title, is_unread) = (harmless(title(file)), project.flaw(file).is_some());
    let text = if is_unread {
        RichText::new(format!("{title} cannot be read")).color(theme::error())
    } else {
        RichText::new(&*title).weak()
    };
    if !is_unread && run_button(ui, &title) {
        let own = rows.iter().filter(|(of, _)| of == file).filter_map(|(_, name)| Some((file.clone(), name.clone()?)));
        commands.push(Command::Cases(Request::Run, own.collect()));
    }
    if fill(ui, Button::selectable(false, (text.atom_shrink(true), Atom::grow())), 0.0).clicked() {
        commands.push(Command::ShowFile(file.clone()));
    }
}

fn run_button(ui: &mut Ui, what: &str) -> bool {
    let button = ui.add(Button::new(RichText::new("▶").small().weak()).frame_when_inactive(false));
    widgets::named(button, WidgetType::Button, || format!("Run {what}")).on_hover_text("Run it").clicked()
}

fn title(file: &str) -> &str {
    file.strip_suffix(Kind::Tests.suffix()).unwrap_or(file)
}
