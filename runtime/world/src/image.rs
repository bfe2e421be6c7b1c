//! The world's part of a save.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework_graph::Name;
use wirework_vm::{Machine, Object, Vec2};

use crate::{Body, Look, Setting, World, world::has_components};

/// What play has made of a world, by names and serials alone. All else comes from the project when it is restored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldImage {
    /// In order of creation.
    bodies: Vec<(Object, Changes)>,
    /// Each once, with its older object first.
    contacts: Vec<(Object, Object)>,
    held: Vec<Name>,
}

impl World {
    /// Its state between two ticks. Worlds that behave alike have the same image.
    pub fn image(&self) -> WorldImage {
        let changes = |body: &Body| Changes {
            position: (!body.is_as_placed).then_some(body.position),
            look: body.look.clone(),
            solid: body.solid,
        };
        let mut bodies: Vec<_> = self.bodies.iter().map(|(object, body)| (object, changes(body))).collect();
        bodies.retain(|(_, changes)| *changes != Changes::default());
        bodies.sort_unstable_by_key(|(object, _)| *object);
        let held = self.setting.schema.actions.iter().filter(|(action, ..)| self.held[*action]);
        WorldImage {
            bodies,
            contacts: self.contacts.pairs.iter().copied().filter(|(one, other)| one < other).collect(),
            held: held.map(|(_, name, ())| name.clone()).collect(),
        }
    }

    /// The host to restore a VM with, for a project that may have changed since the image was made.
    ///
    /// Only that gives objects their handles, prefabs and levels, so it has no bodies before
    /// [`finish_restoring`](Self::finish_restoring).
    pub fn before_restoring(setting: Arc<Setting>, image: &WorldImage) -> Self {
        let held = setting.schema.actions.iter().map(|(_, name, ())| image.held.contains(name)).collect();
        Self { held, ..Self::new(setting) }
    }

    /// Gives the restored objects their bodies, and lists what no longer fits the project.
    pub fn finish_restoring(&mut self, machine: &Machine, image: &WorldImage) -> Vec<String> {
        let (schema, mut notes) = (machine.schema(), Vec::new());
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
                self.bodies.insert(object, body);
            }
        }
        for (one, other) in &image.contacts {
            let [one, other] =
                [one, other].map(|object| objects.binary_search(object).map_or(*object, |at| objects[at]));
            self.contacts.pairs.extend([(one, other), (other, one)]);
            self.bodies.stir(one);
        }
        notes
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
