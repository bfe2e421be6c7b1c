//! The stack of screens.

use super::*;

const BATTLE: &str = r#"variables: {"foe": (type: Text, exposed: true)}, outputs: {"won": {"gold": Int}, "lost": {}},"#;

#[test]
fn opening_a_screen_gives_it_variables_and_waits_for_its_result() {
    let main = r#""on": (is: "event.input", with: {"port": Name("ping")}, then: {"out": ["fight"]}),
        "fight": (is: "screen.open", with: {"screen": Name("battle")}, args: {"foe": Text("bat {global.n}")},
            then: {"won": ["won"], "lost": ["lost"], "closed": ["fled"]}),
        "won": (is: "debug.log", with: {"text": Text("won {gold}")}, args: {"gold": Wire("fight.won.gold")}),"#;
    let battle = chains(&[
        &[
            "event.start",
            "log a {foe}, {is_open('battle')}",
            "wait 2",
            "flow.switch value=global.n 0>win 1>lose default>flee",
        ],
        &["lose: event.emit port=@lost"],
        &["flee: screen.close"],
    ]) + r#""win": (is: "event.emit", with: {"port": Name("won")}, args: {"gold": Int(9)}),"#;
    let main = main.to_owned() + &chains(&[&["lost: log lost"], &["fled: log fled {is_open('battle')}"]]);
    let mut game = Folder::two_levels("", "").graph("main", "", &main).graph("battle", BATTLE, &battle).game();
    let objects = game.vm.objects();
    for (round, end) in [(0, "3 won 9"), (1, "6 lost"), (2, "9 fled false")] {
        game.vm.set_global("n", round).unwrap();
        assert_eq!(after(&mut game, "ping", 3), [&format!("{} a bat {round}, true", 3 * round + 1), end]);
    }
    assert_eq!(game.vm.objects(), objects);
}

#[test]
fn a_pausing_screen_stops_the_poison_but_not_its_own_waits() {
    let poison = chain(&["event.start", "flow.timer seconds=4.0/60 elapsed>", "log {name()} is poisoned"]);
    for (mode, expected) in [
        ("pause", ["7 menu", "10 main is poisoned", "10 a is poisoned"]),
        ("over", ["4 main is poisoned", "4 a is poisoned", "7 menu"]),
    ] {
        let main = chain(&["on ping", &format!("screen.open screen=@menu mode=@{mode}")]) + &poison;
        let folder = Folder::two_levels(r#""a": (prefab: "thing")"#, "").prefab("thing", "", &poison);
        let menu = chain(&["event.start", "wait 6", "log menu", "screen.close"]);
        let mut game = folder.graph("main", "", &main).graph("menu", "", &menu).game();
        assert_eq!(after(&mut game, "ping", 12), expected);
    }
}

#[test]
fn screens_stack_and_only_the_top_one_runs_and_hears_input() {
    let common = chains(&[
        &["screen.entered", "log enter {name()}"],
        &["screen.left", "log leave {name()}"],
        &["input.pressed action=@a", "log {name()} hears a"],
        &["input.pressed action=@cancel", "screen.close"],
        &["event.start", "wait 3", "log {name()} has waited"],
    ]);
    let mut game = Folder::two_levels("", "")
        .graph("main", "", &chain(&["on ping", "screen.open screen=@pause"]))
        .graph("pause", "", &(chain(&["on pong", "screen.open screen=@bag mode=@cover"]) + &common))
        .graph("bag", "", &common)
        .game();
    assert_eq!(after(&mut game, "ping", 1), ["1 enter pause"]);
    assert_eq!(after(&mut game, "pong", 1), ["2 leave pause", "2 enter bag"]);
    assert_eq!(game.vm.screens().iter().map(|screen| screen.covers).collect::<Vec<_>>(), [false, true]);
    assert_eq!(hold(&mut game, "a", 5), ["3 bag hears a", "5 bag has waited"]);
    assert_eq!(hold(&mut game, "cancel", 3), ["8 leave bag", "8 enter pause", "10 pause has waited"]);
    assert_eq!(hold(&mut game, "cancel", 1), ["11 leave pause"]);
    assert_eq!(hold(&mut game, "a", 1), ["12 pressed"]);
}

#[test]
fn cancelling_the_flow_that_opened_a_screen_closes_it_and_those_that_it_opened() {
    let opener = chains(&[&["on ping", "screen.open screen=@outer"], &["on pong", "object.despawn"]]);
    let mut game = Folder::two_levels(r#""a": (prefab: "opener")"#, "")
        .prefab("opener", "", &opener)
        .graph("outer", "", &chain(&["event.start", "screen.open screen=@inner"]))
        .graph("inner", "", &chain(&["screen.left", "log left"]))
        .game();
    after(&mut game, "ping", 1);
    assert_eq!(game.vm.screens().len(), 2);
    assert_eq!(after(&mut game, "pong", 1), ["2 left"]);
    assert!(game.vm.screens().is_empty() && !game.vm.is_paused());
}

#[test]
fn a_screen_that_opens_itself_faults() {
    let again = chain(&["event.start", "screen.open screen=@again"]);
    let mut game = Folder::two_levels("", "").graph("main", "", &again).graph("again", "", &again).game();
    assert_eq!(run(&mut game, 2), ["0 fault: more than 64 screens would be open"]);
}

#[test]
fn a_patch_that_removes_an_open_screen_gives_the_game_back() {
    let folder = Folder::two_levels("", "").graph("main", "", &chain(&["on ping", "screen.open screen=@menu"]));
    let folder = folder.graph("menu", "", "");
    let mut game = folder.game();
    after(&mut game, "ping", 1);
    let folder = folder.graph("main", "", "");
    assert_eq!(game.reload(&folder.build()).unwrap().len(), 1);
    run(&mut game, 1);
    assert_eq!(hold(&mut game, "a", 1), ["3 pressed"]);
}
