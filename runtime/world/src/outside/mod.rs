//! What graphs ask of the program around them: sounds and save slots.
//!
//! The world only notes each request. Whoever runs it takes them between ticks.

mod saves;
mod sound;

pub use saves::{Deleted, Ending, NotLoaded, Request, Saved, Stamp, slot_name};
use serde::{Deserialize, Serialize};
pub use sound::{Channel, Effect, Music, Sound};
use wirework_vm::Machine;

use crate::{Setting, World, part::Part};

#[derive(Clone, Debug, Default)]
pub(crate) struct Outside {
    kept: Kept,
    /// The effects that nobody has taken yet.
    effects: Vec<Effect>,
    /// How long the last change of music should take, in seconds.
    fade: f64,
    /// The slots that hold a save, newest first. They are input, and outlive any one game.
    slots: Vec<(wirework_vm::Text, Stamp)>,
    ending: Option<Ending>,
}

/// The part that a save holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    music: Option<Music>,
    /// By channel, where a graph has set one.
    volumes: [Option<f64>; 3],
    /// Between ticks there are none, except in a slot: its flows were waiting for the answer when it was written.
    requests: Vec<Request>,
    /// Only a slot has one.
    stamp: Option<Stamp>,
}

impl Part for Outside {
    type Image = Kept;

    fn image(world: &World) -> Kept {
        world.outside.kept.clone()
    }

    fn before_restoring(_: &Setting, image: &Kept) -> Self {
        Self { kept: image.clone(), fade: sound::FADE_ON_LOADING, ..Self::default() }
    }

    fn finish_restoring(world: &mut World, machine: &Machine, _: &Kept, notes: &mut Vec<String>) {
        let gone = world.outside.kept.music.take_if(|music| machine.schema().files.exact(&music.track).is_none());
        notes.extend(gone.map(|music| format!("the music `{}` is gone", music.track)));
    }
}
