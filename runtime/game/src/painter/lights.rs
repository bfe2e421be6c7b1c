//! Darkness and lights.
//!
//! A light map starts at the level's ambient colour. Each light lifts it towards its own colour, and the frame is then
//! multiplied by the map. So no light is brighter than daylight, and in daylight all this is skipped.

use wirework_render::{Blend, Brush, Canvas, Image};
use wirework_world::map::Rgba;
use wirework_world::show::Light;

use super::{Stage, WHITE, faded, noise, opacity};

#[derive(Default)]
pub(super) struct Lights {
    map: Image,
}

/// How much of its colour a light also adds to the air around it, in full darkness.
const HALO: f64 = 0.16;
/// How many times a second a flickering light changes its mind.
const FLICKERS: f64 = 9.0;

impl Lights {
    pub fn draw(&mut self, stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
        let ambient = stage.world.ambient(stage.machine, stage.machine.level()).0;
        if ambient == WHITE {
            return;
        }
        let size = (stage.frame.width as u32, stage.frame.height as u32);
        if self.map.size() != size {
            self.map = Image::new(size);
        }
        self.map.pixels_mut().fill(ambient);
        let mut map = Canvas::new(&mut self.map);
        for (centre, radius, color) in lit(stage) {
            let [red, green, blue] = [0, 1, 2].map(|at| color[at].saturating_sub(ambient[at]));
            map.glow(centre, radius, [red, green, blue, color[3]]);
        }
        canvas.image(&self.map, stage.frame, (0, 0), Brush { blend: Blend::Multiply, ..Brush::PLAIN });

        let darkness = 1.0 - ambient[..3].iter().map(|part| f64::from(*part)).sum::<f64>() / 765.0;
        for (centre, radius, color) in lit(stage) {
            canvas.glow(centre, radius / 2, faded(color, opacity(HALO * darkness)));
        }
    }
}

/// Each light's place on the frame, its radius and its colour, as they are now.
fn lit<'a>(stage: &'a Stage<'_>) -> impl Iterator<Item = ((i32, i32), i32, Rgba)> + 'a {
    let beats = stage.seconds(stage.world.effect_time()) * FLICKERS;
    stage.world.bodies_in(stage.machine.level()).filter_map(move |(object, body)| {
        let Light { radius, color, offset, flicker } = stage.world.light(body)?;
        let [from, to] = [0, 1].map(|later| noise(object.serial(), beats as u64 + later));
        let dip = flicker * (from + (to - from) * beats.fract());
        let radius = (f64::from(radius) * (1.0 - 0.2 * dip)).round() as i32;
        Some((stage.project(body.position(), offset), radius, faded(color, opacity(1.0 - 0.3 * dip))))
    })
}
