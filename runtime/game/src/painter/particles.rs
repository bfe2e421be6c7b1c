//! Particles. None is kept anywhere: each is worked out from its source, its number and the time.

use std::f64::consts::TAU;

use wirework_render::{Blend, Bounds, Canvas};
use wirework_vm::Vec2;
use wirework_world::show::{Emitter, Emitting, Sight, Trail, pixels};

use super::{Stage, faded, mixed, noise, opacity};

/// Which particles are drawn: those that darkness covers, or those that show in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glow {
    Without,
    With,
}

pub(super) fn draw(stage: &Stage<'_>, glow: Glow, canvas: &mut Canvas<'_>) {
    let Stage { machine, world, .. } = *stage;
    let is_wanted = |emitter: &Emitter| emitter.glow == (glow == Glow::With);
    for (object, body) in world.bodies_in(machine.level()) {
        if let Some((emitter, emitting)) = world.emitter(body).filter(|(emitter, _)| is_wanted(emitter)) {
            let source = Source { emitter, at: stage.project(body.position(), emitter.offset), seed: object.serial() };
            source.stream(stage, emitting, world.trail(body).filter(|_| !emitter.attached), canvas);
        }
    }
    for effect in world.effects(machine) {
        if let Sight::Burst((x, y), count, emitter) = &effect.kind
            && is_wanted(emitter)
        {
            let seed = effect.span.start ^ (*x as u64) << 24 ^ (*y as u64) << 44;
            let source = Source { emitter, at: stage.project(Vec2::default(), (*x, *y)), seed };
            let age = stage.seconds(world.effect_time().saturating_sub(effect.span.start));
            (0..*count).for_each(|number| source.particle(number.into(), age, canvas));
        }
    }
}

struct Source<'a> {
    emitter: &'a Emitter,
    /// On the frame.
    at: (i32, i32),
    seed: u64,
}

impl Source<'_> {
    /// Particle `n` is born `n / rate` seconds after the game began. One that has always run has those before 0 too.
    fn stream(
        &self,
        stage: &Stage<'_>,
        Emitting { from, until }: Emitting,
        trail: Option<&Trail>,
        canvas: &mut Canvas<'_>,
    ) {
        let Emitter { rate, life, offset, .. } = *self.emitter;
        if rate <= 0.0 || (trail.is_none() && !self.may_reach(stage.frame)) {
            return;
        }
        let now = stage.seconds(stage.world.effect_time());
        let first = from.map_or(now - life, |from| stage.seconds(from).max(now - life));
        let numbers =
            (first * rate).ceil() as i64..(until.map_or(now, |until| stage.seconds(until)) * rate).ceil() as i64;
        for number in numbers.take(Emitter::MOST as usize) {
            let left = trail.and_then(|trail| trail.at(number as f64 / (rate * stage.seconds(1))));
            let source = Source { at: left.map_or(self.at, |left| stage.project(left, offset)), ..*self };
            source.particle(number as u64, now - number as f64 / rate, canvas);
        }
    }

    fn may_reach(&self, frame: Bounds) -> bool {
        let Emitter { life, size, area, velocity, spread, gravity, .. } = *self.emitter;
        let speed = velocity.0.abs().max(velocity.1.abs()) + spread.abs() + gravity.abs() * life / 2.0;
        let reach = speed * life + f64::from(area.0.max(area.1)) + 3.0 * f64::from(size) + 3.0;
        frame.inset(-pixels(Vec2::new(reach, 0.0)).0).contains(self.at)
    }

    fn particle(&self, number: u64, age: f64, canvas: &mut Canvas<'_>) {
        let Emitter { life, color, end_color, size, area, velocity, spread, gravity, glow, .. } = *self.emitter;
        let chance = |which: u64| noise(self.seed, number.wrapping_mul(8).wrapping_add(which));
        let spent = age / (life * (0.6 + 0.4 * chance(0)));
        if !(0.0..1.0).contains(&spent) {
            return;
        }
        let ((sine, cosine), speed) = (libm::sincos(TAU * chance(1)), spread * chance(2).sqrt());
        let across = f64::from(area.0) * (chance(3) - 0.5) + (velocity.0 + cosine * speed) * age;
        let down = f64::from(area.1) * (chance(4) - 0.5) + (velocity.1 + sine * speed + gravity * age / 2.0) * age;
        let (right, down) = pixels(Vec2::new(across, down));
        let (x, y, size) = (self.at.0 + right, self.at.1 + down, i32::from(size));

        // One that starts anywhere in an area fades in, or it would be seen to appear from nowhere.
        let rising = if area == (0, 0) { 1.0 } else { spent * 6.0 };
        let color = faded(mixed(color, end_color.unwrap_or(color), spent), opacity(rising.min(2.5 * (1.0 - spent))));
        let square = Bounds::new(x - size / 2, y - size / 2, size, size);
        canvas.fill_with(square, color, if glow { Blend::Add } else { Blend::Normal });
        if glow && size > 0 {
            canvas.glow((x, y), size + 2, faded(color, 80));
        }
    }
}
