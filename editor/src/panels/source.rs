//! What shows in place of the canvas: a file's errors and its text, when it is not a graph or does not parse.

use egui::{CentralPanel, Frame, Label, RichText, ScrollArea, TextStyle, Ui};
use wirework_graph::{
    Name,
    document::{Document, Graph},
    text::{self, Colour},
};

use crate::{project::Project, theme};

#[derive(Default)]
pub struct Source {
    made_for: Option<(u64, Name)>,
    report: String,
    lines: Vec<String>,
}

impl Source {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, file: Option<&Name>) {
        CentralPanel::default().frame(Frame::new().fill(theme::canvas()).inner_margin(16)).show(ui, |ui| {
            let Some(file) = file else { return };
            self.refresh(project, file);
            ui.heading(file.as_str());
            ui.weak(if file.ends_with(Graph::SUFFIX) {
                "This graph cannot be read. Mend it in a text editor, and it will open when you come back."
            } else {
                "Change this file in a text editor. It is read again when you come back."
            });
            ui.add_space(8.0);
            if !self.report.is_empty() {
                let report = Label::new(RichText::new(&self.report).monospace().color(theme::error())).extend();
                let scroll = ScrollArea::both().id_salt("report").max_height(ui.available_height() / 2.0);
                scroll.show(ui, |ui| ui.add(report.selectable(true)));
            }
            ui.separator();
            ui.spacing_mut().item_spacing.y = 2.0;
            let height = ui.text_style_height(&TextStyle::Monospace);
            ScrollArea::both().id_salt(file).auto_shrink(false).show_rows(ui, height, self.lines.len(), |ui, rows| {
                for line in &self.lines[rows] {
                    ui.add(Label::new(RichText::new(line).monospace()).extend());
                }
            });
        });
    }

    fn refresh(&mut self, project: &Project, file: &Name) {
        const MOST_PROBLEMS: usize = 20;
        const LONGEST_LINE: usize = 400;
        let wanted = Some((project.revision(), file.clone()));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        let text = project.files().read(file).and_then(|bytes| text::decode(file, &bytes)).ok();
        let problems = project.problems().filter(|problem| problem.place.file == *file).take(MOST_PROBLEMS);
        let report = text::report(&Vec::from_iter(problems.cloned()), |_| text.as_deref(), Colour::Off);
        self.report = report.trim_end().into();
        let numbered = |(number, line): (usize, &str)| {
            format!("{number:4}  {}", String::from_iter(text::harmless(line).chars().take(LONGEST_LINE)))
        };
        self.lines = (1..).zip(text.as_deref().unwrap_or_default().lines()).map(numbered).collect();
    }
}
