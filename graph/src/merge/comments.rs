//! Carries their comments over into our text.
//!
//! A comment belongs to a gap between entries: to the rest of an entry's line, or to the space before the next one.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Versions;
use crate::text::{Entry, Group, Kind, Tokens, Value, newline_of, remark, trivia_length};

/// The `merged` text, which is a patch of ours, with the comments that they have added and without those that they
/// have deleted. What only they have edited is also laid out as they have it.
pub(super) fn carry_over(merged: &str, texts: Versions<&str>) -> String {
    let all = texts.map(|text| Vec::from_iter(comments(text)));
    let theirs = FxHashSet::from_iter(all.theirs.iter().copied());
    let deleted = FxHashSet::from_iter(all.base.iter().copied().filter(|comment| !theirs.contains(comment)));
    let merged = without(merged, |comment| deleted.contains(comment));
    let Some(root) = Value::root(&merged) else { return merged };
    let roots = texts.map(Value::root);
    let mut out = Carrier { text: String::new(), newline: newline_of(texts.ours), in_comment: false };
    let around = roots.map(|root| root.map(|root| [&root.text[..root.start], &root.text[root.end..]]));
    out.gap(&merged[..root.start], around.map(|around| Some(around?[0])), Gap::Before);
    out.value(root, roots);
    out.gap(&merged[root.end..], around.map(|around| Some(around?[1])), Gap::Before);
    out.text
}

/// Adds, at the end, each comment that a side has written and that has lost its place.
pub(super) fn with_strays(mut merged: String, texts: Versions<&str>) -> String {
    let (old, newline) = (FxHashSet::from_iter(comments(texts.base)), newline_of(texts.ours));
    for comment in comments(texts.ours).chain(comments(texts.theirs)).filter(|comment| !old.contains(comment)) {
        if !merged.contains(comment) {
            merged.extend([if merged.ends_with('\n') { "" } else { newline }, comment, newline]);
        }
    }
    merged
}

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    /// The lines above an entry or a closing bracket, and its indentation.
    Before,
    /// The rest of the line after an entry or an opening bracket.
    After,
}

struct Carrier {
    text: String,
    newline: &'static str,
    /// Whether the text ends in a `//` comment.
    in_comment: bool,
}

impl Carrier {
    fn value(&mut self, merged: Value<'_>, versions: Versions<Option<Value<'_>>>) {
        let sources = versions.map(|value| value.map(Value::source));
        let Some(theirs) = sources.theirs.filter(|_| sources.theirs != sources.base) else {
            return self.push(merged.source());
        };
        if sources.ours == sources.base && words(merged.source()).eq(words(theirs)) {
            return self.push(theirs);
        }
        let groups = versions.map(|value| value.and_then(Layout::new));
        let Some(own) = Layout::new(merged).filter(|_| groups.theirs.is_some()) else {
            return self.push(merged.source());
        };
        let (text, groups) = (merged.text, groups.as_ref().map(Option::as_ref));
        self.push(&text[merged.start..own.group.body.start]);
        self.gap(own.gaps(0).0, groups.map(|layout| Some(layout?.gaps(0).0)), Gap::After);
        for (index, entry) in own.group.entries.iter().enumerate() {
            let found = groups.map(|layout| layout.and_then(|layout| Some((layout, layout.find(&own, index)?))));
            self.gap(own.gaps(index).1, found.map(|found| found.map(|(layout, at)| layout.gaps(at).1)), Gap::Before);
            self.push(&text[entry.start()..entry.value.start]);
            self.value(entry.value, found.map(|found| found.map(|(layout, at)| layout.group.entries[at].value)));
            self.push(&text[entry.value.end..entry.end()]);
            self.gap(
                own.gaps(index + 1).0,
                found.map(|found| found.map(|(layout, at)| layout.gaps(at + 1).0)),
                Gap::After,
            );
        }
        let last = |layout: &Layout<'_>| layout.group.entries.len();
        self.gap(
            own.gaps(last(&own)).1,
            groups.map(|layout| layout.map(|layout| layout.gaps(last(layout)).1)),
            Gap::Before,
        );
        self.push(&text[own.group.body.end..merged.end]);
    }

