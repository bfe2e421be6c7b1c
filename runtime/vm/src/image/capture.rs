//! Makes the image of a state.

use slotmap::{Key, SecondaryMap};
use wirework_graph::{
    Name,
    model::{Expr, GraphId, PortId},
};

use super::{
    ClockImage, Entries, FrameImage, LetterImage, ObjectImage, OriginImage, PartImage, RouteImage, Saved, StateImage,
    Under, WaitImage,
};
use crate::{
    Object, Ordered, Value,
    program::{HandlerId, Kept, Label, Point, PointId, Program, ValueId},
    state::{Args, ClockId, Entity, Flow, FlowId, InstanceId, Later, Letter, Origin, Route, Stage, State, Wait},
};

pub(crate) fn capture(program: &Program, state: &State) -> StateImage {
    let (schema, capture) = (&*program.schema, Capture { program, state });
    let visited = || schema.levels.iter().filter(|(level, ..)| state.visited[level.index()]);
    let placed = schema.placements.iter().map(|(id, name, _)| (name.clone(), state.placed[id.index()]));
    let globals = schema.globals.iter().filter_map(|(index, name, declared)| {
        let value = state.global(program, index);
        (program.globals.written[index] || capture.differs(&value, &declared.value))
            .then(|| (name.clone(), Saved::of(&value)))
    });
    let in_use = schema
        .graphs
        .iter()
        .filter(|(graph, ..)| state.tables[graph.index()].instances.len() > state.tables[graph.index()].freed);
    // One that a reload has added, and no tick has started yet, is still new.
    let is_pending =
        |handler| state.work.later.iter().any(|later| matches!(later, Later::Start(start) if start.handler == handler));
    let watchers = |graph| {
        program
            .watchers(graph)
            .filter(|handler| !is_pending(*handler))
            .map(|handler| program.handler_name(handler).0)
            .collect()
    };
    let carried = visited().filter_map(|(.., level)| level.graph).chain(schema.game_graphs.iter().copied());
    let mut letters: Vec<_> = state.letters.values().collect();
    letters.sort_unstable_by_key(|letter| letter.sequence);
    let objects = state
        .objects
        .sorted()
        .into_iter()
        .filter_map(|object| Some(capture.object(object, state.objects.get(object)?)));
    StateImage {
        tick: state.tick,
        begun: state.begun,
        has_game_graphs: state.has_game_graphs,
        seed: state.seed,
        last_serial: state.objects.last_serial,
        last_ticket: state.last_ticket,
        game_clock: state.clocks[ClockId::GAME].now,
        screens: state.screens.clone(),
        scenes: state.scenes.begun,
        level: state.level.map(|level| schema.levels.name(level).clone()),
        levels: visited().map(|(level, name, _)| (name.clone(), state.clocks[ClockId::of(Some(level))].now)).collect(),
        placed: placed.filter(|(_, object)| !object.is_none()).collect(),
        globals: globals.collect(),
        watchers: in_use.map(|(graph, name, _)| (name.clone(), watchers(graph))).collect(),
        carried: carried.map(|graph| schema.graphs.name(graph).clone()).collect(),
        objects: objects.collect(),
        frames: capture.frames(),
        letters: letters.into_iter().filter_map(|letter| capture.letter(letter)).collect(),
        resumed: state
            .resumed
            .iter()
            .map(|(ticket, values)| (*ticket, values.iter().map(Saved::of).collect()))
            .collect(),
    }
}

struct Capture<'a> {
    program: &'a Program,
    state: &'a State,
}

