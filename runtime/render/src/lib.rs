//! Wirework's software framebuffer.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! A frame is drawn in two passes. `plan` turns a scene into a list of the pictures that can be seen. The renderer
//! then draws that list one band of rows at a time, so that a pixel stays in the cache from the ground to the sky.
//! A [`Canvas`] draws text, panels and light over the result.

mod art;
mod blend;
mod camera;
mod canvas;
mod font;
mod image;
mod pixel;
mod plan;
mod renderer;
mod scene;
#[cfg(test)]
mod tests;

pub use art::Art;
pub use camera::Camera;
pub use canvas::{Brush, Canvas, Pen};
pub use font::{Font, Glyph};
pub use image::Image;
pub use pixel::Pixel;
pub use renderer::Renderer;
pub use scene::{Scene, Sprite};
pub use wirework_world::show::{Blend, Bounds};
