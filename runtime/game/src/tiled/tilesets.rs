//! Plans the pictures of a map's images, and describes each tile.

use std::collections::BTreeMap;

use wirework_graph::{Code, Diagnostic, Place};
use wirework_world::map::{Blocks, Frame, PictureId, Rect, Sheet, Tile, TileId, Tiles};

use super::{BLOCKS, flag, limit};
use crate::Files;
use crate::assets::maps::atlas::{Atlas, LazyArt, Warp, tiles_in};

pub(super) struct Tilesets<'a> {
    files: &'a Files,
    path: &'a str,
    /// For each tileset, the map's id for each of its own.
    ids: Vec<BTreeMap<u32, TileId>>,
    tiles: Vec<Tile>,
    atlas: Atlas,
}

impl<'a> Tilesets<'a> {
    /// `first_ids` has the first global id of each tileset that cells can use.
    pub fn load(files: &'a Files, path: &'a str, map: &tiled::Map, first_ids: &[u32]) -> Result<Self, Diagnostic> {
        let mut loaded = Self { files, path, ids: Vec::new(), tiles: Vec::new(), atlas: Atlas::default() };
        for (index, tileset) in map.tilesets().iter().enumerate() {
            loaded.add(tileset, first_ids.get(index).map(|first| first - 1))?;
        }
        Ok(loaded)
    }

    /// A tile, by the index of its tileset and its id there.
    pub fn tile(&self, tileset: usize, id: u32) -> Option<(TileId, &Tile)> {
        let id = *self.ids.get(tileset)?.get(&id)?;
        Some((id, &self.tiles[id.0 as usize]))
    }

    /// Adds a tile that has each picture of another, warped.
    pub fn warped(&mut self, tile: &Tile, warp: Warp) -> Result<TileId, String> {
        let (picture, mut animation) = (self.atlas.warp(warp)?, tile.animation.clone());
        for frame in &mut animation {
            frame.picture = self.atlas.warp(Warp { source: frame.picture, ..warp })?;
        }
        self.tiles.push(Tile { picture, animation, ..Tile::default() });
        Ok(TileId(self.tiles.len() as u32 - 1))
    }

    /// Adds a part of an image as one picture. A width or height of 0 reaches the image's edge.
    pub fn picture(
        &mut self,
        owner: &str,
        image: &tiled::Image,
        part: tiled::ImageRect,
    ) -> Result<(PictureId, (u32, u32)), Diagnostic> {
        let (whole, sheet) = self.image(owner, image)?;
        let along = |start: i32, length: i32, whole: u32| {
            let start = (start.max(0) as u32).min(whole);
            (start, if length > 0 { (length as u32).min(whole - start) } else { whole - start })
        };
        let ((x, width), (y, height)) = (along(part.x, part.width, whole.0), along(part.y, part.height, whole.1));
        let sheet = Sheet { origin: (x, y), size: (width, height), columns: 1, rows: 1, ..sheet };
        Ok((self.cut(sheet)?, (width, height)))
    }

    pub fn finish(self, cell: (u32, u32)) -> (Tiles, LazyArt) {
        let (sheets, art) = self.atlas.finish();
        (Tiles::new(sheets, self.tiles, cell), art)
    }

