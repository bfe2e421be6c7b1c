//! A file as text, with its errors: any that has no editor of its own, or does not parse.

use egui::{Frame, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui, WidgetType};
use wirework_graph::{
    Name,
    text::{self, Colour},
};

use crate::{
    action::Action,
    command::{Command, Commands},
    project::Project,
    theme, widgets,
};

/// egui lays out the whole of a field at each key press.
const MOST_EDITABLE: usize = 200_000;

#[derive(Default)]
pub struct Text {
    made_for: Option<u64>,
    report: String,
    body: Body,
}

#[derive(Default)]
enum Body {
    #[default]
    NotText,
    Editable(String),
    Lines(Vec<String>),
}

impl Text {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, file: &Name, commands: &mut Commands) {
        if self.made_for.replace(project.problems_revision()) != Some(project.problems_revision()) {
            self.refresh(project, file);
        }
        Frame::new().inner_margin(10).show(ui, |ui| {
            self.heading(ui, project, file, commands);
            // The report is beneath, so that the text stays where it is as errors come and go.
            let panel = egui::Panel::bottom(ui.id().with("report")).frame(Frame::NONE).resizable(false);
            if !self.report.is_empty() {
                panel.exact_size((ui.available_height() * 0.35).clamp(0.0, 150.0)).show(ui, |ui| {
                    let report = Label::new(RichText::new(&self.report).monospace().color(theme::error())).extend();
                    ScrollArea::both().auto_shrink(false).show(ui, |ui| ui.add(report.selectable(true)));
                });
            }
            let scroll = ScrollArea::both().id_salt(file).auto_shrink(false);
            match &mut self.body {
                Body::NotText => {}
                Body::Editable(text) => {
                    let room = ui.available_size().max(egui::Vec2::ZERO);
                    let field = TextEdit::multiline(text).id(egui::Id::new(("text", file))).code_editor();
                    let rows = room.y / ui.text_style_height(&TextStyle::Monospace) - 1.0;
                    let field = scroll
                        .show(ui, |ui| ui.add(field.desired_width(room.x).desired_rows(rows.max(1.0) as usize)))
                        .inner;
                    if widgets::named(field, WidgetType::TextEdit, || format!("Text of {file}")).changed() {
                        commands.push(Command::SetText(file.clone(), text.clone()));
                    }
                }
                Body::Lines(lines) => {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    scroll.show_rows(ui, ui.text_style_height(&TextStyle::Monospace), lines.len(), |ui, rows| {
                        for line in &lines[rows] {
                            ui.add(Label::new(RichText::new(line).monospace()).extend());
                        }
                    });
                }
            }
        });
    }

    fn heading(&self, ui: &mut Ui, project: &Project, file: &Name, commands: &mut Commands) {
        let has_editor = project.kind(file).is_some() && project.flaw(file).is_none();
        ui.horizontal_wrapped(|ui| {
            ui.weak(match self.body {
                Body::NotText => "The editor has no view of this file.",
                Body::Lines(_) => "Change this file in another program. It is read again when that saves it.",
                Body::Editable(_) if project.flaw(file).is_some() => {
                    "This file cannot be read until its text is mended."
                }
                Body::Editable(_) => "This is the file's text. It is checked as you type.",
            });
            if has_editor && ui.button("Leave the text").clicked() {
                commands.push(Command::Act(Action::ToggleText));
            }
        });
    }

    fn refresh(&mut self, project: &Project, file: &Name) {
        const MOST_PROBLEMS: usize = 20;
        const LONGEST_LINE: usize = 400;
        let bytes = project.bytes(file);
        let text = bytes.as_ref().and_then(|bytes| text::decode(file, bytes).ok()).filter(|text| !text.contains('\0'));
        let problems = project.problems().filter(|problem| problem.place.file == *file).take(MOST_PROBLEMS);
        let mut problems = Vec::from_iter(problems.cloned());
        if let Some(text) = text.as_ref().filter(|_| file.ends_with(".ron")) {
            text::locate(text, &mut problems);
        }
        self.report = text::report(&problems, |_| text.as_deref(), Colour::Off).trim_end().into();
        let numbered = |(number, line): (usize, &str)| {
            format!("{number:4}  {}", String::from_iter(text::harmless(line).chars().take(LONGEST_LINE)))
        };
        let editable = bytes.filter(|bytes| bytes.len() <= MOST_EDITABLE && project.kind(file).is_some());
        self.body = match (editable.and_then(|bytes| String::from_utf8(bytes).ok()), text) {
            (Some(text), _) => Body::Editable(text),
            (_, Some(text)) => Body::Lines((1..).zip(text.lines()).map(numbered).collect()),
            _ => Body::NotText,
        };
    }
}
