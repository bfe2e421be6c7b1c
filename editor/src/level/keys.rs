//! The keys of a level's view.

use egui::{Context, Event, Key, Modifiers, Popup, Vec2};
use wirework_graph::document::Shape;

use super::{Action, LevelView, Stage, action::Tool, objects};

impl LevelView {
    pub(super) fn keys(&mut self, ctx: &Context, stage: &mut Stage<'_>) {
        let has_rival = ctx.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
        let has_keys = !has_rival && self.linking.is_none() && !Popup::is_any_open(ctx);
        let had_keys = std::mem::replace(&mut self.had_keys, has_keys);
        if !has_keys {
            return;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                // It has just been used to leave a field or a menu.
                Event::Key { key: Key::Escape, .. } if !had_keys => {}
                Event::Key { key: Key::Escape, pressed: true, .. } => self.back_out(),
                _ if self.drag.is_some() => {}
                Event::Key { key, pressed: true, modifiers, .. } if self.key(ctx, stage, key, modifiers) => {
                    ctx.input_mut(|input| input.consume_key(modifiers, key));
                    // egui would also take an arrow to mean the next widget.
                    ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                    ctx.request_repaint();
                }
                Event::Cut => self.run(Action::Cut),
                Event::Copy => self.run(Action::Copy),
                Event::Paste(text) => self.paste(ctx, stage, &text),
                _ => {}
            }
        }
    }

    /// egui takes the keyboard from a field at a click elsewhere, but not at a drag.
    pub(super) fn take_keys(ctx: &Context) {
        ctx.memory_mut(egui::Memory::stop_text_input);
    }

    /// Says whether the key means anything here.
    fn key(&mut self, ctx: &Context, stage: &mut Stage<'_>, key: Key, modifiers: Modifiers) -> bool {
        let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
        let way = arrows.into_iter().zip([Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN]).find(|(own, _)| *own == key);
        match (key, way) {
            (_, Some((_, way))) if self.can(stage.project, stage.file, Action::Duplicate) => {
                let (before, by) = (stage.level, if modifiers.shift { way * self.cell_size() } else { way });
                stage.change(|level| objects::shift(level, before, &self.selection, by));
            }
            (_, Some((_, way))) => self.camera.pan(way * -64.0),
            (Key::Enter, _) if self.tool == Tool::Path => self.end_trail(stage, Shape::Path),
            (Key::Backspace, _) if !self.trail.points.is_empty() => _ = self.trail.points.pop(),
            (Key::Plus | Key::Equals | Key::Minus, _) if !modifiers.command => {
                self.camera.zoom_by(if key == Key::Minus { -1 } else { 1 }, self.camera.view.center());
            }
            _ => {
                let key = if key == Key::Backspace { Key::Delete } else { key };
                let matches = |action: &Action| {
                    action
                        .shortcut()
                        .is_some_and(|own| own.logical_key == key && modifiers.matches_exact(own.modifiers))
                };
                let Some(action) = Action::groups().into_iter().flatten().find(matches) else { return false };
                self.perform(ctx, stage, action);
            }
        }
        true
    }

    /// Ends the innermost thing that is going on.
    fn back_out(&mut self) {
        if self.cancel_drag() || !std::mem::take(&mut self.trail).points.is_empty() {
            return;
        }
        if self.tool == Tool::Select { self.select([]) } else { self.use_tool(Tool::Select) }
    }
}
