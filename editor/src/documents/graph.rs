//! The bar above the canvas: the way to the page that is shown, and buttons for the canvas.

use egui::{Button, RichText, ScrollArea, Sides, Ui, WidgetType};
use wirework_graph::Name;

use crate::{
    canvas::{Action, Canvas, PageKey},
    command::{Command, Commands},
    paths,
    sheet::Sheet,
    widgets,
};

/// `trail` has the pages of other graphs that this one was entered from.
pub fn breadcrumbs(ui: &mut Ui, sheet: &Sheet<'_>, trail: &[PageKey], canvas: &mut Canvas, commands: &mut Commands) {
    let crumbs = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (depth, (file, _)) in trail.iter().enumerate() {
            if crumb(ui, paths::stem(file), &format!("Back to {file}"), false) {
                commands.push(Command::Back(depth));
            }
        }
        if crumb(ui, paths::stem(sheet.file), "Main page", sheet.page.is_none()) {
            commands.push(Command::ShowPage(None));
        }
        for page in nesting(sheet) {
            if crumb(ui, page, &format!("Back to {page}"), sheet.page == Some(page)) {
                commands.push(Command::ShowPage(Some(page.clone())));
            }
        }
        ui.weak(match sheet.page {
            None => "",
            Some(page) if sheet.graph.functions.contains_key(page) => "function",
            Some(page) if sheet.graph.states.contains_key(page) => "state",
            Some(_) => "not declared",
        });
    };
    let buttons = |ui: &mut Ui| {
        if ui.button("Fit").on_hover_text("Show the selection, or else every node (F)").clicked() {
            canvas.run(Action::Fit);
        }
        if ui.button("Add node").on_hover_text("Right-click the canvas, or press Space").clicked() {
            canvas.run(Action::AddNode);
        }
    };
    let scroll = ScrollArea::horizontal().stick_to_right(true);
    Sides::new().height(26.0).shrink_left().show(ui, |ui| scroll.show(ui, crumbs), buttons);
}

/// The page that is shown, after the states that it is inside.
fn nesting<'a>(sheet: &Sheet<'a>) -> Vec<&'a Name> {
    let mut pages = Vec::new();
    let mut next = sheet.page;
    // A broken graph may have states that are inside each other.
    while let Some(page) = next.filter(|page| !pages.contains(page)) {
        pages.insert(0, page);
        next = sheet.graph.states.get(page).and_then(|state| state.parent.as_ref());
    }
    pages
}

/// Says whether it was clicked.
fn crumb(ui: &mut Ui, text: &str, label: &str, is_last: bool) -> bool {
    let text = if is_last { RichText::new(text).strong() } else { RichText::new(text).weak() };
    let button = ui.add(Button::new(text).frame_when_inactive(false));
    if !is_last {
        ui.weak("›");
    }
    widgets::named(button, WidgetType::Button, || label.into()).clicked()
}
