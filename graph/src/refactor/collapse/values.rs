//! Which values cross the edge of a selection.
//!
//! A pure node is evaluated afresh for each step that reads it, and a parameter only once. So a pure node whose value
//! might differ, or which might fault, goes to whichever side reads it, or to both.

use std::collections::BTreeMap;

use super::{Nodes, Outcome, Selection, flow::Pin, grouped, spread};
use crate::{
    Name, NodeId, Source, Type,
    document::{Fields, Input, Node},
    edit::{Edit, InputKey},
    model::{Expr, ExprKind, Leaf, Loop, NodeIndex, Op, Root},
    refactor::names::{Ids, free_name, rewired},
};

/// A data output that is read on the other side.
pub(super) struct Crossing {
    pub name: Name,
    pub ty: Type,
    pub source: Source,
    pub output: Pin,
    pub readers: Vec<(NodeIndex, InputKey)>,
}

/// The nodes that go in, and the wires that this cuts.
pub(super) struct Cut {
    pub inside: Nodes,
    /// Pure nodes of `inside` that stay outside as well.
    pub shared: Nodes,
    pub params: Vec<Crossing>,
    pub results: Vec<Crossing>,
}

const READ_EARLY: &str = "is read where it may not have run, so keep its value in a variable first";

impl Selection<'_> {
    /// With `is_queued`, anything may happen between the flow's arrival and the selection's running.
    pub(super) fn cut(&self, entries: &[Pin], is_queued: bool) -> Outcome<Cut> {
        let readers = self.all().filter(|node| self.is_pure(*node));
        let readers = grouped(readers.flat_map(|node| self.sources(node).map(move |(_, source, _)| (source, node))));
        let own = if self.steps.is_empty() { &self.nodes } else { &self.steps };
        let unfit = spread(self.faulting().into_iter().chain(own.iter().copied()), &readers);
        let is_still = !is_queued && !self.may_wait();
        let changing = spread(self.marked(|expr| !self.steps.is_empty() && self.may_change(expr, is_still)), &readers);
        let first = self.read_once(entries);
        let inside = spread(self.nodes.iter().copied(), |reader| {
            let (unfit, changing) = (&unfit, &changing);
            self.pure_sources(reader)
                .filter(move |it| unfit.contains(it) || changing.contains(it) && first != Some(reader))
        });
        let outside = self.all().filter(|node| !inside.contains(node));
        let outside = spread(outside, |node| self.pure_sources(node).filter(|_| !self.steps.is_empty()));
        let inside = spread(inside.difference(&outside).copied(), |node| {
            self.pure_sources(node).filter(|source| inside.contains(source))
        });
        self.require_sound(&inside)?;
        let params = self.crossings(&inside, |source| !inside.contains(&source))?;
        let results = self.crossings(&outside, |source| !outside.contains(&source))?;
        let mut early = self.steps.iter().filter(|node| self.body[**node].read_early.contains(&true));
        if let Some(node) = early.next() {
            return self.refuse(*node, READ_EARLY);
        }
        let is_early = |(node, output): Pin| self.body[node].read_early.get(output) == Some(&true);
        let leaves = self.steps.iter().flat_map(|node| self.reads(*node));
        if let Some((node, _)) = leaves.filter(|_| !is_still).find(|output| is_early(*output)) {
            return self.refuse(node, READ_EARLY);
        }
        Ok(Cut { shared: &inside & &outside, inside, params, results })
    }

    /// The step outputs that a step reads, through any pure nodes.
    pub(super) fn reads(&self, node: NodeIndex) -> impl Iterator<Item = Pin> {
        let leaves = self.body[node].exprs().flat_map(|expr| self.body.leaves(expr));
        leaves.filter_map(|leaf| if let Leaf::Output(node, output) = leaf { Some((node, output)) } else { None })
    }

    /// The nodes whose own part of a value can fault.
    pub(super) fn faulting(&self) -> Nodes {
        self.marked(|expr| match expr.kind {
            ExprKind::Node { id, .. } => self.catalog[id].can_fault,
            ExprKind::Index | ExprKind::Call(..) => true,
            _ => false,
        })
    }

    /// The pure nodes that hold an expression for which `is_marked` is true.
    fn marked(&self, is_marked: impl Fn(&Expr) -> bool) -> Nodes {
        let mut found = Nodes::new();
        let read = self.body.nodes.iter().flat_map(|node| node.exprs());
        for expr in read.chain(self.body.shared.iter().map(|shared| &shared.expr)) {
            expr.walk(&mut |part| found.extend(Some(part.node).filter(|node| is_marked(part) && self.is_pure(*node))));
        }
        found
    }

    fn may_change(&self, expr: &Expr, is_still: bool) -> bool {
        match expr.kind {
            ExprKind::Read(Root::Other(..)) | ExprKind::InState(_) => true,
            ExprKind::Read(root) => {
                let mut written = self.steps.iter().filter_map(|node| self.body[*node].op.place());
                !is_still || written.any(|place| place.root == root || matches!(place.root, Root::Other(..)))
            }
            ExprKind::Node { id, .. } => self.catalog[id].uses_context,
            _ => false,
        }
    }

    /// The first step, if it reads its inputs only as the flow arrives from outside.
    fn read_once(&self, entries: &[Pin]) -> Option<NodeIndex> {
        let [(first, _)] = *entries else { return None };
        let repeats = matches!(self.body[first].op, Op::WaitUntil(_) | Op::Loop(Loop::While(_)));
        let is_reentered = self.steps.iter().any(|node| self.following(*node).any(|next| next == first));
        (!repeats && !is_reentered).then_some(first)
    }

    fn pure_sources(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.sources(node).map(|(_, source, _)| source).filter(|source| self.is_pure(*source))
    }

    fn crossings(&self, readers: &Nodes, is_far: impl Fn(NodeIndex) -> bool) -> Outcome<Vec<Crossing>> {
        let mut crossings = Vec::<Crossing>::new();
        for &reader in readers {
            for (key, node, source) in self.sources(reader).filter(|(_, node, _)| is_far(*node)) {
                if !crossings.iter().any(|crossing| crossing.source == *source) {
                    let Some(output) = self.body[node].shape.output(&source.pin) else {
                        return self.refuse(node, format!("has no data output `{}`", source.pin));
                    };
                    let wanted = if source.pin == *"value" { &key.name } else { &source.pin };
                    crossings.push(self.crossing((node, output), wanted, &crossings)?);
                }
                let crossing = crossings.iter_mut().find(|crossing| crossing.source == *source);
                crossing.into_iter().for_each(|crossing| crossing.readers.push((reader, key.clone())));
            }
        }
        Ok(crossings)
    }

    /// An output, with a name like `wanted` that none of `others` has.
    pub(super) fn crossing(&self, (node, output): Pin, wanted: &str, others: &[Crossing]) -> Outcome<Crossing> {
        let pin = &self.body[node].shape.outputs[output];
        if !pin.ty.is_known() {
            return self.refuse(node, format!("has an error, so the type of `{}` is not known", pin.name));
        }
        // Every event has a `sender` of its own.
        let wanted = if wanted == "sender" { "from" } else { wanted };
        Ok(Crossing {
            name: free_name(wanted, |name| others.iter().any(|other| other.name == *name)),
            ty: pin.ty.clone(),
            source: Source { node: self.id(node).clone(), pin: pin.name.clone() },
            output: (node, output),
            readers: Vec::new(),
        })
    }
}

