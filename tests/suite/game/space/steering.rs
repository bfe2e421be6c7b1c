//! The player under the direction actions.

use super::*;

#[test]
fn the_player_walks_as_fast_on_a_diagonal_and_slides_along_walls() {
    let mut game = yard(&DIVIDED, "", "").game();
    hold(&mut game, "right", 5);
    assert_eq!(hero(&game), (34.0, 32.0));
    game.set_action("down", true).unwrap();
    hold(&mut game, "right", 1);
    assert_eq!(hero(&game), (35.414_214, 33.414_214));
    hold(&mut game, "right", 10);
    assert_eq!(hero(&game), (44.0, 47.556_349));
}

#[test]
fn the_player_slips_past_a_corner_that_is_nearly_clear() {
    let mut game =
        yard(&DIVIDED, "", &chain(&["event.start", "object.set_position target=player position=Vec2(40,68)"])).game();
    hold(&mut game, "right", 20);
    let (x, y) = hero(&game);
    assert!(x > 64.0 && y == 72.0, "{x} {y}");
}

#[test]
fn a_player_on_the_grid_finishes_each_cell_and_only_turns_at_a_wall() {
    let mut game = yard(&DIVIDED, "", "").prefab("hero", ON_GRID, "").game();
    hold(&mut game, "right", 1);
    run(&mut game, 20);
    assert_eq!(hero(&game), (40.0, 32.0));
    hold(&mut game, "down", 12);
    hold(&mut game, "right", 12);
    assert_eq!(
        (hero(&game), format!("{:?}", game.world.body(game.vm.player()).unwrap().facing())),
        ((40.0, 64.0), "Right".into())
    );
}

#[test]
fn two_on_the_grid_never_take_the_same_cell() {
    let nodes = chain(&["on ping", "walk.by target=&one/npc cells=Vec2(-1,0) blocked>", "log blocked"]);
    let folder = yard(&["....", "....", "...."], r#""npc": (prefab: "npc", at: (56, 32))"#, &nodes);
    let mut game = folder.prefab("hero", ON_GRID, "").prefab("npc", ON_GRID, "").game();
    hold(&mut game, "right", 1);
    assert_eq!(words(after(&mut game, "ping", 120)), ["blocked"]);
    assert_eq!((hero(&game), position(&game, "one/npc")), ((40.0, 32.0), (56.0, 32.0)));
}

#[test]
fn a_walk_cycle_follows_facing_and_distance() {
    let folder = yard(&OPEN, "", &chain(&["on ping", "object.face target=player way=@up", "log {facing(player)}"]));
    let folder = folder.prefab("hero", &format!(r#"sprite: (image: "hero.png", size: (8, 8)), {WALKER}"#), "");
    blank_png(&folder, "hero.png", (32, 32));
    let mut game = folder.game();
    let frame = |game: &Game| game.world.picture(game.vm.player()).unwrap().frame;
    let mut frames = vec![frame(&game)];
    for ticks in [1, 4, 4, 4, 4] {
        hold(&mut game, "right", ticks);
        frames.push(frame(&game));
    }
    run(&mut game, 1);
    frames.push(frame(&game));
    assert_eq!(words(after(&mut game, "ping", 1)), ["(0, -1)"]);
    frames.push(frame(&game));
    assert_eq!(frames, [0, 9, 10, 11, 8, 9, 8, 12]);
}

#[test]
fn speed_can_be_set_and_must_be_possible() {
    let nodes = chains(&[
        &[
            "on ping",
            "walk.set_speed target=player speed=60",
            "wait 3",
            "log {is_walking(player)}",
            "wait 3",
            "log {is_walking(player)}",
        ],
        &["on pong", "walk.set_speed target=player speed=-1"],
    ]);
    let mut game = yard(&OPEN, "", &nodes).game();
    after(&mut game, "ping", 1);
    assert_eq!(words([hold(&mut game, "down", 3), run(&mut game, 3)].concat()), ["true", "false"]);
    assert_eq!(hero(&game), (24.0, 35.0));
    assert_eq!(words(after(&mut game, "pong", 1)), ["fault: a speed must be from 0 to 100000 pixels a second, not -1"]);
}

#[test]
fn a_click_walks_there_or_to_something_to_use_and_a_key_takes_over() {
    let nodes =
        walking("walk.to_pointer target=player") + &chain(&["on pong", "log {pointed_at()} {name(at_pointer(\"\"))}"]);
    let folder = yard(&OPEN, r#""chest": (prefab: "crate", at: (56, 48))"#, &nodes);
    let mut game =
        folder.prefab("crate", "collider: (size: (16, 16))", &chain(&["trigger.interact", "log opened"])).game();
    game.world.set_pointer((56, 30));
    assert_eq!(words(after(&mut game, "pong", 1)), ["(56, 38) chest"]);
    assert_eq!(words(after(&mut game, "ping", 40)), ["arrived", "opened"]);
    assert_eq!(hero(&game), (43.0, 44.0));
    game.world.set_pointer((2, 2));
    assert_eq!(after(&mut game, "ping", 2), NOTHING);
    assert_eq!(words(hold(&mut game, "down", 1)), ["blocked"]);
}
