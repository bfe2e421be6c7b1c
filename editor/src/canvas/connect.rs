//! Which pins a wire can join, and the edits that make and remove wires.

use std::collections::HashSet;

use wirework_graph::{
    NodeId, Source, Target, Type,
    document::Input,
    edit::Edit,
    geometry::{Diagram, PinIndex, PinKey, PinSpot, WireLine},
    signature::Role,
};

use crate::sheet::Sheet;

/// The edit that joins two pins, given in either order, or else why they cannot be joined.
pub fn connect(sheet: &Sheet<'_>, diagram: &Diagram, a: PinIndex, b: PinIndex) -> Result<Edit, String> {
    let (from, to) = if diagram[a].key.is_output() { (a, b) } else { (b, a) };
    let (source, reader) = (&diagram.nodes[from.node].id, &diagram.nodes[to.node].id);
    fits(sheet, diagram, from, to)?;
    match (&diagram[from].key, &diagram[to].key) {
        (PinKey::FlowOut(output), PinKey::FlowIn(_)) => {
            let target = target(diagram, to);
            if diagram.wires.iter().any(|wire| wire.holder == from && wire.other == Some(to)) {
                return Err("These pins are already joined.".into());
            }
            Ok(Edit::ConnectFlow { node: source.clone(), output: output.clone(), target })
        }
        (PinKey::Output(output), PinKey::Input(pin)) if !depends_on(sheet, source, reader) => {
            let input = Some(Input::Wire(Source { node: source.clone(), pin: output.clone() }));
            Ok(Edit::SetInput { node: reader.clone(), pin: pin.clone(), input })
        }
        _ => Err("This value would depend on itself.".into()),
    }
}

/// Whether a wire could run from one pin to the other, going by those two alone. It is cheap enough for every pin.
pub fn fits(sheet: &Sheet<'_>, diagram: &Diagram, from: PinIndex, to: PinIndex) -> Result<(), String> {
    let (output, input) = (&diagram[from], &diagram[to]);
    let name = input.key.name();
    if output.key.is_output() == input.key.is_output() {
        return Err(format!("Both pins are {}.", if input.key.is_output() { "outputs" } else { "inputs" }));
    }
    if output.key.is_flow() != input.key.is_flow() {
        return Err("A flow pin joins only a flow pin, and a data pin only a data pin.".into());
    }
    if let Some(stranded) = [output, input].into_iter().find(|pin| pin.stranded) {
        return Err(format!("The node has no pin `{}`.", stranded.key.name()));
    }
    if !takes_wires(input) {
        return Err(format!("`{name}` is set on the node, and takes no wire."));
    }
    if !accepts(sheet, &diagram.nodes[to.node].id, input, &output.ty) {
        return Err(format!("`{name}` takes {}, but this wire carries {}.", input.ty, output.ty));
    }
    Ok(())
}

/// How the document names a flow input.
pub fn target(diagram: &Diagram, pin: PinIndex) -> Target {
    let is_first = pin.pin == 0 && !diagram[pin].stranded;
    Target { node: diagram.nodes[pin.node].id.clone(), input: (!is_first).then(|| diagram[pin].key.name().clone()) }
}

/// The wires of a flow output.
pub fn targets(sheet: &Sheet<'_>, diagram: &Diagram, output: PinIndex) -> Vec<Target> {
    let node = sheet.graph.nodes.get(&diagram.nodes[output.node].id);
    node.and_then(|node| node.then.get(diagram[output].key.name())).cloned().unwrap_or_default()
}

/// The edit that replaces the wires of a flow output.
pub fn set_flow(diagram: &Diagram, output: PinIndex, targets: Vec<Target>) -> Edit {
    Edit::SetFlow { node: diagram.nodes[output.node].id.clone(), output: diagram[output].key.name().clone(), targets }
}

/// The edit that has a flow wire run one place earlier or later among its output's, if it can.
pub fn reorder(sheet: &Sheet<'_>, diagram: &Diagram, wire: &WireLine, by: isize) -> Option<Edit> {
    let mut targets = targets(sheet, diagram, wire.holder);
    let other = wire.order.checked_add_signed(by).filter(|other| (*other).max(wire.order) < targets.len())?;
    targets.swap(wire.order, other);
    diagram[wire.holder].key.is_flow().then(|| set_flow(diagram, wire.holder, targets))
}

