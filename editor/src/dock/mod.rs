//! Where the panels and files are in the window.

mod halves;
mod layout;
mod room;

use std::borrow::Cow;

use egui_dock::{DockState, NodeIndex, Split};
use serde::{Deserialize, Serialize};
use wirework_graph::Name;

use self::room::Loan;
pub use self::{halves::Halves, layout::Layout};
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

/// Every tab is in the one window, and there is always a file or else the start screen.
#[derive(Clone)]
pub struct Dock {
    pub state: DockState<Tab>,
    loans: Vec<Loan>,
}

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

impl Dock {
    /// Leaves out tabs that come twice or that `keeps` refuses. A layout that is of no use gives the default one.
    pub fn new(layout: &Layout, keeps: impl Fn(&Tab) -> bool) -> Self {
        let mut dock = Self { state: DockState::new(vec![Tab::Start]), loans: Vec::new() };
        let mut seen = Vec::new();
        match layout.pruned(&mut seen, 0).filter(|_| seen.iter().any(Tab::is_central)) {
            Some(layout) => layout.build(dock.state.main_surface_mut(), NodeIndex::root()),
            None => Layout::default().build(dock.state.main_surface_mut(), NodeIndex::root()),
        }
        seen.iter().filter(|tab| !keeps(tab)).for_each(|tab| dock.close(tab));
        dock
    }

    /// As it will be when all that is [lent](Self::lend) has been taken back.
    pub fn layout(&self) -> Layout {
        // It is asked for in every frame.
        let mut dock = Cow::Borrowed(self);
        if !self.loans.is_empty() {
            dock.to_mut().take_back();
        }
        Layout::of(dock.state.main_surface(), NodeIndex::root())
    }

    pub fn tabs(&self) -> impl Iterator<Item = &Tab> {
        self.state.main_surface().tabs()
    }

    /// Those that are in front.
    pub fn visible(&self) -> impl Iterator<Item = &Tab> {
        self.state.iter_leaves().filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0))
    }

    pub fn is_visible(&self, tab: &Tab) -> bool {
        self.visible().any(|other| other == tab)
    }

    /// Brings a tab to the front, opening it if need be. A file opens beside `beside`.
    pub fn show(&mut self, tab: &Tab, beside: Option<&Name>) {
        if self.state.find_tab(tab).is_none() {
            self.open(tab.clone(), beside);
        }
        if let Some(path) = self.state.find_tab(tab) {
            _ = self.state.set_active_tab(path);
        }
    }

    pub fn close(&mut self, tab: &Tab) {
        self.take_back_from(tab);
        let Some(path) = self.state.find_tab(tab) else { return };
        if tab.is_central() && !self.tabs().any(|other| other.is_central() && other != tab) {
            self.replace(tab, Tab::Start);
        } else {
            self.state.remove_tab(path);
        }
    }

    /// Whether a tab shares its panel with another.
    pub fn has_company(&self, tab: &Tab) -> bool {
        self.state.iter_leaves().any(|(_, leaf)| leaf.tabs.len() > 1 && leaf.tabs.contains(tab))
    }

    /// Moves a tab that [has company](Self::has_company) to a new panel on the right of its own.
    pub fn split(&mut self, tab: Tab) {
        let tree = self.state.main_surface_mut();
        if let Some(found @ (node, _)) = tree.find_tab(&tab) {
            tree.remove_tab(found);
            tree.split_tabs(node, Split::Right, 0.5, vec![tab]);
        }
    }

    pub fn replace(&mut self, old: &Tab, new: Tab) {
        self.state.iter_all_tabs_mut().filter(|(_, tab)| *tab == old).for_each(|(_, tab)| *tab = new.clone());
    }

    fn open(&mut self, tab: Tab, beside: Option<&Name>) {
        let is_alone = !self.tabs().any(|tab| tab.file().is_some());
        if tab.file().is_some() && is_alone {
            return self.replace(&Tab::Start, tab);
        }
        let tree = self.state.main_surface_mut();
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
