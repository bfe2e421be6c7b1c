//! Gathers the keyboard, the mouse and gamepads between ticks, for the window and the editor's panel alike.

use super::{Playable, queue::KeyQueue};

/// Input that waits for a tick.
#[derive(Default)]
pub struct Controls {
    keys: KeyQueue,
    pointer: Option<(i32, i32)>,
    /// Where the pointer was at a click that waits. It may have moved on before the tick.
    clicked: Option<(i32, i32)>,
    /// In notches, and upwards. A touchpad turns it by fractions.
    wheel: f32,
    #[cfg(feature = "gamepad")]
    gamepads: Option<super::gamepads::Gamepads>,
}

impl Controls {
    /// The pixels that a touchpad scrolls for one notch of a wheel.
    pub const NOTCH: f32 = 40.0;

    /// Controls with gamepads, if that feature is on, and the reason if they cannot be used all the same.
    pub fn open() -> (Self, Option<String>) {
        #[cfg(feature = "gamepad")]
        return match super::gamepads::Gamepads::open() {
            Ok(gamepads) => (Self { gamepads: Some(gamepads), ..Self::default() }, None),
            Err(cause) => (Self::default(), Some(cause)),
        };
        #[cfg(not(feature = "gamepad"))]
        (Self::default(), None)
    }

    /// A key or a mouse button went down or up.
    pub fn key(&mut self, name: &str, down: bool) {
        if down && name.starts_with("Mouse") {
            self.clicked = self.clicked.or(self.pointer);
        }
        self.keys.push(name, down);
    }

    /// The mouse points at this pixel of the frame, or beside it.
    pub fn point(&mut self, pointer: (i32, i32)) {
        self.pointer = Some(pointer);
    }

    /// The wheel has turned up by some notches, or down. Each whole one is a tap of a key.
    pub fn scroll(&mut self, notches: f32) {
        // A tap takes two ticks, so a flick must not queue them by the hundred.
        self.wheel = (self.wheel + notches).clamp(-3.0, 3.0);
    }

    /// Lets go of every key. What loses the focus hears of no more releases.
    pub fn release_all(&mut self) {
        self.keys.release_all();
    }

    /// Hands over the next tick's input, and runs that tick.
    #[cfg_attr(not(feature = "gamepad"), allow(unused_variables, reason = "only gamepads ignore the focus"))]
    pub fn tick(&mut self, game: &mut dyn Playable, has_focus: bool) {
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(&mut self.keys, has_focus);
        }
        if self.wheel.abs() >= 1.0 && self.keys.is_empty() {
            let key = if self.wheel > 0.0 { "WheelUp" } else { "WheelDown" };
            self.wheel -= self.wheel.signum();
            [true, false].into_iter().for_each(|down| self.keys.push(key, down));
        }
        if let Some(pointer) = self.clicked.take().or(self.pointer) {
            game.point(pointer);
        }
        self.keys.deliver(|key, down| game.key(key, down));
        game.tick();
    }
}
