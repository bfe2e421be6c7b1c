//! Cases under `cargo test`, and cases that are written in Rust.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use wirework::testing::{self, Fixture, TestGame};

use super::*;

static LANGUAGE: LazyLock<Fixture> = LazyLock::new(|| Fixture::open("examples/language", wirework::nodes::standard()));

#[test]
fn a_case_in_rust_has_the_steps_of_a_file_and_reads_values() {
    let mut game = LANGUAGE.game();
    game.level("cave").fake("big").send("big.hit(amount: 1 + 1)").received("big.hit(amount: 2)");
    game.set("small.hp", 3).send("small.hit(amount: 1)").not_emitted("small.died");
    assert_eq!([game.value::<i64>("big.hp"), game.value("small.hp")], [20, 2]);
    assert_eq!(game.value::<f64>("small.hp"), 2.0);
    game.graph("flow/assert(arrows: 0)").send("shoot").fault("0 arrows").steps("Ticks(2), Wait(0.5)");
    assert_eq!(game.inner().vm.tick(), 36);
}

#[test]
fn a_step_in_rust_that_fails_panics_with_what_was_found() {
    type Misstep = fn(&mut TestGame);
    let table: [(Misstep, &str); 7] = [
        (|game| _ = game.graph("health(hp: 3)").expect("hp == 4"), "`hp` is 3"),
        (|game| _ = game.graph("helth"), "did you mean `health`?"),
        (|game| _ = game.graph("health").value::<bool>("hp"), "`hp` is Int, and not Bool"),
        (|game| _ = game.graph("health").send("hit(2)"), "door.hit(amount: 2)"),
        (|game| _ = game.graph("assert(arrows: 0)").send("shoot").ticks(1), "shot with 0 arrows"),
        // These two show when the game is dropped.
        (|game| _ = game.graph("assert(arrows: 0)").send("shoot"), "shot with 0 arrows"),
        (|game| _ = game.level("cave").fake("bigg"), "did you mean `big`?"),
    ];
    for (steps, part) in table {
        let panic = catch_unwind(AssertUnwindSafe(|| steps(&mut LANGUAGE.game()))).unwrap_err();
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn each_case_is_a_trial_and_so_is_whatever_keeps_cases_from_running() {
    let folder = Folder::with_level("");
    let run = |filter: &str| {
        let (trials, log) = (testing::trials(folder.path(""), wirework::nodes::standard()), folder.path(".log"));
        let arguments = libtest_mimic::Arguments::from_iter(["test", "--logfile", log.to_str().unwrap(), filter]);
        let conclusion = libtest_mimic::run(&arguments, trials);
        ((conclusion.num_passed, conclusion.num_failed), fs::read_to_string(log).unwrap())
    };
    assert_eq!(run("").0, (0, 1));
    folder.write("a.graph.ron", COUNTER);
    folder.write("a.test.ron", CASES);
    folder.write("b.test.ron", "Tests(");
    let (counts, log) = run("");
    assert!(counts == (1, 2) && log.contains("a.test.ron:5:9") && log.contains("b.test.ron:1"), "{log}");
    assert_eq!(run("a::good").0, (1, 0));
    folder.write("a.graph.ron", COUNTER.replace("Int(2)", "Bool(true)"));
    let (counts, log) = run("a::good");
    assert!(counts == (0, 1) && log.contains("found Bool"), "{log}");
}

#[test]
fn a_node_that_panics_fails_only_its_own_case() {
    node! {
        /// Gives up.
        fn boom<H>(_cx: &mut Context<H>) -> i64 {
            panic!("boom")
        }
    }
    let nodes = r#""start": (is: "event.start", then: {"out": ["boom"]}), "boom": (is: "test.boom")"#;
    let (folder, mut library) = (Folder::with_level("").prefab("bomb", "", nodes), wirework::nodes::standard());
    library.add("test.boom", boom());
    let project = Project::load(folder.source(), Arc::new(library));
    fail(
        &project,
        Settings::default(),
        r#"Start, Spawn("bomb") => a flow faulted | Rust function panicked: boom | node `boom`"#,
    );
}
