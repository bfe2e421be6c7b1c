//! Turns a scene into the list of pictures that can be seen.
//!
//! It works from the front to the back, so that it knows which cells are already hidden behind opaque tiles.

use std::ops::Range;

use wirework_world::map::{Content, Flip, Grid, Layer, PictureId, Prop, Rect, snap};

use crate::art::Stamp;
use crate::pixel::{self, CLEAR, Pixel, WHITE};
use crate::{Blend, Scene};

/// A frame's pictures. Its buffers are used again for the next frame.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// From the front to the back.
    pub draws: Vec<Draw>,
    size: (u32, u32),
    hidden: Hidden,
    sprites: Vec<(Depth, Draw)>,
}

/// One picture at one place, at least partly in the frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub x: i32,
    pub y: i32,
    pub height: u32,
    pub tint: Pixel,
    source: Source,
}

impl Plan {
    pub fn make(&mut self, scene: &Scene<'_>, size: (u32, u32)) {
        self.size = size;
        self.draws.clear();
        let shown = || scene.map.layers.iter().filter(|layer| layer.visible && layer.opacity > 0);
        let ground = shown().find(|layer| layer.grid().is_some() && layer.parallax == (1.0, 1.0));
        self.hidden.reset(ground.map_or((0, 0), |layer| origin(scene, layer, size)), scene.map.tile_size, size);

        shown().rev().filter(|layer| layer.above).for_each(|layer| self.layer(scene, layer));
        self.sprites(scene, shown().filter(|layer| layer.sorted));
        shown().rev().filter(|layer| !layer.above).for_each(|layer| self.layer(scene, layer));
    }

    /// Whether opaque tiles fill the frame.
    pub fn hides_background(&self) -> bool {
        !self.hidden.cells.contains(&false)
    }

    fn layer(&mut self, scene: &Scene<'_>, layer: &Layer) {
        let (origin, tint) = (origin(scene, layer, self.size), pixel::tint(layer.tint, layer.opacity));
        if !layer.sorted {
            let props = layer.props.iter().rev();
            self.draws.extend(props.filter_map(|prop| Draw::of_prop(scene, prop, origin, tint, self.size)));
        }
        match &layer.content {
            Content::Tiles(grid) => self.tiles(scene, grid, origin, tint),
            &Content::Image { picture, repeat } => self.image(scene, picture, repeat, origin, tint),
            Content::Empty => {}
        }
    }

    fn tiles(&mut self, scene: &Scene<'_>, grid: &Grid, origin: Point, tint: Pixel) {
        let map = scene.map;
        let view = Rect::new((-origin.0 as f64, -origin.1 as f64), (self.size.0.into(), self.size.1.into()));
        let (columns, rows) = grid.bounds().cells_under(view.grown(map.tiles.picture_reach().into()), map.tile_size);
        let (width, height) = (i64::from(map.tile_size.0), i64::from(map.tile_size.1));
        let lines_up = origin == self.hidden.origin;
        for y in in_order(rows, !map.order.upwards) {
            for x in in_order(columns.clone(), !map.order.leftwards) {
                let Some(cell) = grid.get(x, y) else { continue };
                let Some(tile) = map.tiles.get(cell.tile) else { continue };
                let source = Source { sprite: None, picture: tile.picture_at(scene.milliseconds), flip: cell.flip };
                let Some(stamp) = source.stamp(scene) else { continue };
                let size = stamp.image.size();
                let fills_cell = lines_up && size == map.tile_size && tile.offset == (0, 0);
                if fills_cell && let Some(hidden) = self.hidden.cell(x, y) {
                    if *hidden {
                        continue;
                    }
                    *hidden = stamp.opaque && tint[3] == WHITE[3];
                }
                let left = origin.0 + i64::from(x) * width + i64::from(tile.offset.0);
                let bottom = origin.1 + (i64::from(y) + 1) * height + i64::from(tile.offset.1);
                self.draws.extend(Draw::new(source, stamp, (left, bottom - i64::from(size.1)), tint, self.size));
            }
        }
    }

    fn image(&mut self, scene: &Scene<'_>, picture: PictureId, repeat: (bool, bool), origin: Point, tint: Pixel) {
        let source = Source { sprite: None, picture, flip: Flip::default() };
        let Some(stamp) = source.stamp(scene).filter(|stamp| !stamp.patches.is_empty()) else { return };
        let copies = |origin: i64, size: u32, frame: u32, repeats: bool| {
            let starts = if repeats {
                origin.rem_euclid(size.into()) - i64::from(size)..frame.into()
            } else {
                origin..origin + 1
            };
            starts.step_by(size as usize)
        };
        let size = stamp.image.size();
        for y in copies(origin.1, size.1, self.size.1, repeat.1) {
            for x in copies(origin.0, size.0, self.size.0, repeat.0) {
                self.draws.extend(Draw::new(source, stamp, (x, y), tint, self.size));
            }
        }
    }

