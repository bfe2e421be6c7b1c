//! How objects look.

use serde::{Deserialize, Serialize};
use wirework_graph::{Name, model::LevelId};
use wirework_vm::{Color, Machine, Object, Refusal, Ticket, Vec2};

use super::{Animation, Blend, Emitter, Light, Trail, frame_of};
use crate::{Body, World, map::Flip};

/// How graphs have changed an object's sprite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// A PNG in place of the prefab's. It is cut into frames of the same size.
    pub image: Option<Name>,
    /// A frame in place of the prefab's.
    pub frame: Option<u32>,
    /// Whether it is mirrored left to right, and top to bottom.
    pub flip: (bool, bool),
    /// From 0 for opaque to 255 for clear.
    pub transparency: u8,
    /// The rarer changes, which are boxed to keep bodies small.
    pub touches: Option<Box<Touches>>,
}

/// What graphs have put in place of a prefab's effects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Touches {
    /// Multiplies its sprite's colours.
    pub tint: Option<Color>,
    /// How its sprite mixes with what is beneath.
    pub blend: Option<Blend>,
    /// Frames that it goes round, and the [`World::effect_time`] at which it began to.
    pub animation: Option<(Animation, u64)>,
    /// The light that it gives.
    pub light: Option<Light>,
    /// When its emitter last ran.
    pub emitting: Option<Emitting>,
    /// Where its emitter has been.
    pub trail: Trail,
}

/// When an emitter runs, in [`World::effect_time`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Emitting {
    /// When it was started, unless it has always run.
    pub from: Option<u64>,
    /// When it was stopped, if it has been.
    pub until: Option<u64>,
}

/// An animation that is played once, for a flow that waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Playing {
    target: Object,
    ticket: Ticket,
    animation: Animation,
    elapsed: u64,
    /// Whether the last frame stays.
    holds: bool,
}

impl Look {
    /// Its rarer changes, to add to.
    pub fn touch(&mut self) -> &mut Touches {
        self.touches.get_or_insert_default()
    }

    /// Shows one frame, or with none, whatever the walk cycle or the prefab asks for.
    pub fn set_frame(&mut self, frame: Option<u32>) {
        self.frame = frame;
        self.touches.iter_mut().for_each(|touches| touches.animation = None);
    }
}

/// An object's sprite as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture<'a> {
    /// The path of its PNG.
    pub image: &'a Name,
    /// The size of one frame, if that is not the whole image.
    pub size: Option<(u32, u32)>,
    /// Which frame.
    pub frame: u32,
    /// Moves it from the feet, in pixels.
    pub offset: (i32, i32),
    /// A higher layer draws over a lower one.
    pub layer: i32,
    /// How it is mirrored.
    pub flip: Flip,
    /// From 0 for clear to 255 for opaque.
    pub opacity: u8,
    /// Multiplies its colours.
    pub tint: Color,
    /// How it mixes with what is beneath.
    pub blend: Blend,
    /// The width of its shadow.
    pub shadow: u8,
}

