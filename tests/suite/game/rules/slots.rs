//! Saving, loading, restarting and quitting from graphs.

use wirework_game::{Input, Message, Playthrough, Recorder, Replay, Slots};

use super::*;

/// `a` saves and then gives a key, and `b` loads. `skip` lists the slots.
fn saver() -> Folder {
    let nodes = r#"
        "a": (is: "input.pressed", with: { "action": Name("a") }, then: { "out": ["save"] }),
        "save": (
            is: "game.save", with: { "label": Text("{item_count('key')} keys") },
            then: { "saved": ["saved", "give"], "loaded": ["loaded", "give"], "failed": ["failed"] },
        ),
        "saved": (is: "debug.log", with: { "text": Text("saved") }),
        "loaded": (is: "debug.log", with: { "text": Text("loaded") }),
        "failed": (is: "debug.log", with: { "text": Text("failed") }),
        "give": (is: "item.give", with: { "item": Text("key") }, then: { "out": ["count"] }),
        "count": (is: "debug.log", with: { "text": Text("{item_count('key')} keys") }),
        "b": (is: "input.pressed", with: { "action": Name("b") }, then: { "out": ["load", "linger"] }),
        "load": (is: "game.load", then: { "failed": ["failed"] }),
        "linger": (is: "flow.wait", with: { "seconds": Float(0.03) }, then: { "out": ["lingered"] }),
        "lingered": (is: "debug.log", with: { "text": Text("an old flow") }),
    "#;
    let list =
        flow("list", "input.pressed \"action\": Name(\"skip\")\nlog {has_save()} [{save_label()}] {saves().length}");
    with_hero("", &(list + nodes), "")
}

/// As [`run`], with a twin that has slots of its own, and without the ticks' numbers.
fn play(game: &mut Game, ticks: u32) -> Vec<String> {
    let mut lines = said(game);
    for _ in 0..ticks {
        let mut twin = game.sibling(99);
        assert_eq!(twin.load(&game.save().unwrap()).unwrap(), [""; 0]);
        game.tick().unwrap();
        twin.tick().unwrap();
        let news = said(game);
        assert_eq!((said(&mut twin), twin.hash()), (news.clone(), game.hash()));
        lines.extend(news);
    }
    untimed(lines)
}

fn press(game: &mut Game, action: &str) -> Vec<String> {
    game.set_action(action, true).unwrap();
    let lines = play(game, 1);
    game.set_action(action, false).unwrap();
    [lines, play(game, 4)].concat()
}

fn on_disk(folder: &Folder) -> Game {
    let mut game = folder.game();
    game.set_slots(Slots::in_folder(&folder.path(".saves")).unwrap());
    game
}

#[test]
fn a_reward_after_a_save_is_given_once_and_no_old_flow_survives_a_load() {
    let mut game = saver().game();
    assert_eq!(press(&mut game, "skip"), ["false [] 0"]);
    assert_eq!(press(&mut game, "b"), ["failed", "an old flow"]);
    assert_eq!(press(&mut game, "a"), ["saved", "1 keys"]);
    assert_eq!(press(&mut game, "a"), ["saved", "2 keys"]);
    for _ in 0..2 {
        assert_eq!(press(&mut game, "b"), ["loaded", "2 keys"]);
        assert_eq!(press(&mut game, "skip"), ["true [1 keys] 1"]);
    }
}

#[test]
fn keys_do_not_stick_or_act_twice_after_a_load() {
    let folder = saver();
    let held = flow("held", "input.pressed \"action\": Name(\"up\")\nlog {held('a')} {held('b')}");
    folder.edit("hero.graph.ron", "nodes: {", &format!("nodes: {{ {held}"));
    let mut game = folder.game();
    press(&mut game, "a");
    game.set_key("KeyB", true).unwrap();
    assert_eq!(play(&mut game, 3), ["loaded", "1 keys"]);
    assert_eq!(press(&mut game, "up"), ["false false"]);
    game.set_key("KeyB", false).unwrap();
    game.set_key("KeyB", true).unwrap();
    assert_eq!(play(&mut game, 2), ["loaded", "1 keys"]);
}

#[test]
fn slots_of_any_name_outlive_the_game_and_are_listed_newest_first() {
    let nodes = soon(
        r#"
        log {join(saves(), ' ')}
        game.save "slot": Text("../Up é") -> saved
        game.save "slot": Text("gone") -> saved
        game.save "slot": Text("b") -> saved
        game.delete_save "slot": Text("gone") -> deleted
        game.delete_save "slot": Text("never") -> deleted
        game.save "slot": Text("") -> saved
        "#,
    );
    let folder = with_hero("", &nodes, "");
    let ran = folder.command("run --saves .saves --ticks 9");
    assert!(ran.out == "1 \n" && ran.errors.contains("a slot's name has 1 to 64 bytes, and this has 0"), "{ran:?}");
    let mut files: Vec<_> = fs::read_dir(folder.path(".saves")).unwrap().map(|it| it.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["slot-%2e%2e%2f%55p%20%c3%a9.save", "slot-b.save"]);
    assert_eq!(folder.command("run --saves .saves --ticks 1").out, "1 b ../Up é\n");
    assert_eq!(folder.command("run --ticks 1").out, "1 \n");
}

