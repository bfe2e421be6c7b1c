//! What tests reach, and its reports.

use wirework_harness::coverage::{Coverage, Measure};

use super::*;

const GATE: &str = r#"Graph(format: 1,
    variables: {"n": (type: Int)},
    inputs: {"go": {}},
    functions: {"twice": (params: {"x": Int}, results: {"y": Int}, pure: true)},
    states: {
        "idle": (initial: true),
        "busy": (),
        "deep": (in: "busy", initial: true),
        "lost": (),
    },
    nodes: {
        "go": (is: "event.input", with: {"port": Name("go")}, then: {"out": ["test"]}),
        "get": (is: "var.get", with: {"name": Name("n")}),
        "test": (is: "flow.branch", with: {"condition": Expr("twice(x) > 0")}, args: {"x": Wire("get.value")},
            then: {"true": ["work"], "false": ["<b>&"]}),
        "work": (is: "state.go", with: {"state": Name("busy")}),
        "sum": (is: "math.add", with: {"a": Wire("get.value"), "b": Int(1)}),
        "<b>&": (is: "var.set", with: {"name": Name("n"), "value": Wire("sum.value")}),
        "entry": (is: "function.entry", in: "twice", then: {"out": ["end"]}),
        "end": (is: "function.return", in: "twice", args: {"x": Wire("entry.x"), "y": Expr("2 * x")}),
    },
)"#;

fn gate(cases: &str) -> Folder {
    let folder = Folder::with_level("");
    folder.write("gate.graph.ron", GATE);
    folder.write("gate.test.ron", format!("Tests(format: 1, cases: {{ {cases} }})"));
    folder
}

fn measure(project: &Project, cases: &[Case]) -> Coverage {
    let runner = Runner::new(project, Settings { coverage: true, ..Settings::default() }).unwrap();
    assert!(runner.run_all(cases).iter().all(Result::is_ok));
    runner.coverage().unwrap()
}

#[test]
fn each_node_wire_branch_and_state_is_counted_across_cases() {
    let project = gate("").load();
    let shares = |coverage: &Coverage| Measure::ALL.map(|it| (coverage.share(it).covered, coverage.share(it).total));
    assert_eq!(shares(&measure(&project, &[])), [(0, 8), (0, 8), (0, 2), (0, 4)]);

    let high = case(r#"Graph("gate", {"n": Int(1)}), Send("go"), Send("go")"#);
    let coverage = measure(&project, std::slice::from_ref(&high));
    let hits = &coverage.graphs["gate.graph.ron"];
    assert_eq!(shares(&coverage), [(6, 8), (5, 8), (1, 2), (3, 4)]);
    assert!(hits.missed_nodes().eq(["<b>&", "sum"].iter().copied()));
    assert!(hits.missed_branches(&"test".into()).eq(["false"].iter().copied()));
    assert_eq!(["idle", "busy", "deep", "lost"].map(|state| hits.states[state]), [1, 2, 2, 0]);

    let coverage = measure(&project, &[high, case(r#"Graph("gate"), Send("go")"#)]);
    assert_eq!(shares(&coverage), [(8, 8), (8, 8), (2, 2), (3, 4)]);
    assert_eq!(["go", "work", "sum"].map(|node| coverage.graphs["gate.graph.ron"].nodes[node]), [3, 2, 1]);
}

#[test]
fn every_kind_of_node_in_the_examples_can_be_seen_to_run() {
    let (project, suite) = language::example();
    let coverage = measure(&project, &suite.cases);
    for measure in [Measure::Nodes, Measure::Wires, Measure::States] {
        assert!(coverage.share(measure).is_complete(), "{}", coverage.summary());
    }
}

#[test]
fn a_tick_of_many_nodes_is_counted_whole() {
    let nodes = r#""start": (is: "event.start", then: {"out": ["each"]}),
        "each": (is: "flow.for", with: {"from": Int(1), "to": Int(10000)}, then: {"body": ["roll"]}), "roll": (is: "random.int")"#;
    let coverage = measure(&Folder::with_level("").prefab("it", "", nodes).load(), &[case(r#"Spawn("it")"#)]);
    assert_eq!(coverage.graphs["it.graph.ron"].nodes["roll"], 10_000);
}

#[test]
fn the_command_shows_what_is_missed_and_holds_to_a_minimum() {
    let folder = gate(r#""high": [Graph("gate", {"n": Int(1)}), Send("go")]"#);
    folder.command("test --min-coverage 75").says(0, &["6/8", "<b>&, sum, state lost and 1 more", "75.0%"]);
    folder.command("test --min-coverage 75.1").says(1, &["cover 75.0% of nodes, and must cover 75.1%", "1 passed"]);
    folder.command("test --min-coverage states=75,branches=51").says(1, &["cover 50.0% of branches"]);
    for wrong in ["101", "NaN", "lines=5"] {
        assert_eq!(folder.command(&format!("test --min-coverage {wrong}")).status, 2);
    }
}

#[test]
fn lcov_has_the_lines_of_the_file_and_the_page_has_each_graph_drawn() {
    let folder = gate(r#""high": [Graph("gate", {"n": Int(1)}), Send("go")]"#);
    folder.command("test --lcov out/lcov.info --html out/index.html").says(0, &[]);
    let wanted = "TN: SF:gate.graph.ron FN:19,twice FNDA:1,twice FNF:1 FNH:1 BRDA:14,0,0,0 BRDA:14,0,1,1 BRF:2 BRH:1 \
        DA:6,1 DA:7,1 DA:8,1 DA:9,0 DA:12,1 DA:13,1 DA:14,1 DA:16,1 DA:17,0 DA:18,0 DA:19,1 DA:20,1 LF:12 LH:9 end_of_record ";
    assert_eq!(fs::read_to_string(folder.path("out/lcov.info")).unwrap().replace('\n', " "), wanted);
    let page = fs::read_to_string(folder.path("out/index.html")).unwrap();
    for part in ["<svg", "<code>&lt;b&gt;&amp;</code>", "false: never", "75.0%", "Entered: never"] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(!page.contains("<b>&"));
}
