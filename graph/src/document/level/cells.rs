//! Reading and changing a level's cells as the words that they are in its file, so that what is not understood stays.

use std::{fmt, iter, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{TileLayer, TileMap};

/// One row of a layer or of the collision. A clone shares its text, so a level is cheap to copy and to compare.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileRow(Arc<str>);

/// A grid of cells that can be painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// The layer with this index.
    Layer(usize),
    /// The collision.
    Collision,
}

/// A cell that holds a tile. The diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileCell {
    /// The tile's number.
    pub number: u32,
    /// Swaps x and y.
    pub diagonal: bool,
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
}

impl TileRow {
    /// The word for a cell that holds nothing.
    pub const EMPTY: &str = ".";

    /// The word of each cell. A row of the collision has no spaces between them.
    pub fn cells(&self, plane: Plane) -> impl Iterator<Item = &str> {
        self.spaced_cells(plane).map(|(_, word)| word)
    }

    /// Visits the column and the word of each cell that is another in `old`, and gives how many cells are written.
    ///
    /// What both have is passed over as bytes, so a few changes in a long row cost little.
    #[doc(hidden)]
    pub fn changes<'a, E>(
        &'a self,
        old: &Self,
        plane: Plane,
        mut visit: impl FnMut(usize, &'a str) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut new, mut old, mut x) = (&*self.0, &*old.0, 0);
        while let Some((_, word)) = plane.take_cell(&mut new) {
            if plane.take_cell(&mut old).map_or(Self::EMPTY, |(_, word)| word) == word {
                let (bytes, cells) = plane.shared_cells(new, old);
                (new, old, x) = (&new[bytes..], &old[bytes..], x + cells);
            } else {
                visit(x, word)?;
            }
            x += 1;
        }
        Ok(x)
    }

    /// Each word, after the space before it.
    pub(crate) fn spaced_cells(&self, plane: Plane) -> impl Iterator<Item = (&str, &str)> {
        let mut rest = &*self.0;
        iter::from_fn(move || plane.take_cell(&mut rest))
    }

    fn of<'a>(plane: Plane, words: impl Iterator<Item = &'a str>) -> Self {
        let words = Vec::from_iter(words);
        if words.iter().all(|word| *word == Self::EMPTY) {
            Self::default()
        } else {
            Self(words.join(plane.gap()).into())
        }
    }
}

impl From<&str> for TileRow {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl PartialEq for TileRow {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Plane {
    fn gap(self) -> &'static str {
        if self == Self::Collision { "" } else { " " }
    }

    /// Takes the first word off a row's text, with the space before it.
    #[inline]
    fn take_cell<'a>(self, text: &mut &'a str) -> Option<(&'a str, &'a str)> {
        let (whole, bytes) = (*text, text.as_bytes());
        let mut start = 0;
        let mut end;
        if self == Self::Collision {
            end = whole.chars().next()?.len_utf8();
        } else {
            while start < bytes.len() && bytes[start].is_ascii_whitespace() {
                start += 1;
            }
            end = start;
            while end < bytes.len() && !bytes[end].is_ascii_whitespace() {
                end += 1;
            }
        }
        *text = &whole[end..];
        (start < end).then(|| (&whole[..start], &whole[start..end]))
    }

    /// The bytes and the number of some whole cells that two texts begin with. Each text must follow a word.
    fn shared_cells(self, a: &str, b: &str) -> (usize, usize) {
        const BLOCK: usize = 16;
        let blocks = iter::zip(a.as_bytes().as_chunks::<BLOCK>().0, b.as_bytes().as_chunks::<BLOCK>().0);
        let same = &a[..a.floor_char_boundary(BLOCK * blocks.take_while(|(a, b)| a == b).count())];
        if self == Self::Collision {
            return (same.len(), same.chars().count());
        }
        // The last word may go on differently.
        let same = &same.as_bytes()[..same.bytes().rposition(|byte| byte.is_ascii_whitespace()).unwrap_or(0)];
        let pairs = iter::zip(same, same.get(1..).unwrap_or_default());
        (same.len(), pairs.filter(|(before, byte)| before.is_ascii_whitespace() & !byte.is_ascii_whitespace()).count())
    }
}

