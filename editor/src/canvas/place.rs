//! Moves things about in the view, and turns what has moved into edits.

use std::collections::BTreeSet;

use egui::{Pos2, Rect, Vec2, vec2};
use wirework_graph::{
    document::Comment,
    edit::Edit,
    geometry::{COLUMN_GAP, GRID, StateDiagram},
};

use super::{
    action::Side,
    view::{View, whole},
};
use crate::sheet::Sheet;

/// Something that has a position, by its indices in the view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// A node, or the list that it is the first row of.
    Node(usize),
    Comment(usize),
    State(usize),
    /// A wire's reroute point.
    Point(usize, usize),
}

/// The room that is made for a new node, whose size is not known until it has been checked.
pub const USUAL_SIZE: Vec2 = vec2(13.0 * GRID, 5.0 * GRID);

pub fn snap(point: Pos2) -> Pos2 {
    (point / GRID).round() * GRID
}

impl View {
    pub fn position(&self, item: Item) -> Pos2 {
        match item {
            Item::Node(node) => self.bounds(node).min,
            Item::Comment(comment) => self.comments[comment].1.min,
            Item::State(state) => self.state_bounds(state).min,
            Item::Point(wire, index) => self.routes[&wire][index],
        }
    }

    /// Puts each item at a position, and has the rows of lists follow.
    pub fn put(&mut self, items: impl IntoIterator<Item = (Item, Pos2)>) {
        for (item, at) in items {
            match item {
                Item::Node(node) => self.diagram.nodes[node].position = at.into(),
                Item::Comment(comment) => {
                    self.comments[comment].1 = Rect::from_min_size(at, self.comments[comment].1.size());
                }
                Item::State(state) => self.machine.states[state].position = at.into(),
                Item::Point(wire, index) => {
                    self.routes.get_mut(&wire).into_iter().for_each(|points| points[index] = at)
                }
            }
        }
        self.diagram.stack_lists();
    }

    /// What moves when these nodes do: they or their lists, and the reroute points of the wires between them.
    pub fn items(&self, nodes: impl IntoIterator<Item = usize>) -> Vec<Item> {
        let leaders: BTreeSet<_> = nodes.into_iter().map(|node| self.diagram.leader(node)).collect();
        let is_between = |wire: usize| {
            let ends = self.diagram.ends(&self.diagram.wires[wire]);
            ends.is_some_and(|(from, to)| [from, to].iter().all(|end| leaders.contains(&self.diagram.leader(end.node))))
        };
        let routes = self.routes.iter().filter(|(wire, _)| is_between(**wire));
        let points = routes.flat_map(|(wire, points)| (0..points.len()).map(|index| Item::Point(*wire, index)));
        leaders.iter().copied().map(Item::Node).chain(points).collect()
    }

    pub fn shift(&mut self, items: Vec<Item>, by: Vec2) {
        self.put(Vec::from_iter(items.into_iter().map(|item| (item, self.position(item) + by))));
    }

    /// The nodes that are wholly inside a frame.
    pub fn inside(&self, frame: Rect) -> Vec<usize> {
        (0..self.diagram.nodes.len()).filter(|node| frame.contains_rect(self.outline(*node))).collect()
    }

    /// The first place at or below `room` where no node is.
    pub fn free_below(&self, mut room: Rect) -> Rect {
        let outlines = (0..self.diagram.nodes.len()).map(|node| self.outline(node).expand(GRID));
        let mut column = Vec::from_iter(outlines.filter(|outline| outline.x_range().intersects(room.x_range())));
        column.sort_by(|a, b| a.top().total_cmp(&b.top()));
        for outline in column {
            if outline.intersects(room) {
                room = room.translate(vec2(0.0, outline.bottom() + GRID - room.top()));
            }
        }
        room
    }

    pub fn align(&mut self, nodes: &[usize], side: Side) {
        let all = self.around(nodes.iter().copied());
        let aligned = nodes.iter().map(|node| {
            let own = self.outline(*node);
            let offset = match side {
                Side::Left | Side::Top => all.min - own.min,
                Side::Right | Side::Bottom => all.max - own.max,
            };
            (Item::Node(self.diagram.leader(*node)), own.min + offset * side.step().abs())
        });
        self.put(Vec::from_iter(aligned));
    }