    fn add(&mut self, tileset: &tiled::Tileset, first_number: Option<u32>) -> Result<(), Diagnostic> {
        let described: BTreeMap<_, _> = tileset.tiles().collect();
        let mut pictures = BTreeMap::new();
        if let Some(image) = &tileset.image {
            let (whole, sheet) = self.image(&tileset.name, image)?;
            let (size, margin, spacing) = ((tileset.tile_width, tileset.tile_height), tileset.margin, tileset.spacing);
            let (columns, rows) = tiles_in(whole, size, margin, spacing);
            let first = self.cut(Sheet { origin: (margin, margin), size, spacing, columns, rows, ..sheet })?;
            pictures.extend((0..columns * rows).map(|id| (id, (PictureId(first.0 + id), size))));
        }
        for (&id, tile) in &described {
            if let Some(image) = &tile.image {
                pictures.insert(id, self.picture(&tileset.name, image, tile.image_rect.unwrap_or_default())?);
            }
        }

        let offset = (tileset.offset_x, tileset.offset_y);
        if offset.0.unsigned_abs().max(offset.1.unsigned_abs()) > limit::TILE_SIDE {
            return Err(self.error(
                Code::Limit,
                &tileset.name,
                format!("its offset is over {} pixels", limit::TILE_SIDE),
            ));
        }
        let mut ids = BTreeMap::new();
        for (&id, &(picture, size)) in &pictures {
            let number = first_number.and_then(|first| first.checked_add(id));
            let mut tile = Tile { number, picture, size, offset, ..Tile::default() };
            if let Some(described) = described.get(&id) {
                tile.blocks = blocks(described).ok_or_else(|| {
                    self.error(Code::Limit, &tileset.name, format!("a collision shape of tile {id} is too far from it"))
                })?;
                for frame in described.animation.iter().flatten() {
                    let &(picture, _) = pictures.get(&frame.tile_id).ok_or_else(|| {
                        let cause =
                            format!("the animation of tile {id} shows tile {}, which does not exist", frame.tile_id);
                        self.error(Code::Asset, &tileset.name, cause)
                    })?;
                    tile.animation.push(Frame { picture, milliseconds: frame.duration });
                }
            }
            ids.insert(id, TileId(self.tiles.len() as u32));
            self.tiles.push(tile);
        }
        self.ids.push(ids);
        Ok(())
    }

    /// An image's size, and a sheet that names it.
    fn image(&mut self, owner: &str, image: &tiled::Image) -> Result<((u32, u32), Sheet), Diagnostic> {
        let path = Files::beside("", &image.source.to_string_lossy());
        let key = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
        let size = self.atlas.open(self.files, &path);
        let size = size.map_err(|cause| self.error(cause.code, owner, format!("image {path}: {}", cause.message)))?;
        Ok((size, Sheet { name: owner.into(), image: path, key, ..Sheet::default() }))
    }

    fn cut(&mut self, sheet: Sheet) -> Result<PictureId, Diagnostic> {
        let owner = sheet.name.clone();
        self.atlas.cut(sheet).map_err(|cause| self.error(Code::Limit, &owner, cause))
    }

    fn error(&self, code: Code, owner: &str, cause: String) -> Diagnostic {
        Diagnostic::new(code, Place::file(self.path), format!("in `{owner}`: {cause}"))
    }
}

/// Gives nothing if a shape is so far off that every movement would have to search the whole map for it.
fn blocks(tile: &tiled::TileData) -> Option<Blocks> {
    let shapes = tile.collision.iter().flat_map(|layer| layer.object_data());
    let boxes: Vec<Rect> = shapes.filter_map(bounding_box).collect();
    let near = |edge: f64| edge.abs() <= f64::from(2 * limit::TILE_SIDE);
    if !boxes.iter().all(|rect| [rect.min.0, rect.min.1, rect.max.0, rect.max.1].into_iter().all(near)) {
        return None;
    }
    Some(match flag(&tile.properties, BLOCKS) {
        Some(true) => Blocks::Cell,
        None if !boxes.is_empty() => Blocks::Boxes(boxes),
        _ => Blocks::Nothing,
    })
}

fn bounding_box(object: &tiled::ObjectData) -> Option<Rect> {
    use tiled::ObjectShape as Shape;
    let points = match &object.shape {
        &Shape::Rect { width, height } | &Shape::Ellipse { width, height } if width != 0.0 || height != 0.0 => {
            &vec![(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)]
        }
        Shape::Polygon { points } | Shape::Polyline { points } => points,
        _ => return None,
    };
    // `libm`, because these boxes reach the simulation.
    let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
    let corners = points.iter().map(|&(x, y)| {
        let (x, y) = (f64::from(x), f64::from(y));
        Rect::new((x * cos - y * sin, x * sin + y * cos), (0.0, 0.0))
    });
    Some(corners.reduce(Rect::union)?.shifted((object.x.into(), object.y.into())))
}
