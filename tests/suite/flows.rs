//! The seven rules of flows.

use std::{fs, path::Path};

use wirework_graph::{check, text};

use crate::support::{LIBRARY, Project, main_graph};

#[test]
fn each_semantics_case_gives_its_expected_output() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/semantics");
    let mut cases = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(stem) = path.to_str().unwrap().strip_suffix(".graph.ron") else { continue };
        let mut project = Project::default().settings("limits: (steps: 1000)");
        project
            .0
            .graphs
            .insert("main.graph.ron".into(), text::read(stem, &fs::read_to_string(&path).unwrap()).unwrap());
        let broken = check(&project.0, LIBRARY.catalog()).has_errors();
        let (faults, mut lines): (Vec<_>, Vec<_>) =
            if broken { Vec::new() } else { project.lines(130) }.into_iter().partition(|line| line.contains(" fault "));
        lines.push(format!("exit {}\n", u8::from(broken || !faults.is_empty())));
        assert_eq!(lines.join("\n"), fs::read_to_string(format!("{stem}.expected")).unwrap(), "{stem}");
        cases += 1;
    }
    assert_eq!(cases, 13);
}

#[test]
fn rule_1_a_wait_holds_up_its_loop_and_its_caller() {
    main_graph(
        r#"variables: {"n": (type: Int)}, functions: {"slow": (params: {"x": Int}, results: {"y": Int})}"#,
        r#"start event.start > repeat
           repeat flow.while condition=`n < 2` body> each done> end
           each flow.for_each list=`[10, 20]` body> call done> up
           call function.call function=slow +x=<each.item > say
           say debug.log text="{n} {i} {y}" +i=<each.index +y=<call.y
           up var.set name=n value=`n + 1`
           end debug.log text="end"
           entry function.entry @slow > pause
           pause flow.wait @slow seconds=0.1 > back
           back function.return @slow +y=`x + n` +x=<entry.x"#,
    )
    .says("6 0 0 10; 12 0 1 20; 18 1 0 11; 24 1 1 21; 24 end");
}

#[test]
fn rule_1_a_call_ends_when_all_its_branches_have_but_not_what_it_detached() {
    main_graph(
        r#"functions: {"both": ()}"#,
        r#"start event.start > call
           call function.call function=both > end
           end debug.log text="end"
           entry function.entry @both > long short away
           long flow.wait @both seconds=1.0
           short flow.wait @both seconds=0.5
           away flow.detach @both body> first longer out> second
           first debug.log @both text="body"
           second debug.log @both text="out"
           longer flow.wait @both seconds=2.0 > last
           last debug.log @both text="detached""#,
    )
    .says("0 body; 0 out; 60 end; 120 detached");
}

#[test]
fn rule_1_a_detached_flow_leaves_races_and_busy() {
    main_graph(
        "",
        r#"tick event.tick when=`time.tick() <= 2` > race
           race flow.race 1> away 2> never done> won
           away flow.detach body> pause
           pause flow.wait seconds=0.5 > late
           late debug.log text="late"
           never debug.log text="never"
           won debug.log text="won {w}" +w=<race.winner"#,
    )
    .says("1 won 1; 2 won 1; 31 late; 32 late");
}

#[test]
fn rule_2_branches_start_in_order_and_a_shared_node_runs_for_each() {
    main_graph(
        "",
        r#"start event.start > pause a b
           pause flow.wait seconds=0.1 > shared
           a debug.log text="a" > shared
           b debug.log text="b" > shared
           shared debug.log text="shared""#,
    )
    .says("0 a; 0 shared; 0 b; 0 shared; 6 shared");
}

#[test]
fn rule_3_a_wire_back_is_a_loop_that_does_not_grow() {
    let project = main_graph(
        r#"variables: {"n": (type: Int)}"#,
        r#"start event.start > steps
           steps flow.sequence 1> pause 2> up
           pause flow.wait
           up var.set name=n value=`n + 1` > aside steps
           aside flow.wait seconds=0.05"#,
    );
    let mut vm = project.start(&project.compile(Default::default()));
    let mut size_after = |ticks| {
        crate::support::run_ticks(&mut vm, ticks);
        wirework::Save { vm: vm.image().unwrap(), host: () }.encode().unwrap().len()
    };
    assert_eq!(size_after(200), size_after(5000));
}

#[test]
fn rule_3_a_wire_back_that_is_not_the_last_recurses() {
    main_graph(
        r#"variables: {"n": (type: Int)}"#,
        r#"start event.start > test
           test flow.branch condition=`n < 3` true> up
           up var.set name=n value=`n + 1` > mine
           mine var.capture value=`n` > test say
           say debug.log text="{m}" +m=<mine.value"#,
    )
    .says("0 3; 0 2; 0 1");
}

