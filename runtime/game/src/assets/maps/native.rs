//! Makes a map from the tiles that a level holds itself.

use wirework_graph::document::{TileLayer, TileMap, Tileset};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place};
use wirework_world::map::{
    Area, Blocks, Cell, Content, Flip, Frame, Grid, Layer, Map, Passage, PictureId, Sheet, Tile, Tiles,
};

use super::LoadedMap;
use super::atlas::{Atlas, limit, tiles_in};
use crate::Files;

pub(super) fn load(files: &Files, file: &Name, from: &TileMap, all: &Documents) -> Result<LoadedMap, Diagnostic> {
    let place = Place::file(file.clone()).at("tiles");
    within(from.size, limit::SIDE, "cells", place.at("size"))?;
    within(from.tile_size, limit::TILE_SIDE, "pixels", place.at("tile_size"))?;
    let cells = u64::from(from.size.0) * u64::from(from.size.1) * from.layers.len() as u64;
    if from.layers.len() > limit::LAYERS || cells > limit::CELLS {
        let message = format!("the level has over {} layers, or over {} cells in them", limit::LAYERS, limit::CELLS);
        return Err(Diagnostic::new(Code::Limit, place.at("layers"), message));
    }

    let (mut atlas, mut tiles) = (Atlas::default(), Vec::new());
    for (index, tileset) in from.tilesets.iter().enumerate() {
        let place = place.at("tilesets").at(index);
        let size = atlas.open(files, &tileset.image).map_err(|error| match error.code {
            Code::File => {
                Diagnostic::new(Code::File, place.at("image"), format!("`{}`: {}", tileset.image, error.message))
                    .suggesting(&tileset.image, all.files.iter().map(Name::as_str))
            }
            _ => error,
        })?;
        add_tileset(tileset, size, from.tile_size, &place, &mut atlas, &mut tiles)?;
    }
    let (sheets, art) = atlas.finish();
    let mut map = Map {
        tile_size: from.tile_size,
        bounds: Area { x: 0, y: 0, width: from.size.0, height: from.size.1 },
        background: from.background.map(|(red, green, blue)| [red, green, blue, u8::MAX]),
        tiles: Tiles::new(sheets, tiles, from.tile_size).into(),
        ..Map::default()
    };
    for (index, source) in from.layers.iter().enumerate() {
        map.layers.push(layer(source, &map, &place.at("layers").at(index))?);
    }
    each_cell(&from.collision, map.bounds, &place.at("collision"), str::chars, |at, sign| {
        match sign {
            '#' => map.walls.paint(map.bounds, at, Passage::Wall),
            'o' => map.walls.paint(map.bounds, at, Passage::Open),
            '.' => {}
            _ => return Err(format!("`{sign}` is not `#`, `o` or `.`")),
        }
        Ok(())
    })?;
    Ok(LoadedMap { path: file.clone(), map, warnings: Vec::new(), art: art.into() })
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

fn layer(source: &TileLayer, map: &Map, place: &Place) -> Result<Layer, Diagnostic> {
    let parallax = source.parallax.unwrap_or((1.0, 1.0));
    if map.layer(&source.name).is_some() {
        return Err(Diagnostic::new(
            Code::BadName,
            place.at("name"),
            format!("two layers are called `{}`", source.name),
        ));
    } else if !(0.0..=1.0).contains(&source.opacity) {
        return Err(bad(place.at("opacity"), "an opacity is from 0 to 1"));
    } else if !(parallax.0.is_finite() && parallax.1.is_finite()) {
        return Err(bad(place.at("parallax"), "these must be finite numbers"));
    }
    let mut grid = Grid::new(map.bounds);
    each_cell(&source.rows, map.bounds, &place.at("rows"), str::split_ascii_whitespace, |(x, y), word| {
        grid.set(x, y, cell(word, &map.tiles)?);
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

fn cell(word: &str, tiles: &Tiles) -> Result<Option<Cell>, String> {
    if word == "." {
        return Ok(None);
    }
    let digits = word.trim_end_matches(['d', 'h', 'v']);
    let number = digits.parse().map_err(|_| format!("`{word:.20}` is neither `.` nor a tile's number"))?;
    let tile = tiles.numbered(number).ok_or_else(|| format!("no tileset has a tile {number}"))?;
    let has = |flip| word[digits.len()..].contains(flip);
    Ok(Some(Cell { tile, flip: Flip { diagonal: has('d'), horizontal: has('h'), vertical: has('v') } }))
}

/// Visits the cells of some rows. No rows at all, and a row with nothing in it, stand for empty cells.
fn each_cell<'a, I: Iterator>(
    rows: &'a [String],
    Area { width, height, .. }: Area,
    place: &Place,
    split: impl Fn(&'a str) -> I,
    mut visit: impl FnMut((i32, i32), I::Item) -> Result<(), String>,
) -> Result<(), Diagnostic> {
    if !rows.is_empty() && rows.len() != height as usize {
        return Err(bad(place.clone(), format!("there are {} rows, and the level's size says {height}", rows.len())));
    }
    for (row, y) in rows.iter().zip(0..) {
        let mut count = 0;
        for cell in split(row) {
            visit((count, y), cell).map_err(|cause| bad(place.at(y), format!("cell ({count}, {y}): {cause}")))?;
            count += 1;
        }
        if count != 0 && count as u32 != width {
            return Err(bad(place.at(y), format!("row {y} has {count} cells, and the level's size says {width}")));
        }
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
