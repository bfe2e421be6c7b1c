//! Single steps of walkers, and the player's, who is steered by the four direction actions.

use wirework_graph::document::Walker;
use wirework_vm::{Machine, Object, Refusal, Vec2};

use super::{body::ahead, movement::SKIN};
use crate::{Button, World};

/// How many pixels the player slips sideways to get past the corner of a wall.
const NUDGE: u8 = 6;

impl World {
    /// The way that the held actions point, if the player is a walker and has the input.
    pub(super) fn steering(&self, machine: &Machine) -> Option<Vec2> {
        self.body(machine.player()).filter(|body| body.is_walker)?;
        let axis = |less, more| f64::from(i8::from(self.is_down(more)) - i8::from(self.is_down(less)));
        let direction = Vec2::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        (direction != Vec2::default() && self.hears_input(machine, Object::NONE)).then_some(direction)
    }

    /// Walks up to `budget` pixels the way that the actions point.
    pub(super) fn steer(
        &mut self,
        machine: &mut Machine,
        (object, walker): (Object, Walker),
        mut direction: Vec2,
        budget: f64,
    ) -> Result<(), Refusal> {
        let Some(facing) = self.body(object).map(|body| ahead(body.facing())).filter(|_| budget > 0.0) else {
            return Ok(());
        };
        let (across, down) = (Vec2::new(direction.x, 0.0), Vec2::new(0.0, direction.y));
        if walker.four_way && across != direction && down != direction {
            // It keeps its way for as long as that is free.
            let (first, second) = if facing == down { (down, across) } else { (across, down) };
            let mut is_free = |way: Vec2| {
                let by = if walker.grid { self.one_cell(machine, object, way) } else { way * budget };
                self.try_move(machine, object, by).blocked == (false, false)
            };
            direction = if is_free(first) || !is_free(second) { first } else { second };
        }
        if walker.grid {
            if self.begin_cell(machine, object, direction)? {
                self.finish_cell(machine, object, budget);
            }
            return Ok(());
        }
        let moved = self.shift(machine, object, direction * (budget / direction.length()))?;
        if moved.by == (0.0, 0.0) && (across == direction || down == direction) {
            self.nudge(machine, object, direction, budget);
        }
        Ok(())
    }

    /// Claims the next cell in a direction, and tells whether it was free.
    pub(super) fn begin_cell(
        &mut self,
        machine: &mut Machine,
        object: Object,
        direction: Vec2,
    ) -> Result<bool, Refusal> {
        let by = self.one_cell(machine, object, direction);
        let moved = self.try_move(machine, object, by);
        let free = moved.by.0.abs() + moved.by.1.abs();
        let (is_free, mut side) = (free + SKIN >= by.length(), None);
        self.space.bodies.change(object, |body| {
            body.turn(direction);
            body.gait.heading = is_free.then_some(body.position + by);
            side = Some(body.facing()).filter(|_| !is_free);
        });
        side.map_or(Ok(()), |side| self.press(machine, object, side, free)).map(|()| is_free)
    }

    /// Goes on to the cell that an object has claimed, and gives what is left of `budget` pixels.
    pub(super) fn finish_cell(&mut self, machine: &Machine, object: Object, budget: f64) -> f64 {
        let Some((heading, from)) = self.body(object).and_then(|body| Some((body.gait.heading?, body.position))) else {
            return budget;
        };
        let length = (heading - from).length();
        let is_last = length <= budget + SKIN;
        let by = if is_last { heading - from } else { (heading - from) * (budget / length) };
        self.displace(machine, object, by, by);
        if is_last {
            self.space.bodies.change(object, |body| (body.position, body.gait.heading) = (heading, None));
        }
        if budget - length > SKIN { budget - length } else { 0.0 }
    }

    fn one_cell(&self, machine: &Machine, object: Object, direction: Vec2) -> Vec2 {
        let cell = self.cell_size(machine.level_of(object).or(machine.level()));
        Vec2::new(direction.x * cell.x, direction.y * cell.y)
    }

    /// Slips towards a gap in the wall ahead, if there is one close by.
    fn nudge(&mut self, machine: &Machine, object: Object, direction: Vec2, budget: f64) {
        let Some((body, collider)) = self.body(object).and_then(|body| Some((body, body.collider()?))) else { return };
        if !self.blocker(machine, object, body.facing(), 0.0).is_none() {
            return;
        }
        let (map, sideways) = (self.ground_of(machine, body), Vec2::new(direction.y, direction.x));
        let mut offsets = (1..=NUDGE).flat_map(|pixels| [1.0, -1.0].map(|sign| sideways * (sign * f64::from(pixels))));
        let is_gap = |offset: &Vec2| {
            let there = collider.shifted((offset.x, offset.y));
            !map.blocks(there) && map.sweep(there, (direction.x, direction.y), &[]).blocked == (false, false)
        };
        if let Some(offset) = offsets.find(is_gap) {
            let (x, y) = self.try_move(machine, object, offset * (budget / offset.length()).min(1.0)).by;
            self.displace(machine, object, direction, Vec2::new(x, y));
        }
    }
}
