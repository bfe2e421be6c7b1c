//! Copying, pasting, promoting and collapsing: the canvas's side of the refactorings.

use std::{collections::BTreeSet, hash::BuildHasher};

use egui::{Pos2, vec2};
use wirework_graph::{
    NodeId,
    document::Graph,
    edit::{Edit, InputKey},
    geometry::GRID,
    refactor::{self, Fragment, RefactorError},
};

use super::{Canvas, perform::Stage, place::snap, view::whole};
use crate::{command::Commands, sheet::Sheet};

impl Canvas {
    pub(super) fn copy(&self, stage: &Stage<'_>) {
        stage.ctx.copy_text(Fragment::copy(&self.as_shown(stage.sheet), &self.selection).to_text());
    }

    pub(super) fn paste(&mut self, stage: &mut Stage<'_>, text: &str) {
        match Fragment::from_text(text) {
            Ok(fragment) => self.put_down(stage, &fragment, stage.at),
            Err(problem) => self.notice = Some(format!("The clipboard holds no nodes: {}.", problem.message)),
        }
    }

    /// The copy goes below the original.
    pub(super) fn duplicate(&mut self, stage: &mut Stage<'_>) {
        let fragment = Fragment::copy(&self.as_shown(stage.sheet), &self.selection);
        self.put_down(stage, &fragment, self.view.around(self.selected()).left_bottom() + vec2(0.0, 2.0 * GRID));
    }

    pub(super) fn promote(&mut self, sheet: &Sheet<'_>, node: &NodeId, pin: &InputKey, commands: &mut Commands) {
        let Some(body) = sheet.body else { return };
        match refactor::promote(sheet.graph, body, node, pin) {
            Ok(edits) => edits.into_iter().for_each(|edit| commands.edit(edit)),
            Err(error) => self.notice = Some(format!("This cannot be promoted: {error}.")),
        }
    }

    /// The function gets the first free name of `function_1`, `function_2` and so on.
    pub(super) fn collapse(&mut self, stage: &mut Stage<'_>) {
        let (sheet, graph) = (stage.sheet, self.as_shown(stage.sheet));
        let Some(body) = sheet.body else { return };
        let attempt = |number: usize| {
            let name = format!("function_{number}");
            refactor::collapse_to_function(&graph, body, sheet.catalog, &self.selection, &name, random())
        };
        let most = graph.functions.len() + graph.states.len() + 10;
        match (1..most).map(attempt).find(|outcome| !matches!(outcome, Err(RefactorError::Taken(_)))) {
            Some(Ok(edits)) => {
                self.selection = added_to(sheet, &edits);
                stage.edit(self.view.write_down(sheet).into_iter().chain(edits));
            }
            Some(Err(error)) => self.notice = Some(format!("This cannot be collapsed: {error}.")),
            None => self.notice = Some("This cannot be collapsed: no name is free for the function.".into()),
        }
    }

    fn put_down(&mut self, stage: &mut Stage<'_>, fragment: &Fragment, at: Pos2) {
        let (edits, ids) = fragment.paste(stage.sheet.graph, stage.sheet.page, whole(snap(at)), random());
        stage.edit(self.view.write_down(stage.sheet).into_iter().chain(edits));
        (self.selection, self.comment) = (ids, None);
    }

    /// The graph, with the positions that automatic layout has given this page's nodes.
    fn as_shown(&self, sheet: &Sheet<'_>) -> Graph {
        let mut graph = sheet.graph.clone();
        graph.layout.extend(self.view.diagram.nodes.iter().map(|node| (node.id.clone(), whole(node.position.into()))));
        graph
    }
}

/// The nodes that some edits add to the page.
fn added_to(sheet: &Sheet<'_>, edits: &[Edit]) -> BTreeSet<NodeId> {
    let added = |edit: &Edit| match edit {
        Edit::AddNode { id, node, .. } if node.page.as_ref() == sheet.page => Some(id.clone()),
        _ => None,
    };
    edits.iter().filter_map(added).collect()
}

fn random() -> u64 {
    std::hash::RandomState::new().hash_one(())
}
