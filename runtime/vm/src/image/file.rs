//! The bytes of a save: a mark, the format's version, a checksum, and then the image in `postcard` form.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::{FrameImage, StateImage, Under, WaitImage};

/// The size of the largest save.
pub const MAX_SAVE_BYTES: usize = 1 << 30;

/// A VM's image, with its host's own state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save<T> {
    /// The VM's state.
    pub vm: StateImage,
    /// The host's. It must serialise to the same bytes whenever it is the same.
    pub host: T,
}

/// Why a save could not be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It does not start as a save does.
    #[error("this is not a Wirework save")]
    NotASave,
    /// It has this format.
    #[error("this save has format {0}, and this version of Wirework reads only format {VERSION}")]
    Version(u32),
    /// It is over 1 GiB.
    #[error("this save is larger than {} MiB", MAX_SAVE_BYTES >> 20)]
    TooLarge,
    /// It has been cut short or changed.
    #[error("this save is damaged: {0}")]
    Damaged(String),
    /// The game cannot be saved now.
    #[error(transparent)]
    Refused(#[from] crate::Refusal),
}

const MARK: &[u8; 8] = b"WWRKSAVE";
const VERSION: u32 = 1;

impl<T: Serialize> Save<T> {
    /// The bytes of its file.
    pub fn encode(&self) -> Result<Vec<u8>, SaveError> {
        let body = postcard::to_stdvec(self).map_err(|error| SaveError::Damaged(error.to_string()))?;
        let bytes = [MARK, &VERSION.to_le_bytes()[..], &xxh3_64(&body).to_le_bytes(), &body].concat();
        if bytes.len() > MAX_SAVE_BYTES { Err(SaveError::TooLarge) } else { Ok(bytes) }
    }

    /// A hash of all of it, which is the same on every platform.
    #[doc(hidden)]
    pub fn hash(&self) -> u64 {
        xxh3_64(&postcard::to_stdvec(self).unwrap_or_default())
    }
}

impl<T: DeserializeOwned> Save<T> {
    /// Reads the bytes of a file, and checks that they hold together.
    pub fn decode(bytes: &[u8]) -> Result<Self, SaveError> {
        let damaged = |cause: &str| SaveError::Damaged(cause.into());
        let rest = bytes.strip_prefix(MARK).ok_or(SaveError::NotASave)?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        if u32::from_le_bytes(*version) != VERSION {
            return Err(SaveError::Version(u32::from_le_bytes(*version)));
        } else if bytes.len() > MAX_SAVE_BYTES {
            return Err(SaveError::TooLarge);
        } else if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(damaged("its checksum is wrong"));
        }
        let save: Self = postcard::from_bytes(body).map_err(|error| damaged(&error.to_string()))?;
        save.vm.holds_together().map_err(damaged).map(|()| save)
    }
}

impl StateImage {
    /// What restoring takes for granted. It looks up everything else, and reports what it does not find.
    fn holds_together(&self) -> Result<(), &'static str> {
        const LONGEST: u64 = 1 << 60;
        let ensure = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
        let serials = || self.objects.iter().map(|object| object.handle.serial());
        ensure(
            self.last_serial < 1 << 39 && self.objects.len() < crate::Object::NO_SLOT / 2,
            "it has too many objects",
        )?;
        ensure(
            serials().is_sorted_by(|a, b| a < b) && serials().all(|serial| (1..=self.last_serial).contains(&serial)),
            "its objects are out of order",
        )?;
        let waits = self
            .frames
            .iter()
            .filter_map(|frame| if let WaitImage::Timer(left) = frame.wait { Some(left) } else { None });
        let clocks =
            [self.tick, self.game_clock, self.last_ticket].into_iter().chain(self.levels.iter().map(|(_, now)| *now));
        ensure(
            clocks.chain(waits).chain(self.letters.iter().map(|letter| letter.left)).all(|ticks| ticks < LONGEST),
            "a time in it is too long",
        )?;
        let in_order = |(index, frame): (usize, &FrameImage)| match frame.under {
            Under::Frame(parent) => (parent as usize) < index,
            Under::Instance { .. } => true,
        };
        ensure(self.frames.iter().enumerate().all(in_order), "its flows are out of order")
    }
}
