//! Resolves flow wires, and checks the paths that they make.

use petgraph::algo::kosaraju_scc;

use super::{Found, body::Checker, dominance::Dominance, problem};
use crate::{
    Code, Name, Target,
    model::{Leaf, NodeIndex, Op, Page, Paths, PinValue, Scope, ValuePin, Vertex, Wire},
    signature::{Control, Kind},
};

pub(super) fn check(checker: &mut Checker<'_>) {
    let nodes: Vec<_> = (0..checker.drafts.len()).map(NodeIndex::new).collect();
    for &node in &nodes {
        resolve_wires(checker, node);
    }
    let entries = function_entries(checker, &nodes);
    let chooses = |node: NodeIndex| checker.drafts[node.index()].signature.is_none_or(|signature| signature.chooses);
    let dominance = Dominance::new(&checker.body, &entries, chooses);
    checker.body.entries = entries;
    let mut may_have_ring = false;
    for &node in &nodes {
        may_have_ring |= mark_wires(checker, node, &dominance);
    }
    if may_have_ring {
        rings(checker, &Paths::plain(&checker.body));
    }
    early_reads(checker, &dominance);
}

fn in_pure_function(checker: &Checker<'_>, node: NodeIndex) -> bool {
    matches!(checker.body[node].page, Page::Function(function) if checker.schema.functions[function].pure)
}

fn resolve_wires(checker: &mut Checker<'_>, node: NodeIndex) {
    let (draft, shape) = (&checker.drafts[node.index()], &checker.body[node].shape);
    let mut then = vec![Vec::new(); shape.flow_out.len()];
    let mut errors = Vec::new();
    // Numbered outputs can be many.
    let many: Option<rustc_hash::FxHashMap<_, _>> =
        (then.len() > 8).then(|| shape.flow_out.iter().zip(0usize..).collect());
    for (name, targets) in draft.document.then.iter() {
        let output = many
            .as_ref()
            .map_or_else(|| shape.flow_out.iter().position(|pin| pin == name), |many| many.get(name).copied());
        if output.is_none() && !draft.incomplete {
            let error = problem(Code::UnknownPin, format!("`{}` has no flow output `{name}`", draft.document.is));
            errors.push((name, listing(error, name, &shape.flow_out)));
        } else if targets.len() > 1 && in_pure_function(checker, node) {
            let error = problem(Code::Misplaced, "a pure function cannot have parallel branches");
            errors.push((name, error.with_help("use a `flow.sequence`")));
        }
        output.into_iter().for_each(|output| then[output].reserve_exact(targets.len()));
        for target in targets {
            match (wire(checker, node, target), output) {
                (Ok(wire), Some(output)) => then[output].extend(wire),
                (Ok(_), None) => {}
                (Err(error), _) => errors.push((name, error)),
            }
        }
    }
    for (name, error) in errors {
        checker.report.add(checker.place(node).at("then").at(name), error);
    }
    let checked = &mut checker.body.nodes[node.index()];
    checked.read_early = vec![false; checked.shape.outputs.len()];
    checked.then = then;
}

fn listing(error: crate::Diagnostic, typed: &str, pins: &[Name]) -> crate::Diagnostic {
    let error = error.suggesting(typed, pins.iter().map(Name::as_str));
    if error.help.is_some() || pins.is_empty() {
        return error;
    }
    error.with_help(format!(
        "it has {}",
        pins.iter().take(8).map(|pin| format!("`{pin}`")).collect::<Vec<_>>().join(", ")
    ))
}

fn wire(checker: &Checker<'_>, from: NodeIndex, target: &Target) -> Found<Option<Wire>> {
    let node = checker.far_end(from, &target.node)?;
    let inputs = &checker.body[node].shape.flow_in;
    let input = match &target.input {
        Some(name) => inputs.iter().position(|input| input == name),
        None => (!inputs.is_empty()).then_some(0),
    };
    match (input, &target.input) {
        (Some(input), _) => Ok(Some(Wire { node, input, back: false })),
        _ if checker.drafts[node.index()].incomplete => Ok(None),
        (None, Some(name)) => Err(listing(
            problem(Code::BrokenWire, format!("`{}` has no flow input `{name}`", target.node)),
            name,
            inputs,
        )),
        (None, None) => Err(problem(Code::BrokenWire, format!("`{}` has no flow input", target.node))),
    }
}

fn function_entries(checker: &mut Checker<'_>, nodes: &[NodeIndex]) -> Vec<NodeIndex> {
    let (mut entries, mut functions) = (Vec::new(), std::collections::BTreeSet::new());
    for &node in nodes {
        let kind = checker.drafts[node.index()].signature.map(|signature| signature.kind);
        if let (Some(Kind::Control(Control::Entry)), Page::Function(function)) = (kind, checker.body[node].page) {
            if !functions.insert(function) {
                checker.report.add(checker.place(node), problem(Code::Misplaced, "this function already has an entry"));
            }
            entries.push(node);
        }
    }
    entries
}

