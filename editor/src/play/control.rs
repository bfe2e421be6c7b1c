//! What moves a game through time, with its buttons and keys.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui, WidgetType};
use wirework_harness::debug::Step;
use wirework_vm::Moment;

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
        let tip = format!("{} ({})", self.label(), widgets::shortcut(ui.ctx(), &self.shortcut()));
        if widgets::named(button, WidgetType::Button, || self.label().into()).on_hover_text(tip).clicked() {
            commands.push(Command::Act(Action::Game(self)));
        }
    }
}

impl Play {
    pub fn can(&self, control: Control) -> bool {
        let debugger = self.debugger();
        let has_past = debugger.now() > Moment { tick: debugger.span().0, step: 0 };
        match control {
            Control::SlowMotion => true,
            Control::BackTick => has_past,
            Control::StepBack => has_past && !debugger.is_blind(),
            Control::TakeOver => debugger.is_in_the_past(),
            Control::PauseOrResume | Control::Step(Step::Tick) => !debugger.is_over(),
            Control::Step(Step::Out) => debugger.game().vm.position().is_some(),
            Control::Step(_) => !debugger.is_over() && !debugger.is_blind(),
        }
    }

    /// A game that runs gets the keyboard back, which a click on a button has taken.
    pub fn control(&mut self, control: Control) {
        let (object, debugger) = (self.object, self.debugger_mut());
        match control {
            Control::PauseOrResume if debugger.stop().is_some() => debugger.resume(),
            Control::PauseOrResume => debugger.pause(),
            Control::BackTick => debugger.seek(debugger.start_before()),
            Control::StepBack => debugger.step_back(object),
            Control::TakeOver => self.session.take_over(),
            Control::SlowMotion => self.pace.slow_down(),
            Control::Step(step) => {
                self.session.step = Some((step, object));
                self.controls.tick(&mut self.session, false);
            }
        }
        self.screen.wants_keys |= self.debugger().stop().is_none();
        // A paused editor draws no frames, so the last one may have been long ago.
        self.pace.forget_time();
    }

    pub(super) fn buttons(&self, ui: &mut Ui, commands: &mut Commands) {
        let (slowness, is_paused) = (self.pace.slowness(), self.debugger().stop().is_some());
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
