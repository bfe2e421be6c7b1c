//! Machine code does what the interpreter does. Every behaviour test checks that; these go where the two change over.

use std::sync::Arc;

use wirework::{Backend, Compiled, Creation, Host, List, Output, Vm, node};
use wirework_graph::check;
use wirework_vm::Options;

use crate::support::{Project, main_graph, run_tick, run_ticks};

/// All that some ticks say, with each fault's whole report. It must be the same on each backend, as must the state.
fn reports(project: &Project, ticks: u64) -> Vec<String> {
    let [interpreted, others @ ..] = [Backend::Vm, Backend::Native, Backend::Eager].map(|backend| {
        let compiled = project.compile(Options::default());
        let mut vm = project.start(&compiled);
        vm.set_backend(backend);
        let halts: Vec<_> =
            (0..=ticks).filter_map(|_| vm.run_tick(&mut ()).err()).map(|halt| halt.to_string()).collect();
        assert!(backend != Backend::Eager || compiled.machine_code_size() > 0, "nothing was compiled");
        let line = |output| match output {
            Output::Log { text, .. } => text.to_string(),
            Output::Fault(fault) => format!("{} at {} in {} calls", fault.cause, fault.at.node, fault.trail.len() - 1),
            other => format!("{other:?}"),
        };
        (vm.take_output().map(line).chain(halts.into_iter().take(1)).collect::<Vec<_>>(), vm.image().ok())
    });
    others.iter().for_each(|other| assert_eq!(*other, interpreted));
    interpreted.0
}

