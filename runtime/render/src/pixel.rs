//! The arithmetic of one pixel. The vector code must agree with it bit for bit.

use wirework_world::map::Rgba;

/// Red, green, blue and alpha, with the colours multiplied by alpha.
pub type Pixel = [u8; 4];

pub(crate) const CLEAR: Pixel = [0; 4];
/// The tint that changes nothing.
pub(crate) const WHITE: Pixel = [u8::MAX; 4];

#[inline(always)]
pub(crate) fn over(source: Pixel, destination: Pixel) -> Pixel {
    std::array::from_fn(|i| source[i].saturating_add(scale(destination[i], u8::MAX - source[3])))
}

#[inline(always)]
pub(crate) fn multiply(pixel: Pixel, tint: Pixel) -> Pixel {
    std::array::from_fn(|i| scale(pixel[i], tint[i]))
}

#[inline(always)]
pub(crate) fn add(source: Pixel, destination: Pixel) -> Pixel {
    std::array::from_fn(|i| source[i].saturating_add(destination[i]))
}

/// Multiplies by the source as it would look over white, so that what is clear changes nothing.
#[inline(always)]
pub(crate) fn darken(source: Pixel, destination: Pixel) -> Pixel {
    multiply(destination, over(source, WHITE))
}

pub(crate) fn premultiply([red, green, blue, alpha]: Rgba) -> Pixel {
    [scale(red, alpha), scale(green, alpha), scale(blue, alpha), alpha]
}

pub(crate) fn unpremultiply([red, green, blue, alpha]: Pixel) -> Rgba {
    let whole = u32::from(alpha);
    let undo = |colour: u8| (u32::from(colour) * 255 + whole / 2).checked_div(whole).map_or(0, |c| c.min(255) as u8);
    [undo(red), undo(green), undo(blue), alpha]
}

/// The one multiplier that does the work of a tint and an opacity.
pub(crate) fn tint(colour: Rgba, opacity: u8) -> Pixel {
    multiply(premultiply(colour), [opacity; 4])
}

#[inline(always)]
fn scale(value: u8, by: u8) -> u8 {
    ((u16::from(value) * u16::from(by) + 127) / 255) as u8
}
