//! What blocks in a map apart from its tiles: painted cells, and free boxes.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Area, Cell, Flip, Grid, Rect, TileId};

/// What has been painted on a cell, which overrules its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Passage {
    /// It blocks.
    Wall,
    /// None of its tiles blocks.
    Open,
}

/// A map's collision layer. A clone shares its contents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walls {
    /// Each tile's id is a [`Passage`].
    painted: Option<Grid>,
    /// Under the row and column of each square that they reach into.
    boxes: Arc<BTreeMap<(i32, i32), Vec<Rect>>>,
}

impl Walls {
    /// What has been painted on a cell.
    #[inline]
    pub fn passage(&self, x: i32, y: i32) -> Option<Passage> {
        let cell = self.painted.as_ref()?.get(x, y)?;
        Some(if cell.tile == TileId(Passage::Wall as u32) { Passage::Wall } else { Passage::Open })
    }

    /// Paints a cell of a map with these bounds.
    pub fn paint(&mut self, bounds: Area, (x, y): (i32, i32), passage: Passage) {
        let cell = Cell { tile: TileId(passage as u32), flip: Flip::default() };
        self.painted.get_or_insert_with(|| Grid::new(bounds)).set(x, y, Some(cell));
    }

    /// Leaves a cell to its tiles again.
    pub fn unpaint(&mut self, (x, y): (i32, i32)) {
        self.painted.iter_mut().for_each(|grid| _ = grid.set(x, y, None));
    }

    /// Adds a box, and says how many entries that took. It gives none, and adds nothing, if that would be over `most`.
    pub fn add(&mut self, wall: Rect, most: usize) -> Option<usize> {
        let (first, last) = (square(wall.min), square(wall.max));
        let span = |first: i32, last: i32| first.abs_diff(last) as usize + 1;
        let count = span(first.0, last.0).checked_mul(span(first.1, last.1)).filter(|count| *count <= most)?;
        let boxes = Arc::make_mut(&mut self.boxes);
        for key in (first.0..=last.0).flat_map(|row| (first.1..=last.1).map(move |column| (row, column))) {
            boxes.entry(key).or_default().push(wall);
        }
        Some(count)
    }

    /// Visits each wall that reaches into `rect`, maybe twice, and maybe some beside it.
    #[inline]
    pub(super) fn near(&self, rect: Rect, cell: (u32, u32), visit: &mut impl FnMut(Rect)) {
        if let Some(grid) = &self.painted {
            let size = (f64::from(cell.0), f64::from(cell.1));
            let (columns, rows) = grid.bounds().cells_under(rect, cell);
            for y in rows {
                for x in columns.clone().filter(|x| self.passage(*x, y) == Some(Passage::Wall)) {
                    visit(Rect::new((f64::from(x) * size.0, f64::from(y) * size.1), size));
                }
            }
        }
        if self.boxes.is_empty() {
            return;
        }
        let (first, last) = (square(rect.min), square(rect.max));
        if first <= last {
            let squares = self.boxes.range(first..=last).filter(|((_, column), _)| (first.1..=last.1).contains(column));
            squares.flat_map(|(_, walls)| walls).for_each(|wall| visit(*wall));
        }
    }
}

/// The row and column of the square that a point is in.
fn square((x, y): (f64, f64)) -> (i32, i32) {
    const SIDE: f64 = 128.0;
    ((y / SIDE).floor() as i32, (x / SIDE).floor() as i32)
}
