//! The room that a prefab takes, and how it moves.

use serde::{Deserialize, Serialize};

use super::is_default;

/// A box with the middle of its bottom edge at the object's feet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collider {
    /// Its width and height in pixels.
    pub size: (f64, f64),
    /// Moves the box from the feet, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (f64, f64),
    /// A trigger blocks nothing, and reports what enters and leaves it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trigger: bool,
}

/// How an object walks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walker {}
