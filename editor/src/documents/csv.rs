//! A CSV file as cells, changed a line at a time so that the rest of its text stays.

use wirework_graph::text::{Record, Sheet};

#[derive(Default)]
pub struct Csv(Sheet);

impl Csv {
    pub fn read(text: &str) -> Self {
        Self(Sheet::read(text))
    }

    /// The first names the columns.
    pub fn records(&self) -> &[Record] {
        self.0.rows()
    }

    pub fn with_cell(&self, text: &str, row: usize, column: usize, cell: String) -> String {
        let Record { mut cells, span, .. } = self.records()[row].clone();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = cell;
        [&text[..span.start], &self.line(&cells), &text[span.end..]].concat()
    }

    pub fn without_row(&self, text: &str, row: usize) -> String {
        let next = self.records().get(row + 1).map_or(text.len(), |next| next.span.start);
        [&text[..self.records()[row].span.start], &text[next..]].concat()
    }

    pub fn with_row(&self, text: &str, key: &str) -> String {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut cells = vec![key.to_owned()];
        cells.resize(self.records().first().map_or(1, |header| header.cells.len()), String::new());
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
        [text, gap, &self.line(&cells), newline].concat()
    }

    fn line(&self, cells: &[String]) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(self.0.delimiter).from_writer(Vec::new());
        // Writing to memory cannot fail.
        _ = writer.write_record(cells);
        let bytes = writer.into_inner().unwrap_or_default();
        String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_line_that_changes_is_written_again() {
        let text = "id;name\r\n\r\n\"a\";\"one\r\ntwo\"\r\nb; é";
        let csv = Csv::read(text);
        assert_eq!(csv.with_cell(text, 2, 2, "x;y".into()), "id;name\r\n\r\n\"a\";\"one\r\ntwo\"\r\nb; é;\"x;y\"");
        assert_eq!(csv.with_cell(text, 1, 1, "1".into()), "id;name\r\n\r\na;1\r\nb; é");
        assert_eq!(csv.without_row(text, 1), "id;name\r\n\r\nb; é");
        assert_eq!(csv.with_row(text, "c"), format!("{text}\r\nc;\r\n"));
    }
}
