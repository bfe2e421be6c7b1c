//! The harness and `wirework test`: above all, that each step can fail, and says why.

mod coverage;
mod fakes;
mod flags;
mod recording;
mod rust;
mod snapshots;

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
};

use wirework::node;
use wirework_game::Project;
use wirework_graph::text::{self, Colour};
use wirework_harness::{Case, Runner, Settings};

use super::{Folder, Ran, language};

impl Ran {
    /// Each part may be on either stream.
    #[track_caller]
    pub(super) fn says(&self, status: i32, parts: &[&str]) -> &Self {
        let says_it_all = parts.iter().all(|part| self.out.contains(part) || self.errors.contains(part));
        assert!(self.status == status && says_it_all, "wanted {parts:?} in\n{}{}", self.out, self.errors);
        self
    }
}

pub(super) fn case(steps: &str) -> Case {
    Case {
        file: "x.test.ron".into(),
        name: "x".into(),
        steps: text::read_value("steps", &format!("[{steps}]")).unwrap(),
    }
}

/// Each line is `steps => a part of the report | another`, and it is the last step that must fail.
#[track_caller]
pub(super) fn fail(project: &Project, settings: Settings, table: &str) {
    let runner = Runner::new(project, settings).unwrap();
    for (steps, parts) in table.lines().map(|line| line.split_once(" => ").unwrap()) {
        let case = case(steps);
        let Err(failure) = runner.run(&case) else { panic!("{steps} passed") };
        let report = failure.report(project, Colour::Off);
        assert_eq!(failure.diagnostic.place, case.place(case.steps.len() - 1), "{steps}\n{report}");
        assert!(parts.split(" | ").all(|part| report.contains(part)), "{steps}\n{report}");
    }
}

#[test]
fn an_expectation_that_is_not_met_shows_what_was_found() {
    let table = r#"Level("cave"), Expect("big.hp == small.hp") => `big.hp` is 20 | `small.hp` is 5
        Level("cave"), Expect("big.hp > 0 and not (small.position.x + 1 > 2)") => `small.position.x + 1` is 11
        Graph("lists"), Expect("contains(map(bag, item.name), 'axe')") => `map(bag, item.name)` is []
        Graph("pure"), Until("hp == 0", 0.5) => `hp` is 20 | it was given 0.5 s | at tick 30
        Graph("pure"), Expect("1 / (hp - 20) == 0") => divided by zero
        Graph("bell"), Emitted("rang") => it did not
        Graph("bell"), Send("ring"), Emitted("rang", {"level": Int(4)}) => with level: 4 | on tick 1 with level: 5
        Graph("bell"), Send("ring"), Emitted("rang"), Emitted("rang") => it did not
        Graph("bell"), Send("ring"), NotEmitted("rang") => emitted on tick 1 | tick 1: events/bell.graph.ron: node `tell`
        Level("tower"), Send("bell.ring"), Emitted("echo.rang") => it did not
        Level("cave"), Send("small.hit", {"amount": Int(9)}), NotEmitted("small.died") => on the despawned #2
        Graph("waiting"), Wait(1.0), Logged("2"), Logged("3") => the line "3" | logged: "1"
        Graph("waiting"), NotLogged("3") => logged: "3"
        Graph("waiting"), Log([]) => to end after 0 | logged: "3"
        Graph("waiting"), Log(["3", "2"]) => line 2 to be "2" | nothing more was logged
        Graph("assert"), Send("shoot"), Send("shoot") => a flow faulted | shot with 0 arrows
        Graph("assert"), Send("shoot"), Fault("arrows") => there was no fault
        Graph("assert"), Send("shoot"), Send("shoot"), Fault("bolts") => with "bolts" | shot with 0 arrows
        Graph("assert", {"arrows": Int(0)}), Queue("shoot"), Send("shoot"), Fault("arrows") => a flow faulted"#;
    fail(&language::example().0, Settings::default(), table);
}

