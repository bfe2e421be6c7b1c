//! `wirework explore`, on a small story with one thing changed in each test.

mod lantern;
mod merging;

use super::*;

const GATE: &str = r#"
    "used": (is: "trigger.interact", then: { "out": ["fits"] }),
    "fits": (is: "flow.branch", with: { "condition": Expr("has_item('key')") }, then: { "true": ["open"] }),
    "open": (is: "object.set_solid", with: { "solid": Bool(false) }),"#;
const SMITH: &str = r#"
    "talk": (is: "trigger.interact", then: { "out": ["once"] }),
    "once": (is: "flow.once", then: { "out": ["give"] }),
    "give": (is: "item.give", with: { "item": Text("key") }),"#;
const BELL: &str = r#"
    "used": (is: "trigger.interact", then: { "out": ["ring"] }),
    "ring": (is: "var.set", with: { "name": Name("global.rung"), "value": Bool(true) }),"#;
const QUEST: &str = r#"
    "start": (is: "event.start", then: { "out": ["climb"] }),
    "climb": (is: "quest.stage", with: { "name": Text("climb") }, then: { "objectives": ["ring"], "done": ["won"] }),
    "ring": (is: "quest.objective", with: { "text": Text("Ring the bell"), "condition": Expr("global.rung") }),
    "won": (is: "quest.succeed"),"#;
const SOLID: &str = "collider: (size: (16, 16))";
const TRIGGER: &str = "collider: (size: (8, 8), offset: (0, -4), trigger: true)";

