//! Moving objects, and finding them by where they are.

use wirework_vm::{Failure, Machine, Object, Vec2};

use crate::{
    World,
    map::{Moved, Rect},
};

impl World {
    /// Puts an object somewhere, whatever is in the way.
    pub fn set_position(&mut self, machine: &Machine, object: Object, position: Vec2) -> Result<(), Failure> {
        let position = finite("a position", position)?;
        if self.embody(machine, object) {
            self.space.bodies.change(object, |body| (body.position, body.is_as_placed) = (position, false));
        }
        Ok(())
    }

    /// Moves an object, sliding along what is in the way. Tiles stop any collider, and solid ones stop each other.
    pub fn move_by(&mut self, machine: &Machine, object: Object, by: Vec2) -> Result<Moved, Failure> {
        let Vec2 { x, y } = finite("a movement", by)?;
        let is_moving = by != Vec2::default() && self.embody(machine, object);
        let Some(body) = self.space.bodies.get(object).filter(|_| is_moving) else { return Ok(Moved::default()) };
        let mut moved = Moved { by: (x, y), blocked: (false, false) };
        if let Some(collider) = body.collider() {
            self.space.obstacles.clear();
            if body.is_solid() {
                let path = collider.union(collider.shifted((x, y))).grown(1.0);
                self.space.bodies.near((body.level, machine.level()), path, |other, body| {
                    let is_in_the_way = |rect: &Rect| rect.overlaps(path) && body.is_solid() && other != object;
                    self.space.obstacles.extend(body.collider().filter(is_in_the_way));
                });
            }
            moved = self.map(body.level.or(machine.level())).sweep(collider, (x, y), &self.space.obstacles);
        }
        let position = body.position + Vec2::new(moved.by.0, moved.by.1);
        self.set_position(machine, object, position).map(|()| moved)
    }

    /// The other objects in an object's level whose feet are no further than `radius` from `centre`, in order of creation.
    pub fn in_radius(&self, machine: &Machine, asker: Object, centre: Vec2, radius: f64) -> Vec<Object> {
        let (mut found, around) = (Vec::new(), Rect::new((centre.x, centre.y), (0.0, 0.0)).grown(radius));
        self.space.bodies.near((machine.level_of(asker), machine.level()), around, |object, body| {
            if object != asker && (body.position - centre).length() <= radius {
                found.push(object);
            }
        });
        found.sort_unstable();
        found
    }
}

pub(crate) fn finite(what: &str, vector: Vec2) -> Result<Vec2, Failure> {
    let Vec2 { x, y } = vector;
    if x.is_finite() && y.is_finite() { Ok(vector) } else { Err(format!("{what} cannot be ({x}, {y})").into()) }
}
