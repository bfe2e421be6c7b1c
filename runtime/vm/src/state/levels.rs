//! Creating, entering and leaving levels, and which of their objects are present.

use wirework_graph::{
    Type,
    document::Leaving,
    model::{LevelId, PlacementId},
};

use super::{ClockId, InstanceId, Notice, Origin, Presence, Stage, State, Watch};
use crate::{Object, Ordered, Value, Vec2, program::Program};

impl State {
    #[inline]
    pub fn placed(&mut self, program: &Program, placement: PlacementId) -> Object {
        if self.placed[placement.index()].is_none() {
            self.add_level(program, program.schema.placements[placement].level);
        }
        self.placed[placement.index()]
    }

    /// Adds the level's placements that have never been created, and then the object of its own graph.
    pub fn add_level(&mut self, program: &Program, level: LevelId) {
        let (declared, clock) = (&program.schema.levels[level], ClockId::of(Some(level)));
        let is_new = !std::mem::replace(&mut self.visited[level.index()], true);
        for placement in declared.placements.clone().map(PlacementId::new) {
            if self.placed[placement.index()].is_none() {
                let (x, y) = program.schema.placements[placement].at;
                self.placed[placement.index()] =
                    self.add_object(program, Origin::Placement(placement), clock, Vec2::new(x, y));
            }
        }
        if is_new && declared.graph.is_some() {
            self.add_object(program, Origin::Level(level), clock, Vec2::default());
        }
    }

    /// Makes a level the current one, and resets what asks for that in the one that is left.
    pub fn enter_level(&mut self, program: &Program, level: LevelId) {
        if let Some(left) = self.level.replace(level).filter(|left| *left != level) {
            self.clocks[ClockId::of(Some(left))].running = false;
            self.reset_level(program, left);
        }
        self.add_level(program, level);
        self.finish_objects(program);
        self.refresh_clocks(program);
        self.work.has_entered = true;
    }

    /// Makes an object one of a level's, unless it belongs to the whole game.
    pub fn move_to_level(&mut self, object: Object, level: LevelId) {
        let (object, home) = (self.objects.refresh(object), ClockId::of(Some(level)));
        let moves = |entity: &&mut super::Entity| entity.alive && entity.level().is_some() && entity.home != home;
        if let Some(entity) = self.objects.get_mut(object).filter(moves) {
            entity.home = home;
            self.reclock(&[object]);
            self.outbox.notices.push(Notice::Moved(object, level));
        }
    }

    pub fn presence(&self, object: Object) -> Presence {
        self.objects.extra(object).map_or(Presence::Shown, |extra| extra.presence)
    }

    /// Hides or shows objects.
    pub fn set_presence(&mut self, changes: &[(Object, Presence)]) {
        for &(object, presence) in changes {
            let Some(extra) = self.objects.extra_mut(object) else { continue };
            let was = std::mem::replace(&mut extra.presence, presence);
            if was == Presence::Hidden || presence == Presence::Hidden {
                self.outbox.notices.push(Notice::Presence(object, presence != Presence::Hidden));
            }
        }
        self.reclock(&changes.iter().map(|(object, _)| *object).collect::<Vec<_>>());
    }

    fn reset_level(&mut self, program: &Program, level: LevelId) {
        let schema = &*program.schema;
        let resets = |origin: Origin| {
            origin.prefab(schema).is_some_and(|prefab| schema.prefabs[prefab].document.leaving == Leaving::Reset)
        };
        if !schema.prefabs.ids().any(|prefab| resets(Origin::Prefab(prefab))) {
            return;
        }
        for object in self.objects.sorted() {
            if self.objects.get(object).is_some_and(|entity| entity.level() == Some(level) && resets(entity.origin)) {
                self.despawn(program, object);
            }
        }
        // One that has moved to another level lives on there.
        let renewed = schema.levels[level].placements.clone().filter(|index| {
            resets(Origin::Placement(PlacementId::new(*index))) && self.objects.living(self.placed[*index]).is_none()
        });
        let renewed: Vec<_> = renewed.map(|index| (index, self.placed[index])).collect();
        renewed.iter().for_each(|(index, _)| self.placed[*index] = Object::NONE);
        self.add_level(program, level);
        let successors = renewed.into_iter().map(|(index, old)| (old, self.placed[index]));
        self.hand_over(program, &successors.filter(|(old, _)| !old.is_none()).collect());
    }

    /// Has the variables and globals that named some objects, at any depth, name their successors.
    fn hand_over(&mut self, program: &Program, successors: &Ordered<Object, Object>) {
        fn names_objects(ty: &Type) -> bool {
            match ty {
                Type::List(item) => names_objects(item),
                Type::Map(key, value) => names_objects(key) || names_objects(value),
                _ => matches!(ty, Type::Object | Type::Struct(_)),
            }
        }
        let renewed = |value: Value| value.with_objects(&|object| successors.get(&object).copied());
        let schema = &*program.schema;
        for (graph, _, interface) in schema.graphs.iter().filter(|_| !successors.is_empty()) {
            for (variable, ..) in interface.variables.iter().filter(|(.., declared)| names_objects(declared.ty())) {
                for row in 0..self.tables[graph.index()].instances.len() as u32 {
                    let id = InstanceId { graph, row };
                    if self.instance(id).stage != Stage::Freed
                        && let Some(value) = renewed(self.variable(program, id, variable))
                    {
                        self.set_variable(program, id, variable, value);
                    }
                }
            }
        }
        for (global, ..) in schema.globals.iter().filter(|(.., declared)| names_objects(declared.ty())) {
            if let Some(value) = renewed(self.global(program, global)) {
                self.globals().set(program.globals.fields[global], value);
                self.watches.touch(Watch::Global(global as u32));
            }
        }
    }
}
