//! Leads a wire round the nodes that it would pass behind, along a level lane above or below them.

use super::{Diagram, GRID, PinIndex, bounds::Bounds, wire_curve};

/// The four points of a cubic Bézier curve.
pub type Curve = [[f32; 2]; 4];

/// The farthest that a lane is above or below both ends of its wire.
pub const WIDEST_DETOUR: f32 = 400.0;

/// Where a page's nodes and lists are.
#[derive(Clone, Debug)]
pub struct Obstacles(Vec<Bounds>);

impl Obstacles {
    /// Those of a diagram as it stands.
    pub fn new(diagram: &Diagram) -> Self {
        let leaders = (0..diagram.nodes.len()).filter(|node| diagram.leader(*node) == *node);
        // A wire starts on its node's edge, which does not count as behind it.
        Self(leaders.map(|node| Bounds::of(diagram, node).grown([-1.0, 3.0])).collect())
    }

    /// The way from an output to an input: out to a lane, along it, and in. There is none unless it passes behind
    /// fewer nodes than [`wire_curve`] does. Wires with different `clearance` from the nodes do not share a lane.
    pub fn detour(&self, from: [f32; 2], to: [f32; 2], clearance: f32) -> Option<[Curve; 3]> {
        /// Among more nodes than this a wire is past helping, and the search would be slow.
        const MOST_NEAR: usize = 200;
        const MOST_TRIED: usize = 6;
        let ends = Bounds::point(from).union(Bounds::point(to));
        let reach = ends.grown([TURN, WIDEST_DETOUR]);
        let near: Vec<_> = self.0.iter().copied().filter(|node| node.overlaps(reach)).take(MOST_NEAR + 1).collect();
        if near.len() > MOST_NEAR {
            return None;
        }
        let plain = hidden_by(&near, &[wire_curve(from, to)]);
        if plain == 0 {
            return None;
        }
        let is_between = |node: &Bounds| match from[0] < to[0] {
            true => ends.min[0] < node.min[0] && node.max[0] < ends.max[0],
            false => ends.min[0] - TURN < node.max[0] && node.min[0] < ends.max[0] + TURN,
        };
        let between: Vec<_> = near.iter().copied().filter(is_between).collect();
        let beside = between.iter().flat_map(|node| [node.max[1] + clearance, node.min[1] - clearance]);
        let is_free = |y: &f32| between.iter().all(|node| !(node.min[1]..node.max[1]).contains(y));
        let is_in_reach = |y: &f32| (reach.min[1]..reach.max[1]).contains(y);
        let mut lanes: Vec<_> =
            [from[1], to[1]].into_iter().chain(beside).filter(is_free).filter(is_in_reach).collect();
        lanes.sort_by_key(|y| ((y - from[1]).abs() + (y - to[1]).abs()) as u32);
        lanes.dedup();
        let ways = lanes.into_iter().take(MOST_TRIED).filter_map(|y| along(&between, from, to, y));
        let ways = ways.chain(out_of_column(&near, from, to));
        let (hidden, way) = ways.map(|way| (hidden_by(&near, &way), way)).min_by_key(|(hidden, _)| *hidden)?;
        (hidden < plain).then_some(way)
    }
}

impl Diagram {
    /// The clearance of a wire's [`detour`](Obstacles::detour). One between neighbours has nothing in its way.
    pub fn clearance(&self, from: PinIndex, to: PinIndex) -> Option<f32> {
        let are_neighbours = (0.0..7.0 * GRID).contains(&(self.anchor(to)[0] - self.anchor(from)[0]));
        (!are_neighbours).then(|| if self[from].key.is_flow() { 7.0 } else { 12.0 + 4.0 * (from.pin % 3) as f32 })
    }
}

/// How far a wire that runs back swings out from its pins.
const TURN: f32 = 36.0;

