//! Teleports, levels' clocks, resets and `present`.

use wirework::Vec2;

use super::*;

const THERE_AND_BACK: [&[&str]; 2] = [
    &["on ping", "level.teleport to=&two/entry fade=0.0", "log now in {current_level()}"],
    &["on pong", "level.teleport to=&one/entry fade=0.0"],
];

#[test]
fn a_teleport_fades_tells_both_levels_and_waits_until_the_new_one_shows() {
    let visits = chains(&[
        &["event.start", "log {name()} starts"],
        &["level.entered", "log {name()} is entered"],
        &["level.left", "log {name()} is left"],
    ]);
    let main =
        chain(&["on ping", "level.teleport to=&two/entry offset=Vec2(1,2) fade=2.0/60", "log in {current_level()}"]);
    let folder = Folder::two_levels(r#""a": (prefab: "thing")"#, r#""b": (prefab: "thing")"#);
    let mut game = folder.prefab("thing", "", &visits).graph("main", "", &main).game();
    assert_eq!(said(&mut game), ["0 a starts", "0 a is entered"]);
    assert_eq!(game.world.position(game.vm.player()), Vec2::new(10.0, 20.0));
    assert_eq!(after(&mut game, "ping", 1), ["1 b starts"]);
    assert_eq!((game.world.teleport_shade(), level(&game)), (127, "one"));
    assert_eq!(hold(&mut game, "a", 2), ["3 a is left", "3 b is entered"]);
    assert_eq!((game.world.teleport_shade(), level(&game)), (255, "two"));
    assert_eq!(run(&mut game, 2), ["5 in two"]);
    assert_eq!((game.world.teleport_shade(), game.world.position(game.vm.player())), (0, Vec2::new(201.0, 22.0)));
    assert_eq!(hold(&mut game, "a", 1), ["6 pressed"]);
}

#[test]
fn a_teleport_to_nowhere_faults() {
    let mut game = Folder::two_levels("", "").graph("main", "", &chain(&["on ping", "level.teleport"])).game();
    assert_eq!(after(&mut game, "ping", 2), ["1 fault: `to` is no object, so there is nowhere to go"]);
}

#[test]
fn a_gate_in_a_level_not_yet_visited_is_open_on_arrival() {
    let folder = Folder::two_levels(r#""lever": (prefab: "lever")"#, r#""gate": (prefab: "gate")"#)
        .prefab("lever", "", "")
        .prefab("gate", "collider: (size: (8, 8))", "")
        .graph("lever", r#"outputs: {"pulled": {}},"#, &chain(&["on ping", "event.emit port=@pulled"]))
        .graph("gate", r#"inputs: {"open": {}},"#, &chain(&["on open", "object.set_solid"]));
    let main = chains(&[
        &["object.ports object=@one/lever pulled>gate.open", "gate: object.ports object=@two/gate"],
        &["on pong", "level.teleport to=&two/entry fade=0.0", "log solid is {is_solid(Ref('two/gate'))}"],
    ]);
    let mut game = folder.graph("main", "", &main).game();
    assert_eq!(after(&mut game, "ping", 1), NOTHING);
    assert_eq!(after(&mut game, "pong", 2), ["3 solid is false"]);
}

#[test]
fn a_levels_clock_stops_while_the_player_is_away_and_the_games_does_not() {
    let waits = chain(&["event.start", "wait 5", "log {name()} after {round(seconds() * 60)}"]);
    let folder = Folder::two_levels(r#""a": (prefab: "thing")"#, "").prefab("thing", "", &waits);
    let mut game = folder.graph("main", "", &(chains(&THERE_AND_BACK) + &waits)).game();
    assert_eq!(after(&mut game, "ping", 10), ["2 now in two", "5 main after 5"]);
    assert_eq!(after(&mut game, "pong", 10), ["15 a after 5"]);
}

#[test]
fn an_object_that_changes_level_keeps_its_identity_its_waits_and_its_time() {
    let thing = chains(&[
        &[
            "event.start",
            "event.send port=@pong delay=6.0/60",
            "wait 5",
            "log at {round(seconds() * 60)} in {level_of()}",
        ],
        &["on pong", "log delayed"],
        &["on ping", "level.transfer to=&two/entry"],
    ]);
    let mut game = Folder::two_levels(r#""a": (prefab: "thing")"#, "").prefab("thing", "", &thing).game();
    let a = placed(&game, "one/a");
    assert_eq!([run(&mut game, 2), after(&mut game, "ping", 10)].concat(), NOTHING);
    game.vm.enter_level(&mut game.world, "two").unwrap();
    assert_eq!(run(&mut game, 10), ["14 at 5 in two", "15 delayed"]);
    assert_eq!((placed(&game, "one/a"), position(&game, "one/a")), (a, (200.0, 20.0)));
    assert_eq!(game.world.position(game.vm.player()), Vec2::new(200.0, 20.0));
}

#[test]
fn leaving_resets_the_prefabs_that_ask_for_it() {
    let objects = r#""kept": (prefab: "rock"), "slime": (prefab: "slime"), "watcher": (prefab: "watcher")"#;
    let dies = chain(&["level.entered", "log {name()} is here", "object.despawn"]);
    let watcher = chains(&[
        &["event.start", "object.spawn prefab=@fly"],
        &["level.entered", "log {length(tagged('fly'))} flies, and the slime {exists(prey)}"],
    ]);
    let folder = Folder::two_levels(objects, "")
        .prefab("rock", "", &dies)
        .prefab("slime", "leaving: Reset", &dies.replace("object.despawn", "object.set_position"))
        .prefab("fly", r#"leaving: Reset, tags: ["fly"]"#, "")
        .prefab("watcher", "", "")
        .graph("watcher", r#"variables: {"prey": (type: Object, value: Ref("one/slime"))},"#, &watcher);
    let mut game = folder.graph("main", "", &chains(&THERE_AND_BACK)).game();
    assert_eq!(said(&mut game), ["0 kept is here", "0 slime is here", "0 1 flies, and the slime true"]);
    let slime = placed(&game, "one/slime");
    game.vm.despawn(&mut game.world, slime);
    after(&mut game, "ping", 3);
    assert_eq!(after(&mut game, "pong", 3), ["4 0 flies, and the slime true", "4 slime is here"]);
}

#[test]
fn maps_and_structs_follow_an_object_that_is_reset() {
    let slime = r#"Ref("one/slime")"#;
    let variables = format!(
        r#"variables: {{ "foes": (type: Map(Object, List(Struct("Foe"))), value: Map([({slime}, List([Struct({{ "who": {slime} }})]))])) }},"#
    );
    let watcher = chain(&["level.entered", "log {exists(keys(foes)[0])} {exists(values(foes)[0][0].who)}"]);
    let folder = Folder::two_levels(r#""slime": (prefab: "slime"), "watcher": (prefab: "watcher")"#, "")
        .prefab("slime", "leaving: Reset", "")
        .prefab("watcher", "", "")
        .graph("watcher", &variables, &watcher);
    folder.edit("project.ron", "start:", r#"structs: { "Foe": { "who": Object } }, start:"#);
    let mut game = folder.graph("main", "", &chains(&THERE_AND_BACK)).game();
    assert_eq!(said(&mut game), ["0 true true"]);
    let slime = placed(&game, "one/slime");
    after(&mut game, "ping", 3);
    assert_eq!(after(&mut game, "pong", 3), ["4 true true"]);
    assert_ne!(placed(&game, "one/slime"), slime);
}

#[test]
fn an_object_that_is_not_present_is_stopped_but_keeps_its_variables_and_hears_events() {
    let thing = chains(&[&["event.start", "wait 3", "log woke"], &["on ping", "log heard while {is_present()}"]]);
    let folder = Folder::two_levels(r#""a": (prefab: "thing", present: "global.flag")"#, "");
    let mut game = folder.prefab("thing", "", &thing).game();
    assert_eq!(after(&mut game, "ping", 10), ["1 heard while false"]);
    game.vm.set_global("flag", true).unwrap();
    assert_eq!(run(&mut game, 10), ["14 woke"]);
    assert_eq!(after(&mut game, "ping", 1), ["21 heard while true"]);
}

#[test]
fn a_present_condition_is_checked_and_its_fault_is_reported_once() {
    let folder = Folder::two_levels(r#""a": (prefab: "marker", present: "global.flga")"#, "");
    folder.command("check").failed_with(&["one.level.ron", "flga", "flag"]);
    folder.edit("one.level.ron", "global.flga", "global.n");
    folder.command("check").failed_with(&["one.level.ron", "expected Bool, found Int"]);
    folder.edit("one.level.ron", "global.n", "1 / global.n > 0");
    let faults = run(&mut folder.game(), 5);
    assert!(matches!(&faults[..], [fault] if fault.contains("in its `present` condition")), "{faults:?}");
}

#[test]
fn a_patch_that_removes_a_condition_shows_the_object_and_its_wait_goes_on() {
    let thing = chain(&["event.start", "wait 3", "log woke at {round(seconds() * 60)}"]);
    let folder = Folder::two_levels(r#""a": (prefab: "thing", present: "false")"#, "").prefab("thing", "", &thing);
    let mut game = folder.game();
    assert_eq!(run(&mut game, 10), NOTHING);
    folder.edit("one.level.ron", r#", present: "false""#, "");
    assert_eq!(game.reload(&folder.build()).unwrap(), NOTHING);
    assert_eq!(run(&mut game, 5), ["13 woke at 3"]);
}

#[test]
fn a_marker_that_says_which_way_it_faces_turns_what_arrives_there() {
    let folder = Folder::two_levels(r#""plain": (at: (0, 0))"#, r#""south": (at: (0, 0), facing: Down)"#);
    folder.edit("one.level.ron", "at: (10, 20)", "at: (10, 20), facing: Left");
    let (says, go) = ("log {facing(player)}", |to| format!("level.teleport to=&{to} fade=0.0"));
    let lines = ["on ping", says, &go("one/plain"), says, &go("two/south"), says];
    let lines = after(&mut folder.graph("main", "", &chain(&lines)).game(), "ping", 10);
    let ways = Vec::from_iter(lines.iter().map(|line| line.split_once(' ').unwrap().1));
    assert_eq!(ways, ["(-1, 0)", "(-1, 0)", "(0, 1)"]);
}

#[test]
fn an_object_of_a_tiled_map_has_its_present_condition() {
    let folder = Folder::with_level("").prefab("ghost", "", "");
    folder.write("one.level.ron", r#"Level(format: 1, map: "one.tmx")"#);
    let place = |condition: &str| {
        let object = format!(r#"<properties><property name="present" value="{condition}"/></properties>"#);
        let map = format!(
            r#"<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
            <objectgroup><object id="1" name="ghost" type="ghost" x="8" y="8">{object}</object></objectgroup></map>"#
        );
        folder.write("one.tmx", map);
    };
    place("time.tick() > 3");
    let steps = r#"Start, Expect("not is_present(ghost)"), Ticks(5), Expect("is_present(ghost)")"#;
    folder.write("a.test.ron", format!(r#"Tests(format: 1, cases: {{ "a": [{steps}] }})"#));
    folder.command("test").says(0, &["1 passed"]);
    place("3");
    folder.command("check").failed_with(&["one.tmx:2", "property `present`: expected Bool"]);
}
