//! Plays a tape again, and notes what its player did: as a person would tell it, and key by key.

mod signs;

use std::collections::{BTreeMap, BTreeSet};

use wirework_game::{Build, Control, Game, Start};
use wirework_graph::Name;
use wirework_graph::document::{Graph, Input, Step, Values};
use wirework_vm::{Action, Fault, Glimpse, Object, TraceEntry, Traced, Value, Vec2};
use wirework_world::PRESSED;
use wirework_world::space::{ENTER, INTERACT};

pub(super) use self::signs::emitted;
use self::signs::{Emitter, Signs};
use super::Tape;
use super::facts::{Facts, Topic};
use super::mend::Beat;
use crate::failure::Outcome;
use crate::ports::Port;
use crate::scope::{parse, placement_of, short_name};
use crate::spelling::placement_name;
use crate::{Stopper, play::Player, session::Session};

/// What follows a step within so many ticks is taken to be its doing.
const PROMPT: u64 = 4;
/// How many ticks of walking lie between two places that a route can be led through.
const WAYPOINT: u64 = 30;
/// What has happened more often than this with no step to cause it goes on by itself, as a clock does.
const MOST_DRIFTS: u32 = 2;
const WAYS: [&str; 4] = ["up", "down", "left", "right"];

pub(super) struct Story {
    /// None if the player moved in a way that `WalkTo` does not know.
    pub beats: Option<Vec<Beat>>,
    pub exact: Vec<Step>,
    /// The ports that have emitted, as a step names them.
    pub emitted: BTreeSet<Name>,
    /// The story ends at the first.
    pub fault: Option<Fault>,
    pub hash: Option<u64>,
}

pub(super) fn follow(
    tape: &Tape,
    ticks: u64,
    (build, graphs): (&Build, &BTreeMap<Name, Graph>),
    stopper: &Stopper,
) -> Outcome<Story> {
    let mut player = Player::new(Session::new(build, tape.seed, false));
    player.session.onlookers.stopper = Some(stopper.clone());
    let exact = match &tape.start {
        Start::Level(level) => vec![Step::Level(level.clone())],
        Start::Graph(graph) => vec![Step::Graph(graph.clone(), Values::default())],
        Start::At(level, (x, y)) => {
            vec![Step::Level(level.clone()), Step::Set("player.position".into(), Input::Vec2((*x).into(), (*y).into()))]
        }
        _ => vec![Step::Start],
    };
    exact.iter().try_for_each(|step| player.play_alone(step))?;
    player.session.onlookers.meetings = Some(Vec::new());
    let first = Facts::of(&player.session.game);
    let (beats, facts) = (exact.iter().cloned().map(Beat::new).collect(), first.clone());
    let mut follower = Follower {
        graphs,
        player,
        beats,
        exact,
        facts,
        lately: Lately::default(),
        drifts: BTreeMap::new(),
        emitters: BTreeMap::new(),
        has_steered: false,
    };
    let mut input = tape.input.iter().peekable();
    for tick in 1..ticks {
        if !follower.player.session.faults.is_empty() || follower.game().has_quit() {
            break;
        }
        while let Some((_, control)) = input.next_if(|(own, _)| *own <= tick) {
            follower.control(control)?;
        }
        follower.tick()?;
    }
    Ok(follower.finish(&first.nowhere()))
}

struct Follower<'a> {
    graphs: &'a BTreeMap<Name, Graph>,
    player: Player,
    beats: Vec<Beat>,
    exact: Vec<Step>,
    /// As the beats last expected them.
    facts: Facts,
    lately: Lately,
    /// How often each fact has changed with no step to cause it.
    drifts: BTreeMap<Topic, u32>,
    emitters: BTreeMap<Port, Emitter>,
    has_steered: bool,
}

/// What has happened since the last beat that acts.
#[derive(Default)]
struct Lately {
    ticks: u64,
    /// For how many of them the player has walked, and through where.
    walked: u64,
    route: Vec<String>,
    /// Whether dialogue, a menu or a cutscene has had the controls, and for how long the player has had them back.
    is_reading: bool,
    free: u64,
    /// The ports whose emits are expected.
    ports: BTreeSet<Port>,
    signs: Signs,
    /// Emits that may be the doing of a walk which is not a step yet.
    after_walk: Vec<Beat>,
}

