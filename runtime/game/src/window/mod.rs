//! Plays a game in a window, at a fixed step and a whole-number scale.

mod present;

use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};
use wirework_render::Image;

use self::present::Presenter;
use crate::{KeyQueue, Pacer};

/// What a window plays.
pub trait Playable {
    /// The window's title.
    fn title(&self) -> &str;

    /// The frame's width and height in pixels. It is asked once.
    fn size(&self) -> (u32, u32);

    /// Ticks a second. It is asked once.
    fn tick_rate(&self) -> u32;

    /// A key went down or up. This comes just before a tick, and at most once for each key.
    ///
    /// Keys are named by their place on a US keyboard, as on the web: `ArrowLeft`, `KeyW`, `Digit1`, `Space`.
    fn key(&mut self, name: &str, down: bool);

    /// Runs one tick.
    fn tick(&mut self);

    /// Draws the present state. `frame` has the size that was asked for.
    fn draw(&mut self, frame: &mut Image);

    /// Whether the window should close.
    fn finished(&self) -> bool;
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
pub fn play(game: &mut dyn Playable) -> Result<(), WindowError> {
    let (width, height) = game.size();
    if width == 0 || height == 0 {
        return Err(WindowError::Open(format!("the screen is {width} by {height} pixels")));
    }
    crate::png::check_size((width.into(), height.into())).map_err(WindowError::Open)?;
    let events = EventLoop::new().map_err(|error| WindowError::no_display(&error))?;
    let mut player = Player {
        frame: Image::new((width, height)),
        pacer: Pacer::new(game.tick_rate()),
        game,
        keys: KeyQueue::default(),
        screen: None,
        failure: None,
    };
    let ended = events.run_app(&mut player).map_err(|error| WindowError::Draw(cause(&error)));
    player.failure.map_or(ended, Err)
}

struct Player<'a> {
    game: &'a mut dyn Playable,
    frame: Image,
    pacer: Pacer,
    keys: KeyQueue,
    screen: Option<Screen>,
    failure: Option<WindowError>,
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    occluded: bool,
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
            WindowEvent::Focused(false) => self.keys.release_all(),
            WindowEvent::Occluded(occluded) => screen.occluded = occluded,
            // A synthetic press is of a key that was meant for another window, such as the Tab that left it.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => self.keys.push(&format!("{code:?}"), state.is_pressed()),
            WindowEvent::RedrawRequested => {
                self.game.draw(&mut self.frame);
                if let Err(cause) = screen.presenter.show(&screen.window, &self.frame) {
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
            if self.game.finished() {
                break;
            }
            self.keys.deliver(|key, down| self.game.key(key, down));
            self.game.tick();
        }
        if self.game.finished() {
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
            .with_title(self.game.title())
            .with_inner_size(PhysicalSize::new(size.0 * scale, size.1 * scale))
            .with_min_inner_size(PhysicalSize::new(size.0, size.1));
        let window = Arc::new(events.create_window(attributes).map_err(|error| WindowError::Open(cause(&error)))?);
        let presenter = Presenter::new(&window, size).map_err(WindowError::Draw)?;
        Ok(Screen { presenter, window, occluded: false, paced: Instant::now() })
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
