//! A line of dialogue: its box, its pages and its typing.

use serde::{Deserialize, Serialize};
use wirework_vm::{Failure, Machine, Object, Text, names};

use super::{Anchor, Bounds, Spot, frame_of, pixels};
use crate::World;

/// What a graph asks to be said.
#[derive(Clone, Debug)]
pub struct Speech {
    /// What is said. An empty row starts a new page.
    pub text: Text,
    /// Who says it, or nothing.
    pub speaker: Text,
    /// The path of a PNG, or nothing.
    pub portrait: Text,
    /// Which square of that, if it is a row of faces.
    pub face: u32,
    /// Where the box goes.
    pub side: Side,
    /// The ticks after which a typed page turns by itself.
    pub stay: Option<u64>,
}

names! {
    /// Where a dialogue box goes.
    pub enum Side {
        /// At the bottom, unless it would hide the player there.
        Auto = "auto",
        /// At the bottom.
        Bottom = "bottom",
        /// At the top.
        Top = "top",
        /// In the middle.
        Center = "center",
    }
}

/// A line in its box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// All its pages, translated.
    pub text: Text,
    /// Who says it, translated.
    pub speaker: Text,
    /// The path of its portrait, or nothing.
    pub portrait: Text,
    /// Whether all of this page shows.
    pub is_typed: bool,
    /// Ticks since this page was begun, or once it is typed, since then.
    pub ticks: u64,
    pub(super) anchor: Anchor,
    pub(super) stay: Option<u64>,
    face: u32,
    /// The byte where this page starts.
    start: usize,
}

/// Where the parts of a dialogue box are.
#[derive(Clone, Copy, Debug)]
pub struct LineLayout {
    /// The box.
    pub panel: Bounds,
    /// The room for text.
    pub text: Bounds,
    /// The part of the portrait's image that shows, and where its corner goes.
    pub portrait: Option<(Bounds, (i32, i32))>,
}

/// One page of a line.
#[derive(Clone, Copy, Debug)]
pub struct Page<'a> {
    /// Its text.
    pub text: &'a str,
    /// How many of its bytes have been typed.
    pub typed: usize,
    next: Option<usize>,
}

/// From the frame's edge to a box.
pub(super) const MARGIN: i32 = 4;
const WIDEST_BOX: i32 = 440;
/// A taller portrait stands out of the box.
const TALLEST_INSET: i32 = 48;

impl Line {
    pub(super) fn new(world: &World, machine: &Machine, owner: Object, speech: Speech) -> Result<Self, Failure> {
        let Speech { text, speaker, portrait, face, side, stay } = speech;
        let usual = world.ui().portraits.get(&*speaker).filter(|_| portrait.is_empty());
        let portrait = usual.map_or(portrait, |path| path.as_str().into());
        if !portrait.is_empty() {
            world.image_size(&portrait)?;
        }
        let (text, speaker) = (world.showable(&text)?, world.showable(&speaker)?);
        let start = text.len() - text.trim_start_matches(['\r', '\n']).len();
        let is_typed = world.speed() == 0;
        let mut line = Self { text, speaker, portrait, is_typed, ticks: 0, anchor: Anchor::Bottom, stay, face, start };
        line.anchor = match side {
            Side::Auto if machine.screen_of(owner).is_none() && line.hides_player(world, machine) => Anchor::Top,
            Side::Auto | Side::Bottom => Anchor::Bottom,
            Side::Top => Anchor::Top,
            Side::Center => Anchor::Center,
        };
        Ok(line)
    }

