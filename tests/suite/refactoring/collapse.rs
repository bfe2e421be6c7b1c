//! A collapsed selection gives the same lines as before.

use std::collections::BTreeSet;

use wirework::NodeId;
use wirework_graph::{Documents, check, document::Graph};
use wirework_graph::{
    edit::{Edit, History},
    refactor::{RefactorError, collapse_to_function, collapse_to_graph},
};
use wirework_vm::Options;

use crate::{
    generated,
    support::{LIBRARY, Project, main_graph, run_tick},
};

const MAIN: &str = "main.graph.ron";

#[derive(Clone, Copy, PartialEq)]
pub enum To {
    Function,
    Graph,
}

/// The project with some nodes of the graph in `file` collapsed.
pub fn collapsed(
    documents: &Documents,
    checked: &wirework_graph::model::Checked,
    catalog: &wirework_graph::signature::Catalog,
    (file, selection): (&str, &BTreeSet<NodeId>),
    (to, name): (To, &str),
) -> Result<Documents, RefactorError> {
    let (mut after, graph) = (documents.clone(), &documents.graphs[file]);
    let body = checked.body(file.strip_suffix(".graph.ron").unwrap()).unwrap();
    let edits = if to == To::Function {
        collapse_to_function(graph, body, catalog, selection, name, 5)?
    } else {
        let (edits, inner) = collapse_to_graph(graph, body, catalog, selection, name, 5)?;
        after.graphs.insert(format!("{name}.graph.ron").into(), inner);
        edits
    };
    apply(after.graphs.get_mut(file).unwrap(), edits);
    Ok(after)
}

fn apply(graph: &mut Graph, edits: Vec<Edit>) {
    let mut history = History::default();
    edits.into_iter().for_each(|edit| history.apply(graph, edit).unwrap());
}

fn collapse(project: &Project, selection: &BTreeSet<NodeId>, to: To) -> Result<Project, RefactorError> {
    let checked = check(&project.0, LIBRARY.catalog());
    collapsed(&project.0, &checked, LIBRARY.catalog(), (MAIN, selection), (to, "part")).map(Project)
}

fn ids(words: &str) -> BTreeSet<NodeId> {
    words.split(' ').map(NodeId::from).collect()
}

/// Checks the lines before and after, and gives the project as it is after.
#[track_caller]
fn keeps(project: &Project, selection: &str, to: To, expected: &str) -> Project {
    project.says(expected);
    let after = collapse(project, &ids(selection), to).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(check(&after.0, LIBRARY.catalog()).diagnostics, []);
    after.says(expected);
    after
}

