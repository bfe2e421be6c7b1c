//! Easing curves, and the values that a tween passes through.

use std::f64::consts::TAU;

use crate::{Color, Value};

/// How far along a move is, when `time` has gone from 0 to 1 of the way.
///
/// `curve` is an index into [`Control::EASINGS`](wirework_graph::signature::Control::EASINGS).
pub fn ease(curve: usize, time: f64) -> f64 {
    let (time, left) = (time.clamp(0.0, 1.0), 1.0 - time.clamp(0.0, 1.0));
    match curve {
        _ if left == 0.0 => 1.0,
        1 => time * time,
        2 => 1.0 - left * left,
        3 => time * time * (3.0 - 2.0 * time),
        // Overshoots by a tenth, and comes back.
        4 => 1.0 - left * left * (2.7 * left - 1.7),
        // Lands three times on the way, from less height each time.
        5 => 1.0 - left * left * libm::cos(1.75 * TAU * time * time).abs(),
        6 => 1.0 - left * left * left * libm::cos(3.25 * TAU * time),
        _ => time,
    }
}

/// The last tick gives `to` exactly.
pub(super) fn blend(from: &Value, to: &Value, curve: usize, tick: u64, ticks: u64) -> Value {
    let along = ease(curve, tick as f64 / ticks as f64);
    let mix = |from: f64, to: f64| from + (to - from) * along;
    match (from, to) {
        _ if tick >= ticks => to.clone(),
        (Value::Float(from), Value::Float(to)) => Value::Float(mix(*from, *to)),
        (Value::Vec2(from), Value::Vec2(to)) => Value::Vec2(*from + (*to - *from) * along),
        (Value::Color(from), Value::Color(to)) => Value::Color(Color(std::array::from_fn(|channel| {
            mix(from.0[channel].into(), to.0[channel].into()).round() as u8
        }))),
        _ => to.clone(),
    }
}
