//! What should be heard. Effects pass through an outbox, while music is state, so that a load resumes it.

use serde::{Deserialize, Serialize};
use wirework_graph::{Name, document::is_sound};
use wirework_vm::{Failure, names};

use crate::{
    World,
    names::{named, unknown},
};

named! {
    /// A sound's path, or empty text for silence.
    Sound,
}

/// A sound to play once.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Its file.
    pub sound: Name,
    /// What its samples are multiplied by.
    pub volume: f64,
    /// What its speed is multiplied by.
    pub pitch: f64,
}

/// A sound that loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Music {
    /// Its file.
    pub track: Name,
    /// What its samples are multiplied by.
    pub volume: f64,
}

names! {
    /// What has a volume of its own.
    pub enum Channel {
        /// All sound.
        Master = "master",
        /// Music.
        Music = "music",
        /// Effects.
        Effects = "effects",
    }
}

/// In seconds.
pub(super) const FADE_ON_LOADING: f64 = 0.25;
const LONGEST_FADE: f64 = 600.0;
/// More effects than this could not be told apart, and a game that nobody listens to must not fill its memory.
const MOST_EFFECTS: usize = 64;
const LOUDEST: f64 = 4.0;
/// Four octaves either way.
const HIGHEST_PITCH: f64 = 16.0;

impl World {
    /// Plays a sound as it is. A path that names none is silent.
    pub fn play_sound(&mut self, path: &str) {
        _ = self.play_effect(path, 1.0, 1.0);
    }

    /// Plays a sound once, unless a cutscene is being skipped.
    #[doc(hidden)]
    pub fn play_effect(&mut self, path: &str, volume: f64, pitch: f64) -> Result<(), Failure> {
        let volume = within("volume", volume, 0.0, LOUDEST)?;
        let pitch = within("pitch", pitch, 1.0 / HIGHEST_PITCH, HIGHEST_PITCH)?;
        let Some(sound) = self.sound(path)? else { return Ok(()) };
        let (is_skipping, effect, effects) =
            (self.is_skipping(), Effect { sound, volume, pitch }, &mut self.outside.effects);
        // A hundred hits in one tick should not be a hundred times as loud.
        if !is_skipping && effects.len() < MOST_EFFECTS && !effects.contains(&effect) {
            effects.push(effect);
        }
        Ok(())
    }

    /// Takes the effects since the last call.
    #[doc(hidden)]
    pub fn take_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.outside.effects.drain(..)
    }

    /// Fades over some seconds to a track, or to silence for an empty path.
    #[doc(hidden)]
    pub fn set_music(&mut self, path: &str, volume: f64, fade: f64) -> Result<(), Failure> {
        let (volume, fade) = (within("volume", volume, 0.0, LOUDEST)?, within("fade", fade, 0.0, LONGEST_FADE)?);
        let music = self.sound(path)?.map(|track| Music { track, volume });
        if music != self.outside.kept.music {
            (self.outside.kept.music, self.outside.fade) = (music, fade);
        }
        Ok(())
    }

    /// The music that should be playing.
    #[doc(hidden)]
    pub fn music(&self) -> Option<&Music> {
        self.outside.kept.music.as_ref()
    }

    /// How many seconds the change to that music should take.
    #[doc(hidden)]
    pub fn music_fade(&self) -> f64 {
        self.outside.fade
    }

    /// A channel's volume, from 0 to 1.
    #[doc(hidden)]
    pub fn volume(&self, channel: Channel) -> f64 {
        self.outside.kept.volumes[channel as usize].unwrap_or(1.0)
    }

    /// Sets a channel's volume.
    #[doc(hidden)]
    pub fn set_volume(&mut self, channel: Channel, volume: f64) -> Result<(), Failure> {
        self.outside.kept.volumes[channel as usize] = Some(within("volume", volume, 0.0, 1.0)?);
        Ok(())
    }

    pub(crate) fn sound(&self, path: &str) -> Result<Option<Name>, Failure> {
        let files = &self.setting.schema.files;
        match is_sound(path).then(|| self.setting.schema.file_named(path)).flatten() {
            Some(file) => Ok(Some(file.clone())),
            None if path.is_empty() => Ok(None),
            None => {
                Err(unknown("sound", path, files.iter().map(|(_, name, ())| &**name).filter(|name| is_sound(name))))
            }
        }
    }
}

fn within(what: &str, number: f64, least: f64, most: f64) -> Result<f64, Failure> {
    if number.is_nan() { Err(format!("`{what}` is not a number").into()) } else { Ok(number.clamp(least, most)) }
}
