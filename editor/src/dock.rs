//! Where the panels and files are in the window.

use egui_dock::{DockState, Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};
use wirework_graph::Name;

use crate::paths;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    File(Name),
    /// Templates and recent projects. It holds the files' place while none is open.
    Start,
    Files,
    Declarations,
    Inspector,
    Problems,
    Search,
    Game,
    Debugger,
    Tests,
}

/// The arrangement, in the form that is remembered between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    /// With the index of the one in front.
    Tabs(Vec<Tab>, usize),
    /// With the share that the first has.
    Columns(f32, Box<Layout>, Box<Layout>),
    Rows(f32, Box<Layout>, Box<Layout>),
}

/// Every tab is in the one window, and there is always a file or else the start screen.
pub struct Dock(pub DockState<Tab>);

impl Tab {
    pub fn title(&self) -> &str {
        match self {
            Self::File(file) => paths::stem(file),
            Self::Start => "Start",
            Self::Files => "Files",
            Self::Declarations => "Declarations",
            Self::Inspector => "Inspector",
            Self::Problems => "Problems",
            Self::Search => "Search",
            Self::Game => "Game",
            Self::Debugger => "Debugger",
            Self::Tests => "Tests",
        }
    }

    pub fn file(&self) -> Option<&Name> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    fn is_central(&self) -> bool {
        matches!(self, Self::File(_) | Self::Start)
    }
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |tabs: &[Tab]| Box::new(Self::Tabs(tabs.into(), 0));
        let left = Self::Rows(0.45, tabs(&[Tab::Files]), tabs(&[Tab::Declarations]));
        let middle = Self::Rows(0.8, tabs(&[Tab::Start]), tabs(&[Tab::Problems, Tab::Search, Tab::Tests]));
        Self::Columns(0.18, left.into(), Self::Columns(0.78, middle.into(), tabs(&[Tab::Inspector])).into())
    }
}

impl Dock {
    /// Leaves out tabs that come twice or that `keeps` refuses. A layout that is of no use gives the default one.
    pub fn new(layout: &Layout, keeps: impl Fn(&Tab) -> bool) -> Self {
        let mut dock = Self(DockState::new(vec![Tab::Start]));
        let mut seen = Vec::new();
        match layout.pruned(&mut seen, 0).filter(|_| seen.iter().any(Tab::is_central)) {
            Some(layout) => layout.build(dock.0.main_surface_mut(), NodeIndex::root()),
            None => Layout::default().build(dock.0.main_surface_mut(), NodeIndex::root()),
        }
        seen.iter().filter(|tab| !keeps(tab)).for_each(|tab| dock.close(tab));
        dock
    }

    pub fn layout(&self) -> Layout {
        Layout::of(self.0.main_surface(), NodeIndex::root())
    }

    pub fn tabs(&self) -> impl Iterator<Item = &Tab> {
        self.0.main_surface().tabs()
    }

