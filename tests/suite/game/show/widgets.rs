//! Panels, labels, images, bars, rolls and toasts.

use super::*;

const LIME: &str = "color=color.make(0,255,0)";

fn lime_area(lines: &[&str]) -> Bounds {
    let mut game = starting(lines).game();
    assert_eq!(run(&mut game, 1), NOTHING);
    area(&shot(&mut game), GREEN)
}

#[test]
fn a_panel_keeps_to_its_anchor_and_can_fill_its_room() {
    for (pins, wanted) in [
        ("size=Vec2(10,6) at=Vec2(3,4)", Bounds::new(3, 4, 10, 6)),
        ("size=Vec2(10,6) anchor=@center", Bounds::new(155, 87, 10, 6)),
        ("size=Vec2(10,6) anchor=@bottom_right at=Vec2(-1,-1)", Bounds::new(309, 173, 10, 6)),
        ("size=Vec2(10,6) anchor=@object at=Vec2(0,-10)", Bounds::new(95, 84, 10, 6)),
        ("size=Vec2(0,-80) anchor=@top", Bounds::new(0, 0, 320, 100)),
        ("inside='box", Bounds::new(26, 26, 38, 28)),
    ] {
        let outer = "ui.panel name='box at=Vec2(20,20) size=Vec2(50,40)";
        assert_eq!(lime_area(&[outer, &format!("ui.panel {LIME} {pins}")]), wanted, "{pins}");
    }
}

#[test]
fn the_themes_panel_has_an_outline_a_border_and_round_corners() {
    let folder =
        starting(&["ui.panel size=Vec2(20,20)"]).ui("colors: (panel: (0, 0, 255, 255), border: (0, 255, 0, 255))");
    let frame = shot(&mut folder.game());
    assert_eq!([0, 1, 2].map(|y| frame.get(10, y)), [theme().shadow, GREEN, BLUE]);
    assert_eq!([0, 1, 2, 3].map(|at| frame.get(at, at)), [FLOOR, theme().shadow, GREEN, BLUE]);
}

#[test]
fn a_label_wraps_aligns_and_scales() {
    for (pins, wanted) in [
        ("text='H", Bounds::new(0, 2, 5, 7)),
        ("text='H scale=2", Bounds::new(0, 4, 10, 14)),
        ("text='H~H width=10", Bounds::new(0, 2, 5, 18)),
        ("text='H width=50 align=@right", Bounds::new(44, 2, 5, 7)),
        ("text='H width=50 anchor=@top", Bounds::new(157, 2, 5, 7)),
        ("text='H panel=true", Bounds::new(6, 8, 5, 7)),
    ] {
        assert_eq!(lime_area(&[&format!("ui.label {LIME} {pins}")]), wanted, "{pins}");
    }
    let shadow = |pins| area(&shot(&mut starting(&[pins]).game()), theme().shadow);
    assert_eq!(
        [shadow("ui.label text='H"), shadow("ui.label text='H shadow=false")],
        [Bounds::new(1, 3, 5, 7), Bounds::default()]
    );
}

#[test]
fn a_widget_replaces_the_one_of_its_name_or_spot_and_hides_with_its_panel() {
    let lines = [
        "event.start",
        "ui.panel name='box",
        "ui.label text='old name='a inside='box",
        "ui.label text='new name='a inside='box anchor=@top",
        "ui.label text='first",
        "ui.label text='second",
    ];
    let mut game = stage(&[&lines, &["on ping", "ui.hide name='box"], &["on pong", "ui.hide"]]).game();
    assert_eq!(shown(&game), ["new", "second"]);
    after(&mut game, "ping", 1);
    assert_eq!(shown(&game), ["second"]);
    after(&mut game, "pong", 1);
    assert_eq!(shown(&game), NOTHING);
}

#[test]
fn a_wrong_name_is_a_fault() {
    for (line, cause) in [
        ("ui.label inside='bax", "this object shows no widget `bax` (did you mean `box`?)"),
        ("ui.label inside='text", "the widget `text` is not a panel"),
        ("ui.flash name='foe", "this object shows no widget `foe`"),
        ("ui.panel name='box inside='box", "a widget cannot move into `box`, which is no older than it: hide it first"),
        ("ui.image image=upper('')+'shet.png'", "the project has no PNG image `shet.png` (did you mean `sheet.png`?)"),
    ] {
        let mut game = starting(&["ui.panel name='box", "ui.label name='text", line]).game();
        assert_eq!(said(&mut game), [format!("0 fault: {cause}")]);
    }
}

#[test]
fn an_image_is_cut_scaled_mirrored_tinted_and_animated() {
    let image = |pins| starting(&[&format!("ui.image image='sheet.png size=Vec2(8,8) {pins}")]).game();
    let frame = shot(&mut image("frame=1 scale=3 flip=true"));
    assert_eq!((area(&frame, GREEN), [frame.get(0, 0), frame.get(21, 2)]), (Bounds::new(0, 0, 24, 24), [GREEN, BLACK]));
    assert_eq!(pixel(&mut image("frame=3 tint=color.make(0,0,255) opacity=0.5"), (4, 4)), [100, 100, 228, 255]);
    assert_eq!(pixel(&mut image("frame=-1"), (0, 0)), FLOOR);
    let mut game = image("frame=1 frames=2 fps=30.0");
    let seen = [(); 3].map(|()| (pixel(&mut game, (4, 4)), run(&mut game, 2)).0);
    assert_eq!(seen, [GREEN, BLUE, GREEN]);
}