#[doc(hidden)]
impl World {
    /// An object's sprite.
    pub fn picture(&self, object: Object) -> Option<Picture<'_>> {
        self.body(object).and_then(|body| self.picture_of(object, body))
    }

    /// The sprites of a level that is current, with where their feet are, in no useful order.
    pub fn pictures(&self, level: Option<LevelId>) -> impl Iterator<Item = (Object, Vec2, Picture<'_>)> {
        let shown = self.bodies_in(level);
        shown.filter_map(|(object, body)| Some((object, body.position, self.picture_of(object, body)?)))
    }

    /// An object's look, to change, unless it has been despawned.
    pub fn look_mut(&mut self, machine: &Machine, object: Object) -> Option<&mut Look> {
        self.embody(machine, object).then(|| self.space.bodies.get_mut(object)).flatten().map(|body| &mut body.look)
    }

    /// How far above its feet an object's sprite ends.
    pub fn stature(&self, object: Object) -> i32 {
        let Some(Picture { image, size, offset, .. }) = self.picture(object) else { return 0 };
        let image = self.setting.style.images.get(image).copied().unwrap_or_default();
        frame_of(image, size, 0).height.saturating_sub(offset.1)
    }

    /// The light that a body gives, even if that is off.
    pub fn light(&self, body: &Body) -> Option<Light> {
        body.look.touches.as_ref().and_then(|touches| touches.light).or_else(|| self.prefab(body)?.light)
    }

    /// A body's emitter, and when it runs.
    pub fn emitter(&self, body: &Body) -> Option<(&Emitter, Emitting)> {
        let emitter = self.prefab(body)?.emitter.as_ref()?;
        let at_first = Emitting { from: emitter.off.then_some(0), until: emitter.off.then_some(0) };
        Some((emitter, body.look.touches.as_ref().and_then(|touches| touches.emitting).unwrap_or(at_first)))
    }

    /// Where a body's emitter has been, if it has moved.
    pub fn trail<'a>(&self, body: &'a Body) -> Option<&'a Trail> {
        body.look.touches.as_ref().map(|touches| &touches.trail).filter(|trail| **trail != Trail::default())
    }

    /// Plays an animation once, and then resumes the ticket. The flow of one that it replaces goes on.
    pub fn play_frames(
        &mut self,
        machine: &mut Machine,
        (target, ticket): (Object, Ticket),
        animation: Animation,
        holds: bool,
    ) -> Result<(), Refusal> {
        let old = self.show.playing.extract_if(.., |playing| playing.target == target).next();
        self.show.playing.push(Playing { target, ticket, animation, elapsed: 0, holds });
        self.look_mut(machine, target).into_iter().for_each(|look| look.frame = Some(animation.frames.0));
        old.map_or(Ok(()), |old| machine.resume(old.ticket, ()))
    }

    pub(super) fn step_playing(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let (mut all, mut resumed) = (std::mem::take(&mut self.show.playing), Ok(()));
        all.retain_mut(|Playing { target, ticket, animation, elapsed, holds }| {
            // What cannot be seen plays on, or a flow that is elsewhere would wait for ever.
            *elapsed += u64::from(machine.is_running(*target) || !machine.is_paused());
            let step = self.steps(animation, *elapsed);
            let is_over = step >= animation.length() || !machine.exists(*target);
            let frame = if is_over { holds.then_some(animation.frames.1) } else { Some(animation.frame(step)) };
            self.look_mut(machine, *target).into_iter().for_each(|look| look.frame = frame);
            if is_over {
                resumed = resumed.clone().and(machine.resume(*ticket, ()));
            }
            !is_over
        });
        self.show.playing = all;
        resumed
    }

    pub(super) fn cancel_playing(&mut self, ticket: Ticket) {
        let playing = self.show.playing.extract_if(.., |playing| playing.ticket == ticket).next();
        let body = playing.and_then(|playing| self.space.bodies.get_mut(playing.target));
        body.into_iter().for_each(|body| body.look.frame = None);
    }

    /// How many frames an animation goes on in so many ticks.
    fn steps(&self, animation: &Animation, ticks: u64) -> u64 {
        (ticks as f64 * animation.fps / f64::from(self.tick_rate())) as u64
    }

    fn picture_of<'a>(&'a self, object: Object, body: &'a Body) -> Option<Picture<'a>> {
        let (look, sprite) = (&body.look, self.prefab(body).and_then(|prefab| prefab.sprite.as_ref()));
        let image = look.image.as_ref().or(sprite.map(|sprite| &sprite.image))?;
        let (size, frame, offset, layer, blend, shadow) =
            sprite.map(|of| (of.size, of.frame, of.offset, of.layer, of.blend, of.shadow)).unwrap_or_default();
        let (touches, now) = (look.touches.as_deref(), self.show.time);
        let looped = || touches?.animation.map(|(own, start)| own.frame(self.steps(&own, now.saturating_sub(start))));
        // Each object has its own phase, so that a row of torches does not burn in step.
        let idle = || sprite?.animation.map(|own| own.frame(self.steps(&own, now + object.serial() * 37)));
        let tint = touches.and_then(|touches| touches.tint).or_else(|| sprite?.tint.map(Color));
        Some(Picture {
            image,
            size,
            frame: look.frame.or_else(looped).or_else(|| self.walk_frame(body, image)).or_else(idle).unwrap_or(frame),
            offset,
            layer,
            flip: Flip { diagonal: false, horizontal: look.flip.0, vertical: look.flip.1 },
            opacity: u8::MAX - look.transparency,
            tint: tint.unwrap_or(Color([u8::MAX; 4])),
            blend: touches.and_then(|touches| touches.blend).unwrap_or(blend),
            shadow,
        })
    }
}
