//! The cells that a search may visit, numbered in square pages so that it pays only for those that it comes near.

use crate::map::Area;

/// A bit for each of [`WAYS`].
pub(super) type Steps = u8;

/// The first four are straight.
pub(super) const WAYS: [(i16, i16); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
/// The cells along a page, and in one.
pub(super) const SIDE: u16 = 16;
pub(super) const PAGE: usize = (SIDE * SIDE) as usize;

/// A rectangle of cells, of no more than `u16::MAX` a side.
#[derive(Clone, Copy)]
pub(super) struct Lattice(Area);

/// A column and a row, counted from a lattice's corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(pub u16, pub u16);

impl Lattice {
    /// An area, and so many cells on each side of it.
    pub fn around(Area { x, y, width, height }: Area, margin: u16) -> Self {
        let side = |length: u32| length.saturating_add(2 * u32::from(margin)).min(u16::MAX.into());
        let first = |start: i32| start.saturating_sub(margin.into());
        Self(Area { x: first(x), y: first(y), width: side(width), height: side(height) })
    }

    /// A cell of the map, if it is one of these.
    pub fn spot(self, (x, y): (f64, f64)) -> Option<Spot> {
        let along = |cell: f64, first: i32, length: u32| {
            Some(cell - f64::from(first)).filter(|at| (0.0..length.into()).contains(at)).map(|at| at as u16)
        };
        Some(Spot(along(x, self.0.x, self.0.width)?, along(y, self.0.y, self.0.height)?))
    }

    /// The inverse of [`Self::spot`].
    pub fn cell(self, Spot(x, y): Spot) -> (f64, f64) {
        (f64::from(self.0.x) + f64::from(x), f64::from(self.0.y) + f64::from(y))
    }

    pub fn holds(self, Spot(x, y): Spot) -> bool {
        u32::from(x) < self.0.width && u32::from(y) < self.0.height
    }

    pub fn pages(self) -> usize {
        self.pages_across() * self.0.height.div_ceil(SIDE.into()) as usize
    }

    #[inline]
    pub fn page(self, Spot(x, y): Spot) -> usize {
        usize::from(y / SIDE) * self.pages_across() + usize::from(x / SIDE)
    }

    #[inline]
    fn pages_across(self) -> usize {
        self.0.width.div_ceil(SIDE.into()) as usize
    }
}

impl Spot {
    /// A step off the first row or column gives a spot that no lattice holds.
    #[inline]
    pub fn moved(self, (x, y): (i16, i16)) -> Self {
        Self(self.0.wrapping_add_signed(x), self.1.wrapping_add_signed(y))
    }

    #[inline]
    pub fn in_page(self) -> usize {
        usize::from(self.1 % SIDE * SIDE + self.0 % SIDE)
    }

    /// The top left spot of its page.
    pub fn page_corner(self) -> Self {
        Self(self.0 / SIDE * SIDE, self.1 / SIDE * SIDE)
    }
}

/// The index in [`WAYS`] of each step.
#[inline]
pub(super) fn each(mut steps: Steps) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let way = (steps != 0).then(|| steps.trailing_zeros() as usize)?;
        steps &= steps - 1;
        Some(way)
    })
}
