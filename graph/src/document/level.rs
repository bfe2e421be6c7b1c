//! `*.level.ron`.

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
    /// The placement where the project's player stands when a game begins in this level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: Option<Name>,
    /// The placement that the camera follows, if that is not the player.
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
    /// A condition. While it is false, the object is hidden, intangible and stopped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub present: Option<String>,
    /// Exposed variables that differ from the prefab's, as `variable` or `graph.variable`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Sorted<Name, Input>,
}
