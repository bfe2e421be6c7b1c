//! The map, and the sprites with their shadows and flashes.

use rustc_hash::FxHashMap;
use wirework_graph::Name;
use wirework_render::{Art, Blend, Camera, Image, Renderer, Scene, Sprite};
use wirework_vm::{Object, Vec2};
use wirework_world::Picture;
use wirework_world::map::PictureId;
use wirework_world::show::{Sight, frame_of};

use super::{BLACK, Stage, faded, opacity};

#[derive(Default)]
pub(super) struct Sprites {
    renderer: Renderer,
    cuts: Cuts,
    sorted: Vec<(Object, Part, Sprite)>,
    sprites: Vec<Sprite>,
}

/// Keeps each frame that it has cut out of a sheet.
#[derive(Default)]
pub(super) struct Cuts {
    pub art: Art,
    cut: FxHashMap<Cut, PictureId>,
    /// By width.
    shadows: FxHashMap<u8, PictureId>,
}

/// An image, the left, top, width and height of a part of it, and whether that is drawn all white.
type Cut = (Name, [i32; 4], bool);

/// What an object is drawn from, from the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Shadow,
    Picture,
    Flash,
}

/// Shadows are sorted as if they were this much higher up, so that none falls on a sprite of its own layer.
const SHADOW_DEPTH: i32 = 1 << 16;
const SHADOW_OPACITY: u8 = 72;

impl Sprites {
    /// Replaces every pixel of the frame.
    pub fn draw(&mut self, stage: &Stage<'_>, frame: &mut Image) {
        let Stage { assets, machine, world, view: (x, y), .. } = *stage;
        self.gather(stage);
        let (schema, map, no_art) = (machine.schema(), world.map(machine.level()), Art::default());
        let scene = Scene {
            map,
            map_art: machine.level().and_then(|level| assets.maps.art(schema, level)).unwrap_or(&no_art),
            sprites: &self.sprites,
            sprite_art: &self.cuts.art,
            camera: Camera { x, y },
            milliseconds: machine.tick().saturating_mul(1000) / u64::from(schema.project.tick_rate()),
            background: map.background.unwrap_or(BLACK),
        };
        self.renderer.draw(&scene, frame);
    }

    fn gather(&mut self, stage: &Stage<'_>) {
        let Stage { machine, world, .. } = *stage;
        self.sorted.clear();
        for (object, feet, picture) in world.pictures(machine.level()) {
            let sprite = self.sprite(stage, feet, &picture, false);
            self.sorted.extend(sprite.map(|sprite| (object, Part::Picture, sprite)));
            if picture.shadow > 0 {
                let shadow = self.cuts.shadow(feet, &picture);
                self.sorted.push((object, Part::Shadow, shadow));
            }
        }
        for effect in world.effects(machine) {
            let Sight::Flash(object, color) = effect.kind else { continue };
            let object = machine.refresh(object);
            let Some(picture) = world.picture(object).filter(|_| stage.shows(object)) else { continue };
            let tint = faded(color.0, opacity(1.5 * (1.0 - effect.span.progress(world.effect_time()))));
            let flash = self.sprite(stage, world.position(object), &picture, true);
            self.sorted
                .extend(flash.map(|flash| (object, Part::Flash, Sprite { tint, blend: Blend::Normal, ..flash })));
        }
        // Of two sprites whose feet are level, the newer is in front.
        self.sorted.sort_unstable_by_key(|(object, part, _)| (*object, *part));
        self.sprites.clear();
        self.sprites.extend(self.sorted.iter().map(|(.., sprite)| *sprite));
    }

    fn sprite(&mut self, stage: &Stage<'_>, feet: Vec2, picture: &Picture<'_>, is_white: bool) -> Option<Sprite> {
        Some(self.cuts.sprite(stage.assets.looks.image(picture.image)?, feet, picture, is_white))
    }
}

impl Cuts {
    pub fn sprite(&mut self, image: &Image, feet: Vec2, picture: &Picture<'_>, is_white: bool) -> Sprite {
        let Picture { offset, layer, flip, opacity, tint, blend, .. } = *picture;
        let part = frame_of(image.size(), picture.size, picture.frame);
        let cut = || {
            self.art.add(Image::from_fn((part.width as u32, part.height as u32), |x, y| {
                let pixel = image.get(part.x as u32 + x, part.y as u32 + y);
                if is_white { [pixel[3]; 4] } else { pixel }
            }))
        };
        let key = (picture.image.clone(), [part.x, part.y, part.width, part.height], is_white);
        let picture = *self.cut.entry(key).or_insert_with(cut);
        Sprite { picture, feet: (feet.x, feet.y), offset, layer, flip, opacity, tint: tint.0, blend }
    }

    pub fn shadow(&mut self, feet: Vec2, picture: &Picture<'_>) -> Sprite {
        let (width, height) = (u32::from(picture.shadow), (u32::from(picture.shadow) * 2 / 5).max(2));
        let ellipse = |x: u32, y: u32| {
            let from_middle = |at: u32, size: u32| (f64::from(2 * at + 1) / f64::from(size) - 1.0).powi(2);
            [0, 0, 0, if from_middle(x, width) + from_middle(y, height) <= 1.0 { SHADOW_OPACITY } else { 0 }]
        };
        let made = || self.art.add(Image::from_fn((width, height), ellipse));
        let id = *self.shadows.entry(picture.shadow).or_insert_with(made);
        let offset = (0, SHADOW_DEPTH + height as i32 / 2);
        let (layer, opacity) = (picture.layer, picture.opacity);
        Sprite { offset, layer, opacity, ..Sprite::new(id, (feet.x, feet.y - f64::from(SHADOW_DEPTH))) }
    }
}

impl Stage<'_> {
    /// Whether an object is in the level that is drawn.
    pub(super) fn shows(&self, object: Object) -> bool {
        let machine = self.machine;
        machine.is_present(object) && machine.level_of(object).is_none_or(|own| Some(own) == machine.level())
    }
}
