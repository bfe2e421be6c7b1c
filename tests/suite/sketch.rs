//! A short notation for graphs, so that a test reads in one glance.
//!
//! Each line is a node: its id, its type, and then any of these.
//!
//! | Word | Meaning |
//! |---|---|
//! | `pin=value`, `+pin=value` | an entry of `with`, or of `args` |
//! | `@name` | the function or state that it is in |
//! | `output> a b`, `> a b` | the wires of a flow output, or of `out` |
//!
//! A value is a number, a Bool, `"text"`, `` `expression` ``, `<node.pin` for a wire, or else a name.

use wirework_graph::{
    document::{Graph, Input, Node},
    text,
};

/// `header` is the graph's other fields, in RON.
pub fn graph(header: &str, nodes: &str) -> Graph {
    let mut graph: Graph = text::read("test", &format!("Graph(format: 1, nodes: {{}}, {header})")).unwrap();
    for line in nodes.lines().map(words).filter(|words| !words.is_empty()) {
        let (mut node, mut output) = (Node { is: line[1].into(), ..Node::default() }, "");
        for word in &line[2..] {
            if let Some((pin, value)) = word.split_once('=') {
                let (section, pin) = pin.strip_prefix('+').map_or((&mut node.with, pin), |pin| (&mut node.args, pin));
                section.insert(pin.into(), input(value));
            } else if let Some(page) = word.strip_prefix('@') {
                node.page = Some(page.into());
            } else if let Some(name) = word.strip_suffix('>') {
                output = if name.is_empty() { "out" } else { name };
            } else {
                node.then.entry(output.into()).or_default().push((*word).into());
            }
        }
        assert!(graph.nodes.insert(line[0].into(), node).is_none(), "two nodes are called {}", line[0]);
    }
    graph
}

fn words(line: &str) -> Vec<&str> {
    let mut quote = None;
    let separates = move |letter| {
        match quote {
            None if letter == '"' || letter == '`' => quote = Some(letter),
            Some(open) if letter == open => quote = None,
            _ => {}
        }
        letter == ' ' && quote.is_none()
    };
    line.split(separates).filter(|word| !word.is_empty()).collect()
}

fn input(value: &str) -> Input {
    match value.as_bytes()[0] {
        b'"' => Input::Text(value[1..value.len() - 1].into()),
        b'`' => Input::Expr(value[1..value.len() - 1].into()),
        b'<' => Input::Wire(value[1..].into()),
        _ => (value.parse().map(Input::Int).ok())
            .or(value.parse().map(Input::Float).ok().filter(|_| value.contains('.')))
            .or(value.parse().map(Input::Bool).ok())
            .unwrap_or_else(|| Input::Name(value.into())),
    }
}
