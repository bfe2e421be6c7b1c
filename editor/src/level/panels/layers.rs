//! The list of a level's layers, and the settings of the chosen one.

use egui::{AtomExt, Button, Panel, Response, RichText, ScrollArea, Sense, Slider, Stroke, Ui, WidgetType, vec2};
use wirework_game::map_limit;
use wirework_graph::{
    Name,
    document::{Plane, TileLayer, TileMap},
};

use super::{ROW, remark};
use crate::{
    form,
    level::{LevelView, Stage, icons, renaming},
    paths, theme, widgets,
};

/// The index of the layer that is being dragged.
struct DraggedLayer(usize);

impl LevelView {
    pub(super) fn layers(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let Some(mut tiles) = stage.tiles().cloned() else { return self.layers_of_map(ui, stage) };
        let chosen = |view: &Self| if let Plane::Layer(index) = view.plane() { Some(index) } else { None };
        let current = chosen(self).filter(|index| *index < tiles.layers.len());
        let mut moved = self.layer_buttons(ui, &mut tiles, current);
        if let Some(index) = chosen(self).filter(|index| *index < tiles.layers.len()) {
            let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() });
            let panel = Panel::bottom(ui.id().with("layer")).frame(frame).resizable(false);
            if let Some(new) = panel.show(ui, |ui| settings(ui, &mut tiles, index)).inner {
                let old = std::mem::replace(&mut tiles.layers[index].name, new.clone());
                self.refusal = (!renaming::follow(stage, &old, &new))
                    .then_some("Tile nodes that may run in other levels keep the old name. Search finds them.");
            }
        }

        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                let is_shown = self.lens().shows_collision;
                // It shows while it is painted, whatever the switch says.
                let eye = ui.add_enabled_ui(self.plane() != Plane::Collision, |ui| eye(ui, "the collision", is_shown));
                self.switches.collision ^= eye.inner.clicked();
                ui.add_space(25.0);
                if row(ui, "Collision", "", self.plane() == Plane::Collision, true).clicked() {
                    self.choose_plane(Plane::Collision);
                }
            });
            for (index, layer) in tiles.layers.iter_mut().enumerate().rev() {
                ui.horizontal(|ui| {
                    layer.hidden ^= eye(ui, &layer.name, !layer.hidden).clicked();
                    let (icon, verb, colour) = if layer.locked {
                        (icons::LOCKED, "Unlock", theme::selected())
                    } else {
                        (icons::UNLOCKED, "Lock", theme::hovered())
                    };
                    let label = format!("{verb} {}", layer.name);
                    layer.locked ^=
                        icons::tinted_button(ui, icon, &label, false, colour).on_hover_text(&label).clicked();
                    let note = if layer.above { "over sprites" } else { "" };
                    let row = row(ui, &layer.name, note, current == Some(index), !layer.hidden);
                    if row.clicked() {
                        self.choose_plane(Plane::Layer(index));
                    }
                    let sight = (index, ui.clip_rect().height());
                    if current == Some(index) && self.fields.layer.replace(sight) != Some(sight) {
                        row.scroll_to_me(None);
                    }
                    row.dnd_set_drag_payload(DraggedLayer(index));
                    if let Some(from) = row.dnd_hover_payload::<DraggedLayer>().filter(|from| from.0 != index) {
                        let y = if from.0 < index { row.rect.top() } else { row.rect.bottom() };
                        ui.painter().hline(row.rect.x_range(), y, Stroke::new(2.0, theme::selected()));
                        moved = row.dnd_release_payload::<DraggedLayer>().map(|from| (from.0, index));
                    }
                });
            }
        });
        if let Some((from, to)) = moved.filter(|(from, to)| *from.max(to) < tiles.layers.len()) {
            let layer = tiles.layers.remove(from);
            tiles.layers.insert(to, layer);
            self.plane = Some(Plane::Layer(to));
        }
        stage.put_tiles(tiles);
    }

    /// Gives where a layer is to move from and to.
    fn layer_buttons(&mut self, ui: &mut Ui, tiles: &mut TileMap, current: Option<usize>) -> Option<(usize, usize)> {
        let (count, mut moved) = (tiles.layers.len(), None);
        let cells = (u64::from(tiles.size.0) * u64::from(tiles.size.1)).saturating_mul(count as u64 + 1);
        let has_room = count < map_limit::LAYERS && cells <= map_limit::CELLS && self.bounds().is_some();
        let above = current.filter(|index| index + 1 < count).map(|index| (index, index + 1));
        let below = current.and_then(|index| Some((index, index.checked_sub(1)?)));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let mut button = |icon, label: &str, is_offered: bool| {
                ui.add_enabled_ui(is_offered, |ui| icons::button(ui, icon, label, false))
                    .inner
                    .on_hover_text(label)
                    .clicked()
            };
            if button(icons::ADD, "Add a layer", has_room) {
                let is_free = |name: &Name| tiles.layers.iter().all(|layer| layer.name != *name);
                let (name, index) = (paths::numbered("layer").find(is_free), current.map_or(count, |index| index + 1));
                let above = current.is_some_and(|index| tiles.layers[index].above);
                tiles.layers.insert(index, TileLayer { above, ..tiles.new_layer(name.unwrap_or_default()) });
                self.plane = Some(Plane::Layer(index));
            }
            for (icon, label, step) in
                [(icons::RAISE, "Raise the layer", above), (icons::LOWER, "Lower the layer", below)]
            {
                if button(icon, label, step.is_some()) {
                    moved = step;
                }
            }
            let is_removed =
                button(icons::REMOVE, "Remove the layer", current.is_some_and(|index| !tiles.layers[index].locked));
            if let Some(index) = current.filter(|_| is_removed) {
                tiles.layers.remove(index);
                self.plane = Some(Plane::Layer(index.saturating_sub(1)));
            }
        });
        moved
    }

    fn layers_of_map(&self, ui: &mut Ui, stage: &Stage<'_>) {
        let Some(map) = &stage.level.map else { return remark(ui, "This level has no tiles.") };
        remark(ui, &format!("These are the layers of {map}. Change them in Tiled."));
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
            for layer in self.picture.easel().map().layers.iter().rev() {
                let name = RichText::new(Vec::from_iter(layer.names()).join(" / "));
                ui.add(egui::Label::new(if layer.visible { name } else { name.weak() }).truncate());
            }
        });
    }
}

