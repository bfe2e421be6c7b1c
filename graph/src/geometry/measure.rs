//! Gives a node's pins their places, and the node its size.

use super::{GRID, HEADER, INSET, LINE, LIST_TITLE, LIST_WIDTH, NodeBox, PinKey, PinSpot, ROW, optional};
use crate::document::{Input, Node};

/// Lays out a node as a box.
///
/// The usual flow pins share the title bar, so that a run of steps has straight wires. Other flow pins and the data
/// outputs come next, and then each input has a whole row for its label and value.
pub(super) fn node(shown: &mut NodeBox, node: &Node) {
    optional::choose(shown, node);
    let middle = |row: usize| HEADER + PADDING + (row as f32 + 0.5) * ROW;
    let only_flow_out = shown.pins.iter().filter(|pin| matches!(pin.key, PinKey::FlowOut(_))).count() == 1;
    let (mut left, mut right) = (Column::default(), Column::default());
    for pin in &mut shown.pins {
        pin.y = match &pin.key {
            _ if !pin.is_shown => HEADER / 2.0,
            PinKey::FlowIn(name) if name == "in" => HEADER / 2.0,
            PinKey::FlowOut(name) if name == "out" && only_flow_out => HEADER / 2.0,
            PinKey::FlowIn(name) => middle(left.add(name)),
            PinKey::FlowOut(name) => middle(right.add(name)),
            _ => continue,
        };
    }
    for pin in shown.pins.iter_mut().filter(|pin| pin.is_shown && matches!(pin.key, PinKey::Output(_))) {
        pin.y = middle(right.add(pin.key.name()));
    }

    let inputs = || shown.pins.iter().filter(|pin| is_shown_input(pin));
    let labels = inputs().map(|pin| text_width(pin.key.name(), 24)).fold(0.0, f32::max);
    let values = inputs().map(|pin| value_width(value(pin, node))).fold(0.0, f32::max);
    let value_x = INSET + labels + GAP;
    let title = text_width(&shown.title, 32) * 1.1 + text_width(node.is.split('.').next().unwrap_or_default(), 12);
    let width = (title + 2.5 * INSET).max(left.width + right.width + 3.0 * INSET).max(value_x + values + GAP);
    let width = (width.max(7.0 * GRID) / GRID).ceil() * GRID;

    let top = HEADER + PADDING;
    let mut bottom = top + left.rows.max(right.rows) as f32 * ROW;
    for pin in shown.pins.iter_mut().filter(|pin| is_shown_input(pin)) {
        bottom += place_input(pin, node, [INSET, value_x, width - GAP], bottom);
    }
    shown.expander = (shown.spare > 0).then_some([0.0, bottom, width, EXPANDER]);
    let height = match shown.expander {
        Some(_) => bottom + EXPANDER,
        None if bottom == top => HEADER,
        None => bottom + PADDING,
    };
    shown.size = [width, height];
}

/// Lays out a step as a row of a list: its title, and then its values side by side. The first row also holds the
/// list's own title bar.
pub(super) fn row(shown: &mut NodeBox, node: &Node, is_first: bool, is_last: bool) {
    const LEFT: f32 = LIST_TITLE + GAP;
    const RIGHT: f32 = LIST_WIDTH - 2.5 * GRID;
    optional::choose(shown, node);
    let top = if is_first { HEADER } else { 0.0 } + 1.0;
    let (mut x, mut y, mut bottom) = (LEFT, top, top + ROW);
    // Text that is long, or may grow so, comes last, where it can have the rest of the line.
    let mut inputs: Vec<_> = shown.pins.iter_mut().filter(|pin| is_shown_input(pin)).collect();
    inputs.sort_by_key(|pin| (value_width(value(pin, node)) >= LONG, pin.key.name() == "text"));
    let mut has_socket = false;
    for pin in inputs {
        let (label, wanted) = (text_width(pin.key.name(), 24) + 4.0, value_width(value(pin, node)));
        // Every wire of a line would end at the same point of the edge.
        if x > LEFT && (x + label + wanted.min(LONG) > RIGHT || pin.is_wired && has_socket) {
            (x, y, has_socket) = (LEFT, bottom, false);
        }
        has_socket |= pin.is_wired;
        let right = if wanted >= LONG { RIGHT } else { (x + label + wanted).min(RIGHT) };
        bottom = bottom.max(y + place_input(pin, node, [x, x + label, right], y));
        x = right + GAP;
    }

    let only_flow_out = shown.pins.iter().filter(|pin| matches!(pin.key, PinKey::FlowOut(_))).count() == 1;
    for pin in &mut shown.pins {
        match pin.key {
            PinKey::FlowIn(_) => pin.is_shown = is_first,
            PinKey::FlowOut(_) => pin.is_shown = is_last,
            PinKey::Input(_) if pin.is_shown => continue,
            PinKey::Input(_) | PinKey::Output(_) => {}
        }
        pin.y = match pin.key {
            _ if !pin.is_shown => top + ROW / 2.0,
            PinKey::FlowIn(_) => HEADER / 2.0,
            PinKey::FlowOut(_) if only_flow_out => top + ROW / 2.0,
            _ => {
                bottom += ROW;
                bottom - ROW / 2.0
            }
        };
    }
    shown.expander = (shown.spare > 0).then_some([RIGHT + 4.0, top + 2.0, 22.0, ROW - 4.0]);
    shown.size = [LIST_WIDTH, bottom + 1.0];
}

