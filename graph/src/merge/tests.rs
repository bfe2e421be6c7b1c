mod random;

use super::*;

const DOOR: &str = r#"// A door.
Graph(
    format: 1,
    variables: { "hp":(type:Int), "spare": (type: Int) },
    nodes: {
        // The start.
        "start": (is: "event.start", then: { "out": ["wait"] }),
        "wait":  (is: "flow.wait", with: { "seconds": Float(1) }, then: { "out": ["roll"] }), // Not long.
        "roll": (is: "var.capture", with: { "value": Int(4) }, then: { "out": ["set"] }),
        "set": (is: "var.set", with: { "name": Name("hp"), "value": Wire("roll.value") }),
        "last": (is: "flow.wait"),
    },
    layout: { "last": (0, 0), "set": (16, 0) },
)
"#;

const YARD: &str = r##"Level(
    format: 1,
    objects: {
        "gate": (at: (8.0, 16.0)),
        "well": (at: (40.0, 32.0)),
    },
    tiles: (
        size: (3, 2),
        layers: [
            (
                name: "ground",
                rows: [
                    "1  2 3", // North.
                    "4 5 6",
                ],
            ),
        ],
        collision: [
            "",
            "",
        ],
    ),
)
"##;

type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(text: &str, edits: Edits<'_>) -> String {
    edits.iter().fold(text.into(), |text, (old, new)| {
        assert!(text.contains(old), "there is no {old} in {text}");
        text.replacen(old, new, 1)
    })
}

