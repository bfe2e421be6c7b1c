//! Triggers, touches, interaction, collision layers and queries.

use super::*;

fn bullet(collider: &str, nodes: &str) -> (String, String) {
    let flight = chain(&["on ping", "object.set_velocity velocity=Vec2(6000,0)", "log {velocity(self)}"]);
    (format!("collider: (size: (2, 2), {collider})"), flight + nodes)
}

#[test]
fn a_fast_bullet_hits_a_thin_wall() {
    let (body, nodes) = bullet("", &chain(&["hit: trigger.touch", "log hit at {position(self)}", "object.despawn"]));
    let folder = yard(&OPEN, r#""shot": (prefab: "shot", at: (8, 60)), "wall": (prefab: "wall", at: (60, 80))"#, "");
    let folder = folder.prefab("shot", &body, &nodes).prefab(
        "wall",
        "collider: (size: (1, 40))",
        &chain(&["trigger.touch", "log struck"]),
    );
    assert_eq!(after(&mut folder.game(), "ping", 4), ["1 (6000, 0)", "1 hit at (58.5, 60)", "1 struck"]);
}

#[test]
fn a_fast_trigger_meets_what_it_passes_through_unless_their_layers_differ() {
    for (mask, expected) in [("default", &["1 in", "2 out"][..]), ("ghosts", &[])] {
        let events = chains(&[&["trigger.enter", "log in"], &["trigger.exit", "log out"]]);
        let (body, nodes) = bullet(&format!(r#"trigger: true, mask: ["{mask}"]"#), &events);
        let folder =
            yard(&OPEN, r#""shot": (prefab: "shot", at: (8, 60)), "box": (prefab: "crate", at: (56, 64))"#, "");
        let mut game = folder
            .prefab("shot", &body, &nodes)
            .prefab("npc", r#"collider: (size: (8, 8), layer: "ghosts")"#, "")
            .game();
        assert_eq!(after(&mut game, "ping", 4)[1..], *expected);
        // Its mask lacks `walls`, so the map's edge has not stopped it.
        assert_eq!(position(&game, "one/shot"), (408.0, 60.0));
    }
}

#[test]
fn two_bullets_that_kill_one_slime_in_a_tick_count_once() {
    for spawns in [false, true] {
        let slime = if spawns { "" } else { r#""slime": (prefab: "slime", at: (56, 64))"# };
        let objects = format!(r#""a": (prefab: "shot", at: (8, 60)), "b": (prefab: "shot", at: (8, 56)), {slime}"#);
        let spawn = if spawns {
            chain(&["event.start", "object.spawn prefab=@slime position=Vec2(56,64)"])
        } else {
            String::new()
        };
        let (body, nodes) = bullet("trigger: true", "");
        let dying = chain(&["trigger.enter", "var.set name=@global.n value=global.n+1", "object.despawn"]);
        let folder = yard(&OPEN, &objects, &(spawn + &chain(&["on pong", "log {global.n}"])));
        let mut game = folder.prefab("shot", &body, &nodes).prefab("slime", "collider: (size: (8, 16))", &dying).game();
        after(&mut game, "ping", 4);
        assert_eq!(words(after(&mut game, "pong", 1)), ["1"]);
    }
}

#[test]
fn pushing_is_one_touch_with_a_normal_until_the_two_part() {
    let hears = r#""touch": (is: "trigger.touch", then: {"out": ["say"]}),
        "say": (is: "debug.log", with: {"text": Text("{who.name}: {normal}")}, args: {"who": Wire("touch.other"), "normal": Wire("touch.normal")}),"#;
    for body in [WALKER, ON_GRID] {
        let mut game = yard(&OPEN, r#""box": (prefab: "crate", at: (56, 32))"#, "").prefab("hero", body, hears).game();
        let lines = [hold(&mut game, "right", 20), hold(&mut game, "left", 30), hold(&mut game, "right", 30)];
        assert_eq!(words(lines.concat()), ["box: (-1, 0)", ": (1, 0)", "box: (-1, 0)"], "{body}");
    }
}

#[test]
fn of_two_talk_handlers_that_test_a_flag_one_runs_and_only_when_faced() {
    let talk = chains(&[
        &[
            "first: trigger.interact when=not~global.flag",
            "var.set name=@global.flag value=true",
            "log hello {facing(self)}",
        ],
        &["again: trigger.interact when=global.flag", "log again"],
    ]);
    let folder =
        yard(&OPEN, r#""npc": (prefab: "npc", at: (44, 32))"#, &chain(&["on ping", "log {faced(player).name}"]));
    let mut game = folder.prefab("npc", WALKER, &talk).game();
    assert_eq!(hold(&mut game, "confirm", 2), NOTHING);
    hold(&mut game, "right", 1);
    let lines = [after(&mut game, "ping", 1), hold(&mut game, "confirm", 2), hold(&mut game, "confirm", 2)];
    assert_eq!(words(lines.concat()), ["npc", "hello (-1, 0)", "again"]);
}

#[test]
fn a_region_is_a_trigger_and_what_is_not_present_is_not_in_the_way() {
    let objects = r#""zone": (prefab: "zone", at: (88, 48), shape: Region(32, 32)), "box": (prefab: "crate", at: (56, 32), present: "not global.flag")"#;
    let folder = yard(&OPEN, objects, &chain(&["on ping", "var.set name=@global.flag value=true"]));
    let mut game = folder.prefab("zone", "", &chain(&["trigger.enter", "log {map(inside(self), item.name)}"])).game();
    assert_eq!((hold(&mut game, "right", 20), hero(&game)), (vec![], (44.0, 32.0)));
    after(&mut game, "ping", 1);
    assert_eq!(words(hold(&mut game, "right", 20)), [r#"["hero"]"#]);
}

#[test]
fn queries_find_by_place_tag_and_sight() {
    let objects = r#""near": (prefab: "npc", at: (24, 64), tags: ["foe"]), "behind": (prefab: "npc", at: (72, 32), tags: ["foe"]),
        "far": (at: (9000, 32), tags: ["star"])"#;
    let lines = [
        "on ping",
        r#"log {join(map(in_radius(position(player), 50, "foe"), item.name))}; {join(map(in_rect(Vec2(80, 0), Vec2(30, 40)), item.name))}"#,
        r#"log {nearest("foe", Vec2(70, 60)).name} {nearest("star").name} {nearest("star", position(self), 8000)}"#,
        r#"log {can_see(player, named("near"), 0, 90)} {can_see(player, named("near"), 20, 360)} {can_see(player, named("behind"), 0, 360)}"#,
        r#"log {can_see(named("near"), player, 0, 90)} {is_clear(Vec2(8, 72), Vec2(120, 72))} {is_clear(Vec2(8, 32), Vec2(120, 32))}"#,
    ];
    let mut game = yard(&DIVIDED, objects, &chain(&lines)).game();
    assert_eq!(
        words(after(&mut game, "ping", 1)),
        ["behind, near; behind", "behind far none", "true false false", "false true false"]
    );
}
