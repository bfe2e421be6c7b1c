//! Lines and choices.

use super::*;

fn typed(game: &Game) -> String {
    let page = game.world.line(&game.vm).unwrap().page(&game.world);
    page.text[..page.typed].into()
}

fn dialogue_box(game: &mut Game) -> Bounds {
    area(&shot(game), theme().border).inset(-1)
}

#[test]
fn a_line_is_typed_and_a_press_finishes_it_before_another_closes_it() {
    let mut game = starting(&["dialogue.say text='Déjà~vu,~again", "log read"]).ui("speed: 60").game();
    assert_eq!((run(&mut game, 4), typed(&game)), (vec![], "Déjà".into()));
    let (early, accents) = (area(&shot(&mut game), theme().text), count(&shot(&mut game), theme().accent));
    assert_eq!(accents, 0, "nothing asks for a press yet");
    assert_eq!((press(&mut game, "confirm"), typed(&game)), (vec![], "Déjà vu, again".into()));
    let whole = shot(&mut game);
    assert_eq!((early.x, early.width), (12, game.world.metrics().width("Déjà") - 1));
    assert_eq!(
        (area(&whole, theme().text).x, area(&whole, theme().text).width),
        (12, game.world.metrics().width("Déjà vu, again") - 1)
    );
    assert_eq!(area(&whole, theme().accent), Bounds::new(304, 166, 5, 3));
    assert_eq!(press(&mut game, "confirm"), ["read"]);
    assert_eq!((shown(&game), dialogue_box(&mut game).inset(1)), (vec![], Bounds::default()));
}

#[test]
fn long_text_and_empty_rows_make_pages() {
    let text = format!("dialogue.say text='{}end\n\nlast", "word~".repeat(20));
    let mut game = starting(&[&text, "log read"]).ui("speed: 0, rows: 1").game();
    let first = typed(&game);
    assert!(game.world.metrics().width(&first) <= 292 && game.world.metrics().width(&format!("{first} word")) > 292);
    assert_eq!(press(&mut game, "confirm"), NOTHING);
    assert_eq!(format!("{first} {}", typed(&game)), "word ".repeat(20) + "end");
    assert_eq!((press(&mut game, "click"), typed(&game)), (vec![], "last".into()));
    assert_eq!(press(&mut game, "confirm"), ["read"]);
}

#[test]
fn a_timed_line_turns_by_itself_and_an_empty_one_does_not_wait() {
    let lines = ["dialogue.say text='~", "log none", "dialogue.say text='a\n\nb seconds=0.05", "log read"];
    let mut game = starting(&lines).ui("speed: 0").game();
    assert_eq!(count(&shot(&mut game), theme().accent), 0);
    assert_eq!(run(&mut game, 10), ["0 none", "6 read"]);
}

#[test]
fn lines_take_turns_and_graphs_hear_no_input_meanwhile() {
    let flows: [&[&str]; 3] = [
        &["one: event.start", "dialogue.say text='one"],
        &["two: event.start", "dialogue.say text='two"],
        &["input.pressed action=@confirm", "log heard"],
    ];
    let mut game = stage(&flows).ui("speed: 0").game();
    assert_eq!(shown(&game), ["one"]);
    assert_eq!((press(&mut game, "confirm"), shown(&game)), (vec![], vec!["two".into()]));
    assert_eq!(press(&mut game, "confirm"), NOTHING);
    assert_eq!(press(&mut game, "confirm"), ["heard"]);
}

#[test]
fn a_box_goes_with_its_flow() {
    let mut game =
        stage(&[&["event.start", "dialogue.say text='one", "log read"], &["on ping", "object.despawn"]]).game();
    assert_eq!(dialogue_box(&mut game), Bounds::new(4, 131, 312, 45));
    assert_eq!((after(&mut game, "ping", 2), shown(&game)), (vec![], vec![]));
    assert_eq!(count(&shot(&mut game), FLOOR), 320 * 180);
}

