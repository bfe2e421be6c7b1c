//! The edits that fold steps into lists, and that insert, remove and reorder their rows.

use std::collections::{BTreeSet, HashMap, HashSet};

use egui::vec2;
use wirework_graph::{
    Name, NodeId, Target,
    edit::Edit,
    geometry::{COLUMN_GAP, PinIndex, PinKey},
    signature::{Kind, Signature},
};

use super::{
    connect,
    place::Item,
    view::{View, whole},
};
use crate::sheet::Sheet;

/// The runs that folding would make lists of: the whole run of one node, those among several, or with none all that
/// are long enough to gain by it.
pub fn foldable(view: &View, selected: &[usize]) -> Vec<Vec<usize>> {
    const WORTH_FOLDING: usize = 3;
    let mut runs = view.diagram.runs(|node| selected.len() < 2 || selected.binary_search(&node).is_ok());
    runs.retain(|run| {
        let is_wanted = match selected {
            [] => run.len() >= WORTH_FOLDING,
            [only] => run.len() > 1 && run.contains(only),
            _ => run.len() > 1,
        };
        is_wanted && run.iter().any(|node| view.diagram.nodes[*node].row.is_none())
    });
    runs
}

/// Folds or unfolds runs, and makes room for their new shape.
pub fn set_folded(sheet: &Sheet<'_>, view: &View, runs: &[Vec<usize>], is_folded: bool) -> Vec<Edit> {
    let ids = || runs.iter().flatten().map(|node| view.id(*node).clone());
    let mut graph = sheet.graph.clone();
    for id in ids() {
        _ = if is_folded { graph.folded.insert(id) } else { graph.folded.remove(&id) };
    }
    let mut positions: HashMap<_, _> = view.diagram.nodes.iter().map(|node| (node.id.clone(), node.position)).collect();
    let mut after = View::new(&Sheet { graph: &graph, ..*sheet }, &mut positions, &BTreeSet::new());
    for run in runs {
        if !is_folded {
            let corners = run.iter().scan(after.bounds(run[0]).min, |at, node| {
                Some((
                    Item::Node(*node),
                    std::mem::replace(at, *at + vec2(after.bounds(*node).width() + COLUMN_GAP, 0.0)),
                ))
            });
            after.put(Vec::from_iter(corners));
        }
        after.make_room(run, after.around(run.iter().copied()));
    }
    ids().map(|node| Edit::SetFolded { node, is_folded }).chain(after.write_down(sheet)).collect()
}

/// Moves a row to another place in its list.
pub fn reorder(sheet: &Sheet<'_>, view: &View, node: usize, to: usize) -> Vec<Edit> {
    let diagram = &view.diagram;
    let Some((list, from)) = diagram.nodes[node].row else { return Vec::new() };
    let before = &diagram.lists[list].rows;
    let (Some(&first), Some(&last), true) = (before.first(), before.last(), to != from && to < before.len()) else {
        return Vec::new();
    };
    let mut rows = before.clone();
    rows.remove(from);
    rows.insert(to, node);

    let step = |node: usize| Target { node: view.id(node).clone(), input: None };
    let enter = |output: PinIndex| {
        let redirect = |target: Target| if target.node == *view.id(first) { step(rows[0]) } else { target };
        Vec::from_iter(connect::targets(sheet, diagram, output).into_iter().map(redirect))
    };
    let entries = diagram.wires.iter().filter(|wire| {
        let enters = wire.other.is_some_and(|other| other.node == first && diagram[other].key.is_flow());
        enters && wire.holder.node != last
    });
    let mut edits: Vec<_> = entries.map(|wire| connect::set_flow(diagram, wire.holder, enter(wire.holder))).collect();
    let exits = flow_outputs(view, last).next().map(enter).unwrap_or_default();
    for (place, row) in rows.iter().enumerate() {
        let targets = rows.get(place + 1).map_or_else(|| exits.clone(), |next| vec![step(*next)]);
        edits.extend(flow_outputs(view, *row).map(|output| connect::set_flow(diagram, output, targets.clone())));
    }
    edits.extend(view.write_down(sheet));
    edits.push(Edit::MoveNode { node: view.id(rows[0]).clone(), to: whole(view.bounds(first).min) });
    edits
}

/// Removes nodes. The flow closes over those that are rows of a list.
pub fn remove(sheet: &Sheet<'_>, view: &View, ids: &BTreeSet<NodeId>) -> Vec<Edit> {
    let diagram = &view.diagram;
    let lost_row = |id: &NodeId| diagram.find(id).filter(|node| ids.contains(id) && diagram.nodes[*node].row.is_some());
    let bypass = |mut targets: Vec<Target>| {
        let (mut kept, mut seen) = (Vec::new(), HashSet::new());
        targets.reverse();
        while let Some(target) = targets.pop() {
            match lost_row(&target.node).and_then(|row| flow_outputs(view, row).next()) {
                _ if !seen.insert(target.clone()) => {}
                Some(output) => targets.extend(connect::targets(sheet, diagram, output).into_iter().rev()),
                None => kept.push(target),
            }
        }
        kept
    };
    let mut edits = Vec::new();
    for wire in diagram.wires.iter().filter(|wire| diagram[wire.holder].key.is_flow()) {
        if !ids.contains(view.id(wire.holder.node)) && wire.other.is_some_and(|to| lost_row(view.id(to.node)).is_some())
        {
            edits.push(connect::set_flow(diagram, wire.holder, bypass(connect::targets(sheet, diagram, wire.holder))));
        }
    }
    for list in diagram.lists.iter().filter(|list| ids.contains(view.id(list.rows[0]))) {
        let heir = list.rows.iter().map(|row| view.id(*row)).find(|id| !ids.contains(*id));
        edits.extend(heir.map(|id| Edit::MoveNode { node: id.clone(), to: whole(view.bounds(list.rows[0]).min) }));
    }
    edits.push(Edit::RemoveNodes(ids.clone()));
    edits
}

/// Puts a new node between a flow output and all that it leads to. After a row, the new node is a row too.
pub fn insert(sheet: &Sheet<'_>, view: &View, after: PinIndex, new: &NodeId, signature: &Signature) -> Vec<Edit> {
    let is_row = view.diagram.nodes[after.node].row.is_some();
    let step = Target { node: new.clone(), input: None };
    let inward = flow_outputs(view, after.node).filter(|output| is_row || *output == after);
    let mut edits: Vec<_> = inward.map(|output| connect::set_flow(&view.diagram, output, vec![step.clone()])).collect();

    let outputs =
        signature.flow_out.numbered.then(|| Name::from("1")).into_iter().chain(signature.flow_out.named.clone());
    // A walk ends `arrived` or `blocked`, and a list goes on after either.
    let takes_all = is_row && signature.kind == Kind::Wait && signature.flow_out.named.len() == 2;
    let targets = connect::targets(sheet, &view.diagram, after);
    for output in outputs.take(if takes_all { 2 } else { 1 }) {
        edits.push(Edit::SetFlow { node: new.clone(), output, targets: targets.clone() });
    }
    edits.push(Edit::SetFolded { node: new.clone(), is_folded: is_row });
    edits
}

pub fn flow_outputs(view: &View, node: usize) -> impl Iterator<Item = PinIndex> {
    view.all_pins(node)
        .filter(|pin| matches!(view.diagram[*pin].key, PinKey::FlowOut(_)) && !view.diagram[*pin].stranded)
}
