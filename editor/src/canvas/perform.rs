//! Carries out actions, and listens for their keys.

use std::collections::BTreeSet;

use egui::{Context, Event, Key, Modifiers, Pos2, Rect, ViewportCommand, emath::TSTransform, vec2};
use wirework_graph::{
    Name, NodeId,
    document::Comment,
    edit::Edit,
    geometry::{GRID, HEADER, PinIndex, PinKey, frame_around},
};

use super::{Action, Aim, Canvas, Side, connect, navigate, palette::Palette, place::snap, rows, view::whole};
use crate::{command::Commands, sheet::Sheet};

/// Where and with what an action is carried out.
pub struct Stage<'a> {
    pub ctx: &'a Context,
    pub sheet: &'a Sheet<'a>,
    pub commands: &'a mut Commands,
    pub to_screen: TSTransform,
    /// Where new things go: the pointer, if it is on the canvas.
    pub at: Pos2,
}

impl Stage<'_> {
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        edits.into_iter().for_each(|edit| self.commands.edit(edit));
    }
}

impl Canvas {
    /// Whether an action applies to the selection as it is.
    pub fn can(&self, sheet: &Sheet<'_>, action: Action) -> bool {
        let (selected, nodes) = (self.selected(), &self.view.diagram.nodes);
        match action {
            Action::AddNode | Action::Paste | Action::Comment | Action::Fit | Action::ToggleMinimap => true,
            Action::SelectAll => !nodes.is_empty() || !self.view.comments.is_empty(),
            Action::Select(_) => !nodes.is_empty(),
            Action::CollapseToFunction => !selected.is_empty(),
            Action::Cut | Action::Copy | Action::Duplicate | Action::Delete | Action::Nudge(_) => {
                !selected.is_empty() || !self.comments.is_empty()
            }
            Action::EditValue => selected.len() == 1 || selected.is_empty() && self.comments.len() == 1,
            Action::AddNext => self.last_output().is_some() || selected.is_empty(),
            Action::Join | Action::Align(_) => self.leaders().len() > 1,
            Action::Arrange => !nodes.is_empty() && self.leaders().len() != 1,
            Action::TogglePins => selected.iter().any(|node| nodes[*node].spare > 0 || nodes[*node].is_expanded),
            Action::Open => self.only().is_some_and(|node| navigate::definition(sheet, self.view.id(node)).is_some()),
            Action::Fold => !rows::foldable(&self.view, &selected).is_empty(),
            Action::Unfold => !self.selected_lists().is_empty(),
        }
    }