fn merged(base: &str, ours: &str, theirs: &str) -> (String, Vec<String>) {
    let bytes = Versions { base, ours, theirs }.map(str::as_bytes);
    let merged = merge("file", bytes, &Documents::default(), &Catalog::new()).unwrap();
    assert_eq!(merged.unread, None);
    (String::from_utf8(merged.bytes).unwrap(), merged.conflicts.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn merges(base: &str, ours: Edits<'_>, theirs: Edits<'_>, both: Edits<'_>) {
    let (text, conflicts) = merged(base, &edited(base, ours), &edited(base, theirs));
    assert!(text == edited(base, both) && conflicts.is_empty(), "{conflicts:?}\n{text}");
}

/// Whichever side is ours, the outcome is the text with both sides' replacements.
#[track_caller]
fn independent(base: &str, one: Edits<'_>, other: Edits<'_>) {
    let both = [one, other].concat();
    merges(base, one, other, &both);
    merges(base, other, one, &both);
}

/// Gives the conflicts, the markers' first lines, and the text with each side kept.
fn conflicting(base: &str, ours: Edits<'_>, theirs: Edits<'_>) -> (Vec<String>, Vec<String>, [String; 2]) {
    let (text, conflicts) = merged(base, &edited(base, ours), &edited(base, theirs));
    let kept = Side::BOTH.map(|side| String::from_utf8(keep_side("", text.as_bytes(), side).expect(&text)).unwrap());
    (conflicts, text.lines().filter_map(|line| line.strip_prefix("<<<<<<< ours: ")).map(String::from).collect(), kept)
}

fn graph(text: &str) -> Graph {
    text::read("", text).unwrap()
}

fn level(text: &str) -> Level {
    text::read("", text).unwrap()
}

const NO_LAST: Edits<'_> = &[("        \"last\": (is: \"flow.wait\"),\n", ""), (r#""last": (0, 0), "#, "")];
const NO_ROLL: Edits<'_> = &[
    (r#", then: { "out": ["roll"] }"#, ""),
    ("        \"roll\": (is: \"var.capture\", with: { \"value\": Int(4) }, then: { \"out\": [\"set\"] }),\n", ""),
    (r#", "value": Wire("roll.value")"#, ""),
];

#[test]
fn edits_of_one_line_merge_and_every_other_byte_stays() {
    independent(DOOR, &[("Float(1)", "Float(2.5)")], &[(r#"["roll"]"#, r#"["roll", "last"]"#)]);
    independent(
        DOOR,
        &[(r#""hp":(type:Int)"#, r#""hp":(type:Int, exposed: true)"#)],
        &[(r#", "spare": (type: Int)"#, "")],
    );
    let windows = |edits| edited(DOOR, edits).replace('\n', "\r\n");
    let (ours, theirs) = (("Int(4)", "Int(5)"), ("// Not long.", "// Brief."));
    assert_eq!(
        merged(DOOR, &windows(&[ours]), &edited(DOOR, &[theirs])).0,
        edited(DOOR, &[ours, theirs]).replace('\n', "\r\n")
    );
}

#[test]
fn wires_added_to_one_output_on_both_sides_run_ours_first() {
    let wire = r#"["wait"]"#;
    merges(
        DOOR,
        &[(wire, r#"["wait", "last"]"#)],
        &[(wire, r#"["set", "wait", "roll"]"#)],
        &[(wire, r#"["set", "wait", "last", "roll"]"#)],
    );
    let last = r#""last": (is: "flow.wait")"#;
    let [ours, theirs, both] = [r#""set""#, r#""roll""#, r#""set", "roll""#]
        .map(|to| format!(r#""last": (is: "flow.wait", then: {{ "out": [{to}] }})"#));
    merges(DOOR, &[(last, &ours)], &[(last, &theirs)], &[(last, &both)]);
}

#[test]
fn comments_of_both_sides_survive() {
    let ours = [("Float(1)", "Float(3.0)"), ("// A door.", "// A door.\n// Ours.")];
    let new = "        // Why.\n        \"more\": (is:\"flow.wait\" /* how */), // What.\n    },\n    layout";
    independent(
        DOOR,
        &ours,
        &[("// Not long.", "// Brief."), ("        // The start.\n", ""), ("    },\n    layout", new)],
    );
    independent(DOOR, &ours, &[("\n)\n", "\n    // Last.\n)\n// After.\n"), ("nodes: {", "nodes: { // All.")]);
    let remark = "// Not long.";
    merges(DOOR, &[(remark, "// A.")], &[(remark, "// B.")], &[(remark, "// A.\n// B.")]);
    let (text, _) =
        merged(DOOR, &edited(DOOR, NO_LAST), &edited(DOOR, &[(r#""flow.wait"),"#, r#""flow.wait"), // Lost?"#)]));
    assert_eq!(text, edited(DOOR, NO_LAST) + "// Lost?\n");
}

#[test]
fn moves_are_never_in_conflict() {
    merges(
        DOOR,
        &[("(16, 0)", "(32, 0)")],
        &[("(16, 0)", "(48, 0)"), ("Int(4)", "Int(5)")],
        &[("(16, 0)", "(32, 0)"), ("Int(4)", "Int(5)")],
    );
    merges(DOOR, &[("(0, 0)", "(8, 8)")], NO_LAST, NO_LAST);
    merges(DOOR, NO_LAST, &[("(0, 0)", "(8, 8)")], NO_LAST);
}

#[test]
fn a_wire_that_went_with_a_deleted_node_is_no_edit() {
    let given = edited(DOOR, &[(r#"Wire("roll.value")"#, "Int(9)")]);
    let (text, conflicts) = merged(DOOR, &edited(DOOR, NO_ROLL), &given);
    assert_eq!((graph(&text), conflicts), (graph(&edited(&given, &NO_ROLL[..2])), vec![]));

    let set =
        "        \"set\": (is: \"var.set\", with: { \"name\": Name(\"hp\"), \"value\": Wire(\"roll.value\") }),\n";
    let no_set = edited(DOOR, &[(set, ""), (r#", then: { "out": ["set"] }"#, ""), (r#", "set": (16, 0)"#, "")]);
    let (text, conflicts) = merged(DOOR, &edited(DOOR, NO_ROLL), &no_set);
    assert_eq!(
        (Vec::from_iter(graph(&text).nodes.keys().map(|id| id.to_string())).join(" "), conflicts),
        ("last start wait".into(), vec![])
    );
}

#[test]
fn one_value_changed_twice_is_a_conflict_of_its_node_alone() {
    let [ours, theirs, apart] = [("Int(4)", "Int(5)"), ("Int(4)", "Int(6)"), ("Float(1)", "Float(2.0)")];
    let (conflicts, markers, kept) = conflicting(DOOR, &[ours], &[theirs, apart]);
    assert_eq!(conflicts, ["node `roll`, pin `value`: ours is Int(5), and theirs is Int(6)"]);
    assert_eq!((markers, kept), (vec!["node `roll`".into()], [ours, theirs].map(|own| edited(DOOR, &[own, apart]))));
}

#[test]
fn one_wire_led_elsewhere_twice_is_a_conflict() {
    let (conflicts, ..) = conflicting(DOOR, &[(r#"["wait"]"#, r#"["last"]"#)], &[(r#"["wait"]"#, r#"["roll"]"#)]);
    assert_eq!(conflicts, [r#"node `start`, pin `out`: ours is ["last"], and theirs is ["roll"]"#]);
}

#[test]
fn a_deleted_node_that_was_edited_comes_back_with_its_wires() {
    let theirs = [("Int(4)", "Int(6)")];
    let (conflicts, markers, kept) = conflicting(DOOR, NO_ROLL, &theirs);
    assert_eq!(conflicts, ["node `roll`: theirs has changed it, and ours has deleted it"]);
    assert_eq!(markers, ["node `wait`", "node `set`", "node `roll`"]);
    assert_eq!(kept.map(|text| graph(&text)), [NO_ROLL, &theirs].map(|edits| graph(&edited(DOOR, edits))));
}

#[test]
fn a_wire_to_a_deleted_node_is_a_conflict() {
    let wired = [(r#"["wait"]"#, r#"["wait", "last"]"#)];
    let (conflicts, markers, kept) = conflicting(DOOR, &wired, NO_LAST);
    assert_eq!(conflicts, ["node `last`: ours has wired it to `start`, and theirs has deleted it"]);
    assert_eq!(markers, ["node `start`", "node `last`"]);
    assert_eq!(kept, [edited(DOOR, &wired), edited(DOOR, &NO_LAST[..1])]);

    let read =
        [(r#""last": (is: "flow.wait")"#, r#""last": (is: "flow.wait", with: { "seconds": Wire("roll.value") })"#)];
    let (conflicts, _, kept) = conflicting(DOOR, NO_ROLL, &read);
    assert_eq!(conflicts, ["node `roll`: theirs has wired it to `last`, and ours has deleted it"]);
    assert_eq!(kept.map(|text| graph(&text)), [NO_ROLL, &read].map(|edits| graph(&edited(DOOR, edits))));
}

#[test]
fn edits_that_are_wrong_only_together_are_conflicts() {
    let (unused, used) = ([(r#", "spare": (type: Int)"#, "")], [("Int(4)", r#"Expr("spare")"#)]);
    let (conflicts, _, [_, theirs]) = conflicting(DOOR, &unused, &used);
    assert_eq!(conflicts, ["node `roll`, pin `value`: theirs uses the variable `spare` here, which ours has deleted"]);
    assert_eq!(theirs, edited(DOOR, &used));

    let retyped = edited(DOOR, &[(r#""spare": (type: Int)"#, r#""spare": (type: Text)"#)]);
    let (text, conflicts) = merged(DOOR, &retyped, &edited(DOOR, &used));
    assert!(
        conflicts[0].starts_with("node `set`, pin `value`: each side is right alone, but together: "),
        "{conflicts:?}"
    );
    assert_eq!(text, edited(&retyped, &used));
}

#[test]
fn a_file_that_both_sides_added_merges_too() {
    let added = |id: &str| format!(r#"Graph(format: 1, nodes: {{ "{id}": (is: "flow.wait") }})"#);
    let (text, conflicts) = merged("", &added("a"), &added("b"));
    assert_eq!((graph(&text).nodes.len(), conflicts), (2, vec![]));
}

#[test]
fn what_cannot_be_read_is_merged_by_lines() {
    let [ours, theirs] = [("Int(4)", "Int(5"), ("Int(4)", "Int(6)")].map(|edit| edited(DOOR, &[edit]));
    let bytes = Versions { base: DOOR, ours: &ours, theirs: &theirs }.map(str::as_bytes);
    let merged = merge("a.graph.ron", bytes, &Documents::default(), &Catalog::new()).unwrap();
    assert_eq!((merged.unread.unwrap().0, merged.conflicts.len()), ("our version", 1));
    assert_eq!(
        Side::BOTH.map(|side| keep_side("", &merged.bytes, side).unwrap()),
        [ours, theirs].map(String::into_bytes)
    );
}

#[test]
fn cells_of_one_row_merge_and_one_cell_painted_twice_is_a_conflict() {
    independent(YARD, &[("\"1 ", "\"7h ")], &[(" 3\"", " .\""), ("(8.0, 16.0)", "(9.0, 16.0)")]);
    merges(YARD, &[("\"\",", "\"#..\",")], &[("\"\",", "\"..o\",")], &[("\"\",", "\"#.o\",")]);
    let (conflicts, markers, kept) = conflicting(YARD, &[("4 5 6", "9 7 6")], &[("4 5 6", "4 8 9")]);
    assert_eq!(
        (conflicts, markers),
        (vec!["layer `ground`: each side has painted the cell (1, 1)".into()], vec!["layer `ground`, row 1".into()])
    );
    assert_eq!(kept, ["9 7 9", "9 8 9"].map(|row| edited(YARD, &[("4 5 6", row)])));
}

#[test]
fn edits_follow_a_resized_map_and_a_renamed_layer() {
    let painted = edited(YARD, &[("4 5 6", "4 5 9"), ("\"well\"", "\"pump\": (at: (1.0, 2.0)),\n\"well\"")]);
    let resized = |text: &str, size, shift: (i32, i32)| {
        let mut level = level(text);
        level.tiles.iter_mut().for_each(|tiles| tiles.resize(size, shift));
        level
            .objects
            .values_mut()
            .for_each(|it| it.at = (it.at.0 + 16.0 * f64::from(shift.0), it.at.1 + 16.0 * f64::from(shift.1)));
        text::write(&level)
    };
    for (size, shift) in [((5, 4), (0, 0)), ((5, 4), (2, 1)), ((2, 2), (-1, 0))] {
        let (text, conflicts) = merged(YARD, &painted, &resized(YARD, size, shift));
        assert_eq!((level(&text), conflicts), (level(&resized(&painted, size, shift)), vec![]));
    }
    let (_, conflicts) = merged(YARD, &painted, &resized(YARD, (2, 2), (0, 0)));
    assert!(conflicts[0].contains("ours has painted a part of the map that theirs has cut off"), "{conflicts:?}");
    independent(YARD, &[("ground", "floor")], &[("4 5 6", "4 5 9")]);
    let (_, conflicts) = merged(YARD, &YARD.replace("ground", "floor"), &YARD.replace("ground", "earth"));
    assert_eq!(conflicts, ["layer `ground`: ours has called it `floor` and theirs `earth`, so the level now has both"]);
}

#[test]
fn a_deleted_placement_that_became_the_entry_is_a_conflict() {
    let entry = [("    objects", "    entry: \"well\",\n    objects")];
    let (conflicts, markers, [ours, _]) = conflicting(YARD, &entry, &[("        \"well\": (at: (40.0, 32.0)),\n", "")]);
    assert_eq!(conflicts, ["`entry`: ours uses the object `well` here, which theirs has deleted"]);
    assert_eq!((markers, ours), (vec!["object `well`".into()], edited(YARD, &entry)));
}

#[test]
fn a_projects_lists_and_items_merge() {
    let project = |fields: &str| format!("Project(format: 1, {fields})");
    let [base, ours, theirs, both] = [
        r#"enums: { "mood": ["calm"] }"#,
        r#"enums: { "mood": ["calm", "sad"] }, items: { "key": () }"#,
        r#"enums: { "mood": ["calm", "glad"] }, items: { "gem": (price: 3) }"#,
        r#"enums: { "mood": ["calm", "sad", "glad"] }, items: { "gem": (price: 3), "key": () }"#,
    ]
    .map(project);
    let (text, conflicts) = merged(&base, &ours, &theirs);
    assert_eq!((text::read::<Project>("", &text), conflicts), (text::read("", &both), vec![]));
}
