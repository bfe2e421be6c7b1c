//! How much room text takes. It is all whole pixels, so every platform wraps and pages alike.

use std::collections::BTreeMap;
use std::ops::Range;

/// A font's measures.
#[derive(Debug, Default)]
pub struct Metrics {
    /// From one row to the next.
    pub line_height: i32,
    advances: BTreeMap<char, i32>,
}

impl Metrics {
    /// A character that is not among the `advances` is as wide as U+FFFD.
    pub fn new(advances: impl IntoIterator<Item = (char, i32)>, line_height: i32) -> Self {
        Self { line_height, advances: advances.into_iter().collect() }
    }

    /// The width of one row.
    pub fn width(&self, row: &str) -> i32 {
        row.chars().fold(0, |width, character| width.saturating_add(self.advance(character)))
    }

    /// The bytes of each row that text makes in this width. There is at least one row, and each takes what it can.
    pub fn wrap<'a>(&'a self, text: &'a str, width: i32) -> impl Iterator<Item = Range<usize>> + 'a {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let start = next?;
            let (end, after) = self.first_row(&text[start..], width);
            next = after.map(|after| start + after);
            Some(start..start + end)
        })
    }

    /// The width and height of wrapped text.
    pub fn size(&self, text: &str, width: i32) -> (i32, i32) {
        let grow = |(widest, height): (i32, i32), row| (widest.max(self.width(&text[row])), height + self.line_height);
        self.wrap(text, width).fold((0, 0), grow)
    }

    fn advance(&self, character: char) -> i32 {
        let missing = || self.advances.get(&char::REPLACEMENT_CHARACTER).filter(|_| !character.is_control());
        self.advances.get(&character).or_else(missing).copied().unwrap_or(0)
    }

    /// Where the first row ends, and where the second starts.
    fn first_row(&self, text: &str, width: i32) -> (usize, Option<usize>) {
        let (mut used, mut gap, mut before) = (0_i32, None, ' ');
        for (at, character) in text.char_indices() {
            if character == '\n' {
                return (text[..at].trim_end_matches('\r').len(), Some(at + 1));
            }
            if before != ' ' && may_part(before, character) {
                gap = Some(at);
            }
            used = used.saturating_add(self.advance(character));
            if used > width && at > 0 && !matches!(character, ' ' | '\r') {
                let end = gap.unwrap_or(at);
                return (end, Some(text.len() - text[end..].trim_start_matches(' ').len()));
            }
            before = character;
        }
        (text.len(), None)
    }
}

/// Whether a row may end between two characters.
fn may_part(before: char, after: char) -> bool {
    // Chinese and Japanese have no spaces, and part anywhere but before a closing mark.
    let is_ideographic = |character| matches!(character, '\u{3040}'..='\u{9fff}');
    let follows_dash = matches!(before, '-' | '–' | '—' | '\u{200b}') && after.is_alphabetic();
    after == ' ' || follows_dash || (is_ideographic(after) && !matches!(before, '「' | '『' | '（'))
}
