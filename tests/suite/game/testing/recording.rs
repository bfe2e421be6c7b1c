//! Playing becomes a test, and a test opens in the debugger.

use wirework_game::{Control, Source};
use wirework_harness::{
    Recorded, Stopper, Suite, Tape,
    debug::{Debugger, Launch},
};
use wirework_vm::Moment;

use super::*;

/// Records the keys that these steps press, which is all that a recording sees of a person.
fn record(project: &Project, steps: &str) -> Recorded {
    let launch = Runner::new(project, Settings::default()).unwrap().launch(&case(steps), 0);
    let replay = launch.replay.unwrap();
    let mut tape = Tape::new(&Launch { seed: launch.seed, ..Launch::default() }).unwrap();
    for ((input, _), tick) in replay.ticks().zip(0..) {
        input.iter().filter(|it| !matches!(it, Control::Change(_))).for_each(|it| tape.add(tick, it.clone()));
    }
    let end = (replay.ticks().count() as u64, replay.ticks().last().map(|(_, hash)| hash));
    tape.record(project, end, &Stopper::default()).unwrap()
}

fn written(recorded: &Recorded) -> String {
    text::write_value(&recorded.steps)
}

fn run(project: &Project, recorded: &Recorded) -> Result<(), String> {
    let case = Case { steps: recorded.steps.clone(), ..case("") };
    Runner::new(project, Settings::default()).unwrap().run(&case).map_err(|failure| failure.diagnostic.message)
}

#[test]
fn a_play_is_told_as_talks_choices_and_what_came_of_them() {
    let source = Source::find("examples/lantern".as_ref()).unwrap().0;
    let project = Project::load(source, Arc::new(wirework::nodes::standard()));
    let played = r#"Seed(9), Start, Wait(0.3), Press("down"), Press("up"), Choose("New game"), Wait(0.6), Read,
        Hold("left"), Wait(0.3), Release("left"), Talk("maren"), Read, Talk("pip"), Choose("Of course"), Read,
        Press("menu"), Choose("Bag"), Ticks(5), Press("cancel"), Ticks(5), Press("cancel"), Ticks(9)"#;
    let recorded = record(&project, played);
    let wanted = r#"Start, Choose("New game"), Wait(0.5), Read, Said("For three hundred years the Great Lantern kept"),
        Expect("quest.is_active('main_quest')"),
        Talk("maren"), Read, Said("Maren: Don't look so stricken, child."),
        Expect("global.met_maren and item_count('staff') == 1"),
        Talk("pip"), Choose("Of course"), Said("Pip: Biscuit bolted when the light went out."),
        Expect("quest.is_active('cat_quest')"),
        Press("menu"), Choose("Bag"), Read, Press("cancel"), Read, Press("cancel")"#;
    assert_eq!((&recorded.steps, &recorded.notes[..]), (&case(wanted).steps, &[][..]));
    assert_eq!(run(&project, &recorded), Ok(()));
}