impl TileCell {
    /// The cell that a word such as `12` or `12dh` stands for.
    pub fn parse(word: &str) -> Option<Self> {
        let digits = word.trim_end_matches(['d', 'h', 'v']);
        let has = |flip| word.as_bytes()[digits.len()..].contains(&flip);
        Some(Self { number: digits.parse().ok()?, diagonal: has(b'd'), horizontal: has(b'h'), vertical: has(b'v') })
    }
}

impl fmt::Display for TileCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flips = [(self.diagonal, "d"), (self.horizontal, "h"), (self.vertical, "v")];
        write!(f, "{}", self.number)?;
        flips.into_iter().filter(|(is_set, _)| *is_set).try_for_each(|(_, letter)| f.write_str(letter))
    }
}

impl TileMap {
    /// A map with no tilesets and no layers. Its collision has a line for each row, so that painting it changes one.
    pub fn new(size: (u32, u32), tile_size: (u32, u32)) -> Self {
        let collision = vec![TileRow::default(); size.1 as usize];
        Self { size, tile_size, background: None, tilesets: Vec::new(), layers: Vec::new(), collision }
    }

    /// An empty layer of its size, likewise.
    pub fn new_layer(&self, name: crate::Name) -> TileLayer {
        let (rows, (hidden, locked, above)) = (vec![TileRow::default(); self.size.1 as usize], Default::default());
        TileLayer { name, opacity: 1.0, hidden, locked, above, parallax: None, blocks: None, rows }
    }

    /// The rows of a plane, as many as were written.
    pub fn rows(&self, plane: Plane) -> &[TileRow] {
        match plane {
            Plane::Layer(index) => self.layers.get(index).map_or(&[], |layer| &layer.rows),
            Plane::Collision => &self.collision,
        }
    }

    /// The word of each cell of a row, and then empty ones without end.
    pub fn cells(&self, plane: Plane, y: usize) -> impl Iterator<Item = &str> {
        let written = self.rows(plane).get(y).into_iter().flat_map(move |row| row.cells(plane));
        written.chain(iter::repeat(TileRow::EMPTY))
    }

