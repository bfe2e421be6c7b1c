//! What the view and its panels read a level from, and send their changes through.

use wirework_graph::{
    Name,
    document::{Graph, Level, TileMap},
    edit::{Edit, History},
    model::LevelId,
};

use super::bare;
use crate::{
    command::{Command, Commands},
    dialog::Dialog,
    form,
    project::Project,
};

/// The level as the project has it, and the way to change that.
pub struct Stage<'a> {
    pub(super) project: &'a Project,
    pub(super) file: &'a Name,
    pub(super) level: &'a Level,
    pub(super) commands: &'a mut Commands,
}

impl<'a> Stage<'a> {
    /// Gives none unless the file is a level that parses.
    pub fn new(project: &'a Project, file: &'a Name, commands: &'a mut Commands) -> Option<Self> {
        Some(Self { project, file, level: project.documents().levels.get(file)?, commands })
    }

    pub(super) fn id(&self) -> Option<LevelId> {
        self.project.schema().levels.exact(bare(self.file))
    }

    /// The level's own tiles, unless a Tiled map stands in for them.
    pub(super) fn tiles(&self) -> Option<&'a TileMap> {
        self.level.tiles.as_ref().filter(|_| self.level.map.is_none())
    }

    /// Says whether that is a change.
    pub(super) fn put(&mut self, level: Level) -> bool {
        // Only a level with a number that is not equal to itself has to be compared as text, which is slow.
        let differs = level != *self.level && (self.level.clone() == *self.level || form::differs(self.level, &level));
        if differs {
            self.commands.push(Command::Put(self.file.clone(), level.into()));
        }
        differs
    }

    pub(super) fn put_tiles(&mut self, tiles: TileMap) {
        if Some(&tiles) != self.tiles() {
            self.change(|level| level.tiles = Some(tiles));
        }
    }

    pub(super) fn change<R>(&mut self, change: impl FnOnce(&mut Level) -> R) -> R {
        let mut level = self.level.clone();
        let outcome = change(&mut level);
        self.put(level);
        outcome
    }

    pub(super) fn change_tiles(&mut self, change: impl FnOnce(&mut TileMap)) {
        self.change(|level| level.tiles.as_mut().map(change));
    }

    /// Changes a graph, or says why that cannot be done. `graph` is as the project has it, or is about to.
    pub(super) fn edit_graph(&mut self, file: &Name, mut graph: Graph, edits: Vec<Edit>) {
        let mut history = History::default();
        self.commands.push(match edits.into_iter().try_for_each(|edit| history.apply(&mut graph, edit)) {
            Ok(()) => Command::Put(file.clone(), graph.into()),
            Err(error) => Command::Ask(Dialog::Failed(error.to_string())),
        });
    }
}
