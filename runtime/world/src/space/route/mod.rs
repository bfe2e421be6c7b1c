//! Finds a way for a body round walls and other bodies, by A* over the map's cells.
//!
//! A step is judged by sweeping the body's own box along it, so thin walls, collision shapes and bodies wider than a
//! cell need no rules of their own, and no corner is cut. Costs are integers, which every platform orders alike.

mod charts;
mod lattice;
mod scout;
mod search;

use std::cell::Cell;

pub(super) use charts::Charts;
pub use scout::{Meeting, Reach, Scout};
use smallvec::SmallVec;
use wirework_graph::{document::Facing, model::LevelId};
use wirework_vm::{Machine, Object, Vec2};

use super::{
    bodies::Bodies,
    body::{ahead, centre, pair, point},
    movement::{SKIN, crosses},
    queries::along,
};
use crate::{
    Body, World,
    map::{Map, Rect},
};

/// Places of which any will do as the end of a route.
pub(super) type Ends = SmallVec<[Vec2; 4]>;

/// How many cells a search may look at. It bounds the time that an unreachable goal takes.
pub(super) const THOROUGH: u32 = 1 << 21;
pub(super) const NEARBY: u32 = 2048;
/// How many cells ahead a route is straightened.
const LOOKAHEAD: usize = 12;
/// A cost of one pixel.
const PIXEL: f64 = 1_048_576.0;

/// A level as one body finds it.
pub(super) struct Router<'a> {
    map: &'a Map,
    charts: Option<&'a Charts>,
    bodies: &'a Bodies,
    levels: (Option<LevelId>, Option<LevelId>),
    object: Object,
    own: &'a Body,
    shape: Rect,
    /// Where its feet are when it stands in cell (0, 0).
    origin: Vec2,
    cell: Vec2,
    is_on_grid: bool,
    four_way: bool,
    reach: f64,
    /// Those who have walked since then will be gone by the time it gets there.
    recently: u64,
    /// Whether walkers who stand still count as obstacles, and whether one has.
    avoids_walkers: Cell<bool>,
    has_met_walker: Cell<bool>,
}

#[doc(hidden)]
impl World {
    /// The corners of the way that an object would walk to a point, which is the last of them.
    pub fn route(&self, machine: &Machine, object: Object, to: Vec2) -> Option<Vec<Vec2>> {
        let router = self.router(machine, object)?;
        router.in_order(&router.at(to))
    }

    /// The same, to stand beside a solid object, or on any other.
    pub fn route_to_object(&self, machine: &Machine, object: Object, other: Object) -> Option<Vec<Vec2>> {
        let router = self.router(machine, object)?;
        router.in_order(&router.beside(other)?)
    }

    /// The same, to interact with an object: beside it, or else as far off as the walker's reach allows.
    pub fn route_to_interact(&self, machine: &Machine, object: Object, other: Object) -> Option<Vec<Vec2>> {
        let router = self.router(machine, object)?;
        router.in_order(&router.beside(other)?).or_else(|| router.in_order(&router.in_reach_of(other)?))
    }

    /// The shortest way from cell to cell, from where an object is to a point.
    pub fn cell_path(&self, machine: &Machine, object: Object, to: Vec2) -> Option<Vec<Vec2>> {
        let router = self.router(machine, object)?;
        let mut path = router.in_either_way(|| router.search(&router.at(to), THOROUGH))?;
        path.dedup();
        Some(path)
    }

    pub(super) fn router(&self, machine: &Machine, object: Object) -> Option<Router<'_>> {
        let own = self.body(object)?;
        let (walker, shape) = (self.walker(own), own.shape.unwrap_or(point(Vec2::default())));
        let cell = self.cell_size(own.level.or(machine.level()));
        let block = |size: f64, cell: f64| ((size - SKIN) / cell).ceil().max(1.0) * cell / 2.0;
        let middle = Vec2::new(block(shape.max.0 - shape.min.0, cell.x), block(shape.max.1 - shape.min.1, cell.y));
        let Vec2 { x, y } = own.resting_place();
        Some(Router {
            charts: self.charts(own.level.or(machine.level()).filter(|_| own.meets_walls())),
            map: self.ground_of(machine, own),
            bodies: &self.space.bodies,
            levels: (own.level, machine.level()),
            object,
            own,
            shape,
            origin: if walker.grid {
                Vec2::new(x.rem_euclid(cell.x), y.rem_euclid(cell.y))
            } else {
                middle - centre(shape)
            },
            cell,
            is_on_grid: walker.grid,
            four_way: walker.four_way,
            reach: walker.reach,
            recently: self.space.now.saturating_sub(1),
            avoids_walkers: Cell::new(true),
            has_met_walker: Cell::new(false),
        })
    }
}

