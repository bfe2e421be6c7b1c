//! Small functions are copied into their callers, and nothing that a graph can see changes.

use wirework_vm::Options;

use crate::support::{Project, main_graph};

const FUNCTIONS: &str = r#"variables: {"total": (type: Int)}, functions: {
    "limit": (params: {"n": Int, "most": Int}, results: {"n": Int}, pure: true),
    "swap": (params: {"at": Vec2, "n": Int}, results: {"n": Int, "at": Vec2}, pure: true),
    "tally": (params: {"n": Int}, results: {"odd": Bool}, locals: {"twice": (type: Int, value: Int(1))}),
    "share": (params: {"n": Int}, results: {"n": Int}, pure: true),
    "outer": (results: {"n": Int}, pure: true),
}"#;

const BODIES: &str = "
    limit function.entry @limit > over
    over flow.branch @limit condition=`n > most` +n=<limit.n +most=<limit.most true> most false> same
    most function.return @limit +n=<limit.most
    same function.return @limit +n=<limit.n
    swap function.entry @swap > swapped
    swapped function.return @swap +n=<swap.n +from=<swap.at +at=`Vec2(from.y, from.x)`
    tally function.entry @tally > double
    double var.set @tally name=twice value=`twice + n * 2` +n=<tally.n > add
    add var.set @tally name=total value=`total + twice` > odd
    odd flow.branch @tally condition=`n % 2 == 1` +n=<tally.n true> yes
    yes function.return @tally +odd=true
    share function.entry @share > shared
    shared function.return @share +of=<share.n +n=`12 / of`
    outer function.entry @outer > inner
    inner function.return @outer +n=`limit(9, 4)`
";

fn project(nodes: &str) -> Project {
    main_graph(FUNCTIONS, &format!("{BODIES}{nodes}"))
}

fn calls(project: &Project, optimise: bool) -> usize {
    project.compile(Options { optimise, probes: false }).disassemble().matches(" Call {").count()
}

#[test]
fn copied_functions_keep_their_results_locals_and_writes() {
    let project = project(
        r#"start event.start > each
           each flow.for from=1 to=3 body> count done> turn
           count function.call function=tally +n=<each.index > say
           say debug.log text="{limit(limit(i * 2, 5), i + 2)} {odd} {total}" +i=<each.index +odd=<count.odd
           turn debug.log text="{at} {n}" +at=<turned.at +n=<turned.n
           turned function.call function=swap +at=`Vec2(1.0, 2.0)` +n=7"#,
    );
    project.says("0 2 true 3; 0 4 false 8; 0 5 true 15; 0 (2, 1) 7");
    assert_eq!((calls(&project, false), calls(&project, true)), (6, 0));
}

#[test]
fn a_function_that_can_fault_stays_a_call() {
    let project = project(
        r#"start event.start > say
                             say debug.log text="{share(4)} {share(0)}""#,
    );
    project.says("0 fault shared");
    assert_eq!(calls(&project, true), 2);
}

#[test]
fn a_copied_call_counts_towards_the_limits() {
    let nodes = r#"start event.start > say
                   say debug.log text="{limit(1, 2)} {limit(3, 2)}" > deeper
                   deeper debug.log text="{outer()}""#;
    project(nodes).says("0 1 2; 0 4");
    project(nodes).settings("limits: (call_depth: 1)").says("0 1 2; 0 fault inner");
    project(nodes).settings("limits: (steps: 1)").says("0 fault say");
}

#[test]
fn tick_handlers_run_copied_functions_for_each_instance() {
    let nodes = r#"tick event.tick when=`total < 8` > count
                   count function.call function=tally +n=`limit(total, 2)` > say
                   say debug.log text="{total}""#;
    project(nodes).says("1 1; 2 4; 3 9");
}
