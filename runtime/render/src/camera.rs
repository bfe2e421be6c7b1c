//! Which part of the world a frame shows.

/// The pixel of the world that is at a frame's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}
