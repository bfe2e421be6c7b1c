//! What objects carry.

use wirework_graph::{Name, document::Item};
use wirework_vm::{Failure, Machine, Object, names};

use super::{ITEM_CHANGED, events, is_there, prefab};
use crate::{World, names::unknown};

names! {
    /// How an exchange of items went. Nothing changes hands unless it is done.
    pub enum Exchange {
        /// All of it has changed hands.
        Done = "done",
        /// There was too little to give.
        Lacking = "lacking",
        /// There was no room for what was to be got.
        Full = "full",
    }
}

impl World {
    /// What the project says of an item.
    #[doc(hidden)]
    pub fn item(&self, id: &str) -> Result<&Item, Failure> {
        let items = &self.setting.schema.project.items;
        items.get(id).ok_or_else(|| unknown("item", id, items.keys().map(Name::as_str)))
    }

    /// The items that are not hidden and have a tag, or all of them for empty text, in order of id.
    #[doc(hidden)]
    pub fn listed_items<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Name> {
        let is_listed = move |item: &Item| !item.hidden && (tag.is_empty() || item.tags.iter().any(|own| own == tag));
        self.setting.schema.project.items.iter().filter(move |(_, item)| is_listed(item)).map(|(id, _)| id)
    }

    /// How many of an item an object has.
    pub fn item_count(&self, machine: &Machine, object: Object, id: &str) -> Result<i64, Failure> {
        let at_first = || prefab(machine, object)?.items.get(id).copied();
        Ok(self.rules.items.get(object, id).or_else(at_first).unwrap_or(0).clamp(0, self.item(id)?.most()))
    }

    /// Gives an object as many of these as it has room for, and says how many that was.
    pub fn give(&mut self, machine: &mut Machine, object: Object, id: &str, count: i64) -> Result<i64, Failure> {
        let given = counted(count)?.min(self.room_for(machine, object, id)?);
        self.add(machine, object, id, given).map(|()| given)
    }

    /// Takes all of these from an object, or else none, and says which.
    pub fn take(&mut self, machine: &mut Machine, object: Object, id: &str, count: i64) -> Result<bool, Failure> {
        let has_enough = self.item_count(machine, object, id)? >= counted(count)?;
        self.add(machine, object, id, if has_enough { -count } else { 0 }).map(|()| has_enough)
    }

    /// Takes some of an item from one object, and gives some of an item to another or the same.
    #[doc(hidden)]
    pub fn exchange(
        &mut self,
        machine: &mut Machine,
        (giver, given, given_count): (Object, &str, i64),
        (getter, got, got_count): (Object, &str, i64),
    ) -> Result<Exchange, Failure> {
        let freed = if (giver, given) == (getter, got) { counted(given_count)? } else { 0 };
        let has_room = self.room_for(machine, getter, got)? >= counted(got_count)? - freed;
        if self.item_count(machine, giver, given)? < counted(given_count)? {
            return Ok(Exchange::Lacking);
        } else if !has_room {
            return Ok(Exchange::Full);
        }
        // Both halves happen even if there is no room for the first one's event.
        let taken = self.add(machine, giver, given, -given_count);
        taken.and(self.add(machine, getter, got, got_count)).map(|()| Exchange::Done)
    }

    /// Moves all of one object's items that another has room for, hidden ones too. Lists each that moved, and how many.
    #[doc(hidden)]
    pub fn loot(&mut self, machine: &mut Machine, from: Object, to: Object) -> Result<Vec<(Name, i64)>, Failure> {
        let (schema, mut moved) = (self.setting.schema.clone(), Vec::new());
        for id in schema.project.items.keys().filter(|_| from != to) {
            let count = self.item_count(machine, from, id)?.min(self.room_for(machine, to, id)?);
            if count > 0 {
                self.exchange(machine, (from, id, count), (to, id, count))?;
                moved.push((id.clone(), count));
            }
        }
        Ok(moved)
    }

    /// How many more of an item an object can carry.
    fn room_for(&self, machine: &Machine, object: Object, id: &str) -> Result<i64, Failure> {
        let room = self.item(id)?.most() - self.item_count(machine, object, id)?;
        Ok(if is_there(machine, object) { room } else { 0 })
    }

    /// The caller has made sure that the new count is within the stack.
    fn add(&mut self, machine: &mut Machine, object: Object, id: &str, change: i64) -> Result<(), Failure> {
        if change == 0 {
            return Ok(());
        }
        let count = self.item_count(machine, object, id)? + change;
        self.rules.items.set(object, id, count);
        Ok(events::tell(machine, ITEM_CHANGED, object, &[id.into(), count.into(), change.into()])?)
    }
}

fn counted(count: i64) -> Result<i64, Failure> {
    if count < 0 { Err(format!("a count of items cannot be {count}").into()) } else { Ok(count) }
}
