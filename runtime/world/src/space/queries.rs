//! Finding objects by where they are.

use wirework_graph::{document::Walker, model::LevelId};
use wirework_vm::{Machine, Object, Refusal, Value, Vec2};

use super::{
    body::{ahead, centre, pair, point},
    movement::crosses,
};
use crate::{
    Body, World,
    map::{Map, Rect},
};

/// The event node type that hears the player use this object. Its one output is the player.
pub const INTERACT: &str = "trigger.interact";

impl World {
    /// The other objects in an object's level whose feet are no further than `radius` from `centre`, in order of creation.
    pub fn in_radius(&self, machine: &Machine, asker: Object, centre: Vec2, radius: f64) -> Vec<Object> {
        self.all_near(machine, asker, point(centre).grown(radius), |body| (body.position - centre).length() <= radius)
    }

    /// The same for those whose feet are in the rectangle between two corners, edges included.
    #[doc(hidden)]
    pub fn in_rect(&self, machine: &Machine, asker: Object, corners: (Vec2, Vec2)) -> Vec<Object> {
        let rect = point(corners.0).union(point(corners.1));
        self.all_near(machine, asker, rect, |body| holds(rect, body.position))
    }

    /// The objects that overlap an object's collider, in order of creation.
    #[doc(hidden)]
    pub fn inside(&self, machine: &Machine, object: Object) -> Vec<Object> {
        let Some((own, rect)) = self.body(object).and_then(|own| Some((own, own.collider()?))) else {
            return Vec::new();
        };
        self.all_near(machine, object, rect, |body| {
            body.collider().map_or(holds(rect, body.position), |collider| body.meets(own) && collider.overlaps(rect))
        })
    }

    /// The other object with a tag, or any if that is empty, whose feet are nearest. Of two as near, it is the older.
    pub fn nearest(&self, machine: &Machine, asker: Object, from: Vec2, tag: &str, within: f64) -> Object {
        let mut radius = FIRST_RADIUS.min(within);
        loop {
            let mut best = None::<(f64, Object)>;
            self.space.bodies.near(scene(machine, asker), point(from).grown(radius), |object, body| {
                let found = ((body.position - from).length(), object);
                let is_better = found.0 <= radius && object != asker && best.is_none_or(|best| found < best);
                if is_better && (tag.is_empty() || machine.has_tag(object, tag)) {
                    best = Some(found);
                }
            });
            if best.is_some() || radius >= within || within.is_nan() {
                return best.map_or(Object::NONE, |(_, object)| object);
            }
            radius = if radius < LAST_RADIUS { within.min(radius * 4.0) } else { within };
        }
    }

    /// Whether another object is in the same level and in range, with no wall between their middles. `degrees` is the
    /// width of the view around the way that the first looks.
    pub fn can_see(&self, machine: &Machine, (object, other): (Object, Object), range: f64, degrees: f64) -> bool {
        let there = |object| self.body(object).filter(|body| body.is_there());
        let Some((own, seen)) = there(object).zip(there(other)) else { return false };
        let level = own.level.or(machine.level());
        let (from, to) = (centre(own.footprint()), centre(seen.footprint()));
        let (line, facing) = (to - from, ahead(own.facing()));
        let is_in_view = degrees >= 360.0
            || line.x * facing.x + line.y * facing.y >= line.length() * libm::cos(degrees.to_radians() / 2.0);
        level == seen.level.or(machine.level())
            && (seen.position - own.position).length() <= range
            && is_in_view
            && is_clear(self.map(level), from, to)
    }

    /// Whether no wall of an object's level is on the line between two points.
    #[doc(hidden)]
    pub fn is_clear(&self, machine: &Machine, asker: Object, from: Vec2, to: Vec2) -> bool {
        is_clear(self.map(machine.level_of(asker).or(machine.level())), from, to)
    }

    /// What an object would interact with: the nearest within its reach ahead that has a handler for that.
    #[doc(hidden)]
    pub fn faced(&self, machine: &Machine, object: Object) -> Option<Object> {
        let (own, port) = (self.body(object)?, self.setting.places.ports.interact?);
        let (footprint, reach) = (own.footprint(), self.walker(own).reach);
        let front = point(centre(footprint)).grown(1.0).union(footprint.shifted(pair(ahead(own.facing()) * reach)));
        let (mut best, spot) = (None::<(f64, Object)>, centre(front));
        self.space.bodies.near((own.level, machine.level()), front.grown(POINT_SIZE), |other, body| {
            let rect = body.collider().unwrap_or(point(body.position).grown(POINT_SIZE));
            let closest = Vec2::new(spot.x.max(rect.min.0).min(rect.max.0), spot.y.max(rect.min.1).min(rect.max.1));
            let found = ((closest - spot).length(), other);
            if other != object
                && rect.overlaps(front)
                && best.is_none_or(|best| found < best)
                && machine.hears(other, port)
            {
                best = Some(found);
            }
        });
        best.map(|(_, other)| other)
    }

