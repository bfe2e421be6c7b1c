//! Loads the maps and images that a project's documents name, each once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wirework_graph::document::{Input, Sprite};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place};
use wirework_render::Image;

use crate::{Files, LoadedMap, load_map, load_png};

/// Maps and sprites' images, by path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assets {
    pub maps: BTreeMap<Name, Arc<LoadedMap>>,
    pub images: BTreeMap<Name, Arc<Image>>,
}

impl Assets {
    /// Adds those that it does not have yet.
    pub fn load(self, files: &Files, documents: &Documents, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut loader = Loader { documents, diagnostics, tried: BTreeSet::new() };
        let Self { mut maps, mut images } = self;
        for (file, level) in &documents.levels {
            if let Some(path) = &level.map {
                loader.add(&mut maps, path, Place::file(file.clone()).at("map"), || load_map(files, path));
            }
        }
        for (file, prefab) in &documents.prefabs {
            let (Some(sprite), place) = (&prefab.sprite, Place::file(file.clone()).at("sprite")) else { continue };
            loader.add(&mut images, &sprite.image, place.at("image"), || load_png(files, &sprite.image, None));
            loader.diagnostics.extend(images.get(&sprite.image).and_then(|image| misfit(sprite, image, &place)));
        }
        for (file, graph) in &documents.graphs {
            for path in graph.nodes.values().flat_map(|node| node.with.values()).filter_map(image_setting) {
                // The checker reports one that is missing.
                if documents.files.contains(path) {
                    loader.add(&mut images, path, Place::file(file.clone()), || load_png(files, path, None));
                }
            }
        }
        diagnostics.extend(maps.values().flat_map(|map| map.warnings.iter().cloned()));
        Self { maps, images }
    }
}

/// How many frames of `size` an image has, across and down.
pub(crate) fn frames(image: &Image, size: (u32, u32)) -> (u32, u32) {
    (image.size().0.checked_div(size.0).unwrap_or(0), image.size().1.checked_div(size.1).unwrap_or(0))
}

struct Loader<'a> {
    documents: &'a Documents,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The files that exist and could not be loaded.
    tried: BTreeSet<Name>,
}

impl Loader<'_> {
    /// A missing file is an error of each place that names it, and a broken one is its own.
    fn add<T>(
        &mut self,
        loaded: &mut BTreeMap<Name, Arc<T>>,
        path: &Name,
        named_at: Place,
        load: impl FnOnce() -> Result<T, Diagnostic>,
    ) {
        if loaded.contains_key(path) || self.tried.contains(path) {
            return;
        }
        match load() {
            Ok(asset) => drop(loaded.insert(path.clone(), asset.into())),
            Err(error) if error.code == Code::File && error.place.file == *path => {
                let known = self.documents.files.iter().map(Name::as_str);
                let missing = Diagnostic::new(Code::File, named_at, format!("`{path}`: {}", error.message));
                self.diagnostics.push(missing.suggesting(path, known));
            }
            Err(error) => {
                self.tried.insert(path.clone());
                self.diagnostics.push(error);
            }
        }
    }
}

fn image_setting(input: &Input) -> Option<&Name> {
    if let Input::Name(path) = input { path.ends_with(".png").then_some(path) } else { None }
}

fn misfit(sprite: &Sprite, image: &Image, place: &Place) -> Option<Diagnostic> {
    let ((width, height), path) = (image.size(), &sprite.image);
    let (across, down) = frames(image, sprite.size.unwrap_or(image.size()));
    let (key, message) = match across * down {
        0 => ("size", format!("no frame of this size fits in `{path}`, which is {width} by {height} pixels")),
        count if sprite.frame >= count => ("frame", format!("the last frame of `{path}` is {}", count - 1)),
        _ => return None,
    };
    Some(Diagnostic::new(Code::BadValue, place.at(key), message))
}
