//! The tiles to paint with, and the settings of their tilesets.

use egui::{
    Button, Color32, DragValue, Pos2, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetType, pos2,
};
use wirework_graph::{
    Name,
    document::{TileAnimation, TileMap, TileRow, Tileset},
    signature::Domain,
};

use super::remark;
use crate::{
    form,
    level::{
        Action, LevelView, Stage,
        action::{Tool, Turn},
        icons, overlay,
        painting::{OPEN, WALL},
        perform::BROADEST,
        stamp::{Block, Stamp},
        tilesets,
    },
    paths, theme, widgets,
};

impl LevelView {
    pub(super) fn palette(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let Some(mut tiles) = stage.tiles().cloned() else { return };
        let schema = stage.project.schema();
        let images = || schema.choices(&Domain::Png, None, wirework_graph::model::Page::Main);
        let Some(last) = tiles.tilesets.len().checked_sub(1) else {
            widgets::heading(ui, "Tileset", |_| ());
            ui.label("A tileset is a PNG image that is cut into tiles.");
            let picked = widgets::picker(&ui.add(Button::new("Import a tileset…").selected(true)), images);
            remark(ui, "Choose an image of the project, type the path of any other, or drop one on the level.");
            return picked.into_iter().for_each(|path| self.import(stage, path.as_str().as_ref()));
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
            widgets::picker(
                &icons::button(ui, icons::ADD, "Import a tileset…", false).on_hover_text("Import a tileset"),
                images,
            )
        };
        let (chosen, imported) = egui::Sides::new().shrink_left().show(ui, title, buttons);
        self.fields.tileset = chosen.unwrap_or(index);

        let map = self.picture.easel().map();
        let is_missing = self.sheets.cut(ui.ctx(), stage.project, map, &tiles.tilesets[index]).is_none();
        let is_own = |number: &u32| tilesets::owner(&tiles, *number) == Some(index);
        let chosen = self.stamp.tiles().filter(|_| self.fields.shows_cut).map(|tile| tile.number).filter(is_own);
        let chosen = Vec::from_iter(chosen.map(|number| number - tiles.tilesets[index].first));
        let is_removed = (self.fields.shows_cut || is_missing) && cut(ui, &mut tiles.tilesets[index], &chosen, images);
        if is_missing {
            ui.label(
                RichText::new("Its image is missing, or cannot be cut this way. See Problems.").color(theme::error()),
            );
        } else {
            self.stamp_buttons(ui, &mut tiles);
            ScrollArea::both().id_salt(index).min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
                self.sheet(ui, stage, &tiles.tilesets[index]);
            });
        }
        if is_removed {
            tilesets::remove(&mut tiles, index);
            self.stamp = Stamp::default();
        }
        stage.put_tiles(tiles);
        imported.into_iter().for_each(|path| self.import(stage, path.as_str().as_ref()));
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

    /// A tileset's image, in which a click or a drag chooses tiles.
    fn sheet(&mut self, ui: &mut Ui, stage: &Stage<'_>, tileset: &Tileset) {
        const SMALLEST_TILE: f32 = 12.0;
        let Some(cut) = self.sheets.cut(ui.ctx(), stage.project, self.picture.easel().map(), tileset) else { return };
        let fitting = (ui.available_width() / cut.whole.x).min(3.0).max(SMALLEST_TILE / cut.sheet.size.0 as f32);
        let scale = fitting * self.fields.magnification;
        let (rect, response) = ui.allocate_exact_size(cut.whole * scale, Sense::click_and_drag());
        let response = widgets::named(response, WidgetType::Image, || "Tiles".into());
        let (painter, to_screen) = (ui.painter(), egui::emath::TSTransform::new(rect.min.to_vec2(), scale));
        painter.rect_filled(rect, 0.0, theme::raised());
        painter.image(cut.texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        for part in tileset.solid.iter().filter_map(|tile| cut.part(*tile)) {
            painter.circle(
                (to_screen * part).right_top() + Vec2::new(-3.0, 3.0),
                2.0,
                overlay::WRONG,
                Stroke::new(0.5, overlay::SHADE),
            );
        }
        let chosen = self.stamp.tiles().filter_map(|tile| cut.part(tile.number.checked_sub(tileset.first)?));
        let chosen = Vec::from_iter(chosen.map(|part| to_screen * part));
        let whole = chosen.iter().copied().reduce(Rect::union);
        let is_block = |whole: &Rect| whole.area() <= 1.5 * chosen.iter().map(Rect::area).sum::<f32>();
        for part in whole.filter(is_block).map_or(chosen.clone(), |whole| vec![whole]) {
            painter.rect_stroke(part, 0.0, Stroke::new(4.0, overlay::SHADE), StrokeKind::Middle);
            painter.rect_stroke(part, 0.0, Stroke::new(2.0, theme::selected()), StrokeKind::Middle);
        }

        let cell_at = |at: Pos2| cut.cell_at(to_screen.inverse() * at);
        let index = |(x, y): (i32, i32)| y as u32 * cut.sheet.columns + x as u32;
        if let Some(at) = response.hover_pos() {
            self.fields.magnification =
                (self.fields.magnification * ui.input(|input| input.zoom_delta())).clamp(0.5, 6.0);
            let part = cut.part(index(cell_at(at))).map(|part| to_screen * part);
            part.into_iter().for_each(|part| {
                _ = painter.rect_stroke(part, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside)
            });
            let tip = format!("Tile {}. Ctrl and the wheel zoom.", tileset.first.saturating_add(index(cell_at(at))));
            response.clone().on_hover_text_at_pointer(tip);
        }
        let Some(last) = response.interact_pointer_pos().map(cell_at) else {
            self.fields.first_tile = None;
            return;
        };
        let first =
            *self.fields.first_tile.get_or_insert(ui.input(|input| input.pointer.press_origin()).map_or(last, cell_at));
        let word = |cell| Name::from(tileset.first.saturating_add(index(cell)).to_string());
        let stamp = Stamp::from_fn(&Block::between(first, last), word).unwrap_or_default();
        if stamp != self.stamp || matches!(self.tool, Tool::Eraser | Tool::Picker) {
            self.take_up(stamp);
            ui.ctx().request_repaint();
        }
    }
}

