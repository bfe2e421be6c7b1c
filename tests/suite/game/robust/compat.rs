//! What each released format stored must open whole. `tests/compat` has a folder for each, which never changes.

use super::*;

fn command(arguments: &str) -> Ran {
    Ran::of(&mut binary(&repository("tests/compat/1"), arguments))
}

#[test]
fn the_project_of_format_1_has_no_error_and_passes_its_own_tests() {
    let ran = command("test project");
    assert!(ran.status == 0 && ran.out.contains(" passed, 0 failed"), "{ran:#?}");
}

#[test]
fn its_recording_plays_to_the_state_of_its_save_on_both_backends() {
    let build = Project::load(
        Source::project(Files::Folder(repository("tests/compat/1/project"))),
        Arc::new(wirework::nodes::standard()),
    );
    let (build, out) = (build.compile(Options::default()).unwrap(), Folder::empty());
    let hash_of = |save: PathBuf| {
        let mut game = Game::new(&build, 0);
        assert_eq!(game.load(&fs::read(save).unwrap()), Ok(Vec::new()));
        game.hash().unwrap()
    };
    for backend in ["vm", "eager"] {
        let mut replay =
            binary(&repository("tests/compat/1"), &format!("run project --replay start.replay --backend {backend}"));
        assert_eq!(Ran::of(replay.arg("--save").arg(out.path(backend))).status, 0);
        assert_eq!(hash_of(out.path(backend)), hash_of(repository("tests/compat/1/start.save")));
    }
}
