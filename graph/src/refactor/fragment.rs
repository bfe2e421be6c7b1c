//! Copy and paste.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    names::{Ids, free_name, rewired},
    needs::Needs,
};
use crate::{
    Diagnostic, Name, NodeId,
    document::{Comment, Graph, Sorted, State},
    edit::{Direction, Edit},
    text,
};

/// Some nodes, with the declarations that they need. Its text is a graph file, so any graph file can be pasted too.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    /// The selection is its main page.
    graph: Graph,
}

/// The distance between pasted nodes that have no position of their own, and how many of them make a row.
const SPACING: (i32, i32) = (260, 160);
const ROW: i32 = 5;

impl Fragment {
    /// The selected nodes, the wires between them, and some comment frames. Ids that the graph lacks are ignored.
    ///
    /// Positions come from the graph's `layout`. A local comes along as a variable.
    pub fn copy(graph: &Graph, selection: &BTreeSet<NodeId>, comments: &BTreeSet<Name>) -> Self {
        let selected = || selection.iter().filter_map(|id| graph.nodes.get_key_value(id));
        let needs = Needs::all(graph, selected().map(|(_, node)| node));
        let mut copy = Graph {
            variables: only(&graph.variables, &needs.variables),
            inputs: only(&graph.inputs, &needs.inputs),
            outputs: only(&graph.outputs, &needs.outputs),
            functions: only(&graph.functions, &needs.functions),
            ..Graph::default()
        };
        for function in selected().filter_map(|(_, node)| graph.functions.get(node.page.as_ref()?)) {
            copy.variables.extend(only(&function.locals, &needs.locals).0);
        }
        let own = selected().map(|(id, _)| (id.clone(), id.clone())).collect();
        add_nodes(&mut copy, graph, &own);
        copy.nodes.values_mut().for_each(|node| node.page = None);
        for (id, comment) in graph.comments.iter() {
            if comments.contains(id) {
                copy.comments.insert(id.clone(), Comment { page: None, ..comment.clone() });
            } else if comment.page.as_ref().is_some_and(|page| needs.functions.contains(page)) {
                copy.comments.insert(id.clone(), comment.clone());
            }
        }

        // A node of a function that calls itself can be both in the selection and in a body that it needs.
        let mut ids = Ids::new(graph, 0);
        let bodies = (graph.nodes.iter())
            .filter(|(_, node)| node.page.as_ref().is_some_and(|page| needs.functions.contains(page)))
            .map(|(id, node)| (id.clone(), if selection.contains(id) { ids.fresh(&node.is) } else { id.clone() }));
        add_nodes(&mut copy, graph, &bodies.collect());
        Self { graph: copy }
    }

    /// Reads what [`to_text`](Self::to_text) wrote, or any other graph file.
    pub fn from_text(text: &str) -> Result<Self, Diagnostic> {
        text::read("the clipboard", text).map(|graph| Self { graph })
    }

    /// Its RON text, for the system clipboard.
    pub fn to_text(&self) -> String {
        text::write(&self.graph)
    }

