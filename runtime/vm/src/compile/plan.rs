//! How a graph's flows branch, join and wait. It depends on the graph alone, never on optimisation.
//!
//! A branch knows what follows its end through one slot, its continuation. That holds a *context*: the rest of a loop,
//! a sequence or a fan of wires. Or it is 0, and the branch reports to the parked frame above it. Code that cannot park
//! needs no more than this. Where a branch forks, its context becomes a parked frame that waits for all the branches.

mod values;

use petgraph::{Direction, algo::kosaraju_scc, graph::NodeIndex as Index, unionfind::UnionFind, visit::Dfs};
use smallvec::SmallVec;
use wirework_graph::{
    Diagnostic,
    model::{Body, Checked, Loop, NodeIndex, Op, Page, Paths, Vertex, Wire},
    signature::{Catalog, Kind},
};

pub(super) use self::values::{Held, Values};
use super::too_large;
use crate::{Ordered, program::ValueId};

pub(super) struct Plans {
    pub graphs: Vec<Plan>,
    /// Whether a call of each function can park.
    pub functions: Vec<bool>,
}

pub(super) struct Plan {
    pub values: Values,
    paths: Paths,
    facts: Vec<Facts>,
    wired: Ordered<(NodeIndex, usize), ()>,
}

/// What a branch goes on to when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Context {
    /// The rest of a loop or sequence, after this output's pass or step.
    Join(NodeIndex, usize),
    /// The wires of an output that come after this one.
    Fan(NodeIndex, usize, usize),
}

#[derive(Clone, Default)]
struct Facts {
    /// Whether a flow can park before all that starts here has ended.
    parks: bool,
    /// For an output, whether its wires need frames of their own.
    forks: bool,
    /// For a loop's input, see [`Plan::breaks_by_frame`].
    breaks_by_frame: bool,
    /// What the continuation can be here.
    contexts: SmallVec<[Context; 1]>,
    may_end: bool,
}

pub(super) fn all(checked: &Checked, catalog: &Catalog) -> Result<Plans, Diagnostic> {
    let schema = &checked.schema;
    let mut graphs = Vec::new();
    let mut callers = vec![Vec::new(); schema.functions.len()];
    let mut parking = Vec::new();
    for (graph, body) in schema.graphs.ids().zip(&checked.bodies) {
        let paths = Paths::plain(body);
        let values = Values::new(schema, body, &paths).map_err(|_| too_large(schema, graph))?;
        let wires = body.nodes.iter().flat_map(|node| node.then.iter().flatten());
        let wired = wires
            .filter(|wire| body[wire.node].shape.flow_in.len() > 1)
            .map(|wire| ((wire.node, wire.input), ()))
            .collect();
        let mut plan = Plan { values, wired, facts: vec![Facts::default(); paths.graph.node_count()], paths };
        plan.force_forks(body);
        for (index, node) in body.iter() {
            let Page::Function(function) = node.page else { continue };
            let forks = (0..node.then.len()).any(|output| plan.forks(index, output));
            parking.extend((forks || parks_itself(body, index, catalog)).then_some(function));
            if let Op::Call(callee, _) = node.op {
                callers[callee.index()].push(function);
            }
        }
        graphs.push(plan);
    }
    let mut functions = vec![false; callers.len()];
    while let Some(function) = parking.pop() {
        if !std::mem::replace(&mut functions[function.index()], true) {
            parking.extend(&callers[function.index()]);
        }
    }
    for (plan, body) in graphs.iter_mut().zip(&checked.bodies) {
        let parks = |node| {
            parks_itself(body, node, catalog)
                || matches!(body[node].op, Op::Call(callee, _) if functions[callee.index()])
        };
        plan.spread_parking(body, &parks);
        plan.spread_contexts(body, &parks);
        let joins: Vec<_> = plan.parking_joins(body).collect();
        plan.values.note_joins(body, &plan.paths, joins);
    }
    Ok(Plans { graphs, functions })
}

fn parks_itself(body: &Body, node: NodeIndex, catalog: &Catalog) -> bool {
    match &body[node].op {
        Op::Wait(_) | Op::WaitUntil(_) | Op::WaitEvent { .. } | Op::WhenTrue(_) | Op::OnChange(_) => true,
        Op::Scope(_) | Op::Open { .. } | Op::Detach | Op::Loop(Loop::Tween { .. }) => true,
        Op::Native(native) if catalog[native.id].kind == Kind::Wait => true,
        _ => body[node].broken_from_outside || body[node].redirected_to,
    }
}

