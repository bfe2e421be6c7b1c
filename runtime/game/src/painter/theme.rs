//! The pieces that dialogue, menus and widgets are made of: panels, text and marks.

use wirework_graph::document::Colors;
use wirework_render::{Bounds, Brush, Canvas, Font, Pen};
use wirework_world::World;
use wirework_world::map::Rgba;
use wirework_world::show::Align;

use super::{WHITE, faded, mixed};
use crate::assets::looks::{Looks, Skin};

/// A project's font, colours and panel.
pub(super) struct Theme<'a> {
    pub font: &'a Font,
    pub colors: Colors,
    skin: Option<&'a Skin>,
}

/// Where an arrow points.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Up,
    Down,
    Right,
}

impl<'a> Theme<'a> {
    pub fn new(looks: &'a Looks, world: &World) -> Self {
        Self { font: looks.font(), colors: world.ui().colors, skin: looks.skin() }
    }

    /// Text of a colour, with the theme's shadow.
    pub fn pen(&self, color: Rgba) -> Pen {
        Pen { shadow: Some(self.colors.shadow), ..Pen::new(color) }
    }

    /// Wraps text at the width of some bounds, and draws it from their top.
    pub fn text(&self, canvas: &mut Canvas<'_>, text: &str, bounds: Bounds, align: Align, pen: Pen) {
        let (metrics, clip) = (self.font.metrics(), canvas.bounds());
        let step = metrics.line_height * pen.scale;
        let rows = metrics.wrap(text, bounds.width / pen.scale).zip((bounds.y..).step_by(step.max(1) as usize));
        for (row, y) in rows.take_while(|(_, y)| *y < clip.bottom()).filter(|(_, y)| y + step >= clip.y) {
            self.row(canvas, &text[row], Bounds { y, ..bounds }, align, pen);
        }
    }

    /// Draws text without wrapping it.
    pub fn row(&self, canvas: &mut Canvas<'_>, text: &str, bounds: Bounds, align: Align, pen: Pen) {
        let spare = || bounds.width.saturating_sub(self.font.metrics().width(text).saturating_mul(pen.scale));
        let indent = match align {
            Align::Auto | Align::Left => 0,
            Align::Center => spare() / 2,
            Align::Right => spare(),
        };
        canvas.text(self.font, text, (bounds.x.saturating_add(indent), bounds.y), pen);
    }

    pub fn panel(&self, canvas: &mut Canvas<'_>, bounds: Bounds, opacity: u8) {
        if let Some(skin) = self.skin {
            return skinned(canvas, skin, bounds, Brush { tint: faded(WHITE, opacity), ..Brush::PLAIN });
        }
        let Colors { shadow, panel, border, .. } = self.colors;
        let [shadow, panel, border] = [shadow, panel, border].map(|color| faded(color, opacity));
        let inside = bounds.inset(2);
        // It grows a little darker towards the bottom, in a few bands.
        const BANDS: i32 = 6;
        for band in 0..BANDS {
            let [top, bottom] = [band, band + 1].map(|band| inside.y + inside.height * band / BANDS);
            let color = mixed(panel, [shadow[0], shadow[1], shadow[2], panel[3]], f64::from(band) * 0.06);
            canvas.fill(Bounds { y: top, height: bottom - top, ..inside }, color);
        }
        ring(canvas, bounds, 2, shadow);
        ring(canvas, bounds.inset(1), 1, border);
        for (ring, color) in [(bounds.inset(1), shadow), (inside, border)] {
            for (x, y) in [ring.x, ring.right() - 1].into_iter().flat_map(|x| [(x, ring.y), (x, ring.bottom() - 1)]) {
                canvas.within(bounds).fill(Bounds::new(x, y, 1, 1), color);
            }
        }
    }

    /// A small arrow with a shadow. The point is the middle of its back edge.
    pub fn mark(&self, canvas: &mut Canvas<'_>, (x, y): (i32, i32), way: Way, color: Rgba) {
        let length = if matches!(way, Way::Right) { 4 } else { 3 };
        arrow(canvas, (x + 1, y + 1), way, length, self.colors.shadow);
        arrow(canvas, (x, y), way, length, color);
    }
}

/// A triangle so many pixels long. The point is the middle of its back edge.
pub(super) fn arrow(canvas: &mut Canvas<'_>, (x, y): (i32, i32), way: Way, length: i32, color: Rgba) {
    for along in 0..length {
        let half = length - 1 - along;
        let slice = match way {
            Way::Up => Bounds::new(x - half, y - along, 2 * half + 1, 1),
            Way::Down => Bounds::new(x - half, y + along, 2 * half + 1, 1),
            Way::Right => Bounds::new(x + along, y - half, 1, 2 * half + 1),
        };
        canvas.fill(slice, color);
    }
}

/// A rectangle without its four corner pixels.
pub(super) fn rounded(canvas: &mut Canvas<'_>, bounds: Bounds, color: Rgba) {
    canvas.fill(bounds.inset(1), color);
    ring(canvas, bounds, 1, color);
}

/// The four edges of a rectangle, each so many pixels short of the corners.
fn ring(canvas: &mut Canvas<'_>, bounds: Bounds, short: i32, color: Rgba) {
    if bounds.is_empty() {
        return;
    }
    let inner = bounds.inset(short);
    for y in [bounds.y, bounds.bottom() - 1] {
        canvas.fill(Bounds { y, height: 1, ..inner }, color);
    }
    for x in [bounds.x, bounds.right() - 1] {
        canvas.fill(Bounds { x, width: 1, ..inner }, color);
    }
}

fn skinned(canvas: &mut Canvas<'_>, skin: &Skin, bounds: Bounds, brush: Brush) {
    let (clip, (width, height)) = (canvas.bounds(), skin.image.size());
    let across = || pieces(width as i32, skin.corner.0, (bounds.x, bounds.width), (clip.x, clip.right()));
    for (top, y, height) in pieces(height as i32, skin.corner.1, (bounds.y, bounds.height), (clip.y, clip.bottom())) {
        for (left, x, width) in across() {
            canvas.image(&skin.image, Bounds::new(left, top, width, height), (x, y), brush);
        }
    }
}

/// Along one side of a panel: where each piece is in the skin, where it goes, and its length.
fn pieces(
    skin: i32,
    corner: i32,
    (start, length): (i32, i32),
    (first_seen, end_seen): (i32, i32),
) -> impl Iterator<Item = (i32, i32, i32)> {
    let (middle, near, far) = (skin - 2 * corner, corner.min(length - length / 2), corner.min(length / 2));
    let (from, end) = (start + near, start + length - far);
    let unseen = (first_seen - from).max(0) / middle * middle;
    let repeats = (from + unseen..end.min(end_seen)).step_by(middle as usize);
    [(0, start, near), (skin - far, end, far)]
        .into_iter()
        .chain(repeats.map(move |at| (corner, at, middle.min(end - at))))
}
