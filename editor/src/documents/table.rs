//! The grid for a data table, in RON or CSV.

use egui::{Align, Frame, Label, Layout, RichText, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::{
    Name, Place, Type,
    document::{Document, Fields, Input, Project as Settings, Rows},
    text::{self, Record, Sheet},
};

use super::csv::Csv;
use crate::{
    command::Command,
    form::{self, Form},
    project::{Contents, Project},
    theme, widgets,
};

const ROW: f32 = 22.0;

#[derive(Default)]
pub struct Table {
    made_for: Option<u64>,
    csv: Csv,
    /// Its struct's fields, and any others that the rows of a RON table have.
    columns: Fields,
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, file: &Name, form: &mut Form<'_>) {
        let documents = project.documents();
        let table = documents.project.tables.iter().find(|(_, table)| table.file == *file);
        let (rows, text) = (documents.tables.get(file), documents.csv.get(file));
        if self.made_for.replace(project.revision()) != Some(project.revision()) {
            self.csv = text.map(|text| Csv::read(text)).unwrap_or_default();
            self.columns =
                table.and_then(|(_, table)| documents.project.structs.get(&table.row)).cloned().unwrap_or_default();
            for name in rows.iter().flat_map(|rows| rows.rows.values()).flat_map(|row| row.keys()) {
                self.columns.entry(name.clone()).or_insert(Type::UNKNOWN);
            }
        }
        Frame::new().inner_margin(10).show(ui, |ui| {
            let added = ui.horizontal_wrapped(|ui| {
                let button = widgets::named(ui.button("+  New row"), WidgetType::Button, || "New row".into());
                let (about, label, page) = match table {
                    Some((name, table)) => {
                        (format!("`table.{name}`: each row is a `{}`.", table.row), "Edit columns", "structs")
                    }
                    None => ("The project does not name this file as a table.".into(), "Show tables", "tables"),
                };
                ui.label(widgets::prose(&about, theme::weak()));
                if ui.link(label).clicked() {
                    form.commands.push(Command::Reveal(Place::file(Settings::SUFFIX).at(page)));
                }
                widgets::ask_name(&button, "The new row's key", |key| self.objection(rows, key))
            });
            let changed = match (rows, text) {
                (Some(rows), _) => self.rows(ui, file, rows, added.inner, form).map(Contents::from),
                (_, Some(text)) => self.cells(ui, text, added.inner, form).map(Contents::Csv),
                _ => None,
            };
            if let Some(contents) = changed {
                form.commands.push(Command::Put(file.clone(), contents));
            }
        });
    }

    fn objection(&self, rows: Option<&Rows>, key: &str) -> Option<String> {
        let in_csv = self.csv.records().iter().skip(1).any(|record| record.trimmed().next() == Some(key));
        (in_csv || rows.is_some_and(|rows| rows.rows.contains_key(key))).then(|| "That key is in use.".into())
    }

    /// Gives the rows if they were changed.
    fn rows(&self, ui: &mut Ui, file: &Name, old: &Rows, added: Option<Name>, form: &Form<'_>) -> Option<Rows> {
        let mut new: Option<Rows> = None;
        if let Some(key) = added {
            new.get_or_insert_with(|| old.clone()).rows.entry(key).or_default();
        }
        let fields = self.columns.iter().map(|(name, ty)| RichText::new(name.as_str()).color(theme::of_type(ty)));
        let titles = Vec::from_iter(std::iter::once(RichText::new("key").weak()).chain(fields));
        grid(ui, &titles, old.rows.len(), |ui, width, index| {
            let Some((key, row)) = old.rows.iter().nth(index) else { return };
            cell(ui, width, 0, |ui| {
                let is_here = |place: &Place| place.file == *file && place.keys.get(1) == Some(key);
                let problem = form.problems.iter().find(|problem| is_here(&problem.place));
                let text = RichText::new(key.as_str()).color(problem.map_or(theme::text(), |_| theme::error()));
                let mut button = ui.add(egui::Button::new(text).frame_when_inactive(false).truncate());
                if let Some(problem) = problem {
                    button = button.on_hover_ui(|ui| widgets::problem(ui, problem));
                }
                let button = widgets::named(button, WidgetType::Button, || format!("Key {key}"));
                if let Some(to) = widgets::ask_name(&button, "The row's new key", |key| self.objection(Some(old), key))
                {
                    let rows = &mut new.get_or_insert_with(|| old.clone()).rows;
                    rows.remove(key);
                    rows.insert(to, row.clone());
                }
            });
            for (column, (name, ty)) in (1..).zip(self.columns.iter()) {
                let mut value = row.get(name).cloned();
                cell(ui, width, column, |ui| form.value(ui, &format!("{name} of {key}"), ty, &mut value, None));
                if form::differs(&value.as_ref(), &row.get(name)) {
                    let row = new.get_or_insert_with(|| old.clone()).rows.entry(key.clone()).or_default();
                    row.remove(name);
                    row.extend(value.map(|value| (name.clone(), value)));
                }
            }
            if widgets::icon_button(ui, "×", &format!("Remove {key}")).clicked() {
                new.get_or_insert_with(|| old.clone()).rows.remove(key);
            }
        });
        new
    }

    /// Gives the text if it was changed.
    fn cells(&self, ui: &mut Ui, text: &str, added: Option<Name>, form: &Form<'_>) -> Option<String> {
        let Some((Record { cells: header, .. }, records)) = self.csv.records().split_first() else {
            let titles = Vec::from_iter(["key"].into_iter().chain(self.columns.keys().map(Name::as_str)));
            let text = titles.join(",");
            return added.map(|key| Csv::read(&text).with_row(&text, &key));
        };
        let mut new = added.map(|key| self.csv.with_row(text, &key));
        let is_titled = |name: &str, title: &str| Sheet::folded(name) == Sheet::folded(title.trim());
        let missing = self.columns.keys().filter(|name| !header.iter().any(|title| is_titled(name, title)));
        ui.horizontal_wrapped(|ui| {
            for name in missing {
                if form::add_button(ui, &format!("Column for {name}"), &format!("Add the column {name}")).clicked() {
                    new = Some(self.csv.with_cell(text, 0, header.len(), name.to_string()));
                }
            }
        });
        grid(ui, &Vec::from_iter(header.iter().map(RichText::new)), records.len(), |ui, width, index| {
            let cells = &records[index].cells;
            let key = cells.first().map_or("", |key| key.trim());
            for (column, title) in header.iter().enumerate() {
                let (label, shown) =
                    (format!("{} of {key}", title.trim()), cells.get(column).cloned().unwrap_or_default());
                let ty = self.columns.iter().find(|(name, _)| is_titled(name, title)).map(|(_, ty)| ty);
                if let Some(typed) = cell(ui, width, column, |ui| csv_cell(ui, form, &label, ty, shown)) {
                    new = Some(self.csv.with_cell(text, index + 1, column, typed));
                }
            }
            if widgets::icon_button(ui, "×", &format!("Remove {key}")).clicked() {
                new = Some(self.csv.without_row(text, index + 1));
            }
        });
        new
    }
}

