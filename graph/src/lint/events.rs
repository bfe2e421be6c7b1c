//! Events that are sent and never heard, or heard and never sent.

use smallvec::{SmallVec, smallvec};

use super::Project;
use crate::{
    Code, Diagnostic,
    model::{Body, GraphId, Node, Op, PortId, PortKind, Schema},
};

/// A node that sends or hears. One pin of a placed object stands for the port of that name in each of its behaviours.
struct End<'a> {
    graph: GraphId,
    node: &'a Node,
    ports: SmallVec<[PortId; 1]>,
    sends: bool,
}

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    let (schema, mut ends) = (project.schema, Vec::new());
    project.bodies().for_each(|(graph, body)| gather(schema, graph, body, &mut ends));
    let mut has_end = vec![[false; 2]; schema.ports.len()];
    for end in &ends {
        end.ports.iter().for_each(|port| has_end[port.index()][usize::from(end.sends)] = true);
    }
    for End { graph, node, ports, sends } in ends {
        let Some(&port) = ports.first() else { continue };
        if ports.iter().any(|port| has_end[port.index()][usize::from(!sends)]) {
            continue;
        }
        let name = || schema.port_name(port);
        let (code, message, help) = match (schema.ports[port].kind, sends) {
            // A graph emits without knowing who listens, and its inputs are there for whoever may use it.
            (PortKind::Host, _) | (PortKind::Output(_), true) => continue,
            (PortKind::Input(_), false) if schema.start.is_none() => continue,
            (PortKind::Event | PortKind::Input(_), true) => {
                (Code::UnheardEvent, format!("nothing hears `{}`", name()), "listen for it with an `event.input`")
            }
            (PortKind::Event | PortKind::Input(_), false) => {
                (Code::UnsentEvent, format!("nothing sends `{}`", name()), "send it with an `event.send`")
            }
            (PortKind::Output(_), false) => {
                (Code::UnsentEvent, format!("nothing emits `{}`", name()), "its own graph needs an `event.emit`")
            }
        };
        // A test can send, but cannot stand in for a listener.
        let name = &schema.ports[port].name;
        if !(if sends { project.doubtful.contains(name.as_str()) } else { project.may_use(name) }) {
            found.push(Diagnostic::new(code, project.place(graph, node), message).with_help(help));
        }
    }
}

fn gather<'a>(schema: &Schema, graph: GraphId, body: &'a Body, ends: &mut Vec<End<'a>>) {
    let mut add = |node, ports, sends| ends.push(End { graph, node, ports, sends });
    for node in &body.nodes {
        let is_wired = |output: usize| node.then.get(output).is_some_and(|wires| !wires.is_empty());
        for handlers in node.handlers.chunk_by(|a, b| a.output == b.output) {
            if node.passes_through() || handlers[0].output.is_some_and(is_wired) {
                add(node, handlers.iter().filter_map(|handler| handler.trigger.port()).collect(), false);
            }
        }
        match &node.op {
            Op::Emit(port, _) => add(node, smallvec![*port], true),
            Op::Send(send) => add(node, smallvec![send.port], true),
            Op::WaitEvent { port, .. } => add(node, smallvec![*port], false),
            Op::Link { connect: true, output, input, .. } => {
                add(node, smallvec![*output], false);
                add(node, smallvec![*input], true);
            }
            Op::Open { graph: screen, .. } => {
                let outputs = schema.graphs[*screen].outputs.values().enumerate();
                outputs
                    .filter(|(output, _)| is_wired(*output))
                    .for_each(|(_, port)| add(node, smallvec![*port], false));
            }
            _ => {}
        }
        for wire in node.then.iter().flatten() {
            let ports = match &body[wire.node].op {
                Op::Ports(inputs) => inputs.get(wire.input).into_iter().flatten().map(|send| send.port).collect(),
                Op::Place { inputs, .. } => inputs.get(wire.input).into_iter().map(|(port, _)| *port).collect(),
                _ => continue,
            };
            add(&body[wire.node], ports, true);
        }
    }
}
