//! Choosing cases, seeds, JUnit's XML and watching.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::*;

fn with_cases(cases: &str) -> Folder {
    let nodes = r#""start": (is: "event.start", then: {"out": ["roll"]}), "roll": (is: "random.int", with: {"max": Int(3)}, then: {"out": ["say"]}),
        "say": (is: "debug.log", with: {"text": Text("{n}")}, args: {"n": Wire("roll.value")})"#;
    let folder = Folder::with_level("").prefab("die", "", nodes);
    folder.write("a.test.ron", format!("Tests(format: 1, cases: {{\n{cases}\n}})"));
    folder
}

#[test]
fn filters_choose_cases_and_shards_share_them_out() {
    let folder = with_cases(r#""ant": [], "anteater": [], "bee": [], "cat": [], "dog": []"#);
    let list = |flags: &str| folder.command(&format!("test --list {flags}")).out.replace("a: ", "").replace('\n', " ");
    assert_eq!(list("--filter ant --filter dog"), "ant anteater dog ");
    assert_eq!([list("--filter ant --exact"), list("--skip ant --skip dog")], ["ant ", "bee cat "]);
    assert_eq!([list("--shard 1/2"), list("--shard 2/2")], ["ant bee dog ", "anteater cat "]);
    assert_eq!(list("--skip anteater --shard 2/2"), "bee dog ");
    folder.command("test --shard 6/6").says(0, &["0 passed, 0 failed"]);
    folder.command("test --filter ant --filter cow").failed_with(&["contains `cow`"]);
    folder.command("test --skip a:").failed_with(&["every test case is skipped"]);
    for wrong in ["--shard 0/2", "--shard 3/2", "--shard 1", "--seeds 0", "--seeds 2 --bless"] {
        assert_eq!(folder.command(&format!("test {wrong}")).status, 2, "{wrong}");
    }
}

#[test]
fn many_seeds_find_those_that_fail_and_a_cases_own_seed_stays() {
    let folder = with_cases(r#""free": [Spawn("die"), NotLogged("3")]"#);
    let project = folder.load();
    let runner = Runner::new(&project, Settings::default()).unwrap();
    let passes = |seed: &u32| runner.run(&case(&format!(r#"Seed({seed}), Spawn("die"), NotLogged("3")"#))).is_ok();
    let (good, bad): (Vec<_>, Vec<_>) = (5..25).partition(passes);
    let listed = Vec::from_iter(bad.iter().map(u32::to_string)).join(", ");
    let report = format!("this was seed {}; it fails with {} of 20: {listed}\n", bad[0], bad.len());
    folder.command("test --seed 5 --seeds 20").says(1, &[&report, "0 passed, 1 failed"]);
    folder.command(&format!("test --seed {}", bad[0])).says(1, &[]);
    folder.edit("a.test.ron", "[Spawn", &format!("[Seed({}), Spawn", good[0]));
    folder.command("test --seed 5 --seeds 20").says(0, &["1 passed"]);
}

#[test]
fn junit_has_each_case_with_its_line_and_whatever_kept_cases_from_running() {
    let folder = with_cases("\"good\": [],\n\"<\\\"&\\u{1}>\": [Expect(\"1 > 2\")]");
    folder.write("b.test.ron", "Tests(");
    let junit = |parts: &[&str]| {
        folder.command("test --junit out/junit.xml").says(1, &[]);
        let xml = fs::read_to_string(folder.path("out/junit.xml")).unwrap();
        assert!(parts.iter().all(|part| xml.contains(part)) && !xml.contains('\u{1}'), "{xml}");
    };
    junit(&[
        r#"<testsuites name="wirework" tests="3" failures="1" errors="1""#,
        r#"<testcase name="good" classname="a" file="a.test.ron" line="2""#,
        r#"<testcase name="&lt;&quot;&amp;␁&gt;" classname="a" file="a.test.ron" line="3""#,
        r#"<failure message="expected `1 &gt; 2`""#,
        r#"<testsuite name="b.test.ron" tests="1" failures="0" errors="1""#,
    ]);
    folder.edit("die.graph.ron", "Int(3)", "Bool(true)");
    junit(&[r#"tests="2" failures="0" errors="2""#, "found Bool"]);
}

#[test]
fn watching_runs_again_after_each_change_and_outlives_an_error() {
    struct Running(Child);
    impl Drop for Running {
        fn drop(&mut self) {
            _ = (self.0.kill(), self.0.wait());
        }
    }
    let folder = with_cases(r#""one": [Expect("1 == 2")]"#);
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = crate::game::binary(&folder.path(""), "test --watch --junit junit.xml");
    let _running =
        Running(command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap());
    drop(command);
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
    let next_run = || {
        let lines = std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(60)).unwrap());
        lines.take_while(|line| !line.starts_with("watching")).collect::<String>()
    };
    // An editor's way of saving, which is one change.
    let save = |file: &str, old: &str, new: &str| {
        let text = fs::read_to_string(folder.path(file)).unwrap().replace(old, new);
        wirework_game::write_atomically(&folder.path(file), text.as_bytes()).unwrap();
    };
    assert!(next_run().contains("0 passed, 1 failed"));
    // Its own report is no change.
    assert!(lines.recv_timeout(Duration::from_millis(400)).is_err());
    save("die.graph.ron", "Int(3)", "Bool(true)");
    assert!(next_run().contains("found Bool"));
    save("die.graph.ron", "Bool(true)", "Int(3)");
    assert!(next_run().contains("0 passed, 1 failed"));
    save("a.test.ron", "1 == 2", "2 == 2");
    assert!(next_run().contains("1 passed, 0 failed"));
}
