//! Saves and hot reload across changes to the project. Every behaviour test covers saves where nothing has changed.

use wirework::{Save, SaveError, Vm};

use crate::support::{Project, main_graph, run_ticks};

/// Runs `old` to tick 10 and loads its save in `new`. Gives the notes, and the lines up to tick 130.
fn patched(old: &Project, new: &Project) -> (Vec<String>, String) {
    let mut vm = old.start(&old.compile(Default::default()));
    run_ticks(&mut vm, 11);
    let bytes = Save { vm: vm.image().unwrap(), host: () }.encode().unwrap();
    let mut vm = Vm::new(&new.compile(Default::default()), 0);
    let notes = vm.restore(&mut (), &Save::<()>::decode(&bytes).unwrap().vm);
    (notes, run_ticks(&mut vm, 120))
}

const COUNTER: &str = r#"variables: {"n": (type: Int)}"#;
const WAITER: &str = r#"start event.start > set
                        set var.set name=n value=5 > keep
                        keep var.capture value="kept" > pause
                        pause flow.wait seconds=1.0 > say
                        say debug.log text="{n} {k}" +k=<keep.value"#;

#[test]
fn a_finished_nodes_output_survives_a_save_during_a_wait() {
    assert_eq!(patched(&main_graph(COUNTER, WAITER), &main_graph(COUNTER, WAITER)), (vec![], "60 5 kept".into()));
}

#[test]
fn a_flow_that_asks_for_a_save_and_then_gives_a_reward_gives_it_once() {
    let project = main_graph(
        COUNTER,
        r#"start event.start > pause
           pause flow.wait seconds=`10.0 / 60.0` > ask
           ask debug.log text="save" > reward
           reward var.set name=n value=`n + 1` > later
           later flow.wait > say
           say debug.log text="{n}""#,
    );
    assert_eq!(patched(&project, &project).1, "11 1");
}

#[test]
fn no_old_flow_survives_a_load() {
    let project = main_graph(COUNTER, WAITER);
    let mut vm = project.start(&project.compile(Default::default()));
    run_ticks(&mut vm, 11);
    let image = vm.image().unwrap();
    vm.spawn_graph(&mut (), "main").unwrap();
    run_ticks(&mut vm, 20);
    assert!(vm.restore(&mut (), &image).is_empty());
    assert_eq!(run_ticks(&mut vm, 120), "60 5 kept");
}

#[test]
fn added_graphs_nodes_and_variables_leave_the_rest_as_it_was() {
    let nodes =
        format!("{WAITER} > more\n more debug.log text=\"{{a}}\"\n new event.when_true condition=`n == 5` > more");
    let new = main_graph(r#"variables: {"a": (type: Text, value: Text("new")), "n": (type: Float)}"#, &nodes).graph(
        "another",
        r#"inputs: {"x": {}}"#,
        "on event.input port=x",
    );
    assert_eq!(patched(&main_graph(COUNTER, WAITER), &new), (vec![], "11 new; 60 5 kept; 60 new".into()));
}