    /// Where its parts are on a frame. Its text is as wide on any, so that its pages stay the same.
    pub fn layout(&self, world: &World, frame: Bounds) -> LineLayout {
        let (padding, rows) = (world.padding(), world.rows() * world.metrics().line_height);
        let width = (world.frame().width - 2 * MARGIN).min(WIDEST_BOX);
        let image = world.setting.style.images.get(&*self.portrait);
        let face =
            image.map(|&size| frame_of(size, (size.0 % size.1.max(1) == 0).then_some((size.1, size.1)), self.face));
        let face = face.map(|face| Bounds { width: face.width.min(width / 2), ..face });
        let height = rows.max(face.map_or(0, |face| face.height.min(TALLEST_INSET))) + 2 * padding;
        let down = match self.anchor {
            Anchor::Top => {
                let name = if self.speaker.is_empty() { 0 } else { world.metrics().line_height + 2 };
                MARGIN + name.max(face.map_or(0, |face| face.height + padding - height))
            }
            Anchor::Bottom => -MARGIN,
            _ => 0,
        };
        let panel = Spot::new(self.anchor, (0, down)).place((width, height), frame);
        let inner = panel.inset(padding);
        let indent = face.map_or(2, |face| face.width + padding);
        // The right edge is kept for the mark that asks for a press.
        let text = Bounds::new(inner.x + indent, inner.y, inner.width - indent - 6, rows);
        let stand =
            |face: Bounds| (face, (inner.x, inner.bottom() - face.height - (inner.height - face.height).max(0) / 2));
        LineLayout { panel, text, portrait: face.map(stand) }
    }

    /// The page that shows.
    pub fn page(&self, world: &World) -> Page<'_> {
        let rest = self.text.get(self.start..).unwrap_or_default();
        let mut rows = world.metrics().wrap(rest, self.layout(world, world.frame()).text.width).peekable();
        let is_blank = |row: &std::ops::Range<usize>| rest[row.clone()].trim().is_empty();
        let own = std::iter::from_fn(|| rows.next_if(|row| !is_blank(row))).take(world.rows() as usize);
        let text = &rest[..own.last().map_or(0, |row| row.end)];
        let next = rows.find(|row| !is_blank(row)).map(|row| self.start + row.start);
        let strokes = self.ticks.saturating_mul(world.speed().into()) / u64::from(world.tick_rate());
        Page { text, typed: if self.is_typed { text.len() } else { typed(text, strokes) }, next }
    }

    /// Whether its last page shows, and is typed.
    pub fn is_finished(&self, world: &World) -> bool {
        self.is_typed && self.page(world).next.is_none()
    }

    /// Whether its pages turn without a press.
    pub fn turns_by_itself(&self) -> bool {
        self.stay.is_some()
    }

    /// Goes on for a tick, and says whether a letter has been typed.
    pub(super) fn step(&mut self, world: &World) -> bool {
        let before = (!self.is_typed).then(|| self.page(world).typed);
        self.ticks = self.ticks.saturating_add(1);
        let Some(before) = before else { return false };
        let Page { text, typed, .. } = self.page(world);
        let is_heard = text.get(before..typed).is_some_and(|new| new.chars().any(char::is_alphanumeric));
        if typed == text.len() {
            (self.is_typed, self.ticks) = (true, 0);
        }
        is_heard
    }

    /// Finishes the page, or else turns it. It says whether there was either to do.
    pub(super) fn advance(&mut self, world: &World) -> bool {
        match self.page(world).next {
            _ if !self.is_typed => self.is_typed = true,
            Some(next) => (self.start, self.is_typed) = (next, world.speed() == 0),
            None => return false,
        }
        self.ticks = 0;
        true
    }

    fn hides_player(&self, world: &World, machine: &Machine) -> bool {
        let (_, top) = world.view(machine, world.setting.schema.project.screen());
        let panel = self.layout(world, world.frame()).panel;
        let feet = world.body(machine.player()).map(|body| pixels(body.position()).1.saturating_sub(top));
        feet.is_some_and(|feet| feet > panel.y && panel.y > panel.height)
    }
}

impl World {
    fn rows(&self) -> i32 {
        self.ui().rows.unwrap_or(3).max(1).into()
    }

    fn speed(&self) -> u32 {
        self.ui().speed.unwrap_or(50)
    }
}

/// How many bytes so many strokes type. The space after a comma or a sentence takes several, as a breath would.
fn typed(text: &str, mut strokes: u64) -> usize {
    let mut before = ' ';
    for (at, character) in text.char_indices() {
        let cost = match before {
            '.' | '!' | '?' | '…' if character.is_whitespace() => 9,
            ',' | ';' | ':' if character.is_whitespace() => 4,
            _ => 1,
        };
        let Some(left) = strokes.checked_sub(cost) else { return at };
        (strokes, before) = (left, character);
    }
    text.len()
}
