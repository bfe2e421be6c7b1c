//! How fast the game runs, and the buttons that move it through time.

use std::time::Duration;

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui, WidgetType};
use wirework_game::Pacer;
use wirework_harness::debug::Step;

use super::Play;
use crate::{
    action::Action,
    command::{Command, Commands},
    widgets,
};

/// What can be asked of a running game's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    PauseOrResume,
    /// Goes to the next slower speed, and from the slowest back to full speed.
    SlowMotion,
    Step(Step),
    BackTick,
    StepBack,
    /// Forgets what came after, and gives the game back to the keys.
    TakeOver,
}

/// Says how many ticks each frame runs.
pub struct Pace {
    pacer: Pacer,
    /// egui's time at the last frame, in seconds.
    last_time: Option<f64>,
    /// How many times slower than its own rate the game runs.
    slowness: u32,
}

const SLOWEST: u32 = 8;

impl Control {
    pub const OF_TICKS: [Self; 5] =
        [Self::PauseOrResume, Self::Step(Step::Tick), Self::BackTick, Self::SlowMotion, Self::TakeOver];
    pub const OF_NODES: [Self; 4] =
        [Self::StepBack, Self::Step(Step::Over), Self::Step(Step::Into), Self::Step(Step::Out)];

    pub fn label(self) -> &'static str {
        match self {
            Self::PauseOrResume => "Pause or resume",
            Self::SlowMotion => "Slow motion",
            Self::Step(Step::Tick) => "Step a tick",
            Self::Step(Step::Over) => "Step over",
            Self::Step(Step::Into) => "Step into",
            Self::Step(Step::Out) => "Step out",
            Self::BackTick => "Go back a tick",
            Self::StepBack => "Step back",
            Self::TakeOver => "Play from this moment",
        }
    }

    pub fn shortcut(self) -> KeyboardShortcut {
        let (modifiers, key) = match self {
            Self::PauseOrResume => (Modifiers::NONE, Key::F6),
            Self::SlowMotion => (Modifiers::SHIFT, Key::F6),
            Self::TakeOver => (Modifiers::COMMAND, Key::F6),
            Self::Step(Step::Tick) => (Modifiers::NONE, Key::F7),
            Self::BackTick => (Modifiers::SHIFT, Key::F7),
            Self::Step(Step::Over) => (Modifiers::NONE, Key::F10),
            Self::StepBack => (Modifiers::SHIFT, Key::F10),
            Self::Step(Step::Into) => (Modifiers::NONE, Key::F11),
            Self::Step(Step::Out) => (Modifiers::SHIFT, Key::F11),
        };
        KeyboardShortcut::new(modifiers, key)
    }

    /// Its button, which has its label and its key for a tooltip.
    pub fn button(self, ui: &mut Ui, play: Option<&Play>, button: Button<'_>, commands: &mut Commands) {
        let button = ui.add_enabled(play.is_some_and(|play| play.can(self)), button);
        let tip = format!("{} ({})", self.label(), ui.ctx().format_shortcut(&self.shortcut()));
        if widgets::named(button, WidgetType::Button, || self.label().into()).on_hover_text(tip).clicked() {
            commands.push(Command::Act(Action::Game(self)));
        }
    }
}

impl Pace {
    pub fn new(tick_rate: u32) -> Self {
        Self { pacer: Pacer::new(tick_rate), last_time: None, slowness: 1 }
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

impl Play {
    pub(super) fn buttons(&self, ui: &mut Ui, commands: &mut Commands) {
        let (slowness, is_paused) = (self.pace.slowness, self.debugger().stop().is_some());
        let speed = if slowness == 1 { "1×".into() } else { format!("1/{slowness}×") };
        ui.spacing_mut().item_spacing.x = 4.0;
        for (control, button) in [
            (Control::BackTick, Button::new("⏮")),
            (Control::PauseOrResume, Button::new(if is_paused { "▶" } else { "⏸" }).min_size([28.0, 0.0].into())),
            (Control::Step(Step::Tick), Button::new("⏭")),
            (Control::SlowMotion, Button::new(speed).selected(slowness > 1)),
        ] {
            control.button(ui, Some(self), button, commands);
        }
    }
}
