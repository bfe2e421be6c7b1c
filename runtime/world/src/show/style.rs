//! What a project fixes about how things are shown.

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_graph::{Name, document::Ui};
use wirework_vm::{Failure, Text};

use super::{Bounds, Metrics, Translations};
use crate::{
    World,
    names::{hint, named},
};

named! {
    /// A PNG's path, or empty text for none.
    Png,
}

/// What a project fixes about how things are shown, beside its `ui` section.
#[derive(Debug, Default)]
pub struct Style {
    /// The measures of its font.
    pub metrics: Arc<Metrics>,
    /// The size of each of its PNG files.
    pub images: BTreeMap<Name, (u32, u32)>,
    /// Its text in other languages.
    pub translations: Arc<Translations>,
}

/// The most bytes of text that one widget, entry or line can have.
const LONGEST_TEXT: usize = 50_000;

#[doc(hidden)]
impl World {
    /// The project's `ui` section.
    pub fn ui(&self) -> &Ui {
        &self.setting.schema.project.ui
    }

    /// Pixels from a panel's edge to what is in it.
    pub fn padding(&self) -> i32 {
        self.ui().padding.unwrap_or(6).into()
    }

    /// The measures of the project's font.
    pub fn metrics(&self) -> &Metrics {
        &self.setting.style.metrics
    }

    /// The size of one of the project's images.
    pub(super) fn image_size(&self, path: &str) -> Result<(u32, u32), Failure> {
        let images = &self.setting.style.images;
        images.get(path).copied().ok_or_else(|| {
            let hint = hint(path, images.keys().map(Name::as_str));
            format!("the project has no PNG image `{path}`{hint}").into()
        })
    }

    /// The frame, at the project's size.
    pub(super) fn frame(&self) -> Bounds {
        Bounds::of(self.setting.schema.project.screen())
    }

    pub(super) fn tick_rate(&self) -> u32 {
        self.setting.schema.project.tick_rate()
    }

    /// Text as the player is to see it, unless it is too long to lay out.
    pub(super) fn showable(&self, text: &Text) -> Result<Text, Failure> {
        let refuse = || format!("the text has {} bytes, and at most {LONGEST_TEXT} can be shown", text.len()).into();
        if text.len() > LONGEST_TEXT {
            return Err(refuse());
        }
        Ok(self.translation(text).filter(|shown| shown.len() <= 4 * LONGEST_TEXT).unwrap_or_else(|| text.clone()))
    }
}

/// The part of a sheet that is one frame. Frames count round, and a size that does not fit means the whole image.
pub fn frame_of(image: (u32, u32), size: Option<(u32, u32)>, frame: u32) -> Bounds {
    let fits = |size: &(u32, u32)| (1..=image.0).contains(&size.0) && (1..=image.1).contains(&size.1);
    let Some(size) = size.filter(fits) else { return Bounds::of(image) };
    let (across, down) = (image.0 / size.0, image.1 / size.1);
    let (column, row) = (frame % across, frame / across % down);
    Bounds::of(size).moved(((column * size.0) as i32, (row * size.1) as i32))
}
