//! Samples that are changed at random, from fixed seeds. `WIREWORK_SEEDS` sets how many.

use fastrand::Rng;

use super::*;

const WORDS: [&str; 16] =
    ["(", ")", "\"", ",", ";", "{", "}", "\n", "-", "é", "0", "9223372036854775807", "1e999", "\\", "//", "\u{feff}"];

fn damaged(sample: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let span = start..(start + rng.usize(..6)).min(bytes.len());
        let from = rng.usize(..=sample.len());
        match rng.u8(..5) {
            0 => drop(bytes.drain(span)),
            1 => drop(bytes.splice(span, WORDS[rng.usize(..WORDS.len())].bytes())),
            2 => drop(bytes.splice(span, sample[from..].iter().copied().take(rng.usize(..40)))),
            3 => bytes.get_mut(start).into_iter().for_each(|byte| *byte = byte.wrapping_add(1)),
            _ => bytes.get_mut(start).into_iter().for_each(|byte| *byte = rng.u8(..)),
        }
    }
    bytes
}

/// Tries the files in `fuzz/seeds/NAME` and these samples, as they are and damaged.
fn holds(name: &str, property: fn(&[u8]), mut samples: Vec<Vec<u8>>, usual: u64) {
    let kept = fs::read_dir(repository("fuzz/seeds").join(name)).into_iter().flatten();
    samples.extend(kept.map(|entry| fs::read(entry.unwrap().path()).unwrap()));
    samples.sort();
    samples.iter().for_each(|sample| property(sample));
    for seed in 0..std::env::var("WIREWORK_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap()) {
        let mut rng = Rng::with_seed(seed);
        let bytes = damaged(&samples[rng.usize(..samples.len())], &mut rng);
        assert!(std::panic::catch_unwind(|| property(&bytes)).is_ok(), "seed {seed}: {}", bytes.escape_ascii());
    }
}

fn files_in(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let files = Files::Folder(repository(folder));
    files
        .list()
        .unwrap()
        .iter()
        .filter(|file| file.ends_with(ending))
        .map(|file| files.read(file).unwrap().into())
        .collect()
}

#[test]
fn expressions() {
    holds("expression", parsers::expression, Vec::new(), 1000);
}

#[test]
fn documents() {
    let samples = [files_in("examples/language", ".ron"), files_in("examples/door", ".ron")].concat();
    holds("document", parsers::document, samples, 500);
}

#[test]
fn saves() {
    holds(
        "save",
        parsers::save,
        files_in("tests/compat/1", ".save").iter().map(|save| save[20..].into()).collect(),
        300,
    );
}

#[test]
fn replays() {
    let start = |replay: &Vec<u8>| replay.split_inclusive(|byte| *byte == b'\n').take(9).collect::<Vec<_>>().concat();
    holds("replay", parsers::replay, files_in("tests/compat/1", ".replay").iter().map(start).collect(), 300);
}

#[test]
fn merges() {
    holds("merge", parsers::merge, Vec::new(), 500);
}

#[test]
fn tables() {
    holds("table", parsers::table, Vec::new(), 2000);
}