    /// The frontmost object of the current level whose sprite or collider is at a point, of those that are `wanted`.
    #[doc(hidden)]
    pub fn object_at(&self, machine: &Machine, at: Vec2, wanted: impl Fn(Object) -> bool) -> Object {
        let mut best = None::<(f64, Object)>;
        for (object, body) in self.bodies_in(machine.level()) {
            let sprite = self.picture(object).and_then(|picture| {
                let (width, height) = picture.size.or(self.setting.style().images.get(picture.image).copied())?;
                let feet = body.position + Vec2::new(picture.offset.0.into(), picture.offset.1.into());
                Some(Rect::standing(pair(feet), (width.into(), height.into())))
            });
            let is_there = sprite.into_iter().chain(body.collider()).any(|rect| holds(rect, at));
            if is_there && best.is_none_or(|best| (body.position.y, object) > best) && wanted(object) {
                best = Some((body.position.y, object));
            }
        }
        best.map_or(Object::NONE, |(_, object)| object)
    }

    /// The player has pressed `confirm`, and nothing else has taken it: tells what the player faces.
    pub(crate) fn interact(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let player = machine.player();
        self.faced(machine, player).map_or(Ok(()), |other| self.interact_with(machine, player, other))
    }

    /// Tells an object that another uses it. A walker turns to that one.
    pub(super) fn interact_with(&mut self, machine: &mut Machine, user: Object, used: Object) -> Result<(), Refusal> {
        let facing = self.body(user).map(|body| body.facing().opposite());
        if let Some(body) = self.space.bodies.get_mut(used).filter(|body| body.is_walker) {
            body.gait.facing = facing;
        }
        self.setting
            .places
            .ports
            .interact
            .map_or(Ok(()), |port| machine.raise_port(Some(used), port, [Value::Object(user)]))
    }

    /// How a body walks. One whose prefab does not say walks in the usual way.
    pub(super) fn walker(&self, body: &Body) -> Walker {
        let walker = self.prefab(body).and_then(|prefab| prefab.walker).unwrap_or_default();
        Walker { speed: body.gait.speed.unwrap_or(walker.speed), four_way: walker.four_way || walker.grid, ..walker }
    }

    fn all_near(&self, machine: &Machine, asker: Object, rect: Rect, wanted: impl Fn(&Body) -> bool) -> Vec<Object> {
        let mut found = Vec::new();
        self.space.bodies.near(scene(machine, asker), rect, |object, body| {
            if object != asker && wanted(body) {
                found.push(object);
            }
        });
        found.sort_unstable();
        found
    }
}

/// A search for the nearest widens from the first to the last, and then takes in everything.
const FIRST_RADIUS: f64 = 32.0;
const LAST_RADIUS: f64 = 4096.0;
/// How far from its feet an object without a collider can be reached.
const POINT_SIZE: f64 = 4.0;

fn scene(machine: &Machine, asker: Object) -> (Option<LevelId>, Option<LevelId>) {
    (machine.level_of(asker), machine.level())
}

fn holds(Rect { min, max }: Rect, Vec2 { x, y }: Vec2) -> bool {
    (min.0..=max.0).contains(&x) && (min.1..=max.1).contains(&y)
}

fn is_clear(map: &Map, from: Vec2, to: Vec2) -> bool {
    // A line of no width would slip between two walls that share an edge.
    let eye = point(from).grown(1.0 / 256.0);
    along(eye, to - from).all(|piece| {
        let mut is_clear = true;
        map.obstacles_near(piece, |wall| is_clear &= !crosses(eye, to - from, wall));
        is_clear
    })
}

/// Boxes that cover the way of a moving one, and little else.
pub(super) fn along(moving: Rect, by: Vec2) -> impl Iterator<Item = Rect> {
    let pieces = (by.x.abs().min(by.y.abs()) / 32.0).ceil().clamp(1.0, 1024.0);
    let at = move |piece: u32| moving.shifted(pair(by * (f64::from(piece) / pieces)));
    (0..pieces as u32).map(move |piece| at(piece).union(at(piece + 1)))
}
