//! What collapsing writes, and what it refuses. That behaviour is kept is tested where graphs can run.

use super::*;
use crate::{
    Type,
    refactor::testing::{applied, body, graph, ids, problems},
};

fn sample() -> Graph {
    graph(
        r#"variables: { "hp": (type: Int), "own": (type: Int) }, inputs: { "hit": { "amount": Int } },
        nodes: {
            "on": (is: "event.input", with: { "port": Name("hit") }, then: { "out": ["a"] }),
            "a": (is: "var.capture", with: { "value": Bool(true) }, then: { "out": ["b"] }),
            "b": (is: "var.capture", with: { "value": Float(0.5) }, then: { "out": ["keep"] }),
            "keep": (is: "var.capture", with: { "value": Wire("b.value") }, then: { "out": ["mark"] }),
            "mark": (is: "var.capture", with: { "value": Wire("a.value") }, then: { "out": ["if"] }),
            "if": (is: "flow.branch", with: { "condition": Wire("mark.value") }, then: { "true": ["wait"], "false": ["set"] }),
            "wait": (is: "flow.wait", with: { "seconds": Wire("keep.value") }, then: { "out": ["mine"] }),
            "mine": (is: "var.set", with: { "name": Name("own"), "value": Int(1) }),
            "set": (is: "var.set", with: { "name": Name("hp"), "value": Int(1) }, then: { "out": ["for"] }),
            "for": (is: "flow.for", with: { "to": Wire("get.value") }, then: { "body": ["pass"] }),
            "get": (is: "var.get", with: { "name": Name("hp") }),
            "pass": (is: "flow.wait"),
        },
        layout: { "keep": (100, 40), "mark": (300, 20) }"#,
    )
}

fn function(selection: &str, name: &str) -> Result<Graph, String> {
    let before = sample();
    let edits = collapse_to_function(&before, &body(&before), &Catalog::new(), &ids(selection), name, 1);
    let after = applied(&before, edits.map_err(|error| error.to_string())?);
    assert_eq!(problems(&after), [""; 0]);
    Ok(after)
}

fn placed(selection: &str) -> Result<(Graph, Graph), String> {
    let before = sample();
    let outcome = collapse_to_graph(&before, &body(&before), &Catalog::new(), &ids(selection), "parts/part", 1);
    outcome.map(|(edits, inner)| (applied(&before, edits), inner)).map_err(|error| error.to_string())
}

fn listed(fields: &crate::document::Fields) -> Vec<(&str, Type)> {
    fields.iter().map(|(name, ty)| (name.as_str(), ty.clone())).collect()
}

#[test]
fn two_exits_and_two_inputs_of_one_name_get_distinct_typed_pins() {
    let graph = function("keep mark if", "choose").unwrap();
    let choose = &graph.functions["choose"];
    assert_eq!(listed(&choose.params), [("value", Type::Float), ("value_2", Type::Bool)]);
    assert_eq!(listed(&choose.results), [("seconds", Type::Float), ("exit", Type::Text)]);
    let call = &graph.nodes["b"].then["out"][0].node;
    let switch = &graph.nodes[&graph.nodes[call].then["out"][0].node];
    assert_eq!((&switch.then["yes"], &switch.then["no"]), (&vec!["wait".into()], &vec!["set".into()]));
    assert_eq!((graph.layout[call], graph.layout["keep"]), ((100, 20), (100, 40)));
}

#[test]
fn a_straight_run_needs_no_return_or_switch() {
    let graph = function("set", "reset").unwrap();
    assert_eq!(graph.nodes.len(), sample().nodes.len() + 2);
    assert_eq!(graph.functions["reset"], Default::default());
}

#[test]
fn a_pure_node_goes_in_only_if_its_value_could_change() {
    assert_eq!(function("for pass", "f").unwrap().nodes["get"].page, None);
    assert_eq!(function("set for pass", "f").unwrap().nodes["get"].page, Some("f".into()));
    assert!(function("get", "f").unwrap().functions["f"].pure);
}

#[test]
fn a_refusal_names_the_node_and_the_cause() {
    for (selection, name, reason) in [
        ("", "f", "nothing is selected"),
        ("gone", "f", "there is no node `gone`"),
        ("a", "not", "`not` cannot be a name"),
        ("on a", "f", "`on` starts flows of its own"),
        ("wait set", "f", "`wait` is a second way in"),
        ("for", "f", "`for` runs `pass` from `body` and then goes on, so select `pass` too"),
    ] {
        let error = function(selection, name).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    for (selection, reason) in [
        ("on", "`on` uses `hit`"),
        ("set", "`set` shares `hp`"),
        ("pass", "`for` would go on before"),
        ("b", "`mark` reads `a`"),
        ("get", "`get` is pure"),
    ] {
        let error = placed(selection).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_variable_that_only_the_selection_uses_moves_to_its_graph() {
    let (outer, inner) = placed("wait mine").unwrap();
    assert!(inner.variables.contains_key("own") && !outer.variables.contains_key("own"));
    assert_eq!((problems(&inner), listed(&inner.inputs["run"])), (Vec::new(), vec![("seconds", Type::Float)]));
}
