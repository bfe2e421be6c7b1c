//! Draws a node's box, title, pins and labels.

use egui::{Align2, Color32, CornerRadius, Pos2, Rect, Shadow, Shape, Stroke, StrokeKind, pos2, vec2};
use wirework_graph::{
    Type,
    document::{Input, Node},
    geometry::{HEADER, INSET, LIST_TITLE, PinIndex, PinKey, ROW},
    signature::Signature,
};

use super::{
    Pass,
    connect::takes_wires,
    pen::{Ink, Pen},
    view::{View, worst},
};
use crate::theme;

/// The size of pins' labels and of values.
pub const TEXT_SIZE: f32 = 12.5;

pub const RADIUS: u8 = 6;

pub fn paint_box(pass: &Pass<'_>, view: &View, index: usize, node: &Node, selected: bool) {
    let (pen, bounds, colour) = (pass.pen, view.bounds(index), header_colour(pass, view, index));
    let signature = view.diagram.nodes[index].node_type.map(|id| &pass.sheet.catalog[id]);
    let problem = worst(view.problems(index)).map(theme::of_severity);
    if view.diagram.nodes[index].row.is_some() {
        return paint_row(pen, view, index, (signature, colour), selected.then(theme::selected).or(problem));
    }

    let shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color: Color32::from_black_alpha(110) };
    pen.painter.add(shadow.as_shape(bounds, RADIUS));
    let edge = problem.map_or(Stroke::new(1.0, theme::edge()), |colour| Stroke::new(1.5, colour));
    pen.painter.rect(bounds, RADIUS, theme::node(), edge, StrokeKind::Outside);
    let below = if bounds.height() > HEADER { 0 } else { RADIUS };
    let header = bounds.with_max_y(bounds.top() + HEADER);
    pen.painter.rect_filled(header, CornerRadius { nw: RADIUS, ne: RADIUS, sw: below, se: below }, colour);
    if selected {
        pen.painter.rect_stroke(
            bounds.expand(3.0),
            RADIUS + 3,
            Stroke::new(2.0, theme::selected()),
            StrokeKind::Middle,
        );
    }

    paint_title(pen, header.shrink2(vec2(INSET, 0.0)), &view.diagram.nodes[index].title, 14.0, signature);

    if let Some(first) = node.note.lines().next() {
        let (at, room) = (bounds.left_top() + vec2(5.0, -9.0), bounds.width() + 24.0);
        pen.tag(at, Align2::LEFT_BOTTOM, first, Ink::plain(11.5, theme::text()), room, theme::raised());
    }
    if let (Some(colour), Some(first)) = (problem, view.problems(index).first()) {
        let (at, room) = (bounds.left_bottom() + vec2(5.0, 8.0), bounds.width() + 24.0);
        pen.tag(at, Align2::LEFT_TOP, &first.message.replace('`', "'"), Ink::plain(11.0, colour), room, theme::field());
    }
}

/// A node from too far away to show its pins: a block, with its title and subject if they can be read.
pub fn paint_far(pen: &Pen, view: &View, index: usize, node: &Node, colour: Color32) {
    /// On the screen.
    const LINE: f32 = 11.0;
    let (bounds, point) = (view.bounds(index), 1.0 / pen.zoom);
    pen.painter.rect_filled(bounds.shrink2(vec2(0.0, 0.5 * point)), RADIUS, colour);
    let subject = view.pins(index).find_map(|pin| match &view.diagram[pin].key {
        PinKey::Input(key) => match key.get(node)? {
            Input::Name(name) => Some(name.as_str()),
            Input::Text(text) | Input::Expr(text) => Some(text.as_str()),
            _ => None,
        },
        _ => None,
    });
    let fitting =
        if bounds.width() * pen.zoom < 24.0 { 0 } else { ((bounds.height() * pen.zoom + 2.0) / LINE) as usize };
    let lines = [view.diagram.nodes[index].title.as_str()].into_iter().chain(subject).take(fitting);
    let top = bounds.center().y - (lines.clone().count() as f32 - 1.0) * LINE * point / 2.0;
    let ink = if colour.intensity() > 0.6 { Color32::BLACK } else { Color32::WHITE };
    for (line, (text, share)) in lines.zip([1.0, 0.75]).enumerate() {
        let at = pos2(bounds.center().x, top + line as f32 * LINE * point);
        let ink = Ink::plain(10.2 * point, ink.gamma_multiply(share));
        pen.text(at, Align2::CENTER_CENTER, text, ink, bounds.width() - 4.0 * point);
    }
}

pub fn header_colour(pass: &Pass<'_>, view: &View, index: usize) -> Color32 {
    let own = theme::category(view.diagram.nodes[index].node_type.map(|id| &pass.sheet.catalog[id]));
    pass.extras.overlay.map_or(own, |overlay| overlay.header(view.id(index), own))
}

/// A node's bounds without the title bar of the list that it is first in.
pub fn own_bounds(view: &View, index: usize) -> Rect {
    let bounds = view.bounds(index);
    if matches!(view.diagram.nodes[index].row, Some((_, 0))) {
        bounds.with_min_y(bounds.top() + HEADER)
    } else {
        bounds
    }
}

