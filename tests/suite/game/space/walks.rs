//! Walking to places, and the walks that have no end.

use super::*;

#[test]
fn a_walk_goes_round_walls_and_objects_and_then_the_flow_goes_on() {
    for body in [WALKER, ON_GRID, "collider: (size: (8, 8)), walker: (speed: 120, four_way: true)"] {
        let folder = yard(
            &DIVIDED,
            r#""box": (prefab: "crate", at: (72, 48))"#,
            &walking("walk.to target=player position=Vec2(72,16)"),
        );
        let mut game = folder.prefab("hero", body, "").game();
        assert_eq!(
            (words(after(&mut game, "ping", 120)), hero(&game)),
            (vec!["arrived".into()], (72.0, 16.0)),
            "{body}"
        );
    }
}

#[test]
fn a_free_way_is_walked_straight_in_the_time_that_it_takes() {
    let mut game = yard(&OPEN, "", &walking("walk.to target=player position=Vec2(54,72) speed=300")).game();
    assert_eq!(after(&mut game, "ping", 30), ["10 arrived"]);
}

#[test]
fn a_walk_with_no_way_is_blocked_at_once_and_never_cuts_a_corner() {
    for to in ["Vec2(56,56)", "Vec2(40,28)", "Vec2(500,20)", "Vec2(1e300,1e300)"] {
        let mut game =
            yard(&["..#.", "..#.", "##..", "...."], "", &walking(&format!("walk.to target=player position={to}")))
                .game();
        assert_eq!((after(&mut game, "ping", 5), hero(&game)), (vec!["1 blocked".into()], (24.0, 32.0)), "{to}");
    }
}

#[test]
fn a_wide_body_takes_only_the_gaps_that_fit() {
    let walls = ["....#...", "........", "....#...", "....#...", "........", "........"];
    let folder = yard(&walls, "", &chain(&["on ping", "log {path(player, Vec2(112, 30))}"]));
    let mut game = folder.prefab("hero", "collider: (size: (28, 28))", "").game();
    assert!(after(&mut game, "ping", 1)[0].contains("(64, 94), (80, 94)"));
}

