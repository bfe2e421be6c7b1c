//! Writes SVG elements, and keeps the bounds of what it has drawn. All of an author's text passes through here.

use std::fmt::{self, Display, Write as _};

use super::{
    Mark,
    colours::{CANVAS, RAISED, Rgb, TEXT},
};
use crate::{
    geometry::{Align, Bounds},
    text::harmless,
};

#[derive(Default)]
pub(super) struct Pen {
    pub markup: String,
    /// Of all that has been drawn.
    pub bounds: Option<Bounds>,
}

/// How a line of text looks.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub size: f32,
    pub colour: Rgb,
    pub is_code: bool,
}

/// The fill and the outline of a shape.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    fill: Option<Rgb>,
    stroke: Option<(Rgb, f32)>,
    opacity: f32,
}

/// A point or a size, as path data has it.
pub(super) struct At(pub [f32; 2]);

/// Fonts that all have the widths that [`Ink::width`] assumes.
pub(super) const FONTS: &str = "Arial, Helvetica, 'Liberation Sans', sans-serif";
const CODE_FONTS: &str = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";

impl Pen {
    pub fn write(&mut self, markup: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        _ = writeln!(self.markup, "{markup}");
    }

    /// Groups what `draw` draws, as `data-KIND="NAME"`, with the tooltip's lines that are not empty.
    pub fn group(&mut self, kind: &str, name: &str, tooltip: &[&str], draw: impl FnOnce(&mut Self)) {
        self.write(format_args!(r#"<g data-{kind}="{}">"#, escaped(name)));
        let lines = Vec::from_iter(tooltip.iter().flat_map(|text| text.lines()).map(escaped));
        if !lines.is_empty() {
            self.write(format_args!("<title>{}</title>", lines.join("&#10;")));
        }
        draw(self);
        self.write(format_args!("</g>"));
    }

    pub fn cover(&mut self, bounds: Bounds) {
        self.bounds = Some(self.bounds.map_or(bounds, |all| all.union(bounds)));
    }

    pub fn rect(&mut self, bounds: Bounds, radius: f32, paint: Paint) {
        let ([x, y], [width, height]) = (bounds.min.map(short), bounds.size().map(|side| short(side.max(0.0))));
        self.write(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"{paint}/>"#));
        self.cover(bounds);
    }

    /// A bar whose upper corners are round.
    pub fn cap(&mut self, Bounds { min: [left, top], max: [right, bottom] }: Bounds, radius: f32, paint: Paint) {
        let (start, arc) = (At([left, bottom]), format!("a{radius} {radius} 0 0 1 {radius}"));
        let (up, across) = (short(top + radius), short(right - radius));
        self.path(format_args!("M{start}V{up}{arc} -{radius}H{across}{arc} {radius}V{}z", short(bottom)), paint);
    }

    pub fn circle(&mut self, at: [f32; 2], radius: f32, paint: Paint) {
        self.write(format_args!(r#"<circle cx="{}" cy="{}" r="{radius}"{paint}/>"#, short(at[0]), short(at[1])));
        self.cover(Bounds::point(at).grown([radius; 2]));
    }

    /// The caller says what it [`cover`](Self::cover)s.
    pub fn path(&mut self, data: impl Display, paint: Paint) {
        self.write(format_args!(r#"<path d="{data}"{paint}/>"#));
    }

    /// A line through points that are given from `origin`. It is closed if it has a fill.
    pub fn shape(&mut self, origin: [f32; 2], points: &[[f32; 2]], paint: Paint) {
        let points = Vec::from_iter(points.iter().map(|[x, y]| [origin[0] + x, origin[1] + y]));
        let data = Vec::from_iter(points.iter().map(|point| At(*point).to_string())).join("L");
        self.path(format_args!("M{data}{}", if paint.fill.is_some() { "z" } else { "" }), paint);
        points.into_iter().for_each(|point| self.cover(Bounds::point(point)));
    }

    /// Writes one line, cut to `room`, with its middle at the height of `at`. Gives its width.
    pub fn text(&mut self, at: [f32; 2], align: Align, text: &str, ink: Ink, room: f32) -> f32 {
        let shown = ink.cut(text, room);
        if shown.is_empty() {
            return 0.0;
        }
        let anchor = match align {
            Align::Left => "",
            Align::Middle => r#" text-anchor="middle""#,
            Align::Right => r#" text-anchor="end""#,
        };
        let font = if ink.is_code { format!(r#" font-family="{CODE_FONTS}""#) } else { String::new() };
        let (x, y, Ink { size, colour, .. }) = (short(at[0]), short(at[1] + 0.35 * ink.size), ink);
        let words = escaped(&shown);
        self.write(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{anchor}{font}>{words}</text>"#
        ));
        ink.width(&shown)
    }

    /// Writes one line on a rounded plate.
    pub fn tag(&mut self, at: [f32; 2], align: Align, text: &str, ink: Ink, room: f32, fill: Rgb) {
        let width = ink.width(&ink.cut(text, room));
        let middle = match align {
            Align::Left => [at[0] + width / 2.0, at[1]],
            Align::Middle => at,
            Align::Right => [at[0] - width / 2.0, at[1]],
        };
        self.rect(Bounds::point(middle).grown([width / 2.0 + 5.0, ink.size / 2.0 + 3.0]), 4.0, Paint::fill(fill));
        self.text(middle, Align::Middle, text, ink, room);
    }

    pub fn badge(&mut self, at: [f32; 2], align: Align, mark: &Mark) {
        const ROOM: f32 = 180.0;
        let (fill, ink) = mark.colour.map_or((RAISED, TEXT), |colour| (colour, CANVAS));
        if !mark.badge.is_empty() {
            self.tag(at, align, &mark.badge, Ink::plain(11.0, ink), ROOM, fill);
        }
    }
}

impl Ink {
    pub const fn plain(size: f32, colour: Rgb) -> Self {
        Self { size, colour, is_code: false }
    }

    /// An estimate, since the viewer chooses the font.
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// The length in bytes of the longest start of a text that fits.
    pub fn fitting(self, text: &str, room: f32) -> usize {
        let mut width = 0.0;
        let mut beyond = text.char_indices().skip_while(|(_, letter)| {
            width += self.advance(*letter);
            width <= room
        });
        beyond.next().map_or(text.len(), |(at, _)| at)
    }

    fn cut(self, text: &str, room: f32) -> String {
        if self.fitting(text, room) == text.len() {
            return text.into();
        }
        format!("{}…", &text[..self.fitting(text, room - self.advance('…'))])
    }

    fn advance(self, letter: char) -> f32 {
        self.size
            * match letter {
                '\u{2E80}'.. => 1.0,
                _ if self.is_code => 0.602,
                'i' | 'j' | 'l' | '\'' | '|' => 0.23,
                ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' | '[' | ']' => 0.28,
                'r' | '(' | ')' | '{' | '}' | '-' | '"' => 0.34,
                'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.5,
                'm' | 'M' => 0.84,
                'W' | '@' | '%' | '…' | '→' => 1.0,
                _ if letter == 'w' || letter.is_uppercase() => 0.71,
                _ => 0.56,
            }
    }
}

impl Paint {
    pub fn fill(colour: Rgb) -> Self {
        Self { fill: Some(colour), stroke: None, opacity: 1.0 }
    }

    pub fn line(colour: Rgb, width: f32) -> Self {
        Self { fill: None, stroke: Some((colour, width)), opacity: 1.0 }
    }

    pub fn edged(self, colour: Rgb, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub fn faint(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fill {
            Some(colour) => write!(f, r#" fill="{colour}""#)?,
            None => f.write_str(r#" fill="none""#)?,
        }
        if let Some((colour, width)) = self.stroke {
            write!(f, r#" stroke="{colour}" stroke-width="{width}""#)?;
        }
        if self.opacity < 1.0 { write!(f, r#" opacity="{:.2}""#, self.opacity) } else { Ok(()) }
    }
}

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.0[0]), short(self.0[1]))
    }
}

/// To a tenth of a point.
fn short(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

/// One line as XML and HTML both read it, between tags or in double quotes.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in harmless(text).chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}
