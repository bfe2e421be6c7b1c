//! The forms for `project.ron`, tables and prefabs.

mod cases;
mod values;

use wirework_graph::{
    document::{Document, Prefab, Project, Rows},
    text,
};

use super::*;

impl User {
    fn settings(page: &str) -> Self {
        let mut user = Self::new(GRAPH);
        user.keys(Modifiers::COMMAND, Key::Comma);
        user.click(&format!("{page} page"));
        user
    }

    /// Opens a file that has just been written.
    fn open(&mut self, file: &str, text: &str) {
        self.write(file, text);
        self.command(file);
    }

    /// Scrolls the form that is under a point.
    fn scroll(&mut self, at: Pos2, down: f32) {
        self.harness.hover_at(at);
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        self.harness.event(Event::MouseWheel { unit, delta: vec2(0.0, -down), phase, modifiers: Modifiers::NONE });
        self.settle();
        // A tooltip has the label of its button.
        self.harness.event(Event::PointerGone);
        self.settle();
    }

    /// Scrolls a long form until a field is in its middle.
    fn find(&mut self, label: &str) -> &mut Self {
        let at = self.at(label);
        self.scroll(Pos2::new(at.x, 300.0), at.y - 300.0);
        self
    }

    /// It takes exactly so many steps to undo all that was done to a file.
    #[track_caller]
    fn assert_undoes(&mut self, steps: usize, file: &str, text: &str) {
        (2..steps).for_each(|_| self.undo());
        for left in [1, 0] {
            self.undo();
            self.keys(Modifiers::COMMAND, Key::S);
            assert_eq!(self.on_disk(file) == text, left == 0, "with {left} steps left:\n{}", self.on_disk(file));
        }
    }

    #[track_caller]
    fn assert_saves<D: Document + std::fmt::Debug>(&mut self, file: &str, fields: &str) {
        self.keys(Modifiers::COMMAND, Key::S);
        let expected = text::read::<D>(file, &format!("{}(format: 1, {fields})", D::NAME)).unwrap();
        assert_eq!(text::read::<D>(file, &self.on_disk(file)).unwrap(), expected);
    }
}

#[test]
fn types_events_and_values_are_declared() {
    let mut user = User::settings("Enums");
    user.fill("New enum", "Mood");
    user.fill("New variant of Mood", "calm");
    user.fill("New variant of Mood", "cross");
    user.click("Events page");
    user.fill("New event", "rang");
    user.fill("New parameter of rang", "times");
    user.click("Globals page");
    user.fill("New global", "mood");
    user.click("Type of mood");
    user.click("Mood");
    user.fill("Starting value of mood", "cross");
    user.click("Constants page");
    user.fill("New constant", "most");
    user.fill("Starting value of most", "7");
    user.click("General page");
    user.fill("Add a graph to the game", "main");
    let expected = r#"graphs: ["main"], enums: { "Mood": ["calm", "cross"] }, events: { "rang": { "times": Int } },
        globals: { "mood": (type: Enum("Mood"), value: Name("cross")) },
        constants: { "most": (type: Int, value: Int(7)) }"#;
    user.assert_saves::<Project>("project.ron", expected);
    assert!(user.sees_no_error());

    (0..11).for_each(|_| user.undo());
    user.saved();
    assert_eq!(user.on_disk("project.ron"), "Project(format: 1)");
}

#[test]
fn actions_items_and_stats_are_declared() {
    let mut user = User::settings("Actions");
    user.fill("New action", "aim");
    user.fill("Add a key to aim", "KeyQ");
    user.click("Items page");
    user.fill("New item", "tonic");
    user.fill("Price of tonic", "6");
    user.fill("New property of tonic", "heal");
    user.click("Stats page");
    user.fill("New stat", "luck");
    user.fill("Most of luck", "nine");
    user.fill("Growth of luck", "0.5");
    let expected = r#"actions: { "aim": ["KeyQ"] }, items: { "tonic": (price: 6, properties: { "heal": 1 }) },
        stats: { "luck": (growth: 0.5) }"#;
    user.assert_saves::<Project>("project.ron", expected);
}

