//! One layer's cells, in copy-on-write chunks.

use std::sync::Arc;

use super::{Area, Flip, TileId};

/// A tile as it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Which tile.
    pub tile: TileId,
    /// How it is mirrored.
    pub flip: Flip,
}

/// The cells of an area. A clone copies nothing, and the first change after it copies one chunk and the chunks' table.
#[derive(Clone, Debug)]
pub struct Grid {
    bounds: Area,
    /// Row by row. A chunk that never held a tile takes no room.
    chunks: Arc<[Option<Arc<Chunk>>]>,
}

impl Grid {
    /// A grid with no tiles.
    pub fn new(bounds: Area) -> Self {
        let count = bounds.width.div_ceil(SIDE) as usize * bounds.height.div_ceil(SIDE) as usize;
        Self { bounds, chunks: vec![None; count].into() }
    }

    /// The cells that it spans.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// What a cell holds. Those outside the bounds are empty.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<Cell> {
        let (chunk, index) = self.locate(x, y)?;
        let packed = self.chunks[chunk].as_ref()?[index];
        let tile = TileId((packed >> FLIP_BITS).checked_sub(1)?);
        Some(Cell { tile, flip: Flip::from_bits(packed as u8) })
    }

    /// Fills or empties a cell. Gives false, and changes nothing, if it is outside the bounds.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Cell>) -> bool {
        let Some((chunk, index)) = self.locate(x, y) else { return false };
        if self.get(x, y) != cell {
            let chunk = Arc::make_mut(&mut self.chunks)[chunk].get_or_insert_with(|| Arc::new(EMPTY));
            Arc::make_mut(chunk)[index] = cell.map_or(0, pack);
        }
        true
    }

    #[inline]
    fn locate(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let (x, y) = (x.wrapping_sub(self.bounds.x) as u32, y.wrapping_sub(self.bounds.y) as u32);
        (x < self.bounds.width && y < self.bounds.height).then(|| {
            let across = self.bounds.width.div_ceil(SIDE) as usize;
            ((y / SIDE) as usize * across + (x / SIDE) as usize, (y % SIDE * SIDE + x % SIDE) as usize)
        })
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Option<Arc<Chunk>>, &Option<Arc<Chunk>>)| {
            a.as_deref().unwrap_or(&EMPTY) == b.as_deref().unwrap_or(&EMPTY)
        };
        self.bounds == other.bounds && self.chunks.iter().zip(&*other.chunks).all(same)
    }
}

const SIDE: u32 = 32;
const FLIP_BITS: u32 = 3;
const EMPTY: Chunk = [0; _];

/// Each cell is 0 if empty, or else its tile plus one, above its flip.
type Chunk = [u32; (SIDE * SIDE) as usize];

fn pack(cell: Cell) -> u32 {
    assert!(cell.tile.0 < u32::MAX >> FLIP_BITS, "no map has that many tiles");
    (cell.tile.0 + 1) << FLIP_BITS | u32::from(cell.flip.bits())
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOUNDS: Area = Area { x: -40, y: -3, width: 70, height: 40 };

    fn cell(number: u32) -> Option<Cell> {
        Some(Cell { tile: TileId(number), flip: Flip::from_bits(number as u8) })
    }

    #[test]
    fn each_cell_keeps_its_own_tile_and_flip() {
        let places = || BOUNDS.rows().flat_map(|y| BOUNDS.columns().map(move |x| (x, y))).zip(0..);
        let mut grid = Grid::new(BOUNDS);
        assert!(places().all(|((x, y), number)| grid.set(x, y, cell(number))));
        assert!(places().all(|((x, y), number)| grid.get(x, y) == cell(number)));
        for (x, y) in [(-41, 0), (30, 0), (0, -4), (0, 37), (i32::MAX, i32::MIN)] {
            assert!(!grid.set(x, y, cell(1)));
            assert_eq!(grid.get(x, y), None);
        }
    }

    #[test]
    fn a_change_copies_only_its_own_chunk() {
        let mut grid = Grid::new(BOUNDS);
        grid.set(-40, 0, cell(1));
        grid.set(0, 0, cell(2));
        let before = grid.clone();
        grid.set(0, 0, None);
        assert_eq!((before.get(0, 0), grid.get(0, 0)), (cell(2), None));
        assert!(Arc::ptr_eq(before.chunks[0].as_ref().unwrap(), grid.chunks[0].as_ref().unwrap()));
        grid.set(-40, 0, None);
        assert_eq!(grid, Grid::new(BOUNDS));
    }
}
