//! Decodes sounds when they are first played, and keeps them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use kira::sound::static_sound::StaticSoundData;
use wirework_graph::{Code, Diagnostic, Name, Place};

use crate::assets::sounds::Sounds;

#[derive(Default)]
pub(super) struct Clips(BTreeMap<Name, Clip>);

struct Clip {
    /// What it is decoded from. A reload can give its path other bytes.
    file: Arc<Cow<'static, [u8]>>,
    decoded: Arc<OnceLock<Result<StaticSoundData, String>>>,
    is_reported: bool,
}

/// The frames that are kept before starting afresh: 256 MiB, or about 12 minutes.
const MOST_FRAMES: usize = 1 << 25;

impl Clips {
    /// A sound, unless it is broken.
    pub fn now(&mut self, sounds: &Sounds, path: &Name, notes: &mut Vec<String>) -> Option<StaticSoundData> {
        let clip = self.clip(sounds, path)?.0;
        clip.decoded.get_or_init(|| decode(&clip.file));
        clip.take(path, notes)
    }

    /// The same, once another thread has decoded it. A long track would hold up the game.
    pub fn soon(&mut self, sounds: &Sounds, path: &Name, notes: &mut Vec<String>) -> Option<StaticSoundData> {
        let (clip, is_new) = self.clip(sounds, path)?;
        if is_new {
            let (file, decoded) = (clip.file.clone(), clip.decoded.clone());
            if std::thread::Builder::new().spawn(move || _ = decoded.get_or_init(|| decode(&file))).is_err() {
                return self.now(sounds, path, notes);
            }
        }
        clip.take(path, notes)
    }

    fn clip(&mut self, sounds: &Sounds, path: &Name) -> Option<(&mut Clip, bool)> {
        let file = sounds.files.get(path)?;
        let is_new = self.0.get(path).is_none_or(|clip| !Arc::ptr_eq(&clip.file, file));
        if is_new {
            let frames = |clip: &Clip| Some(clip.decoded.get()?.as_ref().ok()?.num_frames());
            if self.0.values().filter_map(frames).sum::<usize>() > MOST_FRAMES {
                self.0.retain(|_, clip| frames(clip).is_none());
            }
            self.0.insert(path.clone(), Clip { file: file.clone(), decoded: Arc::default(), is_reported: false });
        }
        Some((self.0.get_mut(path)?, is_new))
    }
}

impl Clip {
    fn take(&mut self, path: &Name, notes: &mut Vec<String>) -> Option<StaticSoundData> {
        let decoded = self.decoded.get()?.as_ref();
        if !std::mem::replace(&mut self.is_reported, true) {
            notes.extend(decoded.err().map(|cause| format!("{path}: {cause}")));
        }
        decoded.ok().cloned()
    }
}

/// An error for each sound that is damaged beyond its headers, which are all that loading looks at.
pub(crate) fn undecodable(sounds: &Sounds) -> impl Iterator<Item = Diagnostic> {
    let error = |path: &Name, cause| Diagnostic::new(Code::Asset, Place::file(path.clone()), cause);
    sounds.files.iter().filter_map(move |(path, file)| Some(error(path, decode(file).err()?)))
}

fn decode(file: &[u8]) -> Result<StaticSoundData, String> {
    match StaticSoundData::from_cursor(Cursor::new(file)) {
        Ok(sound) if sound.frames.is_empty() => Err("the sound cannot be played: it has no samples".into()),
        Ok(sound) => Ok(sound),
        Err(cause) => Err(format!("the sound cannot be decoded: {cause}")),
    }
}