/// The button that shows and hides a node's spare pins.
pub fn paint_expander(pen: &Pen, rect: Rect, is_expanded: bool, is_hovered: bool) {
    let (colour, down) = (if is_hovered { theme::text() } else { theme::weak() }, if is_expanded { -2.0 } else { 2.0 });
    if is_hovered {
        pen.painter.rect_filled(rect.shrink(1.0), RADIUS, theme::raised());
    }
    let chevron = [(-4.5, -down), (0.0, down), (4.5, -down)].map(|(x, y)| rect.center() + vec2(x, y));
    pen.painter.line(chevron.into(), Stroke::new(1.4, colour));
}

fn paint_row(
    pen: &Pen,
    view: &View,
    index: usize,
    (signature, colour): (Option<&Signature>, Color32),
    edge: Option<Color32>,
) {
    let bounds = own_bounds(view, index);
    pen.painter.rect_filled(bounds, 0.0, theme::node());
    let title = bounds.with_max_x(bounds.left() + LIST_TITLE);
    pen.painter.rect_filled(title, 0.0, colour);
    pen.painter.hline(bounds.x_range(), bounds.top(), Stroke::new(1.0, theme::edge()));
    let line = title.with_max_y(title.top() + ROW + 2.0).shrink2(vec2(10.0, 0.0));
    paint_title(pen, line, &view.diagram.nodes[index].title, 13.0, signature);
    if let Some(colour) = edge {
        pen.painter.rect_stroke(bounds.shrink(0.5), 0.0, Stroke::new(2.0, colour), StrokeKind::Inside);
    }
}

/// Title bars are dark in both themes.
fn paint_title(pen: &Pen, line: Rect, title: &str, size: f32, signature: Option<&Signature>) {
    let title =
        pen.text(line.left_center(), Align2::LEFT_CENTER, title, Ink::plain(size, Color32::WHITE), line.width());
    let (category, faint) = (signature.map_or("?", Signature::category), Color32::from_white_alpha(150));
    let room = line.right() - title.right() - 4.0;
    if room > 20.0 {
        pen.text(line.right_center(), Align2::RIGHT_CENTER, category, Ink::plain(10.5, faint), room);
    }
}

/// How a pin stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Normal,
    /// It is under the pointer.
    Raised,
    /// The wire that is being dragged does not fit it.
    Faded,
}

pub fn paint_pin(pen: &Pen, view: &View, pin: PinIndex, emphasis: Emphasis) {
    let (spot, at) = (&view.diagram[pin], view.anchor(pin));
    let fade =
        |colour: Color32| if emphasis == Emphasis::Faded { colour.lerp_to_gamma(theme::node(), 0.7) } else { colour };
    let is_wired = spot.is_wired;
    if has_socket(view, pin) {
        let colour = if spot.key.is_flow() { theme::flow() } else { theme::of_type(&spot.ty) };
        let colour = fade(if spot.stranded { theme::error() } else { colour });
        if emphasis == Emphasis::Raised {
            pen.painter.circle_filled(at, 11.0, colour.gamma_multiply(0.3));
        }
        let (fill, stroke) = (if is_wired { colour } else { theme::field() }, Stroke::new(1.6, colour));
        pen.painter.add(match &spot.ty {
            _ if spot.key.is_flow() => Shape::convex_polygon(arrow(at), fill, stroke),
            Type::List(_) | Type::Map(..) => egui::epaint::RectShape::new(
                Rect::from_center_size(at, vec2(9.0, 9.0)),
                1.0,
                fill,
                stroke,
                StrokeKind::Middle,
            )
            .into(),
            _ => egui::epaint::CircleShape { center: at, radius: 4.2, fill, stroke }.into(),
        });
    }

    let shown = &view.diagram.nodes[pin.node];
    let is_usual = spot.key.is_flow()
        && (spot.y < HEADER && shown.row.is_none()
            || ["in", "out"].contains(&spot.key.name().as_str()) && shown.row.is_some());
    if is_usual {
        return;
    }
    let problem = worst(view.pin_problems(pin)).map(theme::of_severity);
    let plain = if shown.row.is_some() { theme::weak() } else { theme::text() };
    let ink = Ink::plain(TEXT_SIZE, fade(if spot.stranded { theme::error() } else { problem.unwrap_or(plain) }));
    let (inset, anchor, room) = match spot.key {
        PinKey::Input(_) => (spot.label_x, Align2::LEFT_CENTER, spot.value[0] - spot.label_x),
        PinKey::FlowIn(_) => (INSET, Align2::LEFT_CENTER, shown.size[0] - 2.0 * INSET),
        PinKey::FlowOut(_) | PinKey::Output(_) => (-INSET, Align2::RIGHT_CENTER, shown.size[0] - 2.0 * INSET),
    };
    pen.text(pos2(at.x + inset, at.y), anchor, spot.key.name(), ink, room);
}

/// The inputs of a row share its left edge, so only one that is wired has a socket there.
pub fn has_socket(view: &View, pin: PinIndex) -> bool {
    let spot = &view.diagram[pin];
    let shares_edge = view.diagram.nodes[pin.node].row.is_some() && matches!(spot.key, PinKey::Input(_));
    spot.is_wired || takes_wires(spot) && !shares_edge
}

fn arrow(at: Pos2) -> Vec<Pos2> {
    [(-5.0, -5.5), (0.5, -5.5), (6.0, 0.0), (0.5, 5.5), (-5.0, 5.5)].map(|(x, y)| at + vec2(x, y)).into()
}
