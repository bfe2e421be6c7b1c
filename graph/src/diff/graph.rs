//! The changes to a graph: its declarations, then its nodes, then its wires.

use std::collections::BTreeSet;

use super::{Diff, Drawable, Sign};
use crate::{
    Documents, Name, NodeId, check,
    document::{Document, Graph, Input, Node, Sorted},
    edit::InputKey,
    geometry::PinKey,
    picture::{Mark, Marks, Panel, Picture},
    signature::Catalog,
    text::write_value,
};

/// The old and the new graph, each with its changes marked.
#[derive(Clone, Debug)]
pub(super) struct Marked {
    graphs: [Graph; 2],
    marks: [Marks; 2],
    /// Those that have a mark in either.
    pages: BTreeSet<Option<Name>>,
}

pub(super) fn compare(diff: &mut Diff, graphs: [Graph; 2]) {
    diff.entries(&graphs.each_ref().map(declarations));
    diff.moves = moves(&graphs);
    let (mut marks, mut pages) = (<[Marks; 2]>::default(), BTreeSet::new());
    for (name, states) in paired(graphs.each_ref().map(|graph| &graph.states)) {
        for (version, state) in states.iter().enumerate() {
            marks[version].states.insert(name.clone(), mark(sign(states)));
            pages.extend(state.map(|state| state.parent.clone()));
        }
    }
    let mut wires = Vec::new();
    for (id, nodes) in paired(graphs.each_ref().map(|graph| &graph.nodes)) {
        pages.extend(nodes.iter().flatten().map(|node| node.page.clone()));
        let first = diff.changes.len();
        node(diff, &mut marks, id, nodes);
        wires.push((id, nodes));
        if first < diff.changes.len() {
            let lines = Vec::from_iter(diff.changes[first..].iter().map(|change| &*change.text)).join("\n");
            marks
                .iter_mut()
                .for_each(|marks| _ = marks.nodes.insert(id.clone(), mark(sign(nodes)).with_tooltip(&lines)));
        }
    }
    wires.into_iter().for_each(|(id, nodes)| held_wires(diff, &mut marks, id, nodes));
    diff.drawable = Drawable::Graph(Box::new(Marked { graphs, marks, pages }));
}

impl Marked {
    /// Each page that has changed, as it was and as it is.
    pub fn panels(&self, file: &Name, project: &Documents, catalog: &Catalog) -> Vec<Panel> {
        if self.pages.is_empty() {
            return Vec::new();
        }
        let (name, mut project) = (file.strip_suffix(Graph::SUFFIX).unwrap_or(file), project.clone());
        let checked = self.graphs.each_ref().map(|graph| {
            project.graphs.insert(format!("{name}{}", Graph::SUFFIX).into(), graph.clone());
            check(&project, catalog)
        });
        let pictures =
            [0, 1].map(|it| Picture::new(&self.graphs[it], checked[it].body(name), catalog).marked(&self.marks[it]));
        let both = |page: &Option<Name>| {
            let panel = |picture: &Picture<'_>, when| {
                picture.panel(page.as_ref(), format!("{}: {when}", picture.heading(page.as_ref())))
            };
            [panel(&pictures[0], "before"), panel(&pictures[1], "after")]
        };
        self.pages.iter().flat_map(both).filter(|panel| !panel.is_empty()).collect()
    }
}

/// The graph without its nodes, and without where anything is.
fn declarations(graph: &Graph) -> Graph {
    let (nodes, layout, state_layout, reroutes, folded) = Default::default();
    let mut rest = Graph { nodes, layout, state_layout, reroutes, folded, ..graph.clone() };
    rest.comments.values_mut().for_each(|comment| (comment.at, comment.size) = Default::default());
    rest
}

/// How many of the things that are in both versions are drawn elsewhere.
fn moves([old, new]: &[Graph; 2]) -> usize {
    let is_moved = |id: &&NodeId| {
        old.layout.get(*id) != new.layout.get(*id) || old.folded.contains(*id) != new.folded.contains(*id)
    };
    let nodes = new.nodes.keys().filter(|id| old.nodes.contains_key(*id)).filter(is_moved);
    let states = paired([&old.state_layout, &new.state_layout]);
    let states = states.filter(|(name, _)| old.states.contains_key(*name) && new.states.contains_key(*name));
    let frames = paired([&old.comments, &new.comments]);
    let frames = frames.filter(|(_, pair)| matches!(pair, [Some(a), Some(b)] if (a.at, a.size) != (b.at, b.size)));
    let holds = |graph: &Graph, wire: &Name| {
        let ends = wire.split(" > ").filter_map(|end| graph.nodes.get_key_value(end.split('.').next()?));
        ends.flat_map(|(id, node)| node.wire_names(id)).any(|name| name == *wire)
    };
    let wires = paired([&old.reroutes, &new.reroutes]).filter(|(wire, _)| holds(old, wire) && holds(new, wire));
    nodes.count() + states.count() + frames.count() + wires.count()
}

