//! `*.prefab.ron`.

use serde::{Deserialize, Serialize};

use super::{Collider, Document, Emitter, Format, Input, Light, Sorted, Sprite, Walker, is_default};
use crate::Name;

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
    /// The light that it gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// The particles that it gives off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub emitter: Option<Emitter>,
    /// The room that it takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collider: Option<Collider>,
    /// How it walks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub walker: Option<Walker>,
    /// The stats that it starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Sorted<Name, i64>,
    /// How many of each item it starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Sorted<Name, i64>,
    /// What becomes of it when the player leaves its level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaving: Leaving,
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

/// What becomes of an object when the player leaves its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaving {
    /// It stays as it is, and its clock stops.
    #[default]
    Keep,
    /// A placed one starts afresh, even if it was despawned. A spawned one is despawned.
    Reset,
}