/// Whether the pin has a socket. Settings do not.
pub fn takes_wires(pin: &PinSpot) -> bool {
    pin.input.as_ref().is_none_or(|input| input.role == Role::Data)
}

/// The edit that removes a wire.
pub fn disconnect(sheet: &Sheet<'_>, diagram: &Diagram, wire: &WireLine) -> Option<Edit> {
    let node = diagram.nodes[wire.holder.node].id.clone();
    match &diagram[wire.holder].key {
        PinKey::Input(pin) => Some(Edit::SetInput { node, pin: pin.clone(), input: None }),
        PinKey::FlowOut(output) => {
            let target = sheet.graph.nodes.get(&node)?.then.get(output)?.get(wire.order)?.clone();
            Some(Edit::DisconnectFlow { node, output: output.clone(), target })
        }
        PinKey::FlowIn(_) | PinKey::Output(_) => None,
    }
}

/// The edits that remove all of a pin's wires.
pub fn disconnect_pin(sheet: &Sheet<'_>, diagram: &Diagram, pin: PinIndex) -> Vec<Edit> {
    let wires = diagram.wires.iter().filter(|wire| wire.holder == pin || wire.other == Some(pin));
    wires.filter_map(|wire| disconnect(sheet, diagram, wire)).collect()
}

/// The pins at the other ends of a pin's wires.
pub fn far_ends(diagram: &Diagram, pin: PinIndex) -> impl Iterator<Item = PinIndex> {
    let far = move |wire: &WireLine| {
        if wire.holder == pin { wire.other } else { (wire.other? == pin).then_some(wire.holder) }
    };
    diagram.wires.iter().filter_map(far)
}

/// The edits that move all of a pin's wires to another pin, or else why one of them does not fit there.
pub fn move_wires(sheet: &Sheet<'_>, diagram: &Diagram, from: PinIndex, to: PinIndex) -> Result<Vec<Edit>, String> {
    let joins = far_ends(diagram, from).map(|far| connect(sheet, diagram, far, to)).collect::<Result<Vec<_>, _>>()?;
    if !matches!(diagram[from].key, PinKey::FlowIn(_)) {
        return Ok(disconnect_pin(sheet, diagram, from).into_iter().chain(joins).collect());
    }
    // Each wire keeps its place in the order of its output's.
    let redirect = |wire: &WireLine| {
        let mut targets = targets(sheet, diagram, wire.holder);
        *targets.get_mut(wire.order)? = target(diagram, to);
        Some(set_flow(diagram, wire.holder, targets))
    };
    Ok(diagram.wires.iter().filter(|wire| wire.other == Some(from)).filter_map(redirect).collect())
}

/// A generic pin may change its type, to any that one of its node's overloads has there.
pub fn accepts(sheet: &Sheet<'_>, node: &NodeId, pin: &PinSpot, ty: &Type) -> bool {
    let Some(input) = pin.input.as_ref().filter(|input| input.inferred) else { return pin.ty.accepts(ty) };
    let signature = sheet.graph.nodes.get(node).and_then(|node| sheet.catalog.get(&node.is));
    signature.filter(|_| !input.in_args).is_none_or(|signature| {
        let index = signature.inputs.iter().position(|declared| declared.name == input.name);
        index.is_none_or(|index| signature.overloads.iter().any(|overload| overload.inputs[index].accepts(ty)))
    })
}

/// Whether evaluating `source` evaluates `reader`. A step's outputs are stored, so the search ends at steps.
pub fn depends_on<'a>(sheet: &Sheet<'a>, source: &'a NodeId, reader: &NodeId) -> bool {
    let is_pure = |id: &NodeId| sheet.body.and_then(|body| body.shape(id)).is_some_and(|shape| shape.is_pure());
    let (mut stack, mut seen) = (vec![source], HashSet::new());
    while let Some(id) = stack.pop() {
        let Some(node) = sheet.graph.nodes.get(id).filter(|_| is_pure(id) && seen.insert(id)) else { continue };
        if id == reader {
            return true;
        }
        for input in node.with.values().chain(node.args.values()) {
            if let Input::Wire(wire) = input {
                stack.push(&wire.node);
            }
        }
    }
    false
}
