//! Mixing, with no device.

use wirework_game::Speaker;
use wirework_world::outside::Channel;

use super::super::rules::sounds::wav;
use super::*;

struct Listener {
    folder: Folder,
    game: Game,
    speaker: Speaker,
    mix: Mix,
    notes: Vec<String>,
}

type Mix = Box<dyn FnMut(&mut [f32])>;

const RATE: f64 = 8000.0;

impl Listener {
    /// Each sound holds one level for a tenth of a second: `bell` 0.125, `town` 0.25 and `cave` -0.25.
    fn new() -> Self {
        let folder = Folder::with_level("");
        for (file, level) in [("bell.wav", 4096), ("town.wav", 8192), ("cave.wav", -8192)] {
            folder.write(file, wav(level));
        }
        let (speaker, mix) = Speaker::offline(RATE as u32).unwrap();
        Self { game: folder.game(), folder, speaker, mix: Box::new(mix), notes: Vec::new() }
    }

    /// The level in thousandths, after some seconds.
    fn after(&mut self, seconds: f64) -> i32 {
        self.notes.extend(self.speaker.follow(&mut self.game));
        let mut samples = vec![0.0; 2 * (seconds * RATE) as usize];
        (self.mix)(&mut samples);
        (samples.last().unwrap() * 1000.0).round() as i32
    }

    /// Waits for another thread to decode a track.
    fn until(&mut self, level: impl Fn(i32) -> bool) {
        let is_heard = |_| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            level(self.after(0.02))
        };
        assert!((0..30_000).any(is_heard));
    }
}

#[test]
fn effects_add_up_at_their_volumes_and_end_by_their_pitch() {
    let mut it = Listener::new();
    assert_eq!(it.after(0.05), 0);
    it.game.world.play_effect("bell.wav", 1.0, 1.0).unwrap();
    it.game.world.play_effect("town.wav", 0.4, 2.0).unwrap();
    assert_eq!([0.04; 3].map(|seconds| it.after(seconds)), [225, 125, 0]);
}

#[test]
fn music_loops_and_each_channel_has_its_volume() {
    let mut it = Listener::new();
    it.game.world.set_music("town.wav", 0.8, 0.0).unwrap();
    it.until(|level| level > 0);
    assert_eq!(it.after(1.0), 200);
    for (channel, volume, level) in
        [(Channel::Music, 0.5, 225), (Channel::Effects, 0.0, 100), (Channel::Master, 0.1, 10)]
    {
        it.game.world.set_volume(channel, volume).unwrap();
        it.game.world.play_sound("bell.wav");
        assert_eq!(it.after(0.08), level);
        it.after(0.1);
    }
    it.speaker.hush();
    assert_eq!(it.after(0.1), 0);
}

#[test]
fn tracks_fade_in_across_and_out() {
    let mut it = Listener::new();
    it.game.world.set_music("cave.wav", 1.0, 0.0).unwrap();
    it.until(|level| level < 0);
    it.game.world.set_music("", 1.0, 2.0).unwrap();
    let fading = [0.5; 5].map(|seconds| it.after(seconds));
    assert!(fading[..4].is_sorted() && (-200..-125).contains(&fading[1]) && fading[4] == 0, "{fading:?}");

    it.game.world.set_music("town.wav", 1.0, 0.0).unwrap();
    it.until(|level| level > 0);
    it.game.world.set_music("cave.wav", 1.0, 2.0).unwrap();
    let crossing = [0.5; 5].map(|seconds| it.after(seconds));
    assert!(crossing[0] > 100 && crossing[1].abs() < 20 && crossing[2] < -100 && crossing[4] == -250, "{crossing:?}");
    it.game.world.set_music("cave.wav", 0.2, 0.5).unwrap();
    assert_eq!(it.after(0.6), -50);
}

#[test]
fn a_load_brings_its_music_back_and_a_reload_a_new_sound() {
    let mut it = Listener::new();
    it.game.world.set_music("town.wav", 1.0, 0.0).unwrap();
    let save = it.game.save().unwrap();
    it.game.world.set_music("", 1.0, 0.0).unwrap();
    it.game.world.play_sound("bell.wav");
    assert_eq!([0.05, 0.1].map(|seconds| it.after(seconds)), [125, 0]);
    it.folder.write("bell.wav", wav(-4096));
    it.game.reload(&it.folder.build()).unwrap();
    it.game.world.play_sound("bell.wav");
    assert_eq!(it.after(0.05), -125);
    it.game.load(&save).unwrap();
    it.until(|level| level == 250);
}

#[test]
fn a_sound_that_is_damaged_inside_is_found_by_check_and_reported_once_in_play() {
    let mut it = Listener::new();
    let head = [&b"\x01vorbis"[..], &[0, 0, 0, 0, 1, 0x40, 0x1f, 0, 0]].concat();
    it.folder.write("bad.ogg", [&b"OggS"[..], &[0; 22], &[1, head.len() as u8], &head].concat());
    it.folder.command("check").failed_with(&["bad.ogg", "the sound cannot be decoded"]);
    it.game.reload(&it.folder.build()).unwrap();
    for _ in 0..2 {
        it.game.world.play_sound("bad.ogg");
        assert_eq!(it.after(0.01), 0);
    }
    assert!(matches!(&it.notes[..], [note] if note.starts_with("bad.ogg: the sound cannot be decoded")));
}

#[test]
fn check_names_the_pin_of_a_sound_that_is_missing() {
    let nodes = flow("start", "event.start\nsound.play \"sound\": Text(\"bel.wav\")");
    Listener::new().folder.prefab("it", "", &nodes).command("check").failed_with(&["it.graph.ron:1", "`bell.wav`"]);
}