/// The smith gives the key of a gate, behind which a bell ends the quest. A door leads to a cellar, and another back.
/// `extra`, in the yard's bottom row, has no nodes yet.
fn keep() -> Folder {
    let folder = Folder::empty();
    folder.write(
        "project.ron",
        r#"Project(
            format: 1, start: "yard", player: "hero", graphs: ["game"], tick_rate: 20, events: { "go": {} },
            globals: { "rung": (type: Bool), "flag": (type: Bool), "count": (type: Int) },
            items: { "key": (name: "Key", price: 10), "gold": (hidden: true), "cake": (name: "Cake", price: 4) },
            stats: { "max_hp": (default: 10), "hp": (cap: "max_hp"), "speed": () },
        )"#,
    );
    folder.write(
        "yard.level.ron",
        r#"Level(format: 1, entry: "entry", tiles: (size: (8, 3), collision: ["....#...", "........", "....#..."]), objects: {
            "entry": (at: (40, 28)), "smith": (prefab: "smith", at: (8, 16)), "gate": (prefab: "gate", at: (72, 32)),
            "bell": (prefab: "bell", at: (120, 32)), "down": (prefab: "down", at: (56, 16)),
            "extra": (prefab: "extra", at: (8, 48)),
        })"#,
    );
    folder.write(
        "cellar.level.ron",
        r#"Level(format: 1, tiles: (size: (3, 1), collision: ["..."]), objects: {
            "entry": (at: (8, 12)), "up": (prefab: "up", at: (40, 16)),
        })"#,
    );
    graph(
        &folder,
        "game",
        r#""start": (is: "event.start", then: { "out": ["begin"] }), "begin": (is: "quest.begin", with: { "quest": Name("story") }),"#,
    );
    graph(&folder, "story", QUEST);
    let door = |to: &str| {
        format!(
            r#""in": (is: "trigger.enter", then: {{ "out": ["go"] }}), "go": (is: "level.teleport", with: {{ "to": Ref("{to}") }}),"#
        )
    };
    (folder.prefab("hero", r#"collider: (size: (8, 8)), walker: (speed: 80), items: { "gold": 10 }"#, ""))
        .prefab("smith", SOLID, SMITH)
        .prefab("gate", SOLID, GATE)
        .prefab("bell", SOLID, BELL)
        .prefab("down", TRIGGER, &door("cellar/entry"))
        .prefab("up", TRIGGER, &door("yard/entry"))
        .prefab("extra", SOLID, "")
}

fn graph(folder: &Folder, name: &str, nodes: &str) {
    folder.write(&format!("{name}.graph.ron"), format!("Graph(format: 1, nodes: {{ {nodes} }})"));
}

/// The keep, in which talking to `extra` runs the node `first` of these.
fn with_extra(nodes: &str) -> Folder {
    let folder = keep();
    graph(&folder, "extra", &format!(r#""talk": (is: "trigger.interact", then: {{ "out": ["first"] }}), {nodes}"#));
    folder
}

impl Ran {
    #[track_caller]
    fn is_clean(&self) {
        self.says(0, &["The search was complete", "No findings. No state is soft-locked."]);
    }

    /// The files of the tests that it has written.
    fn tests(&self) -> Vec<&str> {
        self.out.lines().filter_map(|line| Some(line.split_once(" fails at step ")?.0.trim())).collect()
    }
}

/// Explores, and expects one finding whose test fails in some way. Gives that test's file.
#[track_caller]
fn finds(folder: &Folder, finding: &[&str], failure: &[&str]) -> String {
    let ran = folder.command("explore");
    let [test] = ran.says(1, finding).tests()[..] else { panic!("wanted one test in\n{}", ran.out) };
    folder.command(&format!("test {test}")).says(1, failure).says(1, &["0 passed, 1 failed"]);
    test.into()
}

#[test]
fn a_sound_story_is_explored_in_full_and_nothing_is_written() {
    let folder = keep();
    folder.command("explore --deny-incomplete").says(0, &["`story`", "reached      ending      story/won"]).is_clean();
    assert!(!folder.path("tests").exists());
}

#[test]
fn a_key_that_can_be_sold_is_a_soft_lock_whose_test_passes_once_it_is_mended() {
    let folder = with_extra(
        r#""first": (is: "dialogue.choice", with: { "option1": Text("Leave"), "option2": Text("Sell") }, then: { "2": ["sell"] }),
        "sell": (is: "item.sell", with: { "item": Text("key") }),"#,
    );
    let finding = ["soft-lock: the quest `story` can no longer end", "`yard/extra`", "\"Sell\"", "not has_item('key')"];
    let test = finds(&folder, &finding, &["expected `not is_solid(Ref('yard/gate'))`"]);
    folder.edit("extra.graph.ron", r#"Text("key")"#, r#"Text("cake")"#);
    folder.command(&format!("test {test}")).says(0, &["1 passed"]);
    folder.command("explore").is_clean();
}

#[test]
fn a_one_way_door_is_a_soft_lock() {
    let folder = keep();
    graph(&folder, "up", "");
    finds(&folder, &["soft-lock", "after entering `yard/down`", "current_level() == 'cellar'"], &["is in `yard`"]);
}

#[test]
fn one_who_vanishes_too_early_is_a_soft_lock() {
    let folder = with_extra(r#""first": (is: "var.set", with: { "name": Name("global.flag"), "value": Bool(true) }),"#);
    folder.edit("yard.level.ron", "at: (8, 16)", r#"at: (8, 16), present: "not global.flag""#);
    finds(
        &folder,
        &["soft-lock", "`yard/extra`", "not is_present(Ref('yard/smith'))"],
        &["`smith`, which is not present"],
    );
}

#[test]
fn an_assertion_on_one_path_of_a_dialogue_is_found() {
    let folder = with_extra(
        r#""first": (is: "dialogue.choice", with: { "option1": Text("No"), "option2": Text("Yes") }, then: { "2": ["again"] }),
        "again": (is: "dialogue.choice", with: { "option1": Text("Really"), "option2": Text("No") }, then: { "1": ["check"] }),
        "check": (is: "debug.assert", with: { "condition": Expr("is_solid(Ref('yard/gate'))"), "message": Text("shut\u{1b}") }),"#,
    );
    let finding = ["failed assertion: extra.graph.ron: node `check`", "not complete", "what follows a fault"];
    finds(&folder, &finding, &["a flow faulted", "an assertion failed: shut"]);
    assert!(!folder.command("explore").out.contains('\u{1b}'));
}

#[test]
fn a_fault_that_needs_a_third_visit_is_found() {
    let folder = with_extra(
        r#""first": (is: "var.set", with: { "name": Name("global.count"), "value": Expr("global.count + 1") }, then: { "out": ["say"] }),
        "say": (is: "dialogue.say", with: { "text": Text("{6 / (3 - global.count)} each") }),"#,
    );
    finds(&folder, &["fault: extra.graph.ron: node `say`", "by zero"], &["a flow faulted", "by zero"]);
}

#[test]
fn a_cutscene_that_never_ends_is_a_hang() {
    let folder = with_extra(
        r#""first": (is: "cutscene.play", then: { "body": ["stall"] }),
        "stall": (is: "flow.wait_until", with: { "condition": Expr("has_item('key')") }),"#,
    );
    finds(
        &folder,
        &["hang: the player never gets the controls back after interacting with `yard/extra`"],
        &["has not ended"],
    );
}

#[test]
fn a_menu_with_no_way_out_is_a_soft_lock_and_a_game_over_is_not() {
    let folder = with_extra(r#""first": (is: "screen.open", with: { "screen": Name("game_over") }),"#);
    let menu = r#""start": (is: "event.start", then: { "out": ["note"] }),
        "note": (is: "item.take", with: { "item": Text("key") }, then: { "taken": ["menu"], "lacking": ["menu"] }),
        "menu": (is: "ui.menu", with: { "items": List([Text("Again")]), "can_cancel": Bool(false) }, then: { "chosen": ["again"] }),
        "again": (is: "game.restart"),"#;
    graph(&folder, "game_over", menu);
    folder.command("explore").is_clean();
    graph(&folder, "game_over", &menu.replace(r#"["again"]"#, r#"["menu"]"#));
    finds(&folder, &["soft-lock", "cannot get out of the choice or screen"], &["expected `has_succeeded('story')`"]);
}

#[test]
fn a_story_that_can_never_end_is_played_as_far_as_it_goes() {
    let folder = keep();
    folder.edit("smith.graph.ron", r#"Text("key")"#, r#"Text("cake")"#);
    let finding =
        ["soft-lock: the quest `story` can never end", "\"Ring the bell\"", "not reached  ending      story/won"];
    finds(&folder, &finding, &["no way to `bell`"]);
}

/// The keep with an ending screen, which has another tale for one who has talked to `extra`.
fn with_two_endings() -> Folder {
    let folder = with_extra(r#""first": (is: "var.set", with: { "name": Name("global.flag"), "value": Bool(true) }),"#);
    folder.edit("bell.graph.ron", "Bool(true) }),", r#"Bool(true) }, then: { "out": ["end"] }),
        "end": (is: "screen.open", with: { "screen": Name("tale") }, then: { "closed": ["again"] }), "again": (is: "game.restart"),"#);
    graph(
        &folder,
        "tale",
        r#""start": (is: "event.start", then: { "out": ["which"] }),
        "which": (is: "flow.branch", with: { "condition": Expr("global.flag") }, then: { "true": ["kind"], "false": ["plain"] }),
        "kind": (is: "dialogue.say", with: { "text": Text("All were glad.") }, then: { "out": ["close"] }),
        "plain": (is: "dialogue.say", with: { "text": Text("It rang.") }, then: { "out": ["close"] }),
        "close": (is: "screen.close"),"#,
    );
    folder.edit("bell.graph.ron", r#"Name("tale")"#, r#"Name("tale"), "mode": Name("over")"#);
    folder
}

#[test]
fn an_ending_that_cannot_be_reached_is_found() {
    let folder = with_two_endings();
    folder
        .command("explore")
        .says(0, &["reached      ending      tale/kind", "reached      ending      tale/plain"])
        .is_clean();
    folder.edit("extra.graph.ron", "Bool(true)", "Bool(false)");
    finds(
        &folder,
        &["not reached  ending      tale/kind", "unreached: an ending is never reached"],
        &["All were glad."],
    );
}

#[test]
fn without_a_quest_the_endings_are_the_goal_and_flags_can_name_both() {
    let folder = with_two_endings();
    graph(&folder, "game", "");
    fs::remove_file(folder.path("story.graph.ron")).unwrap();
    folder.command("explore").says(0, &["no main quest", "tale/kind"]).is_clean();
    graph(&folder, "up", "");
    finds(&folder, &["soft-lock: the story can no longer end"], &["is in `yard`"]);

    let folder = keep();
    folder
        .command("explore --quest story --ending smith/give")
        .says(0, &["reached      ending      smith/give"])
        .is_clean();
    folder.command("explore --quest stor").failed_with(&["there is no quest `stor`", "story"]);
    folder.command("explore --ending smith/giv").failed_with(&["no node `giv` in `smith`", "give"]);
    folder.command("explore --ending smith").failed_with(&["GRAPH/NODE"]);
    assert_eq!(
        ["--time 0", "--time NaN", "--memory 0"].map(|flag| folder.command(&format!("explore {flag}")).status),
        [2; 3]
    );
    folder.edit("gate.graph.ron", "has_item", "has_itme");
    folder.command("explore").failed_with(&["has_itme"]);
}

#[test]
fn it_replaces_its_own_tests_and_no_others() {
    let folder = keep();
    graph(&folder, "up", "");
    let first = folder.command("explore --seed 7").tests().concat();
    assert_eq!(folder.command("explore --seed 7").tests(), [&first]);
    assert!(fs::read_to_string(folder.path(&first)).unwrap().contains("Seed(7)"));
    folder.write(&first, "mine");
    assert_eq!(folder.command("explore").tests(), [first.replace(".test", "_2.test")]);
    assert_eq!(fs::read_to_string(folder.path(&first)).unwrap(), "mine");
    assert!(folder.command("explore --out elsewhere").tests()[0].starts_with("elsewhere"));
}
