//! Git's conflict markers, put round whole entries so that each conflict can be decided apart from the others.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Side;
use crate::{
    Code, Diagnostic, Place,
    diff::{Form, Subject},
    text::{self, Encoding, Value, harmless, newline_of},
};

/// A file with one side of each of its conflicts, and with all else that was merged.
pub fn keep_side(file: &str, bytes: &[u8], side: Side) -> Result<Vec<u8>, Diagnostic> {
    #[derive(Clone, Copy, PartialEq)]
    enum Part {
        Shared,
        Of(Side),
        Ancestor,
    }
    let refuse = |message| Err(Diagnostic::new(Code::Syntax, Place::file(file), message));
    let (text, mut kept, mut part, mut has_conflict) = (text::decode(file, bytes)?, String::new(), Part::Shared, false);
    for line in text.split_inclusive('\n') {
        let is = |marker: &str| {
            line.strip_prefix(marker).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\r', '\n']))
        };
        match part {
            Part::Shared if is(OPEN) => (part, has_conflict) = (Part::Of(Side::Ours), true),
            _ if is(OPEN) => return refuse("one conflict is inside another"),
            Part::Of(Side::Ours) if is("|||||||") => part = Part::Ancestor,
            Part::Of(Side::Ours) | Part::Ancestor if is(MIDDLE) => part = Part::Of(Side::Theirs),
            Part::Of(Side::Theirs) if is(CLOSE) => part = Part::Shared,
            _ if part == Part::Shared || part == Part::Of(side) => kept.push_str(line),
            _ => {}
        }
    }
    match part {
        Part::Shared if has_conflict => Ok(Encoding::of(bytes).encode(&kept)),
        Part::Shared => refuse("the file has no conflict markers"),
        _ => refuse("a conflict has no last marker"),
    }
}

/// One text that holds both. What they share is there once.
pub(super) fn weave(ours: &str, theirs: &str) -> String {
    let mut loom = Loom { text: String::new(), newline: newline_of(ours), keys: Vec::new() };
    loom.pieces([ours, theirs].map(|text| Piece {
        lines: text,
        start: 0,
        name: String::new(),
        value: Value::root(text),
    }));
    loom.text
}

const OPEN: &str = "<<<<<<<";
const MIDDLE: &str = "=======";
const CLOSE: &str = ">>>>>>>";

/// Whole lines: those of an entry, or one that has none.
#[derive(Clone)]
struct Piece<'a> {
    lines: &'a str,
    /// Their offset in the whole text.
    start: usize,
    /// The entry's name, or else the line.
    name: String,
    value: Option<Value<'a>>,
}

struct Loom {
    text: String,
    newline: &'static str,
    keys: Vec<String>,
}

impl Loom {
    fn pieces(&mut self, [ours, theirs]: [Piece<'_>; 2]) {
        if ours.lines == theirs.lines {
            return self.text.push_str(ours.lines);
        }
        // A node or a placement is decided as a whole, and tiles row by row.
        let is_whole = self.keys.len() >= 2 && self.keys[0] != "tiles";
        let (false, Some(mine), Some(other)) = (is_whole, self.split(&ours), self.split(&theirs)) else {
            return self.conflict(&[ours], &[theirs], false);
        };
        let names =
            [&mine, &other].map(|pieces| Vec::from_iter(pieces.iter().map(|it| (it.value.is_some(), &it.name))));
        let steps = Vec::from_iter(
            capture_diff_slices(Algorithm::Myers, &names[0], &names[1]).iter().map(|it| it.as_tag_tuple()),
        );
        // An entry that is in two conflicts could be kept twice, or not at all.
        let apart = Vec::from_iter(steps.iter().filter(|(tag, ..)| *tag != DiffTag::Equal));
        let ours_apart =
            rustc_hash::FxHashSet::from_iter(apart.iter().flat_map(|(_, range, _)| &names[0][range.clone()]));
        if apart.iter().flat_map(|(.., range)| &names[1][range.clone()]).any(|name| name.0 && ours_apart.contains(name))
        {
            return self.conflict(&[ours], &[theirs], false);
        }
        for (tag, left, right) in steps {
            if tag != DiffTag::Equal {
                self.conflict(&mine[left], &other[right], true);
                continue;
            }
            for pair in mine[left].iter().zip(&other[right]) {
                let depth = self.keys.len();
                self.keys.extend(pair.0.value.map(|_| pair.0.name.clone()));
                self.pieces([pair.0.clone(), pair.1.clone()]);
                self.keys.truncate(depth);
            }
        }
    }

    /// The pieces of a group in which each entry, and the closing bracket, starts a line.
    fn split<'a>(&self, piece: &Piece<'a>) -> Option<Vec<Piece<'a>>> {
        let value = piece.value?;
        let (text, group, end) = (value.text, value.group()?, piece.start + piece.lines.len());
        let line_start = |at: usize| {
            let before = text[..at].trim_end_matches([' ', '\t']);
            before.ends_with('\n').then_some(before.len())
        };
        let (mut pieces, mut at) = (Vec::new(), piece.start);
        let loose = |pieces: &mut Vec<Piece<'a>>, from: usize, to: usize| {
            let lines = text.get(from..to)?.split_inclusive('\n');
            pieces.extend(lines.map(|line| Piece { lines: line, start: from, name: line.into(), value: None }));
            Some(())
        };
        for (entry, part) in group.entries.iter().zip(Form::of(&self.keys, value).parts(value)?) {
            let start = line_start(entry.start())?;
            loose(&mut pieces, at, start)?;
            at = entry.end() + text[entry.end()..].find('\n')? + 1;
            pieces.push(Piece { lines: &text[start..at], start, name: part.name.into(), value: Some(entry.value) });
        }
        line_start(group.body.end).filter(|last| *last >= at)?;
        loose(&mut pieces, at, end)?;
        Some(pieces)
    }

    /// Pieces that are `inside` the value in hand lend the conflict their names.
    fn conflict(&mut self, ours: &[Piece<'_>], theirs: &[Piece<'_>], are_inside: bool) {
        let mut entries = ours.iter().chain(theirs).filter(|piece| are_inside && piece.value.is_some());
        let keys = Vec::from_iter(self.keys.iter().chain(entries.next().map(|first| &first.name)).cloned());
        let more = if entries.next().is_some() { " and others" } else { "" };
        let label = if keys.is_empty() { String::new() } else { format!(": {:#}{more}", Subject(&keys)) };
        for (marker, pieces) in
            [(format!("{OPEN} ours{label}"), ours), (MIDDLE.into(), theirs), (format!("{CLOSE} theirs"), &[])]
        {
            let line_end = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { self.newline };
            self.text.extend([line_end, &harmless(&marker), self.newline]);
            self.text.extend(pieces.iter().map(|piece| piece.lines));
        }
    }
}