#[test]
fn a_deleted_waiting_node_is_reported_and_can_be_redirected() {
    let without = r#"start event.start > keep
                     keep var.capture value="kept" > say
                     say debug.log text="{n} {k}" +k=<keep.value"#;
    let (notes, lines) = patched(&main_graph(COUNTER, WAITER), &main_graph(COUNTER, without));
    assert!(lines.is_empty() && notes.len() == 1 && notes[0].contains("`pause` of `main`"), "{notes:?}");
    let redirected = main_graph(&format!(r#"{COUNTER}, redirects: {{"pause": "say"}}"#), without);
    assert_eq!(patched(&main_graph(COUNTER, WAITER), &redirected), (vec![], "11 5 kept".into()));
}

#[test]
fn renames_are_followed() {
    let header =
        r#"variables: {"count": (type: Int)}, renamed: {"n": "count"}, redirects: {"pause": "rest", "keep": "hold"}"#;
    let nodes =
        WAITER.replace("=n", "=count").replace("{n}", "{count}").replace("pause", "rest").replace("keep", "hold");
    let new = Project::default().graph("moved/hero", header, &nodes).settings(r#"renamed: {"main": "hero"}"#);
    assert_eq!(patched(&main_graph(COUNTER, WAITER), &new), (vec![], "60 5 kept".into()));
}

#[test]
fn what_no_longer_fits_is_reported_by_name() {
    let old = main_graph(
        r#"inputs: {"ping": {}}, variables: {"gone": (type: Int), "mood": (type: Enum("Mood")), "n": (type: Int)}"#,
        "start event.start > a b c send
         a var.set name=gone value=1
         b var.set name=mood value=angry
         c var.set name=n value=1
         send event.send port=ping delay=1.0",
    )
    .settings(r#"enums: {"Mood": ["calm", "angry"]}"#);
    let new = main_graph(r#"variables: {"mood": (type: Enum("Mood")), "n": (type: Text)}"#, "start event.start")
        .settings(r#"enums: {"Mood": ["calm"]}"#);
    assert_eq!(
        patched(&old, &new).0,
        [
            "the variable `gone` of `main` is gone",
            "the variable `mood` of `main` is back at its default, because `Mood` has no `angry` now",
            "the variable `n` of `main` is back at its default, because it is Text now",
            "a pending event was dropped, because the input main.ping is gone",
        ]
    );
}

#[test]
fn a_loop_goes_on_after_its_body_has_gained_a_branch_and_a_break() {
    let with = |body: &str| {
        let nodes = r#"start event.start > many
                       pause flow.wait seconds=0.5 > say
                       aside flow.wait seconds=0.6
                       say debug.log text="{i}" +i=<many.index > test
                       end debug.log text="end""#;
        main_graph("", &format!("{nodes}\n{body}"))
    };
    let old = with("many flow.for from=1 to=9 body> pause done> end\n test flow.branch");
    let new = with(
        "many flow.for from=1 to=9 body> aside pause done> end\n test flow.branch condition=`i == 3` +i=<many.index true> many.break",
    );
    assert_eq!(patched(&old, &new), (vec![], "30 1; 60 2; 96 3; 96 end".into()));
}

#[test]
fn added_placements_appear_destroyed_ones_stay_destroyed_and_untouched_settings_follow() {
    let with = |objects: &str, default: u8| {
        Project::default().settings(r#"start: "yard""#).level("yard", &format!("objects: {{{objects}}}")).actor(
            "pot",
            &format!(r#"variables: {{"size": (type: Int, value: Int({default}), exposed: true)}}"#),
            r#"start event.start > test
               test flow.branch condition=`self.name == 'smashed'` true> bye false> pause
               bye object.despawn
               pause flow.wait seconds=0.5 > say
               say debug.log text="{self.name} {size}""#,
        )
    };
    let before =
        r#""plain": (prefab: "pot"), "big": (prefab: "pot", with: {"size": Int(9)}), "smashed": (prefab: "pot")"#;
    let after = format!(r#"{before}, "added": (prefab: "pot")"#);
    assert_eq!(patched(&with(before, 1), &with(&after, 2)), (vec![], "30 big 9; 30 plain 2; 41 added 2".into()));
}

#[test]
fn a_save_that_is_cut_changed_or_newer_is_refused() {
    let project = main_graph(COUNTER, WAITER);
    let mut vm = project.start(&project.compile(Default::default()));
    run_ticks(&mut vm, 2);
    let bytes = Save { vm: vm.image().unwrap(), host: () }.encode().unwrap();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 2;
        let error = Save::<()>::decode(&changed).unwrap_err();
        assert_eq!(matches!(error, SaveError::Version(_)), (8..12).contains(&at), "byte {at}: {error}");
        assert!(Save::<()>::decode(&bytes[..at]).is_err());
    }
}
