//! Real processes that are killed as they write, or that lack a disk, a display or a reader.

use std::{
    os::unix::{fs::MetadataExt, fs::PermissionsExt, process::CommandExt},
    process::{Child, Stdio},
    time::Duration,
};

use wirework::Name;
use wirework_game::write_together;

use super::*;

/// Waits for a sign that the process is at work, lets it go on for a moment, and kills it.
fn kill_in_mid_work(mut child: Child, round: u64, is_at_work: impl Fn() -> bool) {
    while !is_at_work() {
        assert!(child.try_wait().unwrap().is_none(), "it has ended by itself");
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_micros(round * 731));
    child.kill().unwrap();
    child.wait().unwrap();
}

fn saver() -> Folder {
    Folder::with_graph(
        "",
        r#"variables: {"all": (type: List(Int))}"#,
        r#"tick event.tick > fill
           fill var.set name=all value=`filled(5000, time.tick())` > save
           save game.save loaded> say
           say debug.log text="{all.length}""#,
    )
}

#[test]
fn a_game_that_is_killed_as_it_saves_leaves_a_whole_slot() {
    let folder = saver();
    let build = folder.build();
    for round in 0..20 {
        let (saves, slot) = (format!(".saves{round}"), folder.path(&format!(".saves{round}/slot-1.save")));
        let child = binary(folder.0.path(), &format!("run --ticks 99999999 --saves {saves}")).spawn().unwrap();
        kill_in_mid_work(child, round, || slot.exists());
        assert_eq!(Game::new(&build, 0).load(&fs::read(slot).unwrap()), Ok(Vec::new()));
    }
}

const RENAMING: &str = "WIREWORK_TEST_RENAMING";

/// Renames a graph again and again, in the ten others that place it.
fn rename(folder: &Path, from: u32) {
    let names: Vec<Name> = (0..10).map(|user| format!("users/{user}.graph.ron").into()).collect();
    let [old, new] = [from, from + 1].map(|number| Name::from(format!("part{number}.graph.ron")));
    let user =
        wirework_graph::text::write(&crate::sketch::graph("", &format!("it graph.place graph=part{}", from + 1)));
    let mut changes = Vec::from_iter(names.iter().map(|name| (name, Some(user.as_bytes()))));
    changes.splice(5..5, [(&old, None), (&new, Some(&b"Graph(format: 1, nodes: {})"[..]))]);
    write_together(folder, &changes).unwrap();
}

#[test]
fn a_rename_across_files_that_is_killed_is_all_or_nothing() {
    if let Some(folder) = std::env::var_os(RENAMING) {
        return (1..1_000_000).for_each(|from| rename(folder.as_ref(), from));
    }
    for round in 0..30 {
        let folder = Folder::with_graph("", "", "");
        rename(folder.0.path(), 0);
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["a_rename_across_files_that_is_killed", "--quiet"]).env(RENAMING, folder.0.path());
        // With no pause it is killed half way through moving its files.
        let has_begun = || !folder.path("part1.graph.ron").exists();
        kill_in_mid_work(again.stdout(Stdio::null()).spawn().unwrap(), round / 2 * (round % 2), has_begun);
        let project = folder.load();
        assert!(
            project.diagnostics().is_empty() && project.documents().graphs.len() == 12,
            "{:?}",
            project.diagnostics()
        );
    }
}

