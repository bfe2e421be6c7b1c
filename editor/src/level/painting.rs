//! The tile tools.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use wirework_graph::document::{Plane, TileMap, TileRow};

use super::{
    LevelView, Stage,
    action::Tool,
    overlay,
    pointer::Drag,
    stamp::{self, Block, Cell, Cover, Stamp},
};

/// What becomes of a rectangle of cells when its drag ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sweep {
    Paint,
    Erase,
    Pick,
}

/// The words of the collision's cells.
pub const WALL: &str = "#";
pub const OPEN: &str = "o";

impl LevelView {
    pub(super) fn press_tiles(&mut self, stage: &mut Stage<'_>, at: Pos2, is_secondary: bool, draws_line: bool) {
        let (cell, plane) = (self.cell_at(at), self.plane());
        let sweep = match self.tool {
            Tool::Eraser if is_secondary => Some(Sweep::Erase),
            tool if is_secondary || tool == Tool::Picker => Some(Sweep::Pick),
            Tool::Rectangle => Some(Sweep::Paint),
            _ => None,
        };
        // The status bar says why for as long as that holds.
        if sweep != Some(Sweep::Pick) && self.objection(stage).is_some() {
            return;
        }
        match sweep {
            Some(sweep) => self.drag = Some(Drag::Sweep(sweep, cell, cell)),
            None if self.tool == Tool::Fill => {
                stage.change_tiles(|tiles| self.ink().paint(tiles, plane, cell, &Cover::flood(tiles, plane, cell)));
            }
            None => {
                let origin = self.stroke_end.filter(|_| draws_line).unwrap_or(cell);
                self.stroke(stage, origin, origin, cell);
            }
        }
    }

    /// Goes on with a stroke that began at `origin`.
    pub(super) fn stroke(&mut self, stage: &Stage<'_>, origin: Cell, from: Cell, to: Cell) {
        let (ink, plane) = (self.ink(), self.plane());
        let mut blocks = Vec::from_iter(stamp::line(from, to).map(|cell| self.nib(origin, cell)));
        blocks.dedup();
        if let Some(tiles) = &mut self.draft(stage).tiles {
            ink.paint(tiles, plane, origin, &Cover::of(tiles, blocks));
        }
        (self.drag, self.stroke_end) = (Some(Drag::Stroke(origin, to)), Some(to));
    }

    pub(super) fn end_sweep(&mut self, stage: &mut Stage<'_>, sweep: Sweep, block: Block) {
        let plane = self.plane();
        if sweep != Sweep::Pick {
            let ink = if sweep == Sweep::Erase { Stamp::default() } else { self.ink() };
            return stage.change_tiles(|tiles| ink.paint(tiles, plane, block.corner(), &Cover::of(tiles, [block])));
        }
        let Some(tiles) = stage.tiles() else { return };
        let (width, height) = block.within(tiles).size();
        if width * height > 256 * 256 {
            self.refusal = Some("That is too many tiles to pick. The most is 256 by 256.");
            return;
        }
        let pick = |plane| Some((plane, Stamp::pick(tiles, plane, &block)?)).filter(|(_, stamp)| !stamp.is_empty());
        let shown = (0..tiles.layers.len()).rev().filter(|index| !tiles.layers[*index].hidden);
        // The picker takes the tile that shows, whichever layer that is on.
        let topmost = || shown.map(Plane::Layer).find_map(pick);
        let picked = match plane {
            Plane::Collision => Stamp::pick(tiles, plane, &block).map(|stamp| (plane, stamp)),
            _ if self.tool == Tool::Picker && block.size() == (1, 1) => topmost(),
            _ => pick(plane).or_else(topmost),
        };
        if let Some((plane, stamp)) = picked {
            (self.plane, self.fields.seeks_tiles) = (Some(plane), true);
            self.fields.tileset = stamp
                .tiles()
                .find_map(|tile| super::tilesets::owner(tiles, tile.number))
                .unwrap_or(self.fields.tileset);
            self.take_up(stamp);
        }
    }

    /// Makes these the tiles to paint with, and changes to a tool that suits them.
    pub(super) fn take_up(&mut self, stamp: Stamp) {
        self.use_tool(match self.painted_with {
            Some(tool @ (Tool::Rectangle | Tool::Fill)) => tool,
            _ if stamp.size() == (1, 1) => Tool::Brush,
            _ => Tool::Stamp,
        });
        if self.plane() == Plane::Collision { self.sign = Some(stamp) } else { self.stamp = stamp }
    }

