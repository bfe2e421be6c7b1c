//! The tools that add placements: prefabs, spawn points, regions and paths.

use egui::{Align2, Color32, Context, DragAndDrop, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use wirework_graph::{
    Name,
    document::{Placement, Plane, Shape},
};

use super::{
    DraggedFile, LevelView, Stage,
    action::Tool,
    figure::{self, REACH},
    objects,
    overlay::{self, MARKER, REGION, ROUTE},
    pointer::Drag,
    stamp::Stamp,
    tilesets,
};
use crate::{command::Command, dialog::Dialog, project::Kind, thumbnails::Thumbnails};

/// A path that is being drawn.
#[derive(Default)]
pub struct Trail {
    pub points: Vec<Pos2>,
    /// The placement that it began on, and is for.
    owner: Option<Name>,
}

impl LevelView {
    /// Adds a placement of a prefab, or else a spawn point. The first spawn point is where the player starts.
    pub(super) fn place(&mut self, ctx: &Context, stage: &mut Stage<'_>, prefab: Option<Name>, at: Pos2) {
        let placement =
            Placement { prefab: prefab.clone(), at: objects::pair(self.footing(ctx, at)), ..Placement::default() };
        let id = stage.change(|level| {
            let is_entry = prefab.is_none() && level.entry.is_none();
            let id =
                objects::add(level, prefab.as_deref().unwrap_or(if is_entry { "start" } else { "spot" }), placement);
            level.entry = level.entry.take().or(is_entry.then(|| id.clone()));
            id
        });
        self.select([id]);
    }

    /// A click makes a region of one cell.
    pub(super) fn place_region(&mut self, ctx: &Context, stage: &mut Stage<'_>, from: Pos2, to: Pos2) {
        let (mut placement, region) = (Placement::default(), self.region(ctx, from, to));
        objects::set_region(&mut placement, region.min, region.max);
        self.select([stage.change(|level| objects::add(level, "region", placement))]);
        self.use_tool(Tool::Select);
    }

    /// Adds a point to the path that is being drawn. A click on its first or last point ends it.
    pub(super) fn extend_trail(&mut self, ctx: &Context, stage: &mut Stage<'_>, at: Pos2) {
        let snapped = self.snapped(ctx, at);
        let is_on = |point: &Pos2| *point == snapped || point.distance(at) * self.camera.scale() <= REACH;
        match &self.trail.points[..] {
            [] => {
                let walker = self.figure_at(at).map(|index| &self.figures[index]);
                let walker = walker.filter(|figure| figure.prefab.is_some() && !figure.is_tiled && !figure.is_region());
                let points = vec![walker.map_or(snapped, |figure| figure.at)];
                self.trail = Trail { points, owner: walker.map(|figure| figure.id.clone()) };
            }
            [only] if is_on(only) => {}
            [.., last] if is_on(last) => self.end_trail(stage, Shape::Path),
            [first, _, _, ..] if is_on(first) => self.end_trail(stage, Shape::Loop),
            _ => self.trail.points.push(snapped),
        }
    }

    pub(super) fn end_trail(&mut self, stage: &mut Stage<'_>, shape: fn(Vec<(f64, f64)>) -> Shape) {
        let Trail { points, owner } = std::mem::take(&mut self.trail);
        let [first, _, ..] = points[..] else { return };
        let shape = Some(shape(points.iter().map(|point| objects::pair(*point - first.to_vec2())).collect()));
        let id = stage.change(|level| match owner.and_then(|id| Some((level.objects.get_mut(&id)?, id))) {
            Some((placement, id)) => {
                placement.shape = shape;
                id
            }
            None => objects::add(level, "path", Placement { at: objects::pair(first), shape, ..Placement::default() }),
        });
        self.select([id]);
        self.use_tool(Tool::Select);
    }

    /// Takes a prefab or an image from the browser, or an image from another program.
    pub(super) fn take_drops(&mut self, ctx: &Context, stage: &mut Stage<'_>) {
        let files = ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        for path in files.into_iter().filter_map(|file| file.path) {
            self.import(stage, &path);
        }
        let Some(at) = self.cursor.filter(|_| ctx.input(|input| input.pointer.any_released())) else { return };
        let Some(dropped) = DragAndDrop::take_payload::<DraggedFile>(ctx) else { return };
        Self::take_keys(ctx);
        if let Some(prefab) = prefab_name(stage, &dropped.0) {
            self.use_tool(Tool::Select);
            self.place(ctx, stage, Some(prefab), at);
        } else if wirework_graph::paths::ends_in(&dropped.0, ".png") {
            self.import(stage, dropped.0.as_str().as_ref());
        }
    }

    /// Makes a tileset of an image, or shows the one that the level has of it.
    pub(super) fn import(&mut self, stage: &mut Stage<'_>, path: &std::path::Path) {
        let project = stage.project;
        let tiles = stage.tiles().ok_or_else(|| "Only a level with tiles of its own has tilesets.".into());
        match tiles.and_then(|tiles| Ok((tiles, tilesets::import(project, path)?))) {
            Ok((tiles, image)) => {
                let known = tiles.tilesets.iter().position(|tileset| tileset.image == image);
                self.fields.tileset = known.unwrap_or(tiles.tilesets.len());
                if known.is_none() {
                    stage.change_tiles(|tiles| {
                        let first = tilesets::add(project, tiles, self.picture.easel().map(), image);
                        self.stamp = Stamp::one(&first.to_string());
                    });
                }
                self.plane.take_if(|plane| *plane == Plane::Collision);
                self.use_tile_tool();
            }
            Err(problem) => stage.commands.push(Command::Ask(Dialog::Failed(problem))),
        }
    }

    /// Shows what a click or a drop would add.
    pub(super) fn paint_prospect(&self, painter: &Painter, stage: &Stage<'_>, thumbnails: &mut Thumbnails) {
        let (ctx, to_screen) = (painter.ctx(), self.camera.to_screen());
        let mut trail = Vec::from_iter(self.trail.points.iter().map(|point| to_screen * *point));
        if self.tool == Tool::Path {
            trail.extend(self.cursor.map(|at| to_screen * self.snapped(ctx, at)));
            overlay::route(painter, &trail, ROUTE);
        }
        let Some(at) = self.cursor else { return };
        let dragged = DragAndDrop::payload::<DraggedFile>(ctx).and_then(|dragged| prefab_name(stage, &dragged.0));
        let feet = to_screen * self.footing(ctx, at);
        if let Some(name) = dragged.or(self.prefab.clone().filter(|_| self.tool == Tool::Place)) {
            let Some(file) = figure::prefab_file(stage.project, &name) else { return };
            let sprite = stage.project.documents().prefabs.get(&file).and_then(|prefab| prefab.sprite.as_ref());
            match thumbnails.of(ctx, stage.project, &file).zip(sprite) {
                Some((picture, sprite)) => {
                    let foot = feet + vec2(sprite.offset.0 as f32, sprite.offset.1 as f32) * to_screen.scaling;
                    let mut faint = painter.clone();
                    faint.set_opacity(0.7);
                    picture.stretch(&faint, Align2::CENTER_BOTTOM.anchor_size(foot, picture.size * to_screen.scaling));
                }
                None => overlay::pin(painter, feet, None, MARKER),
            }
            overlay::tag(painter, feet + vec2(0.0, 10.0), Align2::CENTER_TOP, &name, Color32::WHITE);
        } else if self.tool == Tool::Marker {
            overlay::pin(painter, feet, None, MARKER);
        } else if self.tool == Tool::Region {
            let region = self.region(ctx, if let Some(Drag::Region(from)) = self.drag { from } else { at }, at);
            let rect = to_screen * region;
            painter.rect(rect, 0.0, REGION.gamma_multiply(0.25), Stroke::new(1.5, REGION), StrokeKind::Inside);
            if self.drag.is_some() {
                let size = format!("{} × {}", region.width(), region.height());
                overlay::tag(painter, rect.center_bottom() + vec2(0.0, 5.0), Align2::CENTER_TOP, &size, REGION);
            }
        }
    }

    /// The step that placements move in: half a cell, or else a pixel.
    fn grain(&self, ctx: &Context) -> Vec2 {
        if self.snaps(ctx) { self.cell_size() / 2.0 } else { Vec2::splat(1.0) }
    }

    pub(super) fn snapped(&self, ctx: &Context, at: Pos2) -> Pos2 {
        ((at.to_vec2() / self.grain(ctx)).round() * self.grain(ctx)).to_pos2()
    }

    fn snaps(&self, ctx: &Context) -> bool {
        self.switches.snap != ctx.input(|input| input.modifiers.command)
    }

    /// Where the feet of something new go: on the middle of the bottom of a cell, or else on a pixel.
    fn footing(&self, ctx: &Context, at: Pos2) -> Pos2 {
        let cell = (at.to_vec2() / self.cell_size()).floor();
        if self.snaps(ctx) { ((cell + vec2(0.5, 1.0)) * self.cell_size()).to_pos2() } else { at.round() }
    }

    /// The box of a drag, which is of whole cells if it snaps.
    fn region(&self, ctx: &Context, from: Pos2, to: Pos2) -> Rect {
        let grain = if self.snaps(ctx) || from == to { self.cell_size() } else { Vec2::splat(1.0) };
        let corner = |at: Pos2, beyond: f32| (((at.to_vec2() / grain).floor() + Vec2::splat(beyond)) * grain).to_pos2();
        Rect::from_min_max(corner(from.min(to), 0.0), corner(from.max(to), 1.0))
    }
}

/// What a placement calls the prefab in a file.
fn prefab_name(stage: &Stage<'_>, file: &str) -> Option<Name> {
    let prefabs = &stage.project.schema().prefabs;
    Some(prefabs.short_name(prefabs.exact(file.strip_suffix(Kind::Prefab.suffix())?)?).into())
}
