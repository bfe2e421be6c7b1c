//! Lifetimes, ports, levels, and the scenarios that other tools get wrong.

use crate::support::{Project, main_graph};

fn with_lever_and_door(project: Project) -> Project {
    project
        .actor(
            "lever",
            r#"outputs: {"pulled": {"force": Int}}, variables: {"after": (type: Float, exposed: true)}"#,
            "start event.start > pause\n pause flow.wait seconds=`after` > pull\n pull event.emit port=pulled +force=3",
        )
        .actor(
            "door",
            r#"inputs: {"open": {"force": Float}}"#,
            r#"on event.input port=open > say
               say debug.log text="{self.name} {f} from {s.name}" +f=<on.force +s=<on.sender"#,
        )
}

#[test]
fn a_level_graph_wires_outputs_to_inputs_many_to_many() {
    with_lever_and_door(Project::default())
        .settings(r#"start: "yard""#)
        .level(
            "yard",
            r#"graph: "wiring", objects: {
                "a": (prefab: "lever", with: {"after": Float(0.5)}), "b": (prefab: "lever", with: {"after": Int(1)}),
                "east": (prefab: "door"), "west": (prefab: "door"),
            }"#,
        )
        .graph(
            "wiring",
            "",
            "a object.ports object=yard/a pulled> east.open west.open
             b object.ports object=yard/b pulled> east.open
             east object.ports object=yard/east +open.force=9
             west object.ports object=yard/west +open.force=<a.pulled.force",
        )
        .says("30 east 9 from yard; 30 west 3 from yard; 60 east 9 from yard");
}

#[test]
fn links_made_at_run_time_match_parameters_by_name() {
    with_lever_and_door(main_graph(
        "",
        "start event.start > lever
         lever object.spawn prefab=lever +after=0.5 > kept
         kept object.spawn prefab=door > cut
         cut object.spawn prefab=door > link_1 link_1 link_2 unlink
         link_1 event.connect source=<lever.object output=lever.pulled target=<kept.object input=door.open
         link_2 event.connect source=<lever.object output=lever.pulled target=<cut.object input=door.open
         unlink event.disconnect source=<lever.object output=lever.pulled target=<cut.object input=door.open",
    ))
    .says("30 door 3 from lever");
}

