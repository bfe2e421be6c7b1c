//! What the parts of the canvas share during one frame.

use egui::{Id, Pos2, Rect, emath::TSTransform};
use wirework_graph::{Name, edit::Edit, signature::Domain};

use super::{Overlay, pen::Pen};
use crate::{command::Commands, sheet::Sheet, thumbnails::Picture};

/// What the canvas shows besides the graph.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    pub overlay: Option<&'a Overlay>,
    /// The picture of what a name stands for, if it has one.
    pub picture: &'a dyn Fn(&Domain, &Name) -> Option<Picture>,
}

/// Positions are the canvas's.
pub struct Pass<'a> {
    pub sheet: &'a Sheet<'a>,
    pub extras: Extras<'a>,
    pub pen: &'a Pen,
    pub commands: &'a mut Commands,
    pub visible: Rect,
    pub to_screen: TSTransform,
    pub pointer: Option<Pos2>,
    /// Whether the pointer has moved since the last key. Until it does, what it happens to be on shows no help.
    pub is_pointing: bool,
    /// Where the button that is down was pressed.
    pub press_origin: Option<Pos2>,
}

impl Pass<'_> {
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        edits.into_iter().for_each(|edit| self.commands.edit(edit));
    }

    /// A widget's id, which no other canvas in sight has.
    pub fn id(&self, key: impl egui::AsId) -> Id {
        Id::new((self.sheet.file, key))
    }
}
