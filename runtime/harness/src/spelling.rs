//! How the steps that the recorder and the explorer write spell texts and placed objects.

use wirework_graph::expr::is_name;
use wirework_graph::model::{PlacementId, Schema};
use wirework_vm::Machine;

/// A text as an expression spells it.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n"))
}

/// An expression for a placed object, in any level.
pub(crate) fn reference(schema: &Schema, placement: PlacementId) -> String {
    let placed = &schema.placements[placement];
    format!("Ref({})", quoted(&format!("{}/{}", schema.levels.short_name(placed.level), placed.id)))
}

/// The same, but its bare id where that will do as the game is now.
pub(crate) fn placement_name(vm: &Machine, placement: PlacementId) -> String {
    let placed = &vm.schema().placements[placement];
    let is_plain = is_name(&placed.id) && Some(placed.level) == vm.level() && !matches!(&*placed.id, "item" | "player");
    if is_plain { placed.id.to_string() } else { reference(vm.schema(), placement) }
}
