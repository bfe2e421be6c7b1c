//! What is said about a project's files.

use super::*;

#[test]
fn each_broken_empty_or_missing_file_is_named_once() {
    let door = Folder::door();
    let files = ["project.ron", "graphs/door.graph.ron", "prefabs/door.prefab.ron", "levels/yard.level.ron"];
    for file in files.into_iter().chain(["maps/yard.tmx", "art/door.png", "art/tiles.png"]) {
        let whole = fs::read(door.path(file)).unwrap();
        for broken in [&whole[..0], &whole[..whole.len() / 2], b"\xFF\x00\x80 junk"] {
            door.write(file, broken);
            door.command("check").failed_with(&[file, "1 error, 0 warnings"]);
            door.command("run").failed_with(&[file]);
        }
        fs::remove_file(door.path(file)).unwrap();
        let stem = file.rsplit('/').next().unwrap().split('.').next().unwrap();
        door.command("check").failed_with(&[stem]);
        door.write(file, whole);
    }
    assert_eq!(door.command("check").errors, "0 errors, 0 warnings\n");
}

#[test]
fn every_error_comes_with_its_line_and_the_rest_stays_readable() {
    let door = Folder::door();
    door.edit("project.ron", "start:", r#"actions: { "up": ["KeyWW"] }, start:"#);
    door.edit("graphs/lever.graph.ron", "flow.once", "flow.onse");
    door.edit("prefabs/chest.prefab.ron", "(20, 22)", "(20, 23)");
    door.edit("prefabs/lever.prefab.ron", "lever.png", "levr.png");
    door.edit("prefabs/door.prefab.ron", "(32, 40)", "(32, 40), frame: 5");
    door.write("graphs/zone.graph.ron", "Graph(\n    format: 1,\n    nodez: {})");
    let project = door.load();
    let line = |found: &wirework::Diagnostic| {
        let (line, help) = (found.place.position.unwrap().line, found.help.as_deref().unwrap_or(&found.message));
        format!("{}:{line} {help}", found.place.file)
    };
    let wanted = [
        "graphs/lever.graph.ron:9 did you mean `flow.once`?",
        "graphs/zone.graph.ron:3 did you mean `nodes`?",
        "prefabs/chest.prefab.ron:3 no frame of this size fits in `art/chest.png`, which is 40 by 22 pixels",
        "prefabs/door.prefab.ron:3 the last frame of `art/door.png` is 4",
        "prefabs/lever.prefab.ron:3 did you mean `art/lever.png`?",
        "project.ron:4 did you mean `KeyW`?",
    ];
    assert_eq!(project.diagnostics().iter().map(line).collect::<Vec<_>>(), wanted);
    assert!(project.documents().graphs.contains_key("graphs/lever.graph.ron"));
}

#[test]
fn a_table_comes_from_a_csv_file() {
    let nodes = r#""s": (is: "event.start", then: {"out": ["l"]}),
        "l": (is: "debug.log", with: {"text": Expr("format(table.items[\"key\"].price)")})"#;
    let folder = Folder::with_level(r#""p": (prefab: "p")"#).prefab("p", "", nodes);
    let table = r#"structs: {"Item": {"price": Int}}, tables: {"items": (row: "Item", file: "items.csv")}, start"#;
    folder.edit("project.ron", "start", table);
    folder.write("items.csv", "id,price\nkey,12\n");
    assert_eq!(folder.command("run").out, "0 12\n");
    folder.write("items.csv", "id,price\nkey,dear\n");
    folder.command("run").failed_with(&["items.csv:2"]);
}
