//! Where one page's nodes, pins and wires are, for anything that draws a graph.
//!
//! Sizes come from counts of characters, not from a font, so a graph has the same layout in the editor, in an
//! exported picture and on every machine. Units are the canvas's points, with y down.

mod arrange;
mod bounds;
mod course;
mod detour;
mod layout;
mod lists;
mod measure;
mod optional;
mod pins;
mod states;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use arrange::frame_around;
pub(crate) use bounds::Bounds;
pub use course::{Align, Course};
pub(crate) use detour::sample;
pub use detour::{Curve, Obstacles, WIDEST_DETOUR};
pub use lists::List;
use rustc_hash::FxHashMap;
pub use states::{STATE_SIZE, StateBox, StateDiagram, Transition};

use crate::{
    Name, NodeId, Source, Target, Type,
    document::{Graph, Input, Node, wire_name},
    edit::InputKey,
    signature::{Catalog, Control, Kind, NodeTypeId, Shape, ShapeInput},
};

/// The spacing of the grid. Nodes' widths and automatic positions are multiples of it.
pub const GRID: f32 = 16.0;
/// The height of a node's title bar.
pub const HEADER: f32 = 28.0;
/// The height of a row of pins.
pub const ROW: f32 = 24.0;
/// The space between a node's edge and its labels.
pub const INSET: f32 = 14.0;
/// The height of each further line of a value that wraps.
pub const LINE: f32 = 15.0;
/// The space that automatic layout leaves between a node and the next.
pub const COLUMN_GAP: f32 = 3.0 * GRID;
/// The width of a list.
pub const LIST_WIDTH: f32 = 44.0 * GRID;
/// The width of the titles in a list.
pub const LIST_TITLE: f32 = 10.0 * GRID;

/// One page of a graph, ready to draw. It shows all that the document says, right or wrong.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    /// In order of id.
    pub nodes: Vec<NodeBox>,
    /// In order of the nodes that hold them in the document.
    pub wires: Vec<WireLine>,
    /// The runs of steps that are folded.
    pub lists: Vec<List>,
}

/// A node's box.
#[derive(Clone, Debug, Default)]
pub struct NodeBox {
    /// The node.
    pub id: NodeId,
    /// Its type's title, the object or graph that it stands for, or the id of a type that is not known.
    pub title: Name,
    /// Its type, if the catalog has it.
    pub node_type: Option<NodeTypeId>,
    /// Its top left corner.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// How many optional pins it has that hold nothing. They show only while it is expanded.
    pub spare: usize,
    /// Whether those show.
    pub is_expanded: bool,
    /// The button that shows and hides them, if it has any: left, top, width and height, from the node's corner.
    pub expander: Option<[f32; 4]>,
    /// Its list's index in [`Diagram::lists`] and its row there, if it is folded.
    pub row: Option<(usize, usize)>,
    /// The step that it could share a list with: the only one that it leads to, and that nothing else leads to.
    pub next: Option<usize>,
    /// Whether it could be a row of a list, since it is a step with one way in and one way on.
    pub is_straight: bool,
    /// Its pins.
    pub pins: Vec<PinSpot>,
}

/// A pin or setting of a [`NodeBox`].
#[derive(Clone, Debug)]
pub struct PinSpot {
    /// Which it is.
    pub key: PinKey,
    /// The type of a data pin. Otherwise unknown.
    pub ty: Type,
    /// What the shape says of a setting or data input.
    pub input: Option<ShapeInput>,
    /// Whether the node has no such pin, and it shows only because a wire or value names it.
    pub stranded: bool,
    /// How far its middle is below the node's top. Less than [`HEADER`] for the unlabelled pins of the title bar.
    pub y: f32,
    /// Whether a wire reaches or leaves it.
    pub is_wired: bool,
    /// Whether it is drawn. Spare pins and those between the rows of a list are not.
    pub is_shown: bool,
    /// How far an input's label is from the node's left edge.
    pub label_x: f32,
    /// The room for an input's value: left, top, width and height, from the node's corner.
    pub value: [f32; 4],
}

