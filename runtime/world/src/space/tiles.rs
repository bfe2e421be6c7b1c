//! Reading and changing a level's tiles as the game runs.

use std::{collections::BTreeMap, hash::Hash, sync::Arc};

use serde::{Deserialize, Serialize};
use wirework_graph::{Name, model::LevelId};
use wirework_vm::{Failure, Vec2};

use super::route::Charts;
use crate::{
    World,
    map::{Cell, Content, Flip, Grid, Map, Passage, Rect},
};

/// What graphs have done to the maps. A save keeps the changes alone, so the rest of a map follows a patch.
#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    maps: BTreeMap<LevelId, Arc<Edited>>,
}

#[derive(Clone, Debug)]
struct Edited {
    map: Map,
    charts: Charts,
    changes: Changes,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Changes {
    /// By layer and cell.
    tiles: BTreeMap<(Name, (i32, i32)), Option<u32>>,
    passages: BTreeMap<(i32, i32), Passage>,
}

#[doc(hidden)]
impl World {
    /// A level's map.
    #[inline]
    pub fn map(&self, level: Option<LevelId>) -> &Map {
        let Some(level) = level else { return &self.setting.places.no_map };
        self.space.edits.maps.get(&level).map_or(&self.setting.places.maps[level.index()], |edited| &edited.map)
    }

    pub(super) fn charts(&self, level: Option<LevelId>) -> Option<&Charts> {
        let edited = self.space.edits.maps.get(&level?).map(|edited| &edited.charts);
        edited.or(self.setting.places.charts.get(level?.index()))
    }

    /// The width and height of a level's cells, in pixels.
    pub fn cell_size(&self, level: Option<LevelId>) -> Vec2 {
        let (width, height) = self.map(level).tile_size;
        Vec2::new(width.max(1).into(), height.max(1).into())
    }

    /// The number of the tile in a cell of a layer, or of the topmost layer that has one there if `layer` is empty.
    pub fn tile(&self, level: Option<LevelId>, layer: &str, (x, y): (i32, i32)) -> Result<Option<u32>, Failure> {
        let map = self.map(level);
        let cell = match layer {
            "" => map.layers.iter().rev().find_map(|layer| layer.grid()?.get(x, y)),
            _ => grid(map, layer)?.1.get(x, y),
        };
        Ok(cell.and_then(|cell| map.tiles.get(cell.tile)?.number))
    }

    /// Puts a tile, or none, in a cell of a layer.
    pub fn set_tile(
        &mut self,
        level: Option<LevelId>,
        layer: &str,
        (x, y): (i32, i32),
        number: Option<u32>,
    ) -> Result<(), Failure> {
        let map = self.map(level);
        let (index, cells) = grid(map, layer)?;
        let bounds = cells.bounds();
        if !(bounds.columns().contains(&x) && bounds.rows().contains(&y)) {
            return Err(format!("the cell ({x}, {y}) is outside the layer `{layer}`").into());
        }
        let tile = |number| map.tiles.numbered(number).ok_or_else(|| format!("this level has no tile {number}"));
        let cell = number.map(tile).transpose()?.map(|tile| Cell { tile, flip: Flip::default() });
        let Edited { map, changes, .. } = self.edited(level)?;
        if let Content::Tiles(cells) = &mut map.layers[index].content {
            cells.set(x, y, cell);
        }
        changes.tiles.insert((map.layers[index].name.clone(), (x, y)), number);
        Ok(())
    }

    /// Whether anything of the map blocks in a cell. All that is outside the map does.
    pub fn is_blocked(&self, level: Option<LevelId>, (x, y): (i32, i32)) -> bool {
        let (map, size) = (self.map(level), self.cell_size(level));
        let cell = Rect::new((f64::from(x) * size.x, f64::from(y) * size.y), (size.x, size.y));
        map.blocks(cell) || !(map.bounds.is_empty() || map.pixel_bounds().overlaps(cell))
    }

    /// Has a cell block or not, whatever its tiles say.
    pub fn set_passage(&mut self, level: Option<LevelId>, (x, y): (i32, i32), passage: Passage) -> Result<(), Failure> {
        let bounds = self.map(level).bounds;
        if !(bounds.columns().contains(&x) && bounds.rows().contains(&y)) {
            return Err(format!("the cell ({x}, {y}) is outside the map").into());
        }
        let Edited { map, changes, .. } = self.edited(level)?;
        map.walls.paint(bounds, (x, y), passage);
        changes.passages.insert((x, y), passage);
        Ok(())
    }

    /// What graphs have done to a level's map, if anything, as a value that is equal for equal changes.
    pub fn map_edits(&self, level: LevelId) -> Option<impl Hash> {
        self.space.edits.maps.get(&level).map(|edited| &edited.changes)
    }

    pub(super) fn map_changes(&self) -> Vec<(Name, Changes)> {
        let edited = self.space.edits.maps.iter();
        edited
            .map(|(level, edited)| (self.setting.schema.levels.name(*level).clone(), edited.changes.clone()))
            .collect()
    }

    /// Makes saved changes again, and notes those that the maps no longer allow.
    pub(super) fn restore_maps(&mut self, saved: &[(Name, Changes)], notes: &mut Vec<String>) {
        for (name, Changes { tiles, passages }) in saved {
            let Some(level) = self.setting.schema.renamed_file(&self.setting.schema.levels, name) else {
                notes.push(format!("the level `{name}`, whose tiles had been changed, is gone"));
                continue;
            };
            let mut outcomes: Vec<_> =
                tiles.iter().map(|((layer, cell), tile)| self.set_tile(Some(level), layer, *cell, *tile)).collect();
            outcomes.extend(passages.iter().map(|(cell, passage)| self.set_passage(Some(level), *cell, *passage)));
            let failures = outcomes.into_iter().filter_map(Result::err);
            notes.extend(failures.map(|failure| format!("a change to the map of `{name}` is dropped: {failure}")));
        }
    }

    fn edited(&mut self, level: Option<LevelId>) -> Result<&mut Edited, Failure> {
        let level = level.ok_or("there is no level, so there is no map")?;
        let map = &self.setting.places.maps[level.index()];
        let fresh = || Arc::new(Edited { map: map.clone(), charts: Charts::default(), changes: Changes::default() });
        let edited = Arc::make_mut(self.space.edits.maps.entry(level).or_insert_with(fresh));
        edited.charts = Charts::default();
        Ok(edited)
    }
}

/// The lowest tile layer of a name, and its index.
fn grid<'a>(map: &'a Map, name: &str) -> Result<(usize, &'a Grid), Failure> {
    let layers =
        || map.layers.iter().enumerate().filter_map(|(index, layer)| Some((&layer.name, (index, layer.grid()?))));
    layers().find(|(own, _)| *own == name).map(|(_, found)| found).ok_or_else(|| {
        let names: Vec<_> = layers().map(|(own, _)| format!("`{own}`")).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("this level has no tile layer `{name}`: it has {known}").into()
    })
}
