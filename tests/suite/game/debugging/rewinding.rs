//! Going back in time, and changing what follows.

use std::collections::BTreeMap;

use wirework_game::Replay;
use wirework_vm::Variable;

use super::*;
use crate::generated;

/// Plays a run once, a step at a time, while `act` does what it likes. Then it goes to moments in any order, and runs
/// on from each: every moment must be at the same node as the first time, and every tick must end in the same state.
fn revisit(
    debugger: &mut Debugger,
    ticks: u64,
    random: &mut fastrand::Rng,
    mut act: impl FnMut(&mut Debugger, &mut fastrand::Rng),
) {
    let mut first = BTreeMap::new();
    while debugger.now().tick < ticks && !debugger.is_over() {
        act(debugger, random);
        let now = debugger.now();
        first.split_off(&now);
        first.insert(now, (debugger.game().vm.position(), debugger.game().hash().ok()));
        if debugger.game().vm.is_between_ticks() && !debugger.is_in_the_past() {
            // Only playing gives a history another tick. It is then gone through again, node by node.
            debugger.step(Step::Tick, Object::NONE);
            while debugger.stop().is_none() {
                debugger.run();
            }
        }
        seek(debugger, Moment { step: now.step + 1, ..now });
    }
    let (moments, said, last) =
        (Vec::from_iter(first.keys().copied()), debugger.said().to_vec(), debugger.game().hash());
    for _ in 0..12 {
        let moment = moments[random.usize(..moments.len())];
        let later = Moment { tick: random.u64(moment.tick + 1..=moment.tick + 9), step: 0 };
        for moment in [moment, later].into_iter().filter(|moment| first.contains_key(moment)) {
            seek(debugger, moment);
            assert_eq!(debugger.now(), moment);
            assert_eq!((debugger.game().vm.position(), debugger.game().hash().ok()), first[&moment], "at {moment:?}");
        }
    }
    seek(debugger, Moment { tick: ticks, step: 0 });
    assert_eq!((debugger.said(), debugger.game().hash()), (&said[..], last));
}

