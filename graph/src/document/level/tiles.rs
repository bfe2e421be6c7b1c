//! The tiles that a level holds itself.

use serde::{Deserialize, Serialize};

use super::TileRow;
use crate::{
    Name,
    document::{Sorted, is_default},
};

/// A level's own tiles. Each row is a line of the file, so that painting one tile changes one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileMap {
    /// How many columns and rows it has.
    pub size: (u32, u32),
    /// The width and height of a cell in pixels.
    #[serde(default = "usual_tile_size")]
    pub tile_size: (u32, u32),
    /// The red, green and blue of what shows where no layer does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub background: Option<(u8, u8, u8)>,
    /// Where its tiles come from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Vec<TileLayer>,
    /// Rows with a sign for each cell: `#` blocks, `o` never does, and `.` leaves it to the tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision: Vec<TileRow>,
}

/// An image that is cut into tiles along its rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tileset {
    /// A PNG, as a path from the project's folder.
    pub image: Name,
    /// The number that layers use for its first tile. Its other fields count from 0 all the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first: u32,
    /// The size of its tiles, if that is not the size of a cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tile_size: Option<(u32, u32)>,
    /// Pixels round the edge of the image.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    /// Pixels between tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// The tiles that block their cells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: Vec<u32>,
    /// The tiles that show others in turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animations: Sorted<u32, TileAnimation>,
}

/// Tiles that show one after another, for ever.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileAnimation {
    /// Tiles of the same tileset.
    pub frames: Vec<u32>,
    /// How long each shows.
    pub seconds: f64,
}

/// One layer of tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileLayer {
    /// What nodes and saves call it.
    pub name: Name,
    /// From 0 for clear to 1 for opaque.
    #[serde(default = "opaque", skip_serializing_if = "is_opaque")]
    pub opacity: f64,
    /// A hidden layer is not drawn, but still blocks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The editor does not paint on a locked layer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Whether it is drawn over the sprites.
    #[serde(default, skip_serializing_if = "is_default")]
    pub above: bool,
    /// How fast it scrolls, if not with the world: 0 stays on the screen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parallax: Option<(f64, f64)>,
    /// Whether all of its tiles block, or none. Otherwise their tilesets decide.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks: Option<bool>,
    /// Rows of cells with spaces between them: `.`, or a tile's number and any of the flips `d`, `h` and `v`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rows: Vec<TileRow>,
}

fn usual_tile_size() -> (u32, u32) {
    (16, 16)
}

fn opaque() -> f64 {
    1.0
}

fn is_opaque(opacity: &f64) -> bool {
    *opacity == opaque()
}
