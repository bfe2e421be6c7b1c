//! The items and stats of `project.ron`.

use serde::{Deserialize, Serialize};

use super::{Project, Sorted, is_default};
use crate::Name;

/// The stat that counts an object's level, from 1. Every project has it.
pub const LEVEL: &str = "level";
/// The stat that counts experience towards the next level. Every project has it.
pub const XP: &str = "xp";

/// A kind of thing that objects can carry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    /// What the player reads, if not its id.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// More for the player to read.
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    /// Its frame in a sheet of icons.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<u32>,
    /// What one costs.
    #[serde(skip_serializing_if = "is_default")]
    pub price: u32,
    /// The most that one object can carry, if there is a limit.
    #[serde(skip_serializing_if = "is_default")]
    pub stack: Option<u32>,
    /// Whether lists of items leave it out, as they should money.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Words that lists of items can be filtered by.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    /// Numbers that graphs give a meaning to, such as `heal`.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Sorted<Name, i64>,
}

/// A number that objects have, such as health.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stat {
    /// Its value at level 1, unless a prefab gives one. Without this a stat starts at its cap, or else at 0.
    #[serde(skip_serializing_if = "is_default")]
    pub default: Option<i64>,
    /// Its least value.
    #[serde(skip_serializing_if = "is_default")]
    pub min: i64,
    /// Its greatest value.
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<i64>,
    /// Another stat that it cannot exceed, as `max_hp` is for `hp`. It grows as that one does.
    #[serde(skip_serializing_if = "is_default")]
    pub cap: Option<Name>,
    /// What each level adds. Fractions add up.
    #[serde(skip_serializing_if = "is_default")]
    pub growth: f64,
}

impl Item {
    /// The most that one object can carry.
    pub fn most(&self) -> i64 {
        self.stack.map_or(i64::MAX, i64::from)
    }
}

/// The top level of a project that lists no `experience`, where level `n` takes `10 * n` to leave.
const USUAL_TOP_LEVEL: i64 = 99;

impl Project {
    /// The standard stats, and then the project's own.
    pub fn stat_names(&self) -> impl Iterator<Item = &str> {
        [LEVEL, XP].into_iter().chain(self.stats.keys().map(Name::as_str))
    }

    /// How a stat behaves, whether it is standard or the project's own.
    pub fn stat(&self, name: &str) -> Option<Stat> {
        match name {
            LEVEL => Some(Stat { min: 1, max: Some(self.top_level()), ..Stat::default() }),
            XP => Some(Stat::default()),
            _ => self.stats.get(name).cloned(),
        }
    }

    /// The experience that takes an object from this level to the next, unless there is no next.
    pub fn experience_to_leave(&self, level: i64) -> Option<i64> {
        (1..self.top_level())
            .contains(&level)
            .then(|| self.experience.as_ref().map_or(10 * level, |needed| needed[level as usize - 1]))
    }

    fn top_level(&self) -> i64 {
        self.experience.as_ref().map_or(USUAL_TOP_LEVEL, |needed| needed.len() as i64 + 1)
    }
}
