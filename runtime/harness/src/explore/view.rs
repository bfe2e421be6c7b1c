//! Reads from a game what matters of it.

use rustc_hash::FxHashMap;
use wirework_game::Game;
use wirework_graph::document::XP;
use wirework_graph::model::GraphId;
use wirework_vm::{Held, Holding, Object};

use super::stage::{Stage, digest, digest_all};
use super::story::{LEVEL, Origin, OwnerId, PROMPT, SiteId, Slot, Story, TICKING, Target};

/// The value of each slot that matters, by position. It is 0 for what is not there.
pub type Facts = Vec<u64>;

#[derive(Clone, Debug, Default)]
pub struct View {
    pub facts: Facts,
    /// Each living object's owner, and which of that one's objects it is.
    pub cast: FxHashMap<Object, Target>,
    /// The ticks until the first timer that matters is due, if one runs.
    pub timer: Option<u64>,
    /// The sites that those timers go on at, in order.
    pub timed: Vec<SiteId>,
    /// Whether the top screen waits for time to pass.
    pub is_screen_busy: bool,
    /// A digest of the globals, and one of each owner's variables and memories, whether or not they matter.
    pub globals: u64,
    pub privates: FxHashMap<OwnerId, u64>,
    /// A digest of the player's items and stats, and what they are worth.
    pub supplies: u64,
    pub wealth: i64,
}

impl View {
    /// All but the region, the opener and whether the story has finished, which a game does not know.
    pub fn of(stage: &Stage<'_>, game: &Game) -> Self {
        let (story, vm) = (stage.story, &game.vm);
        let mut view = Self { facts: vec![0; story.slots.len()], ..Self::default() };
        let mut counts = vec![0; story.cast.size()];
        for object in vm.objects().into_iter().filter(|object| vm.exists(*object)) {
            let Some(owner) = story.cast.owner_of(vm, object) else { continue };
            let target = Target { owner, ordinal: counts[owner.index()] };
            counts[owner.index()] += 1;
            view.cast.insert(object, target);
            view.note_object(story, game, object, target);
        }
        view.facts[LEVEL] = vm.level().map_or(0, |level| level.index() as u64 + 1);
        for (fact, slot) in view.facts.iter_mut().zip(&story.slots) {
            *fact = of_world(story, game, *slot).unwrap_or(*fact);
        }
        view.note_holdings(story, game);
        view.timed.sort_unstable();
        view.timed.dedup();
        view.facts[TICKING] = stage.timers(&view.timed);
        view.note_supplies(game);
        view
    }

    pub fn is_free(&self) -> bool {
        self.facts[PROMPT] == 0
    }

    pub fn object(&self, target: Target) -> Option<Object> {
        self.cast.iter().find(|(_, own)| **own == target).map(|(object, _)| *object)
    }

    fn add(&mut self, story: &Story, slot: Slot, value: impl FnOnce() -> u64) {
        if let Some(at) = story.position(slot) {
            self.facts[at] = self.facts[at].wrapping_add(value());
        }
    }

    fn note_object(&mut self, story: &Story, game: &Game, object: Object, Target { owner, ordinal }: Target) {
        let (vm, world, own, project) = (&game.vm, &game.world, &story.cast[owner], &story.schema.project);
        self.add(story, Slot::Body(owner), || {
            let stays = !own.wanders && (own.is_moved || matches!(own.origin, Origin::Spawned(_)));
            let (feet, cell) = (world.position(object), world.cell_size(vm.level_of(object)));
            let place = stays.then(|| [feet.x / cell.x, feet.y / cell.y].map(|cells| (2.0 * cells).round() as i64));
            let tags = digest_all(vm.tags(object).iter().map(|tag| digest(&**tag)));
            let is_solid = world.body(object).is_some_and(|body| body.is_solid());
            digest((ordinal, vm.is_present(object), is_solid, vm.level_of(object), place, tags))
        });
        self.add(story, Slot::Goods(owner), || {
            digest((
                ordinal,
                digest_all(project.items.keys().map(|id| world.item_count(vm, object, id).unwrap_or(0) as u64)),
            ))
        });
        self.add(story, Slot::Stats(owner), || {
            digest((
                ordinal,
                digest_all(project.stat_names().map(|name| world.stat(vm, object, name).unwrap_or(0) as u64)),
            ))
        });
    }

