//! `*.level.ron`.

use serde::{Deserialize, Serialize};

use super::{Document, Facing, Format, Input, Sorted, is_default};
use crate::{Diagnostic, Name, Place, Position};

mod cells;
mod tiles;

pub use cells::{Plane, TileCell, TileRow};
pub use tiles::{TileAnimation, TileLayer, TileMap, Tileset};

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
    /// Its own tiles, in place of a Tiled map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiles: Option<TileMap>,
    /// The objects of its Tiled map, once that has been read. They are never written to the level's file.
    #[serde(skip)]
    pub imported: Option<Vec<Imported>>,
}

impl Document for Level {
    const NAME: &'static str = "Level";
    const SUFFIX: &'static str = ".level.ron";
}

/// One object in a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// The prefab that it is made from. Without one it is a marker, which only names a place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prefab: Option<Name>,
    /// Where its feet are, in pixels.
    #[serde(default)]
    pub at: (f64, f64),
    /// Which way it looks at first, which is down by default. What arrives at it turns that way too, if this is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Facing>,
    /// The area or line that it stands for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Option<Shape>,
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

/// An area or a line of a placement's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// The width and height of a box that stands on its feet. It replaces the box of the prefab's collider, and is a
    /// trigger if there is none.
    Region(f64, f64),
    /// Points in pixels from its feet, which a patrol walks there and back.
    Path(Vec<(f64, f64)>),
    /// Points in pixels from its feet, which a patrol walks round.
    Loop(Vec<(f64, f64)>),
}

/// An object of a Tiled map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    /// Tiled's id for it, which is permanent.
    pub id: Name,
    /// Its name in Tiled, which may be empty and need not be unique.
    pub name: Name,
    /// Where it is in the map's file.
    pub position: Option<Position>,
    /// What it means. Its values have Tiled's types, which the checker fits to the variables'.
    pub placement: Placement,
    /// What of it could not be understood.
    pub flaws: Vec<String>,
}

/// A placement, wherever it was written.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// Its permanent id.
    pub id: &'a Name,
    /// What it says.
    pub placement: &'a Placement,
    /// The Tiled map and the object that it comes from, unless it is in the level's file.
    pub source: Option<(&'a Name, &'a Imported)>,
}

impl Level {
    /// Its own placements and then its map's, in order of creation.
    pub fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        let own = self.objects.iter().map(|(id, placement)| Placed { id, placement, source: None });
        let imported = self.map.iter().flat_map(|map| self.imported.iter().flatten().map(move |object| (map, object)));
        let imported = imported.filter(|(_, object)| !self.objects.contains_key(&object.id));
        own.chain(imported.map(|source| Placed {
            id: &source.1.id,
            placement: &source.1.placement,
            source: Some(source),
        }))
    }

    /// Whether it names a Tiled map whose objects are not known.
    pub fn lacks_its_map(&self) -> bool {
        self.map.is_some() && self.imported.is_none()
    }
}

impl Placed<'_> {
    /// Puts a diagnostic at the entry that `keys` lead to within this placement. `level` is the level's file.
    pub fn blame(&self, level: &Place, keys: &[&str], diagnostic: Diagnostic) -> Diagnostic {
        let Some((map, object)) = self.source else {
            let place = keys.iter().fold(level.at("objects").at(self.id), |place, key| place.at(key));
            return Diagnostic { place, ..diagnostic };
        };
        let name = if object.name.is_empty() { String::new() } else { format!(" (`{}`)", object.name) };
        let property = match keys {
            ["with", name] | [name @ "present"] => format!(", property `{name}`"),
            _ => String::new(),
        };
        Diagnostic {
            place: Place::in_file(map.clone(), object.position),
            message: format!("object {}{name}{property}: {}", object.id, diagnostic.message),
            ..diagnostic
        }
    }
}
