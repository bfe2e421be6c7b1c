//! `ui.menu` and `ui.highlighted`.

use super::*;

/// A menu that logs how it ends.
fn with_menu(pins: &str) -> Folder {
    let folder =
        stage(&[&["event.start", &format!("menu: ui.menu {pins} chosen>took cancelled>left")], &["left: log left"]]);
    let took = r#""took": (is: "debug.log", with: {"text": Text("{index} {item}")},
        args: {"index": Wire("menu.index"), "item": Wire("menu.text")}),"#;
    folder.edit("hero.graph.ron", "nodes: {", &format!("nodes: {{ {took}"));
    folder
}

const FIVE: &str = "items=['a','b','c','d','e']";

#[test]
fn keys_move_round_a_menu_and_through_its_columns() {
    for (pins, keys, end) in [
        ("", "down down confirm", "2 c"),
        ("", "up confirm", "4 e"),
        ("start=99", "down confirm", "0 a"),
        ("rows=2", "right confirm", "2 c"),
        ("columns=2", "right down confirm", "3 d"),
        ("columns=2", "right up confirm", "4 e"),
        ("", "cancel", "left"),
        ("can_cancel=false", "cancel confirm", "0 a"),
        ("enabled=[false]", "confirm down confirm", "1 b"),
    ] {
        assert_eq!(press(&mut with_menu(format!("{FIVE} {pins}").trim()).game(), keys), [end], "{pins}");
    }
}

#[test]
fn a_held_key_repeats_after_a_pause() {
    let mut game = with_menu(FIVE).game();
    game.set_action("down", true).unwrap();
    let index_after = |game: &mut Game, ticks| (run(game, ticks), game.world.menu(&game.vm).unwrap().index).1;
    assert_eq!([20, 6, 5].map(|ticks| index_after(&mut game, ticks)), [1, 2, 3]);
}

#[test]
fn the_mouse_highlights_scrolls_and_chooses() {
    let mut game = with_menu(&format!("{FIVE} rows=2")).game();
    game.world.set_pointer((12, 32));
    assert_eq!(press(&mut game, "click"), NOTHING);
    game.world.set_pointer((12, 8));
    run(&mut game, 1);
    assert_eq!(game.world.menu(&game.vm).unwrap().index, 1);
    assert_eq!(press(&mut game, "click"), ["1 b"]);
}

#[test]
fn a_menu_with_no_way_out_does_not_open() {
    assert_eq!(said(&mut with_menu("items=['a'] enabled=[false] can_cancel=false").game()), ["0 left"]);
}

#[test]
fn its_object_hears_what_is_highlighted() {
    let folder = with_menu(&format!("{FIVE} name='bag"));
    let nodes = r#"nodes: { "on": (is: "ui.highlighted", then: {"out": ["tell"]}),
        "tell": (is: "debug.log", with: {"text": Text("{menu} {index} {item}")},
            args: {"menu": Wire("on.menu"), "index": Wire("on.index"), "item": Wire("on.text")}),"#;
    folder.edit("hero.graph.ron", "nodes: {", nodes);
    assert_eq!(press(&mut folder.game(), "down"), ["bag 0 a", "bag 1 b"]);
}

#[test]
fn a_named_menu_stays_with_a_dim_cursor_until_it_is_hidden() {
    let flows: [&[&str]; 2] = [&["event.start", "ui.menu items=['a'] name='bag"], &["on ping", "ui.hide name='bag"]];
    let mut game = stage(&flows).game();
    assert_eq!(count(&shot(&mut game), theme().dim), 0);
    press(&mut game, "confirm");
    let frame = shot(&mut game);
    assert_eq!((shown(&game), count(&frame, theme().accent)), (vec!["a".into()], 0));
    assert_eq!(area(&frame, theme().dim), Bounds::new(7, 8, 4, 7));
    after(&mut game, "ping", 1);
    assert_eq!(shown(&game), NOTHING);
}

#[test]
fn a_menu_draws_icons_prices_its_note_and_marks_for_what_is_hidden() {
    let pins = format!("{FIVE} rows=2 width=100 icons=[-1,1,2] right=['9'] notes=['','Note']");
    let mut game = with_menu(&pins).ui(r#"icons: (image: "sheet.png", size: 8)"#).game();
    let frame = shot(&mut game);
    assert_eq!(
        (area(&frame, GREEN), count(&frame, BLUE), count(&frame, theme().dim)),
        (Bounds::new(14, 20, 8, 8), 0, 0)
    );
    assert_eq!(area(&frame, theme().accent).right(), 91, "the price is at the right");
    assert_eq!([frame.get(50, 5), frame.get(50, 30)].map(|pixel| pixel == theme().accent), [false, true]);
    press(&mut game, "down");
    assert_eq!(area(&shot(&mut game), theme().dim).y, 37, "the note is beneath the list");
    press(&mut game, "down");
    let frame = shot(&mut game);
    assert_eq!((area(&frame, GREEN).y, area(&frame, BLUE).y, frame.get(50, 5)), (8, 20, theme().accent));
}

#[test]
fn icons_need_a_sheet() {
    let mut game = with_menu("items=['a'] icons=[0]").game();
    assert_eq!(said(&mut game), ["0 fault: the menu has icons, and `ui` names no sheet of them"]);
}
