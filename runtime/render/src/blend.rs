//! Copies and blends rectangles of pixels with vector instructions.
//!
//! Everything is inlined into the renderer's one dispatch for each band, which is what enables the instructions.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4};

use crate::pixel::{self, Pixel};

/// What is done to each pixel of a row.
pub(crate) trait Mix: Copy {
    fn pixel(self, source: Pixel, destination: Pixel) -> Pixel;
    fn vector<S: Simd, V: Lanes<S>>(self, simd: S, source: Raw<S, V>, destination: Raw<S, V>) -> Raw<S, V>;
}

/// The source replaces the destination.
#[derive(Clone, Copy)]
pub(crate) struct Replace;

/// The source goes over the destination.
#[derive(Clone, Copy)]
pub(crate) struct Over;

/// The source is multiplied by a colour, and goes over the destination.
#[derive(Clone, Copy)]
pub(crate) struct Tinted(pub Pixel);

/// The source is multiplied by a colour, and added to the destination.
#[derive(Clone, Copy)]
pub(crate) struct Added(pub Pixel);

/// The source is multiplied by a colour, and then multiplies the destination.
#[derive(Clone, Copy)]
pub(crate) struct Multiplied(pub Pixel);

/// The size of a rectangle, and the pixels from one row to the next in its source and its destination.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub width: usize,
    pub height: usize,
    pub strides: (usize, usize),
}

/// Blends the rectangle that `source` starts with onto the one that `destination` starts with.
#[inline(always)]
pub(crate) fn rectangle<S: Simd>(simd: S, blend: impl Mix, shape: Shape, source: &[Pixel], destination: &mut [Pixel]) {
    let Shape { width, height, strides } = shape;
    // A loop over a vector or two costs as much as blending them. So the usual widths of tiles are known when compiling.
    macro_rules! rows {
        ($lanes:ty, $width:expr) => {
            for y in 0..height {
                let (above, below) = (&source[y * strides.0..][..$width], &mut destination[y * strides.1..][..$width]);
                row::<S, $lanes>(simd, blend, above.as_flattened(), below.as_flattened_mut());
            }
        };
    }
    match width {
        16 => rows!(Native, 16),
        32 => rows!(Native, 32),
        _ if width >= S::u32s::LEN => rows!(Native, width),
        _ if width >= u32x4::<S>::LEN => rows!(Narrow, width),
        _ => {
            for y in 0..height {
                for (above, below) in source[y * strides.0..][..width].iter().zip(&mut destination[y * strides.1..]) {
                    *below = blend.pixel(*above, *below);
                }
            }
        }
    }
}

/// One width of vector, seen as bytes, as halves of pixels and as pixels.
pub(crate) trait Lanes<S: Simd> {
    type Bytes: SimdInt<S, Element = u8, ByteVector = Self::Bytes>;
    type Halves: SimdInt<S, Element = u16, ByteVector = Self::Bytes>;
    type Pixels: SimdInt<S, Element = u32, ByteVector = Self::Bytes>;
}

type Raw<S, V> = <V as Lanes<S>>::Bytes;

struct Native;
struct Narrow;

impl<S: Simd> Lanes<S> for Native {
    type Bytes = S::u8s;
    type Halves = S::u16s;
    type Pixels = S::u32s;
}

impl<S: Simd> Lanes<S> for Narrow {
    type Bytes = fearless_simd::u8x16<S>;
    type Halves = u16x8<S>;
    type Pixels = u32x4<S>;
}

impl Mix for Replace {
    #[inline(always)]
    fn pixel(self, source: Pixel, _: Pixel) -> Pixel {
        source
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, _: S, source: Raw<S, V>, _: Raw<S, V>) -> Raw<S, V> {
        source
    }
}

