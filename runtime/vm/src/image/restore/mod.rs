//! Makes a state from an image, for a program that may have changed since. It never fails: what no longer fits is
//! left out, and reported by name.

mod flows;
mod names;
mod objects;

use wirework_graph::{
    Name, Type,
    model::{GraphId, PortId, renames},
};

use super::{ClockImage, Entries, HandlerName, LetterImage, RouteImage, Saved, StateImage};
use crate::{
    Object, Ordered, Value,
    program::{HandlerId, Program},
    state::{Args, ClockId, Event, InstanceId, Route, State},
};

pub(crate) fn restore(program: &Program, image: &StateImage) -> (State, Vec<String>) {
    let mut state = State::new(program, image.seed);
    (state.tick, state.begun, state.has_game_graphs) = (image.tick, image.begun, image.has_game_graphs);
    (state.objects.last_serial, state.last_ticket, state.clocks[ClockId::GAME].now) =
        (image.last_serial, image.last_ticket, image.game_clock);
    (state.clocks[ClockId::FRONT].now, state.scenes.begun) = (image.tick, image.scenes);
    let mut restorer = Restorer {
        program,
        image,
        state,
        notes: Ordered::default(),
        moved: Ordered::default(),
        handlers: Ordered::default(),
        added: Ordered::default(),
    };
    for handler in (0..program.handlers.len()).map(HandlerId::new) {
        restorer.handlers.insert((program[handler].graph, program.handler_name(handler)), handler);
    }
    restorer.levels();
    restorer.objects();
    restorer.globals();
    restorer.flows();
    restorer.resumed_tickets();
    image.letters.iter().for_each(|letter| _ = restorer.letter(letter));
    let Restorer { mut state, notes, .. } = restorer;
    state.finish_objects(program);
    state.refresh_clocks(program);
    let note = |(note, count): (String, usize)| if count == 1 { note } else { format!("{note} ({count} times)") };
    (state, notes.into_iter().map(note).collect())
}

struct Restorer<'a> {
    program: &'a Program,
    image: &'a StateImage,
    state: State,
    /// Each with how often it applies.
    notes: Ordered<String, usize>,
    /// The parts of objects that are not where they were, or are gone.
    moved: Ordered<(Object, u16), Option<InstanceId>>,
    handlers: Ordered<(GraphId, HandlerName), HandlerId>,
    /// Each graph's watchers that the image does not know.
    added: Ordered<GraphId, Vec<HandlerId>>,
}

impl Restorer<'_> {
    fn note(&mut self, note: String) {
        *self.notes.entry(note).or_default() += 1;
    }

    /// The instance that was at this position of an object.
    fn instance(&self, object: Object, part: u16) -> Option<InstanceId> {
        self.moved.get(&(object, part)).copied().unwrap_or_else(|| self.state.part(object, part))
    }

    fn value(&mut self, saved: &Saved, ty: &Type, what: impl FnOnce() -> String) -> Option<Value> {
        let mut lost = Vec::new();
        let value = saved.read(&self.program.schema, &self.state.objects, ty, &mut lost);
        lost.into_iter().for_each(|note| self.note(note));
        value.map_err(|cause| self.note(format!("{} is back at its default, because {cause}", what()))).ok()
    }

    fn levels(&mut self) {
        for (name, now) in &self.image.levels {
            match self.level(name) {
                Some(level) => {
                    (self.state.visited[level.index()], self.state.clocks[ClockId::of(Some(level))].now) = (true, *now)
                }
                None => self.note(format!("the level `{name}` is gone")),
            }
        }
        self.state.level = self.image.level.as_ref().and_then(|name| self.level(name).or(self.program.schema.start));
        if let Some(level) = self.state.level {
            self.state.visited[level.index()] = true;
        }
    }

    fn globals(&mut self) {
        let (program, schema) = (self.program, &*self.program.schema);
        if self.image.has_game_graphs {
            self.state.place_globals(program);
        }
        for (name, saved) in &self.image.globals {
            let Some(global) = renames(&schema.project.renamed, name).find_map(|name| schema.globals.exact(name))
            else {
                self.note(format!("the global `{name}` is gone"));
                continue;
            };
            if let Some(value) = self.value(saved, schema.globals[global].ty(), || format!("the global `{name}`")) {
                self.state.globals().set(program.globals.fields[global], value);
            }
        }
    }

    fn args(&mut self, port: PortId, saved: &Entries) -> Args {
        let (program, schema) = (self.program, &*self.program.schema);
        let (params, renamed) = (&schema.ports[port].params, self.renames_of(port));
        let mut values: Vec<_> = params.values().map(|ty| Value::default_of(schema, ty)).collect();
        for (name, saved) in saved {
            let what = || format!("the parameter `{name}` of a pending `{}`", schema.port_name(port));
            match renames(renamed, name).find_map(|name| params.get_index_of(name)) {
                Some(index) => {
                    self.value(saved, &params[index], what).into_iter().for_each(|value| values[index] = value)
                }
                None => self.note(format!("{} is gone", what())),
            }
        }
        Args::from_values(program, port, values)
    }

    fn letter(&mut self, letter: &LetterImage) -> Option<()> {
        let mut port = |name: &Name| self.port(name, "a pending event");
        let (port, route) = match &letter.route {
            RouteImage::Object(name) => (port(name)?, Route::Object),
            RouteImage::Bubble(name) => (port(name)?, Route::Bubble),
            RouteImage::All(name) => (port(name)?, Route::All),
            RouteImage::Part(part, name) => {
                (port(name)?, Route::Part(self.state.instance(self.instance(letter.target, *part)?).part))
            }
            RouteImage::Alarm(part, node) => {
                let instance = self.instance(letter.target, *part)?;
                let alarm = self
                    .node(instance.graph, node)
                    .and_then(|node| self.program[instance.graph].memory.get(&node)?.alarm);
                let graph = self.program.schema.graphs.name(instance.graph);
                let (_, handler) =
                    alarm.ok_or_else(|| self.note(format!("the timer `{node}` of `{graph}` is gone"))).ok()?;
                (PortId::default(), Route::Alarm(self.state.instance(instance).part, handler))
            }
        };
        let args = if let Route::Alarm(..) = route { Args::default() } else { self.args(port, &letter.args) };
        let [target, sender] = [letter.target, letter.sender].map(|object| self.state.objects.refresh(object));
        let clock = match &letter.clock {
            ClockImage::Game => ClockId::GAME,
            ClockImage::Level(level) => ClockId::of(Some(self.level(level)?)),
            ClockImage::Front => ClockId::FRONT,
            ClockImage::Stopped => self.state.objects.get(sender)?.clock,
        };
        let posted = self.state.post_later(
            self.program,
            Event::new(target, sender, port, route),
            letter.priority,
            args,
            (clock, letter.left.max(1)),
        );
        posted.map_err(|failure| self.note(format!("a pending event was dropped: {failure}"))).ok()
    }

    fn resumed_tickets(&mut self) {
        for (ticket, saved) in &self.image.resumed {
            let Some(&flow) = self.state.tickets.get(ticket) else { continue };
            let (program, types) = (self.program, &self.program[self.state.flows[flow].point].results);
            let value = |(saved, ty)| {
                self.value(saved, ty, || "a wait's outcome".into())
                    .unwrap_or_else(|| Value::default_of(&program.schema, ty))
            };
            let values = saved.iter().zip(types).map(value).collect();
            self.state.resumed.push_back((*ticket, values));
        }
    }
}