#[test]
fn two_exits_and_two_inputs_of_one_name() {
    let project = main_graph(
        r#"inputs: {"hit": {"n": Int}}"#,
        r#"
        start event.start > small big
        small event.send port=hit +n=1
        big event.send port=hit +n=5 delay=1.0
        hit event.input port=hit > count
        count var.capture value=`n * 2` +n=<hit.n > word
        word var.capture value="hit {n}" +n=<hit.n > sum
        sum var.capture value=`x + 1` +x=<count.value > say
        say debug.log text="{x}" +x=<word.value > wait
        wait flow.wait seconds=0.5 > if
        if flow.branch condition=`x > 5` +x=<sum.value true> high false> low
        high debug.log text="high {x}" +x=<sum.value
        low debug.log text="low"
        "#,
    );
    let lines = "0 hit 1; 30 low; 60 hit 5; 90 high 11";
    let after = keeps(&project, "sum say wait if", To::Function, lines);
    let params = &after.0.graphs[MAIN].functions["part"].params;
    assert_eq!(format!("{:?}", params.0), r#"{"x": Text, "x_2": Int}"#);
    let after = keeps(&project, "sum say wait if", To::Graph, lines);
    assert_eq!(Vec::from_iter(after.0.graphs["part.graph.ron"].outputs.keys().map(|it| it.as_str())), ["no", "yes"]);
}

#[test]
fn a_pure_node_is_still_evaluated_afresh_on_both_sides() {
    let project = main_graph(
        r#"variables: {"n": (type: Int)}"#,
        r#"
        start event.start > a
        get var.get name=n
        next math.add a=<get.value b=1
        a var.set name=n value=<next.result > b
        b var.set name=n value=<next.result > say
        say debug.log text="{x}" +x=<next.result
        "#
        .replace(".result", &format!(".{}", LIBRARY.catalog().get("math.add").unwrap().outputs[0]))
        .as_str(),
    );
    for selection in ["a b", "a b next get", "b say", "next", "next get"] {
        keeps(&project, selection, To::Function, "0 3");
    }
}

#[test]
fn a_flow_that_ends_inside_does_not_go_on_after_the_call() {
    let project = main_graph(
        "",
        r#"
        start event.start > for
        for flow.for from=1 to=4 body> odd
        odd flow.branch condition=`i % 2 == 1` +i=<for.index true> once
        once flow.once > say
        say debug.log text="{i}" +i=<for.index
        "#,
    );
    keeps(&project, "odd", To::Function, "0 1");
    keeps(&project, "once", To::Function, "0 1");
}

#[test]
fn a_value_reaches_the_next_step_of_a_sequence() {
    let project = main_graph(
        "",
        r#"
        start event.start > steps
        steps flow.sequence 1> keep 2> say
        keep var.capture value=7 > wait
        wait flow.wait seconds=0.1
        say debug.log text="{x}" +x=<keep.value
        "#,
    );
    keeps(&project, "keep wait", To::Function, "6 7");
}

#[test]
fn a_local_that_is_only_read_is_passed_in() {
    let project = main_graph(
        r#"functions: {"f": (locals: {"l": (type: Int)})}"#,
        r#"
        start event.start > call
        call function.call function=f
        f function.entry @f > set
        set var.set @f name=l value=4 > keep
        keep var.capture @f value=1 > say
        say debug.log @f text="{l} {x}" +x=<keep.value
        "#,
    );
    keeps(&project, "say", To::Function, "0 4 1");
    let refusal = collapse(&project, &ids("set"), To::Function).err().unwrap();
    assert_eq!(refusal.to_string(), "`set` changes the local `l`, which another function cannot");
}

#[test]
fn whole_flows_move_to_a_graph_with_their_events_and_variables() {
    let project = main_graph(
        r#"variables: {"n": (type: Int, value: Int(4)), "step": (type: Int, value: Int(2))}"#,
        r#"
        start event.start > send
        send event.send port=ping delay=`step` > wide
        wide event.broadcast port=ping delay=1.0
        ping event.input port=ping > add
        add var.set name=n value=`n + step` > say
        say debug.log text="{n}"
        "#,
    );
    let after = keeps(&project.settings(r#"events: {"ping": {}}"#), "ping add say", To::Graph, "60 6; 120 8");
    assert_eq!((after.0.graphs[MAIN].variables.len(), after.0.graphs["part.graph.ron"].variables.len()), (1, 2));
}

fn lines(project: &Project) -> Vec<String> {
    let mut vm = project.start(&project.compile(Options::default()));
    (0..=generated::TICKS).flat_map(|_| run_tick(&mut vm)).collect()
}

/// A node, and some of those that its wires lead to.
pub fn region(graph: &Graph, random: &mut fastrand::Rng) -> BTreeSet<NodeId> {
    let mut region = BTreeSet::from_iter(random.choice(graph.nodes.keys()).cloned());
    for _ in 0..random.usize(..8) {
        let wires = region.iter().flat_map(|id| graph.nodes[id].then.values().flatten());
        region.extend(random.choice(Vec::from_iter(wires.map(|target| target.node.clone()))));
    }
    region
}

/// Set `WIREWORK_SEEDS` to try more.
#[test]
fn generated_graphs_do_the_same_with_any_part_collapsed() {
    let seeds = std::env::var("WIREWORK_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    let collapses = |seed: u64| {
        let Some((project, nodes, expected)) = generated::sample(seed) else { return 0 };
        let (checked, mut random) = (check(&project.0, LIBRARY.catalog()), fastrand::Rng::with_seed(seed));
        let regions: BTreeSet<_> = (0..20).map(|_| region(&project.0.graphs[MAIN], &mut random)).collect();
        let same = regions.iter().filter_map(|region| {
            let [after, placed] = [To::Function, To::Graph]
                .map(|to| collapsed(&project.0, &checked, LIBRARY.catalog(), (MAIN, region), (to, "part")));
            // Ports change the order of lines within a tick, so a placed graph is only checked.
            let is_valid = |placed| !check(&placed, LIBRARY.catalog()).has_errors();
            assert!(placed.map_or(true, is_valid), "seed {seed}, placing {region:?}:\n{nodes}");
            assert_eq!(lines(&Project(after.ok()?)), expected, "seed {seed}, collapsing {region:?}:\n{nodes}");
            Some(())
        });
        same.count()
    };
    let tried: usize = (0..seeds).map(collapses).sum();
    assert!(tried as u64 > seeds / 2, "only {tried} selections could be collapsed");
}
