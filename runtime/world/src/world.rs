//! The world, and what it does as the VM's host.

use std::sync::Arc;

use wirework_graph::{
    document::Prefab,
    model::{LevelId, PortId, Schema},
};
use wirework_vm::{Creation, Host, Machine, Object, Vec2};

use crate::{
    Body, ENTER, EXIT, Look, PRESSED, Picture, RELEASED,
    bodies::Bodies,
    map::{Map, Rect},
    movement::finite,
    triggers::Contacts,
};

/// What a project fixes about its world. Any number of games share one.
#[derive(Debug)]
pub struct Setting {
    pub(crate) schema: Arc<Schema>,
    /// By level.
    maps: Vec<Map>,
    no_map: Map,
    /// The ports that tell of each action's release and press.
    pub(crate) action_ports: Vec<[Option<PortId>; 2]>,
    /// The ports that tell of a contact's end and beginning.
    pub(crate) trigger_ports: [Option<PortId>; 2],
}

/// Everything of a running game that is not in the VM. It is plain data, and a clone is a snapshot.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) setting: Arc<Setting>,
    pub(crate) bodies: Bodies,
    pub(crate) contacts: Contacts,
    /// By action.
    pub(crate) held: Vec<bool>,
    /// Room for one movement's obstacles.
    pub(crate) obstacles: Vec<Rect>,
}

impl Setting {
    /// `map_of` gives the map at a path. A level without one blocks nothing.
    pub fn new(schema: Arc<Schema>, mut map_of: impl FnMut(&str) -> Option<Map>) -> Self {
        let maps = schema.levels.values().map(|level| level.map.as_deref().and_then(&mut map_of).unwrap_or_default());
        let ports = |action| [RELEASED, PRESSED].map(|event| schema.host_port(&format!("{event}:{action}")));
        Self {
            maps: maps.collect(),
            no_map: Map::default(),
            action_ports: schema.actions.names().map(ports).collect(),
            trigger_ports: [EXIT, ENTER].map(|event| schema.host_port(event)),
            schema,
        }
    }
}

impl World {
    /// A world with no objects.
    pub fn new(setting: Arc<Setting>) -> Self {
        let held = vec![false; setting.action_ports.len()];
        Self { setting, bodies: Bodies::default(), contacts: Contacts::default(), held, obstacles: Vec::new() }
    }

    /// A level's map.
    pub fn map(&self, level: Option<LevelId>) -> &Map {
        level.map_or(&self.setting.no_map, |level| &self.setting.maps[level.index()])
    }

    /// An object's body. It has one if it was placed, has a sprite or a collider, or has been given a position.
    #[inline]
    pub fn body(&self, object: Object) -> Option<&Body> {
        self.bodies.get(object)
    }

    /// Where an object's feet are. Without a body, that is the origin.
    #[inline]
    pub fn position(&self, object: Object) -> Vec2 {
        self.body(object).map(Body::position).unwrap_or_default()
    }

    /// An object's sprite.
    pub fn picture(&self, object: Object) -> Option<Picture<'_>> {
        self.body(object).and_then(|body| body.picture(self.prefab(body)))
    }

    /// The sprites of a level that is current, with where their feet are, in no useful order.
    pub fn pictures(&self, level: Option<LevelId>) -> impl Iterator<Item = (Object, Vec2, Picture<'_>)> {
        let shown = self.bodies.iter().filter(move |(_, body)| !body.is_despawned && body.level.or(level) == level);
        shown.filter_map(|(object, body)| Some((object, body.position, body.picture(self.prefab(body))?)))
    }

    /// An object's look, to change, unless it has been despawned.
    pub fn look_mut(&mut self, machine: &Machine, object: Object) -> Option<&mut Look> {
        self.embody(machine, object).then(|| self.bodies.get_mut(object)).flatten().map(|body| &mut body.look)
    }

    /// Has an object's collider block or not, whatever its prefab says.
    pub fn set_solid(&mut self, object: Object, solid: bool) {
        self.bodies.get_mut(object).into_iter().for_each(|body| body.solid = Some(solid));
    }

    /// Gives a living object a body if it has none, and says whether it is living.
    pub(crate) fn embody(&mut self, machine: &Machine, object: Object) -> bool {
        if let Some(body) = self.body(object) {
            return !body.is_despawned;
        }
        let exists = machine.exists(object);
        if exists {
            let body = Body::new(None, machine.level_of(object), Vec2::default());
            self.bodies.insert(machine.refresh(object), body);
        }
        exists
    }

    fn prefab(&self, body: &Body) -> Option<&Prefab> {
        body.prefab.map(|prefab| &self.setting.schema.prefabs[prefab].document)
    }
}

impl Host for World {
    fn created(&mut self, creation: &Creation) {
        let prefab = creation.prefab.map(|id| (id, &self.setting.schema.prefabs[id].document));
        let is_as_placed = creation.placement.is_some();
        // Creation cannot be refused, and no body may be nowhere.
        let position = finite("a position", creation.position).unwrap_or_default();
        if is_as_placed || position != Vec2::default() || prefab.is_some_and(|(_, of)| has_components(of)) {
            let body = Body { is_as_placed, ..Body::new(prefab, creation.level, position) };
            self.bodies.insert(creation.object, body);
        }
    }

    fn despawned(&mut self, object: Object) {
        self.bodies.change(object, |body| body.is_despawned = true);
    }

    fn freed(&mut self, object: Object) {
        self.bodies.remove(object);
    }
}

pub(crate) fn has_components(prefab: &Prefab) -> bool {
    prefab.sprite.is_some() || prefab.collider.is_some()
}
