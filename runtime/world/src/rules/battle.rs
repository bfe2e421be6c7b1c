//! Whose turn it is in a battle. What a turn does is left to graphs.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use wirework_graph::Name;
use wirework_vm::{Failure, Machine, Object, names};

use crate::World;

/// Two sides that take turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    /// In the order that they joined.
    fighters: Vec<Fighter>,
    /// A fighter stands while this stat is above its minimum.
    health: Name,
    speed: Name,
    round: i64,
    current: Object,
}

names! {
    /// One of a battle's sides.
    #[derive(Serialize, Deserialize, PartialOrd, Ord)]
    pub enum Side {
        /// The player's.
        Allies = "allies",
        /// The other.
        Foes = "foes",
    }

    /// What comes next in a battle.
    pub enum Turn {
        /// An ally's turn.
        Ally = "ally",
        /// A foe's turn.
        Foe = "foe",
        /// No foe stands.
        Won = "won",
        /// No ally stands.
        Lost = "lost",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fighter {
    object: Object,
    side: Side,
    /// The last round in which it had a turn.
    acted: i64,
}

/// Each turn looks at every fighter.
const MOST_FIGHTERS: usize = 1000;

#[doc(hidden)]
impl World {
    /// Gives an object a battle with no fighters, in place of any that it had.
    pub fn begin_battle(&mut self, machine: &Machine, owner: Object, health: &str, speed: &str) -> Result<(), Failure> {
        self.stat(machine, owner, health).and(self.stat(machine, owner, speed))?;
        let (health, speed) = (health.into(), speed.into());
        self.rules
            .battles
            .insert(owner, Battle { fighters: Vec::new(), health, speed, round: 1, current: Object::NONE });
        Ok(())
    }

    /// Ends the [`battle`](Self::battle) of an object.
    pub fn end_battle(&mut self, asker: Object) {
        self.battle_owner(asker).and_then(|owner| self.rules.battles.remove(&owner));
    }

    /// The battle that an object began, or else one that it fights in, or else that of the newest object that has one.
    pub fn battle(&self, asker: Object) -> Option<&Battle> {
        self.rules.battles.get(&self.battle_owner(asker)?)
    }

    /// The same, to change.
    pub fn battle_mut(&mut self, asker: Object) -> Result<&mut Battle, Failure> {
        self.battle_owner(asker).and_then(|owner| self.rules.battles.get_mut(&owner)).ok_or_else(no_battle)
    }

    /// Passes the turn to the fastest fighter who stands and has had none in this round, unless a side has fallen.
    pub fn next_turn(&mut self, machine: &Machine, asker: Object) -> Result<Turn, Failure> {
        let battle = self.battle(asker).ok_or_else(no_battle)?;
        let has_fallen = |side| battle.standing(self, machine, side).next().is_none();
        let ending =
            [(Side::Allies, Turn::Lost), (Side::Foes, Turn::Won)].into_iter().find(|(side, _)| has_fallen(*side));
        let next = battle.queue(self, machine).min_by_key(|(rank, _)| *rank).map(|(_, index)| index);
        let battle = self.battle_mut(asker)?;
        let (None, Some(next)) = (ending, next) else {
            battle.current = Object::NONE;
            return Ok(ending.map_or(Turn::Lost, |(_, turn)| turn));
        };
        let fighter = &mut battle.fighters[next];
        battle.round = battle.round.saturating_add((fighter.acted == battle.round).into());
        (fighter.acted, battle.current) = (battle.round, fighter.object);
        Ok(if fighter.side == Side::Allies { Turn::Ally } else { Turn::Foe })
    }

    fn battle_owner(&self, asker: Object) -> Option<Object> {
        let closeness = |(owner, battle): &(&Object, &Battle)| (**owner == asker, battle.side_of(asker).is_some());
        self.rules.battles.iter().max_by_key(closeness).map(|(owner, _)| *owner)
    }
}

impl Battle {
    /// The stat that a fighter needs to stand.
    pub fn health(&self) -> &str {
        &self.health
    }

    /// Its round, from 1.
    pub fn round(&self) -> i64 {
        self.round
    }

    /// Whose turn it is: none before the first, and once a side has fallen.
    pub fn current(&self) -> Object {
        self.current
    }

    /// The side that an object is on.
    pub fn side_of(&self, object: Object) -> Option<Side> {
        self.fighters.iter().find(|fighter| fighter.object == object).map(|fighter| fighter.side)
    }

    /// A side's fighters, fallen or not, in the order that they joined.
    pub fn side(&self, side: Side) -> impl Iterator<Item = Object> {
        self.fighters.iter().filter(move |fighter| fighter.side == side).map(|fighter| fighter.object)
    }

    /// Those of them who stand.
    pub fn standing(&self, world: &World, machine: &Machine, side: Side) -> impl Iterator<Item = Object> {
        self.side(side).filter(|object| self.stands(world, machine, *object))
    }

    /// Whether an object exists, and has health left.
    pub fn stands(&self, world: &World, machine: &Machine, object: Object) -> bool {
        let health = world.stat(machine, object, &self.health).ok();
        let least = world.stat_range(machine, object, &self.health).ok().map(|(least, _)| least);
        machine.exists(object) && health > least
    }

    /// All who stand, in the order of their next turns as things are now.
    pub fn turn_order(&self, world: &World, machine: &Machine) -> Vec<Object> {
        let mut queue: Vec<_> = self.queue(world, machine).collect();
        queue.sort_unstable();
        queue.into_iter().map(|(_, index)| self.fighters[index].object).collect()
    }

    /// Puts an object on a side. One that was on the other changes sides, and gets no extra turn by it.
    pub fn join(&mut self, object: Object, side: Side) -> Result<(), Failure> {
        let is_full = self.fighters.len() >= MOST_FIGHTERS;
        match self.fighters.iter_mut().find(|fighter| fighter.object == object) {
            Some(fighter) => fighter.side = side,
            None if object.is_none() => {}
            None if is_full => return Err(format!("a battle has at most {MOST_FIGHTERS} fighters").into()),
            None => self.fighters.push(Fighter { object, side, acted: 0 }),
        }
        Ok(())
    }

    /// Takes an object off its side.
    pub fn leave(&mut self, object: Object) {
        self.fighters.retain(|fighter| fighter.object != object);
    }

    /// Gives its objects their slots and its stats their present names. The error is a stat that is gone.
    pub(super) fn restore(&mut self, machine: &Machine, current: impl Fn(&Name) -> Option<Name>) -> Result<(), Name> {
        for object in self.fighters.iter_mut().map(|fighter| &mut fighter.object).chain([&mut self.current]) {
            *object = machine.refresh(*object);
        }
        for stat in [&mut self.health, &mut self.speed] {
            *stat = current(stat).ok_or_else(|| stat.clone())?;
        }
        Ok(())
    }

    /// The index of each fighter who stands, with a rank that is lower for those whose turn comes sooner.
    fn queue(&self, world: &World, machine: &Machine) -> impl Iterator<Item = ((bool, Reverse<i64>, Side), usize)> {
        let standing =
            self.fighters.iter().enumerate().filter(|(_, fighter)| self.stands(world, machine, fighter.object));
        standing.map(|(index, fighter)| {
            let speed = world.stat(machine, fighter.object, &self.speed).unwrap_or(0);
            ((fighter.acted == self.round, Reverse(speed), fighter.side), index)
        })
    }
}

impl Side {
    /// The side that it fights.
    pub fn opposite(self) -> Self {
        if self == Self::Allies { Self::Foes } else { Self::Allies }
    }
}

fn no_battle() -> Failure {
    "no battle has begun".into()
}
