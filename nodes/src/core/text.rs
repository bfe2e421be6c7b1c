//! Text. Lengths and positions count characters (Unicode scalar values), not bytes.

use std::fmt::Write;

use wirework_vm::{Failure, Host, Library, List, Machine, T, Text, node, outputs};

use super::size;

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("text.length", length());
    library.add("text.is_empty", is_empty());
    library.add("text.upper", upper());
    library.add("text.lower", lower());
    library.add("text.trim", trim());
    library.add("text.contains", contains());
    library.add("text.starts_with", starts_with());
    library.add("text.ends_with", ends_with());
    library.add("text.find", find());
    library.add("text.replace", replace());
    library.add("text.slice", slice());
    library.add("text.split", split());
    library.add("text.join", join());
    library.add("text.repeat", repeat());
    library.add("text.pad_start", pad_start());
    library.add("text.pad_end", pad_end());
    library.add("text.format", format());
    library.add("text.fixed", fixed());
    library.add("text.parse_int", parse_int());
    library.add("text.parse_float", parse_float());
}

outputs! {
    struct ParsedInt { value: i64, valid: bool }
    struct ParsedFloat { value: f64, valid: bool }
}

node! {
    /// How many characters a text has.
    fn length(text: Text) -> i64 {
        text.chars().count() as i64
    }

    /// Whether a text has no characters.
    fn is_empty(text: Text) -> bool {
        text.is_empty()
    }

    /// A text in capital letters.
    fn upper(text: Text) -> String {
        text.to_uppercase()
    }

    /// A text in small letters.
    fn lower(text: Text) -> String {
        text.to_lowercase()
    }

    /// A text without the white space at its ends.
    fn trim(text: Text) -> Text {
        text.trim().into()
    }

    /// Whether a text has `part` in it.
    fn contains(text: Text, part: Text) -> bool {
        text.contains(&*part)
    }

    /// Whether a text starts with `part`.
    fn starts_with(text: Text, part: Text) -> bool {
        text.starts_with(&*part)
    }

    /// Whether a text ends with `part`.
    fn ends_with(text: Text, part: Text) -> bool {
        text.ends_with(&*part)
    }

    /// How many characters come before the first `part` in a text, or -1 if there is none.
    fn find(text: Text, part: Text) -> i64 {
        size::position(text.find(&*part).map(|byte| text[..byte].chars().count()))
    }

    /// A text with every `old` in it turned into `new`. An empty `old` changes nothing.
    fn replace<H>(cx: &Context<H>, text: Text, old: Text, new: Text) -> Result<Text, Failure> {
        if old.is_empty() {
            return Ok(text);
        }
        let growth = text.matches(&*old).count() as i128 * (new.len() as i128 - old.len() as i128);
        size::allowed(cx, text.len() as i128 + growth)?;
        Ok(text.replace(&*old, &new).into())
    }

    /// The characters from position `from` up to but not including `to`, as far as the text has them.
    fn slice(text: Text, from: i64, to: i64) -> String {
        let span = size::span(from, to, text.len());
        text.chars().skip(span.start).take(span.len()).collect()
    }

    /// The parts of a text between its separators. An empty separator gives each character.
    fn split(text: Text, separator: Text = " ") -> Vec<Text> {
        let parts = text.split(&*separator);
        parts.filter(|part| !(separator.is_empty() && part.is_empty())).map(Text::from).collect()
    }

    /// The items of any list as one text, with a separator between them.
    fn join<H>(cx: &Context<H>, list: List, separator: Text = ", ") -> Result<String, Failure> {
        let before = |index| if index == 0 { "" } else { &*separator };
        size::written(cx, |out| list.iter().enumerate().try_for_each(|(at, item)| write!(out, "{}{item}", before(at))))
    }

    /// A text, `count` times over.
    fn repeat<H>(cx: &Context<H>, text: Text, count: i64) -> Result<String, Failure> {
        let bytes = size::allowed(cx, text.len() as i128 * i128::from(count))?;
        Ok(text.repeat(bytes / text.len().max(1)))
    }

    /// Any value as text, with `fill` before it until it has `width` characters.
    fn pad_start<H>(cx: &Context<H>, value: T, width: i64, fill: Text = " ") -> Result<String, Failure> {
        padded(cx, &value, width, &fill).map(|(text, padding)| padding + &text)
    }

    /// Any value as text, with `fill` after it until it has `width` characters.
    fn pad_end<H>(cx: &Context<H>, value: T, width: i64, fill: Text = " ") -> Result<String, Failure> {
        padded(cx, &value, width, &fill).map(|(text, padding)| text + &padding)
    }

    /// Any value as text, as `{value}` prints it.
    fn format<H>(cx: &Context<H>, value: T) -> Result<String, Failure> {
        printed(cx, &value)
    }

    /// A number as text, rounded to some decimals: from 0 to 20.
    fn fixed(value: f64, decimals: i64 = 2) -> String {
        let text = format!("{value:.*}", decimals.clamp(0, 20) as usize);
        let is_zero = |digits: &&str| digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
        text.strip_prefix('-').filter(is_zero).unwrap_or(&text).into()
    }

    /// The Int that a text spells, or else `fallback`. White space around it is ignored.
    fn parse_int(text: Text, fallback: i64 = 0) -> ParsedInt {
        let number = text.trim().parse().ok();
        ParsedInt { value: number.unwrap_or(fallback), valid: number.is_some() }
    }

    /// The finite Float that a text spells, or else `fallback`. White space around it is ignored.
    fn parse_float(text: Text, fallback: f64 = 0.0) -> ParsedFloat {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        ParsedFloat { value: number.unwrap_or(fallback), valid: number.is_some() }
    }
}

fn printed(machine: &Machine, value: &T) -> Result<String, Failure> {
    size::written(machine, |out| write!(out, "{}", value.0))
}

/// A value as text, and what brings that to a width.
fn padded(machine: &Machine, value: &T, width: i64, fill: &str) -> Result<(String, String), Failure> {
    let text = printed(machine, value)?;
    let missing = size::allowed(machine, width.into())?.saturating_sub(text.chars().count());
    Ok((text, fill.chars().cycle().take(missing).collect()))
}
