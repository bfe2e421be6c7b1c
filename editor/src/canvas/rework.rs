//! Copying, pasting, promoting and collapsing: the canvas's side of the refactorings.

use std::{collections::BTreeSet, hash::BuildHasher};

use egui::{Pos2, Rect, vec2};
use wirework_graph::{
    Name, NodeId, Source,
    document::Graph,
    edit::Edit,
    geometry::{COLUMN_GAP, GRID, PinIndex, PinKey},
    refactor::{self, Fragment, RefactorError},
};

use super::{
    Canvas,
    perform::Stage,
    place::{USUAL_SIZE, snap},
    rows,
    view::whole,
};
use crate::{
    command::{Command, Commands},
    dialog::{Dialog, Purpose},
    sheet::Sheet,
};

impl Canvas {
    /// The edits that make the selection a function, which leave its call selected.
    pub fn collapse_to_function(&mut self, sheet: &Sheet<'_>, name: &str) -> Result<Vec<Edit>, RefactorError> {
        let edits = self.function_edits(sheet, name)?;
        Ok(self.collapse(sheet, edits))
    }

    /// The same for a graph of its own, and that graph.
    pub fn collapse_to_graph(&mut self, sheet: &Sheet<'_>, name: &str) -> Result<(Vec<Edit>, Graph), RefactorError> {
        let (graph, body) = (self.as_shown(sheet), sheet.body.ok_or(RefactorError::NothingSelected)?);
        let (edits, new) = refactor::collapse_to_graph(&graph, body, sheet.catalog, &self.selection, name, random())?;
        Ok((self.collapse(sheet, edits), new))
    }

    pub(super) fn copy(&self, stage: &Stage<'_>) {
        stage.ctx.copy_text(self.fragment(stage.sheet).to_text());
    }

    pub(super) fn cut(&self, stage: &mut Stage<'_>) {
        self.copy(stage);
        let (nodes, comments) = self.copied();
        self.remove(stage, &nodes, &comments);
    }

    pub(super) fn remove(&self, stage: &mut Stage<'_>, nodes: &BTreeSet<NodeId>, comments: &BTreeSet<Name>) {
        stage.edit(rows::remove(stage.sheet, &self.view, nodes));
        stage.edit(comments.iter().map(|id| Edit::SetComment { id: id.clone(), comment: None }));
    }

    pub(super) fn paste(&mut self, stage: &mut Stage<'_>, text: &str) {
        match Fragment::from_text(text) {
            Ok(fragment) => self.put_down(stage, &fragment, stage.at),
            Err(problem) => self.notice = Some(format!("The clipboard holds no nodes: {}.", problem.message)),
        }
    }

    /// The copy goes below the original.
    pub(super) fn duplicate(&mut self, stage: &mut Stage<'_>) {
        let at = self.selected_bounds().left_bottom() + vec2(0.0, 2.0 * GRID);
        self.put_down(stage, &self.fragment(stage.sheet), at);
    }

    pub(super) fn promote(&mut self, sheet: &Sheet<'_>, pin: PinIndex, commands: &mut Commands) {
        let (Some(body), node) = (sheet.body, self.view.id(pin.node).clone()) else { return };
        let outcome = match self.view.diagram[pin].key.clone() {
            PinKey::Input(key) => refactor::promote(sheet.graph, body, &node, &key),
            key => {
                let (source, outline) = (Source { node, pin: key.name().clone() }, self.view.outline(pin.node));
                let at = snap(outline.right_top() + vec2(COLUMN_GAP, 0.0));
                refactor::promote_output(sheet.graph, body, &source, whole(at), random()).map(|edits| {
                    self.view.make_room(&[pin.node], Rect::from_min_size(at, USUAL_SIZE).with_min_x(outline.left()));
                    self.replace_selection(sheet, edits)
                })
            }
        };
        match outcome {
            Ok(edits) => edits.into_iter().for_each(|edit| commands.edit(edit)),
            Err(error) => self.notice = Some(format!("This cannot be promoted: {error}.")),
        }
    }

    /// Asks for a function's name only if the selection can become one.
    pub(super) fn ask_to_collapse(&mut self, stage: &mut Stage<'_>) {
        match self.function_edits(stage.sheet, &format!("trial_{}", random())) {
            Ok(_) => stage.commands.push(Command::Ask(Dialog::name(Purpose::CollapseToFunction, ""))),
            Err(error) => self.notice = Some(format!("This cannot be collapsed: {error}.")),
        }
    }

    /// What stands for some rows of a list is a row too.
    fn collapse(&mut self, sheet: &Sheet<'_>, edits: Vec<Edit>) -> Vec<Edit> {
        let are_rows = self.selected().into_iter().all(|node| self.view.diagram.nodes[node].row.is_some());
        let mut edits = self.replace_selection(sheet, edits);
        let added = self.selection.iter().filter(|_| are_rows).cloned();
        edits.extend(added.map(|node| Edit::SetFolded { node, is_folded: true }));
        edits
    }

    fn function_edits(&self, sheet: &Sheet<'_>, name: &str) -> Result<Vec<Edit>, RefactorError> {
        let body = sheet.body.ok_or(RefactorError::NothingSelected)?;
        refactor::collapse_to_function(&self.as_shown(sheet), body, sheet.catalog, &self.selection, name, random())
    }

    fn put_down(&mut self, stage: &mut Stage<'_>, fragment: &Fragment, at: Pos2) {
        let (edits, _) = fragment.paste(stage.sheet.graph, stage.sheet.page, whole(snap(at)), random());
        stage.edit(self.replace_selection(stage.sheet, edits));
    }

    /// Selects what some edits add to the page. Gives them, after those that keep the rest of it where it is.
    fn replace_selection(&mut self, sheet: &Sheet<'_>, edits: Vec<Edit>) -> Vec<Edit> {
        self.select([]);
        for edit in &edits {
            match edit {
                Edit::AddNode { id, node, .. } if node.page.as_ref() == sheet.page => self.selection.insert(id.clone()),
                Edit::SetComment { id, comment: Some(comment) } if comment.page.as_ref() == sheet.page => {
                    self.comments.insert(id.clone())
                }
                _ => false,
            };
        }
        self.view.write_down(sheet).into_iter().chain(edits).collect()
    }

    fn fragment(&self, sheet: &Sheet<'_>) -> Fragment {
        let (nodes, comments) = self.copied();
        Fragment::copy(&self.as_shown(sheet), &nodes, &comments)
    }

    /// A frame is copied with what is inside it.
    fn copied(&self) -> (BTreeSet<NodeId>, BTreeSet<Name>) {
        let (nodes, comments) = self.with_contents();
        let comments = comments.into_iter().map(|comment| self.view.comments[comment].0.clone());
        (nodes.into_iter().map(|node| self.view.id(node).clone()).collect(), comments.collect())
    }

    /// The graph, with the positions that automatic layout has given this page's nodes.
    fn as_shown(&self, sheet: &Sheet<'_>) -> Graph {
        let mut graph = sheet.graph.clone();
        graph.layout.extend(self.view.diagram.nodes.iter().map(|node| (node.id.clone(), whole(node.position.into()))));
        graph
    }
}

fn random() -> u64 {
    std::hash::RandomState::new().hash_one(())
}
