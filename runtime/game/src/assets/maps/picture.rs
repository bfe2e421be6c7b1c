//! Draws a whole map or level as one image.

use std::collections::BTreeMap;

use wirework_graph::document::{self, Document, Prefab};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place};
use wirework_render::{Art, Camera, Image, Renderer, Scene, Sprite};

use super::{LoadedMap, Native, Origin};
use crate::tiled::load_map_without;
use crate::{Source, png};

/// What hides a level's placements, as a layer's name hides it.
const OBJECTS: &str = "objects";

impl LoadedMap {
    /// Draws the whole map at time zero, with no parallax or background, and without the layers and groups in `hidden`.
    pub fn picture(&self, hidden: &[impl AsRef<str>]) -> Result<Image, Diagnostic> {
        self.draw(hidden.iter().map(AsRef::as_ref), &[], &Art::default())
    }

    /// The same for the level in a file, with the sprites of its placements unless `objects` is hidden.
    pub fn picture_of_level(source: &Source, file: &Name, hidden: &[impl AsRef<str>]) -> Result<Image, Diagnostic> {
        let ((documents, unread), files) = (source.read(), &source.files);
        let refuse = |message| Diagnostic::new(Code::Asset, Place::file(file.clone()), message);
        let Some(level) = documents.levels.get(file) else {
            let cause = unread.into_iter().find(|problem| problem.place.file == *file && source.lone.is_none());
            return Err(cause.unwrap_or_else(|| refuse("the level is in no project")));
        };
        let loaded = match Origin::of(level, &documents).ok_or_else(|| refuse("the level has no tiles to draw"))? {
            Origin::Native(tiles) => {
                Native { files, file, documents: &documents, is_lenient: false, before: None }.load(&tiles)?
            }
            Origin::Tiled(path, classes) => load_map_without(files, &path, &classes)?,
        };

        let (mut sprites, mut art, mut pictures) = (Vec::new(), Art::default(), BTreeMap::new());
        let hidden = hidden.iter().map(AsRef::as_ref);
        let shows_objects = !hidden.clone().any(|name| name == OBJECTS);
        for placement in level.placed().map(|placed| placed.placement).filter(|_| shows_objects) {
            let Some(prefab) = &placement.prefab else { continue };
            let Some(sprite) = sprite_of(&documents, prefab) else { continue };
            if !pictures.contains_key(prefab) {
                pictures.insert(prefab, art.add(first_frame(sprite, &png::load_png(files, &sprite.image, None)?)));
            }
            let plain = Sprite::new(pictures[prefab], placement.at);
            sprites.push(Sprite { offset: sprite.offset, layer: sprite.layer, ..plain });
        }
        loaded.draw(hidden.filter(|name| *name != OBJECTS || loaded.map.layer(name).is_some()), &sprites, &art)
    }

    fn draw<'a>(
        &self,
        hidden: impl Iterator<Item = &'a str>,
        sprites: &[Sprite],
        sprite_art: &Art,
    ) -> Result<Image, Diagnostic> {
        let refuse = |code, message| Diagnostic::new(code, Place::file(self.path.clone()), message);
        let mut map = self.map.clone();
        for layer in &mut map.layers {
            // A map alone looks as it does in Tiled.
            (layer.parallax, layer.sorted) = ((1.0, 1.0), layer.sorted && !sprites.is_empty());
        }
        for name in hidden {
            if !map.hide(name) {
                let known = map.layers.iter().flat_map(|layer| layer.names());
                return Err(refuse(Code::UnknownName, format!("there is no layer `{name}`")).suggesting(name, known));
            }
        }
        if map.bounds.is_empty() {
            return Err(refuse(Code::Asset, "the map has no cells to draw".into()));
        }
        let bounds = map.pixel_bounds();
        let size = ((bounds.max.0 - bounds.min.0) as u64, (bounds.max.1 - bounds.min.1) as u64);
        png::check_size(size).map_err(|cause| refuse(Code::Limit, cause))?;
        if let Some(problem) = self.art.problems().first() {
            return Err(problem.clone());
        }

        let mut image = Image::new((size.0 as u32, size.1 as u32));
        let scene = Scene {
            map: &map,
            map_art: self.art(),
            sprites,
            sprite_art,
            camera: Camera { x: bounds.min.0 as i32, y: bounds.min.1 as i32 },
            milliseconds: 0,
            background: [0; 4],
        };
        Renderer::parallel().draw(&scene, &mut image);
        Ok(image)
    }
}

/// The sprite of the prefab that a placement names.
pub(super) fn sprite_of<'a>(documents: &'a Documents, prefab: &str) -> Option<&'a document::Sprite> {
    prefab_named(documents, prefab)?.sprite.as_ref()
}

/// The prefab that a placement names.
pub(crate) fn prefab_named<'a>(documents: &'a Documents, prefab: &str) -> Option<&'a Prefab> {
    let (whole, stem) = (format!("{prefab}{}", Prefab::SUFFIX), format!("/{prefab}{}", Prefab::SUFFIX));
    let by_stem = || documents.prefabs.iter().find(|(file, _)| file.ends_with(&stem)).map(|(_, prefab)| prefab);
    documents.prefabs.get(whole.as_str()).or_else(by_stem)
}

fn first_frame(sprite: &document::Sprite, sheet: &Image) -> Image {
    let (width, height) = sheet.size();
    let size = sprite.size.map_or((width, height), |size| (size.0.clamp(1, width), size.1.clamp(1, height)));
    let (across, down) = (width / size.0, height / size.1);
    let (left, top) = (sprite.frame % across * size.0, sprite.frame / across % down * size.1);
    Image::from_fn(size, |x, y| sheet.get(left + x, top + y))
}
