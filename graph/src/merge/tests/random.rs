//! Merges of edits that are made from seeds.

use proptest::{collection::vec, prelude::*};

use super::*;
use crate::{
    NodeId, Source, Target, Type,
    document::{Input, Node, Plane, TileMap, Variable},
    edit::{Edit, History, InputKey},
    strategies,
};

const NODES: usize = 6;

/// An edit, as the numbers that choose its kind, its node, its pin, and its value or the other end of its wire.
type Choice = (u8, usize, usize, usize);

fn choices(most: usize) -> impl Strategy<Value = Vec<Choice>> {
    vec((0..10_u8, 0..NODES, 0..2_usize, 0..NODES), 0..most)
}

fn id(number: usize) -> NodeId {
    format!("n{number}").into()
}

/// The edit, and what it writes or relies on. Two sides' edits are independent if they share nothing that either writes.
fn edit((kind, node, pin, other): Choice, author: &str) -> (Edit, Vec<String>, Vec<String>) {
    let (name, target) = (Name::from(["a", "b"][pin]), Target { node: id(other), input: None });
    let (own, both) = (vec![id(node).to_string()], vec![id(node).to_string(), id(other).to_string()]);
    let input = |input| Edit::SetInput { node: id(node), pin: InputKey { name: name.clone(), in_args: false }, input };
    let of_node = |part: &str| vec![format!("{node} {part}")];
    match kind {
        0 => (Edit::RemoveNodes([id(node)].into()), own, Vec::new()),
        1 => {
            let then = [(name, vec![target])].into_iter().collect();
            let (id, node) = (format!("{author}{node}").into(), Node { is: "x".into(), then, ..Node::default() });
            (Edit::AddNode { id, node, at: Some((0, 0)) }, Vec::new(), both[1..].into())
        }
        2 => (Edit::MoveNode { node: id(node), to: (other as i32, 1) }, of_node("place"), Vec::new()),
        3 | 4 => (Edit::ConnectFlow { node: id(node), output: name, target }, of_node(&format!("{pin} {other}")), both),
        5 => (Edit::DisconnectFlow { node: id(node), output: name, target }, of_node(&format!("{pin} {other}")), own),
        6 => (input((other > 0).then_some(Input::Int(other as i64))), of_node(&name), own),
        7 => (input(Some(Input::Wire(Source { node: id(other), pin: "value".into() }))), of_node(&name), both),
        8 => (Edit::SetNote { node: Some(id(node)), note: format!("{author} {other}") }, of_node("note"), own),
        _ => {
            let variable =
                Variable { ty: Type::Int, value: Some(Input::Int(other as i64)), exposed: false, note: String::new() };
            (
                Edit::SetVariable { name: format!("v{node}").into(), variable: (pin > 0).then_some(variable) },
                of_node("variable"),
                Vec::new(),
            )
        }
    }
}

/// An edit that names a node which is gone is left out, as nobody could make it.
fn applied(graph: &Graph, choices: &[Choice], author: &str) -> Graph {
    let (mut graph, mut history) = (graph.clone(), History::default());
    for (edit, _, needs) in choices.iter().map(|choice| edit(*choice, author)) {
        if needs.iter().all(|node| graph.nodes.contains_key(node.as_str())) {
            _ = history.apply(&mut graph, edit);
        }
    }
    graph
}

fn ancestor(choices: &[Choice]) -> Graph {
    let nodes = (0..NODES).map(|number| (id(number), Node { is: "x".into(), ..Node::default() })).collect();
    let choices = Vec::from_iter(choices.iter().copied().filter(|(kind, ..)| *kind > 1));
    applied(&Graph { nodes, ..Graph::default() }, &choices, "base")
}

/// The three texts, as an editor saves a file that has a comment.
fn texts(graphs: Versions<&Graph>) -> Versions<String> {
    let base = text::write(graphs.base).replace("    nodes: {", "    // Kept.\n    nodes:  {");
    let file = File::<Graph>::read("", base.as_bytes()).unwrap();
    graphs.map(|graph| file.original.text_for(graph))
}

fn has_loose_wire(graph: &Graph) -> bool {
    let names = graph.nodes.iter().flat_map(|(id, node)| node.wire_names(id));
    names.into_iter().any(|name| name.split(" > ").any(|end| !graph.nodes.contains_key(end.split('.').next().unwrap())))
}

