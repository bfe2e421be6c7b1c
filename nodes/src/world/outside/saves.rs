//! Save slots, restarting and quitting. All take effect when the tick ends.

use wirework_vm::{Context, Failure, Library, Next, Text, Ticket, Waiting, node};
use wirework_world::{
    World,
    outside::{Deleted, Ending, NotLoaded, Request, Saved, Stamp, slot_name},
};

pub(super) fn register(library: &mut Library<World>) {
    library.add("game.save", save());
    library.add("game.load", load());
    library.add("game.delete_save", delete_save());
    library.add("game.has_save", has_save());
    library.add("game.save_label", save_label());
    library.add("game.saves", saves());
    library.add("game.restart", restart());
    library.add("game.quit", quit());
}

const USUAL_SLOT: &str = "1";

node! {
    /// Saves the whole game to a slot, with a `label` for the player to know it by. This flow goes on from `saved`,
    /// and from `loaded` in each game that is loaded from the slot.
    fn save(cx: &mut Context<World>, slot: Text = USUAL_SLOT, label: Text) -> Result<Waiting<Next<Saved>>, Failure> {
        ask(cx, slot, |ticket, slot| Request::Save(ticket, slot, label))
    }

    /// Replaces the whole game with a slot's, this flow included. It goes on only if the slot is empty or damaged.
    fn load(cx: &mut Context<World>, slot: Text = USUAL_SLOT) -> Result<Waiting<Next<NotLoaded>>, Failure> {
        ask(cx, slot, Request::Load)
    }

    /// Empties a slot.
    fn delete_save(cx: &mut Context<World>, slot: Text = USUAL_SLOT) -> Result<Waiting<Next<Deleted>>, Failure> {
        ask(cx, slot, Request::Delete)
    }

    /// Whether a slot holds a save.
    fn has_save(cx: &Context<World>, slot: Text = USUAL_SLOT) -> bool {
        stamp(cx.host, &slot).is_some()
    }

    /// The label that a slot was saved with, or empty text.
    fn save_label(cx: &Context<World>, slot: Text = USUAL_SLOT) -> Text {
        stamp(cx.host, &slot).map(|stamp| stamp.label.clone()).unwrap_or_default()
    }

    /// The slots that hold a save, newest first.
    fn saves(cx: &Context<World>) -> Vec<Text> {
        cx.host.slots().iter().map(|(slot, _)| slot.clone()).collect()
    }

    /// Begins the game again when this tick ends, with new random numbers. Slots and volumes are kept.
    fn restart(cx: &mut Context<World>) {
        let seed = cx.random();
        cx.host.end(Ending::Restart(seed));
    }

    /// Ends the game when this tick ends, and closes its window.
    fn quit(cx: &mut Context<World>) {
        cx.host.end(Ending::Quit);
    }
}

fn ask<O>(
    cx: &mut Context<'_, World>,
    slot: Text,
    request: impl FnOnce(Ticket, Text) -> Request,
) -> Result<Waiting<O>, Failure> {
    let (slot, ticket) = (slot_name(slot)?, cx.ticket());
    cx.host.request(request(ticket, slot)).map(|()| Waiting::For(ticket))
}

fn stamp<'a>(world: &'a World, slot: &Text) -> Option<&'a Stamp> {
    world.slots().iter().find(|(name, _)| name == slot).map(|(_, stamp)| stamp)
}
