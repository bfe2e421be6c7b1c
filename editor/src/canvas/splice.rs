//! Puts a node in the middle of a wire: one that is dropped there, or one that converts the wire's type.

use egui::{Rect, vec2};
use wirework_graph::{
    Source, Type,
    document::Input,
    edit::{Edit, InputKey},
    geometry::{GRID, PinIndex, PinKey},
    signature::Signature,
};

use super::{
    connect, offers, place, rows,
    view::{View, whole},
};
use crate::sheet::Sheet;

/// The edits that lead a wire through a node, if the node has pins for it that are free.
pub fn through(sheet: &Sheet<'_>, view: &View, wire: usize, node: usize) -> Option<Vec<Edit>> {
    let (diagram, wire) = (&view.diagram, &view.diagram.wires[wire]);
    let (from, to) = diagram.ends(wire).filter(|(from, to)| from.node != node && to.node != node)?;
    let is_in_use = |pin: PinIndex| diagram[pin].is_wired && !matches!(diagram[pin].key, PinKey::Input(_));
    if view.all_pins(node).any(is_in_use) {
        return None;
    }
    if diagram[from].key.is_flow() {
        let input = view.pins(node).find(|pin| matches!(diagram[*pin].key, PinKey::FlowIn(_)))?;
        let output = rows::flow_outputs(view, node).next()?;
        let mut targets = connect::targets(sheet, diagram, from);
        let onward = std::mem::replace(targets.get_mut(wire.order)?, connect::target(diagram, input));
        return Some(vec![connect::set_flow(diagram, from, targets), connect::set_flow(diagram, output, vec![onward])]);
    }
    let free = || view.pins(node).filter(|pin| !diagram[*pin].is_wired);
    if view.all_pins(node).any(|pin| diagram[pin].key.is_flow()) {
        return None;
    }
    let inward = free().find_map(|input| connect::connect(sheet, diagram, from, input).ok())?;
    let onward = free().find_map(|output| connect::connect(sheet, diagram, output, to).ok())?;
    Some(vec![inward, onward])
}

/// The node type that would let a wire run between two pins whose types differ.
pub fn converter<'a>(sheet: &Sheet<'a>, view: &View, from: PinIndex, to: PinIndex) -> Option<&'a Signature> {
    let (output, input) = (&view.diagram[from], &view.diagram[to]);
    let is_data = matches!((&output.key, &input.key), (PinKey::Output(_), PinKey::Input(_)));
    if !is_data || !connect::takes_wires(input) || connect::accepts(sheet, view.id(to.node), input, &output.ty) {
        return None;
    }
    let id = match (&output.ty, &input.ty) {
        (_, Type::Text) => "text.format",
        (Type::Float, Type::Int) => "math.round",
        (Type::Text, Type::Int) => "text.parse_int",
        (Type::Text, Type::Float) => "text.parse_float",
        (Type::Object, Type::Bool) => "object.exists",
        (Type::Object, Type::Vec2) => "object.position",
        _ => return None,
    };
    sheet.catalog.get(id).filter(|_| !connect::depends_on(sheet, view.id(from.node), view.id(to.node)))
}

/// The edits that join two pins through a new node of the type that [`converter`] gave.
pub fn convert(sheet: &Sheet<'_>, view: &View, from: PinIndex, to: PinIndex, converter: &Signature) -> Vec<Edit> {
    let (Some(input), Some(output), PinKey::Input(pin)) =
        (converter.inputs.first(), converter.outputs.first(), &view.diagram[to].key)
    else {
        return Vec::new();
    };
    let (id, node) = offers::new_node(sheet, &converter.id);
    let between = Rect::from_center_size(view.anchor(from).lerp(view.anchor(to), 0.5), vec2(8.0, 3.0) * GRID);
    let at = place::snap(view.free_below(between).min);
    let read = |node, pin| Some(Input::Wire(Source { node, pin }));
    let inward = read(view.id(from.node).clone(), view.diagram[from].key.name().clone());
    let mut edits = view.write_down(sheet);
    edits.extend([
        Edit::AddNode { id: id.clone(), node, at: Some(whole(at)) },
        Edit::SetInput { node: id.clone(), pin: InputKey { name: input.name.clone(), in_args: false }, input: inward },
        Edit::SetInput { node: view.id(to.node).clone(), pin: pin.clone(), input: read(id, output.clone()) },
    ]);
    edits
}
