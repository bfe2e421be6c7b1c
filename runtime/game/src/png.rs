//! Reads and writes PNG files.

use std::borrow::Cow;
use std::io::{self, Cursor};
use std::sync::OnceLock;

use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, Limits};
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_render::Image;

use crate::Files;

/// Loads a PNG of any colour type. Pixels of the colour `key` become clear.
pub fn load_png(files: &Files, path: &str, key: Option<[u8; 3]>) -> Result<Image, Diagnostic> {
    decode(path, &files.read(path)?, key)
}

/// The bytes of a PNG file. It fails for an image with no pixels.
pub fn encode_png(image: &Image) -> io::Result<Vec<u8>> {
    let (mut bytes, (width, height)) = (Vec::new(), image.size());
    PngEncoder::new(&mut bytes)
        .write_image(image.to_straight().as_flattened(), width, height, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// A PNG file that has been read, and is decoded when that is needed.
#[derive(Debug)]
pub(crate) struct Png {
    path: Name,
    bytes: Cow<'static, [u8]>,
    size: (u32, u32),
    image: OnceLock<Result<Image, Diagnostic>>,
}

impl Png {
    /// Fails for a file that is missing, too large, cut short, or changed since it was written.
    pub fn open(files: &Files, path: &Name) -> Result<Self, Diagnostic> {
        let bytes = files.read(path)?;
        // The decoder knows what is wrong, and whether that matters.
        let size = checked_size(&bytes).map_or_else(|| decode(path, &bytes, None).map(|image| image.size()), Ok)?;
        Ok(Self { path: path.clone(), bytes, size, image: OnceLock::new() })
    }

    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Its pixels, which it keeps.
    pub fn image(&self) -> Result<&Image, &Diagnostic> {
        self.image.get_or_init(|| self.decode(None)).as_ref()
    }

    /// Its pixels, with those of the colour `key` made clear.
    pub fn decode(&self, key: Option<[u8; 3]>) -> Result<Image, Diagnostic> {
        decode(&self.path, &self.bytes, key)
    }
}

/// Tells why an image of that size may not be made.
pub(crate) fn check_size((width, height): (u64, u64)) -> Result<(), String> {
    const LONGEST_SIDE: u64 = 32_768;
    const MOST_PIXELS: u64 = 8192 * 8192;
    if width.max(height) <= LONGEST_SIDE && width * height <= MOST_PIXELS {
        return Ok(());
    }
    Err(format!(
        "the image is {width} by {height} pixels, and the limit is {LONGEST_SIDE} a side and {MOST_PIXELS} in all"
    ))
}

fn decode(path: &str, bytes: &[u8], key: Option<[u8; 3]>) -> Result<Image, Diagnostic> {
    let refuse = |code, message: String| Diagnostic::new(code, Place::file(path), message);
    if !bytes.starts_with(b"\x89PNG") {
        return Err(refuse(
            Code::Asset,
            if bytes.is_empty() { "the file is empty" } else { "it is not a PNG image" }.into(),
        ));
    }
    let damaged = |error| refuse(Code::Asset, format!("the PNG image is damaged: {error}"));
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(damaged)?;
    let size = decoder.dimensions();
    check_size((size.0.into(), size.1.into())).map_err(|cause| refuse(Code::Limit, cause))?;
    let colours = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    Ok(Image::from_straight(size, colours.as_raw().as_chunks().0, key))
}

/// A PNG's size, if that is allowed and each of its chunks up to the last has the right checksum.
fn checked_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let size = PngDecoder::new(Cursor::new(bytes)).ok()?.dimensions();
    check_size((size.0.into(), size.1.into())).ok()?;
    let mut rest = bytes.get(8..)?;
    loop {
        let (length, after) = rest.split_first_chunk::<4>()?;
        let (chunk, after) = after.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(4)?)?;
        let (checksum, after) = after.split_first_chunk::<4>()?;
        let mut crc = flate2::Crc::new();
        crc.update(chunk);
        if crc.sum() != u32::from_be_bytes(*checksum) {
            return None;
        } else if chunk.starts_with(b"IEND") {
            return Some(size);
        }
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(bytes: &[u8]) -> Result<Image, Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.png"), bytes).unwrap();
        load_png(&Files::Folder(folder.path().into()), "a.png", None)
    }

    #[test]
    fn an_image_comes_back_as_it_was_unless_it_is_cut_short() {
        let image = Image::from_fn((5, 3), |x, y| [x as u8 * 20, y as u8, 0, 100 + y as u8 * 70]);
        let bytes = encode_png(&image).unwrap();
        assert_eq!(load(&bytes).unwrap(), image);
        for length in [0, 3, 8, 20, bytes.len() / 2] {
            let error = load(&bytes[..length]).unwrap_err();
            assert_eq!((error.code, error.place.file.as_str()), (Code::Asset, "a.png"));
        }
    }

    #[test]
    fn the_size_limit_is_exact() {
        assert!(load(&encode_png(&Image::new((32_768, 1))).unwrap()).is_ok());
        assert_eq!(load(&encode_png(&Image::new((32_769, 1))).unwrap()).unwrap_err().code, Code::Limit);
        assert!(check_size((8192, 8192)).is_ok() && check_size((8192, 8193)).is_err());
    }
}
