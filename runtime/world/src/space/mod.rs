//! Where things are: bodies, movement, triggers and the camera.

mod bodies;
mod body;
mod camera;
mod image;
mod motion;
mod movement;
mod queries;
mod route;
mod spatial;
mod steering;
mod tiles;
mod triggers;
mod walk;

pub use body::{Body, ahead, centre};
pub use camera::Focus;
pub use motion::Arrival;
pub use movement::TOUCH;
pub use queries::INTERACT;
pub use route::{Meeting, Reach, Scout};
pub use triggers::{ENTER, EXIT};
pub use walk::Goal;
use wirework_graph::{
    document::Prefab,
    model::{LevelId, PortId, Schema},
};
use wirework_vm::{Creation, Machine, Object, Refusal, Ticket, Vec2};

use self::{
    bodies::Bodies, camera::Camera, image::SpaceImage, motion::Motions, movement::finite, route::Charts, tiles::Edits,
    triggers::Contacts,
};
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
    charts: Vec<Charts>,
    no_map: Map,
    ports: Ports,
}

#[derive(Debug)]
struct Ports {
    /// Those that tell of a contact's end and beginning.
    contact: [Option<PortId>; 2],
    touch: Option<PortId>,
    interact: Option<PortId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Space {
    pub bodies: Bodies,
    contacts: Contacts,
    motions: Motions,
    edits: Edits,
    camera: Camera,
    /// The tick of the last step.
    now: u64,
    /// Room for one movement's obstacles.
    obstacles: Vec<Rect>,
}

impl Places {
    /// `map_of` gives a level's map. A level without one blocks nothing.
    pub fn new(schema: &Schema, mut map_of: impl FnMut(LevelId) -> Option<Map>) -> Self {
        let maps = schema.levels.ids().map(|level| map_of(level).unwrap_or_default());
        let port = |event| schema.host_port(event);
        let ports = Ports { contact: [EXIT, ENTER].map(port), touch: port(TOUCH), interact: port(INTERACT) };
        let charts = schema.levels.ids().map(|_| Charts::default()).collect();
        Self { maps: maps.collect(), charts, no_map: Map::default(), ports }
    }
}

impl World {
    /// An object's body. It has one if it was placed, has a sprite or a collider, or has been given a position.
    #[inline]
    #[doc(hidden)]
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
            let body = Body::new(machine.schema(), (None, None), machine.level_of(object), Vec2::default());
            self.space.bodies.insert(machine.refresh(object), body);
        }
        exists
    }

    /// The bodies that take part in a level that is current, in no useful order.
    #[doc(hidden)]
    pub fn bodies_in(&self, level: Option<LevelId>) -> impl Iterator<Item = (Object, &Body)> {
        self.space.bodies.iter().filter(move |(_, body)| body.is_there() && body.level.or(level) == level)
    }

    pub(crate) fn prefab(&self, body: &Body) -> Option<&Prefab> {
        body.prefab.map(|prefab| &self.setting.schema.prefabs[prefab].document)
    }
}

impl Part for Space {
    type Image = SpaceImage;

    fn created(world: &mut World, creation: &Creation) {
        let (schema, is_as_placed) = (&world.setting.schema, creation.placement.is_some());
        // Creation cannot be refused, and no body may be nowhere.
        let position = finite("a position", creation.position).unwrap_or_default();
        let has_components = creation.prefab.is_some_and(|id| has_components(&schema.prefabs[id].document));
        if is_as_placed || position != Vec2::default() || has_components {
            let made = Body::new(schema, (creation.prefab, creation.placement), creation.level, position);
            world.space.bodies.insert(creation.object, Body { is_as_placed, ..made });
        }
    }

    fn despawned(world: &mut World, object: Object) {
        world.space.bodies.change(object, |body| body.is_despawned = true);
    }

    fn freed(world: &mut World, object: Object) {
        world.space.bodies.remove(object);
    }

    fn moved(world: &mut World, object: Object, level: LevelId) {
        world.space.bodies.change(object, |body| body.level = body.level.and(Some(level)));
        world.space.motions.forget_route(object);
    }

    fn presence(world: &mut World, object: Object, is_present: bool) {
        world.space.bodies.change(object, |body| body.is_hidden = !is_present);
    }

    fn cancelled(world: &mut World, ticket: Ticket) {
        world.space.motions.cancel(ticket);
        world.space.camera.cancel(ticket);
    }

    fn step(world: &mut World, machine: &mut Machine) -> Result<(), Refusal> {
        world.space.now = machine.tick();
        world.step_motions(machine).and(world.find_contacts(machine)).and(world.step_camera(machine))
    }

    fn image(world: &World) -> SpaceImage {
        world.space_image()
    }

    fn before_restoring(_: &Setting, image: &SpaceImage) -> Self {
        image.before_restoring()
    }

    fn finish_restoring(world: &mut World, machine: &Machine, image: &SpaceImage, notes: &mut Vec<String>) {
        world.restore_space(machine, image, notes);
    }
}

fn has_components(prefab: &Prefab) -> bool {
    let Prefab { sprite, collider, light, emitter, walker, .. } = prefab;
    sprite.is_some() || collider.is_some() || light.is_some() || emitter.is_some() || walker.is_some()
}
