//! How fast the game runs: pausing, single ticks and slow motion.

use std::time::Duration;

use egui::{Button, Key, KeyboardShortcut, Modifiers, RichText, Ui, WidgetType};
use wirework_game::Pacer;

use crate::{
    action::Action,
    command::{Command, Commands},
    widgets,
};

/// What can be asked of a running game's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    PauseOrResume,
    /// Pauses, and runs one tick.
    StepTick,
    /// Goes to the next slower speed, and from the slowest back to full speed.
    SlowMotion,
}

/// Says how many ticks each frame runs.
pub struct Pace {
    pacer: Pacer,
    /// egui's time at the last frame, in seconds.
    last_time: Option<f64>,
    pub is_paused: bool,
    /// Single ticks that have been asked for and not yet run.
    steps: u32,
    /// How many times slower than its own rate the game runs.
    slowness: u32,
}

const SLOWEST: u32 = 8;

impl Control {
    pub const ALL: [Self; 3] = [Self::PauseOrResume, Self::StepTick, Self::SlowMotion];

    pub fn label(self) -> &'static str {
        match self {
            Self::PauseOrResume => "Pause or resume",
            Self::StepTick => "Step a tick",
            Self::SlowMotion => "Slow motion",
        }
    }

    pub fn shortcut(self) -> KeyboardShortcut {
        match self {
            Self::PauseOrResume => KeyboardShortcut::new(Modifiers::NONE, Key::F6),
            Self::StepTick => KeyboardShortcut::new(Modifiers::NONE, Key::F7),
            Self::SlowMotion => KeyboardShortcut::new(Modifiers::SHIFT, Key::F6),
        }
    }
}

impl Pace {
    pub fn new(tick_rate: u32) -> Self {
        Self { pacer: Pacer::new(tick_rate), last_time: None, is_paused: false, steps: 0, slowness: 1 }
    }

    pub fn control(&mut self, control: Control) {
        match control {
            Control::PauseOrResume => self.is_paused = !self.is_paused,
            Control::StepTick => (self.is_paused, self.steps) = (true, self.steps + 1),
            Control::SlowMotion => self.slowness = if self.slowness == SLOWEST { 1 } else { self.slowness * 2 },
        }
        // A paused editor draws no frames, so the last one may have been long ago.
        self.forget_time();
    }

    /// The time until the next frame does not count.
    pub fn forget_time(&mut self) {
        self.last_time = None;
    }

    /// How many ticks to run in the frame at this time.
    pub fn ticks_due(&mut self, now: f64) -> u32 {
        let elapsed = Duration::try_from_secs_f64(now - self.last_time.replace(now).unwrap_or(now)).unwrap_or_default();
        std::mem::take(&mut self.steps) + if self.is_paused { 0 } else { self.pacer.advance(elapsed / self.slowness) }
    }

    /// How long until another tick is due, unless it is paused.
    pub fn until_next(&self) -> Option<Duration> {
        (!self.is_paused).then(|| self.pacer.until_next() * self.slowness)
    }

    /// A button for each control.
    pub fn buttons(&self, ui: &mut Ui, commands: &mut Commands) {
        let speed = if self.slowness == 1 { "Full speed".into() } else { format!("1/{} speed", self.slowness) };
        for (control, text, is_on) in [
            (Control::PauseOrResume, "⏸", self.is_paused),
            (Control::StepTick, "⏭", false),
            (Control::SlowMotion, &speed, self.slowness > 1),
        ] {
            let button = ui.add(Button::new(RichText::new(text)).selected(is_on));
            let tip = format!("{} ({})", control.label(), ui.ctx().format_shortcut(&control.shortcut()));
            if widgets::named(button, WidgetType::Button, || control.label().into()).on_hover_text(tip).clicked() {
                commands.push(Command::Act(Action::Game(control)));
            }
        }
    }
}