#[test]
fn break_cancels_the_pass_with_all_its_branches() {
    main_graph(
        "",
        r#"start event.start > outer
           outer flow.for from=1 to=9 body> slow inner done> end
           slow flow.wait seconds=0.5 > late
           late debug.log text="late {i}" +i=<outer.index
           inner flow.for from=1 to=2 body> test
           test flow.branch condition=`i == 2 and j == 2` +i=<outer.index +j=<inner.index true> outer.break never
           never debug.log text="never"
           end debug.log text="end {i}" +i=<outer.index"#,
    )
    .says("30 late 1; 30 end 2");
}

#[test]
fn break_from_another_flow_stops_the_loop_if_it_runs() {
    main_graph(
        "",
        r#"a event.start > repeat
           repeat flow.while condition=true body> pause done> end
           pause flow.wait seconds=0.4 > say
           say debug.log text="pass"
           end debug.log text="end"
           b event.start > first second
           first flow.wait seconds=1.0 > repeat.break
           second flow.wait seconds=2.0 > repeat.break"#,
    )
    .says("24 pass; 48 pass; 60 end");
}

#[test]
fn a_for_loop_reads_its_bounds_once_and_reaches_the_ends_of_int() {
    main_graph(
        r#"variables: {"n": (type: Int, value: Int(2))}"#,
        r#"start event.start > grows top down empty
           grows flow.for from=1 to=`n` body> up
           up var.set name=n value=`n + 1` > a
           a debug.log text="{n}"
           top flow.for from=9223372036854775806 to=9223372036854775807 body> b
           b debug.log text="{i % 10}" +i=<top.index
           down flow.for from=5 to=0 step=-4 body> c
           c debug.log text="{i}" +i=<down.index
           empty flow.for from=1 to=0 body> a"#,
    )
    .says("0 3; 0 4; 0 6; 0 7; 0 5; 0 1");
}

#[test]
fn rule_4_one_roll_is_one_value_and_each_instance_has_its_own_stream() {
    let dice = r#"start event.start > roll
                  roll random.int min=1 max=1000000000 > a b
                  a debug.log text="{r}" +r=<roll.value
                  b debug.log text="{r}" +r=<roll.value"#;
    let lines =
        main_graph("", "start event.start > two\n two flow.for from=1 to=2 body> make\n make object.spawn prefab=dice")
            .actor("dice", "", dice)
            .lines(0);
    assert!(lines.len() == 4 && lines[0] == lines[1] && lines[2] == lines[3] && lines[0] != lines[2], "{lines:?}");
}

#[test]
fn rule_4_only_the_chosen_side_of_a_pure_choice_is_evaluated() {
    main_graph(
        r#"variables: {"n": (type: Int)}"#,
        r#"start event.start > say
           bad math.divide a=1 b=`n`
           say debug.log text="{n != 0 and q > 0} {n == 0 or q > 0} {if n == 0 then 7 else q}" +q=<bad.value"#,
    )
    .says("0 false true 7");
}

#[test]
fn rule_5_an_output_that_this_flow_has_not_produced_is_the_instances_latest() {
    main_graph(
        "",
        r#"a event.start > say later
           later flow.wait seconds=1.0 > say
           say debug.log text="[{v}]" +v=<keep.value
           b event.start > pause
           pause flow.wait seconds=0.5 > keep
           keep var.capture value="kept""#,
    )
    .says("0 []; 60 [kept]");
}

#[test]
fn rule_5_inside_a_function_it_is_the_default_even_for_a_sibling_branch() {
    main_graph(
        r#"functions: {"f": ()}"#,
        r#"start event.start > call
           call function.call function=f
           entry function.entry @f > steps
           steps flow.sequence @f 1> keep say 2> say
           keep var.capture @f value=5
           say debug.log @f text="{v}" +v=<keep.value"#,
    )
    .says("0 0; 0 5");
}

#[test]
fn rule_5_a_join_keeps_the_later_write_and_a_race_only_the_winners() {
    let with = |join: &str| {
        let nodes = r#"early flow.wait seconds=0.1 > keep
                       late flow.wait seconds=0.2 > keep
                       keep var.capture value=`time.tick()` > test
                       test flow.branch condition=`t == 6` +t=<keep.value true> linger false> brief
                       linger flow.wait seconds=1.0
                       brief flow.wait seconds=0.1
                       say debug.log text="{t}" +t=<keep.value
                       start event.start > join"#;
        main_graph("", &format!("{nodes}\n{join}"))
    };
    with("join flow.sequence 1> early late 2> say").says("66 12");
    with("join flow.race 1> early 2> late done> say").says("18 12");
    with("join flow.race 1> early 2> other done> say\n other flow.wait seconds=0.3 > again\n again flow.race 1> keep 2> brief done> longest\n longest flow.wait seconds=2.0").says("66 6");
}

