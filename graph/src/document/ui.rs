//! The `ui` section of `project.ron`.

use serde::{Deserialize, Serialize};

use super::{Sorted, is_default};
use crate::Name;

/// How text, dialogue and menus look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ui {
    /// A font in place of the built-in one.
    #[serde(skip_serializing_if = "is_default")]
    pub font: Option<Typeface>,
    /// The theme.
    #[serde(skip_serializing_if = "is_default")]
    pub colors: Colors,
    /// A PNG to make panels from. It is cut in three each way: corners stay, and edges and middle repeat.
    #[serde(skip_serializing_if = "is_default")]
    pub panel: Option<Name>,
    /// The sheet that menus take icons from.
    #[serde(skip_serializing_if = "is_default")]
    pub icons: Option<Icons>,
    /// The PNG that shows beside each speaker's lines, unless a line names another.
    #[serde(skip_serializing_if = "is_default")]
    pub portraits: Sorted<Name, Name>,
    /// Pixels from a panel's edge to what is in it, if not 6.
    #[serde(skip_serializing_if = "is_default")]
    pub padding: Option<u8>,
    /// Rows of text on a page of dialogue, if not 3.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Option<u8>,
    /// Characters that dialogue types a second, if not 50. At 0 each page shows at once.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<u32>,
    /// What dialogue and menus sound like.
    #[serde(skip_serializing_if = "is_default")]
    pub sounds: UiSounds,
    /// The CSV file of translations.
    #[serde(skip_serializing_if = "is_default")]
    pub translations: Option<Name>,
    /// The language that a new game is in, if not the one that it is written in.
    #[serde(skip_serializing_if = "is_default")]
    pub language: Option<Name>,
}

/// A project's own font.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Typeface {
    /// A TrueType or OpenType file.
    pub file: Name,
    /// Pixels to the em.
    pub size: u32,
    /// Whether its edges are cut to whole pixels, and not smoothed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crisp: bool,
    /// Pixels from one row to the next, if not what the font asks for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub line_height: Option<u8>,
}

/// A sheet of square icons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Icons {
    /// Its PNG.
    pub image: Name,
    /// The side of one, in pixels.
    pub size: u8,
}

/// A theme's colours, as red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Colors {
    /// Ordinary text.
    pub text: [u8; 4],
    /// Disabled entries and notes.
    pub dim: [u8; 4],
    /// Speakers, titles and the highlighted entry.
    pub accent: [u8; 4],
    /// The shadow of text, and the outline of panels and bars.
    pub shadow: [u8; 4],
    /// The inside of panels.
    pub panel: [u8; 4],
    /// Their border.
    pub border: [u8; 4],
}

/// The sound files of dialogue and menus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UiSounds {
    /// Again and again, while a line is typed.
    #[serde(skip_serializing_if = "is_default")]
    pub typing: Option<Name>,
    /// Another entry is highlighted.
    #[serde(skip_serializing_if = "is_default")]
    pub cursor: Option<Name>,
    /// An entry is chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub confirm: Option<Name>,
    /// A menu is cancelled, or a disabled entry is refused.
    #[serde(skip_serializing_if = "is_default")]
    pub cancel: Option<Name>,
}

impl UiSounds {
    /// Each one that is set, with its field's name.
    pub fn paths(&self) -> impl Iterator<Item = (&'static str, &Name)> {
        let Self { typing, cursor, confirm, cancel } = self;
        let all = [("typing", typing), ("cursor", cursor), ("confirm", confirm), ("cancel", cancel)];
        all.into_iter().filter_map(|(key, path)| Some((key, path.as_ref()?)))
    }
}

impl Typeface {
    /// The sizes that it may have.
    pub const SIZES: std::ops::RangeInclusive<u32> = 4..=128;
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            text: [244, 240, 228, 255],
            dim: [142, 146, 176, 255],
            accent: [255, 210, 110, 255],
            shadow: [12, 10, 26, 255],
            panel: [30, 32, 64, 244],
            border: [206, 196, 176, 255],
        }
    }
}
