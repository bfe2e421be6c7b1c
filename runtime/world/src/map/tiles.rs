//! The kinds of tile in a map, and where their pictures come from.

use std::collections::BTreeMap;

use wirework_graph::Name;

use super::Rect;

/// A kind of tile, counted through all of a map's tilesets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId(pub u32);

/// A picture, counted through a list of [`Sheet`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PictureId(pub u32);

/// Pictures of one size, cut from an image along rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The tileset or image layer that it is for.
    pub name: Name,
    /// The image's path from the project's folder.
    pub image: Name,
    /// A colour that stands for clear.
    pub key: Option<[u8; 3]>,
    /// The top left corner of the first picture.
    pub origin: (u32, u32),
    /// The width and height of each picture.
    pub size: (u32, u32),
    /// Pixels between neighbours.
    pub spacing: u32,
    /// Pictures in a row.
    pub columns: u32,
    /// Rows of pictures.
    pub rows: u32,
}

/// One kind of tile. Its picture's bottom left corner goes on that of its cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// What files and nodes call it. One that was made for a prop has no number, and is in no cell.
    pub number: Option<u32>,
    /// How it looks, unless it is animated.
    pub picture: PictureId,
    /// The picture's width and height.
    pub size: (u32, u32),
    /// Moves the picture, in pixels.
    pub offset: (i32, i32),
    /// Frames that repeat for ever.
    pub animation: Vec<Frame>,
    /// What of it stops movement.
    pub blocks: Blocks,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What shows.
    pub picture: PictureId,
    /// For how long.
    pub milliseconds: u32,
}

/// What of a tile stops movement.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Blocks {
    /// None of it.
    #[default]
    Nothing,
    /// The cell that it is in.
    Cell,
    /// Boxes, in pixels from its picture's top left corner. They flip with it.
    Boxes(Vec<Rect>),
}

/// All that a map's cells can hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiles {
    sheets: Vec<Sheet>,
    tiles: Vec<Tile>,
    by_number: BTreeMap<u32, TileId>,
    picture_reach: u32,
    block_reach: f64,
}

impl Sheet {
    /// The top left corner of each picture, in order.
    pub fn corners(&self) -> impl Iterator<Item = (u32, u32)> {
        let along = |start: u32, size: u32, index: u32| {
            start.saturating_add(size.saturating_add(self.spacing).saturating_mul(index))
        };
        (0..self.rows).flat_map(move |row| {
            let y = along(self.origin.1, self.size.1, row);
            (0..self.columns).map(move |column| (along(self.origin.0, self.size.0, column), y))
        })
    }
}

impl Tile {
    /// What shows at a time since the game began.
    #[inline]
    pub fn picture_at(&self, milliseconds: u64) -> PictureId {
        let period = self.animation.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let Some(mut left) = milliseconds.checked_rem(period) else { return self.picture };
        for frame in &self.animation {
            match left.checked_sub(frame.milliseconds.into()) {
                Some(rest) => left = rest,
                None => return frame.picture,
            }
        }
        self.picture
    }
}

impl Tiles {
    /// Tiles whose pictures count through `sheets`, for a map with cells of `cell` pixels.
    pub fn new(sheets: Vec<Sheet>, tiles: Vec<Tile>, cell: (u32, u32)) -> Self {
        let (mut picture_reach, mut block_reach) = (0, 0.0_f64);
        for tile in &tiles {
            // A diagonal flip can turn either side of the picture along either side of the cell.
            let excess = tile.size.0.max(tile.size.1).saturating_sub(cell.0.min(cell.1));
            let reach = excess.saturating_add(tile.offset.0.unsigned_abs().max(tile.offset.1.unsigned_abs()));
            picture_reach = picture_reach.max(reach);
            let Blocks::Boxes(boxes) = &tile.blocks else { continue };
            for Rect { min, max } in boxes {
                let beyond = [-min.0, -min.1, max.0 - f64::from(tile.size.0), max.1 - f64::from(tile.size.1)];
                block_reach = block_reach.max(f64::from(reach) + beyond.into_iter().fold(0.0, f64::max));
            }
        }
        let by_number = tiles.iter().zip(0..).filter_map(|(tile, id)| Some((tile.number?, TileId(id)))).collect();
        Self { sheets, tiles, by_number, picture_reach, block_reach }
    }

    /// The tile that files and nodes call by a number.
    pub fn numbered(&self, number: u32) -> Option<TileId> {
        self.by_number.get(&number).copied()
    }

    /// The tile with that id.
    #[inline]
    pub fn get(&self, id: TileId) -> Option<&Tile> {
        self.tiles.get(id.0 as usize)
    }

    /// Where the pictures of the tiles and image layers come from.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// No tile's picture goes further outside its cell than this many pixels.
    pub fn picture_reach(&self) -> u32 {
        self.picture_reach
    }

    /// No tile blocks further outside its cell than this many pixels.
    pub(super) fn block_reach(&self) -> f64 {
        self.block_reach
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_animation_repeats_and_skips_frames_of_no_length() {
        let frame = |picture, milliseconds| Frame { picture: PictureId(picture), milliseconds };
        let tile = Tile { animation: vec![frame(1, 100), frame(2, 0), frame(3, 50)], ..Tile::default() };
        assert_eq!([0, 99, 100, 149, 150].map(|time| tile.picture_at(time).0), [1, 1, 3, 3, 1]);
        assert_eq!(Tile { animation: vec![frame(1, 0)], ..Tile::default() }.picture_at(7), PictureId(0));
    }
}
