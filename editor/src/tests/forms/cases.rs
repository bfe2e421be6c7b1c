//! The form for tests.

use wirework_graph::document::Tests;

use super::*;

const CASES: &str = "door.test.ron";

fn user(cases: &str) -> User {
    let ports = r#"inputs: { "hit": { "by": Float } }, outputs: { "broke": {} }, nodes: {"#;
    let mut user = User::new(&GRAPH.replace("nodes: {", ports));
    user.open(CASES, cases);
    user
}

#[test]
fn a_case_is_built_from_nothing() {
    let empty = "Tests(format: 1, cases: {})";
    let mut user = user(empty);
    user.fill("New case", "it breaks");
    user.fill("New step", "graph");
    user.fill("step 1", "main");
    user.fill("Add a value of step 1", "hp");
    user.fill("hp of step 1", "3");
    user.fill("New step", "send");
    user.fill("Choose for step 2", "hit");
    user.fill("Add a value of step 2", "by");
    user.click("by of step 2 is an expression");
    user.fill("by of step 2", " + hp");
    user.fill("New step", "repeat");
    user.fill("step 3", "hp == 0");
    user.fill("Limit of step 3", "5");
    user.fill("New step of step 3", "ticks");
    user.fill("step 1 of step 3", "2");
    user.click("New step");
    user.enter("has emitted");
    user.fill("step 4", "broke");
    let steps = r#"Graph("main", { "hp": Int(3) }), Send("hit", { "by": Expr("0.0 + hp") }),
        RepeatUntil("hp == 0", [Ticks(2)], 5), Emitted("broke")"#;
    user.assert_saves::<Tests>(CASES, &format!(r#"cases: {{ "it breaks": [{steps}] }}"#));
    user.assert_undoes(17, CASES, empty);
}

#[test]
fn the_steps_for_fakes_and_stored_traces_offer_what_they_can_name() {
    let mut user = user(r#"Tests(format: 1, cases: { "a": [Graph("main")] })"#);
    user.fill("New step", "fake");
    user.fill("step 2", "main");
    user.fill("Add a value of step 2", "hp");
    user.fill("New step", "emit");
    user.fill("Choose for step 3", "bro");
    user.fill("New step", "received");
    user.fill("Choose for step 4", "hi");
    user.fill("Add a value of step 4", "by");
    user.fill("New step", "matchtr");
    user.fill("step 5", "hits");
    user.fill("New graph of step 5", "mai");
    let steps = r#"Graph("main"), Fake("main", { "hp": Int(0) }), Emit("broke"), Received("hit", { "by": Float(0.0) }),
        MatchTrace("hits", ["main"])"#;
    user.assert_saves::<Tests>(CASES, &format!(r#"cases: {{ "a": [{steps}] }}"#));
}

const WRITTEN: &str = r#"Tests(
    format: 1,
    cases: {
        // The usual way.
        "a talk": [
            Start,
            Said("Hello"),
            Wait(0.5),
        ],
        "nothing": [Read],
    },
)
"#;

#[test]
fn steps_are_changed_moved_and_removed() {
    let mut user = user(WRITTEN);
    user.fill("Kind of step 2", "NotSaid");
    user.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(user.on_disk(CASES), WRITTEN.replace("Said", "NotSaid"));
    user.drag(user.at("Move step 1"), user.at("Move step 3") + vec2(0.0, 8.0));
    user.click("Move step 2");
    user.click("Move up");
    user.assert_saves::<Tests>(
        CASES,
        r#"cases: { "a talk": [Wait(0.5), NotSaid("Hello"), Start], "nothing": [Read] }"#,
    );
    user.click("Remove step 2");
    user.assert_saves::<Tests>(CASES, r#"cases: { "a talk": [Wait(0.5), Start], "nothing": [Read] }"#);
    user.assert_undoes(4, CASES, WRITTEN);
}

#[test]
fn cases_are_opened_copied_renamed_and_removed() {
    let mut user = user(WRITTEN);
    user.click("Case nothing");
    assert!(user.sees("3 steps") && !user.sees("Kind of step 2"));
    user.fill("Duplicate nothing", "a talk");
    assert!(user.sees("That name is in use"));
    user.enter(" again");
    user.fill("Rename a talk again", "reading");
    user.click("Remove a talk");
    user.assert_saves::<Tests>(CASES, r#"cases: { "nothing": [Read], "reading": [Read] }"#);
    user.assert_undoes(3, CASES, WRITTEN);
}

#[test]
fn showing_any_kind_of_step_changes_nothing() {
    let steps = r#"Seed(7), Start, Level("x"), Graph("main", { "name": Text(""), "odd": Name("a") }), Spawn("x", { "position": Vec2(0, 0) }),
        Let("a", "1 +"), Set("hp", Int(0)), Set("x.y", List([])), Queue("hit", { "by": Int(1) }), Broadcast("x"), Press("up"), Click(0, 0),
        Choose(""), WalkTo("a"), Wait(1.0), Wait(NaN), Ticks(0), Until("a", 10.0), Screenshot("a"), Log(["a", ""]), Music(""), Heard("a"), Fault("a"),
        Fake("1 +", { "a": Int(0) }), Emit(""), Received("a.b"), NotReceived(""), MatchScreenshot(""), MatchTrace("", ["gone"])"#;
    let mut user = user(&format!(r#"Tests(format: 1, cases: {{ "all": [{steps}] }})"#));
    user.settle();
    assert!(user.sees("Kind of step 29") && !user.refuses_to_close());
}

#[test]
fn a_new_step_has_the_keyboard() {
    let mut user = user(r#"Tests(format: 1, cases: { "a": [] })"#);
    for (kind, text) in [("shown", "Hello"), ("expect", "hp == 1")] {
        user.fill("New step", kind);
        user.enter(text);
    }
    user.assert_saves::<Tests>(CASES, r#"cases: { "a": [Shown("Hello"), Expect("hp == 1")] }"#);
}
