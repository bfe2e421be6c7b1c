//! Finds the levels that a level leads to.

use std::collections::BTreeSet;

use wirework_graph::model::{Checked, Expr, ExprKind, LevelId, PlacementId};

/// The levels whose placements are named by a level's own placements, their graphs or its graph.
pub(crate) fn neighbours(checked: &Checked, level: LevelId) -> BTreeSet<LevelId> {
    let (schema, mut found) = (&checked.schema, BTreeSet::new());
    let mut search = |expr: &Expr| {
        expr.walk(&mut |part| {
            if let ExprKind::Placement(placement) = part.kind {
                found.insert(schema.placements[placement].level);
            }
        });
    };
    let mut graphs = BTreeSet::from_iter(schema.levels[level].graph);
    for placement in schema.levels[level].placements.clone().map(PlacementId::new) {
        for behaviour in &schema.placements[placement].behaviours {
            behaviour.variables.iter().for_each(|(_, value)| search(value));
            graphs.insert(behaviour.graph);
        }
    }
    for graph in graphs {
        let body = &checked.bodies[graph.index()];
        schema.graphs[graph].variables.values().for_each(|variable| search(&variable.value));
        body.nodes.iter().flat_map(|node| node.exprs()).for_each(|expr| search(expr));
        body.shared.iter().for_each(|shared| search(&shared.expr));
    }
    found
}
