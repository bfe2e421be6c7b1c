//! Which part of the level the player sees.

use serde::{Deserialize, Serialize};
use wirework_graph::{Name, model::Schema};
use wirework_vm::{Failure, Machine, Object, Refusal, Ticket, Vec2};

use super::{body::point, movement::finite};
use crate::{
    World,
    map::{Rect, snap},
};

/// What the camera keeps in the middle of the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Focus {
    /// The object that the level names, or else the player.
    #[default]
    Usual,
    /// An object's feet. Once it is gone, the usual.
    Object(Object),
    /// A point.
    Point(Vec2),
}

/// What graphs have asked of the camera. It holds for one visit to a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Camera {
    level: Option<Name>,
    focus: Focus,
    bounds: Option<(Vec2, Vec2)>,
    /// Where it is gliding from.
    glide: Option<(Vec2, Progress)>,
    /// The flow that waits for the glide.
    ticket: Option<Ticket>,
    /// How many pixels it strays at first.
    shake: Option<(f64, Progress)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Progress {
    elapsed: u64,
    length: u64,
}

impl Progress {
    fn share(self) -> f64 {
        self.elapsed as f64 / self.length.max(1) as f64
    }

    /// Counts a tick, and tells whether it was the last.
    fn step(&mut self) -> bool {
        self.elapsed += 1;
        self.elapsed >= self.length
    }
}

impl Camera {
    pub fn cancel(&mut self, ticket: Ticket) {
        self.ticket.take_if(|own| *own == ticket);
    }

    pub fn follow_renames(&mut self, schema: &Schema) {
        if let Some(level) = self.level.as_ref().and_then(|name| schema.renamed_file(&schema.levels, name)) {
            self.level = Some(schema.levels.name(level).clone());
        }
    }

    fn is_current(&self, machine: &Machine) -> bool {
        self.level.as_ref() == machine.level().map(|level| machine.schema().levels.name(level))
    }
}

#[doc(hidden)]
impl World {
    /// The pixel of the current level that is at the top left corner of a frame of this size.
    pub fn view(&self, machine: &Machine, size: (u32, u32)) -> (i32, i32) {
        let camera = Some(&self.space.camera).filter(|camera| camera.is_current(machine));
        let mut corner = self.steady_view(machine, camera, size);
        if let Some((strength, progress)) = camera.and_then(|camera| camera.shake) {
            // Periods with no common measure make a path that never looks like a circle.
            let (time, strength) = (progress.elapsed as f64, strength * (1.0 - progress.share()));
            let Vec2 { x, y } = Vec2::new(libm::cos(time * 2.3), libm::sin(time * 1.7)) * strength;
            // At an edge it goes inwards if there is room, so as to show nothing beyond.
            let along = |at: f64, by: f64, size: u32, (min, max): (f64, f64)| {
                let fits = |at: f64| (min..=max - f64::from(size)).contains(&at);
                if fits(at + by) || !fits(at - by) { at + by } else { at - by }
            };
            let Rect { min, max } = self.view_bounds(machine, camera).unwrap_or_default();
            corner = Vec2::new(along(corner.x, x, size.0, (min.0, max.0)), along(corner.y, y, size.1, (min.1, max.1)));
        }
        (snap(corner.x) as i32, snap(corner.y) as i32)
    }

    /// The point of the current level that is in the middle of the frame, apart from any shake.
    pub fn camera_centre(&self, machine: &Machine) -> Vec2 {
        let (camera, size) = (
            Some(&self.space.camera).filter(|camera| camera.is_current(machine)),
            self.setting.schema.project.screen(),
        );
        self.steady_view(machine, camera, size) + Vec2::new((size.0 / 2).into(), (size.1 / 2).into())
    }

    /// The point of the current level that the mouse is over.
    pub fn pointed_at(&self, machine: &Machine) -> Vec2 {
        let ((left, top), (x, y)) = (self.view(machine, self.setting.schema.project.screen()), self.pointer());
        Vec2::new(f64::from(left) + f64::from(x), f64::from(top) + f64::from(y))
    }

