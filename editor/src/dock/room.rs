//! Enlarging a panel, for good or for as long as a game runs.

use egui::Vec2;
use egui_dock::{Node, SplitNode};
use wirework_graph::Name;

use super::{Dock, Tab};

/// What a tab has been given for a while.
#[derive(Clone)]
pub(super) struct Loan {
    tab: Tab,
    size: Vec2,
    /// The tab that it came in front of.
    covered: Option<Tab>,
    /// Where its divider was, and where that was moved to.
    moved: Option<(f32, f32)>,
}

impl Dock {
    /// That of all its panels together, when they were last shown.
    pub fn height(&self) -> f32 {
        self.state.main_surface().root_node().and_then(Node::rect).map_or(0.0, |all| all.height())
    }

    /// Shows a tab, and widens the column that it is at the right of, or heightens the row that it is at the bottom of,
    /// to this size.
    pub fn make_room(&mut self, tab: &Tab, beside: Option<&Name>, size: Vec2) {
        self.show(tab, beside);
        self.enlarge(tab, size);
    }

    /// The same, until it closes or all is [taken back](Self::take_back).
    pub fn lend(&mut self, tab: &Tab, beside: Option<&Name>, size: Vec2) {
        self.take_back_from(tab);
        let before = Vec::from_iter(self.visible().cloned());
        self.show(tab, beside);
        let covered = before.into_iter().find(|other| !self.is_visible(other));
        let moved = self.enlarge(tab, size);
        self.loans.push(Loan { tab: tab.clone(), size, covered, moved });
    }

    /// Undoes each loan, apart from what the user has changed since.
    pub fn take_back(&mut self) {
        while let Some(loan) = self.loans.pop() {
            self.undo(loan);
        }
    }

    pub(super) fn take_back_from(&mut self, tab: &Tab) {
        if let Some(index) = self.loans.iter().position(|loan| loan.tab == *tab) {
            let loan = self.loans.remove(index);
            self.undo(loan);
        }
    }

    fn undo(&mut self, Loan { tab, size, covered, moved }: Loan) {
        let is_in_front = self.is_visible(&tab);
        if let Some(((from, to), (split, _))) = moved.zip(self.divider(&tab, size))
            && (split.fraction - to).abs() < 1e-4
        {
            split.fraction = from;
        }
        if let Some(covered) = covered.filter(|covered| is_in_front && self.tabs().any(|other| other == covered)) {
            self.show(&covered, None);
        }
    }

    /// Gives where the divider was and where it now is.
    fn enlarge(&mut self, tab: &Tab, size: Vec2) -> Option<(f32, f32)> {
        let (split, axis) = self.divider(tab, size)?;
        let (before, whole) = (split.fraction, split.rect.size()[axis]);
        if whole > 2.0 * size[axis] {
            split.fraction = before.min(1.0 - size[axis] / whole);
        }
        Some((before, split.fraction))
    }

    /// The nearest divider on the left of a tab or above it, whichever `size` has a length for, and that axis.
    fn divider(&mut self, tab: &Tab, size: Vec2) -> Option<(&mut SplitNode, usize)> {
        let (tree, axis) = (self.state.main_surface_mut(), usize::from(size.x <= 0.0));
        let outwards = std::iter::successors(Some(tree.find_tab(tab)?.0), |node| node.parent());
        let (node, parent) = outwards
            .filter_map(|node| Some((node, node.parent()?)))
            .find(|(_, parent)| tree[*parent].is_vertical() == (axis == 1))?;
        match &mut tree[parent] {
            Node::Horizontal(split) | Node::Vertical(split) if node.is_right() => Some((split, axis)),
            _ => None,
        }
    }
}