#[test]
fn a_walk_waits_for_a_walker_in_a_doorway_and_gives_up_in_the_end() {
    let corridor = ["########", "........", "########"];
    let nodes =
        walking("walk.to target=player position=Vec2(104,28)") + &chain(&["on pong", "object.despawn target=&one/npc"]);
    let folder = yard(&corridor, r#""npc": (prefab: "npc", at: (56, 28))"#, &nodes);
    let mut game = folder.game();
    assert_eq!(words(after(&mut game, "ping", 140)), ["blocked"]);
    assert_eq!(after(&mut game, "ping", 15), NOTHING);
    assert_eq!(words(after(&mut game, "pong", 60)), ["arrived"]);
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    let nodes = walking("walk.to target=player position=Vec2(104,32)")
        + &chain(&["second: on ping", "walk.to target=&one/npc position=Vec2(24,32) arrived>", "log arrived"]);
    let mut game = yard(&OPEN, r#""npc": (prefab: "npc", at: (104, 32))"#, &nodes).game();
    assert_eq!(words(after(&mut game, "ping", 120)), ["arrived", "arrived"]);
}

#[test]
fn walking_to_an_object_ends_beside_it_and_facing_it_or_on_a_marker() {
    let objects = r#""box": (prefab: "crate", at: (104, 32)), "spot": (at: (8, 72))"#;
    let nodes = chain(&[
        "on ping",
        "walk.to_object target=player other=&one/box arrived>",
        "log {position(player)} {facing(player)}",
        "walk.to_object target=player other=&one/spot arrived>",
        "object.face_toward target=player other=&one/entry",
        "log {position(player)} {facing(player)}",
    ]);
    let mut game = yard(&OPEN, objects, &nodes).game();
    assert_eq!(words(after(&mut game, "ping", 120)), ["(91, 28) (1, 0)", "(8, 72) (0, -1)"]);
}

#[test]
fn a_walk_reaches_a_small_trigger_against_the_wall_of_a_corridor() {
    let objects = r#""plate": (at: (88, 32), shape: Region(8, 8))"#;
    let folder =
        yard(&["########", "........", "########"], objects, &walking("walk.to_object target=player other=&one/plate"));
    let mut game = folder.prefab("hero", "collider: (size: (14, 14)), walker: (speed: 120)", "").game();
    assert_eq!((words(after(&mut game, "ping", 60)), hero(&game)), (vec!["arrived".into()], (88.0, 31.0)));
}

#[test]
fn a_patrol_walks_its_line_there_and_back_or_round() {
    for (shape, expected) in [("Path", "abcbab"), ("Loop", "abcabc")] {
        let objects = format!(r#""npc": (prefab: "npc", at: (72, 16), shape: {shape}([(0, 0), (32, 0), (32, 32)]))"#);
        let mut game =
            yard(&OPEN, &objects, "").prefab("npc", WALKER, &chain(&["event.start", "walk.patrol pause=0.05"])).game();
        let mut visits = String::new();
        while visits.len() < 6 && game.vm.tick() < 300 {
            run(&mut game, 1);
            let corners = [('a', (72.0, 16.0)), ('b', (104.0, 16.0)), ('c', (104.0, 48.0))];
            visits.extend(
                corners
                    .iter()
                    .find(|(name, at)| *at == position(&game, "one/npc") && !visits.ends_with(*name))
                    .map(|(name, _)| name),
            );
        }
        assert_eq!(visits, expected);
    }
}

#[test]
fn a_patrol_without_a_line_says_so() {
    let mut game =
        yard(&OPEN, r#""npc": (prefab: "npc", at: (72, 16))"#, &chain(&["on ping", "walk.patrol target=&one/npc"]))
            .game();
    assert_eq!(
        words(after(&mut game, "ping", 1)),
        ["fault: there are no `points`, and `npc` was not placed with a path"]
    );
}

#[test]
fn a_wanderer_stays_near_home_obeys_a_walk_goes_back_to_wandering_and_can_be_stopped() {
    let nodes =
        walking("walk.to target=&one/npc position=Vec2(8,72)") + &chain(&["on pong", "walk.stop target=&one/npc"]);
    let folder = yard(&OPEN, r#""npc": (prefab: "npc", at: (88, 40))"#, &nodes);
    let mut game =
        folder.prefab("npc", WALKER, &chain(&["event.start", "walk.wander radius=20 pause=0.1", "log stopped"])).game();
    let from_home =
        |game: &Game| (game.world.position(placed(game, "one/npc")) - wirework::Vec2::new(88.0, 40.0)).length();
    let distances: Vec<_> = (0..100).map(|_| (run(&mut game, 1), from_home(&game)).1).collect();
    assert!(distances.iter().all(|far| *far <= 20.0) && distances.iter().any(|far| *far > 5.0), "{distances:?}");
    assert_eq!(words(after(&mut game, "ping", 160)), ["arrived"]);
    assert!(from_home(&game) <= 20.0);
    assert_eq!(words(after(&mut game, "pong", 1)), ["stopped"]);
    let at = position(&game, "one/npc");
    run(&mut game, 30);
    assert_eq!(position(&game, "one/npc"), at);
}

#[test]
fn a_follower_finds_its_way_keeps_its_distance_and_ends_when_the_other_is_gone() {
    let nodes = chains(&[
        &["event.start", "walk.follow target=player other=&one/npc distance=20", "log lost"],
        &["on ping", "walk.by target=&one/npc cells=Vec2(2,3)"],
        &["on pong", "object.despawn target=&one/npc"],
    ]);
    let mut game = yard(&DIVIDED, r#""npc": (prefab: "npc", at: (88, 16))"#, &nodes).game();
    let gap =
        |game: &Game| (game.world.position(placed(game, "one/npc")) - game.world.position(game.vm.player())).length();
    run(&mut game, 90);
    assert!((17.0..=20.0).contains(&gap(&game)), "{}", gap(&game));
    after(&mut game, "ping", 120);
    assert!(position(&game, "one/npc") == (120.0, 64.0) && gap(&game) <= 20.0, "{}", gap(&game));
    assert_eq!(words(after(&mut game, "pong", 2)), ["lost"]);
}

#[test]
fn a_walk_stops_with_its_flow_and_a_newer_one_ends_it() {
    let nodes = walking("walk.to target=player position=Vec2(104,32)")
        + &chain(&["on pong", "walk.by target=player cells=Vec2(0,1) arrived>", "log below"]);
    let mut game = yard(&OPEN, "", &nodes).game();
    after(&mut game, "ping", 5);
    assert_eq!(
        (words(after(&mut game, "pong", 20)), hero(&game)),
        (vec!["blocked".into(), "below".into()], (34.0, 48.0))
    );

    let folder =
        yard(&OPEN, r#""boss": (prefab: "boss", at: (8, 8))"#, &chain(&["on pong", "object.despawn target=&one/boss"]));
    let mut game = folder.prefab("boss", "", &walking("walk.to target=player position=Vec2(104,32)")).game();
    after(&mut game, "ping", 5);
    assert_eq!((after(&mut game, "pong", 20), hero(&game)), (vec![], (34.0, 32.0)));
}
