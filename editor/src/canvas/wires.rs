//! Draws wires, and finds the one under the pointer.

use egui::{Align2, Color32, Pos2, Rect, Stroke, epaint::CubicBezierShape, vec2};
use wirework_graph::{
    document::Input,
    geometry::{Curve, PinIndex, PinKey, PinSpot, WIDEST_DETOUR, WireLine, wire_curve},
};

use super::{
    Pass,
    pen::{Ink, Pen},
    view::View,
};
use crate::{sheet::Sheet, theme};

/// A place on a wire.
#[derive(Clone, Copy, PartialEq)]
pub struct OnWire {
    pub wire: usize,
    /// How many reroute points come before it.
    pub leg: usize,
}

/// Draws the wires that cross `visible`, with some of them bolder. Gives each wire that shares its flow output with
/// others, and where its number goes.
pub fn paint(pass: &Pass<'_>, view: &View, is_bold: impl Fn(usize) -> bool) -> Vec<(usize, Pos2)> {
    let (pen, wires, mut numbered) = (pass.pen, &view.diagram.wires, Vec::new());
    for index in near(view, pass.visible) {
        let wire = &wires[index];
        if around(view, wire).size().max_elem() * pen.zoom < 2.0 * SHORTEST {
            continue;
        }
        let holder = &view.diagram[wire.holder];
        let margin = pass.visible.expand(if wire.other.is_none() { LABEL_ROOM } else { REACH });
        let mut is_first = true;
        for (_, curve) in legs(pen, view, index) {
            let (bounds, is_first) = (Rect::from_points(&curve.points), std::mem::take(&mut is_first));
            if !margin.intersects(bounds) || !pen.shows_detail() && bounds.size().max_elem() * pen.zoom < SHORTEST {
                continue;
            }
            let output = view.diagram.ends(wire).map(|(output, _)| &view.diagram[output]);
            let is_broken = holder.stranded || wire.other.is_none_or(|other| view.diagram[other].stranded);
            let mut stroke = stroke(pen, output.unwrap_or(holder));
            stroke.width *= if is_bold(index) { 1.8 } else { 1.0 };
            stroke.color = if is_broken { theme::error() } else { stroke.color };
            pen.painter.line(flatten(&curve, pen.zoom), stroke);

            if !pen.shows_detail() || !is_first {
                continue;
            }
            if wire.other.is_none() {
                label_loose_end(pen, pass.sheet, view, wire, curve.points[if holder.key.is_output() { 3 } else { 0 }]);
            } else if wire.order > 0 || wires.get(index + 1).is_some_and(|next| next.holder == wire.holder) {
                numbered.push((index, curve.sample(0.5)));
            }
        }
    }
    numbered
}

/// Draws along a wire.
pub fn trace(pen: &Pen, view: &View, wire: usize, stroke: Stroke) {
    legs(pen, view, wire).for_each(|(_, curve)| _ = pen.painter.line(flatten(&curve, pen.zoom), stroke));
}

/// The wires that may cross an area, going by their nodes alone.
pub fn near(view: &View, area: Rect) -> impl Iterator<Item = usize> {
    let area = area.expand2(vec2(2.0 * LABEL_ROOM, WIDEST_DETOUR + REACH));
    let wires = &view.diagram.wires;
    (0..wires.len()).filter(move |wire| area.intersects(around(view, &wires[*wire])) || view.routes.contains_key(wire))
}

/// The bounds of a wire's nodes.
fn around(view: &View, wire: &WireLine) -> Rect {
    view.bounds(wire.holder.node).union(view.bounds(wire.other.unwrap_or(wire.holder).node))
}

/// The first wire that is `wanted` and passes within `reach` of a point.
pub fn find(pen: &Pen, view: &View, at: Pos2, reach: f32, wanted: impl Fn(usize) -> bool) -> Option<OnWire> {
    let is_near = |(_, curve): &(usize, CubicBezierShape)| {
        Rect::from_points(&curve.points).expand(reach).contains(at) && distance(&flatten(curve, 1.0), at) < reach
    };
    let on = |wire| Some(OnWire { wire, leg: legs(pen, view, wire).find(is_near)?.0 });
    near(view, Rect::from_pos(at).expand(reach)).filter_map(on).find(|on| wanted(on.wire))
}

/// The colour of a wire, which is that of its output.
pub fn colour(view: &View, wire: usize) -> Color32 {
    let wire = &view.diagram.wires[wire];
    pin_colour(&view.diagram[view.diagram.ends(wire).map_or(wire.holder, |(output, _)| output)])
}

