//! The catalog here has only the control nodes. Objectives need the world's, and are tested through the binary.

use super::*;
use crate::{Documents, check, refactor::testing::graph, signature::Catalog, text};

/// The warnings about a project with these graphs, each as its keys and its message.
fn warnings(project: &str, graphs: &[(&str, &str)], steps: &str) -> Vec<String> {
    let documents = Documents {
        project: text::read("", &format!("Project(format: 1, {project})")).unwrap(),
        graphs: graphs.iter().map(|(name, fields)| (format!("{name}.graph.ron").into(), graph(fields))).collect(),
        files: ["art/hero.png".into()].into(),
        ..Documents::default()
    };
    let tests = text::read("", &format!(r#"Tests(format: 1, cases: {{ "case": [{steps}] }})"#)).unwrap();
    let (catalog, tests) = (Catalog::new(), [("a.test.ron".into(), tests)].into());
    let found = lint(Sources {
        documents: &documents,
        tests: &tests,
        checked: &check(&documents, &catalog),
        catalog: &catalog,
    });
    found.iter().map(|it| format!("{}: {}", it.place.keys.join("/"), it.message)).collect()
}

fn alone(fields: &str) -> Vec<String> {
    warnings("", &[("main", fields)], "")
}

#[test]
fn each_stretch_that_no_flow_reaches_is_reported_once() {
    let nodes = r#"nodes: {
        "start": (is: "event.start", then: { "out": ["wait", "loop.break"] }),
        "wait": (is: "flow.wait", with: { "seconds": Wire("read.value") }), "read": (is: "var.formula", with: { "value": Float(1) }),
        "watch": (is: "event.when_true"), "loop": (is: "flow.while"),
        "z": (is: "flow.wait", then: { "out": ["a"] }), "a": (is: "flow.wait", with: { "seconds": Wire("feeds.value") }),
        "feeds": (is: "var.formula", with: { "value": Float(1) }), "spare": (is: "var.formula", with: { "value": Int(1) }),
        "ring": (is: "flow.wait", then: { "out": ["round"] }), "round": (is: "flow.wait", then: { "out": ["ring"] }),
    }"#;
    let wanted = [
        "nodes/loop: no event leads to this node",
        "nodes/ring: no event leads to these 2 nodes",
        "nodes/spare: nothing reads this node's value",
        "nodes/z: no event leads to these 3 nodes",
    ];
    assert_eq!(alone(nodes), wanted);
}

#[test]
fn an_error_brings_no_warnings_in_its_wake() {
    let after = r#""set": (is: "var.set", with: { "name": Name("a"), "value": Expr("b +") })"#;
    for start in [r#""event.strat", then: { "out": ["set"] }"#, r#""event.start", then: { "out": ["sett"] }"#] {
        let variables = r#"variables: { "a": (type: Int), "b": (type: Int) }"#;
        assert_eq!(alone(&format!(r#"{variables}, nodes: {{ "start": (is: {start}), {after} }}"#)), [""; 0]);
    }
}

#[test]
fn states_must_be_entered_and_a_graphs_own_functions_called() {
    let fields = r#"variables: { "n": (type: Int, exposed: true) },
        states: { "a": (initial: true), "b": (), "b1": (in: "b", initial: true), "b2": (in: "b"), "c": (), "c1": (in: "c", initial: true) },
        functions: { "own": (), "shared": () },
        nodes: {
            "after": (is: "state.after", in: "a", then: { "out": ["go"] }), "go": (is: "state.go", in: "a", with: { "state": Name("b") }),
            "entry": (is: "function.entry", in: "own", then: { "out": ["set"] }), "set": (is: "var.set", in: "own", with: { "name": Name("n") }),
        }"#;
    let wanted = [
        "functions/own: nothing calls the function `own`",
        "states/b2: nothing enters the state `b2`",
        "states/c: nothing enters the state `c`",
    ];
    assert_eq!(alone(fields), wanted);
}

#[test]
fn a_variable_must_be_read_by_a_graph_or_a_test() {
    let main = r#"variables: { "idle": (type: Int), "kept": (type: Int), "tested": (type: Int), "seen": (type: Int, exposed: true) },
        functions: { "f": (locals: { "unused": (type: Int) }) },
        nodes: {
            "start": (is: "event.start", then: { "out": ["set"] }),
            "set": (is: "var.set", with: { "name": Name("kept"), "value": Expr("global.read") }),
        }"#;
    let other = r#"nodes: { "watch": (is: "event.on_change", with: { "value": Wire("get.value") }), "get": (is: "object.get", with: { "name": Name("main.seen") }) }"#;
    let globals = r#"globals: { "read": (type: Int), "lost": (type: Int) }"#;
    let wanted = [
        "functions/f/locals/unused: the local `unused` is never used",
        "variables/idle: the variable `idle` is never used",
        "variables/kept: the variable `kept` is set, but never read",
        "globals/lost: the global `lost` is never used",
    ];
    let graphs = [("main", main), ("other", other)];
    assert_eq!(warnings(globals, &graphs, r#"Expect("tested == 0")"#), wanted);
    let allowed = warnings(&format!(r#"{globals}, allow: ["unused-variable", "typo"]"#), &graphs, "");
    assert_eq!(allowed, ["allow/1: no warning `typo` can be allowed"]);
}

#[test]
fn an_event_needs_both_ends_but_a_port_need_not_be_used() {
    let part = r#"inputs: { "deaf": {}, "spare": {}, "go": {} }, outputs: { "mute": {}, "idle": {}, "done": {}, "extra": {} },
        nodes: {
            "spare": (is: "event.input", with: { "port": Name("spare") }, then: { "out": ["extra"] }),
            "go": (is: "event.input", with: { "port": Name("go") }, then: { "out": ["done"] }),
            "done": (is: "event.emit", with: { "port": Name("done") }), "extra": (is: "event.emit", with: { "port": Name("extra") }),
        }"#;
    let main = r#"nodes: {
        "hear": (is: "event.input", with: { "port": Name("never") }, then: { "out": ["shout", "both", "part.go", "part.deaf"] }),
        "shout": (is: "event.broadcast", with: { "port": Name("lost") }), "both": (is: "event.send", with: { "port": Name("fine") }),
        "part": (is: "graph.place", with: { "graph": Name("part") }, then: { "mute": ["wait"], "done": ["wait"] }),
        "wait": (is: "flow.wait_event", with: { "port": Name("fine") }),
    }"#;
    let events = r#"events: { "never": {}, "lost": {}, "fine": {} }"#;
    let wanted = [
        "nodes/hear: nothing sends `never`",
        "nodes/part: nothing hears `part.deaf`",
        "nodes/part: nothing emits `part.mute`",
        "nodes/shout: nothing hears `lost`",
    ];
    assert_eq!(warnings(events, &[("main", main), ("part", part)], ""), wanted);
}

#[test]
fn a_whole_name_of_a_file_must_be_one() {
    let fields = r#"variables: { "faces": (type: List(Text), value: List([Text("hero.png"), Text("art/heor.png")])) },
        nodes: {
            "start": (is: "event.start", then: { "out": ["pick", "join"] }),
            "pick": (is: "var.capture", with: { "value": Expr("if true then 'hit.wav' else faces[0]") }),
            "join": (is: "var.capture", with: { "value": Text("{1}_hit.wav") }),
        }"#;
    assert_eq!(
        alone(fields),
        ["nodes/pick: there is no file `hit.wav`", "variables/faces/value: there is no file `art/heor.png`"]
    );
}