#[test]
fn a_mistake_in_a_step_is_named() {
    let table = r#"Graph("helth") => did you mean `health`?
        Spawn("slim") => did you mean `slime`?
        Level("cove") => did you mean `cave`?
        Start, Start => already started
        Start, Seed(1) => first step
        Expect("hp == 1") => begin with a `Start`
        Graph("health"), Expect("hpp == 1") => did you mean `hp`?
        Graph("health"), Expect("gold == 1") => did you mean `global.gold`?
        Graph("health"), Expect("hp") => expected a condition, found Int
        Graph("health"), Until("hp = 1") => write `==` to compare, at character 4
        Graph("health"), Until("hpp == 1", 0.1) => did you mean `hp`?
        Graph("health"), Let("hp", "1") => a variable already
        Graph("health"), Set("hp", Expr("0.5")) => expected Int, found Float
        Graph("health", {"hpp": Int(1)}) => did you mean `hp`?
        Graph("structs"), Set("held.price", Int(1)) => only a whole one
        Set("global.gld", Int(1)) => did you mean `gold`?
        Level("cave"), Expect("bigg.hp == 1") => did you mean `big`?
        Level("cave"), Expect("big.hpp == 1") => did you mean `hp`?
        Level("cave"), Expect("big.health.hpp == 1") => no variable `health.hpp`
        Level("cave"), Send("hit") => write `object.hit`
        Level("cave"), Send("bigg.hit") => did you mean `big`?
        Level("cave"), Send("big.hitt") => did you mean `hit`?
        Level("cave"), Send("big.hit", {"amont": Int(1)}) => did you mean `amount`?
        Level("cave"), Send("big.hit", {"amount": Text("x")}) => expected Int, found Text
        Level("cave"), NotEmitted("big.did") => did you mean `died`?
        Spawn("slime"), Send("hit", {"amount": Int(9)}), Send("hit") => is gone
        Spawn("slime"), Send("hit", {"amount": Int(9)}), Expect("slime.hp == 0") => is gone
        Spawn("slime", {"position": Vec2(NaN, 0)}) => cannot be (NaN, 0)
        Broadcast("alarn") => did you mean `alarm`?
        Press("jump") => no action `jump`
        Wait(NaN) => not NaN
        Wait(-1.0) => not -1"#;
    fail(&language::example().0, Settings::default(), table);
}

