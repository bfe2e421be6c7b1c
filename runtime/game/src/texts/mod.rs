//! A project's table of translations: reading it, and bringing it up to date with the project's texts.

mod gather;
mod table;

use std::collections::BTreeMap;

use wirework_graph::document::{Document, Project};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place};

pub(crate) use self::table::Table;
use self::table::{Row, is_note};
use crate::Files;

/// A table of translations with a row for each of a project's texts.
#[derive(Debug)]
pub struct Texts {
    table: Table,
    /// How many of the rows, from the first, have a text that the project has.
    used: usize,
}

/// The column that says where each text is.
const WHERE: &str = "#where";

impl Texts {
    /// The table that the project names, or a new one if there is no such file, with columns for these languages too.
    ///
    /// No translation or note is lost: a row whose text is not found moves to the end, unless it has neither.
    pub fn gather(files: &Files, documents: &Documents, languages: &[String]) -> Result<Self, Diagnostic> {
        let named_at = Place::file(Project::SUFFIX).at("ui");
        let Some(path) = &documents.project.ui.translations else {
            let error = Diagnostic::new(Code::BadValue, named_at, "the project names no table of translations");
            return Err(error.with_help(r#"add `ui: (translations: "texts.csv")`"#));
        };
        let path = documents.file_named(path).unwrap_or(path);
        let mut table = match Table::read(files, path) {
            Err(error) if error.code == Code::File && !files.has(path) => {
                let (titles, rows) = Default::default();
                Table { path: path.clone(), titles, header: vec!["en".into()], rows, delimiter: b',' }
            }
            read => read?,
        };
        for name in languages {
            if is_note(name) || name.is_empty() || name.trim() != name {
                return Err(Diagnostic::new(
                    Code::BadName,
                    Place::file(path.clone()),
                    format!("`{name}` cannot name a language"),
                ));
            }
            table.column(name);
        }
        let places = table.column(WHERE);

        let mut old: Vec<_> = std::mem::take(&mut table.rows).into_iter().map(Some).collect();
        let sources = old.iter().flatten().map(|row| row.cells[0].clone());
        let first_with: BTreeMap<_, _> = sources.zip(0..old.len()).collect::<Vec<_>>().into_iter().rev().collect();
        for (text, place) in gather::gather(documents) {
            let mut row = first_with.get(&text).and_then(|at| old[*at].take()).unwrap_or_default();
            row.cells.resize(table.header.len(), String::new());
            (row.cells[0], row.cells[places]) = (text, place);
            table.rows.push(row);
        }
        let used = table.rows.len();
        for mut row in old.into_iter().flatten() {
            row.cells[places].clear();
            table.rows.extend(row.cells[1..].iter().any(|cell| !cell.is_empty()).then_some(row));
        }
        Ok(Self { table, used })
    }

    /// The file's path in the project.
    pub fn path(&self) -> &Name {
        &self.table.path
    }

    /// What the file should hold.
    pub fn bytes(&self) -> std::io::Result<Vec<u8>> {
        self.table.bytes()
    }

    /// How many texts the project has.
    pub fn count(&self) -> usize {
        self.used
    }

    /// How many rows are kept although their texts were not found.
    pub fn unused(&self) -> usize {
        self.table.rows.len() - self.used
    }

    /// Each language but the first, and how many of the project's texts it has.
    pub fn progress(&self) -> impl Iterator<Item = (&str, usize)> {
        self.table.translated().map(|column| {
            let done = self.table.rows[..self.used].iter().filter(|row| !row.cells[column].is_empty());
            (self.table.header[column].as_str(), done.count())
        })
    }

    /// A warning for each language that lacks any of the project's texts, at the first that it lacks.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = Diagnostic> {
        self.table.translated().filter_map(|column| {
            let mut lacking = self.table.rows[..self.used].iter().filter(|row| row.cells[column].is_empty());
            let (Row { cells, line }, language) = (lacking.next()?, &self.table.header[column]);
            let (text, others) = (String::from_iter(cells[0].chars().take(60)), lacking.count());
            let more = if others == 0 { String::new() } else { format!(", nor for {others} more") };
            let message = format!("`{language}` has no text for `{text}`{more}");
            // A row that gathering has added is on no line yet.
            let warning = Diagnostic::new(Code::MissingTranslation, table::place(self.path(), (*line).max(1)), message);
            Some(warning.with_help("`wirework texts` gives each text a row to fill in"))
        })
    }
}

impl Table {
    /// The column of this name. A new one goes before the notes.
    fn column(&mut self, name: &str) -> usize {
        self.header.iter().position(|known| known == name).unwrap_or_else(|| {
            let at = self.header.iter().position(|known| is_note(known)).unwrap_or(self.header.len());
            self.header.insert(at, name.into());
            self.rows.iter_mut().for_each(|Row { cells, .. }| cells.insert(at, String::new()));
            at
        })
    }
}
