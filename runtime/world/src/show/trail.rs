//! Where an emitter has been, so that its particles stay where they were born.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wirework_vm::{Object, Vec2};

use crate::World;

/// The places that an object has left, each with the [`World::effect_time`] at which it did, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail(VecDeque<(u64, Vec2)>);

/// Particles that are older than this many movements are carried along with the oldest.
const LONGEST: usize = 1024;

impl Trail {
    /// Where the object was at a time in ticks, unless it has not moved since.
    pub fn at(&self, time: f64) -> Option<Vec2> {
        self.0.get(self.0.partition_point(|(left, _)| (*left as f64) < time)).map(|(_, place)| *place)
    }
}

impl World {
    /// Notes that an object is about to move.
    pub(crate) fn extend_trail(&mut self, object: Object) {
        let (now, rate) = (self.show.time, f64::from(self.tick_rate()));
        let Some((emitter, emitting)) = self.body(object).and_then(|body| self.emitter(body)) else { return };
        let oldest = now as f64 - emitter.life * rate;
        if emitter.attached || emitting.until.is_some_and(|until| (until as f64) < oldest) {
            return;
        }
        let Some(body) = self.space.bodies.get_mut(object) else { return };
        let Trail(places) = &mut body.look.touch().trail;
        while places.pop_front_if(|(left, _)| (*left as f64) < oldest).is_some() {}
        if places.back().is_none_or(|(left, _)| *left != now) {
            places.drain(..places.len().saturating_sub(LONGEST - 1));
            places.push_back((now, body.position));
        }
    }

    /// Has an object's particles come along with it, because it has gone somewhere else altogether.
    pub(crate) fn forget_trail(&mut self, object: Object) {
        let touches = self.space.bodies.get_mut(object).and_then(|body| body.look.touches.as_mut());
        touches.into_iter().for_each(|touches| touches.trail.0.clear());
    }
}
