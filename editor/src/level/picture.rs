//! The level as the game's renderer draws it, kept in textures so that a frame draws only what has changed.
//!
//! The level is drawn in square blocks, at its own size. From afar, each is shrunk and many share a texture.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, Vec2, pos2};
use wirework_game::{Appearance, Easel, Lens, Outdated};
use wirework_graph::document::Level;
use wirework_render::Image;
use wirework_world::map::{Content, Layer};

use super::camera::Camera;
use crate::{
    project::Project,
    thumbnails::{FILTER, colours},
};

/// The side of a block in the level's pixels, and of a texture in its own.
const SIDE: i32 = 256;
/// The blocks that one frame may draw. The rest wait for the next.
const BUDGET: usize = 32;
/// Textures that are out of sight are dropped when there are more than this.
const MOST_KEPT: usize = 256;

#[derive(Default)]
pub struct Picture {
    easel: Easel,
    /// The revision of the assets that the easel has read.
    assets: u64,
    /// What the sprites span.
    sprites: Option<Rect>,
    chunks: BTreeMap<Key, Chunk>,
    block: Image,
}

/// A chunk's place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// How many times smaller than the level it is, which is also its number of blocks on a side.
    shrink: i32,
    column: i32,
    row: i32,
}

/// One texture.
struct Chunk {
    /// None until anything has been drawn in it.
    texture: Option<TextureHandle>,
    /// For each block, along rows.
    is_stale: Vec<bool>,
}

impl Picture {
    pub fn easel(&self) -> &Easel {
        &self.easel
    }

    pub fn set_map(&mut self, project: &Project, level: &Level, lens: Lens) {
        if std::mem::replace(&mut self.assets, project.assets_revision()) != self.assets {
            self.easel = Easel::default();
            self.outdate(Outdated::All);
        }
        let outdated = self.easel.set_map(project.files(), project.documents(), level, lens);
        self.outdate(outdated);
    }

    pub fn set_objects(&mut self, project: &Project, level: &Level) {
        let outdated = self.easel.set_objects(project.files(), project.documents(), level);
        self.outdate(outdated);
        let span = |appearance: &Appearance| match appearance {
            Appearance::Drawn(.., span) => Some(rect(*span)),
            _ => None,
        };
        self.sprites = self.easel.appearances().iter().filter_map(span).reduce(Rect::union);
    }

    /// Paints what shows. Of the blocks that are out of date, those nearest to `focus` are drawn first.
    pub fn paint(&mut self, painter: &Painter, camera: &Camera, focus: Pos2) {
        let shrink = 1 << (-camera.zoom().log2()).max(0.0) as u32;
        // Large tiles and shadows reach a little way beyond their places.
        let map = rect(self.easel.map().pixel_bounds());
        let content = self.sprites.map_or(map, |sprites| sprites.union(map)).expand(SIDE as f32);
        let (visible, mut stale) = (camera.visible(), Vec::new());
        for key in Key::under(visible, shrink) {
            let fresh = || Chunk { texture: None, is_stale: vec![true; (shrink * shrink) as usize] };
            let chunk = self.chunks.entry(key).or_insert_with(fresh);
            let wanted = if chunk.texture.is_some() { visible } else { visible.intersect(content) };
            let blocks = chunk.is_stale.iter().zip(0..).filter(|(is_stale, _)| **is_stale);
            stale.extend(
                blocks.map(|(_, block)| (key, block)).filter(|(_, block)| key.block(*block).intersects(wanted)),
            );
        }

        let is_whole = stale.len() <= BUDGET;
        if !is_whole {
            let distance = |(key, block): &(Key, i32)| key.block(*block).distance_sq_to_pos(focus);
            stale.select_nth_unstable_by(BUDGET, |a, b| distance(a).total_cmp(&distance(b)));
            painter.ctx().request_repaint();
        }
        stale.into_iter().take(BUDGET).for_each(|(key, block)| self.draw(painter.ctx(), key, block));

        // What was drawn for another zoom shows through until this one is whole.
        let is_crowded = self.chunks.len() > MOST_KEPT;
        let is_kept =
            |key: &Key| (key.shrink == shrink || !is_whole) && (!is_crowded || key.rect().intersects(visible));
        self.chunks.retain(|key, _| is_kept(key));
        // An image layer may repeat without end.
        let repeats =
            |layer: &Layer| matches!(layer.content, Content::Image { repeat, .. } if repeat != (false, false));
        let clip = if self.easel.map().layers.iter().any(repeats) { camera.to_screen() * map } else { camera.view };
        let painter = painter.with_clip_rect(clip);
        for is_own in [false, true] {
            for (key, chunk) in self.chunks.iter().filter(|(key, _)| (key.shrink == shrink) == is_own) {
                if let Some(texture) = chunk.texture.as_ref().filter(|_| key.rect().intersects(visible)) {
                    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                    painter.image(texture.id(), camera.to_screen() * key.rect(), whole, Color32::WHITE);
                }
            }
        }
    }

