//! Finds each node's pins and wires.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Diagram, NodeBox, PinIndex, PinKey, PinSpot, WireLine};
use crate::{
    NodeId, Type,
    document::{Input, Node},
    edit::InputKey,
    signature::Shape,
};

/// A diagram of `nodes`, which are in order of id, with no sizes or positions yet.
pub(super) fn connect<'a>(
    nodes: &[(&NodeId, &Node)],
    mut shape_of: impl FnMut(&NodeId) -> Option<Cow<'a, Shape>>,
) -> Diagram {
    let mut boxed = |id: &NodeId| {
        let pins = shape_of(id).map(|shape| pins_of(&shape)).unwrap_or_default();
        NodeBox { id: id.clone(), pins, ..NodeBox::default() }
    };
    let diagram = Diagram { nodes: nodes.iter().map(|(id, _)| boxed(id)).collect(), ..Diagram::default() };
    let indices = nodes.iter().map(|(id, _)| *id).zip(0..).collect();
    let mut wiring = Wiring { diagram, indices, crowded: FxHashMap::default() };
    for (index, (_, node)) in nodes.iter().enumerate() {
        wiring.add_flow_wires(index, node);
        wiring.add_inputs(index, node);
    }
    let mut diagram = wiring.diagram;
    for end in diagram.wires.iter().flat_map(|wire| wire.other.into_iter().chain([wire.holder])) {
        diagram.nodes[end.node].pins[end.pin].is_wired = true;
    }
    diagram
}

fn pins_of(shape: &Shape) -> Vec<PinSpot> {
    let pin = |key, ty: &Type, input| PinSpot { ty: ty.clone(), input, ..spot(key) };
    let flow_in = shape.flow_in.iter().cloned().map(PinKey::FlowIn);
    let flow = flow_in.chain(shape.flow_out.iter().cloned().map(PinKey::FlowOut));
    let outputs = shape.outputs.iter().map(|output| pin(PinKey::Output(output.name.clone()), &output.ty, None));
    let inputs = shape.inputs.iter().map(|input| {
        let key = InputKey { name: input.name.clone(), in_args: input.in_args };
        pin(PinKey::Input(key), &input.ty, Some(input.clone()))
    });
    flow.map(spot).chain(outputs).chain(inputs).collect()
}

fn spot(key: PinKey) -> PinSpot {
    let (y, label_x, value) = Default::default();
    PinSpot { key, ty: Type::UNKNOWN, input: None, stranded: false, is_wired: false, is_shown: true, y, label_x, value }
}

struct Wiring<'a> {
    diagram: Diagram,
    indices: FxHashMap<&'a NodeId, usize>,
    /// An index of the pins of each node that has too many to search.
    crowded: FxHashMap<usize, FxHashMap<PinKey, usize>>,
}

impl Wiring<'_> {
    fn add_flow_wires(&mut self, index: usize, node: &Node) {
        for (output, targets) in node.then.iter() {
            let holder = self.pin(index, PinKey::FlowOut(output.clone()));
            for (order, target) in targets.iter().enumerate() {
                let other = self.indices.get(&target.node).copied().map(|other| {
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
                    let other = self.indices.get(&source.node).copied();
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
            pins.push(PinSpot { stranded: true, ..spot(key) });
        }
        PinIndex { node, pin }
    }
}
