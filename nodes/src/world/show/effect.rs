//! Fades, particles, floating text and emotes.

use wirework_vm::{Color, Context, Failure, Input, Library, Object, Target, Text, Vec2, Waiting, node};
use wirework_world::World;
use wirework_world::show::{Emitter, Emitting, Sight, pixels};

use super::{WHITE, given, up_to, wait};

pub(super) fn register(library: &mut Library<World>) {
    library.add("effect.fade_out", fade_out());
    library.add("effect.fade_in", fade_in());
    library.add("effect.burst", burst());
    library.add("effect.set_emitting", set_emitting());
    library.add("effect.float_text", float_text());
    library.add("effect.emote", emote());
    library.add("effect.flash", flash());
}

node! {
    /// Covers the level, or this object's screen, with black or a `color`, and waits. Dialogue shows over it.
    fn fade_out(cx: &mut Context<World>, seconds: f64 = 0.5, color: Color) -> Result<Waiting, Failure> {
        let ticks = cx.ticks(seconds);
        wait(cx, |world, machine, flow| Ok(world.fade(machine, flow, true, given(color), ticks)?))
    }

    /// Clears the cover of `effect.fade_out`, and waits. If there is none it starts from a full one, so with white it
    /// is a flash.
    fn fade_in(cx: &mut Context<World>, seconds: f64 = 0.5, color: Color) -> Result<Waiting, Failure> {
        let ticks = cx.ticks(seconds);
        wait(cx, |world, machine, flow| Ok(world.fade(machine, flow, false, given(color), ticks)?))
    }

    /// Throws particles from an object, at up to `speed` pixels a second. Those that `glow` show in the dark.
    fn burst(
        cx: &mut Context<World>,
        target: Target,
        offset: Vec2 = Input::Vec2(0.0, -8.0),
        count: i64 = 16,
        color: Color = WHITE,
        speed: f64 = 48.0,
        gravity: f64 = 40.0,
        size: i64 = 2,
        seconds: f64 = 0.6,
        glow: bool,
    ) -> Result<(), Failure> {
        if !(speed.is_finite() && gravity.is_finite() && seconds.is_finite()) {
            return Err("a burst's speed, gravity and seconds must be finite".into());
        }
        let (color, size, velocity) = (color.0, up_to(size, 255) as u8, (0.0, 0.0));
        let emitter = Emitter { life: seconds, color, size, velocity, spread: speed, gravity, glow, ..Emitter::default() };
        let at = pixels(cx.host.position(target.0) + offset);
        add(cx, target.0, Sight::Burst(at, up_to(count, Emitter::MOST), emitter.into()), seconds)
    }

    /// Starts or stops the emitter of an object's prefab. The particles that it has made live on.
    fn set_emitting(cx: &mut Context<World>, target: Target, on: bool = true) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        if !machine.exists(target.0) {
            return Ok(());
        }
        let emitter = world.body(target.0).and_then(|body| world.emitter(body));
        let (_, was) = emitter.ok_or_else(|| format!("`{}` has no emitter", machine.name(target.0)))?;
        let now = Some(world.effect_time());
        let emitting = if on { Emitting { from: now, until: None } } else { Emitting { until: now, ..was } };
        if let Some(look) = world.look_mut(machine, target.0).filter(|_| on != was.until.is_none()) {
            look.touch().emitting = Some(emitting);
        }
        Ok(())
    }

    /// Has text rise and fade from above an object. It stays if the object goes.
    fn float_text(
        cx: &mut Context<World>, text: Text, target: Target, offset: Vec2, color: Color, seconds: f64 = 0.9,
    ) -> Result<(), Failure> {
        let head = cx.host.position(target.0) - Vec2::new(0.0, cx.host.stature(target.0).into());
        add(cx, target.0, Sight::Float(pixels(head + offset), text, given(color)), seconds)
    }

    /// Shows a bubble over an object, with text such as `!`, `?`, `…`, `♥` or `♪`. It does not wait.
    fn emote(cx: &mut Context<World>, text: Text = "!", target: Target, seconds: f64 = 1.0) -> Result<(), Failure> {
        add(cx, target.0, Sight::Emote(target.0, text), seconds)
    }

    /// Flashes an object's sprite with a colour. It does not wait.
    fn flash(
        cx: &mut Context<World>, target: Target, color: Color = WHITE, seconds: f64 = 0.25,
    ) -> Result<(), Failure> {
        add(cx, target.0, Sight::Flash(target.0, color), seconds)
    }
}

fn add(cx: &mut Context<'_, World>, target: Object, sight: Sight, seconds: f64) -> Result<(), Failure> {
    let ticks = cx.ticks(seconds);
    let (world, machine) = cx.split();
    // A despawned object still has its body for the rest of the tick, so it can go out with a burst.
    let is_anywhere = machine.exists(target) || world.body(target).is_some();
    if is_anywhere { world.add_effect(machine, target, sight, ticks) } else { Ok(()) }
}
