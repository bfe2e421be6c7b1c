//! `wirework export`, what `wirework new` sets up, and the help.

use super::*;

fn tree(folder: PathBuf) -> Vec<String> {
    Files::Folder(folder).list().unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn a_new_project_passes_each_command_of_its_own_workflow() {
    let folder = Folder::empty();
    folder.write(".gitignore", "mine\n");
    folder.command("new .").says(0, &[]);
    assert_eq!(fs::read_to_string(folder.path(".gitignore")).unwrap(), "mine\n");
    let workflow = fs::read_to_string(folder.path(".github/workflows/test.yml")).unwrap();
    assert!(workflow.contains(&format!("--version {} ", env!("CARGO_PKG_VERSION"))), "{workflow}");
    let commands = Vec::from_iter(workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: wirework ")));
    assert_eq!(commands.len(), 3);
    commands.into_iter().for_each(|command| _ = folder.command(command).says(0, &[]));
}

#[test]
fn a_level_that_is_added_to_the_rpg_has_music_and_battles() {
    let folder = Folder::empty();
    folder.command("new . --template rpg --no-git").says(0, &[]);
    let objects = r#""in": (at: (40, 40)), "foe": (prefab: "slime", at: (70, 40))"#;
    folder.write("marsh.level.ron", format!(r#"Level(format: 1, entry: "in", objects: {{ {objects} }})"#));
    let steps = r#"Start, Choose("New game"), Wait(0.6), Read, Level("marsh"), Expect("current_music() != ''"),
        Until("in_battle()"), Wait(1)"#;
    folder.write("marsh.test.ron", format!(r#"Tests(format: 1, cases: {{ "a fight in the marsh": [{steps}] }})"#));
    folder.command("test --filter marsh").says(0, &[]);
}

#[test]
fn a_graph_that_cannot_be_read_is_one_error_though_a_level_sets_its_variable() {
    let folder = Folder::door();
    folder.write("graphs/chest.graph.ron", "Graph(");
    folder.command("check").failed_with(&["chest.graph.ron:1", "\n1 error,"]);
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let folder = Folder::empty();
    let help = folder.command("--help").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(listed.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help"));
    assert!(commands.len() > 10 && help.contains("Examples:") && !help.contains('\u{1b}'), "{help}");
    let script = folder.command("completions bash").out;
    for command in commands {
        let help = folder.command(&format!("{command} --help")).out;
        let (usage, examples) = help.split_once("Examples:").unwrap_or_else(|| panic!("{help}"));
        let flags = examples.split_whitespace().filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(usage.contains(flag), "{command} has no {flag}"));
        assert!(examples.contains(&format!("wirework {command}")) && script.contains(command), "{help}");
    }
}

#[cfg(feature = "window")]
mod export {
    use super::*;

    /// A folder with the door template in `a/game`, and a small file that stands for the program.
    fn workshop() -> Folder {
        let folder = Folder::empty();
        folder.command("new a/game --no-git").says(0, &[]);
        folder.write("program", "a program");
        folder
    }

    const EXPORT: &str = "export a/game --program program -o out";

    fn picture(folder: &Folder, project: &str) -> Vec<u8> {
        folder.command(&format!("run {project} --ticks 5 --screenshot shot.png")).says(0, &[]);
        fs::read(folder.path("shot.png")).unwrap()
    }

    #[test]
    fn an_export_has_what_the_game_needs_and_no_more() {
        let folder = workshop();
        fs::create_dir(folder.path("a/game/tests/snapshots")).unwrap();
        fs::copy(folder.path("a/game/art/door.png"), folder.path("a/game/tests/snapshots/door.png")).unwrap();
        ["plans.csv", "CREDITS.txt", ".secret"].iter().for_each(|file| folder.write(&format!("a/game/{file}"), "x"));
        let ran = folder.command("export a/game --program program");
        assert!(ran.says(0, &["The-Door"]).errors.lines().count() == 1, "{ran:#?}");
        let (before, after) = (tree(folder.path("a/game")), tree(folder.path("a/game-export/game-data/The-Door")));
        let left = Vec::from_iter(before.iter().filter(|file| !after.contains(file)));
        let wanted =
            ["art/draw.py", "plans.csv", "tests/objects.test.ron", "tests/snapshots/door.png", "tests/yard.test.ron"];
        assert_eq!(left, wanted);
        assert_eq!(fs::read_dir(folder.path("a/game-export")).unwrap().count(), 2);
        assert!(picture(&folder, "a/game-export/game-data/The-Door") == picture(&folder, "a/game"));
    }

    #[test]
    fn the_exported_program_is_the_game_and_has_no_other_command() {
        let folder = workshop();
        folder.command("export a/game -o out").says(0, &[]);
        let program = folder.path(&format!("out/The-Door{}", std::env::consts::EXE_SUFFIX));
        let help = Ran::of(Command::new(&program).arg("--help"));
        assert!(help.out.contains("--mute") && !help.out.contains("edit"), "{help:#?}");
        assert_eq!(Ran::of(Command::new(&program).arg("edit")).status, 2);
        folder.edit("out/game-data/The-Door/project.ron", "yard", "yrad");
        Ran::of(&mut Command::new(&program)).failed_with(&["there is no level `yrad`"]);
    }

    #[test]
    fn a_program_for_windows_is_marked_to_open_no_console() {
        let (folder, mut program) = (workshop(), vec![0; 300]);
        program[0x3C] = 128;
        program[128..130].copy_from_slice(b"PE");
        program[220] = 3;
        fs::write(folder.path("program.exe"), &program).unwrap();
        folder.command("export a/game --program program.exe -o out").says(0, &["The-Door.exe"]);
        program[220] = 2;
        assert_eq!(fs::read(folder.path("out/The-Door.exe")).unwrap(), program);
    }

    #[test]
    fn a_failed_export_leaves_the_earlier_one_and_a_good_one_replaces_only_its_own_files() {
        let folder = workshop();
        folder.write("a/game/old.graph.ron", "Graph(format: 1, nodes: {})");
        folder.command(EXPORT).says(0, &[]);
        folder.write("out/manual.txt", "mine");
        let before = tree(folder.path("out"));
        folder.write("a/game/old.graph.ron", "Graph(");
        folder.command(EXPORT).failed_with(&["old.graph.ron:1:", "nothing was exported"]);
        fs::remove_file(folder.path("a/game/old.graph.ron")).unwrap();
        folder.command("export a/game --program gone -o out").failed_with(&["gone: the program cannot be copied"]);
        assert_eq!(tree(folder.path("out")), before);
        folder.command(EXPORT).says(0, &[]);
        assert_eq!(tree(folder.path("out")), Vec::from_iter(before.into_iter().filter(|file| !file.contains("old."))));

        folder.command("export a/game -o a").failed_with(&["is not an earlier export"]);
        folder.command("export a/game -o a/game/new/out").failed_with(&["inside the project"]);
        folder.command("export out/game-data/The-Door -o out").failed_with(&["inside this export"]);
    }

    #[test]
    fn it_names_each_file_that_it_takes_from_outside() {
        let folder = workshop();
        let wanted = picture(&folder, "a/game");
        fs::rename(folder.path("a/game/art/tiles.png"), folder.path("tiles.png")).unwrap();
        folder.edit("a/game/maps/yard.tmx", "../art/tiles.png", "../../../tiles.png");
        folder
            .command(&format!("{EXPORT} --deny-outside"))
            .failed_with(&["../../tiles.png: this is outside the project"]);
        assert!(!folder.path("out").exists());
        folder.command(EXPORT).says(0, &["note: taking ../../tiles.png from outside the project"]);
        let whole = folder.path("tiles.png").display().to_string();
        folder.edit("a/game/maps/yard.tmx", "../../../tiles.png", &whole);
        folder.command(EXPORT).failed_with(&["by its whole path"]);
        fs::rename(folder.path("tiles.png"), folder.path("a/game/art/tiles.png")).unwrap();
        assert!(picture(&folder, "out/game-data/inside/The-Door") == wanted);

        #[cfg(unix)]
        {
            folder.edit("a/game/maps/yard.tmx", &whole, "../art/tiles.png");
            std::os::unix::fs::symlink(folder.path("program"), folder.path("a/game/LICENSE")).unwrap();
            folder.command(EXPORT).says(0, &["note: taking LICENSE from outside the project", "/program"]);
        }
    }
}
