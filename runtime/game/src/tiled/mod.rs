//! Loads maps made with the Tiled editor.
//!
//! The `tiled` crate knows what the format means, but it reads only recent XML, trusts the sizes in it and reports no
//! lines. So each file is first read into an [`element::Element`] tree, from XML or JSON. `prepare` holds that to the
//! limits and fills in what older files leave out, `feed` hands it to the crate, and `tilesets` and `layers` turn the
//! result into the world's map.

mod cells;
mod element;
mod feed;
mod json;
mod layers;
mod prepare;
#[cfg(test)]
mod tests;
mod tilesets;

use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_render::{Art, Camera, Image, Renderer, Scene};
use wirework_world::map::{DrawOrder, Map, Rgba};

use self::tilesets::Tilesets;
use crate::{Files, png};

/// A map and the pictures of its sheets.
#[derive(Clone, Debug, Default)]
pub struct LoadedMap {
    /// The file that it came from.
    pub path: Name,
    /// What the simulation sees.
    pub map: Map,
    /// What [`Scene::map_art`] wants.
    pub art: Art,
    /// What was left out.
    pub warnings: Vec<Diagnostic>,
}

/// Loads an orthogonal Tiled map, in XML or JSON, with its tilesets and images.
pub fn load_map(files: &Files, path: &str) -> Result<LoadedMap, Diagnostic> {
    let source = feed::parse(files, path)?;
    let mut tilesets = Tilesets::load(files, path, &source)?;
    let mut warnings = Vec::new();
    let (bounds, layers) = layers::convert(path, &source, &mut tilesets, &mut warnings)?;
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
        layers,
    };
    Ok(LoadedMap { path: path.into(), map, art, warnings })
}

impl LoadedMap {
    /// Draws the whole map at time zero, with no parallax or background, and without the layers and groups in `hidden`.
    pub fn picture(&self, hidden: &[impl AsRef<str>]) -> Result<Image, Diagnostic> {
        let refuse = |code, message| Diagnostic::new(code, Place::file(self.path.clone()), message);
        let mut map = self.map.clone();
        map.layers.iter_mut().for_each(|layer| layer.parallax = (1.0, 1.0));
        for name in hidden.iter().map(AsRef::as_ref) {
            if !map.hide(name) {
                let known = map.layers.iter().flat_map(|layer| layer.names());
                return Err(refuse(Code::UnknownName, format!("there is no layer `{name}`")).suggesting(name, known));
            }
        }
        if map.bounds.is_empty() {
            return Err(refuse(Code::Asset, "the map has no cells to draw".into()));
        }
        let bounds = map.pixel_bounds();
        let size = ((bounds.max.0 - bounds.min.0) as u64, (bounds.max.1 - bounds.min.1) as u64);
        png::check_size(size).map_err(|cause| refuse(Code::Limit, cause))?;

        let mut image = Image::new((size.0 as u32, size.1 as u32));
        let scene = Scene {
            map: &map,
            map_art: &self.art,
            sprites: &[],
            sprite_art: &Art::default(),
            camera: Camera { x: bounds.min.0 as i32, y: bounds.min.1 as i32 },
            milliseconds: 0,
            background: [0; 4],
        };
        Renderer::parallel().draw(&scene, &mut image);
        Ok(image)
    }
}

/// What one map may hold. docs/maps.md lists these.
mod limit {
    /// Cells along a side.
    pub const SIDE: u32 = 8192;
    /// Cells in all layers together.
    pub const CELLS: u64 = 16 << 20;
    /// Cells from the origin. With `TILE_SIDE`, this keeps every pixel's position inside an `i32`.
    pub const DISTANCE: i32 = 250_000;
    pub const LAYERS: usize = 256;
    /// Elements inside one another.
    pub const DEPTH: usize = 64;
    /// Elements in one file.
    pub const ELEMENTS: usize = 2 << 20;
    /// Pixels along a side of a cell or a tile.
    pub const TILE_SIDE: u32 = 4096;
    /// Pictures in all tilesets together.
    pub const PICTURES: u64 = 1 << 18;
    /// Pixels in all images together, and in all the pictures cut from them.
    pub const PIXELS: u64 = 128 << 20;
}

/// The property that makes a tile or a layer stop movement.
const BLOCKS: &str = "blocks";
/// The property that draws a layer over the sprites.
const ABOVE: &str = "above";

/// `prepare` has made sure that the properties which we read are bools.
fn flag(properties: &::tiled::Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| *value == ::tiled::PropertyValue::BoolValue(true))
}

fn rgba(colour: ::tiled::Color) -> Rgba {
    [colour.red, colour.green, colour.blue, colour.alpha]
}
