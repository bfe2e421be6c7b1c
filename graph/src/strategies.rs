//! Random documents for property tests. Names come from a small set, so that two documents have much in common.

use proptest::{
    collection::{btree_map, vec},
    option,
    prelude::*,
    sample::select,
};

use crate::{
    Name, NodeId, Source, Target, Type,
    document::{Fields, Function, Graph, Input, Node, Sorted, State, Variable},
};

pub fn graph() -> impl Strategy<Value = Graph> {
    let declarations = (sorted(variable()), sorted(fields()), sorted(function()), sorted(state()));
    let nodes = (btree_map(id(), node(), 0..4), btree_map(id(), position(), 0..4));
    (text(), declarations, nodes).prop_map(|(note, (variables, inputs, functions, states), (nodes, layout))| Graph {
        note,
        variables,
        inputs,
        functions,
        states,
        nodes: Sorted(nodes),
        layout: Sorted(layout),
        ..Graph::default()
    })
}

pub fn name() -> impl Strategy<Value = Name> {
    select(&["a", "b", "c", "é \"d\""][..]).prop_map(Name::from)
}

pub fn id() -> impl Strategy<Value = NodeId> {
    name().prop_map(|name| name.as_str().into())
}

pub fn position() -> impl Strategy<Value = (i32, i32)> {
    (-2..2, any::<i32>())
}

pub fn text() -> impl Strategy<Value = String> {
    prop_oneof![Just(String::new()), "[a-z'\"\\\\/*,(){}\r\n\u{301}\u{202E} ]{0,8}", "[a-z ]{60}"]
}

pub fn target() -> impl Strategy<Value = Target> {
    (id(), option::of(name())).prop_map(|(node, input)| Target { node, input })
}

pub fn input() -> impl Strategy<Value = Input> {
    let leaf = prop_oneof![
        any::<i64>().prop_map(Input::Int),
        any::<f64>().prop_map(Input::Float),
        (0..2_u8, 0..2_u8).prop_map(|(x, y)| Input::Vec2(x.into(), y.into())),
        text().prop_map(Input::Text),
        (id(), name()).prop_map(|(node, pin)| Input::Wire(Source { node, pin })),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Input::List),
            vec((inner.clone(), inner.clone()), 0..2).prop_map(Input::Map),
            sorted(inner).prop_map(Input::Struct),
        ]
    })
}

pub fn node() -> impl Strategy<Value = Node> {
    (name(), option::of(name()), sorted(input()), sorted(vec(target(), 0..3)), text())
        .prop_map(|(is, page, with, then, note)| Node { is, page, with, then, note, ..Node::default() })
}

pub fn variable() -> impl Strategy<Value = Variable> {
    (ty(), option::of(input()), any::<bool>()).prop_map(|(ty, value, exposed)| Variable {
        ty,
        value,
        exposed,
        note: String::new(),
    })
}

pub fn fields() -> impl Strategy<Value = Fields> {
    vec((name(), ty()), 0..4).prop_map(Fields::from_iter)
}

pub fn function() -> impl Strategy<Value = Function> {
    (fields(), any::<bool>()).prop_map(|(params, pure)| Function { params, pure, ..Function::default() })
}

pub fn state() -> impl Strategy<Value = State> {
    (option::of(name()), any::<bool>()).prop_map(|(parent, initial)| State { parent, initial, ..State::default() })
}

fn ty() -> impl Strategy<Value = Type> {
    select(vec![Type::Int, Type::Text, Type::list(Type::Int), Type::list(Type::Vec2), Type::Enum("e".into())])
}

fn sorted<S: Strategy>(values: S) -> impl Strategy<Value = Sorted<Name, S::Value>> {
    btree_map(name(), values, 0..3).prop_map(Sorted)
}
