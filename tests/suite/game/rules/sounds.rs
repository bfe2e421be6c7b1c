//! What a game asks to be heard.

use super::*;

/// A mono WAV file that holds one level for a tenth of a second.
pub fn wav(level: i16) -> Vec<u8> {
    let samples = level.to_le_bytes().repeat(800);
    let format = [1, 1, 8000, 0, 16000, 0, 2, 16].map(u16::to_le_bytes).concat();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"data", &samples)].concat())
}

pub(super) fn with_sounds(nodes: &str) -> Folder {
    let folder = with_hero("", nodes, "");
    for (file, level) in [("bell.wav", 4096), ("town.wav", 8192), ("cave.wav", -8192)] {
        folder.write(file, wav(level));
    }
    folder
}

#[test]
fn effects_leave_through_the_outbox_with_numbers_that_can_be_played() {
    let nodes = soon(
        r#"
        sound.play "sound": Text("bell.wav")
        sound.play "sound": Text("bell.wav")
        sound.play "sound": Text("")
        sound.play "sound": Expr("'town' + '.wav'"), "volume": Float(-3.0), "pitch": Float(1e300)
        sound.play "sound": Text("bell.wav"), "pitch": Expr("0.0 / 0.0")
        "#,
    );
    let mut game = with_sounds(&nodes).game();
    assert_eq!(run(&mut game, 2), ["1 fault: `pitch` is not a number"]);
    let heard: Vec<_> =
        game.world.take_effects().map(|it| format!("{} {} {}", it.sound, it.volume, it.pitch)).collect();
    assert_eq!(heard, ["bell.wav 1 1", "town.wav 0 16"]);
    assert_eq!(game.world.take_effects().count(), 0);
}

#[test]
fn an_outbox_that_nobody_drains_stops_growing() {
    let nodes =
        flow("tick", "event.tick\nsound.play \"sound\": Text(\"bell.wav\"), \"pitch\": Expr(\"1 + seconds()\")");
    let mut game = with_sounds(&nodes).game();
    run(&mut game, 100);
    assert_eq!(game.world.take_effects().count(), 64);
}

#[test]
fn music_and_volumes_are_part_of_a_save() {
    let nodes = soon(
        r#"
        music.play "track": Text("town.wav"), "fade": Float(2.0)
        music.play "track": Text("town.wav"), "fade": Float(9.0)
        sound.set_volume "channel": Name("music"), "volume": Float(0.5)
        flow.wait "seconds": Float(0.05)
        log {current_music()} {volume('music')} {volume('effects')}
        music.stop
        log [{current_music()}]
        "#,
    );
    let folder = with_sounds(&nodes);
    let mut game = folder.game();
    run(&mut game, 1);
    assert_eq!(game.world.music_fade(), 2.0);
    folder.edit("hero.graph.ron", "town.wav", "cave.wav");
    fs::remove_file(folder.path("town.wav")).unwrap();
    assert_eq!(patched(&game, &folder).1, ["the music `town.wav` is gone"]);
    assert_eq!(run(&mut game, 3), ["4 town.wav 0.5 1", "4 []"]);
}

#[test]
fn check_finds_sounds_that_cannot_be_played() {
    let folder = with_sounds("");
    let whole = wav(1);
    let with = |at: usize, byte| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let opus = [&b"OggS"[..], &[0; 22], &[1, 8], b"OpusHead"].concat();
    let files = [b"hello".to_vec(), whole[..100].to_vec(), with(20, 2), with(22, 6), opus];
    files.iter().enumerate().for_each(|(index, bytes)| folder.write(&format!("{index}.wav"), bytes));
    let causes = [
        "it is neither WAV nor Ogg Vorbis",
        "the file is cut short",
        "its samples are not plain integers or floats",
        "it is neither mono nor stereo",
        "it is an Ogg file, but not Vorbis",
    ];
    assert_eq!(problems(&folder), causes.map(|cause| format!("the sound cannot be played: {cause}")));
    for length in 0..60 {
        folder.write("0.wav", &whole[..length]);
        assert_eq!(problems(&folder).len(), causes.len());
    }
}
