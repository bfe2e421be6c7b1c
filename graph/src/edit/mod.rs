//! The one set of changes that the editor, tools and tests make to a graph, and their history.
//!
//! An edit may leave a graph broken, since that is the checker's to report. It is refused only if it names a node
//! that is not there, or would make a document that cannot be saved.

mod change;
mod history;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use history::{History, Version};

use self::change::Change;
use crate::{
    Name, NodeId, Target,
    document::{Comment, Fields, Function, Graph, Input, Node, State, Variable},
};

/// One change to a graph. Where a field is an `Option`, `None` removes the entry.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Edit {
    /// Adds a node, with its top left corner `at` a position or else laid out automatically.
    AddNode { id: NodeId, node: Node, at: Option<(i32, i32)> },
    /// Removes nodes, with their positions and every wire that reaches or leaves them.
    RemoveNodes(BTreeSet<NodeId>),
    /// Moves a node's top left corner.
    MoveNode { node: NodeId, to: (i32, i32) },
    /// Adds a flow wire after the output's others, unless it is there already.
    ConnectFlow { node: NodeId, output: Name, target: Target },
    /// Removes a flow wire.
    DisconnectFlow { node: NodeId, output: Name, target: Target },
    /// Replaces all the wires of a flow output. They run in this order.
    SetFlow { node: NodeId, output: Name, targets: Vec<Target> },
    /// Sets a setting or data input. An [`Input::Wire`] connects a data wire, and anything else replaces it.
    SetInput { node: NodeId, pin: InputKey, input: Option<Input> },
    /// Sets the note of a node, or with no node that of the graph.
    SetNote { node: Option<NodeId>, note: String },
    /// Sets a variable of the graph.
    SetVariable { name: Name, variable: Option<Variable> },
    /// Sets a port's parameters.
    SetPort { direction: Direction, name: Name, params: Option<Fields> },
    /// Sets a function's declaration. Its nodes stay as they are.
    SetFunction { name: Name, function: Option<Function> },
    /// Sets a state's declaration. Its nodes stay as they are.
    SetState { name: Name, state: Option<State> },
    /// Moves a state's top left corner.
    MoveState { name: Name, to: Option<(i32, i32)> },
    /// Sets a comment frame.
    SetComment { id: Name, comment: Option<Comment> },
    /// Sets the points that a wire is led through. They go when the wire does.
    SetReroute { wire: Name, points: Vec<(i32, i32)> },
    /// Sets whether a step shows as a row of a list.
    SetFolded { node: NodeId, is_folded: bool },
}

/// Where a node keeps a setting or data input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputKey {
    /// The pin's name.
    pub name: Name,
    /// Whether it is in the node's `args`, not its `with`.
    pub in_args: bool,
}

/// Which way a port faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The graph listens on it.
    Input,
    /// The graph emits on it.
    Output,
}

/// Why an edit was refused. The graph is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The edit names a node that the graph does not have.
    #[error("there is no node `{0}`")]
    NoSuchNode(NodeId),
    /// The new node's id is in use.
    #[error("there is already a node `{0}`")]
    IdTaken(NodeId),
    /// No wire could name the new node.
    #[error("`{0}` cannot be a node's id, which is not empty and has no dot")]
    BadId(NodeId),
    /// A declaration has a generic or unknown type, which files cannot hold.
    #[error("the type of `{0}` is not known")]
    UnknownType(Name),
}

/// An unused id for a node of the type `is`, such as `branch_k3x9`.
///
/// The suffix comes from `random`, so that two people who add nodes on different git branches do not clash.
pub fn new_node_id(graph: &Graph, is: &str, mut random: u64) -> NodeId {
    // No vowels, so that a suffix never spells a word.
    const LETTERS: &[u8; 30] = b"0123456789bcdfghjkmnpqrstvwxyz";
    const BASE: u64 = LETTERS.len() as u64;
    let stem = is.rsplit('.').next().filter(|stem| !stem.is_empty()).unwrap_or("node");
    loop {
        let suffix = (0..4).map(|digit| char::from(LETTERS[(random / BASE.pow(digit) % BASE) as usize]));
        let id = format!("{stem}_{}", String::from_iter(suffix));
        if !graph.nodes.contains_key(id.as_str()) {
            return id.into();
        }
        random = random.wrapping_add(1);
    }
}

impl InputKey {
    /// What the node holds there.
    pub fn get<'a>(&self, node: &'a Node) -> Option<&'a Input> {
        if self.in_args { &node.args } else { &node.with }.get(&self.name)
    }
}

impl Edit {
    /// Whether it changes only where things are on the canvas, which the checker does not read.
    pub fn only_moves(&self) -> bool {
        matches!(
            self,
            Self::MoveNode { .. } | Self::MoveState { .. } | Self::SetComment { .. } | Self::SetReroute { .. }
        )
    }

