//! A Tiled file as a tree of elements that know their place in it.

use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use wirework_graph::{Code, Diagnostic, Place, Position};

use super::limit;

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// JSON gives none.
    pub position: Option<Position>,
}

/// What is wrong with a file whose name the caller knows.
#[derive(Debug)]
pub(super) struct Flaw {
    pub code: Code,
    pub position: Option<Position>,
    pub message: String,
}

impl Flaw {
    pub fn in_file(self, path: &str) -> Diagnostic {
        Diagnostic::new(self.code, Place::in_file(path, self.position), self.message)
    }
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn from_xml(text: &str) -> Result<Self, Flaw> {
        let mut reader = Reader::from_str(text);
        let mut lines = Lines { rest: text.as_bytes(), passed: 0, position: Position { line: 1, column: 1 } };
        let (mut open, mut count) = (Vec::<Self>::new(), 0);
        loop {
            let position = Some(lines.at(reader.buffer_position()));
            let flaw = |code, message| Flaw { code, position, message };
            let malformed = |error: quick_xml::Error| flaw(Code::Syntax, format!("the XML is malformed: {error}"));
            let event = reader.read_event().map_err(malformed)?;
            match (&event, open.last_mut()) {
                (Event::Start(tag) | Event::Empty(tag), _) => {
                    count += 1;
                    if count > limit::ELEMENTS {
                        return Err(flaw(Code::Limit, format!("the file has over {} elements", limit::ELEMENTS)));
                    }
                    if open.len() == limit::DEPTH {
                        return Err(flaw(Code::Limit, format!("elements are nested over {} deep", limit::DEPTH)));
                    }
                    open.push(Self { position, ..Self::from_tag(tag).map_err(malformed)? });
                }
                (Event::Text(text), Some(parent)) => parent.text += text.unescape().map_err(malformed)?.trim(),
                (Event::CData(text), Some(parent)) => parent.text += &String::from_utf8_lossy(text),
                (Event::Eof, Some(parent)) => {
                    return Err(flaw(Code::Syntax, format!("the file ends inside `<{}>`", parent.name)));
                }
                (Event::Eof, None) => return Err(flaw(Code::Syntax, "the file has no XML element".into())),
                _ => {}
            }
            if matches!(event, Event::End(_) | Event::Empty(_))
                && let Some(closed) = open.pop()
            {
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => return Ok(closed),
                }
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    pub fn remove(&mut self, key: &str) {
        self.attributes.retain(|(own, _)| own != key);
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        self.remove(key);
        self.attributes.push((key.into(), value.into()));
    }

    /// A whole number that must be there, and within bounds.
    pub fn number<T: FromStr + PartialOrd + std::fmt::Display>(&self, key: &str, min: T, max: T) -> Result<T, Flaw> {
        let text = self.get(key).ok_or_else(|| self.flaw(Code::Asset, format!("`{}` has no `{key}`", self.name)))?;
        text.parse().ok().filter(|number| min <= *number && *number <= max).ok_or_else(|| {
            let code = if text.parse::<i128>().is_ok() { Code::Limit } else { Code::Asset };
            self.flaw(code, format!("`{key}` of `{}` is `{text}`, not a whole number from {min} to {max}", self.name))
        })
    }

    pub fn flaw(&self, code: Code, message: impl Into<String>) -> Flaw {
        Flaw { code, position: self.position, message: message.into() }
    }

    fn from_tag(tag: &BytesStart<'_>) -> quick_xml::Result<Self> {
        let mut element = Self::new(&String::from_utf8_lossy(tag.local_name().as_ref()));
        // No element of the format comes near this, and the search for duplicates is quadratic.
        for attribute in tag.attributes().take(256) {
            let attribute = attribute?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            element.attributes.push((key, attribute.unescape_value()?.into_owned()));
        }
        Ok(element)
    }
}

/// Turns rising byte offsets into lines and columns, in one pass over the text.
struct Lines<'a> {
    rest: &'a [u8],
    passed: usize,
    position: Position,
}

impl Lines<'_> {
    fn at(&mut self, offset: usize) -> Position {
        let (passed, rest) = self.rest.split_at(offset.saturating_sub(self.passed).min(self.rest.len()));
        for &byte in passed {
            match byte {
                b'\n' => self.position = Position { line: self.position.line + 1, column: 1 },
                0x80..0xc0 => {}
                _ => self.position.column += 1,
            }
        }
        (self.rest, self.passed) = (rest, self.passed + passed.len());
        self.position
    }
}
