//! The player's input, by the actions that `project.ron` names.

use wirework_vm::{Action, Context, Input, Library, NodeType, Vec2, node};
use wirework_world::{PRESSED, RELEASED, World};

pub(super) fn register(library: &mut Library<World>) {
    library.add(PRESSED, NodeType::event_with::<Action, ()>("Starts a flow when an action is pressed.", "action"));
    library.add(RELEASED, NodeType::event_with::<Action, ()>("Starts a flow when an action is released.", "action"));
    library.add("input.held", held());
    library.add("input.axis", axis());
    library.add("input.direction", direction());
    library.add("input.pointer", pointer());
}

node! {
    /// Whether an action is held down. It is false wherever input does not reach: under a screen, a dialogue or a lock.
    fn held(cx: &Context<World>, action: Action) -> bool {
        cx.host.is_held(action) && cx.host.hears_input(cx, cx.this())
    }

    /// -1 while only the first action is held, 1 while only the second is, and otherwise 0.
    fn axis(cx: &Context<World>, negative: Action, positive: Action) -> f64 {
        between(cx, negative, positive)
    }

    /// Where four actions point, with a length of 1 even on a diagonal, or else (0, 0).
    fn direction(
        cx: &Context<World>,
        left: Action = action("left"),
        right: Action = action("right"),
        up: Action = action("up"),
        down: Action = action("down"),
    ) -> Vec2 {
        let way = Vec2::new(between(cx, left, right), between(cx, up, down));
        way * (1.0 / way.length().max(1.0))
    }

    /// Where the mouse points, in pixels from the screen's top left corner.
    fn pointer(cx: &Context<World>) -> Vec2 {
        let (x, y) = cx.host.pointer();
        Vec2::new(x.into(), y.into())
    }
}

fn action(name: &str) -> Input {
    Input::Name(name.into())
}

fn between(cx: &Context<'_, World>, negative: Action, positive: Action) -> f64 {
    let way = i8::from(cx.host.is_held(positive)) - i8::from(cx.host.is_held(negative));
    if way != 0 && cx.host.hears_input(cx, cx.this()) { way.into() } else { 0.0 }
}
