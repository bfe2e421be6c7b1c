//! Paints in the canvas's coordinates, with text that stays sharp at any zoom.

use std::cell::Cell;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Vec2,
    emath::TSTransform,
    layers::ShapeIdx,
    text::{LayoutJob, TextWrapping},
};
use wirework_graph::geometry::LINE;

/// A scene would copy each piece of text and stretch it as a picture. So this paints on the layer beneath the scene,
/// makes text at its size on the screen, and moves all other shapes to the screen itself.
pub struct Pen {
    pub painter: Painter,
    /// Points on the screen for each of the canvas's.
    pub zoom: f32,
    to_screen: TSTransform,
    /// The first shape of the layer that is still in the canvas's coordinates.
    unmoved: Cell<ShapeIdx>,
}

/// How a line of text looks.
#[derive(Clone)]
pub struct Ink {
    pub font: FontId,
    pub colour: Color32,
}

impl Ink {
    pub fn plain(size: f32, colour: Color32) -> Self {
        Self { font: FontId::proportional(size), colour }
    }
}

impl Drop for Pen {
    fn drop(&mut self) {
        self.add_on_screen(Shape::Noop);
    }
}

impl Pen {
    /// Nothing else may paint on the layer of `beneath` until the pen is dropped.
    pub fn new(beneath: &Painter, visible: Rect, to_screen: TSTransform) -> Self {
        let (mut painter, unmoved) = (beneath.clone(), Cell::new(beneath.add(Shape::Noop)));
        painter.set_clip_rect(visible);
        Self { painter, zoom: to_screen.scaling, to_screen, unmoved }
    }

    /// Whether labels are large enough to read, and pins to grab.
    pub fn shows_detail(&self) -> bool {
        self.zoom >= 0.35
    }

    /// A width that is `points` on the canvas, but never vanishes from the screen.
    pub fn width(&self, points: f32) -> f32 {
        points.max(1.0 / self.zoom)
    }

    /// Paints one line, cut to `room`, and gives its bounds.
    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, ink: Ink, room: f32) -> Rect {
        let (shape, bounds) = self.lay_out(at, anchor, text, ink, room);
        self.add_on_screen(shape);
        bounds
    }

    /// Paints text from the top left of `room`, wrapped to as many lines as fit there.
    pub fn paragraph(&self, room: Rect, text: &str, ink: Ink) {
        let lines = (room.height() / LINE).round().max(1.0);
        let at = room.left_top() + Vec2::new(0.0, (room.height() - lines * LINE) / 2.0);
        self.add_on_screen(self.lay_out_lines(at, Align2::LEFT_TOP, text, ink, room.width(), lines as usize).0);
    }

    /// Paints one line on a rounded plate, and gives the plate's bounds.
    pub fn tag(&self, at: Pos2, anchor: Align2, text: &str, ink: Ink, room: f32, fill: Color32) -> Rect {
        let (shape, bounds) = self.lay_out(at, anchor, text, ink, room);
        let plate = bounds.expand2(egui::vec2(5.0, 2.0));
        self.painter.rect_filled(plate, 4.0, fill);
        self.add_on_screen(shape);
        plate
    }

    fn add_on_screen(&self, shape: Shape) {
        self.painter.ctx().graphics_mut(|graphics| {
            let list = graphics.entry(self.painter.layer_id());
            list.transform_range(self.unmoved.get(), list.next_idx(), self.to_screen);
            list.add(self.to_screen * self.painter.clip_rect(), shape);
            self.unmoved.set(list.next_idx());
        });
    }

    fn lay_out(&self, at: Pos2, anchor: Align2, text: &str, ink: Ink, room: f32) -> (Shape, Rect) {
        self.lay_out_lines(at, anchor, text, ink, room, 1)
    }

    /// Gives the text on the screen, and its bounds on the canvas.
    fn lay_out_lines(&self, at: Pos2, anchor: Align2, text: &str, ink: Ink, room: f32, lines: usize) -> (Shape, Rect) {
        /// In bytes.
        const MOST_IN_A_LINE: usize = 400;
        let Ink { mut font, colour } = ink;
        // Steps of half a point keep a smooth zoom from filling the glyph atlas.
        font.size = ((font.size * self.zoom * 2.0).floor() / 2.0).max(1.0);
        let mut job =
            LayoutJob::simple_singleline(text[..text.floor_char_boundary(MOST_IN_A_LINE * lines)].into(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(room.max(0.0) * self.zoom);
        if lines > 1 {
            (job.wrap.max_rows, job.wrap.break_anywhere, job.break_on_newline) = (lines, false, true);
            job.sections.iter_mut().for_each(|section| section.format.line_height = Some(LINE * self.zoom));
        }
        let galley = self.painter.layout_job(job);
        let bounds = anchor.anchor_size(at, galley.size() / self.zoom);
        (Shape::galley(self.to_screen * bounds.min, galley, colour), bounds)
    }
}
