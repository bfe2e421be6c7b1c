//! Creating, despawning and freeing objects.

use slotmap::Key;
use wirework_graph::model::{Attached, Expr, GraphId};

use super::{ClockId, FlowId, Instance, InstanceId, Later, Notice, Origin, Stage, State, Watch, past_limit};
use crate::{Creation, Failure, Object, Value, Vec2, program::Program};

impl State {
    /// Creates an object on a clock. Its start handlers run before any other event.
    pub fn spawn(
        &mut self,
        program: &Program,
        origin: Origin,
        clock: ClockId,
        position: Vec2,
    ) -> Result<Object, Failure> {
        // Levels are created whatever the limit, so some slots stay free for them.
        let limit = program.limits.objects.min(Object::NO_SLOT as u32 / 2);
        if self.objects.len() - self.objects.dying.len() >= limit as usize {
            return Err(past_limit("objects", limit, "objects would be alive"));
        }
        let object = self.add_object(program, origin, clock, position);
        self.finish_objects(program);
        Ok(object)
    }

    /// An object that has no instances until [`finish_objects`](Self::finish_objects), so that others can name it.
    pub fn add_object(&mut self, program: &Program, origin: Origin, clock: ClockId, position: Vec2) -> Object {
        let object = self.objects.insert(&program.schema, origin, clock, None);
        let placement = if let Origin::Placement(placement) = origin { Some(placement) } else { None };
        let level = self.objects.get(object).and_then(super::Entity::level);
        self.outbox.notices.push(Notice::Created(Creation {
            object,
            name: "",
            prefab: origin.prefab(&program.schema),
            placement,
            level,
            position,
        }));
        self.work.unfinished.push_back(object);
        object
    }

    pub fn finish_objects(&mut self, program: &Program) {
        while let Some(object) = self.work.unfinished.pop_front() {
            let parts = self.instantiate(program, object);
            self.queue.starts.extend((0..parts).map(|part| (object, part)));
        }
    }

    /// Gives an object the instances that its origin asks for, and says how many those are.
    pub fn instantiate(&mut self, program: &Program, object: Object) -> u16 {
        let Some((origin, clock)) = self.objects.get(object).map(|entity| (entity.origin, entity.clock)) else {
            return 0;
        };
        let (behaviours, lone) = origin.behaviours(program);
        let mut parts = 0;
        for (graph, variables) in behaviours
            .iter()
            .map(|attached| (attached.graph, &attached.variables[..]))
            .chain(lone.map(|graph| (graph, &[][..])))
        {
            let mut pending = smallvec::SmallVec::<[_; 4]>::from_elem((graph, 0, variables), 1);
            while let Some((graph, offset, variables)) = pending.pop() {
                // Streams depend on names and not on positions, so adding a behaviour changes no other's numbers.
                let stream =
                    xxhash_rust::xxh3::xxh3_64_with_seed(program.schema.graphs.name(graph).as_bytes(), self.seed);
                let identity = [object.serial(), if offset == 0 { 0 } else { u64::from(parts) }].map(u64::to_le_bytes);
                let random = crate::Random(xxhash_rust::xxh3::xxh3_64_with_seed(identity.as_flattened(), stream));
                let instance =
                    Instance { object, random, flows: FlowId::null(), part: parts, offset, clock, stage: Stage::New };
                let id =
                    InstanceId { graph, row: self.tables[graph.index()].push(&program[graph].variables, instance) };
                self.objects.get_mut(object).into_iter().for_each(|entity| entity.parts.push(id));
                let declared = &program.schema.graphs[graph].variables;
                let placed =
                    program[graph].variables.placed.iter().map(|variable| (*variable, &declared[*variable].value));
                for (variable, value) in placed.chain(variables.iter().map(|(variable, value)| (*variable, value))) {
                    let value = self.literal(program, value);
                    self.row(id).set(program[graph].variables.fields[variable], value);
                }
                pending.extend(
                    program[graph].parts.iter().rev().map(|part| (part.graph, part.offset, &part.variables[..])),
                );
                parts += 1;
            }
        }
        self.objects.readdress(object);
        parts
    }

    /// A literal's value. Naming a placement adds its level's objects, which the caller must finish.
    pub fn literal(&mut self, program: &Program, literal: &Expr) -> Value {
        Value::of_literal(&program.schema, literal, &mut |placement| self.placed(program, placement))
    }

