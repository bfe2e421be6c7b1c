//! Moves a box until tiles, other boxes or the map's edge stop it.
//!
//! Only arithmetic that IEEE 754 defines exactly is used, so the result is the same on every platform.

use super::{Blocks, Map, Passage, Rect};

/// How a movement went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moved {
    /// How far the box went. Along an axis where nothing was in the way, exactly as far as was asked.
    pub by: (f64, f64),
    /// Whether something held it back across, and up or down.
    pub blocked: (bool, bool),
}

impl Map {
    /// Moves `body` by `delta`, sliding along what is in the way. Nothing is jumped, however thin it is.
    ///
    /// What the body already overlaps does not stop it, so it can walk out of a door that closed on it. A `delta` that
    /// is not finite moves nothing.
    pub fn sweep(&self, body: Rect, delta: (f64, f64), others: &[Rect]) -> Moved {
        let mut moved = Moved::default();
        if !(delta.0.is_finite() && delta.1.is_finite()) {
            return moved;
        }
        // Each leg goes across and then down. Short legs keep that staircase close to the straight line.
        let legs = (delta.0.abs().min(delta.1.abs()) / LEG).ceil().clamp(1.0, MOST_LEGS);
        for leg in 1..=legs as u32 {
            let share = f64::from(leg) / legs;
            let step = |total: f64, done: f64, blocked| if blocked { total / legs } else { total * share - done };

            let wanted = step(delta.0, moved.by.0, moved.blocked.0);
            let free = self.free_run(body.shifted(moved.by), Axis::X, wanted, others);
            moved.blocked.0 |= free != wanted;
            moved.by.0 = if moved.blocked.0 { moved.by.0 + free } else { delta.0 * share };

            let wanted = step(delta.1, moved.by.1, moved.blocked.1);
            let free = self.free_run(body.shifted(moved.by), Axis::Y, wanted, others);
            moved.blocked.1 |= free != wanted;
            moved.by.1 = if moved.blocked.1 { moved.by.1 + free } else { delta.1 * share };
        }
        moved
    }

    /// Whether a blocking tile shares more than an edge with `rect`.
    pub fn blocks(&self, rect: Rect) -> bool {
        let mut found = false;
        self.obstacles_near(rect, |obstacle| found |= obstacle.overlaps(rect.grown(-ROUNDING)));
        found
    }

    /// How much of `distance` the body can go along one axis.
    fn free_run(&self, body: Rect, axis: Axis, distance: f64, others: &[Rect]) -> f64 {
        if distance == 0.0 {
            return distance;
        }
        let path = body.union(body.shifted(if axis == Axis::X { (distance, 0.0) } else { (0.0, distance) }));
        // Seen this way, every movement is to the right.
        let turn = |rect: Rect| {
            let Rect { min, max } = if axis == Axis::X { rect } else { rect.transposed() };
            if distance > 0.0 { Rect { min, max } } else { Rect { min: (-max.0, min.1), max: (-min.0, max.1) } }
        };
        let body = turn(body);
        let mut free = distance.abs();
        let mut stop_at = |edge: f64| {
            let gap = edge - body.max.0;
            if gap >= -ROUNDING && gap < free {
                free = if gap > 0.0 { gap } else { 0.0 };
            }
        };
        if !self.bounds.is_empty() {
            stop_at(turn(self.pixel_bounds()).max.0);
        }
        let mut meet = |obstacle: Rect| {
            let obstacle = turn(obstacle);
            if obstacle.min.1 + ROUNDING < body.max.1 && body.min.1 + ROUNDING < obstacle.max.1 {
                stop_at(obstacle.min.0);
            }
        };
        others.iter().copied().for_each(&mut meet);
        self.obstacles_near(path.grown(ROUNDING), meet);
        free.copysign(distance)
    }

    /// Visits every blocking box that reaches into `rect`, and maybe some beside it.
    pub fn obstacles_near(&self, rect: Rect, mut visit: impl FnMut(Rect)) {
        self.walls.near(rect, self.tile_size, &mut visit);
        let size = (f64::from(self.tile_size.0), f64::from(self.tile_size.1));
        for layer in self.layers.iter().filter(|layer| layer.blocks != Some(false)) {
            let Some(grid) = layer.grid() else { continue };
            let offset = (f64::from(layer.offset.0), f64::from(layer.offset.1));
            let near = rect.shifted((-offset.0, -offset.1)).grown(self.tiles.block_reach());
            let (columns, rows) = grid.bounds().cells_under(near, self.tile_size);
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let Some(cell) = grid.get(x, y) else { continue };
                let Some(tile) = self.tiles.get(cell.tile) else { continue };
                let room = Rect::new((f64::from(x) * size.0, f64::from(y) * size.1), size).shifted(offset);
                match if layer.blocks == Some(true) { &Blocks::Cell } else { &tile.blocks } {
                    Blocks::Nothing => {}
                    _ if self.walls.passage(x, y) == Some(Passage::Open) => {}
                    Blocks::Cell => visit(room),
                    Blocks::Boxes(boxes) => {
                        let top = room.max.1 - f64::from(cell.flip.size(tile.size).1);
                        let corner = (room.min.0 + f64::from(tile.offset.0), top + f64::from(tile.offset.1));
                        boxes.iter().for_each(|part| visit(cell.flip.rect(*part, tile.size).shifted(corner)));
                    }
                }
            }
        }
    }
}

