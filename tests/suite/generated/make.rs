//! Makes a well-typed graph from a seed, and writes it down.

use std::{fmt::Write, ops::Range};

use super::{Condition, Does, Graph, Node, Value, Variable, Wire};

struct Maker {
    random: fastrand::Rng,
    function: Option<usize>,
    /// The nodes of the page that is being made.
    page: Range<usize>,
    with_output: Vec<usize>,
}

pub fn graph(seed: u64) -> Graph {
    let mut maker =
        Maker { random: fastrand::Rng::with_seed(seed), function: None, page: 0..0, with_output: Vec::new() };
    let mut graph = Graph { nodes: Vec::new(), functions: Vec::new() };
    // Graphs that never wait take other paths through the compiler.
    let waits = !seed.is_multiple_of(4);
    for function in [None, Some(0), Some(1)] {
        let (first, events) = (graph.nodes.len(), if function.is_some() { 1 } else { 5 });
        let size = events + maker.random.usize(2..if function.is_some() { 8 } else { 14 });
        graph.functions.extend(function.map(|_| first));
        (maker.function, maker.page) = (function, first + events..first + size);
        // A function of only these is small enough to be copied into its callers.
        let is_quiet = function == Some(1) && seed % 3 == 1;
        let kind = |_| match is_quiet {
            true => [4, 4, 6, 8, 15][maker.random.usize(..5)],
            false => maker.random.u8(0..if waits { 24 } else { 16 }),
        };
        let kinds: Vec<_> = (0..size - events).map(kind).collect();
        let of_kinds = |wanted: &[u8]| {
            maker.page.clone().filter(|node| wanted.contains(&kinds[node - first - events])).collect::<Vec<_>>()
        };
        let loops = of_kinds(&[10, 11, 12]);
        maker.with_output = of_kinds(&[6, 7, 10, 11, 14, 16, 17]);
        maker.with_output.extend(if function.is_some() { vec![first] } else { vec![3, 4] });
        for node in first..first + size {
            let does = match node - first {
                0 if function.is_some() => Does::Entry,
                0 => Does::Start,
                1 | 2 if function.is_none() => Does::Tick(maker.busy(), maker.condition()),
                3 | 4 if function.is_none() => Does::Input(maker.busy(), maker.condition()),
                position => maker.step(kinds[position - events]),
            };
            let outputs = match does {
                Does::Return(_) => 0,
                Does::Sequence | Does::Race => 3,
                Does::Branch(_) | Does::For(_) | Does::While(_) | Does::Detach => 2,
                _ => 1,
            };
            graph.nodes.push(Node { does, function, then: (0..outputs).map(|_| maker.wires(node, &loops)).collect() });
        }
    }
    graph
}

impl Maker {
    fn busy(&mut self) -> &'static str {
        ["parallel", "ignore", "restart", "queue"][self.random.usize(..4)]
    }

    fn step(&mut self, kind: u8) -> Does {
        match kind {
            0..=3 => Does::Log(self.value(1)),
            4 | 5 => Does::Set(self.variable(), self.value(2)),
            6 | 7 => Does::Capture(self.value(1)),
            8 => Does::Branch(self.condition()),
            9 => Does::Sequence,
            10 | 11 => Does::For(self.random.i64(0..4)),
            12 => Does::While(self.condition()),
            13 => Does::Send(self.value(0), self.random.u64(0..3), self.random.i64(-1..2)),
            14 => Does::Call(if self.function == Some(0) { 1 } else { self.random.usize(..2) }, self.value(0)),
            15 if self.function.is_some() => Does::Return(self.value(1)),
            15 => Does::Sequence,
            16 | 17 => Does::Race,
            18 => Does::Detach,
            19 => Does::Until(self.condition()),
            _ => Does::Wait(self.random.u64(1..4)),
        }
    }

    fn wires(&mut self, from: usize, loops: &[usize]) -> Vec<Wire> {
        let later = (from + 1).max(self.page.start)..self.page.end;
        let count = [0, 1, 1, 1, 1, 2, 2, 3][self.random.usize(..8)];
        let wire = |_| match self.random.u8(..24) {
            0 | 1 => self.random.choice(loops).map(|node| Wire::Break(*node)),
            2 => Some(Wire::In(self.random.usize(self.page.clone()))),
            _ => self.random.choice(later.clone()).map(Wire::In),
        };
        (0..count).filter_map(wire).collect()
    }

    fn variable(&mut self) -> Variable {
        if self.function.is_some() && self.random.bool() {
            Variable::Local
        } else {
            Variable::Instance(self.random.usize(..2))
        }
    }

    fn condition(&mut self) -> Condition {
        Condition(self.value(0), self.value(1))
    }

    fn value(&mut self, depth: u8) -> Value {
        match self.random.u8(..if depth == 0 { 6 } else { 11 }) {
            0 => Value::Int(self.random.i64(0..5)),
            1 | 2 => Value::Read(self.variable()),
            3..=5 => Value::Output(self.with_output[self.random.usize(..self.with_output.len())]),
            _ => {
                let operator = b"++++++++--*%"[self.random.usize(..12)].into();
                let right = if self.random.bool() { Value::Int(self.random.i64(1..4)) } else { self.value(depth - 1) };
                Value::Operator(operator, Box::new([self.value(depth - 1), right]))
            }
        }
    }
}

