//! Finds which moves a state offers, and makes them with the steps of a test.

use std::sync::Arc;

use wirework_graph::document::Step;
use wirework_vm::{Object, Vec2};
use wirework_world::space::{Meeting, Reach, Scout, centre};

use super::actor::{Actor, Snapshot, Stop};
use super::stage::{digest, digest_all};
use super::story::{LEVEL, Move, MoveId, Origin, TICKING, Target};
use super::view::View;
use crate::spelling::{placement_name, quoted};

/// Where the player can walk without crossing a trigger that the story hears.
pub struct Survey<'a> {
    pub region: u64,
    scout: Scout<'a>,
    reach: Arc<Reach>,
}

/// How far a move has got.
#[derive(PartialEq, Eq)]
pub enum Went {
    Made,
    /// Something has taken the controls on the way.
    Waylaid,
    /// What it is aimed at is not there, or is out of reach.
    Nowhere,
}

/// In seconds: how long it pushes, how long it stands by one who looks out for it, and the longest that it waits.
const PUSH: f64 = 0.15;
const LINGER: f64 = 0.5;
const IDLE: f64 = 128.0;
const LONGEST_TIMER: f64 = 3600.0;

impl Actor<'_> {
    /// Nothing for a player who does not walk.
    pub fn survey(&self, view: &View) -> Option<Survey<'_>> {
        let (story, vm, world) = (self.stage.story, &self.game().vm, &self.game().world);
        vm.prefab_of(vm.player()).and_then(|prefab| story.schema.prefabs[prefab].document.walker)?;
        let is_avoided = |target: &Target| {
            story.cast[target.owner].is_barrier || (story.cast[target.owner].is_walker && story.blocks(target.owner))
        };
        let is_solid = |object| world.body(object).is_some_and(|body| body.is_solid());
        let avoided = view.cast.iter().filter(|(object, target)| {
            is_avoided(target) && self.is_here(**object) && (story.cast[target.owner].is_barrier || is_solid(**object))
        });
        let (avoided, targets): (Vec<Object>, Vec<Target>) = avoided.map(|(object, target)| (*object, *target)).unzip();
        let stood_in = avoided.iter().zip(&targets).filter(|(object, _)| self.overlaps(**object));
        let stood_in = stood_in.map(|(_, target)| digest((target.owner, target.ordinal))).fold(0, u64::wrapping_add);
        let ground = self.stage.grounds[view.facts[LEVEL] as usize].iter().map(|at| view.facts[*at]);
        let scout = world.scout(vm, vm.player(), &avoided)?;
        let reach = self.stage.region(digest_all(ground.chain([view.facts[LEVEL], stood_in])), &scout);
        Some(Survey { region: digest((reach.corner(), stood_in)), scout, reach })
    }

    /// The moves of the state that it is in, and whether the player is off the cells that walks go by.
    pub fn moves(&self, view: &View) -> (Vec<MoveId>, bool) {
        if !view.is_free() {
            return (vec![MoveId::ANSWER], false);
        }
        let (story, survey) = (self.stage.story, self.survey(view));
        let is_offered = |id: &MoveId| match story.moves[id.index()] {
            Move::Start | Move::Answer => false,
            Move::Wait | Move::Press(_) => true,
            action => survey.as_ref().is_some_and(|survey| self.end_of(survey, view, action).is_some()),
        };
        (
            story.move_ids().filter(is_offered).collect(),
            survey.as_ref().is_some_and(|survey| survey.reach.corner().is_none()),
        )
    }

    /// Makes a move from a snapshot that it is at, up to where there is something to read.
    pub fn make(&mut self, from: &Snapshot, action: Move) -> Result<Went, Stop> {
        self.stage.count_move();
        match action {
            Move::Start => self.start()?,
            Move::Answer => {}
            Move::Wait => self.idle(&from.view)?,
            Move::Press(action) => self.step(Step::Press(self.stage.story.schema.actions.name(action).clone()))?,
            _ => return self.go(&from.view, action),
        }
        Ok(Went::Made)
    }

    /// What a test calls an object.
    pub fn name(&self, Target { owner, ordinal }: Target) -> Option<String> {
        let (story, vm) = (self.stage.story, &self.game().vm);
        let own = &story.cast[owner];
        match own.origin {
            Origin::Placed(placement) => Some(placement_name(vm, placement)),
            _ => {
                let (object, _) = self.cast.iter().find(|(_, target)| **target == Target { owner, ordinal })?;
                let place = |tag: &wirework_graph::Name| vm.tagged(tag).position(|other| other == *object);
                let tagged = own.tags.iter().find_map(|tag| Some(format!("tagged({})[{}]", quoted(tag), place(tag)?)));
                let feet = self.game().world.position(*object);
                let near = || format!("nearest('', {})", point(feet));
                Some(if ordinal == 0 {
                    format!("named({})", quoted(vm.name(*object)))
                } else {
                    tagged.unwrap_or_else(near)
                })
            }
        }
    }

    fn is_here(&self, object: Object) -> bool {
        let vm = &self.game().vm;
        vm.is_present(object) && vm.level_of(object).is_none_or(|level| Some(level) == vm.level())
    }

    fn overlaps(&self, object: Object) -> bool {
        let collider = |object| self.game().world.body(object)?.collider();
        collider(object).zip(collider(self.game().vm.player())).is_some_and(|(one, other)| one.overlaps(other))
    }

    /// The object of a move, the position in the region of the cell that it is met from, and where.
    fn end_of(&self, survey: &Survey<'_>, view: &View, action: Move) -> Option<(Object, usize, Option<Vec2>)> {
        let object = view.object(action.target()?).filter(|object| self.is_here(*object))?;
        let meetings = |meeting| survey.scout.meetings(&survey.reach, object, meeting);
        let world = &self.game().world;
        let (cell, end) = match action {
            Move::Leave(_) => {
                let rect = world.body(object)?.collider().filter(|_| self.overlaps(object))?;
                return Some((object, survey.scout.nearest_outside(&survey.reach, rect)?, None));
            }
            Move::Enter(_) if self.overlaps(object) && self.stage.story.cast[action.target()?.owner].is_barrier => {
                return None;
            }
            Move::Talk(_) | Move::Approach(_) => meetings(Meeting::Reach).into_iter().next()?,
            Move::Touch(_, side) => {
                let pushes =
                    |(_, end): &(usize, Vec2)| push(world.position(object) - *end, self.offset(object)) == side;
                meetings(Meeting::Contact).into_iter().find(pushes)?
            }
            _ => meetings(Meeting::Contact).into_iter().next()?,
        };
        Some((object, cell, Some(end)))
    }

    /// From the difference of its feet and the player's to that of their middles.
    fn offset(&self, object: Object) -> Vec2 {
        let middle = |object| {
            let body = self.game().world.body(object)?;
            Some(centre(body.collider()?) - body.position())
        };
        middle(object).unwrap_or_default() - middle(self.game().vm.player()).unwrap_or_default()
    }

    /// The object of a move, and the corners to go by if the shortest way would cross a trigger or is not to it.
    fn plan(&self, view: &View, action: Move) -> Option<(Object, Vec<Vec2>, Option<Vec2>)> {
        let (vm, world, mut survey) = (&self.game().vm, &self.game().world, self.survey(view)?);
        let (object, ..) = self.end_of(&survey, view, action)?;
        let direct = match action {
            Move::Talk(_) => world.route_to_interact(vm, vm.player(), object),
            Move::Enter(_) | Move::Approach(_) => world.route_to_object(vm, vm.player(), object),
            _ => None,
        };
        if direct.is_some_and(|route| survey.scout.keeps_off(world.position(vm.player()), &route, object)) {
            return Some((object, Vec::new(), None));
        }
        survey.reach = Arc::new(survey.scout.flood());
        let (_, cell, end) = self.end_of(&survey, view, action)?;
        Some((object, survey.scout.way(&survey.reach, cell), end))
    }

    fn go(&mut self, view: &View, action: Move) -> Result<Went, Stop> {
        let plan = self.plan(view, action).zip(action.target().and_then(|target| self.name(target)));
        let Some(((object, corners, end), name)) = plan else { return Ok(Went::Nowhere) };
        let level = self.game().vm.level();
        let is_waylaid = |actor: &Self| !actor.is_free() || actor.game().vm.level() != level;
        for corner in corners {
            self.step(Step::WalkTo(point(corner)))?;
            if is_waylaid(self) {
                return Ok(self.stopped_by(action));
            }
        }
        match action {
            Move::Talk(_) => return self.talk(name),
            Move::Leave(_) => return Ok(Went::Made),
            _ => self.step(Step::WalkTo(end.map_or(name, point)))?,
        }
        if is_waylaid(self) {
            return Ok(self.stopped_by(action));
        }
        match action {
            Move::Touch(_, side) => {
                let way = ["left", "right", "up", "down"][side];
                self.step(Step::Hold(way.into()))?;
                let pushed = self.wait(PUSH);
                pushed.and(self.step(Step::Release(way.into())))?;
            }
            Move::Approach(_) if self.is_here(object) => self.wait(LINGER)?,
            _ => {}
        }
        Ok(Went::Made)
    }

    /// A walk that has lost the controls has made its move if that is what has taken them.
    fn stopped_by(&self, action: Move) -> Went {
        let has_run = self.stage.story.roots(action).iter().any(|root| self.turn.ran.contains(root));
        if has_run && !self.turn.has_strayed { Went::Made } else { Went::Waylaid }
    }

    /// `Talk` fails if the player is stopped on the way, and `WalkTo` does not.
    fn talk(&mut self, name: String) -> Result<Went, Stop> {
        let (level, turn) = (self.game().vm.level(), self.turn.clone());
        let before = self.game().checkpoint().map_err(|refusal| Stop::Hang(refusal.to_string()))?;
        let cause = match self.step(Step::Talk(name.clone())) {
            Err(Stop::Refused(cause)) => cause,
            other => return other.map(|()| Went::Made),
        };
        self.player.session.game.rewind(&before);
        self.turn = turn;
        self.step(Step::WalkTo(name))?;
        if self.is_free() && self.game().vm.level() == level { Err(Stop::Refused(cause)) } else { Ok(Went::Waylaid) }
    }

    /// Whether no graph says that waiting can change what matters.
    pub fn is_idle(&self, view: &View) -> bool {
        view.facts[TICKING] == 0 && !self.stage.story.heeds_time()
    }

    /// Waits for the first timer, or else for longer and longer, until something that matters has changed.
    fn idle(&mut self, before: &View) -> Result<(), Stop> {
        let (vm, idle) = (&self.game().vm, if self.is_idle(before) { IDLE / 4.0 } else { IDLE });
        let (most, longest, mut span, mut waited) = (vm.ticks(idle), vm.ticks(LONGEST_TIMER), vm.ticks(0.25), 0);
        let mut timer = before.timer;
        while waited < most {
            let ticks = timer.map_or(span, |ticks| ticks.clamp(1, longest));
            self.wait_ticks(ticks)?;
            (waited, span) = (waited + ticks, (span * 2).min(most / 16));
            if !self.is_free() {
                break;
            }
            let now = self.snapshot()?;
            if now.view.facts != before.facts {
                break;
            }
            timer = now.view.timer.map(|ticks| ticks.max(span));
        }
        Ok(())
    }
}

/// Which of left, right, up and down pushes along a line.
fn push(line: Vec2, offset: Vec2) -> usize {
    let Vec2 { x, y } = line + offset;
    if x.abs() > y.abs() { usize::from(x > 0.0) } else { 2 + usize::from(y > 0.0) }
}

fn point(Vec2 { x, y }: Vec2) -> String {
    format!("Vec2({}, {})", (x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)
}
