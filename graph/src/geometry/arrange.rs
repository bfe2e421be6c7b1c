//! Laying out nodes that already have places, with the comment frames and reroute points that go with them.

use super::{Diagram, GRID, HEADER, bounds::Bounds, layout};
use crate::{
    Name,
    document::{Comment, Graph},
    edit::Edit,
};

impl Diagram {
    /// The edits that lay out some nodes of a page afresh, from `corner` or else that of the room that they take now.
    ///
    /// Flows keep their order from top to bottom, frames close around what they held, and reroute points follow
    /// their wires.
    pub fn arrange(&self, graph: &Graph, page: Option<&Name>, nodes: &[usize], corner: Option<[f32; 2]>) -> Vec<Edit> {
        let Some(room) = nodes.iter().map(|node| Bounds::of(self, *node)).reduce(Bounds::union) else {
            return Vec::new();
        };
        let frames = self.frames(graph, page);
        let (mut chosen, mut depths) = (vec![false; self.nodes.len()], vec![0; self.nodes.len()]);
        nodes.iter().for_each(|node| chosen[self.leader(*node)] = true);
        frames.iter().flat_map(|frame| &frame.held).for_each(|node| depths[*node] += 1);
        let mut after = self.clone();
        layout::place(&mut after, &chosen, Some(corner.unwrap_or(room.min)), &depths);

        let is_chosen = |node: usize| chosen[self.leader(node)];
        let moved = after.nodes.iter().enumerate().filter(|(node, _)| is_chosen(*node));
        let mut edits: Vec<_> =
            moved.map(|(_, node)| Edit::MoveNode { node: node.id.clone(), to: whole(node.position) }).collect();
        let rerouted = (0..self.wires.len()).filter(|_| !graph.reroutes.is_empty());
        edits.extend(rerouted.filter_map(|wire| self.carry_points(&after, graph, wire)));

        let mut closed: Vec<(Bounds, Bounds)> = Vec::new();
        for frame in frames.iter().filter(|frame| frame.held.iter().any(|node| is_chosen(*node))) {
            let inner = closed.iter().filter(|(before, _)| frame.bounds.contains(*before)).map(|(_, now)| *now);
            let contents = frame.held.iter().map(|node| Bounds::of(&after, *node)).chain(inner).reduce(Bounds::union);
            let Some(Bounds { min, max }) = contents else { continue };
            let [min, max] = frame_around(min, max);
            let (at, size) = (whole(min), whole([max[0] - min[0], max[1] - min[1]]));
            let comment = Some(Comment { at, size, ..frame.comment.clone() });
            edits.push(Edit::SetComment { id: frame.id.clone(), comment });
            closed.push((frame.bounds, Bounds { min, max }));
        }
        edits
    }

    /// The page's frames, smallest first.
    fn frames<'a>(&self, graph: &'a Graph, page: Option<&Name>) -> Vec<Frame<'a>> {
        let frame = |(id, comment): (&'a Name, &'a Comment)| {
            let bounds = Bounds::new(point(comment.at), point(comment.size));
            let held = (0..self.nodes.len()).filter(|node| bounds.contains(Bounds::of(self, *node))).collect();
            Frame { id, comment, bounds, held }
        };
        let mut frames: Vec<_> = graph.comments.iter().filter(|(_, it)| it.page.as_ref() == page).map(frame).collect();
        frames.sort_by_key(|frame| i64::from(frame.comment.size.0) * i64::from(frame.comment.size.1));
        frames
    }

    /// Each point moves as the nearer end of its wire does, and then out from under any node.
    fn carry_points(&self, after: &Self, graph: &Graph, wire: usize) -> Option<Edit> {
        let name = self.wire_name(graph, wire)?;
        let (points, (from, to)) = (graph.reroutes.get(&name)?, self.ends(&self.wires[wire])?);
        let moves = [from, to].map(|end| [0, 1].map(|axis| after.anchor(end)[axis] - self.anchor(end)[axis]));
        let carry = |(index, at): (usize, &(i32, i32))| {
            let share = (index + 1) as f32 / (points.len() + 1) as f32;
            let by = [0, 1].map(|axis| ((moves[0][axis] * (1.0 - share) + moves[1][axis] * share) / GRID).round());
            let at = [0, 1].map(|axis| point(*at)[axis] + by[axis] * GRID);
            let mut nodes = (0..after.nodes.len()).map(|node| Bounds::of(after, node));
            let over = nodes.find(|node| node.overlaps(Bounds::point(at)));
            whole(over.map_or(at, |node| [at[0], node.min[1] - GRID]))
        };
        Some(Edit::SetReroute { wire: name, points: points.iter().enumerate().map(carry).collect() })
    }
}

/// The corners of a comment's frame that holds what is between these two, with room for its title and their notes.
pub fn frame_around(min: [f32; 2], max: [f32; 2]) -> [[f32; 2]; 2] {
    let Bounds { min, max } = Bounds { min, max }.grown([1.5 * GRID; 2]);
    [[min[0], min[1] - HEADER - 8.0], max].map(|corner| corner.map(|at| (at / GRID).round() * GRID))
}

struct Frame<'a> {
    id: &'a Name,
    comment: &'a Comment,
    bounds: Bounds,
    /// The nodes that are wholly inside it.
    held: Vec<usize>,
}

fn point((x, y): (i32, i32)) -> [f32; 2] {
    [x as f32, y as f32]
}

fn whole([x, y]: [f32; 2]) -> (i32, i32) {
    (x as i32, y as i32)
}