    /// Those that are in front.
    pub fn visible(&self) -> impl Iterator<Item = &Tab> {
        self.0.iter_leaves().filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0))
    }

    /// Brings a tab to the front, opening it if need be. A file opens beside `beside`.
    pub fn show(&mut self, tab: &Tab, beside: Option<&Name>) {
        if self.0.find_tab(tab).is_none() {
            self.open(tab.clone(), beside);
        }
        if let Some(path) = self.0.find_tab(tab) {
            _ = self.0.set_active_tab(path);
        }
    }

    pub fn close(&mut self, tab: &Tab) {
        let Some(path) = self.0.find_tab(tab) else { return };
        if tab.is_central() && !self.tabs().any(|other| other.is_central() && other != tab) {
            self.replace(tab, Tab::Start);
        } else {
            self.0.remove_tab(path);
        }
    }

    /// Whether a tab shares its panel with another.
    pub fn has_company(&self, tab: &Tab) -> bool {
        self.0.iter_leaves().any(|(_, leaf)| leaf.tabs.len() > 1 && leaf.tabs.contains(tab))
    }

    /// Moves a tab that [has company](Self::has_company) to a new panel on the right of its own.
    pub fn split(&mut self, tab: Tab) {
        let tree = self.0.main_surface_mut();
        if let Some(found @ (node, _)) = tree.find_tab(&tab) {
            tree.remove_tab(found);
            tree.split_tabs(node, Split::Right, 0.5, vec![tab]);
        }
    }

    pub fn replace(&mut self, old: &Tab, new: Tab) {
        self.0.iter_all_tabs_mut().filter(|(_, tab)| *tab == old).for_each(|(_, tab)| *tab = new.clone());
    }

    /// Widens the column that a tab is at the right of, or heightens the row that it is at the bottom of, to this size.
    pub fn make_room(&mut self, tab: &Tab, size: egui::Vec2) {
        let tree = self.0.main_surface_mut();
        let mut next = tree.find_tab(tab).map(|(node, _)| node);
        while let Some((node, parent)) = next.and_then(|node| Some((node, node.parent()?))) {
            next = Some(parent);
            let (split, axis) = match &mut tree[parent] {
                Node::Horizontal(split) if size.x > 0.0 => (split, 0),
                Node::Vertical(split) if size.y > 0.0 => (split, 1),
                _ => continue,
            };
            if node.is_right() && split.rect.size()[axis] > 2.0 * size[axis] {
                split.fraction = split.fraction.min(1.0 - size[axis] / split.rect.size()[axis]);
            }
            return;
        }
    }

    fn open(&mut self, tab: Tab, beside: Option<&Name>) {
        let is_alone = !self.tabs().any(|tab| tab.file().is_some());
        if tab.file().is_some() && is_alone {
            return self.replace(&Tab::Start, tab);
        }
        let tree = self.0.main_surface_mut();
        let node = |wanted: &Tab| tree.find_tab(wanted).map(|(node, _)| node);
        let centre = beside.and_then(|file| node(&Tab::File(file.clone())));
        let centre = centre.or(tree.find_tab_from(Tab::is_central).map(|(node, _)| node)).unwrap_or(NodeIndex::root());
        // The tab that it goes with, and how. With no such tab it goes at one side of the files.
        let (partner, beside_partner, beside_centre) = match tab {
            Tab::File(_) | Tab::Start => return tree[centre].append_tab(tab),
            Tab::Files => (Tab::Declarations, Some((Split::Above, 0.45)), (Split::Left, 0.22)),
            Tab::Declarations => (Tab::Files, Some((Split::Below, 0.45)), (Split::Left, 0.22)),
            Tab::Inspector => (Tab::Game, Some((Split::Below, 0.68)), (Split::Right, 0.78)),
            Tab::Game => (Tab::Inspector, Some((Split::Above, 0.68)), (Split::Right, 0.66)),
            Tab::Problems => (Tab::Search, None, (Split::Below, 0.8)),
            Tab::Search | Tab::Debugger | Tab::Tests => (Tab::Problems, None, (Split::Below, 0.8)),
        };
        match (node(&partner), beside_partner) {
            (Some(node), None) => tree[node].append_tab(tab),
            (Some(node), Some((side, share))) => _ = tree.split_tabs(node, side, share, vec![tab]),
            (None, _) => _ = tree.split_tabs(centre, beside_centre.0, beside_centre.1, vec![tab]),
        }
    }
}

impl Layout {
    fn of(tree: &Tree<Tab>, node: NodeIndex) -> Self {
        let inner = |node| Box::new(Self::of(tree, node));
        match tree.iter().nth(node.0) {
            Some(Node::Leaf(leaf)) => Self::Tabs(leaf.tabs.clone(), leaf.active.0),
            Some(Node::Horizontal(split)) => Self::Columns(split.fraction, inner(node.left()), inner(node.right())),
            Some(Node::Vertical(split)) => Self::Rows(split.fraction, inner(node.left()), inner(node.right())),
            Some(Node::Empty) | None => Self::Tabs(Vec::new(), 0),
        }
    }

    /// The same with nothing that egui_dock would refuse, since the file that it came from may hold anything.
    fn pruned(&self, seen: &mut Vec<Tab>, depth: usize) -> Option<Self> {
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
    fn build(&self, tree: &mut Tree<Tab>, node: NodeIndex) {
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
