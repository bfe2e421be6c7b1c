//! How a prefab looks.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::Name;

/// A picture, drawn with the middle of its bottom edge at the object's feet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    /// A PNG, as a path from the project's folder.
    pub image: Name,
    /// The size of one frame, if the image is a sheet. Frames count along rows, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<(u32, u32)>,
    /// The frame that shows at first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: u32,
    /// Moves the picture from the feet, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (i32, i32),
    /// Sprites of a higher layer draw over those of a lower one, wherever their feet are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: i32,
    /// Multiplies its colours and its alpha.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<[u8; 4]>,
    /// How it mixes with what is beneath.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// Frames that it goes through again and again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animation: Option<Animation>,
    /// The width of a round shadow at its feet, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shadow: u8,
}

/// How a picture mixes with what is beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It brightens it, as fire does.
    Add,
    /// It darkens it, as stained glass does.
    Multiply,
}

/// A run of a sheet's frames.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animation {
    /// The first frame and the last.
    pub frames: (u32, u32),
    /// Frames a second.
    #[serde(default = "Animation::usual_fps")]
    pub fps: f64,
}

/// A soft light around an object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    /// How far it reaches, in pixels. At 0 it is off.
    pub radius: u32,
    /// Its colour, whose alpha is its strength.
    pub color: [u8; 4],
    /// Moves it from the feet, in pixels.
    pub offset: (i32, i32),
    /// How much it wavers, from 0 to 1.
    pub flicker: f64,
}

/// A source of particles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emitter {
    /// Particles a second.
    pub rate: f64,
    /// The most seconds that one lasts.
    pub life: f64,
    /// A new particle's colour.
    pub color: [u8; 4],
    /// The colour that it turns to, if that is another.
    pub end_color: Option<[u8; 4]>,
    /// Its width in pixels.
    pub size: u8,
    /// Moves the source from the feet, in pixels.
    pub offset: (i32, i32),
    /// The size of a box around the source in which particles start.
    pub area: (u32, u32),
    /// Pixels a second.
    pub velocity: (f64, f64),
    /// The most speed that each gets besides, in a direction of its own.
    pub spread: f64,
    /// Downward acceleration, in pixels a second each second.
    pub gravity: f64,
    /// Whether particles add their light, and show in the dark.
    pub glow: bool,
    /// Whether particles move with its object, and so leave no trail.
    pub attached: bool,
    /// Whether it waits for a graph to start it.
    pub off: bool,
}

impl Animation {
    /// The frame that is so many after the first, going round. It runs backwards if the last is the lower.
    pub fn frame(&self, step: u64) -> u32 {
        let ((first, last), step) = (self.frames, (step % self.length()) as u32);
        if first <= last { first + step } else { first - step }
    }

    /// How many frames it has.
    pub fn length(&self) -> u64 {
        u64::from(self.frames.0.abs_diff(self.frames.1)) + 1
    }

    fn usual_fps() -> f64 {
        8.0
    }
}

impl Light {
    /// The largest radius.
    pub const FARTHEST: u32 = 512;
}

impl Default for Light {
    fn default() -> Self {
        Self { radius: 48, color: [255, 224, 170, 255], offset: (0, 0), flicker: 0.0 }
    }
}

impl Emitter {
    /// The most particles that one emitter or burst has at once.
    pub const MOST: u32 = 2000;
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            rate: 8.0,
            life: 1.0,
            color: [u8::MAX; 4],
            end_color: None,
            size: 1,
            offset: (0, 0),
            area: (0, 0),
            velocity: (0.0, -16.0),
            spread: 8.0,
            gravity: 0.0,
            glow: false,
            attached: false,
            off: false,
        }
    }
}
