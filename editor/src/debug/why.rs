//! The page that says why a node ran, and why it did not.

use egui::Ui;
use wirework_graph::text::harmless;
use wirework_harness::debug::Finding;
use wirework_vm::{Location, Object};

use super::{
    Debugging, Page,
    rows::{self, NodeRow},
};
use crate::{command::Commands, play::Play, theme, widgets};

/// A click on a line selects that line's node, and the page must not then turn to that one.
pub(super) struct Detour {
    subject: (Location, Object),
    selected: Location,
}

impl Debugging {
    /// Turns to the page, for the selected node.
    pub fn explain(&mut self) {
        (self.page, self.detour) = (Page::Why, None);
    }

    pub(super) fn why(&mut self, ui: &mut Ui, play: &Play, selected: Option<&Location>, commands: &mut Commands) {
        self.detour.take_if(|detour| Some(&detour.selected) != selected);
        let own = selected.map(|at| (at.clone(), play.watched_in(&at.file)));
        let Some((at, object)) = self.detour.as_ref().map(|detour| detour.subject.clone()).or(own) else {
            return drop(ui.weak("Select a node to see why it ran, or why it did not."));
        };
        let (debugger, vm) = (play.debugger(), &play.debugger().game().vm);
        let (mut ran, stopped) = (debugger.why(&at, object), debugger.why_not(&at, object));
        let is_next = |finding: &&mut Finding| finding.at == at && finding.moment == Some(debugger.now());
        if let Some(first) = ran.first_mut().filter(is_next).filter(|first| first.text == "ran") {
            first.text = "is about to run".into();
        }
        let mut list = |ui: &mut Ui, title: &str, findings: &[Finding]| {
            widgets::heading(ui, title, |ui| {
                ui.label(widgets::prose(&format!("`{}`", harmless(&at.node)), theme::weak()))
            });
            for finding in findings {
                let Finding { object: on, moment, text, .. } = finding;
                let row = NodeRow { at: &finding.at, object: *on, moment: *moment, text };
                if row.show(ui, vm, commands) {
                    self.detour = Some(Detour { subject: (at.clone(), object), selected: finding.at.clone() });
                }
            }
        };
        if !ran.is_empty() {
            list(ui, "Why did this run?", &ran);
        }
        if ran.is_empty() || !stopped.is_empty() {
            list(ui, if ran.is_empty() { "Why not?" } else { "Why not again?" }, &stopped);
            rows::close(ui, stopped.len(), "No flow has come towards it.");
        }
    }
}