impl Capture<'_> {
    fn differs(&self, value: &Value, literal: &Expr) -> bool {
        Saved::of(value) != Saved::of(&self.state.known_literal(self.program, literal))
    }

    fn level(&self, clock: ClockId) -> Option<Name> {
        Some(self.program.schema.levels.name(clock.level()?).clone())
    }

    fn clock(&self, clock: ClockId) -> ClockImage {
        match clock {
            ClockId::FRONT => ClockImage::Front,
            ClockId::STOPPED => ClockImage::Stopped,
            _ => self.level(clock).map_or(ClockImage::Game, ClockImage::Level),
        }
    }

    fn port(&self, port: PortId) -> Name {
        self.program.schema.ports.name(port).clone()
    }

    fn args(&self, port: PortId, args: &Args) -> Entries {
        self.program.schema.ports[port]
            .params
            .keys()
            .cloned()
            .zip(args.values(self.program, port).iter().map(Saved::of))
            .collect()
    }

    fn object(&self, handle: Object, entity: &Entity) -> ObjectImage {
        let (schema, extra) = (&self.program.schema, entity.extra.as_deref().cloned().unwrap_or_default());
        ObjectImage {
            handle,
            origin: match entity.origin {
                Origin::Prefab(prefab) => OriginImage::Prefab(schema.prefabs.name(prefab).clone()),
                Origin::Placement(placement) => OriginImage::Placement(schema.placements.name(placement).clone()),
                Origin::Level(level) => OriginImage::Level(schema.levels.name(level).clone()),
                Origin::Game(graph) => OriginImage::Game(schema.graphs.name(graph).clone()),
                Origin::Graph(graph) => OriginImage::Graph(schema.graphs.name(graph).clone()),
                Origin::Player(_) => OriginImage::Player,
            },
            level: self.level(entity.home).filter(|_| {
                !matches!(entity.origin, Origin::Placement(id) if Some(schema.placements[id].level) == entity.level())
            }),
            alive: entity.alive,
            presence: extra.presence,
            skew: extra.skew,
            name: extra.name,
            tags: extra.tags,
            parent: extra.parent,
            host_id: extra.host_id,
            links: self
                .state
                .objects
                .links(handle)
                .iter()
                .map(|link| (self.port(link.output), self.port(link.input), link.target))
                .collect(),
            parts: entity.parts.iter().map(|part| self.part(entity, *part)).collect(),
        }
    }

    fn part(&self, entity: &Entity, id: InstanceId) -> PartImage {
        let (program, state) = (self.program, self.state);
        let (schema, code, instance, table) =
            (&*program.schema, &program[id.graph], state.instance(id), &state.tables[id.graph.index()]);
        let placing = instance.owner().and_then(|owner| {
            let graph: GraphId = entity.parts[usize::from(owner)].graph;
            Some((owner, graph, program[graph].parts.iter().find(|part| part.offset == instance.offset)?))
        });
        let given = match placing {
            Some((.., part)) => &part.variables[..],
            None => entity
                .origin
                .behaviours(program)
                .0
                .iter()
                .find(|attached| attached.graph == id.graph)
                .map_or(&[][..], |attached| &attached.variables),
        };
        let variables = schema.graphs[id.graph].variables.iter().filter_map(|(index, name, declared)| {
            let (value, first) =
                (state.variable(program, id, index), given.iter().rfind(|(variable, _)| *variable == index));
            let follows = !code.variables.written[index]
                && !self.differs(&value, first.map_or(&declared.value, |(_, literal)| literal));
            (!follows).then(|| (name.clone(), Saved::of(&value)))
        });
        let latest = code.latest.iter().map(|(&(node, pin), field)| {
            let node = program.node(id.graph, node);
            (
                format!("{}.{}", node.id, node.shape.outputs[pin].name).into(),
                Saved::of(&table.read(schema, id.row, *field)),
            )
        });
        let memory = code.memory.iter().map(|(node, memory)| {
            (
                program.node(id.graph, *node).id.clone(),
                memory.words.clone().map(|cell| table.word(id.row, cell as u32)).collect(),
            )
        });
        let handlers = |any: bool| code.handlers.clone().map(HandlerId::new).take(if any { usize::MAX } else { 0 });
        let switched_off = handlers(!state.switched_off.is_empty())
            .filter(|handler| state.switched_off.contains_key(&state.listener(id, *handler)));
        let held = handlers(state.work.held > 0).flat_map(|handler| {
            state.held.get(&state.listener(id, handler)).into_iter().flatten().map(move |(sender, args)| {
                let args = program[handler].trigger.port().map_or_else(Vec::new, |port| self.args(port, args));
                (program.handler_name(handler), *sender, args)
            })
        });
        PartImage {
            graph: schema.graphs.name(id.graph).clone(),
            owner: placing.map(|(owner, graph, part)| (owner, program.node(graph, part.node).id.clone())),
            started: instance.stage != Stage::New,
            random: instance.random,
            state: state.current_state(program, id).map(|current| schema.graphs[id.graph].states.name(current).clone()),
            variables: variables.collect(),
            latest: latest.collect(),
            memory: memory.collect(),
            switched_off: switched_off
                .map(|handler| (program.handler_name(handler), program.fingerprint(id.graph)))
                .collect(),
            held: held.collect(),
        }
    }

    fn letter(&self, letter: &Letter) -> Option<LetterImage> {
        let (event, port) = (letter.event, || self.port(letter.event.port));
        let route = match event.route {
            Route::Object => RouteImage::Object(port()),
            Route::Bubble => RouteImage::Bubble(port()),
            Route::All => RouteImage::All(port()),
            Route::Part(part) => RouteImage::Part(part, port()),
            Route::Alarm(part, handler) => RouteImage::Alarm(part, self.program.handler_name(handler).0),
            // An emit is never delayed.
            Route::Owner(_) => return None,
        };
        // One for a part of an object that is gone can never be delivered, and could not be named after a load.
        if matches!(event.route, Route::Part(_) | Route::Alarm(..)) {
            self.state.objects.get(event.target)?;
        }
        let args = if let Route::Alarm(..) = event.route { Vec::new() } else { self.args(event.port, &letter.args) };
        let (clock, left) = (self.clock(letter.clock), letter.due - self.state.clocks[letter.clock].now);
        Some(LetterImage {
            target: event.target,
            sender: event.sender,
            route,
            priority: letter.priority,
            clock,
            left,
            args,
        })
    }

    /// Gives each context that a parked frame is inside a frame of its own, so that the form does not depend on
    /// whether a fork or an earlier load has done that already.
    fn frames(&self) -> Vec<FrameImage> {
        let (program, flows) = (self.program, &self.state.flows);
        let mut leaves: Vec<_> =
            flows.iter().filter(|(_, flow)| flow.wait.is_leaf()).map(|(id, flow)| (flow.began, id)).collect();
        leaves.sort_unstable();
        let (mut frames, mut written, mut groups) =
            (Vec::new(), SecondaryMap::<FlowId, u32>::new(), Ordered::default());
        for (_, leaf) in leaves {
            let path: Vec<_> = flows.ancestors(leaf).take_while(|id| !written.contains_key(*id)).collect();
            for (id, flow) in path.into_iter().rev().map(|id| (id, &flows[id])) {
                let strand = flow.strand;
                let mut under = written.get(strand.parent).map(|parent| Under::Frame(*parent)).unwrap_or_else(|| {
                    let (object, part, handler) = self.state.listener(strand.instance, strand.handler);
                    let alone = if strand.origin == 0 { id } else { FlowId::null() };
                    let group = groups.insert_full((strand.origin, alone), ()).0 as u32;
                    Under::Instance {
                        object,
                        part,
                        handler: program.handler_name(handler),
                        detached: strand.detached,
                        group,
                    }
                });
                let points: Vec<_> = contexts(program, flow).collect();
                for (position, point) in points.into_iter().enumerate().rev() {
                    let wait = if position == 0 { self.wait(id, flow) } else { WaitImage::Children };
                    frames.push(self.frame(flow, &program[point], under, wait));
                    under = Under::Frame(frames.len() as u32 - 1);
                }
                written.insert(id, frames.len() as u32 - 1);
            }
        }
        frames
    }

    fn wait(&self, id: FlowId, flow: &Flow) -> WaitImage {
        match flow.wait {
            Wait::Timer(due) => WaitImage::Timer(due - self.state.clocks[self.state.clock_of(&flow.strand)].now),
            Wait::Scene => WaitImage::Scene(self.state.scenes().take_while(|scene| *scene != id).count() as u32),
            Wait::Cue => WaitImage::Cue,
            Wait::Until { .. } => WaitImage::Until,
            Wait::Event(_, object) => WaitImage::Event(object),
            Wait::Ticket(ticket) => WaitImage::Ticket(ticket),
            Wait::Children | Wait::Broken | Wait::Turn => WaitImage::Children,
        }
    }

    fn frame(&self, flow: &Flow, point: &Point, under: Under, wait: WaitImage) -> FrameImage {
        let (program, schema) = (self.program, &*self.program.schema);
        let value = |own: &Kept| {
            let kept =
                program[flow.point].kept(own.id).filter(|kept| kept.flag.is_none_or(|flag| flow.words[flag] != 0))?;
            Some((own.name.clone(), Saved::of(&kept.field.read(schema, &flow.words, flow.heap()))))
        };
        let mut values: Entries = match point.label {
            label @ (Label::Root | Label::Side) => {
                return FrameImage {
                    under,
                    graph: Name::default(),
                    node: Default::default(),
                    label,
                    wait,
                    values: Vec::new(),
                };
            }
            Label::Branch(_) => (flow.heap().chunks_exact(2))
                .map(|pair| {
                    (
                        program[point.graph].published[&ValueId::new(pair[0].word() as usize)].0.clone(),
                        Saved::of(&pair[1]),
                    )
                })
                .collect(),
            _ => point.values.iter().filter(|kept| kept.own).filter_map(value).collect(),
        };
        values.sort_by(|a, b| a.0.cmp(&b.0));
        let (graph, node) = (schema.graphs.name(point.graph).clone(), program.node(point.graph, point.node).id.clone());
        FrameImage { under, graph, node, label: point.label, wait, values }
    }
}

/// A frame's own point, and then the contexts that it goes on to.
fn contexts<'a>(program: &'a Program, flow: &'a Flow) -> impl Iterator<Item = PointId> + 'a {
    let own = &program[flow.point];
    let next = move |word: Option<usize>| {
        Some(PointId::new(flow.words[word?] as usize)).filter(|point| *point != PointId::ROOT)
    };
    let outer = move |context: &PointId| {
        next(own.outer.iter().find(|(node, _)| *node == program[*context].node).map(|(_, word)| *word))
    };
    std::iter::once(flow.point).chain(std::iter::successors(next(own.continuation), outer))
}
