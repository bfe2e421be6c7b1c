//! Draws a node's box, title, pins and labels.

use super::{
    Mark,
    colours::{self, EDGE, ERROR, FIELD, FLOW, NODE, RAISED, Rgb, SUBTITLE, TEXT, TITLE, WEAK},
    page::Page,
    pen::{Ink, Paint, Pen},
    value,
};
use crate::{
    Type,
    document::Node,
    geometry::{Align, Bounds, HEADER, INSET, LIST_TITLE, NodeBox, PinIndex, PinKey, PinSpot, ROW},
    signature::{Role, Signature},
};

pub(super) const RADIUS: f32 = 6.0;
/// The size of pins' labels and of values.
pub(super) const TEXT_SIZE: f32 = 12.5;

impl Page<'_> {
    /// Marks go `above`, where no later node hides them.
    pub fn node(&self, pen: &mut Pen, above: &mut Pen, index: usize) {
        let shown = &self.diagram.nodes[index];
        let Some(node) = self.graph.nodes.get(&shown.id) else { return };
        let (signature, mark) = (shown.node_type.map(|id| &self.catalog[id]), self.marks.nodes.get(&shown.id));
        let (name, said) = (format!("{} ({})", shown.id, node.is), mark.map_or("", |mark| &mark.tooltip));
        let mut bounds = Bounds::new(shown.position, shown.size);
        pen.group("node", &shown.id, &[&name, &node.note, said], |pen| {
            if let Some((list, 0)) = shown.row {
                list_title(pen, bounds, self.diagram.lists[list].rows.len());
                bounds.min[1] += HEADER;
            }
            if shown.row.is_some() {
                row(pen, bounds, shown, signature)
            } else {
                boxed(pen, shown, node, signature)
            }
            if let Some([x, y, width, height]) = shown.expander {
                let middle = [shown.position[0] + x + width / 2.0, shown.position[1] + y + height / 2.0];
                pen.shape(middle, &[[-4.5, -2.0], [0.0, 2.0], [4.5, -2.0]], Paint::line(WEAK, 1.4));
            }
            if let Some(colour) = mark.and_then(|mark| mark.colour) {
                let (grown, radius) = if shown.row.is_some() { (-1.0, 0.0) } else { (2.5, RADIUS + 2.0) };
                pen.rect(bounds.grown([grown; 2]), radius, Paint::line(colour, 2.5));
            }
            for pin in (0..shown.pins.len()).filter(|pin| shown.pins[*pin].is_shown) {
                self.pin(pen, PinIndex { node: index, pin }, node, signature);
            }
        });
        match (mark, shown.row) {
            (Some(mark), Some(_)) => above.badge([bounds.max[0] + 16.0, bounds.min[1] + 12.0], Align::Left, mark),
            (Some(mark), None) => above.badge([bounds.max[0] - 10.0, bounds.max[1] + 5.0], Align::Right, mark),
            (None, _) => {}
        }
    }

    fn pin(&self, pen: &mut Pen, index: PinIndex, node: &Node, signature: Option<&Signature>) {
        let (shown, pin, at) = (&self.diagram.nodes[index.node], &self.diagram[index], self.diagram.anchor(index));
        let (name, is_row) = (pin.key.name(), shown.row.is_some());
        let mark = self.marks.pins.get(&(shown.id.clone(), pin.key.clone()));
        let marked = mark.and_then(|mark| mark.colour);
        // A node of a type that is not known has only stranded pins, and its title bar says so.
        let is_wrong = pin.stranded && signature.is_some();
        let value = value::Field::new(shown, pin, node, signature);
        let draw = |pen: &mut Pen| {
            // The inputs of a row share its left edge, so only one that is wired has a socket there.
            let is_input = matches!(pin.key, PinKey::Input(_));
            if pin.is_wired || !is_input || !is_row && pin.input.as_ref().is_none_or(|input| input.role == Role::Data) {
                socket(
                    pen,
                    at,
                    pin,
                    if is_wrong { ERROR } else { marked.filter(|_| !is_input).unwrap_or(colour(pin)) },
                );
            }
            let is_usual = pin.key.is_flow() && if is_row { name == "in" || name == "out" } else { pin.y < HEADER };
            let (inset, align, room) = match pin.key {
                PinKey::Input(_) => (pin.label_x, Align::Left, pin.value[0] - pin.label_x),
                PinKey::FlowIn(_) => (INSET, Align::Left, shown.size[0] - 2.0 * INSET),
                PinKey::FlowOut(_) | PinKey::Output(_) => (-INSET, Align::Right, shown.size[0] - 2.0 * INSET),
            };
            if !is_usual {
                let ink = marked.or(is_wrong.then_some(ERROR)).unwrap_or(if is_row { WEAK } else { TEXT });
                pen.text([at[0] + inset, at[1]], align, name, Ink::plain(TEXT_SIZE, ink), room);
            }
            value.iter().for_each(|value| value.draw(pen, marked));
        };
        match [value.as_ref().map_or("", value::Field::overflow), mark.map_or("", |mark: &Mark| &mark.tooltip)] {
            ["", ""] => draw(pen),
            tooltip => pen.group("pin", name, &tooltip, draw),
        }
    }
}