/// Draws a wire that is being dragged from a pin.
pub fn paint_loose(pen: &Pen, view: &View, pin: PinIndex, end: Pos2) {
    let spot = &view.diagram[pin];
    let curve = if spot.key.is_output() { curve(view.anchor(pin), end) } else { curve(end, view.anchor(pin)) };
    pen.painter.line(flatten(&curve, pen.zoom), stroke(pen, spot));
}

/// How near the pointer must be to a wire, in points on the screen.
pub const REACH: f32 = 6.0;
/// A wire that is shorter than this on the screen is not worth drawing.
const SHORTEST: f32 = 4.0;
const LABEL_ROOM: f32 = 160.0;

/// A wire's curves, each with how many reroute points come before it. The wires between a list's rows have none.
///
/// A wire with no such points goes round the nodes in its way, where they are near enough to be told apart.
fn legs(pen: &Pen, view: &View, index: usize) -> impl Iterator<Item = (usize, CubicBezierShape)> {
    let (wire, route) = (&view.diagram.wires[index], view.routes.get(&index));
    let (is_shown, (from, to)) = (view.diagram[wire.holder].is_shown, ends(view, wire));
    let pins = view.diagram.ends(wire).filter(|_| is_shown && route.is_none() && pen.shows_detail());
    let detour = pins.and_then(|(from, to)| view.detour(index, from, to));
    let is_direct = is_shown && detour.is_none();
    let points = route.into_iter().flatten().copied().chain([to]).filter(move |_| is_direct);
    let direct = points.scan(from, |from, to| Some(curve(std::mem::replace(from, to), to))).enumerate();
    direct.chain(detour.into_iter().flatten().map(|points| (0, bezier(points))))
}

/// A wire whose other node is missing ends in the air beside its pin.
fn ends(view: &View, wire: &WireLine) -> (Pos2, Pos2) {
    let held = view.anchor(wire.holder);
    let stub = vec2(20.0, 20.0 * (wire.order + 1) as f32);
    match view.diagram.ends(wire) {
        Some((from, to)) => (view.anchor(from), view.anchor(to)),
        None if view.diagram[wire.holder].key.is_output() => (held, held + stub),
        None => (held + vec2(-stub.x, stub.y), held),
    }
}

fn label_loose_end(pen: &Pen, sheet: &Sheet<'_>, view: &View, wire: &WireLine, end: Pos2) {
    let Some(node) = sheet.graph.nodes.get(&view.diagram.nodes[wire.holder.node].id) else { return };
    let (name, anchor) = match &view.diagram[wire.holder].key {
        PinKey::Input(key) => match key.get(node) {
            Some(Input::Wire(source)) => (source.to_string(), Align2::RIGHT_CENTER),
            _ => return,
        },
        key => match node.then.get(key.name()).and_then(|targets| targets.get(wire.order)) {
            Some(target) => (target.to_string(), Align2::LEFT_CENTER),
            None => return,
        },
    };
    pen.tag(end, anchor, &format!("{name} ?"), Ink::plain(11.0, theme::error()), LABEL_ROOM, theme::node());
}

fn stroke(pen: &Pen, pin: &PinSpot) -> Stroke {
    Stroke::new(pen.width(if pin.key.is_flow() { 2.5 } else { 1.8 }), pin_colour(pin))
}

fn pin_colour(pin: &PinSpot) -> Color32 {
    if pin.key.is_flow() { theme::flow() } else { theme::of_type(&pin.ty) }
}

fn curve(from: Pos2, to: Pos2) -> CubicBezierShape {
    bezier(wire_curve(from.into(), to.into()))
}

fn bezier(points: Curve) -> CubicBezierShape {
    CubicBezierShape::from_points_stroke(points.map(Pos2::from), false, Color32::TRANSPARENT, Stroke::NONE)
}

/// A bounded number of segments, however long the wire is.
fn flatten(curve: &CubicBezierShape, zoom: f32) -> Vec<Pos2> {
    if curve.points.iter().all(|point| point.y == curve.points[0].y) {
        return vec![curve.points[0], curve.points[3]];
    }
    let length: f32 = curve.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let segments = ((length * zoom).sqrt() * 2.0).clamp(2.0, 96.0) as u8;
    (0..=segments).map(|step| curve.sample(f32::from(step) / f32::from(segments))).collect()
}

fn distance(line: &[Pos2], point: Pos2) -> f32 {
    let to_segment = |pair: &[Pos2]| {
        let along = pair[1] - pair[0];
        let share = ((point - pair[0]).dot(along) / along.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
        point.distance(pair[0] + share * along)
    };
    line.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
}
