//! The editor with the standard nodes, driven by pointer and key events.

mod debugger;
mod levels;
mod playing;
mod tests;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use wirework_editor::Editor;

use super::*;

struct User(Harness<'static, Editor>);

impl User {
    fn new(source: Source) -> Self {
        let editor = wirework::cli::editor(source, Arc::new(wirework::nodes::standard()));
        let builder = Harness::builder().with_size([1680.0, 760.0]).with_step_dt(0.05);
        let mut user = Self(builder.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor));
        user.settle();
        user
    }

    /// Long enough for popups to open, and for the next click not to be a double one.
    fn settle(&mut self) {
        self.0.run_steps(8);
    }

    fn at(&self, label: &str) -> Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.0.hover_at(from.lerp(pos, 0.5));
            self.0.hover_at(pos);
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
            self.0.step();
        }
        self.settle();
    }

    fn click(&mut self, label: &str) {
        self.drag(PointerButton::Primary, self.at(label), self.at(label));
    }

    fn wire(&mut self, from: &str, to: &str) {
        self.drag(PointerButton::Primary, self.at(from), self.at(to));
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    fn enter(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
        self.keys(Modifiers::NONE, Key::Enter);
    }

    fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.enter(text);
    }

    /// Adds a node from the palette, some way from the canvas's corner, and gives its id.
    fn add(&mut self, is: &str, x: f32, y: f32) -> String {
        let at = self.0.get_by_label("Canvas").rect().min + vec2(x, y);
        self.drag(PointerButton::Secondary, at, at);
        self.enter(is);
        let nodes = &self.0.state().graph().unwrap().nodes;
        nodes.iter().find(|(_, node)| node.is == *is).unwrap().0.to_string()
    }
}

#[test]
fn a_graph_that_is_drawn_and_saved_runs_with_no_window() {
    let folder = Folder::empty();
    folder.write("new.graph.ron", "Graph(format: 1, nodes: {})");
    let mut user = User::new(Source::find(&folder.path("new.graph.ron")).unwrap().0);
    let start = user.add("event.start", 40.0, 60.0);
    let count = user.add("flow.for", 280.0, 60.0);
    let wait = user.add("flow.wait", 560.0, 60.0);
    let log = user.add("debug.log", 780.0, 60.0);
    let format = user.add("text.format", 540.0, 260.0);
    user.wire(&format!("{start}.out flow output"), &format!("{count}.in flow input"));
    user.wire(&format!("{count}.body flow output"), &format!("{wait}.in flow input"));
    user.wire(&format!("{wait}.out flow output"), &format!("{log}.in flow input"));
    user.wire(&format!("{count}.index output"), &format!("{format}.value input"));
    user.wire(&format!("{format}.value output"), &format!("{log}.text input"));
    user.fill(&format!("{count}.to value"), "2");
    user.fill(&format!("{wait}.seconds value"), "0.5");
    assert_eq!(folder.command("run new.graph.ron").out, "");

    user.keys(Modifiers::COMMAND, Key::S);
    let ran = folder.command("run new.graph.ron");
    assert_eq!((ran.status, ran.out.as_str()), (0, "30 0\n60 1\n90 2\n"), "{}", ran.errors);
}

#[test]
fn the_example_plays_in_its_panel_and_follows_an_edit_in_the_middle_of_a_wait() {
    let door = Folder::door();
    door.edit("graphs/door.graph.ron", "Float(0.15)", "Float(1.5)");
    let mut user = User::new(door.source());
    user.click("Play");
    user.0.key_down(Key::ArrowUp);
    user.0.run_steps(40);
    user.keys(Modifiers::NONE, Key::Space);
    user.fill("rumble.text value", "It creaks.");
    assert!(!user.sees(" It creaks."));
    user.0.run_steps(120);
    assert!(user.sees(" It creaks.") && !user.sees("rumbles"));
}

#[test]
fn a_locked_door_is_built_from_an_empty_project_and_passes_its_test() {
    let folder = Folder::empty();
    folder.write("project.ron", "Project(format: 1)");
    let test = r#"Tests(format: 1, cases: { "it stays shut until there is a key": [
        Spawn("door"), Send("open"), Ticks(1), Log(["Locked."]), NotEmitted("opened"), Expect("is_solid(self)"),
        Set("global.has_key", Bool(true)), Send("open"), Ticks(1), Emitted("opened"), Expect("not is_solid(self)"),
    ] })"#;
    folder.write("door.test.ron", test);
    let mut user = User::new(folder.source());
    user.keys(Modifiers::COMMAND, Key::Comma);
    user.click("Globals page");
    user.fill("New global", "has_key");
    user.click("Type of has_key");
    user.click("Bool");

    user.fill("New graph", "door");
    user.fill("New input port", "open");
    user.fill("New output port", "opened");
    let on_open = user.add("event.input", 20.0, 40.0);
    user.fill("Inspector: port", "open");
    let key = user.add("var.get", 20.0, 330.0);
    user.fill("Inspector: name", "global.has_key");
    let branch = user.add("flow.branch", 300.0, 40.0);
    let unblock = user.add("object.set_solid", 540.0, 40.0);
    let tell = user.add("event.emit", 800.0, 40.0);
    user.fill("Inspector: port", "opened");
    let refuse = user.add("debug.log", 540.0, 300.0);
    user.fill("Inspector: text", "Locked.");
    user.wire(&format!("{on_open}.out flow output"), &format!("{branch}.in flow input"));
    user.wire(&format!("{key}.value output"), &format!("{branch}.condition input"));
    user.wire(&format!("{branch}.true flow output"), &format!("{unblock}.in flow input"));
    user.wire(&format!("{branch}.false flow output"), &format!("{refuse}.in flow input"));
    user.wire(&format!("{unblock}.out flow output"), &format!("{tell}.in flow input"));

    user.keys(Modifiers::COMMAND, Key::P);
    user.enter("New prefab");
    user.enter("door");
    user.fill("Add a behaviour", "door");
    user.click("Add a collider");
    assert_eq!(folder.command("test").status, 1);
    user.keys(Modifiers::COMMAND, Key::S);
    let ran = folder.command("test");
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.errors);
}

