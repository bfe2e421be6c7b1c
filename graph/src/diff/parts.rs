//! How documents come apart for comparing and merging, and what their parts are called.

use std::{borrow::Cow, fmt};

use rustc_hash::FxHashSet;

use crate::{
    document::Plane,
    text::{self, Value},
};

/// How a value comes apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Not at all, as a literal or a position.
    Whole,
    /// Into the fields of a struct.
    Fields,
    /// Into the entries of a map.
    Map,
    /// Into items that are known by their text.
    Set,
    /// Into the wires of one flow output.
    Wires,
    /// Into items that are known by this field, or by this text if they leave it out.
    Keyed(&'static str, &'static str),
    /// Into rows of cells.
    Rows(Plane),
}

/// One part of a value.
pub(crate) struct Part<'a> {
    /// What it is known by in every version.
    pub name: Cow<'a, str>,
    /// Its key, as it is written.
    pub key: Option<&'a str>,
    pub value: Value<'a>,
}

impl Form {
    /// That of the value that these keys lead to.
    pub fn of(keys: &[String], value: Value<'_>) -> Self {
        let Some(group) = value.group().filter(|group| group.name.is_empty() || keys.is_empty()) else {
            return Self::Whole;
        };
        match (group.bracket, &Vec::from_iter(keys.iter().map(String::as_str))[..]) {
            ('{', _) => Self::Map,
            ('(', _) if group.entries.iter().all(|entry| entry.key.is_some()) => Self::Fields,
            ('(', _) | (_, ["reroutes", _]) => Self::Whole,
            (_, ["nodes", _, "then", _]) => Self::Wires,
            (_, ["folded" | "graphs" | "allow"] | ["enums" | "actions", _] | [.., "tags" | "solid"]) => Self::Set,
            (_, ["behaviours"]) => Self::Keyed("graph", ""),
            (_, ["tiles", "layers"]) => Self::Keyed("name", ""),
            (_, ["tiles", "tilesets"]) => Self::Keyed("first", "0"),
            (_, ["tiles", "layers", _, "rows"]) => Self::Rows(Plane::Layer(0)),
            (_, ["tiles", "collision"]) => Self::Rows(Plane::Collision),
            _ => Self::Whole,
        }
    }

    /// A value's parts, unless two have one name.
    pub fn parts<'a>(self, value: Value<'a>) -> Option<Vec<Part<'a>>> {
        let part = |(index, entry): (usize, text::Entry<'a>)| {
            let name = match self {
                Self::Set | Self::Wires => entry.value.unquoted(),
                Self::Keyed(field, otherwise) => {
                    let mut fields = entry.value.group().into_iter().flat_map(|group| group.entries);
                    fields.find(|it| it.name(0) == field).map_or(otherwise.into(), |it| it.value.unquoted())
                }
                _ => entry.name(index),
            };
            Part { name, key: entry.key.map(Value::source), value: entry.value }
        };
        let parts =
            Vec::from_iter(value.group().filter(|_| self != Self::Whole)?.entries.into_iter().enumerate().map(part));
        let names = FxHashSet::from_iter(parts.iter().map(|part| &*part.name)).len();
        (names == parts.len()).then_some(parts)
    }
}

/// What an author calls the entry that some keys lead to. With `{:#}` its name is quoted.
pub(crate) struct Subject<'a>(pub &'a [String]);

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (keys, quote) = (Vec::from_iter(self.0.iter().map(String::as_str)), if f.alternate() { "`" } else { "" });
        let (section, name, rest) = match &keys[..] {
            ["tiles", section @ ("layers" | "tilesets"), name, rest @ ..] => (*section, name, rest),
            ["tiles", "collision", row] => return write!(f, "collision, row {row}"),
            ["tiles", "collision"] => return f.write_str("collision"),
            [section, name, rest @ ..] if noun(section).is_some() => (*section, name, rest),
            _ => return write!(f, "{quote}{}{quote}", keys.join(".")),
        };
        write!(f, "{} {quote}{name}{quote}", noun(section).unwrap_or_default())?;
        match (section, rest) {
            (_, []) | ("layers", ["rows"]) => Ok(()),
            ("layers", ["rows", row]) => write!(f, ", row {row}"),
            ("nodes", ["with" | "args" | "then", pin, ..]) => write!(f, ", pin {quote}{pin}{quote}"),
            (_, ["with", inner @ ..]) if !inner.is_empty() => write!(f, ", {quote}{}{quote}", inner.join(".")),
            _ => write!(f, ", {quote}{}{quote}", rest.join(".")),
        }
    }
}

fn noun(section: &str) -> Option<&str> {
    Some(match section {
        "inputs" => "input port",
        "outputs" => "output port",
        "comments" => "frame",
        "tilesets" => "tileset from tile",
        "nodes" | "variables" | "functions" | "states" | "objects" | "layers" | "behaviours" | "rows" | "tags"
        | "actions" | "enums" | "structs" | "events" | "globals" | "constants" | "tables" | "items" | "stats"
        | "graphs" => section.strip_suffix('s')?,
        _ => return None,
    })
}

/// A value on one line, cut if it is very long.
pub(crate) fn brief(value: Value<'_>) -> String {
    const LONGEST: usize = 400;
    let line = text::on_one_line(value);
    line.char_indices().nth(LONGEST).map_or_else(|| line.clone(), |(end, _)| format!("{}…", &line[..end]))
}
