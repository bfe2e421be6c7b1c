//! Bytes to text and back, for the encodings that text editors save in.

use super::{MAX_BYTES, locate::position_at};
use crate::{Code, Diagnostic, Place};

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    Encoding::of(bytes).decode(file, bytes)
}

/// Refuses a file of more than [`MAX_BYTES`].
pub(super) fn check_size(file: &str, bytes: usize) -> Result<(), Diagnostic> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let message = format!("the file is too large: it has {bytes} bytes, and the limit is {} MiB", MAX_BYTES >> 20);
    Err(Diagnostic::new(Code::Limit, Place::file(file), message))
}

/// How a file stores its text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encoding {
    units: Units,
    mark: &'static [u8],
}

#[derive(Clone, Copy, Debug, Default)]
enum Units {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        let (units, mark): (_, &[u8]) = match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Units::Utf8, &[0xEF, 0xBB, 0xBF]),
            [0xFF, 0xFE, ..] => (Units::Utf16Little, &[0xFF, 0xFE]),
            [0xFE, 0xFF, ..] => (Units::Utf16Big, &[0xFE, 0xFF]),
            // Every document starts with an ASCII character, so a zero beside it gives UTF-16 away.
            [1..=127, 0, ..] => (Units::Utf16Little, &[]),
            [0, 1..=127, ..] => (Units::Utf16Big, &[]),
            _ => (Units::Utf8, &[]),
        };
        Self { units, mark }
    }

    pub fn decode(self, file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
        check_size(file, bytes.len())?;
        let bytes = &bytes[self.mark.len()..];
        let decoded = match self.units {
            Units::Utf8 => from_utf8(bytes),
            Units::Utf16Little => from_utf16(bytes, u16::from_le_bytes),
            Units::Utf16Big => from_utf16(bytes, u16::from_be_bytes),
        };
        decoded.map_err(|valid| {
            let place = Place::in_file(file, Some(position_at(&valid, valid.len())));
            Diagnostic::new(Code::Syntax, place, "the file is not UTF-8 or UTF-16 text from here on")
                .with_help("save it as UTF-8")
        })
    }

    /// The same, but with no mark and not a character of valid UTF-8 beyond ASCII, it is taken for Windows-1252.
    pub fn decode_or_legacy(self, file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
        self.decode(file, bytes).or_else(|error| {
            let is_unmarked = matches!(self.units, Units::Utf8) && self.mark.is_empty() && error.code == Code::Syntax;
            let is_legacy =
                is_unmarked && bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) && !bytes.contains(&0);
            is_legacy.then(|| encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned()).ok_or(error)
        })
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark.to_vec();
        match self.units {
            Units::Utf8 => bytes.extend(text.as_bytes()),
            Units::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Units::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        }
        bytes
    }
}

/// The text, or as an error the part of it that is valid.
fn from_utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes)
        .map(str::to_owned)
        .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned())
}

/// The text, or as an error the part of it that is valid.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(c) = decoded else { return Err(text) };
        text.push(c);
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}
