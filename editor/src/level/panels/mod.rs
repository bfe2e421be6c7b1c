//! What the Outline and the Inspector show of a level. Both follow the tool.

mod layers;
mod outline;
mod palette;
mod prefabs;
mod properties;
mod settings;
mod tileset;
mod variables;

use egui::{Align2, Button, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::document::Plane;

use super::{LevelView, Stage, action::Tool, stamp::Cell};
use crate::{thumbnails::Thumbnails, widgets};

/// The height of a row of a list.
const ROW: f32 = 22.0;

/// What the panels hold that is no part of the level.
pub struct Fields {
    /// The index of the tileset that shows.
    pub tileset: usize,
    /// Whether the fields for how that is cut show.
    pub shows_cut: bool,
    /// How much larger than its usual size it shows.
    magnification: f32,
    /// Whether it is to scroll to the chosen tiles.
    pub seeks_tiles: bool,
    /// The tile of it where a drag began.
    first_tile: Option<Cell>,
    /// The layer that the list last scrolled to, and the list's height then.
    layer: Option<(usize, f32)>,
    object_filter: String,
    prefab_filter: String,
    /// The placement that the outline last scrolled to, which is also where a range of them starts.
    anchor: Option<wirework_graph::Name>,
    /// A size that has been typed and not yet given to the level, and the side of the level that stays.
    size: Option<(u32, u32)>,
    side: Align2,
    /// The size of a cell, for a level that has no tiles yet.
    tile_size: (u32, u32),
}

impl LevelView {
    /// The layers, or the placements.
    pub fn outline_panel(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        self.follow(stage);
        ui.horizontal(|ui| {
            let size = vec2(((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).max(0.0), ROW);
            for (title, is_for_tiles) in [("Objects", false), ("Layers", true)] {
                let tab = Button::new(title).selected(self.tool.is_for_tiles() == is_for_tiles);
                if widgets::named(ui.add_sized(size, tab), WidgetType::Button, || format!("{title} page")).clicked() {
                    if is_for_tiles { self.use_tile_tool() } else { self.use_tool(Tool::Select) }
                }
            }
        });
        if self.tool.is_for_tiles() { self.layers(ui, stage) } else { self.objects(ui, stage, thumbnails) }
    }

    /// What the tool works with, or what is selected, or else the level's settings.
    pub fn inspector(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        self.follow(stage);
        match self.tool {
            Tool::Place => self.prefabs(ui, stage, thumbnails),
            tool if tool.is_for_tiles() && stage.tiles().and(self.bounds()).is_some() => match self.plane() {
                Plane::Collision => self.signs(ui),
                Plane::Layer(_) => self.palette(ui, stage, thumbnails),
            },
            tool => {
                ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
                    match self.chosen_link.clone() {
                        Some(link) if !tool.is_for_tiles() => self.link(ui, stage, &link),
                        None if !tool.is_for_tiles() && self.selected().next().is_some() => {
                            self.properties(ui, stage, thumbnails)
                        }
                        _ => self.settings(ui, stage),
                    }
                });
            }
        }
    }
}

impl Default for Fields {
    fn default() -> Self {
        Self {
            tileset: 0,
            shows_cut: false,
            magnification: 1.0,
            seeks_tiles: false,
            first_tile: None,
            layer: None,
            object_filter: String::new(),
            prefab_filter: String::new(),
            anchor: None,
            size: None,
            side: Align2::LEFT_TOP,
            tile_size: (16, 16),
        }
    }
}

/// A field that narrows a list. It gives what must be in a name, in lower case.
fn filter(ui: &mut Ui, label: &str, text: &mut String) -> String {
    let field = egui::TextEdit::singleline(text).id_salt(label).hint_text("Filter").desired_width(f32::INFINITY);
    widgets::named(ui.add(field), WidgetType::TextEdit, || label.into());
    text.trim().to_lowercase()
}

/// A line of help.
fn remark(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).small().weak());
}
