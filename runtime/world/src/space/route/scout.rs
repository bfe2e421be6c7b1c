//! Finds everywhere that a body can walk to while it keeps off some other objects.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wirework_vm::{Machine, Object, Vec2};

use super::{Router, lattice::WAYS};
use crate::{
    World,
    map::Rect,
    space::{body::point, movement::crosses},
};

/// A level as a walker finds it who keeps off some objects, and expects all other walkers to move aside.
pub struct Scout<'a> {
    router: Router<'a>,
    avoided: Vec<(Object, Rect)>,
    /// Where there is no map, it keeps near the level's objects.
    within: Option<Rect>,
}

/// The cells that a walker can reach, nearest first, each with the position of the one before it.
#[derive(Clone, Debug, Default)]
pub struct Reach(IndexMap<Cell, Option<usize>, FxBuildHasher>);

/// How near a walker must come to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    /// Beside it if it is solid, or else on it.
    Contact,
    /// Near enough to interact.
    Reach,
}

type Cell = (i32, i32);

/// A flood ends after so many cells.
const MOST_CELLS: usize = 1 << 21;
/// How many cells it goes beyond the outermost objects of a level that has no map.
const MARGIN: f64 = 4.0;
/// How many pixels a steered walker may stray from a straight line.
const SWAY: f64 = 3.0;

#[doc(hidden)]
impl World {
    /// Looks at the level for an object that has a body. It may leave those of `avoided` that it overlaps already.
    pub fn scout(&self, machine: &Machine, object: Object, avoided: &[Object]) -> Option<Scout<'_>> {
        let router = self.router(machine, object)?;
        router.avoids_walkers.set(false);
        let (own, start) = (router.own, router.own.resting_place());
        let boxes = avoided.iter().filter_map(|other| {
            let body = self.body(*other).filter(|body| body.is_there() && body.meets(own))?;
            Some((*other, body.collider().filter(|rect| !rect.overlaps(router.box_at(start)))?))
        });
        let within = router.map.bounds.is_empty().then(|| {
            let all = self.bodies_in(machine.level()).fold(point(start), |all, (_, body)| all.union(body.extent()));
            all.grown(MARGIN * router.cell.x.max(router.cell.y))
        });
        Some(Scout { avoided: boxes.collect(), within, router })
    }
}

impl Reach {
    /// Its topmost cell, and of those the leftmost, unless the walker cannot get to any.
    pub fn corner(&self) -> Option<(i32, i32)> {
        self.0.keys().copied().min_by_key(|(x, y)| (*y, *x))
    }
}

