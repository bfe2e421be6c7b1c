//! Draws a level from its document, for an editor: as the game would at time zero, whatever is wrong with it.

use std::collections::BTreeMap;

use wirework_graph::document::{Facing, Level, Placement, Plane, Prefab, TileMap};
use wirework_graph::{Documents, Name};
use wirework_render::{Bounds, Camera, Canvas, Image, Renderer, Scene, Sprite};
use wirework_vm::{Color, Vec2};
use wirework_world::Picture;
use wirework_world::map::{Map, Passage, Rect, Rgba};

use super::sprites::Cuts;
use crate::assets::maps::{Native, Origin, prefab_named};
use crate::tiled::load_map_without;
use crate::{Files, LoadedMap, load_png};

/// Holds one level ready to draw, and says what each change to it makes out of date. It reads each file once.
#[derive(Default)]
pub struct Easel {
    origin: Option<Origin>,
    loaded: LoadedMap,
    lens: Lens,
    /// The loaded map, as the lens shows it.
    shown: Map,
    /// Each image that has been tried, or why it cannot be had.
    images: BTreeMap<Name, Result<Image, String>>,
    cuts: Cuts,
    /// One for each of the level's placements.
    appearances: Vec<Appearance>,
    sprites: Vec<Sprite>,
    renderer: Renderer,
}

/// What an editor shows that the game does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lens {
    /// Tints what blocks.
    pub shows_collision: bool,
    /// The index of a layer, beside which the others are faint.
    pub focus: Option<usize>,
}

/// How a placement looks.
#[derive(Clone, Debug, PartialEq)]
pub enum Appearance {
    /// It has no sprite.
    Unseen,
    /// Its sprite and shadow, and the pixels that the sprite spans.
    Drawn(Sprite, Option<Sprite>, Rect),
    /// Why its prefab or image cannot be had.
    Missing(String),
}

/// What has to be drawn again.
#[derive(Clone, Debug, PartialEq)]
pub enum Outdated {
    /// All of the level.
    All,
    /// These boxes.
    Parts(Vec<Rect>),
}

const BLOCKED: Rgba = [255, 48, 48, 90];
const PAINTED_WALL: Rgba = [255, 0, 0, 70];
const PAINTED_OPEN: Rgba = [48, 255, 128, 100];

impl Easel {
    /// Takes a level's map. Of its own tiles, only the rows that differ from the last ones are read.
    pub fn set_map(&mut self, files: &Files, documents: &Documents, level: &Level, lens: Lens) -> Outdated {
        let origin = Origin::of(level, documents);
        let (old_origin, old_lens) = (self.origin.take(), std::mem::replace(&mut self.lens, lens));
        let mut parts = (origin == old_origin).then(Vec::new);
        if parts.is_none() {
            let before = old_origin.as_ref().and_then(Origin::tiles).filter(|_| !self.loaded.map.bounds.is_empty());
            let loaded = match &origin {
                Some(Origin::Native(tiles)) => {
                    let (file, before) = (&Name::default(), before.map(|tiles| (tiles, &self.loaded)));
                    Native { files, file, documents, is_lenient: true, before }.load(tiles).ok()
                }
                Some(Origin::Tiled(path, hidden)) => load_map_without(files, path, hidden).ok(),
                None => None,
            };
            let old = std::mem::replace(&mut self.loaded, loaded.unwrap_or_default());
            let both = before.zip(origin.as_ref().and_then(Origin::tiles));
            parts = both.and_then(|(before, now)| repainted((before, &old.map), (now, &self.loaded.map)));
        }
        self.origin = origin;
        self.shown = self.loaded.map.clone();
        for (index, layer) in self.shown.layers.iter_mut().enumerate() {
            layer.parallax = (1.0, 1.0);
            layer.opacity /= if lens.focus.is_some_and(|focus| focus != index) { 4 } else { 1 };
        }
        parts.filter(|_| lens == old_lens).map_or(Outdated::All, Outdated::Parts)
    }

