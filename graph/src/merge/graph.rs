//! What merging graphs adds to merging entries: no wire is left without its node, nor any position.

use std::collections::BTreeSet;

use super::{Conflict, Merge, Outcome, Side, Versions, entries};
use crate::{
    Diagnostic, Documents, Name, NodeId,
    document::{Graph, Input, Node, Sorted},
};

impl Merge for Graph {
    fn put(self, project: &mut Documents, file: Name) {
        project.graphs.insert(file, self);
    }

    fn merge(versions: &Versions<Self>) -> Result<Outcome<Self>, Diagnostic> {
        let base = without_cut_wires(versions);
        let mut outcome = entries::merge(Versions { base: &base, ..versions.as_ref() })?;
        for keeper in Side::BOTH {
            let (kept, other) = (versions.side(keeper), keeper.other());
            let is_deleted = |id: &NodeId| is_deleted(versions, keeper, id);
            let survivors = &outcome.documents[keeper as usize].nodes;
            let mut disputed = Vec::from_iter(survivors.keys().filter(|id| is_deleted(id)).cloned());
            for (id, node) in kept.nodes.iter().filter(|(id, _)| survivors.contains_key(*id)) {
                let old = base.nodes.get(id);
                if old == Some(node) {
                    continue;
                }
                let old = BTreeSet::from_iter(old.into_iter().flat_map(wires));
                let ends = BTreeSet::from_iter(wires(node).filter(|wire| !old.contains(wire)).map(|(_, end)| end));
                for end in ends.into_iter().filter(|end| is_deleted(end)) {
                    let cause = format!("{keeper} has wired it to `{id}`, and {other} has deleted it");
                    outcome.conflicts.push(Conflict::new(&["nodes", end], cause));
                    disputed.push(end.clone());
                }
            }
            dispute(versions, &mut outcome, keeper, disputed);
        }
        tidy(versions, &mut outcome);
        Ok(outcome)
    }

    fn restore(
        versions: &Versions<Self>,
        outcome: &mut Outcome<Self>,
        keeper: Side,
        name: &str,
    ) -> Option<&'static str> {
        macro_rules! sections {
            ($($section:ident),*) => {
                None$(.or_else(|| {
                    let into = &mut outcome.documents[keeper as usize].$section;
                    restore(versions.as_ref().map(|graph| &graph.$section), keeper, name, into).then_some(stringify!($section))
                }))*
            };
        }
        let section = sections!(variables, inputs, outputs, functions, states)?;
        if matches!(section, "functions" | "states") {
            let inside = versions.side(keeper).nodes.iter().filter(|(_, node)| node.page.as_deref() == Some(name));
            let inside = inside.map(|(id, _)| id.clone()).filter(|id| is_deleted(versions, keeper, id)).collect();
            dispute(versions, outcome, keeper, inside);
            tidy(versions, outcome);
        }
        Some(section)
    }
}

/// Copies the keeper's entry `into` a map if the other side has deleted it, and says whether it has.
pub(super) fn restore<T: Clone>(
    maps: Versions<&Sorted<Name, T>>,
    keeper: Side,
    name: &str,
    into: &mut Sorted<Name, T>,
) -> bool {
    let is_deleted = maps.base.contains_key(name) && !maps.side(keeper.other()).contains_key(name);
    maps.side(keeper).get(name).filter(|_| is_deleted).map(|kept| into.insert(name.into(), kept.clone())).is_some()
}

/// Whether the keeper has a node that the other side has deleted.
fn is_deleted(versions: &Versions<Graph>, keeper: Side, id: &NodeId) -> bool {
    let has = versions.as_ref().map(|graph| graph.nodes.contains_key(id));
    has.base && *has.side(keeper) && !has.side(keeper.other())
}

/// The wires that a node holds, each as its pin and the node at its other end.
fn wires(node: &Node) -> impl Iterator<Item = (&Name, &NodeId)> {
    let flow = node.then.iter().flat_map(|(pin, targets)| targets.iter().map(move |target| (pin, &target.node)));
    flow.chain(node.with.iter().chain(node.args.iter()).filter_map(|(pin, input)| Some((pin, source(input)?))))
}

fn source(input: &Input) -> Option<&NodeId> {
    if let Input::Wire(source) = input { Some(&source.node) } else { None }
}

/// Deleting a node cuts its wires, which is no edit of the nodes that held them. So the ancestor loses those wires
/// wherever their loss would be in conflict with the other side.
fn without_cut_wires(versions: &Versions<Graph>) -> Graph {
    let mut base = versions.base.clone();
    for side in Side::BOTH {
        let (own, other) = (&versions.side(side).nodes, &versions.side(side.other()).nodes);
        let is_gone = |id: &NodeId| versions.base.nodes.contains_key(id) && !own.contains_key(id);
        for (id, old) in base.nodes.iter_mut() {
            let Some(new) = own.get(id).filter(|_| wires(old).any(|(_, end)| is_gone(end))) else { continue };
            let Some(rival) = other.get(id) else {
                let mut cut = old.clone();
                cut_wires(&mut cut, None, &is_gone);
                if cut == *new {
                    *old = cut;
                }
                continue;
            };
            for (old, new, rival) in [(&mut old.with, &new.with, &rival.with), (&mut old.args, &new.args, &rival.args)]
            {
                old.retain(|pin, input| {
                    !source(input).is_some_and(is_gone) || new.contains_key(pin) || rival.get(pin) == Some(input)
                });
            }
        }
    }
    base
}

