//! Darkness and lights.

use super::*;

const NIGHT: &str = "light.set_ambient color=color.make(0,0,0)";

#[test]
fn ambient_light_multiplies_the_level_but_not_its_widgets() {
    let lines = [
        "ui.panel size=Vec2(4,4) color=color.make(255,255,255)",
        "light.set_ambient color=color.make(255,0,51) seconds=4.0/60",
        "wait 2",
        "log {ambient().green}",
    ];
    let mut game = starting(&lines).game();
    assert_eq!(pixel(&mut game, (50, 50)), FLOOR);
    assert_eq!(run(&mut game, 4), ["2 191"]);
    assert_eq!([(50, 50), (1, 1)].map(|at| pixel(&mut game, at)), [[200, 0, 40, 255], WHITE]);
    let mut game = starting(&[lines[1], "wait 9", lines[3], NIGHT, "log {ambient().red}"]).game();
    assert_eq!(run(&mut game, 9), ["9 0", "9 0"]);
}

#[test]
fn a_light_is_round_falls_off_smoothly_and_can_be_put_out() {
    let on = ["event.start", NIGHT, "light.set radius=30.0 color=color.make(0,255,0)", "log {light_radius()}"];
    let mut game = stage(&[&on, &["on ping", "light.set radius=0.0"]]).game();
    assert_eq!(run(&mut game, 1), ["0 30"]);
    let frame = shot(&mut game);
    let down: Vec<_> = (100..=130).map(|y| frame.get(100, y)[1]).collect();
    assert!(
        down[0] > 200
            && down[30] == 0
            && down.windows(2).all(|pair| (0..16).contains(&(i32::from(pair[0]) - i32::from(pair[1])))),
        "{down:?}"
    );
    assert_eq!(extent(&frame, |pixel| pixel != BLACK), Bounds::new(71, 71, 59, 59));
    assert_eq!([frame.get(112, 116), frame.get(80, 100)], [frame.get(100, 120); 2]);
    assert!(frame.pixels().iter().all(|pixel| pixel[0] == 0 && pixel[2] == 0));
    after(&mut game, "ping", 1);
    assert_eq!(count(&shot(&mut game), BLACK), 320 * 180);
}

#[test]
fn a_prefabs_light_flickers_in_the_dark_and_does_nothing_by_day() {
    let mut game = stage(&[&["on ping", NIGHT]]).hero_with("light: (radius: 40, flicker: 1.0, offset: (60, 0))").game();
    assert_eq!(extent(&shot(&mut game), |pixel| pixel != FLOOR), HERO);
    let lit = [(); 6].map(|()| (after(&mut game, "ping", 4), extent(&shot(&mut game), |pixel| pixel != BLACK)).1);
    assert!(lit.iter().all(|lit| (60..=80).contains(&lit.width) && lit.x + lit.width / 2 == 160), "{lit:?}");
    assert!(lit.iter().any(|other| *other != lit[0]));
}

#[test]
fn each_level_keeps_its_own_darkness_and_a_teleport_fades_through_black() {
    let folder = stage(&[&["event.start", "light.set_ambient color=color.make(51,51,51)"]]);
    let travel = [
        &["on ping", "level.teleport to=&two/floor fade=2.0/60"][..],
        &["on pong", "level.teleport to=&one/floor fade=0.0"],
    ];
    folder.write("main.graph.ron", format!("Graph(format: 1, nodes: {{ {} }})", chains(&travel)));
    folder.write("two.level.ron", r#"Level(format: 1, objects: { "floor": (prefab: "floor", at: (160, 180)) })"#);
    folder.edit("project.ron", "start:", r#"graphs: ["main"], start:"#);
    let mut game = folder.game();
    game.vm.broadcast("ping", &[]).unwrap();
    let greys = [(); 6].map(|()| (pixel(&mut game, (50, 50))[0], run(&mut game, 1)).0);
    assert_eq!(greys, [40, 20, 0, 0, 100, 200]);
    after(&mut game, "pong", 3);
    assert_eq!(pixel(&mut game, (50, 50))[0], 40);
}

#[test]
fn a_level_that_is_renamed_and_moved_keeps_its_light_and_its_camera() {
    let folder = starting(&[NIGHT, "camera.pan position=Vec2(500,600) seconds=0.0"]);
    let mut game = folder.game();
    run(&mut game, 3);
    let sight = |Game { vm, world, .. }: &Game| (world.ambient(vm, vm.level()).0, world.camera_centre(vm));
    assert_eq!(sight(&game), (BLACK, wirework::Vec2::new(500.0, 600.0)));
    fs::create_dir(folder.path("levels")).unwrap();
    fs::rename(folder.path("one.level.ron"), folder.path("levels/three.level.ron")).unwrap();
    folder.edit("project.ron", r#"start: "one""#, r#"start: "three", renamed: {"one": "two", "two": "three"}"#);
    let mut loaded = Game::new(&folder.build(), 0);
    let notes = loaded.load(&game.save().unwrap()).unwrap();
    assert_eq!((sight(&loaded), notes), (sight(&game), Vec::new()));
}
