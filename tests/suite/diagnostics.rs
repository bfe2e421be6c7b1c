//! What the checker says, and where.

use wirework_graph::{check, text};

use crate::support::{LIBRARY, Project, main_graph};

fn diagnostics(project: &Project) -> Vec<String> {
    let found = check(&project.0, LIBRARY.catalog()).diagnostics;
    found.iter().map(|diagnostic| diagnostic.to_string().replace("main.graph.ron: ", "")).collect()
}

#[test]
fn each_mistake_is_reported_once_with_its_node_its_pin_and_the_near_name() {
    let header = r#"variables: {"health": (type: Int)}, inputs: {"hit": {"amount": Int}},
                    functions: {"f": (), "p": (pure: true)}, states: {"idle": (initial: true)}"#;
    for (nodes, expected) in [
        (
            "a flow.brnach",
            "error[unknown-node]: node `a`: there is no node type `flow.brnach` (did you mean `flow.branch`?)",
        ),
        (
            "a flow.wait secnds=1",
            "error[unknown-pin]: node `a`, pin `secnds`: `flow.wait` has no setting or input `secnds` (did you mean `seconds`?)",
        ),
        ("a flow.wait seconds=true", "error[type]: node `a`, pin `seconds`: expected Float, found Bool"),
        (
            "a var.set name=helth",
            "error[unknown-name]: node `a`, pin `name`: there is no variable `helth` (did you mean `health`?)",
        ),
        (
            "a var.set name=health value=0.5",
            "error[type]: node `a`, pin `value`: expected Int, found Float (use `round`, `floor` or `ceil`)",
        ),
        (
            "a debug.log text=\"{helth}\"",
            "error[unknown-name]: node `a`, pin `text`: there is no pin or variable `helth` (did you mean `health`?)",
        ),
        (
            "a flow.branch condition=`1 +`",
            "error[expression]: node `a`, pin `condition`: expected a value, found the end, at character 4",
        ),
        ("a flow.branch condition=`1 < 'x'`", "error[type]: node `a`, pin `condition`: `<` cannot take Int and Text"),
        (
            "a flow.wait seconds=`sqr(2)`",
            "error[unknown-name]: node `a`, pin `seconds`: there is no function `sqr` (did you mean `sqrt`?)",
        ),
        (
            "a flow.wait > pasue\n pause flow.wait",
            "error[broken-wire]: node `a`, pin `out`: there is no node `pasue` (did you mean `pause`?)",
        ),
        (
            "a flow.branch > a",
            "error[unknown-pin]: node `a`, pin `out`: `flow.branch` has no flow output `out` (it has `true`, `false`)",
        ),
        (
            "a flow.wait > b\n b flow.wait @f",
            "error[broken-wire]: node `a`, pin `out`: `b` is in `f`, and no wire can lead there from here",
        ),
        (
            "a event.send port=hit +amont=1",
            "error[unknown-pin]: node `a`, pin `amont`: there is no parameter `amont`, and no expression here uses it (did you mean `amount`?)",
        ),
        (
            "a event.input port=hti\n b flow.wait seconds=<a.amount",
            "error[unknown-name]: node `a`, pin `port`: there is no input port or event `hti` (did you mean `hit`?)",
        ),
        (
            "a math.add a=<b.value\n b math.add a=<a.value",
            "error[cycle]: node `a`: a value depends on itself, through `a`, `b` (keep it in a variable)",
        ),
        (
            "a flow.race 1> a",
            "error[reentry]: node `a`, pin `1`: a path from this branch leads back into `a` (to race again, wire `done` back to it)",
        ),
        (
            "a flow.sequence 1> a 2> b\n b flow.wait",
            "error[reentry]: node `a`, pin `1`: a path from this step leads back into `a` (only a sequence's last step can lead back to it)",
        ),
        (
            "a flow.wait @p",
            "error[misplaced]: node `a`: `flow.wait` waits or changes more than a local, so it cannot be in a pure function",
        ),
        (
            "a event.tick @f",
            "error[misplaced]: node `a`: `event.tick` starts flows of its own, so it cannot be in a function",
        ),
        (
            "a debug.log > a\n b debug.log > c\n c flow.wait > b\n d flow.branch true> d",
            "warning[endless-ring]: node `a`: this ring of wires has no wait and no way out (it will fault when it passes the step limit)",
        ),
        (
            "a debug.log > b\n b debug.log > a",
            "warning[endless-ring]: node `a`: this ring of wires has no wait and no way out (it will fault when it passes the step limit)",
        ),
    ] {
        assert_eq!(diagnostics(&main_graph(header, nodes)), [expected], "{nodes}");
    }
}