    /// Takes a level's placements.
    pub fn set_objects(&mut self, files: &Files, documents: &Documents, level: &Level) -> Outdated {
        let mut prefabs = BTreeMap::new();
        let appearance = |placement: &Placement| {
            let Some(name) = &placement.prefab else { return Appearance::Unseen };
            match *prefabs.entry(name.clone()).or_insert_with(|| prefab_named(documents, name)) {
                Some(prefab) => self.appearance(files, prefab, placement),
                None => Appearance::Missing(format!("there is no prefab `{name}`")),
            }
        };
        let new = Vec::from_iter(level.placed().map(|placed| placed.placement).map(appearance));
        let old = std::mem::replace(&mut self.appearances, new);
        let (new, same) = (&self.appearances, |(old, new): &(&Appearance, &Appearance)| old == new);
        self.sprites.clear();
        for appearance in new {
            if let Appearance::Drawn(sprite, shadow, _) = appearance {
                self.sprites.extend(shadow.iter().chain([sprite]));
            }
        }

        let tail = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        let pairs = (0..old.len().max(new.len())).map(|index| [old.get(index), new.get(index)]);
        let changed = pairs.filter(|[old, new]| old != new).flatten().flatten();
        Outdated::Parts(changed.filter_map(|appearance| self.extent(appearance)).collect())
    }

    /// The map. It has no cells if the level has none, or if they cannot be read at all.
    pub fn map(&self) -> &Map {
        &self.loaded.map
    }

    /// How each placement looks, in the order of [`Level::placed`].
    pub fn appearances(&self) -> &[Appearance] {
        &self.appearances
    }

    /// Whether a placement's sprite has any colour at a point.
    pub fn covers(&self, placement: usize, (x, y): (f64, f64)) -> bool {
        let Some(Appearance::Drawn(sprite, _, Rect { min, .. })) = self.appearances.get(placement) else {
            return false;
        };
        let image = self.cuts.art.image(sprite.picture).filter(|_| x >= min.0 && y >= min.1);
        image.is_some_and(|image| image.get((x - min.0) as u32, (y - min.1) as u32)[3] > 0)
    }

    /// Draws the part of the level whose top left corner is at a pixel, with no parallax and no background.
    pub fn draw(&mut self, (x, y): (i32, i32), frame: &mut Image) {
        let scene = Scene {
            map: &self.shown,
            map_art: self.loaded.art(),
            sprites: &self.sprites,
            sprite_art: &self.cuts.art,
            camera: Camera { x, y },
            milliseconds: 0,
            background: [0; 4],
        };
        self.renderer.draw(&scene, frame);
        if self.lens.shows_collision {
            self.tint_collision((x, y), frame);
        }
    }

