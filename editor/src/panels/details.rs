//! What the selected node is and its note, or else the graph's note.

use std::collections::BTreeSet;

use egui::{Label, RichText, ScrollArea, TextEdit, Ui, WidgetType};
use wirework_graph::{NodeId, edit::Edit};

use crate::{command::Commands, sheet::Sheet, theme, widgets};

pub fn details(ui: &mut Ui, sheet: &Sheet<'_>, selection: &BTreeSet<NodeId>, commands: &mut Commands) {
    let only = selection.first().filter(|_| selection.len() == 1);
    let selected = only.and_then(|id| sheet.graph.nodes.get_key_value(id));
    widgets::heading(ui, if selected.is_some() { "Node" } else { "Graph" }, |ui| {
        if let Some((id, node)) = selected {
            ui.add(Label::new(RichText::new(format!("{id}: {}", node.is)).monospace()).truncate());
        }
    });
    ScrollArea::vertical().id_salt("details").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        let (id, node) = selected.unzip();
        let mut note = node.map_or(&sheet.graph.note, |node| &node.note).clone();
        let field = TextEdit::multiline(&mut note).id_salt((sheet.file, id)).hint_text("Add a note").desired_rows(1);
        let response = ui.add(field.desired_width(f32::INFINITY));
        if widgets::named(response, WidgetType::TextEdit, || "Note".into()).changed() {
            commands.edit(Edit::SetNote { node: id.cloned(), note });
        }
        let help = match node {
            Some(node) => sheet.catalog.get(&node.is).map_or("", |signature| &signature.help),
            None => "Right-click to add a node, and drag from a pin to wire it. Right-drag pans, and the wheel zooms.",
        };
        ui.label(widgets::prose(help, theme::weak()));
    });
}
