//! An object's components.

use wirework_graph::{
    document::{Collider, Prefab},
    model::{LevelId, PrefabId},
};
use wirework_vm::Vec2;

use crate::{Look, map::Rect};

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

impl Body {
    /// Where its feet are.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The room that its collider takes.
    pub fn collider(&self) -> Option<Rect> {
        self.shape.map(|shape| shape.shifted(self.feet()))
    }

    /// The frame that its facing and its walk cycle ask for, if it has one.
    pub(crate) fn walk_frame(&self) -> Option<u32> {
        None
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

    fn feet(&self) -> (f64, f64) {
        (self.position.x, self.position.y)
    }
}