/// Names a pin of a node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PinKey {
    /// A flow input.
    FlowIn(Name),
    /// A flow output.
    FlowOut(Name),
    /// A setting or data input.
    Input(InputKey),
    /// A data output.
    Output(Name),
}

/// A pin's indices in a [`Diagram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PinIndex {
    /// In [`Diagram::nodes`].
    pub node: usize,
    /// In [`NodeBox::pins`].
    pub pin: usize,
}

/// A flow or data wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WireLine {
    /// The pin that holds it in the document: a flow output or a data input.
    pub holder: PinIndex,
    /// The pin at its other end, unless that node is missing or on another page.
    pub other: Option<PinIndex>,
    /// Its index among its flow output's wires.
    pub order: usize,
}

impl Diagram {
    /// The nodes that are `in` a function or state, or with no `page` those that are in none.
    ///
    /// `shape_of` is asked about each in order of id. They are [placed](Self::place) with `remembered`.
    pub fn new<'a>(
        graph: &Graph,
        page: Option<&Name>,
        catalog: &Catalog,
        shape_of: impl FnMut(&NodeId) -> Option<Cow<'a, Shape>>,
        remembered: impl Fn(&NodeId) -> Option<[f32; 2]>,
    ) -> Self {
        let nodes: Vec<_> = graph.nodes.iter().filter(|(_, node)| node.page.as_ref() == page).collect();
        let mut diagram = pins::connect(&nodes, shape_of);
        let mut types = FxHashMap::default();
        for (shown, (_, node)) in diagram.nodes.iter_mut().zip(&nodes) {
            let (node_type, title) = types.entry(&node.is).or_insert_with(|| {
                let node_type = catalog.find(&node.is);
                (node_type, node_type.map_or_else(|| node.is.clone(), |id| catalog[id].title().into()))
            });
            let subject = node_type.and_then(|id| subject(node, catalog[id].kind));
            (shown.title, shown.node_type) = (subject.unwrap_or_else(|| title.clone()), *node_type);
        }
        lists::find(&mut diagram, &nodes, graph, catalog);
        nodes.iter().enumerate().for_each(|(index, (_, node))| diagram.measure(node, index));
        diagram.place(graph, remembered);
        diagram
    }

    /// Puts each node where the document has it.
    ///
    /// One with no position there is put where `remembered` says, or else laid out automatically below the rest. An
    /// editor remembers, so that such nodes do not jump about as the wires change.
    pub fn place(&mut self, graph: &Graph, remembered: impl Fn(&NodeId) -> Option<[f32; 2]>) {
        let written: Vec<_> = self.written(graph).collect();
        let mut unplaced = vec![false; self.nodes.len()];
        for ((shown, written), unplaced) in self.nodes.iter_mut().zip(written).zip(&mut unplaced) {
            let position = written.or_else(|| remembered(&shown.id));
            (shown.position, *unplaced) = (position.unwrap_or_default(), position.is_none());
        }
        self.stack_lists();
        layout::place(self, &unplaced, None, &[]);
    }

    /// For each node, the position that the document gives it.
    pub fn written(&self, graph: &Graph) -> impl Iterator<Item = Option<[f32; 2]>> {
        let mut layout = graph.layout.iter().peekable();
        self.nodes.iter().map(move |node| {
            while let Some((id, &(x, y))) = layout.next_if(|(id, _)| **id <= node.id) {
                if *id == node.id {
                    return Some([x as f32, y as f32]);
                }
            }
            None
        })
    }

    /// Shows the spare pins of some nodes. Only the rows of lists make way for them.
    pub fn expand(&mut self, graph: &Graph, nodes: impl IntoIterator<Item = usize>) {
        for node in nodes {
            self.nodes[node].is_expanded = true;
            graph.nodes.get(&self.nodes[node].id).into_iter().for_each(|written| self.measure(written, node));
        }
        self.stack_lists();
    }

    fn measure(&mut self, node: &Node, index: usize) {
        let shown = &mut self.nodes[index];
        match shown.row {
            Some((list, row)) => measure::row(shown, node, row == 0, row + 1 == self.lists[list].rows.len()),
            None => measure::node(shown, node),
        }
    }

    /// The index of a node.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.nodes.binary_search_by(|node| node.id.as_str().cmp(id)).ok()
    }

    /// The indices of a node's pin.
    pub fn find_pin(&self, id: &str, key: &PinKey) -> Option<PinIndex> {
        let node = self.find(id)?;
        Some(PinIndex { node, pin: self.nodes[node].pins.iter().position(|pin| pin.key == *key)? })
    }

    /// Where wires meet a pin.
    pub fn anchor(&self, index: PinIndex) -> [f32; 2] {
        let (NodeBox { position: [x, y], size: [width, _], .. }, pin) = (&self.nodes[index.node], &self[index]);
        [if pin.key.is_output() { x + width } else { *x }, y + pin.y]
    }

    /// What the document calls a wire.
    pub fn wire_name(&self, graph: &Graph, wire: usize) -> Option<Name> {
        let wire = &self.wires[wire];
        let (id, key) = (&self.nodes[wire.holder.node].id, &self[wire.holder].key);
        let (node, pin) = (graph.nodes.get(id)?, key.name().clone());
        Some(match key {
            PinKey::Input(key) => {
                let Input::Wire(source) = key.get(node)? else { return None };
                wire_name(source, &Target { node: id.clone(), input: Some(pin) })
            }
            _ => wire_name(&Source { node: id.clone(), pin }, node.then.get(key.name())?.get(wire.order)?),
        })
    }

    /// A wire's output and input, if it has both.
    pub fn ends(&self, wire: &WireLine) -> Option<(PinIndex, PinIndex)> {
        let other = wire.other?;
        Some(if self[wire.holder].key.is_output() { (wire.holder, other) } else { (other, wire.holder) })
    }
}