/// The graph's header and nodes, in the notation of [`crate::sketch`].
pub fn sketch(graph: &Graph) -> (String, String) {
    let function = r#"(params: {"p": Int}, results: {"r": Int}, locals: {"l": (type: Int)})"#;
    let header = format!(
        r#"inputs: {{"ping": {{"n": Int}}}}, variables: {{"v0": (type: Int), "v1": (type: Int, value: Int(2))}},
           functions: {{"f0": {function}, "f1": {function}}}"#
    );
    (header, graph.nodes.iter().enumerate().map(|(index, node)| line(graph, index, node)).collect())
}

fn line(graph: &Graph, index: usize, node: &Node) -> String {
    let pins = std::cell::RefCell::new(String::new());
    let of = |value| expression(graph, value, &mut pins.borrow_mut());
    let holds = |Condition(a, b): &'_ Condition| {
        let [a, b] = [a, b].map(|value| expression(graph, value, &mut pins.borrow_mut()));
        format!("`{a} < {b}`")
    };
    let (text, outputs): (_, &[&str]) = match &node.does {
        Does::Start => ("event.start".into(), &["out"]),
        Does::Tick(busy, when) => (format!("event.tick busy={busy} when={}", holds(when)), &["out"]),
        Does::Input(busy, when) => (format!("event.input port=ping busy={busy} when={}", holds(when)), &["out"]),
        Does::Entry => ("function.entry".into(), &["out"]),
        Does::Log(value) => (format!("debug.log text=\"n{index:02}: {{{}}}\"", of(value)), &["out"]),
        Does::Set(variable, value) => (format!("var.set name={} value=`{}`", name(*variable), of(value)), &["out"]),
        Does::Capture(value) => (format!("var.capture value=`{}`", of(value)), &["out"]),
        Does::Branch(condition) => (format!("flow.branch condition={}", holds(condition)), &["true", "false"]),
        Does::Sequence => ("flow.sequence".into(), &["1", "2", "10"]),
        Does::For(last) => (format!("flow.for from=1 to={last}"), &["body", "done"]),
        Does::While(condition) => (format!("flow.while condition={}", holds(condition)), &["body", "done"]),
        Does::Race => ("flow.race".into(), &["1", "2", "done"]),
        Does::Detach => ("flow.detach".into(), &["body", "out"]),
        Does::Wait(ticks) => (format!("flow.wait seconds=`{ticks} / 60.0`"), &["out"]),
        Does::Until(condition) => (format!("flow.wait_until condition={}", holds(condition)), &["out"]),
        Does::Send(value, delay, priority) => {
            (format!("event.send port=ping delay=`{delay} / 60.0` priority={priority} +n=`{}`", of(value)), &["out"])
        }
        Does::Call(function, value) => (format!("function.call function=f{function} +p=`{}`", of(value)), &["out"]),
        Does::Return(value) => (format!("function.return +r=`{}`", of(value)), &[]),
    };
    let mut line = format!("n{index:02} {text}{}", pins.borrow());
    node.function.iter().for_each(|function| write!(line, " @f{function}").unwrap());
    for (output, wires) in outputs.iter().zip(&node.then) {
        write!(line, " {output}>").unwrap();
        for wire in wires {
            match wire {
                Wire::In(node) => write!(line, " n{node:02}").unwrap(),
                Wire::Break(node) => write!(line, " n{node:02}.break").unwrap(),
            }
        }
    }
    line + "\n"
}

fn name(variable: Variable) -> String {
    if let Variable::Instance(index) = variable { format!("v{index}") } else { "l".into() }
}

fn expression(graph: &Graph, value: &Value, pins: &mut String) -> String {
    match value {
        Value::Int(number) => number.to_string(),
        Value::Read(variable) => name(*variable),
        Value::Operator(operator, operands) => {
            format!("({} {operator} {})", expression(graph, &operands[0], pins), expression(graph, &operands[1], pins))
        }
        Value::Output(node) => {
            let pin = match graph.nodes[*node].does {
                Does::Input(..) => "n",
                Does::Entry => "p",
                Does::For(_) => "index",
                Does::Race => "winner",
                Does::Call(..) => "r",
                _ => "value",
            };
            write!(pins, " +o{node}=<n{node:02}.{pin}").unwrap();
            format!("o{node}")
        }
    }
}
