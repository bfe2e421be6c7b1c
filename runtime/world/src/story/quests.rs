//! Quests and their objectives. A quest is a graph on an object of its own, and is known by that graph.

use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name, NodeId,
    model::{GraphId, Schema},
};
use wirework_vm::{Failure, Machine, Next, Object, Text, Ticket, Value, names};

use crate::World;

/// The event node type that hears of a quest's progress. Its outputs are `change`, `title` and `text`.
pub const CHANGED: &str = "quest.changed";

/// How far a quest has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuestStatus {
    /// It has begun, and not ended.
    Active,
    /// It has ended well.
    Succeeded,
    /// It has ended badly, or its object was despawned.
    Failed,
}

/// What an objective asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// What the journal says.
    pub text: Text,
    /// How many are needed, if it is counted.
    pub need: Option<i64>,
    /// Whether the journal marks it as optional.
    pub is_optional: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Quests {
    /// In the order that they began.
    pub all: Vec<Quest>,
    last_objective: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quest {
    graph: Name,
    pub object: Object,
    pub title: Text,
    pub status: QuestStatus,
    /// What the journal says once it has ended.
    pub outcome: Text,
    pub objectives: Vec<Objective>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Objective {
    id: i64,
    pub goal: Goal,
    pub have: i64,
    /// The stage that it began in.
    pub stage: Option<NodeId>,
    /// Of the flows that wait for it. It is complete when it has none.
    pub tickets: Vec<Ticket>,
}

names! {
    enum Complete { Out = "out" }
}

impl Quests {
    pub fn despawned(&mut self, object: Object) {
        for quest in self.all.iter_mut().filter(|quest| quest.object == object && quest.status == QuestStatus::Active) {
            (quest.status, quest.objectives) = (QuestStatus::Failed, Vec::new());
        }
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        for quest in &mut self.all {
            quest.objectives.retain_mut(|objective| {
                let was_open = !objective.tickets.is_empty();
                objective.tickets.retain(|own| *own != ticket);
                !was_open || !objective.tickets.is_empty()
            });
        }
    }

    pub fn follow_renames(&mut self, schema: &Schema, notes: &mut Vec<String>) {
        self.all.retain_mut(|quest| {
            let graph = schema.renamed_file(&schema.graphs, &quest.graph);
            notes.extend(graph.is_none().then(|| format!("the quest `{}` is gone", quest.graph)));
            graph.map(|graph| quest.graph = schema.graphs.name(graph).clone()).is_some()
        });
    }

    fn open(&mut self, id: i64) -> Option<(&Text, &mut Objective)> {
        self.all.iter_mut().find_map(|Quest { title, objectives, .. }| {
            Some((
                &*title,
                objectives.iter_mut().find(|objective| objective.id == id && !objective.tickets.is_empty())?,
            ))
        })
    }
}

#[doc(hidden)]
impl World {
    /// How far the quest of a graph has got, if it has begun.
    pub fn quest_status(&self, graph: GraphId) -> Option<QuestStatus> {
        let name = self.setting.schema.graphs.name(graph);
        self.story.quests.all.iter().find(|quest| quest.graph == *name).map(|quest| quest.status)
    }

    /// The objectives of a graph's quest that are still open, each with how much of it is done.
    pub fn open_objectives(&self, graph: GraphId) -> impl Iterator<Item = (&Goal, i64)> {
        let name = self.setting.schema.graphs.name(graph);
        let quests = self.story.quests.all.iter().filter(move |quest| quest.graph == *name);
        let open = quests.flat_map(|quest| &quest.objectives).filter(|objective| !objective.tickets.is_empty());
        open.map(|objective| (&objective.goal, objective.have))
    }

    /// Enters an object's graph in the journal as an active quest. Without a title, it is called after the graph.
    pub fn begin_quest(&mut self, machine: &mut Machine, object: Object, title: Text) -> Result<(), Failure> {
        let graph = machine.graphs_of(object).next().filter(|_| machine.prefab_of(object).is_none());
        let graph = graph.ok_or("a quest needs an object of its own, which `quest.begin` gives it")?;
        let graphs = &self.setting.schema.graphs;
        let title = if title.is_empty() { graphs.short_name(graph).into() } else { title };
        let (graph, status) = (graphs.name(graph).clone(), QuestStatus::Active);
        let quests = &mut self.story.quests.all;
        quests.retain(|quest| quest.graph != graph);
        quests.push(Quest {
            graph,
            object,
            title: title.clone(),
            status,
            outcome: Text::default(),
            objectives: Vec::new(),
        });
        tell(machine, "begun", title, Text::default())
    }

    /// Ends the quest that an object carries, unless it has ended. The caller despawns the object.
    pub fn end_quest(
        &mut self,
        machine: &mut Machine,
        object: Object,
        status: QuestStatus,
        outcome: Text,
    ) -> Result<(), Failure> {
        let Some(quest) = self.active_quest(machine, object)? else { return Ok(()) };
        (quest.status, quest.outcome, quest.objectives) = (status, outcome.clone(), Vec::new());
        tell(
            machine,
            if status == QuestStatus::Succeeded { "succeeded" } else { "failed" },
            quest.title.clone(),
            outcome,
        )
    }

    /// Has a flow wait for an objective of an object's quest. `id` is the same node's last objective, and becomes this one.
    pub fn open_objective(
        &mut self,
        machine: &mut Machine,
        object: Object,
        id: &mut i64,
        goal: Goal,
        ticket: Ticket,
    ) -> Result<(), Failure> {
        if let Some((_, open)) = self.story.quests.open(*id) {
            open.tickets.push(ticket);
            return Ok(());
        }
        let stage = machine.quest_stage(object).map(|stage| stage.node.clone());
        self.story.quests.last_objective += 1;
        let last = std::mem::replace(id, self.story.quests.last_objective);
        let Some(quest) = self.active_quest(machine, object)? else { return Ok(()) };
        quest.objectives.retain(|other| !other.tickets.is_empty() || (other.stage == stage && other.id != last));
        quest.objectives.push(Objective { id: *id, goal, have: 0, stage, tickets: vec![ticket] });
        Ok(())
    }

    /// Changes how much of an objective is done, and completes it if that is enough. Says whether it is still open.
    ///
    /// Its flows go on at the node's first output, when the VM next settles.
    pub fn advance_objective(
        &mut self,
        machine: &mut Machine,
        id: i64,
        have: impl FnOnce(i64) -> i64,
    ) -> Result<bool, Failure> {
        let Some((title, objective)) = self.story.quests.open(id) else { return Ok(false) };
        let need = objective.goal.need.unwrap_or(1);
        objective.have = have(objective.have).clamp(0, need.max(0));
        if objective.have < need {
            return Ok(true);
        }
        for ticket in objective.tickets.drain(..) {
            machine.resume(ticket, Next(Some(Complete::Out), ()))?;
        }
        tell(machine, "objective", title.clone(), objective.goal.text.clone()).map(|()| false)
    }

    /// A graph that runs for the whole game becomes a quest when it first acts as one.
    fn active_quest(&mut self, machine: &mut Machine, object: Object) -> Result<Option<&mut Quest>, Failure> {
        if machine.exists(object) && !self.story.quests.all.iter().any(|quest| quest.object == object) {
            self.begin_quest(machine, object, Text::default())?;
        }
        Ok(self.story.quests.all.iter_mut().find(|quest| quest.object == object && quest.status == QuestStatus::Active))
    }
}

fn tell(machine: &mut Machine, change: &str, title: Text, text: Text) -> Result<(), Failure> {
    let Some(port) = machine.schema().host_port(CHANGED) else { return Ok(()) };
    Ok(machine.raise_port(None, port, [change.into(), Value::Text(title), Value::Text(text)])?)
}
