//! Maths beyond the operators. `libm` gives the same bits on every platform.

use std::f64::consts::PI;

use wirework_graph::signature::Control;
use wirework_vm::{Call, Color, Host, Input, Library, Param, Signature, Vec2, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("math.clamp", clamp_int().or(clamp_float()).or(clamp_vec2()));
    library.add("math.sign", sign_int().or(sign_float()));
    library.add("math.wrap", wrap_int().or(wrap_float()));
    library.add("math.snap", snap_float().or(snap_vec2()));
    library.add("math.lerp", lerp_float().or(lerp_vec2()).or(lerp_color()));
    library.add("math.inverse_lerp", inverse_lerp());
    library.add("math.move_toward", toward_int().or(toward_float()).or(toward_vec2()));
    library.add("math.ease", ease());
    library.add("math.near", near_float().or(near_vec2()));
    library.add("math.is_finite", is_finite());
    library.add("math.pow", pow());
    library.add("math.exp", exp());
    library.add("math.ln", ln());
    library.add("math.pi", pi());
    library.add("math.radians", radians());
    library.add("math.degrees", degrees());
    library.add("math.sin", sin());
    library.add("math.cos", cos());
    library.add("math.tan", tan());
    library.add("math.asin", asin());
    library.add("math.acos", acos());
    library.add("math.atan", atan());
    library.add("math.atan2", atan2());
}

