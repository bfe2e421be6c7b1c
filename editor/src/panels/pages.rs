//! The tabs above the canvas: a graph's main page, and one for each function and state.

use egui::{Button, RichText, ScrollArea, Sides, Ui, WidgetType};

use super::Index;
use crate::{
    canvas::Canvas,
    command::{Command, Commands},
    sheet::Sheet,
    theme, widgets,
};

pub fn pages(ui: &mut Ui, sheet: &Sheet<'_>, index: &Index, canvas: &mut Canvas, commands: &mut Commands) {
    let tabs = |ui: &mut Ui| {
        for page in std::iter::once(None).chain(index.pages.iter().map(Some)) {
            let (name, kind) = match page {
                None => ("Main", RichText::new("")),
                Some(page) if sheet.graph.functions.contains_key(page) => (&**page, RichText::new("function").weak()),
                Some(page) if sheet.graph.states.contains_key(page) => (&**page, RichText::new("state").weak()),
                Some(page) => (&**page, RichText::new("not declared").color(theme::error())),
            };
            let is_shown = sheet.page == page;
            let tab = match page {
                Some(_) => Button::selectable(is_shown, (name, kind.small())),
                None => Button::selectable(is_shown, name),
            };
            if widgets::named(ui.add(tab), WidgetType::Button, || format!("{name} page")).clicked() {
                commands.push(Command::ShowPage(page.cloned()));
            }
        }
    };
    let buttons = |ui: &mut Ui| {
        if ui.button("Fit").on_hover_text("Show the selection, or else every node (F)").clicked() {
            canvas.fit();
        }
        if ui.button("Add node").on_hover_text("Right-click the canvas, or press Space").clicked() {
            canvas.ask_for_node();
        }
    };
    Sides::new().height(26.0).shrink_left().show(ui, |ui| ScrollArea::horizontal().show(ui, tabs), buttons);
}
