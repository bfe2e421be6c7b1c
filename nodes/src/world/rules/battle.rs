//! Turn order. A battle's rules are a graph around these nodes.

use wirework_vm::{Context, Failure, Input, Library, Next, Object, node, outputs};
use wirework_world::{
    World,
    rules::{Battle, Side, Stat, Turn},
};

use super::PLAYER;

pub(super) fn register(library: &mut Library<World>) {
    library.add("battle.begin", begin());
    library.add("battle.next_turn", next_turn());
    library.add("battle.join", join());
    library.add("battle.leave", leave());
    library.add("battle.end", end());
    library.add("battle.random_opponent", random_opponent());
    library.add("battle.allies", allies());
    library.add("battle.foes", foes());
    library.add("battle.opponents", opponents());
    library.add("battle.is_standing", is_standing());
    library.add("battle.fighter", fighter());
    library.add("battle.turn_order", turn_order());
    library.add("battle.battle_round", battle_round());
    library.add("battle.in_battle", in_battle());
}

outputs! {
    struct Turning { fighter: Object, round: i64 }
}

node! {
    /// Begins a battle, which lasts as long as this object. A fighter stands while its `health` is above its minimum.
    fn begin(
        cx: &mut Context<World>, foes: Vec<Object>, allies: Vec<Object> = Input::Expr(format!("[{PLAYER}]")),
        health: Stat = "hp", speed: Stat = "speed",
    ) -> Result<(), Failure> {
        if let Some(both) = allies.iter().find(|ally| !ally.is_none() && foes.contains(ally)) {
            return Err(format!("`{}` {both} cannot be on both sides", cx.name(*both)).into());
        }
        let (owner, (world, machine)) = (cx.this(), cx.split());
        world.begin_battle(machine, owner, &health, &speed)?;
        let battle = world.battle_mut(owner)?;
        allies.into_iter().try_for_each(|ally| battle.join(ally, Side::Allies))?;
        foes.into_iter().try_for_each(|foe| battle.join(foe, Side::Foes))
    }

    /// Passes the turn to the fastest fighter who stands and has had none this round, unless a side has fallen.
    /// Wire the end of each turn back to it.
    fn next_turn(cx: &mut Context<World>) -> Result<Next<Turn, Turning>, Failure> {
        let (asker, (world, machine)) = (cx.this(), cx.split());
        let turn = world.next_turn(machine, asker)?;
        let battle = world.battle_mut(asker)?;
        Ok(Next(Some(turn), Turning { fighter: battle.current(), round: battle.round() }))
    }

    /// Adds a fighter, who has a turn in this round, or has one change sides.
    fn join(cx: &mut Context<World>, fighter: Object, side: Side) -> Result<(), Failure> {
        let asker = cx.this();
        cx.host.battle_mut(asker)?.join(fighter, side)
    }

    /// Takes a fighter out of the battle, as when it flees.
    fn leave(cx: &mut Context<World>, fighter: Object = current()) -> Result<(), Failure> {
        let asker = cx.this();
        cx.host.battle_mut(asker).map(|battle| battle.leave(fighter))
    }

    /// Forgets the battle. One that a screen began needs no such node, since it goes with that screen.
    fn end(cx: &mut Context<World>) {
        let asker = cx.this();
        cx.host.end_battle(asker);
    }

    /// Picks one of a fighter's opponents who stand, or none.
    fn random_opponent(cx: &mut Context<World>, of: Object = current()) -> Object {
        let opponents = against(cx, of);
        let index = cx.random_up_to(opponents.len().saturating_sub(1) as u64);
        opponents.get(index as usize).copied().unwrap_or_default()
    }

    /// The allies who stand, in the order that they joined. With `fallen`, all of them.
    fn allies(cx: &Context<World>, fallen: bool = false) -> Vec<Object> {
        members(cx, Side::Allies, fallen)
    }

    /// The foes who stand, in the order that they joined. With `fallen`, all of them.
    fn foes(cx: &Context<World>, fallen: bool = false) -> Vec<Object> {
        members(cx, Side::Foes, fallen)
    }

    /// Those who stand on the other side from a fighter.
    fn opponents(cx: &Context<World>, of: Object = current()) -> Vec<Object> {
        against(cx, of)
    }

    /// Whether an object is in the battle, and has health left.
    fn is_standing(cx: &Context<World>, fighter: Object) -> bool {
        battle(cx).is_some_and(|battle| battle.side_of(fighter).is_some() && battle.stands(cx.host, cx, fighter))
    }

    /// The fighter whose turn it is, or none.
    fn fighter(cx: &Context<World>) -> Object {
        battle(cx).map_or(Object::NONE, Battle::current)
    }

    /// All who stand, in the order of their next turns.
    fn turn_order(cx: &Context<World>) -> Vec<Object> {
        battle(cx).map_or(Vec::new(), |battle| battle.turn_order(cx.host, cx))
    }

    /// The battle's round, from 1. It is 0 if there is no battle.
    fn battle_round(cx: &Context<World>) -> i64 {
        battle(cx).map_or(0, Battle::round)
    }

    /// Whether there is a battle.
    fn in_battle(cx: &Context<World>) -> bool {
        battle(cx).is_some()
    }
}

fn current() -> Input {
    Input::Expr("battle.fighter()".into())
}

fn battle<'a>(cx: &'a Context<'_, World>) -> Option<&'a Battle> {
    cx.host.battle(cx.this())
}

fn members(cx: &Context<'_, World>, side: Side, fallen: bool) -> Vec<Object> {
    let Some(battle) = battle(cx) else { return Vec::new() };
    battle.side(side).filter(|object| fallen || battle.stands(cx.host, cx, *object)).collect()
}

fn against(cx: &Context<'_, World>, fighter: Object) -> Vec<Object> {
    let side = battle(cx).and_then(|battle| battle.side_of(fighter));
    side.map_or(Vec::new(), |side| members(cx, side.opposite(), false))
}
