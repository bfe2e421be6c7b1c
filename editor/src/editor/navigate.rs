//! Going to files, pages and nodes, and closing tabs.

use wirework_graph::{Name, Place};

use super::Editor;
use crate::{dock::Tab, play::Play, project::Kind};

impl Editor {
    /// Reveals a place, and leaves a breadcrumb for the page that was shown.
    pub(super) fn enter(&mut self, place: &Place) {
        let mut trail = self.views.trail.clone();
        trail.extend(self.views.page());
        self.reveal(place);
        trail.truncate(trail.iter().position(|(file, _)| self.views.file.as_ref() == Some(file)).unwrap_or(usize::MAX));
        self.views.trail = trail;
    }

    pub(super) fn close(&mut self, tab: &Tab) {
        self.dock.close(tab);
        match tab {
            Tab::Game => {
                self.views.play = None;
                self.dock.take_back();
                self.views.testing.notes.clear();
            }
            Tab::File(file) => {
                self.views.as_text.remove(file);
                self.views.texts.remove(file);
                self.views.tables.remove(file);
                self.views.levels.remove(file);
            }
            _ => {}
        }
    }

    pub(super) fn go_back(&mut self, depth: usize) {
        let mut trail = std::mem::take(&mut self.views.trail);
        if let Some((file, page)) = trail.get(depth).cloned().filter(|(file, _)| self.project.has(file)) {
            self.show_file(file);
            self.views.set_page(page);
        }
        trail.truncate(depth);
        self.views.trail = trail;
    }

    pub(super) fn reveal(&mut self, place: &Place) {
        if !self.project.has(&place.file) {
            return;
        }
        self.show_file(place.file.clone());
        let node = place.node().zip(self.graph()).and_then(|(id, graph)| graph.nodes.get_key_value(&id));
        match (node.map(|(id, node)| (id.clone(), node.page.clone())), &place.keys[..]) {
            (Some((id, page)), _) => {
                self.views.canvases.entry((place.file.clone(), page.clone())).or_default().reveal(id);
                self.views.set_page(page);
            }
            _ if Kind::of(&place.file) == Some(Kind::Level) => {
                self.views.levels.entry(place.file.clone()).or_default().reveal(place);
            }
            (_, [section, ..]) if Kind::of(&place.file) == Some(Kind::Project) => {
                self.views.set_page(Some(section.clone()))
            }
            (_, [section, page, ..]) if section == "functions" || section == "states" || section == "cases" => {
                self.views.set_page(Some(page.clone()))
            }
            _ => {}
        }
    }

    /// Shows the first of some files, unless one of them is shown already.
    pub(super) fn show_any(&mut self, files: Vec<Name>) {
        let files = Vec::from_iter(files.into_iter().filter(|file| self.project.has(file)));
        if let Some(first) = files.first().filter(|_| !files.iter().any(|file| self.views.file.as_ref() == Some(file)))
        {
            self.show_file(first.clone());
        }
    }

    pub(super) fn cycle(&mut self, is_forwards: bool) {
        let files = Vec::from_iter(self.dock.tabs().filter_map(Tab::file).cloned());
        let at = files.iter().position(|file| Some(file) == self.views.file.as_ref()).unwrap_or(0);
        let next = if is_forwards { at + 1 } else { (at + files.len()).saturating_sub(1) };
        files.into_iter().cycle().nth(next).into_iter().for_each(|file| self.show_file(file));
    }

    /// Has the views let go of files and pages that are no longer there, or no longer in front.
    pub(super) fn tidy(&mut self) {
        let (views, project) = (&mut self.views, &self.project);
        let gone = self.dock.tabs().filter(|tab| tab.file().is_some_and(|file| !project.has(file)));
        Vec::from_iter(gone.cloned()).iter().for_each(|tab| self.dock.close(tab));
        let visible = || self.dock.visible().filter_map(Tab::file);
        if !visible().any(|file| Some(file) == views.file.as_ref()) {
            views.file = visible().next().cloned();
            views.trail.clear();
        }
        if !self.dock.is_visible(&Tab::Game) {
            views.play.iter_mut().for_each(Play::hide);
        }
        views.index.refresh(project, views.file.as_ref());
        if let Some((file, graph)) = views.file.as_ref().and_then(|file| project.documents().graphs.get_key_value(file))
            && let Some(page) = views.pages.get(file)
            && !(graph.functions.contains_key(page)
                || graph.states.contains_key(page)
                || views.index.strays.contains(page))
        {
            views.pages.remove(file);
        }
    }
}
