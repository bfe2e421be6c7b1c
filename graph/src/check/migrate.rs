//! Brings nodes up to the current versions of their types.

use std::{borrow::Cow, collections::BTreeMap};

use crate::{
    Name, NodeId,
    document::{Graph, Input, Sorted},
    signature::Catalog,
};

/// The graph with every older node migrated, and the wires of renamed pins moved along.
pub fn migrate<'a>(graph: &'a Graph, catalog: &Catalog) -> Cow<'a, Graph> {
    let due = |node: &crate::document::Node| {
        let signature = catalog.get(&node.is)?;
        let migrations = signature.migrations.get(node.version.unwrap_or(1).checked_sub(1)? as usize..)?;
        (!migrations.is_empty()).then(|| (migrations, signature.version()))
    };
    if !graph.nodes.values().any(|node| due(node).is_some()) {
        return Cow::Borrowed(graph);
    }
    let mut graph = graph.clone();
    let mut renames = BTreeMap::<NodeId, Vec<&[(&str, &str)]>>::new();
    for (id, node) in graph.nodes.iter_mut() {
        let Some((migrations, version)) = due(node) else { continue };
        for migration in migrations {
            rename_keys(&mut node.with, migration.renamed);
            rename_keys(&mut node.then, migration.renamed);
            if let Some(change) = migration.change {
                change(node);
            }
            renames.entry(id.clone()).or_default().push(migration.renamed);
        }
        node.version = Some(version);
    }
    let follow = |node: &NodeId, pin: &mut Name| {
        renames.get(node).into_iter().flatten().for_each(|renamed| rename(pin, renamed));
    };
    for node in graph.nodes.values_mut() {
        for input in node.with.values_mut().chain(node.args.values_mut()) {
            if let Input::Wire(source) = input {
                follow(&source.node, &mut source.pin);
            }
        }
        for target in node.then.values_mut().flatten() {
            if let Some(input) = &mut target.input {
                follow(&target.node, input);
            }
        }
    }
    Cow::Owned(graph)
}

fn rename(pin: &mut Name, renamed: &[(&str, &str)]) {
    if let Some((_, new)) = renamed.iter().find(|(old, _)| pin == *old) {
        *pin = (*new).into();
    }
}

fn rename_keys<V>(entries: &mut Sorted<Name, V>, renamed: &[(&str, &str)]) {
    for (mut key, value) in std::mem::take(&mut entries.0) {
        rename(&mut key, renamed);
        entries.insert(key, value);
    }
}