    /// Replaces the cells of a row for which `paint` has a word, given the column and the word that is there.
    ///
    /// The other cells keep their text and their spacing, and a row in which nothing changes stays as it was written.
    pub fn paint<'a>(&mut self, plane: Plane, y: usize, mut paint: impl FnMut(usize, &str) -> Option<&'a str>) {
        let (width, height) = (self.size.0 as usize, self.size.1 as usize);
        let Some(rows) = self.rows_mut(plane).filter(|_| y < height) else { return };
        let old = rows.get(y).cloned().unwrap_or_default();
        let (mut written, mut text, mut has_changed) = (old.spaced_cells(plane), String::new(), false);
        for x in 0..width {
            let (space, word) = written.next().unwrap_or((if x == 0 { "" } else { plane.gap() }, TileRow::EMPTY));
            let new = paint(x, word).filter(|new| *new != word);
            has_changed |= new.is_some();
            text.push_str(space);
            text.push_str(new.unwrap_or(word));
        }
        if has_changed {
            text.extend(written.flat_map(<[_; 2]>::from));
            rows.resize(rows.len().max(height), TileRow::default());
            rows[y] = TileRow(text.into());
        }
    }

    /// Gives it another size. What it holds moves right and down by `shift` cells, and what is then outside is lost.
    pub fn resize(&mut self, size: (u32, u32), shift: (i32, i32)) {
        for plane in (0..self.layers.len()).map(Plane::Layer).chain([Plane::Collision]) {
            let row = |y: u32| {
                let old = y.checked_add_signed(-shift.1).and_then(|y| self.rows(plane).get(y as usize));
                match old {
                    Some(old) if (size.0, shift.0) == (self.size.0, 0) || old.0.is_empty() => old.clone(),
                    Some(old) => {
                        let before = iter::repeat_n(TileRow::EMPTY, shift.0.max(0) as usize);
                        let kept = old.cells(plane).skip(shift.0.min(0).unsigned_abs() as usize);
                        TileRow::of(plane, before.chain(kept).chain(iter::repeat(TileRow::EMPTY)).take(size.0 as usize))
                    }
                    None => TileRow::default(),
                }
            };
            let rows = Vec::from_iter((0..size.1).map(row));
            if let Some(old) = self.rows_mut(plane).filter(|old| !old.is_empty()) {
                *old = rows;
            }
        }
        self.size = size;
    }

    /// All of it but the rows of its layers and its collision.
    pub fn without_cells(&self) -> Self {
        let mut bare = Self { collision: Vec::new(), ..self.clone() };
        bare.layers.iter_mut().for_each(|layer| layer.rows.clear());
        bare
    }

    fn rows_mut(&mut self, plane: Plane) -> Option<&mut Vec<TileRow>> {
        match plane {
            Plane::Layer(index) => Some(&mut self.layers.get_mut(index)?.rows),
            Plane::Collision => Some(&mut self.collision),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GROUND: Plane = Plane::Layer(0);

    fn map(rows: [&str; 2], collision: [&str; 2]) -> TileMap {
        let text = format!("(size: (3, 2), layers: [(name: \"ground\", rows: {rows:?})], collision: {collision:?})");
        crate::text::read_value("", &text).unwrap()
    }

    #[test]
    fn painting_keeps_spacing_and_words_that_are_not_understood() {
        let mut tiles = map([" 1  what 3 4", ""], ["é..", ""]);
        tiles.paint(GROUND, 0, |x, _| (x == 2).then_some("12h"));
        tiles.paint(GROUND, 1, |_, _| Some("."));
        tiles.paint(GROUND, 2, |_, _| Some("1"));
        (0..2).for_each(|y| tiles.paint(Plane::Collision, y, |x, _| (x == 1).then_some("#")));
        assert_eq!(tiles, map([" 1  what 12h 4", ""], ["é#.", ".#."]));
    }

    #[test]
    fn the_changes_of_a_row_are_those_of_its_words() {
        for (plane, words) in [(GROUND, ["1 ", "12  ", "é ", ". "]), (Plane::Collision, ["#", "o", "é", "."])] {
            let row = |length: usize, odd: usize| {
                let word = |x: usize| words[(x / 3 + usize::from(x == odd || x == 2 * odd)) % words.len()];
                TileRow::from(String::from_iter((0..length).map(word)).as_str())
            };
            for (length, odd) in [0, 40, 90, 99].into_iter().flat_map(|length| (0..90).map(move |odd| (length, odd))) {
                let (old, new, mut found) = (row(length, 1000), row(90, odd), Vec::new());
                let count = new.changes(&old, plane, |x, word| {
                    found.push((x, word));
                    Ok::<_, ()>(())
                });
                let mut before = old.cells(plane);
                let differs = |(_, word): &(usize, &str)| before.next().unwrap_or(TileRow::EMPTY) != *word;
                assert_eq!((count, found), (Ok(90), Vec::from_iter(new.cells(plane).enumerate().filter(differs))));
            }
        }
    }

    #[test]
    fn resizing_moves_and_crops_every_plane() {
        let mut tiles = map(["1 2 3", "4 5 6"], ["#..", "..o"]);
        tiles.resize((5, 3), (1, 1));
        assert_eq!(Vec::from_iter(tiles.cells(GROUND, 2).take(5)), [".", "4", "5", "6", "."]);
        tiles.resize((3, 2), (-2, -1));
        assert_eq!(tiles, map(["2 3 .", "5 6 ."], ["", ".o."]));
    }

    #[test]
    fn a_cell_is_written_as_it_is_read() {
        for word in ["0", "12h", "7dhv", "4294967295v"] {
            assert_eq!(TileCell::parse(word).unwrap().to_string(), word);
        }
        assert_eq!([".", "h", "1x", "-1"].map(TileCell::parse), [None; 4]);
    }
}