    /// A literal's value, in which a placement that has not been created is none.
    pub fn known_literal(&self, program: &Program, literal: &Expr) -> Value {
        Value::of_literal(&program.schema, literal, &mut |placement| self.placed[placement.index()])
    }

    /// Gives globals the placed objects that their defaults name.
    pub fn place_globals(&mut self, program: &Program) {
        for &global in &program.globals.placed {
            let value = self.literal(program, &program.schema.globals[global].value);
            self.globals().set(program.globals.fields[global], value);
        }
    }

    /// Takes an object out of the game. A flow of its own that is running goes on until it would wait.
    pub fn despawn(&mut self, program: &Program, object: Object) {
        let object = self.objects.refresh(object);
        let Some(entity) = self.objects.get_mut(object).filter(|entity| entity.alive) else { return };
        entity.alive = false;
        for &part in &entity.parts {
            let table = &mut self.tables[part.graph.index()];
            (table.instances[part.row as usize].stage, table.ticking[part.row as usize]) = (Stage::Despawned, false);
            self.work.later.push_back(Later::Cancel(part, None));
        }
        let is_off_its_clock = entity.clock != entity.home;
        if is_off_its_clock {
            // What it has sent with a delay must still arrive.
            self.close_screen(program, object, None);
            self.reclock(&[object]);
        }
        self.objects.readdress(object);
        self.objects.unindex(&program.schema, object);
        self.objects.dying.push(object);
        self.outbox.notices.push(Notice::Despawned(object));
    }

    /// The last phase of a tick.
    pub fn tidy(&mut self) {
        for id in self.work.started.drain(..) {
            let table = &mut self.tables[id.graph.index()];
            let instance = &table.instances[id.row as usize];
            table.ticking[id.row as usize] = instance.is_alive() && self.clocks[instance.clock].running;
        }
        // The first tick of a large level must not set the size of these for the whole game.
        const USUAL: usize = 4096;
        self.work.started.shrink_to(USUAL);
        self.queue.starts.shrink_to(USUAL);
        let mut dying = std::mem::take(&mut self.objects.dying);
        let mut lingering = Vec::new();
        for object in dying.drain(..) {
            if self.has_scene(object) {
                lingering.push(object);
                continue;
            }
            for part in self.objects.remove(object).into_iter().flat_map(|entity| entity.parts) {
                self.row(part).heap.fill(Value::default());
                self.instance_mut(part).stage = Stage::Freed;
                self.watches.touch(Watch::Graph(part.graph));
                let table = &mut self.tables[part.graph.index()];
                table.freed += 1;
                if table.freed * 2 > table.instances.len() {
                    self.work.crowded.push(part.graph);
                }
            }
            self.outbox.notices.push(Notice::Freed(object));
        }
        dying.append(&mut lingering);
        self.objects.dying = dying;
        if !self.work.crowded.is_empty() {
            self.switched_off.retain(|(object, ..), ()| self.objects.get(*object).is_some());
        }
        while let Some(graph) = self.work.crowded.pop() {
            self.compact(graph);
        }
    }

    fn compact(&mut self, graph: GraphId) {
        let table = &mut self.tables[graph.index()];
        if table.freed == 0 {
            return;
        }
        for row in table.compact()..table.instances.len() {
            let (instance, id) = (&table.instances[row], InstanceId { graph, row: row as u32 });
            self.objects
                .get_mut(instance.object)
                .into_iter()
                .for_each(|entity| entity.parts[usize::from(instance.part)] = id);
            self.objects.readdress(instance.object);
            let mut next = Some(instance.flows).filter(|first| !first.is_null());
            while let Some(flow) = next {
                self.flows[flow].strand.instance = id;
                next = self.flows.after(flow, FlowId::null(), true);
            }
        }
    }
}

impl Origin {
    /// The behaviours of its prefab, or the one graph that it carries.
    pub fn behaviours(self, program: &Program) -> (&[Attached], Option<GraphId>) {
        match self {
            Self::Prefab(prefab) | Self::Player(prefab) => (&program.schema.prefabs[prefab].behaviours, None),
            Self::Placement(placement) => (&program.schema.placements[placement].behaviours, None),
            Self::Level(level) => (&[], program.schema.levels[level].graph),
            Self::Game(graph) | Self::Graph(graph) => (&[], Some(graph)),
        }
    }
}
