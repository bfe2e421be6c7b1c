//! Finds the boxes near a place without looking at the others.
//!
//! Each box is filed once, under the cell of its top left corner, in the finest grid whose cells are as large as it is.
//! Cells share a table of chains that run through the rows themselves, so moving a box allocates nothing.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wirework_graph::model::LevelId;

use crate::map::Rect;

/// An index of boxes, which are numbered as the rows of a `Vec` are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spatial {
    rows: Vec<Row>,
    /// The first row of each chain. There is a power of two of them, and no fewer than there are rows.
    chains: Vec<u32>,
    /// How many boxes each grid has.
    counts: [u32; GRIDS],
    /// How many boxes are in no level.
    roaming: u32,
}

impl Spatial {
    pub fn push(&mut self, level: Option<LevelId>, extent: Rect) {
        self.rows.push(Row { cell: Cell::of(level, extent), before: NONE, after: NONE });
        if self.rows.len() <= self.chains.len() {
            return self.link(self.rows.len() - 1);
        }
        (self.chains, self.counts, self.roaming) = (vec![NONE; 2 * self.rows.len().next_power_of_two()], [0; _], 0);
        (0..self.rows.len()).for_each(|row| self.link(row));
    }

    pub fn update(&mut self, row: usize, level: Option<LevelId>, extent: Rect) {
        let cell = Cell::of(level, extent);
        if self.rows[row].cell != cell {
            self.unlink(row);
            self.rows[row].cell = cell;
            self.link(row);
        }
    }

    /// Removes a row, and gives its number to the last one.
    pub fn swap_remove(&mut self, row: usize) {
        let last = self.rows.len() - 1;
        self.unlink(row);
        if row != last {
            self.unlink(last);
            self.rows.swap(row, last);
            self.link(row);
        }
        self.rows.pop();
    }

    /// Visits each row of a level whose box touches `rect`, and some near it, once and in no useful order.
    pub fn near(&self, level: Option<LevelId>, rect: Rect, mut visit: impl FnMut(usize)) {
        if level.is_none() && self.roaming == 0 {
            return;
        }
        for grid in (0..GRIDS as u8).filter(|grid| self.counts[usize::from(*grid)] > 0) {
            // A box reaches at most into the next cell.
            let span = |min, max| along(grid, min).saturating_sub(1)..=along(grid, max);
            let (columns, rows) = (span(rect.min.0, rect.max.0), span(rect.min.1, rect.max.1));
            if columns.size_hint().0.saturating_mul(rows.size_hint().0) > self.chains.len() {
                let inside = |Cell { x, y, .. }: &Cell| columns.contains(x) && rows.contains(y);
                let wanted = |cell: &Cell| cell.level == level && cell.grid == grid && inside(cell);
                (0..self.rows.len()).filter(|row| wanted(&self.rows[*row].cell)).for_each(&mut visit);
                continue;
            }
            for y in rows {
                for x in columns.clone() {
                    let cell = Cell { level, grid, x, y };
                    let mut at = self.chains[self.chain(cell)] as usize;
                    while let Some(row) = self.rows.get(at) {
                        if row.cell == cell {
                            visit(at);
                        }
                        at = row.after as usize;
                    }
                }
            }
        }
    }

    fn chain(&self, cell: Cell) -> usize {
        FxBuildHasher.hash_one(cell) as usize & (self.chains.len() - 1)
    }

    fn link(&mut self, row: usize) {
        let cell = self.rows[row].cell;
        let chain = self.chain(cell);
        let after = std::mem::replace(&mut self.chains[chain], row as u32);
        self.rows[row] = Row { cell, before: NONE, after };
        if let Some(next) = self.rows.get_mut(after as usize) {
            next.before = row as u32;
        }
        self.counts[usize::from(cell.grid)] += 1;
        self.roaming += u32::from(cell.level.is_none());
    }

    fn unlink(&mut self, row: usize) {
        let Row { cell, before, after } = self.rows[row];
        let chain = self.chain(cell);
        *self.rows.get_mut(before as usize).map_or(&mut self.chains[chain], |previous| &mut previous.after) = after;
        if let Some(next) = self.rows.get_mut(after as usize) {
            next.before = before;
        }
        self.counts[usize::from(cell.grid)] -= 1;
        self.roaming -= u32::from(cell.level.is_none());
    }
}

/// The first has cells of 32 pixels, each of the next has them four times as wide, and the last is one cell.
const GRIDS: usize = 8;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Row {
    cell: Cell,
    before: u32,
    after: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cell {
    level: Option<LevelId>,
    grid: u8,
    x: i32,
    y: i32,
}

impl Cell {
    fn of(level: Option<LevelId>, Rect { min, max }: Rect) -> Self {
        let (size, last) = ((max.0 - min.0).max(max.1 - min.1), GRIDS as u8 - 1);
        let grid = (0..last).find(|grid| size < side(*grid)).unwrap_or(last);
        Self { level, grid, x: along(grid, min.0), y: along(grid, min.1) }
    }
}

fn side(grid: u8) -> f64 {
    f64::from(32 << (2 * grid))
}

fn along(grid: u8, pixels: f64) -> i32 {
    if usize::from(grid) == GRIDS - 1 { 0 } else { (pixels / side(grid)).floor() as i32 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn placed() -> impl Strategy<Value = (Option<LevelId>, Rect)> {
        let place = || prop_oneof![9 => -200.0..200.0, 1 => -1e12..1e12];
        let size = || prop_oneof![6 => 0.0..40.0, 2 => 0.0..600.0, 1 => 0.0..1e13];
        let rect = ((place(), place()), (size(), size())).prop_map(|(corner, size)| Rect::new(corner, size));
        (prop::option::of((0..2_usize).prop_map(LevelId::new)), rect)
    }

    proptest! {
        #[test]
        fn it_finds_what_a_full_search_finds(
            changes in prop::collection::vec((0..4, any::<prop::sample::Index>(), placed()), 0..200),
            (level, rect) in placed(),
        ) {
            let (mut spatial, mut plain) = (Spatial::default(), Vec::new());
            for (kind, row, (level, extent)) in changes {
                if kind < 2 || plain.is_empty() {
                    spatial.push(level, extent);
                    plain.push((level, extent));
                    continue;
                }
                let row = row.index(plain.len());
                if kind == 2 {
                    spatial.update(row, level, extent);
                    plain[row] = (level, extent);
                } else {
                    spatial.swap_remove(row);
                    plain.swap_remove(row);
                }
            }
            let mut found = Vec::new();
            spatial.near(level, rect, |row| found.extend(plain[row].1.overlaps(rect).then_some(row)));
            found.sort_unstable();
            let wanted = (0..plain.len()).filter(|row| plain[*row].0 == level && plain[*row].1.overlaps(rect));
            prop_assert_eq!(found, wanted.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_search_in_a_crowd_looks_only_at_its_neighbours() {
        let mut spatial = Spatial::default();
        spatial.push(None, Rect::new((0.0, 0.0), (5000.0, 5000.0)));
        for index in 0..40_000 {
            spatial.push(None, Rect::new((f64::from(index % 200 * 16), f64::from(index / 200 * 16)), (10.0, 6.0)));
        }
        let mut visits = 0;
        spatial.near(None, Rect::new((1000.0, 1000.0), (12.0, 8.0)), |_| visits += 1);
        assert_eq!(visits, 1 + 4 * 4);
    }
}
