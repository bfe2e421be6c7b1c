//! Decodes a layer's cells, never to more than the layer can hold.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;

/// Rewrites the cells of a `data` or `chunk` element as uncompressed base64, if there are `count` of them.
pub(super) fn unpack(holder: &mut Element, encoding: &str, compression: &str, count: usize) -> Result<(), String> {
    let bytes = match encoding {
        "" => numbers(holder.children.iter().map(|tile| tile.get("gid").unwrap_or("0")), count)?,
        "csv" => numbers(holder.text.split_terminator(','), count)?,
        "base64" => {
            holder.text.retain(|sign| !sign.is_ascii_whitespace());
            let packed = BASE64_STANDARD.decode(&holder.text).map_err(|error| format!("bad base64: {error}"))?;
            decompress(&packed, compression, count)?
        }
        _ => return Err(format!("the encoding `{encoding}` is unknown")),
    };
    if bytes.len() > count * 4 {
        return Err(format!("it has more than the {count} cells that its size needs"));
    }
    if bytes.len() < count * 4 {
        return Err(format!("it has {} of the {count} cells that its size needs", bytes.len() / 4));
    }
    holder.children.clear();
    holder.text = BASE64_STANDARD.encode(bytes);
    Ok(())
}

fn numbers<'a>(words: impl Iterator<Item = &'a str>, count: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for word in words.take(count + 1).map(str::trim) {
        let number: u32 = word.parse().map_err(|_| format!("`{word:.20}` is not a tile's number"))?;
        bytes.extend(number.to_le_bytes());
    }
    Ok(bytes)
}

fn decompress(packed: &[u8], compression: &str, count: usize) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("its {compression} data is damaged: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        _ => return Err(format!("the compression `{compression}` is unknown")),
    };
    let mut bytes = Vec::new();
    reader.take(count as u64 * 4 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
