//! Finds each node's pins and wires, and sizes its box to hold them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Diagram, GRID, HEADER, INSET, NodeBox, PinIndex, PinKey, PinSpot, ROW, WireLine};
use crate::{
    NodeId, Type,
    document::{Input, Node},
    edit::InputKey,
    signature::Shape,
};

/// A diagram of `nodes`, which are in order of id, with no sizes or positions yet.
pub(super) fn connect<'a>(nodes: &[(&NodeId, &Node)], shape_of: impl Fn(&NodeId) -> Option<Cow<'a, Shape>>) -> Diagram {
    let boxed = |id: &NodeId| {
        let pins = shape_of(id).map(|shape| pins_of(&shape)).unwrap_or_default();
        NodeBox { id: id.clone(), pins, ..NodeBox::default() }
    };
    let diagram = Diagram { nodes: nodes.iter().map(|(id, _)| boxed(id)).collect(), wires: Vec::new() };
    let mut wiring = Wiring { diagram, crowded: FxHashMap::default() };
    for (index, (_, node)) in nodes.iter().enumerate() {
        wiring.add_flow_wires(index, node);
        wiring.add_inputs(index, node);
    }
    wiring.diagram
}

/// Gives a node's pins their rows, and the node its size.
///
/// The usual flow pins share the title bar, so that a run of steps has straight wires. Other flow pins and the data
/// outputs come next, and then each input has a whole row for its label and value.
pub(super) fn measure(shown: &mut NodeBox, node: &Node) {
    let middle = |row: usize| HEADER + PADDING + (row as f32 + 0.5) * ROW;
    let only_flow_out = shown.pins.iter().filter(|pin| matches!(pin.key, PinKey::FlowOut(_))).count() == 1;
    let (mut left, mut right) = (Column::default(), Column::default());
    for pin in &mut shown.pins {
        pin.y = match &pin.key {
            PinKey::FlowIn(name) if name == "in" => HEADER / 2.0,
            PinKey::FlowOut(name) if name == "out" && only_flow_out => HEADER / 2.0,
            PinKey::FlowIn(name) => middle(left.add(name)),
            PinKey::FlowOut(name) => middle(right.add(name)),
            _ => continue,
        };
    }
    for pin in shown.pins.iter_mut().filter(|pin| matches!(pin.key, PinKey::Output(_))) {
        pin.y = middle(right.add(pin.key.name()));
    }

    let mut inputs = Column { rows: left.rows.max(right.rows), width: 0.0 };
    let mut values: f32 = 0.0;
    for pin in &mut shown.pins {
        let PinKey::Input(key) = &pin.key else { continue };
        pin.y = middle(inputs.add(&key.name));
        let default = pin.input.as_ref().and_then(|input| input.default.as_ref());
        values = values.max(value_width(key.get(node).or(default)));
    }

    shown.value_x = INSET + inputs.width + GAP;
    let title = text_width(&shown.title, 32) * 1.1 + text_width(node.is.split('.').next().unwrap_or_default(), 12);
    let width = (title + 3.0 * INSET).max(left.width + right.width + 3.0 * INSET).max(shown.value_x + values + GAP);
    let body = if inputs.rows == 0 { 0.0 } else { inputs.rows as f32 * ROW + 2.0 * PADDING };
    shown.size = [(width.max(7.0 * GRID) / GRID).ceil() * GRID, HEADER + body];
}

/// Above the first row and below the last.
const PADDING: f32 = 4.0;
/// On each side of a value.
const GAP: f32 = 8.0;

#[derive(Default)]
struct Column {
    rows: usize,
    width: f32,
}

impl Column {
    /// Adds a label, and gives its row.
    fn add(&mut self, label: &str) -> usize {
        self.width = self.width.max(text_width(label, 24));
        self.rows += 1;
        self.rows - 1
    }
}

/// Room for the text, or for its `most` first characters.
fn text_width(text: &str, most: usize) -> f32 {
    text.chars().take(most).map(|c| if c < '\u{2E80}' { 7.2 } else { 13.0 }).sum()
}

