//! Loads images, the font and translations.
//!
//! A graph can work out an image's path while the game runs. So every PNG is read, and decoded when it is first drawn.

mod font;
mod skin;

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_graph::document::{Document, Project, Sprite, Typeface};
use wirework_graph::{Code, Diagnostic, Name, Place, paths::ends_in};
use wirework_render::{Font, Image};
use wirework_world::Style;
use wirework_world::show::Translations;

pub(crate) use self::skin::Skin;
use super::{Loader, spelling};
use crate::png::Png;
use crate::texts::Table;

#[derive(Clone, Debug, Default)]
pub(crate) struct Looks {
    /// By path.
    images: BTreeMap<Name, Arc<Png>>,
    font: Option<(Typeface, Arc<Font>)>,
    skin: Option<Arc<Skin>>,
    translations: Arc<Translations>,
}

impl Looks {
    pub(super) fn load(&mut self, loader: &mut Loader<'_>) {
        let ui = Place::file(Project::SUFFIX).at("ui");
        self.load_images(loader);
        self.load_theme(loader, &ui);
        self.load_font(loader, &ui.at("font").at("file"));
        self.load_translations(loader, &ui);
    }

    /// All that the simulation knows of them.
    pub fn style(&self) -> Style {
        let images = self.images.iter().map(|(path, png)| (path.clone(), png.size())).collect();
        Style { metrics: self.font().metrics().clone(), images, translations: self.translations.clone() }
    }

    pub fn image(&self, path: &str) -> Option<&Image> {
        self.images.get(path)?.image().ok()
    }

    pub fn font(&self) -> &Font {
        self.font.as_ref().map_or(Font::builtin(), |(_, font)| font)
    }

    pub fn skin(&self) -> Option<&Skin> {
        self.skin.as_deref()
    }

    /// Decodes every image, and says which are broken in a way that only that can show.
    pub fn broken_images(&self) -> impl Iterator<Item = &Diagnostic> {
        self.images.values().filter_map(|png| png.image().err())
    }

    fn open(&mut self, loader: &mut Loader<'_>, path: &Name, named_at: Place) -> Option<&Png> {
        let files = loader.files;
        loader.add(&mut self.images, path, named_at, || Png::open(files, path));
        self.images.get(path).map(|png| &**png)
    }

    fn load_images(&mut self, loader: &mut Loader<'_>) {
        let documents = loader.documents;
        for (file, prefab) in &documents.prefabs {
            let (Some(sprite), place) = (&prefab.sprite, Place::file(file.clone()).at("sprite")) else { continue };
            let png = self.open(loader, &sprite.image, place.at("image"));
            loader.diagnostics.extend(png.and_then(|png| misfit(sprite, png.size(), &place)));
        }
        for (file, graph) in &documents.graphs {
            let named = graph.nodes.values().flat_map(|node| node.with.values()).filter_map(spelling::text_of);
            // The checker reports one that is missing.
            for path in named.filter(|path| ends_in(path, ".png") && documents.file_named(path).is_some()) {
                self.open(loader, &path.into(), Place::file(file.clone()));
            }
        }
        // One that nothing names is no error, even if it is broken.
        for path in documents.files.iter().filter(|path| ends_in(path, ".png")) {
            if !self.images.contains_key(path) {
                self.images.extend(Png::open(loader.files, path).ok().map(|png| (path.clone(), png.into())));
            }
        }
    }

    fn load_theme(&mut self, loader: &mut Loader<'_>, place: &Place) {
        let ui = &loader.documents.project.ui;
        self.skin = ui.panel.as_ref().and_then(|path| {
            let image = self.open(loader, path, place.at("panel"))?.image().ok()?;
            let too_small = |cause| Diagnostic::new(Code::BadValue, place.at("panel"), format!("`{path}`: {cause}"));
            Skin::new(image).map_err(|cause| loader.diagnostics.push(too_small(cause))).ok().map(Arc::new)
        });
        for (speaker, path) in ui.portraits.iter() {
            self.open(loader, path, place.at("portraits").at(speaker));
        }
        if let Some(icons) = &ui.icons
            && let Some((width, height)) = self.open(loader, &icons.image, place.at("icons").at("image")).map(Png::size)
            && !(1..=width.min(height)).contains(&icons.size.into())
        {
            let message =
                format!("no icon of this size fits in `{}`, which is {width} by {height} pixels", icons.image);
            loader.diagnostics.push(Diagnostic::new(Code::BadValue, place.at("icons").at("size"), message));
        }
    }

    fn load_font(&mut self, loader: &mut Loader<'_>, named_at: &Place) {
        let (files, wanted) = (loader.files, loader.documents.project.ui.font.as_ref());
        self.font.take_if(|(loaded, _)| Some(&*loaded) != wanted);
        // The checker reports a size that is not allowed.
        if let Some(typeface) = wanted.filter(|wanted| self.font.is_none() && Typeface::SIZES.contains(&wanted.size)) {
            let font = loader.once(&typeface.file, named_at.clone(), || font::load(files, typeface));
            self.font = font.map(|font| (typeface.clone(), font));
        }
    }

    fn load_translations(&mut self, loader: &mut Loader<'_>, place: &Place) {
        let (files, ui) = (loader.files, &loader.documents.project.ui);
        self.translations = Arc::default();
        if let Some(path) = &ui.translations {
            let advise = |error: Diagnostic| match error.code {
                Code::File => error.with_help("`wirework texts` writes the table"),
                _ => error,
            };
            let read = || Table::read(files, path).map_err(advise);
            let Some(table) = loader.once(path, place.at("translations"), read) else { return };
            loader.diagnostics.extend(table.warnings(self.font()));
            self.translations = table.translations().into();
        }
        let known = self.translations.languages();
        if let Some(language) = ui.language.as_ref().filter(|language| !known.contains(language)) {
            let error =
                Diagnostic::new(Code::UnknownName, place.at("language"), format!("there is no language `{language}`"));
            loader.diagnostics.push(error.with_help(format!("the project has `{}`", known.join("`, `"))));
        }
    }
}

fn misfit(sprite: &Sprite, (width, height): (u32, u32), place: &Place) -> Option<Diagnostic> {
    let (size, path) = (sprite.size.unwrap_or((width, height)), &sprite.image);
    let count = width.checked_div(size.0).unwrap_or(0) * height.checked_div(size.1).unwrap_or(0);
    let animated = sprite.animation.map_or(0, |animation| animation.frames.0.max(animation.frames.1));
    let past_the_last = || format!("the last frame of `{path}` is {}", count - 1);
    let (key, message) = match count {
        0 => ("size", format!("no frame of this size fits in `{path}`, which is {width} by {height} pixels")),
        _ if sprite.frame >= count => ("frame", past_the_last()),
        _ if animated >= count => ("animation", past_the_last()),
        _ => return None,
    };
    Some(Diagnostic::new(Code::BadValue, place.at(key), message))
}
