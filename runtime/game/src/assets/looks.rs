//! Loads the images that prefabs and nodes name.

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_graph::document::{Input, Sprite};
use wirework_graph::{Code, Diagnostic, Name, Place, model::Schema};
use wirework_render::Image;
use wirework_world::Style;

use super::Loader;
use crate::load_png;

#[derive(Clone, Debug, Default)]
pub(crate) struct Looks {
    /// By path.
    pub images: BTreeMap<Name, Arc<Image>>,
}

impl Looks {
    pub(super) fn load(&mut self, loader: &mut Loader<'_>) {
        let (files, documents, images) = (loader.files, loader.documents, &mut self.images);
        for (file, prefab) in &documents.prefabs {
            let (Some(sprite), place) = (&prefab.sprite, Place::file(file.clone()).at("sprite")) else { continue };
            loader.add(images, &sprite.image, place.at("image"), || load_png(files, &sprite.image, None));
            loader.diagnostics.extend(images.get(&sprite.image).and_then(|image| misfit(sprite, image, &place)));
        }
        for (file, graph) in &documents.graphs {
            for path in graph.nodes.values().flat_map(|node| node.with.values()).filter_map(image_setting) {
                // The checker reports one that is missing.
                if documents.files.contains(path) {
                    loader.add(images, path, Place::file(file.clone()), || load_png(files, path, None));
                }
            }
        }
    }

    pub fn style(&self, _schema: &Schema) -> Style {
        Style::default()
    }
}

/// How many frames of `size` an image has, across and down.
pub(crate) fn frames(image: &Image, size: (u32, u32)) -> (u32, u32) {
    (image.size().0.checked_div(size.0).unwrap_or(0), image.size().1.checked_div(size.1).unwrap_or(0))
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
