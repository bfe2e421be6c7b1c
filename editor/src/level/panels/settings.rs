//! The settings of a level as a whole: its tiles or its Tiled map, its size and its graph.

use egui::{Align, Align2, Area, Button, Frame, Order, Rect, RichText, Ui, Vec2, WidgetType, vec2};
use wirework_game::map_limit;
use wirework_graph::{
    Name,
    document::{Level, TileMap},
    model::Page,
    signature::Domain,
};

use super::remark;
use crate::{
    command::Command,
    form,
    level::{LevelView, Stage, action::Tool, bare, objects},
    paths,
    project::Kind,
    theme, widgets,
};

const USUAL_SIZE: (u32, u32) = (30, 20);

impl LevelView {
    pub(super) fn settings(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let (schema, old) = (stage.project.schema(), stage.level);
        ui.add(egui::Label::new(RichText::new(paths::stem(stage.file)).heading()).truncate());
        let mut is_first = schema.start.is_some() && schema.start == stage.id();
        if ui.checkbox(&mut is_first, "The game starts here").changed() {
            set_start(stage, is_first);
        }
        let (mut graph, mut entry, mut camera) = (old.graph.clone(), old.entry.clone(), old.camera.clone());
        let placed = || self.figures.iter().map(|figure| figure.name.clone()).collect();
        form::row(ui, "Graph", |ui| {
            choice(ui, "Level's graph", &mut graph, || schema.choices(&Domain::Graph, None, Page::Main))
        });
        form::row(ui, "Player at", |ui| choice(ui, "Level's entry", &mut entry, placed));
        form::row(ui, "Camera on", |ui| choice(ui, "Level's camera", &mut camera, placed));
        if (&graph, &entry, &camera) != (&old.graph, &old.entry, &old.camera) {
            stage.put(Level { graph, entry, camera, ..old.clone() });
        }

        ui.separator();
        widgets::heading(ui, "Tiles", |_| ());
        match (&old.map, stage.tiles()) {
            (Some(_), _) => {
                let mut map = old.map.clone();
                form::row(ui, "Tiled map", |ui| choice(ui, "Level's map", &mut map, || tiled_maps(stage)));
                remark(ui, "The level follows the map's file, and the editor never writes to it.");
                if map != old.map {
                    stage.put(Level { map, ..old.clone() });
                }
            }
            (_, Some(tiles)) => self.tile_settings(ui, stage, tiles),
            _ if self.is_blank(stage) => remark(ui, "It has none yet."),
            _ => self.first_tiles(ui, stage),
        }
    }