/// Above the first row and below the last.
const PADDING: f32 = 4.0;
/// On each side of a value.
const GAP: f32 = 8.0;
const EXPANDER: f32 = 16.0;
/// The width of a value whose text wraps.
const LONG: f32 = 240.0;
/// What a value's margins and the button beside it take of its width.
const AROUND_TEXT: f32 = 28.0;
const MOST_LINES: usize = 8;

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

fn is_shown_input(pin: &PinSpot) -> bool {
    pin.is_shown && matches!(pin.key, PinKey::Input(_))
}

/// What an input holds, or else its default.
fn value<'a>(pin: &'a PinSpot, node: &'a Node) -> Option<&'a Input> {
    let PinKey::Input(key) = &pin.key else { return None };
    key.get(node).or(pin.input.as_ref()?.default.as_ref())
}

/// Gives the height that the input takes.
fn place_input(pin: &mut PinSpot, node: &Node, [label_x, left, right]: [f32; 3], top: f32) -> f32 {
    let lines = match value(pin, node) {
        Some(Input::Text(text)) => lines(text, right - left - AROUND_TEXT, 0.85),
        Some(Input::Expr(text)) => lines(text, right - left - AROUND_TEXT, 0.95),
        _ => 1,
    };
    let height = ROW + (lines - 1) as f32 * LINE;
    (pin.y, pin.label_x, pin.value) = (top + ROW / 2.0, label_x, [left, top + 2.0, right - left, height - 4.0]);
    height
}

/// How many lines the text wraps to. Running text is narrower than the room that a label gets, by `scale`.
fn lines(text: &str, room: f32, scale: f32) -> usize {
    let (mut lines, mut x) = (1, 0.0);
    for word in text.split_inclusive([' ', '\n']) {
        let width = text_width(word.trim_end(), 1000) * scale;
        if x > 0.0 && x + width > room {
            (lines, x) = (lines + 1, 0.0);
        }
        lines += (width / room.max(1.0)) as usize;
        x += width % room.max(1.0) + text_width(" ", 1) * scale;
        if word.ends_with('\n') {
            (lines, x) = (lines + 1, 0.0);
        }
        if lines >= MOST_LINES {
            return MOST_LINES;
        }
    }
    lines
}

/// Room for the text, or for its `most` first characters.
fn text_width(text: &str, most: usize) -> f32 {
    text.chars().take(most).map(|c| if c < '\u{2E80}' { 7.2 } else { 13.0 }).sum()
}

/// Room for a value, with its margins and the button beside it.
fn value_width(input: Option<&Input>) -> f32 {
    let text = match input {
        Some(Input::Wire(_)) => return 0.0,
        Some(Input::Text(text)) => text_width(text, 36) + 8.0,
        Some(Input::Expr(text)) => text_width(text, 36),
        Some(Input::Name(name) | Input::Ref(name)) => text_width(name, 36) + 8.0,
        Some(Input::List(_) | Input::Map(_) | Input::Struct(_)) => 180.0,
        Some(Input::Vec2(..) | Input::Color(..)) => 64.0,
        Some(Input::Int(number)) => text_width(&number.to_string(), 20),
        Some(Input::Float(number)) => text_width(&number.to_string(), 12),
        Some(Input::Bool(_)) => 0.0,
        None => 64.0,
    };
    (text.max(40.0) + AROUND_TEXT).min(LONG)
}
