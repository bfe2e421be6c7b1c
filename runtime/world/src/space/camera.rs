//! Which part of the level the player sees.

use wirework_vm::Machine;

use crate::World;

impl World {
    /// The pixel of the current level that is at the top left corner of a frame of this size.
    pub fn view(&self, machine: &Machine, size: (u32, u32)) -> (i32, i32) {
        let (map, level) = (self.map(machine.level()), machine.level().map(|level| &machine.schema().levels[level]));
        let followed = level.and_then(|level| level.camera).map_or(machine.player(), |camera| machine.placed(camera));
        let bounds = map.pixel_bounds();
        let Some(body) = self.body(followed) else { return (bounds.min.0 as i32, bounds.min.1 as i32) };
        let snap = |position: f64| (position + 0.5).floor() as i32;
        let along = |target: f64, size: u32, min: f64, max: f64| {
            // Rounds as a sprite's feet do, so that the target never shakes on the screen.
            let centred = snap(target).saturating_sub_unsigned(size / 2);
            let last = max - f64::from(size);
            match () {
                () if map.bounds.is_empty() => centred,
                () if last < min => snap((min + last) / 2.0),
                () => centred.clamp(min as i32, last as i32),
            }
        };
        let feet = body.position();
        (along(feet.x, size.0, bounds.min.0, bounds.max.0), along(feet.y, size.1, bounds.min.1, bounds.max.1))
    }
}