#[test]
fn the_users_of_a_deleted_graph_open_with_a_placeholder_and_check_names_it() {
    const MAIN: &str = r#"Graph(format: 1, nodes: {
        "start": (is: "event.start", then: { "out": ["pause.begin"] }),
        "pause": (is: "graph.place", with: { "graph": Name("timer") }, then: { "over": ["say"] }),
        "say": (is: "debug.log"),
    })"#;
    let folder = Folder::empty();
    folder.write("project.ron", r#"Project(format: 1, graphs: ["main"])"#);
    folder.write("main.graph.ron", MAIN);
    folder.write("timer.graph.ron", r#"Graph(format: 1, inputs: { "begin": {} }, outputs: { "over": {} }, nodes: {})"#);
    assert_eq!(folder.command("check").status, 0);
    std::fs::remove_file(folder.path("timer.graph.ron")).unwrap();
    let checked = folder.command("check");
    assert!(checked.status == 1 && checked.errors.contains("there is no graph `timer`"), "{}", checked.errors);

    let mut user = User::new(folder.source());
    assert!(user.sees("pause: timer") && user.sees("there is no graph `timer`"));
    assert!(user.sees("pause.begin flow input") && user.sees("pause.over flow output"));
    user.fill("say.text value", "Done");
    user.keys(Modifiers::COMMAND, Key::S);
    let saved = std::fs::read_to_string(folder.path("main.graph.ron")).unwrap();
    assert_eq!(saved, MAIN.replace(r#""debug.log""#, r#""debug.log", with: { "text": Text("Done") }"#));
}

#[test]
fn a_selection_with_two_exits_and_two_inputs_of_one_name_collapses_and_runs_the_same() {
    let folder = Folder::empty();
    let graph = r#"Graph(format: 1, nodes: {
        "start": (is: "event.start", then: { "out": ["each"] }),
        "each": (is: "flow.for", with: { "from": Int(1), "to": Int(2) }, then: { "body": ["number"] }),
        "number": (is: "var.capture", with: { "value": Wire("each.index") }, then: { "out": ["word"] }),
        "word": (is: "var.capture", with: { "value": Text("a") }, then: { "out": ["test"] }),
        "test": (
            is: "flow.branch",
            with: { "condition": Expr("n == 1 and w == 'a'") },
            args: { "n": Wire("number.value"), "w": Wire("word.value") },
            then: { "true": ["yes"], "false": ["no"] },
        ),
        "yes": (is: "debug.log", with: { "text": Text("yes") }),
        "no": (is: "debug.log", with: { "text": Text("no") }),
    })"#;
    folder.write("a.graph.ron", graph);
    assert_eq!(folder.command("run a.graph.ron").out, "0 yes\n0 no\n");
    let mut user = User::new(Source::find(&folder.path("a.graph.ron")).unwrap().0);
    user.keys(Modifiers::NONE, Key::F);
    let title = user.0.get_by_label("test: Branch").rect().center_top() + vec2(0.0, 4.0);
    user.drag(PointerButton::Primary, title, title);
    user.keys(Modifiers::COMMAND, Key::G);
    user.enter("decide");
    let params = &user.0.state().graph().unwrap().functions["decide"].params;
    assert_eq!(Vec::from_iter(params.values().map(ToString::to_string)), ["Int", "Text"]);
    user.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.command("run a.graph.ron").out, "0 yes\n0 no\n");
}

#[test]
fn placed_objects_follow_a_default_unless_they_override_it() {
    let folder = Folder::empty();
    folder.write("project.ron", "Project(format: 1)");
    folder.write("rat.graph.ron", r#"Graph(format: 1, variables: { "hp": (type: Int, exposed: true) }, nodes: {})"#);
    folder.write("rat.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "rat")])"#);
    let objects = r#""a": (prefab: "rat", at: (0, 0)), "b": (prefab: "rat", at: (0, 0), with: { "hp": Int(9) })"#;
    folder.write("den.level.ron", format!("Level(format: 1, objects: {{ {objects} }})"));
    let steps = r#"Level("den"), Expect("a.hp == 5 and b.hp == 9")"#;
    folder.write("den.test.ron", format!(r#"Tests(format: 1, cases: {{ "hp": [{steps}] }})"#));
    let mut user = User::new(folder.source());
    user.fill("Starting value of hp", "5");
    user.keys(Modifiers::COMMAND, Key::S);
    let ran = folder.command("test");
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.errors);
}
