//! Loads the maps that levels name.

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_graph::{Name, Place, model::Schema};
use wirework_world::Places;

use super::Loader;
use crate::{LoadedMap, load_map};

/// Maps by path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Maps(BTreeMap<Name, Arc<LoadedMap>>);

impl Maps {
    pub(super) fn load(&mut self, loader: &mut Loader<'_>) {
        let (files, documents) = (loader.files, loader.documents);
        for (file, level) in &documents.levels {
            if let Some(path) = &level.map {
                loader.add(&mut self.0, path, Place::file(file.clone()).at("map"), || load_map(files, path));
            }
        }
        loader.diagnostics.extend(self.0.values().flat_map(|map| map.warnings.iter().cloned()));
    }

    pub fn places(&self, schema: &Schema) -> Places {
        Places::new(schema, |path| Some(self.0.get(path)?.map.clone()))
    }

    /// The pictures of a level's map.
    pub fn art(&self, schema: &Schema, level: wirework_graph::model::LevelId) -> Option<&wirework_render::Art> {
        Some(&self.0.get(schema.levels[level].map.as_ref()?)?.art)
    }
}
