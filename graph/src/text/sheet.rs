//! CSV files, as spreadsheets and people write them.

use std::ops::Range;

use super::{encoding::Encoding, read::check_conflicts};
use crate::{Diagnostic, Place, Position};

/// A CSV file's cells.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// What is between cells.
    pub delimiter: u8,
    /// The rows that are not blank.
    pub records: Vec<Record>,
    /// How many of those are titles above the header: they have one cell each, and the header has more.
    pub titles: usize,
}

/// One row.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// As written, but for quotes and line ends.
    pub cells: Vec<String>,
    /// Where it starts, from 1.
    pub line: u32,
    /// Its bytes in the text, without the line end.
    pub span: Range<usize>,
}

/// How many rows decide the delimiter, and how many can be titles.
const SAMPLE: usize = 50;

impl Sheet {
    /// The text of a file in UTF-8, UTF-16 or else Windows-1252, which is what Excel's plain CSV is in the West.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
        let text = Encoding::of(bytes).decode_or_legacy(file, bytes)?;
        check_conflicts(file, &text).map(|()| text)
    }

    /// Splits at the delimiter that a first line of `sep=;` names, or else at the one that most rows have.
    pub fn read(text: &str) -> Self {
        let (delimiter, start) = match text.as_bytes() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark, b'\r' | b'\n', ..] => (*mark, 5),
            _ => (delimiter_of(text), 0),
        };
        let records: Vec<_> = records(text, start, delimiter).collect();
        let filled = |record: &Record| record.trimmed().filter(|cell| !cell.is_empty()).count();
        // A header's first cell may be empty, above the keys.
        let is_title = |record: &Record| filled(record) == 1 && record.trimmed().next() != Some("");
        let titles = records.iter().take(SAMPLE).position(|record| !is_title(record)).unwrap_or(0);
        Self { delimiter, records, titles }
    }

    /// What a name has in common with its spellings in a cell, such as `max_hp` with `Max HP`.
    pub fn folded(name: &str) -> String {
        name.to_lowercase().replace([' ', '\u{a0}', '-'], "_")
    }

    /// The header, and then each row under it.
    pub fn rows(&self) -> &[Record] {
        &self.records[self.titles..]
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self::read("")
    }
}

impl Record {
    /// Its cells, without the spaces around them.
    pub fn trimmed(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim())
    }

    /// Where it is in a file.
    pub fn place(&self, file: &Place) -> Place {
        Place { position: Some(Position { line: self.line, column: 1 }), ..file.clone() }
    }
}

fn delimiter_of(text: &str) -> u8 {
    let score = |delimiter: &u8| {
        let widths = records(text, 0, *delimiter).take(SAMPLE).map(|record| record.cells.len());
        let split: Vec<_> = widths.filter(|width| *width > 1).collect();
        (split.len(), split.first().copied())
    };
    [b';', b'\t', b','].into_iter().max_by_key(score).unwrap_or(b',')
}

fn records(text: &str, from: usize, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(&text.as_bytes()[from..]);
    let (mut record, mut end, mut counted, mut line) = (csv::StringRecord::new(), from, 0, 1);
    let all = std::iter::from_fn(move || {
        // The text is already Unicode and rows may have any length, so reading a record cannot fail.
        reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
        let before = std::mem::replace(&mut end, from + reader.position().byte() as usize);
        let written = text.get(before..end)?.trim_start_matches(['\r', '\n']);
        let start = end - written.len();
        let passed = &text[std::mem::replace(&mut counted, start)..start];
        line += (passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count()) as u32;
        let cells = record.iter().map(|cell| cell.replace("\r\n", "\n")).collect();
        Some(Record { cells, line, span: start..start + written.trim_end_matches(['\r', '\n']).len() })
    });
    all.filter(|record| record.trimmed().any(|cell| !cell.is_empty()))
}
