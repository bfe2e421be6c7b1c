//! Renaming a layer, in its level and in the nodes that name it.

use std::collections::BTreeSet;

use wirework_graph::{
    Name,
    document::{Input, Level, Node, TileMap},
    edit::{Edit, InputKey},
    model::{LevelId, Schema},
};

use super::Stage;

/// The types of node that name a layer, and the pin that does.
const NODES: [&str; 2] = ["tile.set", "tile.tile_at"];
const PIN: &str = "layer";

/// What is wrong with a new name for a layer.
pub fn objection(tiles: &TileMap, name: &str) -> Option<String> {
    if name.contains(['{', '}']) {
        return Some("A node would take what is between { and } for an expression.".into());
    }
    tiles.layers.iter().any(|layer| layer.name == *name).then(|| "That name is in use.".into())
}

/// Has the nodes that mean a layer of this level use its new name. Says whether none is left that might mean it.
///
/// A node works on the level that its object is in, so one that could be in another level with such a layer is left.
pub fn follow(stage: &mut Stage<'_>, old: &Name, new: &Name) -> bool {
    let (documents, here) = (stage.project.documents(), stage.id());
    let may_have_it = |level: &Level| {
        level.map.is_some() || level.tiles.iter().flat_map(|tiles| &tiles.layers).any(|layer| layer.name == *old)
    };
    let has_namesake = documents.levels.iter().any(|(file, level)| file != stage.file && may_have_it(level));
    let names_it = |node: &Node| {
        NODES.contains(&node.is.as_str()) && matches!(node.with.get(PIN), Some(Input::Text(name)) if **name == **old)
    };
    let mut is_whole = true;
    for (file, graph) in &documents.graphs {
        let nodes = graph.nodes.iter().filter(|(_, node)| names_it(node));
        let edits = Vec::from_iter(nodes.map(|(id, _)| Edit::SetInput {
            node: id.clone(),
            pin: InputKey { name: PIN.into(), in_args: false },
            input: Some(Input::Text(new.as_str().into())),
        }));
        if edits.is_empty() {
            continue;
        }
        let levels = levels_with(stage.project.schema(), file);
        let is_here = here.is_some_and(|here| levels.contains(&here));
        if !is_here && !levels.is_empty() {
            continue;
        } else if has_namesake && levels.len() != 1 {
            is_whole = false;
        } else {
            stage.edit_graph(file, graph.clone(), edits);
        }
    }
    is_whole
}

/// The levels that have a graph as their own, or on a placement.
fn levels_with(schema: &Schema, file: &Name) -> BTreeSet<LevelId> {
    let own = schema.levels.iter().filter_map(|(id, _, level)| Some((id, level.graph?)));
    let placed = schema.placements.values();
    let placed = placed.flat_map(|placed| placed.behaviours.iter().map(|behaviour| (placed.level, behaviour.graph)));
    own.chain(placed).filter(|(_, graph)| schema.graphs[*graph].file == *file).map(|(level, _)| level).collect()
}
