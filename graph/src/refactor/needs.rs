//! Finds which of a graph's declarations some nodes use, from the document alone.

use std::collections::BTreeSet;

use crate::{
    Name,
    document::{Graph, Input, Node},
    expr::{self, Form, Syntax},
};

/// Names that a graph declares.
#[derive(Default)]
pub(super) struct Needs {
    pub variables: BTreeSet<Name>,
    /// Of the function that the nodes themselves are in.
    pub locals: BTreeSet<Name>,
    pub inputs: BTreeSet<Name>,
    pub outputs: BTreeSet<Name>,
    pub functions: BTreeSet<Name>,
    pub states: BTreeSet<Name>,
}

impl Needs {
    /// What these nodes name themselves.
    pub fn direct<'a>(graph: &Graph, nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut needs = Self::default();
        nodes.into_iter().for_each(|node| needs.node(graph, node));
        needs
    }

    /// What these nodes name, and what the functions that they call do.
    pub fn all<'a>(graph: &Graph, nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut needs = Self::direct(graph, nodes);
        let (locals, mut entered) = (needs.locals.clone(), BTreeSet::new());
        while let Some(function) = needs.functions.difference(&entered).next().cloned() {
            let body = graph.nodes.values().filter(|node| node.page.as_ref() == Some(&function));
            body.for_each(|node| needs.node(graph, node));
            entered.insert(function);
        }
        Self { locals, ..needs }
    }

    fn node(&mut self, graph: &Graph, node: &Node) {
        for (pin, input) in node.with.iter() {
            match input {
                Input::Name(name) => self.setting(graph, node, pin, name),
                _ => self.input(graph, node, None, input),
            }
        }
        node.args.iter().for_each(|(pin, input)| self.input(graph, node, Some(pin), input));
    }

    fn setting(&mut self, graph: &Graph, node: &Node, pin: &str, name: &Name) {
        let is_output = match (node.is.as_str(), pin) {
            ("event.emit" | "event.any", _) | (_, "output") => true,
            ("flow.wait_event", _) => {
                graph.outputs.contains_key(name) && (node.with.contains_key("from") || !graph.inputs.contains_key(name))
            }
            _ => false,
        };
        match pin {
            "port" | "output" if is_output => self.outputs.extend(declared(&graph.outputs, name)),
            "port" | "input" => self.inputs.extend(declared(&graph.inputs, name)),
            "function" => self.functions.extend(declared(&graph.functions, name)),
            "state" => self.states.extend(declared(&graph.states, name)),
            "name" => {
                // A place starts at a variable, even if a pin has that name.
                let root = name.split(['.', '[']).next().map(str::trim);
                expr::parse(name).iter().for_each(|place| self.expression(graph, node, root, place));
            }
            _ => {}
        }
    }

    fn input(&mut self, graph: &Graph, node: &Node, own: Option<&str>, input: &Input) {
        let syntax = match input {
            Input::Expr(text) => expr::parse(text),
            Input::Text(text) => expr::parse_text(text),
            Input::List(items) => return items.iter().for_each(|item| self.input(graph, node, own, item)),
            _ => return,
        };
        syntax.iter().for_each(|syntax| self.expression(graph, node, own, syntax));
    }

    /// `unhidden` is a name that the node's pin of that name does not hide here.
    fn expression(&mut self, graph: &Graph, node: &Node, unhidden: Option<&str>, syntax: &Syntax) {
        match &syntax.form {
            Form::Name(name) if unhidden == Some(name) || !is_pin(graph, node, name) => {
                let function = node.page.as_ref().and_then(|page| graph.functions.get(page));
                match function.and_then(|function| declared(&function.locals, name)) {
                    Some(local) => self.locals.extend([local]),
                    None => self.variables.extend(declared(&graph.variables, name)),
                }
            }
            Form::Call(name, arguments) => match &arguments[..] {
                [(None, Syntax { form: Form::Text(state), .. })] if name == "state.is" => {
                    self.states.extend(declared(&graph.states, state));
                }
                _ => self.functions.extend(declared(&graph.functions, name)),
            },
            _ => {}
        }
        syntax.children().into_iter().for_each(|part| self.expression(graph, node, unhidden, part));
    }
}

fn declared<T>(names: &std::collections::BTreeMap<Name, T>, name: &str) -> Option<Name> {
    names.get_key_value(name).map(|(name, _)| name.clone())
}

/// Whether `name` is surely a pin of the node's expressions. A parameter is in `args` too, but hides nothing.
fn is_pin(graph: &Graph, node: &Node, name: &str) -> bool {
    let setting = |pin: &str| if let Some(Input::Name(name)) = node.with.get(pin) { Some(name) } else { None };
    let params = match (node.is.as_str(), setting("port")) {
        ("function.return", _) => node.page.as_ref().and_then(|page| Some(&graph.functions.get(page)?.results)),
        ("function.call", _) => setting("function").and_then(|name| Some(&graph.functions.get(name)?.params)),
        ("event.emit", Some(port)) => graph.outputs.get(port),
        (_, Some(port)) => graph.inputs.get(port),
        ("object.spawn" | "object.ports" | "graph.place" | "screen.open" | "struct.make", _) => None,
        _ => return node.args.contains_key(name),
    };
    node.args.contains_key(name) && params.is_some_and(|params| !params.contains_key(name))
}
