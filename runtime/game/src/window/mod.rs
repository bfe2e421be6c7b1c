//! Plays a game in a window, at a fixed step and a whole-number scale.

mod controls;
#[cfg(feature = "gamepad")]
mod gamepads;
mod present;
mod queue;

use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};
use wirework_render::Image;

pub use self::controls::Controls;
use self::present::Presenter;
use crate::Pacer;

/// What a window or the editor's panel plays.
pub trait Playable {
    /// The frame's width and height in pixels. It is asked once.
    fn size(&self) -> (u32, u32);

    /// Ticks a second. It is asked once.
    fn tick_rate(&self) -> u32;

    /// A key went down or up. This comes just before a tick, and at most once for each key.
    ///
    /// Keys are named by their place on a US keyboard, as on the web: `ArrowLeft`, `KeyW`, `Digit1`, `Space`.
    fn key(&mut self, name: &str, down: bool);

    /// The mouse points at this pixel of the frame, or beside it. This comes just before a tick, and before its keys.
    fn point(&mut self, pointer: (i32, i32));

    /// Runs one tick.
    fn tick(&mut self);

    /// Draws the present state. `frame` has the size that was asked for.
    fn draw(&mut self, frame: &mut Image);

    /// Whether it has ended.
    fn finished(&self) -> bool;
}

/// A game in a window of its own, and what goes on around it.
pub trait Windowed {
    /// The window's title.
    fn title(&self) -> &str;

    /// The game.
    fn game(&mut self) -> &mut dyn Playable;

    /// The game has run a tick.
    fn after_tick(&mut self) {}

    /// Offers a press or a repeat, with the text that it types, to an overlay such as a console. If that takes it, it
    /// does not come to [`Playable::key`].
    fn offer(&mut self, _key: &str, _text: &str) -> bool {
        false
    }

    /// Whether an overlay shows.
    fn has_overlay(&self) -> bool {
        false
    }

    /// Draws it over the frame, which has been enlarged to the window's pixels so that text can be finer.
    fn draw_overlay(&mut self, _picture: &mut Image) {}
}

/// Why a game cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display, or it refused a window.
    #[error("no window can be opened: {0}")]
    Open(String),
    /// Frames cannot be put in the window.
    #[error("the window cannot be drawn in: {0}")]
    Draw(String),
}

impl WindowError {
    /// The error for an event loop that could not be made.
    pub fn no_display(error: &dyn std::error::Error) -> Self {
        Self::Open(format!("there is no display ({})", cause(error)))
    }
}

/// Plays until the game is finished or its window is closed. Call it once, on the main thread.
pub fn play(app: &mut dyn Windowed, controls: Controls) -> Result<(), WindowError> {
    let (width, height) = app.game().size();
    if width == 0 || height == 0 {
        return Err(WindowError::Open(format!("the screen is {width} by {height} pixels")));
    }
    crate::png::check_size((width.into(), height.into())).map_err(WindowError::Open)?;
    let events = EventLoop::new().map_err(|error| WindowError::no_display(&error))?;
    let mut player = Player {
        frame: Image::new((width, height)),
        pacer: Pacer::new(app.game().tick_rate()),
        app,
        controls,
        toggle: None,
        screen: None,
        failure: None,
    };
    let ended = events.run_app(&mut player).map_err(|error| WindowError::Draw(cause(&error)));
    player.failure.map_or(ended, Err)
}

struct Player<'a> {
    app: &'a mut dyn Windowed,
    frame: Image,
    pacer: Pacer,
    controls: Controls,
    /// The key that last opened or closed the overlay. Its repeats must not do so again.
    toggle: Option<String>,
    screen: Option<Screen>,
    failure: Option<WindowError>,
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    occluded: bool,
    has_focus: bool,
    /// When the pacer was last advanced.
    paced: Instant,
}