impl std::ops::Index<PinIndex> for Diagram {
    type Output = PinSpot;

    fn index(&self, index: PinIndex) -> &PinSpot {
        &self.nodes[index.node].pins[index.pin]
    }
}

impl PinKey {
    /// The pin's name.
    pub fn name(&self) -> &Name {
        match self {
            Self::FlowIn(name) | Self::FlowOut(name) | Self::Output(name) | Self::Input(InputKey { name, .. }) => name,
        }
    }

    /// Whether it is on the right of its node.
    pub fn is_output(&self) -> bool {
        matches!(self, Self::FlowOut(_) | Self::Output(_))
    }

    /// Whether it takes flow wires.
    pub fn is_flow(&self) -> bool {
        matches!(self, Self::FlowIn(_) | Self::FlowOut(_))
    }
}

/// The curve from an output to an input.
pub fn wire_curve([x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> Curve {
    let (across, down) = (x1 - x0, (y1 - y0).abs());
    if across >= 0.0 {
        let reach = (across / 2.0).max((down / 3.0).min(across + 24.0)).min(200.0);
        return [[x0, y0], [x0 + reach, y0], [x1 - reach, y1], [x1, y1]];
    }
    // A wire back along one row arches over it, or it would hide behind the nodes between its ends.
    let reach = (down / 3.0 - across / 4.0).clamp(60.0, 200.0);
    let lift = (1.0 - down / 240.0).max(0.0) * (-across).min(140.0);
    [[x0, y0], [x0 + reach, y0 - lift], [x1 - reach, y1 - lift], [x1, y1]]
}

/// The object or graph that a node stands for.
fn subject(node: &Node, kind: Kind) -> Option<Name> {
    let setting = match kind {
        Kind::Control(Control::Ports) => "object",
        Kind::Control(Control::Place) => "graph",
        _ => return None,
    };
    let Input::Name(path) = node.with.get(setting)? else { return None };
    path.rsplit('/').next().map(Name::from)
}
