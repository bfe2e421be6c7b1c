//! Documents to canonical text.
//!
//! `ron` writes a document without any space, and this module lays that out. An entry that fits goes on one line,
//! but each node, variable and position has a line of its own, so that git can merge edits to different ones.

use std::fmt::Write as _;

use serde::Serialize;

use super::{
    outline::{Entry, Group, Value},
    ron_options,
};
use crate::document::Document;

/// The canonical text of a document.
///
/// # Panics
/// If the document holds a [`Type::Any`](crate::Type::Any), which neither reading nor an edit can put there.
pub fn write<D: Document>(document: &D) -> String {
    let mut writer = Writer::new("\n");
    if let Some(root) = Value::root(&compact_document(document)) {
        writer.value(root, Some(Depth::ROOT));
    }
    writer.text + "\n"
}

/// A part of a document on one line, as [`read_value`](super::read_value) reads it. It panics as [`write`] does.
pub fn write_value<T: Serialize>(value: &T) -> String {
    Value::root(&compact(value)).map(on_one_line).unwrap_or_default()
}

/// A compact value with its spaces.
pub(crate) fn on_one_line(value: Value<'_>) -> String {
    let mut writer = Writer::new("\n");
    writer.value(value, None);
    writer.text
}

/// The longest line, in characters, unless one string is longer.
const WIDTH: usize = 120;

pub(super) const INDENT: &str = "    ";

/// The document with no space in it. Equal documents, and equal parts of them, have equal text.
pub(crate) fn compact_document<D: Document>(document: &D) -> String {
    format!("{}{}", D::NAME, compact(document))
}

fn compact<T: Serialize>(value: &T) -> String {
    ron_options().without_recursion_limit().to_string(value).expect("documents hold no generic types")
}

/// How many groups a value is inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Depth(usize);

impl Depth {
    pub const ROOT: Self = Self(0);

    pub fn inner(self) -> Self {
        Self(self.0 + 1)
    }

    /// Whether each of the group's entries gets a line even if all would fit on one.
    fn always_breaks(self, group: &Group<'_>) -> bool {
        let Some(first) = group.entries.first() else { return false };
        match (self.0, group.bracket) {
            (0, _) | (1, '{') => true,
            (1, '[') => first.value.source().ends_with(')'),
            _ => holds_rows(group),
        }
    }
}

/// Whether a group has a level's rows of tiles somewhere in it. Each row gets a line, however short it is.
pub(super) fn holds_rows(group: &Group<'_>) -> bool {
    group.entries.iter().any(|entry| {
        is_rows(entry)
            || entry.key.is_none_or(|key| key.source() == "layers")
                && entry.value.source().contains("rows:[")
                && entry.value.group().is_some_and(|inner| holds_rows(&inner))
    })
}

/// Whether a text's last line has room for one more character.
pub(super) fn ends_within_width(text: &str) -> bool {
    text.chars().rev().take(WIDTH).take_while(|c| *c != '\n').count() < WIDTH
}

fn is_rows(entry: &Entry<'_>) -> bool {
    entry.key.is_some_and(|key| matches!(key.source(), "rows" | "collision")) && entry.value.source().starts_with("[\"")
}

/// Text being written. New lines take their indentation from the text so far, so it can continue any author's.
pub(super) struct Writer {
    pub text: String,
    pub newline: &'static str,
}

impl Writer {
    pub fn new(newline: &'static str) -> Self {
        Self { text: String::new(), newline }
    }

    /// Writes a compact value, all on one line if it has no `depth`.
    pub fn value(&mut self, value: Value<'_>, depth: Option<Depth>) {
        let Some(group) = value.group() else { return self.atom(value) };
        let Some(depth) = depth.filter(|_| !group.entries.is_empty()) else { return self.on_one_line(&group) };
        // A character has at most four bytes.
        if !depth.always_breaks(&group) && value.source().len() <= 4 * WIDTH {
            let start = self.text.len();
            self.on_one_line(&group);
            if self.has_room_for_comma() {
                return;
            }
            self.text.truncate(start);
        }
        self.text.push_str(group.name);
        self.text.push(group.bracket);
        match group.wrapped() {
            Some(inner) => self.value(inner, Some(depth)),
            None => self.on_own_lines(&group.entries, depth.inner()),
        }
        self.text.push(group.closing_bracket());
    }

    pub fn entry(&mut self, entry: &Entry<'_>, depth: Option<Depth>) {
        if let Some(key) = entry.key {
            self.value(key, None);
            self.text.push_str(": ");
        }
        match depth.filter(|_| is_rows(entry)).and_then(|depth| Some((depth, entry.value.group()?))) {
            Some((depth, rows)) => {
                self.text.push('[');
                self.on_own_lines(&rows.entries, depth.inner());
                self.text.push(']');
            }
            None => self.value(entry.value, depth),
        }
    }

    /// The space that the current line starts with.
    pub fn indentation(&self) -> String {
        let line = self.text.rsplit('\n').next().unwrap_or_default();
        line.chars().take_while(|c| matches!(c, ' ' | '\t')).collect()
    }

    pub fn new_line(&mut self, indentation: &str) {
        self.text.push_str(self.newline);
        self.text.push_str(indentation);
    }

    pub fn has_room_for_comma(&self) -> bool {
        ends_within_width(&self.text)
    }

    fn on_one_line(&mut self, group: &Group<'_>) {
        let padding = if group.bracket == '{' && !group.entries.is_empty() { " " } else { "" };
        self.text.push_str(group.name);
        self.text.push(group.bracket);
        for (index, entry) in group.entries.iter().enumerate() {
            self.text.push_str(if index == 0 { padding } else { ", " });
            self.entry(entry, None);
        }
        self.text.push_str(padding);
        self.text.push(group.closing_bracket());
    }

    fn on_own_lines(&mut self, entries: &[Entry<'_>], depth: Depth) {
        let outer = self.indentation();
        let inner = format!("{outer}{INDENT}");
        for entry in entries {
            self.new_line(&inner);
            self.entry(entry, Some(depth));
            self.text.push(',');
        }
        self.new_line(&outer);
    }

    /// `ron` also escapes apostrophes and combining marks, which would make dialogue and many scripts unreadable.
    fn atom(&mut self, atom: Value<'_>) {
        let source = atom.source();
        if !(source.starts_with('"') && source.contains('\\')) {
            return self.text.push_str(source);
        }
        self.text.push('"');
        for c in atom.unquoted().chars() {
            if matches!(c, '"' | '\\') || super::report::is_unsafe_to_show(c) {
                // Writing to a `String` cannot fail.
                let _ = write!(self.text, "{}", c.escape_default());
            } else {
                self.text.push(c);
            }
        }
        self.text.push('"');
    }
}
