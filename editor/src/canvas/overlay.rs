//! What a debugger or a coverage report draws over a graph.

use std::collections::HashMap;

use egui::{Align2, Color32, Rect, Response, Sense, Shadow, Stroke, StrokeKind, Ui, Vec2, WidgetType, pos2, vec2};
use wirework_graph::{
    Name, NodeId,
    geometry::{INSET, LIST_TITLE, PinKey},
};

use super::{
    Pass,
    node::{self, RADIUS},
    pen::Ink,
    states,
    view::View,
    wires,
};
use crate::{theme, widgets};

/// Marks on one graph, for all its pages. What names nothing on the page that is shown is ignored.
///
/// It asks for no frames, so whoever fades a pulse must.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// The marks on each node.
    pub nodes: HashMap<NodeId, NodeMarks>,
    /// A label beside a pin.
    pub values: HashMap<(NodeId, PinKey), String>,
    /// From 0 to 1, for the flow wire from a node's output to another node.
    pub pulses: HashMap<(NodeId, Name, NodeId), f32>,
    /// A colour for such a wire.
    pub wires: HashMap<(NodeId, Name, NodeId), Color32>,
    /// The colour of the glow round a state.
    pub glows: HashMap<Name, Color32>,
}

/// What an [`Overlay`] shows on one node.
#[derive(Clone, Debug, Default)]
pub struct NodeMarks {
    /// A line round it.
    pub outline: Option<Color32>,
    /// Blended over its title bar, so an opaque colour replaces the bar's own.
    pub tint: Option<Color32>,
    /// Whether it has a breakpoint's dot.
    pub has_breakpoint: bool,
    /// One line beneath it, or beside it if it is a row of a list.
    pub caption: Option<String>,
}

impl Overlay {
    /// The colour of a node's title bar, given its own.
    pub(super) fn header(&self, id: &NodeId, own: Color32) -> Color32 {
        self.nodes.get(id).and_then(|marks| marks.tint).map_or(own, |tint| own.blend(tint))
    }

    /// What goes over the wires and under the nodes and states.
    pub(super) fn paint_below(&self, pass: &Pass<'_>, view: &View) {
        for wire in wires::near(view, pass.visible).filter(|_| !self.pulses.is_empty() || !self.wires.is_empty()) {
            let Some((from, to)) = view.diagram.ends(&view.diagram.wires[wire]) else { continue };
            let PinKey::FlowOut(output) = &view.diagram[from].key else { continue };
            let key = (view.id(from.node).clone(), output.clone(), view.id(to.node).clone());
            if let Some(&colour) = self.wires.get(&key) {
                wires::trace(pass.pen, view, wire, Stroke::new(pass.pen.width(3.5), colour));
            }
            if let Some(strength) = self.pulses.get(&key).filter(|strength| **strength > 0.0).map(|it| it.min(1.0)) {
                for (width, share) in [(4.0 + 7.0 * strength, 0.3), (2.5 + 1.5 * strength, 1.0)] {
                    let colour = theme::selected().gamma_multiply(share * strength);
                    wires::trace(pass.pen, view, wire, Stroke::new(pass.pen.width(width), colour));
                }
            }
        }
        for (index, state) in view.machine.states.iter().enumerate() {
            if let Some(&color) = self.glows.get(&state.name) {
                let (bounds, glow) = (view.state_bounds(index), Shadow { offset: [0; 2], blur: 24, spread: 6, color });
                pass.pen.painter.add(glow.as_shape(bounds, states::RADIUS));
                pass.pen.painter.rect_filled(bounds.expand(4.0), states::RADIUS + 4, color);
            }
        }
    }

    /// What goes over the nodes that are in view.
    pub(super) fn paint_above(&self, pass: &Pass<'_>, ui: &Ui, view: &View, shown: &[usize]) {
        for &index in shown {
            self.nodes.get(view.id(index)).into_iter().for_each(|marks| marks.paint(pass, ui, view, index));
        }
        if pass.pen.shows_detail() && !self.values.is_empty() {
            self.paint_values(pass, ui, view, shown);
        }
    }

