//! Changes that reach beyond one node: renames, searches, and declarations or files that are in use.

use super::*;

const DOOR: &str = r#"// A door.
Graph(
    format: 1,
    variables: { "hp": (type: Int, exposed: true) },
    inputs: { "hit": { "by": Text, "seconds": Float } },
    nodes: {
        "on_hit": (is: "event.input", with: { "port": Name("hit") }, then: { "out": ["wait"] }),
        "wait": (is: "flow.wait", with: { "seconds": Wire("on_hit.seconds") }, then: { "out": ["say"] }),
        "say": (is: "debug.log", with: { "text": Wire("on_hit.by") }, then: { "out": ["hurt"] }),
        "hurt": (is: "var.set", with: { "name": Name("hp"), "value": Expr("((hp))") }),
    },
    layout: { "on_hit": (0, 0), "wait": (256, 0), "say": (512, 0), "hurt": (768, 0) },
)
"#;

const OTHERS: [(&str, &str); 3] = [
    ("door.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "main", with: { "hp": Int(2) })])"#),
    ("yard.level.ron", r#"Level(format: 1, objects: { "a": (prefab: "door", at: (0, 0), with: { "hp": Int(3) }) })"#),
    ("door.test.ron", r#"Tests(format: 1, cases: { "starts": [Spawn("door"), Expect("hp == 2")] })"#),
];

fn user() -> User {
    let mut user = User::new(DOOR);
    OTHERS.into_iter().for_each(|(file, text)| user.write(file, text));
    assert!(user.sees("No problems"));
    user
}

impl User {
    fn file_menu(&mut self, file: &str, item: &str) {
        self.click_with(PointerButton::Secondary, self.at(file));
        self.click(item);
    }

    fn has_file(&self, file: &str) -> bool {
        self.folder.path().join(file).exists()
    }

    fn assert_as_at_first(&mut self) {
        assert_eq!(self.saved(), DOOR);
        OTHERS.into_iter().for_each(|(file, text)| assert_eq!(self.on_disk(file), text));
        assert_eq!(self.on_disk("project.ron"), "Project(format: 1)");
    }
}

#[test]
fn a_rename_reaches_every_file_as_one_step() {
    let mut user = user();
    user.click("hp");
    user.click("Rename…");
    user.enter("if");
    assert!(user.sees("cannot be a name"));
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter("health");
    assert!(user.saved().contains(r#"Expr("((health))")"#) && user.sees("No problems"));
    OTHERS.into_iter().for_each(|(file, text)| assert_eq!(user.on_disk(file), text.replace("hp", "health")));
    user.undo();
    user.assert_as_at_first();
}

#[test]
fn references_and_searches_lead_to_their_places() {
    let mut user = user();
    user.click_with(PointerButton::Primary, user.title_bar("wait: Wait"));
    user.click("hp");
    user.click("Find references");
    assert!(user.sees("6 references to hp"));

    user.keys(Modifiers::COMMAND, Key::F);
    user.type_text("(hp");
    assert!(user.sees("1 result"));
    user.click("Found ((hp)) in main.graph.ron");
    assert!(user.sees("hurt: var.set"));
    user.key(Key::F2);
    assert!(user.sees("Rename the variable hp"));
}

#[test]
fn a_renamed_graph_keeps_its_comments_and_its_users() {
    let mut user = user();
    user.file_menu(FILE, "Rename…");
    user.enter("things/gate");
    user.keys(Modifiers::COMMAND, Key::S);
    assert!(!user.has_file(FILE) && user.sees("things/gate.graph.ron tab") && user.sees("No problems"));
    assert_eq!(user.on_disk("things/gate.graph.ron"), DOOR);
    assert_eq!(user.on_disk(OTHERS[0].0), OTHERS[0].1.replace("main", "gate"));
    user.undo();
    user.assert_as_at_first();
    assert!(!user.has_file("things/gate.graph.ron"));
}

#[test]
fn the_users_of_a_deleted_graph_still_open_and_name_it() {
    let mut user = user();
    user.file_menu(FILE, "Delete the file");
    user.keys(Modifiers::COMMAND, Key::S);
    assert!(!user.has_file(FILE) && user.sees("there is no graph `main`"));
    user.click("door.prefab.ron");
    assert!(user.sees("Open main"));
    user.undo();
    user.assert_as_at_first();
}

#[test]
fn a_name_that_only_an_expression_uses_is_found() {
    let mut user = User::new(&GRAPH.replace("Float(1)", r#"Expr("hp * bonus")"#));
    user.keys(Modifiers::COMMAND, Key::F);
    user.type_text("bonus");
    user.click("Found hp * bonus in main.graph.ron");
    assert!(user.sees("1 result") && user.sees("wait: flow.wait"));
}

#[test]
fn the_wire_of_a_deleted_parameter_stays_and_no_other_shifts() {
    let mut user = User::new(DOOR);
    user.click("Remove by");
    let mut user = User::new(&user.saved());
    assert!(user.sees("1 error") && user.sees("node `say`, pin `text`"));
    assert_eq!(user.input("say", "text"), Some(&Input::Wire("on_hit.by".into())));
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Wire("on_hit.seconds".into())));
    assert_eq!(user.saved(), DOOR.replace(r#""by": Text, "#, ""));
}

#[test]
fn a_type_that_is_changed_and_changed_back_loses_nothing() {
    let mut user = User::new(DOOR);
    for (ty, expected) in [("Vec2", "1 error"), ("Float", "No problems")] {
        user.click("Type of seconds");
        user.click(ty);
        assert!(user.sees(expected), "{ty}");
    }
    assert_eq!(user.saved(), DOOR);
}

#[test]
fn an_unknown_node_is_saved_back_and_one_value_changes_one_line() {
    let graph = GRAPH.replace("event.start", "mod.start");
    let mut user = User::new(&graph);
    user.click_with(PointerButton::Primary, user.title_bar("wait: Wait"));
    user.click("Inspector: seconds");
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter("2.5");
    assert_eq!(user.saved(), graph.replace("Float(1)", "Float(2.5)"));
}

#[test]
fn a_selection_collapses_to_a_graph_as_one_step() {
    let mut user = User::new(GRAPH);
    user.click_with(PointerButton::Primary, user.title_bar("wait: Wait"));
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    user.enter("pause");
    assert!(user.saved().contains(r#"Name("pause")"#) && user.sees_no_error());
    assert!(user.on_disk("pause.graph.ron").contains("flow.wait"));
    user.undo();
    assert!(user.saved() == GRAPH && !user.has_file("pause.graph.ron"));
}