#[test]
fn a_box_has_its_speaker_and_one_face_of_its_portrait() {
    let line = "dialogue.say text='Hello speaker='Ann portrait='sheet.png face=2 side=@top seconds=9.0";
    let mut game = starting(&[line]).ui("speed: 0").game();
    let frame = shot(&mut game);
    assert_eq!(shown(&game), ["Ann", "Hello"]);
    assert_eq!((area(&frame, BLUE), count(&frame, GREEN)), (Bounds::new(10, 36, 8, 8), 0));
    assert_eq!(area(&frame, theme().accent), Bounds::new(17, 8, game.world.metrics().width("Ann") - 1, 7));
    assert_eq!(area(&frame, theme().text).x, 24);
}

#[test]
fn a_speaker_has_the_portrait_that_the_project_names() {
    for (speaker, has_one) in [("Ann", true), ("Bob", false)] {
        let folder = starting(&[&format!("dialogue.say text='Hello speaker='{speaker} face=2")]);
        assert_eq!(count(&shot(&mut folder.ui(r#"portraits: {"Ann": "sheet.png"}"#).game()), BLUE) > 0, has_one);
    }
    starting(&["log hello"])
        .ui(r#"portraits: {"Ann": "shet.png"}"#)
        .command("check")
        .failed_with(&["project.ron", "sheet.png"]);
}

#[test]
fn a_box_keeps_clear_of_the_player() {
    for (feet, top) in [(100, 131), (170, 4)] {
        let folder = starting(&["dialogue.say text='Hello"]);
        folder.edit("project.ron", "start:", r#"player: "player", start:"#);
        folder.write("player.prefab.ron", "Prefab(format: 1, collider: (size: (4, 4)))");
        let level = format!(r#"entry: "in", tiles: (size: (20, 11)), objects: {{ "in": (at: (20, {feet})),"#);
        folder.edit("one.level.ron", "objects: {", &level);
        assert_eq!(dialogue_box(&mut folder.game()).y, top);
    }
}

fn asked(pins: &str) -> Game {
    let choice = format!("dialogue.choice {pins} 1>one 2>two 3>three cancelled>none");
    stage(&[&["event.start", &choice], &["one: log 1"], &["two: log 2"], &["three: log 3"], &["none: log none"]]).game()
}

#[test]
fn a_choice_offers_the_options_that_hold_once_its_line_is_typed() {
    let mut game = asked("text='Well? option1='Yes option2='Pay if2=false option3='No");
    assert_eq!(shown(&game), ["Well?", "Yes", "No"]);
    assert_eq!(dialogue_box(&mut game).y, 131);
    assert_eq!(press(&mut game, "confirm"), NOTHING);
    assert_eq!(dialogue_box(&mut game).y, 94);
    let first = area(&shot(&mut game), theme().accent);
    assert_eq!(press(&mut game, "cancel down"), NOTHING);
    assert_eq!(area(&shot(&mut game), theme().accent).y, first.y + 12);
    assert_eq!(press(&mut game, "confirm"), ["3"]);
}

#[test]
fn a_choice_is_cancelled_if_it_may_be_or_has_no_option() {
    assert_eq!(press(&mut asked("option1='Yes can_cancel=true"), "cancel"), ["none"]);
    assert_eq!(said(&mut asked("text='Well? option1='Yes if1=false")), ["0 none"]);
}

#[test]
fn a_host_can_answer_by_text() {
    let mut game = asked("text='Well? option1='Yes option2='No");
    let Game { vm, world, .. } = &mut game;
    assert_eq!(world.choose(vm, "Nope").unwrap_err().to_string(), "`Nope` is not among the options: `Yes`, `No`");
    world.choose(vm, "No").unwrap();
    assert_eq!(run(&mut game, 1), ["1 2"]);
}

#[test]
fn skipping_a_cutscene_passes_its_lines_and_stops_at_a_choice() {
    let lines = [
        "cutscene.play body>",
        "dialogue.say text='a",
        "dialogue.say text='b",
        "dialogue.choice option1='Go 1>",
        "log gone",
    ];
    let mut game = starting(&lines).game();
    assert_eq!([press(&mut game, "skip"), run(&mut game, 3)].concat(), NOTHING);
    assert_eq!(shown(&game), ["Go"]);
    assert_eq!(press(&mut game, "confirm"), ["gone"]);
}
