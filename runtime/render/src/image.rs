//! A rectangle of premultiplied pixels: a loaded file, or a frame.

use wirework_world::map::Rgba;

use crate::pixel::{self, CLEAR, Pixel};

/// Premultiplied pixels, row by row with no padding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    size: (u32, u32),
    pixels: Vec<Pixel>,
}

impl Image {
    /// A clear image.
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, pixels: vec![CLEAR; size.0 as usize * size.1 as usize] }
    }

    /// An image from the premultiplied pixel at each x and y.
    #[doc(hidden)]
    pub fn from_fn(size: (u32, u32), mut pixel: impl FnMut(u32, u32) -> Pixel) -> Self {
        let mut pixels = Vec::with_capacity(size.0 as usize * size.1 as usize);
        for y in 0..size.1 {
            pixels.extend((0..size.0).map(|x| pixel(x, y)));
        }
        Self { size, pixels }
    }

    /// An image from colours as files hold them. Opaque pixels of the colour `key` become clear.
    ///
    /// # Panics
    /// If `colours` is not of that size.
    #[doc(hidden)]
    pub fn from_straight(size: (u32, u32), colours: &[Rgba], key: Option<[u8; 3]>) -> Self {
        assert_eq!(colours.len(), size.0 as usize * size.1 as usize);
        let key = key.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let convert = |&colour: &Rgba| if Some(colour) == key { CLEAR } else { pixel::premultiply(colour) };
        Self { size, pixels: colours.iter().map(convert).collect() }
    }

    /// Its colours as files hold them.
    pub fn to_straight(&self) -> Vec<Rgba> {
        self.pixels.iter().map(|&p| if p[3] == u8::MAX { p } else { pixel::unpremultiply(p) }).collect()
    }

    /// The same picture at `1 / factor` of its size, rounded up. Each pixel is the mean of up to 16 that it stands for.
    #[doc(hidden)]
    pub fn shrunk(&self, factor: u32) -> Self {
        let samples = factor.clamp(1, 4);
        let (factor, stride) = (factor.max(1), factor / samples);
        Self::from_fn((self.size.0.div_ceil(factor), self.size.1.div_ceil(factor)), |x, y| {
            // The four channels are summed at once, in 16 bits each.
            let mut sum = 0;
            for down in 0..samples {
                for across in 0..samples {
                    let bits = u32::from_le_bytes(self.get(x * factor + across * stride, y * factor + down * stride));
                    sum += u64::from(bits & 0x00FF_00FF) | u64::from(bits & 0xFF00_FF00) << 24;
                }
            }
            [0, 32, 16, 48].map(|shift| (u32::from((sum >> shift) as u16) / (samples * samples)) as u8)
        })
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The pixel at a place, or a clear one outside the image.
    #[inline]
    #[doc(hidden)]
    pub fn get(&self, x: u32, y: u32) -> Pixel {
        let inside = x < self.size.0 && y < self.size.1;
        if inside { self.pixels[y as usize * self.size.0 as usize + x as usize] } else { CLEAR }
    }

    /// All its pixels. `as_flattened` gives their bytes.
    #[doc(hidden)]
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// All its pixels, to change.
    #[doc(hidden)]
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }
}
