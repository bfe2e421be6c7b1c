//! What tile tools paint with, and which cells they cover.

use std::{collections::BTreeMap, ops::Range};

use wirework_graph::{
    Name,
    document::{Plane, TileCell, TileMap, TileRow},
};

use super::action::Turn;

/// A column and a row.
pub type Cell = (i32, i32);

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

/// A block of cells' words, which repeats without end. The default has one empty cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    width: usize,
    /// Along rows. There is at least one.
    words: Vec<Name>,
}

/// Some of a map's cells: for each row that has any, whether each cell is one.
#[derive(Default)]
pub struct Cover(BTreeMap<usize, Vec<bool>>);

impl Block {
    /// With both of these at its corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        let along = |a: i32, b: i32| a.min(b)..a.max(b).saturating_add(1);
        Self { columns: along(a.0, b.0), rows: along(a.1, b.1) }
    }

    pub fn at((x, y): Cell, (width, height): (i32, i32)) -> Self {
        Self { columns: x..x.saturating_add(width), rows: y..y.saturating_add(height) }
    }

    /// The part of it that is in a map.
    pub fn within(&self, tiles: &TileMap) -> Self {
        let along = |range: &Range<i32>, size: u32| {
            let size = i32::try_from(size).unwrap_or(0);
            range.start.clamp(0, size)..range.end.clamp(0, size)
        };
        Self { columns: along(&self.columns, tiles.size.0), rows: along(&self.rows, tiles.size.1) }
    }

    pub fn corner(&self) -> Cell {
        (self.columns.start, self.rows.start)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)))
    }
}

impl Stamp {
    pub fn one(word: &str) -> Self {
        Self { width: 1, words: vec![word.into()] }
    }

    /// Gives none for a block with no cells.
    pub fn from_fn(block: &Block, word: impl FnMut(Cell) -> Name) -> Option<Self> {
        Some(Self { width: block.columns.len(), words: block.cells().map(word).collect() })
            .filter(|stamp| !stamp.words.is_empty())
    }

    /// A copy of a block of a plane, as far as that is in the map.
    pub fn pick(tiles: &TileMap, plane: Plane, block: &Block) -> Option<Self> {
        let block = block.within(tiles);
        let row = |y: i32| tiles.cells(plane, y as usize).skip(block.columns.start as usize).take(block.columns.len());
        let mut words = block.rows.clone().flat_map(row);
        Self::from_fn(&block, |_| words.next().unwrap_or_default().into())
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width as i32, (self.words.len() / self.width) as i32)
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| *word == *TileRow::EMPTY)
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileCell> {
        self.words.iter().filter_map(|word| TileCell::parse(word))
    }

    /// The word that is so far from its top left corner.
    pub fn word(&self, (x, y): Cell) -> &Name {
        let (width, height) = self.size();
        &self.words[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let (width, height) = self.size();
        let size = if turn == Turn::Clockwise { (height, width) } else { (width, height) };
        let word = |(x, y): Cell| {
            let word = self.word(match turn {
                Turn::Across => (width - 1 - x, y),
                Turn::Down => (x, height - 1 - y),
                Turn::Clockwise => (y, height - 1 - x),
            });
            let Some(tile @ TileCell { diagonal, horizontal, vertical, .. }) = TileCell::parse(word) else {
                return word.clone();
            };
            let turned = match turn {
                Turn::Across => TileCell { horizontal: !horizontal, ..tile },
                Turn::Down => TileCell { vertical: !vertical, ..tile },
                Turn::Clockwise => {
                    TileCell { diagonal: !diagonal, horizontal: !vertical, vertical: horizontal, ..tile }
                }
            };
            turned.to_string().into()
        };
        Self::from_fn(&Block::at((0, 0), size), word).unwrap_or_default()
    }

    /// Paints with its top left corner at `origin`. Its empty cells leave what is there, unless it has no others.
    pub fn paint(&self, tiles: &mut TileMap, plane: Plane, origin: Cell, cover: &Cover) {
        let erases = self.is_empty();
        for (y, is_covered) in &cover.0 {
            let word = |x: i32| self.word((x - origin.0, *y as i32 - origin.1)).as_str();
            let pattern = (0..self.size().0).map(word).map(|word| (erases || word != TileRow::EMPTY).then_some(word));
            // The words of a whole row are laid out first, which saves two divisions for each cell.
            let row = Vec::from_iter(pattern).repeat(is_covered.len().div_ceil(self.width));
            tiles.paint(plane, *y, |x, _| row[x].filter(|_| is_covered[x]));
        }
    }
}

impl Default for Stamp {
    fn default() -> Self {
        Self::one(TileRow::EMPTY)
    }
}

impl Cover {
    pub fn of(tiles: &TileMap, blocks: impl IntoIterator<Item = Block>) -> Self {
        let mut cover = Self::default();
        for Block { columns, rows } in blocks.into_iter().map(|block| block.within(tiles)) {
            rows.for_each(|y| cover.row(tiles, y as usize)[columns.start as usize..columns.end as usize].fill(true));
        }
        cover
    }

    /// The cells that hold what `start` does, and are joined to it through their sides.
    pub fn flood(tiles: &TileMap, plane: Plane, start: Cell) -> Self {
        let (mut cover, width) = (Self::default(), tiles.size.0 as usize);
        let Some(target) = Stamp::pick(tiles, plane, &Block::between(start, start)) else { return cover };
        // For each row that has been reached, the cells that are alike and not yet covered.
        let mut open = BTreeMap::<usize, Vec<bool>>::new();
        let mut spans = vec![(start.1 as usize, start.0 as usize..start.0 as usize + 1)];
        while let Some((y, span)) = spans.pop() {
            let alike = || tiles.cells(plane, y).take(width).map(|word| target.words[0] == *word).collect();
            let open = open.entry(y).or_insert_with(alike);
            for x in span {
                if !open[x] {
                    continue;
                }
                let first = open[..x].iter().rposition(|is_open| !is_open).map_or(0, |before| before + 1);
                let end = open[x..].iter().position(|is_open| !is_open).map_or(width, |length| x + length);
                open[first..end].fill(false);
                cover.row(tiles, y)[first..end].fill(true);
                let neighbours = [y.checked_sub(1), Some(y + 1).filter(|y| *y < tiles.size.1 as usize)];
                spans.extend(neighbours.into_iter().flatten().map(|y| (y, first..end)));
            }
        }
        cover
    }

    fn row(&mut self, tiles: &TileMap, y: usize) -> &mut [bool] {
        self.0.entry(y).or_insert_with(|| vec![false; tiles.size.0 as usize])
    }
}

/// The cells of a straight line, with both of its ends.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    (0..=steps).map(move |step| {
        let share = f64::from(step) / f64::from(steps.max(1));
        let along = |from: i32, to: i32| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as i32;
        (along(from.0, to.0), along(from.1, to.1))
    })
}
