//! Brings an author's text up to date with a changed document, touching only the entries that differ.
//!
//! Three texts are walked together: the author's, and the compact forms of the document that it was read as and of
//! the new one. Where the compact forms agree, the author's text is copied. So no kind of document needs code here.

use rustc_hash::FxHashMap;

use super::{
    outline::{Entry, Group, Value},
    tokens::{has_comment, newline_of, remark},
    write::{Depth, INDENT, Writer, ends_within_width, holds_rows},
};

/// The `written` text, which reads as the compact text `old`, changed so that it reads as `new`.
pub(super) fn patch(written: &str, old: &str, new: &str) -> String {
    let (Some(root), Some(new)) = (Value::root(written), Value::root(new)) else { return written.into() };
    let mut out = Writer::new(newline_of(written));
    out.text.push_str(&written[..root.start]);
    Change { written: root, old: Value::root(old), new }.write(&mut out, Some(Depth::ROOT));
    out.text + &written[root.end..]
}

/// One value in the three texts.
#[derive(Clone, Copy)]
struct Change<'a> {
    written: Value<'a>,
    /// Absent where the author wrote out a default, which the compact form omits.
    old: Option<Value<'a>>,
    new: Value<'a>,
}

/// What becomes of one entry of a group. Indices are into the author's entries.
#[derive(Clone, Copy)]
enum Step<'a> {
    Keep(usize),
    Change(usize, Change<'a>),
    Remove(usize),
    Insert(Entry<'a>),
}

impl<'a> Change<'a> {
    /// Writes the value. With no `depth` it must stay on its line.
    fn write(self, out: &mut Writer, depth: Option<Depth>) {
        let source = self.written.source();
        if self.old.is_some_and(|old| old.source() == self.new.source()) {
            return out.text.push_str(source);
        }
        let Some(written) = self.written.group() else { return out.value(self.new, depth) };
        if let ("Some", Some(inner)) = (written.name, written.wrapped()) {
            out.text.push_str(&inner.text[self.written.start..inner.start]);
            Self { written: inner, ..self }.write(out, depth);
            return out.text.push_str(&inner.text[inner.end..self.written.end]);
        }
        let old = self.old.and_then(Value::group);
        let Some(steps) = self.new.group().and_then(|new| plan(&written, old.as_ref(), &new)) else {
            return out.value(self.new, depth);
        };
        if written.entries.is_empty() && self.written.text[written.body.clone()].trim().is_empty() {
            return out.value(self.new, depth);
        }
        if source.contains('\n') {
            return Rewrite::new(out, self.written, &written, depth).write(&steps);
        }

        let start = out.text.len();
        Rewrite::new(out, self.written, &written, None).write(&steps);
        let gains_rows =
            !old.is_some_and(|old| holds_rows(&old)) && self.new.group().is_some_and(|new| holds_rows(&new));
        let outgrows_line = gains_rows || !out.has_room_for_comma() && fitted(self.written);
        if depth.is_some() && outgrows_line && !has_comment(self.written.text, self.written.start..self.written.end) {
            out.text.truncate(start);
            out.value(self.new, depth);
        }
    }
}

/// Whether the value ended within the width. A line that its author made longer stays one line.
fn fitted(value: Value<'_>) -> bool {
    ends_within_width(&value.text[..value.end])
}

/// The steps that turn the author's entries into the new ones, unless the groups are of different kinds.
fn plan<'a>(written: &Group<'a>, old: Option<&Group<'a>>, new: &Group<'a>) -> Option<Vec<Step<'a>>> {
    if written.bracket != new.bracket || old.map_or(written.name, |old| old.name) != new.name {
        return None;
    }
    let old = old.map_or(&[][..], |old| &old.entries);
    let mut all = written.entries.iter().chain(old).chain(&new.entries);
    if all.all(|entry| entry.key.is_some()) {
        Some(plan_by_key(&written.entries, old, &new.entries))
    } else {
        (written.entries.len() == old.len()).then(|| plan_by_position(&written.entries, old, &new.entries))
    }
}