    fn note_holdings(&mut self, story: &Story, game: &Game) {
        let (vm, cast) = (&game.vm, std::mem::take(&mut self.cast));
        let identify = |object| cast.get(&object).map_or(0, |target| digest((target.owner, target.ordinal)));
        let (top, mut frames) = (vm.screens().last().map(|screen| screen.object), Vec::new());
        let Ok(image) = vm.image() else { return };
        image.holdings(&identify, &mut |holding| {
            let Some(&Target { owner, ordinal }) = cast.get(&holding.object) else {
                return self.note_global(story, holding);
            };
            let (graph, value) = (story.schema.graphs.exact(holding.graph), digest((ordinal, holding.digest)));
            let (node, ticks) = match holding.what {
                Held::Waiting(node) | Held::Ticket(node) => (node, None),
                Held::Timer(node, ticks) => (node, Some(ticks)),
                Held::Letter(port, ticks) => return self.note_letter(story, Some(owner), port, ticks, value),
                Held::Links => return self.add(story, Slot::Links, || digest((owner, value))),
                what => {
                    return graph.into_iter().for_each(|graph| self.note_private(story, (owner, graph), what, value));
                }
            };
            let Some(id) = graph.and_then(|graph| story.site(owner, graph, node)) else { return };
            let site = &story[id];
            // An objective's alarm only has it look again.
            let is_patient = site.is_prompt() || site.kind.starts_with("quest.");
            let takes_time = !matches!(holding.what, Held::Waiting(_)) && !is_patient && vm.is_running(holding.object);
            self.is_screen_busy |= takes_time && top == Some(holding.object);
            if site.is.awaited && !(is_patient && ticks.is_some()) {
                self.add(story, Slot::Waits(owner), || digest((id, value)));
                if takes_time {
                    self.note_timer(&[id], ticks);
                }
            }
            if ticks.is_none() && !site.is.watching && (site.is_prompt() || matches!(holding.what, Held::Waiting(_))) {
                frames.push((holding.object, id, value));
            }
        });
        self.cast = cast;
        if game.world.menu(vm).is_some() || top.is_some() {
            self.facts[PROMPT] = prompt(story, &frames);
        }
    }

    fn note_global(&mut self, story: &Story, holding: Holding<'_>) {
        match holding.what {
            Held::Variable(name, number) => {
                self.globals = self.globals.wrapping_add(digest((name, holding.digest)));
                let slot = story.schema.globals.exact(name).map(Slot::Global);
                slot.into_iter()
                    .for_each(|slot| self.add(story, slot, || counted(story, slot, number, holding.digest)));
            }
            Held::Letter(port, ticks) => self.note_letter(story, None, port, ticks, holding.digest),
            _ => {}
        }
    }

    fn note_private(&mut self, story: &Story, (owner, graph): (OwnerId, GraphId), what: Held<'_>, value: u64) {
        let declared = &story.schema.graphs[graph];
        let found = match what {
            Held::Variable(name, number) => declared.variables.exact(name).map(|index| {
                let slot = Slot::Variable(owner, graph, index);
                (slot, counted(story, slot, number, value))
            }),
            Held::State(name) => {
                let state = declared.states.exact(name).map(|state| story.settled(graph, state));
                Some((Slot::State(owner, graph), digest((value, state))))
            }
            Held::Memory(node) => {
                story.bodies[graph.index()].find(node).map(|node| (Slot::Memory(owner, graph, node), value))
            }
            _ => None,
        };
        if let Some((slot, value)) = found {
            let private = self.privates.entry(owner).or_default();
            *private = private.wrapping_add(digest((slot, value)));
            self.add(story, slot, || value);
        }
    }

