//! Layered automatic layout: wires run left to right, and each flow's first branch is a straight line.
//!
//! Nodes that wires join form a block. Within it, a node's column is its longest path from a start, and nodes drop
//! into their columns in the order that a reader would follow them. It all takes time linear in the graph, apart from
//! sorting, and nothing recurses.

use petgraph::unionfind::UnionFind;

use super::{COLUMN_GAP, Diagram, GRID, HEADER, PinKey};

/// Gives a position to each node that is marked as `unplaced`, from `corner` or else clear of all the others.
///
/// A list is placed as one node, by its first row. `frames` says, if any is known, how many comment frames each node is
/// in, which need room between the blocks.
pub(super) fn place(diagram: &mut Diagram, unplaced: &[bool], corner: Option<[f32; 2]>, frames: &[u32]) {
    let unplaced: &Vec<_> = &(0..unplaced.len()).map(|node| unplaced[node] && diagram.leader(node) == node).collect();
    if !unplaced.contains(&true) {
        return;
    }
    let links = Links::new(diagram, unplaced);
    let starts = links.starts(unplaced);
    let columns = links.columns(&starts);
    let mut order = links.reading_order(&starts);

    // Blocks that have places keep their order.
    let mut ranks = vec![(i64::MAX, usize::MAX); unplaced.len()];
    for (seen, (node, _)) in order.iter().enumerate() {
        let (top, first_seen) = &mut ranks[links.blocks[*node]];
        (*top, *first_seen) = ((*top).min(diagram.nodes[*node].position[1] as i64), seen.min(*first_seen));
    }
    order.sort_by_key(|(node, _)| ranks[links.blocks[*node]]);

    let placed = || diagram.nodes.iter().enumerate().filter(|(node, _)| !unplaced[diagram.leader(*node)]);
    let left = placed().map(|(_, node)| node.position[0]).reduce(f32::min).unwrap_or(0.0);
    let top = placed().map(|(_, node)| node.position[1] + node.size[1] + BLOCK_GAP).reduce(f32::max).unwrap_or(0.0);
    let [left, mut top] = corner.unwrap_or([left, top]);
    for (index, block) in order.chunk_by(|a, b| links.blocks[a.0] == links.blocks[b.0]).enumerate() {
        let depth = block.iter().filter_map(|(node, _)| frames.get(*node)).max().map_or(0.0, |depth| *depth as f32);
        top += if index > 0 { depth * 4.0 * GRID } else { 0.0 };
        top = place_block(diagram, block, &columns, [snap(left), snap(top)]) + BLOCK_GAP + depth * 2.0 * GRID;
    }
    diagram.stack_lists();
}

/// Room for the note above a node.
const ROW_GAP: f32 = 1.75 * GRID;
const BLOCK_GAP: f32 = 2.5 * GRID;

/// A node, and the earlier one that it goes beside, with how much lower it would like to be.
type Visit = (usize, Option<(usize, f32)>);

/// The wires between unplaced nodes.
struct Links {
    /// For each node, where its flow wires lead, from its top pin down, and then its data wires.
    next: Vec<Vec<usize>>,
    /// For each node, the pure nodes that it reads, from its top pin down.
    reads: Vec<Vec<usize>>,
    is_pure: Vec<bool>,
    is_reached_by_flow: Vec<bool>,
    /// For each node, one member of its block.
    blocks: Vec<usize>,
}

impl Links {
    fn new(diagram: &Diagram, unplaced: &[bool]) -> Self {
        let count = diagram.nodes.len();
        let is_pure: Vec<_> = diagram.nodes.iter().map(|node| !node.pins.iter().any(|pin| pin.key.is_flow())).collect();
        let mut wires: Vec<_> = (diagram.wires.iter())
            .filter_map(|wire| Some((diagram.ends(wire)?, wire.holder.pin)))
            .filter(|((from, to), _)| unplaced[diagram.leader(from.node)] && unplaced[diagram.leader(to.node)])
            .collect();
        wires.sort_by_key(|((from, _), pin)| (!diagram[*from].key.is_flow(), *pin));

        let (mut next, mut reads) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let (mut is_reached_by_flow, mut blocks) = (vec![false; count], UnionFind::new(count));
        for ((from, to), _) in wires {
            let (source, reader) = (diagram.leader(from.node), diagram.leader(to.node));
            if source == reader {
                continue;
            }
            next[source].push(reader);
            blocks.union(source, reader);
            is_reached_by_flow[reader] |= matches!(diagram[to].key, PinKey::FlowIn(_));
            if is_pure[source] {
                reads[reader].push(source);
            }
        }
        Self { next, reads, is_pure, is_reached_by_flow, blocks: blocks.into_labeling() }
    }

