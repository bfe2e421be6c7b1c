//! The tools, and all else that a menu, the command palette or a key can ask of a level's view.

use egui::{Key, KeyboardShortcut, Modifiers};

/// Something to do to the level or its view. [`LevelView::run`](super::LevelView::run) does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Use(Tool),
    Toggle(Switch),
    Turn(Turn),
    WidenBrush,
    NarrowBrush,
    LayerAbove,
    LayerBelow,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    ShowSelection,
    Fit,
    Settings,
    OpenGraph,
}

/// What a click does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Place,
    Marker,
    Region,
    Path,
    Link,
    Brush,
    Stamp,
    Rectangle,
    Fill,
    Eraser,
    Picker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Grid,
    Snap,
    Collision,
    Links,
    Focus,
}

/// Whether each [`Switch`] is on.
pub struct Switches {
    pub grid: bool,
    pub snap: bool,
    pub collision: bool,
    pub links: bool,
    pub focus: bool,
}

/// A change to the tiles that are about to be painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Across,
    Down,
    Clockwise,
}

impl Action {
    /// Those that menus list, in order.
    pub fn groups() -> Vec<Vec<Self>> {
        let turns = Turn::ALL.map(Self::Turn);
        vec![
            vec![Self::Settings, Self::OpenGraph, Self::Fit, Self::ShowSelection],
            Tool::FOR_OBJECTS.map(Self::Use).into(),
            vec![Self::Cut, Self::Copy, Self::Paste, Self::Duplicate, Self::Delete, Self::SelectAll],
            Tool::FOR_TILES.map(Self::Use).into(),
            [&turns[..], &[Self::WidenBrush, Self::NarrowBrush, Self::LayerAbove, Self::LayerBelow]].concat(),
            Switch::ALL.map(Self::Toggle).into(),
        ]
    }

    pub fn label(self) -> &'static str {
        self.row().0
    }

    /// The view listens for these itself, while nothing else has the keyboard.
    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let (_, modifiers, key) = self.row();
        Some(KeyboardShortcut::new(modifiers, key?))
    }

    fn row(self) -> (&'static str, Modifiers, Option<Key>) {
        let plain = |label, key| (label, Modifiers::NONE, Some(key));
        let command = |label, key| (label, Modifiers::COMMAND, Some(key));
        match self {
            Self::Use(Tool::Select) => plain("Select tool", Key::S),
            Self::Use(Tool::Place) => plain("Prefab tool", Key::O),
            Self::Use(Tool::Marker) => plain("Spawn point tool", Key::M),
            Self::Use(Tool::Region) => plain("Region tool", Key::A),
            Self::Use(Tool::Path) => plain("Path tool", Key::P),
            Self::Use(Tool::Link) => plain("Link tool", Key::L),
            Self::Use(Tool::Brush) => plain("Brush tool", Key::B),
            Self::Use(Tool::Stamp) => plain("Stamp tool", Key::T),
            Self::Use(Tool::Rectangle) => plain("Rectangle tool", Key::R),
            Self::Use(Tool::Fill) => plain("Fill tool", Key::F),
            Self::Use(Tool::Eraser) => plain("Eraser tool", Key::E),
            Self::Use(Tool::Picker) => plain("Picker tool", Key::I),
            Self::Toggle(Switch::Grid) => plain("Show the grid", Key::G),
            Self::Toggle(Switch::Snap) => plain("Snap to the grid", Key::N),
            Self::Toggle(Switch::Collision) => plain("Show what blocks", Key::C),
            Self::Toggle(Switch::Links) => plain("Show links", Key::K),
            Self::Toggle(Switch::Focus) => plain("Fade the other layers", Key::H),
            Self::Turn(Turn::Across) => plain("Flip the tiles across", Key::X),
            Self::Turn(Turn::Down) => plain("Flip the tiles down", Key::Y),
            Self::Turn(Turn::Clockwise) => plain("Turn the tiles", Key::Z),
            Self::WidenBrush => plain("Larger brush", Key::CloseBracket),
            Self::NarrowBrush => plain("Smaller brush", Key::OpenBracket),
            Self::LayerAbove => plain("The layer above", Key::PageUp),
            Self::LayerBelow => plain("The layer below", Key::PageDown),
            Self::Cut => command("Cut objects", Key::X),
            Self::Copy => command("Copy objects", Key::C),
            Self::Paste => command("Paste objects", Key::V),
            Self::Duplicate => command("Duplicate objects", Key::D),
            Self::Delete => plain("Delete the selection", Key::Delete),
            Self::SelectAll => command("Select all objects", Key::A),
            Self::ShowSelection => plain("Go to the selection", Key::Period),
            Self::Fit => plain("Show the whole level", Key::Home),
            Self::Settings => ("Level settings", Modifiers::NONE, None),
            Self::OpenGraph => ("Open the level's graph", Modifiers::NONE, None),
        }
    }
}

impl Tool {
    pub const FOR_OBJECTS: [Self; 6] = [Self::Select, Self::Place, Self::Marker, Self::Region, Self::Path, Self::Link];
    pub const FOR_TILES: [Self; 6] =
        [Self::Brush, Self::Stamp, Self::Rectangle, Self::Fill, Self::Eraser, Self::Picker];

    pub fn is_for_tiles(self) -> bool {
        Self::FOR_TILES.contains(&self)
    }

    /// How it is used.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => "Click or drag a box to select, with Shift to add. Drag to move, with Ctrl to snap or not.",
            Self::Place => "Click to place the prefab that is chosen in the Inspector. Escape ends.",
            Self::Marker => "Click to add a spawn point, which also serves as a teleport's target.",
            Self::Region => "Drag a box to add a region.",
            Self::Path => {
                "Click each point, starting on whoever walks it. Enter ends it, and its first point closes it."
            }
            Self::Link => "Drag from the object that acts to the one that answers.",
            Self::Brush => "Drag to paint. Shift+click draws a line, and the right button picks tiles.",
            Self::Stamp => "Click to put down the whole block of tiles. Drag with the right button to copy a block.",
            Self::Rectangle => "Drag to fill a rectangle.",
            Self::Fill => "Click to fill all the neighbouring cells that are alike.",
            Self::Eraser => "Drag to erase. Drag with the right button to erase a rectangle.",
            Self::Picker => "Click a tile, or drag over several, to paint with them.",
        }
    }
}

impl Switch {
    pub const ALL: [Self; 5] = [Self::Grid, Self::Snap, Self::Collision, Self::Links, Self::Focus];
}

impl Turn {
    pub const ALL: [Self; 3] = [Self::Across, Self::Down, Self::Clockwise];
}

impl Switches {
    pub fn get(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Grid => &mut self.grid,
            Switch::Snap => &mut self.snap,
            Switch::Collision => &mut self.collision,
            Switch::Links => &mut self.links,
            Switch::Focus => &mut self.focus,
        }
    }
}

impl Default for Switches {
    fn default() -> Self {
        Self { grid: true, snap: true, collision: false, links: true, focus: false }
    }
}
