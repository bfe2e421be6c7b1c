//! What dragging does: move things, select with a box, draw a wire or a transition, and reorder rows.

use std::collections::BTreeSet;

use egui::{Color32, Id, PopupAnchor, Pos2, Rect, Stroke, StrokeKind, Tooltip, Ui, Vec2};
use wirework_graph::{
    Name, NodeId,
    edit::Edit,
    geometry::{PinIndex, PinKey, ROW},
};

use super::{
    Canvas, Pass, connect, node,
    offers::LooseWire,
    palette::Palette,
    place::{Item, snap},
    rows, splice,
    view::SMALLEST_COMMENT,
    wires,
};
use crate::{sheet::Sheet, theme, widgets};

/// A drag in progress. Its indices are into the view, so it ends when that is rebuilt.
pub enum Drag {
    /// The items move in the view only, and become edits on release.
    Move {
        origin: Pos2,
        grabbed: Pos2,
        starts: Vec<(Item, Pos2)>,
    },
    /// A comment's corner, and its frame before.
    Resize(usize, Rect),
    Select {
        origin: Pos2,
        before: (BTreeSet<NodeId>, BTreeSet<Name>),
    },
    Wire(PinIndex),
    /// All the wires of a pin, on their way to another.
    Rewire(PinIndex),
    /// A node that is a row of a list.
    Row(usize),
    /// A new transition from a state.
    Transition(usize),
}

impl Canvas {
    /// `grabbed` is the item that snaps to the grid. The others keep their distance from it.
    pub(super) fn start_moving(&mut self, pass: &Pass<'_>, grabbed: Item, items: Vec<Item>) {
        let starts = items.into_iter().map(|item| (item, self.view.position(item))).collect();
        self.drag = pass.press_origin.map(|origin| Drag::Move { origin, grabbed: self.view.position(grabbed), starts });
    }

    /// Follows the pointer, before anything is drawn.
    pub(super) fn follow_drag(&mut self, pointer: Pos2) {
        match &self.drag {
            Some(Drag::Move { origin, grabbed, starts }) => {
                let offset = snap(*grabbed + (pointer - *origin)) - *grabbed;
                self.view.put(starts.iter().map(|(item, start)| (*item, *start + offset)));
            }
            Some(Drag::Resize(comment, before)) => {
                self.view.comments[*comment].1.max = snap(pointer).max(before.min + SMALLEST_COMMENT);
            }
            Some(Drag::Select { origin, before }) => {
                let band = Rect::from_two_pos(*origin, pointer);
                (self.selection, self.comments) = before.clone();
                self.select_within(band);
            }
            _ => {}
        }
    }

    pub(super) fn cancel_drag(&mut self) {
        match self.drag.take() {
            Some(Drag::Move { starts, .. }) => {
                self.view.put(starts);
                self.view.forget_detours();
            }
            Some(Drag::Resize(comment, before)) => self.view.comments[comment].1 = before,
            Some(Drag::Select { before, .. }) => (self.selection, self.comments) = before,
            _ => {}
        }
    }

    /// The wire that the one node being moved would be spliced into, and the edits that would do it.
    pub(super) fn splice(&self, pass: &Pass<'_>, pointer: Pos2) -> Option<(usize, Vec<Edit>)> {
        const REACH: f32 = 14.0;
        let Some(Drag::Move { starts, .. }) = &self.drag else { return None };
        let [(Item::Node(node), _)] = starts[..] else { return None };
        let edits = |wire| splice::through(pass.sheet, &self.view, wire, node);
        let wire =
            wires::find(pass.pen, &self.view, pointer, REACH / pass.pen.zoom.min(1.0), |wire| edits(wire).is_some())?
                .wire;
        Some((wire, edits(wire)?))
    }

    /// Draws the drag over the nodes, and ends it once the button is up.
    pub(super) fn finish_drag(&mut self, pass: &mut Pass<'_>, ui: &Ui, pointer: Pos2) {
        let is_released = !ui.input(|input| input.pointer.primary_down());
        match &self.drag {
            Some(Drag::Move { starts, .. })
                if starts.iter().any(|(item, start)| self.view.position(*item) != *start) =>
            {
                let spliced = self.splice(pass, pointer).map(|(_, edits)| edits);
                if is_released {
                    pass.edit(self.view.write_down(pass.sheet).into_iter().chain(spliced.into_iter().flatten()));
                } else if spliced.is_some() {
                    hint(ui, "Let go to put it in the wire.", theme::text());
                }
            }
            Some(Drag::Resize(..)) if is_released => pass.edit(self.view.write_down(pass.sheet)),
            Some(Drag::Select { origin, .. }) => {
                let edge = Stroke::new(1.0 / pass.pen.zoom, theme::selected());
                let band = Rect::from_two_pos(*origin, pointer);
                pass.pen.painter.rect(band, 0.0, edge.color.gamma_multiply(0.08), edge, StrokeKind::Middle);
            }
            Some(Drag::Wire(from)) => self.drag_wire(pass, ui, *from, pointer, is_released),
            Some(Drag::Rewire(from)) => self.drag_wires(pass, ui, *from, pointer, is_released),
            Some(Drag::Row(node)) => self.drag_row(pass, *node, pointer, is_released),
            Some(Drag::Transition(from)) => self.drag_transition(pass, *from, pointer, is_released),
            _ => {}
        }
        if is_released {
            self.drag = None;
        } else if self.drag.is_some() {
            // The view follows a drag that leaves it, faster the farther out that is.
            let beyond = (pointer - pass.visible.shrink(4.0 / pass.pen.zoom).clamp(pointer)) * pass.pen.zoom;
            let speed = 12.0 * beyond.clamp(Vec2::splat(-80.0), Vec2::splat(80.0));
            self.pan += speed * ui.input(|input| input.stable_dt).min(0.05) / pass.pen.zoom;
        }
    }

