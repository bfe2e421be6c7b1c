//! The game's picture, and the keys and the mouse while it has them.

use egui::{
    Align2, Color32, ColorImage, Event, EventFilter, FontId, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Sense,
    Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, WidgetType, pos2, vec2,
};
use wirework_game::{Game, window::Controls};
use wirework_harness::debug::Debugger;
use wirework_render::Image;
use wirework_vm::Object;

use super::Play;
use crate::{debug::object_name, theme, widgets};

pub struct Screen {
    /// Whether it takes the keyboard when it next shows.
    pub wants_keys: bool,
    /// Whether the game may look different from the texture.
    pub is_stale: bool,
    frame: Image,
    texture: Option<TextureHandle>,
}

impl Screen {
    pub fn new(size: (u32, u32)) -> Self {
        Self { wants_keys: true, is_stale: true, frame: Image::new(size), texture: None }
    }

    /// Hands this frame's keys to the controls, and says whether it has the keyboard.
    pub fn listen(&mut self, ui: &Ui, controls: &mut Controls) -> bool {
        let id = Play::id();
        if std::mem::take(&mut self.wants_keys) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if !ui.memory(|memory| memory.has_focus(id)) || !ui.input(|input| input.focused) {
            controls.release_all();
            return false;
        }
        let every_key = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, every_key));
        ui.input(|input| {
            for event in &input.events {
                if let Event::Key { key, physical_key, pressed, .. } = event {
                    controls.key(&key_name(physical_key.unwrap_or(*key)), *pressed);
                }
            }
        });
        true
    }

    /// Gives the object that has been clicked: with Ctrl, or if it `picks` without.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        debugger: &mut Debugger,
        watched: Object,
        controls: Option<&mut Controls>,
        picks: bool,
    ) -> Option<Object> {
        if std::mem::take(&mut self.is_stale) {
            self.upload(ui, debugger);
        }
        let Some(texture) = &self.texture else {
            ui.colored_label(theme::error(), "The game's screen is of a size that cannot be shown.");
            return None;
        };
        // Whole screen pixels for each of the game's, wherever there is room for that.
        let (room, density) = (ui.available_size() * Vec2::new(1.0, 0.6), ui.pixels_per_point());
        let scale = (room * density / texture.size_vec2()).min_elem().max(0.0);
        let size = texture.size_vec2() * if scale >= 1.0 { scale.floor() } else { scale } / density;
        let (_, area) = ui.allocate_space(Vec2::new(room.x.max(0.0), size.y));
        let rect = egui::emath::GuiRounding::round_to_pixels(Rect::from_center_size(area.center(), size), density);
        let response = ui.interact(rect, Play::id(), Sense::click());
        let response = widgets::named(response, WidgetType::Image, || "Game screen".into());
        if response.clicked() {
            response.request_focus();
        }
        let edge = Stroke::new(1.5, if controls.is_some() { theme::selected() } else { theme::raised() });
        ui.painter().rect(rect, 0.0, Color32::BLACK, edge, StrokeKind::Outside);
        ui.painter().image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        let (game, only_picks) = (debugger.game(), ui.input(|input| input.modifiers.command));
        self.mark(ui, rect, game, watched);
        // Clicks on a game that stands still would all arrive at once when it went on.
        let is_played = response.contains_pointer() && !only_picks && debugger.stop().is_none();
        controls.into_iter().for_each(|controls| self.follow_mouse(ui, controls, rect, is_played));

        let at = response.interact_pointer_pos().filter(|_| response.clicked() && (picks || only_picks))?;
        let ((left, top), (x, y)) = (game.world.view(&game.vm, self.frame.size()), self.pixel(rect, at));
        let at = wirework_vm::Vec2::new(f64::from(left) + f64::from(x) + 0.5, f64::from(top) + f64::from(y) + 0.5);
        Some(game.world.object_at(&game.vm, at, |_| true)).filter(|object| !object.is_none())
    }

    /// Leaves no texture if the graphics driver could not hold one of the game's size.
    fn upload(&mut self, ui: &Ui, debugger: &mut Debugger) {
        let size = <[u32; 2]>::from(self.frame.size()).map(|side| side as usize);
        let largest = ui.input(|input| input.max_texture_side);
        if !size.iter().all(|side| (1..=largest).contains(side)) {
            return;
        }
        debugger.draw(&mut self.frame);
        let image = ColorImage::from_rgba_premultiplied(size, self.frame.pixels().as_flattened());
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        match &mut self.texture {
            Some(texture) => texture.set(image, options),
            None => self.texture = Some(ui.ctx().load_texture("game", image, options)),
        }
    }

    /// Draws a ring at the feet of the object that is watched, and its name.
    fn mark(&self, ui: &Ui, picture: Rect, game: &Game, object: Object) {
        let object = game.vm.refresh(object);
        let is_here = game.vm.exists(object) && game.vm.level_of(object).is_none_or(|own| Some(own) == game.vm.level());
        let Some(feet) = game.world.body(object).filter(|_| is_here).map(|body| body.position()) else { return };
        let ((left, top), scale) =
            (game.world.view(&game.vm, self.frame.size()), picture.width() / self.frame.size().0 as f32);
        let at = picture.min + vec2(feet.x as f32 - left as f32, feet.y as f32 - top as f32) * scale;
        let painter = ui.painter_at(picture);
        painter.add(egui::Shape::ellipse_stroke(
            at,
            vec2(9.0, 4.0) * scale.max(1.0),
            Stroke::new(2.0, theme::selected()),
        ));
        let name = painter.layout_no_wrap(object_name(&game.vm, object), FontId::proportional(11.0), Color32::WHITE);
        let plate = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 4.0 * scale.max(1.0) + 4.0), name.size());
        painter.rect_filled(plate.expand2(vec2(3.0, 1.0)), 3.0, Color32::from_black_alpha(190));
        painter.galley(plate.min, name, Color32::WHITE);
    }

    fn pixel(&self, picture: Rect, at: Pos2) -> (i32, i32) {
        let (width, height) = self.frame.size();
        let at = ((at - picture.min) / picture.size() * Vec2::new(width as f32, height as f32)).floor();
        (at.x as i32, at.y as i32)
    }

    /// A press counts only while it `is_played`, and a release at any time.
    fn follow_mouse(&self, ui: &Ui, controls: &mut Controls, picture: Rect, is_played: bool) {
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::PointerMoved(at) => controls.point(self.pixel(picture, at)),
                    Event::PointerButton { pos, button, pressed, .. } if is_played || !pressed => {
                        controls.point(self.pixel(picture, pos));
                        controls.key(button_name(button), pressed);
                    }
                    Event::MouseWheel { unit, delta, .. } if is_played => {
                        controls.scroll(delta.y / if unit == MouseWheelUnit::Point { Controls::NOTCH } else { 1.0 });
                    }
                    _ => {}
                }
            }
        });
    }
}

fn button_name(button: PointerButton) -> &'static str {
    match button {
        PointerButton::Primary => "MouseLeft",
        PointerButton::Secondary => "MouseRight",
        PointerButton::Middle => "MouseMiddle",
        PointerButton::Extra1 => "MouseBack",
        PointerButton::Extra2 => "MouseForward",
    }
}

/// The name that `Playable::key` has for one of egui's keys.
fn key_name(key: Key) -> String {
    match (key, format!("{key:?}")) {
        (Key::OpenBracket, _) => "BracketLeft".into(),
        (Key::CloseBracket, _) => "BracketRight".into(),
        (Key::Backtick, _) => "Backquote".into(),
        (Key::Equals, _) => "Equal".into(),
        (_, letter) if letter.len() == 1 => format!("Key{letter}"),
        (_, name) => name.replace("Num", "Digit"),
    }
}
