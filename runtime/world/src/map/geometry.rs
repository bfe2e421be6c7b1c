//! Rectangles of cells and of pixels, and the ways to mirror one.

use std::ops::Range;

/// A rectangle of whole cells or whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

/// A box in pixels, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its left and top edges.
    pub min: (f64, f64),
    /// Its right and bottom edges.
    pub max: (f64, f64),
}

/// How a picture is mirrored. The diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Swaps x and y, and so the width and the height.
    pub diagonal: bool,
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
}

/// The nearest whole pixel. Halves go the same way on both sides of zero, so that steady movement looks steady.
#[inline]
pub fn snap(position: f64) -> f64 {
    (position + 0.5).floor()
}

impl Area {
    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Its values of x.
    pub fn columns(&self) -> Range<i32> {
        self.x..self.x.saturating_add_unsigned(self.width)
    }

    /// Its values of y.
    pub fn rows(&self) -> Range<i32> {
        self.y..self.y.saturating_add_unsigned(self.height)
    }

    /// The columns and rows of this area whose cells, each of `size` pixels, `rect` reaches into.
    pub fn cells_under(&self, rect: Rect, size: (u32, u32)) -> (Range<i32>, Range<i32>) {
        let along = |min: f64, max: f64, size: u32, within: Range<i32>| {
            let (first, end) = ((min / f64::from(size)).floor() as i32, (max / f64::from(size)).ceil() as i32);
            first.max(within.start)..end.min(within.end)
        };
        (along(rect.min.0, rect.max.0, size.0, self.columns()), along(rect.min.1, rect.max.1, size.1, self.rows()))
    }
}

impl Rect {
    /// A box from its top left corner and its size.
    pub fn new(corner: (f64, f64), size: (f64, f64)) -> Self {
        Self { min: corner, max: (corner.0 + size.0, corner.1 + size.1) }
    }

    /// A box from the middle of its bottom edge and its size.
    pub fn standing(feet: (f64, f64), size: (f64, f64)) -> Self {
        Self { min: (feet.0 - size.0 / 2.0, feet.1 - size.1), max: (feet.0 + size.0 / 2.0, feet.1) }
    }

    /// The same box, moved.
    pub fn shifted(self, (x, y): (f64, f64)) -> Self {
        Self { min: (self.min.0 + x, self.min.1 + y), max: (self.max.0 + x, self.max.1 + y) }
    }

    /// The same box with each edge moved outwards.
    pub fn grown(self, by: f64) -> Self {
        Self { min: (self.min.0 - by, self.min.1 - by), max: (self.max.0 + by, self.max.1 + by) }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: (self.min.0.min(other.min.0), self.min.1.min(other.min.1)),
            max: (self.max.0.max(other.max.0), self.max.1.max(other.max.1)),
        }
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.0 < other.max.0 && other.min.0 < self.max.0 && self.min.1 < other.max.1 && other.min.1 < self.max.1
    }

    pub(super) fn transposed(self) -> Self {
        Self { min: (self.min.1, self.min.0), max: (self.max.1, self.max.0) }
    }
}

impl Flip {
    /// A number below 8, which is 0 for no flip.
    pub fn bits(self) -> u8 {
        u8::from(self.diagonal) | u8::from(self.vertical) << 1 | u8::from(self.horizontal) << 2
    }

    /// The inverse of [`Self::bits`].
    pub fn from_bits(bits: u8) -> Self {
        Self { diagonal: bits & 1 != 0, vertical: bits & 2 != 0, horizontal: bits & 4 != 0 }
    }

    /// The size of a picture after the flip.
    pub fn size(self, (width, height): (u32, u32)) -> (u32, u32) {
        if self.diagonal { (height, width) } else { (width, height) }
    }

    /// Where a part of a picture of `size` lands.
    pub(super) fn rect(self, part: Rect, size: (u32, u32)) -> Rect {
        let (width, height) = self.size(size);
        let Rect { mut min, mut max } = if self.diagonal { part.transposed() } else { part };
        if self.horizontal {
            (min.0, max.0) = (f64::from(width) - max.0, f64::from(width) - min.0);
        }
        if self.vertical {
            (min.1, max.1) = (f64::from(height) - max.1, f64::from(height) - min.1);
        }
        Rect { min, max }
    }
}