impl ApplicationHandler for Player<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.open(events) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(events, error),
        }
    }

    fn suspended(&mut self, events: &ActiveEventLoop) {
        self.screen = None;
        events.set_control_flow(ControlFlow::Wait);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(has_focus) => {
                screen.has_focus = has_focus;
                if !has_focus {
                    self.controls.release_all();
                }
            }
            WindowEvent::Occluded(occluded) => screen.occluded = occluded,
            // A synthetic press is of a key that was meant for another window, such as the Tab that left it.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat, text, .. },
                is_synthetic: false,
                ..
            } => {
                let (key, down) = (format!("{code:?}"), state.is_pressed());
                if repeat && self.toggle.as_ref() == Some(&key) {
                    return;
                }
                let is_taken = down && self.is_taken(&key, text.as_deref().unwrap_or_default());
                if !is_taken && !repeat {
                    self.controls.key(&key, down);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.controls.point(present::pixel(
                    self.frame.size(),
                    screen.window.inner_size().into(),
                    position.into(),
                ));
            }
            WindowEvent::MouseInput { button, state, .. } if !matches!(button, MouseButton::Other(_)) => {
                let (key, down) = (format!("Mouse{button:?}"), state.is_pressed());
                if !down || !self.is_taken(&key, "") {
                    self.controls.key(&key, down);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, up) => up,
                    MouseScrollDelta::PixelDelta(by) => by.y as f32 / Controls::NOTCH,
                };
                if notches != 0.0 && !self.is_taken(if notches > 0.0 { "WheelUp" } else { "WheelDown" }, "") {
                    self.controls.scroll(notches);
                }
            }
            WindowEvent::RedrawRequested => {
                self.app.game().draw(&mut self.frame);
                let mut overlaid =
                    self.app.has_overlay().then(|| present::magnified(&self.frame, screen.window.inner_size().into()));
                overlaid.iter_mut().for_each(|picture| self.app.draw_overlay(picture));
                if let Err(cause) = screen.presenter.show(&screen.window, overlaid.as_ref().unwrap_or(&self.frame)) {
                    self.fail(events, WindowError::Draw(cause));
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &mut self.screen else { return };
        let now = Instant::now();
        let ticks = self.pacer.advance(now - std::mem::replace(&mut screen.paced, now));
        for _ in 0..ticks {
            if self.app.game().finished() {
                break;
            }
            self.controls.tick(self.app.game(), screen.has_focus);
            self.app.after_tick();
        }
        if self.app.game().finished() {
            events.exit();
        } else if ticks > 0 && !screen.occluded {
            screen.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(now + self.pacer.until_next()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        self.screen = None;
    }
}

impl Player<'_> {
    fn open(&self, events: &ActiveEventLoop) -> Result<Screen, WindowError> {
        let size = self.frame.size();
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map_or(PhysicalSize::new(1920, 1080), |monitor| monitor.size());
        let scale = present::scale(size, (room.width / 4 * 3, room.height / 4 * 3));
        let attributes = Window::default_attributes()
            .with_title(self.app.title())
            .with_inner_size(PhysicalSize::new(size.0 * scale, size.1 * scale))
            .with_min_inner_size(PhysicalSize::new(size.0, size.1));
        let window = Arc::new(events.create_window(attributes).map_err(|error| WindowError::Open(cause(&error)))?);
        let presenter = Presenter::new(&window, size).map_err(WindowError::Draw)?;
        Ok(Screen { presenter, window, occluded: false, has_focus: true, paced: Instant::now() })
    }

    /// Whether an overlay takes a press. The player must not walk on beneath it.
    fn is_taken(&mut self, key: &str, text: &str) -> bool {
        let (had_overlay, is_taken) = (self.app.has_overlay(), self.app.offer(key, text));
        self.toggle = (had_overlay != self.app.has_overlay()).then(|| key.into());
        if is_taken {
            self.controls.release_all();
        }
        is_taken
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: WindowError) {
        self.failure.get_or_insert(error);
        events.exit();
    }
}

/// A winit error without the place in winit's source that it starts with.
fn cause(error: &dyn std::error::Error) -> String {
    let text = error.to_string();
    let inner = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    inner.map_or(text.as_str(), |(_, cause)| cause).trim_end_matches('.').into()
}