impl Follower<'_> {
    fn game(&self) -> &Game {
        &self.player.session.game
    }

    fn control(&mut self, control: &Control) -> Outcome {
        let Game { vm, world, .. } = self.game();
        let actions = Vec::from_iter(vm.schema().actions.iter().map(|(index, name, ())| (Action(index), name.clone())));
        let held = Vec::from_iter(actions.iter().map(|(action, _)| world.is_held(*action)));
        let (is_choosing, is_free) = (self.player.shown_menu().is_some(), self.player.has_controls());
        self.player.session.control(control.clone())?;
        if let Control::Pointer(x, y) = *control {
            self.exact.pop_if(|last| matches!(last, Step::Point(..)));
            self.exact.push(Step::Point(x, y));
        }
        let changed =
            actions.into_iter().zip(held).filter(|((action, _), was)| self.game().world.is_held(*action) != *was);
        let mut pressed = Vec::new();
        for ((_, name), was_held) in Vec::from_iter(changed) {
            pressed.extend((!was_held).then(|| name.clone()));
            self.exact.push(if was_held { Step::Release(name) } else { Step::Hold(name) });
        }
        if is_choosing && self.game().world.menu(&self.game().vm).is_none() {
            self.answer(&pressed);
        } else if is_free {
            pressed.into_iter().for_each(|action| self.press(action));
        }
        Ok(())
    }

    /// A press has just closed a choice or a menu.
    fn answer(&mut self, pressed: &[Name]) {
        let Game { vm, world, .. } = self.game();
        let menu =
            world.prompts(vm, vm.screens().len().checked_sub(1)).last().and_then(|prompt| prompt.shown_menu(world));
        let entry = menu.and_then(|menu| menu.entries.get(menu.index)).map(|entry| entry.text.to_string());
        match entry.filter(|_| !pressed.iter().any(|action| action == "cancel")) {
            Some(option) => {
                // `Choose` reads and waits by itself.
                while self.beats.pop_if(|last| matches!(last.step, Step::Read | Step::Wait(_))).is_some() {}
                self.add(Step::Choose(option));
            }
            None => self.act(Step::Press("cancel".into())),
        }
    }

    /// Walking and interacting show in what they lead to, so only a press that a graph hears is a step.
    fn press(&mut self, action: Name) {
        let Game { vm, world, .. } = self.game();
        let listeners = vm.schema().host_port(&format!("{PRESSED}:{action}")).map(|port| vm.listeners(port));
        let is_heard = listeners.into_iter().flatten().any(|object| world.hears_input(vm, object));
        let (is_walking, (x, y)) = (self.has_walker() && vm.screens().is_empty(), world.pointer());
        self.has_steered |= !is_heard && WAYS.contains(&action.as_str());
        let step = match action.as_str() {
            _ if !is_heard => return,
            "click" if is_walking => return,
            "click" => Step::Click(x, y),
            _ => Step::Press(action),
        };
        self.settle();
        self.arrive();
        self.act(step);
    }

    fn tick(&mut self) -> Outcome {
        let (was_free, before) = (self.player.has_controls(), self.feet());
        self.player.session.tick()?;
        match self.exact.last_mut() {
            Some(Step::Ticks(ticks)) => *ticks += 1,
            _ => self.exact.push(Step::Ticks(1)),
        }
        self.lately.ticks += 1;
        let meetings = self.player.session.onlookers.meetings.replace(Vec::new()).unwrap_or_default();
        if was_free {
            if self.feet() != before && self.has_walker() && !self.game().world.is_travelling() {
                self.lately.walked += 1;
                let waypoint = self.lately.walked.is_multiple_of(WAYPOINT).then(|| self.here());
                self.lately.route.extend(waypoint);
            }
            meetings
                .iter()
                .find_map(|entry| self.meeting(entry))
                .into_iter()
                .for_each(|(object, talks)| self.meet(object, talks));
        }
        self.note_signs();
        if self.player.has_controls() {
            self.lately.free += 1;
            if self.lately.free >= PROMPT {
                self.settle();
            }
        } else {
            self.lately.free = 0;
            if !self.lately.is_reading && !self.game().world.is_travelling() {
                // Something has begun by itself, or at a place that has no trigger.
                if was_free && self.lately.ticks > PROMPT && !self.arrive() {
                    self.add(Step::Wait(self.seconds()));
                }
                self.lately.is_reading = true;
            }
        }
        Ok(())
    }

    /// The object that the player has met, if this entry tells of that, and whether it was to talk.
    fn meeting(&self, entry: &TraceEntry) -> Option<(Object, bool)> {
        let Traced::Gave(_, Glimpse::Whole(Value::Object(other))) = entry.what else { return None };
        let player = self.game().vm.player();
        let is = &self.graphs.get(&entry.at.file)?.nodes.get(&entry.at.node)?.is;
        let talks = *is == *INTERACT;
        let met = if other == player { entry.object } else { (entry.object == player && !talks).then_some(other)? };
        (!player.is_none() && (talks || *is == *ENTER)).then_some((met, talks))
    }

    fn meet(&mut self, object: Object, talks: bool) {
        match self.name(object) {
            Some(name) => self.act(if talks { Step::Talk(name) } else { Step::WalkTo(name) }),
            None if talks => {
                self.arrive();
                self.act(Step::Press("confirm".into()));
            }
            None => _ = self.arrive(),
        }
    }

    /// What a step can call an object.
    fn name(&mut self, object: Object) -> Option<String> {
        let vm = &self.game().vm;
        if let Some(placement) = placement_of(vm, object) {
            return Some(placement_name(vm, placement));
        }
        let name = short_name(vm, object).to_owned();
        let (_, meant) = self.player.scope.evaluate(&mut self.player.session.game, &parse(&name).ok()?).ok()?;
        (meant == Value::Object(object)).then_some(name)
    }

    /// Reads what there was to read, and expects what has come of it.
    fn settle(&mut self) {
        if self.lately.is_reading {
            self.add(Step::Read);
            self.lately.free = PROMPT;
        }
        self.beats.extend(self.lately.signs.take());
        let now = Facts::of(self.game());
        let changes = now.since(&self.facts);
        // Through a door, the controls come back only after the fade.
        let is_caused = self.lately.ticks <= 2 * PROMPT || self.lately.free <= PROMPT;
        self.facts = now;
        for (topic, condition) in changes {
            let pause = self.seconds();
            if !is_caused {
                *self.drifts.entry(topic.clone()).or_default() += 1;
            }
            self.beats.push(Beat { topic: Some(topic), pause, ..Beat::new(Step::Expect(condition)) });
        }
    }

    /// Walks to where the player stands, and says whether that is anywhere new.
    fn arrive(&mut self) -> bool {
        let has_walked = self.lately.walked > 0;
        if has_walked {
            self.act(Step::WalkTo(self.here()));
        }
        has_walked
    }

    fn act(&mut self, step: Step) {
        if self.lately.is_reading {
            self.settle();
        }
        self.add(step);
    }

    fn add(&mut self, step: Step) {
        let (pause, Lately { route, mut signs, after_walk, .. }) = (self.seconds(), std::mem::take(&mut self.lately));
        self.beats.push(Beat { pause, route, ..Beat::new(step) });
        self.beats.extend(signs.take().chain(after_walk));
    }

    fn finish(mut self, first: &Facts) -> Story {
        let (hash, fault) = (self.game().hash().ok(), self.player.session.faults.front().cloned());
        if fault.is_some() {
            self.arrive();
            self.act(Step::Wait(self.seconds()));
        } else {
            // `Read` does not stop in the middle of a conversation.
            self.lately.is_reading |= !self.player.has_controls();
            if self.lately.is_reading && self.player.play_alone(&Step::Read).is_ok() {
                self.exact.push(Step::Read);
                self.note_emits(true);
            }
            self.settle();
            self.arrive();
            let facts = Facts::of(self.game()).since(first).into_iter().map(|(_, condition)| condition);
            let place = self
                .game()
                .vm
                .exists(self.game().vm.player())
                .then(|| format!("(player.position - {}).length < 1", self.here()));
            self.exact.extend(facts.chain(place).map(Step::Expect));
            let paths = Vec::from_iter(self.emitters.keys().filter_map(|port| self.path(*port)));
            self.exact.extend(paths.iter().map(emitted));
        }
        // A clock or a counter says nothing of what the player did.
        let drifts = |beat: &Beat| {
            beat.topic.as_ref().and_then(|topic| self.drifts.get(topic)).is_some_and(|count| *count > MOST_DRIFTS)
        };
        self.beats.retain(|beat| !drifts(beat));
        if fault.is_none() && !self.beats.iter().any(|beat| beat.topic.is_some() || beat.is_optional) {
            self.beats.extend(
                Facts::of(self.game()).since(first).pop().map(|(_, condition)| Beat::new(Step::Expect(condition))),
            );
        }
        let can_be_told = self.has_walker() || !self.has_steered;
        let emitted = self.emitters.into_values().filter_map(|emitter| emitter.path).collect();
        Story { beats: can_be_told.then_some(self.beats), exact: self.exact, emitted, fault, hash }
    }

    fn has_walker(&self) -> bool {
        let vm = &self.game().vm;
        vm.prefab_of(vm.player()).is_some_and(|prefab| vm.schema().prefabs[prefab].document.walker.is_some())
    }

    fn feet(&self) -> Vec2 {
        self.game().world.position(self.game().vm.player())
    }

    fn here(&self) -> String {
        format!("Vec2({:.0}, {:.0})", self.feet().x, self.feet().y)
    }

    /// The time since the last beat that acts, rounded up to a tenth.
    fn seconds(&self) -> f64 {
        (self.lately.ticks * 10).div_ceil(self.game().vm.schema().project.tick_rate().into()) as f64 / 10.0
    }
}
