//! One tileset: its image to choose tiles in, and the fields for how it is cut.

use std::ops::RangeInclusive;

use egui::{Color32, Pos2, Rect, ScrollArea, Sense, Slider, Stroke, StrokeKind, Ui, Vec2, WidgetType, pos2};
use wirework_graph::{
    Name,
    document::{TileAnimation, Tileset},
};

use super::remark;
use crate::{
    form,
    level::{
        LevelView, Stage,
        action::Tool,
        overlay,
        stamp::{Block, Stamp},
    },
    theme, widgets,
};

const MAGNIFICATIONS: RangeInclusive<f32> = 0.5..=6.0;

impl LevelView {
    /// A tileset's image, which zooms and scrolls.
    pub(super) fn tileset(&mut self, ui: &mut Ui, stage: &Stage<'_>, tileset: &Tileset) {
        form::row(ui, "Zoom", |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(20.0);
            let slider = Slider::new(&mut self.fields.magnification, MAGNIFICATIONS).logarithmic(true);
            widgets::named(ui.add(slider.show_value(false)), WidgetType::Slider, || "Tileset's zoom".into())
                .on_hover_text("Ctrl and the wheel zoom too");
        });
        // Nothing else would show that an image goes on beyond the panel.
        let bars = &mut ui.spacing_mut().scroll;
        bars.dormant_handle_opacity = bars.active_handle_opacity;
        let room_for_bar = bars.bar_width;
        ScrollArea::both().id_salt(tileset.first).min_scrolled_height(0.0).auto_shrink([false, true]).show(ui, |ui| {
            self.sheet(ui, stage, tileset);
            ui.add_space(room_for_bar);
        });
    }

    /// The image itself, in which a click or a drag chooses tiles.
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
        if self.switches.grid {
            let (columns, stroke) = (cut.sheet.columns, Stroke::new(1.0, Color32::from_black_alpha(70)));
            for part in (1..columns).filter_map(|column| cut.part(column)) {
                painter.vline((to_screen * part).left(), rect.y_range(), stroke);
            }
            for part in (1..cut.sheet.rows).filter_map(|row| cut.part(row * columns)) {
                painter.hline(rect.x_range(), (to_screen * part).top(), stroke);
            }
        }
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
        if let Some(whole) = whole.filter(|_| std::mem::take(&mut self.fields.seeks_tiles)) {
            ui.scroll_to_rect_animation(whole, None, egui::style::ScrollAnimation::none());
        }
        let is_block = |whole: &Rect| whole.area() <= 1.5 * chosen.iter().map(Rect::area).sum::<f32>();
        for part in whole.filter(is_block).map_or(chosen.clone(), |whole| vec![whole]) {
            painter.rect_stroke(part, 0.0, Stroke::new(4.0, overlay::SHADE), StrokeKind::Middle);
            painter.rect_stroke(part, 0.0, Stroke::new(2.0, theme::selected()), StrokeKind::Middle);
        }

        let cell_at = |at: Pos2| cut.cell_at(to_screen.inverse() * at);
        let index = |(x, y): (i32, i32)| y as u32 * cut.sheet.columns + x as u32;
        if let Some(at) = response.hover_pos() {
            let wanted = self.fields.magnification * ui.input(|input| input.zoom_delta());
            self.fields.magnification = wanted.clamp(*MAGNIFICATIONS.start(), *MAGNIFICATIONS.end());
            if let Some(part) = cut.part(index(cell_at(at))) {
                painter.rect_stroke(to_screen * part, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
            }
            let tip = format!("Tile {}", tileset.first.saturating_add(index(cell_at(at))));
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
pub fn cut(ui: &mut Ui, tileset: &mut Tileset, chosen: &[u32], images: impl FnOnce() -> Vec<Name>) -> bool {
    form::row(ui, "Image", |ui| form::one_of(ui, "Tileset's image", &mut tileset.image, images));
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