node! {
    /// Keeps a value between `min` and `max`. If `min` is above `max`, it is `min`.
    fn clamp_int(value: i64, min: i64, max: i64) -> i64 {
        between(value, min, max)
    }

    /// As for Ints.
    fn clamp_float(value: f64, min: f64, max: f64) -> f64 {
        between(value, min, max)
    }

    /// As for Ints, on each component.
    fn clamp_vec2(value: Vec2, min: Vec2, max: Vec2) -> Vec2 {
        Vec2::new(between(value.x, min.x, max.x), between(value.y, min.y, max.y))
    }

    /// -1 for a number below 0, 1 for one above it, and otherwise 0.
    fn sign_int(value: i64) -> i64 {
        value.signum()
    }

    /// As for Ints.
    fn sign_float(value: f64) -> i64 {
        i64::from(value > 0.0) - i64::from(value < 0.0)
    }

    /// Wraps a number round, into the range from `min` up to but not including `max`. If that is empty, it is `min`.
    fn wrap_int(value: i64, min: i64, max: i64) -> i64 {
        let [value, min, max] = [value, min, max].map(i128::from);
        (min + (value - min).rem_euclid((max - min).max(1))) as i64
    }

    /// As for Ints.
    fn wrap_float(value: f64, min: f64, max: f64) -> f64 {
        let past = libm::fmod(value - min, max - min);
        let wrapped = min + if past < 0.0 { past + (max - min) } else { past };
        // Rounding can land on `max` itself.
        if min >= max || wrapped >= max { min } else { wrapped }
    }

    /// Rounds to the nearest multiple of `step`. A step of 0 changes nothing.
    fn snap_float(value: f64, step: f64 = 1.0) -> f64 {
        snap(value, step)
    }

    /// As for Floats, on each component.
    fn snap_vec2(value: Vec2, step: f64) -> Vec2 {
        Vec2::new(snap(value.x, step), snap(value.y, step))
    }

    /// The value that is `along` the way from `from` (0) to `to` (1). It goes on beyond both.
    fn lerp_float(from: f64, to: f64, along: f64) -> f64 {
        lerp(from, to, along)
    }

    /// As for Floats, on each component.
    fn lerp_vec2(from: Vec2, to: Vec2, along: f64) -> Vec2 {
        Vec2::new(lerp(from.x, to.x, along), lerp(from.y, to.y, along))
    }

    /// As for Floats, on each channel.
    fn lerp_color(from: Color, to: Color, along: f64) -> Color {
        Color(std::array::from_fn(|at| libm::round(lerp(from.0[at].into(), to.0[at].into(), along)) as u8))
    }

    /// How far along a value is from `from` (0) to `to` (1). If those are equal, it is 0.
    fn inverse_lerp(from: f64, to: f64, value: f64) -> f64 {
        if from == to { 0.0 } else { (value - from) / (to - from) }
    }

    /// Goes from `from` toward `to` by at most `step`, and never past it. A negative step goes nowhere.
    fn toward_int(from: i64, to: i64, step: i64) -> i64 {
        between(to, from.saturating_sub(step.max(0)), from.saturating_add(step.max(0)))
    }

    /// As for Ints.
    fn toward_float(from: f64, to: f64, step: f64) -> f64 {
        if step > 0.0 { between(to, from - step, from + step) } else { from }
    }

    /// As for Ints, in a straight line.
    fn toward_vec2(from: Vec2, to: Vec2, step: f64) -> Vec2 {
        match (to - from).length() {
            distance if distance <= step => to,
            distance if step > 0.0 => from + (to - from) * (step / distance),
            _ => from,
        }
    }

    /// How far along an easing curve is at a `time` from 0 to 1. The curves are those of `flow.tween`.
    fn ease(time: f64, curve: Curve) -> f64 {
        wirework_vm::ease(curve.0, time)
    }

    /// Whether two values are at most `within` apart.
    fn near_float(a: f64, b: f64, within: f64 = 0.000001) -> bool {
        a == b || (a - b).abs() <= within
    }

    /// As for Floats.
    fn near_vec2(a: Vec2, b: Vec2, within: f64) -> bool {
        a == b || (a - b).length() <= within
    }

    /// Whether a Float is neither infinite nor NaN.
    fn is_finite(value: f64) -> bool {
        value.is_finite()
    }

    /// `base` to the power of `exponent`.
    fn pow(base: f64, exponent: f64) -> f64 {
        libm::pow(base, exponent)
    }

    /// e to the power of a number.
    fn exp(value: f64) -> f64 {
        libm::exp(value)
    }

    /// The natural logarithm.
    fn ln(value: f64) -> f64 {
        libm::log(value)
    }

    /// Half a turn, in radians.
    fn pi() -> f64 {
        PI
    }

    /// Turns degrees into radians.
    fn radians(degrees: f64) -> f64 {
        degrees / 180.0 * PI
    }

    /// Turns radians into degrees.
    fn degrees(radians: f64) -> f64 {
        radians / PI * 180.0
    }

    /// The sine of an angle in radians.
    fn sin(angle: f64) -> f64 {
        libm::sin(angle)
    }

    /// The cosine of an angle in radians.
    fn cos(angle: f64) -> f64 {
        libm::cos(angle)
    }

    /// The tangent of an angle in radians.
    fn tan(angle: f64) -> f64 {
        libm::tan(angle)
    }

    /// The angle in radians that has this sine.
    fn asin(value: f64) -> f64 {
        libm::asin(value)
    }

    /// The angle in radians that has this cosine.
    fn acos(value: f64) -> f64 {
        libm::acos(value)
    }

    /// The angle in radians that has this tangent.
    fn atan(value: f64) -> f64 {
        libm::atan(value)
    }

    /// The angle of the point `x`, `y` in radians, from -π to π.
    fn atan2(y: f64, x: f64) -> f64 {
        libm::atan2(y, x)
    }
}

/// A setting that names one of the tween's curves.
struct Curve(usize);

impl Param for Curve {
    fn declare(signature: &mut Signature, name: &str, _: Option<Input>) {
        signature.add_choice(name, &Control::EASINGS);
    }

    fn take(call: &mut Call) -> Self {
        Self(i64::take(call) as usize)
    }
}

/// Unlike `clamp`, it takes any bounds. Unlike `min` and `max`, it picks the same zero on every platform.
fn between<N: PartialOrd>(value: N, min: N, max: N) -> N {
    let value = if value > max { max } else { value };
    if value < min { min } else { value }
}

/// Exact at both ends.
fn lerp(from: f64, to: f64, along: f64) -> f64 {
    if along == 1.0 { to } else { from + (to - from) * along }
}

fn snap(value: f64, step: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    if step == 0.0 { value } else { libm::round(value / step) * step + 0.0 }
}
