//! A panel in two parts, which lie side by side unless it is tall.

use egui::{Rect, Ui, UiBuilder};

use crate::theme;

pub struct Halves([Rect; 2]);

impl Halves {
    /// Divides the rest of a panel with a line. Side by side, the first part is this wide.
    pub fn new(ui: &Ui, width: f32) -> Self {
        const GAP: f32 = 8.0;
        let whole = ui.available_rect_before_wrap();
        let ((first, second), far): (_, fn(&Rect) -> _) = match whole.width() < 1.2 * whole.height() {
            true => (whole.split_top_bottom_at_fraction(0.5), Rect::right_top),
            false => (whole.split_left_right_at_x(whole.left() + width), Rect::left_bottom),
        };
        ui.painter().line_segment([second.left_top(), far(&second)], (1.0, theme::raised()));
        let gap = (second.min - first.min).normalized() * GAP;
        Self([Rect { max: first.max - gap, ..first }, Rect { min: second.min + gap, ..second }])
    }

    pub fn first(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        self.show(ui, 0, contents);
    }

    pub fn second(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        self.show(ui, 1, contents);
    }

    fn show(&self, ui: &mut Ui, index: usize, contents: impl FnOnce(&mut Ui)) {
        ui.scope_builder(UiBuilder::new().id_salt(("half", index)).max_rect(self.0[index]), |ui| {
            ui.shrink_clip_rect(self.0[index].expand(2.0));
            contents(ui);
        });
    }
}
