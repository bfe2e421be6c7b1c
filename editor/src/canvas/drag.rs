//! The three things that dragging does: move nodes, select with a box, and draw a wire.

use std::collections::BTreeSet;

use egui::{Id, Pos2, Rect, Stroke, StrokeKind, Tooltip, Vec2};
use wirework_graph::{
    NodeId,
    edit::Edit,
    geometry::{GRID, PinIndex, PinKey, ROW},
};

use super::{Canvas, Pass, connect, offers::LooseWire, palette::Palette, view::View, wires};
use crate::{sheet::Sheet, theme, widgets};

/// A drag in progress. Its indices are into the view, so it ends when that is rebuilt.
pub enum Drag {
    /// The nodes move in the view only, and become edits on release.
    Move {
        origin: Pos2,
        grabbed: Pos2,
        starts: Vec<(usize, Pos2)>,
    },
    Select {
        origin: Pos2,
        before: BTreeSet<NodeId>,
    },
    Wire(PinIndex),
}

impl Canvas {
    pub(super) fn start_moving(&mut self, node: usize, origin: Pos2) {
        let selected = self.selection.iter().filter_map(|id| self.view.diagram.find(id));
        let starts = selected.map(|node| (node, self.view.bounds(node).min)).collect();
        self.drag = Some(Drag::Move { origin, grabbed: self.view.bounds(node).min, starts });
    }

    /// Follows the pointer, before anything is drawn.
    pub(super) fn follow_drag(&mut self, pointer: Pos2) {
        match &self.drag {
            Some(Drag::Move { origin, grabbed, starts }) => {
                let offset = snap(*grabbed + (pointer - *origin)) - *grabbed;
                shift(&mut self.view, starts, offset);
            }
            Some(Drag::Select { origin, before }) => {
                let band = Rect::from_two_pos(*origin, pointer);
                let nodes = self.view.diagram.nodes.iter().enumerate();
                let touched = nodes.filter(|(index, _)| band.intersects(self.view.bounds(*index)));
                self.selection = touched.map(|(_, node)| &node.id).chain(before).cloned().collect();
            }
            Some(Drag::Wire(_)) | None => {}
        }
    }

    pub(super) fn cancel_drag(&mut self) {
        match self.drag.take() {
            Some(Drag::Move { starts, .. }) => shift(&mut self.view, &starts, Vec2::ZERO),
            Some(Drag::Select { before, .. }) => self.selection = before,
            Some(Drag::Wire(_)) | None => {}
        }
    }

    /// Draws the drag over the nodes, and ends it once the button is up.
    pub(super) fn finish_drag(&mut self, pass: &mut Pass<'_>, ui: &egui::Ui, pointer: Pos2) {
        let is_released = !ui.input(|input| input.pointer.primary_down());
        match &self.drag {
            Some(Drag::Move { starts, .. }) if is_released => {
                if starts.iter().any(|(node, start)| self.view.bounds(*node).min != *start) {
                    let moved = starts.iter().map(|(node, _)| move_edit(&self.view, *node));
                    fix_positions(pass.sheet, &self.view).chain(moved).for_each(|edit| pass.commands.edit(edit));
                }
            }
            Some(Drag::Select { origin, .. }) => {
                let (fill, edge) =
                    (theme::selected().gamma_multiply(0.08), Stroke::new(1.0 / pass.pen.zoom, theme::selected()));
                pass.pen.painter.rect(Rect::from_two_pos(*origin, pointer), 0.0, fill, edge, StrokeKind::Middle);
            }
            Some(Drag::Wire(from)) => self.drag_wire(pass, ui, *from, pointer, is_released),
            Some(Drag::Move { .. }) | None => {}
        }
        if is_released {
            self.drag = None;
        }
    }

