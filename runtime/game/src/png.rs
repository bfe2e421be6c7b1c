//! Reads and writes PNG files.

use std::io::{self, Cursor};

use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, Limits};
use wirework_graph::{Code, Diagnostic, Place};
use wirework_render::Image;

use crate::Files;

/// Loads a PNG of any colour type. Pixels of the colour `key` become clear.
pub fn load_png(files: &Files, path: &str, key: Option<[u8; 3]>) -> Result<Image, Diagnostic> {
    let bytes = files.read(path)?;
    let refuse = |code, message: String| Diagnostic::new(code, Place::file(path), message);
    if !bytes.starts_with(b"\x89PNG") {
        return Err(refuse(
            Code::Asset,
            if bytes.is_empty() { "the file is empty" } else { "it is not a PNG image" }.into(),
        ));
    }
    let damaged = |error| refuse(Code::Asset, format!("the PNG image is damaged: {error}"));
    let decoder = PngDecoder::with_limits(Cursor::new(&*bytes), Limits::default()).map_err(damaged)?;
    let size = decoder.dimensions();
    check_size((size.0.into(), size.1.into())).map_err(|cause| refuse(Code::Limit, cause))?;
    let colours = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    Ok(Image::from_straight(size, colours.as_raw().as_chunks().0, key))
}

/// The bytes of a PNG file. It fails for an image with no pixels.
pub fn encode_png(image: &Image) -> io::Result<Vec<u8>> {
    let (mut bytes, (width, height)) = (Vec::new(), image.size());
    PngEncoder::new(&mut bytes)
        .write_image(image.to_straight().as_flattened(), width, height, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)?;
    Ok(bytes)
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
