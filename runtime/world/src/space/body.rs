//! An object's components.

use serde::{Deserialize, Serialize};
use wirework_graph::{
    document::{Collider, Facing, Shape},
    model::{LevelId, PlacementId, PrefabId, Schema},
};
use wirework_vm::{Object, Vec2};

use crate::{Look, map::Rect};

/// What an object is in the world. Whatever no graph has changed is read from its prefab, and so follows a patch.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub(crate) position: Vec2,
    pub(crate) look: Look,
    pub(crate) gait: Gait,
    pub(crate) prefab: Option<PrefabId>,
    /// Without one, it is in whichever level is current.
    pub(crate) level: Option<LevelId>,
    /// Its collider's box, from its feet.
    pub(crate) shape: Option<Rect>,
    /// The bit of its collision layer, and those of the layers that it meets.
    pub(super) layer: u32,
    pub(super) mask: u32,
    /// The way that its level has it look.
    pub(super) first_facing: Facing,
    pub(crate) is_trigger: bool,
    pub(crate) is_walker: bool,
    /// Whether it blocks, if a graph has said so.
    pub(crate) solid: Option<bool>,
    /// Whether it still is where its level has put it.
    pub(crate) is_as_placed: bool,
    pub(crate) is_despawned: bool,
    /// Whether its `present` condition is false.
    pub(crate) is_hidden: bool,
    /// Whether it is among those whose contacts must be found again.
    pub(crate) is_stirred: bool,
}

/// How a body has been moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gait {
    pub facing: Option<Facing>,
    /// How far it has walked since it last stood still, and the tick of its last step.
    pub stride: Option<(f64, u64)>,
    /// Pixels a second, if a graph has said so.
    pub speed: Option<f64>,
    /// Where its step on the grid will end. It blocks all the way there, so that no other takes that cell.
    pub heading: Option<Vec2>,
    /// What stopped its last movement, and on which side. A wall is no object.
    pub pressing: Option<(Object, Facing)>,
}

/// The map is on the first collision layer, and colliders that name none are on the second.
const WALLS: u32 = 1;
const DEFAULT_LAYER: u32 = 2;

impl Body {
    /// Where its feet are.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The way that it looks.
    pub fn facing(&self) -> Facing {
        self.gait.facing.unwrap_or(self.first_facing)
    }

    /// The room that its collider takes.
    pub fn collider(&self) -> Option<Rect> {
        self.shape.map(|shape| shape.shifted(pair(self.position)))
    }

    /// Whether its collider stops others, and is stopped by them.
    pub fn is_solid(&self) -> bool {
        self.shape.is_some() && self.is_there() && self.solid.unwrap_or(!self.is_trigger)
    }

    pub(crate) fn new(
        schema: &Schema,
        (prefab, placement): (Option<PrefabId>, Option<PlacementId>),
        level: Option<LevelId>,
        position: Vec2,
    ) -> Self {
        let (document, placement) =
            (prefab.map(|id| &schema.prefabs[id].document), placement.map(|id| &schema.placements[id]));
        let collider = document.and_then(|prefab| prefab.collider.as_ref());
        let region = match placement.and_then(|placement| placement.shape.as_ref()) {
            Some(Shape::Region(width, height)) => Some(Rect::standing((0.0, 0.0), (*width, *height))),
            _ => None,
        };
        let bit = |name: &str| schema.collision_layers.exact(name).and_then(|layer| 1_u32.checked_shl(layer as u32));
        let mask = collider.and_then(|collider| collider.mask.as_ref());
        Self {
            position,
            look: Look::default(),
            gait: Gait::default(),
            prefab,
            level,
            shape: region.or(collider.map(|Collider { size, offset, .. }| Rect::standing(*offset, *size))),
            layer: collider.and_then(|collider| bit(collider.layer.as_ref()?)).unwrap_or(DEFAULT_LAYER),
            mask: mask
                .map_or(u32::MAX, |names| names.iter().filter_map(|name| bit(name)).fold(0, |all, one| all | one)),
            first_facing: placement.and_then(|placement| placement.facing).unwrap_or_default(),
            is_trigger: collider.map_or(region.is_some(), |collider| collider.trigger),
            is_walker: document.is_some_and(|prefab| prefab.walker.is_some()),
            solid: None,
            is_as_placed: false,
            is_despawned: false,
            is_hidden: false,
            is_stirred: false,
        }
    }

    /// Whether it can be seen and touched.
    pub(crate) fn is_there(&self) -> bool {
        !self.is_despawned && !self.is_hidden
    }

    /// Whether each is on a layer that the other meets.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.mask & other.layer != 0 && other.mask & self.layer != 0
    }

    pub(crate) fn meets_walls(&self) -> bool {
        self.shape.is_some() && self.mask & WALLS != 0
    }

    /// The room that it denies to `mover`.
    #[inline]
    pub(crate) fn in_the_way_of(&self, mover: &Self) -> Option<Rect> {
        self.claim().filter(|_| self.is_solid() && self.meets(mover))
    }

    /// Its collider, or else the point of its feet.
    pub(crate) fn footprint(&self) -> Rect {
        self.collider().unwrap_or(point(self.position))
    }

    /// Where it will next stand still.
    pub(crate) fn resting_place(&self) -> Vec2 {
        self.gait.heading.unwrap_or(self.position)
    }

    /// Whether it has walked in this tick, or since.
    pub(crate) fn has_walked_since(&self, time: u64) -> bool {
        self.gait.stride.is_some_and(|(_, last)| last >= time)
    }

    /// Turns it along a direction. On a diagonal it keeps the way that it looks, if that is one of the two.
    pub(crate) fn turn(&mut self, Vec2 { x, y }: Vec2) {
        let across = if x < 0.0 { Facing::Left } else { Facing::Right };
        let down = if y < 0.0 { Facing::Up } else { Facing::Down };
        let bias = if self.facing() == across {
            1.125
        } else if self.facing() == down {
            0.875
        } else {
            1.0
        };
        if x != 0.0 || y != 0.0 {
            self.gait.facing = Some(if x.abs() * bias >= y.abs() { across } else { down });
        }
    }

    /// A box around its feet and all that it blocks.
    pub(crate) fn extent(&self) -> Rect {
        let feet = point(self.position);
        self.claim().map_or(feet, |claim| claim.union(feet))
    }

    fn claim(&self) -> Option<Rect> {
        let (shape, collider) = (self.shape?, self.collider()?);
        Some(self.gait.heading.map_or(collider, |heading| collider.union(shape.shifted(pair(heading)))))
    }
}

pub(super) fn pair(Vec2 { x, y }: Vec2) -> (f64, f64) {
    (x, y)
}

pub(super) fn point(at: Vec2) -> Rect {
    Rect { min: pair(at), max: pair(at) }
}

/// The middle of a box.
pub fn centre(Rect { min, max }: Rect) -> Vec2 {
    Vec2::new(f64::midpoint(min.0, max.0), f64::midpoint(min.1, max.1))
}

/// One pixel along a facing.
pub fn ahead(facing: Facing) -> Vec2 {
    let (x, y) = facing.step();
    Vec2::new(x, y)
}