    /// Gives a run of steps the room `taken`. What follows the run moves to just beyond it, and other nodes that are
    /// in the way move down.
    pub fn make_room(&mut self, run: &[usize], taken: Rect) {
        let after = self.downstream(run, taken.left());
        if !after.is_empty() {
            let gap = self.around(after.iter().copied()).left() - taken.right();
            self.shift(self.items(after.iter().copied()), vec2(((COLUMN_GAP - gap) / GRID).ceil() * GRID, 0.0));
        }
        let own: BTreeSet<_> = run.iter().chain(&after).map(|node| self.diagram.leader(*node)).collect();
        let others: Vec<_> =
            (0..self.diagram.nodes.len()).filter(|node| !own.contains(&self.diagram.leader(*node))).collect();
        let top = self.around(others.iter().copied().filter(|node| self.outline(*node).intersects(taken))).top();
        let below = Vec::from_iter(others.into_iter().filter(|node| self.outline(*node).top() >= top));
        self.shift(self.items(below), vec2(0.0, ((taken.bottom() - top) / GRID + 2.0).ceil() * GRID));
    }

    /// The edits that put in the document all that is not where it says.
    ///
    /// That includes what automatic layout placed. Once the author has arranged anything, laying out the rest afresh
    /// would make the page look different the next time that it is opened.
    pub fn write_down(&self, sheet: &Sheet<'_>) -> Vec<Edit> {
        let graph = sheet.graph;
        let nodes = self.diagram.nodes.iter().zip(self.diagram.written(graph));
        let moved = nodes.filter(|(node, written)| *written != Some(node.position));
        let mut edits: Vec<_> =
            moved.map(|(node, _)| Edit::MoveNode { node: node.id.clone(), to: whole(node.position.into()) }).collect();
        for (id, frame) in &self.comments {
            let (at, size) = (whole(frame.min), whole(frame.size().to_pos2()));
            let comment = graph.comments.get(id).map(|comment| Comment { at, size, ..comment.clone() });
            edits.push(Edit::SetComment { id: id.clone(), comment });
        }
        for (wire, points) in &self.routes {
            let points = points.iter().copied().map(whole).collect();
            edits.extend(self.diagram.wire_name(graph, *wire).map(|wire| Edit::SetReroute { wire, points }));
        }
        let before = StateDiagram::new(graph, sheet.page, sheet.catalog).states;
        if before.iter().zip(&self.machine.states).any(|(before, now)| before.position != now.position) {
            let states = self.machine.states.iter().map(|state| (state.name.clone(), whole(state.position.into())));
            edits.extend(states.map(|(name, at)| Edit::MoveState { name, to: Some(at) }));
        }
        edits
    }

    /// The steps that a run leads to, and the pure nodes that those read, as long as they are to the right of `left`.
    fn downstream(&self, run: &[usize], left: f32) -> BTreeSet<usize> {
        let diagram = &self.diagram;
        let mut links = vec![Vec::new(); diagram.nodes.len()];
        for wire in &diagram.wires {
            let is_pure = |node: usize| !diagram.nodes[node].pins.iter().any(|pin| pin.key.is_flow());
            let other = wire.other.filter(|other| diagram[*other].key.is_flow() || is_pure(other.node));
            links[wire.holder.node].extend(other.map(|other| other.node));
        }
        let mut seen: BTreeSet<_> = run.iter().copied().collect();
        let exits =
            diagram.wires.iter().filter(|wire| seen.contains(&wire.holder.node) && diagram[wire.holder].key.is_flow());
        let mut stack: Vec<_> = exits.filter_map(|wire| Some(wire.other?.node)).collect();
        let mut found = BTreeSet::new();
        while let Some(node) = stack.pop() {
            if self.outline(node).left() > left && seen.insert(node) {
                found.insert(node);
                stack.extend(&links[node]);
            }
        }
        found
    }
}
