//! Where a transition's arrow and its labels go.

use super::{Bounds, GRID, STATE_SIZE, StateDiagram, Transition};

/// The way that a transition is drawn.
#[derive(Clone, Debug)]
pub struct Course {
    /// The arrow's line, which ends at its tip.
    pub points: Vec<[f32; 2]>,
    /// Where the label of each cause is.
    pub labels: Vec<[f32; 2]>,
    /// Which part of a label is at its point.
    pub align: Align,
}

/// A place along a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the place of its name")]
pub enum Align {
    Left,
    Middle,
    Right,
}

impl Course {
    /// The room for a label.
    pub const LABEL: [f32; 2] = [170.0, 19.0];
}

impl StateDiagram {
    /// The course of a transition, unless both its ends are outside the page.
    pub fn course(&self, transition: &Transition) -> Option<Course> {
        const STUB: f32 = 2.0 * GRID;
        let middle = |state: usize| self.bounds(state).middle();
        let half = STATE_SIZE[1] / 2.0;
        // `outward` is the side of the arrow that its labels are on.
        let (points, at, outward) = match (transition.from, transition.to) {
            (Some(from), Some(to)) if from != to => {
                // Each keeps to its own side, so that the way back does not lie on the way there.
                let [x, y] = [0, 1].map(|axis| middle(to)[axis] - middle(from)[axis]);
                let aside = [y, -x].map(|part| part / x.hypot(y).max(f32::EPSILON));
                let [start, end] = [from, to].map(|state| moved(middle(state), aside.map(|part| 10.0 * part)));
                let (start, end) = (self.edge_towards(from, start, end), self.edge_towards(to, end, start));
                (vec![start, end], [0, 1].map(|axis| start[axis].midpoint(end[axis])), aside)
            }
            (Some(own), Some(_)) => {
                let corners = [[1.5, 0.0], [1.5, -1.0], [3.5, -1.0], [3.5, 0.0]];
                let points = corners.map(|[x, y]| moved(middle(own), [x * GRID, y * GRID - half]));
                (points.into(), moved(points[3], [0.0, -0.75 * GRID]), [1.0, 0.0])
            }
            (None, Some(to)) => {
                let end = moved(middle(to), [-2.0 * GRID, -half]);
                (vec![moved(end, [0.0, -STUB]), end], moved(end, [0.0, -STUB]), [0.0, -1.0])
            }
            (Some(from), None) => {
                let start = moved(middle(from), [-3.0 * GRID, half]);
                (vec![start, moved(start, [0.0, STUB])], moved(start, [0.0, STUB]), [0.0, 1.0])
            }
            (None, None) => return None,
        };
        let (line, lines) = (Course::LABEL[1], transition.causes.len());
        let reach = line * lines as f32 / 2.0;
        let (align, [x, y]) = match outward {
            [x, _] if x > 0.7 => (Align::Left, [10.0, 0.0]),
            [x, _] if x < -0.7 => (Align::Right, [-10.0, 0.0]),
            [_, y] => (Align::Middle, [0.0, f32::signum(y) * (reach + 4.0)]),
        };
        let labels = (0..lines).map(|index| moved(at, [x, y + line * (index as f32 + 0.5) - reach])).collect();
        Some(Course { points, labels, align })
    }

    /// Where the line from a point inside a state's box towards another leaves the box.
    pub fn edge_towards(&self, state: usize, inside: [f32; 2], other: [f32; 2]) -> [f32; 2] {
        let (way, bounds) = ([0, 1].map(|axis| other[axis] - inside[axis]), self.bounds(state).grown([3.0; 2]));
        let share = |axis: usize| {
            let room = if way[axis] > 0.0 { bounds.max[axis] - inside[axis] } else { inside[axis] - bounds.min[axis] };
            room / way[axis].abs().max(f32::EPSILON)
        };
        moved(inside, way.map(|part| part * share(0).min(share(1)).min(1.0)))
    }

    fn bounds(&self, state: usize) -> Bounds {
        Bounds::new(self.states[state].position, STATE_SIZE)
    }
}

fn moved(point: [f32; 2], by: [f32; 2]) -> [f32; 2] {
    [point[0] + by[0], point[1] + by[1]]
}
