//! The list of the whole project's errors and warnings.

use egui::{Atom, AtomExt, Button, RichText, ScrollArea, Ui, WidgetType, vec2};

use super::Index;
use crate::{
    command::{Command, Commands},
    theme, widgets,
};

pub fn problems(ui: &mut Ui, index: &Index, commands: &mut Commands) {
    if index.problems.is_empty() {
        ui.weak("No problems.");
    }

    const ROW: f32 = 21.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show_rows(
        ui,
        ROW,
        index.problems.len(),
        |ui, rows| {
            for problem in &index.problems[rows] {
                let mark = RichText::new("⏺").small().color(theme::of_severity(problem.code.severity()));
                let place = RichText::new(problem.place.to_string().replace('`', "")).weak();
                let help = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
                let message = widgets::prose(&format!("{}{help}", problem.message), theme::text());
                let row = Button::selectable(false, (mark, message.atom_shrink(true), Atom::grow(), place));
                let response = ui.add(row.truncate().min_size(vec2(ui.available_width(), ROW)));
                let response = widgets::named(response, WidgetType::Button, || problem.to_string());
                if response.on_hover_ui_at_pointer(|ui| widgets::problem(ui, problem)).clicked() {
                    commands.push(Command::Reveal(problem.place.clone()));
                }
            }
        },
    );
}
