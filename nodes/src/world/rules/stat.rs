//! Objects' stats, experience and levels.

use wirework_graph::{
    Type,
    document::LEVEL,
    signature::{Domain, Role},
};
use wirework_vm::{Call, Failure, Input, Library, Next, NodeType, Object, Param, Signature, names, node, outputs};
use wirework_world::{
    World,
    rules::{ANY_DEPLETED, DEPLETED, LEVELLED, Stat, Whose},
};

use super::player;

pub(super) fn register(library: &mut Library<World>) {
    library.add("stat.stat", stat());
    library.add("stat.stat_max", stat_max());
    library.add("stat.set", set());
    library.add("stat.change", change());
    library.add("stat.spend", spend());
    library.add("stat.give_xp", give_xp());
    library.add("stat.xp_needed", xp_needed());
    let help = "Starts a flow for each level that experience gives an object.";
    library.add(LEVELLED, NodeType::event_with::<Whose, LevelUp>(help, "of"));
    let depletion = |help| NodeType::event_with::<ChosenStat, Depletion>(help, "stat");
    library.add(DEPLETED, depletion("Starts a flow when a stat of this object falls to its minimum."));
    library.add(ANY_DEPLETED, depletion("Starts a flow when a stat of any object falls to its minimum."));
}

names! {
    enum Spending { Spent = "spent", Lacking = "lacking" }
    enum Levelling { Levelled = "levelled", NotYet = "not_yet" }
}

outputs! {
    struct Changed { value: i64, change: i64 }
    struct Levels { level: i64, gained: i64 }
    struct LevelUp { level: i64, owner: Object }
    struct Depletion { owner: Object }
}

node! {
    /// An object's stat. Every project has `level` and `xp`.
    fn stat(cx: &Context<World>, stat: Stat, target: Object = player()) -> Result<i64, Failure> {
        cx.host.stat(cx, target, &stat)
    }

    /// The most that an object's stat can be now, by its `max` and its `cap`.
    fn stat_max(cx: &Context<World>, stat: Stat, target: Object = player()) -> Result<i64, Failure> {
        Ok(cx.host.stat_range(cx, target, &stat)?.1)
    }

    /// Sets an object's stat, as near as its limits allow. Setting `level` makes the others grow to match.
    fn set(cx: &mut Context<World>, stat: Stat, value: i64, target: Object = player()) -> Result<i64, Failure> {
        let (world, machine) = cx.split();
        world.set_stat(machine, target, &stat, value)
    }

    /// Adds to an object's stat, or subtracts. `change` is what its limits let through.
    fn change(cx: &mut Context<World>, stat: Stat, by: i64, target: Object = player()) -> Result<Changed, Failure> {
        let (world, machine) = cx.split();
        let before = world.stat(machine, target, &stat)?;
        let value = world.set_stat(machine, target, &stat, before.saturating_add(by))?;
        Ok(Changed { value, change: value.saturating_sub(before) })
    }

    /// Subtracts from an object's stat, unless that would take it below its minimum.
    fn spend(
        cx: &mut Context<World>, stat: Stat, amount: i64 = 1, target: Object = player(),
    ) -> Result<Next<Spending>, Failure> {
        if amount < 0 {
            return Err(format!("an amount to spend cannot be {amount}").into());
        }
        let (world, machine) = cx.split();
        let (least, _) = world.stat_range(machine, target, &stat)?;
        let left = world.stat(machine, target, &stat)?.checked_sub(amount);
        let Some(left) = left.filter(|left| *left >= least && machine.exists(target)) else {
            return Ok(Next(Some(Spending::Lacking), ()));
        };
        world.set_stat(machine, target, &stat, left).map(|_| Next(Some(Spending::Spent), ()))
    }

    /// Gives an object experience, and each level that it pays for. `gained` counts those levels.
    fn give_xp(
        cx: &mut Context<World>, amount: i64, target: Object = player(),
    ) -> Result<Next<Levelling, Levels>, Failure> {
        let (world, machine) = cx.split();
        let gained = world.give_xp(machine, target, amount)?;
        let levelling = if gained > 0 { Levelling::Levelled } else { Levelling::NotYet };
        Ok(Next(Some(levelling), Levels { level: world.stat(machine, target, LEVEL)?, gained }))
    }

    /// The `xp` at which an object gains its next level, or 0 at the top level.
    fn xp_needed(cx: &Context<World>, target: Object = player()) -> Result<i64, Failure> {
        Ok(cx.host.xp_needed(cx, target)?.unwrap_or(0))
    }
}

/// An event node's setting, which makes each stat an event of its own.
struct ChosenStat;

impl Param for ChosenStat {
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>) {
        signature.add_input(name, Type::Int, Role::Setting(Domain::Stat), default);
    }

    fn take(_: &mut Call) -> Self {
        Self
    }
}
