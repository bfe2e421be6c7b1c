use super::*;

const OLD: &str = r#"Graph(format: 1,
    variables: { "hp": (type: Int, value: Int(3)), "old": (type: Bool) },
    inputs: { "hit": { "amount": Int, "by": Object } },
    states: { "idle": (initial: true) },
    nodes: {
        "start": (is: "event.start", then: { "out": ["roll", "wait"] }),
        "roll": (is: "var.capture", with: { "value": Int(4) }, then: { "out": ["gone"] }),
        "wait": (is: "flow.wait", with: { "seconds": Float(1.0) }),
        "gone": (is: "flow.wait"),
        "enter": (is: "state.enter", in: "idle"),
    },
    layout: { "start": (0, 0), "roll": (200, 0) },
)"#;

const NEW: &str = r#"Graph(format: 1,
    variables: { "hp": (type: Int, value: Int(5), exposed: true) },
    inputs: { "hit": { "by": Object, "amount": Int } },
    outputs: { "broken": {} },
    functions: { "rest": (pure: true) },
    states: { "idle": (initial: true) },
    nodes: {
        "start": (is: "event.start", then: { "out": ["wait", "roll"] }),
        "roll": (is: "var.capture", with: { "value": Int(6) }, then: { "out": ["new"] }),
        "wait": (is: "flow.wait", with: { "seconds": Wire("roll.value") }),
        "new": (is: "var.set", with: { "name": Name("hp") }),
        "enter": (is: "state.enter", in: "idle"),
    },
    layout: { "start": (0, 64), "roll": (200, 0) },
)"#;

fn compared(old: &str, new: &str) -> Diff {
    Diff::new("file", Kind::of("file", &[old, new]).unwrap(), [old, new]).unwrap()
}

fn lines(old: &str, new: &str) -> Vec<String> {
    let diff = compared(old, new);
    diff.changes().iter().map(ToString::to_string).chain(diff.remark()).collect()
}

#[test]
fn a_graph_changes_by_declarations_nodes_and_wires() {
    let wanted = [
        "- variable old: (type: Bool)",
        "~ variable hp, value: Int(3) → Int(5)",
        "~ variable hp, exposed: the default → true",
        "~ input port hit, order: amount, by → by, amount",
        "+ output port broken: {}",
        "+ function rest: (pure: true)",
        "- node gone (flow.wait)",
        r#"+ node new (var.set): name = Name("hp")"#,
        "~ node roll (var.capture), value: Int(4) → Int(6)",
        "~ node wait (flow.wait), seconds: Float(1.0) → a wire",
        "- wire roll.out → gone",
        "+ wire roll.out → new",
        "~ order of the wires from start.out: roll, wait → wait, roll",
        "+ wire roll.value → wait.seconds",
        "1 thing has only moved on the canvas",
    ];
    assert_eq!(lines(OLD, NEW), wanted);
}

#[test]
fn moves_comments_and_spelling_are_no_changes() {
    assert_eq!(lines(OLD, &OLD.replace(" 0)", " 8)")), ["2 things have only moved on the canvas"]);
    let respelt = OLD.replace("Float(1.0)", "Float(1) /* one */").replace("initial: true", "initial: true, note: \"\"");
    assert_eq!(lines(OLD, &respelt), ["nothing differs but comments or spacing"]);
}

#[test]
fn the_picture_has_only_the_pages_that_have_changed() {
    let picture = svg(&[(&compared(OLD, NEW), "a.graph.ron".into())], &Documents::default(), &Catalog::new());
    let counts = [">Main: before<", ">Main: after<", ">added<", ">removed<", ">changed<", "State idle"];
    assert_eq!(counts.map(|part| picture.matches(part).count()), [1, 1, 1, 1, 4, 0]);
}

#[test]
fn a_level_changes_by_objects_and_cells_even_where_it_was_resized() {
    let level = |objects: &str, size: &str, name: &str, rows: &str| {
        format!(
            r#"Level(format: 1, objects: {{ {objects} }}, tiles: (size: {size}, layers: [(name: "{name}", rows: [{rows}])]))"#
        )
    };
    let old = level(r#""a": (at: (8, 8)), "b": (at: (0, 0))"#, "(2, 2)", "ground", r#""1 2", "3 4""#);
    let new =
        level(r#""a": (at: (9, 8), with: { "open": Bool(true) }), "c": ()"#, "(2, 2)", "floor", r#""1 2", "3 7h""#);
    let wanted = [
        "~ layer ground, name: ground → floor",
        "- object b: (at: (0.0, 0.0))",
        "~ object a, at: (8.0, 8.0) → (9.0, 8.0)",
        "+ object a, open: Bool(true)",
        "+ object c: (at: (0.0, 0.0))",
        "~ layer floor, cell (1, 1): 4 → 7h",
    ];
    assert_eq!(lines(&old, &new), wanted);
    let wider =
        level(r#""a": (at: (72, 8)), "b": (at: (64, 0))"#, "(6, 2)", "ground", r#""5 5 5 5 1 2", ". 5 5 5 3 4""#);
    let wanted = [
        "~ size: (2, 2) → (6, 2), which moves everything by (4, 0) cells",
        "~ layer ground: 7 cells between (0, 0) and (3, 1)",
    ];
    assert_eq!(lines(&old, &wider), wanted);
}
