//! What a save keeps of bodies and contacts.

use serde::{Deserialize, Serialize};
use wirework_vm::{Machine, Object, Vec2};

use super::has_components;
use crate::{Body, Look, World};

/// What play has made of a world, by names and serials alone. All else comes from the project when it is restored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpaceImage {
    /// In order of creation.
    bodies: Vec<(Object, Changes)>,
    /// Each once, with its older object first.
    contacts: Vec<(Object, Object)>,
}

impl World {
    /// Its state between two ticks. Worlds that behave alike have the same image.
    pub(super) fn space_image(&self) -> SpaceImage {
        let changes = |body: &Body| Changes {
            position: (!body.is_as_placed).then_some(body.position),
            look: body.look.clone(),
            solid: body.solid,
        };
        let mut bodies: Vec<_> = self.space.bodies.iter().map(|(object, body)| (object, changes(body))).collect();
        bodies.retain(|(_, changes)| *changes != Changes::default());
        bodies.sort_unstable_by_key(|(object, _)| *object);
        SpaceImage {
            bodies,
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
            if let Some(gone) = body.look.image.take_if(|image| schema.files.exact(image).is_none()) {
                notes.push(format!("the image `{gone}` of `{}` is gone", machine.name(object)));
            }
            // The VM has already announced the objects that a patch adds.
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
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Changes {
    position: Option<Vec2>,
    look: Look,
    solid: Option<bool>,
}

fn body(machine: &Machine, object: Object, saved: Option<&Changes>) -> Option<Body> {
    let schema = machine.schema();
    let prefab = machine.prefab_of(object).map(|id| (id, &schema.prefabs[id].document));
    let placed = machine.placement_of(object).map(|id| schema.placements[id].at).map(|(x, y)| Vec2::new(x, y));
    if saved.is_none() && placed.is_none() && !prefab.is_some_and(|(_, prefab)| has_components(prefab)) {
        return None;
    }
    let Changes { position, look, solid } = saved.cloned().unwrap_or_default();
    let made = Body::new(prefab, machine.level_of(object), position.or(placed).unwrap_or_default());
    let is_as_placed = placed.is_some() && position.is_none();
    Some(Body { look, solid, is_as_placed, is_despawned: !machine.exists(object), ..made })
}