impl Router<'_> {
    /// The end for a point. On the grid, that is the nearest cell.
    pub fn at(&self, to: Vec2) -> Ends {
        Ends::from_slice(&[if self.is_on_grid { self.in_cell(to) } else { to }])
    }

    /// The end for a point that a player has picked: there, or else the middle of that cell.
    pub fn around(&self, to: Vec2) -> Ends {
        let feet = to - centre(self.shape);
        self.at(if self.has_room(feet) { feet } else { self.in_cell(feet) })
    }

    /// The ends beside another object of the same level, or on it if it does not block.
    pub fn beside(&self, other: Object) -> Option<Ends> {
        let (body, middle) = self.find(other)?;
        let (rect, blocks) = (body.footprint(), self.own.is_solid() && body.in_the_way_of(self.own).is_some());
        let on = self.at(middle);
        if other == self.object || (!blocks && self.has_room(on[0])) {
            return Some(on);
        }
        let in_cell = self.in_cell(middle);
        if !blocks && self.box_at(in_cell).overlaps(rect) && self.has_room(in_cell) {
            return Some(self.at(in_cell));
        }
        Some(self.on_each_side(on[0], rect, |touching, cell| match touching {
            _ if self.is_on_grid => ((touching - SKIN) / cell).ceil() * cell,
            _ if blocks => touching + 1.0,
            _ => touching - 1.0,
        }))
    }

    /// The ends from which it can just interact with another object, as across a counter.
    pub fn in_reach_of(&self, other: Object) -> Option<Ends> {
        let (body, middle) = self.find(other)?;
        let on_each_side = |share: f64| {
            self.on_each_side(self.at(middle)[0], body.footprint(), |touching, cell| {
                let furthest = touching + self.reach * share - 0.5;
                if self.is_on_grid { (furthest / cell).floor() * cell } else { furthest }
            })
        };
        // The furthest may be in the wall behind.
        Some([1.0, 0.75, 0.5].into_iter().flat_map(on_each_side).collect())
    }

    /// Another body of the same level, and where the feet are when the two have one middle.
    fn find(&self, other: Object) -> Option<(&Body, Vec2)> {
        let (body, current) = (self.bodies.get(other)?, self.levels.1);
        let middle = if body.shape.is_some() { centre(body.footprint()) - centre(self.shape) } else { body.position };
        (body.is_there() && body.level.or(current) == self.own.level.or(current)).then_some((body, middle))
    }

    /// Four places round a box. `apart` is given how far from its middle the two would touch, and a cell's length.
    fn on_each_side(&self, middle: Vec2, rect: Rect, apart: impl Fn(f64, f64) -> f64) -> Ends {
        let across = apart((rect.max.0 - rect.min.0 + self.shape.max.0 - self.shape.min.0) / 2.0, self.cell.x);
        let down = apart((rect.max.1 - rect.min.1 + self.shape.max.1 - self.shape.min.1) / 2.0, self.cell.y);
        let sides = [Facing::Down, Facing::Left, Facing::Right, Facing::Up].map(ahead);
        sides.iter().map(|side| middle + Vec2::new(side.x * across, side.y * down)).collect()
    }

    /// Fills `route` with the corners of a way to one of the ends, the last first, and tells whether there is one.
    pub fn plan(&self, ends: &Ends, most: u32, route: &mut Vec<Vec2>) -> bool {
        route.clear();
        let start = self.own.resting_place();
        let nearest = ends.iter().copied().min_by_key(|end| self.cost(start, *end));
        let found = self.in_either_way(|| {
            if let Some(end) = nearest.filter(|end| self.has_room(*end) && self.is_clear(start, *end)) {
                route.push(end);
                return Some(());
            }
            let (path, mut at) = (self.search(ends, most)?, 0);
            while at + 1 < path.len() {
                let mut further = (at + 2..path.len()).take(LOOKAHEAD).rev();
                at = further.find(|next| self.is_clear(path[at], path[*next])).unwrap_or(at + 1);
                route.push(path[at]);
            }
            route.reverse();
            Some(())
        });
        found.is_some()
    }

    /// Whether it can go straight to a point and stand there.
    pub fn can_go_straight(&self, to: Vec2) -> bool {
        self.has_room(to) && self.is_clear(self.own.resting_place(), to)
    }

    fn in_order(&self, ends: &Ends) -> Option<Vec<Vec2>> {
        let mut route = Vec::new();
        self.plan(ends, THOROUGH, &mut route).then(|| route.into_iter().rev().collect())
    }

    /// Tries to go round the walkers who stand still, and then hopes that they will move.
    fn in_either_way<T>(&self, mut find: impl FnMut() -> Option<T>) -> Option<T> {
        find().or_else(|| {
            self.avoids_walkers.set(false);
            self.has_met_walker.get().then(find).flatten()
        })
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.legs(from, to).all(|(at, by)| {
            along(self.box_at(at), by).all(|piece| {
                let mut is_clear = true;
                self.obstacles(piece, |obstacle| is_clear &= !crosses(self.box_at(at), by, obstacle));
                is_clear
            })
        })
    }

    fn has_room(&self, feet: Vec2) -> bool {
        let (rect, mut has_room) = (self.box_at(feet).grown(-SKIN), self.is_in_bounds(feet));
        self.obstacles(rect, |obstacle| has_room &= !obstacle.overlaps(rect));
        has_room
    }

    fn is_in_bounds(&self, feet: Vec2) -> bool {
        let (bounds, rect) = (self.map.pixel_bounds().grown(SKIN), self.box_at(feet));
        self.map.bounds.is_empty() || bounds.union(rect) == bounds
    }

    fn obstacles(&self, rect: Rect, mut visit: impl FnMut(Rect)) {
        self.map.obstacles_near(rect, &mut visit);
        self.others(rect, visit);
    }

    fn bodies_in_the_way(&self, rect: Rect, mut visit: impl FnMut(&Body, Rect)) {
        if self.own.is_solid() {
            self.bodies.near(self.levels, rect, |other, body| {
                let obstacle = body.in_the_way_of(self.own).filter(|_| other != self.object);
                obstacle.into_iter().for_each(|obstacle| visit(body, obstacle));
            });
        }
    }

    /// The boxes of the bodies that it goes round.
    fn others(&self, rect: Rect, mut visit: impl FnMut(Rect)) {
        self.bodies_in_the_way(rect, |body, obstacle| {
            if !body.is_walker {
                visit(obstacle);
            } else if self.avoids_walkers.get() && !body.has_walked_since(self.recently) {
                self.has_met_walker.set(true);
                visit(obstacle);
            }
        });
    }

    /// The starts and lengths of the straight parts of a step. One that keeps to four ways goes across first.
    fn legs(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
        let corner = if self.four_way { Vec2::new(to.x, from.y) } else { to };
        [(from, corner - from), (corner, to - corner)].into_iter().filter(|(_, by)| *by != Vec2::default())
    }

    fn cost(&self, from: Vec2, to: Vec2) -> u64 {
        (self.legs(from, to).map(|(_, by)| by.length()).sum::<f64>() * PIXEL).round().min(DEAREST) as u64
    }

    fn box_at(&self, feet: Vec2) -> Rect {
        self.shape.shifted(pair(feet))
    }

    fn in_cells(&self, pixels: Vec2) -> Vec2 {
        Vec2::new(pixels.x / self.cell.x, pixels.y / self.cell.y)
    }

    /// The nearest place at which it stands in the middle of a cell.
    fn in_cell(&self, feet: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.in_cells(feet - self.origin);
        self.origin + Vec2::new(x.round() * self.cell.x, y.round() * self.cell.y)
    }
}

/// This keeps sums of costs from overflowing, wherever a graph asks to go.
const DEAREST: f64 = 1e18;