/// Removes a node's wires to some nodes. An input goes back to what it is in `before`.
fn cut_wires(node: &mut Node, before: Option<&Node>, is_gone: &dyn Fn(&NodeId) -> bool) {
    node.retain_flow_wires(|_, target| !is_gone(&target.node));
    for (inputs, before) in [(&mut node.with, before.map(|it| &it.with)), (&mut node.args, before.map(|it| &it.args))] {
        inputs.retain(|pin, input| {
            !source(input).is_some_and(is_gone)
                || before.and_then(|it| it.get(pin)).map(|old| *input = old.clone()).is_some()
        });
    }
}

/// Has the keeper's outcome keep some nodes that the other side has deleted, with their wires and the deleted nodes
/// that those lead to. The other side's outcome loses the wires to them.
fn dispute(versions: &Versions<Graph>, outcome: &mut Outcome<Graph>, keeper: Side, mut pending: Vec<NodeId>) {
    let (kept, mut disputed) = (&versions.side(keeper).nodes, BTreeSet::new());
    let graph = &mut outcome.documents[keeper as usize];
    while let Some(id) = pending.pop() {
        if let Some(node) = kept.get(&id).filter(|_| disputed.insert(id.clone())) {
            pending.extend(wires(node).map(|(_, end)| end).filter(|end| is_deleted(versions, keeper, end)).cloned());
            graph.nodes.insert(id, node.clone());
        }
    }
    if disputed.is_empty() {
        return;
    }
    let is_lost = |id: &NodeId| is_deleted(versions, keeper, id) && !disputed.contains(id);
    for (node, own) in graph.nodes.iter_mut().filter_map(|(id, node)| Some((node, kept.get(id)?))) {
        for (pin, targets) in own.then.iter() {
            let merged = node.then.get(pin).map_or(&[][..], Vec::as_slice);
            if targets.iter().any(|target| disputed.contains(&target.node) && !merged.contains(target)) {
                node.then
                    .insert(pin.clone(), targets.iter().filter(|target| !is_lost(&target.node)).cloned().collect());
            }
        }
        for (inputs, own) in [(&mut node.with, &own.with), (&mut node.args, &own.args)] {
            let wired = own.iter().filter(|(_, input)| source(input).is_some_and(|id| disputed.contains(id)));
            inputs.extend(wired.map(|(pin, input)| (pin.clone(), input.clone())));
        }
    }
    let deleter = keeper.other();
    for (id, node) in outcome.documents[deleter as usize].nodes.iter_mut() {
        cut_wires(node, versions.side(deleter).nodes.get(id), &|end| disputed.contains(end));
    }
}

/// Leaves positions, folds and reroute points to just what is in either outcome, and alike in both, so that none of
/// them comes between markers. Those that were stray already stay.
fn tidy(versions: &Versions<Graph>, Outcome { documents, .. }: &mut Outcome<Graph>) {
    let sides = [&versions.ours, &versions.theirs];
    let has_node = |graphs: [&Graph; 2], id: &NodeId| graphs.iter().any(|graph| graph.nodes.contains_key(id));
    let has_state = |graphs: [&Graph; 2], name: &Name| graphs.iter().any(|graph| graph.states.contains_key(name));
    let outcomes = documents.each_ref();
    let (mut layout, mut folded) = (outcomes[0].layout.clone(), outcomes[0].folded.clone());
    let (mut state_layout, mut reroutes) = (outcomes[0].state_layout.clone(), outcomes[0].reroutes.clone());
    for keeper in Side::BOTH {
        let kept = versions.side(keeper);
        let is_back = |id: &NodeId| is_deleted(versions, keeper, id) && has_node(outcomes, id);
        layout.extend(kept.layout.iter().filter(|(id, _)| is_back(id)).map(|(id, at)| (id.clone(), *at)));
        folded.extend(kept.folded.iter().filter(|id| is_back(id)).cloned());
    }
    layout.retain(|id, _| has_node(outcomes, id) || !has_node(sides, id));
    folded.retain(|id| has_node(outcomes, id) || !has_node(sides, id));
    state_layout.retain(|name, _| has_state(outcomes, name) || !has_state(sides, name));
    if !reroutes.is_empty() {
        let [now, before] = [outcomes, sides].map(|graphs| {
            let nodes = graphs.into_iter().flat_map(|graph| graph.nodes.iter());
            BTreeSet::from_iter(nodes.flat_map(|(id, node)| node.wire_names(id)))
        });
        reroutes.retain(|wire, _| now.contains(wire) || !before.contains(wire));
    }
    for graph in documents {
        (graph.layout, graph.folded) = (layout.clone(), folded.clone());
        (graph.state_layout, graph.reroutes) = (state_layout.clone(), reroutes.clone());
    }
}
