//! The room that a prefab takes, and how it moves.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::Name;

/// A box with the middle of its bottom edge at the object's feet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collider {
    /// Its width and height in pixels.
    pub size: (f64, f64),
    /// Moves the box from the feet, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (f64, f64),
    /// A trigger blocks nothing, and reports what enters and leaves it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trigger: bool,
    /// The collision layer that it is on, if not `default`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Name>,
    /// The layers that it meets, if not all. Two colliders meet if each has the other's layer here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mask: Option<Vec<Name>>,
}

impl Collider {
    /// The layers that every project has: that of the map, and that of colliders which name none.
    pub const STANDARD_LAYERS: [&str; 2] = ["walls", "default"];
    /// How many layers a project may have, with those.
    pub const MOST_LAYERS: usize = 32;
}

/// How an object walks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Walker {
    /// Pixels a second.
    pub speed: f64,
    /// Whether it goes from cell to cell, and never stops between two.
    #[serde(skip_serializing_if = "is_default")]
    pub grid: bool,
    /// Whether it only goes across or down, as one on the grid always does.
    #[serde(skip_serializing_if = "is_default")]
    pub four_way: bool,
    /// How many pixels ahead a player can interact with things.
    #[serde(skip_serializing_if = "is_usual_reach")]
    pub reach: f64,
    /// Which frames of its sprite show it walking.
    #[serde(skip_serializing_if = "is_default")]
    pub cycle: Cycle,
}

/// Where a sprite sheet has its walk, counted from the sprite's own frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cycle {
    /// The rows that face down, left, right and up.
    pub rows: (u16, u16, u16, u16),
    /// How many frames a row has. With 0, walking leaves the sprite alone.
    pub frames: u16,
    /// The frame of a row that stands still.
    pub standing: u16,
    /// How many pixels it walks for each frame.
    pub stride: f64,
}

/// One of the four ways to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is the way of its name")]
pub enum Facing {
    #[default]
    Down,
    Left,
    Right,
    Up,
}

impl Default for Walker {
    fn default() -> Self {
        Self { speed: 60.0, grid: false, four_way: false, reach: 12.0, cycle: Cycle::default() }
    }
}

impl Default for Cycle {
    fn default() -> Self {
        Self { rows: (0, 1, 2, 3), frames: 4, standing: 0, stride: 8.0 }
    }
}

impl Facing {
    /// The x and y of one pixel this way.
    pub fn step(self) -> (f64, f64) {
        match self {
            Self::Down => (0.0, 1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
            Self::Up => (0.0, -1.0),
        }
    }

    /// The other way.
    pub fn opposite(self) -> Self {
        match self {
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
        }
    }
}

fn is_usual_reach(reach: &f64) -> bool {
    *reach == Walker::default().reach
}
