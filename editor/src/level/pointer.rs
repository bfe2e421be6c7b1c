//! Presses, drags and releases. Each event counts, so that a slow frame loses no part of a stroke.

use std::collections::BTreeSet;

use egui::{Context, Event, Key, Modifiers, PointerButton, Popup, Pos2, Rect, Response, Ui, Vec2};
use wirework_graph::{Name, document::Shape};

use super::{
    LevelView, Stage,
    action::Tool,
    figure,
    handles::Handle,
    objects,
    painting::Sweep,
    stamp::{Block, Cell},
};
use crate::command::Command;

/// Points are in the level's pixels, unless they say otherwise.
pub enum Drag {
    /// With the last point on the screen.
    Pan(Pos2),
    /// With the cells where it began and where it is.
    Stroke(Cell, Cell),
    Sweep(Sweep, Cell, Cell),
    /// Of the selection, which was grabbed by this placement.
    Move {
        from: Pos2,
        grabbed: Name,
        toggles: bool,
    },
    /// A box that selects, besides those that are kept.
    Band(Pos2, BTreeSet<Name>),
    Handle(Handle, Pos2),
    Region(Pos2),
    /// From the placement with this index.
    Link(usize),
}

/// How many points the pointer must go before a press is a drag.
const SLACK: f32 = 4.0;