/// Finds paths back into a node that is waiting for them, and rings that nothing slows or leaves.
fn rings(checker: &mut Checker<'_>, paths: &Paths) {
    for ring in kosaraju_scc(&paths.graph).into_iter().filter(|ring| ring.len() > 1) {
        let mut ring: Vec<_> = ring.into_iter().map(|vertex| paths.graph[vertex]).collect();
        ring.sort_unstable();
        let mut endless = true;
        for vertex in &ring {
            let Vertex::Out(node, output) = *vertex else { continue };
            let checked = &checker.body[node];
            let signature = checker.drafts[node.index()].signature;
            endless &= match &checked.op {
                Op::Branch(_) | Op::Switch { .. } | Op::Call(..) | Op::Scope(_) | Op::Sequence | Op::Loop(_) => false,
                Op::Wait(_) | Op::WaitUntil(_) | Op::WaitEvent { .. } => false,
                _ => signature.is_some_and(|signature| !signature.chooses && signature.kind != Kind::Wait),
            };
            if checked.joins(output) {
                let (part, help) = match checked.op {
                    Op::Loop(_) => ("body", "a pass ends by itself, so remove the wire, or lead it to `break`"),
                    Op::Scope(Scope::Race(_)) => ("branch", "to race again, wire `done` back to it"),
                    Op::Scope(_) => ("output", "to begin again, wire `done` back to it"),
                    _ => ("step", "only a sequence's last step can lead back to it"),
                };
                let place = checker.place(node).at("then").at(&checked.shape.flow_out[output]);
                let error = problem(Code::Reentry, format!("a path from this {part} leads back into `{}`", checked.id));
                checker.report.add(place, error.with_help(help));
            }
        }
        if let (true, Vertex::In(node)) = (endless, ring[0]) {
            let warning = problem(Code::EndlessRing, "this ring of wires has no wait and no way out");
            checker.report.add(checker.place(node), warning.with_help("it will fault when it passes the step limit"));
        }
    }
}

/// Gives whether one of the node's wires may be in a ring: it leads back, or no flow reaches it.
fn mark_wires(checker: &mut Checker<'_>, node: NodeIndex, dominance: &Dominance) -> bool {
    let mut then = std::mem::take(&mut checker.body.nodes[node.index()].then);
    for (output, wires) in then.iter_mut().enumerate() {
        let from = Vertex::Out(node, output);
        for wire in wires.iter_mut().filter(|_| dominance.reaches(from)) {
            if !checker.body[wire.node].is_break(wire.input) {
                wire.back =
                    checker.body[wire.node].passes_through() && dominance.closes_ring(from, Vertex::In(wire.node));
            } else if !dominance.dominates(Vertex::Out(wire.node, 0), from) {
                checker.body.nodes[wire.node.index()].broken_from_outside = true;
                if in_pure_function(checker, node) {
                    let error = problem(Code::Misplaced, "in a pure function, only a loop's own body can break it");
                    checker.report.add(checker.place(node), error);
                }
            }
        }
    }
    let may_close = |(output, wires): (usize, &Vec<Wire>)| {
        wires.iter().any(|wire| wire.back || !dominance.reaches(Vertex::Out(node, output)))
    };
    let may_have_ring = then.iter().enumerate().any(may_close);
    checker.body.nodes[node.index()].then = then;
    may_have_ring
}

fn early_reads(checker: &mut Checker<'_>, dominance: &Dominance) {
    let reads = std::mem::take(&mut checker.reads);
    for &PinValue { node, ref pin, expr: ref value } in &reads {
        let &ValuePin::Input(section, ref pin) = pin else { continue };
        let checked = &checker.body[node];
        let is_guard = section == "with" && pin == "when" && !checked.handlers.is_empty();
        let reader = if is_guard { Vertex::Out(node, 0) } else { Vertex::In(node) };
        if !dominance.reaches(reader) {
            continue;
        }
        for leaf in checker.body.leaves(value) {
            let Leaf::Output(source, output) = leaf else { continue };
            if (source == node && is_guard)
                || (source != node && dominance.has_passed(&checker.body, source, output, reader))
            {
                continue;
            }
            checker.body.nodes[source.index()].read_early[output] = true;
            let source = &checker.body[source];
            let message =
                format!("`{}.{}` is read where `{0}` may not have run", source.id, source.shape.outputs[output].name);
            let fallback = if let Page::Function(_) = source.page {
                "the default"
            } else {
                "the latest from any flow, or the default"
            };
            let warning = problem(Code::MayNotHaveRun, message).with_help(format!("then the value is {fallback}"));
            checker.report.add(checker.place(node).at(section).at(pin), warning);
        }
    }
    checker.reads = reads;
}