impl Cut {
    /// The nodes that go in, by their new ids, reading parameters from `start` and with no wire that leads out.
    pub fn nodes(&self, from: &Selection<'_>, start: &NodeId, ids: &mut Ids<'_>) -> Vec<(NodeIndex, NodeId, Node)> {
        let mut id = |node: &NodeIndex| match self.shared.contains(node) {
            true => ids.fresh(&from.document(*node).is),
            false => from.id(*node).clone(),
        };
        let ids: BTreeMap<_, _> = self.inside.iter().map(|node| (from.id(*node).clone(), id(node))).collect();
        let mut nodes: BTreeMap<_, _> = self.inside.iter().map(|it| (*it, rewired(from.document(*it), &ids))).collect();
        for param in &self.params {
            for (reader, key) in &param.readers {
                let Some(node) = nodes.get_mut(reader) else { continue };
                let inputs = if key.in_args { &mut node.args } else { &mut node.with };
                inputs.insert(key.name.clone(), super::wire(start, param.name.clone()));
            }
        }
        nodes.into_iter().map(|(index, node)| (index, ids[from.id(index)].clone(), node)).collect()
    }

    /// Removes the nodes that do not stay outside.
    pub fn removal(&self, from: &Selection<'_>) -> Edit {
        Edit::RemoveNodes(self.inside.difference(&self.shared).map(|node| from.id(*node).clone()).collect())
    }
}

impl Crossing {
    pub fn field(&self) -> (Name, Type) {
        (self.name.clone(), self.ty.clone())
    }

    /// Its name, with a wire from its source.
    pub fn argument(&self) -> (Name, Input) {
        (self.name.clone(), Input::Wire(self.source.clone()))
    }

    /// Gives each reader this input in place of its wire.
    pub fn redirect<'a>(&'a self, from: &'a Selection<'_>, input: Input) -> impl Iterator<Item = Edit> + 'a {
        self.readers.iter().map(move |(reader, pin)| Edit::SetInput {
            node: from.id(*reader).clone(),
            pin: pin.clone(),
            input: Some(input.clone()),
        })
    }

    /// Whether any of these steps reads it.
    pub fn is_read_by(&self, from: &Selection<'_>, steps: &Nodes) -> bool {
        steps.iter().any(|step| from.reads(*step).any(|output| output == self.output))
    }
}

pub(super) fn fields(crossings: &[Crossing]) -> Fields {
    crossings.iter().map(Crossing::field).collect()
}
