//! Draws a plan into a frame, band by band.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use crate::art::Stamp;
use crate::blend::{self, Added, Mix, Multiplied, Over, Replace, Shape, Tinted};
use crate::pixel::{self, Pixel, WHITE};
use crate::plan::{Draw, Plan};
use crate::{Blend, Image, Scene};

/// Draws scenes. It keeps its buffers, so a steady frame on one thread allocates nothing.
#[derive(Debug)]
pub struct Renderer {
    pub(crate) level: Level,
    pub(crate) band_pixels: usize,
    parallel: bool,
    plan: Plan,
    /// For each band, the draws that reach into it, from the back to the front.
    bands: Vec<Vec<Draw>>,
}

impl Renderer {
    /// A renderer that uses the calling thread, and the widest vectors that this processor has.
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            band_pixels: BAND_PIXELS,
            parallel: false,
            plan: Plan::default(),
            bands: Vec::new(),
        }
    }

    /// A renderer that shares large frames among rayon's threads. It draws the same pixels.
    pub fn parallel() -> Self {
        Self { parallel: true, ..Self::new() }
    }

    /// Replaces every pixel of `frame`.
    pub fn draw(&mut self, scene: &Scene<'_>, frame: &mut Image) {
        if frame.pixels().is_empty() {
            return;
        }
        let (width, height) = (frame.size().0 as usize, frame.size().1 as usize);
        let rows = (self.band_pixels / width).max(1);
        self.plan.make(scene, frame.size());
        self.sort_into_bands(rows, height);

        let background = (!self.plan.hides_background()).then(|| pixel::premultiply(scene.background));
        let level = self.level;
        let draw_band = |(index, (pixels, draws)): (usize, (&mut [Pixel], &Vec<Draw>))| {
            if let Some(background) = background {
                pixels.fill(background);
            }
            let top = (index * rows) as i32;
            let mut band = Band { rows: top..top + (pixels.len() / width) as i32, width, pixels };
            dispatch!(level, simd => band.draw_all(simd, scene, draws));
        };
        if self.parallel && height > rows {
            frame.pixels_mut().par_chunks_mut(rows * width).zip(&self.bands).enumerate().for_each(draw_band);
        } else {
            frame.pixels_mut().chunks_mut(rows * width).zip(&self.bands).enumerate().for_each(draw_band);
        }
    }

    fn sort_into_bands(&mut self, rows: usize, height: usize) {
        self.bands.resize_with(height.div_ceil(rows), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        for draw in self.plan.draws.iter().rev() {
            let (top, end) = (draw.y.max(0) as usize, draw.y.saturating_add_unsigned(draw.height) as usize);
            self.bands[top / rows..end.min(height).div_ceil(rows)].iter_mut().for_each(|band| band.push(*draw));
        }
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

/// 256 KiB, which leaves room for the art in a second-level cache.
const BAND_PIXELS: usize = 64 * 1024;

/// Some whole rows of the frame.
struct Band<'a> {
    rows: Range<i32>,
    width: usize,
    pixels: &'a mut [Pixel],
}

impl Band<'_> {
    #[inline(always)]
    fn draw_all<S: Simd>(&mut self, simd: S, scene: &Scene<'_>, draws: &[Draw]) {
        for draw in draws {
            let Some(stamp) = draw.stamp(scene) else { continue };
            match draw.blend() {
                Blend::Normal if draw.tint == WHITE => self.draw(simd, draw, stamp, Replace, Over),
                Blend::Normal => self.draw(simd, draw, stamp, Tinted(draw.tint), Tinted(draw.tint)),
                Blend::Add => self.draw(simd, draw, stamp, Added(draw.tint), Added(draw.tint)),
                Blend::Multiply => self.draw(simd, draw, stamp, Multiplied(draw.tint), Multiplied(draw.tint)),
            }
        }
    }

    /// Draws a stamp's opaque parts with `solid`, and the rest with `mixed`.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, draw: &Draw, stamp: &Stamp, solid: impl Mix, mixed: impl Mix) {
        // The band, measured from the stamp's corner.
        let (columns, rows) = (-draw.x..self.width as i32 - draw.x, self.rows.start - draw.y..self.rows.end - draw.y);
        let clip =
            |part: &Range<u32>, to: &Range<i32>| (part.start as i32).max(to.start)..(part.end as i32).min(to.end);
        let stride = stamp.image.size().0 as usize;
        let first = stamp.patches.partition_point(|patch| patch.rows.end as i32 <= rows.start);
        for patch in &stamp.patches[first..] {
            let (across, down) = (clip(&patch.columns, &columns), clip(&patch.rows, &rows));
            if down.is_empty() {
                break;
            }
            if across.is_empty() {
                continue;
            }
            let shape = Shape { width: across.len(), height: down.len(), strides: (stride, self.width) };
            let source = &stamp.image.pixels()[down.start as usize * stride + across.start as usize..];
            let corner = (down.start - rows.start) as usize * self.width + (across.start - columns.start) as usize;
            if patch.opaque {
                blend::rectangle(simd, solid, shape, source, &mut self.pixels[corner..]);
            } else {
                blend::rectangle(simd, mixed, shape, source, &mut self.pixels[corner..]);
            }
        }
    }
}
