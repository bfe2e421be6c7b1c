//! What objects own and are: items, stats and turns.
//!
//! Only what graphs have changed is kept, so all else follows the prefab, and most objects cost nothing here.

mod battle;
mod events;
mod items;
mod pins;
mod stats;

use std::collections::BTreeMap;

pub use battle::{Battle, Side, Turn};
pub use events::{ANY_DEPLETED, DEPLETED, ITEM_CHANGED, LEVELLED, Whose};
pub use items::Exchange;
pub use pins::{Item, ItemProperty, ItemTag, Stat};
use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name,
    document::{Prefab, Project},
};
use wirework_vm::{Machine, Object};

use crate::{Setting, World, part::Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {
    stats: Changes,
    items: Changes,
    /// By the object that began each.
    battles: BTreeMap<Object, Battle>,
}

/// The numbers that graphs have changed, by object and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Changes(BTreeMap<Object, BTreeMap<Name, i64>>);

impl Part for Rules {
    type Image = Self;

    fn freed(world: &mut World, object: Object) {
        let Self { stats, items, battles } = &mut world.rules;
        stats.0.remove(&object);
        items.0.remove(&object);
        battles.remove(&object);
    }

    fn image(world: &World) -> Self {
        world.rules.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }

    fn finish_restoring(world: &mut World, machine: &Machine, _: &Self, notes: &mut Vec<String>) {
        let (project, Self { stats, items, battles }) = (&machine.schema().project, &mut world.rules);
        let stat = |name: &Name| current(project, name, |name| project.stat(name).is_some());
        let item = |name: &Name| current(project, name, |name| project.items.contains_key(name));
        stats.rename(stat, |object, name| notes.push(gone(machine, "stat", name, object)));
        items.rename(item, |object, name| notes.push(gone(machine, "item", name, object)));
        battles.retain(|owner, battle| {
            let lost = battle.restore(machine, stat).err();
            notes.extend(lost.iter().map(|name| {
                format!("the battle of `{}` was dropped, because the stat `{name}` is gone", machine.name(*owner))
            }));
            lost.is_none()
        });
    }
}

impl Changes {
    fn get(&self, object: Object, name: &str) -> Option<i64> {
        self.0.get(&object)?.get(name).copied()
    }

    fn set(&mut self, object: Object, name: &str, value: i64) {
        let numbers = self.0.entry(object).or_default();
        match numbers.get_mut(name) {
            Some(number) => *number = value,
            None => drop(numbers.insert(name.into(), value)),
        }
    }

    /// Gives each number the name that it has now, and drops those that have none.
    fn rename(&mut self, current: impl Fn(&Name) -> Option<Name>, mut lost: impl FnMut(Object, &Name)) {
        for (object, numbers) in &mut self.0 {
            for (name, number) in std::mem::take(numbers) {
                match current(&name) {
                    Some(name) => drop(numbers.insert(name, number)),
                    None if number != 0 => lost(*object, &name),
                    None => {}
                }
            }
        }
        self.0.retain(|_, numbers| !numbers.is_empty());
    }
}

/// The first of a name and its successors in `renamed` that exists.
fn current(project: &Project, name: &Name, exists: impl Fn(&str) -> bool) -> Option<Name> {
    let names = std::iter::successors(Some(name), |name| project.renamed.get(*name));
    names.take(project.renamed.len() + 1).find(|name| exists(name)).cloned()
}

fn gone(machine: &Machine, what: &str, name: &str, object: Object) -> String {
    format!("the {what} `{name}` of `{}` is gone", machine.name(object))
}

fn prefab(machine: &Machine, object: Object) -> Option<&Prefab> {
    machine.prefab_of(object).map(|id| &machine.schema().prefabs[id].document)
}

/// Whether an object has items and stats. A despawned one keeps them to the end of the tick, as it does its variables.
fn is_there(machine: &Machine, object: Object) -> bool {
    machine.exists(object) || machine.prefab_of(object).is_some() || machine.graphs_of(object).next().is_some()
}
