//! Undo and redo, a gesture at a time.

use std::mem;

use rustc_hash::FxHashSet;

use super::{
    Edit, EditError,
    change::{Change, Key},
};
use crate::document::Graph;

/// The edits made to one graph, which every method must be given.
///
/// Edits gather in a gesture, such as a drag or the typing of one value, until [`end_gesture`](Self::end_gesture)
/// makes them one undo step.
#[derive(Clone, Debug, Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    gesture: Step,
    /// The entries in `gesture`. Only the first contents of each are needed, however long the gesture goes on.
    touched: FxHashSet<Key>,
    version: Version,
    versions_used: u64,
}

/// Names a state of the graph. Each edit gives a new one, and undo and redo bring earlier ones back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version(u64);

/// What to swap in to reach a neighbouring state, and that state's version.
#[derive(Clone, Debug, Default)]
struct Step {
    changes: Vec<Change>,
    version: Version,
}

impl History {
    /// Makes an edit as part of the current gesture.
    pub fn apply(&mut self, graph: &mut Graph, edit: Edit) -> Result<(), EditError> {
        for mut change in edit.changes(graph)? {
            if change.is_in(graph) {
                continue;
            }
            if self.gesture.changes.is_empty() {
                self.gesture.version = self.version;
            }
            self.versions_used += 1;
            self.version = Version(self.versions_used);
            change.swap(graph);
            if self.touched.insert(change.key()) {
                self.gesture.changes.push(change);
            }
        }
        Ok(())
    }

    /// Makes the gesture one undo step, unless it ended where it began.
    pub fn end_gesture(&mut self, graph: &Graph) {
        let Some(step) = self.take_gesture() else { return };
        if step.changes.iter().all(|change| change.is_in(graph)) {
            self.version = step.version;
        } else {
            self.done.push(step);
            self.undone.clear();
        }
    }

    /// Takes back the gesture's edits, and leaves nothing to redo.
    pub fn cancel_gesture(&mut self, graph: &mut Graph) {
        if let Some(mut step) = self.take_gesture() {
            step.swap(graph, &mut self.version);
        }
    }

    /// Ends the gesture and takes back the last step. Says whether there was one.
    pub fn undo(&mut self, graph: &mut Graph) -> bool {
        self.end_gesture(graph);
        let Some(mut step) = self.done.pop() else { return false };
        step.swap(graph, &mut self.version);
        self.undone.push(step);
        true
    }

    /// Ends the gesture and makes the last undone step again. Says whether there was one.
    pub fn redo(&mut self, graph: &mut Graph) -> bool {
        self.end_gesture(graph);
        let Some(mut step) = self.undone.pop() else { return false };
        step.swap(graph, &mut self.version);
        self.done.push(step);
        true
    }

    /// Whether there is anything to undo.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty() || !self.gesture.changes.is_empty()
    }

    /// Whether there is anything to redo.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.gesture.changes.is_empty()
    }

    /// The graph's state, for telling whether it has changed since it was saved or checked.
    pub fn version(&self) -> Version {
        self.version
    }

    fn take_gesture(&mut self) -> Option<Step> {
        self.touched.clear();
        Some(mem::take(&mut self.gesture)).filter(|step| !step.changes.is_empty())
    }
}

impl Step {
    /// No entry is there twice, so the order does not matter.
    fn swap(&mut self, graph: &mut Graph, version: &mut Version) {
        self.changes.iter_mut().for_each(|change| change.swap(graph));
        mem::swap(&mut self.version, version);
    }
}
