//! Restores objects and their instances. Each is made afresh from the project, and then given what was saved.

use wirework_graph::{
    Name,
    model::{GraphId, StateId, renames},
};

use super::Restorer;
use crate::{
    Object, Screen, Vec2,
    image::{ObjectImage, OriginImage, PartImage},
    state::{Args, ClockId, InstanceId, Later, Link, Notice, Origin, Presence, Stage, Start},
};

impl Restorer<'_> {
    pub(super) fn objects(&mut self) {
        let (program, schema, image) = (self.program, &*self.program.schema, self.image);
        for (name, object) in &image.placed {
            self.placement(name).into_iter().for_each(|placement| self.state.placed[placement.index()] = *object);
        }
        let kept: Vec<_> = image.objects.iter().filter(|object| self.object(object)).collect();
        self.state.placed.iter_mut().for_each(|object| *object = self.state.objects.refresh(*object));

        self.clocks(&kept);

        // What a patch has added.
        let origins: Vec<_> =
            kept.iter().filter_map(|object| Some(self.state.objects.get(object.handle)?.origin)).collect();
        let origins: Vec<_> =
            origins.into_iter().filter(|origin| matches!(origin, Origin::Game(_) | Origin::Level(_))).collect();
        let was_in_use = |restorer: &Self, graph| image.carried.iter().any(|name| restorer.graph(name) == Some(graph));
        for &graph in schema.game_graphs.iter().filter(|_| image.has_game_graphs) {
            if !origins.contains(&Origin::Game(graph)) && !was_in_use(self, graph) {
                self.state.add_object(program, Origin::Game(graph), ClockId::GAME, Vec2::default());
            }
        }
        for (level, _, declared) in schema.levels.iter() {
            if self.state.visited[level.index()] {
                self.state.add_level(program, level);
                if declared.graph.is_some_and(|graph| !was_in_use(self, graph))
                    && !origins.contains(&Origin::Level(level))
                {
                    self.state.add_object(program, Origin::Level(level), ClockId::of(Some(level)), Vec2::default());
                }
            }
        }
        kept.into_iter().for_each(|object| self.fill(object));
    }

    /// Stacks the screens and hides what was hidden, before anything waits on a clock.
    fn clocks(&mut self, kept: &[&ObjectImage]) {
        let (state, schema) = (&mut self.state, &self.program.schema);
        let screens = self.image.screens.iter().filter(|screen| state.objects.get(screen.object).is_some());
        state.screens =
            screens.map(|screen| Screen { object: state.objects.refresh(screen.object), ..*screen }).collect();
        let unusual = |saved: &&&ObjectImage| {
            saved.presence != Presence::Shown
                || saved.skew != 0
                || self.image.screens.iter().any(|of| of.object == saved.handle)
        };
        for saved in kept.iter().filter(unusual) {
            let object = state.objects.refresh(saved.handle);
            let origin = state.objects.get(object).map(|entity| entity.origin);
            let has_condition =
                matches!(origin, Some(Origin::Placement(id)) if schema.placements[id].present.is_some());
            if let Some(extra) = state.objects.extra_mut(object).filter(|_| has_condition) {
                extra.presence = saved.presence;
            }
            if saved.alive {
                state.reclock(&[object]);
            }
            // One that a patch has freed of its condition goes on from the time at which it stopped.
            let was_stopped = saved.presence == Presence::Hidden && saved.alive;
            let now =
                state.objects.get(object).filter(|_| was_stopped).map_or(0, |entity| state.clocks[entity.clock].now);
            state.objects.extra_mut(object).into_iter().for_each(|extra| extra.skew = saved.skew.wrapping_sub(now));
        }
    }

    /// Adds an object with no instances yet, and says whether it still belongs in the project.
    fn object(&mut self, saved: &ObjectImage) -> bool {
        let schema = &*self.program.schema;
        let (origin, what, name): (_, _, &str) = match &saved.origin {
            OriginImage::Player => (schema.player.map(Origin::Player), "project's", "player"),
            OriginImage::Prefab(name) => {
                (schema.renamed_file(&schema.prefabs, name).map(Origin::Prefab), "prefab", name)
            }
            OriginImage::Placement(name) => (self.placement(name).map(Origin::Placement), "placement", name),
            OriginImage::Level(name) => (self.level(name).map(Origin::Level), "level", name),
            OriginImage::Game(name) => (
                self.graph(name).filter(|graph| schema.game_graphs.contains(graph)).map(Origin::Game),
                "game graph",
                name,
            ),
            OriginImage::Graph(name) => (self.graph(name).map(Origin::Graph), "graph", name),
        };
        let level = saved.level.as_ref().map(|level| self.level(level));
        let level = match origin {
            Some(Origin::Placement(placement)) => Some(level.flatten().or(Some(schema.placements[placement].level))),
            _ => level,
        };
        let (Some(origin), Some(clock)) =
            (origin, level.map_or(Some(ClockId::GAME), |level| Some(ClockId::of(Some(level?)))))
        else {
            self.note(format!("an object was dropped, because the {what} `{name}` or its level is gone"));
            self.state.outbox.notices.extend(
                [Notice::Despawned(saved.handle), Notice::Freed(saved.handle)]
                    .into_iter()
                    .skip(usize::from(!saved.alive)),
            );
            return false;
        };
        let object = self.state.objects.insert(schema, origin, clock, Some(saved.handle));
        if let Some(tags) = &saved.tags {
            self.state.objects.set_tags(schema, object, tags.clone());
        }
        if (saved.name.is_some() || !saved.parent.is_none() || saved.host_id.is_some())
            && let Some(extra) = self.state.objects.extra_mut(object)
        {
            (extra.name, extra.parent, extra.host_id) = (saved.name.clone(), saved.parent, saved.host_id);
        }
        true
    }

    fn fill(&mut self, saved: &ObjectImage) {
        let (program, object) = (self.program, self.state.objects.refresh(saved.handle));
        let count = self.state.instantiate(program, object);
        let (mut matched, mut started) = (Vec::<Option<InstanceId>>::new(), vec![false; count.into()]);
        for (position, part) in saved.parts.iter().enumerate().take(u16::MAX.into()) {
            let found = self.counterpart(object, part, &matched).filter(|found| !matched.contains(&Some(*found)));
            match found {
                Some(id) => {
                    started[usize::from(self.state.instance(id).part)] = part.started;
                    self.part(id, part);
                }
                None => self.note(format!(
                    "the behaviour or placed graph `{}` is gone from `{}`",
                    part.graph,
                    self.state.objects.name(&program.schema, object)
                )),
            }
            if found != self.state.part(object, position as u16) {
                self.moved.insert((object, position as u16), found);
            }
            matched.push(found);
        }
        self.state
            .queue
            .starts
            .extend((0..count).filter(|part| !started[usize::from(*part)]).map(|part| (object, part)));
        let link = |(output, input, target): &(Name, Name, Object)| {
            let (output, input) = self.port(output, "a link").zip(self.port(input, "a link"))?;
            Some(Link { output, input, target: self.state.objects.refresh(*target) })
                .filter(|link| !link.target.is_none())
        };
        let links: Vec<_> = saved.links.iter().filter_map(link).collect();
        self.state.objects.set_links(self.program, object, &links);
        if !saved.alive {
            let (notices, later) = (self.state.outbox.notices.len(), self.state.work.later.len());
            self.state.despawn(program, object);
            self.state.outbox.notices.truncate(notices);
            self.state.work.later.truncate(later);
        }
    }

    fn counterpart(&self, object: Object, saved: &PartImage, earlier: &[Option<InstanceId>]) -> Option<InstanceId> {
        let graph = self.graph(&saved.graph)?;
        let Some((owner, node)) = &saved.owner else { return self.state.behaviour(object, graph) };
        let owner = (*earlier.get(usize::from(*owner))?)?;
        let node = self.node(owner.graph, node)?;
        let part = self.program[owner.graph].parts.iter().find(|part| part.node == node && part.graph == graph)?;
        self.state.part(object, self.state.instance(owner).part + part.offset)
    }

    fn part(&mut self, id: InstanceId, saved: &PartImage) {
        let (program, schema) = (self.program, &*self.program.schema);
        let (code, declared, graph) = (&program[id.graph], &schema.graphs[id.graph], schema.graphs.name(id.graph));
        let instance = self.state.instance_mut(id);
        (instance.random, instance.stage) = (saved.random, if saved.started { Stage::Started } else { Stage::New });
        for (name, value) in &saved.variables {
            let what = || format!("the variable `{name}` of `{graph}`");
            match renames(&declared.renamed, name).find_map(|name| declared.variables.exact(name)) {
                Some(variable) => {
                    let value = self.value(value, declared.variables[variable].ty(), what);
                    value.into_iter().for_each(|value| self.state.row(id).set(code.variables.fields[variable], value));
                }
                None => self.note(format!("{} is gone", what())),
            }
        }
        let body = &program.bodies[id.graph.index()];
        for (name, value) in &saved.latest {
            let output = |name: &str| {
                let (node, pin) = name.split_once('.').and_then(|(node, pin)| body.find(node).zip(Some(pin)))?;
                let pin = body[node].shape.output(pin)?;
                Some((*code.latest.get(&(node, pin))?, &body[node].shape.outputs[pin].ty))
            };
            if let Some((field, ty)) = self.find_value(id.graph, name, output) {
                self.value(value, ty, || format!("the output `{name}` of `{graph}`"))
                    .into_iter()
                    .for_each(|value| self.state.row(id).set(field, value));
            }
        }
        for (node, words) in &saved.memory {
            match self
                .node(id.graph, node)
                .and_then(|node| code.memory.get(&node))
                .filter(|memory| memory.words.len() == words.len())
            {
                Some(memory) => self.state.row(id).words[memory.words.clone()].copy_from_slice(words),
                None if words.iter().any(|word| *word != 0) => {
                    self.note(format!("what the node `{node}` of `{graph}` remembered is gone"))
                }
                None => {}
            }
        }
        self.handlers_of(id, saved);
        self.machine_of(id, saved);
    }

    fn handlers_of(&mut self, id: InstanceId, saved: &PartImage) {
        let program = self.program;
        for (name, _) in
            saved.switched_off.iter().filter(|(_, fingerprint)| *fingerprint == program.fingerprint(id.graph))
        {
            self.handler(id.graph, name).into_iter().for_each(|handler| self.state.switch_off(program, id, handler));
        }
        for (name, sender, args) in &saved.held {
            let Some(handler) = self.handler(id.graph, name) else {
                self.note(format!(
                    "a queued event was dropped, because its handler `{}` of `{}` is gone",
                    name.0, saved.graph
                ));
                continue;
            };
            let args = program[handler].trigger.port().map_or_else(Args::default, |port| self.args(port, args));
            self.state.held.entry(self.state.listener(id, handler)).or_default().push_back((*sender, args));
            self.state.work.held += 1;
        }
    }

    /// Restores the current state, and starts what the project has added to it since.
    fn machine_of(&mut self, id: InstanceId, saved: &PartImage) {
        let (program, declared) = (self.program, &self.program.schema.graphs[id.graph]);
        let kept: Option<StateId> = saved.state.as_ref().and_then(|name| {
            let found = renames(&declared.renamed, name).find_map(|name| declared.states.exact(name));
            found
                .ok_or_else(|| {
                    self.note(format!("the state `{name}` of `{}` is gone, so its first state is entered", saved.graph))
                })
                .ok()
        });
        if let Some((word, kept)) = program[id.graph].state.zip(kept) {
            self.state.row(id).words[word as usize] = declared.states[kept].innermost.index() as u64;
        }
        if !saved.started {
            return;
        }
        let entering = |within: StateId| kept.is_none_or(|kept| !declared.states[within].span.contains(&kept.index()));
        for handler in self.new_watchers(id.graph, saved) {
            if program[handler].state.is_none_or(|within| self.state.is_in(program, id, within) && !entering(within)) {
                let start = Start { instance: id, handler, sender: Object::NONE, args: Args::default(), origin: 0 };
                self.state.work.later.push_back(Later::Start(start));
            }
        }
        self.state.enter_states(program, id, kept, 0);
    }

    fn new_watchers(&mut self, graph: GraphId, saved: &PartImage) -> Vec<crate::program::HandlerId> {
        if let Some(known) = self.added.get(&graph) {
            return known.clone();
        }
        let old =
            self.image.watchers.iter().find(|(name, _)| *name == saved.graph).into_iter().flat_map(|(_, nodes)| nodes);
        let old: Vec<_> = old.filter_map(|node| self.node(graph, node)).collect();
        let added: Vec<_> =
            self.program.watchers(graph).filter(|handler| !old.contains(&self.program[*handler].node)).collect();
        self.added.insert(graph, added.clone());
        added
    }
}
