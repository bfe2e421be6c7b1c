//! Draws the states that are inside a page, and the transitions between them.

use super::{
    colours::{EDGE, FLOW, RAISED, SUBTITLE, TEXT, TITLE, category_colour},
    page::Page,
    pen::{Ink, Paint, Pen},
};
use crate::geometry::{Align, Bounds, Course, GRID, STATE_SIZE, StateBox, StateDiagram};

impl Page<'_> {
    /// A transition has the colour of the mark on its `state.go` node.
    pub fn machine(&self, pen: &mut Pen, machine: &StateDiagram) {
        for transition in &machine.transitions {
            let Some(Course { points, labels, align }) = machine.course(transition) else { continue };
            arrow(pen, &points);
            for ((node, cause), at) in transition.causes.iter().zip(labels) {
                let ink = Ink::plain(12.0, self.marks.nodes.get(node).and_then(|mark| mark.colour).unwrap_or(TEXT));
                pen.group("transition", node, &[cause], |pen| pen.tag(at, align, cause, ink, Course::LABEL[0], RAISED));
            }
        }
        machine.states.iter().for_each(|state| self.state(pen, state));
    }

    fn state(&self, pen: &mut Pen, state: &StateBox) {
        const RADIUS: f32 = 18.0;
        let (bounds, mark) = (Bounds::new(state.position, STATE_SIZE), self.marks.states.get(&state.name));
        let note = self.graph.states.get(&state.name).map_or("", |state| &state.note);
        pen.group("state", &state.name, &[note, mark.map_or("", |mark| &mark.tooltip)], |pen| {
            pen.rect(bounds, RADIUS, Paint::fill(category_colour(self.catalog.get("state.go"))).edged(EDGE, 1.5));
            let ([x, y], room) = (bounds.middle(), STATE_SIZE[0] - 24.0);
            pen.text([x, y - 8.0], Align::Middle, &state.name, Ink::plain(16.0, TITLE), room);
            pen.text([x, y + 13.0], Align::Middle, &state.summary(), Ink::plain(11.0, SUBTITLE), room);
            if state.is_initial {
                let dot = [bounds.min[0] - 2.5 * GRID, y];
                pen.circle(dot, 6.0, Paint::fill(FLOW));
                arrow(pen, &[dot, [bounds.min[0], y]]);
            }
            if let Some(colour) = mark.and_then(|mark| mark.colour) {
                pen.rect(bounds.grown([2.5; 2]), RADIUS + 2.0, Paint::line(colour, 2.5));
            }
            mark.into_iter()
                .for_each(|mark| pen.badge([bounds.max[0] - RADIUS, bounds.max[1] + 3.0], Align::Right, mark));
        });
    }
}

fn arrow(pen: &mut Pen, points: &[[f32; 2]]) {
    let [.., before, tip] = *points else { return };
    let way = [tip[0] - before[0], tip[1] - before[1]];
    let [x, y] = way.map(|part| part / way[0].hypot(way[1]).max(f32::EPSILON));
    let base = [tip[0] - 11.0 * x, tip[1] - 11.0 * y];
    let shaft = Vec::from_iter(points[..points.len() - 1].iter().copied().chain([base]));
    pen.shape([0.0; 2], &shaft, Paint::line(FLOW, 2.0));
    pen.shape(base, &[[11.0 * x, 11.0 * y], [5.5 * y, -5.5 * x], [-5.5 * y, 5.5 * x]], Paint::fill(FLOW));
}
