//! Helpers for this module's tests. The catalog has only the control nodes.

use std::collections::BTreeSet;

use crate::{
    Documents, NodeId, check,
    document::Graph,
    edit::{Edit, History},
    model::Body,
    signature::Catalog,
    text,
};

pub fn graph(fields: &str) -> Graph {
    text::read("test", &format!("Graph(format: 1, {fields})")).unwrap()
}

pub fn ids(words: &str) -> BTreeSet<NodeId> {
    words.split_whitespace().map(NodeId::from).collect()
}

fn checked(graph: &Graph) -> crate::model::Checked {
    let documents = Documents { graphs: [("main.graph.ron".into(), graph.clone())].into(), ..Documents::default() };
    check(&documents, &Catalog::new())
}

pub fn body(graph: &Graph) -> Body {
    checked(graph).body("main").unwrap().clone()
}

pub fn problems(graph: &Graph) -> Vec<String> {
    checked(graph).diagnostics.iter().map(ToString::to_string).collect()
}

/// The graph after some edits, which must undo and redo as one step.
pub fn applied(before: &Graph, edits: Vec<Edit>) -> Graph {
    let (mut graph, mut history) = (before.clone(), History::default());
    edits.into_iter().for_each(|edit| history.apply(&mut graph, edit).unwrap());
    history.end_gesture(&graph);
    let after = text::write(&graph);
    history.undo(&mut graph);
    assert_eq!(text::write(&graph), text::write(before));
    history.redo(&mut graph);
    assert_eq!(text::write(&graph), after);
    graph
}
