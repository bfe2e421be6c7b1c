//! Small pictures of images and prefabs, made when they are first seen.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, Response, Sense, TextureFilter, TextureHandle, TextureId,
    TextureOptions, Ui, Vec2, vec2,
};
use wirework_graph::{
    Name,
    document::{Prefab, Sprite},
    model::PrefabId,
    signature::Domain,
};
use wirework_render::Image;

use crate::project::Project;

/// Keeps pixel art sharp when it is enlarged, and smooth when it is shrunk.
pub const FILTER: TextureOptions = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

#[derive(Default)]
pub struct Thumbnails(Textures);

/// The project's images as textures, each loaded when it is first asked for.
#[derive(Default)]
pub struct Textures {
    /// The revision of the project's assets that they were made from.
    made_for: u64,
    /// Each image that has been tried, with its size in the file.
    images: HashMap<Name, Option<(TextureHandle, Vec2)>>,
}

/// An image, or one frame of it.
#[derive(Clone, Copy)]
pub struct Picture {
    texture: TextureId,
    uv: Rect,
    tint: Color32,
    /// In the file's pixels.
    pub size: Vec2,
}

impl Thumbnails {
    /// A PNG file's picture, or a prefab's sprite.
    pub fn of(&mut self, ctx: &Context, project: &Project, file: &Name) -> Option<Picture> {
        match project.documents().prefabs.get(file) {
            Some(prefab) => self.of_prefab(ctx, project, prefab),
            None => self.image(ctx, project, file),
        }
    }

    /// The picture of an image, a prefab, a placed object or an item, by the name that a node has for it.
    pub fn named(&mut self, ctx: &Context, project: &Project, domain: &Domain, name: &Name) -> Option<Picture> {
        let (schema, settings) = (project.schema(), &project.documents().project);
        let prefab = |id: PrefabId| &schema.prefabs[id].document;
        match domain {
            Domain::Png | Domain::File(_) if project.has(name) => self.image(ctx, project, name),
            Domain::Prefab => self.of_prefab(ctx, project, prefab(schema.prefabs.find(name)?)),
            Domain::Placement => {
                self.of_prefab(ctx, project, prefab(schema.placements[schema.placement(name)?].prefab?))
            }
            Domain::Item => {
                let (icons, icon) = (settings.ui.icons.as_ref()?, settings.items.get(name)?.icon?);
                let cut = Sprite { size: Some((icons.size.into(), icons.size.into())), ..Sprite::default() };
                Some(self.image(ctx, project, &icons.image)?.frame_of(&cut, icon))
            }
            _ => None,
        }
    }

    fn of_prefab(&mut self, ctx: &Context, project: &Project, prefab: &Prefab) -> Option<Picture> {
        let sprite = prefab.sprite.as_ref()?;
        Some(self.image(ctx, project, &sprite.image)?.frame_of(sprite, sprite.frame))
    }

    fn image(&mut self, ctx: &Context, project: &Project, path: &Name) -> Option<Picture> {
        const LONGEST_SIDE: u32 = 1024;
        let path = Some(path).filter(|path| wirework_graph::paths::ends_in(path, ".png"))?;
        let (texture, size) = self.0.get(ctx, project, path, LONGEST_SIDE)?;
        Some(Picture { texture, uv: Rect::from_min_size(Pos2::ZERO, Vec2::ONE), tint: Color32::WHITE, size })
    }
}

impl Textures {
    /// An image's texture, shrunk if a side is longer than `longest`, and its size in the file.
    pub fn get(&mut self, ctx: &Context, project: &Project, path: &Name, longest: u32) -> Option<(TextureId, Vec2)> {
        if std::mem::replace(&mut self.made_for, project.assets_revision()) != self.made_for {
            self.images.clear();
        }
        let load = || {
            let image = wirework_game::load_png(project.files(), path, None).ok()?;
            let (width, height) = Some(image.size()).filter(|(width, height)| *width > 0 && *height > 0)?;
            let small = colours(&image.shrunk(width.max(height).div_ceil(longest)));
            Some((ctx.load_texture(path.as_str(), small, FILTER), vec2(width as f32, height as f32)))
        };
        let (texture, size) = self.images.entry(path.clone()).or_insert_with(load).as_ref()?;
        Some((texture.id(), *size))
    }
}

impl Picture {
    /// How many frames a whole image has across and down. As in the game, a size that does not fit means one.
    pub fn frames(&self, size: Option<(u32, u32)>) -> (u32, u32) {
        let (width, height) = size.unwrap_or_default();
        let counts = (self.size.x as u32).checked_div(width).zip((self.size.y as u32).checked_div(height));
        counts.filter(|(across, down)| *across > 0 && *down > 0).unwrap_or((1, 1))
    }

    /// One frame of a whole image, as a sprite shows it. Frames count round.
    pub fn frame_of(&self, sprite: &Sprite, frame: u32) -> Self {
        let (across, down) = self.frames(sprite.size);
        let size = sprite.size.map(|(x, y)| vec2(x as f32, y as f32));
        let size = size.filter(|size| size.min_elem() > 0.0 && size.min(self.size) == *size).unwrap_or(self.size);
        let corner = vec2((frame % across) as f32, (frame / across % down) as f32) * size;
        let [red, green, blue, alpha] = sprite.tint.unwrap_or([u8::MAX; 4]);
        let tint = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        Self { uv: Rect::from_min_size((corner / self.size).to_pos2(), size / self.size), tint, size, ..*self }
    }

    /// Paints it over exactly this rectangle.
    pub fn stretch(&self, painter: &Painter, rect: Rect) {
        painter.image(self.texture, rect, self.uv, self.tint);
    }

    /// Paints it as large as fits, in whole pixels where it is enlarged.
    pub fn paint(&self, painter: &Painter, room: Rect) {
        self.stretch(painter, Rect::from_center_size(room.center(), self.fitted(room.size())));
    }

    pub fn show(&self, ui: &mut Ui, longest_side: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.fitted(Vec2::splat(longest_side)), Sense::hover());
        self.stretch(ui.painter(), rect);
        response
    }

    fn fitted(&self, room: Vec2) -> Vec2 {
        let scale = (room / self.size).min_elem().max(0.0);
        self.size * if scale >= 1.0 { scale.floor() } else { scale }
    }
}

pub fn colours(image: &Image) -> ColorImage {
    let size = <[u32; 2]>::from(image.size()).map(|side| side as usize);
    ColorImage::from_rgba_premultiplied(size, image.pixels().as_flattened())
}