#[test]
fn rule_6_busy_decides_what_a_second_event_does() {
    let with = |busy: &str| {
        let nodes = r#"start event.start > three
                       three flow.for from=1 to=3 body> send
                       send event.send port=ping delay=`i * 0.25` +n=`i` +i=<three.index
                       pause flow.wait seconds=0.4 > say
                       say debug.log text="{n}" +n=<on.n"#;
        main_graph(r#"inputs: {"ping": {"n": Int}}"#, &format!("{nodes}\n on event.input port=ping {busy} > pause"))
    };
    with("").says("39 1; 54 2; 69 3");
    with("busy=ignore").says("39 1; 69 3");
    with("busy=restart").says("69 3");
    with("busy=queue").says("39 1; 63 2; 87 3");
}

#[test]
fn rule_6_a_tick_is_ignored_by_default_and_the_trace_shows_it() {
    let project =
        main_graph("", "tick event.tick > pause\n pause flow.wait seconds=1.0 > say\n say debug.log text=\"x\"");
    project.says("61 x; 121 x");
    let mut vm = project.start(&project.compile(wirework_vm::Options { optimise: true, probes: true }));
    crate::support::run_ticks(&mut vm, 3);
    let last = vm.trace().next_back().unwrap();
    assert_eq!((last.tick, last.at.node.as_str(), last.what), (2, "tick", wirework_vm::Traced::Ignored));
}

#[test]
fn rule_7_leaving_a_state_cancels_its_flows_but_not_their_events() {
    main_graph(
        r#"inputs: {"late": {}}, states: {"a": (initial: true), "b": ()}"#,
        r#"enter state.enter @a > timer send steps
           timer flow.wait @a seconds=1.0 > never
           never debug.log @a text="never"
           send event.send @a port=late delay=1.5
           steps flow.sequence @a 1> pause 2> go 3> passes 4> wait 5> never
           pause flow.wait @a seconds=0.5
           go state.go @a state=b > goes_on branch
           goes_on debug.log @a text="goes on"
           branch debug.log @a text="branch"
           passes flow.for @a from=1 to=2 body> pass
           pass debug.log @a text="pass"
           wait flow.wait @a > never
           exit state.exit @a > left
           left debug.log @a text="left a"
           entered state.enter @b > in_b
           in_b debug.log @b text="in b"
           heard event.input port=late > say
           say debug.log text="late""#,
    )
    .says("30 goes on; 30 branch; 30 pass; 30 pass; 30 left a; 30 in b; 90 late");
}

#[test]
fn rule_7_leaving_a_state_cancels_its_timers_even_if_it_is_entered_again() {
    main_graph(
        r#"inputs: {"arm": {}, "again": {}}, states: {"a": (initial: true), "b": (in: "a", initial: true)}"#,
        r#"start event.start > arm again
           arm event.send port=arm
           again event.send port=again delay=0.75
           on_again event.input port=again > go
           go state.go state=b
           arm_a event.input @a port=arm > outer.start
           outer flow.timer @a seconds=1.0 elapsed> say_outer
           say_outer debug.log @a text="outer"
           arm_b event.input @b port=arm > inner.start
           inner flow.timer @b seconds=0.5 repeat=true elapsed> say_inner
           say_inner debug.log @b text="inner""#,
    )
    .says("30 inner; 60 outer");
}

#[test]
fn locals_are_shared_by_a_calls_branches_and_return_ends_them_all() {
    main_graph(
        r#"functions: {"f": (results: {"all": List(Int)}, locals: {"seen": (type: List(Int))})}"#,
        r#"start event.start > call
           call function.call function=f > say
           say debug.log text="{r}" +r=<call.all
           entry function.entry @f > enough count
           enough flow.wait_until @f condition=`seen.length == 3` > back
           back function.return @f +all=`seen`
           count flow.for @f from=1 to=9 body> add
           add list.push @f name=seen item=<count.index > pause
           pause flow.wait @f seconds=0.1"#,
    )
    .says("12 [1, 2, 3]");
}

#[test]
fn a_recursive_function_can_wait_at_every_depth() {
    main_graph(
        r#"functions: {"sum": (params: {"n": Int}, results: {"total": Int})}"#,
        r#"start event.start > call
           call function.call function=sum +n=4 > say
           say debug.log text="{t}" +t=<call.total
           entry function.entry @sum > test
           test flow.branch @sum condition=`n > 0` +n=<entry.n true> inner
           inner function.call @sum function=sum +n=`m - 1` +m=<entry.n > pause
           pause flow.wait @sum seconds=0.1 > back
           back function.return @sum +total=`t + n` +t=<inner.total +n=<entry.n"#,
    )
    .says("24 10");
}

#[test]
fn values_are_copied_and_arithmetic_is_as_documented() {
    main_graph(
        r#"variables: {"a": (type: List(List(Int)), value: List([List([Int(1)])])), "b": (type: List(List(Int))), "v": (type: Vec2)}"#,
        r#"start event.start > copy
           copy var.set name=b value=`a` > change
           change var.set name=a[0][0] value=2 > lane
           lane var.set name=v.y value=3 > swap
           swap var.set name=v value=`Vec2(v.y, v.x)` > lists
           lists debug.log text="{a} {b} {v}" > sums
           sums debug.log text="{-7 / 2} {-7 % 2} {7 / 2.0} {9223372036854775807 + 1} {1 == 1.0} {{}} {none}""#,
    )
    .says("0 [[2]] [[1]] (3, 0); 0 -3 -1 3.5 -9223372036854775808 true {} none");
}
