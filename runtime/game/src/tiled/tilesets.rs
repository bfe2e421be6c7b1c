//! Loads a map's images, cuts them into pictures, and describes each tile.

use std::collections::BTreeMap;
use std::rc::Rc;

use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_render::{Art, Image};
use wirework_world::map::{Blocks, Frame, PictureId, Rect, Sheet, Tile, TileId, Tiles};

use super::{BLOCKS, flag, limit};
use crate::{Files, load_png};

pub(super) struct Tilesets<'a> {
    files: &'a Files,
    path: &'a str,
    /// For each tileset, the map's id for each of its own.
    ids: Vec<BTreeMap<u32, TileId>>,
    tiles: Vec<Tile>,
    sheets: Vec<Sheet>,
    art: Art,
    images: BTreeMap<(Name, Option<[u8; 3]>), Rc<Image>>,
    pictures: u64,
    loaded_pixels: u64,
    cut_pixels: u64,
}

impl<'a> Tilesets<'a> {
    pub fn load(files: &'a Files, path: &'a str, map: &tiled::Map) -> Result<Self, Diagnostic> {
        let mut loaded = Self {
            files,
            path,
            ids: Vec::new(),
            tiles: Vec::new(),
            sheets: Vec::new(),
            art: Art::default(),
            images: BTreeMap::new(),
            pictures: 0,
            loaded_pixels: 0,
            cut_pixels: 0,
        };
        for tileset in map.tilesets() {
            loaded.add(tileset)?;
        }
        Ok(loaded)
    }

    pub fn id(&self, cell: &tiled::LayerTileData) -> Option<TileId> {
        self.ids.get(cell.tileset_index())?.get(&cell.id()).copied()
    }

    /// Adds a part of an image as one picture. A width or height of 0 reaches the image's edge.
    pub fn picture(
        &mut self,
        owner: &str,
        image: &tiled::Image,
        part: tiled::ImageRect,
    ) -> Result<(PictureId, (u32, u32)), Diagnostic> {
        let (pixels, sheet) = self.image(owner, image)?;
        let along = |start: i32, length: i32, whole: u32| {
            let start = (start.max(0) as u32).min(whole);
            (start, if length > 0 { (length as u32).min(whole - start) } else { whole - start })
        };
        let ((x, width), (y, height)) =
            (along(part.x, part.width, pixels.size().0), along(part.y, part.height, pixels.size().1));
        let sheet = Sheet { origin: (x, y), size: (width, height), columns: 1, rows: 1, ..sheet };
        Ok((self.cut(&pixels, sheet)?, (width, height)))
    }

    pub fn finish(self, cell: (u32, u32)) -> (Tiles, Art) {
        (Tiles::new(self.sheets, self.tiles, cell), self.art)
    }

    fn add(&mut self, tileset: &tiled::Tileset) -> Result<(), Diagnostic> {
        let described: BTreeMap<_, _> = tileset.tiles().collect();
        let mut pictures = BTreeMap::new();
        if let Some(image) = &tileset.image {
            let (pixels, sheet) = self.image(&tileset.name, image)?;
            let (size, margin, spacing) = ((tileset.tile_width, tileset.tile_height), tileset.margin, tileset.spacing);
            let fit = |whole: u32, tile: u32| {
                let spare = whole.checked_sub(margin).and_then(|room| room.checked_sub(tile));
                spare.map_or(0, |spare| 1 + spare / tile.saturating_add(spacing))
            };
            let (columns, rows) = (fit(pixels.size().0, size.0), fit(pixels.size().1, size.1));
            let first = self.cut(&pixels, Sheet { origin: (margin, margin), size, spacing, columns, rows, ..sheet })?;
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
            let mut tile = Tile { picture, size, offset, ..Tile::default() };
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

    /// An image's pixels, and a sheet that names it.
    fn image(&mut self, owner: &str, image: &tiled::Image) -> Result<(Rc<Image>, Sheet), Diagnostic> {
        let path = Files::beside("", &image.source.to_string_lossy());
        let key = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
        let sheet = Sheet { name: owner.into(), image: path.clone(), key, ..Sheet::default() };
        if let Some(pixels) = self.images.get(&(path.clone(), key)) {
            return Ok((pixels.clone(), sheet));
        }
        let failed = |cause: Diagnostic| self.error(cause.code, owner, format!("image {path}: {}", cause.message));
        let pixels = Rc::new(load_png(self.files, &path, key).map_err(failed)?);
        self.loaded_pixels += pixels.pixels().len() as u64;
        self.images.insert((path, key), pixels.clone());
        Ok((pixels, sheet))
    }

    fn cut(&mut self, image: &Image, sheet: Sheet) -> Result<PictureId, Diagnostic> {
        let count = u64::from(sheet.columns) * u64::from(sheet.rows);
        self.pictures += count;
        self.cut_pixels += count * u64::from(sheet.size.0) * u64::from(sheet.size.1);
        if self.pictures > limit::PICTURES || self.loaded_pixels.max(self.cut_pixels) > limit::PIXELS {
            let cause = format!("the map's art has over {} tiles or {} pixels", limit::PICTURES, limit::PIXELS);
            return Err(self.error(Code::Limit, &sheet.name, cause));
        }
        let first = self.art.add_sheet(image, &sheet);
        self.sheets.push(sheet);
        Ok(first)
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
