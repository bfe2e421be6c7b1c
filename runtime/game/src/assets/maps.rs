//! Loads each level's map: all that the simulation sees at once, and its art when that is about to be seen.

pub(crate) mod atlas;
mod native;
mod neighbours;
mod picture;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Once};

use wirework_graph::document::{Document, Level, TileMap};
use wirework_graph::model::{LevelId, Schema};
use wirework_graph::{Diagnostic, Documents, Name, Place};
use wirework_render::Art;
use wirework_world::{Places, map::Map};

use self::atlas::LazyArt;
pub(crate) use self::{native::Native, neighbours::neighbours, picture::prefab_named};
use super::{Loader, spelling};
use crate::tiled::load_map_without;

/// A map and the pictures of its sheets.
#[derive(Clone, Debug, Default)]
pub struct LoadedMap {
    /// The file that it came from.
    pub path: Name,
    /// What the simulation sees.
    pub map: Map,
    /// What was left out.
    pub warnings: Vec<Diagnostic>,
    pub(crate) art: Arc<LazyArt>,
    /// The tilesets and images that a Tiled map names.
    pub(crate) uses: Vec<Name>,
}

/// Maps by their levels' names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Maps(BTreeMap<Name, Entry>);

impl LoadedMap {
    /// The pictures of its tiles and image layers, which are decoded when they are first asked for.
    pub fn art(&self) -> &Art {
        self.art.get()
    }
}

impl Maps {
    pub(super) fn load(&mut self, loader: &mut Loader<'_>) {
        let (before, documents) = (std::mem::take(&mut self.0), loader.documents);
        let first = loader.diagnostics.len();
        for (file, level) in &documents.levels {
            let Some(origin) = Origin::of(level, documents) else { continue };
            let name = Name::from(file.strip_suffix(Level::SUFFIX).unwrap_or(file));
            let known = before.get(&name).filter(|entry| *entry.origin == origin).map(|entry| entry.loaded.clone());
            let Some(loaded) = known.or_else(|| origin.load(loader, file, before.get(&name))) else { continue };
            let warnings =
                loaded.warnings.iter().cloned().chain(spelling::of_map(documents, &loaded.path, &loaded.uses));
            let warnings = Vec::from_iter(warnings.filter(|new| !loader.diagnostics[first..].contains(new)));
            loader.diagnostics.extend(warnings);
            let entry = Entry { origin: origin.into(), loaded, neighbours: Vec::new(), prefetch: Once::new().into() };
            self.0.insert(name, entry);
        }
    }

    /// Says which levels the player can get to from each, so that their art is ready by then.
    pub fn link(&mut self, schema: &Schema, neighbours: impl Fn(LevelId) -> BTreeSet<LevelId>) {
        for (level, name, _) in schema.levels.iter() {
            let art = |other| Some(self.0.get(schema.levels.name(other))?.loaded.art.clone());
            let neighbours = neighbours(level).into_iter().filter(|other| *other != level).filter_map(art).collect();
            if let Some(entry) = self.0.get_mut(name) {
                entry.neighbours = neighbours;
            }
        }
    }

    pub fn places(&self, schema: &Schema) -> Places {
        Places::new(schema, |level| Some(self.0.get(schema.levels.name(level))?.loaded.map.clone()))
    }

    /// The pictures of a level's map. The first call has a thread decode those of the neighbouring levels.
    pub fn art(&self, schema: &Schema, level: LevelId) -> Option<&Art> {
        let entry = self.0.get(schema.levels.name(level))?;
        entry.prefetch.call_once(|| {
            let wanted: Vec<_> = entry.neighbours.iter().filter(|art| !art.is_decoded()).cloned().collect();
            if !wanted.is_empty() {
                // Without a thread, each is decoded when it is first drawn.
                _ = std::thread::Builder::new().spawn(move || wanted.iter().for_each(|art| _ = art.get()));
            }
        });
        Some(entry.loaded.art())
    }

    /// Whether drawing a level would have nothing to wait for.
    pub fn is_decoded(&self, schema: &Schema, level: LevelId) -> bool {
        self.0.get(schema.levels.name(level)).is_none_or(|entry| entry.loaded.art.is_decoded())
    }

    /// Decodes all art, and says which images are broken in a way that only that can show.
    pub fn broken_images(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.values().flat_map(|entry| entry.loaded.art.problems())
    }
}

#[derive(Clone, Debug)]
struct Entry {
    origin: Arc<Origin>,
    loaded: Arc<LoadedMap>,
    neighbours: Vec<Arc<LazyArt>>,
    prefetch: Arc<Once>,
}

/// All in the documents that decides what a level's map is.
#[derive(Debug, PartialEq)]
pub(crate) enum Origin {
    Native(TileMap),
    /// A map, and the classes whose prefabs have sprites, which show in place of their tile objects.
    Tiled(Name, BTreeSet<Name>),
}

impl Origin {
    pub fn tiles(&self) -> Option<&TileMap> {
        if let Self::Native(tiles) = self { Some(tiles) } else { None }
    }

    pub fn of(level: &Level, documents: &Documents) -> Option<Self> {
        let Some(path) = &level.map else { return level.tiles.clone().map(Self::Native) };
        let classes = level.imported.iter().flatten().filter_map(|object| object.placement.prefab.clone());
        let mut classes: BTreeSet<_> = classes.collect();
        classes.retain(|class| picture::sprite_of(documents, class).is_some());
        Some(Self::Tiled(path.clone(), classes))
    }

    fn load(&self, loader: &mut Loader<'_>, level: &Name, before: Option<&Entry>) -> Option<Arc<LoadedMap>> {
        let files = loader.files;
        match self {
            Self::Native(tiles) => {
                let before = before.and_then(|entry| Some((entry.origin.tiles()?, &*entry.loaded)));
                let loaded =
                    Native { files, file: level, documents: loader.documents, is_lenient: false, before }.load(tiles);
                let new = loaded.map_err(|error| {
                    // A broken image is one fault, however many levels use it.
                    loader.diagnostics.extend((!loader.diagnostics.contains(&error)).then_some(error));
                });
                new.ok().map(Arc::new)
            }
            Self::Tiled(path, hidden) => {
                loader.once(path, Place::file(level.clone()).at("map"), || load_map_without(files, path, hidden))
            }
        }
    }
}
