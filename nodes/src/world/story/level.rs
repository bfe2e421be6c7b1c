//! Going from level to level.

use wirework_vm::{Failure, Library, NodeType, Object, Target, Text, Vec2, Waiting, node, outputs};
use wirework_world::{
    World,
    story::{ENTERED, LEFT},
};

pub(super) fn register(library: &mut Library<World>) {
    let entered = "Starts a flow when the player has come to this object's level. \
        The whole game's graphs hear of every level.";
    let left = "Starts a flow when the player is about to leave this object's level. \
        The whole game's graphs hear of every level.";
    library.add(ENTERED, NodeType::event::<Visit>(entered));
    library.add(LEFT, NodeType::event::<Visit>(left));
    library.add("level.teleport", teleport());
    library.add("level.transfer", transfer());
    library.add("level.current_level", current_level());
    library.add("level.level_of", level_of());
}

outputs! {
    struct Visit { level: Text }
}

node! {
    /// Takes the player to an object in any level, with a fade of some seconds out and in again. It waits until that
    /// level has started and shows.
    fn teleport(cx: &mut Context<World>, to: Object, offset: Vec2, fade: f64 = 0.25) -> Result<Waiting, Failure> {
        let ticket = cx.ticket();
        let (world, machine) = cx.split();
        world.teleport(machine, ticket, to, offset, fade).map(|()| Waiting::For(ticket))
    }

    /// Moves an object to another in any level, at once. It keeps its variables, its waits and every wire to it.
    fn transfer(cx: &mut Context<World>, target: Target, to: Object, offset: Vec2) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        world.transfer(machine, target.0, to, offset)
    }

    /// The name of the level that the player is in.
    fn current_level(cx: &Context<World>) -> Text {
        cx.level().map_or("", |level| cx.schema().levels.short_name(level)).into()
    }

    /// The name of an object's level. It is empty for one that belongs to the whole game.
    fn level_of(cx: &Context<World>, target: Target) -> Text {
        cx.level_of(target.0).map_or("", |level| cx.schema().levels.short_name(level)).into()
    }
}
