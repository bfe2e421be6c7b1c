//! Tabs, menus, the start screen, and what is remembered between runs.

use super::*;
use crate::Home;

impl User {
    /// Starts another editor on the project with no warning to this one, as after a kill.
    fn restart(&mut self, home: &TempDir) {
        let source = Source::project(Files::Folder(self.folder.path().into()));
        *self.harness.state_mut() = Editor::new(source, catalog()).with_home(Home::open(home.path().into()));
        self.settle();
    }

    fn at_home() -> (Self, TempDir) {
        let (mut user, home) = (Self::new(GRAPH), tempfile::tempdir().unwrap());
        user.restart(&home);
        (user, home)
    }

    fn wait_for_drafts(&mut self) {
        self.harness.run_steps(30);
    }
}

#[test]
fn unsaved_work_is_recovered_after_a_kill() {
    let (mut user, home) = User::at_home();
    user.fill("wait.seconds value", "2");
    user.fill("New graph", "new");
    user.wait_for_drafts();
    user.restart(&home);
    assert!(user.sees("Your unsaved changes are back") && user.on_disk(FILE) == GRAPH);
    user.click("OK");
    assert_eq!(user.saved(), GRAPH.replace("Float(1)", "Float(2.0)"));
    assert!(user.on_disk("new.graph.ron").starts_with("Graph("));
    fs::write(user.folder.path().join(FILE), GRAPH).unwrap();
    user.restart(&home);
    assert!(!user.sees("Your unsaved changes are back"));
}

#[test]
fn recovered_work_can_be_discarded_and_never_silently_replaces_a_newer_file() {
    let (mut user, home) = User::at_home();
    user.fill("wait.seconds value", "2");
    user.wait_for_drafts();
    let theirs = GRAPH.replace("Float(1)", "Float(9)");
    fs::write(user.folder.path().join(FILE), &theirs).unwrap();
    user.restart(&home);
    user.click("OK");
    assert!(user.saved() == theirs && user.sees("The file has changed on disk"));

    user.restart(&home);
    user.click("Discard them");
    user.restart(&home);
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Float(9.0)));
}

#[test]
fn the_layout_the_tabs_and_the_theme_are_remembered() {
    let (mut user, home) = User::at_home();
    user.drag(user.at("Inspector tab"), user.at("Files tab"));
    let moved = user.rect("Inspector tab");
    assert!(moved.left() < 200.0);
    user.keys(Modifiers::COMMAND, Key::Comma);
    user.click("View");
    user.click("Menu: Light theme");
    user.harness.ctx.set_theme(egui::Theme::Dark);
    user.restart(&home);
    assert_eq!((user.rect("Inspector tab"), user.harness.ctx.theme()), (moved, egui::Theme::Light));
    assert!(user.sees("General page") && user.sees("main.graph.ron tab"));
    user.command("reset layout");
    assert!(user.at("Inspector tab").x > 1000.0 && user.sees("General page"));
}

#[test]
fn a_damaged_layout_is_no_harm() {
    let (mut user, home) = User::at_home();
    for layout in ["nonsense", "Tabs([], 3)", "Rows(NaN, Tabs([Files, Files], 9), Tabs([File(\"gone\"), Game], 1))"] {
        fs::write(home.path().join("editor.ron"), format!("(layout: {layout})")).unwrap();
        user.restart(&home);
        assert!(user.sees("wait: Wait") && user.sees("Files tab"), "{layout}");
    }
}

#[test]
fn the_keyboard_moves_between_files_and_pages() {
    let mut user =
        User::new(&GRAPH.replace("nodes: {", r#"states: { "out": (initial: true), "far": (in: "out") }, nodes: {"#));
    user.command("far");
    assert!(user.sees("Back to out") && user.sees("Back to far"));
    user.keys(Modifiers::ALT, Key::ArrowUp);
    assert!(user.sees("Back to out") && !user.sees("Back to far"));
    user.keys(Modifiers::COMMAND, Key::N);
    user.enter("deep/other");
    assert!(user.graph().nodes.is_empty());
    user.keys(Modifiers::COMMAND, Key::PageUp);
    assert!(user.sees("Back to out"));
    (0..2).for_each(|_| user.keys(Modifiers::COMMAND, Key::W));
    assert!(user.sees("Template: Empty project") && user.sees("Open a graph to see"));
}

#[test]
fn folders_fold_and_the_filter_looks_inside_them() {
    let mut user = User::new(GRAPH);
    fs::create_dir(user.folder.path().join("notes")).unwrap();
    user.write("notes/plot.txt", "The cat did it.");
    assert!(!user.sees("notes/plot.txt"));
    user.click("notes/");
    user.click("notes/plot.txt");
    assert!(user.sees("The cat did it."));
    user.click("notes/");
    user.fill("Filter the files", "PLOT");
    assert!(user.harness.query_by_label("notes/plot.txt").is_some() && !user.sees("project.ron"));
}

#[test]
fn a_new_project_opens_once_the_old_one_is_safe_and_the_old_one_is_then_recent() {
    let (mut user, _home) = User::at_home();
    let elsewhere = tempfile::tempdir().unwrap();
    user.fill("wait.seconds value", "2");
    user.command("recent project");
    user.click("Template: Empty project");
    user.keys(Modifiers::COMMAND, Key::A);
    user.harness.event(Event::Paste(elsewhere.path().join("fresh").to_str().unwrap().into()));
    user.key(Key::Enter);
    user.click("Save and close");
    assert!(user.sees("graphs/main.graph.ron tab") && user.graph().nodes.is_empty() && user.sees("No problems"));

    user.command("recent project");
    user.click(&format!("Open {}", user.folder.path().file_name().unwrap().display()));
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Float(2.0)));
}

