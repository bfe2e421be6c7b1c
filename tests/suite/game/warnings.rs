//! `wirework check`'s warnings that need the world's nodes or a project's files, and its output for scripts.

use serde_json::{Value, json};

use super::*;

fn checked(folder: &Folder) -> Value {
    serde_json::from_str(&folder.command("check --format json").out).unwrap()
}

/// Each diagnostic of one kind, as its node and its message. There must be no error.
fn warnings(folder: &Folder, code: &str) -> Vec<String> {
    let report = checked(folder);
    assert_eq!(report["errors"], 0, "{report:#}");
    let found = report["diagnostics"].as_array().unwrap().iter().filter(|it| it["code"] == code);
    found
        .map(|it| format!("{}: {}", it["node"].as_str().unwrap_or_default(), it["message"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_warning_fails_only_when_it_is_denied_and_has_its_place_in_json() {
    let folder = Folder::door();
    folder.edit("graphs/door.graph.ron", r#", then: { "out": ["tell"] }"#, "");
    assert_eq!(["check", "run --ticks 0"].map(|command| folder.command(command).status), [0, 0]);
    folder.command("check --deny-warnings").failed_with(&["warning[unreachable]", "0 errors, 1 warning"]);
    let warning = json!({
        "severity": "warning", "code": "unreachable", "message": "no event leads to this node",
        "help": "wire a flow to it, or delete it", "file": "graphs/door.graph.ron", "line": 27, "column": 9,
        "node": "tell", "pin": null,
    });
    assert_eq!(checked(&folder), json!({ "diagnostics": [warning], "errors": 0, "warnings": 1 }));

    folder.write("graphs/lever.graph.ron", "Graph(");
    assert_eq!((&checked(&folder)["errors"], &checked(&folder)["warnings"]), (&json!(1), &json!(0)));
    assert_eq!(checked(&Folder::empty())["diagnostics"][0]["code"], "file");
}

#[test]
fn a_graph_with_events_is_unused_until_something_runs_it() {
    let folder = Folder::door();
    folder.write("errand.graph.ron", r#"Graph(format: 1, nodes: { "start": (is: "event.start") })"#);
    folder.write("library.graph.ron", "Graph(format: 1, nodes: {})");
    folder.command("check").says(0, &["warning[unused-graph]", "errand.graph.ron", "0 errors, 1 warning"]);
    for (is, setting) in [("quest.begin", "quest"), ("screen.open", "screen"), ("graph.place", "graph")] {
        let node = format!(r#""it": (is: "{is}", with: {{ "{setting}": Name("errand") }})"#);
        folder.write("library.graph.ron", format!("Graph(format: 1, nodes: {{ {node} }})"));
        assert_eq!(warnings(&folder, "unused-graph"), [""; 0], "{is}");
    }
}

#[test]
fn a_wait_after_its_scope_has_been_left_is_found_through_calls() {
    let folder = Folder::empty();
    folder.write("project.ron", "Project(format: 1)");
    let graph = r#"Graph(format: 1, functions: { "outer": (), "inner": () }, nodes: {
        "start": (is: "event.start", then: { "out": ["gone"] }), "gone": (is: "object.despawn", then: { "out": ["call"] }),
        "call": (is: "function.call", with: { "function": Name("outer") }),
        "a": (is: "function.entry", in: "outer", then: { "out": ["again"] }),
        "again": (is: "function.call", in: "outer", with: { "function": Name("inner") }),
        "b": (is: "function.entry", in: "inner", then: { "out": ["nap"] }), "nap": (is: "flow.wait", in: "inner"),
    })"#;
    folder.write("main.graph.ron", graph);
    assert_eq!(
        warnings(&folder, "left-scope"),
        ["call: this wait cannot end, because `gone` has despawned its object"]
    );
    folder.edit("main.graph.ron", "flow.wait", "debug.log");
    assert_eq!(warnings(&folder, "left-scope"), [""; 0]);
}

#[test]
fn a_row_that_its_table_lacks_is_named() {
    let folder = Folder::empty();
    let tables = r#"structs: { "Foe": { "hp": Int } }, tables: { "foes": (row: "Foe", file: "foes.csv") }"#;
    folder.write("project.ron", format!("Project(format: 1, {tables})"));
    folder.write("foes.csv", "key,hp\nbat,2\nrat,3\n");
    let log = r#""log": (is: "debug.log", with: { "text": Text("{table.foes['bat'].hp} {table.foes['rat'].hp}") })"#;
    folder.write("main.graph.ron", format!("Graph(format: 1, nodes: {{ {log} }})"));
    assert_eq!(warnings(&folder, "missing-row"), [""; 0]);
    folder.edit("foes.csv", "rat", "mouse");
    assert_eq!(warnings(&folder, "missing-row"), ["log: `table.foes` has no row `rat`"]);
}

#[test]
fn an_objective_is_stuck_only_if_no_value_completes_it() {
    let folder = Folder::empty();
    let globals =
        r#"globals: { "met": (type: Bool), "calm": (type: Bool), "step": (type: Int), "kills": (type: Int) }"#;
    let items = r#"items: { "key": (), "gem": (), "herb": (), "gold": () }"#;
    folder.write("project.ron", format!("Project(format: 1, {globals}, {items})"));
    let conditions = [
        ("a", "global.met"),
        ("b", "global.calm and global.kills > 2"),
        ("c", "global.step == 3"),
        ("d", "has_item('key') or has_succeeded('quest')"),
        ("fine1", "global.step >= 2 and not global.met"),
        ("fine2", "global.met or global.kills > 2"),
        ("fine3", "has_item('gem') and has_item('herb')"),
    ];
    let objectives = conditions
        .map(|(id, text)| format!(r#""{id}": (is: "quest.objective", with: {{ "condition": Expr("{text}") }}),"#));
    let rest = r#""e": (is: "quest.count"), "f": (is: "quest.collect", with: { "have": Expr("item_count('key')") }),
        "fine4": (is: "quest.count"), "tick": (is: "event.tick", then: { "out": ["fine4.add"] }),
        "calm": (is: "var.set", with: { "name": Name("global.calm"), "value": Bool(false) }),
        "step": (is: "var.set", with: { "name": Name("global.step"), "value": Int(2) }),
        "kill": (is: "var.set", with: { "name": Name("global.kills"), "value": Expr("global.kills + 1") }),
        "give": (is: "item.give", with: { "item": Text("gem") }), "loot": (is: "item.give", with: { "item": Expr("prize") })"#;
    let variables = r#"variables: { "prize": (type: Text, value: Text("herb")) }"#;
    folder.write(
        "quest.graph.ron",
        format!("Graph(format: 1, {variables}, nodes: {{ {} {rest} }})", objectives.concat()),
    );
    let found = warnings(&folder, "stuck-objective");
    let wanted = [
        "a: nothing changes `global.met`",
        "b: nothing gives the right value to `global.calm`",
        "c: nothing gives the right value to `global.step`",
        "d: nothing gives the item `key`, and `quest` has no `quest.succeed`",
        "e: no wire leads to its `add`",
        "f: nothing gives the item `key`",
    ];
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.replace("nothing completes this objective: ", ""))), wanted);
}

#[test]
fn each_language_that_lacks_texts_and_each_file_that_a_placement_lacks_is_named() {
    let say = |id: &str| format!(r#""{id}": (is: "dialogue.say", with: {{ "text": Text("{id}") }}),"#);
    let folder = Folder::with_level(r#""a": (prefab: "sign", with: { "face": Text("gone.png") })"#);
    let folder = folder.prefab("sign", "", &["Hello", "Bye", "Wait"].map(say).concat());
    folder.edit("sign.graph.ron", "nodes:", r#"variables: { "face": (type: Text, exposed: true) }, nodes:"#);
    folder.edit("project.ron", "start:", r#"ui: (translations: "texts.csv"), start:"#);
    folder.write("texts.csv", "en,fr,de,it\nHello,Salut,Hallo,Ciao\nBye,,Ade,Addio\nWait,,,Aspetta\n");
    let wanted = [": `fr` has no text for `Bye`, nor for 1 more", ": `de` has no text for `Wait`"];
    assert_eq!(warnings(&folder, "missing-translation"), wanted);
    assert_eq!(warnings(&folder, "missing-asset"), [": there is no file `gone.png`"]);
}

#[test]
fn the_language_examples_and_the_benchmarks_have_no_warning() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workloads = fs::read_dir(root.join("benches/workloads")).unwrap().map(|entry| entry.unwrap().path());
    for folder in workloads.filter(|folder| folder.join("project.ron").exists()).chain([root.join("examples/language")])
    {
        let output = binary(&folder, "check --deny-warnings").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
