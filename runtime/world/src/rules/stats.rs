//! Objects' stats, their experience and their levels.

use smallvec::SmallVec;
use wirework_graph::document::{LEVEL, Stat, XP};
use wirework_vm::{Failure, Machine, Object};

use super::{LEVELLED, events, is_there, prefab};
use crate::{World, names::unknown};

impl World {
    /// An object's stat. It is 0 for an object that is gone.
    pub fn stat(&self, machine: &Machine, object: Object, name: &str) -> Result<i64, Failure> {
        let stat = self.declared(name)?;
        if !is_there(machine, object) {
            return Ok(0);
        }
        let value =
            self.rules.stats.get(object, name).map_or_else(|| self.unchanged(machine, object, name, &stat), Ok)?;
        Ok(value.min(self.maximum(machine, object, &stat)?).max(stat.min))
    }

    /// The least and the greatest value that an object's stat can have now.
    #[doc(hidden)]
    pub fn stat_range(&self, machine: &Machine, object: Object, name: &str) -> Result<(i64, i64), Failure> {
        let stat = self.declared(name)?;
        Ok((stat.min, self.maximum(machine, object, &stat)?.max(stat.min)))
    }

    /// Sets an object's stat, as near as its range allows, and gives its new value.
    pub fn set_stat(&mut self, machine: &mut Machine, object: Object, name: &str, value: i64) -> Result<i64, Failure> {
        let (before, (min, max)) = (self.stat(machine, object, name)?, self.stat_range(machine, object, name)?);
        let value = value.clamp(min, max);
        if value == before || !is_there(machine, object) {
            return Ok(before);
        }
        let schema = self.setting.schema.clone();
        // What the stats that follow this one were, and what they gain.
        let mut followers = SmallVec::<[_; 8]>::new();
        for (other, stat) in schema.project.stats.iter() {
            let gain = if name == LEVEL && self.rules.stats.get(object, other).is_some() {
                self.growth(stat, before, value)
            } else if stat.cap.as_deref() == Some(name) {
                0
            } else {
                continue;
            };
            followers.push((other, self.stat(machine, object, other)?, gain));
        }
        self.rules.stats.set(object, name, value);
        followers.iter().for_each(|(other, was, gain)| self.rules.stats.set(object, other, was.saturating_add(*gain)));

        let mut depleted = SmallVec::<[_; 2]>::from_iter((value == min).then_some(name));
        for (other, was, _) in followers {
            // What a lower cap has cut off must not come back with a higher one.
            let now = self.stat(machine, object, other)?;
            self.rules.stats.set(object, other, now);
            depleted.extend((now < was && now == self.declared(other)?.min).then_some(other.as_str()));
        }
        depleted.into_iter().try_for_each(|stat| events::tell_depleted(machine, object, stat))?;
        Ok(value)
    }

    /// The experience that takes an object from its level to the next, unless it is at the top.
    #[doc(hidden)]
    pub fn xp_needed(&self, machine: &Machine, object: Object) -> Result<Option<i64>, Failure> {
        Ok(self.setting.schema.project.experience_to_leave(self.stat(machine, object, LEVEL)?))
    }

    /// Gives an object experience, and every level that it pays for. Says how many levels that was.
    #[doc(hidden)]
    pub fn give_xp(&mut self, machine: &mut Machine, object: Object, amount: i64) -> Result<i64, Failure> {
        if amount < 0 {
            return Err(format!("an amount of experience cannot be {amount}").into());
        }
        let first = self.stat(machine, object, LEVEL)?;
        let (mut level, mut xp) = (first, self.stat(machine, object, XP)?.saturating_add(amount));
        while let Some(needed) = self.setting.schema.project.experience_to_leave(level).filter(|needed| *needed <= xp) {
            (level, xp) = (level + 1, xp - needed);
        }
        if is_there(machine, object) {
            // Spending experience on a level does not count as running out of it.
            self.rules.stats.set(object, XP, xp);
        }
        self.set_stat(machine, object, LEVEL, level)?;
        (first + 1..=level).try_for_each(|level| events::tell(machine, LEVELLED, object, &[level.into()]))?;
        Ok(level - first)
    }

    fn declared(&self, name: &str) -> Result<Stat, Failure> {
        let project = &self.setting.schema.project;
        project.stat(name).ok_or_else(|| unknown("stat", name, project.stat_names()))
    }

    fn maximum(&self, machine: &Machine, object: Object, stat: &Stat) -> Result<i64, Failure> {
        let cap = stat.cap.as_ref().map_or(Ok(i64::MAX), |cap| self.stat(machine, object, cap))?;
        Ok(cap.min(stat.max.unwrap_or(i64::MAX)))
    }

    /// A stat that no graph has set, before it is kept within its range.
    fn unchanged(&self, machine: &Machine, object: Object, name: &str, stat: &Stat) -> Result<i64, Failure> {
        let of_prefab = |name: &str| prefab(machine, object)?.stats.get(name).copied();
        let (start, start_level) = match (of_prefab(name), stat.default) {
            (Some(value), _) => (value, of_prefab(LEVEL).unwrap_or(1)),
            (None, None) if stat.cap.is_some() => return Ok(i64::MAX),
            (None, default) => (default.unwrap_or(0), 1),
        };
        let level = if name == LEVEL { start_level } else { self.stat(machine, object, LEVEL)? };
        Ok(start.saturating_add(self.growth(stat, start_level, level)))
    }

    /// What a stat gains between two levels. It is the same whether they are taken at once or one by one.
    fn growth(&self, stat: &Stat, from: i64, to: i64) -> i64 {
        let cap = stat.cap.as_ref().and_then(|cap| self.setting.schema.project.stats.get(cap));
        let rate = cap.unwrap_or(stat).growth;
        // Without the nudge, 0.29 for a hundred levels would come to 28.
        let total = |level: i64| (rate * (level - 1) as f64 + 1e-9).floor() as i64;
        total(to).saturating_sub(total(from))
    }
}
