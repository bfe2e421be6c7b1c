//! `project.ron`.

use serde::{Deserialize, Serialize};

use super::{Document, Fields, Format, Input, Item, Sorted, Stat, Ui, Variable, is_default};
use crate::{Code, Name};

/// A project's settings, and the declarations that all its graphs share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// The file format.
    pub format: Format,
    /// The game's title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The first level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<Name>,
    /// The prefab of the player, who runs on the game's clock and has the tag `player`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Option<Name>,
    /// Graphs that run for the whole game, each on an object of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub graphs: Vec<Name>,
    /// Ticks a second, if not 60.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tick_rate: Option<u32>,
    /// The framebuffer's size in pixels, if not 320 by 180.
    #[serde(default, skip_serializing_if = "is_default")]
    pub screen: Option<(u32, u32)>,
    /// How text, dialogue and menus look.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ui: Ui,
    /// Input actions beside the standard ones, or in their place, and the keys that press each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actions: Sorted<Name, Vec<Name>>,
    /// Enums and their variants. The first variant is the default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enums: Sorted<Name, Vec<Name>>,
    /// Structs and their fields.
    #[serde(default, skip_serializing_if = "is_default")]
    pub structs: Sorted<Name, Fields>,
    /// Events that any graph can send and hear, with their parameters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Sorted<Name, Fields>,
    /// Variables that every graph reads and writes as `global.name`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub globals: Sorted<Name, Variable>,
    /// Values that every graph reads as `const.name`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub constants: Sorted<Name, Variable>,
    /// Data tables, which every graph reads as `table.name`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Sorted<Name, Table>,
    /// Items by their ids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Sorted<Name, Item>,
    /// Stats by their ids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Sorted<Name, Stat>,
    /// The experience that takes an object from level 1 to 2, from 2 to 3, and so on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub experience: Option<Vec<i64>>,
    /// Limits that differ from the defaults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limits: Limits,
    /// The [warnings](Code::ALLOWABLE) that are not given, such as `unsent-event`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allow: Vec<Name>,
    /// Old names of graphs, prefabs, levels, placements, globals, events, items, stats, variants and fields, and their
    /// new ones, for older saves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub renamed: Sorted<Name, Name>,
}

impl Document for Project {
    const NAME: &'static str = "Project";
    const SUFFIX: &'static str = "project.ron";
}

/// The actions that every project has, each with the keys that press it unless the project names others.
const STANDARD_ACTIONS: [(&str, &[&str]); 9] = [
    ("up", &["ArrowUp", "KeyW", "PadUp", "LeftStickUp"]),
    ("down", &["ArrowDown", "KeyS", "PadDown", "LeftStickDown"]),
    ("left", &["ArrowLeft", "KeyA", "PadLeft", "LeftStickLeft"]),
    ("right", &["ArrowRight", "KeyD", "PadRight", "LeftStickRight"]),
    ("confirm", &["Space", "Enter", "KeyE", "PadSouth"]),
    ("cancel", &["Escape", "Backspace", "MouseRight", "PadEast"]),
    ("menu", &["Escape", "PadStart"]),
    ("skip", &["Tab", "PadSelect"]),
    ("click", &["MouseLeft"]),
];

/// Whether a file is a sound, by its name.
pub fn is_sound(path: &str) -> bool {
    [".wav", ".ogg"].iter().any(|ending| crate::paths::ends_in(path, ending))
}

impl Project {
    /// Every action with its keys, in order of name: the project's own, and the standard ones that it does not name.
    pub fn all_actions(&self) -> Sorted<Name, Vec<Name>> {
        let standard = STANDARD_ACTIONS.iter().filter(|(name, _)| !self.actions.contains_key(*name));
        let standard = standard.map(|(name, keys)| (Name::from(*name), keys.iter().map(|key| (*key).into()).collect()));
        standard.chain(self.actions.iter().map(|(name, keys)| (name.clone(), keys.clone()))).collect()
    }

    /// Whether it asks not to be given a warning.
    pub fn allows(&self, code: Code) -> bool {
        Code::ALLOWABLE.contains(&code) && self.allow.iter().any(|name| name == code.as_str())
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate.unwrap_or(60)
    }

    /// The framebuffer's width and height in pixels.
    pub fn screen(&self) -> (u32, u32) {
        self.screen.unwrap_or((320, 180))
    }
}

/// A constant map from Text keys to rows, kept in a file of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// The struct that each row is.
    pub row: Name,
    /// A `.csv` or `.table.ron` file, as a path from the project's folder.
    pub file: Name,
}

/// `*.table.ron`: a table's rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Table", deny_unknown_fields)]
pub struct Rows {
    /// The file format.
    pub format: Format,
    /// Each row's fields, by the row's key. A field that is left out has its type's default.
    pub rows: Sorted<Name, Sorted<Name, Input>>,
}

impl Document for Rows {
    const NAME: &'static str = "Table";
    const SUFFIX: &'static str = ".table.ron";
}

macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident = $default:literal,)*) => {
        /// What a running game may use. Going past a limit is a fault.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Limits {
            $($(#[doc = $doc])+ pub $name: u32,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Serialize for Limits {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let mut fields = to.serialize_struct("Limits", 0 $(+ usize::from(self.$name != $default))*)?;
                $(if self.$name != $default {
                    fields.serialize_field(stringify!($name), &self.$name)?;
                })*
                fields.end()
            }
        }
    };
}

limits! {
    /// Loop passes, calls, branches and `wait_until` resumptions of one event's flow in one tick. A whole tick may
    /// take a hundred times as many.
    steps = 1_000_000,
    /// Events that one object sends in one tick.
    sends = 100_000,
    /// Events that wait for delivery, including delayed ones.
    events = 2_000_000,
    /// Function calls inside one another.
    call_depth = 1_000,
    /// Flows that are waiting.
    flows = 2_000_000,
    /// Objects alive at once.
    objects = 2_000_000,
    /// Items in one list or map, or bytes in one text.
    value_size = 10_000_000,
    /// Events that one handler with `busy: queue` holds back.
    queue = 1_000,
}