#[test]
fn steps_take_the_ticks_that_they_say_and_seeds_decide_rolls() {
    let folder = Folder::with_level(r#""it": (prefab: "it", at: (3.0, 4.0))"#).prefab(
        "it",
        "",
        r#""down": (is: "input.pressed", with: {"action": Name("a")}, then: {"out": ["say"]}),
           "up": (is: "input.released", with: {"action": Name("a")}, then: {"out": ["say"]}),
           "ping": (is: "event.input", with: {"port": Name("ping")}, then: {"out": ["roll"]}),
           "say": (is: "debug.log", with: {"text": Text("{tick()} {held('a')}")}),
           "roll": (is: "random.int", with: {"max": Int(1000000)}, then: {"out": ["rename"]}),
           "rename": (is: "object.set_name", with: {"name": Text("{n}")}, args: {"n": Wire("roll.value")})"#,
    );
    let project = folder.load();
    let runner = Runner::new(&project, Settings { reload_every_tick: true, ..Settings::default() }).unwrap();
    let steps = r#"Start, Press("a"), Ticks(2), Hold("a"), Wait(0.5), Release("a"), Until("tick() == 40"),
        Log(["1 true", "2 false", "4 true", "34 false"]),
        Set("it.position", Expr("it.position * 2")), Expect("it.position.length == 10")"#;
    assert_eq!(runner.run(&case(steps)), Ok(()));
    let roll = |seed| {
        runner.run(&case(&format!(r#"{seed} Start, Broadcast("ping"), Expect("it.name == ''")"#))).unwrap_err().found
    };
    assert_eq!(roll(""), roll("Seed(0),"));
    assert_ne!(roll(""), roll("Seed(1),"));
}

#[test]
fn reloading_finds_state_that_is_kept_outside_the_game() {
    static COUNT: AtomicI64 = AtomicI64::new(0);
    node! {
        /// Counts in a place that no save can see.
        fn leak<H>(_cx: &mut Context<H>) -> i64 {
            COUNT.fetch_add(1, Ordering::Relaxed)
        }
    }
    let folder = Folder::with_level("");
    for (name, step) in [
        ("says", r#""debug.log", with: {"text": Text("{n}")}"#),
        ("keeps", r#""object.set_name", with: {"name": Text("{n}")}"#),
    ] {
        let nodes = format!(
            r#""start": (is: "event.start", then: {{"out": ["leak"]}}), "leak": (is: "test.leak", then: {{"out": ["use"]}}),
               "use": (is: {step}, args: {{"n": Wire("leak.value")}})"#
        );
        folder.write(&format!("{name}.graph.ron"), format!("Graph(format: 1, nodes: {{ {nodes} }})"));
    }
    let mut library = wirework::nodes::standard();
    library.add("test.leak", leak());
    let project = Project::load(folder.source(), Arc::new(library));
    let table = r#"Graph("says") => its output differs | unbroken: the line "0" | reloaded: the line "1"
        Graph("keeps") => its state differs"#;
    fail(&project, Settings { reload_every_tick: true, ..Settings::default() }, table);
}

const COUNTER: &str = r#"Graph(format: 1, variables: {"n": (type: Int, value: Int(2))}, nodes: {})"#;
const CASES: &str = r#"Tests(format: 1, cases: {
    "good": [Graph("a"), Expect("n == 2")],
    "bad": [
        Graph("a"),
        Expect("n == 3"),
    ],
})"#;

#[test]
fn the_command_lists_cases_and_shows_a_failures_line() {
    let folder = Folder::empty();
    folder.write("a.graph.ron", COUNTER);
    folder.write("a.test.ron", CASES);
    for path in ["a.graph.ron", "a.test.ron"] {
        let ran = folder.command(&format!("test {path}"));
        let parts = ["FAIL a: bad\nok   a: good\n", "a.test.ron:5:9", "`n` is 2", "\n1 passed, 1 failed\n"];
        assert!(ran.status == 1 && parts.iter().all(|part| ran.out.contains(part)), "{ran:#?}");
    }
    let ran = folder.command("test a.test.ron --filter good --reload-every-tick");
    assert_eq!((ran.status, ran.out.as_str()), (0, "ok   a: good\n\n1 passed, 0 failed\n"));
    folder.command("test a.test.ron --filter god").failed_with(&["contains `god`"]);
}

#[test]
fn the_command_fails_on_a_broken_file_or_no_cases() {
    let folder = Folder::with_level("");
    folder.command("test").failed_with(&["no `*.test.ron` file"]);
    folder.write("a.graph.ron", COUNTER);
    folder.write("a.test.ron", CASES.replace("Expect", "Expct"));
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder.write("sub/b.test.ron", CASES.replace('3', "2"));
    assert_eq!(folder.command("test sub").status, 0);
    let ran = folder.command("test");
    assert!(ran.status == 1 && ran.out.ends_with("2 passed, 1 failed\n"), "{ran:#?}");
    assert!(ran.errors.contains("a.test.ron:2:26") && ran.errors.contains("did you mean `Expect`?"), "{ran:#?}");
    folder.command("check").failed_with(&["a.test.ron:2:26", "1 error"]);
    folder.write("a.graph.ron", COUNTER.replace("Int(2)", "Bool(true)"));
    folder.command("test sub").failed_with(&["a.graph.ron:1", "expected Int, found Bool"]);
}
