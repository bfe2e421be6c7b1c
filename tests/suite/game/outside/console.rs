//! The drop-down console.

use wirework_game::Recorder;
use wirework_harness::{Console, command};
use wirework_render::Image;

use super::*;

fn cave(input: Input) -> Playthrough {
    let mut game = Game::new(&language::example().0.compile(Options::default()).unwrap(), 0);
    game.start(&Start::Level("cave".into())).unwrap();
    let mut playthrough = Playthrough::new(game, input);
    playthrough.tick();
    playthrough
}

#[test]
fn commands_read_write_and_send() {
    let mut playthrough = cave(Input::Keys);
    for (line, answer) in [
        ("big.hp + 1", "21"),
        ("send big.hit(amount: (1 + 2) * small.hp)", "sent"),
        ("big.hp", "5"),
        ("set small.hp = big.hp + 2", "7"),
        (" set global.gold=3 ", "3"),
        ("set big.position = Vec2(1, 2)", "(1, 2)"),
        ("big.name", "\"big\""),
    ] {
        assert_eq!(command(&mut playthrough, line).as_deref(), Ok(answer), "{line}");
        playthrough.tick();
    }
    assert!(command(&mut playthrough, "objects").unwrap().starts_with("big, "));
}

#[test]
fn a_broadcast_is_heard_in_the_next_tick_and_shows_in_the_log() {
    let nodes = flow("ping", "event.input \"port\": Name(\"ping\")\nlog pong");
    let folder = Folder::with_level(r#""it": (prefab: "it")"#).prefab("it", "", &nodes);
    let mut playthrough = Playthrough::new(folder.game(), Input::Keys);
    let mut console = Console::new(&playthrough);
    for (key, text) in [("F12", ""), ("", "broadcast ping"), ("Enter", "\r")] {
        console.press(&mut playthrough, key, text);
    }
    playthrough.tick();
    playthrough.take_messages().for_each(|message| console.note(&message));
    assert_eq!(Vec::from_iter(console.lines()), ["> broadcast ping", "sent", "1 pong"]);

    folder.edit("project.ron", "KeyB", "F12");
    let mut playthrough = Playthrough::new(folder.game(), Input::Keys);
    assert!(!Console::new(&playthrough).press(&mut playthrough, "F12", ""));
}

#[test]
fn a_mistake_is_named_and_a_recording_cannot_be_changed() {
    let mut playthrough = cave(Input::Keys);
    for (line, part) in [
        ("bigg.hp", "did you mean `big`?"),
        ("1 / 0", "divided by zero"),
        ("é +", "at character"),
        ("set big.hp", "set NAME = VALUE"),
        ("set big.hp = 'x'", "expected Int, found Text"),
        ("send", "write an event as"),
        ("send big.hit(3)", "write an event as"),
        ("send big.hitt", "did you mean `hit`?"),
        ("broadcast alarn", "did you mean `alarm`?"),
    ] {
        let problem = command(&mut playthrough, line).unwrap_err();
        assert!(problem.contains(part), "{line}: {problem}");
    }
    let mut recorded = cave(Input::Recorded(Recorder::new("x".into(), Box::new(std::io::sink()), 0).unwrap()));
    assert!(command(&mut recorded, "set big.hp = 1").unwrap_err().contains("recorded"));
    assert_eq!(command(&mut recorded, "big.hp").as_deref(), Ok("20"));
}

#[test]
fn it_takes_keys_only_while_open_and_edits_and_recalls_lines() {
    let mut playthrough = cave(Input::Keys);
    let mut console = Console::new(&playthrough);
    assert!(!console.press(&mut playthrough, "KeyW", "w"));
    let keys = "Backquote:` :'éè' ArrowLeft ArrowLeft Backspace Enter ArrowUp Home ArrowRight Delete :ü End ArrowRight Enter \
        ArrowUp ArrowUp ArrowUp ArrowDown ArrowDown :7 Enter Escape";
    for (key, text) in keys.split(' ').map(|key| key.split_once(':').unwrap_or((key, ""))) {
        assert!(console.press(&mut playthrough, key, text));
    }
    assert_eq!(Vec::from_iter(console.lines()), ["> 'è'", "\"è\"", "> 'ü'", "\"ü\"", "> 7", "7"]);
    assert!(!console.is_open());
}

#[test]
fn tab_completes_names_or_lists_them() {
    let mut playthrough = cave(Input::Keys);
    let mut console = Console::new(&playthrough);
    console.press(&mut playthrough, "F12", "");
    for line in ["sen| bi|.hi|(amount: 1)", "sm|.po|.x + gl|.go|", "se|t é.x| = 1"] {
        for letter in line.chars() {
            let (key, text) = if letter == '|' { ("Tab", '\t') } else { ("", letter) };
            console.press(&mut playthrough, key, &text.to_string());
        }
        console.press(&mut playthrough, "Enter", "");
    }
    let lines = Vec::from_iter(console.lines());
    let wanted = ["> send big.hit(amount: 1)", "> small.position.x + global.gold", "send, set", "> set é.x = 1"];
    assert_eq!([0, 2, 4, 5].map(|index| lines[index]), wanted);
}

#[test]
fn it_covers_the_top_of_a_picture_of_any_size() {
    let mut playthrough = cave(Input::Keys);
    let mut console = Console::new(&playthrough);
    for (key, text) in [("F12", ""), ("", "help"), ("Enter", ""), ("", &"long ".repeat(200))] {
        console.press(&mut playthrough, key, text);
    }
    for size in [(1, 1), (7, 300), (320, 180), (1280, 720)] {
        let mut picture = Image::new(size);
        console.draw(&mut picture);
        assert_ne!(picture.get(0, 0), [0; 4]);
        assert!(size.1 == 1 || picture.get(0, size.1 - 1) == [0; 4]);
    }
}
