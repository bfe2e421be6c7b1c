use proptest::{
    collection::{btree_set, vec},
    option,
    prelude::*,
};

use super::*;
use crate::{
    Type,
    strategies::{self, fields, function, id, input, name, node, position, state, target, variable},
    text::{self, File},
};

const TEXT: &str = r#"// Written by hand.
Graph(
    format: 1,
    nodes: {
        "c": (is: "mod.unknown", args: { "x": Wire("b.value"), "y": Wire("gone.value") }), // kept
        "a": (is: "event.start", then: { "out": ["b", "c"], "other": ["b.break"] }),
        /* in between */
        "b": (is: "random.int", with: { "max": Int(0x10) }),
    },
    layout: { "b": (240, 0), "a": (0, 0) }
)"#;

fn graph() -> Graph {
    text::read("a", TEXT).unwrap()
}

fn move_to(x: i32) -> Edit {
    Edit::MoveNode { node: "a".into(), to: (x, 0) }
}

#[test]
fn removing_a_node_removes_its_wires_and_no_others() {
    let mut file = File::<Graph>::read("a", TEXT.as_bytes()).unwrap();
    History::default().apply(&mut file.document, Edit::RemoveNodes(["b".into()].into())).unwrap();
    let expected = r#"// Written by hand.
Graph(
    format: 1,
    nodes: {
        "c": (is: "mod.unknown", args: { "y": Wire("gone.value") }), // kept
        "a": (is: "event.start", then: { "out": ["c"] }),
        /* in between */
    },
    layout: { "a": (0, 0) }
)"#;
    assert_eq!(file.text(), expected);
}

#[test]
fn a_gesture_is_one_step() {
    let (mut edited, mut history) = (graph(), History::default());
    (1..50).for_each(|x| history.apply(&mut edited, move_to(x)).unwrap());
    history.end_gesture(&edited);
    history.apply(&mut edited, move_to(99)).unwrap();

    assert!(history.undo(&mut edited));
    assert_eq!(edited.layout["a"], (49, 0));
    assert!(history.undo(&mut edited));
    assert_eq!((&edited, history.version()), (&graph(), Version::default()));
    assert!(!history.undo(&mut edited));
}

#[test]
fn a_gesture_that_comes_to_nothing_keeps_what_can_be_redone() {
    let (mut edited, mut history) = (graph(), History::default());
    history.apply(&mut edited, move_to(5)).unwrap();
    history.undo(&mut edited);

    history.apply(&mut edited, move_to(7)).unwrap();
    history.cancel_gesture(&mut edited);
    assert_eq!(edited, graph());
    history.apply(&mut edited, move_to(7)).unwrap();
    history.apply(&mut edited, move_to(0)).unwrap();
    history.end_gesture(&edited);
    assert_eq!((history.can_undo(), history.version()), (false, Version::default()));

    assert!(history.redo(&mut edited));
    assert_eq!(edited.layout["a"], (5, 0));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let add = |id: &str| Edit::AddNode { id: id.into(), node: Node::default(), at: None };
    let generic = Some([("p".into(), Type::list(Type::UNKNOWN))].into_iter().collect());
    let cases = [
        (add("a"), EditError::IdTaken("a".into())),
        (add("a.b"), EditError::BadId("a.b".into())),
        (Edit::RemoveNodes(["a".into(), "z".into()].into()), EditError::NoSuchNode("z".into())),
        (
            Edit::SetPort { direction: Direction::Input, name: "hit".into(), params: generic },
            EditError::UnknownType("p".into()),
        ),
    ];
    for (edit, error) in cases {
        let mut edited = graph();
        assert_eq!(History::default().apply(&mut edited, edit), Err(error));
        assert_eq!(edited, graph());
    }
}

#[test]
fn new_ids_are_readable_and_unused() {
    let mut graph = graph();
    assert_eq!(new_node_id(&graph, "flow.wait_until", 10).as_str(), "wait_until_b000");
    graph.nodes.insert("wait_until_b000".into(), Node::default());
    assert_eq!(new_node_id(&graph, "flow.wait_until", 10).as_str(), "wait_until_c000");
}

fn edit() -> impl Strategy<Value = Edit> {
    let direction = prop_oneof![Just(Direction::Input), Just(Direction::Output)];
    let pin = (name(), any::<bool>()).prop_map(|(name, in_args)| InputKey { name, in_args });
    let on_nodes = prop_oneof![
        (id(), node(), option::of(position())).prop_map(|(id, node, at)| Edit::AddNode { id, node, at }),
        btree_set(id(), 1..3).prop_map(Edit::RemoveNodes),
        (id(), position()).prop_map(|(node, to)| Edit::MoveNode { node, to }),
        (id(), name(), target()).prop_map(|(node, output, target)| Edit::ConnectFlow { node, output, target }),
        (id(), target()).prop_map(|(node, target)| Edit::DisconnectFlow { node, output: "out".into(), target }),
        (id(), pin, option::of(input())).prop_map(|(node, pin, input)| Edit::SetInput { node, pin, input }),
        (option::of(id()), strategies::text()).prop_map(|(node, note)| Edit::SetNote { node, note }),
    ];
    let on_declarations = prop_oneof![
        (name(), option::of(variable())).prop_map(|(name, variable)| Edit::SetVariable { name, variable }),
        (direction, name(), option::of(fields())).prop_map(|(direction, name, params)| Edit::SetPort {
            direction,
            name,
            params
        }),
        (name(), option::of(function())).prop_map(|(name, function)| Edit::SetFunction { name, function }),
        (name(), option::of(state())).prop_map(|(name, state)| Edit::SetState { name, state }),
    ];
    prop_oneof![2 => on_nodes, 1 => on_declarations]
}

proptest! {
    #[test]
    fn undo_and_redo_restore_the_bytes_of_every_step(gestures in vec(vec(edit(), 1..4), 1..10)) {
        let mut file = File::<Graph>::read("a", TEXT.as_bytes()).unwrap();
        let mut history = History::default();
        let mut states = vec![(history.version(), TEXT.to_owned())];
        for gesture in gestures {
            for edit in gesture {
                // Some edits name a node that has gone.
                history.apply(&mut file.document, edit).ok();
            }
            history.end_gesture(&file.document);
            prop_assert_eq!(&text::read::<Graph>("a", &file.text()).unwrap(), &file.document);
            if history.version() != states[states.len() - 1].0 {
                states.push((history.version(), file.text()));
            }
        }
        for state in states.iter().rev().skip(1) {
            prop_assert!(history.undo(&mut file.document));
            prop_assert_eq!(&(history.version(), file.text()), state);
        }
        prop_assert!(!history.can_undo());
        for state in &states[1..] {
            prop_assert!(history.redo(&mut file.document));
            prop_assert_eq!(&(history.version(), file.text()), state);
        }
        prop_assert!(!history.can_redo());
    }
}
