//! Draws a game's state. It only reads, so a game that is never drawn plays the same.
//!
//! From the back: the map and its sprites, particles, darkness and lights, glowing particles, floating text and emotes.
//! Then the level and each screen in turn have their widgets, their fade and their dialogue. Toasts are over all.

mod dialogue;
pub(crate) mod easel;
mod effects;
mod lights;
mod menu;
mod particles;
mod sprites;
mod theme;
mod widgets;

use wirework_render::{Bounds, Canvas, Image};
use wirework_vm::{Machine, Vec2};
use wirework_world::map::Rgba;
use wirework_world::show::pixels;
use wirework_world::{World, show};

use self::{lights::Lights, particles::Glow, sprites::Sprites, theme::Theme};
use crate::assets::Assets;

/// Draws one build's games. It keeps its buffers, so a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Painter {
    sprites: Sprites,
    lights: Lights,
}

/// All that one frame is drawn from.
struct Stage<'a> {
    assets: &'a Assets,
    machine: &'a Machine,
    world: &'a World,
    theme: Theme<'a>,
    frame: Bounds,
    /// The pixel of the level that is at the frame's top left corner.
    view: (i32, i32),
}

const BLACK: Rgba = [0, 0, 0, u8::MAX];
const WHITE: Rgba = [u8::MAX; 4];

impl Painter {
    pub fn draw(&mut self, assets: &Assets, machine: &Machine, world: &World, frame: &mut Image) {
        let (theme, view) = (Theme::new(&assets.looks, world), world.view(machine, frame.size()));
        let stage = Stage { assets, machine, world, theme, frame: Bounds::of(frame.size()), view };
        if show::layers(machine).next() == Some(None) {
            self.level(&stage, frame);
        } else {
            frame.pixels_mut().fill(BLACK);
        }
        let canvas = &mut Canvas::new(frame);
        for screen in show::layers(machine) {
            widgets::draw(&stage, screen, canvas);
            if screen.is_none() {
                canvas.fill(stage.frame, faded(BLACK, world.teleport_shade()));
            }
            if let Some(veil) = world.veil(machine, screen) {
                canvas.fill(stage.frame, veil.0);
            }
            dialogue::draw(&stage, screen, canvas);
        }
        effects::toasts(&stage, canvas);
    }

    fn level(&mut self, stage: &Stage<'_>, frame: &mut Image) {
        self.sprites.draw(stage, frame);
        let canvas = &mut Canvas::new(frame);
        particles::draw(stage, Glow::Without, canvas);
        self.lights.draw(stage, canvas);
        particles::draw(stage, Glow::With, canvas);
        effects::draw(stage, canvas);
    }
}

impl Stage<'_> {
    /// Where a point of the level is on the frame, after it is moved by some pixels.
    fn project(&self, point: Vec2, (right, down): (i32, i32)) -> (i32, i32) {
        let shift = |by: i32, view: i32| f64::from(by) - f64::from(view);
        pixels(point + Vec2::new(shift(right, self.view.0), shift(down, self.view.1)))
    }

    /// So many ticks, in seconds.
    fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.machine.schema().project.tick_rate())
    }

    /// 0 and 1 in turn, for the marks that ask for a press.
    fn bob(&self, ticks: u64) -> i32 {
        ((self.seconds(ticks) * 3.0) as u64 % 2) as i32
    }
}

/// A colour with its alpha multiplied by an opacity.
fn faded([red, green, blue, alpha]: Rgba, opacity: u8) -> Rgba {
    [red, green, blue, (u16::from(alpha) * u16::from(opacity) / 255) as u8]
}

/// The colour that is a share of the way from one to another.
fn mixed(from: Rgba, to: Rgba, share: f64) -> Rgba {
    std::array::from_fn(|at| (f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * share + 0.5) as u8)
}

/// A share from 0 to 1 as an opacity. Others are the nearest of those.
fn opacity(share: f64) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// A number from 0 up to 1 that looks random, and is the same whenever the seed and the index are.
fn noise(seed: u64, index: u64) -> f64 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(index);
    for _ in 0..3 {
        bits = (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    }
    (bits >> 40) as f64 / f64::from(1 << 24)
}
