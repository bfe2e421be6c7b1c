//! Draws a node's box, title, pins and labels.

use egui::{Align2, Color32, CornerRadius, Pos2, Rect, Shadow, Shape, Stroke, StrokeKind, pos2, vec2};
use wirework_graph::{
    Type,
    document::Node,
    geometry::{HEADER, INSET, PinIndex, PinKey},
    signature::Signature,
};

use super::{
    connect::takes_wires,
    pen::{Ink, Pen},
    view::{View, worst},
};
use crate::theme;

/// The size of pins' labels and of values.
pub const TEXT_SIZE: f32 = 12.5;

pub fn paint_box(pen: &Pen, view: &View, index: usize, node: &Node, signature: Option<&Signature>, selected: bool) {
    const RADIUS: u8 = 6;
    let (bounds, colour) = (view.bounds(index), theme::category(signature));
    let problem = worst(view.problems(index)).map(theme::of_severity);
    if !pen.shows_detail() {
        pen.painter.rect_filled(bounds, 0.0, if selected { theme::selected() } else { problem.unwrap_or(colour) });
        return;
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

    let inner = header.shrink2(vec2(INSET, 0.0));
    let title = &view.diagram.nodes[index].title;
    let title =
        pen.text(inner.left_center(), Align2::LEFT_CENTER, title, Ink::plain(14.0, Color32::WHITE), inner.width());
    let (category, faint) = (signature.map_or("?", Signature::category), Color32::from_white_alpha(150));
    pen.text(
        inner.right_center(),
        Align2::RIGHT_CENTER,
        category,
        Ink::plain(10.5, faint),
        inner.right() - title.right(),
    );

    if let Some(first) = node.note.lines().next() {
        let (at, room) = (bounds.left_top() + vec2(5.0, -9.0), bounds.width() + 24.0);
        pen.tag(at, Align2::LEFT_BOTTOM, first, Ink::plain(11.5, theme::text()), room, theme::raised());
    }
    if let (Some(colour), Some(first)) = (problem, view.problems(index).first()) {
        let (at, room) = (bounds.left_bottom() + vec2(5.0, 8.0), bounds.width() + 24.0);
        pen.tag(at, Align2::LEFT_TOP, &first.message.replace('`', "'"), Ink::plain(11.0, colour), room, theme::field());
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
    let is_wired = view.wired.contains(&pin);
    if takes_wires(spot) || is_wired {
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

    if spot.y > HEADER {
        let shown = &view.diagram.nodes[pin.node];
        let problem = worst(view.pin_problems(pin)).map(theme::of_severity);
        let ink =
            Ink::plain(TEXT_SIZE, fade(if spot.stranded { theme::error() } else { problem.unwrap_or(theme::text()) }));
        let room = if matches!(spot.key, PinKey::Input(_)) { shown.value_x } else { shown.size[0] - INSET } - INSET;
        let (inset, anchor) =
            if spot.key.is_output() { (-INSET, Align2::RIGHT_CENTER) } else { (INSET, Align2::LEFT_CENTER) };
        pen.text(pos2(at.x + inset, at.y), anchor, spot.key.name(), ink, room);
    }
}

fn arrow(at: Pos2) -> Vec<Pos2> {
    [(-5.0, -5.5), (0.5, -5.5), (6.0, 0.0), (0.5, 5.5), (-5.0, 5.5)].map(|(x, y)| at + vec2(x, y)).into()
}
