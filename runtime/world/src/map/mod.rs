//! A tile map as plain data, and the movement of boxes across it.
//!
//! A map describes its pictures but holds none, so the simulation never waits for art. A clone shares its tiles and
//! cells with the original until one of them is changed.

mod geometry;
mod grid;
mod sweep;
mod tiles;
mod walls;

use std::sync::Arc;

pub use geometry::{Area, Flip, Rect, snap};
pub use grid::{Cell, Grid};
pub use sweep::Moved;
pub use tiles::{Blocks, Frame, PictureId, Sheet, Tile, TileId, Tiles};
pub use walls::{Passage, Walls};
use wirework_graph::Name;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

/// Layers of tiles and images on an orthogonal grid. The default has no cells, and blocks nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The width and height of a cell in pixels, neither of them zero.
    pub tile_size: (u32, u32),
    /// The cells that it spans. Cell (0, 0) starts at pixel (0, 0), even where the bounds start elsewhere.
    pub bounds: Area,
    /// What shows where no layer does.
    pub background: Option<Rgba>,
    /// Which of two overlapping tiles of one layer is on top.
    pub order: DrawOrder,
    /// Layers with parallax line up with the others when the camera is centred here.
    pub parallax_origin: (f64, f64),
    /// Every kind of tile, and the sheets that pictures are cut from.
    pub tiles: Arc<Tiles>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What blocks apart from the tiles.
    pub walls: Walls,
}

/// The order in which a layer's cells are drawn. The default is that of reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawOrder {
    /// Each row goes from right to left.
    pub leftwards: bool,
    /// Rows go from the bottom up.
    pub upwards: bool,
}

/// One layer of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name, which need not be unique.
    pub name: Name,
    /// The groups that it is in, outermost first. Their settings are already part of its own.
    pub groups: Arc<[Name]>,
    /// Whether it is drawn. A hidden layer still blocks.
    pub visible: bool,
    /// From 0 for clear to 255 for opaque.
    pub opacity: u8,
    /// Multiplies its colours.
    pub tint: Rgba,
    /// Moves it, in pixels.
    pub offset: (i32, i32),
    /// How fast it scrolls: 1 moves with the world, and 0 stays on the screen.
    pub parallax: (f64, f64),
    /// Whether it is drawn over the sprites.
    pub above: bool,
    /// Whether all of its tiles block, or none. If this is not set, each tile decides.
    pub blocks: Option<bool>,
    /// What it holds.
    pub content: Content,
    /// Tiles that are not in cells, from the back to the front.
    pub props: Arc<[Prop]>,
    /// Whether its props are drawn among the sprites of layer 0, by their bottom edges.
    pub sorted: bool,
}

/// A tile that stands anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prop {
    /// Which tile.
    pub tile: TileId,
    /// How it is mirrored.
    pub flip: Flip,
    /// Where the top left corner of its picture is, in the layer's pixels.
    pub corner: (i32, i32),
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Cells.
    Tiles(Grid),
    /// One picture, with its top left corner at the layer's offset.
    Image {
        /// The picture.
        picture: PictureId,
        /// Whether it repeats without end, across and down.
        repeat: (bool, bool),
    },
    /// Nothing that is drawn or that blocks.
    Empty,
}

impl Map {
    /// The room that it takes, in pixels.
    pub fn pixel_bounds(&self) -> Rect {
        let Area { x, y, width, height } = self.bounds;
        let (across, down) = (f64::from(self.tile_size.0), f64::from(self.tile_size.1));
        Rect::new((f64::from(x) * across, f64::from(y) * down), (f64::from(width) * across, f64::from(height) * down))
    }

    /// The lowest layer of that name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == *name)
    }

    /// Hides every layer and group of that name, and tells whether there was one.
    pub fn hide(&mut self, name: &str) -> bool {
        let mut found = false;
        for layer in &mut self.layers {
            if layer.names().any(|own| own == name) {
                layer.visible = false;
                found = true;
            }
        }
        found
    }
}

impl Default for Map {
    fn default() -> Self {
        Self {
            tile_size: (16, 16),
            bounds: Area::default(),
            background: None,
            order: DrawOrder::default(),
            parallax_origin: (0.0, 0.0),
            tiles: Arc::default(),
            layers: Vec::new(),
            walls: Walls::default(),
        }
    }
}

impl Layer {
    /// A visible, opaque layer under the sprites.
    pub fn new(name: impl Into<Name>, content: Content) -> Self {
        Self {
            name: name.into(),
            groups: Arc::default(),
            visible: true,
            opacity: u8::MAX,
            tint: [u8::MAX; 4],
            offset: (0, 0),
            parallax: (1.0, 1.0),
            above: false,
            blocks: None,
            content,
            props: Arc::default(),
            sorted: false,
        }
    }

    /// Its groups' names, then its own.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().chain([&self.name]).map(Name::as_str)
    }

    /// Its cells, if it is a layer of tiles.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.content {
            Content::Tiles(grid) => Some(grid),
            _ => None,
        }
    }
}