fn plan_by_key<'a>(written: &[Entry<'a>], old: &[Entry<'a>], new: &[Entry<'a>]) -> Vec<Step<'a>> {
    let index = |entries: &[Entry<'a>]| -> FxHashMap<_, _> {
        entries.iter().enumerate().map(|(index, entry)| (entry.name(index), index)).collect()
    };
    let (in_written, in_old) = (index(written), index(old));

    // Each step is sorted by the author's entry that it is or follows, from 1, and then by its place in the new group.
    let mut steps = Vec::with_capacity(new.len());
    let mut stays = vec![false; written.len()];
    let (mut after, mut last_old, mut reordered) = (0, None, false);
    for (order, entry) in new.iter().enumerate() {
        let name = entry.name(order);
        let old_index = in_old.get(&name).copied();
        if old_index.is_some() {
            reordered |= old_index < last_old;
            last_old = old_index;
        }
        let old = old_index.map(|index| old[index].value);
        if let Some(&index) = in_written.get(&name) {
            (stays[index], after) = (true, index + 1);
            steps.push((after, Step::Change(index, Change { written: written[index].value, old, new: entry.value })));
        } else if old.is_none_or(|old| old.source() != entry.value.source()) {
            steps.push((after, Step::Insert(*entry)));
        }
    }
    for (index, entry) in written.iter().enumerate().filter(|(index, _)| !stays[*index]) {
        let is_default = !in_old.contains_key(&entry.name(index));
        steps.push((index + 1, if is_default { Step::Keep(index) } else { Step::Remove(index) }));
    }
    // Only a map whose order has a meaning can change its order. Any other keeps the author's.
    if !reordered {
        steps.sort_by_key(|(after, _)| *after);
    }
    steps.into_iter().map(|(_, step)| step).collect()
}

fn plan_by_position<'a>(written: &[Entry<'a>], old: &[Entry<'a>], new: &[Entry<'a>]) -> Vec<Step<'a>> {
    let same = |(a, b): &(&Entry<'_>, &Entry<'_>)| a.value.source() == b.value.source();
    let head = old.iter().zip(new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let paired = old_end.min(new_end);
    let change = |i: usize| Change { written: written[i].value, old: Some(old[i].value), new: new[i].value };
    ((0..paired).map(|index| Step::Change(index, change(index))))
        .chain((paired..old_end).map(Step::Remove))
        .chain(new[paired..new_end].iter().copied().map(Step::Insert))
        .chain((old_end..old.len()).map(Step::Keep))
        .collect()
}

/// Writes a group's planned entries with the author's spacing, commas and comments.
struct Rewrite<'w, 'a> {
    out: &'w mut Writer,
    value: Value<'a>,
    group: &'w Group<'a>,
    /// The entries' depth, if they may span lines.
    depth: Option<Depth>,
    /// What a new line for an entry starts with, if the entries have lines of their own.
    indentation: Option<String>,
    /// Whether the text so far may end in a `//` comment, which would swallow whatever came next on the line.
    in_comment: bool,
}

impl<'w, 'a> Rewrite<'w, 'a> {
    fn new(out: &'w mut Writer, value: Value<'a>, group: &'w Group<'a>, depth: Option<Depth>) -> Self {
        let mut rewrite = Self { out, value, group, depth, indentation: None, in_comment: false };
        rewrite.indentation = match group.entries.len() {
            0 if value.source().contains('\n') => Some(rewrite.out.indentation() + INDENT),
            count => (0..count).find_map(|index| split_last_line(rewrite.space_before(index))).map(|(_, s)| s.into()),
        };
        if group.wrapped().is_none() {
            rewrite.depth = depth.map(Depth::inner);
        }
        rewrite
    }

