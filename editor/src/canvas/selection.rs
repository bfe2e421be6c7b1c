//! What is selected, and what goes along with it.

use std::collections::BTreeSet;

use egui::{Modifiers, PointerButton, Rect, Response};
use wirework_graph::{Name, NodeId};

use super::{Canvas, place::Item};

impl Canvas {
    /// Selects these nodes and nothing else.
    pub(super) fn select(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        self.selection = nodes.into_iter().collect();
        self.comments.clear();
    }

    /// Selects nodes or a comment frame as a click on them asks. Says whether a drag begins.
    pub(super) fn select_by(&mut self, response: &Response, nodes: &[usize], comment: Option<&Name>) -> bool {
        self.pan_with(response);
        let grabs = response.drag_started_by(PointerButton::Primary);
        if !grabs && !response.clicked() && !response.secondary_clicked() {
            return false;
        }
        let ids = Vec::from_iter(nodes.iter().map(|node| self.view.id(*node).clone()));
        let adds = adds(response.ctx.input(|input| input.modifiers));
        let has_all =
            ids.iter().all(|id| self.selection.contains(id)) && comment.is_none_or(|id| self.comments.contains(id));
        if response.clicked() && adds && has_all {
            ids.iter().for_each(|id| _ = self.selection.remove(id));
            comment.into_iter().for_each(|id| _ = self.comments.remove(id));
        } else if response.clicked() || !has_all {
            if !adds {
                self.select([]);
            }
            self.selection.extend(ids);
            self.comments.extend(comment.cloned());
        }
        grabs
    }

    /// Adds the nodes that a box touches, and the frames that it holds whole.
    pub(super) fn select_within(&mut self, band: Rect) {
        let view = &self.view;
        let touched = (0..view.diagram.nodes.len()).filter(|node| band.intersects(view.bounds(*node)));
        self.selection.extend(touched.map(|node| view.id(node).clone()));
        let held = view.comments.iter().filter(|(_, frame)| band.contains_rect(*frame));
        self.comments.extend(held.map(|(id, _)| id.clone()));
    }

    /// The indices of the selected nodes, in order.
    pub(super) fn selected(&self) -> Vec<usize> {
        self.selection.iter().filter_map(|id| self.view.diagram.find(id)).collect()
    }

    /// The selected node, if there is just one.
    pub(super) fn only(&self) -> Option<usize> {
        self.view.diagram.find(self.selection.first().filter(|_| self.selection.len() == 1)?)
    }

    /// The selected nodes, with each list as one.
    pub(super) fn leaders(&self) -> BTreeSet<usize> {
        self.selected().into_iter().map(|node| self.view.diagram.leader(node)).collect()
    }

    /// The indices of the selected nodes and frames, and of those inside the frames.
    pub(super) fn with_contents(&self) -> (BTreeSet<usize>, Vec<usize>) {
        let nodes = self.frames().flat_map(|frame| self.view.inside(frame)).chain(self.selected());
        let comments = (0..self.view.comments.len()).filter(|comment| self.is_framed(self.view.comments[*comment].1));
        (nodes.collect(), comments.collect())
    }

    /// All that moves when the selection does.
    pub(super) fn carried(&self) -> Vec<Item> {
        let (nodes, comments) = self.with_contents();
        let states = (0..self.view.machine.states.len()).filter(|state| self.is_framed(self.view.state_bounds(*state)));
        let mut items = self.view.items(nodes);
        items.extend(comments.into_iter().map(Item::Comment).chain(states.map(Item::State)));
        items
    }

    /// The bounds of all that is selected.
    pub(super) fn selected_bounds(&self) -> Rect {
        self.frames().fold(self.view.around(self.selected()), Rect::union)
    }

    fn frames(&self) -> impl Iterator<Item = Rect> {
        self.view.comments.iter().filter(|(id, _)| self.comments.contains(id)).map(|(_, frame)| *frame)
    }

    fn is_framed(&self, bounds: Rect) -> bool {
        self.frames().any(|frame| frame.contains_rect(bounds))
    }
}

/// Whether a click or a box adds to the selection.
pub fn adds(modifiers: Modifiers) -> bool {
    modifiers.shift || modifiers.command
}
