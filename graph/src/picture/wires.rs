//! Draws wires.

use super::{
    colours::{CANVAS, ERROR, FLOW, NODE},
    node::colour,
    page::Page,
    pen::{At, Ink, Paint, Pen},
};
use crate::geometry::{Align, Bounds, Curve, Obstacles, WireLine, sample, wire_curve};

impl Page<'_> {
    /// Their numbers and badges go `above` the nodes.
    pub fn wires(&self, pen: &mut Pen, above: &mut Pen) {
        /// Each detour looks at every node.
        const MOST_WITH_DETOURS: usize = 5000;
        let obstacles = (self.diagram.nodes.len() <= MOST_WITH_DETOURS).then(|| Obstacles::new(&self.diagram));
        (0..self.diagram.wires.len()).for_each(|wire| self.wire(pen, above, wire, obstacles.as_ref()));
    }

    fn wire(&self, pen: &mut Pen, above: &mut Pen, index: usize, obstacles: Option<&Obstacles>) {
        let (diagram, wire) = (&self.diagram, &self.diagram.wires[index]);
        let Some(name) = diagram.wire_name(self.graph, index) else { return };
        let (holder, mark) = (&diagram[wire.holder], self.marks.wires.get(&name));
        let (marked, tooltip) = (mark.and_then(|mark| mark.colour), [&*name, mark.map_or("", |mark| &mark.tooltip)]);
        if !holder.is_shown {
            // A wire between a list's rows shows only if it is marked, as an arrow down to the next row.
            let row = &diagram.nodes[wire.holder.node];
            let at = [row.position[0] - 8.0, row.position[1] + row.size[1]];
            if let Some(colour) = marked {
                let arrow = [[-5.0, -4.0], [5.0, -4.0], [0.0, 5.0]];
                above.group("wire", &name, &tooltip, |pen| pen.shape(at, &arrow, Paint::fill(colour)));
            }
            return;
        }
        let points = self.graph.reroutes.get(&name).into_iter().flatten();
        let points = Vec::from_iter(points.map(|&(x, y)| [x as f32, y as f32]));
        let curves = self.curves(wire, &points, obstacles);
        let is_lacking =
            |end: crate::geometry::PinIndex| diagram[end].stranded && diagram.nodes[end.node].node_type.is_some();
        let own = match diagram.ends(wire) {
            Some((from, to)) if !is_lacking(from) && !is_lacking(to) => colour(&diagram[from]),
            _ => ERROR,
        };
        let colour = marked.unwrap_or(own);
        let width = if holder.key.is_flow() { 2.5 } else { 1.8 } + if marked.is_some() { 1.0 } else { 0.0 };
        pen.group("wire", &name, &tooltip, |pen| {
            let legs = curves.iter().map(|[_, out, back, to]| format!("C{} {} {}", At(*out), At(*back), At(*to)));
            pen.path(format_args!("M{}{}", At(curves[0][0]), String::from_iter(legs)), Paint::line(colour, width));
            let along = curves.iter().flat_map(|curve| (0..=8_u8).map(|step| sample(curve, f32::from(step) / 8.0)));
            along.for_each(|at| pen.cover(Bounds::point(at)));
            points.iter().for_each(|at| pen.circle(*at, 5.0, Paint::fill(colour).edged(CANVAS, 1.5)));
        });

        let mut middle = sample(&curves[curves.len() / 2], 0.5);
        if let (None, Some((source, target))) = (wire.other, name.split_once(" > ")) {
            let (end, align, missing) = match holder.key.is_output() {
                true => (curves[curves.len() - 1][3], Align::Left, target),
                false => (curves[0][0], Align::Right, source),
            };
            above.tag(end, align, &format!("{missing} ?"), Ink::plain(11.0, ERROR), 160.0, NODE);
        } else if wire.order > 0 || diagram.wires.get(index + 1).is_some_and(|next| next.holder == wire.holder) {
            above.circle(middle, 8.0, Paint::fill(marked.unwrap_or(FLOW)));
            above.text(middle, Align::Middle, &(wire.order + 1).to_string(), Ink::plain(11.0, CANVAS), 32.0);
            middle[1] -= 18.0;
        }
        mark.into_iter().for_each(|mark| above.badge(middle, Align::Middle, mark));
    }

    /// At least one. A wire whose other node is missing ends in the air beside its pin.
    fn curves(&self, wire: &WireLine, points: &[[f32; 2]], obstacles: Option<&Obstacles>) -> Vec<Curve> {
        let (diagram, [x, y]) = (&self.diagram, self.diagram.anchor(wire.holder));
        let below = y + 20.0 * (wire.order + 1) as f32;
        let (from, to) = match diagram.ends(wire) {
            Some((from, to)) => (diagram.anchor(from), diagram.anchor(to)),
            None if diagram[wire.holder].key.is_output() => ([x, y], [x + 20.0, below]),
            None => ([x - 20.0, below], [x, y]),
        };
        let ends = diagram.ends(wire).filter(|_| points.is_empty());
        if let Some(way) =
            ends.and_then(|(output, input)| obstacles?.detour(from, to, diagram.clearance(output, input)?))
        {
            return way.into();
        }
        let stops = points.iter().copied().chain([to]);
        stops.scan(from, |from, to| Some(wire_curve(std::mem::replace(from, to), to))).collect()
    }
}
