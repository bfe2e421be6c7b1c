//! Which part of a level shows.

use egui::{Event, MouseWheelUnit, Pos2, Rect, Ui, Vec2, emath::GuiRounding, emath::TSTransform};

/// Screen pixels for each of the level's. Whole numbers keep pixel art sharp.
const ZOOMS: [f32; 20] = [
    0.03125, 0.046875, 0.0625, 0.09375, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0,
    12.0, 16.0,
];
/// Beyond this many pixels from the origin, an `f32` is too coarse to point at one.
const FARTHEST: f32 = 4_000_000.0;

pub struct Camera {
    /// In the level's pixels.
    pub centre: Pos2,
    /// On the screen.
    pub view: Rect,
    /// An index into [`ZOOMS`].
    step: usize,
    /// Screen pixels for each point.
    density: f32,
    /// What it last fitted itself to. It does so again when that changes, until it has been moved or worked in.
    fitted: Option<(Rect, Vec2)>,
    is_settled: bool,
    /// How far a wheel or a pinch has gone towards the next step.
    turned: f32,
}

impl Camera {
    /// Begins a frame, for a level of this extent.
    pub fn frame(&mut self, view: Rect, density: f32, extent: Rect) {
        // Far enough out to find one's way, and near enough to see tiles.
        const FIRST_STEP: usize = 10;
        (self.view, self.density) = (view, density);
        if !self.is_settled && self.fitted.replace((extent, view.size())) != self.fitted {
            self.fit(extent);
            if self.step + 2 < FIRST_STEP {
                self.step = FIRST_STEP;
                self.centre = self.centre.min(extent.min + (view.size() / 2.0 - Vec2::splat(16.0)) / self.scale());
            }
        }
    }

    /// Stops it from fitting itself to the level.
    pub fn settle(&mut self) {
        self.is_settled = true;
    }

    /// Has it fit itself to the level again.
    pub fn unsettle(&mut self) {
        (self.is_settled, self.fitted) = (false, None);
    }

    /// Shows all of `extent`, as far as it can.
    pub fn fit(&mut self, extent: Rect) {
        let room = ((self.view.size() - Vec2::splat(8.0)) * self.density / extent.size()).min_elem().min(4.0);
        self.step = ZOOMS.iter().rposition(|zoom| *zoom <= room).unwrap_or(0);
        self.look_at(extent.center());
    }

    pub fn look_at(&mut self, centre: Pos2) {
        if centre.is_finite() {
            self.centre = centre.clamp(Pos2::new(-FARTHEST, -FARTHEST), Pos2::new(FARTHEST, FARTHEST));
        }
    }

    /// Moves the level by so many points on the screen.
    pub fn pan(&mut self, by: Vec2) {
        self.look_at(self.centre - by / self.scale());
        self.settle();
    }

    /// Zooms in by some steps, or out, about a point of the screen.
    pub fn zoom_by(&mut self, steps: isize, about: Pos2) {
        let held = self.to_level(about);
        self.step = self.step.saturating_add_signed(steps).min(ZOOMS.len() - 1);
        self.look_at(held - (about - self.view.center()) / self.scale());
        self.settle();
    }

    /// A wheel and a pinch zoom. A touchpad's scrolling pans, as does a wheel with Shift or Alt.
    pub fn follow_wheel(&mut self, ui: &Ui, pointer: Pos2) {
        const NOTCH: f32 = 40.0;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::MouseWheel { unit, delta, modifiers, .. } => {
                    let delta = if unit == MouseWheelUnit::Point { delta } else { delta * NOTCH };
                    if modifiers.shift {
                        self.pan(Vec2::new(delta.x + delta.y, 0.0));
                    } else if modifiers.command || unit != MouseWheelUnit::Point && !modifiers.alt {
                        self.turned += delta.y / NOTCH;
                    } else {
                        self.pan(delta);
                    }
                }
                Event::Zoom(factor) => self.turned += factor.log2() * 2.0,
                _ => {}
            }
        }
        if self.turned.abs() >= 1.0 {
            self.zoom_by(self.turned as isize, pointer);
            self.turned = self.turned.fract();
        }
    }

    pub fn zoom(&self) -> f32 {
        ZOOMS[self.step]
    }

    /// Points for each of the level's pixels.
    pub fn scale(&self) -> f32 {
        self.zoom() / self.density
    }

    pub fn to_screen(&self) -> TSTransform {
        let origin = self.view.center().to_vec2() - self.scale() * self.centre.to_vec2();
        TSTransform::new(origin.round_to_pixels(self.density), self.scale())
    }

    pub fn to_level(&self, on_screen: Pos2) -> Pos2 {
        self.to_screen().inverse() * on_screen
    }

    /// The part of the level that shows.
    pub fn visible(&self) -> Rect {
        self.to_screen().inverse() * self.view
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Pos2::ZERO,
            view: Rect::ZERO,
            step: 0,
            density: 1.0,
            fitted: None,
            is_settled: false,
            turned: 0.0,
        }
    }
}