impl Mix for Over {
    #[inline(always)]
    fn pixel(self, source: Pixel, destination: Pixel) -> Pixel {
        pixel::over(source, destination)
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, _: S, source: Raw<S, V>, destination: Raw<S, V>) -> Raw<S, V> {
        let inverse = !V::Pixels::from_bytes(source);
        let rest = if cfg!(target_endian = "little") { inverse >> 24 } else { inverse & 0xff };
        let rest = V::Halves::from_bytes((rest | rest << 16).to_bytes());
        source.saturating_add(scale::<S, V>(destination, rest, rest))
    }
}

impl Mix for Tinted {
    #[inline(always)]
    fn pixel(self, source: Pixel, destination: Pixel) -> Pixel {
        pixel::over(pixel::multiply(source, self.0), destination)
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, simd: S, source: Raw<S, V>, destination: Raw<S, V>) -> Raw<S, V> {
        Over.vector::<S, V>(simd, multiply::<S, V>(source, splat::<S, V>(simd, self.0)), destination)
    }
}

impl Mix for Added {
    #[inline(always)]
    fn pixel(self, source: Pixel, destination: Pixel) -> Pixel {
        pixel::add(pixel::multiply(source, self.0), destination)
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, simd: S, source: Raw<S, V>, destination: Raw<S, V>) -> Raw<S, V> {
        multiply::<S, V>(source, splat::<S, V>(simd, self.0)).saturating_add(destination)
    }
}

impl Mix for Multiplied {
    #[inline(always)]
    fn pixel(self, source: Pixel, destination: Pixel) -> Pixel {
        pixel::darken(pixel::multiply(source, self.0), destination)
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, simd: S, source: Raw<S, V>, destination: Raw<S, V>) -> Raw<S, V> {
        let on_white = Tinted(self.0).vector::<S, V>(simd, source, splat::<S, V>(simd, pixel::WHITE));
        multiply::<S, V>(destination, on_white)
    }
}

#[inline(always)]
fn splat<S: Simd, V: Lanes<S>>(simd: S, pixel: Pixel) -> Raw<S, V> {
    V::Pixels::splat(simd, u32::from_ne_bytes(pixel)).to_bytes()
}

#[inline(always)]
fn multiply<S: Simd, V: Lanes<S>>(bytes: Raw<S, V>, by: Raw<S, V>) -> Raw<S, V> {
    let by = V::Halves::from_bytes(by);
    scale::<S, V>(bytes, by & 0xff, by >> 8)
}

/// Blends a row of at least one vector.
#[inline(always)]
fn row<S: Simd, V: Lanes<S>>(simd: S, blend: impl Mix, source: &[u8], destination: &mut [u8]) {
    let (width, destination) = (V::Bytes::LEN, &mut destination[..source.len()]);
    let last = source.len() - width;
    // The last vector may overlap the one before it. Blending it first and storing it last does no pixel twice.
    let (above, below) =
        (V::Bytes::from_slice(simd, &source[last..]), V::Bytes::from_slice(simd, &destination[last..]));
    let tail = blend.vector::<S, V>(simd, above, below);
    let mut at = 0;
    while at < last {
        let (above, below) = (&source[at..at + width], &mut destination[at..at + width]);
        blend
            .vector::<S, V>(simd, V::Bytes::from_slice(simd, above), V::Bytes::from_slice(simd, below))
            .store_slice(below);
        at += width;
    }
    tail.store_slice(&mut destination[last..]);
}

/// `(byte * factor + 127) / 255`, with one factor for the low byte of each half and one for the high byte.
#[inline(always)]
fn scale<S: Simd, V: Lanes<S>>(bytes: Raw<S, V>, low: V::Halves, high: V::Halves) -> Raw<S, V> {
    let halves = V::Halves::from_bytes(bytes);
    // With t = product + 128, that quotient is the high byte of t + t / 256.
    let (low, high) = ((halves & 0xff) * low + 128, (halves >> 8) * high + 128);
    ((low + (low >> 8)) >> 8 | (high + (high >> 8)) & 0xff00).to_bytes()
}
