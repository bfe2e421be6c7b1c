//! Draws rectangles, images and text straight onto a frame, over its scene.

use fearless_simd::{Level, dispatch};
use wirework_world::map::Rgba;
use wirework_world::show::{Blend, Bounds};

use crate::blend::{self, Added, Multiplied, Over, Shape, Tinted};
use crate::pixel::{self, CLEAR, Pixel, WHITE};
use crate::{Font, Image};

/// A frame to draw on. Whatever falls outside it is left out.
pub struct Canvas<'a> {
    frame: &'a mut Image,
    clip: Bounds,
    level: Level,
}

/// How text is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// The letters' colour.
    pub color: Rgba,
    /// The colour of a shadow below and to the right. It is as translucent as the letters are.
    pub shadow: Option<Rgba>,
    /// Whether that shadow goes all round.
    pub outlines: bool,
    /// The size of one of the font's pixels.
    pub scale: i32,
}

/// How an image is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    /// Multiplies its colours and its alpha.
    pub tint: Rgba,
    /// How it mixes with what is beneath.
    pub blend: Blend,
    /// The size of one of its pixels.
    pub scale: i32,
    /// Whether it is mirrored left to right.
    pub mirrors: bool,
    /// Whether it is drawn all in the tint's colour.
    pub is_silhouette: bool,
}

impl Pen {
    /// Plain text of one colour.
    pub fn new(color: Rgba) -> Self {
        Self { color, shadow: None, outlines: false, scale: 1 }
    }
}

impl Brush {
    /// An image as it is.
    pub const PLAIN: Self = Self { tint: WHITE, blend: Blend::Normal, scale: 1, mirrors: false, is_silhouette: false };
}

impl<'a> Canvas<'a> {
    /// The whole of a frame.
    pub fn new(frame: &'a mut Image) -> Self {
        Self { clip: Bounds::of(frame.size()), frame, level: Level::new() }
    }

    /// The part that it draws on.
    pub fn bounds(&self) -> Bounds {
        self.clip
    }