/// Each key whose values differ, with both.
pub(super) fn paired<K: Ord, V: PartialEq>(maps: [&Sorted<K, V>; 2]) -> impl Iterator<Item = (&K, [Option<&V>; 2])> {
    let keys = BTreeSet::from_iter(maps.into_iter().flat_map(|map| map.keys()));
    keys.into_iter().map(move |key| (key, maps.map(|map| map.get(key)))).filter(|(_, [old, new])| old != new)
}

pub(super) fn sign<T>(versions: [Option<T>; 2]) -> Sign {
    match versions {
        [None, _] => Sign::Added,
        [_, None] => Sign::Removed,
        _ => Sign::Changed,
    }
}

fn mark(sign: Sign) -> Mark {
    Mark::new(sign.colour()).with_badge(match sign {
        Sign::Added => "added",
        Sign::Removed => "removed",
        Sign::Changed => "changed",
    })
}

fn node(diff: &mut Diff, marks: &mut [Marks; 2], id: &NodeId, nodes: [Option<&Node>; 2]) {
    let is_value = |input: &&Input| !matches!(input, Input::Wire(_));
    let page = |node: &Node| node.page.as_ref().map(|page| format!(" in {page}")).unwrap_or_default();
    let [Some(old), Some(new)] = nodes else {
        let Some(node) = nodes[0].or(nodes[1]) else { return };
        let values = node.with.iter().chain(node.args.iter()).filter(|(_, input)| is_value(input));
        let values = values.map(|(pin, input)| format!("{pin} = {}", write_value(input)));
        let values =
            Vec::from_iter(values.chain((!node.note.is_empty()).then(|| format!("note {}", write_value(&node.note)))));
        let colon = if values.is_empty() { "" } else { ": " };
        return diff.add(sign(nodes), format!("node {id} ({}){}{colon}{}", node.is, page(node), values.join(", ")));
    };
    let mut changed = |what: &str, [before, after]: [String; 2]| {
        if before != after {
            diff.add(Sign::Changed, format!("node {id} ({}){}, {what}: {before} → {after}", new.is, page(new)));
        }
    };
    changed("type", [old, new].map(|node| node.is.to_string()));
    changed("version", [old, new].map(|node| node.version.unwrap_or(1).to_string()));
    changed("page", [old, new].map(|node| node.page.as_deref().unwrap_or("the main one").into()));
    for (in_args, inputs) in [(false, [&old.with, &new.with]), (true, [&old.args, &new.args])] {
        for (pin, inputs) in paired(inputs).filter(|(_, inputs)| inputs.iter().flatten().any(is_value)) {
            let shown = |input: Option<&Input>| match input {
                Some(Input::Wire(_)) => "a wire".into(),
                Some(value) => write_value(value),
                None => "the default".into(),
            };
            changed(pin, inputs.map(shown));
            let key = (id.clone(), PinKey::Input(InputKey { name: pin.clone(), in_args }));
            marks.iter_mut().for_each(|marks| _ = marks.pins.insert(key.clone(), Mark::new(Mark::AMBER)));
        }
    }
    changed("note", [old, new].map(|node| write_value(&node.note)));
}

fn held_wires(diff: &mut Diff, marks: &mut [Marks; 2], id: &NodeId, nodes: [Option<&Node>; 2]) {
    let names = nodes.map(|node| Vec::from_iter(node.into_iter().flat_map(|node| node.wire_names(id))));
    let mut shared = Vec::new();
    for (version, sign) in [Sign::Removed, Sign::Added].into_iter().enumerate() {
        // An output can have two wires to one input.
        let mut others = rustc_hash::FxHashMap::<_, usize>::default();
        names[1 - version].iter().for_each(|name| *others.entry(name.as_str()).or_default() += 1);
        let mut is_shared =
            |name: &&Name| others.get_mut(name.as_str()).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        let (kept, own): (Vec<_>, Vec<_>) = names[version].iter().partition(&mut is_shared);
        for name in own {
            diff.add(sign, format!("wire {}", name.replacen(" > ", " → ", 1)));
            marks[version].wires.insert(name.clone(), Mark::new(sign.colour()));
        }
        shared.push(kept);
    }
    let [Some(old), Some(new)] = nodes else { return };
    for (pin, targets) in paired([&old.then, &new.then]) {
        let from = format!("{id}.{pin} > ");
        let [before, after] = [0, 1].map(|it| Vec::from_iter(shared[it].iter().filter(|name| name.starts_with(&from))));
        if before != after {
            let [old, new] =
                targets.map(|all| Vec::from_iter(all.into_iter().flatten().map(ToString::to_string)).join(", "));
            diff.add(Sign::Changed, format!("order of the wires from {id}.{pin}: {old} → {new}"));
            for marks in marks.iter_mut() {
                marks.wires.extend(after.iter().map(|name| ((**name).clone(), Mark::new(Mark::AMBER))));
            }
        }
    }
}
