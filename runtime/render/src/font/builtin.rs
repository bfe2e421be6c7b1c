//! Reads the built-in font from `glyphs.txt`, which describes its own format.

use std::collections::BTreeMap;

use super::Glyph;

pub(super) fn glyphs() -> BTreeMap<char, Glyph> {
    let lines = include_str!("glyphs.txt").lines().filter(|line| !line.starts_with("//"));
    let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    let mut drawings = BTreeMap::new();
    for block in lines.split(Vec::is_empty) {
        match block {
            [first, ..] if first[0] == "above" => block.iter().for_each(|line| compose(line, &mut drawings)),
            [names, rows @ ..] => {
                for (index, names) in names.iter().enumerate() {
                    let drawing = Drawing::read(rows.iter().map(|row| row[index]));
                    drawings.extend(names.chars().map(|name| (name, drawing.clone())));
                }
            }
            [] => {}
        }
    }
    let blanks = BLANKS.map(|(name, advance)| (name, Glyph { advance, ..Glyph::default() }));
    drawings.iter().map(|(name, drawing)| (*name, drawing.glyph())).chain(blanks).collect()
}

const CAPITAL_HEIGHT: i32 = 7;
const BLANKS: [(char, i32); 7] =
    [(' ', 3), ('\t', 12), ('\u{a0}', 3), ('\u{ad}', 0), ('\u{200b}', 0), ('\u{202f}', 2), ('\u{fe0f}', 0)];

#[derive(Clone)]
struct Drawing {
    width: i32,
    /// From the pen on the baseline.
    dots: Vec<(i32, i32)>,
}

impl Drawing {
    fn read<'a>(rows: impl Iterator<Item = &'a str>) -> Self {
        let mut drawing = Self { width: 0, dots: Vec::new() };
        for (row, y) in rows.zip(-CAPITAL_HEIGHT..) {
            drawing.width = drawing.width.max(row.len() as i32);
            drawing.dots.extend(row.bytes().zip(0..).filter(|(dot, _)| *dot == b'#').map(|(_, x)| (x, y)));
        }
        drawing
    }

    /// Its first and last rows.
    fn rows(&self) -> (i32, i32) {
        let rows = || self.dots.iter().map(|(_, y)| *y);
        (rows().min().unwrap_or(0), rows().max().unwrap_or(0))
    }

    fn with(&self, mark: &Self, place: &str) -> Self {
        let middle = (self.width - mark.width + 1).div_euclid(2);
        let (left, down) = match place {
            "above" => (middle, self.rows().0 - 2 - mark.rows().1),
            "below" => (middle, 0),
            _ => (self.width + 1, 0),
        };
        // A mark that is wider than its letter moves the letter to the right.
        let shift = (-left).max(0);
        let marks = mark.dots.iter().map(|(x, y)| (x + left, y + down));
        let dots = self.dots.iter().copied().chain(marks).map(|(x, y)| (x + shift, y)).collect();
        Self { width: self.width.max(left + mark.width) + shift, dots }
    }

    fn glyph(&self) -> Glyph {
        let (top, bottom) = self.rows();
        let mut coverage = vec![0; (self.width * (bottom - top + 1)) as usize];
        self.dots.iter().for_each(|(x, y)| coverage[((y - top) * self.width + x) as usize] = u8::MAX);
        Glyph { advance: self.width + 1, corner: (0, top), width: self.width as usize, coverage }
    }
}

fn compose(line: &[&str], drawings: &mut BTreeMap<char, Drawing>) {
    let [place, mark, pairs @ ..] = line else { return };
    for pair in pairs {
        let drawing = |name: Option<char>| drawings.get(&name?);
        let made = drawing(pair.chars().nth(1)).zip(drawing(mark.chars().next()));
        let made = made.map(|(letter, mark)| letter.with(mark, place));
        drawings.extend(pair.chars().next().zip(made));
    }
}
