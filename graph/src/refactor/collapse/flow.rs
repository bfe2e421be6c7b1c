//! Where flows enter a selection, and how they leave it or end in it.

use super::{Nodes, Outcome, Selection, spread};
use crate::{
    Name, Target,
    edit::Edit,
    model::{NodeIndex, Op, Wire},
    refactor::names::free_name,
};

/// A node's flow input or output, by its index.
pub(super) type Pin = (NodeIndex, usize);

/// The selected outputs whose wires lead to the same nodes outside.
pub(super) struct Exit {
    pub name: Name,
    pub from: Vec<Pin>,
    pub targets: Vec<Target>,
    /// The unselected steps that a flow can reach from here before it enters the selection again.
    pub onward: Nodes,
}

/// The ways that the last of a selection's work can end.
pub(super) struct Ends {
    pub exits: Vec<Exit>,
    /// Outputs that have no wire.
    pub open: Vec<Pin>,
    /// Whether it can also end at no output: at a shut gate, or when parallel branches have ended.
    pub is_silent: bool,
}

impl Selection<'_> {
    /// The selected inputs that outside wires lead to. With no such wire, those of steps that nothing leads to.
    pub(super) fn entries(&self) -> Outcome<Vec<Pin>> {
        let outside = self.all().filter(|node| !self.steps.contains(node));
        let wires = outside.flat_map(|node| self.wires(node)).filter(|wire| self.steps.contains(&wire.node));
        let mut entries: Vec<_> = wires.map(|wire| (wire.node, wire.input)).collect();
        entries.sort_unstable();
        entries.dedup();
        if let Some((node, _)) = entries.iter().find(|(node, input)| self.body[*node].is_break(*input)) {
            return self.refuse(*node, "has a wire to its `break` from outside the selection");
        }
        if entries.is_empty() {
            let reached: Nodes = self.steps.iter().flat_map(|node| self.following(*node)).collect();
            let is_first = |node: &&NodeIndex| !self.body[**node].shape.flow_in.is_empty();
            entries.extend(self.steps.difference(&reached).filter(is_first).map(|node| (*node, 0)));
        }
        Ok(entries)
    }

    /// A flow may leave only where nothing that is selected still runs or has yet to, since it does not come back.
    pub(super) fn ends(&self) -> Outcome<Ends> {
        let mut ends = Ends { exits: Vec::new(), open: Vec::new(), is_silent: false };
        let is_inside = |wire: &Wire| self.steps.contains(&wire.node);
        let mut beside = Nodes::new();
        for (node, output) in self.outputs(&self.steps) {
            let wires = &self.body[node].then[output];
            let pin = self.output_name((node, output));
            if self.is_last(node, output) && (wires.len() < 2 || !wires.iter().any(is_inside)) {
                continue;
            }
            let firsts = wires.iter().filter(|wire| is_inside(wire) && !self.body[wire.node].is_break(wire.input));
            let inner = |node| self.following(node).filter(|next| self.steps.contains(next) && !beside.contains(next));
            let branch = spread(firsts.map(|wire| wire.node), inner);
            let mut all = wires.iter().chain(branch.iter().flat_map(|node| self.wires(*node)));
            if let Some(out) = all.find(|wire| !is_inside(wire)) {
                let how =
                    if self.is_last(node, output) { "in parallel with other branches" } else { "and then goes on" };
                let far = self.id(out.node);
                return self.refuse(node, format!("runs `{far}` from `{pin}` {how}, so select `{far}` too"));
            }
            beside.extend(branch);
        }
        for (node, output) in self.outputs(&self.steps).filter(|(node, _)| !beside.contains(node)) {
            let checked = &self.body[node];
            let wires = &checked.then[output];
            let is_spare = matches!(checked.op, Op::Sequence) && output > 0 && wires.is_empty();
            ends.is_silent |= self.signature(node).is_some_and(|signature| signature.chooses);
            match wires.first() {
                _ if is_spare || !self.is_last(node, output) => {}
                None => ends.open.push((node, output)),
                Some(first) if is_inside(first) => {
                    ends.is_silent |= wires.len() > 1 || beside.contains(&first.node);
                }
                Some(_) => self.add_exit(&mut ends.exits, (node, output)),
            }
        }
        ends.is_silent |= self.steps.iter().any(|node| self.body[*node].then.is_empty());
        Ok(ends)
    }

    /// The steps that a flow can reach without passing the selection.
    pub(super) fn reached_otherwise(&self) -> Nodes {
        let starts = |node: &NodeIndex| !self.body[*node].handlers.is_empty() || self.body.entries.contains(node);
        let outside = |node: &NodeIndex| !self.steps.contains(node);
        spread(self.all().filter(starts).filter(outside), |node| self.following(node).filter(outside))
    }

    /// Leads each wire from outside to where `entered` says for the input that it led to.
    pub(super) fn lead_in(&self, entered: impl Fn(Pin) -> Target) -> Vec<Edit> {
        let pin = |target: &Target| {
            let node = self.body.find(&target.node).filter(|node| self.steps.contains(node))?;
            let inputs = &self.body[node].shape.flow_in;
            Some((node, inputs.iter().position(|input| Some(input) == target.input.as_ref()).unwrap_or(0)))
        };
        let mut edits = Vec::new();
        for node in self.all().filter(|node| !self.steps.contains(node)) {
            for (output, old) in self.document(node).then.iter() {
                let targets: Vec<_> = old.iter().map(|to| pin(to).map_or_else(|| to.clone(), &entered)).collect();
                if targets != *old {
                    edits.push(Edit::SetFlow { node: self.id(node).clone(), output: output.clone(), targets });
                }
            }
        }
        edits
    }

    pub(super) fn target(&self, (node, input): Pin) -> Target {
        let input = self.body[node].shape.flow_in.get(input).filter(|_| input > 0).cloned();
        Target { node: self.id(node).clone(), input }
    }

    pub(super) fn output_name(&self, (node, output): Pin) -> &Name {
        &self.body[node].shape.flow_out[output]
    }

    pub(super) fn outputs(&self, nodes: &Nodes) -> impl Iterator<Item = Pin> {
        nodes.iter().flat_map(|node| (0..self.body[*node].then.len()).map(|output| (*node, output)))
    }

    pub(super) fn wires(&self, node: NodeIndex) -> impl Iterator<Item = &Wire> {
        self.body[node].then.iter().flatten()
    }

    /// The nodes that its wires start. A wire to `break` starts none.
    pub(super) fn following(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.wires(node).filter(|wire| !self.body[wire.node].is_break(wire.input)).map(|wire| wire.node)
    }

    /// Whether a node has nothing more to do once it takes this output.
    pub(super) fn is_last(&self, node: NodeIndex, output: usize) -> bool {
        !(self.body[node].joins(output) || matches!(self.body[node].op, Op::Detach) && output == 0)
    }

    fn add_exit(&self, exits: &mut Vec<Exit>, from: Pin) {
        let pin = self.output_name(from);
        let targets = self.document(from.0).then.get(pin).cloned().unwrap_or_default();
        if let Some(exit) = exits.iter_mut().find(|exit| exit.targets == targets) {
            return exit.from.push(from);
        }
        let wanted = match pin.as_str() {
            "true" => "yes",
            "false" => "no",
            "default" => "other",
            other => other,
        };
        let name = free_name(wanted, |name| exits.iter().any(|exit| exit.name == *name));
        let outside = |node: &NodeIndex| !self.steps.contains(node);
        let firsts = self.body[from.0].then[from.1].iter().filter(|wire| !self.body[wire.node].is_break(wire.input));
        let onward = spread(firsts.map(|wire| wire.node), |node| self.following(node).filter(outside));
        exits.push(Exit { name, from: vec![from], targets, onward });
    }
}
