//! The test steps that walk and talk.

use wirework_harness::Settings;

use super::rules::flow;
use super::steps::pass;
use super::testing::fail;
use super::*;

const WALLS: [&str; 9] = [
    "....#.......",
    "....#.###...",
    "..#.#...#...",
    "..#.###.#...",
    "..#.....#...",
    "..#######...",
    "..#...#.....",
    "..#...#..###",
    "..#...#..#..",
];

/// A maze with passages one cell wide, a closed room at the bottom middle, and another at the bottom right.
fn maze(hero: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("project.ron", r#"Project(format: 1, start: "one", player: "hero")"#);
    let objects = r#""entry": (at: (8, 144)), "sage": (prefab: "sage", at: (168, 32)), "rock": (prefab: "rock", at: (8, 48)),
        "cat": (prefab: "cat", at: (152, 96)), "coin": (prefab: "coin", at: (88, 80)), "trap": (prefab: "trap", at: (8, 16)),
        "door": (prefab: "door", at: (120, 144)), "hermit": (prefab: "sage", at: (184, 144)),
        "ghost": (prefab: "sage", at: (184, 16), present: "false")"#;
    folder.write(
        "one.level.ron",
        format!(r#"Level(format: 1, entry: "entry", objects: {{ {objects} }}, tiles: (size: (12, 9), collision: {WALLS:?}))"#),
    );
    folder.write("two.level.ron", r#"Level(format: 1, objects: { "entry": (at: (8, 16)) })"#);
    let (solid, trigger) = ("collider: (size: (16, 16))", "collider: (size: (8, 8), offset: (0, -2), trigger: true)");
    let talk = flow("talk", "trigger.interact\ndialogue.say \"text\": Text(\"I am {name()}\")");
    let stroll = flow("stroll", "event.start\nwalk.wander");
    let enter = |line: &str| flow("enter", &format!("trigger.enter\n{line}"));
    (folder.prefab("hero", hero, "").prefab("sage", solid, &talk).prefab("rock", solid, ""))
        .prefab("cat", "collider: (size: (8, 8)), walker: (speed: 30)", &(talk + &stroll))
        .prefab("coin", trigger, &enter("object.despawn"))
        .prefab("trap", trigger, &enter(r#"dialogue.say "text": Text("Ouch")"#))
        .prefab("door", trigger, &enter(r#"level.teleport "to": Ref("two/entry")"#))
}

const FREE: &str = "collider: (size: (10, 6)), walker: (speed: 90)";

#[test]
fn every_kind_of_walker_finds_its_way_through_a_maze() {
    let cases = r#"Start, WalkTo("Vec2(56, 32)"), Wait(0.5), Expect("length(hero.position - Vec2(56, 32)) < 3")
        Start, WalkTo("coin"), Expect("not coin.exists"), Talk("sage"), Read, Said("I am sage"), Talk("cat"), Said("I am cat"), Read, WalkTo("door"), Expect("current_level() == 'two'")
        Start, WalkTo("trap"), Said("Ouch")"#;
    for hero in [
        FREE,
        "collider: (size: (14, 14)), walker: (speed: 217)",
        "collider: (size: (12, 10)), walker: (speed: 100, four_way: true)",
        "collider: (size: (16, 16)), walker: (speed: 130, grid: true)",
    ] {
        println!("with {hero}");
        pass(&maze(hero), cases);
    }
}

#[test]
fn a_walk_that_cannot_be_made_says_why() {
    let table = r#"Start, WalkTo("Vec2(72, 128)") => no way to `Vec2(72, 128)` | the player was at (8.0, 144.0) in `one`
        Start, WalkTo("3") => an object or a Vec2 to walk to, found Int
        Start, WalkTo("Vec2(0.0 / 0.0, 1)") => which is (NaN, 1)
        Start, Talk("sgae") => did you mean `sage`?
        Start, Talk("ghost") => is not present
        Start, WalkTo("Ref('two/entry')") => has not been visited
        Start, WalkTo("door"), WalkTo("Ref('one/rock')") => is in `one`
        Start, Talk("rock") => has no `trigger.interact`
        Start, Talk("hermit") => out of reach
        Start, Talk("trap") => took the controls
        Start, WalkTo("trap"), WalkTo("rock") => add a `Read`"#;
    fail(&maze(FREE).load(), Settings::default(), table);
    fail(&maze("").load(), Settings::default(), r#"Start, WalkTo("rock") => no player with a `walker`"#);
    let guarded = maze(FREE).prefab("rock", "collider: (size: (16, 16)), walker: (speed: 1)", "");
    guarded.edit("one.level.ron", "at: (8, 48)", "at: (56, 64)");
    fail(&guarded.load(), Settings::default(), r#"Start, WalkTo("coin") => stuck on the way to `coin`"#);
}

#[test]
fn a_game_can_start_with_the_player_at_any_place() {
    let mut game = Game::new(&Folder::door().build(), 0);
    game.start(&Start::At("yard".into(), (300, 120))).unwrap();
    run(&mut game, 2);
    assert_eq!(position(&game, "yard/hero"), (300.0, 120.0));

    let mut nobody = Game::new(&Folder::with_level(r#""mark": (at: (1, 2))"#).build(), 0);
    nobody.start(&Start::At("one".into(), (300, 120))).unwrap();
    assert_eq!(position(&nobody, "one/mark"), (1.0, 2.0));
}

/// A keeper who is walled in, with one cell of counter to the south. The hero has click-to-move.
fn shop(walker: &str) -> Folder {
    let folder = maze(FREE);
    let objects = r#""entry": (at: (8, 80)), "keeper": (prefab: "sage", at: (56, 32))"#;
    let walls = [".#####.", ".##.##.", ".#####.", ".......", "......."];
    folder.write(
        "one.level.ron",
        format!(
            r#"Level(format: 1, entry: "entry", objects: {{ {objects} }}, tiles: (size: (7, 5), collision: {walls:?}))"#
        ),
    );
    folder.edit("project.ron", "format: 1,", "format: 1, screen: (112, 80),");
    folder.prefab("hero", walker, &flow("click", "input.pressed \"action\": Name(\"click\")\nwalk.to_pointer"))
}

#[test]
fn a_player_with_the_reach_talks_across_a_counter() {
    let cases = r#"Start, Talk("keeper"), Said("I am keeper"), Expect("hero.position.y > 48")
        Start, Click(56, 24), Wait(2.0), Said("I am keeper"), Expect("hero.position.y > 48")"#;
    for hero in [
        "collider: (size: (10, 6)), walker: (reach: 20)",
        "collider: (size: (10, 6)), walker: (reach: 30, four_way: true)",
        "collider: (size: (16, 16)), walker: (reach: 20, grid: true)",
    ] {
        println!("with {hero}");
        pass(&shop(hero), cases);
    }
    fail(&shop(FREE).load(), Settings::default(), r#"Start, Talk("keeper") => the walker's `reach` is 12"#);
}
