//! The player's input, by the actions that `project.ron` names.

use wirework_vm::{Action, Library, NodeType, Vec2, node};
use wirework_world::{PRESSED, RELEASED, World};

pub(super) fn register(library: &mut Library<World>) {
    library.add(PRESSED, NodeType::event::<Action, ()>("Starts a flow when an action is pressed.", "action"));
    library.add(RELEASED, NodeType::event::<Action, ()>("Starts a flow when an action is released.", "action"));
    library.add("input.held", held());
    library.add("input.axis", axis());
    library.add("input.direction", direction());
}

node! {
    /// Whether an action is held down.
    fn held(cx: &Context<World>, action: Action) -> bool {
        cx.host.is_held(action)
    }

    /// -1 while only the first action is held, 1 while only the second is, and otherwise 0.
    fn axis(cx: &Context<World>, negative: Action, positive: Action) -> f64 {
        between(cx.host, negative, positive)
    }

    /// Where four actions point, with a length of 1 even on a diagonal, or else (0, 0).
    fn direction(cx: &Context<World>, left: Action, right: Action, up: Action, down: Action) -> Vec2 {
        let way = Vec2::new(between(cx.host, left, right), between(cx.host, up, down));
        way * (1.0 / way.length().max(1.0))
    }
}

fn between(world: &World, negative: Action, positive: Action) -> f64 {
    f64::from(i8::from(world.is_held(positive)) - i8::from(world.is_held(negative)))
}
