//! Choosing a folder, by typing its path or by clicking through the ones around it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::{Button, Frame, RichText, ScrollArea, Ui, vec2};
use wirework_graph::Diagnostic;

use crate::{command::Command, panels::Template, project::Kind, theme, widgets};

/// What a folder is wanted for.
#[derive(Clone, Copy)]
pub enum FolderFor {
    /// A built-in project needs one before it can be saved.
    Saving,
    Creating(Template),
    Opening,
    /// A recording's file.
    Replaying,
}

pub struct FolderQuestion {
    purpose: FolderFor,
    typed: String,
    refusal: Option<Diagnostic>,
    /// The folder that is listed, and those in it, each with whether it is a project.
    listed: Option<(PathBuf, Vec<(String, bool)>)>,
}

impl FolderQuestion {
    pub fn new(purpose: FolderFor, folder: &Path, refusal: Option<Diagnostic>) -> Self {
        let folder = std::path::absolute(folder).unwrap_or(folder.into());
        Self { purpose, typed: folder.to_string_lossy().into_owned(), refusal, listed: None }
    }

    /// Suggests a folder in the working one, named after a project.
    pub fn named(purpose: FolderFor, name: &str) -> Self {
        Self::new(purpose, name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-").as_ref(), None)
    }

    /// Gives its answer.
    pub(super) fn show(&mut self, ui: &mut Ui) -> (&'static str, Option<Command>) {
        const NEW: &str = "Name a new folder for it:";
        let (title, help, label, answer) = match self.purpose {
            FolderFor::Saving => (
                "Save a copy of this project",
                "It is built into the program, so it has no folder yet.",
                NEW,
                "Save here",
            ),
            FolderFor::Creating(template) => (template.name, template.about, NEW, "Make it here"),
            FolderFor::Opening => ("Open a project", "Name its folder, or a graph file.", "Path:", "Open it"),
            FolderFor::Replaying => {
                ("Open a recording", "Name a file that wirework play --record has written.", "Path:", "Replay it")
            }
        };
        ui.heading(title);
        ui.weak(help);
        if super::field(ui, label, &mut self.typed) {
            self.refusal = None;
        }
        Frame::new().fill(theme::field()).corner_radius(4).inner_margin(4).show(ui, |ui| self.browse(ui));
        self.refusal.iter().for_each(|problem| widgets::problem(ui, problem));
        let typed = self.typed.trim();
        (answer, (!typed.is_empty()).then(|| Command::Chose(self.purpose, typed.into())))
    }

    /// Lists the deepest part of the path that exists. A click moves there, and keeps the part that does not.
    fn browse(&mut self, ui: &mut Ui) {
        const ROW: f32 = 21.0;
        let path = PathBuf::from(self.typed.trim());
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let has_files = matches!(self.purpose, FolderFor::Replaying);
        self.listed.take_if(|(listed, _)| listed != folder);
        let (_, inner) = self.listed.get_or_insert_with(|| (folder.into(), list(folder, has_files)));
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll =
            ScrollArea::vertical().id_salt(folder).auto_shrink(false).min_scrolled_height(150.0).max_height(150.0);
        scroll.show_rows(ui, ROW, inner.len() + 1, |ui, rows| {
            for row in rows {
                let (name, note, to) = match row.checked_sub(1).map(|index| &inner[index]) {
                    Some((name, is_project)) => (&**name, if *is_project { "project" } else { "" }, folder.join(name)),
                    None => ("..", "up", folder.parent().unwrap_or(folder).into()),
                };
                let button = Button::selectable(false, name).right_text(RichText::new(note).small().weak()).truncate();
                let button = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
                if widgets::named(button, egui::WidgetType::Button, || format!("Folder {name}")).clicked() {
                    clicked = Some(to);
                }
            }
        });
        if let Some(mut to) = clicked {
            let is_new = !matches!(self.purpose, FolderFor::Opening | FolderFor::Replaying);
            to.extend(path.strip_prefix(folder).into_iter().flatten().filter(|_| is_new));
            (self.typed, self.refusal) = (to.to_string_lossy().into_owned(), None);
        }
    }
}

fn list(folder: &Path, has_files: bool) -> Vec<(String, bool)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let named =
        |path: PathBuf| Some((path.file_name()?.to_str()?.to_owned(), path.join(Kind::Project.suffix()).exists()));
    let mut folders: Vec<_> = paths.filter(|path| has_files || path.is_dir()).filter_map(named).collect();
    folders.retain(|(name, _)| !name.starts_with('.'));
    folders.sort_by_key(|(name, _)| name.to_lowercase());
    folders
}
