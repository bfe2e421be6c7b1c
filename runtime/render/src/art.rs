//! Pictures, cut out of their sheets and studied once so that drawing them is quick.

use std::sync::OnceLock;

use wirework_world::map::{Flip, PictureId, Sheet};

use crate::Image;
use crate::pixel::{CLEAR, Pixel};

/// Pictures that are ready to draw, numbered in the order that they were added.
#[derive(Clone, Debug, Default)]
pub struct Art {
    pictures: Vec<Picture>,
}

impl Art {
    /// Adds a whole image as one picture.
    pub fn add(&mut self, image: Image) -> PictureId {
        let id = self.next_id();
        self.pictures.push(Picture { upright: Stamp::new(image), flipped: OnceLock::new() });
        id
    }

    /// Adds each picture of a sheet, and gives the id of the first. What lies outside the image is clear.
    pub fn add_sheet(&mut self, image: &Image, sheet: &Sheet) -> PictureId {
        let first = self.next_id();
        for (left, top) in sheet.corners() {
            self.add(Image::from_fn(sheet.size, |x, y| image.get(left.saturating_add(x), top.saturating_add(y))));
        }
        first
    }

    /// A picture's pixels.
    pub fn image(&self, id: PictureId) -> Option<&Image> {
        self.pictures.get(id.0 as usize).map(|picture| &picture.upright.image)
    }

    /// A picture as it looks after a flip, which is worked out on first use and kept.
    #[inline]
    pub(crate) fn stamp(&self, id: PictureId, flip: Flip) -> Option<&Stamp> {
        let Picture { upright, flipped } = self.pictures.get(id.0 as usize)?;
        Some(match flip.bits().checked_sub(1) {
            None => upright,
            Some(index) => flipped.get_or_init(Box::default)[usize::from(index)].get_or_init(|| upright.flipped(flip)),
        })
    }

    fn next_id(&self) -> PictureId {
        PictureId(self.pictures.len() as u32)
    }
}

/// Pixels, and what is known about their alpha.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub image: Image,
    pub cover: Cover,
}

#[derive(Clone, Debug)]
pub(crate) enum Cover {
    /// Every pixel is clear.
    Clear,
    /// Every pixel is opaque.
    Opaque,
    /// No part is worth skipping or copying.
    Translucent,
    /// Row `y` has `spans[starts[y]..starts[y + 1]]`, and is clear elsewhere.
    Spans { starts: Vec<u32>, spans: Vec<Span> },
}

/// A part of a row that is not clear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
    pub opaque: bool,
}

/// Spans are made of blocks of this many pixels, the widest vector: less than that costs as much to skip as to blend.
const BLOCK: usize = 16;

#[derive(Clone, Debug)]
struct Picture {
    upright: Stamp,
    flipped: OnceLock<Box<[OnceLock<Stamp>; 7]>>,
}

impl Stamp {
    fn new(image: Image) -> Self {
        let (width, height) = image.size();
        let (mut starts, mut spans) = (vec![0], Vec::new());
        for row in image.pixels().chunks(width.max(1) as usize) {
            find_spans(row, &mut spans);
            starts.push(spans.len() as u32);
        }
        let all = |opaque| {
            spans.len() == height as usize && spans.iter().all(|s| (s.start, s.end, s.opaque) == (0, width, opaque))
        };
        let cover = match () {
            () if spans.is_empty() => Cover::Clear,
            () if all(true) => Cover::Opaque,
            () if all(false) => Cover::Translucent,
            () => Cover::Spans { starts, spans },
        };
        Self { image, cover }
    }

    fn flipped(&self, flip: Flip) -> Self {
        let (width, height) = flip.size(self.image.size());
        Self::new(Image::from_fn((width, height), |x, y| {
            let x = if flip.horizontal { width - 1 - x } else { x };
            let y = if flip.vertical { height - 1 - y } else { y };
            if flip.diagonal { self.image.get(y, x) } else { self.image.get(x, y) }
        }))
    }
}

fn find_spans(row: &[Pixel], spans: &mut Vec<Span>) {
    let first = spans.len();
    for (block, start) in row.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        if block.iter().all(|pixel| *pixel == CLEAR) {
            continue;
        }
        let (end, opaque) = (start + block.len() as u32, block.iter().all(|pixel| pixel[3] == u8::MAX));
        match spans[first..].last_mut() {
            Some(last) if last.end == start && last.opaque == opaque => last.end = end,
            _ => spans.push(Span { start, end, opaque }),
        }
    }
}
