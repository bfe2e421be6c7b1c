//! Turns a game's state into a scene, and draws it.

use rustc_hash::FxHashMap;
use wirework_graph::Name;
use wirework_render::{Art, Camera, Image, Renderer, Scene, Sprite};
use wirework_vm::{Machine, Object};
use wirework_world::map::PictureId;
use wirework_world::{Picture, World};

use crate::assets::{Assets, looks::frames};

/// Draws one build's games. It keeps its buffers, and each frame that it has cut out of a sheet.
#[derive(Default)]
pub(crate) struct Painter {
    renderer: Renderer,
    art: Art,
    /// By image, size and frame.
    cut: FxHashMap<(Name, (u32, u32), u32), PictureId>,
    sorted: Vec<(Object, Sprite)>,
    sprites: Vec<Sprite>,
}

impl Painter {
    pub fn draw(&mut self, assets: &Assets, machine: &Machine, world: &World, frame: &mut Image) {
        self.sorted.clear();
        for (object, feet, picture) in world.pictures(machine.level()) {
            let Some(id) = self.cut_out(assets, &picture) else { continue };
            let Picture { offset, layer, flip, opacity, .. } = picture;
            self.sorted.push((object, Sprite { offset, layer, flip, opacity, ..Sprite::new(id, (feet.x, feet.y)) }));
        }
        // Of two sprites whose feet are level, the newer is in front.
        self.sorted.sort_unstable_by_key(|(object, _)| *object);
        self.sprites.clear();
        self.sprites.extend(self.sorted.iter().map(|(_, sprite)| *sprite));

        let (schema, map, no_art) = (machine.schema(), world.map(machine.level()), Art::default());
        let (x, y) = world.view(machine, frame.size());
        let scene = Scene {
            map,
            map_art: machine.level().and_then(|level| assets.maps.art(schema, level)).unwrap_or(&no_art),
            sprites: &self.sprites,
            sprite_art: &self.art,
            camera: Camera { x, y },
            milliseconds: machine.tick().saturating_mul(1000) / u64::from(schema.project.tick_rate()),
            background: map.background.unwrap_or([0, 0, 0, u8::MAX]),
        };
        self.renderer.draw(&scene, frame);
    }

    /// Frames count round. An image that is smaller than one frame is drawn whole.
    fn cut_out(&mut self, assets: &Assets, picture: &Picture<'_>) -> Option<PictureId> {
        let image = assets.looks.images.get(picture.image)?;
        let fits = |size: &(u32, u32)| !matches!(frames(image, *size), (0, _) | (_, 0));
        let size = picture.size.filter(fits).unwrap_or(image.size());
        let (across, down) = frames(image, size);
        let frame = picture.frame.checked_rem(across * down)?;
        let (left, top) = (frame % across * size.0, frame / across * size.1);
        let cut = || self.art.add(Image::from_fn(size, |x, y| image.get(left + x, top + y)));
        Some(*self.cut.entry((picture.image.clone(), size, frame)).or_insert_with(cut))
    }
}
