//! Finds what names a graph, prefab or level, and respells that for a new path.

use super::{
    Hit, RefactorError, Revision, Sources,
    rename::{distinct, refuse},
    symbol::{Owner, Slot},
    uses::{NewPath, Uses, walk, walk_to},
};
use crate::{
    document::{Document, Graph, Level, Prefab},
    model::Schema,
};

/// Where a graph, prefab or level is named. `file` is its path, with its suffix.
pub fn file_references(sources: &Sources<'_>, file: &str) -> Vec<Hit> {
    let Some((target, _)) = resolve(&sources.checked.schema, file) else { return Vec::new() };
    let Uses { hits, foreign, .. } = walk(sources, target, "");
    distinct([hits, foreign].concat())
}

/// Respells each name of a file for its new path. A short name stays short where it can. The caller moves the file.
pub fn respell_file(sources: &Sources<'_>, from: &str, to: &str) -> Result<Revision, RefactorError> {
    let schema = &sources.checked.schema;
    let Some((target, suffix)) = resolve(schema, from) else { return Ok(Revision::default()) };
    let path = to.strip_suffix(suffix).unwrap_or(to);
    let documents = sources.documents;
    let mut files = documents.graphs.keys().chain(documents.prefabs.keys()).chain(documents.levels.keys());
    let is_stem_shared = files.any(|file| **file != *from && stem(file) == stem(to));
    let mut uses = walk_to(sources, target, stem(path), Some(NewPath { path, is_stem_shared }));
    if let Some(obstacle) = uses.obstacles.pop() {
        return refuse(obstacle.place, obstacle.text);
    }
    let doubts = if stem(from) == stem(to) { Vec::new() } else { distinct(uses.doubts) };
    Ok(Revision { unchanged: distinct(uses.foreign), doubts, ..uses.revision })
}

/// The file as a walk's target, and its suffix.
fn resolve(schema: &Schema, file: &str) -> Option<(Slot, &'static str)> {
    let bare = |suffix| file.strip_suffix(suffix);
    let graph = || Some((Owner::GraphFile(schema.graphs.exact(bare(Graph::SUFFIX)?)?), Graph::SUFFIX));
    let prefab = || Some((Owner::PrefabFile(schema.prefabs.exact(bare(Prefab::SUFFIX)?)?), Prefab::SUFFIX));
    let level = || Some((Owner::LevelFile(schema.levels.exact(bare(Level::SUFFIX)?)?), Level::SUFFIX));
    let (owner, suffix) = graph().or_else(prefab).or_else(level)?;
    Some(((owner, stem(bare(suffix)?).into()), suffix))
}

fn stem(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
