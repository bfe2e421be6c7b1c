//! Puts into a map those of its objects that never change: tile objects, and shapes that block.

use std::collections::BTreeSet;

use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_world::map::{Blocks, Flip, Layer, Prop, Rect, Tile, Walls, snap};

use super::limit;
use super::objects::{Figure, Object, Survey};
use super::tilesets::Tilesets;
use crate::assets::maps::atlas::Warp;

/// Gives the object layers their props, without those of the classes in `hidden`, and finds the walls.
pub(super) fn add<'a>(
    path: &str,
    survey: &Survey,
    hidden: &BTreeSet<Name>,
    layers: impl Iterator<Item = &'a mut Layer>,
    tilesets: &mut Tilesets<'_>,
) -> Result<Walls, Diagnostic> {
    let (mut walls, mut room) = (Walls::default(), limit::WALLS);
    for (index, (layer, is_top_down)) in layers.zip(&survey.is_top_down).enumerate() {
        let mut objects: Vec<_> = survey.objects.iter().filter(|object| object.layer == index).collect();
        if *is_top_down {
            objects.sort_by(|a, b| a.origin.1.total_cmp(&b.origin.1));
        }
        let mut props = Vec::new();
        for object in objects {
            let refuse = |code, cause: String| {
                let place = Place::in_file(path, object.position);
                Diagnostic::new(code, place, format!("object {}: {cause}", object.id))
            };
            let mut boxes = Vec::new();
            match object.figure {
                Figure::Tile { room, tileset, id, mirrored } => {
                    let missing = || refuse(Code::Asset, format!("its tileset has no tile {id}"));
                    let (id, tile) = tilesets.tile(tileset, id).ok_or_else(missing)?;
                    let stretched = Stretched::new(object, room, tile.clone(), mirrored);
                    boxes = stretched.walls();
                    if object.is_visible && !hidden.contains(&object.class) {
                        let prop = stretched.as_it_is().map(|(corner, flip)| Ok(Prop { tile: id, flip, corner }));
                        let prop = prop.unwrap_or_else(|| stretched.warped(tilesets));
                        props.push(prop.map_err(|cause| refuse(Code::Limit, cause))?);
                    }
                }
                _ if object.blocks != Some(true) => {}
                Figure::Box(Rect { min, max }) if object.rotation % 90.0 != 0.0 => {
                    boxes = outline(object, &[min, (max.0, min.1), max, (min.0, max.1)], true, room);
                }
                Figure::Box(room) => boxes.push(object.around(room)),
                Figure::Line { ref points, is_closed } => boxes = outline(object, points, is_closed, room),
                Figure::Point | Figure::Text => {}
            }
            // What has a prefab blocks by that prefab's collider.
            for wall in boxes.into_iter().filter(|_| object.class.is_empty()) {
                let too_many = || refuse(Code::Limit, "the map's objects block too much".into());
                room -= walls.add(wall.shifted(object.shift), room).ok_or_else(too_many)?;
            }
        }
        layer.props = props.into();
    }
    Ok(walls)
}

/// A tile as an object has it.
struct Stretched<'a> {
    object: &'a Object,
    /// Where its picture is from the object's origin, before it is turned.
    room: Rect,
    tile: Tile,
    scale: (f64, f64),
    mirrored: (bool, bool),
}

impl<'a> Stretched<'a> {
    fn new(object: &'a Object, room: Rect, tile: Tile, mirrored: (bool, bool)) -> Self {
        let size = (f64::from(tile.size.0.max(1)), f64::from(tile.size.1.max(1)));
        let scale = ((room.max.0 - room.min.0) / size.0, (room.max.1 - room.min.1) / size.1);
        let room = room.shifted((f64::from(tile.offset.0) * scale.0, f64::from(tile.offset.1) * scale.1));
        Self { object, room, tile, scale, mirrored }
    }

    fn walls(&self) -> Vec<Rect> {
        let Self { room, scale, mirrored, .. } = *self;
        let along = |pixels: f64, scale: f64, (min, max): (f64, f64), is_mirrored| {
            if is_mirrored { max - pixels * scale } else { min + pixels * scale }
        };
        let point = |(x, y)| {
            let x = along(x, scale.0, (room.min.0, room.max.0), mirrored.0);
            (x, along(y, scale.1, (room.min.1, room.max.1), mirrored.1))
        };
        match (self.object.blocks, &self.tile.blocks) {
            (Some(true), _) | (None, Blocks::Cell) => vec![self.object.around(room)],
            (None, Blocks::Boxes(parts)) => parts
                .iter()
                .map(|part| self.object.around(Rect { min: point(part.min), max: point(part.max) }))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The corner and flip that draw it with the tile's own pictures, if it is neither stretched nor turned.
    fn as_it_is(&self) -> Option<((i32, i32), Flip)> {
        let flip = Flip { diagonal: false, horizontal: self.mirrored.0, vertical: self.mirrored.1 };
        let is_plain = self.scale == (1.0, 1.0) && self.object.rotation == 0.0;
        is_plain.then(|| (nearest(self.object.turned(self.room.min)), flip))
    }

    fn warped(&self, tilesets: &mut Tilesets<'_>) -> Result<Prop, String> {
        let (Self { object, room, .. }, (sin, cos)) = (self, self.object.sin_cos());
        let (corner, end) = (nearest(object.around(*room).min), nearest(object.around(*room).max));
        let (width, height) = (room.max.0 - room.min.0, room.max.1 - room.min.1);
        let back = |(x, y): (f64, f64)| ((x * cos + y * sin) / width, (y * cos - x * sin) / height);
        let start = object.turned(room.min);
        let warp = Warp {
            source: self.tile.picture,
            size: (corner.0.abs_diff(end.0), corner.1.abs_diff(end.1)),
            origin: back((f64::from(corner.0) - start.0, f64::from(corner.1) - start.1)),
            steps: [back((1.0, 0.0)), back((0.0, 1.0))],
            mirrored: self.mirrored,
        };
        Ok(Prop { tile: tilesets.warped(&self.tile, warp)?, flip: Flip::default(), corner })
    }
}

fn nearest((x, y): (f64, f64)) -> (i32, i32) {
    (snap(x) as i32, snap(y) as i32)
}

/// Boxes along a line: one for a level or upright part, and a staircase for a slope. It stops once there are over `most`.
fn outline(object: &Object, points: &[(f64, f64)], is_closed: bool, most: usize) -> Vec<Rect> {
    /// The furthest that a staircase strays from its slope, in pixels.
    const STAIR: f64 = 2.0;
    let ends = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
    let stairs = points.iter().zip(ends).flat_map(|(from, to)| {
        let (from, to) = (object.turned(*from), object.turned(*to));
        let count = ((to.0 - from.0).abs().min((to.1 - from.1).abs()) / STAIR).ceil().max(1.0);
        let at = move |step: u32| {
            let share = f64::from(step) / count;
            Rect::new((from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share), (0.0, 0.0))
        };
        (0..count as u32).map(move |step| at(step).union(at(step + 1)))
    });
    stairs.take(most + 1).collect()
}
