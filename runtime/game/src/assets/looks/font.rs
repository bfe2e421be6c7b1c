//! Turns a TrueType or OpenType file into glyphs of one size.

use wirework_graph::document::Typeface;
use wirework_graph::{Code, Diagnostic, Place};
use wirework_render::{Font, Glyph};

use crate::Files;

/// A glyph that is larger than this many ems is left out.
const LARGEST: usize = 8;

pub(super) fn load(files: &Files, typeface: &Typeface) -> Result<Font, Diagnostic> {
    let refuse = |cause: &str| {
        Diagnostic::new(Code::Asset, Place::file(typeface.file.clone()), format!("the font cannot be used: {cause}"))
    };
    let (size, most) = (typeface.size as f32, LARGEST * typeface.size as usize);
    let settings = fontdue::FontSettings { scale: size, ..Default::default() };
    let font = fontdue::Font::from_bytes(files.read(&typeface.file)?, settings)
        .map_err(|_| refuse("it is not a whole TrueType or OpenType file"))?;
    let is_sane = |line: &fontdue::LineMetrics| (1.0..most as f32).contains(&line.new_line_size.round());
    let line = font.horizontal_line_metrics(size).filter(is_sane).ok_or_else(|| refuse("its rows have no height"))?;
    if font.chars().is_empty() {
        return Err(refuse("it has no Unicode characters"));
    }

    let glyphs =
        font.chars().iter().filter(|(character, _)| !character.is_control()).filter_map(|(character, index)| {
            let measures = font.metrics_indexed(index.get(), size);
            let sides = [measures.width, measures.height, measures.advance_width as usize];
            let offsets = [measures.xmin, measures.ymin].map(|offset| offset.unsigned_abs() as usize);
            sides.iter().chain(&offsets).all(|length| *length <= most).then_some(())?;
            let mut coverage = font.rasterize_indexed(index.get(), size).1;
            if typeface.crisp {
                coverage.iter_mut().for_each(|covered| *covered = if *covered < 128 { 0 } else { u8::MAX });
            }
            let corner = (measures.xmin, -measures.ymin - measures.height as i32);
            let advance = (measures.advance_width.round() as i32).max(0);
            Some((*character, Glyph { advance, corner, width: measures.width, coverage }))
        });
    let line_height = typeface.line_height.map_or(line.new_line_size.round() as i32, i32::from);
    // What a row has to spare, or lacks, is shared between its top and its bottom.
    let ascent = line.ascent + (line_height as f32 - (line.ascent - line.descent)) / 2.0;
    Ok(Font::new(glyphs, (ascent.round() as i32).clamp(0, most as i32), line_height))
}