impl LevelView {
    pub(super) fn pointer(&mut self, ui: &Ui, response: &Response, stage: &mut Stage<'_>) {
        let (ctx, view) = (ui.ctx(), self.camera.view);
        let is_covered = Popup::is_any_open(ctx) || ctx.memory(|memory| memory.top_modal_layer().is_some());
        // The dock's dividers reach a little way in.
        let is_over = |at: Pos2| {
            let is_on_top = ctx.layer_id_at(at).is_none_or(|layer| layer.order == ui.layer_id().order);
            view.shrink(3.0).contains(at) && is_on_top && !is_covered
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_over(pos) && self.drag.is_none() =>
                {
                    self.press(ctx, stage, pos, button, modifiers);
                }
                Event::PointerButton { pos, pressed: false, .. } if self.drag.is_some() => {
                    self.drag_to(ctx, stage, pos);
                    self.release(ctx, stage, pos);
                }
                Event::PointerMoved(pos) => self.drag_to(ctx, stage, pos),
                _ => {}
            }
        }
        let (pointer, is_down) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_down()));
        if !is_down {
            // The release went to another tab or window.
            self.cancel_drag();
        }
        let pointer = pointer.filter(|at| is_over(*at) || self.drag.is_some());
        if let Some(at) = pointer {
            let before = self.camera.to_screen();
            self.camera.follow_wheel(ui, at);
            self.scroll_to_follow(ctx, at);
            if self.camera.to_screen() != before {
                self.drag_to(ctx, stage, at);
            }
        }
        if !response.context_menu_opened() {
            let before = std::mem::replace(&mut self.cursor, pointer.map(|at| self.camera.to_level(at)));
            if before != self.cursor {
                // The status bar has been drawn already.
                ctx.request_repaint();
            }
        }
        self.take_drops(ctx, stage);
        if self.tool == Tool::Select {
            if let Some(at) = pointer.filter(|_| response.double_clicked()) {
                self.open(stage, at);
            }
            response.context_menu(|ui| self.menu(ui, stage));
        } else if response.secondary_clicked() && !self.tool.is_for_tiles() {
            self.end_trail(stage, Shape::Path);
            self.use_tool(Tool::Select);
        }
    }

    /// Says whether there was one.
    pub(super) fn cancel_drag(&mut self) -> bool {
        let was_dragging = self.drag.take().is_some();
        if was_dragging {
            (self.draft, self.followed) = (None, None);
        }
        was_dragging
    }

    fn press(&mut self, ctx: &Context, stage: &mut Stage<'_>, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        let (at, is_secondary) = (self.camera.to_level(pos), button == PointerButton::Secondary);
        self.camera.settle();
        Self::take_keys(ctx);
        (self.refusal, self.linking) = (None, None);
        if button == PointerButton::Middle || ctx.input(|input| input.key_down(Key::Space)) {
            self.drag = Some(Drag::Pan(pos));
            return;
        }
        match (self.tool, button) {
            (_, PointerButton::Extra1 | PointerButton::Extra2) => {}
            (tool, _) if tool.is_for_tiles() => self.press_tiles(stage, at, is_secondary, modifiers.shift),
            (Tool::Select, _) => self.press_to_select(stage, pos, is_secondary, modifiers.shift || modifiers.command),
            (_, PointerButton::Secondary) => {}
            (Tool::Place, _) => {
                match self.prefab.clone().filter(|name| figure::prefab_file(stage.project, name).is_some()) {
                    None => self.refusal = Some("Choose a prefab first, in the Inspector."),
                    prefab => self.place(ctx, stage, prefab, at),
                }
            }
            (Tool::Marker, _) => {
                self.place(ctx, stage, None, at);
                self.use_tool(Tool::Select);
            }
            (Tool::Region, _) => self.drag = Some(Drag::Region(at)),
            (Tool::Path, _) => self.extend_trail(ctx, stage, at),
            _ => {
                self.drag = self.figure_at(at).map(Drag::Link);
                self.select([]);
                self.chosen_link = self.link_at(pos).filter(|_| self.drag.is_none()).cloned();
            }
        }
    }

    fn press_to_select(&mut self, stage: &Stage<'_>, pos: Pos2, is_secondary: bool, adds: bool) {
        let at = self.camera.to_level(pos);
        let drag = match (self.handle_at(stage, pos), self.target_at(pos)) {
            (Some(Handle::Link), _) => self.only().map(Drag::Link),
            (Some(handle), _) => Some(Drag::Handle(handle, at)),
            (_, Some(Ok(index))) => {
                let grabbed = self.figures[index].id.clone();
                let was_selected = self.selection.contains(&grabbed);
                let kept = self.selection.iter().filter(|_| adds || was_selected).cloned();
                self.select(Vec::from_iter(kept.chain([grabbed.clone()])));
                Some(Drag::Move { from: at, grabbed, toggles: adds && was_selected })
            }
            (_, Some(Err(link))) => {
                (self.chosen_link, self.selection) = (Some(link.clone()), BTreeSet::new());
                None
            }
            (None, None) => {
                self.select(Vec::from_iter(self.selection.iter().filter(|_| adds).cloned()));
                Some(Drag::Band(at, self.selection.clone()))
            }
        };
        self.drag = drag.filter(|_| !is_secondary);
    }

    /// The placement or else the link that is at a point of the screen. An arrow is over what it only crosses.
    pub(super) fn target_at(&self, pos: Pos2) -> Option<Result<usize, &super::Link>> {
        let figure = self.figure_at(self.camera.to_level(pos));
        let link = self.link_at(pos).filter(|link| figure.is_none_or(|figure| !link.ends.contains(&figure)));
        link.map(Err).or(figure.map(Ok))
    }

    fn drag_to(&mut self, ctx: &Context, stage: &Stage<'_>, pos: Pos2) {
        let at = self.camera.to_level(pos);
        let has_left = |from: Pos2| self.draft.is_some() || from.distance(at) * self.camera.scale() > SLACK;
        match self.drag {
            Some(Drag::Pan(last)) => {
                self.camera.pan(pos - last);
                self.drag = Some(Drag::Pan(pos));
            }
            Some(Drag::Stroke(origin, last)) if last != self.cell_at(at) => {
                self.stroke(stage, origin, last, self.cell_at(at))
            }
            Some(Drag::Sweep(sweep, from, _)) => self.drag = Some(Drag::Sweep(sweep, from, self.cell_at(at))),
            Some(Drag::Move { from, ref grabbed, .. }) if has_left(from) => {
                let Some(feet) = stage.level.objects.get(grabbed).map(|placement| super::picture::point(placement.at))
                else {
                    self.refusal = Some("This object is in the Tiled map. Move it in Tiled, and it moves here.");
                    return;
                };
                let (by, selection) = (self.snapped(ctx, feet + (at - from)) - feet, self.selection.clone());
                objects::shift(self.draft(stage), stage.level, &selection, by);
            }
            Some(Drag::Band(from, ref kept)) if has_left(from) => {
                let band = self.camera.to_screen() * Rect::from_two_pos(from, at);
                let inside = self.figures.iter().filter(|figure| band.intersects(self.outline(figure)));
                self.selection = inside.map(|figure| &figure.id).chain(kept).cloned().collect();
            }
            Some(Drag::Handle(handle, from)) if has_left(from) => {
                // Once it has left, it may come back.
                self.drag = Some(Drag::Handle(handle, Pos2::new(f32::INFINITY, 0.0)));
                self.drag_handle(stage, handle, at, self.snapped(ctx, at));
            }
            _ => {}
        }
    }

    fn release(&mut self, ctx: &Context, stage: &mut Stage<'_>, pos: Pos2) {
        let at = self.camera.to_level(pos);
        match self.drag.take() {
            Some(Drag::Sweep(sweep, from, to)) => self.end_sweep(stage, sweep, Block::between(from, to)),
            Some(Drag::Move { grabbed, toggles, .. }) if self.draft.is_none() && self.refusal.is_none() => {
                if toggles {
                    self.selection.remove(&grabbed);
                } else if !ctx.input(|input| input.modifiers.shift || input.modifiers.command) {
                    self.select([grabbed]);
                }
            }
            Some(Drag::Handle(..)) => self.put_prefab(stage),
            Some(Drag::Region(from)) => self.place_region(ctx, stage, from, at),
            Some(Drag::Link(from)) => match self.figure_at(at) {
                Some(to) if to != from => self.begin_linking(stage, [from, to], pos),
                _ => {}
            },
            _ => {}
        }
        if self.draft.take().is_some_and(|draft| !stage.put(draft)) {
            self.followed = None;
        }
        ctx.request_repaint();
    }

    /// A double click removes a path's point, and opens a link's wire or a placement's prefab.
    fn open(&mut self, stage: &mut Stage<'_>, pos: Pos2) {
        match (self.handle_at(stage, pos), self.target_at(pos)) {
            (Some(Handle::Point(index)), _) => self.remove_point(stage, index),
            (None, Some(Err(link))) => stage.commands.push(Command::Reveal(link.place())),
            (None, Some(Ok(index))) => {
                stage.commands.0.extend(self.figures[index].prefab_file(stage.project).map(Command::ShowFile));
            }
            _ => {}
        }
    }

    /// A drag that leaves the view takes the view with it. A stroke does not, since it would paint on unseen.
    fn scroll_to_follow(&mut self, ctx: &Context, pointer: Pos2) {
        const PER_SECOND: f32 = 8.0;
        let view = self.camera.view;
        let beyond = (pointer - pointer.max(view.min).min(view.max)).clamp(Vec2::splat(-100.0), Vec2::splat(100.0));
        if beyond != Vec2::ZERO && !matches!(self.drag, None | Some(Drag::Pan(_) | Drag::Stroke(..))) {
            self.camera.pan(-beyond * PER_SECOND * ctx.input(|input| input.stable_dt).min(0.1));
            ctx.request_repaint();
        }
    }
}
