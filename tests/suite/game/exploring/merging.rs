//! What the explorer tells apart, what it merges, and what it admits to leaving out.

use super::*;

fn states(ran: &Ran) -> usize {
    let (before, _) = ran.out.split_once(" states and ").unwrap();
    before.rsplit(' ').next().unwrap().parse().unwrap()
}

/// The key is for sale at 10 gold, which is all that the player has.
fn with_shop(stock: &str) -> Folder {
    let folder = with_extra(&format!(
        r#""first": (is: "ui.menu", with: {{ "items": Expr("{stock}") }}, then: {{ "chosen": ["buy"] }}),
        "buy": (is: "item.buy", with: {{ "item": Wire("first.text") }}, then: {{ "done": ["first"], "lacking": ["first"] }}),"#
    ));
    graph(&folder, "smith", "");
    folder
}

#[test]
fn gold_matters_where_it_buys_what_the_story_needs() {
    with_shop("['key']").command("explore").is_clean();
    finds(
        &with_shop("['key', 'cake']"),
        &["soft-lock", "\"cake\"", "item_count('gold') == 6"],
        &["expected `has_item('key')`"],
    );
}

#[test]
fn clocks_wanderers_and_spending_money_add_no_states() {
    let plain = states(&keep().command("explore"));
    let folder = with_extra(r#""first": (is: "item.buy", with: { "item": Text("cake") }),"#);
    let idle = r#""start": (is: "event.start", then: { "out": ["stroll"] }), "stroll": (is: "walk.wander"),
        "tick": (is: "event.tick", then: { "out": ["count"] }),
        "count": (is: "var.set", with: { "name": Name("global.count"), "value": Expr("global.count + 1") }),"#;
    folder.edit("yard.level.ron", r#""entry": (at"#, r#""hen": (prefab: "hen", at: (24, 28)), "entry": (at"#);
    let ran = folder
        .prefab("hen", r#"collider: (size: (4, 4), mask: ["walls"]), walker: (speed: 20)"#, idle)
        .command("explore");
    ran.is_clean();
    assert_eq!(states(&ran), plain);
}

#[test]
fn reusing_outcomes_finds_what_playing_every_move_does() {
    let folder = with_two_endings();
    folder.edit("yard.level.ron", "at: (8, 16)", r#"at: (8, 16), present: "not global.flag or has_item('key')""#);
    let [reused, played] = ["explore", "explore --play-all"].map(|command| folder.command(command));
    let told = |ran: &Ran| ran.out.lines().filter(|line| !line.contains("moves played")).collect::<Vec<_>>().join("\n");
    assert_eq!((states(&reused), told(reused.says(1, &["soft-lock"]))), (states(&played), told(&played)));
}

#[test]
fn a_walk_goes_round_a_trigger_that_is_in_its_way() {
    let folder = keep();
    folder.edit("yard.level.ron", "at: (56, 16)", "at: (24, 32)");
    folder.edit("yard.level.ron", "at: (8, 16)", "at: (8, 32)");
    folder.command("explore").is_clean();
}

#[test]
fn a_guard_who_stands_in_the_way_blocks_it_until_he_steps_aside() {
    let aside = r#""talk": (is: "trigger.interact", with: { "when": Expr("has_item('key')") }, then: { "out": ["aside"] }),
        "aside": (is: "walk.to", with: { "position": Vec2(104, 12) }),"#;
    let folder = keep().prefab("gate", "collider: (size: (12, 12)), walker: (speed: 60)", aside);
    folder.command("explore").is_clean();
    folder.edit("gate.graph.ron", "'key'", "'cake'");
    folder.command("explore").says(1, &["soft-lock: the quest `story` can never end"]);
}

#[test]
fn waiting_is_a_move_and_so_is_hurrying() {
    let folder = keep();
    folder.edit(
        "gate.graph.ron",
        "Bool(false) }),",
        r#"Bool(false) }, then: { "out": ["wait"] }),
        "wait": (is: "flow.wait", with: { "seconds": Float(2.0) }, then: { "out": ["shut"] }),
        "shut": (is: "object.set_solid", with: { "solid": Bool(true) }),"#,
    );
    folder.command("explore").is_clean();

    let folder = keep();
    folder.edit("smith.graph.ron", r#""talk""#, r#""start": (is: "event.start", then: { "out": ["wait"] }),
        "wait": (is: "flow.wait", with: { "seconds": Float(40.0) }, then: { "out": ["leave"] }), "leave": (is: "object.despawn"), "talk""#);
    finds(&folder, &["soft-lock", "after waiting", "not is_present(Ref('yard/smith'))"], &["`smith`, which is gone"]);
}

#[test]
fn a_counter_is_followed_as_far_as_it_is_asked_about() {
    let count =
        r#""first": (is: "var.set", with: { "name": Name("global.count"), "value": Expr("global.count + 1") }),"#;
    let folder = with_extra(count);
    folder.edit("gate.graph.ron", "has_item('key')", "global.count >= 12");
    folder.command("explore").is_clean();
    folder.edit("gate.graph.ron", ">= 12", "== 12");
    folder.command("explore").says(1, &["soft-lock", "global.count == 13", "The search was complete"]);
}

#[test]
fn what_a_limit_has_cut_off_is_no_soft_lock() {
    let folder = with_extra(
        r#""first": (is: "var.set", with: { "name": Name("global.count"), "value": Expr("global.count + 1") }),"#,
    );
    graph(&folder, "smith", "");
    graph(&folder, "down", "");
    folder.edit("gate.graph.ron", "has_item('key')", "global.count * 2 > 1000");
    let cut =
        ["not complete", "the first 200 values of `global.count`", "No findings. Soft-locked states: 0. Undecided"];
    folder.command("explore").says(0, &cut);
    let folder = keep();
    graph(&folder, "up", "");
    let late = ["not complete, since its time ran out", "not explored", "No findings"];
    folder.command("explore --time 0.000001").says(0, &late);
    folder.command("explore --time 0.000001 --deny-incomplete").says(1, &late);
}

#[test]
fn dice_are_rolled_again_and_a_roll_that_may_yet_succeed_is_no_soft_lock() {
    let folder = keep();
    folder.edit("smith.graph.ron", r#"["once"]"#, r#"["roll"] }),
        "roll": (is: "random.int", with: { "min": Int(1), "max": Int(8) }, then: { "out": ["lucky"] }),
        "lucky": (is: "flow.branch", with: { "condition": Expr("roll == 3") }, args: { "roll": Wire("roll.value") }, then: { "true": ["once"]"#);
    folder.command("explore").says(0, &["reached      ending"]).is_clean();
    folder.edit("smith.graph.ron", "Int(8)", "Int(80000000)");
    folder
        .command("explore")
        .says(1, &["undecided: the quest `story` was never seen to end", "other rolls", "Soft-locked states: 0"]);
}

/// The smith gives the key only to one who beats him, and a blow does more with a cake, which `extra` sells.
fn with_duel(health: u32) -> Folder {
    let folder = with_extra(r#""first": (is: "item.buy", with: { "item": Text("cake") }),"#);
    let duel = r#""talk": (is: "trigger.interact", then: { "out": ["duel"] }),
        "duel": (is: "screen.open", with: { "screen": Name("duel") }, then: { "won": ["once"] }),
        "once": (is: "flow.once", then: { "out": ["give"] }), "give": (is: "item.give", with: { "item": Text("key") }),"#;
    folder.write(
        "duel.graph.ron",
        r#"Graph(format: 1, outputs: { "won": {} }, nodes: {
            "start": (is: "event.start", then: { "out": ["begin"] }),
            "begin": (is: "battle.begin", with: { "foes": Expr("[Ref('yard/smith')]") }, then: { "out": ["turn"] }),
            "turn": (is: "battle.next_turn", then: { "ally": ["ask"], "foe": ["ache"], "won": ["won"], "lost": ["lost"] }),
            "ask": (
                is: "dialogue.choice",
                with: { "option1": Text("Dance"), "option2": Text("Hit"), "option3": Text("Eat"), "if3": Expr("has_item('cake')") },
                then: { "1": ["turn"], "2": ["hit"], "3": ["eat"] },
            ),
            "hit": (is: "stat.change", with: { "stat": Text("hp"), "by": Int(-1), "target": Ref("yard/smith") }, then: { "out": ["turn"] }),
            "eat": (is: "item.take", with: { "item": Text("cake") }, then: { "taken": ["heal"] }),
            "heal": (is: "stat.change", with: { "stat": Text("hp"), "by": Int(9) }, then: { "out": ["turn"] }),
            "ache": (is: "stat.change", with: { "stat": Text("hp"), "by": Int(-3) }, then: { "out": ["turn"] }),
            "won": (is: "event.emit", with: { "port": Name("won") }), "lost": (is: "game.restart"),
        })"#,
    );
    folder.prefab("smith", &format!(r#"{SOLID}, stats: {{ "max_hp": {health} }}"#), duel)
}

#[test]
fn the_player_shops_for_a_hard_battle_and_one_that_is_never_won_is_undecided() {
    with_duel(6).command("explore").is_clean();
    let said = [
        "undecided: the quest `story` was never seen to end",
        "a battle that it could not always win",
        "Soft-locked states: 0",
    ];
    with_duel(60).command("explore").says(1, &said);
}

#[test]
fn what_hangs_on_input_that_it_does_not_try_is_no_soft_lock() {
    let folder = keep();
    folder.edit("gate.graph.ron", "has_item('key')", "held('up')");
    folder.command("explore").says(1, &["undecided", "asks for held keys", "Soft-locked states: 0"]);
}

#[test]
fn an_item_is_used_from_a_menu_and_a_screen_hears_a_key() {
    let folder = keep();
    graph(
        &folder,
        "gate",
        r#""go": (is: "event.input", with: { "port": Name("go") }, then: { "out": ["open"] }), "open": (is: "object.despawn"),"#,
    );
    graph(
        &folder,
        "hero",
        r#""key": (is: "input.pressed", with: { "action": Name("menu") }, then: { "out": ["open"] }),
        "open": (is: "screen.open", with: { "screen": Name("bag") }),"#,
    );
    graph(
        &folder,
        "bag",
        r#""key": (is: "input.pressed", with: { "action": Name("confirm") }, then: { "out": ["menu"] }),
        "menu": (is: "ui.menu", with: { "items": Expr("inventory()") }, then: { "chosen": ["use"], "cancelled": ["close"] }),
        "use": (is: "flow.branch", with: { "condition": Expr("id == 'key'") }, args: { "id": Wire("menu.text") }, then: { "true": ["go"], "false": ["close"] }),
        "go": (is: "event.broadcast", with: { "port": Name("go") }, then: { "out": ["close"] }), "close": (is: "screen.close"),"#,
    );
    folder.command("explore").says(0, &["reached      ending"]).is_clean();
}

#[test]
fn a_crate_that_is_pushed_into_a_corridor_is_a_soft_lock() {
    let push = r#""hit": (is: "trigger.touch", with: { "when": Expr("not global.flag") }, then: { "out": ["note"] }),
        "note": (is: "var.set", with: { "name": Name("global.flag"), "value": Bool(true) }, then: { "out": ["slide"] }),
        "slide": (is: "object.set_position", with: { "position": Vec2(88, 32) }),"#;
    let folder = keep().prefab("extra", SOLID, push);
    folder.command("explore").says(1, &["soft-lock", "after pushing `yard/extra`"]);
}

#[test]
fn a_spawned_key_is_picked_up() {
    let pickup = r#""in": (is: "trigger.enter", then: { "out": ["give"] }),
        "give": (is: "item.give", with: { "item": Text("key") }, then: { "out": ["go"] }), "go": (is: "object.despawn"),"#;
    let folder = keep().prefab("dropped", TRIGGER, pickup);
    folder.edit(
        "smith.graph.ron",
        r#""item.give", with: { "item": Text("key")"#,
        r#""object.spawn", with: { "prefab": Name("dropped"), "position": Vec2(56, 48)"#,
    );
    folder.command("explore").says(0, &["reached      ending"]).is_clean();
}

/// The keep with so many lamps in the cellar, each of which can be lit once, and a gate that wants them all and the key.
fn with_lamps(count: usize) -> Folder {
    let lamp = r#""used": (is: "trigger.interact", then: { "out": ["once"] }), "once": (is: "flow.once", then: { "out": ["add"] }),
        "add": (is: "var.set", with: { "name": Name("global.count"), "value": Expr("global.count + 1") }),"#;
    let folder = keep().prefab("lamp", SOLID, lamp);
    let lamps: String =
        (0..count).map(|at| format!(r#""lamp{at}": (prefab: "lamp", at: ({}, 32)),"#, 8 + 16 * at)).collect();
    folder.edit(
        "cellar.level.ron",
        r#"size: (3, 1), collision: ["..."]), objects: {"#,
        &format!("size: ({}, 3)), objects: {{ {lamps}", count + 1),
    );
    folder.edit("cellar.level.ron", "(8, 12)", "(8, 44)");
    folder.edit("cellar.level.ron", "(40, 16)", &format!("({}, 48)", 16 * count + 8));
    folder.edit("gate.graph.ron", "has_item('key')", &format!("has_item('key') and global.count >= {count}"));
    folder
}

#[test]
fn a_search_that_runs_out_of_memory_says_so() {
    let said = ["not complete, since its memory ran out", "not explored", "No findings. Soft-locked states: 0"];
    with_lamps(14).command("explore --memory 1 --time 3600").says(0, &said);
}

#[test]
fn a_soft_lock_is_found_among_more_states_than_can_be_explored() {
    let folder = with_lamps(24);
    graph(
        &folder,
        "extra",
        r#""talk": (is: "trigger.interact", then: { "out": ["fall"] }),
        "fall": (is: "level.teleport", with: { "to": Ref("pit/entry") }),"#,
    );
    folder.write("pit.level.ron", r#"Level(format: 1, objects: { "entry": (at: (8, 12)) })"#);
    folder
        .command("explore --memory 1 --time 3600")
        .says(1, &["soft-lock", "`yard/extra`", "since its memory ran out"]);
}
