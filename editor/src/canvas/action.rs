//! All that a menu, the command palette or a key can ask of the canvas.

use egui::{Key, KeyboardShortcut, Modifiers};

/// Something to do to the page or its selection. [`Canvas::run`](super::Canvas::run) does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    AddNode,
    AddNext,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Join,
    EditValue,
    TogglePins,
    Open,
    CollapseToFunction,
    Comment,
    Fold,
    Unfold,
    Arrange,
    Align(Side),
    Fit,
    ToggleMinimap,
    /// Moves the selection to a neighbouring node.
    Select(Side),
    /// Moves the selected nodes by one square of the grid, or a row within its list.
    Nudge(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Action {
    /// Those that menus list, in order.
    pub const GROUPS: [&[Self]; 5] = [
        &[Self::AddNode, Self::AddNext, Self::Join, Self::EditValue, Self::TogglePins, Self::Open],
        &[Self::Cut, Self::Copy, Self::Paste, Self::Duplicate, Self::Delete, Self::SelectAll],
        &[Self::CollapseToFunction, Self::Fold, Self::Unfold, Self::Comment],
        &[
            Self::Arrange,
            Self::Align(Side::Left),
            Self::Align(Side::Right),
            Self::Align(Side::Top),
            Self::Align(Side::Bottom),
        ],
        &[Self::Fit, Self::ToggleMinimap],
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::AddNode => "Add node",
            Self::AddNext => "Add next step",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::SelectAll => "Select all",
            Self::Join => "Wire left to right",
            Self::EditValue => "Edit values",
            Self::TogglePins => "Show or hide optional pins",
            Self::Open => "Open definition",
            Self::CollapseToFunction => "Collapse to function…",
            Self::Comment => "Add comment",
            Self::Fold => "Fold into a list",
            Self::Unfold => "Unfold",
            Self::Arrange => "Arrange",
            Self::Align(Side::Left) => "Align left edges",
            Self::Align(Side::Right) => "Align right edges",
            Self::Align(Side::Top) => "Align tops",
            Self::Align(Side::Bottom) => "Align bottoms",
            Self::Fit => "Zoom to fit",
            Self::ToggleMinimap => "Show or hide the minimap",
            Self::Select(_) => "Select a neighbour",
            Self::Nudge(_) => "Nudge",
        }
    }

    /// The canvas listens for these itself, while nothing else has the keyboard.
    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let (modifiers, key) = match self {
            Self::AddNode => (Modifiers::NONE, Key::Space),
            Self::AddNext => (Modifiers::NONE, Key::N),
            Self::Cut => (Modifiers::COMMAND, Key::X),
            Self::Copy => (Modifiers::COMMAND, Key::C),
            Self::Paste => (Modifiers::COMMAND, Key::V),
            Self::Duplicate => (Modifiers::COMMAND, Key::D),
            Self::Delete => (Modifiers::NONE, Key::Delete),
            Self::SelectAll => (Modifiers::COMMAND, Key::A),
            Self::Join => (Modifiers::NONE, Key::J),
            Self::EditValue => (Modifiers::NONE, Key::Enter),
            Self::TogglePins => (Modifiers::NONE, Key::E),
            Self::Open => (Modifiers::COMMAND, Key::Enter),
            Self::CollapseToFunction => (Modifiers::COMMAND, Key::G),
            Self::Comment => (Modifiers::NONE, Key::C),
            Self::Fold => (Modifiers::NONE, Key::L),
            Self::Unfold => (Modifiers::SHIFT, Key::L),
            Self::Arrange => (Modifiers::NONE, Key::R),
            Self::Align(Side::Left) => (Modifiers::SHIFT, Key::A),
            Self::Align(Side::Right) => (Modifiers::SHIFT, Key::D),
            Self::Align(Side::Top) => (Modifiers::SHIFT, Key::W),
            Self::Align(Side::Bottom) => (Modifiers::SHIFT, Key::S),
            Self::Fit => (Modifiers::NONE, Key::F),
            Self::ToggleMinimap => return None,
            Self::Select(side) => (Modifiers::NONE, side.arrow()),
            Self::Nudge(side) => (Modifiers::SHIFT, side.arrow()),
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// One point that way.
    pub fn step(self) -> egui::Vec2 {
        match self {
            Self::Left => egui::Vec2::LEFT,
            Self::Right => egui::Vec2::RIGHT,
            Self::Top => egui::Vec2::UP,
            Self::Bottom => egui::Vec2::DOWN,
        }
    }

    fn arrow(self) -> Key {
        match self {
            Self::Left => Key::ArrowLeft,
            Self::Right => Key::ArrowRight,
            Self::Top => Key::ArrowUp,
            Self::Bottom => Key::ArrowDown,
        }
    }
}