    fn drag_wires(&self, pass: &mut Pass<'_>, ui: &Ui, from: PinIndex, pointer: Pos2, is_released: bool) {
        let (view, diagram) = (&self.view, &self.view.diagram);
        connect::far_ends(diagram, from).for_each(|far| wires::paint_loose(pass.pen, view, far, pointer));
        let Some(far) = connect::far_ends(diagram, from).next().filter(|_| pass.visible.contains(pointer)) else {
            return;
        };
        match self.drop_target(pass.sheet, far, pointer) {
            Some(to) if to != from => match connect::move_wires(pass.sheet, diagram, from, to) {
                Ok(edits) => pass.edit(edits.into_iter().filter(|_| is_released)),
                Err(reason) => hint(ui, &reason, theme::error()),
            },
            _ if self.node_at(pointer).is_some() => {}
            _ if is_released => pass.edit(connect::disconnect_pin(pass.sheet, diagram, from)),
            _ => hint(ui, "Let go to disconnect.", theme::text()),
        }
    }

    fn drag_row(&self, pass: &mut Pass<'_>, node: usize, pointer: Pos2, is_released: bool) {
        let Some((list, from)) = self.view.diagram.nodes[node].row else { return };
        let (rows, outline) = (&self.view.diagram.lists[list].rows, self.view.outline(node));
        let gap = rows.partition_point(|row| node::own_bounds(&self.view, *row).center().y < pointer.y);
        let y = rows.get(gap).map_or(outline.bottom(), |row| node::own_bounds(&self.view, *row).top());
        pass.pen.painter.hline(outline.x_range().expand(6.0), y, Stroke::new(pass.pen.width(3.0), theme::selected()));
        if is_released {
            pass.edit(rows::reorder(pass.sheet, &self.view, node, gap - usize::from(gap > from)));
        }
    }

    fn drag_wire(&mut self, pass: &mut Pass<'_>, ui: &Ui, from: PinIndex, pointer: Pos2, is_released: bool) {
        let (view, is_inside) = (&self.view, pass.visible.contains(pointer));
        let Some(to) = self.drop_target(pass.sheet, from, pointer).filter(|_| is_inside) else {
            wires::paint_loose(pass.pen, view, from, pointer);
            if is_released && is_inside && self.node_at(pointer).is_none() {
                let wire = LooseWire::new(&view.diagram, from);
                self.palette = Some(Palette::new(pass.sheet, pointer, pass.to_screen * pointer, Some(wire)));
            }
            return;
        };
        let (output, input) = if view.diagram[from].key.is_output() { (from, to) } else { (to, from) };
        let verdict = connect::connect(pass.sheet, &view.diagram, from, to);
        let converter = splice::converter(pass.sheet, view, output, input);
        let end = if verdict.is_ok() || converter.is_some() { view.anchor(to) } else { pointer };
        wires::paint_loose(pass.pen, view, from, end);
        match (verdict, converter) {
            (Ok(edit), _) => pass.edit(is_released.then_some(edit)),
            (_, Some(converter)) if is_released => {
                pass.edit(splice::convert(pass.sheet, view, output, input, converter))
            }
            (_, Some(converter)) => {
                let (given, wanted) = (&view.diagram[output].ty, &view.diagram[input].ty);
                hint(ui, &format!("Converts {given} to {wanted} with `{}`.", converter.id), theme::text());
            }
            (Err(reason), None) => hint(ui, &reason, theme::error()),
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
            let (spot, (output, input)) =
                (&view.diagram[*pin], if start.is_output() { (from, *pin) } else { (*pin, from) });
            let is_on_value = spot.is_shown && view.part(node, spot.value).contains(pointer);
            let is_on_row = spot.is_shown && (view.anchor(*pin).y - pointer.y).abs() <= ROW / 2.0;
            let is_taken = matches!(spot.key, PinKey::Input(_)) && spot.is_wired;
            let fits = connect::fits(sheet, &view.diagram, output, input).is_ok();
            (!is_on_value, !is_on_row, !spot.is_shown, !fits, is_taken)
        };
        // A flow can start or end at any row of a list, which then splits there.
        view.all_pins(node).filter(|pin| view.diagram[*pin].is_shown || start.is_flow()).filter(facing).min_by_key(rank)
    }

    /// The topmost node that is at the pointer, or whose pins are.
    fn node_at(&self, pointer: Pos2) -> Option<usize> {
        let reaches = |node: &usize| self.view.bounds(*node).expand2(Vec2::new(PIN_REACH, 0.0)).contains(pointer);
        (0..self.view.diagram.nodes.len()).filter(reaches).max_by_key(|node| self.height(*node))
    }
}

const PIN_REACH: f32 = 12.0;

/// Says beside the pointer what letting go would do.
pub fn hint(ui: &Ui, text: &str, colour: Color32) {
    let tooltip = Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), Id::new("drop"), PopupAnchor::Pointer);
    tooltip.gap(16.0).show(|ui| ui.label(widgets::prose(text, colour)));
}
