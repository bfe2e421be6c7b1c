//! The journal and the tracker: quests as text for a label.

use std::fmt::Write;

use wirework_vm::{Machine, Object, Text};

use super::quests::{Objective, Quest, QuestStatus};
use crate::World;

#[doc(hidden)]
impl World {
    /// The titles of the quests that have begun: the active ones first, and otherwise in the order that they began.
    pub fn quest_titles(&self) -> Vec<Text> {
        self.journal_order().map(|quest| quest.title.clone()).collect()
    }

    /// The objects that carry those quests.
    pub fn quest_objects(&self) -> impl Iterator<Item = Object> {
        self.journal_order().map(|quest| quest.object)
    }

    /// What the journal says of the quest at this position among [`quest_titles`](Self::quest_titles).
    pub fn journal_entry(&self, machine: &Machine, position: usize) -> Option<(QuestStatus, Text)> {
        let quest = self.journal_order().nth(position)?;
        let stage = machine.quest_stage(quest.object).map_or(&*quest.outcome, |stage| stage.text);
        let mut text = self.translated(stage).to_string();
        for objective in current(machine, quest) {
            text.extend((!text.is_empty()).then_some('\n'));
            self.write_objective(&mut text, objective);
        }
        Some((quest.status, text.into()))
    }

    /// The open objectives of all active quests, a line each.
    pub fn tracker(&self, machine: &Machine) -> Text {
        let mut text = String::new();
        let objectives = self.story.quests.all.iter().flat_map(|quest| current(machine, quest));
        for objective in objectives.filter(|objective| !objective.tickets.is_empty()) {
            text.extend((!text.is_empty()).then_some('\n'));
            self.write_objective(&mut text, objective);
        }
        text.into()
    }

    fn journal_order(&self) -> impl Iterator<Item = &Quest> {
        let those =
            |active| self.story.quests.all.iter().filter(move |quest| (quest.status == QuestStatus::Active) == active);
        those(true).chain(those(false))
    }

    fn write_objective(&self, text: &mut String, Objective { goal, have, tickets, .. }: &Objective) {
        let mark = match (tickets.is_empty(), goal.is_optional) {
            (true, _) => '✓',
            (false, true) => '+',
            (false, false) => '•',
        };
        _ = write!(text, "{mark} {}", self.translated(&goal.text));
        goal.need.into_iter().filter(|need| *need > 1).for_each(|need| _ = write!(text, " {have}/{need}"));
    }
}

/// A quest's open objectives, and those that it has completed in its present stage.
fn current<'a>(machine: &'a Machine, quest: &'a Quest) -> impl Iterator<Item = &'a Objective> {
    let stage = machine.quest_stage(quest.object).map(|stage| stage.node);
    quest.objectives.iter().filter(move |objective| !objective.tickets.is_empty() || objective.stage.as_ref() == stage)
}
