//! The events of items and stats, and who hears each.

use wirework_vm::{Machine, Object, Refusal, Value, names};

/// The event node type that hears of items gained and lost. Its setting is a [`Whose`].
pub const ITEM_CHANGED: &str = "item.changed";
/// The event node type that hears of each level gained. Its setting is a [`Whose`].
pub const LEVELLED: &str = "stat.levelled";
/// The event node type that hears of its own object's stat falling to its minimum. Its setting is the stat.
pub const DEPLETED: &str = "stat.depleted";
/// The same for any object's.
pub const ANY_DEPLETED: &str = "stat.any_depleted";

names! {
    /// The objects that an event node wants to hear about.
    pub enum Whose {
        /// The player.
        Player = "player",
        /// Its own.
        Own = "self",
        /// All.
        Any = "any",
    }
}

/// Raises an event whose setting is a [`Whose`]. Its last parameter is the owner.
pub(super) fn tell(machine: &mut Machine, event: &str, owner: Object, args: &[Value]) -> Result<(), Refusal> {
    raise(machine, (event, "self"), Some(owner), owner, args)?;
    if owner == machine.player() {
        raise(machine, (event, "player"), None, owner, args)?;
    }
    raise(machine, (event, "any"), None, owner, args)
}

pub(super) fn tell_depleted(machine: &mut Machine, owner: Object, stat: &str) -> Result<(), Refusal> {
    raise(machine, (DEPLETED, stat), Some(owner), owner, &[])?;
    raise(machine, (ANY_DEPLETED, stat), None, owner, &[])
}

fn raise(
    machine: &mut Machine,
    (event, choice): (&str, &str),
    hearer: Option<Object>,
    owner: Object,
    args: &[Value],
) -> Result<(), Refusal> {
    let port = machine.schema().host_port(&format!("{event}:{choice}"));
    port.map_or(Ok(()), |port| machine.raise_port(hearer, port, args.iter().cloned().chain([owner.into()])))
}
