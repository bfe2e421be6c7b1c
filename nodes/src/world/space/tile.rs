//! The cells of this object's level, or of the current one for an object of the whole game.

use wirework_graph::model::LevelId;
use wirework_vm::{Context, Failure, Library, Text, Vec2, node};
use wirework_world::{World, map::Passage};

use super::here;
use crate::world::level_around;

pub(super) fn register(library: &mut Library<World>) {
    library.add("tile.tile_at", tile());
    library.add("tile.set", set_tile());
    library.add("tile.is_blocked", is_blocked());
    library.add("tile.set_blocked", set_blocked());
    library.add("tile.is_clear", is_clear());
    library.add("tile.cell_at", cell_at());
    library.add("tile.cell_centre", cell_centre());
}

node! {
    /// The number of the tile in a cell, or -1. Without a `layer`, it is the topmost tile there.
    fn tile(cx: &Context<World>, cell: Vec2, layer: Text = "") -> Result<i64, Failure> {
        Ok(cx.host.tile(level(cx), &layer, whole(cell)?)?.map_or(-1, i64::from))
    }

    /// Puts a tile in a cell of a layer, or with -1 takes it away. What blocks there follows, and saves keep it.
    fn set_tile(cx: &mut Context<World>, cell: Vec2, layer: Text, tile: i64) -> Result<(), Failure> {
        let number = (tile != -1).then(|| u32::try_from(tile).map_err(|_| format!("this level has no tile {tile}")));
        let level = level(cx);
        cx.host.set_tile(level, &layer, whole(cell)?, number.transpose()?)
    }

    /// Whether the map blocks any part of a cell. Objects do not count.
    fn is_blocked(cx: &Context<World>, cell: Vec2) -> Result<bool, Failure> {
        Ok(cx.host.is_blocked(level(cx), whole(cell)?))
    }

    /// Has a cell block or not, whatever its tiles say.
    fn set_blocked(cx: &mut Context<World>, cell: Vec2, blocked: bool) -> Result<(), Failure> {
        let level = level(cx);
        cx.host.set_passage(level, whole(cell)?, if blocked { Passage::Wall } else { Passage::Open })
    }

    /// Whether no wall is on the line between two points.
    fn is_clear(cx: &Context<World>, from: Vec2 = here(), to: Vec2) -> bool {
        cx.host.is_clear(cx, cx.this(), from, to)
    }

    /// The column and row of a point. Feet on the line between two rows stand in the upper one.
    fn cell_at(cx: &Context<World>, position: Vec2 = here()) -> Vec2 {
        let size = cx.host.cell_size(level(cx));
        Vec2::new((position.x / size.x).floor(), (position.y / size.y).ceil() - 1.0)
    }

    /// The middle of a cell, in pixels.
    fn cell_centre(cx: &Context<World>, cell: Vec2) -> Vec2 {
        let size = cx.host.cell_size(level(cx));
        Vec2::new((cell.x.floor() + 0.5) * size.x, (cell.y.floor() + 0.5) * size.y)
    }
}

fn level(cx: &Context<World>) -> Option<LevelId> {
    level_around(cx, cx.this())
}

fn whole(Vec2 { x, y }: Vec2) -> Result<(i32, i32), Failure> {
    let is_cell = x.is_finite() && y.is_finite();
    if is_cell { Ok((x.floor() as i32, y.floor() as i32)) } else { Err(format!("a cell cannot be ({x}, {y})").into()) }
}