    fn note_letter(&mut self, story: &Story, owner: Option<OwnerId>, port: &str, ticks: u64, value: u64) {
        if let Some(hearers) = story.schema.ports.exact(port).and_then(|port| story.heeded.get(&port)) {
            owner.into_iter().for_each(|owner| self.add(story, Slot::Waits(owner), || digest((port, value))));
            self.note_timer(hearers, Some(ticks));
        }
    }

    fn note_timer(&mut self, sites: &[SiteId], ticks: Option<u64>) {
        self.timed.extend(sites);
        self.timer = self.timer.into_iter().chain(ticks).min();
    }

    /// Goods count for more than the money that buys them, and lasting stats for more than those that are spent.
    fn note_supplies(&mut self, game: &Game) {
        let (vm, world, player) = (&game.vm, &game.world, game.vm.player());
        let project = &vm.schema().project;
        let items = project.items.iter().map(|(id, item)| {
            let worth = if item.hidden || *id == *"gold" { 1 } else { 4 * i64::from(item.price.max(5)) };
            (world.item_count(vm, player, id).unwrap_or(0), worth)
        });
        let stats = project.stat_names().map(|name| {
            let is_spent = project.stat(name).is_some_and(|stat| stat.cap.is_some());
            (
                world.stat(vm, player, name).unwrap_or(0),
                if is_spent {
                    1
                } else if name == XP {
                    3
                } else {
                    50
                },
            )
        });
        for (count, worth) in items.chain(stats) {
            self.supplies = digest((self.supplies, count));
            self.wealth = self.wealth.saturating_add(count.saturating_mul(worth));
        }
    }
}

/// The slots that no object holds.
fn of_world(story: &Story, game: &Game, slot: Slot) -> Option<u64> {
    let (vm, world, schema) = (&game.vm, &game.world, &story.schema);
    Some(match slot {
        Slot::Visited(level) => {
            let mut placements = schema.levels[level].placements.clone().map(wirework_graph::model::PlacementId::new);
            (placements.any(|placement| !vm.placed(placement).is_none()) || vm.level() == Some(level)).into()
        }
        Slot::Tiles(level) => world.map_edits(level).map_or(0, digest),
        Slot::Item(at) => world.item_count(vm, vm.player(), schema.project.items.keys().nth(at)?).ok()? as u64,
        Slot::Stat(at) => world.stat(vm, vm.player(), schema.project.stat_names().nth(at)?).ok()? as u64,
        Slot::Quest(graph) => world.quest_status(graph).map_or(0, |status| {
            let stage = vm.carrier(graph).and_then(|quest| vm.quest_stage(quest)).map(|stage| stage.node.as_str());
            let open = world.open_objectives(graph).map(|(goal, have)| digest((goal.need, have)));
            digest((status as u8, stage, open.fold(0, u64::wrapping_add)))
        }),
        _ => return None,
    })
}

fn counted(story: &Story, slot: Slot, number: Option<i64>, value: u64) -> u64 {
    let capped = number.zip(story.ceiling(slot)).filter(|(number, ceiling)| number >= ceiling);
    capped.map_or_else(|| digest(value), |(_, ceiling)| digest(("from", ceiling)))
}

/// A digest of the flows of the objects that wait for the player. It is never 0.
fn prompt(story: &Story, frames: &[(Object, SiteId, u64)]) -> u64 {
    let asks = |object: Object| frames.iter().any(|(own, site, _)| *own == object && story[*site].is_prompt());
    let behind = frames.iter().filter(|(object, site, _)| asks(*object) || story.cast[story[*site].owner].is_screen);
    behind.map(|(_, site, value)| digest((site, value))).fold(0, u64::wrapping_add) | 1
}
