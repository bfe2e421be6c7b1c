//! One walk: where it is going, and how it gets on in a tick.

use serde::{Deserialize, Serialize};
use wirework_graph::document::{Shape, Walker};
use wirework_vm::{Failure, Machine, Object, Random, Refusal, Ticket, Vec2};

use super::{
    body::centre,
    motion::{Arrival, checked_speed},
    movement::{SKIN, finite},
    route::{Ends, NEARBY, THOROUGH},
};
use crate::World;

/// Where a walk goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the variants' docs cover their fields")]
pub enum Goal {
    /// To a point.
    Point(Vec2),
    /// Up to a solid object, or onto any other.
    Object(Object),
    /// Where the player has clicked, or to what was there, to interact with it. A direction action ends this walk.
    Picked { at: Vec2, other: Object },
    /// After an object without end, stopping whenever it is within `distance`.
    Follow { other: Object, distance: f64 },
    /// Round the points without end, from the `next`, resting some ticks at each.
    Patrol { points: Vec<Vec2>, next: usize, pause: u64 },
    /// To and fro near `home` without end, resting about `pause` ticks between walks.
    Wander { home: Vec2, radius: f64, pause: u64, random: Random },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Walk {
    pub ticket: Ticket,
    pub goal: Goal,
    pub speed: Option<f64>,
    /// Whether a cutscene has sent it somewhere.
    pub is_scripted: bool,
    /// The corners ahead, the last first. Without any, it must plan.
    route: Vec<Vec2>,
    /// Where the object that it is after was when the route was planned.
    aim: Vec2,
    /// How many ticks it will stand.
    rest: u64,
    /// For how many ticks it has got nowhere.
    stuck: u8,
    /// How often it has been stuck for long, and the least that was left to go at one of those times.
    jams: (u8, f64),
}

/// After so many jams with no gain between them, a walk gives up.
const MOST_JAMS: u8 = 4;
/// How many ticks a walker waits for a way to clear, or rests when it has found none.
const PATIENCE: u8 = 10;
/// How far the object that it is after may move before it plans again.
const DRIFT: f64 = 8.0;

impl Goal {
    /// A patrol of some points, round and round or there and back.
    pub fn patrol(mut points: Vec<Vec2>, is_loop: bool, pause: u64) -> Self {
        if !is_loop {
            let back: Vec<_> = points.iter().copied().skip(1).rev().skip(1).collect();
            points.extend(back);
        }
        Self::Patrol { points, next: 0, pause }
    }

    /// The points of the line that an object was placed with, and whether it is a loop.
    pub fn line_of(machine: &Machine, object: Object) -> Option<(Vec<Vec2>, bool)> {
        let placement = &machine.schema().placements[machine.placement_of(object)?];
        let (points, is_loop) = match placement.shape.as_ref()? {
            Shape::Path(points) => (points, false),
            Shape::Loop(points) => (points, true),
            Shape::Region(..) => return None,
        };
        Some((points.iter().map(|(x, y)| Vec2::new(placement.at.0 + x, placement.at.1 + y)).collect(), is_loop))
    }

    pub(super) fn is_endless(&self) -> bool {
        matches!(self, Self::Follow { .. } | Self::Patrol { .. } | Self::Wander { .. })
    }

    /// Nobody strolls off while the player reads or watches. A companion keeps up in a cutscene.
    pub(super) fn stands_still(&self, is_asking: bool, in_cutscene: bool) -> bool {
        match self {
            Self::Point(_) | Self::Object(_) => false,
            Self::Follow { .. } => is_asking,
            Self::Picked { .. } | Self::Patrol { .. } | Self::Wander { .. } => is_asking || in_cutscene,
        }
    }

