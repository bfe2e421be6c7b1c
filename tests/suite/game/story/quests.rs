//! Quests, their stages and objectives, and the journal.

use super::*;

/// A project that begins the quest `hunt` on `ping`, and logs its progress.
fn quest(objects: &str, nodes: &[&[&str]]) -> Folder {
    let main = chain(&["on ping", "quest.begin quest=@hunt title='Hunt"])
        + r#""changed": (is: "quest.changed", then: {"out": ["tell"]}),
            "tell": (is: "debug.log", with: {"text": Text("{title} {change} {text}")},
                args: {"title": Wire("changed.title"), "change": Wire("changed.change"), "text": Wire("changed.text")}),"#;
    Folder::two_levels(objects, "").graph("main", "", &main).graph("hunt", "", &chains(nodes))
}

fn journal(game: &Game) -> String {
    game.world.journal_entry(&game.vm, 0).unwrap().1.to_string()
}

#[test]
fn a_stage_waits_for_its_objectives_in_any_order_and_not_for_optional_ones() {
    let mut game = quest(
        "",
        &[
            &[
                "event.start",
                "quest.stage name='gather text='Gather. objectives>key,herbs meanwhile>extra done>",
                "quest.succeed text='Done.",
            ],
            &["key: quest.objective text='Key condition=global.flag"],
            &["herbs: quest.collect text='Herbs have=global.n need=3"],
            &["extra: quest.objective text='Cat condition=false optional=true"],
        ],
    )
    .game();
    assert_eq!(after(&mut game, "ping", 1), ["1 Hunt begun "]);
    game.vm.set_global("n", 2).unwrap();
    game.vm.set_global("flag", true).unwrap();
    assert_eq!(after(&mut game, "ping", 1), ["2 Hunt objective Key"]);
    assert_eq!(journal(&game), "Gather.\n✓ Key\n• Herbs 2/3\n+ Cat");
    assert_eq!(&*game.world.tracker(&game.vm), "• Herbs 2/3\n+ Cat");
    game.vm.set_global("n", 5).unwrap();
    assert_eq!(run(&mut game, 1), ["3 Hunt objective Herbs", "3 Hunt succeeded Done."]);
    assert_eq!((&*journal(&game), &*game.world.tracker(&game.vm)), ("Done.", ""));
    assert_eq!(after(&mut game, "ping", 1), NOTHING);
}

#[test]
fn a_key_that_was_found_before_completes_its_objective_when_that_begins() {
    let mut game = quest("", &[&["event.start", "quest.objective text='Key condition=global.flag", "log on"]]).game();
    game.vm.set_global("flag", true).unwrap();
    assert_eq!(after(&mut game, "ping", 1), ["1 on", "1 Hunt begun ", "1 Hunt objective Key"]);
}

#[test]
fn leaving_a_stage_cancels_its_timers_and_what_it_detached() {
    let mut game = quest(
        "",
        &[
            &[
                "event.start",
                "quest.stage objectives> meanwhile>timer,oops done>next",
                "flow.detach body>quick,slow out>",
                "wait 3",
            ],
            &["quick: wait 1", "log detached"],
            &["slow: wait 5", "log never"],
            &["timer: wait 4", "quest.fail"],
            &["oops: flow.detach body>", "wait 2", "log {1 / global.n}"],
            &["next: quest.stage name='late objectives>long meanwhile>", "wait 8", "quest.fail text='Late."],
            &["long: wait 9", "log never"],
        ],
    )
    .game();
    let told = ["1 Hunt begun ", "2 detached", "3 fault: an Int was divided by zero", "12 Hunt failed Late."];
    assert_eq!(after(&mut game, "ping", 20), told);
    assert_eq!(game.vm.waiting_flows(), 0);
}

#[test]
fn a_count_starts_with_its_stage_and_two_hits_on_one_slime_count_once() {
    let folder = quest(
        r#""a": (prefab: "slime"), "b": (prefab: "slime")"#,
        &[
            &["event.start", "wait 2", "kill: quest.count text='Slimes need=2", "quest.succeed"],
            &["event.any port=@slime.died out>kill.add"],
        ],
    );
    let slime = chain(&["on hit", "event.emit port=@died", "object.despawn"]);
    let mut game =
        folder.prefab("slime", "", "").graph("slime", r#"inputs: {"hit": {}}, outputs: {"died": {}},"#, &slime).game();
    let kill = |game: &mut Game, slime| {
        (0..2).for_each(|_| game.vm.send(slime, "hit", &[]).unwrap());
        run(game, 2)
    };
    let (a, b) = (placed(&game, "one/a"), placed(&game, "one/b"));
    after(&mut game, "ping", 1);
    kill(&mut game, a);
    assert_eq!(journal(&game), "• Slimes 0/2");
    kill(&mut game, b);
    assert_eq!(journal(&game), "• Slimes 1/2");
    let spawned = game.vm.spawn(&mut game.world, "slime", Default::default()).unwrap();
    assert_eq!(kill(&mut game, spawned), ["6 Hunt objective Slimes", "6 Hunt succeeded "]);
}

#[test]
fn conditions_can_ask_how_far_a_quest_has_got() {
    let asks = "log {has_begun('hunt')} {is_active('hunt')} {in_stage('hunt', 'look')} {has_succeeded('hunt')} \
        {has_failed('hunt')} {quest_titles()} {journal_entry(0)} {tracker()}";
    let stage = [
        "event.start",
        "quest.stage name='look text='Look. objectives> done>end",
        "quest.objective text='Go condition=global.flag",
    ];
    let folder = quest(r#""asker": (prefab: "asker")"#, &[&stage, &["end: quest.fail text='Lost."]]);
    let folder = folder.prefab("asker", "", &chain(&["on pong", asks]));
    let mut game = folder.game();
    assert_eq!(after(&mut game, "pong", 1), ["1 false false false false false []  "]);
    after(&mut game, "ping", 1);
    assert_eq!(after(&mut game, "pong", 1), ["3 true true true false false [\"Hunt\"] Look.\n• Go • Go"]);
    game.vm.set_global("flag", true).unwrap();
    run(&mut game, 1);
    assert_eq!(after(&mut game, "pong", 1), ["5 true false false false true [\"Hunt\"] Lost. "]);
    folder.edit("asker.graph.ron", "'look'", "'loko'");
    folder.command("check").failed_with(&["`hunt` has no stage `loko`", "look"]);
}

#[test]
fn an_objective_that_loses_a_race_leaves_the_journal() {
    let mut game = quest(
        "",
        &[
            &["event.start", "flow.race 1>fight 2>", "quest.objective text='Talk condition=global.flag"],
            &["fight: quest.objective text='Fight condition=false"],
        ],
    )
    .game();
    after(&mut game, "ping", 1);
    assert_eq!(journal(&game), "• Fight\n• Talk");
    game.vm.set_global("flag", true).unwrap();
    run(&mut game, 1);
    assert_eq!(journal(&game), "✓ Talk");
}
