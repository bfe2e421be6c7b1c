//! Moving a body by some pixels, and telling what it runs into.

use wirework_graph::document::Facing;
use wirework_vm::{Failure, Machine, Object, Refusal, Value, Vec2};

use super::body::{ahead, pair};
use crate::{
    Body, World,
    map::{Map, Moved, Rect},
};

/// The event node type that hears a movement being stopped. Its outputs are the other object and the normal.
pub const TOUCH: &str = "trigger.touch";

impl World {
    /// Puts an object somewhere, whatever is in the way.
    pub fn set_position(&mut self, machine: &Machine, object: Object, position: Vec2) -> Result<(), Failure> {
        let position = finite("a position", position)?;
        if self.embody(machine, object) {
            self.extend_trail(object);
            self.space.bodies.change(object, |body| {
                (body.position, body.is_as_placed) = (position, false);
                (body.gait.heading, body.gait.pressing) = (None, None);
            });
            self.space.motions.forget_route(object);
        }
        Ok(())
    }

    /// Moves an object, sliding along what is in the way. Tiles stop any collider, and solid ones stop each other.
    #[doc(hidden)]
    pub fn move_by(&mut self, machine: &mut Machine, object: Object, by: Vec2) -> Result<Moved, Failure> {
        let by = finite("a movement", by)?;
        if by == Vec2::default() || !self.embody(machine, object) {
            return Ok(Moved::default());
        }
        finite("a position", self.position(object) + by)?;
        Ok(self.shift(machine, object, by)?)
    }

    /// Turns an object along a direction.
    #[doc(hidden)]
    pub fn turn(&mut self, machine: &Machine, object: Object, direction: Vec2) {
        if self.embody(machine, object) {
            self.space.bodies.get_mut(object).into_iter().for_each(|body| body.turn(direction));
        }
    }

    /// [`move_by`](Self::move_by), for an object that has a body.
    pub(super) fn shift(&mut self, machine: &mut Machine, object: Object, by: Vec2) -> Result<Moved, Refusal> {
        let moved = self.try_move(machine, object, by);
        let went = Vec2::new(moved.by.0, moved.by.1);
        self.displace(machine, object, by, went);
        let side = match moved.blocked {
            (false, false) => return Ok(moved),
            (true, _) => {
                if by.x < 0.0 {
                    Facing::Left
                } else {
                    Facing::Right
                }
            }
            (false, true) => {
                if by.y < 0.0 {
                    Facing::Up
                } else {
                    Facing::Down
                }
            }
        };
        self.press(machine, object, side, 0.0).map(|()| moved)
    }

    /// How a movement would go.
    pub(super) fn try_move(&mut self, machine: &Machine, object: Object, by: Vec2) -> Moved {
        let free = Moved { by: pair(by), blocked: (false, false) };
        let Some(own) = self.space.bodies.get(object) else { return Moved::default() };
        let Some(collider) = own.collider() else { return free };
        self.space.obstacles.clear();
        if own.is_solid() {
            let path = collider.union(collider.shifted(pair(by))).grown(1.0);
            self.space.bodies.near((own.level, machine.level()), path, |other, body| {
                self.space
                    .obstacles
                    .extend(body.in_the_way_of(own).filter(|rect| rect.overlaps(path) && other != object));
            });
        }
        self.ground_of(machine, own).sweep(collider, pair(by), &self.space.obstacles)
    }

    /// Moves a body along a way that is known to be free. A walker turns the way that it `wanted` to go.
    pub(super) fn displace(&mut self, machine: &Machine, object: Object, wanted: Vec2, went: Vec2) {
        let (now, length) = (machine.tick(), went.length());
        if length > 0.0 {
            self.extend_trail(object);
        }
        self.space.contacts.note_crossings(&self.space.bodies, (object, machine.level()), went);
        self.space.bodies.change(object, |body| {
            if body.is_walker {
                body.turn(wanted);
            }
            let Some(position) = finite("", body.position + went).ok().filter(|_| length > 0.0) else { return };
            (body.position, body.is_as_placed) = (position, false);
            if went == wanted {
                body.gait.pressing = None;
            }
            if body.is_walker {
                let before = body.gait.stride.filter(|(_, last)| last + 1 >= now).map_or(0.0, |(walked, _)| walked);
                body.gait.stride = Some((before + length, now));
            }
        });
    }