    /// Turns the camera to something else, at once or gliding for some ticks and then resuming a ticket. The flow of
    /// a glide that was under way goes on.
    pub fn focus(&mut self, machine: &mut Machine, focus: Focus, glide: Option<(u64, Ticket)>) -> Result<(), Failure> {
        if let Focus::Point(point) = focus {
            finite("a position", point)?;
        }
        self.renew_camera(machine)?;
        let (from, camera) = (self.camera_centre(machine), &mut self.space.camera);
        (camera.focus, camera.glide) = (focus, glide.map(|(length, _)| (from, Progress { elapsed: 0, length })));
        let replaced = std::mem::replace(&mut camera.ticket, glide.map(|(_, ticket)| ticket));
        Ok(replaced.map_or(Ok(()), |ticket| machine.resume(ticket, ()))?)
    }

    /// Keeps the view between two corners. If they are the same, it keeps to the map again.
    pub fn set_camera_bounds(&mut self, machine: &mut Machine, from: Vec2, to: Vec2) -> Result<(), Failure> {
        let bounds = (finite("a corner", from)?, finite("a corner", to)?);
        self.renew_camera(machine)?;
        self.space.camera.bounds = (from != to).then_some(bounds);
        Ok(())
    }

    /// Shakes the view by some pixels, less and less for some ticks.
    pub fn shake(&mut self, machine: &mut Machine, strength: f64, length: u64) -> Result<(), Failure> {
        if !strength.is_finite() {
            return Err(format!("a strength cannot be {strength}").into());
        }
        self.renew_camera(machine)?;
        self.space.camera.shake = Some((strength, Progress { elapsed: 0, length }));
        Ok(())
    }

    pub(super) fn step_camera(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        self.renew_camera(machine)?;
        let camera = &mut self.space.camera;
        camera.shake.take_if(|(_, progress)| progress.step());
        let ended = camera.glide.take_if(|(_, progress)| progress.step()).and_then(|_| camera.ticket.take());
        ended.map_or(Ok(()), |ticket| machine.resume(ticket, ()))
    }

    /// Forgets what was asked for in another level.
    fn renew_camera(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        if self.space.camera.is_current(machine) {
            return Ok(());
        }
        let level = machine.level().map(|level| machine.schema().levels.name(level).clone());
        let old = std::mem::replace(&mut self.space.camera, Camera { level, ..Camera::default() });
        old.ticket.map_or(Ok(()), |ticket| machine.resume(ticket, ()))
    }

    fn view_bounds(&self, machine: &Machine, camera: Option<&Camera>) -> Option<Rect> {
        let (map, asked) = (self.map(machine.level()), camera.and_then(|camera| camera.bounds));
        asked.map(|(from, to)| point(from).union(point(to))).or((!map.bounds.is_empty()).then(|| map.pixel_bounds()))
    }

    fn steady_view(&self, machine: &Machine, camera: Option<&Camera>, size: (u32, u32)) -> Vec2 {
        let level = machine.level().map(|level| &machine.schema().levels[level]);
        let feet = |object| self.body(object).map(|body| body.position);
        let usual =
            || feet(level.and_then(|level| level.camera).map_or(machine.player(), |camera| machine.placed(camera)));
        let target = match camera.map(|camera| camera.focus).unwrap_or_default() {
            Focus::Usual => usual(),
            Focus::Object(object) => feet(object).or_else(usual),
            Focus::Point(point) => Some(point),
        };
        let bounds = self.view_bounds(machine, camera);
        let half = Vec2::new((size.0 / 2).into(), (size.1 / 2).into());
        let along = |corner: f64, size: u32, (min, max): (f64, f64)| match max - f64::from(size) {
            last if last < min => snap(f64::midpoint(min, last)),
            last => corner.clamp(min, last),
        };
        // Rounds as a sprite's feet do, so that the target never shakes on the screen.
        let goal = match (target.map(|Vec2 { x, y }| Vec2::new(snap(x), snap(y)) - half), bounds) {
            (Some(Vec2 { x, y }), Some(rect)) => {
                Vec2::new(along(x, size.0, (rect.min.0, rect.max.0)), along(y, size.1, (rect.min.1, rect.max.1)))
            }
            (None, Some(rect)) => Vec2::new(rect.min.0, rect.min.1),
            (corner, None) => corner.unwrap_or_default(),
        };
        let Some((from, progress)) = camera.and_then(|camera| camera.glide) else { return goal };
        let (from, share) = (from - half, progress.share());
        from + (goal - from) * (share * share * (3.0 - 2.0 * share))
    }
}
