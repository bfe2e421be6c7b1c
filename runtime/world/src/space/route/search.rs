//! A* from cell to cell, in dense arrays that each thread keeps from one search to the next.

use std::{
    cell::RefCell,
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    sync::Arc,
};

use smallvec::SmallVec;
use wirework_vm::Vec2;

use super::{
    Ends, Router,
    charts::{Chart, Gauge},
    lattice::{Lattice, PAGE, SIDE, Spot, Steps, WAYS, each},
};
use crate::{
    map::{Area, Rect},
    space::{
        body::pair,
        movement::{SKIN, crosses},
    },
};

/// Where there is no map: how many cells a search may look at, and how many it may go from its start.
const WITHOUT_MAP: (u32, u16) = (1 << 14, 1024);
/// After so many cells a flood sets out from the goal, and takes one cell for every so many more. If the goal is shut
/// in, that ends the search long before it has tried all the rest of the map.
const FLOOD: (u32, u32) = (128, 4);
/// A thread keeps room for this many pages, which is 16 MB.
const KEPT_PAGES: usize = 4096;

thread_local! {
    static ROOM: RefCell<Room> = RefCell::default();
}

#[derive(Default)]
struct Room {
    /// By page of the lattice: 0, or one more than its place in `pages`.
    table: Vec<u32>,
    pages: Vec<usize>,
    marks: Vec<Mark>,
    /// By the least that a way through a cell can cost, and then the nearest to the goal first.
    open: BinaryHeap<Reverse<(u64, u32, Spot)>>,
    /// Cells that cannot be bettered by any of those. Taking the newest first crosses open ground in one line.
    next: Vec<Spot>,
    flood: VecDeque<Spot>,
    obstacles: Vec<Rect>,
}

#[derive(Clone, Copy)]
struct Mark {
    cost: u64,
    /// The way by which it was reached, or none from the start.
    way: Option<u8>,
    is_closed: bool,
    is_flooded: bool,
    /// Whether a body may be in the way of a step from it.
    is_crowded: bool,
}

const UNSEEN: Mark = Mark { cost: u64::MAX, way: None, is_closed: false, is_flooded: false, is_crowded: false };

/// A cell from which an end can be reached, and what that costs.
#[derive(Clone, Copy)]
struct Gate {
    spot: Spot,
    cost: u64,
    end: Vec2,
}

struct Search<'a> {
    router: &'a Router<'a>,
    room: &'a mut Room,
    lattice: Lattice,
    chart: Option<Arc<Chart>>,
    gates: SmallVec<[Gate; 16]>,
    /// Of each of [`WAYS`].
    costs: [u64; 8],
}

impl Router<'_> {
    /// The cheapest way from where it is to one of the ends, by way of cells, looking at no more than `most`.
    pub(super) fn search(&self, ends: &Ends, most: u32) -> Option<Vec<Vec2>> {
        let start = self.own.resting_place();
        let Vec2 { x, y } = self.in_cells(start - self.origin);
        let (lattice, chart, most) = if self.map.bounds.is_empty() {
            let here = Area { x: x as i32, y: y as i32, width: 1, height: 1 };
            (Lattice::around(here, WITHOUT_MAP.1), None, most.min(WITHOUT_MAP.0))
        } else {
            // A collider that is far from its feet can be on the map while those are not.
            let (feet, bounds) = (self.in_cells(self.origin + super::centre(self.shape)), self.map.bounds);
            let first = |first: i32, cells: f64| first.saturating_sub(cells.floor() as i32);
            let lattice = Lattice::around(Area { x: first(bounds.x, feet.x), y: first(bounds.y, feet.y), ..bounds }, 1);
            let gauge = Gauge { shape: self.shape, origin: self.origin, four_way: self.four_way };
            (lattice, self.charts.map(|charts| charts.of(gauge, lattice)), most)
        };
        let costs = WAYS.map(|way| self.cost(Vec2::default(), self.stride(way)));
        ROOM.with_borrow_mut(|room| {
            room.table.resize(room.table.len().max(lattice.pages()), 0);
            let found = Search { router: self, room, lattice, chart, gates: SmallVec::new(), costs }.run(ends, most);
            room.clear();
            found
        })
    }

    fn stride(&self, (x, y): (i16, i16)) -> Vec2 {
        Vec2::new(f64::from(x) * self.cell.x, f64::from(y) * self.cell.y)
    }

    /// A box round all steps from a place.
    fn surroundings(&self, feet: Vec2) -> Rect {
        self.box_at(feet - self.cell).union(self.box_at(feet + self.cell)).grown(-SKIN)
    }

    /// Those of some steps from a place that cross no obstacle.
    fn passing(&self, feet: Vec2, steps: Steps, obstacles: &[Rect]) -> Steps {
        let rect = self.box_at(feet);
        let is_crossed = |way: &usize| obstacles.iter().any(|wall| crosses(rect, self.stride(WAYS[*way]), *wall));
        each(steps).filter(is_crossed).fold(steps, |left, way| left & !(1 << way))
    }
}

