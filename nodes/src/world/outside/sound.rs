//! Sound effects and music.

use wirework_vm::{Failure, Library, Text, node};
use wirework_world::{
    World,
    outside::{Channel, Sound},
};

pub(super) fn register(library: &mut Library<World>) {
    library.add("sound.play", play_sound());
    library.add("sound.volume", volume());
    library.add("sound.set_volume", set_volume());
    library.add("music.play", play_music());
    library.add("music.stop", stop_music());
    library.add("music.current_music", current_music());
}

node! {
    /// Plays a sound once, and goes on at once. A `pitch` of 2 is an octave up and twice as fast.
    fn play_sound(cx: &mut Context<World>, sound: Sound, volume: f64 = 1.0, pitch: f64 = 1.0) -> Result<(), Failure> {
        cx.host.play_effect(&sound, volume, pitch)
    }

    /// The volume of all sound, of music or of effects, from 0 to 1.
    fn volume(cx: &Context<World>, channel: Channel) -> f64 {
        cx.host.volume(channel)
    }

    /// Sets the volume of all sound, of music or of effects, from 0 to 1. Loading a slot or restarting keeps it.
    fn set_volume(cx: &mut Context<World>, channel: Channel, volume: f64 = 1.0) -> Result<(), Failure> {
        cx.host.set_volume(channel, volume)
    }

    /// Cross-fades to a track over `fade` seconds, and loops it. A track that is already playing goes on.
    fn play_music(cx: &mut Context<World>, track: Sound, fade: f64 = 1.0, volume: f64 = 1.0) -> Result<(), Failure> {
        cx.host.set_music(&track, volume, fade)
    }

    /// Fades the music out over `fade` seconds.
    fn stop_music(cx: &mut Context<World>, fade: f64 = 1.0) -> Result<(), Failure> {
        cx.host.set_music("", 0.0, fade)
    }

    /// The track that is playing, or empty text. Keep it in a variable to go back to it after a battle.
    fn current_music(cx: &Context<World>) -> Text {
        cx.host.music().map_or("", |music| &music.track).into()
    }
}