#[test]
fn a_table_is_made_and_filled() {
    let mut user = User::settings("Structs");
    user.fill("New struct", "Foe");
    user.fill("New field of Foe", "hp");
    user.click("Tables page");
    user.fill("New table", "foes");
    user.click("Edit foes");
    user.fill("New row", "bat");
    user.fill("hp of bat", "4");
    user.assert_saves::<Rows>("tables/foes.table.ron", r#"rows: { "bat": { "hp": Int(4) } }"#);
    assert!(user.sees_no_error());
}

#[test]
fn a_csv_cell_changes_one_line() {
    let mut user = User::new(GRAPH);
    user.write("foes.csv", "id;hp\r\n\"bat\";4\r\nrat;\r\n");
    user.click("foes.csv");
    user.fill("hp of rat", "2");
    user.saved();
    assert_eq!(user.on_disk("foes.csv"), "id;hp\r\n\"bat\";4\r\nrat;2\r\n");
}

#[test]
fn a_prefab_overrides_only_what_is_typed() {
    let mut user = User::new(
        &GRAPH.replace("type: Int", "type: Int, exposed: true").replace("type: Text", "type: Text, exposed: true"),
    );
    user.command("New prefab");
    user.enter("rat");
    user.fill("Add a behaviour", "main");
    user.fill("main.hp value", "3");
    user.click("Add a collider");
    let expected = r#"collider: (size: (16, 16)), behaviours: [(graph: "main", with: { "hp": Int(3) })]"#;
    user.assert_saves::<Prefab>("rat.prefab.ron", expected);
}

#[test]
fn the_look_the_limits_and_old_names_are_set() {
    let mut user = User::settings("Look");
    ["serif.ttf", "ann.png", "blip.wav"].into_iter().for_each(|file| user.write(file, ""));
    user.fill("Rows of dialogue", "2");
    user.fill("Accent colour", "#FF0000");
    user.find("Add a font").click("Add a font");
    user.fill("Font's size", "12");
    user.click("Font is crisp");
    user.find("Add an icon sheet").click("Add an icon sheet");
    user.find("Add a speaker").fill("Add a speaker", "Old Ann");
    user.fill("Portrait of Old Ann", "ann");
    user.find("the typing sound").fill("the typing sound", "blip");
    user.find("First language").fill("First language", "fr");
    user.click("Limits page");
    user.fill("Limit of steps", "500");
    user.click("Saves page");
    user.fill("Add an old name", "coins");
    user.fill("New name of coins", "gold");
    let expected = r#"ui: (font: (file: "serif.ttf", size: 12, crisp: true), colors: (accent: (255, 0, 0, 255)), rows: 2,
            icons: (image: "ann.png", size: 16), portraits: { "Old Ann": "ann.png" }, sounds: (typing: "blip.wav"), language: "fr"),
        limits: (steps: 500), renamed: { "coins": "gold" }"#;
    user.assert_saves::<Project>("project.ron", expected);
    user.assert_undoes(13, "project.ron", "Project(format: 1)");
}

#[test]
fn a_graph_keeps_old_names_and_redirects_for_saves() {
    let mut user = User::new(GRAPH);
    user.click("Older saves");
    user.fill("Add an old name", "life");
    user.fill("New name of life", "hp");
    user.fill("Add a removed node", "pause");
    user.fill("Redirect of pause", "wait");
    assert!(user.graph().renamed["life"] == *"hp" && user.graph().redirects["pause"] == *"wait");
    user.assert_undoes(4, FILE, GRAPH);
}

const TORCH: &str =
    "// A torch.\nPrefab(format: 1, sprite: (image: \"sheet.png\", size: (8, 8)), collider: (size: (4, 4)))";

fn torch() -> User {
    let mut user = User::new(GRAPH);
    let sheet = wirework_game::encode_png(&wirework_render::Image::new((32, 16))).unwrap();
    fs::write(user.folder.path().join("sheet.png"), sheet).unwrap();
    user.open("torch.prefab.ron", TORCH);
    user
}

#[test]
fn each_of_a_prefabs_components_has_all_its_fields() {
    let mut user = torch();
    user.find("Animation's frames").fill("Animation's frames", "1, 3");
    user.fill("Animation's speed", "12");
    user.fill("Sprite's tint", "#80FF80");
    user.click("Multiply");
    user.find("Collider's layer").fill("Collider's layer", "fire");
    user.click("Meets every layer");
    user.click("Remove walls");
    user.find("Add a walker").click("Add a walker");
    user.find("Cycle's rows").fill("Cycle's rows", "1, 0, 0, 1");
    user.find("Add an emitter").click("Add an emitter");
    user.find("Particles' last colour").fill("Particles' last colour", "#FF000000");
    user.find("Particles' velocity").fill("Particles' velocity", "2, -30");
    user.click("Particles are attached");
    let expected = r#"sprite: (image: "sheet.png", size: (8, 8), tint: (128, 255, 128, 255), blend: Multiply, animation: (frames: (1, 3), fps: 12)),
        collider: (size: (4, 4), layer: "fire", mask: ["default", "fire"]), walker: (cycle: (rows: (1, 0, 0, 1))),
        emitter: (end_color: (255, 0, 0, 0), velocity: (2, -30), attached: true)"#;
    user.assert_saves::<Prefab>("torch.prefab.ron", expected);
    assert!(user.sees_no_error());
    user.assert_undoes(13, "torch.prefab.ron", TORCH);
}

#[test]
fn a_prefabs_picture_follows_its_frame_and_plays_only_when_asked() {
    let mut user = torch();
    assert!(user.sees("Picture of frame 0") && !user.sees("Play its frames"));
    user.click_with(PointerButton::Primary, user.rect("Frames of the sheet").lerp_inside(vec2(0.6, 0.7)));
    assert!(user.sees("Picture of frame 6"));
    user.find("Animation's frames").fill("Animation's frames", "1, 3");
    let shown = |user: &mut User| {
        let mut frames = std::collections::BTreeSet::new();
        for _ in 0..12 {
            user.harness.step();
            frames.extend((0..8).filter(|frame| user.sees(&format!("Picture of frame {frame}"))));
        }
        Vec::from_iter(frames)
    };
    assert_eq!(shown(&mut user), [1]);
    user.click("Play its frames");
    assert_eq!(shown(&mut user), [1, 2, 3]);
    user.assert_undoes(2, "torch.prefab.ron", TORCH);
}
