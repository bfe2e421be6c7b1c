//! Cutscenes, input locks and quest stages: scopes that are frames in a flow's tree.
//!
//! A cutscene's frame is the one that cancelling does not remove. It becomes a root of its instance instead.

use slotmap::Key;
use wirework_graph::model::{Node, Op, Scope};

use super::{FlowId, State, Task, Wait};
use crate::{
    Object,
    program::{Label, Program},
};

/// The frames of scopes that the whole game feels. One that has ended stays here until it is noticed.
#[derive(Clone, Default)]
pub(crate) struct Scenes {
    /// The cutscene that plays, and then those that wait for it.
    pub queue: Vec<FlowId>,
    /// How many cutscenes have begun.
    pub begun: u64,
    pub locks: Vec<FlowId>,
}

impl State {
    /// The frames of the cutscenes that have not ended, in order.
    pub fn scenes(&self) -> impl Iterator<Item = FlowId> {
        self.scenes.queue.iter().copied().filter(|id| self.flows.get(*id).is_some_and(|flow| flow.wait == Wait::Scene))
    }

    /// Whether one of an object's flows is a cutscene.
    pub fn has_scene(&self, object: Object) -> bool {
        self.scenes().any(|id| self.instance(self.flows[id].strand.instance).object == object)
    }

    /// Puts a new cutscene's frame in the queue, and gives what its first branch must wait for.
    pub fn queue_scene(&mut self, frame: FlowId) -> Wait {
        let is_first = self.scenes().next().is_none();
        self.flows[frame].wait = Wait::Scene;
        self.scenes.queue.push(frame);
        self.scenes.begun += u64::from(is_first);
        if is_first { Wait::Turn } else { Wait::Cue }
    }

    pub fn hold_lock(&mut self, frame: FlowId) {
        self.scenes.locks.retain(|lock| self.flows.contains(*lock));
        self.scenes.locks.push(frame);
    }

    /// Begins the next cutscene if the one before has ended, and says whether it has begun one.
    pub fn cue_scene(&mut self) -> bool {
        self.scenes.queue.retain(|id| self.flows.contains(*id));
        let Some(first) = self.scenes().next().map(|scene| self.flows[scene].first_child) else { return false };
        let Some(flow) = self.flows.get_mut(first).filter(|flow| flow.wait == Wait::Cue) else { return false };
        flow.wait = Wait::Turn;
        self.work.ready.push(Task::Resume(first));
        self.scenes.begun += 1;
        true
    }

    /// Makes a cutscene a flow of its own, because what it was started from is being cancelled.
    pub(super) fn orphan_scene(&mut self, scene: FlowId) {
        self.unlink(scene);
        self.flows[scene].strand.parent = FlowId::null();
        self.link_frame(scene);
        let mut next = Some(scene);
        while let Some(id) = next {
            self.flows[id].strand.detached = true;
            next = self.flows.after(id, scene, true);
        }
    }

    /// Lets the running branch's own `break`, return or fault cancel the cutscene that it is in, if that is under `top`.
    pub fn abandon_scene(&mut self, top: FlowId) {
        let mut above = self.flows.ancestors(self.work.strand.parent).take_while(|id| *id != top);
        if let Some(scene) = above.find(|id| self.flows[*id].wait == Wait::Scene) {
            drop(above);
            self.flows[scene].wait = Wait::Children;
        }
    }

    /// The frame of the innermost quest stage that the running branch is in.
    pub fn running_stage(&self, program: &Program) -> Option<FlowId> {
        self.flows.ancestors(self.work.strand.parent).find(|id| self.stage_at(program, *id).is_some())
    }

    /// The `quest.stage` node of which this is the frame.
    pub fn stage_at<'a>(&self, program: &'a Program, id: FlowId) -> Option<&'a Node> {
        let point = Some(&program[self.flows[id].point]).filter(|point| point.label == Label::Race)?;
        let node = program.node(point.graph, point.node);
        matches!(node.op, Op::Scope(Scope::Stage { .. })).then_some(node)
    }
}