    fn sprites<'a>(&mut self, scene: &Scene<'_>, sorted: impl Iterator<Item = &'a Layer>) {
        self.sprites.clear();
        for layer in sorted {
            let (origin, tint) = (origin(scene, layer, self.size), pixel::tint(layer.tint, layer.opacity));
            for draw in layer.props.iter().filter_map(|prop| Draw::of_prop(scene, prop, origin, tint, self.size)) {
                let y = f64::from(draw.y) + f64::from(draw.height) + f64::from(scene.camera.y);
                self.sprites.push((Depth { layer: 0, y, index: self.sprites.len() }, draw));
            }
        }
        for (sprite, index) in scene.sprites.iter().zip(self.sprites.len()..) {
            let source = Source { sprite: Some(sprite.blend), picture: sprite.picture, flip: sprite.flip };
            let Some(stamp) = source.stamp(scene) else { continue };
            let along = |feet: f64, offset: i32, before: u32, camera: i32| {
                i64::from(snap(feet) as i32) + i64::from(offset) - i64::from(before) - i64::from(camera)
            };
            let (width, height) = stamp.image.size();
            let left = along(sprite.feet.0, sprite.offset.0, width / 2, scene.camera.x);
            let top = along(sprite.feet.1, sprite.offset.1, height, scene.camera.y);
            let draw = Draw::new(source, stamp, (left, top), pixel::tint(sprite.tint, sprite.opacity), self.size);
            self.sprites.extend(draw.map(|draw| (Depth { layer: sprite.layer, y: sprite.feet.1, index }, draw)));
        }
        // The index makes the order total, so the sort that never allocates is as good as the stable one.
        self.sprites.sort_unstable_by(|(a, _), (b, _)| {
            a.layer.cmp(&b.layer).then(a.y.total_cmp(&b.y)).then(a.index.cmp(&b.index))
        });
        self.draws.extend(self.sprites.iter().rev().map(|(_, draw)| draw));
    }
}

impl Draw {
    #[inline]
    pub fn stamp<'a>(&self, scene: &Scene<'a>) -> Option<&'a Stamp> {
        self.source.stamp(scene)
    }

    #[inline]
    pub fn blend(&self) -> Blend {
        self.source.sprite.unwrap_or_default()
    }

    fn of_prop(scene: &Scene<'_>, prop: &Prop, origin: Point, tint: Pixel, frame: (u32, u32)) -> Option<Self> {
        let picture = scene.map.tiles.get(prop.tile)?.picture_at(scene.milliseconds);
        let source = Source { sprite: None, picture, flip: prop.flip };
        let corner = (origin.0 + i64::from(prop.corner.0), origin.1 + i64::from(prop.corner.1));
        Self::new(source, source.stamp(scene)?, corner, tint, frame)
    }

    /// Gives nothing if nothing of it would show.
    #[inline]
    fn new(source: Source, stamp: &Stamp, (x, y): Point, tint: Pixel, frame: (u32, u32)) -> Option<Self> {
        let (width, height) = stamp.image.size();
        let inside = |start: i64, size: u32, frame: u32| start < frame.into() && start + i64::from(size) > 0;
        let shows = tint != CLEAR && !stamp.patches.is_empty();
        let draw = Self { x: x as i32, y: y as i32, height, tint, source };
        (shows && inside(x, width, frame.0) && inside(y, height, frame.1)).then_some(draw)
    }
}

/// Pixels from the frame's top left corner, wide enough that no camera or offset overflows it.
type Point = (i64, i64);

/// Names a stamp without borrowing it, so that the plan can outlive the scene.
#[derive(Clone, Copy, Debug)]
struct Source {
    /// How it is blended, if it is a sprite and no part of the map.
    sprite: Option<Blend>,
    picture: PictureId,
    flip: Flip,
}

impl Source {
    #[inline]
    fn stamp<'a>(&self, scene: &Scene<'a>) -> Option<&'a Stamp> {
        if self.sprite.is_some() { scene.sprite_art } else { scene.map_art }.stamp(self.picture, self.flip)
    }
}

#[derive(Clone, Copy, Debug)]
struct Depth {
    layer: i32,
    y: f64,
    index: usize,
}

/// Which cells of the frame an opaque tile has filled, for the layers that line up with the ground.
#[derive(Debug, Default)]
struct Hidden {
    origin: Point,
    columns: Range<i64>,
    rows: Range<i64>,
    cells: Vec<bool>,
}

impl Hidden {
    fn reset(&mut self, origin: Point, cell: (u32, u32), frame: (u32, u32)) {
        let along = |origin: i64, cell: u32, frame: u32| {
            (-origin).div_euclid(cell.into())..(i64::from(frame) - 1 - origin).div_euclid(cell.into()) + 1
        };
        self.origin = origin;
        (self.columns, self.rows) = (along(origin.0, cell.0, frame.0), along(origin.1, cell.1, frame.1));
        self.cells.clear();
        self.cells
            .resize(((self.columns.end - self.columns.start) * (self.rows.end - self.rows.start)) as usize, false);
    }

    #[inline]
    fn cell(&mut self, x: i32, y: i32) -> Option<&mut bool> {
        let (x, y, Self { columns, rows, .. }) = (i64::from(x), i64::from(y), &*self);
        let inside = columns.contains(&x) && rows.contains(&y);
        let index = inside.then(|| (y - rows.start) * (columns.end - columns.start) + x - columns.start)?;
        self.cells.get_mut(index as usize)
    }
}

/// Where a layer's pixel (0, 0) is in the frame.
fn origin(scene: &Scene<'_>, layer: &Layer, frame: (u32, u32)) -> Point {
    let along = |offset: i32, parallax: f64, camera: i32, frame: u32, rest: f64| {
        let lag = (f64::from(camera) + f64::from(frame) / 2.0 - rest) * (1.0 - parallax);
        i64::from(offset) + i64::from(snap(lag) as i32) - i64::from(camera)
    };
    (
        along(layer.offset.0, layer.parallax.0, scene.camera.x, frame.0, scene.map.parallax_origin.0),
        along(layer.offset.1, layer.parallax.1, scene.camera.y, frame.1, scene.map.parallax_origin.1),
    )
}

fn in_order(range: Range<i32>, reversed: bool) -> impl Iterator<Item = i32> {
    let Range { start, end } = range;
    range.map(move |at| if reversed { end - 1 - (at - start) } else { at })
}
