//! Diagnostics as a terminal shows them, each with its line of source.

use std::{borrow::Cow, collections::BTreeMap};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{locate, tokens::Tokens};
use crate::{Diagnostic, Name, Place};

/// Whether a report has ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// For files and pipes.
    Off,
    /// For terminals.
    On,
}

/// Shows the diagnostics in the order given, with a blank line after each.
///
/// `text_of` gives a file's text, if it has one, and is asked once for each file. Missing positions are found in it.
pub fn report<T: AsRef<str>>(
    diagnostics: &[Diagnostic],
    mut text_of: impl FnMut(&str) -> Option<T>,
    colour: Colour,
) -> String {
    let renderer = if colour == Colour::On { Renderer::styled() } else { Renderer::plain() };
    let mut by_file = BTreeMap::<&Name, Vec<usize>>::new();
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        by_file.entry(&diagnostic.place.file).or_default().push(index);
    }
    let mut shown = vec![String::new(); diagnostics.len()];
    for (file, indices) in by_file {
        let text = text_of(file);
        let text = text.as_ref().map_or("", |text| text.as_ref().trim_start_matches('\u{FEFF}'));
        let mut located: Vec<_> = indices.iter().map(|index| diagnostics[*index].clone()).collect();
        locate(text, &mut located);
        let lines: Vec<_> = text.lines().collect();
        for (index, diagnostic) in indices.into_iter().zip(&located) {
            shown[index] = renderer.render(&[group(diagnostic, &lines)]) + "\n\n";
        }
    }
    shown.concat()
}

/// The text with a visible stand-in for each character that could steer a terminal or reorder what it shows.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let stand_in = |c| match c {
        '\t' => ' ',
        // Unicode's pictures of the ASCII control characters.
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if is_unsafe_to_show(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    if text.contains(is_unsafe_to_show) { text.chars().map(stand_in).collect() } else { text.into() }
}

/// Control characters, line separators, and the marks that override the direction of text.
pub(super) fn is_unsafe_to_show(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// Longer lines are not shown, or a file that is all on one line would be scanned for every diagnostic.
const LONGEST_LINE: usize = 2000;

fn group<'a>(diagnostic: &'a Diagnostic, lines: &[&'a str]) -> Group<'a> {
    let Diagnostic { code, message, help, place } = diagnostic;
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(harmless(message)).id(code.as_str()));
    let (path, label) = (harmless(&place.file), label(place));
    let position = place.position.map(|at| (at.line as usize, at.column as usize));
    let line = position.and_then(|(line, _)| lines.get(line.checked_sub(1)?)).filter(|line| line.len() <= LONGEST_LINE);

    if let (Some((number, column)), Some(line)) = (position, line) {
        let line = harmless(line);
        let start = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(start, _)| start);
        let token = Tokens::within(&line, start..line.len()).next().filter(|token| token.start == start);
        let mark = AnnotationKind::Primary.span(start..token.map_or(start, |token| token.end)).label(label);
        group = group.element(Snippet::source(line).path(path).line_start(number).annotation(mark));
    } else {
        let origin = Origin::path(path);
        group = group.element(match position {
            Some((line, column)) => origin.line(line).char_column(column),
            None => origin,
        });
        group = group.elements(label.map(|label| Level::NOTE.message(label)));
    }
    group.elements(help.as_deref().map(|help| Level::HELP.message(harmless(help))))
}

fn label(place: &Place) -> Option<String> {
    let node = place.node()?;
    let pin = place.pin().map(|pin| format!(", pin `{pin}`")).unwrap_or_default();
    Some(harmless(&format!("node `{node}`{pin}")).into_owned())
}
