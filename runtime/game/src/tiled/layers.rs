//! Flattens Tiled's tree of layers into the world's list.

use tiled::{ChunkData, LayerTileData, LayerType, TileLayer};
use wirework_graph::{Code, Diagnostic, Place};
use wirework_world::map::{Area, Cell, Content, Flip, Grid, Layer};

use super::tilesets::Tilesets;
use super::{ABOVE, BLOCKS, SORTED, flag, limit, rgba};

/// The map's bounds and its layers, each with whether it holds objects.
pub(super) fn convert(
    path: &str,
    map: &tiled::Map,
    is_top_down: &[bool],
    tilesets: &mut Tilesets<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Area, Vec<(Layer, bool)>), Diagnostic> {
    let error = |code, message| Diagnostic::new(code, Place::file(path), message);
    let mut leaves = Vec::new();
    map.layers().for_each(|layer| flatten(layer, &Layer::new("", Content::Empty), &mut leaves));

    let whole = Area { x: 0, y: 0, width: map.width, height: map.height };
    let bounds = if map.infinite() { used_area(&leaves) } else { whole };
    if bounds.width.max(bounds.height) > limit::SIDE {
        let Area { width, height, .. } = bounds;
        return Err(error(Code::Limit, format!("the map is {width} by {height} cells, over {} a side", limit::SIDE)));
    }

    sort_props(&mut leaves, is_top_down);
    let mut layers = Vec::new();
    for (source, mut layer) in leaves {
        match source.layer_type() {
            LayerType::Tiles(cells) => {
                let mut grid = Grid::new(bounds);
                for (x, y, cell) in filled_cells(&cells) {
                    let (tile, _) = tilesets.tile(cell.tileset_index(), cell.id()).ok_or_else(|| {
                        let (name, id, tileset) = (&layer.name, cell.id(), &map.tilesets()[cell.tileset_index()].name);
                        error(Code::Asset, format!("layer `{name}`, cell ({x}, {y}): `{tileset}` has no tile {id}"))
                    })?;
                    let flip = Flip { diagonal: cell.flip_d, horizontal: cell.flip_h, vertical: cell.flip_v };
                    grid.set(x, y, Some(Cell { tile, flip }));
                }
                layer.content = Content::Tiles(grid);
            }
            LayerType::Image(source) => {
                if let Some(image) = &source.image {
                    let repeat = (source.repeat_x, source.repeat_y);
                    match tilesets.picture(&layer.name, image, tiled::ImageRect::default()) {
                        Ok((picture, _)) => layer.content = Content::Image { picture, repeat },
                        // Such a layer is often a sketch to trace, which was never meant to ship.
                        Err(cause) if cause.code == Code::File => warnings.push(error(Code::MissingArt, cause.message)),
                        Err(cause) => return Err(cause),
                    }
                }
            }
            LayerType::Objects(_) | LayerType::Group(_) => {}
        }
        layers.push((layer, source.as_object_layer().is_some()));
    }
    Ok((bounds, layers))
}

/// Unless it says otherwise, a top-down object layer stands among the sprites if nothing lies between it and them.
fn sort_props(leaves: &mut [(tiled::Layer<'_>, Layer)], is_top_down: &[bool]) {
    let (mut is_top_down, mut is_covered) = (is_top_down.iter().rev(), false);
    for (source, layer) in leaves.iter_mut().rev() {
        if source.as_object_layer().is_some() {
            let is_usual = is_top_down.next() == Some(&true) && !is_covered && !layer.above;
            layer.sorted = flag(&source.properties, SORTED).unwrap_or(is_usual && layer.parallax == (1.0, 1.0));
        } else {
            is_covered |= layer.visible && !layer.above && source.as_group_layer().is_none();
        }
    }
}

/// Joins a layer's settings to its group's, and collects the layers that are not groups of others.
fn flatten<'a>(source: tiled::Layer<'a>, group: &Layer, leaves: &mut Vec<(tiled::Layer<'a>, Layer)>) {
    let scale = |value: u8, by: f32| (f32::from(value) * by.clamp(0.0, 1.0)).round() as u8;
    let shift = |offset: i32, by: f32| offset.saturating_add(by.round() as i32);
    let tint = source.tint_color.map_or([u8::MAX; 4], rgba);
    let mut layer = Layer {
        name: source.name.as_str().into(),
        groups: group.groups.clone(),
        visible: group.visible && source.visible,
        opacity: scale(group.opacity, source.opacity),
        tint: std::array::from_fn(|i| scale(group.tint[i], f32::from(tint[i]) / 255.0)),
        offset: (shift(group.offset.0, source.offset_x), shift(group.offset.1, source.offset_y)),
        parallax: (group.parallax.0 * f64::from(source.parallax_x), group.parallax.1 * f64::from(source.parallax_y)),
        above: flag(&source.properties, ABOVE).unwrap_or(group.above),
        blocks: flag(&source.properties, BLOCKS).or(group.blocks),
        content: Content::Empty,
        props: group.props.clone(),
        sorted: false,
    };
    match source.as_group_layer().filter(|inner| inner.layers().len() > 0) {
        Some(inner) => {
            layer.groups = layer.names().map(Into::into).collect();
            inner.layers().for_each(|child| flatten(child, &layer, leaves));
        }
        None => leaves.push((source, layer)),
    }
}

/// The bounds of an infinite map, which are those of the chunks that hold a tile.
fn used_area(leaves: &[(tiled::Layer<'_>, Layer)]) -> Area {
    let layers = leaves.iter().filter_map(|(source, _)| source.as_tile_layer());
    let corners = layers.flat_map(|layer| {
        let used = |area: &Area| cells_in(&layer, *area).next().is_some();
        areas(&layer).into_iter().filter(used).map(|area| (area.x, area.y, area.x, area.y)).collect::<Vec<_>>()
    });
    let extremes = corners.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)));
    extremes.map_or(Area::default(), |(x, y, right, bottom)| Area {
        x,
        y,
        width: right.abs_diff(x) + ChunkData::WIDTH,
        height: bottom.abs_diff(y) + ChunkData::HEIGHT,
    })
}

/// The parts of a layer that have cells, in an order that does not depend on a hash.
fn areas(layer: &TileLayer<'_>) -> Vec<Area> {
    let (width, height) = (ChunkData::WIDTH, ChunkData::HEIGHT);
    let chunk = |((x, y), _): ((i32, i32), _)| Area { x: x * width as i32, y: y * height as i32, width, height };
    let mut areas: Vec<_> = match layer {
        TileLayer::Finite(layer) => vec![Area { x: 0, y: 0, width: layer.width(), height: layer.height() }],
        TileLayer::Infinite(layer) => layer.chunk_data().map(chunk).collect(),
    };
    areas.sort_by_key(|area| (area.y, area.x));
    areas
}

fn filled_cells(layer: &TileLayer<'_>) -> impl Iterator<Item = (i32, i32, LayerTileData)> {
    areas(layer).into_iter().flat_map(|area| cells_in(layer, area))
}

fn cells_in(layer: &TileLayer<'_>, area: Area) -> impl Iterator<Item = (i32, i32, LayerTileData)> {
    area.rows().flat_map(move |y| area.columns().filter_map(move |x| Some((x, y, *layer.get_tile(x, y)?))))
}
