use proptest::prelude::*;

use super::*;
use crate::{document::Node, signature::Role, strategies, text};

/// Lays out the main page, with every node's pins taken from its wires, but for `flow.for`.
fn diagram(graph: &Graph) -> Diagram {
    let names = |names: &[&str]| names.iter().copied().map(Name::from).collect();
    let repeat = Shape { flow_in: names(&["in", "break"]), flow_out: names(&["body", "done"]), ..Shape::default() };
    let shape_of = |id: &NodeId| (graph.nodes[id].is == *"flow.for").then_some(Cow::Borrowed(&repeat));
    Diagram::new(graph, None, &Catalog::new(), shape_of, |_| None)
}

fn read(nodes: &str, layout: &str) -> Diagram {
    diagram(&text::read("a", &format!("Graph(format: 1, nodes: {{ {nodes} }}, layout: {{ {layout} }})")).unwrap())
}

fn position(diagram: &Diagram, id: &str) -> [f32; 2] {
    diagram.nodes[diagram.find(id).unwrap()].position
}

fn overlap(a: &NodeBox, b: &NodeBox) -> bool {
    (0..2).all(|i| a.position[i] < b.position[i] + b.size[i] && b.position[i] < a.position[i] + a.size[i])
}

#[test]
fn wires_to_missing_pins_and_nodes_still_show() {
    let nodes = r#""a": (is: "x", then: { "out": ["loop", "loop.stop", "gone", "far"] }),
        "loop": (is: "flow.for"), "far": (is: "x", in: "f")"#;
    let diagram = read(nodes, "");
    let ends = diagram
        .wires
        .iter()
        .map(|wire| wire.other.map(|end| (diagram[end].key.name().as_str(), diagram[end].stranded)));
    assert_eq!(Vec::from_iter(ends), [Some(("in", false)), Some(("stop", true)), None, None]);
    assert_eq!(Vec::from_iter(diagram.nodes.iter().map(|node| node.title.as_str())), ["x", "For"]);
}

#[test]
fn the_first_branch_runs_straight_and_values_sit_below_it() {
    let nodes = r#""start": (is: "x", then: { "out": ["loop"] }),
        "loop": (is: "flow.for", then: { "body": ["z_body"], "done": ["end"] }),
        "z_body": (is: "x", with: { "n": Wire("pure.value") }, then: { "out": ["loop.break"] }),
        "pure": (is: "x"), "end": (is: "x")"#;
    let diagram = read(nodes, "");
    let [start, repeat, body, pure, end] = ["start", "loop", "z_body", "pure", "end"].map(|id| position(&diagram, id));
    assert!(start[0] < repeat[0] && repeat[0] < body[0]);
    assert_eq!([start[1], repeat[1]], [body[1]; 2]);
    assert!(end[0] == body[0] && end[1] > body[1]);
    assert!(pure[0] == repeat[0] && pure[1] > repeat[1]);
}

#[test]
fn arranging_keeps_the_order_of_flows_and_takes_frames_and_reroute_points_along() {
    let text = r#"Graph(format: 1,
        nodes: { "a": (is: "x", then: { "out": ["b"] }), "b": (is: "x"), "z": (is: "x") },
        layout: { "a": (1600, 1600), "b": (1760, 1600), "z": (0, 0) },
        comments: { "c": (text: "Both", at: (1500, 1500), size: (900, 900)) },
        reroutes: { "a.out > b": [(1728, 1696)] })"#;
    let arranged = |mut graph: Graph| {
        let edits = diagram(&graph).arrange(&graph, None, &[0, 1, 2], None);
        edits.into_iter().for_each(|edit| crate::edit::History::default().apply(&mut graph, edit).unwrap());
        graph
    };
    let graph = arranged(text::read("a", text).unwrap());
    let ([a, b, z], frame) = (["a", "b", "z"].map(|id| graph.layout[id]), &graph.comments["c"]);
    assert_eq!((z, a.0, b), ((0, 0), 0, (160, a.1)));
    assert_eq!(graph.reroutes["a.out > b"], [(128, a.1 + 96)]);
    assert!(HEADER < frame.at.1 as f32 && frame.at.1 < a.1 && frame.at.0 < 0 && frame.size.0 < 400, "{frame:?}");
    assert_eq!(arranged(graph.clone()), graph);
}

#[test]
fn a_chain_of_100_000_nodes_is_laid_out_in_order() {
    let id = |index: usize| format!("{index:06}");
    let node = |index: usize| {
        let then = [("out".into(), vec![id(index + 1).into()])].into_iter().collect();
        (id(index).into(), Node { is: "x".into(), then, ..Node::default() })
    };
    let diagram = diagram(&Graph { nodes: (0..100_000).map(node).collect(), ..Graph::default() });
    assert!(diagram.nodes.is_sorted_by(|a, b| a.position[0] + a.size[0] < b.position[0]));
}

proptest! {
    #[test]
    fn placed_nodes_stay_and_the_rest_overlap_nothing(mut graph in strategies::graph()) {
        graph.nodes.values_mut().for_each(|node| node.page = None);
        graph.layout.values_mut().for_each(|position| position.1 %= 1000);
        let diagram = diagram(&graph);
        for node in &diagram.nodes {
            match graph.layout.get(&node.id) {
                Some(&(x, y)) => prop_assert_eq!(node.position, [x as f32, y as f32]),
                None => prop_assert!(diagram.nodes.iter().all(|other| other.id == node.id || !overlap(node, other))),
            }
            prop_assert!(node.pins.iter().all(|pin| 0.0 < pin.y && pin.y < node.size[1]));
        }
    }
}

#[test]
fn a_choice_shows_the_options_in_use_and_one_more() {
    let input = |name: String, default| ShapeInput {
        name: name.into(),
        in_args: false,
        role: Role::Data,
        ty: Type::Text,
        inferred: false,
        default,
    };
    let options = (1..=6).flat_map(|n| [input(format!("option{n}"), None), input(format!("if{n}"), Some(true.into()))]);
    let choice = Shape {
        flow_out: (1..=6).map(|n| n.to_string().into()).collect(),
        inputs: ["text", "speaker", "portrait"]
            .map(|name| input(name.into(), None))
            .into_iter()
            .chain(options)
            .collect(),
        ..Shape::default()
    };
    let text = r#"Graph(format: 1, nodes: { "a": (is: "x", with: { "option2": Text("No"), "if2": Bool(false) }) })"#;
    let graph = text::read("a", text).unwrap();
    let diagram = Diagram::new(&graph, None, &Catalog::new(), |_| Some(Cow::Borrowed(&choice)), |_| None);
    let shown = diagram.nodes[0].pins.iter().filter(|pin| pin.is_shown).map(|pin| pin.key.name().as_str());
    assert_eq!(Vec::from_iter(shown), ["1", "2", "3", "text", "speaker", "option1", "option2", "if2", "option3"]);
}
