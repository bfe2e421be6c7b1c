//! Makes a map from the tiles that a level holds itself.

use std::sync::Arc;

use wirework_graph::document::{Plane, TileCell, TileMap, TileRow, Tileset};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place};
use wirework_world::map::{
    Area, Blocks, Cell, Content, Flip, Frame, Grid, Layer, Map, Passage, PictureId, Sheet, Tile, TileId, Tiles,
};

use super::LoadedMap;
use super::atlas::{Atlas, LazyArt, limit, tiles_in};
use crate::Files;

/// Reads one level's tiles.
pub(crate) struct Native<'a> {
    pub files: &'a Files,
    pub file: &'a Name,
    pub documents: &'a Documents,
    /// Whether a fault leaves a placeholder or a gap, and is no error. Only a size that is not allowed still is one.
    pub is_lenient: bool,
    /// What the same reading made of an earlier version. What is the same in both is not read again.
    pub before: Option<(&'a TileMap, &'a LoadedMap)>,
}

/// The first tile of a lenient reading, which stands for any that does not exist.
const PLACEHOLDER: TileId = TileId(0);

impl Native<'_> {
    pub fn load(&self, from: &TileMap) -> Result<LoadedMap, Diagnostic> {
        let place = Place::file(self.file.clone()).at("tiles");
        within(from.size, limit::SIDE, "cells", place.at("size"))?;
        within(from.tile_size, limit::TILE_SIDE, "pixels", place.at("tile_size"))?;
        let cells = u64::from(from.size.0) * u64::from(from.size.1) * from.layers.len() as u64;
        if from.layers.len() > limit::LAYERS || cells > limit::CELLS {
            let message =
                format!("the level has over {} layers, or over {} cells in them", limit::LAYERS, limit::CELLS);
            return Err(Diagnostic::new(Code::Limit, place.at("layers"), message));
        }

        let before = self.before.filter(|(old, _)| old.tile_size == from.tile_size && old.tilesets == from.tilesets);
        let (tiles, art) = match before {
            Some((_, loaded)) => (loaded.map.tiles.clone(), loaded.art.clone()),
            None => self.tilesets(from, &place.at("tilesets"))?,
        };
        let before = before.filter(|(old, _)| old.size == from.size).map(|(old, loaded)| (old, &loaded.map));
        let mut map = Map {
            tile_size: from.tile_size,
            bounds: Area { x: 0, y: 0, width: from.size.0, height: from.size.1 },
            background: from.background.map(|(red, green, blue)| [red, green, blue, u8::MAX]),
            tiles,
            ..Map::default()
        };
        for index in 0..from.layers.len() {
            map.layers.push(self.layer(from, index, &map, before, &place.at("layers").at(index))?);
        }
        let (known, mut walls) = before.map(|(old, map)| (&old.collision[..], map.walls.clone())).unwrap_or_default();
        self.each_cell(from, Plane::Collision, known, &place.at("collision"), |at, sign| {
            match sign {
                "#" => walls.paint(map.bounds, at, Passage::Wall),
                "o" => walls.paint(map.bounds, at, Passage::Open),
                _ => walls.unpaint(at),
            }
            self.require(matches!(sign, "#" | "o" | TileRow::EMPTY), || format!("`{sign}` is not `#`, `o` or `.`"))
        })?;
        Ok(LoadedMap {
            path: self.file.clone(),
            map: Map { walls, ..map },
            warnings: Vec::new(),
            art,
            uses: Vec::new(),
        })
    }

    fn tilesets(&self, from: &TileMap, place: &Place) -> Result<(Arc<Tiles>, Arc<LazyArt>), Diagnostic> {
        let (mut atlas, mut tiles) = (Atlas::default(), Vec::new());
        if self.is_lenient {
            let picture = atlas.placeholder(from.tile_size).map_err(|cause| bad(place.clone(), cause))?;
            tiles.push(Tile { picture, size: from.tile_size, ..Tile::default() });
        }
        for (index, tileset) in from.tilesets.iter().enumerate() {
            let place = place.at(index);
            let size = atlas.open(self.files, &tileset.image).map_err(|error| match error.code {
                Code::File => {
                    Diagnostic::new(Code::File, place.at("image"), format!("`{}`: {}", tileset.image, error.message))
                        .suggesting(&tileset.image, self.documents.files.iter().map(Name::as_str))
                }
                _ => error,
            });
            let added =
                size.and_then(|size| add_tileset(tileset, size, from.tile_size, &place, &mut atlas, &mut tiles));
            added.or_else(|error| self.require(false, || error))?;
        }
        let (sheets, art) = atlas.finish();
        Ok((Tiles::new(sheets, tiles, from.tile_size).into(), art.into()))
    }

    fn layer(
        &self,
        from: &TileMap,
        index: usize,
        map: &Map,
        before: Option<(&TileMap, &Map)>,
        place: &Place,
    ) -> Result<Layer, Diagnostic> {
        let source = &from.layers[index];
        let parallax = source.parallax.unwrap_or((1.0, 1.0));
        self.require(map.layer(&source.name).is_none(), || {
            Diagnostic::new(Code::BadName, place.at("name"), format!("two layers are called `{}`", source.name))
        })?;
        self.require((0.0..=1.0).contains(&source.opacity), || bad(place.at("opacity"), "an opacity is from 0 to 1"))?;
        let is_finite = parallax.0.is_finite() && parallax.1.is_finite();
        self.require(is_finite, || bad(place.at("parallax"), "these must be finite numbers"))?;

        let earlier = before.and_then(|(old, map)| {
            let index = old.layers.iter().position(|layer| layer.name == source.name).unwrap_or(index);
            Some((old.rows(Plane::Layer(index)), map.layers.get(index)?.grid()?.clone()))
        });
        let (known, mut grid) = earlier.unwrap_or_else(|| (&[], Grid::new(map.bounds)));
        // Neighbours are often alike.
        let mut last = (TileRow::EMPTY, None);
        self.each_cell(from, Plane::Layer(index), known, &place.at("rows"), |(x, y), word| {
            if word != last.0 {
                last = (word, self.cell(word, &map.tiles)?);
            }
            grid.set(x, y, last.1);
            Ok(())
        })?;
        Ok(Layer {
            visible: !source.hidden,
            opacity: (source.opacity * 255.0).round() as u8,
            above: source.above,
            blocks: source.blocks,
            parallax,
            ..Layer::new(source.name.clone(), Content::Tiles(grid))
        })
    }

    fn cell(&self, word: &str, tiles: &Tiles) -> Result<Option<Cell>, String> {
        if word == TileRow::EMPTY {
            return Ok(None);
        }
        let parsed = TileCell::parse(word);
        self.require(parsed.is_some(), || format!("`{word:.20}` is neither `.` nor a tile's number"))?;
        let TileCell { number, diagonal, horizontal, vertical } = parsed.unwrap_or_default();
        let tile = parsed.and_then(|_| tiles.numbered(number));
        self.require(tile.is_some(), || format!("no tileset has a tile {number}"))?;
        Ok(Some(Cell { tile: tile.unwrap_or(PLACEHOLDER), flip: Flip { diagonal, horizontal, vertical } }))
    }

    /// Visits the cells that differ from those `known`. No rows at all, and an empty row, stand for empty cells.
    fn each_cell<'a>(
        &self,
        from: &'a TileMap,
        plane: Plane,
        known: &[TileRow],
        place: &Place,
        mut visit: impl FnMut((i32, i32), &'a str) -> Result<(), String>,
    ) -> Result<(), Diagnostic> {
        let (rows, (width, height), empty) = (from.rows(plane), from.size, TileRow::default());
        self.require(rows.is_empty() || rows.len() == height as usize, || {
            bad(place.clone(), format!("there are {} rows, and the level's size says {height}", rows.len()))
        })?;
        for y in 0..height as i32 {
            let (row, old) = (rows.get(y as usize), known.get(y as usize).unwrap_or(&empty));
            if row.unwrap_or(&empty) == old {
                continue;
            }
            let mut visit = |x: usize, word| {
                visit((x as i32, y), word).map_err(|cause| bad(place.at(y), format!("cell ({x}, {y}): {cause}")))
            };
            let count = row.map_or(Ok(0), |row| row.changes(old, plane, &mut visit))?;
            self.require(count == 0 || count == width as usize, || {
                bad(place.at(y), format!("row {y} has {count} cells, and the level's size says {width}"))
            })?;
            (count..width as usize).try_for_each(|x| visit(x, TileRow::EMPTY))?;
        }
        Ok(())
    }

    fn require<E>(&self, holds: bool, error: impl FnOnce() -> E) -> Result<(), E> {
        if holds || self.is_lenient { Ok(()) } else { Err(error()) }
    }
}

