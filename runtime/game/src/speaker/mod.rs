//! Makes heard what a game asks for. Nothing here can change the game.

mod clips;
#[cfg(target_os = "linux")]
mod pulse;

use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Tween};
use wirework_world::outside::{Channel, Music};

use self::clips::Clips;
pub(crate) use self::clips::undecodable;
use crate::Game;

/// Plays a game's effects and music.
#[derive(Default)]
pub struct Speaker {
    output: Output,
    clips: Clips,
    /// What plays, at the volume that it has or is fading to.
    music: Option<(Music, StaticSoundHandle)>,
}

#[derive(Default)]
enum Output {
    /// The system's device is left alone until a game has sounds.
    #[default]
    Unopened,
    Open(Box<Mixer>),
    Silent,
}

struct Mixer {
    /// Music and effects, each with its volume.
    tracks: [(TrackHandle, f64); 2],
    device: Box<dyn Device>,
}

/// A kira manager, whose backend sends its samples somewhere for as long as it is kept.
trait Device {
    /// Why it has stopped, if it has.
    fn failure(&mut self) -> Option<String> {
        None
    }
}

impl Speaker {
    /// One with no device. The function fills a buffer with its next stereo samples, left and right in turn.
    pub fn offline(sample_rate: u32) -> Result<(Self, impl FnMut(&mut [f32])), String> {
        let mut manager = manager::<Offline>(sample_rate)?;
        let mut renderer = manager.backend_mut().0.take().ok_or("the mixer has not started")?;
        let speaker = Self { output: Output::Open(Mixer::new(manager)?), ..Self::default() };
        Ok((speaker, move |samples: &mut [f32]| mix(&mut renderer, samples)))
    }

    /// Plays what the game has asked for since the last call. It gives what went wrong, and each thing only once.
    pub fn follow(&mut self, game: &mut Game) -> Vec<String> {
        let mut notes = Vec::new();
        if let Err(cause) = self.play(game, &mut notes) {
            self.hush();
            notes.push(format!("the game is silent: {cause}"));
        }
        notes
    }

    /// Lets go of the device for good.
    pub fn hush(&mut self) {
        *self = Self { output: Output::Silent, ..Self::default() };
    }

    fn play(&mut self, game: &mut Game, notes: &mut Vec<String>) -> Result<(), String> {
        let (world, sounds) = (&mut game.world, &game.build.assets.sounds);
        if matches!(self.output, Output::Unopened) && !sounds.files.is_empty() {
            self.output = Output::Open(open()?);
        }
        let Output::Open(mixer) = &mut self.output else { return Ok(()) };
        mixer.device.failure().map_or(Ok(()), Err)?;
        for ((track, volume), channel) in mixer.tracks.iter_mut().zip([Channel::Music, Channel::Effects]) {
            let wanted = world.volume(Channel::Master) * world.volume(channel);
            if std::mem::replace(volume, wanted) != wanted {
                track.set_volume(decibels(wanted), Tween::default());
            }
        }
        let [(music, _), (effects, _)] = &mut mixer.tracks;
        for effect in world.take_effects() {
            if let Some(clip) = self.clips.now(sounds, &effect.sound, notes) {
                // It fails only when the track is full, and then one more would not be heard.
                _ = effects.play(clip.volume(decibels(effect.volume)).playback_rate(effect.pitch));
            }
        }

        // Fades are in decibels. Straight ones would cross at -30 dB, and leave a hole between two tracks.
        let duration = Duration::from_secs_f64(world.music_fade()).max(Tween::default().duration);
        let fade = |easing| Tween { duration, easing, ..Tween::default() };
        let is_replaced = |(playing, _): &mut (Music, _)| world.music().is_none_or(|new| new.track != playing.track);
        if let Some((_, mut handle)) = self.music.take_if(is_replaced) {
            handle.stop(fade(Easing::InPowi(4)));
        }
        match (world.music(), &mut self.music) {
            (Some(wanted), Some((playing, handle))) if wanted != playing => {
                handle.set_volume(decibels(wanted.volume), fade(Easing::Linear));
                *playing = wanted.clone();
            }
            (Some(wanted), None) => {
                self.music = self.clips.soon(sounds, &wanted.track, notes).and_then(|clip| {
                    let clip = clip.loop_region(..).volume(decibels(wanted.volume));
                    Some((wanted.clone(), music.play(clip.fade_in_tween(fade(Easing::OutPowi(4)))).ok()?))
                });
            }
            _ => {}
        }
        Ok(())
    }
}

impl Mixer {
    fn new<B: Backend + 'static>(mut manager: AudioManager<B>) -> Result<Box<Self>, String>
    where
        AudioManager<B>: Device,
    {
        let mut track = || manager.add_sub_track(TrackBuilder::new()).map_err(|error| error.to_string());
        Ok(Box::new(Self { tracks: [(track()?, 1.0), (track()?, 1.0)], device: Box::new(manager) }))
    }
}

#[cfg(target_os = "linux")]
fn open() -> Result<Box<Mixer>, String> {
    Mixer::new(manager::<pulse::Pulse>(pulse::connect()?)?)
}

#[cfg(not(target_os = "linux"))]
fn open() -> Result<Box<Mixer>, String> {
    Mixer::new(manager::<kira::DefaultBackend>(Default::default())?)
}

/// It moves to another device by itself when one is unplugged.
#[cfg(not(target_os = "linux"))]
impl Device for AudioManager<kira::DefaultBackend> {}

fn manager<B: Backend<Error: ToString>>(backend_settings: B::Settings) -> Result<AudioManager<B>, String> {
    let (capacities, main_track_builder) = Default::default();
    let settings = AudioManagerSettings { capacities, main_track_builder, internal_buffer_size: 128, backend_settings };
    AudioManager::new(settings).map_err(|error: B::Error| error.to_string())
}

fn mix(renderer: &mut Renderer, samples: &mut [f32]) {
    renderer.on_start_processing();
    renderer.process(samples.as_chunks_mut::<2>().0.as_flattened_mut(), 2);
}

fn decibels(volume: f64) -> Decibels {
    Decibels((20.0 * volume.log10() as f32).max(Decibels::SILENCE.0))
}

/// A backend that only holds its renderer, until that is taken.
struct Offline(Option<Renderer>);

impl Device for AudioManager<Offline> {}

impl Backend for Offline {
    type Settings = u32;
    type Error = &'static str;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Self::Error> {
        if sample_rate == 0 { Err("the sample rate is 0") } else { Ok((Self(None), sample_rate)) }
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0 = Some(renderer);
        Ok(())
    }
}