#[test]
fn an_idle_editor_draws_nothing() {
    let (mut user, _home) = User::at_home();
    user.click("New variable");
    user.enter("unsaved");
    user.wait_for_drafts();
    assert_eq!(user.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay, std::time::Duration::MAX);
}

#[test]
fn an_image_shows_as_it_is_on_disk() {
    let mut user = User::new(GRAPH);
    for (size, expected) in [((2, 3), "2 × 3 pixels"), ((3000, 1), "3000 × 1 pixels")] {
        let png = wirework_game::encode_png(&wirework_render::Image::new(size)).unwrap();
        fs::write(user.folder.path().join("dot.png"), png).unwrap();
        user.come_back();
        user.click("dot.png");
        assert!(user.sees(expected), "{expected}");
    }
}

#[test]
fn two_files_in_sight_each_get_their_own_edits() {
    let mut user = User::new(GRAPH);
    user.keys(Modifiers::COMMAND, Key::Comma);
    user.drag(user.at("project.ron tab"), user.at("Problems tab"));
    user.fill("wait.seconds value", "2");
    user.fill("Title of the game", "Both");
    user.fill("wait.seconds value", "3");
    assert_eq!(user.saved(), GRAPH.replace("Float(1)", "Float(3.0)"));
    assert!(user.on_disk("project.ron").contains(r#"name: "Both""#));
}

#[test]
fn two_graphs_with_the_same_ids_are_edited_side_by_side() {
    let mut user = User::new(GRAPH);
    user.harness.set_size(vec2(2800.0, 900.0));
    user.write("other.graph.ron", GRAPH);
    user.click("other.graph.ron");
    user.keys(Modifiers::COMMAND, Key::Backslash);
    let both = |user: &mut User, label: &str| {
        let mut found = Vec::from_iter(user.harness.query_all_by_label(label).map(|node| node.rect()));
        found.sort_by_key(|rect| rect.left() as i32);
        <[Rect; 2]>::try_from(found).unwrap()
    };
    for canvas in both(&mut user, "Canvas") {
        user.click_with(PointerButton::Primary, canvas.min + vec2(5.0, 5.0));
        user.key(Key::F);
    }
    let ([from, _], [to, _]) = (both(&mut user, "wait.out flow output"), both(&mut user, "say.in flow input"));
    user.drag(from.center(), to.center());
    let [_, value] = both(&mut user, "wait.seconds value");
    user.click_with(PointerButton::Primary, value.center());
    user.enter("2");
    for node in both(&mut user, "get: Get") {
        user.click_with(PointerButton::Primary, node.center_top() + vec2(0.0, 6.0));
    }
    user.keys(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(user.saved(), GRAPH.replace("Float(1) }", r#"Float(1) }, then: { "out": ["say"] }"#));
    assert_eq!(user.on_disk("other.graph.ron"), GRAPH.replace("Float(1)", "Float(2.0)").replace("160", "176"));
}

#[test]
fn a_placed_graph_is_entered_and_left_by_its_breadcrumb() {
    let mut user =
        User::new(r#"Graph(format: 1, nodes: { "sub": (is: "graph.place", with: { "graph": Name("inner") }) })"#);
    user.write("inner.graph.ron", GRAPH);
    user.command("select all");
    user.command("open definition");
    assert!(user.sees("wait: Wait"));
    user.click("Back to main.graph.ron");
    assert!(user.graph().nodes.contains_key("sub") && !user.sees("Back to"));
}
