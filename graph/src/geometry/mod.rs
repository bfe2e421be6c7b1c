//! Where one page's nodes, pins and wires are, for anything that draws a graph.
//!
//! Sizes come from counts of characters, not from a font, so a graph has the same layout in the editor, in an
//! exported picture and on every machine. Units are the canvas's points, with y down.

mod layout;
mod pins;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use crate::{
    Name, NodeId, Type,
    document::{Graph, Input, Node},
    edit::InputKey,
    signature::{Catalog, Control, Kind, Shape, ShapeInput},
};

/// The spacing of the grid. Nodes' widths and automatic positions are multiples of it.
pub const GRID: f32 = 16.0;
/// The height of a node's title bar.
pub const HEADER: f32 = 28.0;
/// The height of a row of pins.
pub const ROW: f32 = 24.0;
/// The space between a node's edge and its labels.
pub const INSET: f32 = 14.0;

/// One page of a graph, ready to draw. It shows all that the document says, right or wrong.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    /// In order of id.
    pub nodes: Vec<NodeBox>,
    /// In order of the nodes that hold them in the document.
    pub wires: Vec<WireLine>,
}

/// A node's box.
#[derive(Clone, Debug, Default)]
pub struct NodeBox {
    /// The node.
    pub id: NodeId,
    /// Its type's title, the object or graph that it stands for, or the id of a type that is not known.
    pub title: String,
    /// Its top left corner.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// How far from its left edge its inputs' values start.
    pub value_x: f32,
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
    /// A node with no position in the document is put where `remembered` says, or else laid out automatically below
    /// the rest. An editor remembers, so that such nodes do not jump about as the wires change.
    pub fn new<'a>(
        graph: &Graph,
        page: Option<&Name>,
        catalog: &Catalog,
        shape_of: impl Fn(&NodeId) -> Option<Cow<'a, Shape>>,
        remembered: impl Fn(&NodeId) -> Option<[f32; 2]>,
    ) -> Self {
        let nodes: Vec<_> = graph.nodes.iter().filter(|(_, node)| node.page.as_ref() == page).collect();
        let mut diagram = pins::connect(&nodes, shape_of);
        let mut unplaced = vec![false; nodes.len()];
        for ((shown, (id, node)), unplaced) in diagram.nodes.iter_mut().zip(nodes).zip(&mut unplaced) {
            shown.title = title(node, catalog);
            pins::measure(shown, node);
            let position = graph.layout.get(id).map(|&(x, y)| [x as f32, y as f32]).or_else(|| remembered(id));
            (shown.position, *unplaced) = (position.unwrap_or_default(), position.is_none());
        }
        layout::place(&mut diagram, &unplaced);
        diagram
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

/// The four points of the cubic Bézier curve from an output to an input.
pub fn wire_curve([x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> [[f32; 2]; 4] {
    let (across, down) = (x1 - x0, (y1 - y0).abs());
    if across >= 0.0 {
        let reach = (across / 2.0).max(down / 3.0).min(200.0);
        return [[x0, y0], [x0 + reach, y0], [x1 - reach, y1], [x1, y1]];
    }
    // A wire back along one row arches over it, or it would hide behind the nodes between its ends.
    let reach = (down / 3.0 - across / 4.0).clamp(60.0, 200.0);
    let lift = (1.0 - down / 240.0).max(0.0) * (-across).min(140.0);
    [[x0, y0], [x0 + reach, y0 - lift], [x1 - reach, y1 - lift], [x1, y1]]
}

fn title(node: &Node, catalog: &Catalog) -> String {
    let Some(signature) = catalog.get(&node.is) else { return node.is.to_string() };
    let subject = match signature.kind {
        Kind::Control(Control::Ports) => node.with.get("object"),
        Kind::Control(Control::Place) => node.with.get("graph"),
        _ => None,
    };
    match subject {
        Some(Input::Name(path)) => path.rsplit('/').next().unwrap_or_default().into(),
        _ => signature.title(),
    }
}
