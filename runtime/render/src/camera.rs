//! Which part of the world a frame shows.

/// The pixel of the world that is at a frame's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

/// The nearest whole pixel. Halves go the same way on both sides of zero, so that steady movement looks steady.
pub(crate) fn snap(position: f64) -> i32 {
    (position + 0.5).floor() as i32
}
