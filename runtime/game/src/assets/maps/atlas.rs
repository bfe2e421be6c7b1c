//! Plans a map's pictures from the sizes of its images alone, and makes them later, on any thread.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use wirework_graph::{Diagnostic, Name};
use wirework_render::{Art, Image};
use wirework_world::map::{PictureId, Sheet};

use crate::Files;
use crate::png::{self, Png};

/// What one map may hold. docs/maps.md lists these.
pub mod limit {
    /// Cells along a side.
    pub const SIDE: u32 = 8192;
    /// Cells in all layers together.
    pub const CELLS: u64 = 16 << 20;
    /// Layers and groups.
    pub const LAYERS: usize = 256;
    /// Pixels along a side of a cell or a tile.
    pub const TILE_SIDE: u32 = 4096;
    /// Pictures in all tilesets together.
    pub const PICTURES: u64 = 1 << 18;
    /// Pixels in all images together, and in all the pictures made from them.
    pub const PIXELS: u64 = 128 << 20;
}

/// The plan of a map's pictures.
#[derive(Debug, Default)]
pub(crate) struct Atlas {
    /// By path.
    images: BTreeMap<Name, Png>,
    steps: Vec<Step>,
    pictures: u64,
    loaded_pixels: u64,
    made_pixels: u64,
}

/// An atlas whose pictures are made when they are first asked for.
#[derive(Debug, Default)]
pub(crate) struct LazyArt {
    atlas: Atlas,
    made: OnceLock<(Art, Vec<Diagnostic>)>,
}

/// A picture that is another one stretched, mirrored or turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Warp {
    pub source: PictureId,
    pub size: (u32, u32),
    /// Where the new picture's top left corner is, as shares of the source's width and height before any mirroring.
    pub origin: (f64, f64),
    /// What one pixel across and one pixel down add to those shares.
    pub steps: [(f64, f64); 2],
    pub mirrored: (bool, bool),
}

impl Atlas {
    /// Reads a PNG without decoding it, and gives its size.
    pub fn open(&mut self, files: &Files, path: &Name) -> Result<(u32, u32), Diagnostic> {
        if let Some(png) = self.images.get(path) {
            return Ok(png.size());
        }
        let png = Png::open(files, path)?;
        let size = png.size();
        self.loaded_pixels += u64::from(size.0) * u64::from(size.1);
        self.images.insert(path.clone(), png);
        Ok(size)
    }

    /// Adds the pictures of a sheet whose image is open, and gives the first.
    pub fn cut(&mut self, sheet: Sheet) -> Result<PictureId, String> {
        self.add(u64::from(sheet.columns) * u64::from(sheet.rows), sheet.size, Step::Cut(sheet))
    }

    pub fn warp(&mut self, warp: Warp) -> Result<PictureId, String> {
        png::check_size((warp.size.0.into(), warp.size.1.into()))?;
        self.add(1, warp.size, Step::Warp(warp))
    }

    /// Adds a picture that says that another is missing.
    pub fn placeholder(&mut self, size: (u32, u32)) -> Result<PictureId, String> {
        self.add(1, size, Step::Placeholder(size))
    }

    pub fn finish(self) -> (Vec<Sheet>, LazyArt) {
        let sheets = self.steps.iter().filter_map(|step| if let Step::Cut(sheet) = step { Some(sheet) } else { None });
        (sheets.cloned().collect(), LazyArt { atlas: self, made: OnceLock::new() })
    }

    fn add(&mut self, count: u64, size: (u32, u32), step: Step) -> Result<PictureId, String> {
        let (first, pictures) = (PictureId(self.pictures as u32), self.pictures + count);
        let made_pixels = self.made_pixels + count * u64::from(size.0) * u64::from(size.1);
        if pictures > limit::PICTURES || self.loaded_pixels.max(made_pixels) > limit::PIXELS {
            return Err(format!("the map's art has over {} tiles or {} pixels", limit::PICTURES, limit::PIXELS));
        }
        (self.pictures, self.made_pixels) = (pictures, made_pixels);
        self.steps.push(step);
        Ok(first)
    }

    /// An image that cannot be decoded gives clear pictures.
    fn make(&self) -> (Art, Vec<Diagnostic>) {
        let (mut art, mut problems, mut decoded) = (Art::default(), Vec::new(), BTreeMap::new());
        for step in &self.steps {
            match step {
                Step::Cut(sheet) => {
                    let image = decoded.entry((&sheet.image, sheet.key)).or_insert_with(|| {
                        let image = self.images[&sheet.image].decode(sheet.key);
                        image.map_err(|problem| problems.push(problem)).unwrap_or_default()
                    });
                    art.add_sheet(image, sheet);
                }
                &Step::Placeholder(size) => {
                    let is_dark = |x: u32, y: u32| (2 * x < size.0) == (2 * y < size.1);
                    art.add(Image::from_fn(
                        size,
                        |x, y| if is_dark(x, y) { [48, 16, 48, 255] } else { [160, 40, 160, 255] },
                    ));
                }
                Step::Warp(warp) => _ = art.add(art.image(warp.source).map(|from| warp.of(from)).unwrap_or_default()),
            }
        }
        (art, problems)
    }
}

impl LazyArt {
    /// The paths of its images.
    pub fn paths(&self) -> impl Iterator<Item = &Name> {
        self.atlas.images.keys()
    }

    pub fn get(&self) -> &Art {
        &self.made.get_or_init(|| self.atlas.make()).0
    }

    pub fn problems(&self) -> &[Diagnostic] {
        &self.made.get_or_init(|| self.atlas.make()).1
    }

    pub fn is_decoded(&self) -> bool {
        self.made.get().is_some()
    }
}

/// How many tiles fit across and down an image.
pub(crate) fn tiles_in(image: (u32, u32), tile: (u32, u32), margin: u32, spacing: u32) -> (u32, u32) {
    let fit = |whole: u32, tile: u32| {
        let spare = whole.checked_sub(margin).and_then(|room| room.checked_sub(tile));
        spare.map_or(0, |spare| 1 + spare / tile.saturating_add(spacing))
    };
    (fit(image.0, tile.0), fit(image.1, tile.1))
}

#[derive(Debug)]
enum Step {
    Cut(Sheet),
    Warp(Warp),
    Placeholder((u32, u32)),
}

impl Warp {
    /// Each pixel is the one under its middle, and the earlier of two that meet there, as in Tiled.
    fn of(&self, source: &Image) -> Image {
        const ROUNDING: f64 = 1e-7;
        let pick = |share: f64, length: u32, is_mirrored: bool| {
            let index = (share * f64::from(length) - ROUNDING).floor();
            let index = (0.0..f64::from(length)).contains(&index).then_some(index as u32)?;
            Some(if is_mirrored { length - 1 - index } else { index })
        };
        let ([across, down], (width, height)) = (self.steps, source.size());
        Image::from_fn(self.size, |x, y| {
            let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
            let column = pick(self.origin.0 + x * across.0 + y * down.0, width, self.mirrored.0);
            let row = pick(self.origin.1 + x * across.1 + y * down.1, height, self.mirrored.1);
            column.zip(row).map_or([0; 4], |(x, y)| source.get(x, y))
        })
    }
}
