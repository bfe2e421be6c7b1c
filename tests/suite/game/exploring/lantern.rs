//! The whole example, as it is and with a bug planted in it.
//!
//! These need an optimised binary. `WIREWORK_BINARY` names one, so that the tests themselves need not be optimised.

use super::*;

fn lantern() -> Folder {
    let folder = Folder::empty();
    run(&folder, "new . --template rpg").says(0, &[]);
    folder
}

fn run(folder: &Folder, arguments: &str) -> Ran {
    let Some(binary) = std::env::var_os("WIREWORK_BINARY") else { return folder.command(arguments) };
    let output = Command::new(binary).current_dir(folder.path("")).args(arguments.split_whitespace()).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, errors }
}

fn edited(edits: &[(&str, &str, &str)]) -> Folder {
    let folder = lantern();
    edits.iter().for_each(|(file, old, new)| folder.edit(file, old, new));
    folder
}

#[track_caller]
fn planted(edits: &[(&str, &str, &str)], finding: &[&str], failure: &[&str]) {
    expect(&edited(edits), finding, failure);
}

/// Expects a finding. Every test that is written must fail, and the first in some way.
#[track_caller]
fn expect(folder: &Folder, finding: &[&str], failure: &[&str]) {
    let ran = run(folder, "explore --time 900");
    println!("{}", ran.out);
    let tests = ran.says(1, finding).tests();
    assert!(!ran.out.contains("no test could be made"), "{}", ran.out);
    run(folder, &format!("test {}", tests[0])).says(1, failure);
    run(folder, "test tests/found").says(1, &[&format!("\n0 passed, {} failed", tests.len())]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn both_endings_are_reached_and_nothing_is_wrong() {
    let ran = run(&lantern(), "explore --time 900");
    ran.says(0, &["reached      ending      ending/blaze", "reached      ending      ending/moths"]).is_clean();
}

#[test]
#[ignore = "needs an optimised binary"]
fn a_key_that_can_be_sold() {
    let tobin = "graphs/people/tobin.graph.ron";
    let edits = [
        (tobin, r#""option3": Text("Nothing"),"#, r#""option3": Text("Sell"),"#),
        (tobin, r#""2": ["gossip"] },"#, r#""2": ["gossip"], "3": ["wares"] },"#),
        (tobin, r#""shop": (is"#, r#""wares": (is: "screen.open", with: { "screen": Name("sell") }), "shop": (is"#),
    ];
    let folder = edited(&edits);
    graph(
        &folder,
        "sell",
        r#""start": (is: "event.start", then: { "out": ["menu"] }),
        "menu": (is: "ui.menu", with: { "items": Expr("inventory()") }, then: { "chosen": ["sell"], "cancelled": ["close"] }),
        "sell": (is: "item.sell", with: { "item": Expr("inventory()[at]") }, args: { "at": Wire("menu.index") }, then: { "done": ["menu"] }),
        "close": (is: "screen.close"),"#,
    );
    expect(&folder, &["soft-lock", "`village/tobin` and choosing \"iron_key\""], &["not is_solid(Ref('forest/gate'))"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn a_one_way_door() {
    let edit = ("maps/forest.tmx", "village/from_forest", "forest/from_village");
    let early = ("levels/village.level.ron", r#""not global.met_maren""#, r#""false""#);
    planted(
        &[edit, early],
        &["soft-lock", "after entering `village/to_forest`"],
        &["`Ref('village/maren')`, which is in"],
    );
}

#[test]
#[ignore = "needs an optimised binary"]
fn a_character_who_vanishes_too_early() {
    let fen = r#"type="fen" x="499" y="374">"#;
    let leaving =
        format!(r#"{fen}<properties><property name="present" value="not has_succeeded('cat_quest')"/></properties>"#);
    planted(&[("maps/forest.tmx", fen, &leaving)], &["soft-lock", "`village/pip`"], &["`fen`, which is not present"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn an_assertion_on_one_path_of_a_dialogue() {
    let queen = "graphs/people/queen.graph.ron";
    let check = r#""check": (is: "debug.assert", with: { "condition": Expr("not has_item('bell')") }), "glow": (
"#;
    let edits = [(queen, r#""2": ["defy"] }"#, r#""2": ["defy"], "3": ["check"] }"#), (queen, "\"glow\": (\n", check)];
    planted(&edits, &["failed assertion: graphs/people/queen.graph.ron: node `check`"], &["an assertion failed"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn a_fault_with_two_glowcaps() {
    let edit = ("graphs/people/sorrel.graph.ron", "{3 - item_count('glowcap')}", "{3 / (2 - item_count('glowcap'))}");
    planted(&[edit], &["fault: graphs/people/sorrel.graph.ron: node `remind`"], &["by zero"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn an_ending_that_cannot_be_reached() {
    let edit = ("graphs/quests/glowcap_quest.graph.ron", r#"Text("winter_oil")"#, r#"Text("tonic")"#);
    let finding =
        ["not reached  ending      ending/moths", "reached      ending      ending/blaze", "No state is soft-locked"];
    planted(&[edit], &finding, &["In spring the Hollow woke"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn a_lever_that_is_not_reset() {
    let edit = ("graphs/levels/cave.graph.ron", r#", "violet.reset""#, "");
    planted(&[edit], &["soft-lock", "`cave/"], &["expected"]);
}

#[test]
#[ignore = "needs an optimised binary"]
fn an_objective_that_misses_what_was_done_before_it() {
    let quest = "graphs/quests/main_quest.graph.ron";
    let edits = [(quest, r#""3 - length(tagged('slime'))""#, r#""if length(tagged('slime')) == 1 then 2 else 0""#)];
    planted(
        &edits,
        &["soft-lock", "after coming up to `forest/slime", "\"Find Old Fen in the forest\""],
        &["expected"],
    );
}