#[test]
fn any_moment_of_a_generated_graph_comes_back_as_it_was() {
    let mut tried = 0;
    for seed in 0..60 {
        let Some((project, _, expected)) = generated::sample(seed).filter(|(.., lines)| lines.len() < 60) else {
            continue;
        };
        let documents = project.settings(r#"graphs: ["main"]"#).0;
        let library = Arc::new(wirework::nodes::standard());
        let project = Project::from_documents(Source::project(Files::Embedded(&[])), documents, library);
        let mut debugger = Debugger::new(project, &Launch::default()).unwrap();
        revisit(&mut debugger, generated::TICKS + 1, &mut fastrand::Rng::with_seed(seed), |_, _| ());
        assert_eq!(lines(&debugger), expected, "seed {seed}");
        tried += 1;
    }
    assert!(tried > 20);
}

#[test]
fn any_moment_of_a_game_with_keys_edits_and_reloads_comes_back_as_it_was() {
    let door = Folder::door();
    let (source, documents) = (door.source(), door.load().documents().clone());
    for seed in 0..2 {
        let mut debugger = Debugger::new(door.load(), &Launch { seed, ..Launch::default() }).unwrap();
        revisit(&mut debugger, 120, &mut fastrand::Rng::with_seed(seed), |debugger, random| match random.u8(..150) {
            0..=19 => debugger.key(["KeyW", "KeyA", "KeyD", "Space"][random.usize(..4)], random.bool()),
            20 => drop(debugger.command("send door.open", Object::NONE).unwrap()),
            21 => drop(
                debugger
                    .command(&format!("set hero.position = Vec2(232, {})", random.u8(90..200)), Object::NONE)
                    .unwrap(),
            ),
            22 | 23 if debugger.game().vm.is_between_ticks() => {
                let mut documents = documents.clone();
                let pause = documents.graphs.get_mut("graphs/door.graph.ron").unwrap().nodes.get_mut("pause").unwrap();
                pause.with.insert("seconds".into(), wirework_graph::document::Input::Float(random.f64() / 4.0));
                debugger.revise(&source, &documents, false).unwrap();
            }
            _ => {}
        });
    }
}

const COUNTER: [&str; 2] = [
    r#"variables: {"n": (type: Int)}"#,
    r#"press input.pressed action=a > add
       add var.set name=n value=`n + 1` > say
       say debug.log text="{n}""#,
];

fn tapped_thrice() -> (Folder, Debugger) {
    let folder = Folder::running(COUNTER[0], COUNTER[1]);
    let mut debugger = folder.debugger();
    play_to(&mut debugger, 1);
    (0..3).for_each(|_| tap(&mut debugger, "KeyA"));
    assert_eq!(lines(&debugger), ["1 1", "3 2", "5 3"]);
    (folder, debugger)
}

#[test]
fn a_changed_graph_gets_the_same_input_from_the_moment_of_the_change() {
    let (folder, mut debugger) = tapped_thrice();
    folder.edit("main.graph.ron", "n + 1", "n + 10");
    seek(&mut debugger, Moment { tick: 3, step: 2 });
    debugger.revise(&folder.source(), folder.load().documents(), false).unwrap();
    assert_eq!((here(&debugger).as_str(), lines(&debugger)), ("add", vec!["1 1".into()]));
    play_to(&mut debugger, 7);
    assert_eq!(lines(&debugger), ["1 1", "3 11", "5 21"]);

    // Looking at the past shows it as it was, and playing on from there uses the graph as it is.
    seek(&mut debugger, Moment { tick: 2, step: 0 });
    assert_eq!(debugger.watch("main.n", Object::NONE), Ok(1.into()));
    seek(&mut debugger, Moment { tick: 1, step: 0 });
    play_to(&mut debugger, 7);
    assert_eq!(lines(&debugger), ["1 10", "3 20", "5 30"]);
}

#[test]
fn history_reaches_back_through_the_last_32_edits() {
    let (folder, mut debugger) = tapped_thrice();
    let mut documents = folder.load().documents().clone();
    for edit in 0..40 {
        let add = documents.graphs.get_mut("main.graph.ron").unwrap().nodes.get_mut("add").unwrap();
        add.with.insert("value".into(), wirework_graph::document::Input::Expr(format!("n + {edit}")));
        debugger.revise(&folder.source(), &documents, false).unwrap();
        tap(&mut debugger, "KeyA");
    }
    // The first edit came before tick 7, and each other two ticks after the last.
    let hash = debugger.game().hash();
    assert_eq!(debugger.span(), (7 + 2 * 7 + 1, 87));
    seek(&mut debugger, Moment::default());
    assert_eq!((debugger.now().tick, debugger.watch("main.n", Object::NONE)), (22, Ok(31.into())));
    seek(&mut debugger, Moment { tick: 87, step: 0 });
    assert_eq!(debugger.game().hash(), hash);
}

#[test]
fn moving_a_node_is_no_change() {
    let (folder, mut debugger) = tapped_thrice();
    let mut documents = folder.load().documents().clone();
    documents.graphs.get_mut("main.graph.ron").unwrap().layout.insert("add".into(), (16, 16));
    seek(&mut debugger, Moment { tick: 1, step: 2 });
    debugger.revise(&folder.source(), &documents, false).unwrap();
    assert_eq!(lines(&debugger).len(), 3);
}

#[test]
fn taking_over_forgets_the_input_that_came_after_and_lets_go_of_its_keys() {
    let (_folder, mut debugger) = tapped_thrice();
    seek(&mut debugger, Moment { tick: 4, step: 0 });
    debugger.take_over();
    play_to(&mut debugger, 9);
    tap(&mut debugger, "KeyA");
    assert_eq!(lines(&debugger), ["1 1", "3 2", "9 3"]);
}

#[test]
fn each_last_write_leads_to_the_one_before() {
    let (_folder, mut debugger) = tapped_thrice();
    let n = Variable::Of(debugger.game().vm.objects()[0], "main".into(), "n".into());
    let mut ticks = Vec::new();
    while let Some((moment, _)) = debugger.sights().last_write(&n).cloned() {
        seek(&mut debugger, moment);
        ticks.push(format!("{} {}", moment.tick, here(&debugger)));
    }
    assert_eq!(ticks, ["5 add", "3 add", "1 add"]);
}

#[test]
fn time_goes_on_across_a_load_and_can_go_back_across_it() {
    let nodes = format!(
        "{}\n start event.start > save\n save game.save slot=\"s\"\n back input.pressed action=b > load\n load game.load slot=\"s\"",
        COUNTER[1]
    );
    let mut debugger = Folder::running(COUNTER[0], &nodes).debugger();
    play_to(&mut debugger, 2);
    ["KeyA", "KeyA", "KeyB", "KeyA"].into_iter().for_each(|key| tap(&mut debugger, key));
    assert_eq!((lines(&debugger).join("; ").as_str(), debugger.now().tick), ("2 1; 4 2; 2 1", 10));
    seek(&mut debugger, Moment { tick: 6, step: 0 });
    assert_eq!(debugger.watch("main.n", Object::NONE), Ok(2.into()));
}

#[test]
fn a_recording_can_be_gone_through_in_any_order_and_says_if_it_no_longer_fits() {
    let (door, save) = replays::recorded();
    let open = || {
        let replay = Replay::read("walk".into(), &fs::read_to_string(door.path("walk")).unwrap()).unwrap();
        Debugger::new(door.load(), &Launch { replay: Some(replay), ..Launch::default() }).unwrap()
    };
    let mut debugger = open();
    assert_eq!(debugger.span(), (0, 151));
    [140, 20, 999].into_iter().for_each(|tick| seek(&mut debugger, Moment { tick, step: 0 }));
    assert!(debugger.game().save().unwrap() == save);
    assert_eq!(lines(&debugger), ["137 A door rumbles open."]);

    door.edit("graphs/lever.graph.ron", "Int(1)", "Int(0)");
    let mut debugger = open();
    play_to(&mut debugger, 151);
    assert!(lines(&debugger)[0].contains("by tick 128 the game differs from the recording"), "{:?}", lines(&debugger));
}