#[test]
fn a_slot_is_an_ordinary_save() {
    let folder = saver();
    press(&mut on_disk(&folder), "a");
    assert_eq!(folder.command("run --load .saves/slot-1.save --ticks 1").out, "2 loaded\n2 1 keys\n");
}

#[test]
fn a_damaged_slot_or_a_refusing_disk_does_not_end_the_game() {
    let folder = saver();
    press(&mut on_disk(&folder), "a");
    let whole = fs::read(folder.path(".saves/slot-1.save")).unwrap();
    folder.write(".saves/slot-1.save", &whole[..whole.len() - 1]);
    let mut game = on_disk(&folder);
    assert_eq!(press(&mut game, "skip"), ["true [] 1"]);
    assert_eq!(press(&mut game, "b"), ["failed", "an old flow"]);
    let notes: Vec<_> = game.take_notes().collect();
    assert_eq!(notes, ["the slot `1` cannot be loaded: this save is damaged: its checksum is wrong"]);

    fs::remove_dir_all(folder.path(".saves")).unwrap();
    folder.write(".saves", "in the way");
    assert_eq!(press(&mut game, "a"), ["failed"]);
    assert!(game.take_notes().next().unwrap().starts_with("the slot `1` cannot be written: "));
}

#[test]
fn a_replay_has_the_recorded_slots_and_leaves_the_disk_alone() {
    let folder = saver();
    press(&mut on_disk(&folder), "a");
    let new_game = || {
        let mut game = Game::new(&folder.build(), 7);
        game.start(&Start::Project).unwrap();
        game
    };
    let logs = |playthrough: &mut Playthrough| -> Vec<_> {
        let line = |message| match message {
            Message::Log(_, text) => Some(text.to_string()),
            Message::Note(_) => None,
            other => panic!("{other:?}"),
        };
        playthrough.take_messages().filter_map(line).collect()
    };
    let mut game = new_game();
    game.set_slots(Slots::in_folder(&folder.path(".saves")).unwrap());
    let recorder = Recorder::new("r".into(), Box::new(fs::File::create(folder.path("r")).unwrap()), 7).unwrap();
    let mut recorded = Playthrough::new(game, Input::Recorded(recorder));
    recorded.tick();
    for (index, key) in ["Tab", "KeyB", "KeyA", "KeyA", "KeyB"].into_iter().enumerate() {
        if index == 3 {
            fs::remove_dir_all(folder.path(".saves")).unwrap();
            folder.write(".saves", "in the way");
        }
        recorded.point((index as i32, -3));
        for down in [true, false] {
            recorded.key(key, down);
            recorded.tick();
        }
    }
    let lines = logs(&mut recorded);
    assert_eq!(lines, ["true [0 keys] 1", "loaded", "1 keys", "saved", "2 keys", "failed", "loaded", "2 keys"]);

    let replay = Replay::read("r".into(), &fs::read_to_string(folder.path("r")).unwrap()).unwrap();
    let mut replayed = Playthrough::new(new_game(), Input::Replayed(replay));
    while !replayed.is_over() {
        replayed.tick();
    }
    assert_eq!((logs(&mut replayed), replayed.game.hash()), (lines, recorded.game.hash()));
    assert_eq!(replayed.game.world.pointer(), (4, -3));
}

#[test]
fn a_restart_keeps_only_slots_and_volumes() {
    let start = flow("start", "event.start\nlog {item_count('key')} {has_save()} {volume('master')}");
    let again = flow(
        "again",
        r#"
        input.pressed "action": Name("a")
        item.give "item": Text("key")
        game.save -> saved
        sound.set_volume "volume": Float(0.25)
        game.restart
        flow.wait
        log an old flow
        "#,
    );
    let mut game = with_hero("", &(start + &again), "").game();
    assert_eq!(press(&mut game, "a"), ["0 false 1", "0 true 0.25"]);
    assert_eq!(game.vm.tick(), 2);
}

#[test]
fn quitting_ends_a_run_after_the_tick_s_saves() {
    let nodes = flow("tick", "event.tick\nlog tick") + &soon("game.quit\ngame.save -> saved");
    let folder = with_hero("", &nodes, "");
    let ran = folder.command("run --saves .saves");
    assert_eq!((ran.status, ran.out.as_str()), (0, "1 tick\n"));
    assert!(folder.path(".saves/slot-1.save").exists());
}
