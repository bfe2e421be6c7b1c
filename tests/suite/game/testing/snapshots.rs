//! Stored screenshots and traces.

use wirework_game::{Files, load_png};

use super::*;

fn door(cases: &str) -> Folder {
    let folder = Folder::door();
    folder.write("tests/look.test.ron", format!("Tests(format: 1, cases: {{ {cases} }})"));
    folder
}

#[test]
fn a_screenshot_is_blessed_and_a_mismatch_shows_the_pixels_that_changed() {
    let folder = door(r#""start": [Start, MatchScreenshot("yard")]"#);
    let has = |name: &str| folder.path(&format!("tests/snapshots/{name}.png")).exists();
    folder.command("test --filter look").says(1, &["`tests/snapshots/yard.png` is not stored", "`--bless`"]);
    assert!(has("yard.new") && !has("yard"));
    folder.command("test --filter look --bless").says(0, &["blessed tests/snapshots/yard.png"]);
    assert!(has("yard") && !has("yard.new"));
    assert!(!folder.command("test --filter look --bless").out.contains("blessed"));

    let stored = fs::read(folder.path("tests/snapshots/yard.png")).unwrap();
    folder.edit("levels/yard.level.ron", "at: (300.0, 180.0)", "at: (301.0, 180.0)");
    folder.command("test --filter look").says(1, &["the frame differs", "tests/snapshots/yard.diff.png"]);
    assert_eq!(fs::read(folder.path("tests/snapshots/yard.png")).unwrap(), stored);
    let files = Files::Folder(folder.path("tests/snapshots"));
    let [old, new, diff] = ["yard.png", "yard.new.png", "yard.diff.png"].map(|it| load_png(&files, it, None).unwrap());
    let changed = Vec::from_iter(old.pixels().iter().zip(new.pixels()).map(|(old, new)| old != new));
    assert!(
        changed.contains(&true)
            && changed.iter().copied().eq(diff.pixels().iter().map(|[red, green, ..]| red != green))
    );

    folder.edit("levels/yard.level.ron", "at: (301.0, 180.0)", "at: (300.0, 180.0)");
    folder.command("test --filter look").says(0, &["1 passed"]);
    assert!(!has("yard.new") && !has("yard.diff"));
    folder.edit("project.ron", "start:", "screen: (64, 48), start:");
    folder.command("test --filter look").says(1, &["it is 64 by 48 pixels"]);
    folder.write("tests/snapshots/yard.png", "rubbish");
    folder.command("test --filter look").says(1, &["it is not a PNG image"]);
}

#[test]
fn a_trace_holds_what_its_graphs_did_since_the_last_and_shows_the_lines_that_changed() {
    let folder = door(
        r#""lever": [Start, MatchTrace("start"), Emit("lever.pulled"), Ticks(1), MatchTrace("door", ["door"])],
           "log": [Start, Emit("door.opened"), MatchTrace("log")]"#,
    );
    folder.command("test --filter look --bless").says(0, &["door.trace", "start.trace"]);
    let read = |name: &str| fs::read_to_string(folder.path(&format!("tests/snapshots/{name}.trace"))).unwrap();
    assert_eq!(read("start"), "0 guard: patrol.on_start takes out\n0 guard: patrol.walk reads target = guard, waits\n");
    assert!(read("door").contains("1 door: door.mark writes is_open, takes out\n") && !read("door").contains("yard."));
    assert!(read("log").ends_with("1 log: \"A door rumbles open.\"\n"), "{}", read("log"));

    // Neither another object nor git's line ends are a change.
    folder.edit("levels/yard.level.ron", "objects: {", r#"objects: { "a": (prefab: "chest"),"#);
    folder.write("tests/snapshots/door.trace", read("door").replace('\n', "\r\n"));
    folder.command("test --filter look --coverage").says(0, &["2 passed"]);
    folder.edit("graphs/door.graph.ron", r#""from": Int(1)"#, r#""from": Int(2)"#);
    let parts = ["the trace differs", "-1 door: door.frames gives index = 1", "+1 door: door.frames gives index = 2"];
    folder.command("test --filter look").says(1, &parts);
    assert!(read("door.new").contains("index = 2"));
}

#[test]
fn two_steps_cannot_bless_one_name_differently_and_a_name_stays_in_its_folder() {
    let folder = door(r#""twice": [Start, MatchTrace("same"), Ticks(1), MatchTrace("same")]"#);
    folder.command("test --filter look --bless").says(1, &["another step has just stored it"]);
    let table = r#"Start, MatchScreenshot("../out") => only letters, digits
        Start, MatchTrace("") => only letters, digits
        Start, MatchTrace("a", ["dor"]) => did you mean `door`?"#;
    fail(&folder.load(), Settings { bless: true, ..Settings::default() }, table);
}
