//! The camera, in a frame of 64 by 48 pixels.

use super::*;

fn view(game: &Game) -> (i32, i32) {
    game.world.view(&game.vm, (64, 48))
}

#[test]
fn the_camera_pans_waits_follows_and_comes_back() {
    let report = "log {camera_centre()}";
    let lines = [
        "on ping",
        report,
        "camera.pan position=Vec2(500,40) seconds=0.5",
        report,
        "camera.follow target=&one/npc",
        report,
        "camera.reset seconds=0.1",
        report,
    ];
    let mut game = yard(&OPEN, r#""npc": (prefab: "npc", at: (70, 50))"#, &chain(&lines)).game();
    assert_eq!(after(&mut game, "ping", 15), ["1 (32, 32)"]);
    assert_eq!(view(&game), (32, 12));
    assert_eq!(run(&mut game, 30), ["30 (96, 40)", "30 (70, 50)", "36 (32, 32)"]);
}

#[test]
fn bounds_hold_the_view_and_a_shake_dies_away() {
    let nodes = chains(&[
        &["on ping", "camera.set_bounds from=Vec2(16,16) to=Vec2(128,80)"],
        &["on pong", "camera.shake strength=4 seconds=0.2"],
    ]);
    let mut game = yard(&OPEN, "", &nodes).game();
    after(&mut game, "ping", 1);
    assert_eq!(view(&game), (16, 16));
    after(&mut game, "pong", 1);
    assert_eq!(view(&game), (18, 20));
    run(&mut game, 12);
    assert_eq!(view(&game), (16, 16));
}

#[test]
fn another_level_has_the_usual_camera() {
    let folder = yard(
        &OPEN,
        "",
        &chain(&["on ping", "camera.pan position=Vec2(90,50) seconds=0", "level.teleport to=&two/door fade=0"]),
    );
    folder.write("two.level.ron", r#"Level(format: 1, objects: {"door": (at: (300, 200))})"#);
    let mut game = folder.game();
    after(&mut game, "ping", 3);
    assert_eq!(view(&game), (268, 176));
}

#[test]
fn a_shake_shows_nothing_beyond_the_maps_edge() {
    let mut game = yard(&OPEN, "", &chain(&["on ping", "camera.shake strength=6.0"])).game();
    game.world.set_position(&game.vm, game.vm.player(), wirework::Vec2::new(8.0, 8.0)).unwrap();
    game.vm.broadcast("ping", &[]).unwrap();
    let corners = Vec::from_iter((0..12).map(|_| (run(&mut game, 1), game.world.view(&game.vm, (64, 48))).1));
    assert!(corners.iter().all(|(x, y)| *x >= 0 && *y >= 0) && corners.iter().any(|(x, _)| *x > 3), "{corners:?}");
}
