//! Items, inventories and shops.

use super::*;

const CHEST: &str = r#""chest": (prefab: "chest", at: (0, 0))"#;

#[test]
fn giving_stops_at_the_stack_and_taking_is_all_or_nothing() {
    let nodes = soon(
        r#"
        item.give "item": Text("potion"), "count": Int(5)
        log {$given} {item_count('potion')} {has_item('potion', 3)} {has_item('potion', 4)} {has_item('key')}
        item.take "item": Text("potion"), "count": Int(4) -> lacking
        item.take "item": Text("potion"), "count": Int(3) -> taken
        log {item_count('potion')}
        item.give "item": Text("key"), "target": Expr("none")
        log {$given} {item_count('key', none)} {has_item('key')}
        item.give "item": Text("key"), "count": Int(-1)
        "#,
    );
    let said = story(&with_hero(r#"items: { "potion": 1 }"#, &nodes, ""));
    assert_eq!(said, ["2 3 true false false", "0", "0 0 false", "fault: a count of items cannot be -1"]);
}

#[test]
fn graphs_read_what_the_project_says_of_items() {
    let nodes = soon(
        "
        log {item_name('key')}/{item_name('potion')}/{item_description('key')}/{item_icon('key')}/{item_icon('gold')}
        log {price('potion')} {price('potion', 0.5)} {property('potion', 'heal')} {property('key', 'heal')}
        log {item_is('key', 'quest')} {item_is('key', 'usable')}
        log {join(inventory(), ',')}/{join(inventory('usable'), ',')}/{join(catalogue(), ',')}/{join(catalogue('usable'), ',')}
        ",
    );
    let said = story(&with_hero(r#"items: { "gold": 9, "key": 1, "potion": 0 }"#, &nodes, ""));
    assert_eq!(said, ["Iron key/potion/It is cold./3/-1", "5 2 10 0", "true false", "key//key,potion/potion"]);
}

#[test]
fn a_trade_happens_whole_or_not_at_all() {
    let nodes = soon(
        r#"
        item.buy "item": Text("potion"), "count": Int(2) -> done
        log {$total} {item_count('gold')} {item_count('potion')}
        item.buy "item": Text("potion"), "count": Int(2), "rate": Float(0.0) -> full
        item.buy "item": Text("potion") -> lacking
        item.sell "item": Text("potion"), "count": Int(3) -> lacking
        item.sell "item": Text("potion"), "count": Int(2) -> done
        log {$total} {item_count('gold')} {item_count('potion')}
        item.buy "item": Text("potion"), "count": Int(9223372036854775807)  -> done
        "#,
    );
    let said = story(&with_hero(r#"items: { "gold": 14 }"#, &nodes, ""));
    assert_eq!(said, ["10 4 2", "4 8 0", "fault: 9223372036854775807 of `potion` cost more than an Int can hold"]);
}

#[test]
fn a_chest_can_despawn_itself_and_then_hand_over_what_fits() {
    let nodes = soon(
        r#"
        item.transfer "item": Text("potion"), "count": Int(3) -> full
        item.transfer "item": Text("key"), "count": Int(2) -> lacking
        item.transfer "item": Text("key") -> done
        object.despawn
        item.loot
        log {join($items, ',')} {$counts} {item_count('potion', self)} {item_count('key')} {item_count('gold')}
        "#,
    );
    let folder = with_hero(r#"items: { "potion": 1 }"#, "", CHEST);
    let folder = folder.prefab("chest", r#"items: { "gold": 7, "key": 1, "potion": 3 }"#, &nodes);
    assert_eq!(story(&folder), ["gold,potion [7, 2] 1 1 7"]);
}

#[test]
fn changes_are_heard_by_those_who_ask() {
    let hear = |of: &str| {
        flow(
            of,
            &format!(
                "item.changed \"of\": Name(\"{of}\")\nlog {of}: {{name($owner)}} {{$item}} {{$count}} {{$change}}"
            ),
        )
    };
    let nodes = ["player", "self", "any"].map(hear).concat() + &soon(r#"item.transfer "item": Text("key") -> done"#);
    let folder = with_hero("", "", CHEST).prefab("chest", r#"items: { "key": 2 }"#, &nodes);
    assert_eq!(
        story(&folder),
        ["self: chest key 1 -1", "any: chest key 1 -1", "player: hero key 1 1", "any: hero key 1 1"]
    );
}

#[test]
fn a_wait_for_an_item_ends_on_the_tick_that_it_is_given() {
    let waiting = flow("wait", "event.start\nflow.wait_until \"condition\": Expr(\"has_item('key')\")\nlog open");
    let folder = with_hero("", &(waiting + &soon(r#"item.give "item": Expr("'ke' + 'y'")"#)), "");
    assert_eq!(run(&mut folder.game(), 3), ["1 open"]);
}

#[test]
fn a_name_from_data_that_is_no_item_faults() {
    let folder = with_hero("", &soon(r#"item.give "item": Expr("'pot' + 'oin'")"#), "");
    assert_eq!(story(&folder), ["fault: there is no item `potoin` (did you mean `potion`?)"]);
}

#[test]
fn check_finds_a_wrong_or_missing_name_on_a_pin() {
    let folder =
        with_hero("", &soon("item.give \"item\": Text(\"potoin\")\nitem.give\nitem.give \"item\": Name(\"key\")"), "");
    assert_eq!(problems(&folder), ["there is no item `potoin`; did you mean `potion`?", "no item is chosen"]);
}

#[test]
fn check_finds_wrong_names_in_expressions_and_prefabs() {
    let nodes =
        soon("log {has_item(if true then 'key' else 'kye')}\nlog {property('key', 'hael')}\nlog {inventory('qest')}");
    let folder = with_hero(r#"items: { "gold": -1, "potion": 4, "potoin": 1 }"#, &nodes, "");
    assert_eq!(
        problems(&folder),
        [
            "there is no item `kye`; did you mean `key`?",
            "there is no item property `hael`; did you mean `heal`?",
            "there is no item tag `qest`; did you mean `quest`?",
            "a count cannot be below 0",
            "a stack of `potion` holds 3",
            "there is no item `potoin`; did you mean `potion`?",
        ]
    );
}

#[test]
fn what_no_graph_has_changed_follows_a_patch() {
    let show = flow("show", "input.pressed \"action\": Name(\"a\")\nlog {item_count('gold')} {item_count('potion')}");
    let giving = soon("item.give \"item\": Text(\"gold\")\nitem.give \"item\": Text(\"key\")");
    let folder = with_hero(r#"items: { "gold": 1, "potion": 1 }"#, &(show + &giving), "");
    let mut game = folder.game();
    run(&mut game, 2);
    folder.edit("hero.prefab.ron", r#""gold": 1, "potion": 1"#, r#""coin": 50, "potion": 2"#);
    folder.edit("hero.graph.ron", "gold", "coin");
    folder.edit("hero.graph.ron", "key", "card");
    folder.edit("project.ron", r#""gold""#, r#""coin""#);
    folder.edit("project.ron", r#""key""#, r#""card""#);
    folder.edit("project.ron", "events:", r#"renamed: { "gold": "coin" }, events:"#);
    let (mut game, notes) = patched(&game, &folder);
    assert_eq!(notes, ["the item `key` of `hero` is gone"]);
    assert_eq!(hold(&mut game, "a", 1), ["3 2 2"]);
}
