//! A list to choose from: its entries, its cursor and its scrolling.

use serde::{Deserialize, Serialize};
use wirework_vm::{Failure, Text};

use super::{Bounds, Spot, line::MARGIN};
use crate::World;

/// One thing that can be chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its text as the graph gave it.
    pub source: Text,
    /// Its text as it shows.
    pub text: Text,
    /// What stands at its right, such as a price.
    pub right: Text,
    /// What shows beneath the list while it is highlighted.
    pub note: Text,
    /// A frame of the project's sheet of icons.
    pub icon: Option<u32>,
    /// Whether it can be chosen. It can be highlighted either way.
    pub is_enabled: bool,
    /// What the graph knows it by.
    pub number: u32,
}

/// What a graph asks of a menu.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The entries, whose texts are yet to be translated.
    pub entries: Vec<Entry>,
    /// What stands above them, or nothing.
    pub title: Text,
    /// The entry that is highlighted at first.
    pub index: usize,
    /// Entries side by side.
    pub columns: usize,
    /// Rows that show at once, or 0 for all that fit.
    pub rows: usize,
    /// Its whole width, or 0 to fit its entries or fill its panel.
    pub width: i32,
    /// Where it is.
    pub spot: Spot,
    /// Whether it has a panel of its own.
    pub has_panel: bool,
    /// Whether `cancel` closes it.
    pub can_cancel: bool,
}

/// A menu, or the options of a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    /// Along its rows.
    pub entries: Vec<Entry>,
    /// What stands above them, or nothing.
    pub title: Text,
    /// The highlighted entry. It is 0 if there is none.
    pub index: usize,
    /// Entries side by side: at least one.
    pub columns: usize,
    /// Whether it has a panel of its own.
    pub has_panel: bool,
    /// The room that each entry keeps for an icon, or 0.
    pub icon_size: i32,
    pub(super) spot: Spot,
    pub(super) can_cancel: bool,
    /// The first row that shows, and how many do.
    top: usize,
    rows: usize,
    width: i32,
    note_height: i32,
}

/// Where the parts of a menu are.
#[derive(Clone, Copy, Debug)]
pub struct MenuLayout {
    /// All of it.
    pub panel: Bounds,
    /// Its title, with the rule beneath.
    pub title: Bounds,
    /// The rows that show.
    pub list: Bounds,
    /// The highlighted entry's note, with the rule above.
    pub note: Bounds,
}

const MOST_ENTRIES: usize = 10_000;

impl Menu {
    /// Whether `cancel` closes it.
    pub fn can_cancel(&self) -> bool {
        self.can_cancel
    }

    /// The room for the cursor, at the left of each entry.
    pub const INDENT: i32 = 9;
    /// The room for a rule between two parts.
    pub const RULE: i32 = 5;

    /// `area` is the room that it is placed in.
    pub(super) fn new(world: &World, offer: Offer, area: Bounds) -> Result<Self, Failure> {
        let Offer { mut entries, title, index, columns, rows, width, spot, has_panel, can_cancel } = offer;
        if entries.len() > MOST_ENTRIES {
            return Err(format!("the menu has {} entries, and the limit is {MOST_ENTRIES}", entries.len()).into());
        }
        for entry in &mut entries {
            entry.text = world.showable(&entry.source)?;
            (entry.right, entry.note) = (world.showable(&entry.right)?, world.showable(&entry.note)?);
        }
        let has_icons = entries.iter().any(|entry| entry.icon.is_some());
        let icons = world.ui().icons.as_ref().map(|icons| i32::from(icons.size));
        let icon_size =
            if has_icons { icons.ok_or("the menu has icons, and `ui` names no sheet of them")? } else { 0 };
        let (index, columns) = (index.min(entries.len().saturating_sub(1)), columns.clamp(1, 64));
        let (title, top, note_height) = (world.showable(&title)?, 0, 0);
        let mut menu = Self {
            entries,
            title,
            index,
            columns,
            has_panel,
            icon_size,
            spot,
            can_cancel,
            top,
            rows,
            width,
            note_height,
        };
        menu.fit(world, area);
        menu.highlight(index);
        Ok(menu)
    }

