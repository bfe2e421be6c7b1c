//! Links between placements, which are flow wires between `object.ports` nodes.

use std::collections::BTreeSet;

use wirework_graph::{
    Id, Name, NodeId, Place, PortPins, Source, Target,
    document::{Input, Node},
    edit::{Edit, InputKey},
    model::{Placement, PlacementId},
};

use super::Stage;
use crate::{
    command::{Command, new_node_id},
    dialog::Dialog,
    paths,
    project::Kind,
};

const PORTS: &str = "object.ports";

/// A flow from one placement's output to another's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The two placements, by their places in the order of creation.
    pub ends: [usize; 2],
    pub output: Name,
    pub input: Name,
    /// The file of the graph that has it, and the node that it leaves.
    pub graph: Name,
    pub node: NodeId,
    /// The wire, unless the flow goes through other nodes on its way.
    pub wire: Option<Target>,
}

impl Link {
    /// The node that it leaves.
    pub fn place(&self) -> Place {
        Place::file(self.graph.clone()).at("nodes").at(&self.node)
    }
}

/// The links between the level's placements, in any graph.
pub fn find(stage: &Stage<'_>) -> Vec<Link> {
    let mut links = Vec::new();
    for (file, graph) in &stage.project.documents().graphs {
        for (id, node) in graph.nodes.iter() {
            let Some(from) = placement_of(stage, node) else { continue };
            for (output, wires) in node.then.iter() {
                let mut open = Vec::from_iter(wires.iter().rev().map(|wire| (wire, true)));
                let mut seen = BTreeSet::new();
                while let Some((wire, is_direct)) = open.pop() {
                    let Some(next) = graph.nodes.get(&wire.node).filter(|_| seen.insert(wire)) else { continue };
                    if let Some(to) = placement_of(stage, next) {
                        let first = || Some(ports(stage, to).inputs.first()?.0.clone());
                        links.push(Link {
                            ends: [from, to],
                            output: output.clone(),
                            input: wire.input.clone().or_else(first).unwrap_or_default(),
                            graph: file.clone(),
                            node: id.clone(),
                            wire: is_direct.then(|| wire.clone()),
                        });
                    } else if next.is != *PORTS {
                        open.extend(next.then.values().flatten().map(|wire| (wire, false)));
                    }
                }
            }
        }
    }
    links
}

/// The pins that a placement's node has.
pub fn ports(stage: &Stage<'_>, placement: usize) -> PortPins {
    let behaviours = checked(stage, placement).into_iter().flat_map(|placement| &placement.behaviours);
    wirework_graph::port_pins(stage.project.schema(), behaviours.map(|behaviour| behaviour.graph))
}

/// Wires an output to an input in the level's graph, and makes that graph if there is none.
///
/// Each parameter of the input is wired to the output's of the same name, if that has one that fits.
pub fn add(stage: &mut Stage<'_>, [from, to]: [usize; 2], output: &Name, input: &Name) {
    const COLUMN: i32 = 288;
    const ROW: i32 = 208;
    let schema = stage.project.schema();
    let params = |pins: Vec<(Name, Vec<_>)>, pin: &Name| {
        let found = pins.into_iter().find(|(name, _)| name == pin);
        found.map(|(_, ports)| schema.ports[ports[0]].params.clone()).unwrap_or_default()
    };
    let (given, wanted) = (params(ports(stage, from).outputs, output), params(ports(stage, to).inputs, input));
    let Some(file) = graph_file(stage).or_else(|| make_graph(stage)) else { return };
    let old = stage.project.documents().graphs.get(&file).cloned().unwrap_or_default();

    let key = |param: &Name| InputKey { name: format!("{input}.{param}").into(), in_args: true };
    let existing = |placement: usize, is_fit: &dyn Fn(&Node) -> bool| {
        let is_it = |node: &Node| node.page.is_none() && placement_of(stage, node) == Some(placement) && is_fit(node);
        old.nodes.iter().find(|(_, node)| is_it(node)).map(|(id, _)| id.clone())
    };
    let mut edits = Vec::new();
    let top = old.layout.values().map(|(_, y)| y.saturating_add(ROW)).max().unwrap_or(0);
    let mut make = |placement: usize, x: i32| {
        let placed = checked(stage, placement)?;
        let id = new_node_id(&old, &placed.id.replace('.', "_"));
        let object = Input::Name(format!("{}/{}", schema.levels.short_name(placed.level), placed.id).into());
        let node =
            Node { is: PORTS.into(), with: [("object".into(), object)].into_iter().collect(), ..Node::default() };
        edits.push(Edit::AddNode { id: id.clone(), node, at: Some((x, top)) });
        Some(id)
    };
    let source = existing(from, &|_| true).or_else(|| make(from, 0));
    // A node whose parameters come from another link would send that link's values.
    let is_free = |node: &Node| !wanted.keys().any(|param| matches!(key(param).get(node), Some(Input::Wire(_))));
    let target = existing(to, &is_free).or_else(|| make(to, COLUMN));
    let (Some(source), Some(target)) = (source, target) else { return };

    for (param, _) in wanted.iter().filter(|(name, ty)| given.get(*name).is_some_and(|given| ty.accepts(given))) {
        let wire = Input::Wire(Source { node: source.clone(), pin: format!("{output}.{param}").into() });
        edits.push(Edit::SetInput { node: target.clone(), pin: key(param), input: Some(wire) });
    }
    let target = Target { node: target, input: Some(input.clone()) };
    edits.push(Edit::ConnectFlow { node: source, output: output.clone(), target });
    stage.edit_graph(&file, old, edits);
}

