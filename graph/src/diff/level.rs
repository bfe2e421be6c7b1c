//! The changes to a level. Its cells are compared one by one, after following any resizing and renaming.

use super::{
    Diff, Drawable, Sign,
    graph::{paired, sign},
};
use crate::{
    Name,
    document::{Level, Plane, TileMap, TileRow},
    picture::{Dot, Plan},
};

pub(super) fn compare(diff: &mut Diff, [mut old, new]: [Level; 2]) {
    if let (Some(before), Some(after)) = (&mut old.tiles, &new.tiles) {
        for (from, to) in renamed_layers(before, after) {
            diff.add(Sign::Changed, format!("layer {from}, name: {from} → {to}"));
            before.layers.iter_mut().filter(|layer| layer.name == from).for_each(|layer| layer.name = to.clone());
        }
    }
    if let Some((resizing, tiles)) = Resizing::between(&old, &new).zip(old.tiles.as_ref()) {
        let (Resizing { size, shift }, before) = (resizing, tiles.size);
        let moved =
            if shift == (0, 0) { String::new() } else { format!(", which moves everything by {shift:?} cells") };
        diff.add(Sign::Changed, format!("size: {before:?} → {size:?}{moved}"));
        resizing.apply(&mut old);
    }
    diff.entries(&[&old, &new].map(without_cells));

    let mut plan = Plan::of(&new);
    for (id, placements) in paired([&old.objects, &new.objects]) {
        let [from, to] = placements.map(|placement| Some(placement?.at));
        let (way, colour) = ([from.or(to), to.or(from)].map(Option::unwrap_or_default), sign(placements).colour());
        plan.objects.insert(id.clone(), Dot { way, colour: Some(colour) });
    }
    let blank = new.tiles.as_ref().map(|tiles| TileMap::new((0, 0), tiles.tile_size));
    let maps = old.tiles.as_ref().or(blank.as_ref()).zip(new.tiles.as_ref());
    for (plane, cells) in maps.into_iter().flat_map(|(old, new)| changed_cells(old, new)) {
        const MOST_LISTED: usize = 6;
        let plane = plane.map_or("collision".into(), |name| format!("layer {name}"));
        if cells.len() <= MOST_LISTED {
            cells.iter().for_each(|Cell { at, old, new }| {
                diff.add(Sign::Changed, format!("{plane}, cell {at:?}: {old} → {new}"))
            });
        } else {
            let corner = |pick: fn(usize, usize) -> usize| {
                cells.iter().fold(cells[0].at, |a, b| (pick(a.0, b.at.0), pick(a.1, b.at.1)))
            };
            diff.add(
                Sign::Changed,
                format!("{plane}: {} cells between {:?} and {:?}", cells.len(), corner(usize::min), corner(usize::max)),
            );
        }
        let filled = |word| (word != TileRow::EMPTY).then_some(());
        plan.cells.extend(
            cells.iter().map(|cell| ((cell.at.1, cell.at.0), sign([filled(cell.old), filled(cell.new)]).colour())),
        );
    }
    diff.drawable = if diff.changes.is_empty() { Drawable::Nothing } else { Drawable::Level(plan) };
}

fn without_cells(level: &Level) -> Level {
    Level { tiles: level.tiles.as_ref().map(TileMap::without_cells), ..level.clone() }
}

/// A cell that differs.
pub(crate) struct Cell<'a> {
    /// Its column and row.
    pub at: (usize, usize),
    pub old: &'a str,
    pub new: &'a str,
}

/// The cells that differ in each of the new map's layers, and then in its collision, which has no name.
pub(crate) fn changed_cells<'a>(old: &'a TileMap, new: &'a TileMap) -> Vec<(Option<&'a Name>, Vec<Cell<'a>>)> {
    let cells = |(name, plane, [before, after]): Pair<'a>| {
        let mut cells = Vec::new();
        for y in (0..before.len().max(after.len())).filter(|y| before.get(*y) != after.get(*y)) {
            let words =
                [before, after].map(|rows| Vec::from_iter(rows.get(y).into_iter().flat_map(|row| row.cells(plane))));
            for x in 0..words[0].len().max(words[1].len()) {
                let [old, new] = words.each_ref().map(|words| words.get(x).copied().unwrap_or(TileRow::EMPTY));
                cells.extend((old != new).then_some(Cell { at: (x, y), old, new }));
            }
        }
        (name, cells)
    };
    planes(old, new).map(cells).collect()
}

