//! The world and its nodes.

use wirework::Vec2;
use wirework_game::encode_png;
use wirework_render::Image;

use super::*;

const BOX: &str = "collider: (size: (10, 10))";
const ZONE: &str = "collider: (size: (10, 10), trigger: true)";
const WALKS: &str =
    r#""t": (is: "event.tick", then: {"out": ["m"]}), "m": (is: "object.move", with: {"by": Vec2(4, 0)}),"#;
const TELLS: &str = r#"
    "in": (is: "trigger.enter", then: {"out": ["hi"]}),
    "hi": (is: "debug.log", with: {"text": Text("{name(self)} meets {name(o)}")}, args: {"o": Wire("in.other")}),
    "out": (is: "trigger.exit", then: {"out": ["bye"]}),
    "bye": (is: "debug.log", with: {"text": Text("{name(self)} loses {name(o)}")}, args: {"o": Wire("out.other")}),"#;

/// A graph that runs one node when `a` is pressed.
fn on_press(node: &str) -> String {
    format!(r#""a": (is: "input.pressed", with: {{"action": Name("a")}}, then: {{"out": ["do"]}}), "do": ({node}),"#)
}

#[test]
fn an_action_is_held_while_any_of_its_keys_is() {
    let nodes = on_press(r#"is: "debug.log", with: {"text": Text("down {x}")}, args: {"x": Wire("axis.value")}"#)
        + r#""axis": (is: "input.axis", with: {"negative": Name("a"), "positive": Name("b")}),
            "held": (is: "input.held", with: {"action": Name("b")}),
            "r": (is: "input.released", with: {"action": Name("a")}, then: {"out": ["up"]}),
            "up": (is: "debug.log", with: {"text": Text("up {b}")}, args: {"b": Wire("held.value")})"#;
    let mut game = Folder::with_level(r#""p": (prefab: "p")"#).prefab("p", "", &nodes).game();
    let mut lines = Vec::new();
    for (key, down) in [("KeyA", true), ("KeyQ", true), ("KeyA", false), ("KeyB", true), ("KeyQ", false)] {
        game.set_key(key, down).unwrap();
        lines.extend(run(&mut game, 1));
    }
    assert_eq!(lines, ["1 down -1", "5 up true"]);
    assert_eq!(game.set_action("aa", true).unwrap_err().to_string(), "there is no action `aa` (did you mean `a`?)");
}

#[test]
fn only_solid_objects_of_the_same_level_block() {
    let folder = Folder::with_level(
        r#""walker": (prefab: "walker"), "zone": (prefab: "zone", at: (20, 0)), "wall": (prefab: "wall", at: (51, 0))"#,
    );
    folder.write("two.level.ron", r#"Level(format: 1, objects: {"wall": (prefab: "wall", at: (15, 0))})"#);
    let folder = folder.prefab("walker", BOX, WALKS).prefab("zone", ZONE, "");
    let mut game = folder.prefab("wall", BOX, &on_press(r#"is: "object.set_solid""#)).game();
    ["two", "one"].into_iter().for_each(|level| game.vm.enter_level(&mut game.world, level).unwrap());
    run(&mut game, 20);
    assert_eq!(position(&game, "one/walker"), (41.0, 0.0));
    hold(&mut game, "a", 3);
    assert_eq!(position(&game, "one/walker"), (49.0, 0.0));
}

#[test]
fn both_sides_hear_of_a_contact_with_ends_before_beginnings() {
    let folder = Folder::with_level(
        r#""b": (prefab: "zone", at: (31, 0)), "c": (prefab: "zone", at: (13, 0)), "d": (prefab: "zone", at: (13, 1)),
           "a": (prefab: "walker", at: (-1, 0))"#,
    );
    let mut game = folder.prefab("walker", BOX, &[WALKS, TELLS].concat()).prefab("zone", ZONE, TELLS).game();
    let wanted = [
        "2 a meets c, 2 a meets d, 2 c meets a, 2 d meets a",
        "6 a loses c, 6 a loses d, 6 c loses a, 6 d loses a, 6 a meets b, 6 b meets a",
        "11 a loses b, 11 b loses a",
    ];
    assert_eq!(run(&mut game, 20).join(", "), wanted.join(", "));
}

#[test]
fn a_despawned_object_leaves_its_trigger_and_blocks_no_more() {
    let folder = Folder::with_level(
        r#""rock": (prefab: "rock", at: (10, 0)), "walker": (prefab: "walker"), "zone": (prefab: "zone", at: (19, 0))"#,
    );
    let folder = folder.prefab("rock", BOX, &on_press(r#"is: "object.despawn""#));
    let mut game = folder.prefab("walker", BOX, WALKS).prefab("zone", ZONE, TELLS).game();
    assert_eq!(run(&mut game, 2), ["1 zone meets rock"]);
    assert_eq!(hold(&mut game, "a", 4), ["3 zone loses rock", "6 zone meets walker"]);
}

#[test]
fn a_radius_reaches_the_others_in_it_oldest_first() {
    let folder = Folder::with_level(
        r#""a": (prefab: "ear", at: (160, 180)), "b": (prefab: "ear", at: (160, 181)), "c": (prefab: "ear", at: (0, 100)),
           "mouth": (prefab: "mouth", at: (100, 100))"#,
    );
    let hears = r#""p": (is: "event.input", with: {"port": Name("ping")}, then: {"out": ["l"]}),
        "l": (is: "debug.log", with: {"text": Text("{name(self)} sees {length(in_radius(position(self), 5))}")}),"#;
    let shouts = on_press(r#"is: "event.send_radius", with: {"port": Name("ping"), "radius": Float(100)}"#) + hears;
    let mut game = folder.prefab("ear", "", hears).prefab("mouth", "", &shouts).game();
    assert_eq!(hold(&mut game, "a", 1), ["1 a sees 1", "1 c sees 0"]);
}

#[test]
fn a_position_that_is_no_number_and_a_negative_frame_are_faults() {
    for (node, fault) in [
        (
            r#"is: "object.set_position", with: {"position": Expr("position(self) / 0.0")}"#,
            "a position cannot be (inf, NaN)",
        ),
        (r#"is: "object.move", with: {"by": Expr("position(self) / 0.0")}"#, "a movement cannot be (inf, NaN)"),
        (r#"is: "sprite.set_frame", with: {"frame": Int(-1)}"#, "there is no frame -1"),
    ] {
        let mut game = Folder::with_level(r#""p": (prefab: "p", at: (1, 0))"#).prefab("p", BOX, &on_press(node)).game();
        assert_eq!(hold(&mut game, "a", 1), [format!("1 fault: {fault}")]);
        assert_eq!(position(&game, "one/p"), (1.0, 0.0));
    }
}

#[test]
fn each_sprite_node_changes_what_is_drawn() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    const GREEN: [u8; 4] = [0, 255, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    for (node, wanted) in [
        (r#"is: "sprite.set_frame", with: {"frame": Int(3)}"#, [BLUE, RED]),
        (r#"is: "sprite.set_flip", with: {"horizontal": Bool(true)}"#, [GREEN, RED]),
        (
            r#"is: "sprite.set_opacity", with: {"opacity": Expr("opacity(self) / 2")}"#,
            [[128, 0, 0, 255], [0, 128, 0, 255]],
        ),
        (r#"is: "sprite.set_image", with: {"image": Name("other.png")}"#, [GREEN, BLUE]),
        (r#"is: "object.set_position", with: {"position": Vec2(2, 1)}"#, [BLACK, RED]),
        (r#"is: "object.despawn""#, [BLACK, BLACK]),
    ] {
        let folder = Folder::with_level(r#""p": (prefab: "p", at: (1, 1))"#);
        for (file, row) in [("sheet.png", [RED, GREEN, BLUE, RED]), ("other.png", [GREEN, BLUE, RED, RED])] {
            folder.write(file, encode_png(&Image::from_fn((4, 1), |x, _| row[x as usize])).unwrap());
        }
        let mut game = folder.prefab("p", r#"sprite: (image: "sheet.png", size: (2, 1))"#, &on_press(node)).game();
        assert_eq!(game.screenshot().pixels()[..2], [RED, GREEN]);
        hold(&mut game, "a", 2);
        game.load(&game.save().unwrap()).unwrap();
        assert_eq!(game.screenshot().pixels()[..2], wanted, "{node}");
    }
}

#[test]
fn an_object_has_no_body_until_it_has_a_place() {
    let node = on_press(r#"is: "object.move", with: {"by": Vec2(3, 4)}"#);
    let mut game = Folder::with_level("").prefab("p", "", &node).game();
    let object = game.vm.spawn(&mut game.world, "p", Vec2::default()).unwrap();
    run(&mut game, 1);
    assert!(game.world.body(object).is_none());
    hold(&mut game, "a", 2);
    assert_eq!(game.world.position(object), Vec2::new(3.0, 4.0));
}

#[test]
fn a_steady_tick_and_frame_of_the_example_allocate_nothing() {
    let (mut game, mut frame) = (Folder::door().game(), Image::new((320, 180)));
    let mut round = || {
        for _ in 0..700 {
            game.tick().unwrap();
        }
        game.draw(&mut frame);
    };
    // The guard's first rounds give the queues their sizes.
    (0..2).for_each(|_| round());
    let before = position(&game, "yard/guard");
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| game.tick().unwrap())).count_total, 0);
    assert_ne!(position(&game, "yard/guard"), before);
    game.draw(&mut frame);
    assert_eq!(allocation_counter::measure(|| game.draw(&mut frame)).count_total, 0);
}