    /// Every unplaced node, with those where flows start first and pure nodes last.
    fn starts(&self, unplaced: &[bool]) -> Vec<usize> {
        let mut starts: Vec<_> = (0..unplaced.len()).filter(|node| unplaced[*node]).collect();
        starts.sort_by_key(|node| (self.is_pure[*node], self.is_reached_by_flow[*node]));
        starts
    }

    /// Each node's column. Only a wire that closes a ring runs leftwards.
    fn columns(&self, starts: &[usize]) -> Vec<usize> {
        let finished = self.finishing_order(starts);
        let mut rank = vec![0; self.next.len()];
        finished.iter().enumerate().for_each(|(index, node)| rank[*node] = index);
        let rank = &rank;
        let onwards = |node: usize| self.next[node].iter().copied().filter(move |next| rank[*next] < rank[node]);

        let mut columns = vec![0; self.next.len()];
        for &node in finished.iter().rev() {
            onwards(node).for_each(|next| columns[next] = columns[next].max(columns[node] + 1));
        }
        // What no flow reaches moves up to its nearest reader.
        for &node in finished.iter().filter(|node| !self.is_reached_by_flow[**node]) {
            columns[node] = onwards(node).map(|next| columns[next] - 1).min().unwrap_or(columns[node]);
        }
        columns
    }

    /// The order in which a depth-first search is done with the nodes.
    fn finishing_order(&self, starts: &[usize]) -> Vec<usize> {
        let mut seen = vec![false; self.next.len()];
        let mut finished = Vec::with_capacity(starts.len());
        let mut stack = vec![(None, starts.iter())];
        while let Some((node, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|next| !std::mem::replace(&mut seen[**next], true)) {
                stack.push((Some(next), self.next[next].iter()));
            } else {
                finished.extend(*node);
                stack.pop();
            }
        }
        finished
    }

    /// Each step, then the pure nodes that it reads, then what follows it.
    fn reading_order(&self, starts: &[usize]) -> Vec<Visit> {
        let mut seen = vec![false; self.next.len()];
        let mut order = Vec::with_capacity(starts.len());
        let mut stack: Vec<Visit> = starts.iter().rev().map(|node| (*node, None)).collect();
        while let Some(visit @ (node, _)) = stack.pop() {
            if std::mem::replace(&mut seen[node], true) {
                continue;
            }
            order.push(visit);
            let mut lower = 0.0;
            if !self.is_pure[node] {
                let steps = self.next[node].iter().rev().filter(|next| !self.is_pure[**next]);
                stack.extend(steps.map(|next| (*next, Some((node, 0.0)))));
                // Clear of the flow wire that comes in along the title bars.
                lower = HEADER + GRID;
            }
            stack.extend(self.reads[node].iter().rev().map(|read| (*read, Some((node, lower)))));
        }
        order
    }
}

/// Places a block with its top left corner at `corner`, and gives its bottom.
fn place_block(diagram: &mut Diagram, block: &[Visit], columns: &[usize], corner: [f32; 2]) -> f32 {
    let count = block.iter().map(|(node, _)| columns[*node] + 1).max().unwrap_or(0);
    let mut widths = vec![0.0_f32; count];
    for &(node, _) in block {
        widths[columns[node]] = widths[columns[node]].max(diagram.extent(node)[0] + COLUMN_GAP);
    }
    let lefts: Vec<_> = widths.iter().scan(corner[0], |x, width| Some(std::mem::replace(x, *x + width))).collect();

    let mut free = vec![corner[1]; count];
    let mut bottom = corner[1];
    for &(node, beside) in block {
        let wanted = beside.map_or(corner[1], |(other, lower)| diagram.nodes[other].position[1] + lower);
        let height = diagram.extent(node)[1];
        let (shown, column) = (&mut diagram.nodes[node], columns[node]);
        shown.position = [lefts[column], snap(wanted.max(free[column]))];
        free[column] = shown.position[1] + height + ROW_GAP;
        bottom = bottom.max(free[column] - ROW_GAP);
    }
    bottom
}

fn snap(coordinate: f32) -> f32 {
    (coordinate / GRID).ceil() * GRID
}
