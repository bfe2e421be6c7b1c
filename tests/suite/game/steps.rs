//! The test steps that play as a person does: reading, choosing, clicking, listening and walking.

use wirework_graph::text::Colour;
use wirework_harness::{Runner, Settings};

use super::rules::{flow, sounds::wav};
use super::testing::{case, fail};
use super::*;

/// `a` starts a talk that ends in a choice, and `b` opens a menu of two columns.
fn inn() -> Folder {
    let talk = r#"input.pressed "action": Name("a")
        music.play "track": Text("town.wav")
        dialogue.say "speaker": Text("Ann"), "text": Text("Welcome.\n\nSit down.")
        dialogue.say "text": Text("Hm.")
        dialogue.say "text": Text("Hm.")
        dialogue.choice "text": Text("A room?"), "option1": Text("No"), "option2": Text("Yes, please") -> 2
        sound.play "sound": Text("bell.wav")
        log slept"#;
    let shop = r#"input.pressed "action": Name("b")
        ui.menu "items": Expr("['Ale', 'Bread', 'Brie', 'Cake', 'Dates']"), "enabled": Expr("[true, true, true, false, true]"), "columns": Int(2), "anchor": Name("top_left"), "at": Vec2(0, 0), "width": Int(200) -> chosen
        log bought {$text}"#;
    let folder = Folder::with_level(r#""it": (prefab: "it", at: (3, 4))"#);
    ["town.wav", "bell.wav"].iter().for_each(|file| folder.write(file, wav(1)));
    folder.prefab("it", "", &(flow("talk", talk) + &flow("shop", shop)))
}

/// Each line is the steps of a case.
#[track_caller]
pub(super) fn pass(folder: &Folder, cases: &str) {
    let project = folder.load();
    let runner = Runner::new(&project, Settings { reload_every_tick: true, ..Settings::default() }).unwrap();
    for steps in cases.lines() {
        runner.run(&case(steps)).unwrap_or_else(|failure| panic!("{steps}\n{}", failure.report(&project, Colour::Off)));
    }
}

#[test]
fn a_case_reads_chooses_and_listens() {
    let cases = r#"Start, Music(""), Press("a"), Music("town.wav"), Said("Ann: Welcome."), NotSaid("Hm"), Read, Said("Hm."), Said("Hm."), NotSaid("Hm"), Shown("Yes, please")
        Start, Press("a"), Choose("Yes"), Heard("bell.wav"), NotHeard("bell.wav"), Log(["slept"]), Read, NotShown("room")
        Start, Press("a"), Choose("No"), Read, NotHeard("bell.wav"), Log([])
        Start, Press("b"), Choose("Dates"), Read, Press("b"), Choose("Bread"), Log(["bought Dates", "bought Bread"])
        Start, Press("b"), Click(150, 10), Log(["bought Bread"])
        Start, Press("b"), Point(150, 10), Ticks(1), Press("confirm"), Log(["bought Bread"])"#;
    pass(&inn(), cases);
}

#[test]
fn steps_repeat_until_a_condition_holds_even_in_the_middle_of_one() {
    let cases = r#"Start, RepeatUntil("tick() >= 100", [Press("b"), Choose("Ale"), Wait(1.0)]), Expect("tick() == 100"), Log(["bought Ale", "bought Ale"])
        Start, RepeatUntil("true", [Press("b")]), Expect("tick() == 0")
        Start, RepeatUntil("tick() == 7", [RepeatUntil("false", [Ticks(5)])]), Expect("tick() == 7")"#;
    pass(&inn(), cases);
}

#[test]
fn what_is_not_seen_or_heard_is_explained() {
    let table = r#"Start, Press("a"), Said("Goodbye") => a line with "Goodbye" | said: "Ann: Welcome.
        Start, Press("a"), NotSaid("Welcome") => no line with "Welcome"
        Start, Press("a"), Read, Shown("Maybe") => a text on screen with "Maybe" | Yes, please
        Start, Press("a"), Shown("") => no text to look for
        Start, Press("b"), NotShown("Ale") => no text on screen with "Ale"
        Start, Choose("Ale") => none opened in 10 s
        Start, Press("b"), Choose("Wine") => no option "Wine" | ["Ale", "Bread",
        Start, Press("b"), Choose("Br") => a part of several options
        Start, Press("b"), Choose("Cake") => "Cake" is disabled
        Start, Heard("bell.wav") => nothing more was heard
        Start, NotHeard("bel.wav") => did you mean `bell.wav`?
        Start, Press("a"), Choose("Yes"), NotHeard("bell.wav") => not to play
        Start, Press("a"), Music("") => expected no music | found the music `town.wav`
        Start, Screenshot("../x") => only letters, digits
        Start, RepeatUntil("tick() == 50", [Ticks(2)], 3) => `tick()` is 6 | given 3 passes
        Start, RepeatUntil("false", [Ticks(1), Expect("tick() < 3")]) => step 2 of pass 3
        Start, RepeatUntil("tik == 1", [Ticks(1)]) => no variable or object `tik`"#;
    fail(&inn().load(), Settings::default(), table);
}

#[test]
fn screenshots_are_saved_for_steps_and_failures() {
    let folder = inn();
    let cases = r#""good": [Start, Screenshot("inn")], "not so": [Start, Expect("false")]"#;
    folder.write("a.test.ron", format!("Tests(format: 1, cases: {{ {cases} }})"));
    assert!(folder.command("test --screenshots shots").out.contains("its last frame is shots"));
    for file in ["shots/inn.png", "shots/failed-a-not-so.png"] {
        assert!(fs::read(folder.path(file)).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn reading_waits_out_a_fade_between_two_lines() {
    let talk = r#"input.pressed "action": Name("a")
        dialogue.say "text": Text("Good night.")
        effect.fade_out "seconds": Float(0.5)
        effect.fade_in "seconds": Float(0.5)
        dialogue.say "text": Text("Good morning.")
        log woke"#;
    let open = "input.pressed \"action\": Name(\"b\")\nscreen.open \"screen\": Name(\"dream\")";
    let dream = flow("dream", "event.start\neffect.fade_in \"seconds\": Float(0.5)\nlog shown");
    let folder = inn().prefab("it", "", &(flow("talk", talk) + &flow("open", open))).prefab("dream", "", &dream);
    pass(&folder, "Start, Press(\"a\"), Read, Log([\"woke\"])\nStart, Press(\"b\"), Read, Log([\"shown\"])");
}