#[test]
fn a_recorded_test_waits_where_it_must_and_fails_when_the_game_breaks() {
    let folder = Folder::door();
    folder.edit("graphs/door.graph.ron", "Float(0.15)", "Float(1.0)");
    let recorded = record(&folder.load(), r#"Start, Talk("lever"), Wait(4.5), Talk("chest"), Ticks(9)"#);
    let kinds = Vec::from_iter(
        recorded.steps.iter().filter_map(|step| Some(text::write_value(step).split_once('(')?.0.to_owned())),
    );
    assert_eq!(kinds.join(" "), "Talk Emitted Wait Emitted WalkTo Emitted Talk Emitted Logged", "{recorded:?}");
    assert_eq!(run(&folder.load(), &recorded), Ok(()));
    folder.edit("graphs/yard.graph.ron", r#"["door.open"]"#, "[]");
    assert!(run(&folder.load(), &recorded).is_err());
}

/// A level whose object `7`, named as Tiled would, has these nodes, and `tell_x` to emit on each port `x`.
fn emitting(ports: &[&str], nodes: &str) -> Folder {
    let folder = Folder::with_level(r#""7": (prefab: "it")"#).prefab("it", "", "");
    let outputs = String::from_iter(ports.iter().map(|port| format!(r#""{port}": {{}},"#)));
    let tellers = String::from_iter(ports.iter().map(|port| format!("\n tell_{port} event.emit port={port}")));
    folder.sketch("it", &format!("outputs: {{{outputs}}}"), &format!("{nodes}{tellers}"));
    folder
}

#[test]
fn every_port_that_emits_is_expected_however_late() {
    let nodes = "press input.pressed action=a > tell_x tell_y tell_x nap\n nap flow.wait seconds=1.0 > tell_z";
    let project = emitting(&["x", "y", "z"], nodes).load();
    let recorded = record(&project, r#"Start, Ticks(9), Press("a"), Wait(2.0)"#);
    let wanted = r#"Start, Press("a"), Emitted("7.x"), Emitted("7.y"), Wait(1.1), Emitted("7.z")"#;
    assert_eq!((&recorded.steps, &recorded.notes[..]), (&case(wanted).steps, &[][..]));
    assert_eq!(run(&project, &recorded), Ok(()));
}

#[test]
fn a_port_that_emits_by_itself_is_expected_only_at_first() {
    let project = emitting(&["x"], "tick event.tick > tell_x\n press input.pressed action=a").load();
    let recorded = record(&project, r#"Start, Ticks(9), Press("a"), Ticks(9), Press("a"), Ticks(9)"#);
    assert_eq!(recorded.steps, case(r#"Start, Wait(0.1), Emitted("7.x"), Press("a"), Press("a")"#).steps);
}

#[test]
fn a_note_names_an_emit_that_the_steps_do_not_bring_about() {
    let nodes = "press input.pressed action=a when=`tick() == 10` > tell_x";
    let project = emitting(&["x"], nodes).load();
    let recorded = record(&project, r#"Start, Ticks(9), Press("a"), Ticks(9)"#);
    assert!(recorded.notes.concat().contains("`7.x`"), "{recorded:?}");
    assert_eq!(run(&project, &recorded), Ok(()));
}

#[test]
fn steps_that_hold_each_key_expect_emits_too() {
    let project = emitting(&["x"], "press input.pressed action=a > tell_x").load();
    let recorded = record(&project, r#"Start, Press("left"), Press("a"), Ticks(9)"#);
    assert!(recorded.notes[0].contains("timing") && written(&recorded).ends_with(r#"Emitted("7.x")]"#), "{recorded:?}");
    assert_eq!(run(&project, &recorded), Ok(()));
}

#[test]
fn what_depends_on_timing_keeps_each_key_and_its_seed() {
    let nodes = r#""down": (is: "input.pressed", with: {"action": Name("a")}, then: {"out": ["roll"]}),
        "roll": (is: "random.int", with: {"max": Int(1000000)}, then: {"out": ["up"]}),
        "off": (is: "input.released", with: {"action": Name("a")}, then: {"out": ["up"]}),
        "up": (is: "var.set", with: {"name": Name("global.score"), "value": Expr("n + tick()")}, args: {"n": Wire("roll.value")})"#;
    let folder = Folder::with_level(r#""it": (prefab: "it")"#).prefab("it", "", nodes);
    folder.edit("project.ron", "events:", r#"globals: {"score": (type: Int)}, events:"#);
    let recorded = record(&folder.load(), r#"Seed(4), Start, Ticks(7), Hold("a"), Ticks(20), Release("a"), Ticks(9)"#);
    let start = r#"[Seed(4), Start, Ticks(7), Hold("a"), Ticks(20), Release("a"), Ticks(9), Expect("current_level() == 'one' and global.score == "#;
    assert!(written(&recorded).starts_with(start) && recorded.notes[0].contains("timing"), "{recorded:?}");
    assert_eq!(run(&folder.load(), &recorded), Ok(()));
}

#[test]
fn a_play_that_faults_becomes_a_test_of_that_fault_and_one_that_was_changed_says_so() {
    let folder = Folder::door();
    folder.edit("graphs/lever.graph.ron", "Int(1)", r#"Expr("1 / (tick() - tick())")"#);
    let recorded = record(&folder.load(), r#"Start, Talk("lever"), Fault("zero"), Talk("guard")"#);
    assert!(
        written(&recorded).starts_with(r#"[Start, Talk("lever")"#) && recorded.notes[0].contains("zero"),
        "{recorded:?}"
    );
    assert_eq!(run(&folder.load(), &recorded), Err("a flow faulted".into()));
    let recorded = record(&folder.load(), r#"Start, Set("door.is_open", Bool(true)), Ticks(2)"#);
    assert!(recorded.notes[0].contains("was changed"), "{recorded:?}");
}

#[test]
fn the_debugger_follows_a_case_through_every_kind_of_change_and_goes_back() {
    let Suite { source, .. } = language::example().1;
    let project = || Project::load(source.clone(), Arc::new(wirework::nodes::standard()));
    let steps = r#"Level("tower"), Fake("echo"), Emit("bell.rang"), Level("cave"), Spawn("slime", {"position": Vec2(3, 4)}),
        Set("global.gold", Int(7)), Set("big.hp", Int(11)), Send("big.hit", {"amount": Int(2)}),
        Broadcast("health.hit", {"amount": Int(1)}), Ticks(70), Expect("big.hp == 0"), Ticks(5)"#;
    let launch = Runner::new(&project(), Settings::default()).unwrap().launch(&case(steps), 0);
    let mut debugger = Debugger::new(project(), &launch).unwrap();
    let mut at = |tick| {
        debugger.seek(Moment { tick, step: 0 });
        while debugger.is_seeking() {
            debugger.run();
        }
        (debugger.now().tick, debugger.command("[big.hp, global.gold]", Default::default()).unwrap())
    };
    assert_eq!([at(999), at(5)], [(76, "[8, 7]".into()), (5, "[9, 7]".into())]);
    assert!(!debugger.said().iter().any(|said| format!("{said:?}").contains("differs")), "{:?}", debugger.said());
}
