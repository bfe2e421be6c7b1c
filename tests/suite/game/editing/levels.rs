//! Making levels in the editor, and playing them there.

use super::*;

impl User {
    /// The middle of a cell of a level that is so many across.
    fn cell(&self, columns: f32, x: f32, y: f32) -> Pos2 {
        let map = self.0.get_by_label("Map").rect();
        map.min + vec2(x + 0.5, y + 0.5) * map.width() / columns
    }

    fn tap(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, at, at);
    }

    fn command(&mut self, name: &str) {
        self.keys(Modifiers::COMMAND, Key::P);
        self.enter(name);
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.0.key_down(key);
        self.0.run_steps(frames);
        self.0.key_up(key);
        self.settle();
    }

    /// Asks the running game's console.
    fn answer(&mut self, expression: &str) -> String {
        self.click("Console");
        self.enter(expression);
        let lines =
            Vec::from_iter(self.0.query_all_by_role(egui::accesskit::Role::Label).filter_map(|line| line.value()));
        // A long line is wrapped.
        let echo = format!("> {expression}");
        let answer = lines[(0..lines.len()).rfind(|at| lines[..*at].concat().ends_with(&echo)).unwrap()].clone();
        self.click("Game screen");
        answer
    }
}

fn contents(folder: &Folder) -> Vec<Vec<u8>> {
    let files = folder.source().files;
    files.list().unwrap().iter().map(|file| files.read(file).unwrap().into_owned()).collect()
}

#[test]
fn a_level_is_made_from_nothing_and_its_lever_opens_its_door() {
    let folder = Folder::door();
    ["levels", "maps", "tests"].into_iter().for_each(|inner| fs::remove_dir_all(folder.path(inner)).unwrap());
    fs::remove_file(folder.path("graphs/yard.graph.ron")).unwrap();
    folder.write("project.ron", "Project(\n    format: 1,\n)\n");
    let mut user = User::new(folder.source());
    user.command("New level");
    user.enter("cellar");
    user.click("Level's size");
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter("10, 8");
    user.click("Make its tiles");
    user.fill("Import a tileset…", "tiles");
    user.tap(user.0.get_by_label("Tiles").rect().min + vec2(4.0, 4.0));
    user.click("Fill tool");
    user.tap(user.cell(10.0, 0.0, 0.0));
    user.click("Layer Collision");
    user.click("Brush tool");
    user.drag(PointerButton::Primary, user.cell(10.0, 7.0, 0.0), user.cell(10.0, 7.0, 7.0));

    user.click("Prefab tool");
    for (prefab, x, y) in [("hero", 2.0, 5.0), ("lever", 2.0, 2.0), ("door", 5.0, 2.0)] {
        user.click(&format!("Prefab {prefab}"));
        user.tap(user.cell(10.0, x, y));
    }
    user.click("Link tool");
    user.wire("Object lever", "Object door");
    ["Output pulled", "Input open", "Link them"].into_iter().for_each(|label| user.click(label));
    assert!(user.sees("Link lever.pulled to door.open"));

    user.key(Key::F5);
    assert_eq!(user.answer("is_solid(door)"), "true");
    user.hold(Key::ArrowUp, 20);
    user.key(Key::Space);
    user.0.run_steps(20);
    assert_eq!(user.answer("door.is_open and not is_solid(door)"), "true");
    user.hold(Key::ArrowDown, 10);
    user.hold(Key::ArrowRight, 40);
    assert_eq!(user.answer("position(hero).x"), "107", "the painted wall stops it");

    user.key(Key::F5);
    user.keys(Modifiers::COMMAND, Key::S);
    let checked = folder.command("check");
    assert!(checked.status == 0 && !checked.errors.contains("warning:"), "{checked:#?}");
    assert_eq!(folder.command("fmt --check").status, 0);
    assert!(fs::read_to_string(folder.path("cellar.level.ron")).unwrap().contains(r#""0 0 0 0 0 0 0 0 0 0""#));
}

#[test]
fn a_game_starts_at_the_cursor_and_leaves_the_documents_untouched() {
    let folder = Folder::door();
    let (before, mut user) = (contents(&folder), User::new(folder.source()));
    user.click("levels/");
    user.click("levels/yard.level.ron");
    user.0.hover_at(user.0.get_by_label("Object lever").rect().center_bottom() + vec2(0.0, 14.0));
    user.keys(Modifiers::SHIFT, Key::F5);
    assert_eq!(user.answer("position(hero).x == 232 and position(hero).y < 100"), "true");
    user.hold(Key::ArrowUp, 4);
    user.key(Key::Space);
    user.0.run_steps(20);
    assert!(user.sees("A door rumbles open"));

    user.key(Key::F5);
    assert!(!user.sees("Game screen") && !user.sees(" •"));
    user.keys(Modifiers::COMMAND, Key::S);
    assert!(contents(&folder) == before);
}

#[test]
fn a_graph_that_is_changed_during_play_goes_on_with_its_variables() {
    let folder = Folder::empty();
    folder.write("project.ron", r#"Project(format: 1, start: "one")"#);
    folder.write("one.level.ron", r#"Level(format: 1, graph: "count")"#);
    let graph = r#"Graph(format: 1, variables: { "n": (type: Int) }, nodes: {
        "tick": (is: "event.tick", then: { "out": ["add"] }),
        "add": (is: "var.set", with: { "name": Name("n"), "value": Expr("n + 1") }, then: { "out": ["say"] }),
        "say": (is: "debug.log", with: { "text": Text("is {n}") }),
    })"#;
    folder.write("count.graph.ron", graph);
    let mut user = User::new(folder.source());
    user.key(Key::F5);
    user.key(Key::F6);
    let status = user.0.get_by_label_contains(" · ").value().unwrap();
    let tick: u64 = status.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(tick > 10 && user.sees(&format!("{tick} is {tick}")));

    user.fill("say.text value", "doubled is {n * 2}");
    user.key(Key::F7);
    assert!(user.sees(&format!("{} doubled is {}", tick + 1, 2 * (tick + 1))));
}