    /// Tells a body, and whatever is within `gap` of one of its sides, that they touch, unless they know already.
    pub(super) fn press(
        &mut self,
        machine: &mut Machine,
        object: Object,
        side: Facing,
        gap: f64,
    ) -> Result<(), Refusal> {
        let Some(port) = self.setting.places.ports.touch.filter(|port| machine.is_heard(*port)) else { return Ok(()) };
        let other = self.blocker(machine, object, side, gap);
        let Some(body) = self.space.bodies.get_mut(object) else { return Ok(()) };
        if body.gait.pressing.replace((other, side)) == Some((other, side)) {
            return Ok(());
        }
        // Two that walk into each other have touched once.
        if self.body(other).is_some_and(|body| body.gait.pressing == Some((object, side.opposite()))) {
            return Ok(());
        }
        for (hearer, met, normal) in [(object, other, side.opposite()), (other, object, side)] {
            if machine.hears(hearer, port) {
                machine.raise_port(Some(hearer), port, [Value::Object(met), Value::Vec2(ahead(normal))])?;
            }
        }
        Ok(())
    }

    /// The oldest object that blocks a body within `gap` of one of its sides, if any does.
    pub(super) fn blocker(&self, machine: &Machine, object: Object, side: Facing, gap: f64) -> Object {
        let Some((own, collider)) =
            self.body(object).filter(|own| own.is_solid()).and_then(|own| Some((own, own.collider()?)))
        else {
            return Object::NONE;
        };
        let (mut found, inner) = (None::<Object>, collider.grown(-SKIN));
        let probe = inner.union(inner.shifted(pair(ahead(side) * (gap + 2.0 * SKIN))));
        self.space.bodies.near((own.level, machine.level()), probe, |other, body| {
            if other != object
                && body.in_the_way_of(own).is_some_and(|rect| rect.overlaps(probe) && !rect.overlaps(inner))
            {
                found = Some(found.map_or(other, |older| older.min(other)));
            }
        });
        found.unwrap_or(Object::NONE)
    }

    /// The map whose walls and edges stop a body.
    pub(super) fn ground_of(&self, machine: &Machine, body: &Body) -> &Map {
        self.map(body.level.or(machine.level()).filter(|_| body.meets_walls()))
    }

    /// The frame that a walker's facing and steps ask for, in a sheet.
    pub(crate) fn walk_frame(&self, body: &Body, image: &str) -> Option<u32> {
        let prefab = self.prefab(body).filter(|_| body.is_walker)?;
        let (cycle, sprite) = (prefab.walker?.cycle, prefab.sprite.as_ref()?);
        let (frames, (width, _)) = (u32::from(cycle.frames), sprite.size.filter(|_| cycle.frames > 0)?);
        let columns = self.setting.style().images.get(image).and_then(|(whole, _)| whole.checked_div(width));
        let row = match body.facing() {
            Facing::Down => cycle.rows.0,
            Facing::Left => cycle.rows.1,
            Facing::Right => cycle.rows.2,
            Facing::Up => cycle.rows.3,
        };
        let stride = body.gait.stride.filter(|(_, last)| *last >= self.space.now);
        let steps = stride.map_or(0, |(walked, _)| ((walked / cycle.stride).ceil() % f64::from(frames)) as u32);
        let column = (u32::from(cycle.standing) + steps) % frames;
        Some(
            sprite
                .frame
                .saturating_add(u32::from(row).saturating_mul(columns.unwrap_or(frames)))
                .saturating_add(column),
        )
    }
}

/// An overlap of fewer pixels than this is rounding.
pub(super) const SKIN: f64 = 1.0 / 4096.0;

/// Whether a box that goes straight along `by` enters an obstacle that it does not overlap at first.
pub(super) fn crosses(moving: Rect, by: Vec2, obstacle: Rect) -> bool {
    // The shares of the way between which the two overlap along one axis.
    let during = |(min, max): (f64, f64), (near, far): (f64, f64), by: f64| {
        let (enter, leave) = (near - max + SKIN, far - min - SKIN);
        match by {
            0.0 if enter < 0.0 && leave > 0.0 => (f64::NEG_INFINITY, f64::INFINITY),
            0.0 => (f64::INFINITY, f64::NEG_INFINITY),
            _ if by > 0.0 => (enter / by, leave / by),
            _ => (leave / by, enter / by),
        }
    };
    let across = during((moving.min.0, moving.max.0), (obstacle.min.0, obstacle.max.0), by.x);
    let down = during((moving.min.1, moving.max.1), (obstacle.min.1, obstacle.max.1), by.y);
    let (enter, leave) = (across.0.max(down.0), across.1.min(down.1));
    (0.0..1.0).contains(&enter) && enter < leave
}

pub(crate) fn finite(what: &str, vector: Vec2) -> Result<Vec2, Failure> {
    let Vec2 { x, y } = vector;
    if x.is_finite() && y.is_finite() { Ok(vector) } else { Err(format!("{what} cannot be ({x}, {y})").into()) }
}
