use egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::*;

impl User {
    /// Whether the last frame sent this to the window.
    fn sent(&self, command: &ViewportCommand) -> bool {
        self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
    }

    /// Asks to close the window, and says whether the editor refused.
    pub(super) fn refuses_to_close(&mut self) -> bool {
        self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self.harness.step();
        let refused = self.sent(&ViewportCommand::CancelClose);
        self.settle();
        refused
    }
}

#[test]
fn closing_asks_about_unsaved_work() {
    let mut user = User::new(GRAPH);
    assert!(!user.refuses_to_close());
    user.fill("wait.seconds value", "2");
    assert!(user.refuses_to_close());
    user.click("Cancel");
    user.saved();
    assert!(!user.sent(&ViewportCommand::Close));

    user.undo();
    assert!(user.refuses_to_close());
    user.click("Save and close");
    assert!(user.sent(&ViewportCommand::Close));
    assert_eq!(user.on_disk(FILE), GRAPH);
}

#[test]
fn a_failed_save_keeps_the_window_and_the_work() {
    let mut user = User::new(GRAPH);
    user.fill("New graph", "taken/door");
    fs::write(user.folder.path().join("taken"), "a file, not a folder").unwrap();
    assert!(user.refuses_to_close());
    user.click("Save and close");
    assert!(user.sees("taken/door.graph.ron: the file cannot be written") && !user.sent(&ViewportCommand::Close));
    user.click("OK");

    fs::remove_file(user.folder.path().join("taken")).unwrap();
    user.click("Save");
    assert_eq!(user.on_disk("taken/door.graph.ron"), "Graph(\n    format: 1,\n    nodes: {},\n)\n");
    assert!(!user.sent(&ViewportCommand::Close));
}

#[test]
fn a_new_graph_stays_inside_the_project_and_replaces_none() {
    for (name, objection) in [("../out", "Use letters"), ("MAIN", "already a graph")] {
        let mut user = User::new(GRAPH);
        user.fill("New graph", name);
        assert!(user.sees(objection) && user.sees("wait: Wait"));
    }
}

#[test]
fn a_file_that_does_not_parse_shows_its_error_until_it_is_mended() {
    let mut user = User::new(&GRAPH.replace("Float", "Flaot"));
    assert!(user.sees("main.graph.ron:7:54") && user.sees("did you mean `Float`?") && !user.sees("Canvas"));
    fs::write(user.folder.path().join(FILE), GRAPH).unwrap();
    user.come_back();
    assert!(user.sees("wait: Wait") && user.sees_no_error());
}

#[test]
fn another_programs_change_is_loaded_or_else_asked_about() {
    let mut user = User::new(GRAPH);
    let (path, theirs) = (user.folder.path().join(FILE), GRAPH.replace("Float(1)", "Float(9)"));
    fs::write(&path, &theirs).unwrap();
    user.come_back();
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Float(9.0)));

    user.fill("wait.seconds value", "2");
    fs::write(&path, GRAPH).unwrap();
    user.come_back();
    assert_eq!(user.saved(), GRAPH);
    user.click("Replace it");
    assert_eq!(user.on_disk(FILE), GRAPH.replace("Float(1)", "Float(2.0)"));
}

#[test]
fn a_built_in_project_is_saved_as_a_copy() {
    const FILES: &[(&str, &[u8])] =
        &[("project.ron", b"Project(format: 1)"), (FILE, GRAPH.as_bytes()), ("art/a", b"a")];
    let mut user = User::with("in the way", |_| Editor::new(Source::project(Files::Embedded(FILES)), catalog()));
    user.fill("wait.seconds value", "2");
    user.click("Save");
    for (folder, is_refused) in [("", true), ("copy", false)] {
        let field = user.harness.get_by_role_and_label(egui::accesskit::Role::TextInput, "Name a new folder for it:");
        user.click_with(PointerButton::Primary, field.rect().center());
        user.keys(Modifiers::COMMAND, Key::A);
        user.harness.event(Event::Paste(user.folder.path().join(folder).to_str().unwrap().into()));
        user.settle();
        user.click("Save here");
        assert_eq!(user.sees("the folder is not empty"), is_refused);
    }
    assert_eq!(user.on_disk("copy/main.graph.ron"), GRAPH.replace("Float(1)", "Float(2.0)"));
    assert_eq!((user.on_disk("copy/art/a"), user.on_disk(FILE)), ("a".into(), "in the way".into()));
}

#[test]
fn a_projects_csv_tables_are_checked_with_it() {
    let mut user = User::new(GRAPH);
    let project = r#"Project(format: 1, structs: { "Item": { "price": Int } },
        tables: { "items": (row: "Item", file: "items.csv") })"#;
    fs::write(user.folder.path().join("project.ron"), project).unwrap();
    for (price, expected) in [("5", false), ("dear", true)] {
        fs::write(user.folder.path().join("items.csv"), format!("id,price\nkey,{price}\n")).unwrap();
        user.come_back();
        assert_eq!((user.sees("1 error"), user.sees_no_error()), (expected, !expected), "{price}");
    }
}

#[test]
fn another_programs_version_can_be_taken_and_that_undone() {
    let mut user = User::new(GRAPH);
    user.fill("wait.seconds value", "2");
    user.write(FILE, &GRAPH.replace("Float(1)", "Float(9)"));
    user.click("Load theirs");
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Float(9.0)));
    user.undo();
    assert_eq!(user.saved(), GRAPH.replace("Float(1)", "Float(2.0)"));
}

#[test]
fn a_file_that_does_not_parse_is_mended_as_text() {
    let mut user = User::new("Graph(format: 1, nodes: {}");
    user.click("Text of main.graph.ron");
    user.type_text(")");
    user.click("Leave the text");
    assert!(user.sees("Canvas") && user.sees("No problems"));
    assert_eq!(user.saved(), "Graph(format: 1, nodes: {})");
}

#[test]
fn a_missing_image_is_a_problem() {
    let mut user = User::new(GRAPH);
    user.write("rock.prefab.ron", r#"Prefab(format: 1, sprite: (image: "rock.png"))"#);
    let row = user.harness.get_by_label_contains("`rock.png`").rect().center();
    user.click_with(PointerButton::Primary, row);
    assert!(user.sees("Sprite's image"));
}
