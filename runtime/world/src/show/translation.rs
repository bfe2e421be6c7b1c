//! Text in other languages.
//!
//! Nodes get text with its placeholders already filled. So it is matched against each source text that has
//! placeholders, and what stood in them is translated in its turn.

use std::collections::BTreeMap;

use wirework_graph::Name;
use wirework_vm::{Failure, Text};

use crate::{World, names::hint};

/// A project's table of translations.
#[derive(Debug)]
pub struct Translations {
    /// The first is the one that the project is written in.
    languages: Vec<Name>,
    /// By source text without placeholders. Each has one for every language but the first, which may be empty.
    plain: BTreeMap<String, Vec<String>>,
    /// Those with the most fixed text first.
    patterns: Vec<(Pattern, Vec<Option<Pattern>>)>,
}

/// Text with `{placeholders}`, and `{{` and `}}` for braces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    start: String,
    /// Each placeholder, and the fixed text after it.
    rest: Vec<(String, String)>,
}

/// How far the parts of parts are translated.
const DEPTH: u8 = 4;

impl Translations {
    /// Each row is a source text, and its translation into each language but the first. An empty one is missing.
    pub fn new(languages: Vec<Name>, rows: impl IntoIterator<Item = (String, Vec<String>)>) -> Self {
        let (mut plain, mut patterns) = (BTreeMap::new(), Vec::new());
        for (source, cells) in rows {
            let source = Pattern::new(&source);
            let fitting = |cell: &String| Some(Pattern::new(cell)).filter(|new| !cell.is_empty() && new.fits(&source));
            let cells: Vec<_> = cells.iter().map(fitting).collect();
            if source.rest.is_empty() {
                plain.insert(source.start, cells.into_iter().map(|cell| cell.unwrap_or_default().start).collect());
            } else if source.fixed().any(|text| !text.is_empty()) {
                patterns.push((source, cells));
            }
        }
        patterns.sort_by_key(|(source, _)| std::cmp::Reverse(source.fixed().map(str::len).sum::<usize>()));
        Self { languages, plain, patterns }
    }

    /// The language that the project is written in, and then the others.
    pub fn languages(&self) -> &[Name] {
        &self.languages
    }

    fn translate(&self, text: &str, column: usize, depth: u8) -> Option<String> {
        if let Some(cells) = self.plain.get(text) {
            return cells.get(column).filter(|cell| !cell.is_empty()).cloned();
        }
        let depth = depth.checked_sub(1).filter(|_| text.chars().any(char::is_alphabetic))?;
        let part = |part: &str| self.translate(part, column, depth).unwrap_or_else(|| part.into());
        let has_rows = text.contains('\n');
        let mut matches = self.patterns.iter().filter_map(|(source, cells)| {
            // A short pattern such as `{a}: {b}` would swallow the rows of a list.
            let is_weak = !source.fixed().any(|fixed| fixed.chars().any(|one| one == '\n' || one.is_alphabetic()));
            let found = source.parts(text).filter(|_| !(has_rows && is_weak))?;
            let wanted = cells.get(column).and_then(Option::as_ref).unwrap_or(source);
            let value = |name: &str| source.placeholders().position(|own| own == name).map(|at| part(found[at]));
            Some(wanted.filled(|name| value(name).unwrap_or_default()))
        });
        if let Some(whole) = matches.next().filter(|whole| whole != text) {
            return Some(whole);
        }
        if has_rows {
            return Some(text.split('\n').map(part).collect::<Vec<_>>().join("\n"));
        }
        // What is left may be a known text with a bullet before it, or a count after it.
        let bare = text.trim_start_matches(|one: char| !one.is_alphabetic());
        let counted = bare.trim_end_matches(|one: char| one.is_ascii_digit() || " /()×:".contains(one));
        let known = [bare, counted].into_iter().find(|inner| self.plain.contains_key(*inner))?;
        Some([&text[..text.len() - bare.len()], &part(known), &bare[known.len()..]].concat())
    }
}

impl Default for Translations {
    fn default() -> Self {
        Self::new(vec!["en".into()], [])
    }
}

impl Pattern {
    /// Reads one. A brace that is never closed stands for itself.
    pub fn new(mut text: &str) -> Self {
        let mut pattern = Self::default();
        while let Some(first) = text.chars().next() {
            let is_doubled = text.starts_with("{{") || text.starts_with("}}");
            if let Some(end) = (first == '{' && !is_doubled).then(|| closing_brace(text)).flatten() {
                pattern.rest.push((text[1..end].trim().into(), String::new()));
                text = &text[end + 1..];
            } else {
                pattern.rest.last_mut().map_or(&mut pattern.start, |(_, after)| after).push(first);
                text = &text[first.len_utf8() + usize::from(is_doubled)..];
            }
        }
        pattern
    }

    /// What stands between its braces.
    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.rest.iter().map(|(name, _)| name.as_str())
    }

    /// The text around its placeholders.
    pub fn fixed(&self) -> impl Iterator<Item = &str> {
        [self.start.as_str()].into_iter().chain(self.rest.iter().map(|(_, after)| after.as_str()))
    }

    /// Whether the source has each of its placeholders.
    pub fn fits(&self, source: &Self) -> bool {
        self.placeholders().all(|name| source.placeholders().any(|own| own == name))
    }

    /// What each placeholder stands for in a text, if it matches. Earlier ones take as little as they can.
    fn parts<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let ((_, end), inner) = self.rest.split_last()?;
        let (mut text, mut parts) = (text.strip_prefix(&self.start)?.strip_suffix(end)?, Vec::new());
        for (_, after) in inner {
            let (part, rest) = text.split_once(after)?;
            parts.push(part);
            text = rest;
        }
        parts.push(text);
        Some(parts)
    }

    fn filled(&self, value: impl Fn(&str) -> String) -> String {
        self.rest.iter().fold(self.start.clone(), |text, (name, after)| text + &value(name) + after)
    }
}

/// Skips the braces that are in an expression's quotes.
fn closing_brace(text: &str) -> Option<usize> {
    let mut quote = None;
    text.find(|character| {
        match (quote, character) {
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character == '}'
    })
}

#[doc(hidden)]
impl World {
    /// The language that the game is in.
    pub fn language(&self) -> &str {
        let first = self.setting.style.translations.languages.first();
        self.show.language.as_ref().or(self.ui().language.as_ref()).or(first).map_or("", Name::as_str)
    }

    /// Changes the language. Widgets change at once, and lines and menus from the next one that opens.
    pub fn set_language(&mut self, language: &str) -> Result<(), Failure> {
        let known = &self.setting.style.translations.languages;
        let found = known.iter().find(|known| **known == *language).ok_or_else(|| {
            let hint = hint(language, known.iter().map(Name::as_str));
            format!("the project has no language `{language}`{hint}")
        })?;
        self.show.language = Some(found.clone());
        self.translate_labels();
        Ok(())
    }

    /// Text in the game's language, or as it is if that has no translation of it.
    pub fn translated(&self, text: &str) -> Text {
        self.translation(text).unwrap_or_else(|| text.into())
    }

    pub(super) fn translation(&self, text: &str) -> Option<Text> {
        let (table, language) = (&self.setting.style.translations, self.language());
        let column = table.languages.iter().position(|known| *known == *language)?.checked_sub(1)?;
        table.translate(text, column, DEPTH).map(Text::from)
    }
}
