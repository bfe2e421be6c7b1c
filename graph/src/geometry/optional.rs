//! Which of a node's pins always show. The rest are spare until they hold a value or a wire.

use super::{NodeBox, PinKey, PinSpot};
use crate::{
    document::{Input, Node},
    signature::{Role, ShapeInput},
};

/// Marks the pins that show, and counts the spare ones.
pub(super) fn choose(shown: &mut NodeBox, node: &Node) {
    let holds = |pin: &PinSpot| {
        pin.is_wired || pin.stranded || matches!(&pin.key, PinKey::Input(key) if key.get(node).is_some())
    };
    let is_pure = !shown.pins.iter().any(|pin| pin.key.is_flow());
    let is_row = shown.row.is_some();
    let is_crowded = shown.pins.iter().filter_map(own_input).count() > MOST_UNCROWDED;
    let last_used = shown.pins.iter().filter(|pin| holds(pin)).filter_map(number).max().unwrap_or(1);
    let holds_any = shown.pins.iter().any(|pin| matches!(pin.key, PinKey::Input(_)) && holds(pin));

    let mut leading = 0;
    for pin in &mut shown.pins {
        let is_next = number(pin).map(|number| number <= last_used.saturating_add(1));
        let is_main = match (&pin.key, own_input(pin)) {
            (PinKey::FlowOut(_), _) => is_next.unwrap_or(true),
            (PinKey::FlowIn(_), _) => true,
            (PinKey::Output(_), _) => !is_row,
            (PinKey::Input(_), None) => false,
            (PinKey::Input(_), Some(input)) if is_needed(input) => {
                leading += 1;
                true
            }
            (PinKey::Input(_), Some(input)) if is_about_self(input) => is_pure,
            (PinKey::Input(_), Some(input)) => {
                let is_plain = input.default.is_none();
                let is_first = leading == 0;
                leading += usize::from(is_first || is_plain);
                match is_next {
                    _ if is_row => is_first && !holds_any,
                    Some(is_next) if is_crowded => is_next && is_plain,
                    _ => is_first || is_pure && !is_crowded || is_plain && (!is_crowded || leading <= 2),
                }
            }
        };
        pin.is_shown = is_main || holds(pin);
    }

    // The button takes most of the room that one pin would.
    let hidden = || shown.pins.iter().filter(|pin| !pin.is_shown);
    let spare = hidden().count();
    shown.spare = if spare == 1 && !is_row && hidden().all(|pin| own_input(pin).is_some()) { 0 } else { spare };
    if shown.is_expanded || shown.spare == 0 {
        shown.pins.iter_mut().for_each(|pin| pin.is_shown = true);
    }
}

/// A node with more inputs than this shows only its first two.
const MOST_UNCROWDED: usize = 4;

/// What the shape says of an input, unless it is one of those that every event or sending node has.
fn own_input(pin: &PinSpot) -> Option<&ShapeInput> {
    pin.input.as_ref().filter(|input| {
        let is_common = match input.name.as_str() {
            "busy" | "when" | "delay" | "priority" => true,
            "order" => input.role == Role::Literal,
            _ => false,
        };
        input.in_args || !is_common
    })
}

/// Whether the node means little or nothing without it.
fn is_needed(input: &ShapeInput) -> bool {
    match input.role {
        Role::Setting(_) => input.default.is_none(),
        Role::PerItem => true,
        Role::Data | Role::Literal => input.in_args,
    }
}

fn is_about_self(input: &ShapeInput) -> bool {
    matches!(&input.default, Some(Input::Expr(text)) if text == "self")
}

/// The place of a pin in a series, such as `3` or `option3`.
fn number(pin: &PinSpot) -> Option<usize> {
    let name = pin.key.name();
    name[name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len()..].parse().ok()
}
