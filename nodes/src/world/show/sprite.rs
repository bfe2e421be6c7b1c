//! How objects look.

use wirework_vm::{Context, Failure, Image, Library, Target, node};
use wirework_world::{Look, World};

pub(super) fn register(library: &mut Library<World>) {
    library.add("sprite.set_image", set_image());
    library.add("sprite.frame", frame());
    library.add("sprite.set_frame", set_frame());
    library.add("sprite.set_flip", set_flip());
    library.add("sprite.opacity", opacity());
    library.add("sprite.set_opacity", set_opacity());
}

node! {
    /// Gives an object another PNG, which is cut into frames of the size that its prefab says.
    fn set_image(cx: &mut Context<World>, target: Target, image: Image) {
        change(cx, target, |look| look.image = Some(image.0.as_ref().into()));
    }

    /// The frame that an object's sprite shows.
    fn frame(cx: &Context<World>, target: Target) -> i64 {
        cx.host.picture(target.0).map_or(0, |picture| picture.frame.into())
    }

    /// Shows another frame of an object's sprite. Frames count along rows from 0, and go round after the last.
    fn set_frame(cx: &mut Context<World>, target: Target, frame: i64) -> Result<(), Failure> {
        let frame = u32::try_from(frame).map_err(|_| format!("there is no frame {frame}"))?;
        change(cx, target, |look| look.frame = Some(frame));
        Ok(())
    }

    /// Mirrors an object's sprite, or stops doing so.
    fn set_flip(cx: &mut Context<World>, target: Target, horizontal: bool, vertical: bool) {
        change(cx, target, |look| look.flip = (horizontal, vertical));
    }

    /// How opaque an object's sprite is, from 0 to 1.
    fn opacity(cx: &Context<World>, target: Target) -> f64 {
        cx.host.picture(target.0).map_or(0.0, |picture| f64::from(picture.opacity) / 255.0)
    }

    /// Makes an object's sprite clear at 0, opaque at 1, and translucent between, in steps of 1/255.
    fn set_opacity(cx: &mut Context<World>, target: Target, opacity: f64 = 1.0) {
        change(cx, target, |look| look.transparency = u8::MAX - (opacity * 255.0).round() as u8);
    }
}

fn change(cx: &mut Context<'_, World>, target: Target, change: impl FnOnce(&mut Look)) {
    let (world, machine) = cx.split();
    if let Some(look) = world.look_mut(machine, target.0) {
        change(look);
    }
}
