//! Which part of the canvas shows: panning, zooming and the grid.

use egui::{Event, MouseWheelUnit, Pos2, Rangef, Rect, Stroke, Ui, Vec2, emath::TSTransform};
use wirework_graph::geometry::GRID;

use super::pen::Pen;
use crate::theme;

pub const ZOOM: Rangef = Rangef { min: 0.01, max: 2.0 };

#[derive(Clone, Copy)]
pub struct Camera {
    pub centre: Pos2,
    pub zoom: f32,
    /// Whether the last scroll came from a wheel, which zooms. A touchpad's pans.
    has_wheel: bool,
}

impl Camera {
    /// Shows all of `bounds` in a view of this size, but no larger than life.
    pub fn fitting(bounds: Rect, size: Vec2) -> Self {
        let bounds =
            if bounds.is_positive() { bounds.expand(2.0 * GRID) } else { Rect::from_min_size(Pos2::ZERO, size) };
        let zoom = (size / bounds.size()).min_elem().clamp(ZOOM.min, 1.0);
        Self { centre: bounds.center(), zoom, has_wheel: false }
    }

    /// The same, unless text would be too small to read. Then it shows the top left, where flows start.
    pub fn opening(bounds: Rect, size: Vec2) -> Self {
        const READABLE: f32 = 0.7;
        let whole = Self::fitting(bounds, size);
        if whole.zoom >= READABLE {
            return whole;
        }
        let centre = whole.centre.min(bounds.expand(2.0 * GRID).min + size / READABLE / 2.0);
        Self { centre, zoom: READABLE, ..whole }
    }

    /// Moves as little as it takes to show `bounds`, or its top left if it is too large.
    pub fn include(&mut self, bounds: Rect, size: Vec2) {
        let bounds = bounds.expand(2.0 * GRID);
        self.centre += (bounds.max - self.visible(size).max).max(Vec2::ZERO);
        self.centre += (bounds.min - self.visible(size).min).min(Vec2::ZERO);
    }

    pub fn shows_as(&self, other: &Self) -> bool {
        (self.centre, self.zoom) == (other.centre, other.zoom)
    }

    /// The part of the canvas that shows in a view of this size.
    pub fn visible(&self, size: Vec2) -> Rect {
        Rect::from_center_size(self.centre, size / self.zoom)
    }

    pub fn to_screen(self, view: Rect) -> TSTransform {
        TSTransform::new(view.center().to_vec2() - self.zoom * self.centre.to_vec2(), self.zoom)
    }

    /// Zooms about the pointer as the wheel turns. Pinching and a touchpad's scrolling are left to the scene.
    pub fn follow_wheel(&mut self, ui: &Ui, view: Rect, pointer: Pos2) {
        let scrolled = ui.input_mut(|input| {
            for event in &input.events {
                if let Event::MouseWheel { unit, modifiers, .. } = event {
                    self.has_wheel = *unit != MouseWheelUnit::Point && modifiers.is_none();
                }
            }
            if self.has_wheel { std::mem::take(&mut input.smooth_scroll_delta.y) } else { 0.0 }
        });
        if scrolled != 0.0 {
            let held = self.to_screen(view).inverse() * pointer;
            self.zoom = ZOOM.clamp(self.zoom * (scrolled / 280.0).exp());
            self.centre = held - (pointer - view.center()) / self.zoom;
        }
    }
}

pub fn paint_grid(pen: &Pen, visible: Rect) {
    for (spacing, colour) in [(GRID, theme::grid_minor()), (8.0 * GRID, theme::grid_major())] {
        if spacing * pen.zoom < 10.0 {
            continue;
        }
        // Counted, because far from the origin adding the spacing to a coordinate may not change it.
        let lines = |range: Rangef| {
            let first = (range.min / spacing).ceil() * spacing;
            (0..=(range.span() / spacing) as u16).map(move |line| first + f32::from(line) * spacing)
        };
        let stroke = Stroke::new(1.0 / pen.zoom, colour);
        for x in lines(visible.x_range()) {
            pen.painter.vline(x, visible.y_range(), stroke);
        }
        for y in lines(visible.y_range()) {
            pen.painter.hline(visible.x_range(), y, stroke);
        }
    }
}