/// The way along the lane at `y`, which is no longer than the nodes that are in the way need.
fn along(between: &[Bounds], from: [f32; 2], to: [f32; 2], y: f32) -> Option<[Curve; 3]> {
    let level = |left: f32, right: f32| bend([left, y], [right, y]);
    if from[0] >= to[0] {
        let out = [from, [from[0] + TURN, from[1]], [from[0] + TURN, y], [from[0], y]];
        return Some([out, level(from[0], to[0]), [[to[0], y], [to[0] - TURN, y], [to[0] - TURN, to[1]], to]]);
    }
    let band = Bounds::point(from).union(Bounds::point(to)).union(Bounds::point([from[0], y]));
    let Bounds { min, max } = between.iter().copied().filter(|node| node.overlaps(band)).reduce(Bounds::union)?;
    Some([bend(from, [min[0], y]), level(min[0], max[0]), bend([max[0], y], to)])
}

/// The way that stays level until it is clear of the wider nodes above or below its own.
fn out_of_column(near: &[Bounds], from: [f32; 2], to: [f32; 2]) -> Option<[Curve; 3]> {
    let band = Bounds::point(from).union(Bounds::point(to));
    let passed = near.iter().filter(|node| node.overlaps(band) && node.max[0] < to[0]);
    let clear = [passed.map(|node| node.max[0]).reduce(f32::max)?, from[1]];
    let halfway = [from[0].midpoint(clear[0]), from[1]];
    (from[0] < clear[0]).then(|| [bend(from, halfway), bend(halfway, clear), bend(clear, to)])
}

/// Level at both ends.
fn bend(from: [f32; 2], to: [f32; 2]) -> Curve {
    let middle = from[0].midpoint(to[0]);
    [from, [middle, from[1]], [middle, to[1]], to]
}

/// How many nodes some curves pass behind.
fn hidden_by(nodes: &[Bounds], curves: &[Curve]) -> usize {
    const PIECES: u8 = 24;
    let crosses = |node: &Bounds, curve: &Curve| {
        let hull = curve.iter().copied().map(Bounds::point).fold(Bounds::point(curve[0]), Bounds::union);
        let at = |piece: u8| Bounds::point(sample(curve, f32::from(piece) / f32::from(PIECES)));
        node.overlaps(hull) && (0..PIECES).any(|piece| node.overlaps(at(piece).union(at(piece + 1))))
    };
    nodes.iter().filter(|node| curves.iter().any(|curve| crosses(node, curve))).count()
}

pub(crate) fn sample(curve: &Curve, t: f32) -> [f32; 2] {
    let rest = 1.0 - t;
    let weights = [rest * rest * rest, 3.0 * rest * rest * t, 3.0 * rest * t * t, t * t * t];
    [0, 1].map(|axis| curve.iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows() -> Obstacles {
        let corners = (0..4).flat_map(|column| [0.0, -128.0].map(|y| [column as f32 * 208.0, y]));
        Obstacles(corners.map(|corner| Bounds::new(corner, [160.0, 80.0]).grown([-1.0, 3.0])).collect())
    }

    #[test]
    fn a_wire_with_a_clear_way_has_no_detour() {
        assert_eq!(rows().detour([160.0, 14.0], [208.0, 60.0], 8.0), None);
    }

    #[test]
    fn a_wire_leaves_its_column_before_it_climbs_past_a_wider_node() {
        let wide = Obstacles(vec![Bounds::new([0.0, 0.0], [320.0, 120.0])]);
        let way = wide.detour([112.0, 180.0], [368.0, 14.0], 8.0).unwrap();
        assert_eq!((way[2][0], hidden_by(&wide.0, &way)), ([320.0, 180.0], 0));
    }

    #[test]
    fn a_long_wire_takes_the_nearer_side_of_what_is_in_its_way() {
        for (from, to, lane) in [([160.0, 60.0], [624.0, 70.0], 91.0), ([784.0, 14.0], [208.0, 14.0], -11.0)] {
            let way = rows().detour(from, to, 8.0).unwrap();
            assert_eq!((way[0][0], way[1][0][1], way[2][3]), (from, lane, to));
            assert_eq!(hidden_by(&rows().0, &way), 0);
        }
    }
}