    pub(super) fn keys(&mut self, stage: &mut Stage<'_>) {
        let ctx = stage.ctx;
        let is_elsewhere = ctx.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
        if is_elsewhere || self.palette.is_some() || self.draft.is_some() || egui::Popup::is_any_open(ctx) {
            return;
        }
        let arrows = Side::ALL.into_iter().flat_map(|side| [Action::Select(side), Action::Nudge(side)]);
        let action_of = |modifiers: Modifiers, key| {
            let key = if key == Key::Backspace { Key::Delete } else { key };
            let matches = |action: &Action| {
                action.shortcut().is_some_and(|own| own.logical_key == key && modifiers.matches_exact(own.modifiers))
            };
            Action::GROUPS.into_iter().flatten().copied().chain(arrows.clone()).find(matches)
        };
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Escape, pressed: true, .. } if self.drag.is_some() => self.cancel_drag(),
                _ if self.drag.is_some() => {}
                Event::Key { key: Key::Escape, pressed: true, .. } => self.select([]),
                Event::Key { key, pressed: true, modifiers, .. } => {
                    if let Some(action) = action_of(modifiers, key) {
                        ctx.input_mut(|input| input.consume_key(modifiers, key));
                        self.run(action);
                    }
                }
                Event::Cut => self.run(Action::Cut),
                Event::Copy => self.run(Action::Copy),
                Event::Paste(text) => self.pasted = Some(text),
                _ => {}
            }
        }
    }

    pub(super) fn perform(&mut self, stage: &mut Stage<'_>, action: Action) {
        let (sheet, selected) = (stage.sheet, self.selected());
        if !self.can(sheet, action) {
            self.notice =
                (action == Action::Fold).then(|| "Only steps that follow one another in a straight line fold.".into());
            return;
        }
        match action {
            Action::AddNext if self.last_output().is_some() => self.ask_for_next(stage),
            // With no step to follow, what is typed next must still go to the list, and not be taken for shortcuts.
            Action::AddNode | Action::AddNext => {
                self.palette = Some(Palette::new(sheet, stage.at, stage.to_screen * stage.at, None));
            }
            Action::Copy => self.copy(stage),
            Action::Cut => self.cut(stage),
            Action::Paste => stage.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Duplicate => self.duplicate(stage),
            Action::Delete => self.remove(stage, &self.selection, &self.comments),
            Action::SelectAll => self.select_within(Rect::EVERYTHING),
            Action::Join => self.join(stage),
            Action::EditValue => match self.only() {
                Some(node) => self.focus_field(stage.ctx, sheet, node, None, 1),
                None => self.wants_title = true,
            },
            Action::TogglePins => self.toggle_pins(self.selection.clone()),
            Action::Open => {
                let found = self.only().and_then(|node| navigate::definition(sheet, self.view.id(node)));
                found.into_iter().flatten().for_each(|command| stage.commands.push(command));
            }
            Action::CollapseToFunction => self.ask_to_collapse(stage),
            Action::Comment => self.add_comment(stage),
            Action::Fold => {
                stage.edit(rows::set_folded(sheet, &self.view, &rows::foldable(&self.view, &selected), true))
            }
            Action::Unfold => stage.edit(rows::set_folded(sheet, &self.view, &self.selected_lists(), false)),
            Action::Arrange => {
                let mut nodes = Vec::from_iter(self.with_contents().0);
                if nodes.is_empty() {
                    (nodes, self.aim) = ((0..self.view.diagram.nodes.len()).collect(), Some(Aim::Fit));
                }
                stage.edit(self.view.write_down(sheet));
                stage.edit(self.view.diagram.arrange(sheet.graph, sheet.page, &nodes, None));
            }
            Action::Align(side) => {
                self.view.align(&selected, side);
                stage.edit(self.view.write_down(sheet));
            }
            Action::Fit => self.aim = Some(Aim::Fit),
            Action::ToggleMinimap => self.hides_minimap ^= true,
            Action::Select(side) => self.select_neighbour(side, stage.at),
            Action::Nudge(side) => self.nudge(stage, side),
        }
    }

    /// Shows the spare pins of some nodes, or hides them if all are showing.
    pub(super) fn toggle_pins(&mut self, nodes: BTreeSet<NodeId>) {
        if nodes.is_subset(&self.expanded) {
            self.expanded.retain(|id| !nodes.contains(id));
        } else {
            self.expanded.extend(nodes);
        }
        self.revision = None;
    }

    /// The rows of each list that has one selected, or of every list if nothing is.
    fn selected_lists(&self) -> Vec<Vec<usize>> {
        let (leaders, lists) = (self.leaders(), self.view.diagram.lists.iter());
        lists
            .filter(|list| leaders.is_empty() || leaders.contains(&list.rows[0]))
            .map(|list| list.rows.clone())
            .collect()
    }

    /// Wires each selected node to the next one on its right: by flow if they have the pins, and else by data.
    fn join(&mut self, stage: &mut Stage<'_>) {
        let (view, mut nodes) = (&self.view, Vec::from_iter(self.leaders()));
        nodes.sort_by(|a, b| view.bounds(*a).left().total_cmp(&view.bounds(*b).left()));
        let wire = |pair: &[usize]| {
            let last =
                view.diagram.nodes[pair[0]].row.and_then(|(list, _)| view.diagram.lists[list].rows.last().copied());
            let mut outputs: Vec<_> =
                view.pins(last.unwrap_or(pair[0])).filter(|pin| view.diagram[*pin].key.is_output()).collect();
            outputs.sort_by_key(|pin| (!view.diagram[*pin].key.is_flow(), view.diagram[*pin].is_wired));
            let is_free =
                |pin: &PinIndex| !(matches!(view.diagram[*pin].key, PinKey::Input(_)) && view.diagram[*pin].is_wired);
            let pairs =
                outputs.into_iter().flat_map(|from| view.pins(pair[1]).filter(is_free).map(move |to| (from, to)));
            pairs.into_iter().find_map(|(from, to)| connect::connect(stage.sheet, &view.diagram, from, to).ok())
        };
        let edits: Vec<_> = nodes.windows(2).filter_map(wire).collect();
        self.notice = edits.is_empty().then(|| "These nodes have no free pins that fit each other.".into());
        stage.edit(edits);
    }

    fn add_comment(&mut self, stage: &mut Stage<'_>) {
        let frame = match self.selected_bounds() {
            held if held.is_positive() => {
                let [min, max] = frame_around(held.min.into(), held.max.into());
                Rect::from_min_max(min.into(), max.into())
            }
            _ => Rect::from_min_size(snap(stage.at), vec2(20.0 * GRID, 10.0 * GRID)),
        };
        let random = || Name::from(crate::command::new_node_id(stage.sheet.graph, "comment").as_str());
        let Some(id) = std::iter::repeat_with(random).find(|id| !stage.sheet.graph.comments.contains_key(id)) else {
            return;
        };
        let (at, size) = (whole(frame.min), whole(frame.size().to_pos2()));
        let comment = Comment { text: "Comment".into(), page: stage.sheet.page.cloned(), at, size };
        stage.edit(self.view.write_down(stage.sheet));
        stage.edit([Edit::SetComment { id: id.clone(), comment: Some(comment) }]);
        self.aim = Some(Aim::Show(Rect::from_min_size(frame.min, vec2(10.0 * GRID, HEADER))));
        (self.selection, self.comments, self.wants_title) = (BTreeSet::new(), [id].into(), true);
    }

    fn nudge(&mut self, stage: &mut Stage<'_>, side: Side) {
        match self.only().and_then(|node| Some((node, self.view.diagram.nodes[node].row?.1))) {
            Some((node, row)) if side.step().y != 0.0 => {
                let to = row.saturating_add_signed(side.step().y as isize);
                stage.edit(rows::reorder(stage.sheet, &self.view, node, to));
            }
            _ => {
                self.view.shift(self.carried(), side.step() * GRID);
                stage.edit(self.view.write_down(stage.sheet));
            }
        }
        self.aim = self.only().map(|node| Aim::Include(self.view.id(node).clone()));
    }
}