/// For each node, a number that it shares with the nodes that flow wires join it to.
pub(super) fn components(body: &Body) -> Vec<usize> {
    let mut joined = UnionFind::new(body.nodes.len());
    for (index, node) in body.iter() {
        for wire in node.then.iter().flatten() {
            joined.union(index.index(), wire.node.index());
        }
    }
    joined.into_labeling()
}

impl Plan {
    pub fn parks(&self, vertex: Vertex) -> bool {
        self.at(vertex).parks
    }

    /// The contexts that a flow which starts at `from` can be in.
    pub fn contexts_from(&self, from: Vertex) -> impl Fn(&Context) -> bool + use<'_> {
        let mut search = Dfs::new(&self.paths.graph, self.paths.index(from));
        while search.next(&self.paths.graph).is_some() {}
        move |&(Context::Join(node, output) | Context::Fan(node, output, _))| {
            search.discovered.contains(self.paths.index(Vertex::Out(node, output)).index())
        }
    }

    /// Whether any wire leads to this flow input.
    pub fn is_wired(&self, node: NodeIndex, input: usize) -> bool {
        self.wired.contains_key(&(node, input))
    }

    /// Whether just one wire leads to a node.
    pub fn has_one_wire_in(&self, node: NodeIndex) -> bool {
        let mut wires = self.paths.graph.neighbors_directed(self.paths.index(Vertex::In(node)), Direction::Incoming);
        wires.next().is_some() && wires.next().is_none()
    }

    pub fn forks(&self, node: NodeIndex, output: usize) -> bool {
        self.at(Vertex::Out(node, output)).forks
    }

    /// The contexts that the continuation can hold, and whether it can be 0.
    pub fn continuations(&self, vertex: Vertex) -> (&[Context], bool) {
        (&self.at(vertex).contexts, self.at(vertex).may_end)
    }

    /// Whether each pass of a loop has a parked frame, by which a `break` finds and cancels it.
    pub fn breaks_by_frame(&self, node: NodeIndex) -> bool {
        self.at(Vertex::In(node)).breaks_by_frame
    }

    /// The values that a flow needs from here to the end of its branch.
    pub fn live(&self, vertex: Vertex) -> &[ValueId] {
        self.values.live(&self.paths, vertex)
    }

    /// The values that the rest of a loop, sequence or race needs.
    pub fn needed_after(&self, body: &Body, node: NodeIndex, output: usize) -> Vec<ValueId> {
        self.values.needed_after(body, &self.paths, node, output)
    }

    fn at(&self, vertex: Vertex) -> &Facts {
        &self.facts[self.paths.index(vertex).index()]
    }

    fn at_mut(&mut self, vertex: Vertex) -> &mut Facts {
        &mut self.facts[self.paths.index(vertex).index()]
    }

    fn parking_joins(&self, body: &Body) -> impl Iterator<Item = (NodeIndex, usize)> {
        let outputs = body.iter().flat_map(|(index, node)| (0..node.then.len()).map(move |output| (index, output)));
        outputs.filter(|&(node, output)| match body[node].op {
            Op::Scope(_) => output == 0,
            _ => body[node].joins(output) && self.parks(Vertex::Out(node, output)),
        })
    }

    /// Wires that cannot share a frame even if none of them waits: an earlier one leads back here, or may pass a step
    /// whose output a later one reads.
    fn force_forks(&mut self, body: &Body) {
        if body.nodes.iter().all(|node| node.then.iter().all(|wires| wires.len() < 2)) {
            return;
        }
        // A vertex can reach only those whose rank is no higher.
        let mut ranks = vec![0; self.facts.len()];
        for (rank, ring) in kosaraju_scc(&self.paths.graph).iter().enumerate() {
            ring.iter().for_each(|vertex| ranks[vertex.index()] = rank);
        }
        for (index, node) in body.iter() {
            for (output, wires) in node.then.iter().enumerate().filter(|(_, wires)| wires.len() > 1) {
                let rank = |vertex| ranks[self.paths.index(vertex).index()];
                let (mut reach, mut forks) = (None, false);
                for wire in wires.iter().filter(|wire| !body[wire.node].is_break(wire.input)) {
                    let sources =
                        self.live(Vertex::In(wire.node)).iter().filter_map(|value| self.values.step_of(body, *value));
                    forks |= sources.into_iter().any(|step| Some(rank(Vertex::In(step))) <= reach);
                    reach = reach.max(Some(rank(Vertex::In(wire.node))));
                }
                let earlier = wires[..wires.len() - 1].iter().filter(|wire| !body[wire.node].is_break(wire.input));
                forks |=
                    earlier.into_iter().any(|wire| rank(Vertex::In(wire.node)) == rank(Vertex::Out(index, output)));
                self.at_mut(Vertex::Out(index, output)).forks = forks;
            }
        }
    }

    fn spread_parking(&mut self, body: &Body, parks: &dyn Fn(NodeIndex) -> bool) {
        let mut breakers = Ordered::<NodeIndex, Vec<Vertex>>::default();
        let mut pending = Vec::new();
        for (index, node) in body.iter() {
            pending.extend(parks(index).then_some(Vertex::In(index)));
            pending.extend((parks(index) && matches!(node.op, Op::Loop(_))).then_some(Vertex::Out(index, 0)));
            for (output, wires) in node.then.iter().enumerate() {
                pending.extend(self.forks(index, output).then_some(Vertex::Out(index, output)));
                for wire in wires.iter().filter(|wire| body[wire.node].is_break(wire.input)) {
                    breakers.entry(wire.node).or_default().push(Vertex::Out(index, output));
                }
            }
        }
        while let Some(vertex) = pending.pop() {
            if std::mem::replace(&mut self.at_mut(vertex).parks, true) {
                continue;
            }
            let before = self.paths.graph.neighbors_directed(self.paths.index(vertex), Direction::Incoming);
            pending.extend(before.map(|index: Index| self.paths.graph[index]));
            if let Vertex::Out(node, 0) = vertex
                && let Some(breakers) = breakers.get(&node)
            {
                self.at_mut(Vertex::In(node)).breaks_by_frame = true;
                pending.extend(breakers);
            }
        }
        for (index, node) in body.iter() {
            for (output, wires) in node.then.iter().enumerate() {
                let parks = |wire: &Wire| match body[wire.node].is_break(wire.input) {
                    true => self.breaks_by_frame(wire.node),
                    false => self.parks(Vertex::In(wire.node)),
                };
                let forks = wires.iter().rev().skip(1).any(parks);
                self.at_mut(Vertex::Out(index, output)).forks |= forks;
            }
        }
    }

    fn spread_contexts(&mut self, body: &Body, parks: &dyn Fn(NodeIndex) -> bool) {
        for (index, node) in body.iter() {
            // A save gives each context a frame of its own, so the continuation can be 0 wherever a flow resumes.
            let resumes = parks(index)
                || (0..node.then.len()).any(|output| node.joins(output) && self.parks(Vertex::Out(index, output)));
            if node.redirected_to || node.handlers.iter().any(|handler| handler.output.is_none()) {
                self.flood(body, Vertex::In(index), None);
            }
            for (output, wires) in node.then.iter().enumerate() {
                let out = Vertex::Out(index, output);
                let own_frame = matches!(node.op, Op::Scope(_)) || self.breaks_by_frame(index);
                let starts = matches!(node.op, Op::None) || !node.passes_through();
                if node.joins(output) && !own_frame {
                    self.flood(body, out, Some(Context::Join(index, output)));
                }
                if starts || (resumes && (own_frame || parks(index) || !node.joins(output))) {
                    self.flood(body, out, None);
                }
                for (position, wire) in
                    wires.iter().enumerate().filter(|(_, wire)| !body[wire.node].is_break(wire.input))
                {
                    if self.forks(index, output) {
                        self.flood(body, Vertex::In(wire.node), None);
                    } else if position + 1 < wires.len() {
                        self.flood(body, Vertex::In(wire.node), Some(Context::Fan(index, output, position)));
                    }
                }
            }
        }
    }

    /// Notes a continuation on every vertex that it reaches unchanged.
    fn flood(&mut self, body: &Body, from: Vertex, context: Option<Context>) {
        let mut pending = SmallVec::<[Vertex; 8]>::from_elem(from, 1);
        while let Some(vertex) = pending.pop() {
            let facts = self.at_mut(vertex);
            match context {
                Some(context) if facts.contexts.last() != Some(&context) => facts.contexts.push(context),
                None if !facts.may_end => facts.may_end = true,
                _ => continue,
            }
            match vertex {
                Vertex::In(index) if body[index].passes_through() => {
                    let node = &body[index];
                    let detaches = matches!(node.op, Op::Detach | Op::WhenTrue(_) | Op::OnChange(_));
                    let kept = (usize::from(detaches)..node.then.len()).filter(|output| !node.joins(*output));
                    pending.extend(kept.map(|output| Vertex::Out(index, output)));
                }
                Vertex::Out(index, output) if !facts.forks => {
                    let last = body[index].then[output].last().filter(|wire| !body[wire.node].is_break(wire.input));
                    pending.extend(last.map(|wire| Vertex::In(wire.node)));
                }
                _ => {}
            }
        }
    }
}
