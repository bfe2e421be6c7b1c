//! Graphs made from seeds, run by the VM in every mode and by a plain reference evaluator.

mod make;
mod reference;

use wirework_graph::check;

use crate::support::{LIBRARY, Project, main_graph};

pub const TICKS: u64 = 12;

/// A generated graph. Wires and outputs name nodes by index.
pub struct Graph {
    nodes: Vec<Node>,
    /// The `function.entry` of each function.
    functions: Vec<usize>,
}

pub struct Node {
    does: Does,
    function: Option<usize>,
    /// The wires of each output, in the order that [`Does`] gives.
    then: Vec<Vec<Wire>>,
}

#[derive(Clone, Copy)]
pub enum Wire {
    In(usize),
    Break(usize),
}

pub enum Does {
    Start,
    Tick(&'static str, Condition),
    Input(&'static str, Condition),
    Entry,
    Log(Value),
    Set(Variable, Value),
    Capture(Value),
    /// `true`, `false`
    Branch(Condition),
    Sequence,
    /// `body`, `done`
    For(i64),
    /// `body`, `done`
    While(Condition),
    /// Its branches, then `done`.
    Race,
    /// `body`, `out`
    Detach,
    Wait(u64),
    Until(Condition),
    /// With its delay in ticks, and its priority.
    Send(Value, u64, i64),
    Call(usize, Value),
    Return(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    Instance(usize),
    Local,
}

pub enum Value {
    Int(i64),
    Read(Variable),
    /// The one data output of a node.
    Output(usize),
    Operator(char, Box<[Value; 2]>),
}

/// The first value is less than the second.
pub struct Condition(Value, Value);

/// A seed's project, its nodes as text and the lines that it should give, if its graph is valid and ends.
pub fn sample(seed: u64) -> Option<(Project, String, Vec<String>)> {
    let graph = make::graph(seed);
    let (header, nodes) = make::sketch(&graph);
    let project = main_graph(&header, &nodes);
    // The reference recurses as deeply as a flow is long.
    let run = || std::thread::Builder::new().stack_size(256 << 20).spawn(|| reference::run(graph, TICKS));
    let expected = (!check(&project.0, LIBRARY.catalog()).has_errors()).then(run)?.unwrap().join().unwrap()?;
    Some((project, nodes, expected))
}

/// Whether the seed gave a graph that is valid and ends.
fn agrees(seed: u64) -> bool {
    let Some((project, nodes, expected)) = sample(seed) else { return false };
    let lines = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| project.lines(TICKS)));
    assert_eq!(lines.ok(), Some(expected), "seed {seed}:\n{nodes}");
    true
}

/// Set `WIREWORK_SEEDS` to try more.
#[test]
fn generated_graphs_do_what_the_reference_does() {
    let seeds = std::env::var("WIREWORK_SEEDS").map_or(600, |seeds| seeds.parse().unwrap());
    assert!((0..seeds).filter(|seed| agrees(*seed)).count() as u64 > seeds / 2, "too few graphs were usable");
}
