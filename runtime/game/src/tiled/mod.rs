//! Loads maps made with the Tiled editor.
//!
//! The `tiled` crate knows what the format means, but it reads only recent XML, trusts the sizes in it and reports no
//! lines. So each file is first read into an [`element::Element`] tree, from XML or JSON. `prepare` holds that to the
//! limits and fills in what older files leave out, `feed` hands it to the crate, and `tilesets` and `layers` turn the
//! result into the world's map. `objects` reads the objects from the tree itself, since a level's placements must be
//! known without loading any art.

mod cells;
mod element;
mod feed;
mod json;
mod layers;
mod objects;
mod placements;
mod prepare;
mod props;
#[cfg(test)]
mod tests;
mod tilesets;

use std::collections::BTreeSet;

use wirework_graph::{Diagnostic, Name};
use wirework_world::map::{DrawOrder, Map, Rgba};

pub(crate) use self::placements::import;
use self::tilesets::Tilesets;
use crate::{Files, LoadedMap};

/// Loads an orthogonal Tiled map, in XML or JSON, with its tilesets and images.
pub fn load_map(files: &Files, path: &str) -> Result<LoadedMap, Diagnostic> {
    load_map_without(files, path, &BTreeSet::new())
}

/// The same, without the pictures of the tile objects that have these classes.
pub(crate) fn load_map_without(files: &Files, path: &str, hidden: &BTreeSet<Name>) -> Result<LoadedMap, Diagnostic> {
    let survey = objects::survey(files, path)?;
    let source = feed::parse(files, path, &survey.extra_tilesets)?;
    let mut tilesets = Tilesets::load(files, path, &source, &survey.first_ids)?;
    let mut warnings = Vec::new();
    let (bounds, mut layers) = layers::convert(path, &source, &survey.is_top_down, &mut tilesets, &mut warnings)?;
    let of_objects = layers.iter_mut().filter_map(|(layer, holds_objects)| holds_objects.then_some(layer));
    let walls = props::add(path, &survey, hidden, of_objects, &mut tilesets)?;
    let tile_size = (source.tile_width, source.tile_height);
    let (tiles, art) = tilesets.finish(tile_size);
    let order = {
        use ::tiled::RenderOrder::{LeftDown, LeftUp, RightUp};
        let order = source.render_order;
        DrawOrder { leftwards: matches!(order, LeftDown | LeftUp), upwards: matches!(order, RightUp | LeftUp) }
    };
    let map = Map {
        tile_size,
        bounds,
        background: source.background_color.map(rgba),
        order,
        parallax_origin: (source.parallax_origin_x.into(), source.parallax_origin_y.into()),
        tiles: tiles.into(),
        layers: layers.into_iter().map(|(layer, _)| layer).collect(),
        walls,
    };
    let sheets = source.tilesets().iter().map(|tileset| Files::beside("", &tileset.source.to_string_lossy()));
    let uses = sheets.filter(|file| *file != Files::beside("", path)).chain(art.paths().cloned()).collect();
    Ok(LoadedMap { path: path.into(), map, art: art.into(), warnings, uses })
}

/// What one Tiled map may hold. docs/maps.md lists these.
mod limit {
    pub use crate::assets::maps::atlas::limit::*;

    /// Cells from the origin. With `TILE_SIDE`, this keeps every pixel's position inside an `i32`.
    pub const DISTANCE: i32 = 250_000;
    /// Pixels from the origin to an object, and across one.
    pub const REACH: f64 = 1e9;
    /// Elements inside one another.
    pub const DEPTH: usize = 64;
    /// Elements in one file.
    pub const ELEMENTS: usize = 2 << 20;
    /// Boxes that objects block, each counted once for every square of 128 pixels that it reaches into.
    pub const WALLS: usize = 1 << 20;
}

/// The property that makes a tile or a layer stop movement.
const BLOCKS: &str = "blocks";
/// The property that draws a layer over the sprites.
const ABOVE: &str = "above";

/// The property that says whether a layer's tile objects are drawn among the sprites.
const SORTED: &str = "sorted";

/// `prepare` has made sure that the properties which we read are bools.
fn flag(properties: &::tiled::Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| *value == ::tiled::PropertyValue::BoolValue(true))
}

fn rgba(colour: ::tiled::Color) -> Rgba {
    [colour.red, colour.green, colour.blue, colour.alpha]
}