impl Room {
    fn clear(&mut self) {
        self.pages.drain(..).for_each(|page| self.table[page] = 0);
        self.marks.clear();
        self.marks.shrink_to(KEPT_PAGES * PAGE);
        self.open.clear();
        self.next.clear();
        self.flood.clear();
    }
}

impl Search<'_> {
    fn run(&mut self, ends: &Ends, most: u32) -> Option<Vec<Vec2>> {
        let (router, start) = (self.router, self.router.own.resting_place());
        // One that overlaps something can step where there is no room, and cannot always step back.
        let has_room = router.has_room(start);
        let mut best = None::<(u64, Option<Spot>, Vec2)>;
        for end in ends.iter().copied().filter(|end| router.has_room(*end)) {
            let Vec2 { x, y } = router.in_cells(end - start);
            let cost = router.cost(start, end);
            if x.abs() < 1.0 && y.abs() < 1.0 && router.is_clear(start, end) && best.is_none_or(|best| cost < best.0) {
                best = Some((cost, None, end));
            }
            for (spot, feet) in self.cells_round(end) {
                if router.is_clear(feet, end) && (!has_room || router.has_room(feet)) {
                    self.gates.push(Gate { spot, cost: router.cost(feet, end), end });
                }
            }
        }
        for (spot, feet) in self.cells_round(start) {
            if !self.gates.is_empty() && router.is_in_bounds(feet) && router.is_clear(start, feet) {
                self.reach(spot, None, router.cost(start, feet), None);
            }
        }
        let (mut least, mut count, mut floods) = (0, 0, has_room);
        while let Some(spot) = self.take(&mut least).filter(|_| count < most && best.is_none_or(|best| least < best.0))
        {
            let mark = self.mark(spot);
            if std::mem::replace(&mut mark.is_closed, true) {
                continue;
            }
            let cost = mark.cost;
            for gate in self.gates.iter().filter(|gate| gate.spot == spot) {
                if best.is_none_or(|best| cost + gate.cost < best.0) {
                    best = Some((cost + gate.cost, Some(spot), gate.end));
                }
            }
            for way in each(self.steps(spot)) {
                self.reach(spot.moved(WAYS[way]), Some(way as u8), cost + self.costs[way], Some(least));
            }
            count += 1;
            if floods && count >= FLOOD.0 && count % FLOOD.1 == 0 {
                let Some(has_met) = self.flood(count == FLOOD.0) else { break };
                floods = !has_met;
            }
        }
        let (_, mut at, end) = best?;
        let mut path = vec![end];
        while let Some(spot) = at {
            path.push(self.feet(spot));
            at = self.mark(spot).way.map(|way| WAYS[usize::from(way)]).map(|(x, y)| spot.moved((-x, -y)));
        }
        path.push(start);
        path.reverse();
        Some(path)
    }

    /// The most promising cell. `least` is what a way through it costs at least.
    #[inline]
    fn take(&mut self, least: &mut u64) -> Option<Spot> {
        self.room.next.pop().or_else(|| {
            let Reverse((total, _, spot)) = self.room.open.pop()?;
            *least = total;
            Some(spot)
        })
    }

    #[inline]
    fn reach(&mut self, spot: Spot, way: Option<u8>, cost: u64, least: Option<u64>) {
        let mark = self.mark(spot);
        if cost >= mark.cost {
            return;
        }
        (mark.cost, mark.way) = (cost, way);
        let left = self.estimate(spot);
        if least == Some(cost + left) {
            self.room.next.push(spot);
        } else {
            self.room.open.push(Reverse((cost + left, u32::try_from(left >> 16).unwrap_or(u32::MAX), spot)));
        }
    }

    /// What the rest of the way costs over open ground. It is exact there, so that equal ways tie.
    #[inline]
    fn estimate(&self, spot: Spot) -> u64 {
        let [across, _, down, _, diagonal, ..] = self.costs;
        let by_way_of = |gate: &Gate| {
            let (x, y) = (u64::from(spot.0.abs_diff(gate.spot.0)), u64::from(spot.1.abs_diff(gate.spot.1)));
            let both = x.min(y);
            both * diagonal + (x - both) * across + (y - both) * down + gate.cost
        };
        self.gates.iter().map(by_way_of).min().unwrap_or_default()
    }

    /// Spreads by one cell, and tells whether it has met the search. It gives none once it has filled all that it can.
    fn flood(&mut self, is_first: bool) -> Option<bool> {
        if is_first {
            self.room.flood.extend(self.gates.iter().map(|gate| gate.spot));
        }
        let spot = self.room.flood.pop_front()?;
        for next in each(self.steps(spot)).map(|way| spot.moved(WAYS[way])) {
            if !std::mem::replace(&mut self.mark(next).is_flooded, true) {
                self.room.flood.push_back(next);
            }
        }
        Some(self.mark(spot).cost != UNSEEN.cost)
    }

    /// The steps that can be taken from a cell.
    #[inline]
    fn steps(&mut self, spot: Spot) -> Steps {
        let (is_crowded, feet) = (self.mark(spot).is_crowded, self.feet(spot));
        let (router, lattice, obstacles) = (self.router, self.lattice, &mut self.room.obstacles);
        let mut past_walls = || {
            let stays = |way: &usize| {
                lattice.holds(spot.moved(WAYS[*way])) && router.is_in_bounds(feet + router.stride(WAYS[*way]))
            };
            let ways = (0..if router.four_way { 4 } else { WAYS.len() }).filter(stays);
            obstacles.clear();
            router.map.obstacles_near(router.surroundings(feet), |wall| obstacles.push(wall));
            router.passing(feet, ways.fold(0, |steps, way| steps | 1 << way), obstacles)
        };
        let steps = match &self.chart {
            Some(chart) => chart.steps(lattice, spot, past_walls),
            None => past_walls(),
        };
        if !is_crowded {
            return steps;
        }
        obstacles.clear();
        router.others(router.surroundings(feet), |other| obstacles.push(other));
        router.passing(feet, steps, obstacles)
    }

    #[inline]
    fn mark(&mut self, spot: Spot) -> &mut Mark {
        let page = self.lattice.page(spot);
        if self.room.table[page] == 0 {
            self.add_page(page, spot.page_corner());
        }
        &mut self.room.marks[(self.room.table[page] as usize - 1) * PAGE + spot.in_page()]
    }

    #[cold]
    fn add_page(&mut self, page: usize, corner: Spot) {
        let (router, first, last) = (self.router, self.feet(corner), SIDE as i16 - 1);
        let Room { table, pages, marks, .. } = &mut *self.room;
        pages.push(page);
        table[page] = pages.len() as u32;
        let start = marks.len();
        marks.resize(start + PAGE, UNSEEN);
        let near = router.surroundings(first);
        router.bodies_in_the_way(near.union(near.shifted(pair(router.stride((last, last))))), |_, other| {
            // The cells whose surroundings reach it.
            let span = |min: f64, max: f64, cell: f64| {
                ((min / cell).ceil().max(0.0) as i32)..=((max / cell).floor().min(last.into()) as i32)
            };
            let columns = span(other.min.0 - near.max.0, other.max.0 - near.min.0, router.cell.x);
            for y in span(other.min.1 - near.max.1, other.max.1 - near.min.1, router.cell.y) {
                columns.clone().for_each(|x| marks[start + Spot(x as u16, y as u16).in_page()].is_crowded = true);
            }
        });
    }

    #[inline]
    fn feet(&self, spot: Spot) -> Vec2 {
        let (x, y) = self.lattice.cell(spot);
        self.router.origin + Vec2::new(x * self.router.cell.x, y * self.router.cell.y)
    }

    /// The cells, up to four, that are less than a cell from a place, and where the feet are in each.
    fn cells_round(&self, feet: Vec2) -> SmallVec<[(Spot, Vec2); 4]> {
        let Vec2 { x, y } = self.router.in_cells(feet - self.router.origin);
        let cells = [(x.floor(), y.floor()), (x.ceil(), y.floor()), (x.floor(), y.ceil()), (x.ceil(), y.ceil())];
        let mut spots: SmallVec<[Spot; 4]> = cells.into_iter().filter_map(|cell| self.lattice.spot(cell)).collect();
        spots.sort_unstable();
        spots.dedup();
        spots.into_iter().map(|spot| (spot, self.feet(spot))).collect()
    }
}