    /// The entries that the edit replaces.
    fn changes(self, graph: &Graph) -> Result<Vec<Change>, EditError> {
        let mut changes = self.own_changes(graph)?;
        let orphans: Vec<_> = changes.iter().flat_map(|change| change.orphans(graph)).collect();
        changes.extend(orphans);
        Ok(changes)
    }

    fn own_changes(self, graph: &Graph) -> Result<Vec<Change>, EditError> {
        let change = match self {
            Self::AddNode { id, .. } if id.is_empty() || id.contains('.') => return Err(EditError::BadId(id)),
            Self::AddNode { id, .. } if graph.nodes.contains_key(&id) => return Err(EditError::IdTaken(id)),
            Self::AddNode { id, node, at } => {
                return Ok(vec![Change::Position(id.clone(), at), Change::Node(id, Some(node))]);
            }
            Self::RemoveNodes(ids) => return remove_nodes(graph, &ids),
            Self::MoveNode { node, .. } if !graph.nodes.contains_key(&node) => return Err(EditError::NoSuchNode(node)),
            Self::MoveNode { node, to } => Change::Position(node, Some(to)),
            Self::ConnectFlow { node, output, target } => change_node(graph, node, |node| {
                let wires = node.then.entry(output).or_default();
                if !wires.contains(&target) {
                    wires.push(target);
                }
            })?,
            Self::DisconnectFlow { node, output, target } => change_node(graph, node, |node| {
                node.retain_flow_wires(|from, to| *from != output || *to != target);
            })?,
            Self::SetFlow { node, output, targets } => change_node(graph, node, |node| {
                change::swap_entry(&mut node.then, &output, &mut Some(targets).filter(|targets| !targets.is_empty()));
            })?,
            Self::SetInput { node, pin, mut input } => change_node(graph, node, |node| {
                change::swap_entry(if pin.in_args { &mut node.args } else { &mut node.with }, &pin.name, &mut input);
            })?,
            Self::SetNote { node: Some(node), note } => change_node(graph, node, |node| node.note = note)?,
            Self::SetNote { node: None, note } => Change::Note(note),
            Self::SetVariable { name, variable } => {
                require_known(variable.iter().map(|variable| (&name, &variable.ty)))?;
                Change::Variable(name, variable)
            }
            Self::SetPort { direction, name, params } => {
                require_known(params.iter().flat_map(|params| params.iter()))?;
                Change::Port(direction, name, params)
            }
            Self::SetFunction { name, function } => {
                if let Some(Function { params, results, locals, .. }) = &function {
                    let locals = locals.iter().map(|(name, local)| (name, &local.ty));
                    require_known(params.iter().chain(results.iter()).chain(locals))?;
                }
                Change::Function(name, function)
            }
            Self::SetState { name, state } => Change::State(name, state),
            Self::MoveState { name, to } => Change::StatePosition(name, to),
            Self::SetComment { id, comment } => Change::Comment(id, comment),
            Self::SetReroute { wire, points } => Change::Reroute(wire, Some(points).filter(|all| !all.is_empty())),
            Self::SetFolded { node, .. } if !graph.nodes.contains_key(&node) => {
                return Err(EditError::NoSuchNode(node));
            }
            Self::SetFolded { node, is_folded } => Change::Folded(node, is_folded),
        };
        Ok(vec![change])
    }
}

fn change_node(graph: &Graph, id: NodeId, change: impl FnOnce(&mut Node)) -> Result<Change, EditError> {
    let Some(mut node) = graph.nodes.get(&id).cloned() else { return Err(EditError::NoSuchNode(id)) };
    change(&mut node);
    Ok(Change::Node(id, Some(node)))
}

fn remove_nodes(graph: &Graph, ids: &BTreeSet<NodeId>) -> Result<Vec<Change>, EditError> {
    if let Some(missing) = ids.iter().find(|id| !graph.nodes.contains_key(*id)) {
        return Err(EditError::NoSuchNode(missing.clone()));
    }
    let is_cut = |input: &Input| matches!(input, Input::Wire(source) if ids.contains(&source.node));
    let mut changes = Vec::new();
    for (id, node) in graph.nodes.iter() {
        if ids.contains(id) {
            changes.extend([Change::Node(id.clone(), None), Change::Position(id.clone(), None)]);
        } else if node.with.values().chain(node.args.values()).any(is_cut)
            || node.then.values().flatten().any(|target| ids.contains(&target.node))
        {
            changes.push(change_node(graph, id.clone(), |node| {
                node.with.retain(|_, input| !is_cut(input));
                node.args.retain(|_, input| !is_cut(input));
                node.retain_flow_wires(|_, target| !ids.contains(&target.node));
            })?);
        }
    }
    Ok(changes)
}

fn require_known<'a>(mut types: impl Iterator<Item = (&'a Name, &'a crate::Type)>) -> Result<(), EditError> {
    types.find(|(_, ty)| !ty.is_known()).map_or(Ok(()), |(name, _)| Err(EditError::UnknownType(name.clone())))
}