#[test]
fn an_output_from_several_nodes_back_warns_only_where_its_step_may_not_have_run() {
    let with = |route: &str| {
        let nodes = "start event.start > route\n roll random.int > pause\n pause flow.wait\n say debug.log text=\"{r}\" +r=<roll.value";
        diagnostics(&main_graph("", &format!("{nodes}\n route {route}")))
    };
    assert_eq!(with("flow.sequence 1> roll 2> say"), [""; 0]);
    assert_eq!(with("flow.sequence 1> inner 3> say\n inner flow.sequence 2> roll"), [""; 0]);
    for route in ["flow.sequence 1> say 2> roll", "flow.branch true> roll false> say", "flow.for body> roll done> say"]
    {
        let found = with(route);
        assert!(
            found.len() == 1 && found[0].starts_with("warning[may-not-have-run]: node `say`, pin `text`"),
            "{route}: {found:?}"
        );
    }
}

#[test]
fn mistakes_across_files_are_found() {
    let lone = |project: Project| <[_; 1]>::try_from(diagnostics(&project)).unwrap()[0].clone();
    assert!(lone(main_graph("", "me graph.place graph=main")).contains("makes `main` contain itself"));
    let library = r#"variables: {"n": (type: Int)}, functions: {"bump": ()}"#;
    let caller =
        main_graph("", "call function.call function=tools.bump").graph("tools", library, "set var.set @bump name=n");
    assert!(lone(caller).contains("only that graph can call it"));
    let hidden = Project::default()
        .actor("pot", library, "")
        .level("yard", r#"objects: {"a": (prefab: "pot", with: {"n": Int(1)})}"#);
    assert!(lone(hidden).contains("yard.level.ron: the variable `n` is not exposed"));
    assert!(
        lone(Project::default().settings(r#"structs: {"Tree": {"kids": List(Struct("Tree"))}}"#))
            .contains("holds itself")
    );
}

#[test]
fn a_missing_graph_is_one_error_though_a_placement_sets_its_variable() {
    let mut project = main_graph(r#"variables: {"n": (type: Int, exposed: true)}"#, "a event.start");
    for (file, text) in [
        ("box.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "main"), (graph: "absent")])"#),
        ("cup.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "main")])"#),
        (
            "yard.level.ron",
            r#"Level(format: 1, objects: {
                "box": (prefab: "box", with: {"gold": Int(1), "n": Bool(true)}),
                "cup": (prefab: "cup", with: {"water": Int(1)}),
            })"#,
        ),
    ] {
        project.0.add(file.into(), || Ok(text.into())).unwrap();
    }
    let expected = [
        "error[unknown-name]: box.prefab.ron: there is no graph `absent`",
        "error[type]: yard.level.ron: expected Int, found Bool",
        "error[unknown-name]: yard.level.ron: there is no exposed variable `water`",
    ];
    assert_eq!(diagnostics(&project), expected);
}

#[test]
fn a_diagnostic_has_the_line_of_its_pin() {
    let source = "Graph(format: 1, nodes: {\n  \"a\": (is: \"flow.wait\",\n    with: { \"seconds\": Bool(true) }),\n})";
    let mut project = Project::default();
    project.0.graphs.insert("a.graph.ron".into(), text::read("a.graph.ron", source).unwrap());
    let mut found = check(&project.0, LIBRARY.catalog()).diagnostics;
    text::locate(source, &mut found);
    assert_eq!(found[0].place.to_string(), "a.graph.ron:3:13: node `a`, pin `seconds`");
}
