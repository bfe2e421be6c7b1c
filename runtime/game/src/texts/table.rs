//! The CSV file of translations.
//!
//! Its first row names the languages, starting with the one that the project is written in. A column whose name starts
//! with `#` is for notes.

use std::collections::BTreeMap;

use wirework_graph::text::{Record, Sheet};
use wirework_graph::{Code, Diagnostic, Name, Place, Position};
use wirework_render::Font;
use wirework_world::show::{Pattern, Translations};

use crate::Files;

#[derive(Debug)]
pub(crate) struct Table {
    pub(super) path: Name,
    /// The rows above the header.
    pub(super) titles: Vec<String>,
    /// The names of the columns.
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Row>,
    pub(super) delimiter: u8,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    /// One for each column.
    pub cells: Vec<String>,
    /// Where it starts in the file.
    pub line: u32,
}

impl Table {
    pub fn read(files: &Files, path: &Name) -> Result<Self, Diagnostic> {
        let Sheet { delimiter, mut records, titles } = Sheet::read(&Sheet::decode(path, &files.read(path)?)?);
        // A table of one language has a header of one cell.
        let titles = records[..titles].iter().position(|record| is_code(&record.cells[0])).unwrap_or(titles);
        let row = |Record { cells, line, .. }| Row { cells: cells.iter().map(|cell| unguarded(cell)).collect(), line };
        let mut rows: Vec<_> = records.drain(titles..).map(row).collect();
        let titles = records.into_iter().map(|title| unguarded(&title.cells[0])).collect();
        let refuse = |line, message: String| Diagnostic::new(Code::Asset, place(path, line), message);
        if rows.is_empty() {
            return Err(refuse(1, "the first row must name the languages, as `en,fr` does".into()));
        }
        let Row { cells, line } = rows.remove(0);
        let mut header: Vec<String> = cells.iter().map(|name| name.trim().into()).collect();
        while header.pop_if(|name| name.is_empty()).is_some() {}
        for (index, name) in header.iter().enumerate() {
            if name.is_empty() || (index == 0 && is_note(name)) {
                return Err(refuse(line, format!("column {} must be named after a language", index + 1)));
            } else if header[..index].contains(name) {
                return Err(refuse(line, format!("two columns are called `{name}`")));
            }
        }
        for Row { cells, line } in &mut rows {
            if let Some(extra) = cells.iter().skip(header.len()).find(|cell| !cell.is_empty()) {
                let help = format!("a text with `{}` in it goes in double quotes", char::from(delimiter));
                return Err(refuse(*line, format!("`{extra}` is in a column with no name")).with_help(help));
            }
            cells.resize(header.len(), String::new());
        }
        Ok(Self { path: path.clone(), titles, header, rows, delimiter })
    }

    /// Of two rows for one text, the first counts.
    pub fn translations(&self) -> Translations {
        let languages = [0].into_iter().chain(self.translated()).map(|column| self.header[column].as_str().into());
        let mut rows = BTreeMap::new();
        for Row { cells, .. } in &self.rows {
            rows.entry(cells[0].clone()).or_insert_with(|| self.translated().map(|at| cells[at].clone()).collect());
        }
        Translations::new(languages.collect(), rows)
    }

    /// Rows that repeat another, placeholders that the source lacks, and the first of each language's missing glyphs.
    pub fn warnings(&self, font: &Font) -> Vec<Diagnostic> {
        let (mut warnings, mut lines) = (Vec::new(), BTreeMap::new());
        let mut warn =
            |line, message| warnings.push(Diagnostic::new(Code::Translation, place(&self.path, line), message));
        for Row { cells, line } in &self.rows {
            let first = *lines.entry(&cells[0]).or_insert(*line);
            if first != *line && !cells[0].is_empty() {
                warn(*line, format!("line {first} has this text already, so this row is not used"));
            }
            let source = Pattern::new(&cells[0]);
            for column in self.translated() {
                let (translation, language) = (Pattern::new(&cells[column]), &self.header[column]);
                let is_unknown = |name: &&str| !source.placeholders().any(|own| own == *name);
                if let Some(name) = translation.placeholders().find(is_unknown) {
                    warn(*line, format!("the `{language}` text is not used, since its source has no `{{{name}}}`"));
                }
            }
        }
        for column in self.translated() {
            let lacks = |character: &char| !character.is_control() && !font.has(*character);
            let missing = self.rows.iter().find_map(|row| Some((row.line, row.cells[column].chars().find(lacks)?)));
            if let Some((line, character)) = missing {
                warn(line, format!("the font has no `{character}`, which `{}` needs", self.header[column]));
            }
        }
        warnings
    }

    /// The file's text. It opens with a byte order mark, without which spreadsheets misread accents.
    pub(super) fn bytes(&self) -> std::io::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::from("\u{feff}"));
        for title in &self.titles {
            let blanks = std::iter::repeat_n(String::new(), self.header.len().saturating_sub(1));
            writer.write_record([guarded(title)].into_iter().chain(blanks))?;
        }
        for cells in [&self.header].into_iter().chain(self.rows.iter().map(|row| &row.cells)) {
            writer.write_record(cells.iter().map(|cell| guarded(cell)))?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    /// The columns of every language but the first.
    pub(super) fn translated(&self) -> impl Iterator<Item = usize> {
        (1..self.header.len()).filter(|column| !is_note(&self.header[*column]))
    }
}

/// Whether a cell could be the code of a language, such as `en` or `pt-BR`.
fn is_code(cell: &str) -> bool {
    let language = cell.trim().split(['-', '_']).next().unwrap_or_default();
    (2..=3).contains(&language.len()) && !cell.trim().contains(' ')
}

/// Whether a spreadsheet would take a text for a formula, with or without the apostrophes that it may start with.
fn is_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// A text as it is in the file. An apostrophe keeps it from being run as a formula.
fn guarded(text: &str) -> String {
    if is_like_formula(text) { format!("'{text}") } else { text.into() }
}

fn unguarded(cell: &str) -> String {
    cell.strip_prefix('\'').filter(|text| is_like_formula(text)).unwrap_or(cell).into()
}

pub(super) fn is_note(column: &str) -> bool {
    column.starts_with('#')
}

pub(super) fn place(path: &Name, line: u32) -> Place {
    Place::in_file(path.clone(), Some(Position { line, column: 1 }))
}
