//! The questions that must be answered before work goes on.

use egui::{Align, Button, Context, Frame, Id, Layout, Modal, TextEdit, Ui};
use wirework_graph::{Diagnostic, Name};

use crate::{
    command::{Command, Commands},
    project::Project,
    theme, widgets,
};

pub enum Dialog {
    /// The window was closed with work unsaved.
    Unsaved,
    ChangedOnDisk(Name),
    /// A built-in project needs a folder before it can be saved.
    ChooseFolder {
        folder: String,
        problem: Option<Diagnostic>,
    },
    CannotPlay(Vec<Diagnostic>),
    Failed(Diagnostic),
}

impl Dialog {
    pub fn choose_folder(project: &Project) -> Self {
        let name = super::project_name(project).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
        let folder = std::path::absolute(&name).map_or(name, |path| path.to_string_lossy().into_owned());
        Self::ChooseFolder { folder, problem: None }
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ctx: &Context, project: &Project, commands: &mut Commands) -> bool {
        let frame = Frame::popup(&ctx.global_style()).inner_margin(18);
        let modal = Modal::new(Id::new("dialog")).frame(frame).show(ctx, |ui| {
            ui.set_width(400.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            let answers = self.question(ui, project);
            let cancel = if answers.is_empty() { "OK" } else { "Cancel" };
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for (index, (label, command)) in answers.into_iter().enumerate() {
                    if ui.add(Button::new(label).selected(index == 0)).clicked() {
                        commands.push(command);
                        ui.close();
                    }
                }
                if ui.button(cancel).clicked() {
                    ui.close();
                }
            });
        });
        !modal.should_close()
    }

    /// Shows the question, and gives its answers with the usual one first.
    fn question(&mut self, ui: &mut Ui, project: &Project) -> Vec<(&'static str, Command)> {
        match self {
            Self::Unsaved => {
                ui.heading("Save your changes before closing?");
                let files: Vec<_> = project.unsaved().map(Name::as_str).collect();
                let more = if files.len() > 8 { ", …" } else { "" };
                ui.weak(files[..files.len().min(8)].join(", ") + more);
                vec![("Save and close", Command::Save), ("Close without saving", Command::Quit)]
            }
            Self::ChangedOnDisk(file) => {
                ui.heading("The file has changed on disk");
                ui.label(format!("Another program has written {file}. Saving will replace what it wrote."));
                vec![("Replace it", Command::Overwrite(file.clone()))]
            }
            Self::ChooseFolder { folder, problem } => {
                ui.heading("Save a copy of this project");
                ui.weak("It is built into the program, so it has no folder yet.");
                let label = ui.label("Name a new folder for it:");
                ui.add(TextEdit::singleline(folder).desired_width(f32::INFINITY)).labelled_by(label.id);
                problem.iter().for_each(|problem| widgets::problem(ui, problem));
                let answer = ("Save here", Command::SaveInto(folder.trim().into()));
                if folder.trim().is_empty() { Vec::new() } else { vec![answer] }
            }
            Self::CannotPlay(errors) => {
                ui.heading("The game cannot start");
                let Some(first) = errors.first() else { return Vec::new() };
                ui.label(first.place.to_string());
                widgets::problem(ui, first);
                if errors.len() > 1 {
                    ui.weak(format!("That is the first of {} errors.", errors.len()));
                }
                vec![("Show me", Command::Reveal(first.place.clone()))]
            }
            Self::Failed(problem) => {
                ui.heading("That did not work");
                ui.colored_label(theme::error(), format!("{}: {}", problem.place, problem.message));
                ui.weak("Your changes are still here.");
                Vec::new()
            }
        }
    }
}
