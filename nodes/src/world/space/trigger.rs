//! The events of objects meeting.

use wirework_vm::{Library, NodeType, Object, Vec2, outputs};
use wirework_world::{
    World,
    space::{ENTER, EXIT, INTERACT, TOUCH},
};

pub(super) fn register(library: &mut Library<World>) {
    let event = |help| NodeType::event::<Contact>(help);
    library.add(ENTER, event("Starts a flow when a collider enters this trigger, or this collider enters a trigger."));
    library.add(EXIT, event("Starts a flow when a collider leaves this trigger, or this collider leaves a trigger."));
    library
        .add(INTERACT, event("Starts a flow when the player faces this object and presses `confirm`.").busy("ignore"));
    let help = "Starts a flow when this object runs into another or a wall, or another runs into it. For a wall, \
                `other` is none. `normal` points away from what was hit.";
    library.add(TOUCH, NodeType::event::<Touch>(help));
}

outputs! {
    struct Contact { other: Object }
    struct Touch { other: Object, normal: Vec2 }
}
