//! Teleports, and telling graphs that the level has changed.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name,
    document::Facing,
    model::{LevelId, Schema},
};
use wirework_vm::{Failure, Machine, Object, Refusal, Ticket, Value, Vec2};

use crate::World;

/// The event node type that hears the player arrive in a level. Its one output is the level's name.
pub const ENTERED: &str = "level.entered";
/// The event node type that hears the player leave a level.
pub const LEFT: &str = "level.left";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Travel {
    /// The first is under way.
    teleports: VecDeque<Teleport>,
    /// The level that graphs have last been told of.
    announced: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Teleport {
    /// None once its flow has been cancelled.
    ticket: Option<Ticket>,
    level: Option<Name>,
    spot: Spot,
    /// The length of each fade, in ticks.
    fade: u64,
    elapsed: u64,
    has_arrived: bool,
}

/// Where an object arrives, and which way it then looks unless that stays as it is.
type Spot = (Vec2, Option<Facing>);

impl Travel {
    /// A teleport that has begun goes on without its flow, since that often belongs to the level that is left.
    pub fn cancel(&mut self, ticket: Ticket) {
        let Some(index) = self.teleports.iter().position(|teleport| teleport.ticket == Some(ticket)) else { return };
        self.teleports[index].ticket = None;
        if index > 0 {
            self.teleports.remove(index);
        }
    }

    pub fn follow_renames(&mut self, schema: &Schema) {
        let names = self.teleports.iter_mut().map(|teleport| &mut teleport.level).chain([&mut self.announced]);
        for name in names {
            let level = name.as_ref().and_then(|name| schema.renamed_file(&schema.levels, name));
            *name = level.map(|level| schema.levels.name(level).clone());
        }
    }
}

#[doc(hidden)]
impl World {
    /// Fades out, takes the player to where an object is, in whatever level, fades in, and then resumes a ticket.
    pub fn teleport(
        &mut self,
        machine: &Machine,
        ticket: Ticket,
        to: Object,
        offset: Vec2,
        fade: f64,
    ) -> Result<(), Failure> {
        let spot = self.destination(machine, to, offset)?;
        let level = machine.level_of(to).map(|level| machine.schema().levels.name(level).clone());
        let fade = if fade > 0.0 { machine.ticks(fade) } else { 0 };
        let teleport = Teleport { ticket: Some(ticket), level, spot, fade, elapsed: 0, has_arrived: false };
        self.story.travel.teleports.push_back(teleport);
        Ok(())
    }

    /// Puts an object where another is, in whatever level, at once. The current level stays so.
    pub fn transfer(&mut self, machine: &mut Machine, object: Object, to: Object, offset: Vec2) -> Result<(), Failure> {
        let spot = self.destination(machine, to, offset)?;
        if let Some(level) = machine.level_of(to).or(machine.level()) {
            if object == machine.player() && Some(level) != machine.level() {
                return Err("only `level.teleport` takes the player to another level".into());
            }
            machine.move_to_level(self, object, level);
        }
        self.arrive(machine, object, spot)
    }

    /// Whether a teleport is under way. It holds the input lock.
    pub fn is_travelling(&self) -> bool {
        !self.story.travel.teleports.is_empty()
    }

    /// How dark a teleport makes the frame, from 0 to 255.
    pub fn teleport_shade(&self) -> u8 {
        let Some(teleport) = self.story.travel.teleports.front().filter(|teleport| teleport.fade > 0) else { return 0 };
        let shade = (teleport.elapsed.min(teleport.fade) * 255 / teleport.fade) as u8;
        if teleport.has_arrived { u8::MAX - shade } else { shade }
    }

    /// The last phase of a tick that runs graphs: changes level if a teleport has faded out, and tells of any change.
    pub fn change_level(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let is_due = |teleport: &&mut Teleport| !teleport.has_arrived && teleport.elapsed > teleport.fade;
        let mut spot = None;
        if let Some(teleport) = self.story.travel.teleports.front_mut().filter(is_due) {
            (teleport.has_arrived, teleport.elapsed, spot) = (true, 0, Some(teleport.spot));
            if let Some(level) = teleport.level.as_ref().and_then(|name| machine.schema().levels.exact(name)) {
                machine.move_to_level(self, machine.player(), level);
                machine.change_level(self, level);
            }
        }
        let (schema, level) = (machine.schema().clone(), machine.level());
        let is_news = self.story.travel.announced.as_ref() != level.map(|level| schema.levels.name(level));
        if is_news && spot.is_none() {
            let entry = level.and_then(|level| schema.levels[level].entry).filter(|_| schema.player.is_some());
            let facing = entry.and_then(|entry| schema.placements[entry].facing);
            if self.story.travel.announced.is_some() {
                // The host has changed level.
                self.announce(machine, LEFT)?;
                spot = entry.map(|entry| (self.position(machine.placed(entry)), facing));
            } else if let Some(body) = self.space.bodies.get_mut(machine.player()) {
                // The player was made at the entry, and a start handler may have turned it since.
                body.gait.facing = body.gait.facing.or(facing);
            }
        }
        if let Some(spot) = spot {
            self.arrive(machine, machine.player(), spot)?;
        }
        if is_news {
            self.story.travel.announced = level.map(|level| schema.levels.name(level).clone());
            self.announce(machine, ENTERED)?;
        }
        Ok(())
    }

    pub(super) fn step_travel(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let Travel { teleports, announced } = &mut self.story.travel;
        let Some(teleport) = teleports.front_mut() else { return Ok(()) };
        teleport.elapsed += 1;
        match (teleport.has_arrived, teleport.elapsed) {
            (true, elapsed) if elapsed >= teleport.fade => {
                let ticket = teleports.pop_front().and_then(|teleport| teleport.ticket);
                ticket.map_or(Ok(()), |ticket| machine.resume(ticket, ()))
            }
            (false, elapsed) if elapsed > teleport.fade && teleport.level.is_some() && teleport.level != *announced => {
                self.announce(machine, LEFT)
            }
            _ => Ok(()),
        }
    }

    fn arrive(&mut self, machine: &Machine, object: Object, (position, facing): Spot) -> Result<(), Failure> {
        self.set_position(machine, object, position)?;
        self.forget_trail(object);
        if let Some(body) = self.space.bodies.get_mut(object) {
            body.gait.facing = facing.or(body.gait.facing);
        }
        Ok(())
    }

    fn destination(&self, machine: &Machine, to: Object, offset: Vec2) -> Result<Spot, Failure> {
        let position = self.position(to) + offset;
        if !machine.exists(to) {
            Err("`to` is no object, so there is nowhere to go".into())
        } else if position.x.is_finite() && position.y.is_finite() {
            Ok((position, machine.placement_of(to).and_then(|placement| machine.schema().placements[placement].facing)))
        } else {
            Err(format!("an offset cannot be ({}, {})", offset.x, offset.y).into())
        }
    }

    /// Tells the announced level's objects, and those of the whole game.
    fn announce(&self, machine: &mut Machine, event: &str) -> Result<(), Refusal> {
        let schema = machine.schema().clone();
        let level: Option<LevelId> = self.story.travel.announced.as_ref().and_then(|name| schema.levels.exact(name));
        let Some((level, port)) = level.zip(schema.host_port(event)) else { return Ok(()) };
        let mut hearers = machine.listeners(port);
        hearers.retain(|object| machine.level_of(*object).is_none_or(|own| own == level));
        let name = Value::from(schema.levels.short_name(level));
        hearers.into_iter().try_for_each(|object| machine.raise_port(Some(object), port, [name.clone()]))
    }
}
