//! Lengths, directions and angles. Since y is down, a positive angle turns clockwise on the screen.

use wirework_vm::{Host, Library, Vec2, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("vec2.normalize", normalize());
    library.add("vec2.direction", direction());
    library.add("vec2.limit", limit());
    library.add("vec2.cross", cross());
    library.add("vec2.angle", angle());
    library.add("vec2.from_angle", from_angle());
    library.add("vec2.rotate", rotate());
    library.add("vec2.reflect", reflect());
}

/// The vector of length 1 at an angle.
pub(super) fn unit(angle: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(angle);
    Vec2::new(cos, sin)
}

node! {
    /// The same direction with a length of 1. Zero stays zero.
    fn normalize(value: Vec2) -> Vec2 {
        normalized(value)
    }

    /// The direction from one point to another, with a length of 1. It is zero if they are the same.
    fn direction(from: Vec2, to: Vec2) -> Vec2 {
        normalized(to - from)
    }

    /// Shortens a Vec2 to `length`, if it is longer.
    fn limit(value: Vec2, length: f64 = 1.0) -> Vec2 {
        match value.length() {
            _ if length <= 0.0 => Vec2::default(),
            actual if actual > length => normalized(value) * length,
            _ => value,
        }
    }

    /// The cross product: above 0 if `b` is clockwise from `a`.
    fn cross(a: Vec2, b: Vec2) -> f64 {
        a.x * b.y - a.y * b.x
    }

    /// A direction's angle in radians, clockwise from the right, from -π to π.
    fn angle(value: Vec2) -> f64 {
        libm::atan2(value.y, value.x)
    }

    /// The direction at an angle in radians, clockwise from the right, with a length of 1.
    fn from_angle(angle: f64) -> Vec2 {
        unit(angle)
    }

    /// Turns a Vec2 clockwise by an angle in radians.
    fn rotate(value: Vec2, angle: f64) -> Vec2 {
        let turn = unit(angle);
        Vec2::new(value.x * turn.x - value.y * turn.y, value.x * turn.y + value.y * turn.x)
    }

    /// Bounces a velocity off a surface that faces along `normal`.
    fn reflect(value: Vec2, normal: Vec2) -> Vec2 {
        let normal = normalized(normal);
        value - normal * (2.0 * (value.x * normal.x + value.y * normal.y))
    }
}

fn normalized(value: Vec2) -> Vec2 {
    // The squares in `length` overflow and underflow; `hypot` does neither.
    let length = libm::hypot(value.x, value.y);
    if length == 0.0 { Vec2::default() } else { Vec2::new(value.x / length, value.y / length) }
}
