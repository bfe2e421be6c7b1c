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
}

/// A soft light around an object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {}

/// A source of particles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emitter {}
