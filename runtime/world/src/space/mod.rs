//! Where things are: bodies, movement, triggers and the camera.

mod bodies;
mod body;
mod camera;
mod image;
mod movement;
mod spatial;
mod triggers;

pub use body::Body;
pub use triggers::{ENTER, EXIT};
use wirework_graph::{
    document::Prefab,
    model::{LevelId, PortId, Schema},
};
use wirework_vm::{Creation, Machine, Object, Refusal, Vec2};

use self::{bodies::Bodies, image::SpaceImage, movement::finite, triggers::Contacts};
use crate::{
    Setting, World,
    map::{Map, Rect},
    part::Part,
};

/// What a project fixes about its levels.
#[derive(Debug)]
pub struct Places {
    /// By level.
    maps: Vec<Map>,
    no_map: Map,
    /// The ports that tell of a contact's end and beginning.
    trigger_ports: [Option<PortId>; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Space {
    pub bodies: Bodies,
    contacts: Contacts,
    /// Room for one movement's obstacles.
    obstacles: Vec<Rect>,
}

impl Places {
    /// `map_of` gives a level's map. A level without one blocks nothing.
    pub fn new(schema: &Schema, mut map_of: impl FnMut(LevelId) -> Option<Map>) -> Self {
        let maps = schema.levels.ids().map(|level| map_of(level).unwrap_or_default());
        Self {
            maps: maps.collect(),
            no_map: Map::default(),
            trigger_ports: [EXIT, ENTER].map(|event| schema.host_port(event)),
        }
    }
}

impl World {
    /// The player has pressed `confirm`, and nothing else has taken it: tells what the player faces.
    pub(crate) fn interact(&mut self, _machine: &mut Machine) -> Result<(), Refusal> {
        Ok(())
    }

    /// A level's map.
    pub fn map(&self, level: Option<LevelId>) -> &Map {
        level.map_or(&self.setting.places.no_map, |level| &self.setting.places.maps[level.index()])
    }

    /// An object's body. It has one if it was placed, has a sprite or a collider, or has been given a position.
    #[inline]
    pub fn body(&self, object: Object) -> Option<&Body> {
        self.space.bodies.get(object)
    }

    /// Where an object's feet are. Without a body, that is the origin.
    #[inline]
    pub fn position(&self, object: Object) -> Vec2 {
        self.body(object).map(Body::position).unwrap_or_default()
    }

    /// Has an object's collider block or not, whatever its prefab says.
    pub fn set_solid(&mut self, object: Object, solid: bool) {
        self.space.bodies.get_mut(object).into_iter().for_each(|body| body.solid = Some(solid));
    }

    /// Gives a living object a body if it has none, and says whether it is living.
    pub(crate) fn embody(&mut self, machine: &Machine, object: Object) -> bool {
        if let Some(body) = self.body(object) {
            return !body.is_despawned;
        }
        let exists = machine.exists(object);
        if exists {
            let body = Body::new(None, machine.level_of(object), Vec2::default());
            self.space.bodies.insert(machine.refresh(object), body);
        }
        exists
    }

    /// The bodies that take part in a level that is current, in no useful order.
    pub fn bodies_in(&self, level: Option<LevelId>) -> impl Iterator<Item = (Object, &Body)> {
        self.space.bodies.iter().filter(move |(_, body)| !body.is_despawned && body.level.or(level) == level)
    }

    pub(crate) fn prefab(&self, body: &Body) -> Option<&Prefab> {
        body.prefab.map(|prefab| &self.setting.schema.prefabs[prefab].document)
    }
}

impl Part for Space {
    type Image = SpaceImage;

    fn created(world: &mut World, creation: &Creation) {
        let prefab = creation.prefab.map(|id| (id, &world.setting.schema.prefabs[id].document));
        let is_as_placed = creation.placement.is_some();
        // Creation cannot be refused, and no body may be nowhere.
        let position = finite("a position", creation.position).unwrap_or_default();
        if is_as_placed || position != Vec2::default() || prefab.is_some_and(|(_, of)| has_components(of)) {
            let body = Body { is_as_placed, ..Body::new(prefab, creation.level, position) };
            world.space.bodies.insert(creation.object, body);
        }
    }

    fn despawned(world: &mut World, object: Object) {
        world.space.bodies.change(object, |body| body.is_despawned = true);
    }

    fn freed(world: &mut World, object: Object) {
        world.space.bodies.remove(object);
    }

    fn step(world: &mut World, machine: &mut Machine) -> Result<(), Refusal> {
        world.find_contacts(machine)
    }

    fn image(world: &World) -> SpaceImage {
        world.space_image()
    }

    fn before_restoring(_: &Setting, _: &SpaceImage) -> Self {
        Self::default()
    }

    fn finish_restoring(world: &mut World, machine: &Machine, image: &SpaceImage, notes: &mut Vec<String>) {
        world.restore_space(machine, image, notes);
    }
}

fn has_components(prefab: &Prefab) -> bool {
    prefab.sprite.is_some() || prefab.collider.is_some() || prefab.light.is_some() || prefab.emitter.is_some()
}