/// The colour of a pin and its wires.
pub(super) fn colour(pin: &PinSpot) -> Rgb {
    if pin.key.is_flow() { FLOW } else { colours::type_colours(&pin.ty)[0] }
}

fn boxed(pen: &mut Pen, shown: &NodeBox, node: &Node, signature: Option<&Signature>) {
    let ([left, top], bounds) = (shown.position, Bounds::new(shown.position, shown.size));
    let shadow = Bounds::new([left, top + 3.0], shown.size).grown([2.0; 2]);
    pen.rect(shadow, RADIUS + 2.0, Paint::fill(Rgb(0)).faint(0.25));
    pen.rect(bounds.grown([0.5; 2]), RADIUS, Paint::fill(NODE).edged(EDGE, 1.0));
    let (bar, fill) = (Bounds::new(shown.position, [shown.size[0], HEADER]), colours::category_colour(signature));
    if shown.size[1] > HEADER {
        pen.cap(bar, RADIUS, Paint::fill(fill))
    } else {
        pen.rect(bar, RADIUS, Paint::fill(fill))
    }
    title(pen, bar.grown([-INSET, 0.0]), &shown.title, 14.0, signature);
    if let Some(first) = node.note.lines().next() {
        pen.tag([left + 5.0, top - 15.0], Align::Left, first, Ink::plain(11.5, TEXT), shown.size[0] + 24.0, RAISED);
    }
}

fn list_title(pen: &mut Pen, first: Bounds, steps: usize) {
    pen.cap(Bounds::new(first.min, [first.size()[0], HEADER]), RADIUS, Paint::fill(RAISED));
    let title = format!("{steps} step{}", if steps == 1 { "" } else { "s" });
    pen.text(
        [first.min[0] + INSET, first.min[1] + HEADER / 2.0],
        Align::Left,
        &title,
        Ink::plain(14.0, TEXT),
        LIST_TITLE,
    );
}

fn row(pen: &mut Pen, bounds: Bounds, shown: &NodeBox, signature: Option<&Signature>) {
    let [width, height] = bounds.size();
    pen.rect(bounds, 0.0, Paint::fill(NODE));
    pen.rect(Bounds::new(bounds.min, [LIST_TITLE, height]), 0.0, Paint::fill(colours::category_colour(signature)));
    pen.shape(bounds.min, &[[0.0, 0.5], [width, 0.5]], Paint::line(EDGE, 1.0));
    title(pen, Bounds::new(bounds.min, [LIST_TITLE, ROW + 2.0]).grown([-10.0, 0.0]), &shown.title, 13.0, signature);
}

fn title(pen: &mut Pen, line: Bounds, title: &str, size: f32, signature: Option<&Signature>) {
    let (y, room) = (line.middle()[1], line.size()[0]);
    let left = room - pen.text([line.min[0], y], Align::Left, title, Ink::plain(size, TITLE), room) - 4.0;
    if left > 20.0 {
        let category = signature.map_or("?", Signature::category);
        pen.text([line.max[0], y], Align::Right, category, Ink::plain(10.5, SUBTITLE), left);
    }
}

fn socket(pen: &mut Pen, at: [f32; 2], pin: &PinSpot, colour: Rgb) {
    const ARROW: [[f32; 2]; 5] = [[-5.0, -5.5], [0.5, -5.5], [6.0, 0.0], [0.5, 5.5], [-5.0, 5.5]];
    let paint = Paint::fill(if pin.is_wired { colour } else { FIELD }).edged(colour, 1.6);
    match pin.ty {
        _ if pin.key.is_flow() => pen.shape(at, &ARROW, paint),
        Type::List(_) | Type::Map(..) => pen.rect(Bounds::point(at).grown([4.5; 2]), 1.0, paint),
        _ => pen.circle(at, 4.2, paint),
    }
}