    fn draw(&mut self, ctx: &egui::Context, key: Key, block: i32) {
        let Some(chunk) = self.chunks.get_mut(&key) else { return };
        if self.block.pixels().is_empty() {
            self.block = Image::new((SIDE as u32, SIDE as u32));
        }
        let corner = key.block(block).min;
        self.easel.draw((corner.x as i32, corner.y as i32), &mut self.block);
        let image = if key.shrink == 1 { colours(&self.block) } else { colours(&self.block.shrunk(key.shrink as u32)) };
        let clear = || ctx.load_texture("level", ColorImage::filled([SIDE as usize; 2], Color32::TRANSPARENT), FILTER);
        let at = [block % key.shrink, block / key.shrink].map(|index| (index * SIDE / key.shrink) as usize);
        chunk.texture.get_or_insert_with(clear).set_partial(at, image, FILTER);
        chunk.is_stale[block as usize] = false;
    }

    fn outdate(&mut self, outdated: Outdated) {
        let Outdated::Parts(parts) = outdated else {
            return self.chunks.values_mut().for_each(|chunk| chunk.is_stale.fill(true));
        };
        for (key, chunk) in &mut self.chunks {
            let whole = key.rect();
            for part in parts.iter().map(|part| rect(*part).intersect(whole)).filter(Rect::is_positive) {
                for Key { column, row, .. } in Key::under(part.translate(-whole.min.to_vec2()), 1) {
                    if let Some(is_stale) = chunk.is_stale.get_mut((row * key.shrink + column) as usize) {
                        *is_stale = true;
                    }
                }
            }
        }
    }
}

impl Key {
    /// Those of one size that a part of the level reaches into.
    fn under(part: Rect, shrink: i32) -> impl Iterator<Item = Self> {
        let side = (SIDE * shrink) as f32;
        let along = move |min: f32, max: f32| (min / side).floor() as i32..(max / side).ceil() as i32;
        along(part.min.y, part.max.y)
            .flat_map(move |row| along(part.min.x, part.max.x).map(move |column| Self { shrink, column, row }))
    }

    fn rect(self) -> Rect {
        let side = (SIDE * self.shrink) as f32;
        Rect::from_min_size(pos2(self.column as f32, self.row as f32) * side, Vec2::splat(side))
    }

    fn block(self, index: i32) -> Rect {
        let within = Vec2::new((index % self.shrink) as f32, (index / self.shrink) as f32);
        Rect::from_min_size(self.rect().min + within * SIDE as f32, Vec2::splat(SIDE as f32))
    }
}

pub fn point((x, y): (f64, f64)) -> Pos2 {
    pos2(x as f32, y as f32)
}

pub fn rect(rect: wirework_world::map::Rect) -> Rect {
    Rect::from_min_max(point(rect.min), point(rect.max))
}
