//! Fonts, as glyphs that are ready to draw.

mod builtin;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use wirework_world::show::Metrics;

/// Glyphs of one size.
#[derive(Debug)]
pub struct Font {
    glyphs: BTreeMap<char, Glyph>,
    ascent: i32,
    metrics: Arc<Metrics>,
}

/// How one character looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// How far it moves the pen.
    pub advance: i32,
    /// Its top left corner, from the pen on the baseline, with y down.
    pub corner: (i32, i32),
    /// The length of a row of `coverage`.
    pub width: usize,
    /// How much of each pixel it covers, row by row.
    pub coverage: Vec<u8>,
}

impl Font {
    /// The built-in pixel font, whose capitals are 7 pixels high.
    pub fn builtin() -> &'static Arc<Self> {
        static FONT: LazyLock<Arc<Font>> = LazyLock::new(|| Font::of(builtin::glyphs(), 9, 11).into());
        &FONT
    }

    /// A font that takes what it lacks from the built-in one. `ascent` is from the top of a row to its baseline.
    pub fn new(glyphs: impl IntoIterator<Item = (char, Glyph)>, ascent: i32, line_height: i32) -> Self {
        let mut all = Self::builtin().glyphs.clone();
        all.extend(glyphs);
        Self::of(all, ascent, line_height)
    }

    /// Its measures, which are all that the simulation knows of it.
    pub fn metrics(&self) -> &Arc<Metrics> {
        &self.metrics
    }

    /// Whether it has a glyph for a character. One that it lacks is drawn as a box.
    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character)
    }

    pub(crate) fn ascent(&self) -> i32 {
        self.ascent
    }

    pub(crate) fn glyph(&self, character: char) -> Option<&Glyph> {
        let missing = || self.glyphs.get(&char::REPLACEMENT_CHARACTER).filter(|_| !character.is_control());
        self.glyphs.get(&character).or_else(missing)
    }

    fn of(glyphs: BTreeMap<char, Glyph>, ascent: i32, line_height: i32) -> Self {
        let advances = glyphs.iter().map(|(character, glyph)| (*character, glyph.advance));
        Self { metrics: Metrics::new(advances, line_height).into(), glyphs, ascent }
    }
}
