//! Loads a project's sounds. Any of them can be named while the game runs, so all are loaded, but none is decoded here.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_graph::document::is_sound;
use wirework_graph::{Code, Diagnostic, Name, Place};

use super::Loader;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sounds {
    /// Each file's bytes, by path.
    pub files: BTreeMap<Name, Arc<Cow<'static, [u8]>>>,
}

impl Sounds {
    pub(super) fn load(&mut self, loader: &mut Loader<'_>) {
        let (files, documents) = (loader.files, loader.documents);
        for path in documents.files.iter().filter(|path| is_sound(path)) {
            let place = Place::file(path.clone());
            loader.add(&mut self.files, path, place.clone(), || {
                let bytes = files.read(path)?;
                let verdict = if bytes.starts_with(b"OggS") { vorbis(&bytes) } else { wav(&bytes) };
                let refusal =
                    |cause| Diagnostic::new(Code::Asset, place, format!("the sound cannot be played: {cause}"));
                verdict.map(|()| bytes).map_err(refusal)
            });
        }
    }
}

const CUT_SHORT: &str = "the file is cut short";

/// Walks the pages of an Ogg file, whose first packet says what it holds.
fn vorbis(bytes: &[u8]) -> Result<(), &'static str> {
    const HEADER: usize = 27;
    let mut rest = bytes;
    while rest.starts_with(b"OggS") {
        let segments = usize::from(*rest.get(HEADER - 1).ok_or(CUT_SHORT)?);
        let lengths = rest.get(HEADER..HEADER + segments).ok_or(CUT_SHORT)?;
        let length = lengths.iter().map(|length| usize::from(*length)).sum();
        let (body, after) = rest[HEADER + segments..].split_at_checked(length).ok_or(CUT_SHORT)?;
        if rest.len() == bytes.len() {
            let head = body.strip_prefix(b"\x01vorbis").ok_or("it is an Ogg file, but not Vorbis")?;
            playable(number(head, 4, 1)?, number(head, 5, 4)?)?;
        }
        rest = after;
    }
    Ok(())
}

/// Walks the chunks of a WAV file up to its samples.
fn wav(bytes: &[u8]) -> Result<(), &'static str> {
    const INTEGERS: usize = 1;
    const FLOATS: usize = 3;
    const EXTENSIBLE: usize = 0xfffe;
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
        return Err("it is neither WAV nor Ogg Vorbis");
    }
    let (mut rest, mut has_format) = (&bytes[12..], false);
    loop {
        let length = number(rest, 4, 4)?;
        let (name, body) = (&rest[..4], &rest[8..]);
        match name {
            b"data" if !has_format => return Err("its samples come before their format"),
            b"data" if length == 0 => return Err("it has no samples"),
            // A program that writes to a pipe cannot go back to fill in the length.
            b"data" if body.len() < length && length != u32::MAX as usize => return Err(CUT_SHORT),
            b"data" => return Ok(()),
            b"fmt " => {
                let encoding = number(body, if number(body, 0, 2)? == EXTENSIBLE { 24 } else { 0 }, 2)?;
                if !matches!((encoding, number(body, 14, 2)?), (INTEGERS, 8 | 16 | 24 | 32) | (FLOATS, 32 | 64)) {
                    return Err("its samples are not plain integers or floats");
                }
                playable(number(body, 2, 2)?, number(body, 4, 4)?)?;
                has_format = true;
            }
            _ => {}
        }
        rest = body.get(length.saturating_add(length % 2)..).ok_or(CUT_SHORT)?;
    }
}

fn playable(channels: usize, sample_rate: usize) -> Result<(), &'static str> {
    match (channels, sample_rate) {
        (1 | 2, 1..=768_000) => Ok(()),
        (1 | 2, _) => Err("its sample rate is not from 1 to 768,000"),
        _ => Err("it is neither mono nor stereo"),
    }
}

/// A little-endian number.
fn number(bytes: &[u8], at: usize, size: usize) -> Result<usize, &'static str> {
    Ok(bytes.get(at..at + size).ok_or(CUT_SHORT)?.iter().rev().fold(0, |high, byte| high << 8 | usize::from(*byte)))
}