/// Removes a link's wire, and the wires of its parameters.
pub fn remove(stage: &mut Stage<'_>, link: &Link) {
    let (Some(target), Some(graph)) = (&link.wire, stage.project.documents().graphs.get(&link.graph)) else { return };
    let mut edits =
        vec![Edit::DisconnectFlow { node: link.node.clone(), output: link.output.clone(), target: target.clone() }];
    let is_of = |pin: &str, port: &str| pin.rsplit_once('.').is_some_and(|(own, _)| own == port);
    for (name, value) in graph.nodes.get(&target.node).into_iter().flat_map(|node| node.args.iter()) {
        if matches!(value, Input::Wire(from) if from.node == link.node && is_of(&from.pin, &link.output))
            && is_of(name, &link.input)
        {
            let pin = InputKey { name: name.clone(), in_args: true };
            edits.push(Edit::SetInput { node: target.node.clone(), pin, input: None });
        }
    }
    stage.edit_graph(&link.graph, graph.clone(), edits);
}

/// Removes the nodes that stand for some placements from the level's graph.
pub fn forget(stage: &mut Stage<'_>, ids: &BTreeSet<Name>) {
    let Some((file, graph)) = graph_file(stage).and_then(|file| stage.project.documents().graphs.get_key_value(&file))
    else {
        return;
    };
    let is_gone = |node: &Node| {
        placement_of(stage, node).and_then(|index| checked(stage, index)).is_some_and(|placed| ids.contains(&placed.id))
    };
    let nodes = BTreeSet::from_iter(graph.nodes.iter().filter(|(_, node)| is_gone(node)).map(|(id, _)| id.clone()));
    if !nodes.is_empty() {
        stage.edit_graph(file, graph.clone(), vec![Edit::RemoveNodes(nodes)]);
    }
}

/// The file of the level's own graph.
pub fn graph_file(stage: &Stage<'_>) -> Option<Name> {
    Some(stage.project.schema().graphs.get(stage.level.graph.as_ref()?)?.file.clone())
}

/// Gives the level an empty graph, unless it names one that cannot be found. It gives that graph's file.
pub fn make_graph(stage: &mut Stage<'_>) -> Option<Name> {
    let project = stage.project;
    if let Some(name) = &stage.level.graph {
        let problem = format!("The level's graph `{name}` is missing, or cannot be read. Mend that first.");
        stage.commands.push(Command::Ask(Dialog::Failed(problem)));
        return None;
    }
    let schema = project.schema();
    let of_levels = schema.levels.values().filter_map(|level| Some(&schema.graphs[level.graph?].file));
    let sibling = of_levels.chain(project.documents().graphs.keys()).next().unwrap_or(stage.file);
    // Two graphs with one stem could no longer be named by it.
    let is_taken = |stem: &str| {
        let is_rival =
            |file: &Name| Kind::of(file) == Some(Kind::Graph) && paths::stem(file).eq_ignore_ascii_case(stem);
        project.paths().chain(project.unsaved()).any(is_rival)
    };
    let stem = paths::numbered(paths::stem(stage.file)).find(|stem| !is_taken(stem))?;
    let file = Name::from(format!("{}{stem}{}", paths::split(sibling).0, Kind::Graph.suffix()));
    stage.commands.push(Command::Put(file.clone(), Kind::Graph.empty()));
    stage.change(|level| level.graph = Some(stem));
    Some(file)
}

fn checked<'a>(stage: &Stage<'a>, placement: usize) -> Option<&'a Placement> {
    let schema = stage.project.schema();
    Some(&schema.placements[PlacementId::from_index(schema.levels[stage.id()?].placements.clone().nth(placement)?)])
}

/// Which of the level's placements a node stands for.
fn placement_of(stage: &Stage<'_>, node: &Node) -> Option<usize> {
    let Input::Name(name) = node.with.get("object").filter(|_| node.is == *PORTS)? else { return None };
    let schema = stage.project.schema();
    let (index, all) = (schema.placement(name)?.index(), &schema.levels[stage.id()?].placements);
    all.contains(&index).then(|| index - all.start)
}