fn add_tileset(
    tileset: &Tileset,
    image: (u32, u32),
    cell: (u32, u32),
    place: &Place,
    atlas: &mut Atlas,
    tiles: &mut Vec<Tile>,
) -> Result<(), Diagnostic> {
    let (size, &Tileset { first, margin, spacing, .. }) = (tileset.tile_size.unwrap_or(cell), tileset);
    within(size, limit::TILE_SIDE, "pixels", place.at("tile_size"))?;
    let (columns, rows) = tiles_in(image, size, margin, spacing);
    let Some(last) = (columns * rows).checked_sub(1) else {
        let message = format!("no tile fits in `{}`, which is {} by {} pixels", tileset.image, image.0, image.1);
        return Err(bad(place.at("image"), message));
    };
    let numbers = first..=first.checked_add(last).ok_or_else(|| bad(place.at("first"), "this is too large"))?;
    if let Some(taken) = tiles.iter().filter_map(|tile| tile.number).find(|number| numbers.contains(number)) {
        let free = tiles.iter().filter_map(|tile| tile.number).max().map_or(0, u64::from) + 1;
        let problem = bad(place.at("first"), format!("an earlier tileset has a tile {taken} too"));
        return Err(problem.with_help(format!("give this one a `first` of {free} or more")));
    }
    let (name, image) = (tileset.image.clone(), tileset.image.clone());
    let sheet = Sheet { name, image, key: None, origin: (margin, margin), size, spacing, columns, rows };
    let pictures = atlas.cut(sheet).map_err(|cause| Diagnostic::new(Code::Limit, place.clone(), cause))?;
    let picture = |index: u32| PictureId(pictures.0 + index);
    let start = tiles.len();
    tiles.extend(numbers.map(|number| Tile {
        number: Some(number),
        picture: picture(number - first),
        size,
        ..Tile::default()
    }));

    let existing = |index: u32, place: Place| {
        let missing = || bad(place, format!("there is no tile {index}: the last of `{}` is {last}", tileset.image));
        (index <= last).then_some(index).ok_or_else(missing)
    };
    for (at, index) in tileset.solid.iter().enumerate() {
        tiles[start + existing(*index, place.at("solid").at(at))? as usize].blocks = Blocks::Cell;
    }
    for (index, animation) in tileset.animations.iter() {
        let place = place.at("animations").at(index);
        if !(0.001..=3600.0).contains(&animation.seconds) {
            return Err(bad(place.at("seconds"), "a frame lasts from 0.001 to 3600 seconds"));
        }
        let milliseconds = (animation.seconds * 1000.0).round() as u32;
        let frame = |index: &u32| Ok(Frame { picture: picture(existing(*index, place.at("frames"))?), milliseconds });
        let frames = animation.frames.iter().map(frame).collect::<Result<_, Diagnostic>>()?;
        tiles[start + existing(*index, place)? as usize].animation = frames;
    }
    Ok(())
}

fn within((width, height): (u32, u32), most: u32, unit: &str, place: Place) -> Result<(), Diagnostic> {
    let fits = (1..=most).contains(&width) && (1..=most).contains(&height);
    if fits { Ok(()) } else { Err(bad(place, format!("each side is from 1 to {most} {unit}"))) }
}

fn bad(place: Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadValue, place, message)
}