/// An overlap of fewer pixels than this counts as touching.
const ROUNDING: f64 = 1.0 / 65536.0;
/// The furthest, in pixels, that a movement strays from its line, unless it has too many legs.
const LEG: f64 = 2.0;
/// Bounds the work of one movement.
const MOST_LEGS: f64 = 256.0;

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    X,
    Y,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::*;
    use super::ROUNDING;

    /// Cells of 16 pixels: `#` is a wall, `[` a post along its cell's left side, and `_` that post flipped to the bottom.
    fn map(rows: &[&str]) -> Map {
        let bounds = Area { x: 0, y: 0, width: rows[0].len() as u32, height: rows.len() as u32 };
        let mut grid = Grid::new(bounds);
        for (row, y) in rows.iter().zip(0..) {
            for (sign, x) in row.chars().zip(0..) {
                let flip = Flip { diagonal: sign == '_', vertical: sign == '_', horizontal: false };
                let tile = TileId(".#[".find(sign).unwrap_or(2) as u32);
                grid.set(x, y, Some(Cell { tile, flip }));
            }
        }
        let post = Blocks::Boxes(vec![Rect::new((0.0, 0.0), (2.0, 16.0))]);
        let tiles =
            [Blocks::Nothing, Blocks::Cell, post].map(|blocks| Tile { size: (16, 16), blocks, ..Tile::default() });
        let tiles = Tiles::new(Vec::new(), tiles.into(), (16, 16)).into();
        Map { bounds, tiles, layers: vec![Layer::new("all", Content::Tiles(grid))], ..Map::default() }
    }

    fn body(x: f64, y: f64) -> Rect {
        Rect::new((x, y), (8.0, 8.0))
    }

    #[test]
    fn a_body_slides_along_a_wall_past_its_seams() {
        let moved = map(&["....", "####"]).sweep(body(0.0, 4.0), (40.1, 30.0), &[]);
        assert_eq!(moved, Moved { by: (40.1, 4.0), blocked: (false, true) });
    }

    #[test]
    fn no_speed_jumps_a_thin_post_another_box_or_the_edge() {
        let map = map(&["...[.."]);
        assert_eq!(map.sweep(body(0.0, 0.0), (1e300, 0.0), &[]).by, (40.0, 0.0));
        assert_eq!(map.sweep(body(80.0, 0.0), (-1e9, 0.0), &[]).by, (-30.0, 0.0));
        assert_eq!(map.sweep(body(0.0, 0.0), (1e9, 0.0), &[Rect::new((20.0, 7.0), (0.0, 1.0))]).by, (12.0, 0.0));
        assert_eq!(map.sweep(body(4.0, 4.0), (-1e9, 1e9), &[]).by, (-4.0, 4.0));
        assert_eq!(map.sweep(body(4.0, 4.0), (f64::NAN, 1.0), &[]), Moved::default());
    }

    #[test]
    fn a_long_diagonal_meets_what_is_on_its_line_only() {
        assert_eq!(map(&["...#", "....", "....", "#..."]).sweep(body(0.0, 0.0), (52.0, 52.0), &[]).by, (52.0, 52.0));
        assert_ne!(map(&["...", ".#.", "..."]).sweep(body(0.0, 0.0), (36.0, 36.0), &[]).by, (36.0, 36.0));
    }

    #[test]
    fn boxes_flip_with_their_tile() {
        assert_eq!(map(&[".", "_", "."]).sweep(body(4.0, 0.0), (0.0, 40.0), &[]).by, (0.0, 22.0));
    }

    #[test]
    fn a_body_walks_out_of_what_it_overlaps() {
        assert_eq!(Map::default().sweep(body(0.0, 0.0), (20.0, 0.0), &[body(4.0, 4.0)]).by, (20.0, 0.0));
    }

    #[test]
    fn a_layer_overrules_its_tiles_and_moves_them() {
        let mut map = map(&[".#"]);
        let blocked = |map: &Map| [4.0, 20.0].map(|x| map.blocks(body(x, 4.0)));
        assert_eq!(blocked(&map), [false, true]);
        map.layers[0].offset = (-16, 0);
        assert_eq!(blocked(&map), [true, false]);
        map.layers[0].blocks = Some(false);
        assert_eq!(blocked(&map), [false, false]);
        (map.layers[0].blocks, map.layers[0].offset, map.layers[0].visible) = (Some(true), (0, 0), false);
        assert_eq!(blocked(&map), [true, true]);
    }

    proptest! {
        #[test]
        fn no_walk_enters_a_wall_or_leaves_the_room(
            size in (0.1..15.0, 0.1..15.0),
            steps in prop::collection::vec((-70.0..70.0, -70.0..70.0), 1..40),
        ) {
            let map = map(&[".#....", "#..#.[", "#..._[", "#.#..[", "######"]);
            let mut feet = (24.0, 47.5);
            for step in steps {
                let by = map.sweep(Rect::standing(feet, size), step, &[]).by;
                feet = (feet.0 + by.0, feet.1 + by.1);
                prop_assert!(!map.blocks(Rect::standing(feet, size)));
                prop_assert!(feet.0 > 16.0 && feet.0 < 96.0 && feet.1 > 0.0 && feet.1 < 64.0 + ROUNDING);
            }
        }
    }
}