    fn other(&self) -> Option<Object> {
        match self {
            Self::Object(other) | Self::Follow { other, .. } => Some(*other),
            Self::Picked { other, .. } => Some(*other).filter(|other| !other.is_none()),
            _ => None,
        }
    }
}

impl Walk {
    pub fn new(machine: &Machine, ticket: Ticket, goal: Goal, speed: f64) -> Result<Self, Failure> {
        match &goal {
            Goal::Point(to) => _ = finite("a position", *to)?,
            Goal::Patrol { points, .. } => points.iter().try_for_each(|point| finite("a point", *point).map(drop))?,
            Goal::Follow { distance: size, .. } | Goal::Wander { radius: size, .. }
                if !(size.is_finite() && *size >= 0.0) =>
            {
                return Err(format!("a distance cannot be {size}").into());
            }
            _ => {}
        }
        let (speed, is_scripted) =
            (Some(checked_speed(speed)?).filter(|speed| *speed > 0.0), machine.in_cutscene() && !goal.is_endless());
        let mut walk = Self {
            ticket,
            goal,
            speed,
            is_scripted,
            route: Vec::new(),
            aim: Vec2::default(),
            rest: 0,
            stuck: 0,
            jams: (0, f64::MAX),
        };
        if matches!(walk.goal, Goal::Wander { .. }) {
            // Or a whole village would set off at once.
            walk.end_leg(Arrival::Arrived);
        }
        Ok(walk)
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
        self.stuck = 0;
    }

    /// It has come to the end of its route, or given up. Gives the end of the whole walk, if this is that.
    fn end_leg(&mut self, arrival: Arrival) -> Option<Arrival> {
        self.forget_route();
        self.jams = (0, f64::MAX);
        let least = if arrival == Arrival::Blocked { PATIENCE.into() } else { 0 };
        self.rest = least.max(match &mut self.goal {
            Goal::Point(_) | Goal::Object(_) | Goal::Picked { .. } => return Some(arrival),
            Goal::Follow { .. } => 0,
            Goal::Patrol { points, next, pause } => {
                *next = (*next + 1).checked_rem(points.len()).unwrap_or_default();
                *pause
            }
            Goal::Wander { pause, random, .. } => (*pause as f64 * (0.5 + random.fraction())) as u64,
        });
        None
    }
}

impl World {
    /// Walks up to `budget` pixels, and tells if the walk is over.
    pub(super) fn step_walk(
        &mut self,
        machine: &mut Machine,
        (object, walker): (Object, Walker),
        walk: &mut Walk,
        budget: f64,
    ) -> Result<Option<Arrival>, Refusal> {
        let other = walk.goal.other();
        if other.is_some_and(|other| !machine.exists(other)) {
            return Ok(Some(Arrival::Blocked));
        } else if self.body(object).is_some_and(|body| body.gait.heading.is_some()) {
            return Ok(None);
        } else if let Some(less) = walk.rest.checked_sub(1) {
            walk.rest = less;
            return Ok(None);
        }
        if let Some(there) = other.map(|other| self.position(other)) {
            let distance = (there - self.position(object)).length();
            if matches!(walk.goal, Goal::Follow { distance: near, .. } if distance <= near) {
                return Ok(walk.end_leg(Arrival::Arrived));
            } else if (there - walk.aim).length() > DRIFT.max(distance / 8.0) {
                walk.route.clear();
            }
        }
        if walk.route.is_empty() && !self.plan(machine, object, walk) {
            return Ok(walk.end_leg(Arrival::Blocked));
        }
        if !self.go_along(machine, (object, walker), &mut walk.route, budget)? {
            return Ok(self.note_jam(object, walk));
        }
        walk.stuck = 0;
        if !walk.route.is_empty() {
            return Ok(None);
        }
        if let Some(other) = other {
            if self.position(other) != walk.aim && !self.is_within_reach(object, other, walker.reach) {
                return Ok(None);
            }
            let middle = |object| self.body(object).map(|body| centre(body.footprint())).unwrap_or_default();
            let direction = middle(other) - middle(object);
            if self.body(other).is_some_and(|body| body.shape.is_some()) && direction.length() > 1.0 {
                self.turn(machine, object, direction);
            }
            if matches!(walk.goal, Goal::Picked { .. }) {
                self.interact_with(machine, object, other)?;
            }
        }
        Ok(walk.end_leg(Arrival::Arrived))
    }

    fn is_within_reach(&self, object: Object, other: Object, reach: f64) -> bool {
        self.body(object)
            .zip(self.body(other))
            .is_some_and(|(own, body)| own.footprint().grown(reach / 2.0).overlaps(body.footprint()))
    }

