//! A game goes on after its project has changed: from a save, or by a reload.

use wirework_game::{Changed, Input, Message, Playthrough, encode_png};
use wirework_render::Image;

use super::*;

/// The example, on the tick that the lever has been pulled.
fn pulled(door: &Folder) -> Game {
    let mut game = door.game();
    hold(&mut game, "up", 100);
    hold(&mut game, "confirm", 1);
    game
}

#[test]
fn reading_a_project_again_checks_only_the_graph_that_changed() {
    let door = Folder::door();
    let mut project = door.load();
    let before = project.checked().bodies.clone();
    door.edit("graphs/yard.graph.ron", "rumbles", "{creaks}");
    project.reload(Changed::Documents);
    let bodies = before.iter().zip(&project.checked().bodies);
    assert_eq!(bodies.filter(|(before, after)| !Arc::ptr_eq(before, after)).count(), 1);
    assert!(!project.diagnostics().is_empty());
    assert_eq!(project.diagnostics(), door.load().diagnostics());
}

#[test]
fn a_reload_keeps_waiting_flows_and_what_play_has_changed() {
    let door = Folder::door();
    let mut game = pulled(&door);
    let (hero, guard) = (position(&game, "yard/hero"), position(&game, "yard/guard"));
    door.edit("graphs/yard.graph.ron", "rumbles", "creaks");
    door.edit("levels/yard.level.ron", "(232.0, 200.0)", "(0, 0)");
    door.edit("levels/yard.level.ron", "(408.0, 80.0)", "(392, 80)");
    door.edit("levels/yard.level.ron", r#""hero": ("#, r#""box": (prefab: "chest", at: (250, 86)), "hero": ("#);
    assert_eq!(game.reload(&door.build()).unwrap(), [""; 0]);
    let places = ["hero", "guard", "chest", "box"].map(|name| position(&game, &format!("yard/{name}")));
    assert_eq!(places, [hero, guard, (392.0, 80.0), (250.0, 86.0)]);
    assert_eq!(run(&mut game, 40), ["137 A door creaks open."]);
    hold(&mut game, "right", 20);
    assert_eq!(position(&game, "yard/hero").0, 236.0);
}

#[test]
fn a_reload_takes_in_prefabs_maps_and_images() {
    let door = Folder::door();
    let mut game = door.game();
    let before = game.screenshot();
    door.write("art/hero.png", encode_png(&Image::from_fn((64, 96), |_, _| [1, 2, 3, 255])).unwrap());
    door.edit("prefabs/hero.prefab.ron", "offset: (0, 2)", "offset: (100, 2)");
    door.edit("maps/yard.tmx", r#"name="paths""#, r#"name="paths" visible="0""#);
    game.reload(&door.build()).unwrap();
    let after = game.screenshot();
    assert_eq!(after.get(260, 80), [1, 2, 3, 255]);
    assert_ne!(after.get(160, 40), before.get(160, 40));
}

#[test]
fn a_broken_edit_leaves_the_old_version_running() {
    let door = Folder::door();
    let mut playthrough = Playthrough::new(pulled(&door), Input::Keys);
    door.edit("graphs/yard.graph.ron", "rumbles", "{creaks}");
    assert_eq!(playthrough.reload(&door.load()).unwrap_err()[0].place.node(), Some("rumble".into()));
    (0..40).for_each(|_| playthrough.tick());
    assert_eq!(playthrough.take_messages().collect::<Vec<_>>(), [Message::Log(137, "A door rumbles open.".into())]);
}

#[test]
fn a_removed_object_leaves_the_world() {
    let door = Folder::door();
    let mut game = door.game();
    let guard = placed(&game, "yard/guard");
    let level = fs::read_to_string(door.path("levels/yard.level.ron")).unwrap();
    let placement = &level[level.find(r#""guard": ("#).unwrap()..level.find(r#""hero": ("#).unwrap()];
    door.edit("levels/yard.level.ron", placement, "");
    assert!(game.reload(&door.build()).unwrap()[0].contains("yard/guard"));
    assert!(game.world.body(guard).is_none());
    // The objects after it have other slots now.
    hold(&mut game, "up", 100);
    hold(&mut game, "confirm", 1);
    assert_eq!(run(&mut game, 40), ["137 A door rumbles open."]);
}

#[test]
fn check_tells_whether_a_save_survives() {
    let door = Folder::door();
    door.write("slot", pulled(&door).save().unwrap());
    assert_eq!(door.command("check --save slot").status, 0);
    door.edit("graphs/door.graph.ron", r#""pause""#, r#""delay""#);
    door.command("check --save slot").failed_with(&["slot", "`pause`", "door", "1 error"]);
    let lossy = door.command("run --load slot");
    assert!(lossy.status == 0 && lossy.out.is_empty() && lossy.errors.contains("`pause`"), "{lossy:?}");

    door.edit("graphs/door.graph.ron", "format: 1,", r#"format: 1, redirects: {"pause": "delay"},"#);
    assert_eq!(door.command("check --save slot").status, 0);
    assert_eq!(door.command("run --load slot").out, "137 A door rumbles open.\n");
}

#[cfg(feature = "window")]
#[test]
fn a_watch_hears_a_change_in_a_subfolder() {
    let door = Folder::door();
    let mut watch = wirework_game::Watch::new(&door.source()).unwrap().unwrap();
    assert_eq!(watch.changed(), None);
    door.edit("graphs/yard.graph.ron", "rumbles", "creaks");
    // The bound only keeps a failure from hanging.
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    assert!((0..6000).any(|_| {
        pause();
        watch.changed() == Some(Changed::Documents)
    }));
}
