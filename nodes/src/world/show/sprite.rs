//! How objects look.

use wirework_vm::{Color, Context, Failure, Image, Library, Target, Waiting, names, node};
use wirework_world::show::{Animation, Blend};
use wirework_world::{Look, World};

use super::{WHITE, wait};

pub(super) fn register(library: &mut Library<World>) {
    library.add("sprite.set_image", set_image());
    library.add("sprite.frame", frame());
    library.add("sprite.set_frame", set_frame());
    library.add("sprite.set_flip", set_flip());
    library.add("sprite.opacity", opacity());
    library.add("sprite.set_opacity", set_opacity());
    library.add("sprite.set_tint", set_tint());
    library.add("sprite.set_blend", set_blend());
    library.add("sprite.animate", animate());
    library.add("sprite.play", play());
    library.add("sprite.reset_frame", reset_frame());
}

names! {
    enum Mode { Normal = "normal", Add = "add", Multiply = "multiply" }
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
        let frame = frame_number(frame)?;
        change(cx, target, |look| look.set_frame(Some(frame)));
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

    /// Multiplies the colours of an object's sprite. White changes nothing.
    fn set_tint(cx: &mut Context<World>, target: Target, color: Color = WHITE) {
        change(cx, target, |look| look.touch().tint = Some(color));
    }

    /// Has an object's sprite cover what is beneath it, add to it, or multiply it.
    fn set_blend(cx: &mut Context<World>, target: Target, blend: Mode) {
        let blend = match blend {
            Mode::Normal => Blend::Normal,
            Mode::Add => Blend::Add,
            Mode::Multiply => Blend::Multiply,
        };
        change(cx, target, |look| look.touch().blend = Some(blend));
    }

    /// Has an object's sprite go round the frames from `first` to `last`. If it already does, it keeps its place.
    fn animate(cx: &mut Context<World>, target: Target, first: i64, last: i64, fps: f64 = 8.0) -> Result<(), Failure> {
        let (animation, now) = (animation(first, last, fps)?, cx.host.effect_time());
        change(cx, target, |look| {
            look.frame = None;
            let running = &mut look.touch().animation;
            *running = running.filter(|(old, _)| *old == animation).or(Some((animation, now)));
        });
        Ok(())
    }

    /// Shows the frames from `first` to `last` once, and waits. Unless it is to `hold` the last, the sprite then goes
    /// back to its walk cycle or its loop.
    fn play(
        cx: &mut Context<World>, target: Target, first: i64, last: i64, fps: f64 = 8.0, hold: bool = true,
    ) -> Result<Waiting, Failure> {
        let animation = animation(first, last, fps)?;
        wait(cx, |world, machine, (_, ticket)| Ok(world.play_frames(machine, (target.0, ticket), animation, hold)?))
    }

    /// Gives an object's sprite back to its walk cycle or its prefab, after a graph has set its frame or animated it.
    fn reset_frame(cx: &mut Context<World>, target: Target) {
        change(cx, target, |look| look.set_frame(None));
    }
}

fn frame_number(frame: i64) -> Result<u32, Failure> {
    u32::try_from(frame).map_err(|_| format!("there is no frame {frame}").into())
}

fn animation(first: i64, last: i64, fps: f64) -> Result<Animation, Failure> {
    if !(fps > 0.0 && fps.is_finite()) {
        return Err(format!("`fps` is {fps}, and must be finite and above 0").into());
    }
    Ok(Animation { frames: (frame_number(first)?, frame_number(last)?), fps })
}

fn change(cx: &mut Context<'_, World>, target: Target, change: impl FnOnce(&mut Look)) {
    let (world, machine) = cx.split();
    if let Some(look) = world.look_mut(machine, target.0) {
        change(look);
    }
}