#[test]
fn a_start_handler_reaches_an_object_placed_later_or_in_a_level_not_yet_visited() {
    with_lever_and_door(Project::default())
        .settings(r#"start: "yard""#)
        .level("yard", r#"objects: {"a": (prefab: "caller"), "z": (prefab: "door")}"#)
        .level("keep", r#"objects: {"gate": (prefab: "door")}"#)
        .actor(
            "caller",
            "",
            "start event.start > near far
             near event.send port=door.open target=`Ref('yard/z')`
             far event.send port=door.open target=`Ref('keep/gate')`",
        )
        .says("0 z 0 from a; 0 gate 0 from a");
}

#[test]
fn a_spawned_object_exists_at_once_starts_before_any_event_and_ticks_from_the_next_tick() {
    main_graph(
        r#"inputs: {"urgent": {}}"#,
        r#"start event.start > pause
           pause flow.wait seconds=0.1 > send
           send event.send port=urgent priority=99 > make
           make object.spawn prefab=slime +hp=5 > look
           look debug.log text="hp {s.slime.hp}" +s=<make.object
           on event.input port=urgent > say
           say debug.log text="urgent""#,
    )
    .actor(
        "slime",
        r#"variables: {"hp": (type: Int, exposed: true)}"#,
        r#"start event.start > a
           a debug.log text="start"
           tick event.tick > b
           b debug.log text="tick" > bye
           bye object.despawn"#,
    )
    .says("6 hp 5; 6 start; 6 urgent; 7 tick");
}

#[test]
fn an_object_that_despawns_itself_gives_its_reward_once_and_hears_no_more() {
    main_graph(
        "",
        r#"start event.start > make
           make object.spawn prefab=slime > hit hit nobody
           hit event.send port=slime.hit target=<make.object
           nobody event.send port=slime.hit target=`none`
           any event.any port=slime.died > say
           say debug.log text="gold {s.slime.gold}, exists {exists(s)}" +s=<any.sender > pause
           pause flow.wait > later
           later debug.log text="{s}: gold {s.slime.gold}" +s=<any.sender"#,
    )
    .actor(
        "slime",
        r#"inputs: {"hit": {}}, outputs: {"died": {}}, variables: {"gold": (type: Int, value: Int(4), exposed: true)}"#,
        r#"on event.input port=hit > bye
           bye object.despawn > tell
           tell event.emit port=died > pause
           pause flow.wait > never
           never debug.log text="never""#,
    )
    .says("0 gold 4, exists false; 1 #2: gold 0");
}

#[test]
fn objects_keep_their_order_and_their_waits_when_others_are_freed() {
    main_graph("", "start event.start > many\n many flow.for from=1 to=6 body> make\n make object.spawn prefab=mayfly +n=<many.index")
        .actor(
            "mayfly",
            r#"variables: {"n": (type: Int, exposed: true)}"#,
            r#"start event.start > pause
               pause flow.wait seconds=0.1 > say
               say debug.log text="{n} woke"
               tick event.tick > test
               test flow.branch condition=`n != 3 and n != 6` true> bye false> once
               bye object.despawn
               once flow.branch condition=`time.tick() == 3` true> ticked
               ticked debug.log text="{n} ticked""#,
        )
        .says("3 3 ticked; 3 6 ticked; 6 3 woke; 6 6 woke");
}

#[test]
fn a_send_reaches_each_behaviour_that_has_the_port() {
    let hears = |name: &str| format!("on event.input port=alarm > say\n say debug.log text=\"{name}\"");
    main_graph("", "start event.start > make\n make object.spawn prefab=both > send\n send event.send port=alarm target=<make.object")
        .settings(r#"events: {"alarm": {}}"#)
        .graph("a", "", &hears("a"))
        .graph("b", "", &hears("b"))
        .prefab("both", r#"behaviours: [(graph: "b"), (graph: "a")]"#)
        .says("0 b; 0 a");
}

#[test]
fn a_graph_made_cooldown_that_is_placed_twice_has_two_states() {
    main_graph(
        "",
        r#"tick event.tick when=`time.tick() <= 45` > quick slow
           quick graph.place graph=cooldown +seconds=0.5 ready> a
           slow graph.place graph=cooldown +seconds=9.0 ready> b
           a debug.log text="quick"
           b debug.log text="slow""#,
    )
    .graph(
        "cooldown",
        r#"inputs: {"use": {}}, outputs: {"ready": {}}, variables: {"seconds": (type: Float, exposed: true)}"#,
        "on event.input port=use busy=ignore > tell\n tell event.emit port=ready > rest\n rest flow.wait seconds=`seconds`",
    )
    .says("1 quick; 1 slow; 31 quick");
}

#[test]
fn a_quest_that_ends_stops_its_timer_and_a_met_objective_completes_as_it_begins() {
    main_graph(
        r#"variables: {"key": (type: Bool, value: Bool(true))}, states: {"quest": (initial: true), "find": (in: "quest", initial: true), "over": ()}"#,
        r#"too_slow state.after @quest seconds=1.0 > never
           never debug.log @quest text="never"
           found event.when_true @find condition=`key` > say
           say debug.log @find text="found" > finish
           finish state.go @find state=over"#,
    )
    .says("0 found");
}

#[test]
fn only_one_states_tick_handler_runs_in_a_tick() {
    main_graph(
        r#"variables: {"log": (type: Int)}, states: {"a": (initial: true), "b": ()}"#,
        r#"tick_a event.tick @a > note_a
           note_a var.set @a name=log value=`log * 10 + 1` > to_b
           to_b state.go @a state=b
           tick_b event.tick @b > note_b
           note_b var.set @b name=log value=`log * 10 + 2` > to_a
           to_a state.go @b state=a
           tick_z event.tick when=`log < 1000` > note_z
           note_z var.set name=log value=`log * 10 + 9`
           later event.when_true condition=`log > 10000` > say
           say debug.log text="{log}" > bye
           bye object.despawn"#,
    )
    .says("3 19291");
}
