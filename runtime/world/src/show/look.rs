//! How objects look.

use serde::{Deserialize, Serialize};
use wirework_graph::{Name, document::Prefab, model::LevelId};
use wirework_vm::{Machine, Object, Vec2};

use crate::{Body, World, map::Flip};

/// How graphs have changed an object's sprite.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    /// A PNG in place of the prefab's. It is cut into frames of the same size.
    pub image: Option<Name>,
    /// A frame in place of the prefab's.
    pub frame: Option<u32>,
    /// Whether it is mirrored left to right, and top to bottom.
    pub flip: (bool, bool),
    /// From 0 for opaque to 255 for clear.
    pub transparency: u8,
}

/// An object's sprite as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture<'a> {
    /// The path of its PNG.
    pub image: &'a Name,
    /// The size of one frame, if that is not the whole image.
    pub size: Option<(u32, u32)>,
    /// Which frame.
    pub frame: u32,
    /// Moves it from the feet, in pixels.
    pub offset: (i32, i32),
    /// A higher layer draws over a lower one.
    pub layer: i32,
    /// How it is mirrored.
    pub flip: Flip,
    /// From 0 for clear to 255 for opaque.
    pub opacity: u8,
}

impl World {
    /// An object's sprite.
    pub fn picture(&self, object: Object) -> Option<Picture<'_>> {
        self.body(object).and_then(|body| picture(body, self.prefab(body)))
    }

    /// The sprites of a level that is current, with where their feet are, in no useful order.
    pub fn pictures(&self, level: Option<LevelId>) -> impl Iterator<Item = (Object, Vec2, Picture<'_>)> {
        let shown = self.bodies_in(level);
        shown.filter_map(|(object, body)| Some((object, body.position, picture(body, self.prefab(body))?)))
    }

    /// An object's look, to change, unless it has been despawned.
    pub fn look_mut(&mut self, machine: &Machine, object: Object) -> Option<&mut Look> {
        self.embody(machine, object).then(|| self.space.bodies.get_mut(object)).flatten().map(|body| &mut body.look)
    }
}

fn picture<'a>(body: &'a Body, prefab: Option<&'a Prefab>) -> Option<Picture<'a>> {
    let (look, sprite) = (&body.look, prefab.and_then(|prefab| prefab.sprite.as_ref()));
    let (size, frame, offset, layer) =
        sprite.map(|sprite| (sprite.size, sprite.frame, sprite.offset, sprite.layer)).unwrap_or_default();
    Some(Picture {
        image: look.image.as_ref().or(sprite.map(|sprite| &sprite.image))?,
        size,
        frame: look.frame.or(body.walk_frame()).unwrap_or(frame),
        offset,
        layer,
        flip: Flip { diagonal: false, horizontal: look.flip.0, vertical: look.flip.1 },
        opacity: u8::MAX - look.transparency,
    })
}
