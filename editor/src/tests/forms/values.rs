//! Lists, maps and structs, wherever a value is edited.

use super::*;

const SETTINGS: &str = r#"Project(
    format: 1,
    enums: { "Mood": ["calm", "cross"] },
    structs: { "Foe": { "hp": Int, "mood": Enum("Mood"), "loot": List(Text) } },
    globals: { "party": (type: Map(Enum("Mood"), Struct("Foe"))) }, // who is where
    tables: { "foes": (row: "Foe", file: "foes.table.ron"), "more": (row: "Foe", file: "more.csv") },
)"#;
const ROWS: &str = r#"Table(format: 1, rows: { "bat": {} })"#;
const CSV: &str = "id,mood,loot\nrat,,\n";

fn user(graph: &str) -> User {
    let mut user = User::new(graph);
    for (file, text) in [("foes.table.ron", ROWS), ("more.csv", CSV), ("project.ron", SETTINGS)] {
        user.write(file, text);
    }
    user
}

#[test]
fn a_lists_items_are_added_dragged_copied_and_removed() {
    let graph = GRAPH.replace("(type: Int)", "(type: List(Int), value: List([Int(1), Int(2)]))");
    let (mut user, of) = (user(&graph), "of Starting value of hp");
    let items = |user: &User| text::write_value(&user.graph().variables["hp"].value);
    user.click("Starting value of hp");
    user.click(&format!("New item {of}"));
    user.fill(&format!("item 2 {of}"), "30");
    user.drag(user.at(&format!("Move item 2 {of}")), user.at(&format!("Move item 0 {of}")) - vec2(0.0, 6.0));
    assert_eq!(items(&user), "List([Int(30), Int(1), Int(2)])");
    user.click(&format!("Move item 1 {of}"));
    user.click("Duplicate");
    user.click(&format!("Remove item 3 {of}"));
    assert_eq!(items(&user), "List([Int(30), Int(1), Int(1)])");
    user.click_with(PointerButton::Primary, user.nowhere());
    assert!(!user.sees("New item"));
    user.click("Reset Starting value of hp");
    assert_eq!(user.graph().variables["hp"].value, None);
    user.assert_undoes(6, FILE, &graph);
}

#[test]
fn a_map_of_structs_is_filled_to_any_depth() {
    let (mut user, of) = (user(GRAPH), "of Starting value of party");
    user.keys(Modifiers::COMMAND, Key::Comma);
    user.click("Globals page");
    user.click("Starting value of party");
    user.click(&format!("New entry {of}"));
    user.fill(&format!("hp of entry 0 {of}"), "7");
    user.fill(&format!("mood of entry 0 {of}"), "cross");
    user.click(&format!("loot of entry 0 {of}"));
    user.click(&format!("New item of loot of entry 0 {of}"));
    user.fill(&format!("item 0 of loot of entry 0 {of}"), "fang");
    user.click(&format!("New entry {of}"));
    user.keys(Modifiers::COMMAND, Key::S);
    let first = r#"Struct({ "hp": Int(7), "loot": List([Text("fang")]), "mood": Name("cross") })"#;
    let expected = text::read_value("", &format!(r#"Map([(Name("calm"), {first}), (Name("cross"), Struct({{}}))])"#));
    let saved = text::read::<Project>("", &user.on_disk("project.ron")).unwrap();
    assert_eq!(saved.globals["party"].value, Some(expected.unwrap()));
    assert!(user.sees_no_error());
    user.assert_undoes(6, "project.ron", SETTINGS);
}

#[test]
fn cells_of_both_kinds_of_table_have_their_columns_editors() {
    let mut user = user(GRAPH);
    for (file, key) in [("foes.table.ron", "bat"), ("more.csv", "rat")] {
        user.command(file);
        user.fill(&format!("mood of {key}"), "cross");
        user.click(&format!("loot of {key}"));
        user.click(&format!("New item of loot of {key}"));
        user.fill(&format!("item 0 of loot of {key}"), "fur");
        user.key(Key::Escape);
    }
    user.click("Add the column hp");
    user.fill("hp of rat", "2");
    user.assert_saves::<Rows>(
        "foes.table.ron",
        r#"rows: { "bat": { "loot": List([Text("fur")]), "mood": Name("cross") } }"#,
    );
    assert_eq!(user.on_disk("more.csv"), "id,mood,loot,hp\nrat,cross,\"List([Text(\"\"fur\"\")])\",2\n");
    assert!(user.sees_no_error());
    user.assert_undoes(5, "more.csv", CSV);
    user.assert_undoes(3, "foes.table.ron", ROWS);
}

#[test]
fn an_override_starts_from_the_default_and_can_be_empty() {
    let variables = r#""hp": (type: List(Int), value: List([Int(1)]), exposed: true), "name": (type: Text, value: Text("Ann"), exposed: true),
        "home": (type: Object, exposed: true)"#;
    let mut user = user(&GRAPH.replace(r#""hp": (type: Int), "name": (type: Text)"#, variables));
    user.write("yard.level.ron", r#"Level(format: 1, objects: { "well": (at: (0, 0)) })"#);
    user.open("rat.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "main")])"#);
    user.click("main.hp value");
    user.click("New item of main.hp value");
    user.key(Key::Escape);
    user.fill("main.home value", "well");
    user.click("main.name value");
    user.type_text("x");
    user.key(Key::Backspace);
    let with = r#""home": Ref("yard/well"), "hp": List([Int(1), Int(0)]), "name": Text("")"#;
    user.assert_saves::<Prefab>("rat.prefab.ron", &format!(r#"behaviours: [(graph: "main", with: {{ {with} }})]"#));
    ["hp", "home", "name"].into_iter().for_each(|name| user.click(&format!("Reset main.{name} value")));
    user.assert_saves::<Prefab>("rat.prefab.ron", r#"behaviours: [(graph: "main")]"#);
}

#[test]
fn the_inspector_edits_a_struct_and_one_that_holds_itself_stays_folded() {
    let set = r#""get": (is: "var.set", with: { "name": Name("hp") })"#;
    let graph = GRAPH.replace("type: Int", r#"type: Struct("Foe")"#);
    let mut user = user(&graph.replace(r#""get": (is: "var.get", with: { "name": Name("hp") })"#, set));
    user.write("project.ron", &SETTINGS.replace("List(Text)", r#"List(Struct("Foe"))"#));
    let node = user.harness.get_by_label_contains("get: Set").rect();
    user.click_with(PointerButton::Primary, node.center_top() + vec2(0.0, 6.0));
    user.click("Inspector: value");
    user.fill("hp of Inspector: value", "4");
    assert_eq!(text::write_value(&user.input("get", "value")), r#"Struct({ "hp": Int(4) })"#);
    assert!(user.sees("loot of Inspector: value") && !user.sees("New item"));
}

#[test]
fn a_long_list_shows_a_page_at_a_time() {
    let items = Vec::from_iter((0..250).map(|number| format!("Int({number})"))).join(", ");
    let mut user = user(&GRAPH.replace("(type: Int)", &format!("(type: List(Int), value: List([{items}]))")));
    user.click("Starting value of hp");
    assert!(user.sees("0 to 99 of 250") && !user.sees("item 100 of"));
    user.click("Later items of Starting value of hp");
    user.click("Remove item 101 of Starting value of hp");
    assert!(user.sees("100 to 199 of 249"));
    assert!(text::write_value(&user.graph().variables["hp"].value).contains("Int(100), Int(102)"));
}
