//! What hosts and nodes can ask and do about the player, levels, clocks, screens, cutscenes and stages.

use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name, NodeId,
    model::{GraphId, LevelId, Op, PortId, Scope},
};

use crate::{
    Host, Machine, Object, Ticket,
    state::{ClockId, Presence},
};

/// The event node type that hears its screen become the top one.
pub const SCREEN_ENTERED: &str = "screen.entered";
/// The event node type that hears its screen cease to be the top one.
pub const SCREEN_LEFT: &str = "screen.left";

/// An open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screen {
    /// The object that carries its graph.
    pub object: Object,
    /// Whether it stops the clocks beneath it.
    pub pauses: bool,
    /// Whether it hides what is beneath it.
    pub covers: bool,
    /// Of the flow that waits for its result.
    pub(crate) ticket: Ticket,
}

/// A `quest.stage` that a flow is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuestStage<'a> {
    /// Its node.
    pub node: &'a NodeId,
    /// What conditions call it.
    pub name: &'a Name,
    /// What the journal says.
    pub text: &'a Name,
}

/// The player, levels and clocks.
#[doc(hidden)]
impl Machine {
    /// The oldest object with the tag `player`, or none.
    pub fn player(&self) -> Object {
        self.tagged("player").next().unwrap_or_default()
    }

    /// Whether an object exists, and no `present` condition hides it.
    pub fn is_present(&self, object: Object) -> bool {
        self.exists(object) && self.state.presence(object) != Presence::Hidden
    }

    /// Whether an object's clock runs: it is present, the player is in its level, and no screen pauses it. While its
    /// cutscene plays, the game's clock will do.
    #[inline]
    pub fn is_running(&self, object: Object) -> bool {
        let state = &self.state;
        state.objects.living(object).is_some_and(|entity| state.clocks[entity.clock].running)
            || (state.clocks[ClockId::GAME].running && state.has_scene(object))
    }

    /// Makes a level the current one. Its objects are created unless they have been already, and in the level that is
    /// left, those of prefabs that say `leaving: Reset` start afresh.
    pub fn change_level(&mut self, host: &mut impl Host, level: LevelId) {
        self.state.enter_level(&self.program, level);
        self.notify(host);
    }

    /// Moves an object to another level, with its variables and flows. One that belongs to the whole game stays so.
    pub fn move_to_level(&mut self, host: &mut impl Host, object: Object, level: LevelId) {
        self.state.move_to_level(object, level);
        self.notify(host);
    }

    /// The living objects that have a handler for a port, in order of creation.
    pub fn listeners(&self, port: PortId) -> Vec<Object> {
        let tables = self.program[port].receivers.iter().map(|receiver| &self.state.tables[receiver.graph.index()]);
        let living = tables.flat_map(|table| &table.instances).filter(|instance| instance.is_alive());
        let mut objects: Vec<_> = living.map(|instance| instance.object).collect();
        objects.sort_unstable();
        objects.dedup();
        objects
    }

    /// Whether one of a living object's graphs has a handler for a port.
    pub fn hears(&self, object: Object, port: PortId) -> bool {
        let mut parts = self.state.objects.living(object).into_iter().flat_map(|entity| &entity.parts);
        parts.any(|part| self.program[port].receiver(part.graph).is_some())
    }

    /// The oldest living object that has a graph.
    pub fn carrier(&self, graph: GraphId) -> Option<Object> {
        let mut instances = self.state.tables[graph.index()].instances.iter();
        instances.find(|instance| instance.is_alive()).map(|instance| instance.object)
    }
}

/// Screens, cutscenes and stages.
#[doc(hidden)]
impl Machine {
    /// Whether a screen has stopped the clocks of the game and the level.
    pub fn is_paused(&self) -> bool {
        !self.state.clocks[ClockId::GAME].running
    }

    /// The open screens, from the bottom up.
    pub fn screens(&self) -> &[Screen] {
        &self.state.screens
    }

    /// The position in [`screens`](Self::screens) of the screen that an object carries, if it carries one.
    pub fn screen_of(&self, object: Object) -> Option<usize> {
        self.screens().iter().position(|screen| screen.object == object)
    }

    /// Closes the screen that an object carries, with no result.
    pub fn close_screen(&mut self, object: Object) {
        self.state.close_screen(&self.program, object, None);
    }

    /// Whether a cutscene is playing.
    pub fn in_cutscene(&self) -> bool {
        self.state.scenes().next().is_some()
    }

    /// The cutscene that is playing, by how many have begun, unless it cannot be skipped.
    pub fn skippable_cutscene(&self) -> Option<u64> {
        let point = &self.program[self.state.flows[self.state.scenes().next()?].point];
        let op = &self.program.node(point.graph, point.node).op;
        matches!(op, Op::Scope(Scope::Cutscene { skippable: true })).then_some(self.state.scenes.begun)
    }

    /// Whether a cutscene or an `input.lock` holds the input lock.
    pub fn is_input_locked(&self) -> bool {
        self.in_cutscene() || self.state.scenes.locks.iter().any(|lock| self.state.flows.contains(*lock))
    }

    /// The innermost stage that an object's flows are in. Of several side by side, the one whose node id is last.
    pub fn quest_stage(&self, object: Object) -> Option<QuestStage<'_>> {
        let (state, flows) = (&self.state, &self.state.flows);
        let parts = &state.objects.living(object)?.parts;
        let frames = parts.iter().flat_map(|part| flows.of_instance(state.instance(*part).flows));
        let depth = |id| flows.ancestors(id).filter(|above| state.stage_at(&self.program, *above).is_some()).count();
        let stages = frames.filter_map(|id| Some((id, state.stage_at(&self.program, id)?)));
        let (_, node) = stages.max_by_key(|(id, node)| (depth(*id), &node.id))?;
        let Op::Scope(Scope::Stage { name, text }) = &node.op else { return None };
        Some(QuestStage { node: &node.id, name, text })
    }
}
