//! The list of the project's documents.

use egui::{Button, RichText, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::{
    Name,
    document::{Document, Graph},
};

use super::Index;
use crate::{
    command::{Command, Commands},
    project::Project,
    theme, widgets,
};

pub fn files(ui: &mut Ui, project: &Project, index: &Index, shown: Option<&Name>, commands: &mut Commands) {
    let new = widgets::heading(ui, "Files", |ui| {
        (!project.is_lone_graph()).then(|| widgets::add_named(ui, "New graph", |name| objection(name, index)))?
    });
    if let Some(name) = new {
        commands.push(Command::NewGraph(path_of(&name).into()));
    }

    const ROW: f32 = 21.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, index.files.len(), |ui, rows| {
        for (path, problem) in &index.files[rows] {
            let (stem, kind) = path.strip_suffix(".ron").and_then(|rest| rest.rsplit_once('.')).unwrap_or((path, ""));
            let plain = if path.ends_with(Graph::SUFFIX) { theme::text() } else { theme::weak() };
            let mark = if project.unsaved().any(|unsaved| unsaved == path) { " •" } else { "" };
            let label = RichText::new(format!("{stem}{mark}")).color(problem.map_or(plain, theme::of_severity));
            let button = Button::selectable(shown == Some(path), label).right_text(RichText::new(kind).small().weak());
            let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW)));
            if widgets::named(response, WidgetType::Button, || path.to_string()).clicked() {
                commands.push(Command::ShowFile(path.clone()));
            }
        }
    });
}

fn path_of(name: &str) -> String {
    format!("{}{}", name.strip_suffix(Graph::SUFFIX).unwrap_or(name), Graph::SUFFIX)
}

/// Keeps a new file inside the project, with a name that every file system takes.
fn objection(name: &str, index: &Index) -> Option<String> {
    let is_plain = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    let path = path_of(name).to_lowercase();
    if !name.strip_suffix(Graph::SUFFIX).unwrap_or(name).split('/').all(is_plain) {
        Some("Use letters, digits, _ and -, with / after a folder.".into())
    } else if name.len() > 200 {
        Some("That name is too long.".into())
    } else if index.files.iter().any(|(file, _)| file.to_lowercase() == path) {
        Some("There is already a graph with that name.".into())
    } else {
        None
    }
}