    /// A value goes beside its pin, unless it would be cut off, or cover a node, a pin or another value. Then it goes
    /// inside its node.
    fn paint_values(&self, pass: &Pass<'_>, ui: &Ui, view: &View, shown: &[usize]) {
        /// How far a pin sticks out of its node, with a little to spare.
        const PIN: f32 = 7.0;
        let mut taken = Vec::from_iter(shown.iter().map(|node| view.bounds(*node).expand2(vec2(PIN, 0.0))));
        for pin in shown.iter().flat_map(|node| view.pins(*node)) {
            let (spot, at) = (&view.diagram[pin], view.anchor(pin));
            let Some(value) = self.values.get(&(view.id(pin.node).clone(), spot.key.clone())) else { continue };
            let ink = Ink { colour: theme::of_type(&spot.ty), ..super::typing::expression_ink() };
            let (anchor, aside) =
                if spot.key.is_output() { (Align2::LEFT_CENTER, 14.0) } else { (Align2::RIGHT_CENTER, -14.0) };
            let whole = measure(pass, value, &ink);
            let size = whole.min(vec2(ROOM, f32::INFINITY));
            let beside = anchor.anchor_size(at + vec2(aside, 0.0), size).expand2(vec2(5.0, 1.0));
            let is_row = view.diagram.nodes[pin.node].row.is_some();
            let is_clear = (spot.key.is_output() || !is_row)
                && pass.visible.contains_rect(beside)
                && !taken.iter().any(|other| other.intersects(beside));
            let (at, anchor, room) = if is_clear {
                (at + vec2(aside, 0.0), anchor, ROOM)
            } else if spot.key.is_output() {
                let name = measure(pass, spot.key.name(), &Ink::plain(node::TEXT_SIZE, ink.colour));
                let right = at.x - INSET - name.x - 9.0;
                (pos2(right, at.y), Align2::RIGHT_CENTER, ROOM.min(right - view.bounds(pin.node).left() - INSET))
            } else {
                let field = view.part(pin.node, spot.value);
                // The last line of an expression is the least likely to be full.
                let end = pos2(field.right() - 3.0, at.y.max(field.bottom() - 10.0));
                (end, Align2::RIGHT_CENTER, ROOM.min(0.6 * field.width()))
            };
            let plate = pass.pen.tag(at, anchor, value, ink, room, theme::gutter());
            let mark = announce(pass, ui, plate, format!("{} is {value}", view.pin_name(pin)));
            if whole.x > room {
                mark.on_hover_text(value);
            }
            taken.push(plate);
        }
    }
}

impl NodeMarks {
    fn paint(&self, pass: &Pass<'_>, ui: &Ui, view: &View, index: usize) {
        let (pen, id, bounds) = (pass.pen, view.id(index), node::own_bounds(view, index));
        let is_row = view.diagram.nodes[index].row.is_some();
        if let Some(colour) = self.outline {
            // Outside the line of a selection, so that both show.
            let (frame, radius) = if is_row { (bounds, 0) } else { (bounds.expand(6.5), RADIUS + 6) };
            pen.painter.rect_stroke(frame, radius, Stroke::new(pen.width(3.0), colour), StrokeKind::Middle);
        }
        if self.has_breakpoint {
            let (at, radius) = (if is_row { bounds.left_top() + vec2(0.0, 12.0) } else { bounds.left_top() }, 6.5);
            let radius = f32::max(radius, 3.0 / pen.zoom);
            pen.painter.circle(at, radius, theme::breakpoint(), Stroke::new(1.5, Color32::WHITE));
            announce(pass, ui, Rect::from_center_size(at, Vec2::splat(2.0 * radius)), format!("Breakpoint on {id}"));
        }
        if let Some(caption) = self.caption.as_ref().filter(|_| pen.shows_detail()) {
            let (ink, room) = (Ink::plain(11.5, theme::text()), bounds.width().max(ROOM));
            let (width, beside) = (measure(pass, caption, &ink).x, bounds.right_top() + vec2(16.0, 12.0));
            let (at, anchor) = match view.problems(index) {
                // A list is wide, so its end is often out of sight.
                _ if is_row => {
                    let left = (pass.visible.right() - width.min(room) - 8.0).max(bounds.left() + LIST_TITLE);
                    (beside.min(pos2(left, beside.y)), Align2::LEFT_CENTER)
                }
                [] => (bounds.center_bottom() + vec2(0.0, 12.0), Align2::CENTER_TOP),
                _ => (bounds.center_bottom() + vec2(0.0, 28.0), Align2::CENTER_TOP),
            };
            let plate = pen.tag(at, anchor, caption, ink, room, theme::raised());
            let mark = announce(pass, ui, plate, format!("{id}: {caption}"));
            if width > room {
                mark.on_hover_text(caption);
            }
        }
    }
}

/// The width that a label is cut to.
const ROOM: f32 = 180.0;

/// The size of a line of text on the canvas.
fn measure(pass: &Pass<'_>, text: &str, ink: &Ink) -> Vec2 {
    pass.pen.painter.layout_no_wrap(text.into(), ink.font.clone(), ink.colour).size()
}

/// Tells screen readers of a mark.
fn announce(pass: &Pass<'_>, ui: &Ui, area: Rect, label: String) -> Response {
    widgets::named(ui.interact(area, pass.id(("mark", &label)), Sense::hover()), WidgetType::Label, || label.clone())
}