    /// Asks what a new level is to be made of.
    pub(in crate::level) fn offer_tiles(&mut self, ui: &Ui, stage: &mut Stage<'_>) {
        if !self.is_blank(stage) {
            return;
        }
        let area = Area::new(ui.id().with("first tiles")).order(Order::Middle).pivot(Align2::CENTER_CENTER);
        area.fixed_pos(self.camera.view.center()).constrain_to(self.camera.view).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(16).show(ui, |ui| {
                ui.set_width(300.0);
                ui.heading("An empty level");
                self.first_tiles(ui, stage);
            });
        });
    }

    fn is_blank(&self, stage: &Stage<'_>) -> bool {
        let Level { map, tiles, objects, .. } = stage.level;
        map.is_none()
            && tiles.is_none()
            && objects.is_empty()
            && (self.tool == Tool::Select || self.tool.is_for_tiles())
    }

    /// A project that has no first level gets this one.
    fn first_tiles(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let mut tile_size = Some(self.fields.tile_size);
        let mut size = self.fields.size.or(Some(USUAL_SIZE));
        form::row(ui, "Columns, rows", |ui| form::pair(ui, "Level's size", &mut size, ""));
        form::row(ui, "Cell's pixels", |ui| form::pair(ui, "Cell's size", &mut tile_size, ""));
        (self.fields.size, self.fields.tile_size) = (size, tile_size.unwrap_or(self.fields.tile_size));
        let (size, tile_size) = (size.unwrap_or(USUAL_SIZE), self.fields.tile_size);
        let is_allowed = allows(ui, size, tile_size, 1);
        let (mut is_made, mut map) = (false, None);
        ui.horizontal_wrapped(|ui| {
            is_made = ui.add_enabled(is_allowed, Button::new("Make its tiles").selected(true)).clicked();
            map = widgets::picker(&ui.button("Use a Tiled map…"), || tiled_maps(stage));
        });
        if !is_made && map.is_none() {
            return;
        }
        let tiles = is_made.then(|| {
            let tiles = TileMap::new(size, tile_size);
            TileMap { layers: vec![tiles.new_layer("ground".into())], ..tiles }
        });
        stage.put(Level { tiles, map, ..stage.level.clone() });
        if stage.project.documents().project.start.is_none() {
            set_start(stage, true);
        }
        self.use_tool(if is_made { Tool::Brush } else { Tool::Select });
        self.fields.size = None;
        self.camera.unsettle();
    }

    fn tile_settings(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, old: &TileMap) {
        let mut size = self.fields.size.or(Some(old.size));
        form::row(ui, "Size", |ui| form::pair(ui, "Level's size", &mut size, "columns, rows"));
        self.fields.size = size.filter(|size| *size != old.size);
        if let Some(size) = self.fields.size {
            self.resizing(ui, stage, old, size);
        }
        let (mut tiles, mut tile_size) = (old.clone(), Some(old.tile_size));
        form::row(ui, "Cell's pixels", |ui| form::pair(ui, "Cell's size", &mut tile_size, "width, height"));
        let fits =
            |(width, height): &(u32, u32)| [width, height].iter().all(|side| (1..=map_limit::TILE_SIDE).contains(side));
        tiles.tile_size = tile_size.filter(fits).unwrap_or(old.tile_size);
        form::row(ui, "Background", |ui| {
            let mut colour = old.background.unwrap_or_default().into();
            if widgets::named(ui.color_edit_button_srgb(&mut colour), WidgetType::ColorButton, || "Background".into())
                .changed()
            {
                tiles.background = Some(colour.into()).filter(|colour| *colour != (0, 0, 0));
            }
        });
        stage.put_tiles(tiles);
    }

    /// The pixels that the level will have, while a size waits to be given to it.
    pub(in crate::level) fn resized_bounds(&self, stage: &Stage<'_>) -> Option<Rect> {
        let shows_settings = self.selection.is_empty() && self.chosen_link.is_none() && self.tool == Tool::Select;
        let size = self.fields.size.filter(|_| shows_settings)?;
        let (shift, cell) = (self.shift(stage.tiles()?, size), self.cell_size());
        let corner = vec2(shift.0 as f32, shift.1 as f32) * -cell;
        Some(Rect::from_min_size(corner.to_pos2(), vec2(size.0 as f32, size.1 as f32) * cell))
    }

    /// How many cells right and down a level's tiles go when it takes a size.
    fn shift(&self, old: &TileMap, size: (u32, u32)) -> (i32, i32) {
        let along = |new: u32, old: u32, side: Align| {
            ((new as f32 - old.min(map_limit::SIDE) as f32) * side.to_factor()) as i32
        };
        (along(size.0, old.size.0, self.fields.side.x()), along(size.1, old.size.1, self.fields.side.y()))
    }

    /// A size takes effect only when asked, since typing one goes through others that would crop the level.
    fn resizing(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, old: &TileMap, size: (u32, u32)) {
        const ALIGNS: [Align; 3] = [Align::Min, Align::Center, Align::Max];
        form::row(ui, "Keep at", |ui| {
            egui::Grid::new("side").spacing(Vec2::splat(2.0)).min_col_width(0.0).show(ui, |ui| {
                for (y, down) in ALIGNS.into_iter().zip(["top", "middle", "bottom"]) {
                    for (x, across) in ALIGNS.into_iter().zip(["left", "centre", "right"]) {
                        let button = ui.add(
                            Button::new("").selected(self.fields.side == Align2([x, y])).min_size(vec2(21.0, 21.0)),
                        );
                        if widgets::named(button, WidgetType::Button, || format!("Keep at the {down} {across}"))
                            .clicked()
                        {
                            self.fields.side = Align2([x, y]);
                        }
                    }
                    ui.end_row();
                }
            });
        });
        let is_allowed = allows(ui, size, old.tile_size, old.layers.len());
        if is_allowed && (size.0 < old.size.0 || size.1 < old.size.1) {
            remark(ui, "Tiles that no longer fit are lost. Objects are kept.");
        }
        ui.horizontal(|ui| {
            if ui.add_enabled(is_allowed, Button::new("Resize").selected(true)).clicked() {
                let shift = self.shift(old, size);
                let by = vec2(shift.0 as f32, shift.1 as f32) * self.cell_size();
                stage.change(|level| {
                    level.tiles.iter_mut().for_each(|tiles| tiles.resize(size, shift));
                    level.objects.values_mut().for_each(|placement| placement.at = objects::moved(placement.at, by));
                });
                self.fields.size = None;
                self.camera.unsettle();
            }
            if ui.button("Cancel").clicked() {
                self.fields.size = None;
            }
        });
    }
}

/// Says why a level cannot have these sizes, if it cannot.
fn allows(ui: &mut Ui, size: (u32, u32), cell: (u32, u32), layers: usize) -> bool {
    let is_within = |(width, height): (u32, u32), most| (1..=most).contains(&width) && (1..=most).contains(&height);
    let objection = if !is_within(size, map_limit::SIDE) {
        format!("A side has from 1 to {} cells.", map_limit::SIDE)
    } else if !is_within(cell, map_limit::TILE_SIDE) {
        format!("A cell's side has from 1 to {} pixels.", map_limit::TILE_SIDE)
    } else if u64::from(size.0) * u64::from(size.1) * layers as u64 > map_limit::CELLS {
        format!("Its layers would have over {} cells in all.", map_limit::CELLS)
    } else {
        return true;
    };
    ui.colored_label(theme::error(), objection);
    false
}

/// One of some names, or none. The name shrinks to leave room for the button that clears it.
fn choice(ui: &mut Ui, label: &str, value: &mut Option<Name>, choices: impl FnOnce() -> Vec<Name>) {
    let pick = |ui: &mut Ui| form::pick(ui, label, value.as_deref().unwrap_or("none"), value.is_none(), choices);
    let clear = |ui: &mut Ui| value.is_some() && widgets::icon_button(ui, "×", &format!("Clear {label}")).clicked();
    let (picked, is_cleared) = egui::Sides::new().shrink_left().show(ui, pick, clear);
    *value = picked.or(value.take()).filter(|_| !is_cleared);
}

fn tiled_maps(stage: &Stage<'_>) -> Vec<Name> {
    let is_map = |file: &&Name| [".tmx", ".tmj", ".json"].iter().any(|suffix| file.ends_with(suffix));
    stage.project.documents().files.iter().filter(is_map).cloned().collect()
}

fn set_start(stage: &mut Stage<'_>, is_first: bool) {
    let file = Name::from(Kind::Project.suffix());
    // Settings that do not parse must not be replaced by empty ones.
    if stage.project.flaw(&file).is_none() {
        let name = stage.id().map_or(bare(stage.file), |id| stage.project.schema().levels.short_name(id));
        let mut settings = stage.project.documents().project.clone();
        settings.start = is_first.then(|| name.into());
        stage.commands.push(Command::Put(file, settings.into()));
    }
}
