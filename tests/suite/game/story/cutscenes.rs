//! Cutscenes, skipping and the input lock.

use super::*;

fn actor(nodes: &[&[&str]]) -> Folder {
    Folder::two_levels(r#""actor": (prefab: "actor")"#, "").prefab("actor", "", &chains(nodes))
}

#[test]
fn a_cutscene_that_teleports_runs_to_its_end_and_input_returns() {
    let scene = [
        "on ping",
        "cutscene.play body> done>end",
        "wait 2",
        "level.teleport to=&two/entry fade=0.0",
        "wait 3",
        "log in {current_level()}",
    ];
    let mut game = actor(&[&scene, &["end: log done {is_playing()}"]]).game();
    assert_eq!(after(&mut game, "ping", 1), NOTHING);
    assert_eq!(hold(&mut game, "a", 10), ["7 in two", "7 done false"]);
    assert_eq!(hold(&mut game, "a", 1), ["12 pressed"]);
}

#[test]
fn a_cutscene_survives_its_objects_despawn_but_what_follows_it_does_not() {
    let folder = actor(&[
        &[
            "on ping",
            "cutscene.play body> done>end",
            "object.despawn",
            "wait 3",
            "flow.detach body>late out>",
            "log {name()} goes on",
            "wait 1",
        ],
        &["late: wait 1", "log detached"],
        &["end: log done"],
    ]);
    let mut game = folder.game();
    let actor = placed(&game, "one/actor");
    assert_eq!(after(&mut game, "ping", 4), ["4 actor goes on"]);
    assert!(game.vm.objects().contains(&actor) && !game.vm.exists(actor));
    assert_eq!(run(&mut game, 3), NOTHING);
    assert!(!game.vm.objects().contains(&actor) && !game.vm.in_cutscene());
}

#[test]
fn a_cutscene_outlives_a_race_that_it_loses_and_a_restart() {
    let mut game = actor(&[
        &["on ping", "flow.race 1> 2>short done>won", "cutscene.play body> done>never", "wait 5", "log scene"],
        &["short: wait 1"],
        &["won: log race"],
        &["never: log never"],
        &["event.input port=@pong busy=@restart", "cutscene.play body> done>end", "wait 2", "log again"],
        &["end: log done"],
    ])
    .game();
    assert_eq!(after(&mut game, "ping", 10), ["2 race", "6 scene"]);
    assert_eq!(
        [after(&mut game, "pong", 1), after(&mut game, "pong", 9)].concat(),
        ["13 again", "15 again", "15 done"]
    );
}

#[test]
fn cutscenes_queue_in_order_and_one_inside_another_plays_at_once() {
    let scene = ["on ping", "cutscene.play body>", "log {name()} begins", "cutscene.play body> done>end", "wait 2"];
    let folder = Folder::two_levels(r#""a": (prefab: "actor"), "b": (prefab: "actor"), "c": (prefab: "actor")"#, "");
    let mut game = folder.prefab("actor", "", &chains(&[&scene, &["end: log {name()} ends"]])).game();
    let told = ["1 a begins", "3 a ends", "3 b begins", "5 b ends", "5 c begins", "7 c ends"];
    assert_eq!(after(&mut game, "ping", 10), told);
}

#[test]
fn its_own_fault_or_break_ends_a_cutscene_and_releases_the_lock() {
    let mut game = actor(&[
        &["on ping", "cutscene.play body>slow,", "wait 1", "log {1 / global.n}"],
        &[
            "on pong",
            "loop: flow.while condition=true body> done>end",
            "cutscene.play body>slow,",
            "wait 1 out>loop.break",
        ],
        &["slow: wait 5", "log never"],
        &["end: log broken"],
    ])
    .game();
    assert_eq!(after(&mut game, "ping", 2), ["2 fault: an Int was divided by zero"]);
    assert_eq!(hold(&mut game, "a", 8), ["3 pressed"]);
    assert_eq!(after(&mut game, "pong", 2), ["12 broken"]);
    assert_eq!(hold(&mut game, "a", 8), ["13 pressed"]);
}

#[test]
fn a_character_stays_until_its_own_cutscene_ends() {
    let scene =
        ["on ping", "cutscene.play body>", "var.set name=@global.flag value=true", "wait 3", "log {is_present()}"];
    let folder = Folder::two_levels(r#""actor": (prefab: "actor", present: "not global.flag")"#, "");
    let mut game = folder.prefab("actor", "", &chain(&scene)).game();
    assert_eq!(after(&mut game, "ping", 4), ["4 true"]);
    assert!(!game.vm.is_present(placed(&game, "one/actor")));
}

#[test]
fn a_skip_lasts_for_one_cutscene_and_changes_no_outcome() {
    let scene =
        ["on ping", "cutscene.play body> done>next", "wait 30", "var.set name=@global.n value=7", "wait 30", "log set"];
    let folder = actor(&[&scene, &["next: cutscene.play skippable=false body>", "wait 10", "log {global.n}"]]);
    let (mut watched, mut skipped) = (folder.game(), folder.game());
    after(&mut skipped, "ping", 1);
    assert_eq!(hold(&mut skipped, "skip", 59), NOTHING);
    assert!(skipped.world.is_skipping());
    assert_eq!(run(&mut skipped, 1), ["61 set"]);
    assert!(!skipped.world.is_skipping());
    assert_eq!(hold(&mut skipped, "skip", 1), NOTHING);
    assert!(!skipped.world.is_skipping());
    assert_eq!(run(&mut skipped, 18), ["71 7"]);
    after(&mut watched, "ping", 80);
    assert_eq!(watched.hash(), skipped.hash());
}

#[test]
fn an_input_lock_is_released_however_its_flow_stops() {
    let folder = actor(&[
        &["on ping", "input.lock body> done>end", "wait 3", "log held {held('a')}"],
        &["end: log held {held('a')}"],
        &["on pong", "object.despawn"],
    ]);
    let mut game = folder.game();
    after(&mut game, "ping", 1);
    assert_eq!(hold(&mut game, "a", 3), ["4 held false", "4 held true"]);
    after(&mut game, "ping", 1);
    after(&mut game, "pong", 1);
    assert_eq!(hold(&mut game, "a", 1), ["7 pressed"]);
}

#[test]
fn check_warns_of_a_wait_after_its_scope_has_been_left() {
    let warned = |nodes: &[&[&str]]| {
        let project = actor(nodes).load();
        let warning = |found: &wirework::Diagnostic| format!("{}: {}", found.place.keys[1], found.message);
        project.diagnostics().iter().map(warning).collect::<Vec<_>>()
    };
    let (gone, away) = ("gone: object.despawn", "away: level.teleport to=&two/entry");
    let despawned = ["nap: this wait cannot end, because `gone` has despawned its object"];
    assert_eq!(warned(&[&["on ping", gone, "log bye", "nap: wait 1", "wait 1"]]), despawned);
    let stopped = ["nap: this wait cannot end, because `away` has stopped its level's clock"];
    assert_eq!(warned(&[&["on ping", away, "nap: wait 1"]]), stopped);
    assert_eq!(warned(&[&["on ping", "cutscene.play body>", gone, away, "wait 1"]]), NOTHING);
    assert_eq!(warned(&[&["on ping", gone, "cutscene.play body>", "wait 1"]]), NOTHING);
    assert_eq!(warned(&[&["on ping", "object.despawn target=player()", "wait 1"]]), NOTHING);
}

#[test]
fn check_warns_of_a_cutscene_that_waits_for_another() {
    let warned = |folder: &Folder| {
        let warning = |found: &wirework::Diagnostic| format!("{}: {}", found.place.keys[1], found.message);
        folder.load().diagnostics().iter().map(warning).collect::<Vec<_>>()
    };
    let expected = ["nap: the cutscene `scene` waits here for `answer` in `actor`, which needs a cutscene of its own"];
    for (wait, answer) in [
        ("nap: flow.wait_event port=@pong", "answer: event.broadcast port=@pong"),
        ("nap: flow.wait_until condition=global.n==2", "answer: var.set name=@global.n value=2"),
    ] {
        let asks = ["event.start", "scene: cutscene.play body>", "event.broadcast port=@ping", wait, "log answered"];
        let plays = |answers: &[&str]| {
            let folder = actor(&[&asks, answers]);
            (warned(&folder), run(&mut folder.game(), 5).is_empty())
        };
        assert_eq!(plays(&["on ping", "cutscene.play body>", answer]), (expected.map(String::from).into(), true));
        assert_eq!(plays(&["on ping", "cutscene.play done>", answer]), (expected.map(String::from).into(), true));
        assert_eq!(plays(&["on ping", "wait 1", answer]), (Vec::new(), false));
        assert_eq!(plays(&["on ping", "wait 1 out>answer,", "cutscene.play body>", answer]), (Vec::new(), false));
    }
    let folder = actor(&[&["on ping", "scene: cutscene.play body>", "open: screen.open screen=@fight"]]);
    let folder = folder.graph("fight", "", &chain(&["event.start", "intro: cutscene.play body>", "wait 1"]));
    assert_eq!(
        warned(&folder),
        ["open: the cutscene `scene` waits here for the cutscene `intro` of the screen `fight`"]
    );
}
