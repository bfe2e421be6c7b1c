//! Faults and limits.

use wirework::Output;

use crate::support::main_graph;

#[test]
fn a_report_names_the_graph_node_object_tick_and_calls() {
    let project = main_graph(
        r#"functions: {"outer": (), "inner": ()}"#,
        "start event.start > call
         call function.call function=outer
         a function.entry @outer > pause
         pause flow.wait @outer > deeper
         deeper function.call @outer function=inner
         b function.entry @inner > say
         item list.item @inner list=`[1]` index=5
         say debug.log @inner text=\"{x}\" +x=<item.value",
    );
    let mut vm = project.start(&project.compile(Default::default()));
    (0..2).for_each(|_| vm.run_tick(&mut ()).unwrap());
    let Some(Output::Fault(fault)) = vm.take_output().next() else { panic!("no fault") };
    assert_eq!(
        fault.to_string(),
        "fault on tick 1: main.graph.ron: node `item`, on `main` #1: there is no item 5 in a list of 1
  called from main.graph.ron: node `deeper`
  called from main.graph.ron: node `call`
  started by main.graph.ron: node `start`"
    );
}

#[test]
fn a_detached_flow_faults_alone_and_no_done_follows_a_fault() {
    main_graph(
        r#"variables: {"n": (type: Int)}"#,
        r#"start event.start > away
           away flow.detach body> first out> repeat
           first var.set name=n value=`1 / n`
           repeat flow.for from=1 to=2 body> say done> never
           say debug.log text="pass" > second
           second var.set name=n value=`1 % n`
           never debug.log text="never""#,
    )
    .says("0 fault first; 0 pass; 0 fault second");
}

#[test]
fn a_fault_in_one_tick_handler_spares_the_others_and_keeps_what_it_wrote() {
    main_graph(
        "",
        "start event.start > two\n two flow.for from=0 to=1 body> make\n make object.spawn prefab=calc +d=<two.index",
    )
    .actor(
        "calc",
        r#"variables: {"d": (type: Int, exposed: true), "n": (type: Int), "m": (type: Int)}"#,
        r#"a event.tick when=`n < 1` > up
               up var.set name=n value=`n + 1` > divide
               divide var.set name=n value=`10 / d`
               b event.tick when=`m < 1` > mark
               mark var.set name=m value=1
               start event.start > pause
               pause flow.wait seconds=0.1 > say
               say debug.log text="{n} {m}""#,
    )
    .says("1 fault divide; 6 1 1; 6 10 1");
}

#[test]
fn the_step_limit_is_exact_and_a_new_tick_resets_it() {
    let passes = |count: u32| {
        let nodes = format!(
            "start event.start > a\n a flow.for from=1 to={count} done> pause\n pause flow.wait > b\n b flow.for from=1 to={count} done> say\n say debug.log text=\"ok\""
        );
        main_graph("", &nodes).settings("limits: (steps: 50)")
    };
    passes(50).says("1 ok");
    passes(51).says("0 fault a");
}

#[test]
fn detached_parts_and_conditions_share_their_events_count() {
    main_graph(
        r#"variables: {"go": (type: Bool)}"#,
        r#"a event.start > away
           away flow.detach body> first out> until
           first flow.for from=1 to=30
           until flow.wait_until condition=`go` > second
           second flow.for from=1 to=30 done> never
           never debug.log text="never"
           b event.start > set
           set var.set name=go value=true"#,
    )
    .settings("limits: (steps: 50)")
    .says("0 fault second");
}

#[test]
fn conditions_that_wake_each_other_for_ever_fault() {
    let lines = main_graph(
        r#"variables: {"ball": (type: Bool)}"#,
        "a event.start > ping
         ping flow.wait_until condition=`ball` > clear
         clear var.set name=ball value=false > ping
         b event.start > pong
         pong flow.wait_until condition=`not ball` > set
         set var.set name=ball value=true > pong",
    )
    .settings("limits: (steps: 50)")
    .lines(2);
    assert_eq!(lines, ["0 fault set", "0 fault ping"]);
}

