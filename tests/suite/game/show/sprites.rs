//! The nodes that change a sprite, and shadows.

use super::*;

/// The hero's colour now and after each of so many ticks.
fn colors<const N: usize>(game: &mut Game) -> [Pixel; N] {
    [(); N].map(|()| (pixel(game, CHEST), run(game, 1)).0)
}

#[test]
fn a_sprite_takes_frames_tints_opacity_and_blends() {
    for (lines, wanted) in [
        (&["sprite.set_frame frame=6"][..], BLUE),
        (&["sprite.set_frame frame=1", "sprite.reset_frame"], RED),
        (&["sprite.set_image image=@floor.png"], FLOOR),
        (&["sprite.set_opacity opacity=0.5"], [228, 100, 100, 255]),
        (&["sprite.set_frame frame=3", "sprite.set_tint color=color.make(10,20,30)"], [10, 20, 30, 255]),
        (&["sprite.set_blend blend=@add"], [255, 200, 200, 255]),
        (&["sprite.set_blend blend=@multiply"], [200, 0, 0, 255]),
    ] {
        let mut game = starting(lines).game();
        assert_eq!((run(&mut game, 1), pixel(&mut game, CHEST)), (vec![], wanted), "{lines:?}");
    }
}

#[test]
fn a_sprite_is_mirrored_and_tells_its_frame_and_opacity() {
    let lines =
        ["sprite.set_flip horizontal=true vertical=true", "sprite.set_frame frame=2", "sprite.set_opacity opacity=0.2"];
    let mut game = starting(&[&lines[..], &["log {frame()} {opacity()}", "sprite.set_opacity"]].concat()).game();
    assert_eq!(run(&mut game, 1), ["0 2 0.2"]);
    let frame = shot(&mut game);
    assert_eq!((area(&frame, BLUE), area(&frame, BLACK)), (HERO, Bounds::new(103, 99, 1, 1)));
}

#[test]
fn a_loop_goes_round_and_keeps_its_place_when_it_is_asked_for_again() {
    let mut game = stage(&[&["event.tick", "sprite.animate first=3 last=1 fps=60.0"]]).game();
    run(&mut game, 1);
    assert_eq!(colors(&mut game), [BLUE, GREEN, WHITE, BLUE]);
}

#[test]
fn a_play_waits_and_then_holds_its_last_frame_or_not() {
    for (hold, last) in [(true, BLUE), (false, RED)] {
        let folder = starting(&[&format!("sprite.play first=1 last=2 fps=30.0 hold={hold}"), "log played"]);
        assert_eq!(run(&mut folder.game(), 6), ["4 played"]);
        assert_eq!(colors(&mut folder.game()), [GREEN, GREEN, BLUE, BLUE, last, last]);
    }
}

#[test]
fn a_play_that_is_replaced_lets_its_flow_go_on() {
    let first = ["event.start", "sprite.play first=0 last=3 fps=1.0", "log first"];
    let mut game = stage(&[&first, &["on ping", "sprite.play first=2 last=2 fps=30.0", "log second"]]).game();
    assert_eq!(untimed(after(&mut game, "ping", 5)), ["first", "second"]);
}

#[test]
fn bad_frames_and_speeds_are_faults() {
    for (line, cause) in [
        ("sprite.play first=-1", "there is no frame -1"),
        ("sprite.animate fps=0.0", "`fps` is 0, and must be finite and above 0"),
    ] {
        assert_eq!(said(&mut starting(&[line]).game()), [format!("0 fault: {cause}")]);
    }
}

#[test]
fn a_prefab_has_a_tint_and_a_loop_of_its_own() {
    let folder = stage(&[]);
    folder.edit("hero.prefab.ron", "size:", "tint: (128, 128, 128, 255), animation: (frames: (0, 1), fps: 60), size:");
    let mut seen = colors(&mut folder.game());
    seen.sort_unstable();
    assert_eq!(seen, [[0, 128, 0, 255], [128, 0, 0, 255]]);
}

#[test]
fn a_shadow_falls_on_the_floor_and_on_no_sprite_of_its_layer() {
    let folder = stage(&[]);
    folder.edit("hero.prefab.ron", "size:", "shadow: 20, size:");
    folder.write("post.prefab.ron", r#"Prefab(format: 1, sprite: (image: "sheet.png", size: (8, 8), frame: 1))"#);
    folder.edit("one.level.ron", "objects: {", r#"objects: { "post": (prefab: "post", at: (108, 99)),"#);
    let frame = shot(&mut folder.game());
    assert_eq!((area(&frame, [144, 144, 144, 255]), count(&frame, GREEN)), (Bounds::new(90, 96, 20, 8), 63));
}

#[test]
fn a_tiled_maps_tile_objects_stand_among_the_sprites() {
    let roof = r#"<layer name="roof" width="40" height="23"><data encoding="csv">CELLS</data></layer>"#;
    let roof = roof.replace("CELLS", &["0"; 920].join(","));
    let sorted = |value| format!(r#"<properties><property name="sorted" type="bool" value="{value}"/></properties>"#);
    for (bottom, settings, later, seen) in [
        (102, "", "", BLUE),
        (99, "", "", RED),
        (102, &sorted(false), "", RED),
        (102, "", &roof, RED),
        (102, &sorted(true), &roof, BLUE),
    ] {
        let folder = stage(&[]);
        folder.edit("one.level.ron", "format: 1,", r#"format: 1, map: "one.tmx","#);
        let map = format!(
            r#"<map orientation="orthogonal" width="40" height="23" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>
            <objectgroup>{settings}<object id="1" gid="3" x="96" y="{bottom}"/></objectgroup>{later}</map>"#
        );
        folder.write("one.tmx", map);
        assert_eq!(pixel(&mut folder.game(), CHEST), seen, "at {bottom} with {settings} and {}", later.len());
    }
}
