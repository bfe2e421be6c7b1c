//! The image that panels are made from.

use wirework_render::Image;

/// An image that is cut in three each way.
#[derive(Debug)]
pub(crate) struct Skin {
    /// Its middle is already repeated a few times, so that a panel takes few pieces.
    pub image: Image,
    /// The width and height of a corner.
    pub corner: (i32, i32),
}

/// The least width and height of that middle.
const MIDDLE: u32 = 64;

impl Skin {
    pub fn new(source: &Image) -> Result<Self, String> {
        let (width, height) = source.size();
        if width.min(height) < 3 {
            return Err(format!("a panel's image needs 3 pixels each way, and this is {width} by {height}"));
        }
        let grown = |side: u32| side / 3 * 2 + MIDDLE.next_multiple_of(side - side / 3 * 2);
        let origin = |at: u32, side: u32| match side / 3 {
            corner if at < corner => at,
            corner if at >= grown(side) - corner => at + side - grown(side),
            corner => corner + (at - corner) % (side - 2 * corner),
        };
        let image =
            Image::from_fn((grown(width), grown(height)), |x, y| source.get(origin(x, width), origin(y, height)));
        Ok(Self { image, corner: (width as i32 / 3, height as i32 / 3) })
    }
}
