//! How fast the game runs.

use std::time::Duration;

use wirework_game::Pacer;

/// Says how many ticks each frame runs.
pub struct Pace {
    pacer: Pacer,
    /// egui's time at the last frame, in seconds.
    last_time: Option<f64>,
    /// How many times slower than its own rate the game runs.
    slowness: u32,
}

const SLOWEST: u32 = 8;

impl Pace {
    pub fn new(tick_rate: u32) -> Self {
        Self { pacer: Pacer::new(tick_rate), last_time: None, slowness: 1 }
    }

    pub fn slowness(&self) -> u32 {
        self.slowness
    }

    pub fn slow_down(&mut self) {
        self.slowness = if self.slowness == SLOWEST { 1 } else { self.slowness * 2 };
    }

    /// The time until the next frame does not count.
    pub fn forget_time(&mut self) {
        self.last_time = None;
    }

    /// How many ticks to run in the frame at this time.
    pub fn ticks_due(&mut self, now: f64) -> u32 {
        let elapsed = Duration::try_from_secs_f64(now - self.last_time.replace(now).unwrap_or(now)).unwrap_or_default();
        self.pacer.advance(elapsed / self.slowness)
    }

    /// How long until another tick is due.
    pub fn until_next(&self) -> Duration {
        self.pacer.until_next() * self.slowness
    }
}
