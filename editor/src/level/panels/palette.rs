//! What the tile tools paint with: tiles, or the signs of the collision.

use egui::{Button, DragValue, Response, RichText, Ui, Vec2, WidgetType};
use wirework_graph::document::{TileMap, TileRow};

use super::{remark, tileset};
use crate::{
    form,
    level::{
        Action, LevelView, Stage,
        action::{Tool, Turn},
        icons, overlay,
        painting::{OPEN, WALL},
        perform::BROADEST,
        stamp::Stamp,
        tilesets,
    },
    paths, theme,
    thumbnails::Thumbnails,
    widgets,
};

impl LevelView {
    pub(super) fn palette(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        let Some(mut tiles) = stage.tiles().cloned() else { return };
        let (project, thumbnails) = (stage.project, std::cell::RefCell::new(thumbnails));
        let images = || tilesets::images(project);
        let pick_image = |button: &Response| {
            widgets::picker_with_pictures(button, images, |image| {
                thumbnails.borrow_mut().of(&button.ctx, project, image)
            })
        };
        let Some(last) = tiles.tilesets.len().checked_sub(1) else {
            widgets::heading(ui, "Tileset", |_| ());
            ui.label("A tileset is a PNG image that is cut into tiles.");
            let picked = pick_image(&ui.add(Button::new("Import a tileset…").selected(true)));
            remark(ui, "Choose an image of the project, type the path of any other, or drop one on the level.");
            if let Some(path) = picked {
                self.import(stage, path.as_str().as_ref());
            }
            return;
        };
        let index = self.fields.tileset.min(last);
        let title = |ui: &mut Ui| {
            let names = Vec::from_iter(tiles.tilesets.iter().map(|tileset| tileset.image.clone()));
            let picked = form::pick(ui, "Tileset", paths::stem(&names[index]), false, || names.clone());
            picked.and_then(|picked| names.iter().position(|name| *name == picked))
        };
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let settings = icons::button(ui, icons::SETTINGS, "Tileset's settings", self.fields.shows_cut);
            self.fields.shows_cut ^= settings.on_hover_text("How it is cut and animated").clicked();
            pick_image(&icons::button(ui, icons::ADD, "Import a tileset…", false).on_hover_text("Import a tileset"))
        };
        let (chosen, imported) = egui::Sides::new().shrink_left().show(ui, title, buttons);
        self.fields.tileset = chosen.unwrap_or(index);

        let map = self.picture.easel().map();
        let is_missing = self.sheets.cut(ui.ctx(), stage.project, map, &tiles.tilesets[index]).is_none();
        let is_own = |number: &u32| tilesets::owner(&tiles, *number) == Some(index);
        let chosen = self.stamp.tiles().filter(|_| self.fields.shows_cut).map(|tile| tile.number).filter(is_own);
        let chosen = Vec::from_iter(chosen.map(|number| number - tiles.tilesets[index].first));
        let is_removed =
            (self.fields.shows_cut || is_missing) && tileset::cut(ui, &mut tiles.tilesets[index], &chosen, images);
        if is_missing {
            ui.label(
                RichText::new("Its image is missing, or cannot be cut this way. See Problems.").color(theme::error()),
            );
        } else {
            self.stamp_buttons(ui, &mut tiles);
            self.tileset(ui, stage, &tiles.tilesets[index]);
        }
        if is_removed {
            tilesets::remove(&mut tiles, index);
            self.stamp = Stamp::default();
        }
        stage.put_tiles(tiles);
        if let Some(path) = imported {
            self.import(stage, path.as_str().as_ref());
        }
    }

    /// What can be painted on the collision.
    pub(super) fn signs(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Collision", |_| ());
        for (word, colour, label, help) in [
            (WALL, overlay::WRONG, "Wall", "Blocks, whatever its tiles say."),
            (OPEN, overlay::ENTRY, "Open", "Never blocks, whatever its tiles say."),
            (TileRow::EMPTY, theme::weak(), "As its tiles say", "Blocks if a tile or a layer does."),
        ] {
            ui.horizontal(|ui| {
                widgets::dot(ui, colour);
                let button = Button::selectable(self.ink() == Stamp::one(word), (label, egui::Atom::grow()));
                if ui.add(button.min_size(Vec2::new(ui.available_width(), 0.0))).on_hover_text(help).clicked() {
                    self.take_up(Stamp::one(word));
                }
            });
        }
        ui.horizontal(|ui| self.breadth_field(ui));
        remark(ui, "All that blocks is tinted red. To make a tile block wherever it is, tick Solid above its tileset.");
    }

    fn breadth_field(&mut self, ui: &mut Ui) {
        if matches!(self.tool, Tool::Brush | Tool::Eraser) {
            let mut side = self.breadth + 1;
            let field = ui.add(DragValue::new(&mut side).range(1..=BROADEST).speed(0.05).prefix("size "));
            widgets::named(field, WidgetType::DragValue, || "Brush's size".into())
                .on_hover_text("Cells on a side ([ and ])");
            self.breadth = side - 1;
        }
    }

    fn stamp_buttons(&mut self, ui: &mut Ui, tiles: &mut TileMap) {
        let owned =
            |number: u32| tilesets::owner(tiles, number).map(|owner| (owner, number - tiles.tilesets[owner].first));
        let known = &self.picture.easel().map().tiles;
        let chosen = self.stamp.tiles().map(|tile| tile.number).filter(|number| known.numbered(*number).is_some());
        let chosen = std::collections::BTreeSet::from_iter(chosen.filter_map(owned));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            Turn::ALL.into_iter().for_each(|turn| self.button(ui, Action::Turn(turn), false));
            ui.spacing_mut().item_spacing.x = 5.0;
            self.breadth_field(ui);
            let mut blocks =
                !chosen.is_empty() && chosen.iter().all(|(owner, tile)| tiles.tilesets[*owner].solid.contains(tile));
            let tick = ui.add_enabled(!chosen.is_empty(), egui::Checkbox::new(&mut blocks, "Solid"));
            if tick.on_hover_text("The chosen tiles block their cells, wherever they are").changed() {
                for (owner, tile) in chosen {
                    let solid = &mut tiles.tilesets[owner].solid;
                    if !blocks {
                        solid.retain(|other| *other != tile);
                    } else if !solid.contains(&tile) {
                        solid.insert(solid.partition_point(|other| *other < tile), tile);
                    }
                }
            }
        });
    }
}
