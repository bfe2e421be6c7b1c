//! Where things are on the frame.

use serde::{Deserialize, Serialize};
use wirework_vm::{Text, Vec2, names};

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Pixels across.
    pub width: i32,
    /// Pixels down.
    pub height: i32,
}

names! {
    /// The point of its surroundings that a widget keeps to. The widget's own point of that name goes there.
    #[derive(Serialize, Deserialize)]
    #[allow(missing_docs, reason = "each is the point of its name")]
    pub enum Anchor {
        TopLeft = "top_left",
        Top = "top",
        TopRight = "top_right",
        Left = "left",
        Center = "center",
        Right = "right",
        BottomLeft = "bottom_left",
        Bottom = "bottom",
        BottomRight = "bottom_right",
        /// The middle of its bottom edge is at its object's feet.
        Object = "object",
    }
}

/// Where a widget is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// What it keeps to.
    pub anchor: Anchor,
    /// Moves it from there, with y down.
    pub at: (i32, i32),
    /// The name of the panel that it is in, or nothing for the whole frame.
    pub inside: Text,
}

/// The whole pixels that are nearest to a vector, within a range in which no layout overflows. NaN is 0.
pub fn pixels(vector: Vec2) -> (i32, i32) {
    let whole = |number: f64| (crate::map::snap(number) as i32).clamp(-FARTHEST, FARTHEST);
    (whole(vector.x), whole(vector.y))
}

const FARTHEST: i32 = 1 << 24;

impl Bounds {
    /// The rectangle with this top left corner and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// All of an image or frame.
    pub const fn of((width, height): (u32, u32)) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// The first column that is right of it.
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row that is beneath it.
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// Whether it has no pixel.
    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether it has this pixel.
    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// What is left when so many pixels are taken from each side.
    pub fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    /// The same, somewhere else.
    pub fn moved(self, (right, down): (i32, i32)) -> Self {
        Self { x: self.x.saturating_add(right), y: self.y.saturating_add(down), ..self }
    }

    /// What both have. If that is nothing, its width and height are both 0.
    pub fn overlap(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        if right > x && bottom > y { Self::new(x, y, right - x, bottom - y) } else { Self::default() }
    }
}

impl Anchor {
    /// How far across and down it is, in halves.
    pub fn halves(self) -> (i32, i32) {
        if self == Self::Object { (1, 2) } else { (self as i32 % 3, self as i32 / 3) }
    }
}

impl Spot {
    /// A place on the whole frame.
    pub fn new(anchor: Anchor, at: (i32, i32)) -> Self {
        Self { anchor, at, inside: Text::default() }
    }

    /// Where something of this size goes in an area.
    pub fn place(&self, (width, height): (i32, i32), area: Bounds) -> Bounds {
        let (across, down) = self.anchor.halves();
        let (x, y) = ((area.width - width) * across / 2, (area.height - height) * down / 2);
        Bounds::new(area.x + x, area.y + y, width, height).moved(self.at)
    }
}
