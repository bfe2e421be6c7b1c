//! Copies and blends rows of pixels with vector instructions.
//!
//! Everything is inlined into the renderer's one dispatch for each band, which is what enables the instructions.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4};

use crate::pixel::{self, Pixel};

/// What is done to each pixel of a row.
pub(crate) trait Blend: Copy {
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

/// Blends `source` onto `destination`, which is as long.
#[inline(always)]
pub(crate) fn row<S: Simd>(simd: S, blend: impl Blend, source: &[Pixel], destination: &mut [Pixel]) {
    if source.len() >= S::u32s::LEN {
        vectors::<S, Native>(simd, blend, source.as_flattened(), destination.as_flattened_mut());
    } else if source.len() >= u32x4::<S>::LEN {
        vectors::<S, Narrow>(simd, blend, source.as_flattened(), destination.as_flattened_mut());
    } else {
        for (source, destination) in source.iter().zip(destination) {
            *destination = blend.pixel(*source, *destination);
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

impl Blend for Replace {
    #[inline(always)]
    fn pixel(self, source: Pixel, _: Pixel) -> Pixel {
        source
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, _: S, source: Raw<S, V>, _: Raw<S, V>) -> Raw<S, V> {
        source
    }
}

impl Blend for Over {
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

impl Blend for Tinted {
    #[inline(always)]
    fn pixel(self, source: Pixel, destination: Pixel) -> Pixel {
        pixel::over(pixel::multiply(source, self.0), destination)
    }

    #[inline(always)]
    fn vector<S: Simd, V: Lanes<S>>(self, simd: S, source: Raw<S, V>, destination: Raw<S, V>) -> Raw<S, V> {
        let tint = V::Halves::from_bytes(V::Pixels::splat(simd, u32::from_ne_bytes(self.0)).to_bytes());
        Over.vector::<S, V>(simd, scale::<S, V>(source, tint & 0xff, tint >> 8), destination)
    }
}

/// Blends rows of at least one vector.
#[inline(always)]
fn vectors<S: Simd, V: Lanes<S>>(simd: S, blend: impl Blend, source: &[u8], destination: &mut [u8]) {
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