    /// A part of it, with the same origin.
    pub fn within(&mut self, bounds: Bounds) -> Canvas<'_> {
        Canvas { clip: self.clip.overlap(bounds), frame: self.frame, level: self.level }
    }

    /// Lays a colour over a rectangle.
    pub fn fill(&mut self, bounds: Bounds, color: Rgba) {
        self.fill_with(bounds, color, Blend::Normal);
    }

    /// Mixes a colour into a rectangle.
    pub fn fill_with(&mut self, bounds: Bounds, color: Rgba, blend: Blend) {
        static ROW: [Pixel; RUN as usize] = [WHITE; RUN as usize];
        for run in runs(self.clip.overlap(bounds)) {
            self.mix(run, (&ROW, 0), pixel::premultiply(color), blend);
        }
    }

    /// Draws a part of an image, with its top left corner at a point.
    pub fn image(&mut self, image: &Image, part: Bounds, (x, y): (i32, i32), brush: Brush) {
        let (part, scale) = (part.overlap(Bounds::of(image.size())), brush.scale.max(1));
        let shown = self.clip.overlap(Bounds::new(x, y, part.width * scale, part.height * scale));
        let (tint, stride) = (pixel::premultiply(brush.tint), image.size().0 as usize);
        if shown.is_empty() {
            return;
        }
        if scale == 1 && !brush.mirrors && !brush.is_silhouette {
            let corner = (part.y + shown.y - y) as usize * stride + (part.x + shown.x - x) as usize;
            return self.mix(shown, (&image.pixels()[corner..], stride), tint, brush.blend);
        }
        let mut stretched = [CLEAR; RUN as usize];
        for run in runs(shown) {
            for row in (run.y - y) / scale..=(run.bottom() - 1 - y) / scale {
                let source = &image.pixels()[(part.y + row) as usize * stride + part.x as usize..];
                for (pixel, across) in stretched.iter_mut().zip(run.x - x..run.right() - x) {
                    let column = if brush.mirrors { part.width - 1 - across / scale } else { across / scale };
                    let found = source[column as usize];
                    *pixel = if brush.is_silhouette { [found[3]; 4] } else { found };
                }
                let rows = run.overlap(Bounds { y: y + row * scale, height: scale, ..run });
                self.mix(rows, (&stretched, 0), tint, brush.blend);
            }
        }
    }

    /// Adds a colour at a point, and ever less of it out to a radius of at most 4096.
    pub fn glow(&mut self, (x, y): (i32, i32), radius: i32, color: Rgba) {
        let radius = radius.clamp(0, 4096);
        let square = Bounds::new(x.saturating_sub(radius), y.saturating_sub(radius), 2 * radius + 1, 2 * radius + 1);
        let shown = self.clip.overlap(square);
        if radius == 0 || shown.is_empty() {
            return;
        }
        let (tint, stride) = (pixel::premultiply(color), self.frame.size().0 as usize);
        let (inverse, pixels) = (1.0 / (radius * radius) as f32, self.frame.pixels_mut());
        let mut strengths = [CLEAR; RUN as usize];
        dispatch!(self.level, simd => for run in runs(shown) {
            let shape = Shape { width: run.width as usize, height: 1, strides: (0, 0) };
            for down in run.y..run.bottom() {
                let (left, near) = (run.x - x, 1.0 - ((down - y) * (down - y)) as f32 * inverse);
                for (column, strength) in strengths[..shape.width].iter_mut().enumerate() {
                    let across = (left + column as i32) as f32;
                    *strength = falloff(near - across * across * inverse);
                }
                let below = &mut pixels[down as usize * stride + run.x as usize..];
                blend::rectangle(simd, Added(tint), shape, &strengths, below);
            }
        });
    }

    /// Draws one row of text, with its top left corner at a point, and gives the x where it ends.
    pub fn text(&mut self, font: &Font, text: &str, (x, y): (i32, i32), pen: Pen) -> i32 {
        const AROUND: [(i32, i32); 8] = [(1, 1), (0, 1), (1, 0), (-1, 0), (0, -1), (-1, 1), (1, -1), (-1, -1)];
        if let Some(shadow) = pen.shadow {
            let ink = pixel::tint(shadow, pen.color[3]);
            for (right, down) in &AROUND[..if pen.outlines { 8 } else { 1 }] {
                self.letters(font, text, (x + right * pen.scale, y + down * pen.scale), ink, pen.scale);
            }
        }
        self.letters(font, text, (x, y), pixel::premultiply(pen.color), pen.scale)
    }

    fn letters(&mut self, font: &Font, text: &str, (mut x, y): (i32, i32), ink: Pixel, scale: i32) -> i32 {
        let stride = self.frame.size().0 as usize;
        for glyph in text.chars().filter_map(|character| font.glyph(character)) {
            let left = x.saturating_add(glyph.corner.0 * scale);
            let top = y.saturating_add((font.ascent() + glyph.corner.1) * scale);
            let height = glyph.coverage.len().checked_div(glyph.width).unwrap_or(0) as i32;
            let shown = self.clip.overlap(Bounds::new(left, top, glyph.width as i32 * scale, height * scale));
            for down in shown.y..shown.bottom() {
                let coverage = &glyph.coverage[((down - top) / scale) as usize * glyph.width..];
                let row = &mut self.frame.pixels_mut()[down as usize * stride..];
                for across in shown.x..shown.right() {
                    let (covered, below) = (coverage[((across - left) / scale) as usize], &mut row[across as usize]);
                    if covered > 0 {
                        *below = pixel::over(pixel::multiply(ink, [covered; 4]), *below);
                    }
                }
            }
            x = x.saturating_add(glyph.advance * scale);
        }
        x
    }

    /// `bounds` is inside the frame and not empty. With a stride of 0, every row has the same source.
    fn mix(&mut self, bounds: Bounds, (source, stride): (&[Pixel], usize), tint: Pixel, blend: Blend) {
        let width = self.frame.size().0 as usize;
        let shape = Shape { width: bounds.width as usize, height: bounds.height as usize, strides: (stride, width) };
        let below = &mut self.frame.pixels_mut()[bounds.y as usize * width + bounds.x as usize..];
        dispatch!(self.level, simd => match blend {
            _ if tint == CLEAR => {}
            Blend::Normal if tint == WHITE => blend::rectangle(simd, Over, shape, source, below),
            Blend::Normal => blend::rectangle(simd, Tinted(tint), shape, source, below),
            Blend::Add => blend::rectangle(simd, Added(tint), shape, source, below),
            Blend::Multiply => blend::rectangle(simd, Multiplied(tint), shape, source, below),
        });
    }
}

/// The most pixels of a row that are made on the stack at once.
const RUN: i32 = 320;

/// A glow's strength as a grey pixel, from one less the square of the share of its radius.
#[inline(always)]
fn falloff(nearness: f32) -> Pixel {
    // Adding 2^23 leaves the nearest whole number in the low bits, which vectorises where a cast does not.
    const ROUNDER: f32 = 8_388_608.0;
    let nearness = if nearness > 0.0 { nearness } else { 0.0 };
    (((nearness * nearness * 255.0 + ROUNDER).to_bits() & 0xff) * 0x0101_0101).to_ne_bytes()
}

/// A rectangle, in strips that are no wider than that.
fn runs(bounds: Bounds) -> impl Iterator<Item = Bounds> {
    (bounds.x..bounds.right()).step_by(RUN as usize).map(move |x| bounds.overlap(Bounds { x, width: RUN, ..bounds }))
}
