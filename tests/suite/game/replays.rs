//! Recordings.

use wirework_game::{Input, Playthrough, Recorder};

use super::*;

/// The example with a recording of 150 ticks, in which the lever is pulled, and a save from its end.
pub(super) fn recorded() -> (Folder, Vec<u8>) {
    let door = Folder::door();
    let mut game = Game::new(&door.build(), 7);
    game.start(&Start::Project).unwrap();
    let recorder = Recorder::new("walk".into(), Box::new(fs::File::create(door.path("walk")).unwrap()), 7).unwrap();
    let mut playthrough = Playthrough::new(game, Input::Recorded(recorder));
    for tick in 0..=150 {
        match tick {
            1 => playthrough.key("KeyW", true),
            101 => [("KeyW", false), ("Space", true)].into_iter().for_each(|(key, down)| playthrough.key(key, down)),
            _ => {}
        }
        playthrough.tick();
    }
    (door, playthrough.game.save().unwrap())
}

#[test]
fn a_replay_ends_in_the_same_state() {
    let (door, save) = recorded();
    let ran = door.command("run --replay walk --save end");
    assert_eq!((ran.status, ran.out.as_str(), ran.errors.as_str()), (0, "137 A door rumbles open.\n", ""));
    assert!(fs::read(door.path("end")).unwrap() == save);
    assert_eq!(door.command("run --replay walk --ticks 136").out, "");
}

#[test]
fn a_replay_names_the_first_tick_that_differs() {
    let (door, _) = recorded();
    // Only the world sees this change, and only once the lever has been pulled.
    door.edit("graphs/lever.graph.ron", "Int(1)", "Int(0)");
    door.command("run --replay walk").failed_with(&["walk:103:1", "first differs on tick 101"]);
}

#[test]
fn a_damaged_recording_is_refused_at_its_line() {
    let (door, _) = recorded();
    let whole = fs::read_to_string(door.path("walk")).unwrap();
    for (text, wanted) in [
        (String::new(), "walk:1:1: this is not a Wirework recording"),
        (whole.replace("recording 1", "recording 2"), "walk:1:1: this recording has format 2"),
        (whole.replace("seed 7", "seed x"), "walk:1:1: the seed"),
        (whole.replace("\n9 ", "\n8 "), "walk:11:1: expected tick 9"),
        (whole.replace("+confirm", "+confirn"), "walk:103:1: there is no action `confirn`"),
        (whole[..whole.len() - 4].into(), "walk:152:1: expected tick 150"),
    ] {
        door.write("walk", text);
        door.command("run --replay walk").failed_with(&[wanted]);
    }
}
