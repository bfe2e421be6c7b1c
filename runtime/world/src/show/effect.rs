//! What shows for a moment and needs no flow: bursts, floating text, emotes, flashes and toasts. Also ambient light.

use serde::{Deserialize, Serialize};
use wirework_graph::{Name, document::Emitter, model::LevelId};
use wirework_vm::{Color, Failure, Machine, Object, Text};

use crate::World;

/// Some ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The first.
    pub start: u64,
    /// How many.
    pub ticks: u64,
}

/// Something that shows in a level for a moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// When, in [`World::effect_time`].
    pub span: Span,
    /// What it is.
    pub kind: Sight,
    level: Option<Name>,
}

/// The kinds of effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sight {
    /// So many particles at once, from a pixel of the level.
    Burst((i32, i32), u32, Box<Emitter>),
    /// Text that rises from a pixel of the level, in a colour or the theme's.
    Float((i32, i32), Text, Option<Color>),
    /// A bubble over an object.
    Emote(Object, Text),
    /// A colour over an object's sprite.
    Flash(Object, Color),
}

/// A short notice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toast {
    /// Its text, translated.
    pub text: Text,
    /// The ticks that it has shown for.
    pub age: u64,
    /// The ticks that it shows for.
    pub ticks: u64,
}

/// A level's light, on its way from one colour to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ambient {
    colors: (Color, Color),
    span: Span,
}

/// Past these, the oldest gives way.
const MOST_EFFECTS: usize = 512;
const MOST_TOASTS: usize = 32;
const TOASTS_AT_ONCE: usize = 3;
const DAYLIGHT: Color = Color([u8::MAX; 4]);

impl Span {
    /// How far it has come at a time, from 0 to 1.
    pub fn progress(self, now: u64) -> f64 {
        if self.is_over(now) { 1.0 } else { now.saturating_sub(self.start) as f64 / self.ticks as f64 }
    }

    pub(super) fn is_over(self, now: u64) -> bool {
        now.saturating_sub(self.start) >= self.ticks
    }

    pub(super) fn between(self, from: u8, to: u8, now: u64) -> u8 {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * self.progress(now)).round() as u8
    }
}

#[doc(hidden)]
impl World {
    /// The ticks for which no screen has paused the game. Unlike a level's time, it goes on across a teleport.
    pub fn effect_time(&self) -> u64 {
        self.show.time
    }

    /// The effects of the current level, oldest first.
    pub fn effects<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = &'a Effect> {
        self.show.effects.iter().filter(|effect| effect.level.as_ref() == name_of(machine, machine.level()))
    }

    /// Shows an effect for some ticks, if `near` is in the current level or in none.
    pub fn add_effect(&mut self, machine: &Machine, near: Object, mut kind: Sight, ticks: u64) -> Result<(), Failure> {
        if let Sight::Float(_, text, _) | Sight::Emote(_, text) = &mut kind {
            *text = self.showable(text)?;
        }
        if machine.level_of(near).is_some_and(|level| Some(level) != machine.level()) {
            return Ok(());
        }
        let effects = &mut self.show.effects;
        effects.retain(|old| match (&old.kind, &kind) {
            (Sight::Emote(old, _), Sight::Emote(new, _)) | (Sight::Flash(old, _), Sight::Flash(new, _)) => old != new,
            _ => true,
        });
        effects.drain(..effects.len().saturating_sub(MOST_EFFECTS - 1));
        let (span, level) = (Span { start: self.show.time, ticks }, name_of(machine, machine.level()).cloned());
        effects.push(Effect { span, kind, level });
        Ok(())
    }

    /// The toasts that show, oldest first. Others wait their turn.
    pub fn toasts(&self) -> &[Toast] {
        &self.show.toasts[..self.show.toasts.len().min(TOASTS_AT_ONCE)]
    }

    /// Shows a notice over every screen for some ticks. It outlives the object that gave it.
    pub fn toast(&mut self, text: &Text, ticks: u64) -> Result<(), Failure> {
        let text = self.showable(text)?;
        self.show.toasts.drain(..self.show.toasts.len().saturating_sub(MOST_TOASTS - 1));
        self.show.toasts.push(Toast { text, age: 0, ticks });
        Ok(())
    }

    /// The light that a level has where no other reaches. White is daylight.
    pub fn ambient(&self, machine: &Machine, level: Option<LevelId>) -> Color {
        let Some(ambient) = self.show.ambient.get(name_of(machine, level).map_or("", Name::as_str)) else {
            return DAYLIGHT;
        };
        let Ambient { colors: (from, to), span } = ambient;
        Color(std::array::from_fn(|channel| span.between(from.0[channel], to.0[channel], self.show.time)))
    }

    /// Changes that light, over some ticks.
    pub fn set_ambient(&mut self, machine: &Machine, level: Option<LevelId>, color: Color, ticks: u64) {
        let Color([red, green, blue, _]) = color;
        let colors = (self.ambient(machine, level), Color([red, green, blue, u8::MAX]));
        let name = name_of(machine, level).cloned().unwrap_or_default();
        self.show.ambient.insert(name, Ambient { colors, span: Span { start: self.show.time, ticks } });
    }

    pub(super) fn step_effects(&mut self, machine: &Machine) {
        let (now, level) = (self.show.time, name_of(machine, machine.level()));
        self.show.effects.retain(|effect| !effect.span.is_over(now) && effect.level.as_ref() == level);
        self.show.toasts.iter_mut().take(TOASTS_AT_ONCE).for_each(|toast| toast.age += 1);
        self.show.toasts.retain(|toast| toast.age < toast.ticks);
    }
}

fn name_of(machine: &Machine, level: Option<LevelId>) -> Option<&Name> {
    level.map(|level| machine.schema().levels.name(level))
}
