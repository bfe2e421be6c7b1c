//! An object's components.

use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name,
    document::{Collider, Prefab},
    model::{LevelId, PrefabId},
};
use wirework_vm::Vec2;

use crate::map::{Flip, Rect};

/// What an object is in the world. Whatever no graph has changed is read from its prefab, and so follows a patch.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub(crate) position: Vec2,
    pub(crate) look: Look,
    pub(crate) prefab: Option<PrefabId>,
    /// Without one, it is in whichever level is current.
    pub(crate) level: Option<LevelId>,
    /// Its collider's box, from its feet.
    pub(crate) shape: Option<Rect>,
    pub(crate) is_trigger: bool,
    /// Whether it blocks, if a graph has said so.
    pub(crate) solid: Option<bool>,
    /// Whether it still is where its level has put it.
    pub(crate) is_as_placed: bool,
    pub(crate) is_despawned: bool,
    /// Whether it is among those whose contacts must be found again.
    pub(crate) is_stirred: bool,
}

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

impl Body {
    /// Where its feet are.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The room that its collider takes.
    pub fn collider(&self) -> Option<Rect> {
        self.shape.map(|shape| shape.shifted(self.feet()))
    }

    /// Whether its collider stops others, and is stopped by them.
    pub fn is_solid(&self) -> bool {
        self.shape.is_some() && !self.is_despawned && self.solid.unwrap_or(!self.is_trigger)
    }

    pub(crate) fn new(prefab: Option<(PrefabId, &Prefab)>, level: Option<LevelId>, position: Vec2) -> Self {
        let collider = prefab.and_then(|(_, prefab)| prefab.collider.as_ref());
        Self {
            position,
            look: Look::default(),
            prefab: prefab.map(|(id, _)| id),
            level,
            shape: collider.map(|Collider { size, offset, .. }| Rect::standing(*offset, *size)),
            is_trigger: collider.is_some_and(|collider| collider.trigger),
            solid: None,
            is_as_placed: false,
            is_despawned: false,
            is_stirred: false,
        }
    }

    /// A box around its feet and its collider.
    pub(crate) fn extent(&self) -> Rect {
        let feet = Rect::new(self.feet(), (0.0, 0.0));
        self.collider().map_or(feet, |collider| collider.union(feet))
    }

    pub(crate) fn picture<'a>(&'a self, prefab: Option<&'a Prefab>) -> Option<Picture<'a>> {
        let (look, sprite) = (&self.look, prefab.and_then(|prefab| prefab.sprite.as_ref()));
        let (size, frame, offset, layer) =
            sprite.map(|sprite| (sprite.size, sprite.frame, sprite.offset, sprite.layer)).unwrap_or_default();
        Some(Picture {
            image: look.image.as_ref().or(sprite.map(|sprite| &sprite.image))?,
            size,
            frame: look.frame.unwrap_or(frame),
            offset,
            layer,
            flip: Flip { diagonal: false, horizontal: look.flip.0, vertical: look.flip.1 },
            opacity: u8::MAX - look.transparency,
        })
    }

    fn feet(&self) -> (f64, f64) {
        (self.position.x, self.position.y)
    }
}
