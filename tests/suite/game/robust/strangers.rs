//! A project or a save from someone else can do nothing but be a game.

use wirework::Backend;

use super::*;

#[test]
fn the_crates_that_graphs_run_in_cannot_reach_files_processes_or_the_network() {
    let mut read = 0;
    for folder in ["graph/src", "runtime/vm/src", "runtime/world/src", "nodes/src"] {
        let files = Files::Folder(repository(folder));
        for file in files.list().unwrap().iter().filter(|file| !file.contains("tests")) {
            let text = String::from_utf8(files.read(file).unwrap().into()).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().replace(['{', ','], " ");
            let is_banned = |word: &&str| {
                let word = word.trim_start_matches("std::");
                ["fs::", "process::", "net::", "env::", "os::"].iter().any(|module| word.starts_with(module))
            };
            assert_eq!(
                code.split(|c: char| !c.is_alphanumeric() && c != ':' && c != '_').find(is_banned),
                None,
                "{file}"
            );
            read += 1;
        }
    }
    assert!(read > 200);
}

#[test]
fn no_slot_name_leaves_the_save_folder() {
    let names = r#"["../up", "/root", "a/../../b", "..", ".", "C:\\x", "..\\up", "NUL", "a\u{0}b", "~"]"#;
    let names = names.replace(", \"", "), Text(\"").replace('[', "[Text(").replace(']', ")]");
    let folder = Folder::with_graph(
        "",
        &format!(r#"variables: {{"names": (type: List(Text), value: List({names}))}}"#),
        "start event.start > each\n each flow.for_each list=`names` body> save\n save game.save slot=<each.item",
    );
    assert_eq!(folder.command("run --ticks 30 --saves deep/saves").errors, "");
    let files = folder.source().files.list().unwrap();
    let saves = Vec::from_iter(files.iter().filter_map(|file| file.strip_prefix("deep/saves/")));
    assert!(
        saves.len() == 10 && files.len() == 12 && saves.iter().all(|save| !save.contains(['/', '\\', ':'])),
        "{files:?}"
    );
}

#[test]
fn text_that_is_made_as_the_game_runs_is_never_interpolated_and_never_controls_the_terminal() {
    let folder = Folder::with_graph(
        "",
        r#"variables: {"secret": (type: Int, value: Int(7)), "typed": (type: Text), "bell": (type: Text, value: Text("\u{1b}]0;x\u{7}"))}"#,
        r#"start event.start > make
           make var.set name=typed value=`'{' + 'secret}'` > say
           say debug.log text="{typed} {text.translate(typed)}" > fail
           fail debug.assert condition=false message="{typed}{bell}""#,
    );
    let ran = folder.command("run --ticks 0");
    assert_eq!(ran.out, "0 {secret} {secret}\n");
    assert!(ran.errors.contains("{secret}") && !ran.errors.contains(['\u{1b}', '\u{7}']), "{ran:?}");
}

#[test]
fn a_load_that_fails_leaves_the_game_as_it_was() {
    let door = Folder::door();
    for backend in [Backend::Vm, Backend::Eager] {
        let mut game = door.game();
        game.vm.set_backend(backend);
        let save = game.save().unwrap();
        (0..30).for_each(|_| game.tick().unwrap());
        let before = game.hash().unwrap();
        for at in 0..save.len() {
            let mut changed = save.clone();
            changed[at] ^= 0x10;
            assert!(game.load(&changed).is_err() && game.load(&save[..at]).is_err());
        }
        // One that was cut short and given a new checksum is refused for what it holds.
        assert!(game.load(&parsers::signed(&save[20..save.len() - 1])).is_err());
        assert_eq!(game.hash().unwrap(), before);
    }
}

#[test]
fn an_unfinished_save_in_a_project_can_write_only_that_projects_documents() {
    let outside = Folder::empty();
    let absolute = outside.path("a.graph.ron").display().to_string().replace('\\', "/");
    let mut targets = vec!["../a.graph.ron", &absolute, ".git/hooks/a.ron", "run.sh"];
    targets.extend(cfg!(unix).then_some("link/a.graph.ron"));
    for target in targets {
        let folder = Folder::with_graph("", "", "");
        #[cfg(unix)]
        std::os::unix::fs::symlink(outside.path(""), folder.path("link")).unwrap();
        fs::create_dir(folder.path(".wirework-saving-x")).unwrap();
        folder.write(".wirework-saving-x/0", "planted");
        folder.write(".wirework-saving-x/journal", format!(r#"[["{target}", true]]"#));
        folder.command("run").failed_with(&[".wirework-saving-x", "is not of this project"]);
        assert!(!folder.path(target).exists());
    }
}
