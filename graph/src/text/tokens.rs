//! Splits RON into brackets, separators and atoms. It accepts any text, since errors are `ron`'s to find.

use std::ops::Range;

/// The tokens of a stretch of text, without the space and comments between them.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    /// A name, number, character or string.
    Atom,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The tokens in `range`, with offsets into the whole text.
    pub fn within(text: &'a str, range: Range<usize>) -> Self {
        Self { text: &text[..range.end], at: range.start }
    }
}

/// Whether there is a comment in a stretch of text.
pub(super) fn has_comment(text: &str, range: Range<usize>) -> bool {
    let (mut end, last) = (range.start, range.end);
    Tokens::within(text, range).any(|token| text[std::mem::replace(&mut end, token.end)..token.start].contains('/'))
        || text[end..last].contains('/')
}

impl Token {
    pub fn source(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let rest = &self.text[self.at..];
            let (kind, length) = match rest.as_bytes().first()? {
                b'(' | b'[' | b'{' => (Kind::Open, 1),
                b')' | b']' | b'}' => (Kind::Close, 1),
                b',' => (Kind::Comma, 1),
                b':' => (Kind::Colon, 1),
                b'"' => (Kind::Atom, quoted_length(rest)),
                b' ' | b'\n' => {
                    self.at += rest.bytes().take_while(|byte| matches!(byte, b' ' | b'\n')).count();
                    continue;
                }
                _ => match trivia_length(rest) {
                    0 => (Kind::Atom, word_length(rest)),
                    skipped => {
                        self.at += skipped;
                        continue;
                    }
                },
            };
            self.at += length;
            return Some(Token { kind, start: self.at - length, end: self.at });
        }
    }
}

/// The length of the one space or comment that `text` starts with, or 0. A line comment stops short of its line end.
pub(crate) fn trivia_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'/', b'/', ..] => text.find('\n').map_or(text.len(), |end| text[..end].trim_end_matches('\r').len()),
        [b'/', b'*', ..] => block_comment_length(text.as_bytes()),
        _ => text.chars().next().filter(|c| is_space(*c)).map_or(0, char::len_utf8),
    }
}

/// The space and comments that `text` starts with, up to the line's end. It is empty if anything else comes first.
pub(crate) fn remark(text: &str) -> &str {
    let mut length = 0;
    while !text[length..].starts_with(['\r', '\n']) {
        match trivia_length(&text[length..]) {
            0 => return "",
            more => length += more,
        }
    }
    &text[..length]
}

/// The line end that a text's first line has.
pub(crate) fn newline_of(text: &str) -> &'static str {
    if text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" }
}

/// RON's white space, and the byte-order mark.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1_usize);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match &bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn quoted_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        if byte == bytes[0] {
            return at + 1;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    text.len()
}

fn word_length(text: &str) -> usize {
    if let Some(raw) = text.strip_prefix('r')
        && let Some(body) = raw.trim_start_matches('#').strip_prefix('"')
    {
        let opening = text.len() - body.len();
        let closing = format!("\"{}", &text[1..opening - 1]);
        return body.find(&closing).map_or(text.len(), |end| opening + end + closing.len());
    }
    if text.starts_with('\'') {
        return quoted_length(text);
    }
    let ends = |c| matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/') || is_space(c);
    text.char_indices().skip(1).find(|(_, c)| ends(*c)).map_or(text.len(), |(end, _)| end)
}
