//! What there is to draw.

use wirework_world::map::{Flip, Map, PictureId, Rgba};

use crate::{Art, Blend, Camera};

/// All that decides a frame's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    /// The layers under and over the sprites.
    pub map: &'a Map,
    /// The pictures of the map's sheets.
    pub map_art: &'a Art,
    /// Drawn by layer, then by the y of their feet, then in this order.
    pub sprites: &'a [Sprite],
    /// The sprites' pictures.
    pub sprite_art: &'a Art,
    /// The part of the world that shows.
    pub camera: Camera,
    /// The time, for animated tiles.
    pub milliseconds: u64,
    /// What shows where nothing else does.
    pub background: Rgba,
}

/// A picture that stands in the world. One that the art lacks is not drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// What it looks like.
    pub picture: PictureId,
    /// Where the middle of the picture's bottom edge goes.
    pub feet: (f64, f64),
    /// Moves the picture, but not its place in the order.
    pub offset: (i32, i32),
    /// A higher layer draws over a lower one.
    pub layer: i32,
    /// How it is mirrored.
    pub flip: Flip,
    /// From 0 for clear to 255 for opaque.
    pub opacity: u8,
    /// Multiplies its colours.
    pub tint: Rgba,
    /// How it mixes with what is beneath.
    pub blend: Blend,
}

impl Sprite {
    /// A picture as it is, on layer 0.
    pub fn new(picture: PictureId, feet: (f64, f64)) -> Self {
        let (flip, blend) = Default::default();
        Self { picture, feet, offset: (0, 0), layer: 0, flip, opacity: u8::MAX, tint: [u8::MAX; 4], blend }
    }
}
