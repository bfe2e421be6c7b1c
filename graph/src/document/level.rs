//! `*.level.ron` and `*.prefab.ron`.

use serde::{Deserialize, Serialize};

use super::{Document, Format, Input, Sorted, is_default};
use crate::Name;

/// A map and the objects placed on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The file format.
    pub format: Format,
    /// The Tiled map that gives its tiles, as a path from the project's folder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub map: Option<Name>,
    /// The level's own graph, which usually wires its objects together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub graph: Option<Name>,
    /// The placement that the camera follows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: Option<Name>,
    /// Placements by their permanent ids, which is also the order of their creation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objects: Sorted<Name, Placement>,
}

impl Document for Level {
    const NAME: &'static str = "Level";
    const SUFFIX: &'static str = ".level.ron";
}

/// One object in a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// The prefab that it is made from.
    pub prefab: Name,
    /// Where its feet are, in pixels.
    #[serde(default)]
    pub at: (f64, f64),
    /// Tags beside the prefab's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    /// Exposed variables that differ from the prefab's, as `variable` or `graph.variable`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Sorted<Name, Input>,
}

/// A kind of object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    /// The file format.
    pub format: Format,
    /// Its tags.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    /// How it looks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprite: Option<Sprite>,
    /// The room that it takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collider: Option<Collider>,
    /// Its graphs, in the order that they start and hear events.
    #[serde(default, skip_serializing_if = "is_default")]
    pub behaviours: Vec<Behaviour>,
}

impl Document for Prefab {
    const NAME: &'static str = "Prefab";
    const SUFFIX: &'static str = ".prefab.ron";
}

/// One graph on a prefab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    /// The graph.
    pub graph: Name,
    /// Exposed variables that differ from the graph's defaults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Sorted<Name, Input>,
}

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