    fn drag_wire(&mut self, pass: &mut Pass<'_>, ui: &egui::Ui, from: PinIndex, pointer: Pos2, is_released: bool) {
        let is_inside = pass.visible.contains(pointer);
        let target = self.drop_target(pass.sheet, from, pointer).filter(|_| is_inside);
        let verdict = target.map(|to| (to, connect::connect(pass.sheet, &self.view.diagram, from, to)));
        let end = if let Some((to, Ok(_))) = &verdict { self.view.anchor(*to) } else { pointer };
        wires::paint_loose(pass.pen, &self.view, from, end);
        match verdict {
            Some((_, Ok(edit))) if is_released => pass.commands.edit(edit),
            Some((_, Err(reason))) => {
                let tooltip = Tooltip::always_open(
                    ui.ctx().clone(),
                    ui.layer_id(),
                    Id::new("refusal"),
                    egui::PopupAnchor::Pointer,
                );
                tooltip.gap(16.0).show(|ui| ui.label(widgets::prose(&reason, theme::error())));
            }
            None if is_released && is_inside && self.node_at(pointer).is_none() => {
                let spot = &self.view.diagram[from];
                let is_generic = spot.input.as_ref().is_some_and(|input| input.inferred);
                let wire = LooseWire {
                    node: self.view.diagram.nodes[from.node].id.clone(),
                    key: spot.key.clone(),
                    ty: if is_generic { wirework_graph::Type::UNKNOWN } else { spot.ty.clone() },
                    is_first: from.pin == 0,
                };
                self.palette = Some(Palette::new(pass.sheet, pointer, pass.to_screen * pointer, Some(wire)));
            }
            _ => {}
        }
    }

    /// The pin that a wire would join: the one at the pointer, or else the best one of the node there.
    fn drop_target(&self, sheet: &Sheet<'_>, from: PinIndex, pointer: Pos2) -> Option<PinIndex> {
        let (view, node) = (&self.view, self.node_at(pointer)?);
        let distance = |pin: &PinIndex| view.anchor(*pin).distance(pointer);
        let nearest = view.pins(node).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(pin) = nearest.filter(|pin| distance(pin) <= PIN_REACH) {
            return Some(pin).filter(|pin| *pin != from);
        }
        let start = &view.diagram[from].key;
        let facing = |pin: &PinIndex| {
            let key = &view.diagram[*pin].key;
            node != from.node && key.is_output() != start.is_output() && key.is_flow() == start.is_flow()
        };
        let rank = |pin: &PinIndex| {
            let (output, input) = if start.is_output() { (from, *pin) } else { (*pin, from) };
            let is_on_row = (view.anchor(*pin).y - pointer.y).abs() <= ROW / 2.0;
            let is_taken = matches!(view.diagram[*pin].key, PinKey::Input(_)) && view.wired.contains(pin);
            (!is_on_row, connect::fits(sheet, &view.diagram, output, input).is_err(), is_taken)
        };
        view.pins(node).filter(facing).min_by_key(rank)
    }

    /// The topmost node that is at the pointer, or whose pins are.
    fn node_at(&self, pointer: Pos2) -> Option<usize> {
        let reaches = |node: &usize| self.view.bounds(*node).expand2(Vec2::new(PIN_REACH, 0.0)).contains(pointer);
        (0..self.view.diagram.nodes.len()).rfind(reaches)
    }
}

/// Writes down where automatic layout put the page's nodes. Once the author has arranged anything, laying out the rest
/// afresh would make the page look different the next time that it is opened.
pub fn fix_positions<'a>(sheet: &'a Sheet<'_>, view: &'a View) -> impl Iterator<Item = Edit> + 'a {
    let nodes = view.diagram.nodes.iter().enumerate();
    nodes.filter(|(_, node)| !sheet.graph.layout.contains_key(&node.id)).map(|(index, _)| move_edit(view, index))
}

pub fn snap(point: Pos2) -> Pos2 {
    (point / GRID).round() * GRID
}

const PIN_REACH: f32 = 12.0;

fn move_edit(view: &View, node: usize) -> Edit {
    let node = &view.diagram.nodes[node];
    Edit::MoveNode { node: node.id.clone(), to: (node.position[0] as i32, node.position[1] as i32) }
}

fn shift(view: &mut View, starts: &[(usize, Pos2)], offset: Vec2) {
    for &(node, start) in starts {
        view.diagram.nodes[node].position = (start + offset).into();
    }
}