    fn write(mut self, steps: &[Step<'a>]) {
        let (text, entries) = (self.value.text, &self.group.entries);
        self.out.text.push_str(&text[self.value.start..self.group.body.start]);
        self.comment(self.remark_after(self.group.body.start));

        let last_comma = entries.last().map_or(self.indentation.is_some(), |last| last.comma.is_some());
        let total = steps.iter().filter(|step| !matches!(step, Step::Remove(_))).count();
        let mut done = 0;
        for step in steps {
            let comma = done + 1 < total || last_comma;
            match *step {
                Step::Keep(index) => self.keep(index, None, done == 0, comma),
                Step::Change(index, change) => self.keep(index, Some(change), done == 0, comma),
                Step::Insert(entry) => self.insert(&entry, done == 0, comma),
                Step::Remove(index) => {
                    self.remove(index);
                    continue;
                }
            }
            done += 1;
        }
        let before_bracket = self.space_before(entries.len());
        self.space(if total == 0 && before_bracket == " " { "" } else { before_bracket });
        self.out.text.push_str(&text[self.group.body.end..self.value.end]);
    }

    fn keep(&mut self, index: usize, change: Option<Change<'a>>, first: bool, comma: bool) {
        let (text, entry) = (self.value.text, self.group.entries[index]);
        let space = self.space_before(index);
        let moved = first != (index == 0) && space.trim_matches(' ').is_empty();
        if moved {
            self.separate(first)
        } else {
            self.space(space)
        }
        self.out.text.push_str(&text[entry.start()..entry.value.start]);
        match change {
            Some(change) => change.write(self.out, self.depth),
            None => self.out.text.push_str(entry.value.source()),
        }
        self.out.text.push_str(&text[entry.value.end..entry.comma.unwrap_or(entry.value.end)]);
        if comma {
            self.out.text.push(',');
        }
        self.comment(self.remark_after(entry.end()));
    }

    fn insert(&mut self, entry: &Entry<'a>, first: bool, comma: bool) {
        self.separate(first);
        self.out.entry(entry, self.depth.filter(|_| self.indentation.is_some()));
        if comma {
            self.out.text.push(',');
        }
    }

    /// Comments on the entry's own lines go with it. Those above it may be about its neighbours too, and stay.
    fn remove(&mut self, index: usize) {
        let space = self.space_before(index);
        let above = split_last_line(space).map_or(space.trim_end_matches([' ', '\t']), |(above, _)| above);
        if !above.is_empty() {
            self.space(above);
            self.in_comment = above.contains("//");
        }
    }

    /// Writes the space before an entry that has none of its own.
    fn separate(&mut self, first: bool) {
        if let Some(indentation) = &self.indentation {
            self.in_comment = false;
            self.out.new_line(indentation);
        } else {
            self.space(if first && self.group.bracket != '{' { "" } else { " " });
        }
    }

    fn space(&mut self, space: &str) {
        if std::mem::take(&mut self.in_comment) && !space.trim_start_matches('\r').starts_with('\n') {
            let indentation = self.out.indentation();
            self.out.new_line(&indentation);
        }
        self.out.text.push_str(space);
    }

    fn comment(&mut self, remark: &str) {
        self.out.text.push_str(remark);
        self.in_comment = remark.contains("//");
    }

    /// The space and comments before an entry, or before the closing bracket, less the previous line's remark.
    fn space_before(&self, index: usize) -> &'a str {
        let Group { entries, body, .. } = self.group;
        let start = index.checked_sub(1).map_or(body.start, |previous| entries[previous].end());
        &self.value.text[start + self.remark_after(start).len()..entries.get(index).map_or(body.end, Entry::start)]
    }

    /// The rest of the line from `offset`, if that is only space and comments.
    fn remark_after(&self, offset: usize) -> &'a str {
        remark(&self.value.text[offset..self.group.body.end])
    }
}

/// Splits the space before an entry that starts a line into the lines above, and that line's indentation.
fn split_last_line(space: &str) -> Option<(&str, &str)> {
    let (above, indentation) = space.rsplit_once('\n')?;
    indentation.trim().is_empty().then(|| (above.strip_suffix('\r').unwrap_or(above), indentation))
}