#[test]
fn a_save_that_was_stopped_is_finished_if_it_has_its_journal_and_is_otherwise_ignored() {
    let folder = Folder::with_graph("", "", "start event.start > say\n say debug.log text=\"old\"");
    let new = fs::read_to_string(folder.path("main.graph.ron")).unwrap().replace("old", "new");
    fs::create_dir(folder.path(".wirework-saving-x")).unwrap();
    folder.write(".wirework-saving-x/1", new);
    folder.write("gone.graph.ron", "Graph(format: 1, nodes: {})");
    assert_eq!(folder.command("run --ticks 0").out, "0 old\n");
    let journal = r#"[["project.ron", true], ["main.graph.ron", true], ["gone.graph.ron", false]]"#;
    folder.write(".wirework-saving-x/journal", journal);
    assert_eq!(folder.command("run --ticks 0").out, "0 new\n");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn one_file_that_cannot_be_written_stops_a_save_before_it_changes_any() {
    let folder = Folder::with_graph("", "", "");
    fs::set_permissions(folder.path("project.ron"), fs::Permissions::from_mode(0o444)).unwrap();
    let ([graph, settings], before) =
        (["main.graph.ron", "project.ron"].map(Name::from), fs::read(folder.path("main.graph.ron")));
    let error = write_together(folder.0.path(), &[(&graph, None), (&settings, Some(b"new"))]).unwrap_err();
    assert_eq!(error.to_string(), "error[file]: project.ron: the file cannot be written: it is read-only");
    assert_eq!(fs::read(folder.path("main.graph.ron")).unwrap(), before.unwrap());
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

/// A cap on the size of files makes a write fail part of the way through, as a full disk does.
#[test]
fn a_disk_that_fills_up_leaves_the_old_file() {
    let (folder, full) = (saver(), "trap '' XFSZ; ulimit -f 1");
    assert_eq!(folder.command("run --ticks 1 --save end --saves saves").status, 0);
    folder.edit("main.graph.ron", "format: 1,", &format!("format:  1, note: \"{}\",", "long ".repeat(300)));
    let all = || {
        Vec::from_iter(["end", "saves/slot-1.save", "main.graph.ron"].map(|file| fs::read(folder.path(file)).unwrap()))
    };
    let before = all();
    folder.in_shell(full, "run --ticks 2 --save end").failed_with(&["end: the file cannot be written"]);
    folder.in_shell(full, "fmt").failed_with(&["the file cannot be written", "main.graph.ron"]);
    assert!(folder.in_shell(full, "run --ticks 2 --saves saves").errors.contains("slot-1.save"));
    assert!(all() == before);
    assert_eq!(fs::read_dir(folder.path("saves")).unwrap().count(), 1);
}

#[test]
fn a_read_only_folder_can_be_played_and_says_what_it_cannot_write() {
    let (door, programs) = (Folder::door(), Folder::empty());
    fs::set_permissions(door.0.path(), fs::Permissions::from_mode(0o555)).unwrap();
    // Nothing is read-only to root, so another user runs it.
    let is_root = fs::metadata(door.0.path()).unwrap().uid() == 0;
    let (built, program) = (env!("CARGO_BIN_EXE_wirework"), programs.path("wirework"));
    fs::set_permissions(programs.0.path(), fs::Permissions::from_mode(0o755)).unwrap();
    if fs::hard_link(built, &program).is_err() {
        assert!(Command::new("cp").arg(built).arg(&program).status().unwrap().success());
    }
    let run = |arguments: &[&str]| {
        let mut command = Command::new(&program);
        if is_root {
            command.uid(65534);
        }
        Ran::of(command.current_dir(door.0.path()).args(arguments))
    };
    assert_eq!([run(&["run", "--ticks", "5"]).status, run(&["test"]).status], [0, 0]);
    run(&["run", "--ticks", "5", "--save", "end"])
        .failed_with(&["end: the file cannot be written", "ermission denied"]);
    fs::set_permissions(door.0.path(), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn no_command_minds_a_closed_pipe() {
    let door = Folder::door();
    for arguments in ["nodes", "test", "check", "fmt --check", "--help", "run --ticks 5"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = binary(door.0.path(), arguments);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{arguments}");
    }
}

#[cfg(all(feature = "editor", target_os = "linux"))]
#[test]
fn with_no_display_the_window_commands_say_so() {
    let door = Folder::door();
    for command in ["play", "edit"] {
        door.in_shell("unset DISPLAY WAYLAND_DISPLAY WAYLAND_SOCKET; export HOME=$PWD/.home", command)
            .failed_with(&["display"]);
    }
}
