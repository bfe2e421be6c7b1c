//! Standing in for an object.

use super::*;

#[test]
fn a_fake_does_nothing_of_its_own_and_the_case_plays_its_part() {
    let (project, _) = language::example();
    let runner = Runner::new(&project, Settings { reload_every_tick: true, ..Settings::default() }).unwrap();
    for steps in [
        // The level's wire carries what the case emits, and the fake at its end only listens.
        r#"Level("tower"), Fake("echo"), Emit("bell.rang"), NotReceived("echo.ring"), Wait(0.5), Received("echo.ring"),
           NotReceived("echo.ring"), NotEmitted("echo.rang"), Emitted("bell.rang", {"level": Int(0)})"#,
        r#"Level("tower"), Emit("bell.rang", {"level": Int(2)}), Wait(0.5), Received("echo.ring"), Emitted("echo.rang")"#,
        r#"Level("cave"), Fake("small", {"hp": Int(1)}), Send("small.hit", {"amount": Int(9)}),
           Received("small.hit", {"amount": Int(9)}), Expect("small.hp == 1"), NotReceived("big.hit")"#,
        // It is caught before it starts, or else its flows are cancelled.
        r#"Fake("waiting"), Graph("waiting"), Wait(3.0), Log([])"#,
        r#"Graph("waiting"), Fake("self"), Wait(3.0), Log(["3"])"#,
        r#"Level("cave"), Broadcast("health.hit", {"amount": Int(1)}), Received("big.hit"), Received("small.hit")"#,
    ] {
        if let Err(failure) = runner.run(&case(steps)) {
            panic!("{steps}\n{}", failure.report(&project, Colour::Off));
        }
    }
}

#[test]
fn a_fake_does_not_tick_while_others_of_its_graph_do() {
    let nodes = r#""tick": (is: "event.tick", then: {"out": ["say"]}), "say": (is: "debug.log", with: {"text": Text("{self.name}")})"#;
    let project = Folder::with_level(r#""a": (prefab: "it"), "b": (prefab: "it")"#).prefab("it", "", nodes).load();
    let runner = Runner::new(&project, Settings::default()).unwrap();
    assert_eq!(runner.run(&case(r#"Start, Ticks(1), Fake("a"), Ticks(2), Log(["a", "b", "b", "b"])"#)), Ok(()));
}

#[test]
fn a_mistake_about_a_fake_is_named() {
    let table = r#"Level("tower"), Fake("ecko") => did you mean `echo`? | no `ecko` to stand in for
        Level("tower"), Fake("1 + 1") => expected an object to stand in for, found Int
        Level("cave"), Fake("big", {"hpp": Int(1)}) => did you mean `hp`?
        Level("tower"), Emit("bell.ring") => there is no output port `ring`
        Level("tower"), Emit("bell.rang", {"level": Text("x")}) => expected Int, found Text
        Level("cave"), Send("small.hit", {"amount": Int(9)}), Emit("small.died") => is gone
        Level("tower"), Send("bell.ring"), Received("echo.ring") => expected `echo.ring` to come | it did not
        Level("cave"), Send("big.hit", {"amount": Int(2)}), Received("big.hit", {"amount": Int(3)}) => with amount: 2
        Level("tower"), Send("bell.ring"), NotReceived("bell.ring") => it came on tick 1
        Level("tower"), NotReceived("bell.rink") => did you mean `ring`?"#;
    fail(&language::example().0, Settings::default(), table);
    let deaf = Folder::with_level(r#""it": (prefab: "it")"#).prefab("it", "", "");
    fail(&deaf.load(), Settings::default(), r#"Start, NotReceived("it.ping") => no node handles `ping`"#);
}
