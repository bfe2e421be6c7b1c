//! Between a place's keys, its byte offset, and its line and column.

use rustc_hash::FxHashMap;

use super::{
    MAX_DEPTH,
    outline::{Group, Value},
};
use crate::{Diagnostic, Name, Position};

/// Gives each diagnostic about a RON file its position, and puts them all in order of file and line.
///
/// `text_of` gives such a file's text, if it has one, and is asked once for each.
pub fn locate_all(diagnostics: &mut [Diagnostic], mut text_of: impl FnMut(&str) -> Option<String>) {
    diagnostics.sort_by(|a, b| a.place.file.cmp(&b.place.file));
    for of_one_file in diagnostics.chunk_by_mut(|a, b| a.place.file == b.place.file) {
        let file = &of_one_file[0].place.file;
        if let Some(text) = file.ends_with(".ron").then(|| text_of(file)).flatten() {
            locate(&text, of_one_file);
        }
        of_one_file.sort_by_key(|diagnostic| diagnostic.place.position);
    }
}

/// Gives each diagnostic that has no position that of the deepest of its keys that `text` has.
///
/// All of them must be about this text. It is scanned once for each level of keys, however many there are.
pub fn locate(text: &str, diagnostics: &mut [Diagnostic]) {
    let text = text.trim_start_matches('\u{FEFF}');
    let Some(root) = Value::root(text) else { return };
    let mut searches: Vec<_> = (diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.place))
        .filter(|place| place.position.is_none())
        .map(|place| Search { keys: &place.keys, offset: root.start, position: &mut place.position })
        .collect();
    searches.sort_by_key(|search| search.keys);
    descend(root, 0, &mut searches);

    searches.sort_by_key(|search| search.offset);
    let (mut offset, mut position) = (0, START);
    for search in searches {
        position = advance(position, &text[offset..search.offset]);
        offset = search.offset;
        *search.position = Some(position);
    }
}

/// The line and column of a byte offset.
pub(super) fn position_at(text: &str, offset: usize) -> Position {
    advance(START, &text[..text.floor_char_boundary(offset)])
}

/// The keys that lead to a byte offset, and the start of the innermost entry that holds it.
pub(super) fn path_to(text: &str, offset: usize) -> (Vec<Name>, usize) {
    let mut keys = Vec::new();
    let Some(mut value) = Value::root(text) else { return (keys, 0) };
    let mut start = value.start;
    while let Some(group) = contents(value)
        && let Some(index) = group.entries.iter().position(|entry| (entry.start()..entry.value.end).contains(&offset))
    {
        let entry = group.entries[index];
        keys.push(entry.name(index).as_ref().into());
        (start, value) = (entry.start(), entry.value);
    }
    (keys, start)
}

const START: Position = Position { line: 1, column: 1 };

struct Search<'a> {
    keys: &'a [Name],
    /// The start of the deepest entry found so far.
    offset: usize,
    position: &'a mut Option<Position>,
}

/// Follows `searches`, which are sorted and whose first `depth` keys all lead to `value`.
fn descend(value: Value<'_>, depth: usize, searches: &mut [Search<'_>]) {
    if searches.iter().all(|search| search.keys.len() <= depth) {
        return;
    }
    let Some(group) = contents(value) else { return };
    let entries: FxHashMap<_, _> =
        group.entries.iter().enumerate().map(|(index, entry)| (entry.name(index), entry)).collect();
    for alike in searches.chunk_by_mut(|a, b| a.keys.get(depth) == b.keys.get(depth)) {
        if let Some(entry) = alike[0].keys.get(depth).and_then(|key| entries.get(key.as_str())) {
            alike.iter_mut().for_each(|search| search.offset = entry.start());
            descend(entry.value, depth + 1, alike);
        }
    }
}

/// A value's entries. Wrappers such as `List(…)` have no key of their own.
fn contents(mut value: Value<'_>) -> Option<Group<'_>> {
    for _ in 0..MAX_DEPTH {
        let group = value.group()?;
        match group.wrapped() {
            Some(inner) => value = inner,
            None => return Some(group),
        }
    }
    None
}

fn advance(from: Position, over: &str) -> Position {
    over.chars().fold(from, |Position { line, column }, c| match c {
        '\n' => Position { line: line.saturating_add(1), column: 1 },
        _ => Position { line, column: column.saturating_add(1) },
    })
}
