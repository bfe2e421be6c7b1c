//! What objects carry, and what the project says of each item.

use wirework_graph::Name;
use wirework_vm::{Failure, Library, Next, NodeType, Object, Text, names, node, outputs};
use wirework_world::{
    World,
    rules::{Exchange, ITEM_CHANGED, Item, ItemProperty, ItemTag, Whose},
};

use super::{player, this};

pub(super) fn register(library: &mut Library<World>) {
    library.add("item.give", give());
    library.add("item.take", take());
    library.add("item.transfer", transfer());
    library.add("item.loot", loot());
    library.add("item.buy", buy());
    library.add("item.sell", sell());
    library.add("item.has_item", has_item());
    library.add("item.item_count", item_count());
    library.add("item.inventory", inventory());
    library.add("item.catalogue", catalogue());
    library.add("item.item_name", item_name());
    library.add("item.item_description", item_description());
    library.add("item.item_icon", item_icon());
    library.add("item.item_is", item_is());
    library.add("item.price", price());
    library.add("item.property", property());
    let help = "Starts a flow when an object gains or loses some of an item. `count` is how many it has now.";
    library.add(ITEM_CHANGED, NodeType::event_with::<Whose, Change>(help, "of"));
}

names! {
    enum Taking { Taken = "taken", Lacking = "lacking" }
}

outputs! {
    struct Given { given: i64 }
    struct Loot { items: Vec<Text>, counts: Vec<i64> }
    struct Trade { total: i64 }
    struct Change { item: Text, count: i64, change: i64, owner: Object }
}

node! {
    /// Gives an object some of an item. `given` is less than `count` if its stack is full.
    fn give(cx: &mut Context<World>, item: Item, count: i64 = 1, target: Object = player()) -> Result<Given, Failure> {
        let (world, machine) = cx.split();
        Ok(Given { given: world.give(machine, target, &item, count)? })
    }

    /// Takes some of an item from an object. If it has too few, it keeps them and the flow takes `lacking`.
    fn take(
        cx: &mut Context<World>, item: Item, count: i64 = 1, target: Object = player(),
    ) -> Result<Next<Taking>, Failure> {
        let (world, machine) = cx.split();
        let taking = if world.take(machine, target, &item, count)? { Taking::Taken } else { Taking::Lacking };
        Ok(Next(Some(taking), ()))
    }

    /// Moves some of an item from one object to another: all of `count`, or none.
    fn transfer(
        cx: &mut Context<World>, item: Item, count: i64 = 1, from: Object = this(), to: Object = player(),
    ) -> Result<Next<Exchange>, Failure> {
        let (world, machine) = cx.split();
        Ok(Next(Some(world.exchange(machine, (from, &item, count), (to, &item, count))?), ()))
    }

    /// Moves everything that one object carries to another, as far as there is room, and lists what moved.
    fn loot(cx: &mut Context<World>, from: Object = this(), to: Object = player()) -> Result<Loot, Failure> {
        let (world, machine) = cx.split();
        let (items, counts) = world.loot(machine, from, to)?.iter().map(|(id, count)| (text(id), *count)).unzip();
        Ok(Loot { items, counts })
    }

    /// Has an object pay an item's price times `rate` for each that it gets. `lacking` means too little money.
    fn buy(
        cx: &mut Context<World>, item: Item, count: i64 = 1, rate: f64 = 1.0, money: Item = "gold",
        target: Object = player(),
    ) -> Result<Next<Exchange, Trade>, Failure> {
        let (world, machine) = cx.split();
        let total = total(world, &item, count, rate)?;
        Ok(Next(Some(world.exchange(machine, (target, &money, total), (target, &item, count))?), Trade { total }))
    }

    /// Has an object get an item's price times `rate` for each that it gives up. `lacking` means too few of them.
    fn sell(
        cx: &mut Context<World>, item: Item, count: i64 = 1, rate: f64 = 0.5, money: Item = "gold",
        target: Object = player(),
    ) -> Result<Next<Exchange, Trade>, Failure> {
        let (world, machine) = cx.split();
        let total = total(world, &item, count, rate)?;
        Ok(Next(Some(world.exchange(machine, (target, &item, count), (target, &money, total))?), Trade { total }))
    }

    /// Whether an object has at least `count` of an item.
    fn has_item(cx: &Context<World>, item: Item, count: i64 = 1, target: Object = player()) -> Result<bool, Failure> {
        Ok(cx.host.item_count(cx, target, &item)? >= count)
    }

    /// How many of an item an object has.
    fn item_count(cx: &Context<World>, item: Item, target: Object = player()) -> Result<i64, Failure> {
        cx.host.item_count(cx, target, &item)
    }

    /// The items that an object has any of, in order of id: those with a tag, or all. Hidden ones are left out.
    fn inventory(cx: &Context<World>, tag: ItemTag = "", target: Object = player()) -> Vec<Text> {
        let has_any = |id: &&Name| cx.host.item_count(cx, target, id).is_ok_and(|count| count > 0);
        cx.host.listed_items(&tag).filter(has_any).map(text).collect()
    }

    /// The project's items in order of id: those with a tag, or all. Hidden ones are left out.
    fn catalogue(cx: &Context<World>, tag: ItemTag = "") -> Vec<Text> {
        cx.host.listed_items(&tag).map(text).collect()
    }

    /// An item's name for the player, or its id if it has none.
    fn item_name(cx: &Context<World>, item: Item) -> Result<Text, Failure> {
        let name = &cx.host.item(&item)?.name;
        Ok(if name.is_empty() { item.0 } else { name.as_str().into() })
    }

    /// An item's description.
    fn item_description(cx: &Context<World>, item: Item) -> Result<Text, Failure> {
        Ok(cx.host.item(&item)?.description.as_str().into())
    }

    /// An item's frame in a sheet of icons, or -1 if it has none.
    fn item_icon(cx: &Context<World>, item: Item) -> Result<i64, Failure> {
        Ok(cx.host.item(&item)?.icon.map_or(-1, i64::from))
    }

    /// Whether an item has a tag.
    fn item_is(cx: &Context<World>, item: Item, tag: ItemTag) -> Result<bool, Failure> {
        Ok(cx.host.item(&item)?.tags.iter().any(|own| **own == *tag))
    }

    /// What one of an item costs, times `rate` and rounded down, as `item.buy` and `item.sell` reckon it.
    fn price(cx: &Context<World>, item: Item, rate: f64 = 1.0) -> Result<i64, Failure> {
        total(cx.host, &item, 1, rate)
    }

    /// One of an item's properties, or 0 if it does not have that one.
    fn property(cx: &Context<World>, item: Item, name: ItemProperty) -> Result<i64, Failure> {
        Ok(cx.host.item(&item)?.properties.get(&*name).copied().unwrap_or(0))
    }
}

fn total(world: &World, item: &str, count: i64, rate: f64) -> Result<i64, Failure> {
    if !(rate.is_finite() && rate >= 0.0) {
        return Err(format!("a rate cannot be {rate}").into());
    }
    // Without the nudge, 100 at a rate of 0.29 would come to 28.
    let each = (f64::from(world.item(item)?.price) * rate + 1e-6) as i64;
    each.checked_mul(count.max(0)).ok_or_else(|| format!("{count} of `{item}` cost more than an Int can hold").into())
}

fn text(name: &Name) -> Text {
    name.as_str().into()
}