    /// Why the tool cannot paint, if it cannot.
    pub(super) fn objection(&self, stage: &Stage<'_>) -> Option<&'static str> {
        let Some(tiles) = stage.tiles() else {
            return Some(match stage.level.map {
                Some(_) => "This level's tiles come from a Tiled map. Paint them in Tiled, and they change here.",
                None => "This level has no tiles. Give it some in its settings.",
            });
        };
        if self.bounds().is_none() {
            return Some("This level's size is not allowed. Change it in its settings.");
        }
        let Plane::Layer(index) = self.plane() else { return None };
        match tiles.layers.get(index) {
            None => Some("There is no layer to paint on. Add one with + in the Outline."),
            Some(layer) if layer.locked => Some("This layer is locked."),
            Some(layer) if layer.hidden => Some("This layer is hidden."),
            _ if self.tool == Tool::Eraser => None,
            _ if tiles.tilesets.is_empty() => Some("Import a tileset first, in the Inspector."),
            _ => self.stamp.is_empty().then_some("Choose a tile first, in the Inspector."),
        }
    }

    pub(super) fn cell_size(&self) -> Vec2 {
        let (width, height) = self.picture.easel().map().tile_size;
        vec2(width as f32, height as f32)
    }

    pub(super) fn cell_at(&self, at: Pos2) -> Cell {
        let cell = (at.to_vec2() / self.cell_size()).floor();
        (cell.x as i32, cell.y as i32)
    }

    /// Shows what a click, or the end of the drag, would paint.
    pub(super) fn paint_ghost(&mut self, painter: &Painter, stage: &Stage<'_>) {
        const MOST_TILES: usize = 4096;
        let (Some(tiles), cell) = (stage.tiles(), self.cursor.map(|at| self.cell_at(at))) else { return };
        let (block, origin, has_tiles) = match (&self.drag, cell) {
            (&Some(Drag::Sweep(sweep, from, to)), _) => {
                let block = Block::between(from, to);
                (block.clone(), block.corner(), sweep == Sweep::Paint)
            }
            (&Some(Drag::Stroke(origin, last)), _) => (self.nib(origin, last), origin, false),
            (None, Some(cell)) => (self.nib(cell, cell), cell, !matches!(self.tool, Tool::Eraser | Tool::Picker)),
            _ => return,
        };
        let (block, ink) = (block.within(tiles), self.ink());
        let (width, height) = block.size();
        let rect = self.rect_of(&block);
        let is_refused = self.drag.is_none() && self.tool != Tool::Picker && self.objection(stage).is_some();
        if width * height == 0 {
            return;
        } else if has_tiles && !is_refused && width * height <= MOST_TILES {
            for cell in block.cells() {
                let word = ink.word((cell.0 - origin.0, cell.1 - origin.1));
                self.paint_word(painter, (stage, tiles), word, self.rect_of(&Block::between(cell, cell)));
            }
        } else {
            painter.rect_filled(rect, 0.0, Color32::from_white_alpha(28));
        }
        let colour = if is_refused { overlay::WRONG } else { Color32::WHITE };
        painter.rect_stroke(rect.expand(1.0), 0.0, Stroke::new(1.0, overlay::SHADE), StrokeKind::Outside);
        painter.rect_stroke(rect, 0.0, Stroke::new(1.0, colour), StrokeKind::Outside);
        if matches!(self.drag, Some(Drag::Sweep(..))) && width * height > 1 {
            let at = rect.intersect(self.camera.view).center_bottom() + vec2(0.0, 5.0);
            overlay::tag(painter, at, Align2::CENTER_TOP, &format!("{width} × {height}"), Color32::WHITE);
        }
    }

    fn paint_word(&mut self, painter: &Painter, (stage, tiles): (&Stage<'_>, &TileMap), word: &str, cell: Rect) {
        match word {
            TileRow::EMPTY => {}
            WALL => _ = painter.rect_filled(cell, 0.0, overlay::WRONG.gamma_multiply(0.5)),
            OPEN => _ = painter.rect_filled(cell, 0.0, overlay::ENTRY.gamma_multiply(0.5)),
            _ => {
                let map = self.picture.easel().map();
                if let Some(tile) = self.sheets.tile(painter.ctx(), stage.project, (tiles, map), word) {
                    tile.paint(painter, cell.left_bottom(), self.camera.scale(), 0.8);
                }
            }
        }
    }

    /// What the tool paints with.
    pub(super) fn ink(&self) -> Stamp {
        match self.plane() {
            _ if self.tool == Tool::Eraser => Stamp::default(),
            Plane::Collision => self.sign.clone().unwrap_or_else(|| Stamp::one(WALL)),
            Plane::Layer(_) => self.stamp.clone(),
        }
    }

    /// What the tool covers when it is at a cell. A stamp goes in whole steps from where its stroke began.
    fn nib(&self, origin: Cell, cell: Cell) -> Block {
        let side = i32::from(self.breadth) + 1;
        match self.tool {
            Tool::Brush | Tool::Eraser => Block::at((cell.0 - (side - 1) / 2, cell.1 - (side - 1) / 2), (side, side)),
            Tool::Stamp => {
                let size = if self.plane() == Plane::Collision { self.ink().size() } else { self.stamp.size() };
                let along = |origin: i32, at: i32, size: i32| at - (at - origin).rem_euclid(size);
                Block::at((along(origin.0, cell.0, size.0), along(origin.1, cell.1, size.1)), size)
            }
            _ => Block::between(cell, cell),
        }
    }

    /// Where a block is on the screen.
    fn rect_of(&self, Block { columns, rows }: &Block) -> Rect {
        let corner = |x: i32, y: i32| (pos2(x as f32, y as f32).to_vec2() * self.cell_size()).to_pos2();
        self.camera.to_screen() * Rect::from_min_max(corner(columns.start, rows.start), corner(columns.end, rows.end))
    }
}
