//! The rows of the debugger's lists.

use egui::{Atom, AtomExt, Button, Response, RichText, Ui, WidgetType, vec2};
use wirework_graph::text::harmless;
use wirework_vm::{Location, Machine, Moment, Object};

use super::{object_name, place};
use crate::{
    command::{Command, Commands},
    paths, theme, widgets,
};

/// The most rows that a list shows.
pub const MOST: usize = 200;

/// A line of prose, with a note at its right end.
pub fn row(ui: &mut Ui, text: &str, note: &str) -> Response {
    let (text, note) = (harmless(text), harmless(note));
    let atoms =
        (widgets::prose(&text, theme::text()).atom_shrink(true), Atom::grow(), RichText::new(&*note).small().weak());
    let row = ui.add(Button::selectable(false, atoms).wrap().min_size(vec2(ui.available_width(), 20.0)));
    widgets::named(row, WidgetType::Button, || format!("{} ({note})", text.replace('`', "")))
}

/// A row about a node on an object. A click shows the node there, and with a moment its clock goes back to that.
pub struct NodeRow<'a> {
    pub at: &'a Location,
    pub object: Object,
    pub moment: Option<Moment>,
    /// What follows the node's id.
    pub text: &'a str,
}

impl NodeRow<'_> {
    pub fn show(&self, ui: &mut Ui, vm: &Machine, commands: &mut Commands) {
        let (graph, name) = (paths::stem(&self.at.file), object_name(vm, self.object));
        let mut note = match self.object.is_none() {
            true => graph.to_owned(),
            false if name.split(' ').next() == Some(graph) => name,
            false => format!("{graph}, on {name}"),
        };
        note.extend(self.moment.map(|moment| format!(", tick {}", moment.tick)));
        let text = format!("`{}` {}", self.at.node, self.text);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if let Some(moment) = self.moment
                && widgets::icon_button(ui, "⏮", &format!("Go back to {}", self.at.node)).clicked()
            {
                commands.push(Command::Seek(moment));
            }
            if row(ui, text.trim_end(), &note).clicked() {
                commands.push(Command::WatchAt(self.object, place(self.at)));
            }
        });
    }
}

/// Says how many rows are left out, or with none at all what that means.
pub fn close(ui: &mut Ui, count: usize, empty: &str) {
    match count {
        0 => drop(ui.weak(empty)),
        1..=MOST => {}
        _ => drop(ui.weak(format!("and {} more", count - MOST))),
    }
}
