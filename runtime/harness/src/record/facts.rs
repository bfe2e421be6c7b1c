//! What a recorded test expects: the level, globals, the player's items and how far each quest has got.

use std::collections::BTreeMap;

use wirework_game::Game;
use wirework_graph::Name;
use wirework_vm::{Text, Value};
use wirework_world::story::QuestStatus;

use crate::spelling::quoted;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Level,
    Global(Name),
    Item(Name),
    Quest(Name),
}

#[derive(Clone, Default)]
pub(super) struct Facts(BTreeMap<Topic, Value>);

impl Facts {
    /// Floats and objects are left out, since they follow from timing and routes.
    pub fn of(Game { vm, world, .. }: &Game) -> Self {
        let (schema, text) = (vm.schema(), |text: &str| Value::Text(Text::from(text)));
        let level = vm.level().map(|level| (Topic::Level, text(schema.levels.short_name(level))));
        let globals = schema.globals.iter().filter_map(|(_, name, _)| {
            let value = vm.global(name).ok().filter(|it| matches!(it, Value::Bool(_) | Value::Int(_) | Value::Text(_)));
            Some((Topic::Global(name.clone()), value?))
        });
        let items = schema.project.items.keys().filter_map(|item| {
            Some((Topic::Item(item.clone()), Value::Int(world.item_count(vm, vm.player(), item).ok()?)))
        });
        let quests = schema.graphs.ids().filter_map(|graph| {
            let function = match world.quest_status(graph)? {
                QuestStatus::Active => "is_active",
                QuestStatus::Succeeded => "has_succeeded",
                QuestStatus::Failed => "has_failed",
            };
            Some((Topic::Quest(schema.graphs.short_name(graph).into()), text(function)))
        });
        Self(level.into_iter().chain(globals).chain(items).chain(quests).collect())
    }

    /// The same, as if the level were not known.
    pub fn nowhere(mut self) -> Self {
        self.0.remove(&Topic::Level);
        self
    }

    /// A condition for each that was otherwise before.
    pub fn since(&self, before: &Self) -> Vec<(Topic, String)> {
        let changed = self.0.iter().filter(|(topic, value)| before.0.get(topic) != Some(value));
        changed.map(|(topic, value)| (topic.clone(), condition(topic, value))).collect()
    }
}

fn condition(topic: &Topic, value: &Value) -> String {
    let written = if let Value::Text(text) = value { quoted(text) } else { value.to_string() };
    match (topic, value) {
        (Topic::Level, _) => format!("current_level() == {written}"),
        (Topic::Global(name), Value::Bool(true)) => format!("global.{name}"),
        (Topic::Global(name), Value::Bool(false)) => format!("not global.{name}"),
        (Topic::Global(name), _) => format!("global.{name} == {written}"),
        (Topic::Item(item), Value::Int(0)) => format!("not has_item({})", quoted(item)),
        (Topic::Item(item), _) => format!("item_count({}) == {written}", quoted(item)),
        (Topic::Quest(quest), function) => format!("quest.{function}({})", quoted(quest)),
    }
}