    fn tint_collision(&self, (x, y): (i32, i32), frame: &mut Image) {
        let (map, (width, height)) = (&self.shown, frame.size());
        let view = Rect::new((x.into(), y.into()), (width.into(), height.into()));
        let mut tints = Vec::new();
        let mut tint = |Rect { min, max }: Rect, colour: Rgba| {
            let across = [min.0, max.0].map(|at| (at - view.min.0).round().clamp(0.0, width.into()) as i32);
            let down = [min.1, max.1].map(|at| (at - view.min.1).round().clamp(0.0, height.into()) as i32);
            tints.push((across, down, colour));
        };
        map.obstacles_near(view, |obstacle| tint(obstacle, BLOCKED));
        let (columns, rows) = map.bounds.cells_under(view, map.tile_size);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            if let Some(passage) = map.walls.passage(x, y) {
                tint(cells(map, x..x + 1, y), if passage == Passage::Wall { PAINTED_WALL } else { PAINTED_OPEN });
            }
        }
        tints.sort_unstable();
        tints.dedup();
        let mut canvas = Canvas::new(frame);
        for ([left, right], [top, bottom], colour) in tints {
            canvas.fill(Bounds { x: left, y: top, width: right - left, height: bottom - top }, colour);
        }
    }

    fn appearance(&mut self, files: &Files, prefab: &Prefab, placement: &Placement) -> Appearance {
        let Some(sprite) = &prefab.sprite else { return Appearance::Unseen };
        let path = &sprite.image;
        let load = || load_png(files, path, None).map_err(|error| format!("`{path}`: {}", error.message));
        let image = match self.images.entry(path.clone()).or_insert_with(load) {
            Ok(image) => &*image,
            Err(cause) => return Appearance::Missing(cause.clone()),
        };
        let picture = Picture {
            image: path,
            size: sprite.size,
            frame: standing_frame(prefab, image.size().0, placement.facing.unwrap_or_default())
                .or(sprite.animation.map(|animation| animation.frames.0))
                .unwrap_or(sprite.frame),
            offset: sprite.offset,
            layer: sprite.layer,
            flip: Default::default(),
            opacity: u8::MAX,
            tint: Color(sprite.tint.unwrap_or([u8::MAX; 4])),
            blend: sprite.blend,
            shadow: sprite.shadow,
        };
        let feet = Vec2::new(placement.at.0, placement.at.1);
        let drawn = self.cuts.sprite(image, feet, &picture, false);
        let shadow = (sprite.shadow > 0).then(|| self.cuts.shadow(feet, &picture));
        Appearance::Drawn(drawn, shadow, self.span(&drawn))
    }

    fn span(&self, &Sprite { picture, feet, offset, .. }: &Sprite) -> Rect {
        let (width, height) = self.cuts.art.image(picture).map(Image::size).unwrap_or_default();
        let along = |feet: f64, offset: i32, before: u32| (feet + 0.5).floor() + f64::from(offset) - f64::from(before);
        Rect::new((along(feet.0, offset.0, width / 2), along(feet.1, offset.1, height)), (width.into(), height.into()))
    }

    fn extent(&self, appearance: &Appearance) -> Option<Rect> {
        let Appearance::Drawn(_, shadow, span) = appearance else { return None };
        Some(shadow.map_or(*span, |shadow| span.union(self.span(&shadow))))
    }
}

/// The frame of a walker that stands still.
fn standing_frame(prefab: &Prefab, sheet_width: u32, facing: Facing) -> Option<u32> {
    let (cycle, sprite) = (prefab.walker?.cycle, prefab.sprite.as_ref()?);
    let column = cycle.standing.checked_rem(cycle.frames)?;
    let row = <[u16; 4]>::from(cycle.rows)[facing as usize];
    let columns = sheet_width.checked_div(sprite.size?.0)?;
    Some(sprite.frame.saturating_add(u32::from(row).saturating_mul(columns)).saturating_add(column.into()))
}

/// A box for each row whose cells differ, unless anything else does too.
fn repainted((before, old): (&TileMap, &Map), (now, new): (&TileMap, &Map)) -> Option<Vec<Rect>> {
    if before.without_cells() != now.without_cells() {
        return None;
    }
    let mut parts = Vec::new();
    for plane in (0..new.layers.len()).map(Plane::Layer).chain([Plane::Collision]) {
        let (rows_before, rows_now) = (before.rows(plane), now.rows(plane));
        for y in new.bounds.rows().filter(|y| rows_before.get(*y as usize) != rows_now.get(*y as usize)) {
            let differs = |x: &i32| match plane {
                Plane::Layer(index) => {
                    let cell = |map: &Map| map.layers.get(index)?.grid()?.get(*x, y);
                    cell(old) != cell(new)
                }
                Plane::Collision => old.walls.passage(*x, y) != new.walls.passage(*x, y),
            };
            if let Some((first, last)) = new.bounds.columns().find(differs).zip(new.bounds.columns().rfind(differs)) {
                parts.push(cells(new, first..last + 1, y).grown(new.tiles.picture_reach().into()));
            }
        }
    }
    Some(parts)
}

/// The pixels of some cells of one row.
fn cells(map: &Map, columns: std::ops::Range<i32>, y: i32) -> Rect {
    let (width, height) = (f64::from(map.tile_size.0), f64::from(map.tile_size.1));
    Rect::new((f64::from(columns.start) * width, f64::from(y) * height), (columns.len() as f64 * width, height))
}
