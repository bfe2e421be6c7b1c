//! Pictures, cut out of their sheets and studied once so that drawing them is quick.

use std::ops::Range;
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
    /// Whether every pixel is opaque.
    pub opaque: bool,
    /// All that is not clear, from the top down. Two patches have either the same rows or none in common.
    pub patches: Box<[Patch]>,
}

/// A rectangle of a stamp that is drawn in one way.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
    pub opaque: bool,
}

/// Patches are made of blocks of this many pixels, the widest vector: less costs as much to skip as to blend.
const BLOCK: usize = 16;

#[derive(Clone, Debug)]
struct Picture {
    upright: Stamp,
    flipped: OnceLock<Box<[OnceLock<Stamp>; 7]>>,
}

impl Stamp {
    fn new(image: Image) -> Self {
        let (mut patches, mut above) = (Vec::<Patch>::new(), 0);
        for (row, y) in image.pixels().chunks(image.size().0.max(1) as usize).zip(0..) {
            let first = patches.len();
            add_row(row, y, &mut patches);
            let (old, new) = patches[above..].split_at_mut(first - above);
            let alike = |(old, new): (&Patch, &Patch)| old.columns == new.columns && old.opaque == new.opaque;
            if old.len() == new.len() && old.iter().zip(&*new).all(alike) {
                old.iter_mut().for_each(|patch| patch.rows.end += 1);
                patches.truncate(first);
            } else {
                above = first;
            }
        }
        let opaque = !patches.is_empty() && image.pixels().iter().all(|pixel| pixel[3] == u8::MAX);
        Self { image, opaque, patches: patches.into() }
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

fn add_row(row: &[Pixel], y: u32, patches: &mut Vec<Patch>) {
    let first = patches.len();
    for (block, start) in row.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        if block.iter().all(|pixel| *pixel == CLEAR) {
            continue;
        }
        let (end, opaque) = (start + block.len() as u32, block.iter().all(|pixel| pixel[3] == u8::MAX));
        match patches[first..].last_mut() {
            Some(last) if last.columns.end == start && last.opaque == opaque => last.columns.end = end,
            _ => patches.push(Patch { columns: start..end, rows: y..y + 1, opaque }),
        }
    }
}
