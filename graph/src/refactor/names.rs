//! Makes up names and node ids that are not in use.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Name, NodeId,
    document::{Graph, Input, Node},
    edit::new_node_id,
    expr::is_name,
};

/// A valid name like `wanted`, with a number after it if that is taken.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let plain = wanted.replace(|letter: char| !letter.is_alphanumeric(), "_");
    let stem = [plain.clone(), format!("{plain}_value"), format!("value_{plain}")].into_iter().find(|it| is_name(it));
    numbered(stem.as_deref().unwrap_or("value"), is_taken)
}

/// `stem`, or else `stem_2`, `stem_3` and so on.
pub(super) fn numbered(stem: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let (mut name, mut number) = (stem.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name.into()
}

/// Hands out ids that neither a graph nor an earlier call has.
pub(super) struct Ids<'a> {
    graph: &'a Graph,
    given: BTreeSet<NodeId>,
    random: u64,
}

impl<'a> Ids<'a> {
    pub fn new(graph: &'a Graph, random: u64) -> Self {
        Self { graph, given: BTreeSet::new(), random }
    }

    /// A new id for a node of the type `is`.
    pub fn fresh(&mut self, is: &str) -> NodeId {
        loop {
            let id = new_node_id(self.graph, is, self.random);
            self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            if self.given.insert(id.clone()) {
                return id;
            }
        }
    }

    /// `id` itself if it is valid and free, or else a new one. Saved flows follow a redirected id, so it is not free.
    pub fn keeping(&mut self, id: &NodeId, is: &str) -> NodeId {
        let is_used = self.graph.nodes.contains_key(id) || self.graph.redirects.contains_key(id);
        let is_free = !id.is_empty() && !id.contains('.') && !is_used && self.given.insert(id.clone());
        if is_free { id.clone() } else { self.fresh(is) }
    }
}

/// The node with only its wires to the keys of `ids`, which now lead to their values.
pub(super) fn rewired(node: &Node, ids: &BTreeMap<NodeId, NodeId>) -> Node {
    let follow = |id: &mut NodeId| ids.get(id).map(|new| *id = new.clone()).is_some();
    let mut node = node.clone();
    for inputs in [&mut node.with, &mut node.args] {
        inputs.retain(|_, input| if let Input::Wire(source) = input { follow(&mut source.node) } else { true });
    }
    node.retain_flow_wires(|_, target| follow(&mut target.node));
    node
}