    fn gap(&mut self, merged: &str, versions: Versions<Option<&str>>, kind: Gap) {
        let Some(theirs) = versions.theirs else { return self.push_gap(merged) };
        let [old, new, own] =
            [versions.base.unwrap_or_default(), theirs, merged].map(|gap| Vec::from_iter(comments(gap)));
        let is_untouched = versions.ours == versions.base && (own.is_empty() || own == old);
        let is_alike = merged.contains('\n') && theirs.contains('\n') || old != new;
        if is_untouched && is_alike && versions.base != versions.theirs {
            return self.push_gap(theirs);
        }
        let mut gap = without(merged, |comment| old.contains(&comment) && !new.contains(&comment));
        let indentation =
            merged.rsplit_once('\n').map_or("", |(_, last)| &last[..last.len() - last.trim_start().len()]);
        for comment in new.iter().filter(|comment| !old.contains(comment) && !own.contains(comment)) {
            let space = if ends_in_comment(&gap) { self.newline } else { " " };
            match kind {
                Gap::After => gap.extend([space, comment]),
                Gap::Before => {
                    gap.extend([if ends_in_comment(&gap) { space } else { "" }, comment, self.newline, indentation])
                }
            }
        }
        self.push_gap(&gap);
    }

    fn push_gap(&mut self, gap: &str) {
        self.push(gap);
        self.in_comment |= ends_in_comment(gap);
    }

    /// Nothing may follow a `//` comment on its line.
    fn push(&mut self, text: &str) {
        if !text.is_empty() && std::mem::take(&mut self.in_comment) && !text.starts_with(['\r', '\n']) {
            self.text.push_str(self.newline);
        }
        self.text.push_str(text);
    }
}

/// A group, with what finds its entries.
struct Layout<'a> {
    text: &'a str,
    group: Group<'a>,
    /// Each entry's index, by its key, or else by its text.
    indices: FxHashMap<std::borrow::Cow<'a, str>, usize>,
}

impl<'a> Layout<'a> {
    fn new(value: Value<'a>) -> Option<Self> {
        let group = value.group()?;
        let indices = group.entries.iter().map(Self::name).zip(0..).collect();
        Some(Self { text: value.text, group, indices })
    }

    fn name(entry: &Entry<'a>) -> std::borrow::Cow<'a, str> {
        entry.key.map_or(entry.value.source().into(), Value::unquoted)
    }

    /// The entry that stands for one of another version's.
    fn find(&self, other: &Layout<'_>, index: usize) -> Option<usize> {
        let entry = &other.group.entries[index];
        match entry.key {
            None if self.group.entries.len() == other.group.entries.len() => Some(index),
            _ => self.indices.get(&*Layout::name(entry)).copied(),
        }
    }

    /// The gap before an entry or the closing bracket: the rest of the previous line, and what follows that.
    fn gaps(&self, index: usize) -> (&'a str, &'a str) {
        let Group { entries, body, .. } = &self.group;
        let start = index.checked_sub(1).map_or(body.start, |previous| entries[previous].end());
        let gap = &self.text[start..entries.get(index).map_or(body.end, Entry::start)];
        gap.split_at(remark(gap).len())
    }
}

/// The tokens that say something.
fn words(text: &str) -> impl Iterator<Item = &str> {
    Tokens::new(text).filter(|token| token.kind != Kind::Comma).map(|token| token.source(text))
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    spans(text).into_iter().map(|span| &text[span])
}

fn spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    for token in Tokens::new(text).map(|token| token.start..token.end).chain(std::iter::once(text.len()..text.len())) {
        while at < token.start {
            let end = at + trivia_length(&text[at..]).max(1);
            spans.extend(text[at..].starts_with('/').then_some(at..end));
            at = end;
        }
        at = token.end;
    }
    spans
}

fn ends_in_comment(gap: &str) -> bool {
    spans(gap).pop().is_some_and(|last| last.end == gap.len() && gap[last].starts_with("//"))
}

/// The text without some comments, and without the lines that they had to themselves.
fn without(text: &str, goes: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut at) = (String::new(), 0);
    for span in spans(text).into_iter().filter(|span| goes(&text[span.clone()])) {
        kept.push_str(text[at..span.start].trim_end_matches([' ', '\t']));
        let line_end = ["\r\n", "\n"].into_iter().find(|end| text[span.end..].starts_with(end));
        let is_alone = kept.ends_with('\n') || span.start == 0 && text.len() > span.end;
        at = span.end + line_end.filter(|_| is_alone).map_or(0, str::len);
    }
    kept + &text[at..]
}
