//! Whether a state is small enough to be an image.
//!
//! Copies of a list share their items, so a game can hold far more than it could ever write out.

use crate::{Value, state::State};

/// The most items that all lists, maps and structs together may have. Sixteen bytes of text count as one.
pub(crate) const MAX_ITEMS: usize = 1 << 25;

/// It stops counting at the limit.
pub(crate) fn fits(state: &State) -> bool {
    let of_objects = state.tables.iter().flat_map(|table| &table.heap).chain(&state.global_heap);
    let of_flows = state.flows.iter().flat_map(|(_, flow)| flow.heap());
    let held = state.held.values().flatten().map(|(_, args)| args);
    let of_events = state.letters.values().map(|letter| &letter.args).chain(held).flat_map(|args| &args.heap);
    let of_tickets = state.resumed.iter().flat_map(|(_, values)| values);
    of_objects.chain(of_flows).chain(of_events).chain(of_tickets).try_fold(MAX_ITEMS, room_after).is_some()
}

fn room_after(room: usize, value: &Value) -> Option<usize> {
    match value {
        Value::Text(text) => room.checked_sub(text.len() / 16),
        Value::List(list) if !list.words().is_empty() => room.checked_sub(list.len()),
        Value::List(list) => list.iter().try_fold(room.checked_sub(list.len())?, |room, item| room_after(room, &item)),
        Value::Map(map) => map.iter().flat_map(<[_; 2]>::from).try_fold(room.checked_sub(2 * map.len())?, room_after),
        Value::Struct(fields) => {
            fields.iter().try_fold(room, |room, (_, field)| room_after(room.checked_sub(1)?, field))
        }
        _ => Some(room),
    }
}
