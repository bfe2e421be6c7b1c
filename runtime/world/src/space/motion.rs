//! Whatever keeps objects moving from tick to tick: velocities, and the walks that flows wait for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wirework_vm::{Failure, Machine, Next, Object, Refusal, Ticket, Vec2, names};

use super::{
    movement::finite,
    walk::{Goal, Walk},
};
use crate::World;

names! {
    /// How a walk to somewhere ends.
    pub enum Arrival {
        /// It is there.
        Arrived = "arrived",
        /// There is no way, or it has been stopped.
        Blocked = "blocked",
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Motions {
    /// Objects move in order of creation.
    pub(super) by_object: BTreeMap<Object, Motion>,
    /// Whose walk each waiting flow waits for.
    walkers: BTreeMap<Ticket, Object>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motion {
    /// Pixels a second.
    velocity: Vec2,
    /// The last is under way. Those before it are endless, and go on when it is over.
    walks: Vec<Walk>,
}

impl Motions {
    pub(super) fn restore(saved: &[(Object, Motion)]) -> Self {
        let walks = saved.iter().flat_map(|(object, motion)| motion.walks.iter().map(|walk| (walk.ticket, *object)));
        Self { walkers: walks.collect(), by_object: saved.iter().cloned().collect() }
    }

    /// Gives the restored objects their slots.
    pub(super) fn refresh(&mut self, machine: &Machine) {
        let motions = std::mem::take(&mut self.by_object).into_iter();
        self.by_object = motions.map(|(object, motion)| (machine.refresh(object), motion)).collect();
    }

    /// The object is no longer where its route expects.
    pub(super) fn forget_route(&mut self, object: Object) {
        self.by_object.get_mut(&object).into_iter().flat_map(|motion| &mut motion.walks).for_each(Walk::forget_route);
    }

    pub(super) fn cancel(&mut self, ticket: Ticket) {
        if let Some(motion) = self.walkers.remove(&ticket).and_then(|object| self.by_object.get_mut(&object)) {
            motion.walks.retain(|walk| walk.ticket != ticket);
        }
    }

    fn end(&mut self, machine: &mut Machine, walk: &Walk, arrival: Arrival) -> Result<(), Refusal> {
        self.walkers.remove(&walk.ticket);
        if walk.goal.is_endless() {
            machine.resume(walk.ticket, ())
        } else {
            machine.resume(walk.ticket, Next(Some(arrival), ()))
        }
    }
}

#[doc(hidden)]
impl World {
    /// Starts a walk, and resumes the ticket when it ends. A `speed` of 0 is the object's own.
    ///
    /// A walk to somewhere that was under way ends as blocked. An endless one goes on after this.
    pub fn walk(
        &mut self,
        machine: &mut Machine,
        (object, ticket): (Object, Ticket),
        goal: Goal,
        speed: f64,
    ) -> Result<(), Failure> {
        let walk = Walk::new(machine, ticket, goal, speed)?;
        self.embody(machine, object);
        let object = machine.refresh(object);
        let walks = &mut self.space.motions.by_object.entry(object).or_default().walks;
        let replaced = walks.pop_if(|walk| !walk.goal.is_endless());
        walks.last_mut().into_iter().for_each(Walk::forget_route);
        walks.push(walk);
        self.space.motions.walkers.insert(ticket, object);
        Ok(replaced.map_or(Ok(()), |walk| self.space.motions.end(machine, &walk, Arrival::Blocked))?)
    }

    /// Ends an object's walks, and takes away its velocity.
    pub fn stop(&mut self, machine: &mut Machine, object: Object) -> Result<(), Refusal> {
        let Motion { walks, .. } =
            self.space.motions.by_object.get_mut(&object).map(std::mem::take).unwrap_or_default();
        walks.iter().try_for_each(|walk| self.space.motions.end(machine, walk, Arrival::Blocked))
    }

    /// Whether a walker moved when the world last ran, or has since.
    pub fn is_walking(&self, object: Object) -> bool {
        self.body(object).is_some_and(|body| body.has_walked_since(self.space.now))
    }

    /// Sets how many pixels a second an object walks.
    pub fn set_speed(&mut self, machine: &Machine, object: Object, speed: f64) -> Result<(), Failure> {
        let speed = Some(checked_speed(speed)?);
        if self.embody(machine, object) {
            self.space.bodies.get_mut(object).into_iter().for_each(|body| body.gait.speed = speed);
        }
        Ok(())
    }

    /// How many pixels a second an object moves by itself, apart from walking.
    pub fn velocity(&self, object: Object) -> Vec2 {
        self.space.motions.by_object.get(&object).map(|motion| motion.velocity).unwrap_or_default()
    }

    /// Has an object move so many pixels a second from the next tick on.
    pub fn set_velocity(&mut self, machine: &Machine, object: Object, velocity: Vec2) -> Result<(), Failure> {
        let velocity = finite("a velocity", velocity)?;
        if self.embody(machine, object) {
            self.space.motions.by_object.entry(machine.refresh(object)).or_default().velocity = velocity;
        }
        Ok(())
    }

    pub(super) fn step_motions(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let (player, steering) = (machine.player(), self.steering(machine));
        let mut outcome = Ok(());
        if steering.is_some() {
            self.space.motions.by_object.entry(player).or_default();
        }
        let pause = (self.is_asking(machine), machine.in_cutscene());
        let mut motions = std::mem::take(&mut self.space.motions.by_object);
        motions.retain(|&object, motion| {
            let stepped = self.step_motion(machine, (object, motion), steering.filter(|_| object == player), pause);
            if outcome.is_ok() {
                outcome = stepped;
            }
            let is_between_cells = || self.body(object).is_some_and(|body| body.gait.heading.is_some());
            // Keeping the player's entry spares an allocation at each key press.
            !motion.walks.is_empty() || motion.velocity != Vec2::default() || is_between_cells() || object == player
        });
        self.space.motions.by_object = motions;
        outcome
    }

    fn step_motion(
        &mut self,
        machine: &mut Machine,
        (object, motion): (Object, &mut Motion),
        steering: Option<Vec2>,
        (is_asking, in_cutscene): (bool, bool),
    ) -> Result<(), Refusal> {
        if !machine.is_running(object) {
            let is_gone = !machine.exists(object);
            // A cutscene holds the input, so the clock that its actor waits for would never start.
            let is_hopeless = |walk: &mut Walk| is_gone || (walk.is_scripted && in_cutscene && !machine.is_paused());
            let ended: Vec<_> = motion.walks.extract_if(.., is_hopeless).collect();
            motion.velocity = if is_gone { Vec2::default() } else { motion.velocity };
            return ended.iter().try_for_each(|walk| self.space.motions.end(machine, walk, Arrival::Blocked));
        }
        let seconds = 1.0 / f64::from(self.setting.schema.project.tick_rate());
        if motion.velocity != Vec2::default() {
            self.shift(machine, object, motion.velocity * seconds)?;
        }
        if let Some(walk) = motion.walks.pop_if(|walk| steering.is_some() && matches!(walk.goal, Goal::Picked { .. })) {
            self.space.motions.end(machine, &walk, Arrival::Blocked)?;
        }
        let Some(walker) = self.body(object).map(|body| self.walker(body)) else { return Ok(()) };
        let walk = motion.walks.last_mut();
        let speed = walk.as_ref().and_then(|walk| walk.speed).unwrap_or(walker.speed);
        let budget = self.finish_cell(machine, object, speed * seconds);
        match (walk, steering) {
            (Some(walk), _) if !walk.goal.stands_still(is_asking, in_cutscene) => {
                let Some(arrival) = self.step_walk(machine, (object, walker), walk, budget)? else { return Ok(()) };
                motion.walks.pop().map_or(Ok(()), |walk| self.space.motions.end(machine, &walk, arrival))
            }
            (None, Some(direction)) => self.steer(machine, (object, walker), direction, budget),
            _ => Ok(()),
        }
    }
}

impl Motion {
    pub fn is_idle(&self) -> bool {
        *self == Self::default()
    }
}

pub(super) fn checked_speed(speed: f64) -> Result<f64, Failure> {
    const FASTEST: f64 = 100_000.0;
    let is_possible = (0.0..=FASTEST).contains(&speed);
    if is_possible {
        Ok(speed)
    } else {
        Err(format!("a speed must be from 0 to {FASTEST} pixels a second, not {speed}").into())
    }
}
