//! The forms for `project.ron`, tables and prefabs.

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
    assert!(user.sees("No problems"));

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
    assert!(user.sees("No problems"));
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
