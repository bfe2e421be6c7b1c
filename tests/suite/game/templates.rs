//! The example games, as `wirework new` writes them, and `wirework fmt`.

use super::*;

#[test]
fn each_game_is_tidy_has_no_warning_and_passes_its_tests() {
    for (template, passed) in [("door", "6 passed"), ("rpg", "23 passed"), ("action", "2 passed")] {
        let folder = Folder::empty();
        assert_eq!(folder.command(&format!("new . --template {template}")).status, 0);
        for (command, says) in
            [("fmt --check", ""), ("check --deny-warnings", "0 errors, 0 warnings"), ("test", passed)]
        {
            let ran = folder.command(command);
            assert!(
                ran.status == 0 && (ran.out.clone() + &ran.errors).contains(says),
                "{template}, {command}: {ran:#?}"
            );
        }
    }
}

#[test]
fn formatting_keeps_line_ends_and_comments_and_a_check_changes_nothing() {
    let folder = Folder::with_level("");
    let (untidy, commented) = ("Prefab(format:1,\r\ntags:[\"a\"],behaviours:[])", "Prefab(format:1) // Mine.");
    folder.write("untidy.prefab.ron", untidy);
    folder.write("commented.prefab.ron", commented);
    let read = |name: &str| fs::read_to_string(folder.path(&format!("{name}.prefab.ron"))).unwrap();
    folder.command("fmt --check").failed_with(&["untidy.prefab.ron is not formatted"]);
    assert_eq!(read("untidy"), untidy);
    assert_eq!((folder.command("fmt").status, folder.command("fmt --check").status), (0, 0));
    assert_eq!(
        (&*read("untidy"), &*read("commented")),
        ("Prefab(\r\n    format: 1,\r\n    tags: [\"a\"],\r\n)\r\n", commented)
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_others_are_formatted() {
    let folder = Folder::with_level("");
    folder.write("broken.graph.ron", "Graph(format: 1,");
    folder.command("fmt").failed_with(&["broken.graph.ron:1", "formatted project.ron"]);
    assert_eq!(fs::read_to_string(folder.path("broken.graph.ron")).unwrap(), "Graph(format: 1,");
}

#[test]
fn arranging_lays_nodes_out_along_their_wires() {
    let folder = Folder::with_level("").prefab("thing", "", &story::chain(&["z: on ping", "y: wait 1", "x: log done"]));
    assert_eq!(folder.command("fmt --arrange thing.graph.ron").errors.trim(), "formatted thing.graph.ron");
    let project = folder.load();
    let across: Vec<_> = project.documents().graphs["thing.graph.ron"].layout.values().map(|(x, _)| *x).collect();
    assert!(matches!(across[..], [x, y, z] if z < y && y < x), "{across:?}");
}
