//! The dock's arrangement as plain data.

use egui_dock::{Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};

use super::Tab;

/// The arrangement, in the form that is remembered between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    /// With the index of the one in front.
    Tabs(Vec<Tab>, usize),
    /// With the share that the first has.
    Columns(f32, Box<Layout>, Box<Layout>),
    Rows(f32, Box<Layout>, Box<Layout>),
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |tabs: &[Tab]| Box::new(Self::Tabs(tabs.into(), 0));
        let left = Self::Rows(0.45, tabs(&[Tab::Files]), tabs(&[Tab::Declarations]));
        let middle = Self::Rows(0.8, tabs(&[Tab::Start]), tabs(&[Tab::Problems, Tab::Search, Tab::Tests]));
        Self::Columns(0.18, left.into(), Self::Columns(0.78, middle.into(), tabs(&[Tab::Inspector])).into())
    }
}

impl Layout {
    pub(super) fn of(tree: &Tree<Tab>, node: NodeIndex) -> Self {
        let inner = |node| Box::new(Self::of(tree, node));
        match tree.iter().nth(node.0) {
            Some(Node::Leaf(leaf)) => Self::Tabs(leaf.tabs.clone(), leaf.active.0),
            Some(Node::Horizontal(split)) => Self::Columns(split.fraction, inner(node.left()), inner(node.right())),
            Some(Node::Vertical(split)) => Self::Rows(split.fraction, inner(node.left()), inner(node.right())),
            Some(Node::Empty) | None => Self::Tabs(Vec::new(), 0),
        }
    }

    /// The same with nothing that egui_dock would refuse, since the file that it came from may hold anything.
    pub(super) fn pruned(&self, seen: &mut Vec<Tab>, depth: usize) -> Option<Self> {
        // The dock's tree takes memory in proportion to two to the power of its depth.
        const DEEPEST: usize = 12;
        match self {
            Self::Tabs(tabs, front) => {
                let start = seen.len();
                for tab in tabs {
                    seen.extend((!seen.contains(tab)).then(|| tab.clone()));
                }
                let last = seen[start..].len().checked_sub(1)?;
                Some(Self::Tabs(seen[start..].into(), last.min(*front)))
            }
            _ if depth == DEEPEST => None,
            Self::Columns(share, first, second) | Self::Rows(share, first, second) => {
                let split = if matches!(self, Self::Columns(..)) { Self::Columns } else { Self::Rows };
                let share = if (0.0..=1.0).contains(share) { *share } else { 0.5 };
                match (first.pruned(seen, depth + 1), second.pruned(seen, depth + 1)) {
                    (Some(first), Some(second)) => Some(split(share, first.into(), second.into())),
                    (first, second) => first.or(second),
                }
            }
        }
    }

    /// Takes the place of a leaf.
    pub(super) fn build(&self, tree: &mut Tree<Tab>, node: NodeIndex) {
        match self {
            Self::Tabs(tabs, front) => {
                tree[node] = Node::leaf_with(tabs.clone());
                _ = tree.set_active_tab(node, *front);
            }
            Self::Columns(share, first, second) | Self::Rows(share, first, second) => {
                let side = if matches!(self, Self::Columns(..)) { Split::Right } else { Split::Below };
                let [old, new] = tree.split_tabs(node, side, *share, vec![Tab::Start]);
                first.build(tree, old);
                second.build(tree, new);
            }
        }
    }
}
