//! Lays a tally over the checker's model, which says what there was to reach.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wirework_game::Project;
use wirework_graph::document::{Graph, Input};
use wirework_graph::model::{Body, GraphId, Interface, Node, Op, StateId, ValuePin};
use wirework_graph::signature::Catalog;
use wirework_graph::{Name, NodeId, Source, Target};
use wirework_vm::Location;

use super::{Coverage, Hits, Tally};

impl Coverage {
    pub(crate) fn new(project: &Project, tally: &Tally) -> Self {
        let checked = project.checked();
        let graphs = checked.schema.graphs.iter().filter_map(|(id, _, interface)| {
            let (file, body) = (&interface.file, &*checked.bodies[id.index()]);
            let counter = Counter { tally, file, body, graph: project.documents().graphs.get(file)? };
            let mut hits = Hits::default();
            counter.nodes(&mut hits);
            counter.wires(&mut hits);
            counter.branches(&mut hits, project.library().catalog());
            counter.states(&mut hits, id, interface);
            Some((file.clone(), hits))
        });
        Self { graphs: graphs.collect() }
    }
}

struct Counter<'a> {
    tally: &'a Tally,
    file: &'a Name,
    body: &'a Body,
    graph: &'a Graph,
}

impl Counter<'_> {
    fn nodes(&self, hits: &mut Hits) {
        let count = |counts: &FxHashMap<Location, u64>, id| counts.get(&self.at(id)).copied().unwrap_or(0);
        // A pure node that only hands on another's value has no probe of its own.
        let (mut first, mut gave) = (FxHashMap::default(), vec![0; self.body.nodes.len()]);
        for value in self.body.values.iter().filter(|value| matches!(value.pin, ValuePin::Output(_))) {
            let probed = *first.entry(Arc::as_ptr(&value.expr)).or_insert(value.node);
            gave[value.node.index()] = gave[value.node.index()].max(count(&self.tally.gave, &self.body[probed].id));
        }
        let wired: BTreeSet<_> = self.all_wires().flat_map(|(from, to, _)| [from.node, to.node]).collect();
        for (node, gave) in self.body.nodes.iter().zip(gave) {
            // A node that shows ports has nothing to run until it is wired.
            if node.passes_through() || wired.contains(&node.id) {
                let ran = count(&self.tally.ran, &node.id);
                hits.nodes.insert(node.id.clone(), if ran > 0 { ran } else { gave });
            }
        }
    }

    fn wires(&self, hits: &mut Hits) {
        for (from, to, is_flow) in self.all_wires() {
            let [source, target] = [&from.node, &to.node].map(|id| hits.nodes.get(id).copied().unwrap_or(0));
            if is_flow {
                // A fault can end a flow before the later wires of an output.
                let count = self.took(&from).min(target);
                hits.flow_wires.insert((from, to), count);
            } else {
                hits.data_wires.insert((from, to), source.min(target));
            }
        }
    }

    fn branches(&self, hits: &mut Hits, catalog: &Catalog) {
        for node in &self.body.nodes {
            for pin in choices(node, catalog) {
                let branch = Source { node: node.id.clone(), pin: pin.clone() };
                hits.branches.insert(branch.clone(), self.took(&branch));
            }
        }
    }

    fn states(&self, hits: &mut Hits, graph: GraphId, interface: &Interface) {
        for (_, name, state) in interface.states.iter() {
            let inner = state.span.clone().filter_map(|inner| self.tally.entered.get(&(graph, StateId::new(inner))));
            hits.states.insert(name.clone(), inner.sum());
        }
    }

    /// Each wire, and whether it is a flow wire.
    fn all_wires(&self) -> impl Iterator<Item = (Source, Target, bool)> {
        self.graph.nodes.iter().flat_map(|(id, node)| {
            let flow = node.then.iter().flat_map(move |(output, targets)| {
                targets.iter().map(move |to| (Source { node: id.clone(), pin: output.clone() }, to.clone(), true))
            });
            flow.chain(node.with.iter().chain(node.args.iter()).filter_map(move |(pin, input)| match input {
                Input::Wire(from) => Some((from.clone(), Target { node: id.clone(), input: Some(pin.clone()) }, false)),
                _ => None,
            }))
        })
    }

    fn took(&self, output: &Source) -> u64 {
        self.tally.took.get(&(self.at(&output.node), output.pin.clone())).copied().unwrap_or(0)
    }

    fn at(&self, node: &NodeId) -> Location {
        Location { file: self.file.clone(), node: node.clone() }
    }
}

/// The flow outputs that a node chooses among. A Rust node or a screen may have some that it can never take here, such
/// as a sixth option, so only its wired ones count. The same goes for the `default` of a switch.
fn choices<'a>(node: &'a Node, catalog: &Catalog) -> Vec<&'a Name> {
    let outputs = node.shape.flow_out.iter().zip(&node.then);
    match &node.op {
        Op::Branch(_) | Op::Loop(_) => node.shape.flow_out.iter().collect(),
        Op::Switch { cases, .. } => {
            let counted = outputs.enumerate().filter(|(index, (_, wires))| *index < cases.len() || !wires.is_empty());
            counted.map(|(_, (output, _))| output).collect()
        }
        Op::Native(native) if !catalog[native.id].chooses || node.then.len() < 2 => Vec::new(),
        Op::Native(_) | Op::Open { .. } => {
            outputs.filter(|(_, wires)| !wires.is_empty()).map(|(output, _)| output).collect()
        }
        _ => Vec::new(),
    }
}