/// Room for a value, with its margins and the button beside it.
fn value_width(input: Option<&Input>) -> f32 {
    let text = match input {
        Some(Input::Wire(_)) => return 0.0,
        Some(Input::Text(text) | Input::Expr(text)) => text_width(text, 36),
        Some(Input::Name(name) | Input::Ref(name)) => text_width(name, 36),
        Some(Input::List(_) | Input::Map(_) | Input::Struct(_)) => 140.0,
        Some(Input::Vec2(..) | Input::Color(..)) => 64.0,
        Some(Input::Int(number)) => text_width(&number.to_string(), 20),
        Some(Input::Bool(_) | Input::Float(_)) | None => 0.0,
    };
    text.max(48.0) + 32.0
}

fn pins_of(shape: &Shape) -> Vec<PinSpot> {
    let pin = |key, ty: &Type, input| PinSpot { key, ty: ty.clone(), input, stranded: false, y: 0.0 };
    let flow_in = shape.flow_in.iter().cloned().map(PinKey::FlowIn);
    let flow = flow_in.chain(shape.flow_out.iter().cloned().map(PinKey::FlowOut));
    let outputs = shape.outputs.iter().map(|output| pin(PinKey::Output(output.name.clone()), &output.ty, None));
    let inputs = shape.inputs.iter().map(|input| {
        let key = InputKey { name: input.name.clone(), in_args: input.in_args };
        pin(PinKey::Input(key), &input.ty, Some(input.clone()))
    });
    flow.map(|key| pin(key, &Type::UNKNOWN, None)).chain(outputs).chain(inputs).collect()
}

struct Wiring {
    diagram: Diagram,
    /// An index of the pins of each node that has too many to search.
    crowded: FxHashMap<usize, FxHashMap<PinKey, usize>>,
}

impl Wiring {
    fn add_flow_wires(&mut self, index: usize, node: &Node) {
        for (output, targets) in node.then.iter() {
            let holder = self.pin(index, PinKey::FlowOut(output.clone()));
            for (order, target) in targets.iter().enumerate() {
                let other = self.diagram.find(&target.node).map(|other| {
                    let first = self.diagram.nodes[other].pins.first().filter(|pin| !pin.stranded).map(|pin| &pin.key);
                    let key = match (&target.input, first) {
                        (Some(input), _) | (None, Some(PinKey::FlowIn(input))) => PinKey::FlowIn(input.clone()),
                        (None, _) => PinKey::FlowIn("in".into()),
                    };
                    self.pin(other, key)
                });
                self.diagram.wires.push(WireLine { holder, other, order });
            }
        }
    }

    fn add_inputs(&mut self, index: usize, node: &Node) {
        for (in_args, inputs) in [(false, &node.with), (true, &node.args)] {
            for (name, input) in inputs.iter() {
                let holder = self.pin(index, PinKey::Input(InputKey { name: name.clone(), in_args }));
                if let Input::Wire(source) = input {
                    let other = self.diagram.find(&source.node);
                    let other = other.map(|other| self.pin(other, PinKey::Output(source.pin.clone())));
                    self.diagram.wires.push(WireLine { holder, other, order: 0 });
                }
            }
        }
    }

    /// A node's pin, which is added as a stranded one if the node lacks it.
    fn pin(&mut self, node: usize, key: PinKey) -> PinIndex {
        const MOST_TO_SEARCH: usize = 32;
        let pins = &mut self.diagram.nodes[node].pins;
        let pin = if pins.len() <= MOST_TO_SEARCH {
            pins.iter().position(|pin| pin.key == key).unwrap_or(pins.len())
        } else {
            let index = || pins.iter().map(|pin| pin.key.clone()).zip(0..).collect();
            *self.crowded.entry(node).or_insert_with(index).entry(key.clone()).or_insert(pins.len())
        };
        if pin == pins.len() {
            pins.push(PinSpot { key, ty: Type::UNKNOWN, input: None, stranded: true, y: 0.0 });
        }
        PinIndex { node, pin }
    }
}
