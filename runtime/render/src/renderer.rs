//! Draws a plan into a frame, band by band.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use crate::art::{Cover, Stamp};
use crate::blend::{self, Blend, Over, Replace, Tinted};
use crate::pixel::{self, Pixel, WHITE};
use crate::plan::{Draw, Plan};
use crate::{Image, Scene};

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
            if draw.tint == WHITE {
                self.draw(simd, draw, stamp, Replace, Over);
            } else {
                self.draw(simd, draw, stamp, Tinted(draw.tint), Tinted(draw.tint));
            }
        }
    }

    /// Draws a stamp's opaque parts with `solid`, and the rest with `mixed`.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, draw: &Draw, stamp: &Stamp, solid: impl Blend, mixed: impl Blend) {
        let stride = stamp.image.size().0 as usize;
        // `left..right` and `top..bottom` are the part of the stamp that is in the band.
        let (left, top) = ((-draw.x).max(0) as usize, (self.rows.start - draw.y).max(0) as usize);
        let right = stride.min((self.width as i32 - draw.x) as usize);
        let bottom = (draw.height as usize).min((self.rows.end - draw.y) as usize);
        let corner = (draw.y - self.rows.start).max(0) as usize * self.width + draw.x.max(0) as usize;
        let (source, count) = (stamp.image.pixels(), right - left);
        let rows = (top..bottom).map(|y| (y, y * stride + left, corner + (y - top) * self.width));
        match &stamp.cover {
            Cover::Clear => {}
            Cover::Opaque => {
                for (_, from, to) in rows {
                    blend::row(simd, solid, &source[from..][..count], &mut self.pixels[to..][..count]);
                }
            }
            Cover::Translucent => {
                for (_, from, to) in rows {
                    blend::row(simd, mixed, &source[from..][..count], &mut self.pixels[to..][..count]);
                }
            }
            Cover::Spans { starts, spans } => {
                for (y, from, to) in rows {
                    for span in &spans[starts[y] as usize..starts[y + 1] as usize] {
                        let (start, end) = (left.max(span.start as usize), right.min(span.end as usize));
                        if start >= end {
                            continue;
                        }
                        let above = &source[from + start - left..][..end - start];
                        let below = &mut self.pixels[to + start - left..][..end - start];
                        if span.opaque {
                            blend::row(simd, solid, above, below);
                        } else {
                            blend::row(simd, mixed, above, below);
                        }
                    }
                }
            }
        }
    }
}