    /// The edits that add it to a page, with its top left corner `at` a position, and the ids of its nodes there.
    ///
    /// A declaration whose name the graph has already is left as the graph has it. A node keeps its id if that is free,
    /// and otherwise gets one from `random`.
    pub fn paste(
        &self,
        graph: &Graph,
        page: Option<&Name>,
        at: (i32, i32),
        random: u64,
    ) -> (Vec<Edit>, BTreeSet<NodeId>) {
        let is_new = |page: &Name| !graph.functions.contains_key(page) && !graph.states.contains_key(page);
        let mut ids = Ids::new(graph, random);
        let ids: BTreeMap<_, _> = (self.graph.nodes.iter())
            .filter(|(_, node)| node.page.as_ref().is_none_or(is_new))
            .map(|(id, node)| (id.clone(), ids.keeping(id, &node.is)))
            .collect();
        let (mut edits, positions) = (self.declarations(graph, page, is_new), self.positions(at));
        for (old, id) in &ids {
            let mut node = rewired(&self.graph.nodes[old], &ids);
            node.page = node.page.or(page.cloned());
            let at = positions.get(old).or(self.graph.layout.get(old)).copied();
            edits.push(Edit::AddNode { id: id.clone(), node, at });
            edits
                .extend(self.graph.folded.contains(old).then(|| Edit::SetFolded { node: id.clone(), is_folded: true }));
        }
        let (left, top) = self.corner();
        let shifted = |is_shifted: bool, (x, y): (i32, i32)| match is_shifted {
            true => (at.0.saturating_add(x.saturating_sub(left)), at.1.saturating_add(y.saturating_sub(top))),
            false => (x, y),
        };
        for (holder, wire, points) in reroutes(&self.graph, &ids) {
            let points = points.iter().map(|point| shifted(positions.contains_key(holder), *point)).collect();
            edits.push(Edit::SetReroute { wire, points });
        }
        let mut taken: BTreeSet<_> = graph.comments.keys().cloned().collect();
        for (id, comment) in self.graph.comments.iter().filter(|(_, it)| it.page.as_ref().is_none_or(is_new)) {
            let id = free_name(id, |id| taken.contains(id));
            let (at, page) = (shifted(comment.page.is_none(), comment.at), comment.page.as_ref().or(page).cloned());
            taken.insert(id.clone());
            edits.push(Edit::SetComment { id, comment: Some(Comment { at, page, ..comment.clone() }) });
        }
        (edits, positions.keys().map(|id| ids[*id].clone()).collect())
    }

    /// The top left corner of the selection.
    fn corner(&self) -> (i32, i32) {
        let nodes = self.graph.nodes.iter().filter(|(_, node)| node.page.is_none());
        let frames = self.graph.comments.values().filter(|comment| comment.page.is_none()).map(|comment| comment.at);
        let known = nodes.filter_map(|(id, _)| self.graph.layout.get(id).copied()).chain(frames);
        known.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
    }

    fn declarations(&self, graph: &Graph, page: Option<&Name>, is_new: impl Fn(&Name) -> bool) -> Vec<Edit> {
        let own = &self.graph;
        let function = page.and_then(|page| graph.functions.get(page));
        let of_bodies = Needs::direct(own, own.nodes.values().filter(|node| node.page.as_ref().is_some_and(&is_new)));
        let mut edits = Vec::new();
        for (name, variable) in own.variables.iter().filter(|(name, _)| !graph.variables.contains_key(*name)) {
            if of_bodies.variables.contains(name) || !function.is_some_and(|it| it.locals.contains_key(name)) {
                edits.push(Edit::SetVariable { name: name.clone(), variable: Some(variable.clone()) });
            }
        }
        for (direction, ports, known) in
            [(Direction::Input, &own.inputs, &graph.inputs), (Direction::Output, &own.outputs, &graph.outputs)]
        {
            for (name, params) in ports.iter().filter(|(name, _)| !known.contains_key(*name)) {
                edits.push(Edit::SetPort { direction, name: name.clone(), params: Some(params.clone()) });
            }
        }
        for (name, function) in own.functions.iter().filter(|(name, _)| is_new(name)) {
            edits.push(Edit::SetFunction { name: name.clone(), function: Some(function.clone()) });
        }
        for (name, state) in own.states.iter().filter(|(name, _)| is_new(name)) {
            let has_initial = graph.states.values().any(|other| other.initial && other.parent == state.parent);
            let state = State { initial: state.initial && !has_initial, ..state.clone() };
            edits.push(Edit::SetState { name: name.clone(), state: Some(state) });
        }
        edits
    }