#[test]
fn a_bar_shows_a_loss_at_once_and_eases_to_a_gain() {
    let bar = |value| format!("ui.bar name='hp value={value} max=100.0 size=Vec2(102,4) {LIME}");
    let mut game = stage(&[&["event.start", &bar(50.0)], &["on ping", &bar(0.1)], &["on pong", &bar(900.0)]]).game();
    let pale = [179, 255, 179, 255];
    assert_eq!(area(&shot(&mut game), GREEN), Bounds::new(1, 1, 50, 2));
    after(&mut game, "ping", 2);
    let frame = shot(&mut game);
    assert!(area(&frame, GREEN).width == 1 && (30..49).contains(&area(&frame, pale).width));
    run(&mut game, 60);
    assert_eq!(count(&shot(&mut game), pale), 0);
    after(&mut game, "pong", 3);
    assert!((2..50).contains(&area(&shot(&mut game), GREEN).width));
    run(&mut game, 60);
    assert_eq!(area(&shot(&mut game), GREEN).width, 100);
}

#[test]
fn a_flash_colours_a_widget_and_shakes_what_is_in_it() {
    let lines = [
        "ui.panel name='box at=Vec2(10,0) size=Vec2(30,30) color=color.make(0,0,255)",
        "ui.image image='sheet.png size=Vec2(8,8) frame=1 name='foe inside='box",
        "ui.flash name='box shake=4 seconds=0.1",
        "ui.flash name='foe shake=0 seconds=0.1 color=color.make(255,0,255)",
    ];
    let mut game = starting(&lines).game();
    let frame = shot(&mut game);
    assert_eq!((frame.get(30, 20), area(&frame, [255, 0, 255, 255])), (WHITE, Bounds::new(14, 0, 8, 8)));
    run(&mut game, 6);
    let frame = shot(&mut game);
    assert_eq!((frame.get(30, 20), area(&frame, GREEN)), (BLUE, Bounds::new(10, 0, 8, 8)));
}

#[test]
fn text_floats_up_from_a_widget_and_goes() {
    let float = format!("ui.float_text text='H over='box seconds=0.2 {LIME}");
    let mut game = starting(&["ui.panel name='box at=Vec2(0,40) size=Vec2(40,20)", &float]).game();
    let start = area(&shot(&mut game), GREEN);
    assert!(start.contains((20, 50)));
    run(&mut game, 6);
    assert_eq!(area(&shot(&mut game), GREEN), start.moved((0, -10)));
    run(&mut game, 6);
    assert_eq!(shown(&game), NOTHING);
}

#[test]
fn a_roll_rises_through_its_panel_and_can_be_hurried() {
    let lines = [
        "ui.panel name='box size=Vec2(100,60) color=color.make(0,0,255)",
        "ui.roll text='#~H\nH inside='box speed=120",
        "log end",
    ];
    let folder = starting(&lines);
    let mut game = folder.game();
    run(&mut game, 20);
    let frame = shot(&mut game);
    assert_eq!(
        [theme().accent, theme().text].map(|color| area(&frame, color)),
        [22, 33].map(|y| Bounds::new(47, y, 5, 7))
    );
    assert_eq!(run(&mut game, 30), ["41 end"]);
    assert_eq!(hold(&mut folder.game(), "confirm", 30), ["7 end"]);
}

#[test]
fn toasts_show_three_at_a_time_and_outlive_their_object() {
    let toasts = ["a", "b", "c", "d"].map(|text| format!("ui.toast text='{text} seconds=0.5"));
    let mut game = starting(&[&toasts[0], &toasts[1], &toasts[2], &toasts[3], "object.despawn"]).game();
    run(&mut game, 15);
    assert_eq!(shown(&game), ["a", "b", "c"]);
    let three = area(&shot(&mut game), theme().border);
    run(&mut game, 30);
    assert_eq!(shown(&game), ["d"]);
    let one = area(&shot(&mut game), theme().border);
    assert_eq!((three.y, three.height, one.y, one.height, one.contains((160, 10))), (5, 59, 5, 17, true));
    run(&mut game, 15);
    assert_eq!(count(&shot(&mut game), FLOOR), 320 * 180);
}

#[test]
fn a_screen_is_drawn_over_the_level_or_in_its_place() {
    for (mode, floor, hud) in [("pause", FLOOR, 50), ("cover", BLACK, 0)] {
        let open = format!("screen.open screen=@bag mode=@{mode}");
        let folder = stage(&[&["event.start", &format!("ui.panel size=Vec2(10,10) {LIME}")], &["on ping", &open]]);
        let bag = ["event.start", "ui.panel size=Vec2(5,10) color=color.make(0,0,255)", "wait 2", "screen.close"];
        let mut game = folder.screen("bag", &bag).game();
        let before = shot(&mut game);
        after(&mut game, "ping", 1);
        let frame = shot(&mut game);
        assert_eq!((frame.get(50, 50), count(&frame, GREEN), count(&frame, BLUE)), (floor, hud, 50));
        run(&mut game, 3);
        assert!(shot(&mut game) == before);
    }
}
