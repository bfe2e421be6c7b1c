//! Merges documents entry by entry, in their compact text, where equal values are equal strings.

use rustc_hash::FxHashMap;

use super::{Conflict, Outcome, Side, Versions, level, order};
use crate::{
    Diagnostic,
    diff::{Form, Part, brief},
    document::{Document, Plane},
    text::{self, Value},
};

pub(super) fn merge<D: Document>(versions: Versions<&D>) -> Result<Outcome<D>, Diagnostic> {
    let texts = versions.map(text::compact_document);
    let going = |preferred| {
        let mut merger = Merger { preferred, keys: Vec::new(), conflicts: Vec::new() };
        let merged = merger.value(texts.as_ref().map(|text| Value::root(text)), true).unwrap_or_default();
        text::read::<D>("", &merged).map(|document| (document, merger.conflicts))
    };
    let (ours, conflicts) = going(Side::Ours)?;
    let theirs = if conflicts.is_empty() { ours.clone() } else { going(Side::Theirs)?.0 };
    Ok(Outcome { documents: [ours, theirs], conflicts })
}

struct Merger {
    /// The side that wins conflicts.
    preferred: Side,
    /// Those that lead to the value in hand.
    keys: Vec<String>,
    conflicts: Vec<Conflict>,
}

type Values<'a> = Versions<Option<Value<'a>>>;

impl Merger {
    /// The merged value, unless it has been deleted. A field that is left out has its default.
    fn value(&mut self, values: Values<'_>, is_field: bool) -> Option<String> {
        let sources = values.map(|value| value.map(Value::source));
        if let Some(side) = sources.winner() {
            return sources.side(side).map(String::from);
        }
        let present = values.ours.or(values.theirs)?;
        let (form, has_both) = (Form::of(&self.keys, present), values.ours.is_some() && values.theirs.is_some());
        let can_split = match form {
            Form::Whole => false,
            Form::Fields => has_both && (is_field || values.base.is_some()),
            Form::Map => is_field || has_both && values.base.is_some(),
            Form::Set | Form::Wires | Form::Keyed(..) | Form::Rows(_) => true,
        };
        let parts = values.try_map(|value| value.map_or(Some(Vec::new()), |value| form.parts(value)).ok_or(()));
        let (true, Ok(parts), Some(group)) = (can_split, parts, present.group()) else { return self.conflict(values) };
        let entries = match form {
            Form::Rows(plane) => self.rows(&parts, plane),
            Form::Wires if is_rewired_twice(&parts) => return self.conflict(values),
            _ => self.parts(&parts, form),
        };
        (has_both || !entries.is_empty())
            .then(|| format!("{}{}{}{}", group.name, group.bracket, entries.join(","), group.closing_bracket()))
    }

    fn parts(&mut self, parts: &Versions<Vec<Part<'_>>>, form: Form) -> Vec<String> {
        let names = parts.as_ref().map(|parts| Vec::from_iter(parts.iter().map(|part| &*part.name)));
        let (order, is_disputed) = order::merge(names.as_ref().map(Vec::as_slice), self.preferred);
        if is_disputed {
            self.report("each side has put these in an order of its own".into());
        }
        let found = parts.as_ref().map(|parts| FxHashMap::from_iter(parts.iter().map(|part| (&*part.name, part))));
        let entry = |name: &str| {
            let part = found.as_ref().map(|found| found.get(name).copied());
            self.keys.push(name.into());
            let value = self.value(part.map(|part| Some(part?.value)), form == Form::Fields);
            self.keys.pop();
            Some(match part.ours.or(part.theirs)?.key {
                Some(key) => format!("{key}:{}", value?),
                None => value?,
            })
        };
        order.into_iter().filter_map(entry).collect()
    }

    /// A row that is not written is empty.
    fn rows(&mut self, rows: &Versions<Vec<Part<'_>>>, plane: Plane) -> Vec<String> {
        let mut disputed = Vec::new();
        let row = |y: usize| {
            let texts = rows.as_ref().map(|rows| rows.get(y).map(|row| row.value.unquoted()).unwrap_or_default());
            text::write_value(&level::row(texts.as_ref().map(|text| &**text), plane, self.preferred, |x| {
                disputed.push((x, y))
            }))
        };
        let merged = (0..rows.ours.len().max(rows.theirs.len())).map(row).collect();
        match disputed[..] {
            [] => {}
            [(x, y)] => self.report(format!("each side has painted the cell ({x}, {y})")),
            [(x, y), ..] => self.report(format!("each side has painted {} cells, from ({x}, {y})", disputed.len())),
        }
        merged
    }

    fn conflict(&mut self, values: Values<'_>) -> Option<String> {
        // Where something is drawn is not worth a person's time.
        let keys = Vec::from_iter(self.keys.iter().map(String::as_str));
        if let ["layout" | "state_layout" | "reroutes", _] | ["comments", _, "at" | "size"] = keys[..] {
            return values.ours.or(values.theirs).map(|value| value.source().into());
        }
        self.report(match (values.ours, values.theirs) {
            (Some(ours), Some(theirs)) => format!("ours is {}, and theirs is {}", brief(ours), brief(theirs)),
            (Some(_), None) => "ours has changed it, and theirs has deleted it".into(),
            (None, _) => "theirs has changed it, and ours has deleted it".into(),
        });
        values.side(self.preferred).map(|value| value.source().into())
    }

    fn report(&mut self, cause: String) {
        self.conflicts.push(Conflict { keys: self.keys.clone(), cause });
    }
}

/// Whether each side has led one wire somewhere else. With both new wires, what they lead on to would run twice.
fn is_rewired_twice(wires: &Versions<Vec<Part<'_>>>) -> bool {
    let names = wires.as_ref().map(|parts| rustc_hash::FxHashSet::from_iter(parts.iter().map(|part| &*part.name)));
    let has_own = |side: Side| {
        names.side(side).iter().any(|it| !names.base.contains(it) && !names.side(side.other()).contains(it))
    };
    names.base.iter().any(|it| !names.ours.contains(it) && !names.theirs.contains(it))
        && Side::BOTH.into_iter().all(has_own)
}