/// Logs each expression for each pair of the values.
fn for_all_pairs(ty: &str, values: &str, expressions: &[&str]) -> Vec<String> {
    let shown: Vec<_> = expressions.iter().map(|expression| format!("{{{expression}}}")).collect();
    let project = main_graph(
        &format!(r#"variables: {{"all": (type: List({ty})), "a": (type: {ty}), "b": (type: {ty})}}"#),
        &format!(
            "start event.start > fill
             fill var.set name=all value=`[{values}]` > first
             first flow.for_each list=`all` body> second
             second flow.for_each list=`all` body> set_a
             set_a var.set name=a value=<first.item > set_b
             set_b var.set name=b value=<second.item > say
             say debug.log text=\"{}\"",
            shown.join(" ")
        ),
    );
    reports(&project, 0)
}

#[test]
fn a_recursion_that_returns_early_counts_its_calls_and_its_depth_alike() {
    let cases = [
        ("Int", "n < 2", "n", "f(n - 1, m) + f(n - 2, m)", "55"),
        ("Int", "not (n > m)", "7", "f(n - 1, m) + 1", "14"),
        ("Int", "n == 0", "m", "f(n - 1, m * 2)", "3072"),
        ("Float", "n < 0.5", "m", "f(n / 2, m + n)", "22.375"),
    ];
    let with_pins = |expression: &str| {
        let pins =
            ["n", "m"].into_iter().filter(|pin| expression.split(|it: char| !it.is_alphabetic()).any(|it| it == *pin));
        pins.fold(format!("`{expression}`"), |all, pin| format!("{all} +{pin}=<f.{pin}"))
    };
    for (ty, test, early, rest, result) in cases {
        let project = main_graph(
            &format!(
                r#"functions: {{"f": (params: {{"n": {ty}, "m": {ty}}}, results: {{"value": {ty}}}, pure: true)}}"#
            ),
            &format!(
                "tick event.tick > say
                 say debug.log text=\"{{f(10, 3)}}\"
                 f function.entry @f > test
                 test flow.branch @f condition={} true> early false> rest
                 early function.return @f +value={}
                 rest function.return @f +value={}",
                with_pins(test),
                with_pins(early),
                with_pins(rest),
            ),
        );
        assert_eq!(reports(&project, 2), [result; 2]);
        for limits in ["call_depth: 5", "steps: 5"] {
            let lines = reports(&Project(project.0.clone()).settings(&format!("limits: ({limits})")), 2);
            assert!(lines[0].contains(" calls"), "{lines:?}");
        }
    }
}

#[test]
fn many_timers_that_are_due_together_wake_in_order_whatever_each_does() {
    let sleeper = |wait: &str| {
        format!(
            "start event.start > nap
             nap flow.wait seconds=`{wait} / 60.0` > count
             count var.set name=global.sum value=`global.sum * 31 + 100 / (id + wakes - 40)` > more
             more var.set name=wakes value=`wakes + 1` > odd
             odd flow.branch condition=`(id + wakes) % 11 == 0` true> say false> nap
             say debug.log text=\"{{id}} {{global.sum}}\" > other
             other flow.wait seconds=0.05 > count"
        )
    };
    let variables = r#"variables: {"id": (type: Int, exposed: true), "wakes": (type: Int)}"#;
    let spawning = "start event.start > each
                    each flow.for from=0 to=30 body> a body> b
                    a object.spawn prefab=a +id=<each.index
                    b flow.branch condition=`i % 9 == 0` +i=<each.index true> c
                    c object.spawn prefab=b +id=<each.index";
    let project = (main_graph("", spawning).settings(r#"globals: {"sum": (type: Int)}"#))
        .graph("a", variables, &sleeper("(1 + id / 12)"))
        .graph("b", variables, &sleeper("2"))
        .prefab("a", r#"behaviours: [(graph: "a")]"#)
        .prefab("b", r#"behaviours: [(graph: "b")]"#);
    let lines = reports(&project, 40);
    assert!(lines.len() > 60 && lines.iter().any(|line| line.contains("divided by zero")), "{lines:?}");
}

const TESTS: [&str; 8] = [
    "a < b",
    "a <= b",
    "a > b",
    "a >= b",
    "a == b",
    "a != b",
    "if a < b then 1 else 2",
    "if not (a >= b) then 1 else 2",
];

#[test]
fn every_operation_on_ints_agrees_at_the_edges() {
    let values = "0, 1, -1, 2, -7, 9007199254740993, 9223372036854775807, -9223372036854775807 - 1";
    let sums =
        ["a + b", "a - b", "a * b", "-a", "abs(a)", "min(a, b)", "max(a, b)", "a + 0.0", "a / -1", "a % -1", "a / 7"];
    let dividing = ["if b == 0 then 0 else a / b", "if b == 0 then 0 else a % b", "a % 10", "a / 8", "a % -8"];
    let lines = for_all_pairs("Int", values, &[&sums[..], &dividing, &TESTS].concat());
    assert_eq!(lines.len(), 64);
    assert!(lines[7 * 8 + 2].contains(" -9223372036854775808 0 -8 "), "the least Int over -1: {}", lines[58]);
}

#[test]
fn every_operation_on_floats_agrees_at_the_edges() {
    let values = "0.0, -0.0, 0.5, -2.5, 0.49999999999999994, 1e19, -1e300, 5e-324, 1.0 / 0.0, -1.0 / 0.0, 0.0 / 0.0";
    let sums = ["a + b", "a - b", "a * b", "a / b", "a % b", "a + b * 0.1", "-a", "abs(a)", "sqrt(a)", "min(a, b)"];
    let others = ["max(a, b)", "floor(a)", "ceil(a)", "round(a)", "truncate(a)", "distance(Vec2(a, b), Vec2(0, 0))"];
    let range = ["if a < 0 or a > 640 then 1 else 2"];
    assert_eq!(for_all_pairs("Float", values, &[&sums[..], &others, &range, &TESTS].concat()).len(), 121);
}

/// `down(n, mode)` adds up to `n` by recursion. At the bottom it divides by zero in mode 1, and waits in mode 2.
fn recursion(calls: &str) -> Project {
    main_graph(
        r#"functions: {"down": (params: {"n": Int, "mode": Int}, results: {"sum": Int, "path": List(Int)})}"#,
        &format!(
            "down function.entry @down > bottom
             bottom flow.branch @down condition=`n == 0` +n=<down.n true> waits false> again
             waits flow.branch @down condition=`mode == 2` +mode=<down.mode true> nap false> zero
             nap flow.wait @down > zero
             zero function.return @down +mode=<down.mode +sum=`0 / (mode - 1)`
             again function.call @down function=down +m=<down.n +n=`m - 1` +mode=<down.mode > add
             add function.return @down +n=<down.n +rest=<again.sum +sum=`n + rest` +path=`[n]`
             say debug.log text=\"{{sum}} {{path}}\" +sum=<call.sum +path=<call.path
             start event.start > {calls}"
        ),
    )
}

#[test]
fn calls_go_as_deep_as_the_limit_and_fault_or_wait_at_any_depth() {
    for depth in [1, 47, 48, 49, 200, 999] {
        let call = |mode| recursion(&format!("call\n call function.call function=down +n={depth} +mode={mode} > say"));
        let sum = [format!("{} [{depth}]", depth * (depth + 1) / 2)];
        assert_eq!(reports(&call(0), 0), sum);
        assert_eq!(reports(&call(1), 0), [format!("an Int was divided by zero at zero in {} calls", depth + 1)]);
        assert_eq!(reports(&call(2), 1), sum);
    }
    let too_deep = reports(&recursion("call\n call function.call function=down +n=1000 +mode=0 > say"), 0);
    assert!(
        matches!(&too_deep[..], [fault] if fault.ends_with("`call_depth`) at again in 1000 calls")),
        "{too_deep:?}"
    );
}

#[test]
fn recursion_far_past_the_usual_limit_needs_no_more_of_the_machines_stack() {
    let project = recursion("call\n call function.call function=down +n=100000 +mode=0 > say");
    let run = move || reports(&project.settings("limits: (call_depth: 200000)"), 0);
    let lines = std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
    assert_eq!(lines, ["5000050000 [100000]"]);
}

#[test]
fn loops_that_turn_hot_on_the_way_stop_on_the_very_step_of_the_limit() {
    for steps in [9_999, 20_000, 20_001, 20_099, 20_100, 20_101] {
        let project = main_graph(
            r#"variables: {"passes": (type: Int), "sum": (type: Float)}"#,
            r#"start event.start > outer
               outer flow.for from=100 to=1 step=-1 body> inner done> say
               inner flow.for from=1 to=400 step=2 body> count
               count var.set name=passes value=`passes + 1` > add
               add var.set name=sum value=`sum + i * 0.5 + j` +i=<outer.index +j=<inner.index
               say debug.log text="{passes} {sum}""#,
        );
        let lines = reports(&project.settings(&format!("limits: (steps: {steps})")), 0);
        assert_eq!(lines == ["20000 4505000"], steps >= 20_100, "with {steps}: {lines:?}");
    }
}

#[test]
fn a_list_that_is_shared_grown_or_replaced_in_a_loop_is_found_again() {
    let project = main_graph(
        r#"variables: {"list": (type: List(Int), value: List([Int(0)])), "copy": (type: List(Int)), "sum": (type: Int)}"#,
        r#"start event.start > each
           each flow.for from=0 to=4000 body> write done> say
           write var.set name=list[0] value=`list[0] + 1` > share
           share var.set name=copy value=`list` > change
           change var.set name=list[0] value=`list[0] + 2` > grows
           grows flow.branch condition=`i % 100 == 0` +i=<each.index true> grow false> add
           grow list.push name=list item=<each.index > add
           add var.set name=sum value=`sum + list[0] - copy[0] + list[list.length - 1] - list.length`
           say debug.log text="{sum} {copy[0]}" > beyond
           beyond var.set name=list[list.length] value=1"#,
    );
    assert_eq!(reports(&project, 0), ["7725960 12001", "there is no item 42 in a list of 42 at beyond in 0 calls"]);
}

#[test]
fn a_batch_goes_on_past_rows_that_fault_spawn_and_despawn() {
    let project = main_graph(
        "",
        "start event.start > each
         each flow.for from=1 to=700 body> make
         make object.spawn prefab=cell +n=<each.index",
    )
    .actor(
        "cell",
        r#"variables: {"n": (type: Int, exposed: true), "x": (type: Float), "seen": (type: List(Int), value: List([Int(0)]))}"#,
        "first event.tick order=1 > move
         move var.set name=x value=`x + n * 0.25` > note
         note var.set name=seen[0] value=`seen[0] + n` > split
         split flow.branch condition=`n % 97 == 0` true> child false> dies
         child object.spawn prefab=cell +n=1001
         dies flow.branch condition=`n % 89 == 0 and x > 100` true> die
         die object.despawn
         second event.tick order=2 > divide
         divide var.set name=x value=`x + 1000 / (n - 350) + seen[0]`",
    );
    assert_eq!(reports(&project, 8), ["an Int was divided by zero at divide in 0 calls"; 8]);
}

#[test]
fn code_that_is_longer_or_wider_than_a_region_hands_over_in_between() {
    let capture = |n: usize| format!("c{n} var.capture value=`total * 3 + {n}` > s{n}\n");
    let set = |n: usize| format!("s{n} var.set name=total value=`(total + v) % 1009` +v=<c{n}.value > c{}\n", n + 1);
    let add = |n: usize| format!("c{} var.set name=sum value=`sum + v` +v=<c{n}.value > c{}\n", n + 300, n + 301);
    let chain: String = (0..300).flat_map(|n| [capture(n), set(n), add(n)]).collect();
    let nodes = format!("tick event.tick > c0\n {chain} c600 debug.log text=\"{{sum}}\"");
    let project = main_graph(r#"variables: {"total": (type: Int), "sum": (type: Int)}"#, &nodes);
    let sum = (0..300).fold((0, 0), |(total, sum), n| ((total * 4 + n) % 1009, sum + total * 3 + n)).1;
    assert_eq!(reports(&project, 2)[0], sum.to_string());
}

#[test]
fn events_in_a_burst_stop_at_the_same_limits() {
    let ping_pong = |limits: &str| {
        let project = main_graph(
            r#"variables: {"last": (type: Int)}, inputs: {"ball": {"n": Int}}"#,
            r#"start event.start > serve
               serve event.send port=ball +n=1
               ball event.input port=ball > keep
               keep var.set name=last value=<ball.n > back
               back event.send port=ball +m=<ball.n +n=`m + 1`
               tick event.tick > say
               say debug.log text="{last}""#,
        );
        reports(&project.settings(&format!("limits: ({limits})")), 1)
    };
    assert_eq!(ping_pong("sends: 9000")[1], "9000");
    assert!(ping_pong("steps: 70")[0].contains("more than 7000 steps"));
}

const COUNTER: &str = r#"variables: {"n": (type: Int)}"#;
const COUNTING: &str = "tick event.tick > add\n add var.set name=n value=`n + 1`";

#[test]
fn only_what_is_hot_is_compiled_and_never_with_probes() {
    let project = main_graph(COUNTER, COUNTING);
    for (backend, probes) in [(Backend::Native, false), (Backend::Vm, false), (Backend::Eager, true)] {
        let compiled = project.compile(Options { probes, ..Options::default() });
        let mut vm = project.start(&compiled);
        vm.set_backend(backend);
        run_ticks(&mut vm, 100);
        assert_eq!(compiled.machine_code_size(), 0);
        run_ticks(&mut vm, 4000);
        assert_eq!(compiled.machine_code_size() > 0, backend == Backend::Native && backend.is_available());
    }
}

#[test]
fn threads_share_one_programs_code_while_it_is_being_made() {
    let project = main_graph(COUNTER, COUNTING);
    let compiled = project.compile(Options::default());
    let run = || {
        let mut vm = project.start(&compiled);
        run_ticks(&mut vm, 5000);
        vm.image().unwrap()
    };
    let images = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(run)).map(|thread| thread.join().unwrap()));
    assert!(images.iter().all(|image| *image == images[0]) && compiled.machine_code_size() > 0);
}

/// Counts the pages that are executable and have no file, in a process that runs nothing else.
#[cfg(target_os = "linux")]
#[test]
fn reloading_frees_the_old_code() {
    const ALONE: &str = "WIREWORK_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let ran = again.args(["--exact", "backends::reloading_frees_the_old_code"]).env(ALONE, "1").output().unwrap();
        return assert!(String::from_utf8_lossy(&ran.stdout).contains("1 passed"), "{ran:?}");
    }
    let code_bytes = || -> u64 {
        let size = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [span, "r-xp", _, _, "0"] => {
                span.split('-').map(|at| u64::from_str_radix(at, 16).unwrap()).reduce(|a, b| b - a)
            }
            _ => None,
        };
        std::fs::read_to_string("/proc/self/maps").unwrap().lines().filter_map(size).sum()
    };
    let project = main_graph(COUNTER, COUNTING);
    let mut vm = project.start(&project.compile(Options::default()));
    vm.set_backend(Backend::Eager);
    run_ticks(&mut vm, 2);
    let first = code_bytes();
    for _ in 0..20 {
        vm.reload(&mut (), &project.compile(Options::default())).unwrap();
        assert_eq!(code_bytes(), 0);
        run_tick(&mut vm);
        assert!(first > 0 && code_bytes() == first);
    }
}

node! {
    /// Adds an item to a list, and then panics.
    fn explode(list: &mut List, number: i64) {
        list.push(number.into());
        panic!("exploded at {number}")
    }
}

#[test]
fn a_nodes_panic_is_a_fault_of_its_flow_and_its_variable_is_kept() {
    let mut library = wirework::nodes::core::<()>();
    library.add("test.explode", explode());
    let project = main_graph(
        r#"variables: {"list": (type: List(Int), value: List([Int(1)]))}"#,
        r#"start event.start > burst
           burst test.explode name=list number=3 > never
           never debug.log text="never"
           tick event.tick > say
           say debug.log text="{list}""#,
    );
    let compiled = Compiled::new(&check(&project.0, library.catalog()), Arc::new(library), Options::default()).unwrap();
    for backend in [Backend::Vm, Backend::Eager] {
        let mut vm = project.start(&compiled);
        vm.set_backend(backend);
        vm.run_tick(&mut ()).unwrap();
        let said: Vec<_> = vm.take_output().collect();
        let cause = "the node's Rust function panicked: exploded at 3";
        assert!(matches!(&said[..], [Output::Fault(fault)] if fault.cause == cause && fault.at.node == *"burst"));
        assert_eq!(run_ticks(&mut vm, 1), "1 [1, 3]");
    }
}

struct Fragile;

impl Host for Fragile {
    fn created(&mut self, creation: &Creation) {
        assert!(creation.object.serial() < 2, "no room");
    }
}

#[test]
fn a_panic_of_the_host_itself_comes_out_of_machine_code_as_a_panic() {
    let library = Arc::new(wirework::nodes::core::<Fragile>());
    let project = main_graph("", "start event.start > make\n make object.spawn prefab=thing").prefab("thing", "");
    let mut vm =
        Vm::new(&Compiled::new(&check(&project.0, library.catalog()), library, Options::default()).unwrap(), 0);
    vm.set_backend(Backend::Eager);
    vm.spawn_graph(&mut Fragile, "main").unwrap();
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| vm.run_tick(&mut Fragile))).unwrap_err();
    assert_eq!(panic.downcast_ref::<&str>(), Some(&"no room"));
}