/// Gives the cell's text if it was changed. Numbers, words and whatever is not of its column's type are edited as text.
fn csv_cell(ui: &mut Ui, form: &Form<'_>, label: &str, ty: Option<&Type>, shown: String) -> Option<String> {
    let word = shown.trim();
    let read = match ty {
        None | Some(Type::Text | Type::Int | Type::Float) => None,
        _ if word.is_empty() => Some(None),
        Some(Type::Enum(_)) => Some(Some(Input::Name(word.into()))),
        Some(Type::Object) => Some(Some(Input::Ref(word.into()))),
        Some(Type::Bool) => word.to_lowercase().parse().ok().map(|is_on| Some(Input::Bool(is_on))),
        _ => text::read_value("", word).ok().map(Some),
    };
    let (Some(ty), Some(old)) = (ty, read) else {
        return form::typed(ui, label, shown, "", |typed| Some(typed.into()));
    };
    let mut new = old.clone();
    form.value(ui, label, ty, &mut new, None);
    form::differs(&old, &new).then(|| match new {
        None => String::new(),
        Some(Input::Bool(is_on)) => is_on.to_string(),
        Some(Input::Name(name) | Input::Ref(name)) => name.to_string(),
        Some(other) => text::write_value(&other),
    })
}

/// Titles that stay in view, above only those rows that are. `row` is given a cell's width.
fn grid(ui: &mut Ui, titles: &[RichText], count: usize, mut row: impl FnMut(&mut Ui, f32, usize)) {
    let width = ((ui.available_width() - 44.0) / titles.len().max(1) as f32 - 6.0).clamp(90.0, 200.0);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (column, title) in titles.iter().enumerate() {
                cell(ui, width, column, |ui| ui.add(Label::new(title.clone()).truncate()));
            }
        });
        if count == 0 {
            ui.weak("There are no rows yet.");
        }
        ScrollArea::vertical().show_rows(ui, ROW, count, |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| ui.horizontal(|ui| row(ui, width, index)));
            }
        });
    });
}

fn cell<R>(ui: &mut Ui, width: f32, column: usize, add: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(width, ROW));
    add(&mut ui
        .new_child(egui::UiBuilder::new().id_salt(column).max_rect(rect).layout(Layout::left_to_right(Align::Center))))
}