#[test]
fn a_handler_that_passes_the_step_limit_is_switched_off_until_its_graph_changes() {
    let with = |condition: &str| {
        let nodes = format!(
            "tick event.tick > spin\n spin flow.while condition={condition} done> say\n say debug.log text=\"ran\""
        );
        main_graph("", &nodes).settings("limits: (steps: 50)")
    };
    with("true").says("1 fault spin");
    let mut vm = with("true").start(&with("true").compile(Default::default()));
    crate::support::run_ticks(&mut vm, 3);
    vm.reload(&mut (), &with("false").compile(Default::default())).unwrap();
    assert_eq!(crate::support::run_ticks(&mut vm, 1), "3 ran");
}

#[test]
fn the_send_past_a_limit_faults_and_nothing_queued_is_dropped() {
    let nodes = r#"start event.start > many
                   many flow.for from=1 to=9 body> send
                   send event.send port=ping +n=<many.index
                   on event.input port=ping > say
                   say debug.log text="{n}" +n=<on.n"#;
    for limit in ["sends", "events"] {
        main_graph(r#"inputs: {"ping": {"n": Int}}"#, nodes)
            .settings(&format!("limits: ({limit}: 2)"))
            .says("0 fault send; 0 1; 0 2");
    }
}

#[test]
fn depth_flows_objects_size_and_queues_each_have_a_limit() {
    let repeated = |limit: &str, node: &str| {
        let nodes = format!(
            r#"start event.start > many
               many flow.for from=1 to=9 body> say
               say debug.log text="{{i}}" +i=<many.index > it
               {node}
               on event.input port=ping busy=queue > pause
               pause flow.wait seconds=9.0
               entry function.entry @down > test
               test flow.branch @down condition=`n > 1` +n=<entry.n true> again
               again function.call @down function=down +n=`m - 1` +m=<entry.n"#
        );
        let header =
            r#"inputs: {"ping": {}}, variables: {"xs": (type: List(Int))}, functions: {"down": (params: {"n": Int})}"#;
        main_graph(header, &nodes).prefab("thing", "").settings(&format!("limits: ({limit})"))
    };
    repeated("call_depth: 2", "it function.call function=down +n=<many.index").says("0 1; 0 2; 0 3; 0 fault again");
    repeated("flows: 3", "it flow.detach body> pause").says("0 1; 0 2; 0 3; 0 fault pause; 0 4; 0 fault pause; 0 5; 0 fault pause; 0 6; 0 fault pause; 0 7; 0 fault pause; 0 8; 0 fault pause; 0 9; 0 fault pause");
    repeated("objects: 3", "it object.spawn prefab=thing").says("0 1; 0 2; 0 3; 0 fault it");
    repeated("value_size: 2", "it list.push name=xs item=1").says("0 1; 0 2; 0 3; 0 fault it");
    assert_eq!(repeated("queue: 7", "it event.send port=ping").lines(0)[9..], ["0 fault on"]);
}

#[test]
fn a_tick_past_its_whole_budget_stops_the_game() {
    let lines = main_graph(
        "",
        "start event.start > many\n many flow.for from=1 to=20 body> make\n make object.spawn prefab=main",
    )
    .prefab("main", r#"behaviours: [(graph: "main")]"#)
    .settings("limits: (steps: 20)")
    .lines(5);
    assert_eq!(lines, ["0 stopped"]);
}

#[test]
fn states_that_enter_each_other_for_ever_fault() {
    let lines = main_graph(
        r#"states: {"a": (initial: true), "b": ()}"#,
        "in_a state.enter @a > to_b\n to_b state.go @a state=b\n in_b state.enter @b > to_a\n to_a state.go @b state=a",
    )
    .settings("limits: (steps: 50)")
    .lines(2);
    assert_eq!(lines, ["0 fault to_b"]);
}
