//! Puts a frame in a window, through the graphics card if there is one.

use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::wgpu::BlendState;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::dpi::PhysicalSize;
use winit::window::Window;
use wirework_render::{Bounds, Brush, Canvas, Image};

pub(super) enum Presenter {
    Gpu { pixels: Box<Pixels<'static>>, surface: PhysicalSize<u32> },
    Cpu(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Presenter {
    pub fn new(window: &Arc<Window>, frame: (u32, u32)) -> Result<Self, String> {
        let surface = window.inner_size();
        let texture = SurfaceTexture::new(surface.width.max(1), surface.height.max(1), window.clone());
        // Frames are premultiplied, so their colours are already as they would be over black.
        match PixelsBuilder::new(frame.0, frame.1, texture).blend_state(BlendState::REPLACE).build() {
            Ok(pixels) => Ok(Self::Gpu { pixels: Box::new(pixels), surface }),
            Err(gpu) => softbuffer::Context::new(window.clone())
                .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
                .map(Self::Cpu)
                .map_err(|cpu| format!("neither with a graphics card ({gpu}) nor without ({cpu})")),
        }
    }

    pub fn show(&mut self, window: &Window, frame: &Image) -> Result<(), String> {
        let size = window.inner_size();
        // A minimised window may have no size.
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        match self {
            Self::Gpu { pixels, surface } => {
                if std::mem::replace(surface, size) != size {
                    pixels.resize_surface(size.width, size.height).map_err(|error| error.to_string())?;
                }
                let texture = pixels.texture();
                if (texture.width(), texture.height()) != frame.size() {
                    pixels.resize_buffer(frame.size().0, frame.size().1).map_err(|error| error.to_string())?;
                }
                pixels.frame_mut().copy_from_slice(frame.pixels().as_flattened());
                window.pre_present_notify();
                pixels.render().map_err(|error| error.to_string())
            }
            Self::Cpu(surface) => {
                surface.resize(width, height).map_err(|error| error.to_string())?;
                let mut buffer = surface.buffer_mut().map_err(|error| error.to_string())?;
                enlarge(frame, &mut buffer, size.into());
                window.pre_present_notify();
                buffer.present().map_err(|error| error.to_string())
            }
        }
    }
}

/// The largest whole number of times that `frame` fits in `room`, and at least one.
pub(super) fn scale(frame: (u32, u32), room: (u32, u32)) -> u32 {
    (room.0 / frame.0).min(room.1 / frame.1).max(1)
}

/// The frame's pixel that shows at a point of the window.
pub(super) fn pixel(frame: (u32, u32), window: (u32, u32), point: (f64, f64)) -> (i32, i32) {
    let scale = scale(frame, window);
    let along = |frame: u32, window: u32, point: f64| {
        ((point - f64::from(window.saturating_sub(frame * scale) / 2)) / f64::from(scale)).floor() as i32
    };
    (along(frame.0, window.0, point.0), along(frame.1, window.1, point.1))
}

/// The frame as large as it shows in the window.
pub(super) fn magnified(frame: &Image, window: (u32, u32)) -> Image {
    let scale = scale(frame.size(), window);
    let mut picture = Image::new((frame.size().0 * scale, frame.size().1 * scale));
    let brush = Brush { scale: scale as i32, ..Brush::PLAIN };
    Canvas::new(&mut picture).image(frame, Bounds::of(frame.size()), (0, 0), brush);
    picture
}

/// Fills a buffer of `0x00RRGGBB` with the frame, scaled and centred on black. What does not fit is cut off.
fn enlarge(frame: &Image, buffer: &mut [u32], size: (u32, u32)) {
    let scale = scale(frame.size(), size) as usize;
    let (width, height) = (size.0 as usize, size.1 as usize);
    let (frame_width, frame_height) = (frame.size().0 as usize, frame.size().1 as usize);
    let (left, top) = (width.saturating_sub(frame_width * scale) / 2, height.saturating_sub(frame_height * scale) / 2);
    buffer.fill(0);
    for (source, rows) in frame.pixels().chunks(frame_width).zip(buffer[top * width..].chunks_mut(width * scale)) {
        let (first, rest) = rows.split_at_mut(width);
        for (&[red, green, blue, _], run) in source.iter().zip(first[left..].chunks_mut(scale)) {
            run.fill(u32::from_be_bytes([0, red, green, blue]));
        }
        rest.chunks_mut(width).for_each(|row| row.copy_from_slice(first));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(size: (u32, u32)) -> Vec<String> {
        let mut buffer = vec![9; (size.0 * size.1) as usize];
        enlarge(&Image::from_fn((2, 2), |x, y| [0, 0, (1 + x + 2 * y) as u8, 255]), &mut buffer, size);
        buffer.chunks(size.0 as usize).map(|row| row.iter().map(u32::to_string).collect()).collect()
    }

    #[test]
    fn a_frame_is_scaled_by_a_whole_number_and_centred() {
        assert_eq!(shown((7, 5)), ["0112200", "0112200", "0334400", "0334400", "0000000"]);
        assert_eq!(shown((1, 4)), ["0", "1", "3", "0"]);
    }

    #[test]
    fn the_pointer_is_on_the_pixel_that_shows_beneath_it() {
        let pixels = [(0.5, 0.0), (1.0, 1.9), (3.0, 2.0), (5.0, 4.0)].map(|point| pixel((2, 2), (7, 5), point));
        assert_eq!(pixels, [(-1, 0), (0, 0), (1, 1), (2, 2)]);
    }
}