    /// Where its parts are, in the room that it is placed in.
    pub fn layout(&self, world: &World, area: Bounds) -> MenuLayout {
        let (padding, rows) = (self.padding(world), self.rows as i32 * self.row_height(world));
        let title = if self.title.is_empty() { 0 } else { world.metrics().line_height + Self::RULE };
        let panel = self.spot.place((self.width, title + rows + self.note_height + 2 * padding), area);
        let title = Bounds { height: title, ..panel.inset(padding) };
        let list = Bounds { y: title.bottom(), height: rows, ..title };
        MenuLayout { panel, title, list, note: Bounds { y: list.bottom(), height: self.note_height, ..list } }
    }

    /// The entries that show, and where each is.
    pub fn cells(&self, list: Bounds) -> impl Iterator<Item = (usize, &Entry, Bounds)> {
        let columns = self.columns.max(1);
        let (width, height) = (list.width / columns as i32, list.height / self.rows.max(1) as i32);
        let shown = self.entries.iter().enumerate().skip(self.top * columns).take(self.rows * columns);
        shown.map(move |(index, entry)| {
            let (column, row) = ((index % columns) as i32, (index / columns - self.top) as i32);
            (index, entry, Bounds::new(list.x + column * width, list.y + row * height, width, height))
        })
    }

    /// Whether there are entries above those that show, and beneath them.
    pub fn has_more(&self) -> (bool, bool) {
        (self.top > 0, (self.top + self.rows) * self.columns < self.entries.len())
    }

    /// The entry that is a step from the highlighted one, going round. In one column, sideways is a page.
    pub(super) fn beside(&self, (right, down): (i8, i8)) -> usize {
        let (count, columns) = (self.entries.len().max(1), self.columns.max(1));
        let round = |at: usize, by: i8, count: usize| (at + count).wrapping_add_signed(by.into()) % count;
        let (row, column, rows) = (self.index / columns, self.index % columns, count.div_ceil(columns));
        let index = match (down, columns) {
            (0, 1) if rows <= self.rows => self.index,
            (0, 1) => self.index.saturating_add_signed(isize::from(right) * self.rows as isize),
            (0, _) => round(self.index, right, count),
            _ => round(row, down, rows) * columns + column,
        };
        index.min(count - 1)
    }

    /// Moves the cursor, and scrolls to it.
    pub(super) fn highlight(&mut self, index: usize) {
        let row = index / self.columns.max(1);
        (self.index, self.top) = (index, self.top.min(row).max((row + 1).saturating_sub(self.rows.max(1))));
    }

    /// Settles the width and the rows that were left open.
    fn fit(&mut self, world: &World, area: Bounds) {
        let (metrics, padding) = (world.metrics(), self.padding(world));
        let is_inside = !self.spot.inside.is_empty();
        let room = if is_inside { area } else { world.frame().inset(MARGIN) };
        let has_notes = self.entries.iter().any(|entry| !entry.note.is_empty());
        if self.width <= 0 && is_inside {
            self.width += room.width;
        } else if self.width <= 0 {
            let right = |entry: &Entry| if entry.right.is_empty() { 0 } else { metrics.width(&entry.right) + 12 };
            let widest = self.entries.iter().map(|entry| metrics.width(&entry.text) + right(entry)).max().unwrap_or(24);
            let cell = (Self::INDENT + self.icon_size + widest + 6).min(room.width);
            let inner =
                (cell * self.columns as i32).max(metrics.width(&self.title)).max(if has_notes { 140 } else { 0 });
            self.width = (inner + 2 * padding).min(room.width);
        }
        if has_notes {
            let heights = self.entries.iter().map(|entry| metrics.size(&entry.note, self.width - 2 * padding).1);
            self.note_height = heights.max().unwrap_or(0).min(4 * metrics.line_height) + Self::RULE;
        }
        let wanted = std::mem::take(&mut self.rows);
        let spare =
            room.height - self.layout(world, area).panel.height - self.spot.at.1.abs().saturating_sub(MARGIN).max(0);
        let most = (spare / self.row_height(world)).max(1) as usize;
        let needed = self.entries.len().div_ceil(self.columns).max(1);
        self.rows = if wanted == 0 { needed.min(most) } else { wanted.min(MOST_ENTRIES) };
    }

    fn padding(&self, world: &World) -> i32 {
        if self.has_panel { world.padding() } else { 0 }
    }

    fn row_height(&self, world: &World) -> i32 {
        (world.metrics().line_height + 1).max(self.icon_size)
    }
}
