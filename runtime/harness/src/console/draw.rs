//! Draws the console over the top of a picture.

use wirework_render::{Bounds, Canvas, Font, Image, Pen};
use wirework_world::map::Rgba;

use super::{Console, Tone};

const BACKGROUND: Rgba = [14, 16, 24, 232];
const FIELD: Rgba = [34, 39, 56, 255];
const ACCENT: Rgba = [255, 200, 90, 255];
const FAINT: Rgba = [128, 136, 156, 255];
const WHITE: Rgba = [245, 245, 250, 255];

impl Console {
    /// Draws it if it is open. Its text is as large as leaves room for about 80 columns.
    pub fn draw(&self, picture: &mut Image) {
        if !self.is_open {
            return;
        }
        let (mut canvas, font) = (Canvas::new(picture), Font::builtin());
        let (metrics, Bounds { width, height, .. }) = (font.metrics(), canvas.bounds());
        let scale = (width / 440).min(height / 240).max(1);
        let (row, margin, pen) = (metrics.line_height * scale, 4 * scale, |color| Pen { scale, ..Pen::new(color) });
        // It ends above the middle, where the player usually is.
        let field = Bounds::new(0, (height * 3 / 8 / row).max(1) * row + margin, width, row + margin);
        canvas.fill(Bounds::new(0, 0, width, field.y), BACKGROUND);
        canvas.fill(field, FIELD);
        canvas.fill(Bounds { y: field.bottom(), height: scale, ..field }, ACCENT);

        let rows = self.lines.iter().rev().skip(self.scroll).flat_map(|(tone, line)| {
            let rows: Vec<_> = metrics.wrap(line, (width - 2 * margin) / scale).collect();
            rows.into_iter().rev().map(move |row| (tone.color(), &line[row]))
        });
        for ((color, text), up) in rows.zip(1..=field.y / row) {
            canvas.text(font, text, (margin, field.y - margin / 2 - up * row), pen(color));
        }

        let y = field.y + margin / 2;
        let left = canvas.text(font, "> ", (margin, y), pen(ACCENT));
        let hint = match self.scroll {
            _ if !self.before.is_empty() || !self.after.is_empty() => String::new(),
            0 => "an expression, or help. Tab completes names.".into(),
            hidden => format!("{hidden} newer lines: Page Down"),
        };
        // A long line slides left, to keep its caret in sight.
        let mut canvas = canvas.within(Bounds { x: left, ..field });
        let start = left.min(width - 4 * margin - metrics.width(&self.before).saturating_mul(scale));
        let caret = canvas.text(font, &self.before, (start, y), pen(WHITE));
        canvas.fill(Bounds::new(caret, y, scale, row), ACCENT);
        canvas.text(font, &self.after, (caret + 2 * scale, y), pen(WHITE));
        canvas.text(font, &hint, (caret + 3 * scale, y), pen(FAINT));
    }
}

impl Tone {
    fn color(self) -> Rgba {
        match self {
            Self::Log => [196, 202, 216, 255],
            Self::Typed => ACCENT,
            Self::Answer => [140, 220, 170, 255],
            Self::Error => [255, 120, 110, 255],
        }
    }
}