/// Each side of every conflict, or else the one outcome.
fn outcomes(texts: &Versions<String>) -> (Vec<Graph>, Vec<String>) {
    let (text, conflicts) = merged(&texts.base, &texts.ours, &texts.theirs);
    let kept = |side| String::from_utf8(keep_side("", text.as_bytes(), side).unwrap()).unwrap();
    let has_markers = text.lines().any(|line| line.starts_with("<<<<<<<"));
    assert!(!has_markers || !conflicts.is_empty(), "{text}");
    (if has_markers { Side::BOTH.map(|side| graph(&kept(side))).into() } else { vec![graph(&text)] }, conflicts)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn independent_edits_merge_to_the_result_of_applying_both(start in choices(20), ours in choices(8), mut theirs in choices(12)) {
        let mine = Vec::from_iter(ours.iter().map(|choice| edit(*choice, "ours")));
        let base = ancestor(&start);
        // Two sides that take away one wire and each add another have both led it elsewhere, so a node that ours deletes
        // must keep the wires that theirs has to it.
        theirs.retain(|choice| {
            let (_, writes, needs) = edit(*choice, "theirs");
            let meets = |a: &[String], b: &[String]| a.iter().any(|part| b.contains(part));
            let cuts_twice = |(kind, .., other): Choice, (rival, node, ..): Choice| kind == 5 && rival == 0 && node == other;
            !mine.iter().any(|(_, written, needed)| meets(written, &writes) || meets(written, &needs) || meets(needed, &writes))
                && !ours.iter().any(|own| cuts_twice(*own, *choice) || cuts_twice(*choice, *own))
        });
        let (one, other) = (applied(&base, &ours, "ours"), applied(&base, &theirs, "theirs"));
        let texts = texts(Versions { base: &base, ours: &one, theirs: &other });
        let (text, conflicts) = merged(&texts.base, &texts.ours, &texts.theirs);
        prop_assert_eq!(conflicts, [""; 0]);
        prop_assert!(text.contains("// Kept.\n    nodes:  {"), "{}", text);

        // Which of two new wires runs first has its own test.
        let [found, wanted] = [graph(&text), applied(&one, &theirs, "theirs")].map(|mut graph| {
            graph.nodes.values_mut().flat_map(|node| node.then.values_mut()).for_each(|wires| wires.sort());
            text::write(&graph)
        });
        prop_assert_eq!(found, wanted);
    }

    #[test]
    fn no_outcome_of_any_edits_has_a_loose_wire(start in choices(20), ours in choices(8), theirs in choices(8)) {
        let base = ancestor(&start);
        let texts = texts(Versions { base: &base, ours: &applied(&base, &ours, "ours"), theirs: &applied(&base, &theirs, "theirs") });
        let (outcomes, conflicts) = outcomes(&texts);
        prop_assert!(!outcomes.iter().any(has_loose_wire), "{conflicts:?}");
    }

    #[test]
    fn any_three_graphs_give_whole_outcomes(base in strategies::graph(), ours in strategies::graph(), theirs in strategies::graph()) {
        let texts = texts(Versions { base: &base, ours: &ours, theirs: &theirs });
        for (outcome, own) in outcomes(&texts).0.iter().zip([&ours, &theirs]) {
            prop_assert!(own.nodes.keys().all(|id| base.nodes.contains_key(id) || outcome.nodes.contains_key(id)));
        }
    }

    #[test]
    fn cells_that_only_one_side_has_painted_merge(cells in vec((0..3_u8, 0..2_usize, 0..4_usize, 0..3_usize), 0..24)) {
        let mut tiles = TileMap::new((4, 3), (16, 16));
        tiles.layers.push(tiles.new_layer("ground".into()));
        let painted = |authors: &[u8]| {
            let mut tiles = tiles.clone();
            for (author, plane, x, y) in authors.iter().flat_map(|author| cells.iter().filter(move |cell| cell.0 == *author)) {
                let (plane, words) = [(Plane::Layer(0), ["1", "22h", "."]), (Plane::Collision, ["#", "o", "."])][*plane];
                let is_own = *author == 0 || usize::from(*author) == 1 + (x + y) % 2;
                tiles.paint(plane, *y, |at, _| (at == *x && is_own).then_some(words[usize::from(*author)]));
            }
            text::write(&Level { tiles: Some(tiles), ..Level::default() })
        };
        let (text, conflicts) = merged(&painted(&[0]), &painted(&[0, 1]), &painted(&[0, 2]));
        prop_assert_eq!((text, conflicts), (painted(&[0, 1, 2]), vec![]));
    }
}
