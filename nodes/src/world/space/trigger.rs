//! The events of colliders meeting triggers.

use wirework_vm::{Library, NodeType, Object, outputs};
use wirework_world::{
    World,
    space::{ENTER, EXIT},
};

pub(super) fn register(library: &mut Library<World>) {
    let event = |help| NodeType::event::<(), Contact>(help, "");
    library.add(ENTER, event("Starts a flow when a collider enters this trigger, or this collider enters a trigger."));
    library.add(EXIT, event("Starts a flow when a collider leaves this trigger, or this collider leaves a trigger."));
}

outputs! {
    struct Contact { other: Object }
}
