//! What a save keeps of bodies, their movements, the maps and the camera.

use serde::{Deserialize, Serialize};
use wirework_graph::Name;
use wirework_vm::{Machine, Object, Vec2};

use super::{
    Space,
    body::Gait,
    camera::Camera,
    has_components,
    motion::{Motion, Motions},
    tiles,
};
use crate::{Body, Look, World};

/// What play has made of a world, by names and serials alone. All else comes from the project when it is restored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpaceImage {
    /// In order of creation.
    bodies: Vec<(Object, Changes)>,
    /// Each once, with its older object first.
    contacts: Vec<(Object, Object)>,
    crossings: Vec<(Object, Object)>,
    motions: Vec<(Object, Motion)>,
    /// By level.
    maps: Vec<(Name, tiles::Changes)>,
    camera: Camera,
    now: u64,
}

impl SpaceImage {
    /// The part with the flows that it keeps waiting, of which a patch may cancel some.
    pub(super) fn before_restoring(&self) -> Space {
        Space {
            motions: Motions::restore(&self.motions),
            camera: self.camera.clone(),
            now: self.now,
            ..Space::default()
        }
    }
}

impl World {
    /// Its state between two ticks. Worlds that behave alike have the same image.
    pub(super) fn space_image(&self) -> SpaceImage {
        let changes = |body: &Body| Changes {
            position: (!body.is_as_placed).then_some(body.position),
            look: body.look.clone(),
            solid: body.solid,
            gait: body.gait,
        };
        let mut bodies: Vec<_> = self.space.bodies.iter().map(|(object, body)| (object, changes(body))).collect();
        bodies.retain(|(_, changes)| *changes != Changes::default());
        bodies.sort_unstable_by_key(|(object, _)| *object);
        let mut crossings = self.space.contacts.crossings.clone();
        crossings.sort_unstable();
        crossings.dedup();
        let motions = self.space.motions.by_object.iter().filter(|(_, motion)| !motion.is_idle());
        SpaceImage {
            bodies,
            crossings,
            motions: motions.map(|(object, motion)| (*object, motion.clone())).collect(),
            maps: self.map_changes(),
            camera: self.space.camera.clone(),
            now: self.space.now,
            contacts: self.space.contacts.pairs.iter().copied().filter(|(one, other)| one < other).collect(),
        }
    }

    /// Gives the restored objects their bodies, and lists what no longer fits the project.
    pub(super) fn restore_space(&mut self, machine: &Machine, image: &SpaceImage, notes: &mut Vec<String>) {
        let schema = machine.schema();
        // These have their slots, which an image's handles lack or have wrong.
        let objects = machine.objects();
        for &object in &objects {
            let saved = image.bodies.binary_search_by_key(&object, |(object, _)| *object).ok();
            let Some(mut body) = body(machine, object, saved.map(|index| &image.bodies[index].1)) else { continue };
            if let Some(gone) = body.look.image.take_if(|image| schema.file_named(image).is_none()) {
                notes.push(format!("the image `{gone}` of `{}` is gone", machine.name(object)));
            }
            // The VM has already announced the objects that a patch adds.
            if body.gait.heading.is_some() {
                self.space.motions.by_object.entry(object).or_default();
            }
            if self.body(object).is_none() {
                self.space.bodies.insert(object, body);
            }
        }
        for (one, other) in &image.contacts {
            let [one, other] =
                [one, other].map(|object| objects.binary_search(object).map_or(*object, |at| objects[at]));
            self.space.contacts.pairs.extend([(one, other), (other, one)]);
            self.space.bodies.stir(one);
        }
        let crossings = image.crossings.iter().map(|(one, other)| (machine.refresh(*one), machine.refresh(*other)));
        self.space.contacts.crossings = crossings.collect();
        self.space.motions.refresh(machine);
        self.space.camera.follow_renames(schema);
        self.restore_maps(&image.maps, notes);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Changes {
    position: Option<Vec2>,
    look: Look,
    solid: Option<bool>,
    gait: Gait,
}

fn body(machine: &Machine, object: Object, saved: Option<&Changes>) -> Option<Body> {
    let schema = machine.schema();
    let (prefab, placement) = (machine.prefab_of(object), machine.placement_of(object));
    let placed = placement.map(|id| schema.placements[id].at).map(|(x, y)| Vec2::new(x, y));
    if saved.is_none() && placed.is_none() && !prefab.is_some_and(|id| has_components(&schema.prefabs[id].document)) {
        return None;
    }
    let Changes { position, look, solid, gait } = saved.cloned().unwrap_or_default();
    let made =
        Body::new(schema, (prefab, placement), machine.level_of(object), position.or(placed).unwrap_or_default());
    let is_as_placed = placed.is_some() && position.is_none();
    let (is_despawned, is_hidden) = (!machine.exists(object), !machine.is_present(object));
    Some(Body { look, solid, gait, is_as_placed, is_despawned, is_hidden, ..made })
}
