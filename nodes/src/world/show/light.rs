//! Darkness and lights.

use wirework_vm::{Color, Input, Library, Target, node};
use wirework_world::World;
use wirework_world::show::Light;

use super::given;
use crate::{core::time::ticks_or_zero, world::level_around};

pub(super) fn register(library: &mut Library<World>) {
    library.add("light.ambient", ambient());
    library.add("light.set_ambient", set_ambient());
    library.add("light.light_radius", light_radius());
    library.add("light.set", set());
}

node! {
    /// The light of this object's level, or else of the current one, where no other reaches.
    fn ambient(cx: &Context<World>) -> Color {
        cx.host.ambient(cx, level_around(cx, cx.this()))
    }

    /// Changes what `light.ambient` gives, at once or over some seconds. White is daylight. Each level keeps its own.
    fn set_ambient(cx: &mut Context<World>, color: Color = Input::Color(44, 48, 84, 255), seconds: f64) {
        let level = level_around(cx, cx.this());
        let ticks = ticks_or_zero(cx, seconds);
        let (world, machine) = cx.split();
        world.set_ambient(machine, level, color, ticks);
    }

    /// How far an object's light reaches, or 0 if it has none.
    fn light_radius(cx: &Context<World>, target: Target) -> f64 {
        cx.host.body(target.0).and_then(|body| cx.host.light(body)).map_or(0.0, |light| light.radius.into())
    }

    /// Gives an object a light, or changes its own. A radius of 0 puts it out. Unless they are given, it keeps its
    /// `color` and its `flicker`, which is from 0 to 1.
    fn set(cx: &mut Context<World>, target: Target, radius: f64 = 48.0, color: Color, flicker: f64 = -1.0) {
        let (world, machine) = cx.split();
        let old = world.body(target.0).and_then(|body| world.light(body)).unwrap_or_default();
        let light = Light {
            radius: (radius.round() as u32).min(Light::FARTHEST),
            color: given(color).map_or(old.color, |color| color.0),
            flicker: if flicker >= 0.0 { flicker.min(1.0) } else { old.flicker },
            ..old
        };
        if let Some(look) = world.look_mut(machine, target.0) {
            look.touch().light = Some(light);
        }
    }
}