/// A plane's name, and its old and new rows.
type Pair<'a> = (Option<&'a Name>, Plane, [&'a [TileRow]; 2]);

fn planes<'a>(old: &'a TileMap, new: &'a TileMap) -> impl Iterator<Item = Pair<'a>> {
    let layers = new.layers.iter().enumerate().map(|(index, layer)| {
        let before = old.layers.get(index).into_iter().chain(&old.layers).find(|old| old.name == layer.name);
        (Some(&layer.name), Plane::Layer(index), [before.map_or(&[][..], |old| &old.rows), &layer.rows])
    });
    layers.chain([(None, Plane::Collision, [&old.collision[..], &new.collision])])
}

/// The old and new name of each layer that has another name in the same place, and at least half of its rows as before.
pub(crate) fn renamed_layers(old: &TileMap, new: &TileMap) -> Vec<(Name, Name)> {
    let has = |map: &TileMap, name: &Name| map.layers.iter().any(|layer| layer.name == *name);
    let pairs = old.layers.iter().zip(&new.layers).filter(|(before, after)| {
        let same = before.rows.iter().zip(&after.rows).filter(|(a, b)| a == b).count();
        !has(new, &before.name) && !has(old, &after.name) && 2 * same >= before.rows.len()
    });
    pairs.map(|(before, after)| (before.name.clone(), after.name.clone())).collect()
}

/// A map's new size, and how many cells right and down its contents have moved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Resizing {
    size: (u32, u32),
    shift: (i32, i32),
}

impl Resizing {
    /// Of the ways to resize that keep an edge or the middle in place, the one after which most tiles and objects are
    /// where they should be. There is none if the size is the same, or if two ways do equally well.
    pub fn between(old: &Level, new: &Level) -> Option<Self> {
        /// Beyond any map that can be played, so that a wrong size takes no memory.
        const MOST_CELLS: u64 = 1 << 26;
        let (before, after) = (old.tiles.as_ref()?, new.tiles.as_ref()?);
        let is_sane = |(width, height): (u32, u32)| u64::from(width.max(16)) * u64::from(height.max(16)) <= MOST_CELLS;
        if before.size == after.size || !is_sane(before.size) || !is_sane(after.size) {
            return None;
        }
        let shifts = |old: u32, new: u32| {
            let growth = new as i32 - old as i32;
            std::collections::BTreeSet::from([0, growth / 2, growth])
        };
        let (across, down) = (shifts(before.size.0, after.size.0), shifts(before.size.1, after.size.1));
        let ways = across.iter().flat_map(|x| down.iter().map(|y| Self { size: after.size, shift: (*x, *y) }));
        let mut ways = Vec::from_iter(ways.map(|way| (way.misfits(old, new), way)));
        ways.sort_by_key(|(misfits, _)| *misfits);
        ways.first().filter(|best| ways.get(1).is_none_or(|next| best.0 < next.0)).map(|(_, way)| *way)
    }

    /// Resizes as the editor does.
    pub fn apply(self, level: &mut Level) {
        let Some(tiles) = &mut level.tiles else { return };
        tiles.resize(self.size, self.shift);
        let by = (
            f64::from(self.shift.0) * f64::from(tiles.tile_size.0),
            f64::from(self.shift.1) * f64::from(tiles.tile_size.1),
        );
        level.objects.values_mut().for_each(|placement| placement.at = (placement.at.0 + by.0, placement.at.1 + by.1));
    }

    /// Whether a cell of the old map is in the new one.
    pub fn keeps(self, (x, y): (usize, usize)) -> bool {
        let is_within = |at: usize, shift: i32, size: u32| {
            at.checked_add_signed(shift as isize).is_some_and(|at| at < size as usize)
        };
        is_within(x, self.shift.0, self.size.0) && is_within(y, self.shift.1, self.size.1)
    }

    /// How many of the old level's cells and objects are not where this would have put them.
    fn misfits(self, old: &Level, new: &Level) -> usize {
        let mut resized = old.clone();
        self.apply(&mut resized);
        let objects = resized.objects.iter().filter(|(id, it)| new.objects.get(*id).is_some_and(|new| new.at != it.at));
        let maps = resized.tiles.iter().zip(&new.tiles);
        let cells = maps.flat_map(|(old, new)| changed_cells(old, new)).flat_map(|(_, cells)| cells);
        objects.count() + cells.filter(|cell| cell.old != TileRow::EMPTY).count()
    }
}
