//! The debugger and the panel of tests, with only the language's own nodes. `tests/suite` has the rest.

use std::sync::Arc;

use wirework_vm::Library;

use super::*;
use crate::Home;

/// Its nodes are too close for a value to fit between them.
const COUNTER: &str = r#"Graph(
    format: 1,
    variables: { "sum": (type: Int) },
    nodes: {
        "start": (is: "event.start", then: { "out": ["each"] }),
        "each": (is: "flow.for", with: { "from": Int(100001), "to": Int(100003) }, then: { "body": ["grow"] }),
        "grow": (is: "var.set", with: { "name": Name("sum"), "value": Expr("sum + n") }, args: { "n": Wire("each.index") }),
    },
    layout: { "start": (0, 0), "each": (128, 0), "grow": (336, 0) },
)"#;

impl User {
    /// On a project that runs its graph, with a home to remember things in.
    fn debugging(graph: &str) -> (Self, TempDir) {
        let (mut user, home) = (Self::new(graph), tempfile::tempdir().unwrap());
        user.write("project.ron", r#"Project(format: 1, graphs: ["main"])"#);
        user.reopen(&home);
        (user, home)
    }

    fn reopen(&mut self, home: &TempDir) {
        let (source, library) = (Source::project(Files::Folder(self.folder.path().into())), Arc::new(Library::new()));
        let editor = Editor::new(source, library.catalog().clone()).with_library(library);
        *self.harness.state_mut() = editor.with_home(Home::open(home.path().into()));
        self.settle();
    }

    /// Has the graph run on objects with these names instead.
    fn place_rats(&mut self, names: &[&str]) {
        let objects = String::from_iter(names.iter().map(|name| format!(r#""{name}": (prefab: "rat", at: (0, 0)),"#)));
        self.write("rat.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "main")])"#);
        self.write("den.level.ron", &format!("Level(format: 1, objects: {{ {objects} }})"));
        self.write("project.ron", r#"Project(format: 1, start: "den")"#);
    }

    fn break_at(&mut self, node: &str) {
        self.click_with(PointerButton::Primary, self.title_bar(node));
        self.key(Key::F9);
    }

    #[track_caller]
    fn must_see(&self, texts: &[&str]) {
        use egui_kittest::kittest::NodeT;
        let all =
            || self.harness.query_all_by_label_contains("").map(|one| one.accesskit_node().label().or(one.value()));
        texts
            .iter()
            .for_each(|text| assert!(self.sees(text), "no `{text}` among {:?}", Vec::from_iter(all().flatten())));
    }

    /// Runs frames until the tests' thread has had this shown.
    #[track_caller]
    fn wait_to_see(&mut self, text: &str) {
        let started = std::time::Instant::now();
        while !self.sees(text) && started.elapsed().as_secs() < 60 {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.harness.step();
        }
        self.settle();
        self.must_see(&[text]);
    }
}

#[test]
fn breakpoints_and_watches_are_kept_between_runs_and_outside_the_project() {
    let (mut user, home) = User::debugging(COUNTER);
    user.break_at("grow: Set");
    user.key(Key::F5);
    user.fill("New watch", "sum + 1");
    user.fill("New watch", "sum / 7.0");
    user.click("Breakpoints page");
    user.fill("Condition of grow", "n == 100002");
    user.reopen(&home);
    user.must_see(&["Breakpoint on grow", "grow: stops if n == 100002"]);
    user.key(Key::F5);
    user.must_see(&["grow: is about to run", "sum + 1 is 100002", "sum / 7.0 is 14285.857"]);
    assert!(fs::read_dir(user.folder.path()).unwrap().count() == 2 && user.on_disk(FILE) == COUNTER);

    let kept = fs::read_dir(home.path().join("debugging")).unwrap().next().unwrap().unwrap().path();
    fs::write(kept, "(breakpoints: [nonsense").unwrap();
    user.reopen(&home);
    assert!(user.sees("grow: Set") && !user.sees("Breakpoint on"));
}

#[test]
fn a_breakpoint_follows_its_file_and_goes_and_comes_with_its_node() {
    let (mut user, _home) = User::debugging(COUNTER);
    user.break_at("grow: Set");
    user.keys(Modifiers::COMMAND, Key::Num5);
    user.click("Breakpoints page");
    user.click("Stop at grow");
    user.key(Key::F9);
    user.must_see(&["Breakpoint on grow"]);
    user.click_with(PointerButton::Primary, user.title_bar("grow: Set"));
    user.key(Key::Delete);
    assert!(!user.sees("Stop at grow"));
    user.undo();
    user.click_with(PointerButton::Primary, user.rect("Canvas").min + vec2(5.0, 5.0));
    user.key(Key::F2);
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter("other");
    user.must_see(&["other.graph.ron tab", "Breakpoint on grow", "Stop at grow"]);
}

#[test]
fn a_breakpoint_finds_its_object_after_the_level_has_changed() {
    let (mut user, home) = User::debugging(COUNTER);
    user.place_rats(&["bert", "cleo"]);
    user.break_at("each: For");
    user.key(Key::F5);
    user.click("Breakpoints page");
    user.fill("Object of each", "cleo");
    user.place_rats(&["abel", "bert", "cleo"]);
    user.reopen(&home);
    user.must_see(&["each: stops on cleo"]);
    user.key(Key::F5);
    user.must_see(&["each is about to run (main, on cleo"]);
}

#[test]
fn a_variable_is_changed_on_the_watched_object_whatever_others_are_called_and_stays_so_after_going_back() {
    for names in [["bert", "cleo"], ["cleo", "main"]] {
        let (mut user, _home) = User::debugging(COUNTER);
        user.place_rats(&names);
        user.key(Key::F5);
        user.key(Key::F6);
        user.fill("Watched object", "cleo");
        user.fill("sum is 300006", "77");
        assert!(user.sees("sum is 77") && !user.sees("error:"));
        user.key(Key::F7);
        user.key(Key::F7);
        user.keys(Modifiers::SHIFT, Key::F7);
        user.must_see(&["sum is 77"]);
        user.fill("Console", "set sum = 0");
        user.enter(&format!("{}.sum + {}.sum + 1", names[0], names[1]));
        user.must_see(&["300007"]);
    }
}

#[test]
fn the_console_wraps_its_answers_and_recalls_its_lines() {
    let (mut user, _home) = User::debugging(COUNTER);
    user.key(Key::F5);
    user.fill("Console", "40 + 2");
    user.enter("help");
    let last = user.harness.get_by_label_contains("here").rect();
    assert!(last.top() > user.harness.get_by_label_contains("objects  -").rect().top());
    [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp].into_iter().for_each(|key| user.key(key));
    user.enter("00");
    user.must_see(&["> 40 + 200", "240"]);
}

#[test]
fn a_condition_that_fails_says_so_where_it_is_mended() {
    let (mut user, _home) = User::debugging(COUNTER);
    user.break_at("grow: Set");
    user.key(Key::F5);
    user.click("Breakpoints page");
    user.fill("Condition of grow", "nonsense");
    user.click("Events page");
    user.key(Key::F6);
    user.must_see(&["condition failed: there is no variable", "Condition of grow", "each.index is 100002"]);
    // It has yet to be read in this pass.
    assert!(!user.sees("grow.value is"));
}

#[test]
fn an_explanation_stays_while_its_lines_are_followed() {
    let (mut user, _home) = User::debugging(COUNTER);
    user.break_at("grow: Set");
    user.key(Key::F5);
    user.keys(Modifiers::SHIFT, Key::F9);
    let line = user.harness.get_by_label_contains("start started a flow").rect();
    user.click_with(PointerButton::Primary, line.center());
    user.must_see(&["start: event.start", "grow is about to run (main #1, tick 0)"]);
    user.keys(Modifiers::SHIFT, Key::F9);
    assert!(user.sees("start started a flow") && !user.sees("grow is about to run"));
}

#[test]
fn panels_get_their_sizes_back_when_the_game_stops_or_the_editor_does() {
    let (mut user, home) = User::debugging(COUNTER);
    user.write("project.ron", r#"Project(format: 1, graphs: ["main"], screen: (600, 300))"#);
    let before = user.rect("Canvas");
    user.key(Key::F5);
    assert!(user.rect("Canvas").width() < before.width() && user.rect("Canvas").height() < before.height());
    user.key(Key::F5);
    assert!(user.rect("Canvas") == before && user.sees("No problems"));
    user.key(Key::F5);
    user.reopen(&home);
    assert!(user.rect("Canvas") == before && user.sees("No problems"));
}

#[test]
fn a_value_covers_no_pin_and_no_other_node() {
    let (mut user, _home) = User::debugging(COUNTER);
    user.key(Key::F5);
    for (value, other) in [("each.index is 100003", "grow: Set"), ("grow.value is 300006", "each: For")] {
        assert!(!user.rect(value).intersects(user.rect(other)), "{value}");
        for pin in ["each.index output", "each.body flow output", "grow.value input", "grow.n input"] {
            assert!(!user.rect(value).expand(2.0).contains(user.at(pin)), "{value} covers {pin}");
        }
    }
}

#[test]
fn the_caption_of_a_row_stays_in_sight_when_the_end_of_its_list_is_not() {
    let graph = r#"Graph(format: 1, nodes: {
        "start": (is: "event.start", then: { "out": ["nap"] }),
        "nap": (is: "flow.wait", with: { "seconds": Float(60) }, then: { "out": ["doze"] }),
        "doze": (is: "flow.wait"),
    }, folded: ["doze", "nap"])"#;
    let (mut user, _home) = User::debugging(graph);
    user.harness.set_size(vec2(1000.0, 760.0));
    user.key(Key::F5);
    let (caption, canvas) = (user.harness.get_by_label_contains("nap: waits").rect(), user.rect("Canvas"));
    assert!(user.rect("nap: Wait").right() > canvas.right() && canvas.contains_rect(caption));
}

#[test]
fn the_list_of_tests_scrolls_to_a_failure_each_time_and_shows_it_past_the_filter() {
    let (mut user, _home) = User::debugging(COUNTER);
    let cases = String::from_iter((10..60).map(|number| format!(r#""case {number}": [Expect("{number} != 50")],"#)));
    user.write("a.test.ron", &format!("Tests(format: 1, cases: {{ {cases} }})"));
    for _ in 0..2 {
        user.keys(Modifiers::COMMAND, Key::T);
        user.wait_to_see("49 passed");
        let row = user.rect("Test case 50: failed");
        assert!(row.top() > user.rect("Filter the tests").bottom() && row.bottom() < 755.0, "{row}");
        user.fill("Filter the tests", "case 1");
        user.must_see(&["Test case 10: passed"]);
        user.click("1 failed");
        user.must_see(&["Test case 50: failed"]);
        user.click("Filter the tests");
        user.keys(Modifiers::COMMAND, Key::A);
        user.key(Key::Backspace);
        assert!(!user.sees("Test case 50"));
    }
}
