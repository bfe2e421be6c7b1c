//! `wirework diff` and `wirework merge`, in real repositories.

use super::*;

const DOOR: &str = "graphs/door.graph.ron";

impl Folder {
    /// Runs git with no configuration but the repository's own.
    fn git(&self, arguments: &str) -> Ran {
        let mut command = Command::new("git");
        command.current_dir(self.0.path()).envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")]);
        command.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]);
        command.env("GIT_EXTERNAL_DIFF", format!("'{}' diff --", env!("CARGO_BIN_EXE_wirework")));
        let output = command.args(arguments.split_whitespace()).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, errors }
    }

    #[track_caller]
    fn gits(&self, commands: &[&str]) {
        for command in commands {
            let ran = self.git(command);
            assert_eq!(ran.status, 0, "{command}: {ran:#?}");
        }
    }

    fn door_graph(&self) -> String {
        fs::read_to_string(self.path(DOOR)).unwrap()
    }
}

type Edits<'a> = &'a [(&'a str, &'a str)];

/// A new project whose branches `ours` and `theirs` have each edited the door's graph. `ours` is checked out.
fn branched(ours: Edits<'_>, theirs: Edits<'_>) -> Folder {
    let folder = Folder::door();
    folder.gits(&["checkout -b base", "add .", "commit -m base"]);
    for (branch, edits) in [("theirs", theirs), ("ours", ours)] {
        folder.gits(&[&format!("checkout -b {branch} base")]);
        edits.iter().for_each(|(old, new)| folder.edit(DOOR, old, new));
        folder.gits(&["commit --allow-empty -am edit"]);
    }
    folder
}

const SLOWER: (&str, &str) = ("Float(0.15)", "Float(0.3)");
const NOTED: (&str, &str) = ("The loop waits for each pass.", "One frame.");

#[test]
fn two_branches_that_edit_one_line_merge_in_a_new_project_and_in_its_clone() {
    let folder = branched(&[SLOWER], &[NOTED]);
    let (clone, both) = (Folder::empty(), folder.door_graph().replace(NOTED.0, NOTED.1));
    clone.gits(&[&format!("clone {} .", folder.0.path().display())]);
    folder.gits(&["merge theirs -m merged"]);
    assert_eq!(folder.door_graph(), both);
    assert_eq!(["fmt --check", "check --deny-warnings"].map(|command| folder.command(command).status), [0, 0]);

    assert_eq!(clone.git("merge origin/theirs -m merged").status, 1, "lines alone are in conflict");
    assert_eq!(clone.command("merge --install").status, 0);
    clone.gits(&["merge --abort", "merge origin/theirs -m merged"]);
    assert_eq!((clone.door_graph(), clone.git("status --short").out), (both, String::new()));
}

#[test]
fn a_conflict_stops_git_and_names_its_node() {
    let folder = branched(&[SLOWER], &[("Float(0.15)", "Float(0.5)"), ("Int(4)", "Int(3)")]);
    let ours = folder.door_graph();
    let ran = folder.git("merge theirs");
    let said =
        "conflict: graphs/door.graph.ron: node `pause`, pin `seconds`: ours is Float(0.3), and theirs is Float(0.5)";
    assert!(ran.status == 1 && ran.errors.contains(said), "{ran:#?}");
    assert!(
        ["<<<<<<< ours: node `pause`", "Float(0.3)", "Float(0.5)"].iter().all(|it| folder.door_graph().contains(it))
    );
    for command in ["check", "fmt --check"] {
        folder.command(command).failed_with(&["unresolved git conflict"]);
    }
    assert_eq!(folder.command(&format!("merge --keep ours {DOOR}")).status, 0);
    assert_eq!(folder.door_graph(), ours.replace("Int(4)", "Int(3)"));
}

#[test]
fn a_version_that_is_missing_or_not_text_leaves_ours_alone() {
    let folder = Folder::door();
    let ours = folder.door_graph();
    folder.write("bytes", [0xFF, 0x00, 0xC0]);
    folder.command(&format!("merge {DOOR} {DOOR} bytes")).failed_with(&["not UTF-8", "left as it was"]);
    folder.command(&format!("merge gone {DOOR} {DOOR}")).failed_with(&["gone", "cannot be read"]);
    folder.command(&format!("merge --keep theirs {DOOR}")).failed_with(&["no conflict markers"]);
    assert_eq!((folder.command(&format!("merge {DOOR} {DOOR}")).status, folder.door_graph()), (2, ours));
}

#[test]
fn new_keeps_attributes_that_are_there_and_can_leave_git_alone() {
    let folder = Folder::empty();
    folder.write(".gitattributes", "*.png binary");
    assert_eq!(folder.command("new . --no-git").status, 0);
    let attributes = fs::read_to_string(folder.path(".gitattributes")).unwrap();
    assert!(attributes.starts_with("*.png binary\n#") && attributes.contains("\n*.level.ron merge=wirework"));
    assert!(!folder.path(".git").exists());
}

#[test]
fn a_diff_is_the_same_of_files_of_revisions_and_from_git() {
    let folder = branched(&[], &[SLOWER, ("(816, 0)", "(832, 0)")]);
    folder.write("old.graph", folder.door_graph());
    folder.gits(&["add old.graph", "commit -m copy", "merge theirs -m merged"]);
    let wanted = "graphs/door.graph.ron
  ~ node pause (flow.wait), seconds: Float(0.15) → Float(0.3)
  1 thing has only moved on the canvas
";
    for arguments in ["base theirs", "base..theirs", "ours~1...theirs", "base graphs", &format!("old.graph {DOOR}")] {
        let ran = folder.command(&format!("diff {arguments}"));
        assert_eq!((ran.status, &*ran.out), (0, wanted), "{arguments}: {}", ran.errors);
    }
    assert_eq!(folder.git("diff base theirs").out, wanted);
    assert_eq!(["diff --exit-code", "diff --exit-code base theirs"].map(|it| folder.command(it).status), [0, 1]);
    folder.command("diff nowhere").failed_with(&["nowhere", "no such file or revision"]);

    assert_eq!(folder.command("diff base theirs -o changes.svg").status, 0);
    assert!(fs::read_to_string(folder.path("changes.svg")).unwrap().contains(">Main: after<"));
}

#[test]
fn a_diff_tells_of_whole_files_and_of_those_that_cannot_be_read() {
    let folder = branched(&[], &[]);
    folder.write("new.graph.ron", "Graph(format: 1, nodes: { \"a\\u{1b}\": (is: \"event.start\") })");
    folder.gits(&["rm graphs/zone.graph.ron", "mv graphs/lever.graph.ron graphs/switch.graph.ron"]);
    folder.edit(DOOR, "Int(4)", "Int(4");
    let ran = folder.command("diff");
    let parts = [
        "new.graph.ron (added)\n  + node a␛ (event.start)",
        "zone.graph.ron (deleted)",
        "switch.graph.ron (renamed from graphs/lever",
        "Int(4 }",
    ];
    assert!(ran.status == 1 && parts.iter().all(|part| ran.out.contains(part)), "{ran:#?}");
    assert!(ran.errors.contains("graphs/door.graph.ron:"), "{ran:#?}");
    assert!(folder.git("diff HEAD").out.contains("zone.graph.ron (deleted)"), "git goes on after the broken file");
}
