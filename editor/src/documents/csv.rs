//! A CSV file as cells, changed a line at a time so that the rest of its text stays.

use std::ops::Range;

#[derive(Default)]
pub struct Csv {
    delimiter: u8,
    /// Each record's cells, and where it is in the text. The first names the columns.
    pub records: Vec<(Vec<String>, Range<usize>)>,
}

impl Csv {
    /// Finds the delimiter as the checker does.
    pub fn read(text: &str) -> Self {
        let header = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let count = |mark: &u8| header.bytes().filter(|byte| byte == mark).count();
        let delimiter = [b';', b'\t', b','].into_iter().max_by_key(count).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let (mut records, mut record, mut start) = (Vec::new(), csv::StringRecord::new(), 0);
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let line = text.get(start..end).unwrap_or_default().trim_end_matches(['\r', '\n']);
            let skipped = line.len() - line.trim_start_matches(['\r', '\n']).len();
            records.push((record.iter().map(String::from).collect(), start + skipped..start + line.len()));
            start = end;
        }
        Self { delimiter, records }
    }

    pub fn with_cell(&self, text: &str, row: usize, column: usize, cell: String) -> String {
        let (cells, span) = &self.records[row];
        let mut cells = cells.clone();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = cell;
        [&text[..span.start], &self.line(&cells), &text[span.end..]].concat()
    }

    pub fn without_row(&self, text: &str, row: usize) -> String {
        let next = self.records.get(row + 1).map_or(text.len(), |(_, span)| span.start);
        [&text[..self.records[row].1.start], &text[next..]].concat()
    }

    pub fn with_row(&self, text: &str, key: &str) -> String {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut cells = vec![key.to_owned()];
        cells.resize(self.records.first().map_or(1, |(header, _)| header.len()), String::new());
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
        [text, gap, &self.line(&cells), newline].concat()
    }

    fn line(&self, cells: &[String]) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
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
