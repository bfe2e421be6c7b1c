//! Large graphs, and what a game allocates. Times are for the benchmarks.

use allocation_counter::measure;
use wirework::Vm;
use wirework_vm::Options;

use crate::support::{Project, main_graph, run_ticks};

fn started(project: &Project) -> Vm<()> {
    project.start(&project.compile(Options::default()))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// A project whose tick 0 spawns this many objects with one graph.
fn crowd(count: usize, header: &str, nodes: &str) -> Project {
    main_graph(
        "",
        &format!(
            "start event.start > many\n many flow.for from=1 to={count} body> make\n make object.spawn prefab=one"
        ),
    )
    .actor("one", header, nodes)
}

/// The bytes that a game still holds after its first ticks.
fn held(project: &Project) -> i64 {
    let mut vm = started(project);
    measure(|| _ = run_ticks(&mut vm, 3)).bytes_current
}

#[test]
fn long_chains_of_steps_and_of_pure_nodes_overflow_no_stack() {
    const LENGTH: usize = 100_000;
    let steps = lines(LENGTH, |i| format!("s{i} var.set name=n value=`n + 1` > s{}", i + 1));
    let sums = lines(LENGTH, |i| format!("p{i} math.add a=<p{}.value b=1", i + 1));
    let ends =
        format!("start event.start > s0\n p{LENGTH} var.get name=n\n s{LENGTH} debug.log text=\"{{v}}\" +v=<p0.value");
    let project = main_graph(r#"variables: {"n": (type: Int)}"#, &[steps, sums, ends].concat());
    assert_eq!(run_ticks(&mut started(&project), 1), format!("0 {}", 2 * LENGTH));
}

#[test]
fn a_pure_value_that_doubles_at_each_node_takes_linear_time() {
    let doubling =
        lines(60, |i| format!("p{i} var.formula value=`if n >= 0 then x + x else x / n` +x=<p{}.value", i + 1));
    let ends = "start event.start > p60\n p60 var.capture value=1 > say\n say debug.log text=\"{v}\" +v=<p0.value";
    main_graph(r#"variables: {"n": (type: Int)}"#, &(doubling + ends)).says(&format!("0 {}", 1u64 << 60));
}

#[test]
fn sequences_that_double_the_work_at_each_node_meet_the_step_limit() {
    let doubling = lines(60, |i| format!("s{i} flow.sequence 1> s{0} 2> s{0}", i + 1));
    let lines = main_graph("", &(doubling + "start event.start > s0\n s60 var.capture"))
        .settings("limits: (steps: 500)")
        .lines(1);
    assert!(lines.len() == 1 && lines[0].starts_with("0 fault"), "{lines:?}");
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let project = crowd(
        200,
        r#"variables: {"n": (type: Int), "xs": (type: List(Int), value: List([Int(0)]))}, inputs: {"ping": {"a": Int, "b": Vec2}},
           functions: {"rest": (params: {"xs": List(Int)})}, states: {"a": (initial: true), "b": ()}"#,
        "tick event.tick > up
         up var.set name=n value=`n + 1` > send
         send event.send port=ping delay=0.05 priority=`n % 2` +a=`n`
         on event.input port=ping busy=restart > roll
         roll random.int max=9 > race
         race flow.race 1> until 2> call
         until flow.wait_until condition=`n % 3 == r` +r=<roll.value
         call function.call function=rest +xs=`xs`
         entry function.entry @rest > pause pause
         pause flow.wait @rest seconds=`xs.length / 30.0` +xs=<entry.xs
         in_a state.after @a seconds=0.1 > to_b
         to_b state.go @a state=b
         in_b event.when_true @b condition=`n % 4 == 0` > to_a
         to_a state.go @b state=a",
    );
    let mut vm = started(&project);
    assert_eq!(run_ticks(&mut vm, 300), "");
    assert_eq!(measure(|| (0..100).for_each(|_| vm.run_tick(&mut ()).unwrap())).count_total, 0);
}

#[test]
fn writing_to_a_list_in_a_loop_copies_nothing() {
    let project = main_graph(
        r#"variables: {"bag": (type: Struct("Bag")), "xs": (type: List(Int))}, functions: {"first": (params: {"xs": List(Int)}, results: {"x": Int}, pure: true),
           "slow": (locals: {"own": (type: List(Int))})}"#,
        "start event.start > fill
         fill var.set name=bag.items value=`filled(100000, 0)` > copy
         copy var.set name=xs value=`filled(100000, 0)` > call
         call function.call function=slow
         tick event.tick > many
         many flow.for from=1 to=100 body> nested
         nested var.set name=bag.items[i] value=`bag.items[i - 1] + first(bag.items) + bag.items.length` +i=<many.index > plain
         plain var.set name=xs[i] value=`first(if i > 5 then xs else bag.items)` +i=<many.index > swap
         swap list.push name=bag.items > pop
         pop list.pop name=bag.items
         entry function.entry @first > back
         back function.return @first +x=`ys[0]` +ys=<entry.xs
         begin function.entry @slow > make
         make var.set @slow name=own value=`filled(100000, 0)` > watch again
         watch flow.wait_until @slow condition=`own[0] < 0`
         again flow.wait @slow > write
         write var.set @slow name=own[0] value=`own[0] + 1` > again",
    )
    .settings(r#"structs: {"Bag": {"items": List(Int)}}"#);
    let mut vm = started(&project);
    assert_eq!(run_ticks(&mut vm, 5), "");
    assert_eq!(measure(|| (0..5).for_each(|_| vm.run_tick(&mut ()).unwrap())).bytes_total, 0);
}

// Tables double as they grow, and the system gives memory only to the part that is used. These counts fill them.
const CROWD: usize = (1 << 15) - 8;

#[test]
fn a_waiting_flow_takes_under_200_bytes() {
    let forever = "forever flow.while condition=true body> pause\n pause flow.wait seconds=60.0";
    let [idle, waiting] =
        ["", "start event.start > forever\n"].map(|start| held(&crowd(CROWD, "", &format!("{start}{forever}"))));
    let each = (waiting - idle) / CROWD as i64;
    assert!((1..200).contains(&each), "{each}");
}

#[test]
fn a_simple_ticking_object_takes_under_200_bytes() {
    let header = r#"variables: {"at": (type: Vec2), "speed": (type: Vec2), "n": (type: Int)}"#;
    let each =
        held(&crowd(CROWD, header, "tick event.tick > go\n go var.set name=at value=`at + speed`")) / CROWD as i64;
    assert!((40..200).contains(&each), "{each}");
}