    fn plan(&self, machine: &Machine, object: Object, walk: &mut Walk) -> bool {
        let Some(router) = self.router(machine, object) else { return false };
        let other = walk.goal.other();
        walk.aim = other.map(|other| self.position(other)).unwrap_or_default();
        let (ends, most) = match &mut walk.goal {
            Goal::Point(to) => (Some(router.at(*to)), THOROUGH),
            Goal::Picked { at, .. } if other.is_none() => (Some(router.around(*at)), THOROUGH),
            Goal::Object(other) | Goal::Picked { other, .. } => (router.beside(*other), THOROUGH),
            Goal::Follow { other, .. } => (router.beside(*other), NEARBY),
            Goal::Patrol { points, next, .. } => (points.get(*next).map(|point| router.at(*point)), THOROUGH),
            Goal::Wander { home, radius, random, .. } => {
                let offsets = (0..4).map(|_| Vec2::new(random.fraction() * 2.0 - 1.0, random.fraction() * 2.0 - 1.0));
                let mut places =
                    offsets.filter(|offset| offset.length() <= 1.0).map(|offset| router.at(*home + offset * *radius));
                let is_astray = (self.position(object) - *home).length() > *radius;
                // A stroll needs no search, unless it has been led away from home.
                let straight = places.find(|ends| router.can_go_straight(ends[0]));
                (straight.or_else(|| is_astray.then(|| router.at(*home))), NEARBY)
            }
        };
        let across_counter = other.filter(|_| matches!(walk.goal, Goal::Picked { .. }));
        let mut plan = |ends: Option<Ends>| ends.is_some_and(|ends| router.plan(&ends, most, &mut walk.route));
        plan(ends) || plan(across_counter.and_then(|other| router.in_reach_of(other)))
    }

    /// Goes along a route, dropping the corners that it passes. Tells whether it has got on.
    fn go_along(
        &mut self,
        machine: &mut Machine,
        (object, walker): (Object, Walker),
        route: &mut Vec<Vec2>,
        mut budget: f64,
    ) -> Result<bool, Refusal> {
        while let Some(&corner) = route.last() {
            let whole = corner - self.position(object);
            if whole.length() <= SKIN {
                if whole != Vec2::default() {
                    self.space.bodies.change(object, |body| (body.position, body.is_as_placed) = (corner, false));
                }
                route.pop();
                continue;
            } else if budget <= 0.0 {
                break;
            }
            let leg = match whole {
                Vec2 { x, .. } if walker.four_way && x.abs() > SKIN / 2.0 => Vec2::new(x, 0.0),
                Vec2 { y, .. } if walker.four_way => Vec2::new(0.0, y),
                _ => whole,
            };
            let length = leg.length();
            if walker.grid {
                if !self.begin_cell(machine, object, leg * (1.0 / length))? {
                    return Ok(false);
                }
                budget = self.finish_cell(machine, object, budget);
                continue;
            }
            let wanted = length.min(budget);
            let moved = self.shift(machine, object, if wanted == length { leg } else { leg * (wanted / length) })?;
            if moved.blocked != (false, false) {
                let gain = (moved.by.0 * leg.x + moved.by.1 * leg.y) / length;
                return Ok(gain > wanted / 4.0);
            }
            budget -= wanted;
        }
        Ok(true)
    }

    /// Counts a tick in which a walker got nowhere. After some it looks for another way, and in the end it gives up.
    fn note_jam(&self, object: Object, walk: &mut Walk) -> Option<Arrival> {
        walk.stuck += 1;
        // Of two that block each other, one loses patience first.
        if walk.stuck < PATIENCE + (object.serial() % 8) as u8 * 2 {
            return None;
        }
        let left = walk.route.first().map_or(0.0, |end| (*end - self.position(object)).length());
        walk.jams = if left + DRIFT < walk.jams.1 { (1, left) } else { (walk.jams.0 + 1, walk.jams.1) };
        walk.forget_route();
        let gives_up = walk.jams.0 >= MOST_JAMS || matches!(walk.goal, Goal::Wander { .. });
        gives_up.then(|| walk.end_leg(Arrival::Blocked)).flatten()
    }
}