/// The fields for how a tileset is cut, and for animating its chosen tiles. Says whether it is to be removed.
fn cut(ui: &mut Ui, tileset: &mut Tileset, chosen: &[u32], images: impl FnOnce() -> Vec<Name>) -> bool {
    let picked = form::row(ui, "Image", |ui| form::pick(ui, "Tileset's image", &tileset.image, false, images));
    picked.into_iter().for_each(|image| tileset.image = image);
    form::row(ui, "Tile size", |ui| form::pair(ui, "Tileset's tile size", &mut tileset.tile_size, "a cell"));
    form::row(ui, "Margin", |ui| form::number(ui, "Tileset's margin", &mut tileset.margin));
    form::row(ui, "Spacing", |ui| form::number(ui, "Tileset's spacing", &mut tileset.spacing));
    match chosen.first().filter(|first| chosen.len() > 1 || tileset.animations.contains_key(*first)) {
        Some(&first) => {
            let old = tileset.animations.remove(&first);
            let mut seconds = old.as_ref().map(|old| old.seconds);
            form::row(ui, "Animation", |ui| {
                form::optional(ui, "Seconds of each frame", &mut seconds, "seconds a frame")
            });
            let frames = old.map_or(chosen.into(), |old| old.frames);
            tileset.animations.extend(seconds.map(|seconds| (first, TileAnimation { frames, seconds })));
        }
        None => remark(ui, "Choose several tiles to have the first show them in turn."),
    }
    let is_removed = ui.button("Remove it and its tiles").clicked();
    ui.separator();
    is_removed
}