/// Gives the layer's new name, if it is to have one.
fn settings(ui: &mut Ui, tiles: &mut TileMap, index: usize) -> Option<Name> {
    // Nodes follow the name, so it must not go through others as it is typed.
    let name = form::row(ui, "Name", |ui| {
        let button = ui.add(Button::new(tiles.layers[index].name.as_str()).truncate()).on_hover_text("Rename it");
        let button = widgets::named(button, WidgetType::Button, || "Layer's name".into());
        widgets::ask_name(&button, "The layer's new name", |name| renaming::objection(tiles, name))
    });
    let layer = &mut tiles.layers[index];
    form::row(ui, "Opacity", |ui| {
        let mut percent = (layer.opacity * 100.0).round() as u8;
        ui.spacing_mut().slider_width = (ui.available_width() - 58.0).max(20.0);
        let slider = ui.add(Slider::new(&mut percent, 0..=100).show_value(false).clamping(egui::SliderClamping::Edits));
        if widgets::named(slider, WidgetType::Slider, || "Layer's opacity".into()).changed() {
            layer.opacity = f64::from(percent) / 100.0;
        }
        ui.label(format!("{percent}%"));
    });
    form::row(ui, "Blocks", |ui| {
        let choices = [("as its tiles say", None), ("everywhere", Some(true)), ("nowhere", Some(false))];
        let shown = choices.iter().find(|(_, blocks)| *blocks == layer.blocks).map_or("", |(words, _)| words);
        let picked =
            form::pick(ui, "What of the layer blocks", shown, false, || choices.map(|(words, _)| words.into()).into());
        if let Some((_, blocks)) = choices.iter().find(|(words, _)| picked.as_deref() == Some(words)) {
            layer.blocks = *blocks;
        }
    });
    form::row(ui, "Parallax", |ui| form::pair(ui, "Layer's parallax", &mut layer.parallax, "1, 1"));
    form::tick(ui, "Over the sprites", &mut layer.above, "Drawn over the sprites");
    name
}

fn eye(ui: &mut Ui, name: &str, is_shown: bool) -> Response {
    let (icon, verb, colour) =
        if is_shown { (icons::SHOWN, "Hide", theme::text()) } else { (icons::HIDDEN, "Show", theme::weak()) };
    let label = format!("{verb} {name}");
    icons::tinted_button(ui, icon, &label, false, colour).on_hover_text(label)
}

fn row(ui: &mut Ui, name: &str, note: &str, is_chosen: bool, is_shown: bool) -> Response {
    let text = RichText::new(name).color(if is_shown { theme::text() } else { theme::weak() });
    let button = Button::selectable(is_chosen, text.atom_shrink(true)).right_text(RichText::new(note).small().weak());
    let button = button.truncate().sense(Sense::click_and_drag()).min_size(vec2(ui.available_width().max(0.0), ROW));
    widgets::named(ui.add(button), WidgetType::Button, || format!("Layer {name}"))
}