impl Scout<'_> {
    /// All the cells that it can reach.
    pub fn flood(&self) -> Reach {
        let mut cells: IndexMap<_, _, _> = self.footing().map(|cell| (cell, None)).collect();
        let mut next = 0;
        while let Some((&from, _)) = cells.get_index(next).filter(|_| next < MOST_CELLS) {
            for to in self.neighbours(from) {
                let (start, end, is_straight) = (self.feet(from), self.feet(to), from.0 == to.0 || from.1 == to.1);
                if !cells.contains_key(&to)
                    && self.can_step(start, end, Object::NONE)
                    && (is_straight || self.keeps_off(start, &[end], Object::NONE))
                {
                    cells.insert(to, Some(next));
                }
            }
            next += 1;
        }
        Reach(cells)
    }

    /// Whether it stands in what a flood has found in the same surroundings.
    pub fn stands_in(&self, reach: &Reach) -> bool {
        let mut footing = self.footing().peekable();
        footing.peek().is_some() && footing.all(|cell| reach.0.contains_key(&cell))
    }

    /// The places at which it can meet another object, each with the position in `reach` of the cell before it.
    pub fn meetings(&self, reach: &Reach, other: Object, meeting: Meeting) -> Vec<(usize, Vec2)> {
        let mut ends = self.router.beside(other).unwrap_or_default();
        ends.extend(self.router.in_reach_of(other).filter(|_| meeting == Meeting::Reach).into_iter().flatten());
        let mut found = Vec::new();
        for end in ends {
            let before = self.cells_round(end).filter(|cell| self.can_step(self.feet(*cell), end, other));
            found.extend(before.filter_map(|cell| reach.0.get_index_of(&cell)).min().map(|cell| (cell, end)));
        }
        // The middle of a wide area is far from the cells round it, and a narrow one may lie between two cells.
        if let Some(&(_, rect)) = self.avoided.iter().find(|(own, _)| *own == other).filter(|_| found.is_empty()) {
            let near = rect.grown(2.0 * self.router.cell.x.max(self.router.cell.y));
            let cells = reach.0.keys().enumerate().filter(|(_, cell)| self.box_at(**cell).overlaps(near));
            let mut steps = cells.flat_map(|(at, from)| self.neighbours(*from).map(move |to| (at, *from, to)));
            let enters = |(_, from, to): &(usize, Cell, Cell)| {
                let (start, end) = (self.feet(*from), self.feet(*to));
                crosses(self.box_at(*from), end - start, rect) && self.can_step(start, end, other)
            };
            found.extend(steps.find(enters).map(|(at, _, to)| (at, self.feet(to))));
        }
        found
    }

    /// The position in `reach` of the nearest cell in which it is clear of a box.
    pub fn nearest_outside(&self, reach: &Reach, rect: Rect) -> Option<usize> {
        reach.0.keys().position(|cell| !self.box_at(*cell).overlaps(rect.grown(SWAY)))
    }

    /// The corners of the way to the cell at a position in its own flood.
    pub fn way(&self, reach: &Reach, cell: usize) -> Vec<Vec2> {
        let cells = std::iter::successors(Some(cell), |at| *reach.0.get_index(*at)?.1);
        let mut path: Vec<_> = cells.filter_map(|at| Some(self.feet(*reach.0.get_index(at)?.0))).collect();
        path.push(self.router.own.resting_place());
        path.reverse();
        let (mut corners, mut at) = (Vec::new(), 0);
        while at + 1 < path.len() {
            let is_straight = |next: &usize| {
                self.router.is_clear(path[at], path[*next]) && self.keeps_off(path[at], &[path[*next]], Object::NONE)
            };
            at = (at + 2..path.len()).take_while(is_straight).last().unwrap_or(at + 1);
            corners.push(path[at]);
        }
        corners
    }

    /// Whether a way by some corners stays well clear of all that it avoids, but for one object.
    pub fn keeps_off(&self, mut from: Vec2, corners: &[Vec2], except: Object) -> bool {
        corners.iter().all(|to| {
            let from = std::mem::replace(&mut from, *to);
            !self.crosses(from, *to, except, SWAY) && !self.crosses(from, *to, except, 0.0)
        })
    }

    fn crosses(&self, from: Vec2, to: Vec2, except: Object, margin: f64) -> bool {
        self.router.legs(from, to).any(|(at, by)| {
            let mut others = self.avoided.iter().filter(|(other, _)| *other != except);
            others.any(|(_, rect)| crosses(self.router.box_at(at), by, rect.grown(margin)))
        })
    }

    fn can_step(&self, from: Vec2, to: Vec2, except: Object) -> bool {
        self.within.is_none_or(|within| within.union(point(to)) == within)
            && !self.crosses(from, to, except, 0.0)
            && self.router.has_room(to)
            && self.router.is_clear(from, to)
    }

    /// The cells that it can step into from where it is.
    fn footing(&self) -> impl Iterator<Item = Cell> {
        let start = self.router.own.resting_place();
        self.cells_round(start).filter(move |cell| self.can_step(start, self.feet(*cell), Object::NONE))
    }

    fn cells_round(&self, feet: Vec2) -> impl Iterator<Item = Cell> + use<> {
        let Vec2 { x, y } = self.router.in_cells(feet - self.router.origin);
        let cells = [(x.floor(), y.floor()), (x.ceil(), y.floor()), (x.floor(), y.ceil()), (x.ceil(), y.ceil())];
        cells.into_iter().map(|(x, y)| (x as i32, y as i32))
    }

    fn neighbours(&self, (x, y): Cell) -> impl Iterator<Item = Cell> + use<> {
        let ways = WAYS.into_iter().take(if self.router.four_way { 4 } else { WAYS.len() });
        ways.map(move |(across, down)| (x.saturating_add(across.into()), y.saturating_add(down.into())))
    }

    fn feet(&self, (x, y): Cell) -> Vec2 {
        self.router.origin + Vec2::new(f64::from(x) * self.router.cell.x, f64::from(y) * self.router.cell.y)
    }

    fn box_at(&self, cell: Cell) -> Rect {
        self.router.box_at(self.feet(cell))
    }
}
