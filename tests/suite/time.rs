//! Ticks, their phases, and the order of events.

use crate::support::{Project, main_graph, run_ticks};

#[test]
fn seconds_round_to_the_nearest_tick_and_last_at_least_one() {
    main_graph(
        r#"inputs: {"ping": {}}"#,
        r#"start event.start > each soon
           each flow.for_each list=`[0.0, -1.0, 0.024, 0.026, 0.0 / 0.0]` body> pause
           pause flow.wait seconds=<each.item > say
           say debug.log text="woke"
           soon event.send port=ping delay=0.0001
           on event.input port=ping > heard
           heard debug.log text="heard""#,
    )
    .says("1 woke; 1 heard; 2 woke; 3 woke; 5 woke; 6 woke");
}

#[test]
fn a_tick_resumes_waits_then_ticks_then_delivers_then_tests_conditions() {
    main_graph(
        r#"inputs: {"ping": {}}, variables: {"open": (type: Bool)}"#,
        r#"start event.start > until send b_wait a_wait
           until flow.wait_until condition=`open` > fourth
           send event.send port=ping delay=0.01
           a_wait flow.wait > second
           b_wait flow.wait > open
           open var.set name=open value=true > first
           first debug.log text="wait 1"
           second debug.log text="wait 2"
           tick event.tick when=`time.tick() == 1` > ticked
           ticked debug.log text="tick"
           on event.input port=ping > third
           third debug.log text="event"
           fourth debug.log text="until""#,
    )
    .says("1 wait 1; 1 wait 2; 1 tick; 1 event; 1 until");
}

#[test]
fn tick_handlers_run_by_graph_order_then_path_then_creation() {
    let ticker =
        |name: &str| format!("tick event.tick when=`time.tick() == 1` > say\n say debug.log text=\"{name}{{self}}\"");
    main_graph(
        "",
        "start event.start > b1 a z b2
         b1 object.spawn prefab=b
         a object.spawn prefab=a
         z object.spawn prefab=z
         b2 object.spawn prefab=b",
    )
    .actor("a", "", &ticker("a"))
    .actor("b", "", &ticker("b"))
    .actor("z", "order: -1", &ticker("z"))
    .says("1 z#4; 1 a#3; 1 b#2; 1 b#5");
}

#[test]
fn handlers_of_one_event_run_by_order_then_id() {
    main_graph(
        "",
        r#"b event.start > say_b
           a event.start > say_a
           c event.start order=-1 > say_c
           say_a debug.log text="a"
           say_b debug.log text="b"
           say_c debug.log text="c""#,
    )
    .says("0 c; 0 a; 0 b");
}

#[test]
fn a_delayed_event_comes_before_a_later_send_unless_that_has_priority() {
    main_graph(
        r#"inputs: {"note": {"s": Text}}"#,
        r#"start event.start > delayed pause
           delayed event.send port=note delay=0.5 +s="delayed"
           pause flow.wait seconds=0.5 > low plain high
           low event.send port=note priority=-1 +s="low"
           plain event.send port=note +s="plain"
           high event.send port=note priority=1 +s="high"
           on event.input port=note > say
           say debug.log text="{s}" +s=<on.s"#,
    )
    .says("30 high; 30 delayed; 30 plain; 30 low");
}

#[test]
fn settling_repeats_until_neither_events_nor_conditions_have_work() {
    main_graph(
        r#"inputs: {"ping": {}}, variables: {"n": (type: Int)}"#,
        r#"start event.start > wants_3 wants_1 wants_2 holds kick
           wants_3 flow.wait_until condition=`n == 3` > three
           three debug.log text="3"
           wants_1 flow.wait_until condition=`n == 1` > set_2
           set_2 var.set name=n value=2 > send
           send event.send port=ping
           wants_2 flow.wait_until condition=`n == 2` > two
           two debug.log text="2"
           holds flow.wait_until condition=`n == 0` > zero
           zero debug.log text="0"
           kick var.set name=n value=1
           on event.input port=ping > set_3
           set_3 var.set name=n value=3"#,
    )
    .says("0 0; 0 2; 0 3");
}

#[test]
fn a_condition_wakes_for_whatever_it_reads() {
    main_graph(
        r#"functions: {"ready": (pure: true, results: {"yes": Bool})}"#,
        r#"start event.start > make
           make object.spawn prefab=slime > by_global by_other by_call by_polling
           by_global flow.wait_until condition=`global.kills > 0` > a
           by_other flow.wait_until condition=`s.slime.hp < 3` +s=<make.object > b
           by_call flow.wait_until condition=`ready()` > c
           by_polling flow.wait_until condition=`time.tick() == 100` > d
           a debug.log text="global"
           b debug.log text="other"
           c debug.log text="call"
           d debug.log text="polled"
           entry function.entry @ready > back
           back function.return @ready +yes=`global.kills == 1`"#,
    )
    .settings(r#"globals: {"kills": (type: Int)}"#)
    .actor(
        "slime",
        r#"variables: {"hp": (type: Int, value: Int(3), exposed: true)}"#,
        "start event.start > first
         first flow.wait seconds=0.5 > hurt
         hurt var.set name=hp value=2 > second
         second flow.wait seconds=0.5 > die
         die var.set name=global.kills value=1",
    )
    .says("30 other; 60 global; 60 call; 100 polled");
}

#[test]
fn a_levels_clock_stops_while_the_player_is_away_but_its_objects_hear_events() {
    let project = Project::default()
        .settings(r#"start: "home""#)
        .level("home", r#"objects: {"pot": (prefab: "pot")}"#)
        .level("away", "")
        .actor(
            "pot",
            r#"inputs: {"poke": {}}, variables: {"ticks": (type: Int)}"#,
            r#"start event.start > boil
               boil flow.wait seconds=0.5 > say
               tick event.tick > up
               up var.set name=ticks value=`ticks + 1`
               on event.input port=poke > say
               say debug.log text="{ticks}""#,
        );
    let mut vm = project.start(&project.compile(Default::default()));
    run_ticks(&mut vm, 11);
    vm.enter_level(&mut (), "away").unwrap();
    vm.broadcast("pot.poke", &[]).unwrap();
    assert_eq!(run_ticks(&mut vm, 100), "11 10");
    vm.enter_level(&mut (), "home").unwrap();
    assert_eq!(run_ticks(&mut vm, 100), "130 29");
}

#[test]
fn what_a_host_resets_by_entering_a_level_loses_its_flows_at_once() {
    let project = Project::default()
        .settings(r#"start: "home""#)
        .level("home", r#"objects: {"pot": (prefab: "pot")}"#)
        .level("away", "")
        .prefab("pot", r#"leaving: Reset, behaviours: [(graph: "pot")]"#)
        .graph(
            "pot",
            "",
            r#"start event.start > boil
               boil flow.wait seconds=0.5 > say
               say debug.log text="boiled""#,
        );
    let mut vm = project.start(&project.compile(Default::default()));
    run_ticks(&mut vm, 2);
    assert_eq!(vm.waiting_flows(), 1);
    vm.enter_level(&mut (), "away").unwrap();
    assert_eq!(vm.waiting_flows(), 0);

    let bystander = vm.spawn_graph(&mut (), "pot").unwrap();
    vm.despawn(&mut (), bystander);
    run_ticks(&mut vm, 2);
    vm.enter_level(&mut (), "home").unwrap();
    assert_eq!(run_ticks(&mut vm, 100).matches("boiled").count(), 1);
}