    /// Where each node of the selection goes. Those with no position make rows beneath the others.
    fn positions(&self, at: (i32, i32)) -> BTreeMap<&NodeId, (i32, i32)> {
        let ids = || self.graph.nodes.iter().filter(|(_, node)| node.page.is_none()).map(|(id, _)| id);
        let known = || ids().filter_map(|id| self.graph.layout.get(id).copied());
        let (left, top) = self.corner();
        let below = known().map(|(_, y)| y.saturating_sub(top).saturating_add(SPACING.1)).max().unwrap_or(0);
        let mut count = -1;
        let mut offset = |id| match self.graph.layout.get::<NodeId>(id) {
            Some((x, y)) => (x.saturating_sub(left), y.saturating_sub(top)),
            None => {
                count += 1;
                (count % ROW * SPACING.0, below.saturating_add((count / ROW).saturating_mul(SPACING.1)))
            }
        };
        let moved = |(x, y): (i32, i32)| (at.0.saturating_add(x), at.1.saturating_add(y));
        ids().map(|id| (id, moved(offset(id)))).collect()
    }
}

pub(super) fn only<T: Clone>(all: &Sorted<Name, T>, names: &BTreeSet<Name>) -> Sorted<Name, T> {
    all.iter().filter(|(name, _)| names.contains(*name)).map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Copies the nodes that are the keys of `ids`, with their positions and the wires between them.
pub(super) fn add_nodes(to: &mut Graph, from: &Graph, ids: &BTreeMap<NodeId, NodeId>) {
    for (old, id) in ids {
        to.nodes.insert(id.clone(), rewired(&from.nodes[old], ids));
        to.layout.extend(from.layout.get(old).map(|at| (id.clone(), *at)));
        to.folded.extend(from.folded.contains(old).then(|| id.clone()));
    }
    to.reroutes.extend(reroutes(from, ids).into_iter().map(|(_, wire, points)| (wire, points.to_vec())));
}

/// The old id of the node that holds a wire, the wire's new name, and its reroute points.
type Reroute<'a> = (&'a NodeId, Name, &'a [(i32, i32)]);

/// Those of the wires between the keys of `ids`.
fn reroutes<'a>(from: &'a Graph, ids: &'a BTreeMap<NodeId, NodeId>) -> Vec<Reroute<'a>> {
    let same = ids.keys().map(|id| (id.clone(), id.clone())).collect();
    let mut found = Vec::new();
    for (old, id) in ids.iter().filter(|_| !from.reroutes.is_empty()) {
        let [before, after] = [&same, ids].map(|ids| rewired(&from.nodes[old], ids));
        let names = before.wire_names(old).zip(after.wire_names(id));
        found.extend(names.filter_map(|(before, after)| Some((old, after, &from.reroutes.get(&before)?[..]))));
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        document::Input,
        refactor::testing::{applied, graph, ids, problems},
        strategies,
    };

    fn source() -> Graph {
        graph(
            r#"variables: { "hp": (type: Int, value: Int(3)), "bonus": (type: Int), "n": (type: Int), "spare": (type: Int) },
            inputs: { "hit": { "amount": Int } }, outputs: { "hurt": { "hp": Int }, "unused": {} },
            functions: { "extra": (results: { "r": Int }, locals: { "l": (type: Int) }, pure: true) },
            nodes: {
                "on": (is: "event.input", with: { "port": Name("hit") }, then: { "out": ["keep", "other"] }),
                "keep": (is: "var.capture", with: { "value": Text("{n} {extra()}") }, args: { "n": Wire("on.amount") },
                    then: { "out": ["tell"] }),
                "tell": (is: "event.emit", with: { "port": Name("hurt") }, args: { "hp": Expr("hp") }),
                "other": (is: "var.set", with: { "name": Name("spare") }),
                "entry": (is: "function.entry", in: "extra", then: { "out": ["set"] }),
                "set": (is: "var.set", in: "extra", with: { "name": Name("l"), "value": Expr("extra()") }, then: { "out": ["end"] }),
                "end": (is: "function.return", in: "extra", args: { "r": Expr("bonus") }),
            },
            layout: { "on": (100, 50), "keep": (300, 20) }"#,
        )
    }

    fn pasted(selection: &str, into: &Graph, page: Option<&str>) -> (Graph, BTreeSet<NodeId>) {
        let fragment =
            Fragment::from_text(&Fragment::copy(&source(), &ids(selection), &BTreeSet::new()).to_text()).unwrap();
        let (edits, added) = fragment.paste(into, page.map(Name::from).as_ref(), (10, 10), 7);
        (applied(into, edits), added)
    }

    #[test]
    fn a_paste_brings_what_the_selection_needs_and_no_more() {
        let (graph, added) = pasted("on keep tell", &Graph::default(), None);
        assert_eq!((problems(&graph), added), (Vec::new(), ids("on keep tell")));
        assert_eq!(Vec::from_iter(graph.variables.keys().map(Name::as_str)), ["bonus", "hp"]);
        assert_eq!((graph.inputs.len(), graph.outputs.len(), graph.nodes.len()), (1, 1, 6));
        assert_eq!(graph.nodes["on"].then["out"], ["keep".into()]);
        assert_eq!(["on", "keep", "tell"].map(|id| graph.layout[id]), [(10, 40), (210, 10), (10, 200)]);
    }

    #[test]
    fn a_duplicate_has_new_ids_and_wires_of_its_own() {
        let (graph, added) = pasted("on keep", &source(), None);
        assert_eq!((problems(&graph), graph.nodes.len()), (Vec::new(), 9));
        let [keep, on] = Vec::from_iter(added).try_into().unwrap();
        assert_eq!(graph.nodes[&keep].args["n"], Input::Wire(format!("{on}.amount").into()));
        assert!(graph.nodes[&keep].then.is_empty());
        assert_eq!(graph.nodes["on"], source().nodes["on"]);
    }

    #[test]
    fn a_local_is_a_variable_wherever_it_is_missing() {
        let (outside, _) = pasted("set", &Graph::default(), None);
        assert!(problems(&outside).is_empty() && outside.variables.contains_key("l"));
        assert_eq!(outside.nodes.len(), 4, "the node is there once by itself, and once in its function");
        let (inside, added) = pasted("set", &source(), Some("extra"));
        assert_eq!(inside.variables, source().variables);
        assert!(added.iter().all(|id| inside.nodes[id].page == Some("extra".into())));
    }

    #[test]
    fn frames_and_reroute_points_keep_their_places_among_the_copies() {
        let mut source = source();
        source.comments.insert("frame".into(), Comment { at: (90, 0), size: (500, 200), ..Comment::default() });
        source.reroutes.extend(["on.out > keep", "on.out > other"].map(|wire| (wire.into(), vec![(200, 100)])));
        let fragment = Fragment::copy(&source, &ids("on keep"), &["frame".into()].into());
        let (edits, added) = Fragment::from_text(&fragment.to_text()).unwrap().paste(&source, None, (0, 1000), 7);
        let (graph, [keep, on]) = (applied(&source, edits), Vec::from_iter(added).try_into().unwrap());
        assert_eq!(Vec::from_iter(graph.comments.values().map(|comment| comment.at)), [(90, 0), (0, 1000)]);
        assert_eq!((graph.layout[&on], graph.reroutes.len()), ((10, 1050), 3));
        assert_eq!(graph.reroutes[format!("{on}.out > {keep}").as_str()], [(110, 1100)]);
    }

    #[test]
    fn other_text_is_an_error() {
        assert_eq!(Fragment::from_text("hello").unwrap_err().message, "this is not a Graph file");
    }

    proptest! {
        #[test]
        fn any_graph_can_be_copied_and_pasted(from in strategies::graph(), into in strategies::graph(), x: i32, y: i32) {
            let fragment = Fragment::copy(&from, &from.nodes.keys().cloned().collect(), &from.comments.keys().cloned().collect());
            let (edits, added) = fragment.paste(&into, None, (x, y), 0);
            let graph = applied(&into, edits);
            prop_assert_eq!(added.len(), from.nodes.len());
            prop_assert!(added.iter().all(|id| graph.nodes.contains_key(id) && !into.nodes.contains_key(id)));
        }
    }
}
