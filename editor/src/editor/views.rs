//! The state of the tabs, which lasts until another project opens.

use std::collections::{HashMap, HashSet};

use egui::Id;
use wirework_graph::Name;
use wirework_harness::debug::Launch;
use wirework_vm::Location;

use crate::{
    canvas::{Canvas, Overlay, PageKey},
    debug::Debugging,
    documents::{Table, Text},
    level::LevelView,
    panels::{Browser, Index, Search},
    play::Play,
    testing::{Testing, Work},
    thumbnails::Thumbnails,
};

#[derive(Default)]
pub struct Views {
    /// The file that panels and edits are about.
    pub file: Option<Name>,
    /// The page of each file that is not at its first: a function, a state, or a part of `project.ron`.
    pub pages: HashMap<Name, Name>,
    /// The pages of other graphs that the file was entered from.
    pub trail: Vec<PageKey>,
    /// The files that are shown as text although they have an editor.
    pub as_text: HashSet<Name>,
    pub canvases: HashMap<PageKey, Canvas>,
    /// What is drawn over each graph that has anything.
    pub overlays: HashMap<Name, Overlay>,
    pub levels: HashMap<Name, LevelView>,
    pub tables: HashMap<Name, Table>,
    pub texts: HashMap<Name, Text>,
    pub index: Index,
    pub browser: Browser,
    pub search: Search,
    pub thumbnails: Thumbnails,
    pub play: Option<Play>,
    /// A game that is to start at the end of the frame.
    pub launch: Option<Launch>,
    pub debugging: Debugging,
    pub testing: Testing,
    /// A job for the tests that is to start at the end of the frame.
    pub work: Option<Work>,
    /// What the debugger or coverage draws over each graph that is in sight, in place of its overlay.
    pub marks: HashMap<Name, Overlay>,
    /// The index of the problem that was last gone to by key.
    pub problem: Option<usize>,
    /// A field that is to have the keyboard in the next frame.
    pub wants_keys: Option<Id>,
}

impl Views {
    /// The file that is shown, and its page.
    pub fn page(&self) -> Option<PageKey> {
        self.file.as_ref().map(|file| (file.clone(), self.pages.get(file).cloned()))
    }

    pub fn set_page(&mut self, page: Option<Name>) {
        let Some(file) = self.file.clone() else { return };
        match page {
            Some(page) => self.pages.insert(file, page),
            None => self.pages.remove(&file),
        };
    }

    /// The level that is shown, unless that is as text.
    pub fn level(&self) -> Option<(&Name, &LevelView)> {
        self.levels.get_key_value(self.file.as_ref().filter(|file| !self.as_text.contains(*file))?)
    }

    pub fn canvas(&self) -> Option<&Canvas> {
        self.canvases.get(&self.page()?)
    }

    /// The nodes that are selected in the graph that is shown.
    pub fn selected_nodes(&self) -> Vec<Location> {
        let nodes = self.canvas().into_iter().flat_map(|canvas| &canvas.selection);
        nodes.filter_map(|node| Some(Location { file: self.file.clone()?, node: node.clone() })).collect()
    }
}
